// Building arith ops.
#include "dialects/arith/common.h"

DunValue *dun_build_arith_constant(DunRewriter *rewriter, DunAttr value) {
  return DUN_BUILD_VALUE(rewriter, &dun_arith_constant, .types = DUN_TERMS(dun_attr_type(value)),
                         .properties = DUN_TERMS(value));
}

DunValue *dun_build_index(DunRewriter *rewriter, int64_t value) {
  return dun_build_arith_constant(rewriter, dun_index_attr(rewriter->context, value));
}

DunValue *dun_build_bool(DunRewriter *rewriter, bool value) {
  return dun_build_arith_constant(rewriter, dun_bool_attr(rewriter->context, value));
}

DunValue *dun_build_int(DunRewriter *rewriter, DunType type, int64_t value) {
  return dun_build_arith_constant(rewriter, dun_uniform_int(type, value));
}

DunValue *dun_build_float(DunRewriter *rewriter, DunType type, double value) {
  DunAttr number = dun_float_attr(dun_element_or_self(type), value);
  return dun_build_arith_constant(rewriter, dun_splat_attr(type, number));
}

DunValue *dun_build_binary(DunRewriter *rewriter, const DunOpDef *def, DunValue *a, DunValue *b) {
  return DUN_BUILD_VALUE(rewriter, def, .operands = DUN_VALUES(a, b));
}

static DunValue *build_comparison(DunRewriter *rewriter, const DunOpDef *def, int64_t predicate,
                                  DunValue *a, DunValue *b) {
  return DUN_BUILD_VALUE(rewriter, def, .operands = DUN_VALUES(a, b),
                         .properties = DUN_TERMS(dun_i64_attr(rewriter->context, predicate)));
}

DunValue *dun_build_cmpi(DunRewriter *rewriter, DunIntPredicate predicate, DunValue *a,
                         DunValue *b) {
  return build_comparison(rewriter, &dun_arith_cmpi, predicate, a, b);
}

DunValue *dun_build_cmpf(DunRewriter *rewriter, DunFloatPredicate predicate, DunValue *a,
                         DunValue *b) {
  return build_comparison(rewriter, &dun_arith_cmpf, predicate, a, b);
}

DunValue *dun_build_select(DunRewriter *rewriter, DunValue *condition, DunValue *if_true,
                           DunValue *if_false) {
  return DUN_BUILD_VALUE(rewriter, &dun_arith_select,
                         .operands = DUN_VALUES(condition, if_true, if_false));
}

DunValue *dun_build_cast(DunRewriter *rewriter, const DunOpDef *def, DunValue *value,
                         DunType type) {
  return DUN_BUILD_VALUE(rewriter, def, .operands = DUN_VALUES(value), .types = DUN_TERMS(type));
}

DunValue *dun_build_int_cast(DunRewriter *rewriter, DunValue *value, DunType type, bool is_signed) {
  DunType from = dun_element_or_self(dun_type_of(value)), to = dun_element_or_self(type);
  if (from == to)
    return value;
  const DunOpDef *cast = &dun_arith_trunci;
  if (dun_is_index(from) || dun_is_index(to))
    cast = is_signed ? &dun_arith_index_cast : &dun_arith_index_castui;
  else if (dun_width(from) < dun_width(to))
    cast = is_signed ? &dun_arith_extsi : &dun_arith_extui;
  return dun_build_cast(rewriter, cast, value, type);
}
