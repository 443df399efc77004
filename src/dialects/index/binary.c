// The index dialect's ops of two operands.
#include "dialects/index/common.h"

// ---- Folds ----

// Whether a 32-bit target would compute the low half of the same result.
static bool holds_in_32_bits(const DunComputed *wide) {
  DunFormat narrow = {32};
  DunWord a = (uint32_t)wide->operands[0][0], b = (uint32_t)wide->operands[1][0], result = 0;
  DunScalarMode mode = {narrow, {DUN_MIN(wide->mode.out.width, 32)}, narrow, wide->mode.flags};
  return wide->compute(&mode, &result, &a, &b, NULL) == DUN_DEFINED &&
         result == (uint32_t)wide->result[0];
}

DunFold dun_index_fold(DunOp *op, const DunAttr *constants, DunFolded *results, bool may_change) {
  return dun_fold_numbers(op, constants, results, holds_in_32_bits);
}

static DunFold fold_sum(DunOp *op, const DunAttr *constants, DunFolded *results, bool may_change) {
  if (dun_index_fold(op, constants, results, may_change))
    return DUN_FOLDED;
  return dun_is_zero(constants[1]) ? dun_fold_to_value(results, dun_operand(op, 0))
                                   : DUN_NOT_FOLDED;
}

static DunFold fold_mul(DunOp *op, const DunAttr *constants, DunFolded *results, bool may_change) {
  if (dun_index_fold(op, constants, results, may_change))
    return DUN_FOLDED;
  if (dun_is_zero(constants[1]))
    return dun_fold_to_constant(results, constants[1]);
  return dun_is_one(constants[1]) ? dun_fold_to_value(results, dun_operand(op, 0)) : DUN_NOT_FOLDED;
}

// ---- Patterns ----

static bool merge_constants(DunRewriter *rewriter, DunOp *op) {
  DunOp *inner = dun_look_through(dun_operand(op, 0), dun_def(op));
  if (!inner)
    return false;
  DunAttr constants[] = {dun_constant_value(dun_operand(op, 1)),
                         dun_constant_value(dun_operand(inner, 1))};
  DunFolded merged = {NULL};
  if (!dun_index_fold(op, constants, &merged, false))
    return false;
  DunValue *constant =
      DUN_BUILD_VALUE(rewriter, &dun_index_constant, .properties = DUN_TERMS(merged.constant));
  dun_replace_op_with(
      rewriter, op,
      DUN_BUILD(rewriter, dun_def(op), .operands = DUN_VALUES(dun_operand(inner, 0), constant)));
  return true;
}

// ---- The ops ----

const DunGroup dun_index_pair[] = {{"lhs", &dun_index}, {"rhs", &dun_index}, {NULL}};
const DunGroup dun_index_result[] = {{"result", &dun_index}, {NULL}};

// The parts of a descriptor that follow its name and summary.
#define BINARY(compute, folder)                                                                    \
  .operands = dun_index_pair, .results = dun_index_result, .syntax = " $lhs, $rhs$attrs",          \
  .fold = (folder), .interfaces = DUN_COMPUTES(compute, NULL)
#define ASSOCIATIVE(name)                                                                          \
  .traits = DUN_PURE | DUN_COMMUTATIVE,                                                            \
  .patterns =                                                                                      \
      DUN_PATTERNS({"index-" name "-merge-constants",                                              \
                    "Two of these ops, each with a constant, become one", merge_constants})
#define TRAPS(refine) .effects = DUN_MAY_TRAP, .refine_effects = (refine)

const DunOpDef dun_index_add = {"index.add", "Adds", BINARY(dun_int_add, fold_sum),
                                ASSOCIATIVE("add")};

const DunOpDef dun_index_sub = {"index.sub", "Subtracts", BINARY(dun_int_sub, fold_sum),
                                .traits = DUN_PURE};

const DunOpDef dun_index_mul = {"index.mul", "Multiplies", BINARY(dun_int_mul, fold_mul),
                                ASSOCIATIVE("mul")};

const DunOpDef dun_index_divs = {"index.divs", "Divides as signed, rounding toward zero",
                                 BINARY(dun_int_div_signed, dun_index_fold),
                                 TRAPS(dun_refine_signed_division)};

const DunOpDef dun_index_divu = {"index.divu", "Divides as unsigned, rounding down",
                                 BINARY(dun_int_div_unsigned, dun_index_fold),
                                 TRAPS(dun_refine_division)};

const DunOpDef dun_index_ceildivs = {"index.ceildivs", "Divides as signed, rounding up",
                                     BINARY(dun_int_ceil_div_signed, dun_index_fold),
                                     TRAPS(dun_refine_signed_division)};

const DunOpDef dun_index_ceildivu = {"index.ceildivu", "Divides as unsigned, rounding up",
                                     BINARY(dun_int_ceil_div_unsigned, dun_index_fold),
                                     TRAPS(dun_refine_division)};

const DunOpDef dun_index_floordivs = {"index.floordivs", "Divides as signed, rounding down",
                                      BINARY(dun_int_floor_div_signed, dun_index_fold),
                                      TRAPS(dun_refine_signed_division)};

const DunOpDef dun_index_rems = {"index.rems", "The remainder of a signed division",
                                 BINARY(dun_int_rem_signed, dun_index_fold),
                                 TRAPS(dun_refine_division)};

const DunOpDef dun_index_remu = {"index.remu", "The remainder of an unsigned division",
                                 BINARY(dun_int_rem_unsigned, dun_index_fold),
                                 TRAPS(dun_refine_division)};

const DunOpDef dun_index_mins = {"index.mins", "The lesser, as signed",
                                 BINARY(dun_int_min_signed, dun_index_fold), ASSOCIATIVE("mins")};

const DunOpDef dun_index_minu = {"index.minu", "The lesser, as unsigned",
                                 BINARY(dun_int_min_unsigned, dun_index_fold), ASSOCIATIVE("minu")};

const DunOpDef dun_index_maxs = {"index.maxs", "The greater, as signed",
                                 BINARY(dun_int_max_signed, dun_index_fold), ASSOCIATIVE("maxs")};

const DunOpDef dun_index_maxu = {"index.maxu", "The greater, as unsigned",
                                 BINARY(dun_int_max_unsigned, dun_index_fold), ASSOCIATIVE("maxu")};

const DunOpDef dun_index_shl = {"index.shl", "Shifts left", BINARY(dun_int_shl, dun_index_fold),
                                .traits = DUN_PURE};

const DunOpDef dun_index_shrs = {"index.shrs", "Shifts right, copying the sign",
                                 BINARY(dun_int_shr_signed, dun_index_fold), .traits = DUN_PURE};

const DunOpDef dun_index_shru = {"index.shru", "Shifts right, bringing in zeros",
                                 BINARY(dun_int_shr_unsigned, dun_index_fold), .traits = DUN_PURE};

const DunOpDef dun_index_and = {"index.and", "The bits that both operands have",
                                BINARY(dun_int_and, dun_index_fold), ASSOCIATIVE("and")};

const DunOpDef dun_index_or = {"index.or", "The bits that either operand has",
                               BINARY(dun_int_or, dun_index_fold), ASSOCIATIVE("or")};

const DunOpDef dun_index_xor = {"index.xor", "The bits in which the operands differ",
                                BINARY(dun_int_xor, dun_index_fold), ASSOCIATIVE("xor")};
