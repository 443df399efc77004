// memref.transpose.
#include "dialects/memref/common.h"

#include "dunlin/ir/affine.h"

enum { PERMUTATION };

// The dimension of the source that one of the result's is.
static size_t source_dimension(const DunOp *op, size_t dimension) {
  return (size_t)dun_affine_number(dun_child(dun_property(op, PERMUTATION), dimension));
}

// ---- Syntax ----

typedef struct Permutation {
  DunMap dimensions; // by name
  DunTermVector results;
} Permutation;

static bool parse_input(DunParser *parser, void *data) {
  Permutation *map = data;
  DunContext *context = dun_parser_context(parser);
  DunText name;
  if (!dun_accept_keyword(parser, &name))
    return dun_parse_error(parser, "expected the name of a dimension");
  DunAffine dimension = dun_affine_dim(context, map->dimensions.count);
  if (dun_map_find(&map->dimensions, dun_string_attr(context, name)))
    return dun_parse_error(parser, "two dimensions are named '%.*s'", DUN_TEXT_ARGS(name));
  dun_map_set(&map->dimensions, dun_string_attr(context, name), dimension);
  return true;
}

static bool parse_result(DunParser *parser, void *data) {
  Permutation *map = data;
  DunContext *context = dun_parser_context(parser);
  DunLoc loc = dun_parser_loc(parser);
  DunText name;
  DunAffine dimension = dun_accept_keyword(parser, &name)
                            ? dun_map_get(&map->dimensions, dun_string_attr(context, name))
                            : NULL;
  DUN_PUSH(&map->results, dimension);
  return dimension || dun_error(context, loc, "expected one of the permutation's dimensions");
}

// permutation ::= `(` names `)` `->` `(` names `)`
static bool parse_permutation(DunParser *parser) {
  Permutation map = {0};
  bool parsed = dun_parse_list(parser, "(", ")", parse_input, &map) && dun_expect(parser, "->") &&
                dun_parse_list(parser, "(", ")", parse_result, &map);
  if (parsed)
    dun_give_property(parser, PERMUTATION,
                      dun_affine_map(dun_parser_context(parser), map.dimensions.count, 0,
                                     DUN_TERMS_OF(map.results)));
  dun_map_free(&map.dimensions);
  dun_free(map.results.items);
  return parsed;
}

static void print_permutation(DunPrinter *printer, const DunOp *op) {
  for (int permuted = 0; permuted < 2; permuted++) {
    dun_print(printer, permuted ? " -> (" : "(");
    for (size_t i = 0; i < dun_rank(dun_result_type(op, 0)); i++) {
      dun_print(printer, i > 0 ? ", d" : "d");
      dun_print_integer(printer, (int64_t)(permuted ? source_dimension(op, i) : i));
    }
    dun_print(printer, ")");
  }
}

// ---- Verifying and folding ----

static DunType infer_type(const DunOp *op) {
  DunType source = dun_operand_type(op, 0);
  DunAttr layout = dun_strided_layout(source);
  size_t rank = dun_rank(source);
  int64_t *sizes = dun_allocate_zeroed(2 * rank + 1, sizeof *sizes), *strides = sizes + rank;
  for (size_t i = 0; i < rank; i++) {
    sizes[i] = dun_shape(source).items[source_dimension(op, i)];
    strides[i] = dun_strided_strides(layout).items[source_dimension(op, i)];
  }
  layout = dun_strided_attr(source->context, dun_ints(strides, rank), dun_strided_offset(layout));
  DunType type = dun_memref_like(source, dun_ints(sizes, rank), layout);
  dun_free(sizes);
  return type;
}

static bool verify(const DunOp *op) {
  DunAttr map = dun_property(op, PERMUTATION);
  size_t rank = dun_rank(dun_operand_type(op, 0));
  if (!dun_is_permutation(map) || dun_dim_count(map) != rank)
    return dun_op_error(op, "needs a permutation of its source's %zu dimensions", rank);
  DunType result = dun_result_type(op, 0), inferred = infer_type(op);
  return dun_memref_like(result, dun_shape(result), dun_strided_layout(result)) == inferred ||
         dun_op_error(op, "must have the type %s, not %s", dun_spell(inferred), dun_spell(result));
}

static DunFold fold(DunOp *op, const DunAttr *constants, DunFolded *results, bool may_change) {
  DunAttr map = dun_property(op, PERMUTATION);
  if (dun_is_identity_map(map) && dun_operand_type(op, 0) == dun_result_type(op, 0))
    return dun_fold_to_value(results, dun_operand(op, 0));
  const DunOp *earlier = dun_defined_by(dun_operand(op, 0), dun_def(op));
  if (!earlier || dun_fold_source(op, dun_operand(earlier, 0), may_change) == DUN_NOT_FOLDED)
    return DUN_NOT_FOLDED;
  dun_op_set_property(op, PERMUTATION, dun_compose_maps(map, dun_property(earlier, PERMUTATION)));
  return DUN_FOLDED_IN_PLACE;
}

static bool run_transpose(DunRun *run, const DunOp *op) {
  const DunMemref *source = dun_input_memref(run, 0);
  DunMemref *view = dun_output_view(run, 0, source, source->rank);
  for (size_t i = 0; view && i < (size_t)source->rank; i++)
    dun_axes(view)[i] = dun_axes(source)[source_dimension(op, i)];
  return view != NULL;
}

const DunOpDef dun_memref_transpose = {
    .name = "memref.transpose",
    .summary = "Views a memref with its dimensions in another order",
    .operands = DUN_GROUPS({"in", &dun_strided_memref}),
    .results = DUN_GROUPS({"result", &dun_strided_memref, .hint = "transpose"}),
    .properties = DUN_PROPERTIES({"permutation", &dun_affine_map_property}),
    .traits = DUN_PURE,
    .syntax = " $in $custom(permutation)$attrs : $type(in) to $type(result)",
    .custom = DUN_CUSTOM({"permutation", parse_permutation, print_permutation, "permutation"}),
    .verify = verify,
    .fold = fold,
    .interfaces =
        DUN_IMPLEMENTS({&dun_view_interface, &dun_view_of_first},
                       {&dun_meaning_interface, &(const DunMeaning){.run = run_transpose}}),
};
