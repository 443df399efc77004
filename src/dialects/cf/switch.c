// cf.switch. Where cases share a value, the first of them is taken.
#include "dialects/cf/jumps.h"

#include "dunlin/ir/constraints.h"
#include "dunlin/ir/meaning.h"
#include "dunlin/text/syntax.h"

enum { DEFAULT }; // the successor

static size_t case_count(const DunOp *op) { return dun_successor_count(op) - 1; }

static DunAttr case_value(const DunOp *op, size_t successor) {
  return dun_dense_element(dun_property(op, DUN_CF_SWITCH_VALUES), successor - 1);
}

// The property for integers of one type; NULL if there are none.
static DunAttr pack_values(DunTerms values) {
  if (values.count == 0)
    return NULL;
  DunType type = dun_attr_type(values.items[0]);
  size_t size = dun_packed_size(type);
  char *data = dun_allocate_zeroed(values.count, size);
  for (size_t i = 0; i < values.count; i++)
    dun_pack(data + i * size, dun_words(values.items[i]), dun_width(type));
  DunType vector = dun_vector_type(DUN_INTS((int64_t)values.count), type, NULL);
  DunAttr packed = dun_dense_attr(vector, data, values.count * size);
  dun_free(data);
  return packed;
}

// ---- Syntax ----

typedef DUN_VECTOR(int32_t) Sizes;

// jump ::= block (`(` values `:` types `)`)?
static bool parse_jump(DunParser *parser, size_t group) {
  if (!dun_expect(parser, ":") || !dun_parse_successor(parser))
    return false;
  return !dun_accept(parser, "(") ||
         (dun_parse_operands(parser, group) && dun_expect(parser, ":") &&
          dun_parse_operand_types(parser, group) && dun_expect(parser, ")"));
}

// Up to 63 bits, a value is cut to the flag's width and printed without a sign, as upstream does.
// From 64 bits on, upstream prints negative values in a way that it cannot read, so they get a
// sign.
static bool is_wide(DunType type) { return dun_width(type) >= 64; }

static DunAttr parse_value(DunParser *parser, DunType type) {
  int64_t narrow = 0;
  if (!dun_at_integer(parser)) {
    dun_parse_error(parser, "expected an integer for the case");
    return NULL;
  }
  if (!is_wide(type))
    return dun_parse_integer(parser, &narrow) ? dun_int_attr(type, narrow) : NULL;
  DunAttr wide = dun_parse_attr(parser, dun_int_type(type->context, dun_width(type)));
  return wide ? dun_scalar_attr(type, dun_words(wide)) : NULL;
}

static void print_value(DunPrinter *printer, DunAttr value) {
  DunType type = dun_attr_type(value);
  if (is_wide(type))
    dun_print_attr_without_type(printer, value);
  else
    dun_print_integer(printer, (int64_t)dun_unsigned_value(value));
}

// cases ::= (`,` integer `:` jump)*
static bool parse_cases(DunParser *parser, DunType type, DunTermVector *values, Sizes *sizes) {
  while (dun_accept(parser, ",")) {
    size_t before = dun_parsed_operand_count(parser, DUN_CF_SWITCH_CASE_OPERANDS);
    DunAttr value = parse_value(parser, type);
    if (!value || !parse_jump(parser, DUN_CF_SWITCH_CASE_OPERANDS))
      return false;
    DUN_PUSH(values, value);
    DUN_PUSH(sizes,
             (int32_t)(dun_parsed_operand_count(parser, DUN_CF_SWITCH_CASE_OPERANDS) - before));
  }
  dun_give_property(parser, DUN_CF_SWITCH_VALUES, pack_values(DUN_TERMS_OF(*values)));
  dun_give_property(parser, DUN_CF_SWITCH_SEGMENTS,
                    dun_i32_array_attr(type->context, sizes->items, sizes->count));
  return true;
}

// table ::= type `,` `[` `default` `:` jump cases `]`
static bool parse_table(DunParser *parser) {
  DunLoc loc = dun_parser_loc(parser);
  DunType type = dun_parse_type(parser);
  if (!type)
    return false;
  if (!dun_is_integer(type))
    return dun_error(type->context, loc, "expected an integer type, not %s", dun_spell(type));
  dun_add_operand_type(parser, DUN_CF_SWITCH_FLAG, type);
  DunTermVector values = {0};
  Sizes sizes = {0};
  bool parsed = dun_expect(parser, ",") && dun_expect(parser, "[") &&
                dun_expect(parser, "default") &&
                parse_jump(parser, DUN_CF_SWITCH_DEFAULT_OPERANDS) &&
                parse_cases(parser, type, &values, &sizes) && dun_expect(parser, "]");
  dun_free(values.items);
  dun_free(sizes.items);
  return parsed;
}

