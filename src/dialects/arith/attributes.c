// The arith dialect's enums: promises, predicates, rounding modes and combiners.
#include "dialects/arith/common.h"
#include "dunlin/ir/meaning.h"

#include <math.h>

// ---- Promises ----

static const DunEnum overflow_flags = {
    DUN_CASES({"none", 0}, {"nsw", DUN_NO_SIGNED_WRAP}, {"nuw", DUN_NO_UNSIGNED_WRAP}), ", "};

const DunTermDef dun_arith_overflow_attr = {
    .name = "arith.overflow",
    .summary = "Promises that an integer result does not wrap",
    .kind = DUN_ATTR_DIALECT,
    .enumeration = &overflow_flags,
};

DunAttr dun_arith_overflow(DunContext *context, uint32_t promises) {
  return dun_enum_attr(context, &dun_arith_overflow_attr, promises);
}

static DunAttr may_wrap(DunContext *context) { return dun_arith_overflow(context, 0); }

static const DunConstraint overflow_property = {"overflow flags", .def = &dun_arith_overflow_attr,
                                                .spelling = DUN_SPELL_BARE};
const DunProperty dun_arith_overflow_properties[] = {
    {"overflowFlags", &overflow_property, .fallback = may_wrap}, {NULL}};

const DunProperty dun_arith_exact_properties[] = {{"isExact", &dun_unit_property, DUN_OPTIONAL},
                                                  {NULL}};

static const DunEnum fastmath_flags = {
    DUN_CASES({"none", 0}, {"reassoc", DUN_REASSOCIATE}, {"nnan", DUN_NO_NANS},
              {"ninf", DUN_NO_INFINITIES}, {"nsz", DUN_NO_SIGNED_ZEROS},
              {"arcp", DUN_ALLOW_RECIPROCAL}, {"contract", DUN_ALLOW_CONTRACTION},
              {"afn", DUN_APPROXIMATE}, {"fast", DUN_FAST}),
    ","};

static bool has_any_flag(DunAttr flags) { return dun_enum_value(flags) != 0; }

const DunTermDef dun_arith_fastmath_attr = {
    .name = "arith.fastmath",
    .summary = "The ways in which a float result may stray from IEEE 754",
    .kind = DUN_ATTR_DIALECT,
    .enumeration = &fastmath_flags,
    .interfaces = DUN_IMPLEMENTS({&dun_leeway_interface, &(const DunLeeway){has_any_flag}}),
};

DunAttr dun_arith_no_fastmath(DunContext *context) {
  return dun_enum_attr(context, &dun_arith_fastmath_attr, 0);
}

const DunConstraint dun_arith_fastmath_property = {
    "fast-math flags", .def = &dun_arith_fastmath_attr, .spelling = DUN_SPELL_BARE};
const DunProperty dun_arith_fastmath_properties[] = {
    {"fastmath", &dun_arith_fastmath_property, .fallback = dun_arith_no_fastmath}, {NULL}};

// ---- Predicates ----

const DunEnum dun_int_predicates = {DUN_CASES(
    {"eq", DUN_EQ}, {"ne", DUN_NE}, {"slt", DUN_SLT}, {"sle", DUN_SLE}, {"sgt", DUN_SGT},
    {"sge", DUN_SGE}, {"ult", DUN_ULT}, {"ule", DUN_ULE}, {"ugt", DUN_UGT}, {"uge", DUN_UGE})};
const DunConstraint dun_arith_int_predicate_property = {
    "an integer predicate", .type = dun_i64_type, .enumeration = &dun_int_predicates};

static const DunEnum float_predicates = {
    DUN_CASES({"false", DUN_F_FALSE}, {"oeq", DUN_F_OEQ}, {"ogt", DUN_F_OGT}, {"oge", DUN_F_OGE},
              {"olt", DUN_F_OLT}, {"ole", DUN_F_OLE}, {"one", DUN_F_ONE}, {"ord", DUN_F_ORD},
              {"ueq", DUN_F_UEQ}, {"ugt", DUN_F_UGT}, {"uge", DUN_F_UGE}, {"ult", DUN_F_ULT},
              {"ule", DUN_F_ULE}, {"une", DUN_F_UNE}, {"uno", DUN_F_UNO}, {"true", DUN_F_TRUE})};
const DunConstraint dun_arith_float_predicate_property = {"a float predicate", .type = dun_i64_type,
                                                          .enumeration = &float_predicates};

static const struct {
  DunIntPredicate inverse, swapped;
} relatives[] = {
    [DUN_EQ] = {DUN_NE, DUN_EQ},    [DUN_NE] = {DUN_EQ, DUN_NE},    [DUN_SLT] = {DUN_SGE, DUN_SGT},
    [DUN_SLE] = {DUN_SGT, DUN_SGE}, [DUN_SGT] = {DUN_SLE, DUN_SLT}, [DUN_SGE] = {DUN_SLT, DUN_SLE},
    [DUN_ULT] = {DUN_UGE, DUN_UGT}, [DUN_ULE] = {DUN_UGT, DUN_UGE}, [DUN_UGT] = {DUN_ULE, DUN_ULT},
    [DUN_UGE] = {DUN_ULT, DUN_ULE},
};

