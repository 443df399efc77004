// The arith dialect: integer and floating-point arithmetic on scalars, vectors and tensors.
//
// Operands are in the order that an op's syntax shows them.
#ifndef DUNLIN_DIALECTS_ARITH_H
#define DUNLIN_DIALECTS_ARITH_H

#include "dunlin/rewrite/rewriter.h"

DUN_BEGIN

extern const DunDialect dun_arith_dialect;

// ---- Ops, under the properties that they have ----

enum { DUN_ARITH_CONSTANT_VALUE };
extern const DunOpDef dun_arith_constant;

extern const DunOpDef dun_arith_andi, dun_arith_ori, dun_arith_xori;
extern const DunOpDef dun_arith_ceildivsi, dun_arith_ceildivui, dun_arith_floordivsi;
extern const DunOpDef dun_arith_remsi, dun_arith_remui;
extern const DunOpDef dun_arith_minsi, dun_arith_minui, dun_arith_maxsi, dun_arith_maxui;
extern const DunOpDef dun_arith_addui_extended, dun_arith_mulsi_extended, dun_arith_mului_extended;
extern const DunOpDef dun_arith_extsi, dun_arith_extui, dun_arith_bitcast;
extern const DunOpDef dun_arith_index_cast, dun_arith_index_castui;
extern const DunOpDef dun_arith_sitofp, dun_arith_uitofp, dun_arith_fptosi, dun_arith_fptoui;
extern const DunOpDef dun_arith_select;

enum { DUN_ARITH_OVERFLOW };
extern const DunOpDef dun_arith_addi, dun_arith_subi, dun_arith_muli, dun_arith_shli;
extern const DunOpDef dun_arith_trunci;

enum { DUN_ARITH_EXACT };
extern const DunOpDef dun_arith_divsi, dun_arith_divui, dun_arith_shrsi, dun_arith_shrui;

enum { DUN_ARITH_FASTMATH };
extern const DunOpDef dun_arith_negf, dun_arith_addf, dun_arith_subf, dun_arith_mulf;
extern const DunOpDef dun_arith_divf, dun_arith_remf;
extern const DunOpDef dun_arith_minimumf, dun_arith_maximumf, dun_arith_minnumf, dun_arith_maxnumf;
extern const DunOpDef dun_arith_extf, dun_arith_scaling_extf; // where it is optional

enum { DUN_ARITH_TRUNCF_ROUNDING, DUN_ARITH_TRUNCF_FASTMATH }; // both optional
extern const DunOpDef dun_arith_truncf, dun_arith_scaling_truncf;

// dun_enum_value reads the predicate as a DunIntPredicate or a DunFloatPredicate.
enum { DUN_ARITH_PREDICATE, DUN_ARITH_CMPF_FASTMATH };
extern const DunOpDef dun_arith_cmpi, dun_arith_cmpf;

// ---- Attributes ----

// Its bits are DUN_NO_SIGNED_WRAP and DUN_NO_UNSIGNED_WRAP.
extern const DunTermDef dun_arith_overflow_attr;
DunAttr dun_arith_overflow(DunContext *context, uint32_t promises);

typedef enum DunFastMath {
  DUN_REASSOCIATE = 1 << 0,
  DUN_NO_NANS = 1 << 1,
  DUN_NO_INFINITIES = 1 << 2,
  DUN_NO_SIGNED_ZEROS = 1 << 3,
  DUN_ALLOW_RECIPROCAL = 1 << 4,
  DUN_ALLOW_CONTRACTION = 1 << 5,
  DUN_APPROXIMATE = 1 << 6,
  DUN_FAST = (1 << 7) - 1,
} DunFastMath;
extern const DunTermDef dun_arith_fastmath_attr;
extern const DunConstraint dun_arith_fastmath_property;
DunAttr dun_arith_no_fastmath(DunContext *context);

extern const DunEnum dun_int_predicates;

// How an atomic update or a reduction combines two values.
// clang-format off
typedef enum DunCombiner {
  DUN_COMBINE_ADDF, DUN_COMBINE_ADDI, DUN_COMBINE_ANDI, DUN_COMBINE_ASSIGN,
  DUN_COMBINE_MAXIMUMF, DUN_COMBINE_MAXNUMF, DUN_COMBINE_MAXS, DUN_COMBINE_MAXU,
  DUN_COMBINE_MINIMUMF, DUN_COMBINE_MINNUMF, DUN_COMBINE_MINS, DUN_COMBINE_MINU,
  DUN_COMBINE_MULF, DUN_COMBINE_MULI, DUN_COMBINE_ORI, DUN_COMBINE_XORI,
  DUN_COMBINERS
} DunCombiner;
// clang-format on
extern const DunEnum dun_combiners;
extern const DunConstraint dun_combiner_property; // an i64, written as a keyword
// The op that combines two values so; NULL for DUN_COMBINE_ASSIGN.
const DunOpDef *dun_combiner_op(DunCombiner combiner);
// The number of a scalar type that leaves any other as it is; NULL if there is none.
DunAttr dun_combiner_identity(DunCombiner combiner, DunType type);

// ---- Builders. None folds. ----

DunValue *dun_build_arith_constant(DunRewriter *rewriter, DunAttr value); // a typed attribute
DunValue *dun_build_index(DunRewriter *rewriter, int64_t value);
DunValue *dun_build_bool(DunRewriter *rewriter, bool value);
// These two make a splat if the type is shaped.
DunValue *dun_build_int(DunRewriter *rewriter, DunType type, int64_t value);
DunValue *dun_build_float(DunRewriter *rewriter, DunType type, double value);

// Any op of two operands whose result type follows from them, with default properties.
DunValue *dun_build_binary(DunRewriter *rewriter, const DunOpDef *def, DunValue *a, DunValue *b);
DunValue *dun_build_cmpi(DunRewriter *rewriter, DunIntPredicate predicate, DunValue *a,
                         DunValue *b);
DunValue *dun_build_cmpf(DunRewriter *rewriter, DunFloatPredicate predicate, DunValue *a,
                         DunValue *b);
DunValue *dun_build_select(DunRewriter *rewriter, DunValue *condition, DunValue *if_true,
                           DunValue *if_false);
// Any op of one operand, given its result type.
DunValue *dun_build_cast(DunRewriter *rewriter, const DunOpDef *def, DunValue *value, DunType type);
// Whichever cast goes between two integer or index types; `value` itself if they are one type.
DunValue *dun_build_int_cast(DunRewriter *rewriter, DunValue *value, DunType type, bool is_signed);

// For DunDialect.build_constant: arith.constant, ub.poison, or NULL if neither can hold the value.
DunOp *dun_arith_build_constant(DunRewriter *rewriter, DunAttr value, DunType type);

// The predicate that holds just when this one does not, and the one for swapped operands.
DunIntPredicate dun_inverse_predicate(DunIntPredicate predicate);
DunIntPredicate dun_swapped_predicate(DunIntPredicate predicate);
bool dun_holds_for_equals(DunIntPredicate predicate);

DUN_END
#endif