static void print_table(DunPrinter *printer, const DunOp *op) {
  dun_print_type(printer, dun_operand_type(op, 0));
  dun_print(printer, ", [");
  for (size_t i = 0; i < dun_successor_count(op); i++) {
    if (i != DEFAULT)
      dun_print(printer, ",");
    dun_print_newline(printer, 1);
    if (i == DEFAULT)
      dun_print(printer, "default");
    else
      print_value(printer, case_value(op, i));
    dun_print(printer, ": ");
    dun_print_successor(printer, dun_successor(op, i));
    DunSpan operands = dun_cf_forwarded(op, i);
    if (operands.count == 0)
      continue;
    dun_print(printer, "(");
    dun_print_operands(printer, op, operands);
    dun_print(printer, " : ");
    dun_print_operand_types(printer, op, operands);
    dun_print(printer, ")");
  }
  if (dun_property(op, DUN_CF_SWITCH_VALUES))
    dun_print_newline(printer, 0);
  dun_print(printer, "]");
}

// ---- Verifying ----

static bool is_dense_integers(DunAttr attr) {
  return attr->kind == DUN_ATTR_DENSE && dun_is_integer(dun_element_type(dun_attr_type(attr)));
}
static const DunConstraint dense_integers = {"dense integers", is_dense_integers};

static bool verify_segments(const DunOp *op) {
  DunAttr sizes = dun_property(op, DUN_CF_SWITCH_SEGMENTS);
  size_t count = dun_dense_array_count(sizes), sum = 0;
  size_t operands = dun_operand_group(op, DUN_CF_SWITCH_CASE_OPERANDS).count;
  if (count != case_count(op))
    return dun_op_error(op, "has %zu cases, but %zu case_operand_segments", case_count(op), count);
  for (size_t i = 0; i < count; i++) {
    if (dun_i32_array(sizes)[i] < 0)
      return dun_op_error(op, "has a negative size in case_operand_segments");
    sum += (size_t)dun_i32_array(sizes)[i];
  }
  return sum == operands ||
         dun_op_error(op, "has %zu case operands, but its case_operand_segments add up to %zu",
                      operands, sum);
}

static bool verify(const DunOp *op) {
  DunAttr values = dun_property(op, DUN_CF_SWITCH_VALUES);
  DunType flag = dun_operand_type(op, 0), type = values ? dun_attr_type(values) : NULL;
  size_t count = type ? (size_t)dun_element_count(type) : 0;
  if (type && dun_element_type(type) != flag)
    return dun_op_error(op, "has a flag of type %s, but case values of type %s", dun_spell(flag),
                        dun_spell(dun_element_type(type)));
  if (count != case_count(op))
    return dun_op_error(op, "has %zu case values for %zu case destinations", count, case_count(op));
  return verify_segments(op);
}

// ---- As a branch ----

// The sum of the first `count` sizes. A long array's running sums are worked out once and kept as
// its body, so that a visit to every case takes linear time.
static size_t sum_of_sizes(DunAttr sizes, size_t count) {
  enum { SHORT = 64 };
  size_t sum = 0;
  if (count <= SHORT) {
    for (size_t i = 0; i < count; i++)
      sum += (size_t)dun_i32_array(sizes)[i];
    return sum;
  }
  if (!dun_term_body(sizes)) {
    size_t all = dun_dense_array_count(sizes);
    int32_t *sums = dun_allocate_zeroed(all, sizeof *sums);
    for (size_t i = 1; i < all; i++)
      sums[i] = sums[i - 1] + dun_i32_array(sizes)[i - 1];
    dun_set_term_body(sizes, dun_i32_array_attr(sizes->context, sums, all));
    dun_free(sums);
  }
  return (size_t)dun_i32_array(dun_term_body(sizes))[count];
}

