// arith.constant.
#include "dialects/arith/common.h"

#include "dunlin/dialects/ub.h"

// Ends "... op": what keeps a typed attribute from being a constant, or NULL.
static const char *problem_with(DunAttr value) {
  DunType type = dun_attr_type(value);
  switch (value->kind) {
  case DUN_ATTR_INTEGER:
    return dun_signedness(type) == DUN_SIGNLESS ? NULL : "needs its integer type to be signless";
  case DUN_ATTR_FLOAT:
    return NULL;
  case DUN_ATTR_DENSE:
  case DUN_ATTR_DENSE_STRINGS:
  case DUN_ATTR_DENSE_RESOURCE:
  case DUN_ATTR_SPARSE:
    for (size_t i = 0; dun_is_vector(type) && i < dun_rank(type); i++)
      if (dun_is_scalable(type, i) && !(value->kind == DUN_ATTR_DENSE && dun_is_splat(value)))
        return "needs one value for all the elements of a scalable vector";
    return NULL;
  default:
    return "needs a value that is an integer, a float or elements";
  }
}

static bool verify_constant(const DunOp *op) {
  const char *problem = problem_with(dun_property(op, DUN_ARITH_CONSTANT_VALUE));
  return !problem || dun_op_error(op, "%s", problem);
}

// %true, %c4, %c-1_i32 or %cst.
static void name_constant(const DunOp *op, size_t index, DunBuffer *name) {
  DunAttr value = dun_property(op, DUN_ARITH_CONSTANT_VALUE);
  DunType type = result_type(op);
  if (!dun_has_kind(value, DUN_ATTR_INTEGER)) {
    dun_put(name, "cst");
  } else if (dun_is_int(type, 1)) {
    dun_put(name, dun_int_value(value) ? "true" : "false");
  } else {
    dun_put_char(name, 'c');
    dun_put_int(name, dun_words(value), dun_width(dun_attr_type(value)), true);
    if (dun_is_integer(type)) {
      dun_put(name, "_i");
      dun_put_unsigned(name, dun_width(type));
    }
  }
}

const DunOpDef dun_arith_constant = {
    .name = "arith.constant",
    .summary = "A number, or a vector or tensor of them",
    .results = DUN_GROUPS({"result", .from = "value"}),
    .properties = DUN_PROPERTIES({"value", &dun_typed_property}),
    .traits = DUN_PURE | DUN_CONSTANT,
    .syntax = "$attrs $value",
    .name_result = name_constant,
    .verify = verify_constant,
    .fold = dun_fold_to_first_property,
};

DunOp *dun_arith_build_constant(DunRewriter *rewriter, DunAttr value, DunType type) {
  if (dun_is_poison(value))
    return dun_ub_build_constant(rewriter, value, type);
  if (dun_attr_type(value) != type || problem_with(value))
    return NULL;
  return dun_definer(dun_build_arith_constant(rewriter, value));
}