DunIntPredicate dun_inverse_predicate(DunIntPredicate predicate) {
  return relatives[predicate].inverse;
}

DunIntPredicate dun_swapped_predicate(DunIntPredicate predicate) {
  return relatives[predicate].swapped;
}

bool dun_holds_for_equals(DunIntPredicate predicate) {
  DunWord zero = 0, holds = 0;
  dun_int_compare(&(DunScalarMode){{1}, {1}, {1}, predicate}, &holds, &zero, &zero, NULL);
  return holds;
}

// ---- Rounding ----

static const DunEnum rounding_modes = {DUN_CASES(
    {"to_nearest_even", DUN_TO_NEAREST_EVEN}, {"downward", DUN_DOWNWARD}, {"upward", DUN_UPWARD},
    {"toward_zero", DUN_TOWARD_ZERO}, {"to_nearest_away", DUN_TO_NEAREST_AWAY})};
const DunConstraint dun_arith_rounding_property = {"a rounding mode", .type = dun_i32_type,
                                                   .enumeration = &rounding_modes};

// ---- Combiners ----

const DunEnum dun_combiners = {DUN_CASES(
    {"addf", DUN_COMBINE_ADDF}, {"addi", DUN_COMBINE_ADDI}, {"andi", DUN_COMBINE_ANDI},
    {"assign", DUN_COMBINE_ASSIGN}, {"maximumf", DUN_COMBINE_MAXIMUMF},
    {"maxnumf", DUN_COMBINE_MAXNUMF}, {"maxs", DUN_COMBINE_MAXS}, {"maxu", DUN_COMBINE_MAXU},
    {"minimumf", DUN_COMBINE_MINIMUMF}, {"minnumf", DUN_COMBINE_MINNUMF},
    {"mins", DUN_COMBINE_MINS}, {"minu", DUN_COMBINE_MINU}, {"mulf", DUN_COMBINE_MULF},
    {"muli", DUN_COMBINE_MULI}, {"ori", DUN_COMBINE_ORI}, {"xori", DUN_COMBINE_XORI})};
const DunConstraint dun_combiner_property = {"a way to combine two values", .type = dun_i64_type,
                                             .enumeration = &dun_combiners};

static const struct {
  const DunOpDef *op;
  double identity;
  bool flips_sign_bit; // of the identity, to make the least or greatest signed integer
} combiners[DUN_COMBINERS] = {
    [DUN_COMBINE_ADDF] = {&dun_arith_addf, 0},
    [DUN_COMBINE_ADDI] = {&dun_arith_addi, 0},
    [DUN_COMBINE_ANDI] = {&dun_arith_andi, -1},
    [DUN_COMBINE_MAXIMUMF] = {&dun_arith_maximumf, -INFINITY},
    [DUN_COMBINE_MAXNUMF] = {&dun_arith_maxnumf, -NAN},
    [DUN_COMBINE_MAXS] = {&dun_arith_maxsi, 0, true},
    [DUN_COMBINE_MAXU] = {&dun_arith_maxui, 0},
    [DUN_COMBINE_MINIMUMF] = {&dun_arith_minimumf, INFINITY},
    [DUN_COMBINE_MINNUMF] = {&dun_arith_minnumf, NAN},
    [DUN_COMBINE_MINS] = {&dun_arith_minsi, -1, true},
    [DUN_COMBINE_MINU] = {&dun_arith_minui, -1},
    [DUN_COMBINE_MULF] = {&dun_arith_mulf, 1},
    [DUN_COMBINE_MULI] = {&dun_arith_muli, 1},
    [DUN_COMBINE_ORI] = {&dun_arith_ori, 0},
    [DUN_COMBINE_XORI] = {&dun_arith_xori, 0},
};

const DunOpDef *dun_combiner_op(DunCombiner combiner) { return combiners[combiner].op; }

DunAttr dun_combiner_identity(DunCombiner combiner, DunType type) {
  const DunOpDef *op = combiners[combiner].op;
  if (!op || dun_is_float(type) != (op->operands == dun_arith_float_pair))
    return NULL;
  if (dun_is_float(type))
    return dun_float_attr(type, combiners[combiner].identity);
  uint32_t width = dun_width(type);
  DunWord *words = dun_allocate_zeroed(dun_word_count(width), sizeof(DunWord));
  dun_int_set(words, width, (int64_t)combiners[combiner].identity);
  if (combiners[combiner].flips_sign_bit && width)
    words[(width - 1) / 64] ^= (DunWord)1 << (width - 1) % 64;
  DunAttr identity = dun_scalar_attr(type, words);
  dun_free(words);
  return identity;
}
