// index.cmp and its predicate.
#include "dialects/index/common.h"

#include "dunlin/dialects/arith.h"
#include "dunlin/text/syntax.h"

// ---- The predicate, which is written `#index<cmp_predicate eq>` ----

static DunAttr parse_predicate(DunParser *parser, const DunTermDef *def) {
  uint64_t predicate;
  if (!dun_parse_enum(parser, &dun_int_predicates, &predicate))
    return NULL;
  return dun_enum_attr(dun_parser_context(parser), def, predicate);
}

static void print_predicate(DunPrinter *printer, DunAttr predicate) {
  dun_print(printer, " ");
  dun_print_enum(printer, &dun_int_predicates, dun_enum_value(predicate));
}

const DunTermDef dun_index_cmp_predicate_attr = {
    .name = "index.cmp_predicate",
    .summary = "How index.cmp compares",
    .kind = DUN_ATTR_DIALECT,
    .parse = parse_predicate,
    .print = print_predicate,
};

static const DunConstraint predicate_property = {
    "an index predicate", .def = &dun_index_cmp_predicate_attr, .spelling = DUN_SPELL_BARE};

static uint32_t predicate_of(const DunOp *op) {
  return (uint32_t)dun_enum_value(dun_property(op, DUN_INDEX_PREDICATE));
}

// ---- Folds ----

typedef enum Verdict { NEVER, ALWAYS, SOMETIMES } Verdict;

static bool holds(DunIntPredicate predicate, uint32_t width, DunWord a, DunWord b) {
  DunWord result = 0;
  dun_int_compare(&(DunScalarMode){{width}, {1}, {width}, predicate}, &result, &a, &b, NULL);
  return result;
}

// Compares the result of a min or max with `other`, on a target whose index has `width` bits.
static Verdict compare_clamped(DunIntPredicate predicate, const DunOp *clamp, DunWord limit,
                               DunWord other, uint32_t width) {
  bool is_signed = dun_is(clamp, &dun_index_mins) || dun_is(clamp, &dun_index_maxs);
  bool is_max = dun_is(clamp, &dun_index_maxs) || dun_is(clamp, &dun_index_maxu);
  DunWord mask = dun_low_bits(width), sign = (DunWord)1 << (width - 1);
  DunWord extreme = (is_max ? mask : 0) ^ (is_signed ? sign : 0);
  limit &= mask;
  other &= mask;
  // The result lies from `limit` to `extreme`, in the other order too if their signs are alike.
  bool equality = predicate == DUN_EQ || predicate == DUN_NE;
  if (equality) {
    DunIntPredicate above = is_signed ? DUN_SGT : DUN_UGT;
    bool beyond = holds(is_max ? above : dun_swapped_predicate(above), width, limit, other);
    return beyond ? (predicate == DUN_NE ? ALWAYS : NEVER) : SOMETIMES;
  }
  if (is_signed != (predicate <= DUN_SGE) && (limit ^ extreme) & sign)
    return SOMETIMES;
  bool at_limit = holds(predicate, width, limit, other);
  return at_limit != holds(predicate, width, extreme, other) ? SOMETIMES
         : at_limit                                          ? ALWAYS
                                                             : NEVER;
}

static Verdict compare_with_constant(const DunOp *op, DunAttr constant) {
  DunOp *clamp = dun_definer(dun_operand(op, 0));
  int64_t limit;
  if (!(dun_is(clamp, &dun_index_mins) || dun_is(clamp, &dun_index_minu) ||
        dun_is(clamp, &dun_index_maxs) || dun_is(clamp, &dun_index_maxu)) ||
      !dun_constant_int(dun_operand(clamp, 1), &limit))
    return SOMETIMES;
  DunWord other = dun_unsigned_value(constant);
  Verdict wide = compare_clamped(predicate_of(op), clamp, (DunWord)limit, other, 64);
  Verdict narrow = compare_clamped(predicate_of(op), clamp, (DunWord)limit, other, 32);
  return wide == narrow ? wide : SOMETIMES;
}

static DunFold fold_cmp(DunOp *op, const DunAttr *constants, DunFolded *results, bool may_change) {
  Verdict verdict = SOMETIMES;
  if (dun_operand(op, 0) == dun_operand(op, 1))
    verdict = dun_holds_for_equals(predicate_of(op)) ? ALWAYS : NEVER;
  else if (dun_has_kind(constants[1], DUN_ATTR_INTEGER))
    verdict = compare_with_constant(op, constants[1]);
  if (verdict != SOMETIMES)
    return dun_fold_to_constant(results, dun_bool_attr(dun_op_context(op), verdict == ALWAYS));
  return dun_index_fold(op, constants, results, may_change);
}

// ---- Patterns ----

// A difference may wrap, so it tells only whether its operands are equal, not their order.
static bool compare_without_subtracting(DunRewriter *rewriter, DunOp *op) {
  if (predicate_of(op) != DUN_EQ && predicate_of(op) != DUN_NE)
    return false;
  for (size_t side = 0; side < 2; side++) {
    DunOp *sub = dun_look_through(dun_operand(op, side), &dun_index_sub);
    if (sub && dun_is_zero(dun_constant_value(dun_operand(op, 1 - side)))) {
      DunValue *a = dun_operand(sub, side), *b = dun_operand(sub, 1 - side);
      dun_replace_op_with(rewriter, op,
                          DUN_BUILD(rewriter, &dun_index_cmp, .operands = DUN_VALUES(a, b),
                                    .properties = dun_properties(op)));
      return true;
    }
  }
  return false;
}

const DunOpDef dun_index_cmp = {
    .name = "index.cmp",
    .summary = "Compares indices",
    .operands = dun_index_pair,
    .results = DUN_GROUPS({"result", &dun_i1}),
    .properties = DUN_PROPERTIES({"pred", &predicate_property}),
    .traits = DUN_PURE,
    .syntax = "$pred($lhs, $rhs)$attrs",
    .fold = fold_cmp,
    .patterns = DUN_PATTERNS(
        {"index-cmp-difference", "a - b == 0 becomes a == b", compare_without_subtracting}),
    .interfaces = DUN_COMPUTES(dun_int_compare, predicate_of),
};
