// What the arith ops share.
#include "dialects/arith/common.h"

#include "dunlin/text/printer.h"

#include <math.h>

const DunGroup dun_arith_integer_pair[] = {
    {"lhs", &dun_integer_or_index_like}, {"rhs", .from = "lhs"}, {NULL}};
const DunGroup dun_arith_float_pair[] = {{"lhs", &dun_float_like}, {"rhs", .from = "lhs"}, {NULL}};
const DunGroup dun_arith_same_result[] = {{"result", .from = "lhs"}, {NULL}};

uint32_t dun_arith_first_enum(const DunOp *op) {
  DunAttr first = dun_property(op, 0);
  return first ? (uint32_t)dun_enum_value(first) : 0;
}

uint32_t dun_arith_exactness(const DunOp *op) {
  return dun_property(op, DUN_ARITH_EXACT) ? DUN_EXACT : 0;
}

// The sizes of two memrefs need only be able to agree, and their layouts are their own.
static bool have_one_shape(DunType a, DunType b) {
  if (dun_is_memref(a) && dun_is_memref(b))
    return dun_shapes_compatible(a, b);
  if (!dun_is_shaped(a) || !dun_is_shaped(b))
    return dun_is_shaped(a) == dun_is_shaped(b);
  return dun_with_element(a, dun_element_type(b)) == b;
}

bool dun_arith_verify_cast(const DunOp *op) {
  DunType in = dun_operand_type(op, 0), out = result_type(op);
  return have_one_shape(in, out) ||
         dun_op_error(op, "may change only the element type, but goes from '%s' to '%s'",
                      dun_spell(in), dun_spell(out));
}

static bool width_error(const DunOp *op, const char *wanted) {
  return dun_op_error(op, "needs a result that is %s than its operand, but goes from '%s' to '%s'",
                      wanted, dun_spell(dun_operand_type(op, 0)), dun_spell(result_type(op)));
}

bool dun_arith_verify_widening(const DunOp *op) {
  if (element_width(result_type(op)) <= element_width(dun_operand_type(op, 0)))
    return width_error(op, "wider");
  return dun_arith_verify_cast(op);
}

bool dun_arith_verify_narrowing(const DunOp *op) {
  if (element_width(result_type(op)) >= element_width(dun_operand_type(op, 0)))
    return width_error(op, "narrower");
  return dun_arith_verify_cast(op);
}

DunOp *dun_arith_extension(const DunValue *value) {
  DunOp *extsi = dun_look_through(value, &dun_arith_extsi);
  return extsi ? extsi : dun_look_through(value, &dun_arith_extui);
}

DunOp *dun_arith_conversion(const DunValue *value) {
  DunOp *sitofp = dun_look_through(value, &dun_arith_sitofp);
  return sitofp ? sitofp : dun_look_through(value, &dun_arith_uitofp);
}

const DunOpDef *dun_arith_narrow_operands(const DunOp *op, DunValue *narrow[2]) {
  DunOp *extension = dun_arith_extension(lhs(op));
  if (!extension)
    return NULL;
  narrow[0] = dun_operand(extension, 0);
  narrow[1] = source_of(rhs(op), dun_def(extension));
  return narrow[1] && dun_type_of(narrow[0]) == dun_type_of(narrow[1]) ? dun_def(extension) : NULL;
}

bool dun_arith_is_float(DunAttr constant, double value) {
  DunAttr number = dun_uniform_number(constant);
  if (!dun_has_kind(number, DUN_ATTR_FLOAT))
    return false;
  DunFloatKind kind = dun_format(dun_attr_type(number)).kind;
  DunWord bits = 0;
  bool exact = dun_float_convert(DUN_F64, &bits, kind, dun_words(number));
  double found;
  memcpy(&found, &bits, sizeof found);
  if (isnan(value))
    return isnan(found);
  return exact && found == value && !signbit(found) == !signbit(value);
}

DunValue *dun_arith_complemented(const DunValue *value) {
  DunOp *xori = dun_look_through(value, &dun_arith_xori);
  return xori && dun_is_all_ones(dun_constant_value(rhs(xori))) ? lhs(xori) : NULL;
}
