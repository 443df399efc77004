// Lists of offsets, sizes and strides.
#include "dialects/memref/slice.h"

const DunProperty dun_slice_properties[] = {{"static_offsets", &dun_i64_array_property},
                                            {"static_sizes", &dun_i64_array_property},
                                            {"static_strides", &dun_i64_array_property},
                                            {NULL}};

static bool parse_list(DunParser *parser, size_t list) {
  return dun_parse_index_list(parser, "[", "]", list + 1, list);
}
static bool parse_offsets(DunParser *parser) { return parse_list(parser, OFFSETS); }
static bool parse_sizes(DunParser *parser) { return parse_list(parser, SIZES); }
static bool parse_strides(DunParser *parser) { return parse_list(parser, STRIDES); }

static void print_list(DunPrinter *printer, const DunOp *op, size_t list) {
  dun_print_index_list(printer, op, "[", "]", list + 1, list);
}
static void print_offsets(DunPrinter *printer, const DunOp *op) {
  print_list(printer, op, OFFSETS);
}
static void print_sizes(DunPrinter *printer, const DunOp *op) { print_list(printer, op, SIZES); }
static void print_strides(DunPrinter *printer, const DunOp *op) {
  print_list(printer, op, STRIDES);
}

const DunCustomSyntax dun_slice_syntax[] = {
    {"offsets", parse_offsets, print_offsets, "static_offsets"},
    {"sizes", parse_sizes, print_sizes, "static_sizes"},
    {"strides", parse_strides, print_strides, "static_strides"},
    {NULL}};

static int64_t least_entry(size_t list) { return list == STRIDES ? INT64_MIN : 0; }

bool dun_verify_slice(const DunOp *op, size_t offsets, size_t rank) {
  for (size_t list = OFFSETS; list < LISTS; list++) {
    const char *name = dun_def(op)->operands[list + 1].name;
    DunInts entries = dun_static_list(op, list);
    size_t needed = list == OFFSETS ? offsets : rank;
    if (entries.count != needed)
      return dun_op_error(op, "needs %zu %s, but has %zu", needed, name, entries.count);
    for (size_t i = 0; i < entries.count; i++)
      if (entries.items[i] != DUN_DYNAMIC && entries.items[i] < least_entry(list))
        return dun_op_error(op, "cannot have negative %s", name);
    if (!dun_verify_index_list(op, list + 1, list))
      return false;
  }
  return true;
}

bool dun_slice_list_is(const DunOp *op, size_t list, int64_t constant) {
  DunInts entries = dun_static_list(op, list);
  size_t next = dun_operand_group(op, list + 1).first;
  for (size_t i = 0; i < entries.count; i++) {
    int64_t entry = entries.items[i];
    if ((entry == DUN_DYNAMIC && !dun_constant_int(dun_operand(op, next++), &entry)) ||
        entry != constant)
      return false;
  }
  return true;
}

DunOp *dun_copy_slice(const DunOp *op) {
  DunOp *copy = dun_op_clone(op, NULL);
  dun_op_set_discardable_attrs(copy, NULL);
  return copy;
}

bool dun_fold_slice_list(DunOp *op, size_t list) {
  DunIndexVector entries = {0};
  DunValueVector values = {0};
  dun_collect_index_list(&entries, op, list + 1, list);
  bool folded = dun_fold_index_list(entries.items, entries.count, least_entry(list));
  if (folded) {
    DunAttr constants =
        dun_split_index_list(dun_op_context(op), entries.items, entries.count, &values);
    dun_op_set_property(op, list, constants);
    dun_op_splice_group(op, list + 1, dun_span(0, dun_operand_group(op, list + 1).count),
                        DUN_VALUES_OF(values));
  }
  dun_free(entries.items);
  dun_free(values.items);
  return folded;
}

bool dun_has_constant_operand(const DunOp *op) {
  int64_t constant = 0;
  for (size_t i = 1; i < dun_operand_count(op); i++)
    if (dun_constant_int(dun_operand(op, i), &constant))
      return true;
  return false;
}

bool dun_replace_slice(DunRewriter *rewriter, DunOp *op, DunOp *copy, DunType type) {
  if (!type || dun_term_problem(type) || !dun_can_cast(type, dun_result_type(op, 0))) {
    dun_op_destroy(copy);
    return false;
  }
  dun_value_set_type(dun_result(copy, 0), type);
  return dun_replace_through_cast(rewriter, op, dun_result(dun_insert(rewriter, copy), 0));
}
