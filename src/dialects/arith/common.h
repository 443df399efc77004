// What the arith ops share: parts of descriptors, and help for folders and patterns.
#ifndef DUNLIN_DIALECTS_ARITH_COMMON_H
#define DUNLIN_DIALECTS_ARITH_COMMON_H

#include "dunlin/dialects/arith.h"
#include "dunlin/ir/constraints.h"
#include "dunlin/rewrite/arithmetic.h"

// ---- Parts of descriptors ----

extern const DunGroup dun_arith_integer_pair[], dun_arith_float_pair[], dun_arith_same_result[];
extern const DunProperty dun_arith_overflow_properties[], dun_arith_exact_properties[],
    dun_arith_fastmath_properties[];
extern const DunConstraint dun_arith_int_predicate_property, dun_arith_float_predicate_property,
    dun_arith_rounding_property;

#define PURE_ELEMENTWISE (DUN_PURE | DUN_ELEMENTWISE)

// Ops from two values to a third of the same type.
#define INTEGER_OP                                                                                 \
  .operands = dun_arith_integer_pair, .results = dun_arith_same_result,                            \
  .syntax = " $lhs, $rhs$attrs : $type(lhs)"
#define WRAPPING_OP                                                                                \
  .operands = dun_arith_integer_pair, .results = dun_arith_same_result,                            \
  .properties = dun_arith_overflow_properties,                                                     \
  .syntax = " $lhs, $rhs{ overflow$overflowFlags}$attrs : $type(lhs)"
#define EXACT_OP                                                                                   \
  .operands = dun_arith_integer_pair, .results = dun_arith_same_result,                            \
  .properties = dun_arith_exact_properties,                                                        \
  .syntax = " $lhs, $rhs{ exact$isExact}$attrs : $type(lhs)"
#define FLOAT_OP                                                                                   \
  .operands = dun_arith_float_pair, .results = dun_arith_same_result,                              \
  .properties = dun_arith_fastmath_properties,                                                     \
  .syntax = " $lhs, $rhs{ fastmath$fastmath}$attrs : $type(lhs)"

// `flags` is the syntax of its properties.
#define CAST_OP(in, out, flags)                                                                    \
  .operands = DUN_GROUPS({"in", in}), .results = DUN_GROUPS({"out", out}),                         \
  .traits = PURE_ELEMENTWISE, .syntax = " $in" flags "$attrs : $type(in) to $type(out)"

// For DunArithmetic: the op's first property, which is an enum (0 if it is absent), or `exact`.
uint32_t dun_arith_first_enum(const DunOp *op);
uint32_t dun_arith_exactness(const DunOp *op);

// That a cast keeps its shape; and that it also gains, or loses, bits.
bool dun_arith_verify_cast(const DunOp *op);
bool dun_arith_verify_widening(const DunOp *op);
bool dun_arith_verify_narrowing(const DunOp *op);

// ---- For folders and patterns ----

static inline DunValue *lhs(const DunOp *op) { return dun_operand(op, 0); }
static inline DunValue *rhs(const DunOp *op) { return dun_operand(op, 1); }
static inline DunType result_type(const DunOp *op) { return dun_result_type(op, 0); }
static inline uint32_t element_width(DunType type) { return dun_width(dun_element_or_self(type)); }

// The operand of `op` (which may be NULL) that is paired with `value`; NULL if neither is `value`.
static inline DunValue *other_operand(const DunOp *op, const DunValue *value) {
  if (!op)
    return NULL;
  return rhs(op) == value ? lhs(op) : lhs(op) == value ? rhs(op) : NULL;
}

// What `value` is the `def` of, for an op of one operand; else NULL.
static inline DunValue *source_of(const DunValue *value, const DunOpDef *def) {
  DunOp *op = dun_look_through(value, def);
  return op ? dun_operand(op, 0) : NULL;
}

static inline DunFold fold_to_int(const DunOp *op, DunFolded *results, int64_t value) {
  return dun_fold_to_constant(results, dun_uniform_int(result_type(op), value));
}

static inline DunFold fold_to_cast_of(DunOp *op, DunValue *source) {
  dun_use_set(dun_operand_use(op, 0), source);
  return DUN_FOLDED_IN_PLACE;
}

// These return true, so that a pattern may end with one.
static inline bool replace(DunRewriter *rewriter, DunOp *op, DunValue *value) {
  dun_replace_op(rewriter, op, DUN_VALUES(value));
  return true;
}
static inline bool replace_by_cast(DunRewriter *rewriter, DunOp *op, const DunOpDef *cast,
                                   DunValue *source) {
  return replace(rewriter, op, dun_build_cast(rewriter, cast, source, result_type(op)));
}

// The extsi or extui, and the sitofp or uitofp, that gives a value; else NULL.
DunOp *dun_arith_extension(const DunValue *value);
DunOp *dun_arith_conversion(const DunValue *value);

// The kind of extension that widens both operands from one type, with what they were; else NULL.
const DunOpDef *dun_arith_narrow_operands(const DunOp *op, DunValue *narrow[2]);

// Whether a constant is just this float, or a splat of it. -0 is not 0, and any NaN is NAN.
bool dun_arith_is_float(DunAttr constant, double value);

// Whether a format has infinities, and a range that is far beyond its precision.
static inline bool is_full_ieee(DunFloatKind kind) { return kind >= DUN_BF16; }

// x, if `value` is `xori x, -1`; else NULL.
DunValue *dun_arith_complemented(const DunValue *value);

#endif
