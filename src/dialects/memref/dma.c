// memref.dma_start and memref.dma_wait.
//
// The operands of a start are one list, which the ranks of its three memrefs divide:
//   source, indices, destination, indices, count, tag, indices, and perhaps stride and run.
#include "dialects/memref/common.h"

enum { SOURCE, DESTINATION, TAG, MEMREFS };

// The operand just past the indices of the memref at `memref`.
static size_t past(const DunOp *op, size_t memref) {
  return memref + 1 + dun_rank(dun_operand_type(op, memref));
}

// Where one of the three memrefs is, given that those before it are sound.
static size_t position(const DunOp *op, size_t which) {
  return which == SOURCE ? 0 : past(op, position(op, which - 1)) + (which == TAG);
}

// access ::= value `[` values `]`
static bool parse_access(DunParser *parser, size_t *place) {
  *place = dun_parsed_operand_count(parser, 0);
  return dun_parse_operand(parser, 0) && dun_expect(parser, "[") && dun_parse_operands(parser, 0) &&
         dun_expect(parser, "]");
}

// op ::= access `,` access `,` value `,` access (`,` values)? attrs `:` type `,` type `,` type
static bool parse(DunParser *parser) {
  size_t places[MEMREFS];
  if (!parse_access(parser, &places[SOURCE]) || !dun_expect(parser, ",") ||
      !parse_access(parser, &places[DESTINATION]) || !dun_expect(parser, ",") ||
      !dun_parse_operand(parser, 0) || !dun_expect(parser, ",") ||
      !parse_access(parser, &places[TAG]) ||
      (dun_accept(parser, ",") && !dun_parse_operands(parser, 0)) || !dun_parse_attrs(parser))
    return false;
  for (size_t i = 0, next = SOURCE; i < dun_parsed_operand_count(parser, 0); i++) {
    DunType type = dun_index_type(dun_parser_context(parser));
    if (next < MEMREFS && i == places[next])
      type = dun_expect(parser, next++ == SOURCE ? ":" : ",") ? dun_parse_type(parser) : NULL;
    if (!type)
      return false;
    dun_add_operand_type(parser, 0, type);
  }
  return true;
}

static void print(DunPrinter *printer, const DunOp *op) {
  dun_print(printer, " ");
  for (size_t i = 0; i < dun_operand_count(op);) {
    if (i > 0)
      dun_print(printer, ", ");
    dun_print_value(printer, dun_operand(op, i));
    DunType type = dun_operand_type(op, i++);
    if (dun_is_index(type))
      continue;
    dun_print(printer, "[");
    dun_print_operands(printer, op, dun_span(i, dun_rank(type)));
    dun_print(printer, "]");
    i += dun_rank(type);
  }
  dun_print_attrs(printer, op, 0);
  for (size_t which = SOURCE; which < MEMREFS; which++) {
    dun_print(printer, which == SOURCE ? " : " : ", ");
    dun_print_type(printer, dun_operand_type(op, position(op, which)));
  }
}

static bool verify_start(const DunOp *op) {
  static const char *const names[MEMREFS] = {"source", "destination", "tag"};
  size_t next = SOURCE;
  for (size_t i = 0; i < dun_operand_count(op); i++) {
    DunType type = dun_operand_type(op, i);
    if (next < MEMREFS && i == position(op, next)) {
      if (type->kind != DUN_TYPE_MEMREF)
        return dun_op_error(op, "needs a ranked memref as its %s, operand %zu, not %s", names[next],
                            i, dun_spell(type));
      next++;
    } else if (!dun_is_index(type)) {
      return dun_op_error(op, "needs an index as operand %zu, not %s", i, dun_spell(type));
    }
  }
  if (next < MEMREFS)
    return dun_op_error(op, "lacks its %s", names[next]);
  size_t needed = past(op, position(op, TAG)), given = dun_operand_count(op);
  return given == needed || given == needed + 2 ||
         dun_op_error(op, "needs %zu operands, or two more for a stride, but has %zu", needed,
                      given);
}

static int64_t offset_at(const DunMemref *memref, const int64_t *indices) {
  int64_t offset = memref->offset;
  for (int64_t i = 0; i < memref->rank; i++)
    offset = dun_add_product(offset, indices[i], dun_axes(memref)[i].stride);
  return offset;
}

static int64_t space_number(DunType type) {
  DunAttr space = dun_memref_space(type);
  return dun_has_kind(space, DUN_ATTR_INTEGER) ? dun_int_value(space) : 0;
}

// The copy is done at once. A stride is on the side of the slower space, which has the lower
// number.
bool dun_run_transfer(DunRun *run, const DunOp *op, size_t destination, const int64_t *from_indices,
                      const int64_t *to_indices, size_t count_operand, bool strided) {
  DunType from_type = dun_operand_type(op, 0), to_type = dun_operand_type(op, destination);
  if (dun_element_type(from_type) != dun_element_type(to_type))
    return dun_fault(run, "cannot copy from %s to %s", dun_spell(from_type), dun_spell(to_type));
  bool scatters = space_number(to_type) < space_number(from_type);
  int64_t left = dun_input_int(run, count_operand);
  int64_t length = strided ? dun_input_int(run, dun_operand_count(op) - 1) : left;
  int64_t stride = strided ? dun_input_int(run, dun_operand_count(op) - 2) : left;
  if (left < 0 || (left > 0 && length <= 0))
    return dun_fault(run, "is given a count of elements that is not positive");
  const DunMemref *source = dun_input_memref(run, 0), *target = dun_input_memref(run, destination);
  int64_t from = offset_at(source, from_indices), to = offset_at(target, to_indices);
  for (; left > 0; left -= length) {
    if (!dun_copy_run(run, target, to, source, from, DUN_MIN(length, left)))
      return false;
    from = dun_add_product(from, 1, scatters ? length : stride);
    to = dun_add_product(to, 1, scatters ? stride : length);
  }
  return true;
}

static bool run_start(DunRun *run, const DunOp *op) {
  size_t destination = position(op, DESTINATION);
  return dun_run_transfer(run, op, destination, dun_input_indices(run, 0),
                          dun_input_indices(run, destination), past(op, destination),
                          dun_operand_count(op) > past(op, position(op, TAG)));
}

const DunOpDef dun_memref_dma_start = {
    .name = "memref.dma_start",
    .summary = "Starts copying a run of elements, which a tag tracks",
    .operands = DUN_GROUPS({"operands", NULL, DUN_VARIADIC}),
    .parse = parse,
    .print = print,
    .verify = verify_start,
    .fold = dun_fold_operand_casts,
    .interfaces = DUN_IMPLEMENTS({&dun_meaning_interface, &(const DunMeaning){.run = run_start}}),
};

static bool verify_wait(const DunOp *op) { return dun_verify_indices(op, 1); }

const DunOpDef dun_memref_dma_wait = {
    .name = "memref.dma_wait",
    .summary = "Waits for the copy that a tag tracks",
    .operands = DUN_GROUPS({"tagMemRef", &dun_ranked_memref},
                           {"tagIndices", &dun_index, DUN_VARIADIC}, {"numElements", &dun_index}),
    .syntax = " $tagMemRef[$tagIndices], $numElements$attrs : $type(tagMemRef)",
    .verify = verify_wait,
    .fold = dun_fold_operand_casts,
    .interfaces =
        DUN_IMPLEMENTS({&dun_meaning_interface, &(const DunMeaning){.run = dun_run_hint}}),
};
