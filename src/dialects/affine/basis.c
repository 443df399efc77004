// Reading, building and checking the basis of a linearization or delinearization.
#include "dialects/affine/basis.h"

DunDigits dun_digits_of(const DunOp *op) {
  DunIndexVector basis = {0};
  dun_collect_index_list(&basis, op, DUN_AFFINE_DYNAMIC_BASIS, DUN_AFFINE_STATIC_BASIS);
  bool splits = dun_is(op, &dun_affine_delinearize_index);
  size_t count = splits ? dun_result_count(op) : dun_operand_group(op, DUN_AFFINE_INDICES).count;
  size_t unsized = count - basis.count;
  DunDigits digits = {0};
  for (size_t i = 0; i < count; i++)
    DUN_PUSH(&digits, (DunDigit){splits ? dun_result(op, i) : dun_operand(op, i),
                                 i < unsized ? DUN_NO_SIZE : basis.items[i - unsized]});
  dun_free(basis.items);
  return digits;
}

bool dun_is_disjoint(const DunOp *linearize) {
  DunAttr flag = dun_property(linearize, DUN_AFFINE_DISJOINT);
  return flag->kind == DUN_ATTR_UNIT || dun_int_value(flag);
}

// Appends the dynamic sizes to the operands, and returns the property.
static DunAttr split_basis(DunContext *context, const DunDigit *digits, size_t count,
                           DunValueVector *operands) {
  DunIndexVector basis = {0};
  for (size_t i = 0; i < count; i++)
    if (dun_is_sized(digits[i].size))
      DUN_PUSH(&basis, digits[i].size);
  DunAttr property = dun_split_index_list(context, basis.items, basis.count, operands);
  dun_free(basis.items);
  return property;
}

DunValue *dun_build_linearize(DunRewriter *rewriter, const DunDigit *digits, size_t count,
                              bool disjoint) {
  DunValueVector operands = {0};
  for (size_t i = 0; i < count; i++)
    DUN_PUSH(&operands, digits[i].value);
  DunAttr basis = split_basis(rewriter->context, digits, count, &operands);
  int32_t segments[] = {(int32_t)count, (int32_t)(operands.count - count)};
  DunValue *linear = DUN_BUILD_VALUE(
      rewriter, &dun_affine_linearize_index, .operands = DUN_VALUES_OF(operands),
      .properties = DUN_TERMS(basis, disjoint ? dun_unit_attr(rewriter->context) : NULL),
      .segments = segments);
  dun_free(operands.items);
  return linear;
}

void dun_build_delinearize(DunRewriter *rewriter, DunValue *linear, DunDigit *digits,
                           size_t count) {
  if (count == 0)
    return;
  DunValueVector operands = {0};
  DunTermVector types = {0};
  DUN_PUSH(&operands, linear);
  for (size_t i = 0; i < count; i++)
    DUN_PUSH(&types, dun_type_of(linear));
  DunAttr basis = split_basis(rewriter->context, digits, count, &operands);
  DunOp *op =
      DUN_BUILD(rewriter, &dun_affine_delinearize_index, .operands = DUN_VALUES_OF(operands),
                .types = DUN_TERMS_OF(types), .properties = DUN_TERMS(basis));
  for (size_t i = 0; i < count; i++)
    digits[i].value = dun_result(op, i);
  dun_free(operands.items);
  dun_free(types.items);
}

void dun_replace_with_digits(DunRewriter *rewriter, DunOp *delinearize, const DunDigit *digits) {
  for (size_t i = 0; i < dun_result_count(delinearize); i++)
    dun_replace_uses(rewriter, dun_result(delinearize, i), digits[i].value);
  dun_erase(rewriter, delinearize);
}

static bool parse_basis(DunParser *parser) {
  return dun_parse_index_list(parser, "(", ")", DUN_AFFINE_DYNAMIC_BASIS, DUN_AFFINE_STATIC_BASIS);
}

static void print_basis(DunPrinter *printer, const DunOp *op) {
  dun_print_index_list(printer, op, "(", ")", DUN_AFFINE_DYNAMIC_BASIS, DUN_AFFINE_STATIC_BASIS);
}

static bool parse_disjoint(DunParser *parser) {
  if (dun_accept(parser, "disjoint"))
    dun_give_property(parser, DUN_AFFINE_DISJOINT, dun_unit_attr(dun_parser_context(parser)));
  return true;
}

static void print_disjoint(DunPrinter *printer, const DunOp *op) {
  dun_print(printer, dun_is_disjoint(op) ? " disjoint" : "");
}

const DunCustomSyntax dun_basis_syntax[] = {
    {"disjoint", parse_disjoint, print_disjoint, "disjoint"},
    {"basis", parse_basis, print_basis, "static_basis"},
    {NULL}};

bool dun_verify_basis(const DunOp *op, size_t indices) {
  size_t sizes = dun_i64_array(dun_property(op, DUN_AFFINE_STATIC_BASIS)).count;
  if (indices != sizes && indices != sizes + 1)
    return dun_op_error(op, "has %zu indices and %zu sizes, but only the first index may lack one",
                        indices, sizes);
  return dun_verify_index_list(op, DUN_AFFINE_DYNAMIC_BASIS, DUN_AFFINE_STATIC_BASIS);
}

bool dun_fold_basis(DunOp *op) {
  size_t dynamic = dun_operand_group(op, DUN_AFFINE_DYNAMIC_BASIS).count;
  if (dynamic == 0)
    return false;
  DunIndexVector basis = {0};
  dun_collect_index_list(&basis, op, DUN_AFFINE_DYNAMIC_BASIS, DUN_AFFINE_STATIC_BASIS);
  int64_t least = dun_is(op, &dun_affine_delinearize_index) ? 1 : DUN_DYNAMIC + 1;
  bool changed = dun_fold_index_list(basis.items, basis.count, least);
  if (changed) {
    DunValueVector values = {0};
    dun_op_set_property(
        op, DUN_AFFINE_STATIC_BASIS,
        dun_split_index_list(dun_op_context(op), basis.items, basis.count, &values));
    dun_op_splice_group(op, DUN_AFFINE_DYNAMIC_BASIS, dun_span(0, dynamic), DUN_VALUES_OF(values));
    dun_free(values.items);
  }
  dun_free(basis.items);
  return changed;
}

const int64_t *dun_run_basis(DunRun *run, const DunOp *op, size_t indices) {
  DunInts basis = dun_i64_array(dun_property(op, DUN_AFFINE_STATIC_BASIS));
  int64_t *sizes = dun_scratch(run, indices + 1, sizeof *sizes);
  size_t operand = dun_operand_count(op);
  int64_t room = INT64_MAX;
  for (size_t i = 1; i <= indices; i++) {
    int64_t size = i <= basis.count ? basis.items[basis.count - i] : room;
    size = sizes[indices - i] = size == DUN_DYNAMIC ? dun_input_int(run, --operand) : size;
    if (!dun_assume(run, size > 0 && size <= room,
                    "has a basis that is not positive, or overflows"))
      return NULL;
    room /= DUN_MAX(size, 1);
  }
  return sizes;
}
