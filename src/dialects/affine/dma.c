// affine.dma_start and affine.dma_wait. As upstream has it, their maps are plain attributes.
#include "dialects/affine/shared.h"
#include "dialects/memref/common.h"

static const char *const map_names[] = {"src_map", "dst_map", "tag_map"};

static size_t memref_count(const DunOpDef *def) { return def == &dun_affine_dma_start ? 3 : 1; }

static const char *map_name(const DunOpDef *def, size_t memref) {
  return map_names[DUN_COUNT(map_names) - memref_count(def) + memref];
}

// It stops at a map that is missing, which the verifier relies on.
size_t dun_dma_maps(const DunOp *op, DunMapUse *maps) {
  size_t count = 0;
  for (size_t first = 1; count < memref_count(dun_def(op)); count++) {
    DunAttr map = dun_op_attr(op, dun_text(map_name(dun_def(op), count)));
    if (!dun_has_kind(map, DUN_ATTR_AFFINE_MAP))
      break;
    maps[count] = (DunMapUse){map, first};
    first += dun_input_count(map) + 1;
  }
  return count;
}

static void add_index_types(DunParser *parser, size_t count) {
  for (size_t i = 0; i < count; i++)
    dun_add_operand_type(parser, 0, dun_index_type(dun_parser_context(parser)));
}

// (%memref `[` subscripts `]` `,`)+ %count (`,` %stride `,` %per_stride)? `:` types
static bool parse_dma(DunParser *parser) {
  const DunOpDef *def = dun_parsed_info(parser)->def;
  size_t inputs[DUN_MAX_AFFINE_MAPS] = {0};
  for (size_t i = 0; i < memref_count(def); i++) {
    DunAttr map = dun_parse_operand(parser, 0) ? dun_parse_subscripts(parser, 0) : NULL;
    if (!map || !dun_expect(parser, ","))
      return false;
    dun_add_attr(parser, dun_name(map->context, map_name(def, i)), map);
    inputs[i] = dun_input_count(map);
  }
  if (!dun_parse_operand(parser, 0))
    return false;
  bool strided = def == &dun_affine_dma_start && dun_accept(parser, ",");
  if (strided &&
      !(dun_parse_operand(parser, 0) && dun_expect(parser, ",") && dun_parse_operand(parser, 0)))
    return false;
  for (size_t i = 0; i < memref_count(def); i++) {
    DunType type = dun_expect(parser, i ? "," : ":") ? dun_parse_type(parser) : NULL;
    if (!type)
      return false;
    dun_add_operand_type(parser, 0, type);
    add_index_types(parser, inputs[i]);
  }
  add_index_types(parser, strided ? 3 : 1);
  return true;
}

static void print_dma(DunPrinter *printer, const DunOp *op) {
  DunMapUse maps[DUN_MAX_AFFINE_MAPS];
  size_t count = dun_affine_maps_of(op, maps), end = 0;
  dun_print(printer, " ");
  for (size_t i = 0; i < count; i++) {
    dun_print_value(printer, dun_operand(op, maps[i].first - 1));
    dun_print(printer, "[");
    dun_print_subscripts(printer, op, maps[i], dun_span(0, maps[i].map->count));
    dun_print(printer, "], ");
    end = maps[i].first + dun_input_count(maps[i].map);
  }
  dun_print_operands(printer, op, dun_span(end, dun_operand_count(op) - end));
  for (size_t i = 0; i < count; i++) {
    dun_print(printer, i ? ", " : " : ");
    dun_print_type(printer, dun_operand_type(op, maps[i].first - 1));
  }
}

static bool verify_dma(const DunOp *op) {
  DunMapUse maps[DUN_MAX_AFFINE_MAPS];
  size_t count = dun_affine_maps_of(op, maps);
  if (count == 0 || count < memref_count(dun_def(op)))
    return dun_op_error(op, "needs an affine map named '%s'", map_name(dun_def(op), count));
  size_t needed = maps[count - 1].first + dun_input_count(maps[count - 1].map) + 1;
  bool strided = dun_is(op, &dun_affine_dma_start) && dun_operand_count(op) == needed + 2;
  if (dun_operand_count(op) != needed && !strided)
    return dun_op_error(op, "has %zu operands, but its maps call for %zu", dun_operand_count(op),
                        needed);
  for (size_t i = 0, memref = 0; i < dun_operand_count(op); i++) {
    bool is_memref = memref < count && i + 1 == maps[memref].first;
    const DunConstraint *constraint = is_memref ? &dun_ranked_memref : &dun_index;
    if (!dun_satisfies(dun_operand_type(op, i), constraint))
      return dun_op_error(op, "needs operand %zu to be %s, not %s", i, constraint->summary,
                          dun_spell(dun_operand_type(op, i)));
    if (is_memref && !dun_verify_subscript_count(op, maps[memref++]))
      return false;
  }
  return true;
}

static bool run_start(DunRun *run, const DunOp *op) {
  DunMapUse maps[DUN_MAX_AFFINE_MAPS];
  dun_affine_maps_of(op, maps);
  const int64_t *from = dun_run_map(run, maps[0].map, maps[0].first);
  const int64_t *to = from ? dun_run_map(run, maps[1].map, maps[1].first) : NULL;
  size_t count = maps[2].first + dun_input_count(maps[2].map);
  return to && dun_run_transfer(run, op, maps[1].first - 1, from, to, count,
                                count + 1 < dun_operand_count(op));
}

#define DMA_OP(meaning)                                                                            \
  .operands = DUN_GROUPS({"operands", NULL, DUN_VARIADIC}), .parse = parse_dma,                    \
  .print = print_dma, .verify = verify_dma, .fold = dun_fold_operand_casts,                        \
  .interfaces = DUN_IMPLEMENTS(DUN_AFFINE_RULES,                                                   \
                               {&dun_meaning_interface, &(const DunMeaning){.run = (meaning)}})

const DunOpDef dun_affine_dma_start = {
    .name = "affine.dma_start",
    .summary = "Starts to copy elements between memrefs, at affine subscripts",
    DMA_OP(run_start),
};

const DunOpDef dun_affine_dma_wait = {
    .name = "affine.dma_wait",
    .summary = "Waits for the copy that a tag stands for",
    DMA_OP(dun_run_hint),
};