static DunSpan forwarded(const DunOp *op, size_t successor) {
  if (successor == DEFAULT)
    return dun_operand_group(op, DUN_CF_SWITCH_DEFAULT_OPERANDS);
  DunAttr sizes = dun_property(op, DUN_CF_SWITCH_SEGMENTS);
  DunSpan all = dun_operand_group(op, DUN_CF_SWITCH_CASE_OPERANDS);
  if (all.count == 0)
    return all;
  return dun_span(all.first + sum_of_sizes(sizes, successor - 1),
                  (size_t)dun_i32_array(sizes)[successor - 1]);
}

static void set_forwarded(DunOp *op, const DunValues *lists) {
  DunValueVector operands = {0};
  Sizes sizes = {0};
  for (size_t i = 0; i < dun_successor_count(op); i++) {
    for (size_t j = 0; j < lists[i].count; j++)
      DUN_PUSH(&operands, lists[i].items[j]);
    if (i != DEFAULT)
      DUN_PUSH(&sizes, (int32_t)lists[i].count);
  }
  DunContext *context = dun_op_context(op);
  size_t defaults = lists[DEFAULT].count;
  int32_t groups[] = {1, (int32_t)defaults, (int32_t)(operands.count - defaults)};
  dun_op_splice_operands(op, dun_span(1, dun_operand_count(op) - 1), DUN_VALUES_OF(operands));
  dun_op_set_property(op, DUN_CF_SWITCH_SEGMENTS,
                      dun_i32_array_attr(context, sizes.items, sizes.count));
  dun_op_set_property(op, (size_t)op->info->operands.segments,
                      dun_i32_array_attr(context, groups, DUN_COUNT(groups)));
  dun_free(operands.items);
  dun_free(sizes.items);
}

static size_t successor_for(const DunOp *op, DunAttr value) {
  for (size_t i = 1; i < dun_successor_count(op); i++)
    if (case_value(op, i) == value)
      return i;
  return DEFAULT;
}

static int taken(const DunOp *op, const DunAttr *constants) {
  if (case_count(op) == 0)
    return DEFAULT;
  if (!constants || !dun_has_kind(constants[0], DUN_ATTR_INTEGER))
    return -1;
  return (int)successor_for(op, constants[0]);
}

static DunAttr case_values(const DunOp *op) { return dun_property(op, DUN_CF_SWITCH_VALUES); }

static DunOp *build(DunRewriter *rewriter, DunValue *flag, DunTerms values, DunBlock *const *blocks,
                    const DunValues *lists) {
  DunOp *op = dun_op_create(dun_op_info(rewriter->context, &dun_cf_switch), rewriter->loc,
                            &(DunOpParts){.operands = DUN_VALUES(flag),
                                          .properties = DUN_TERMS(pack_values(values)),
                                          .segments = (const int32_t[]){1, 0, 0},
                                          .successors = blocks,
                                          .successor_count = values.count + 1});
  set_forwarded(op, lists);
  return dun_insert(rewriter, op);
}

DunOp *dun_build_switch(DunRewriter *rewriter, DunValue *flag, DunJump otherwise, DunTerms values,
                        const DunJump *cases) {
  DunBlock **blocks = dun_allocate_zeroed(values.count + 1, sizeof *blocks);
  DunValues *lists = dun_allocate_zeroed(values.count + 1, sizeof *lists);
  for (size_t i = 0; i <= values.count; i++) {
    DunJump jump = i == DEFAULT ? otherwise : cases[i - 1];
    blocks[i] = jump.block;
    lists[i] = jump.operands;
  }
  DunOp *op = build(rewriter, flag, values, blocks, lists);
  dun_free(blocks);
  dun_free(lists);
  return op;
}

// ---- Patterns ----

// Leaves out the cases whose values are in the set. Says if there were any.
static bool drop_cases(DunRewriter *rewriter, DunOp *op, const DunMap *dropped) {
  if (dropped->count == 0)
    return false;
  DunValueVector operands = {0};
  DunTermVector values = {0};
  DUN_VECTOR(DunJump) jumps = {0};
  dun_collect_operands(&operands, op, dun_all_operands(op));
  for (size_t i = 0; i < dun_successor_count(op); i++) {
    DunSpan span = forwarded(op, i);
    if (i != DEFAULT && dun_map_find(dropped, case_value(op, i)))
      continue;
    if (i != DEFAULT)
      DUN_PUSH(&values, case_value(op, i));
    DUN_PUSH(&jumps,
             dun_jump(dun_successor(op, i), dun_values(operands.items + span.first, span.count)));
  }
  bool any = jumps.count > 0 && values.count < case_count(op);
  if (any) {
    dun_build_switch(rewriter, dun_operand(op, 0), jumps.items[DEFAULT], DUN_TERMS_OF(values),
                     jumps.items + 1);
    dun_erase(rewriter, op);
  }
  dun_free(operands.items);
  dun_free(values.items);
  dun_free(jumps.items);
  return any;
}

static bool take_only_default(DunRewriter *rewriter, DunOp *op) {
  return case_count(op) == 0 && dun_cf_take(rewriter, op, DEFAULT);
}

static bool drop_cases_like_default(DunRewriter *rewriter, DunOp *op) {
  size_t last = case_count(op);
  while (last > 0 && !dun_cf_same_jump(op, last, DEFAULT))
    last--;
  // Going backwards, the first case with a value has the last word on it.
  DunMap dropped = {0};
  for (size_t i = last; i > 0; i--)
    if (dun_cf_same_jump(op, i, DEFAULT))
      dun_map_add(&dropped, case_value(op, i));
    else
      dun_map_remove(&dropped, case_value(op, i));
  bool changed = drop_cases(rewriter, op, &dropped);
  dun_map_free(&dropped);
  return changed;
}

// The only branch to the op's block, if that is from a switch on the same flag.
static const DunUse *entry_on_same_flag(const DunOp *op) {
  const DunUse *entry = dun_cf_only_branch_to(dun_op_block(op));
  bool same = entry && dun_is(dun_user(entry), &dun_cf_switch) &&
              dun_operand(dun_user(entry), 0) == dun_operand(op, 0);
  return same ? entry : NULL;
}

static bool repeat_case(DunRewriter *rewriter, DunOp *op) {
  const DunUse *entry = entry_on_same_flag(op);
  if (!entry || dun_successor_index(entry) == DEFAULT)
    return false;
  DunAttr value = case_value(dun_user(entry), dun_successor_index(entry));
  return dun_cf_take(rewriter, op, successor_for(op, value));
}

static bool drop_cases_ruled_out(DunRewriter *rewriter, DunOp *op) {
  const DunUse *entry = entry_on_same_flag(op);
  if (!entry || dun_successor_index(entry) != DEFAULT)
    return false;
  DunMap dropped = {0};
  for (size_t i = 1; i < dun_successor_count(dun_user(entry)); i++)
    dun_map_add(&dropped, case_value(dun_user(entry), i));
  bool changed = drop_cases(rewriter, op, &dropped);
  dun_map_free(&dropped);
  return changed;
}

const DunOpDef dun_cf_switch = {
    .name = "cf.switch",
    .summary = "Goes to the block that an integer chooses",
    .operands = DUN_GROUPS({"flag", &dun_any_integer}, {"defaultOperands", NULL, DUN_VARIADIC},
                           {"caseOperands", NULL, DUN_VARIADIC}),
    .successors = DUN_GROUPS({"defaultDestination"}, {"caseDestinations", NULL, DUN_VARIADIC}),
    .properties = DUN_PROPERTIES({"case_values", &dense_integers, DUN_OPTIONAL},
                                 {"case_operand_segments", &dun_i32_array_property}),
    .traits = DUN_PURE | DUN_TERMINATOR,
    .syntax = " $flag : $custom(table)$attrs",
    .custom = DUN_CUSTOM({"table", parse_table, print_table, "case_values case_operand_segments"}),
    .verify = verify,
    .patterns = DUN_PATTERNS(
        {"cf-switch-only-default", "Turns a switch with no case into a cf.br", take_only_default},
        {"cf-switch-like-default", "Drops the cases that do what the default does",
         drop_cases_like_default},
        {"cf-switch-constant", "Takes the case that a constant chooses", dun_cf_take_constant},
        {"cf-switch-pass-through", "Goes past blocks that only branch on", dun_cf_pass_through},
        {"cf-switch-repeated", "Takes the case that the only predecessor took", repeat_case},
        {"cf-switch-after-default", "Drops the cases that the only predecessor ruled out",
         drop_cases_ruled_out}),
    .interfaces =
        DUN_IMPLEMENTS({&dun_branch_interface, &(const DunBranch){forwarded, set_forwarded, taken}},
                       {&dun_meaning_interface, &(const DunMeaning){.cases = case_values}}),
};
