// A user's dialect reaches C by its own rules: here one type becomes two values.
#include "text_fixture.h"

#include "dunlin/c/translate.h"
#include "dunlin/dialects/emitc.h"
#include "dunlin/ir/constraints.h"
#include "dunlin/passes/emitc.h"

static const char *convert_pair_type(DunConversion *conversion, DunType type,
                                     DunTermVector *types) {
  DunType real = dun_float_type(type->context, DUN_F64);
  DUN_PUSH(types, real);
  DUN_PUSH(types, real);
  return NULL;
}

static const DunTermDef toy_pair_type = {
    .name = "toy.pair",
    .kind = DUN_TYPE_DIALECT,
    .interfaces =
        DUN_IMPLEMENTS({&dun_type_to_emitc_interface, &(const DunEmitCType){convert_pair_type}}),
};

static void convert_conjugate(DunConversion *conversion, DunOp *op) {
  DunValues parts = dun_converted(conversion, dun_operand(op, 0));
  DunValue *negated = DUN_BUILD_VALUE(&conversion->rewriter, &dun_emitc_unary_minus,
                                      .operands = DUN_VALUES(parts.items[1]),
                                      .types = DUN_TERMS(dun_type_of(parts.items[1])));
  dun_convert_to(conversion, dun_result(op, 0), DUN_VALUES(parts.items[0], negated));
}

static const char *conjugate_obstacle(DunConversion *conversion, const DunOp *op) {
  return dun_discardable_attrs(op) ? "it has attributes" : NULL;
}

static const DunOpDef toy_conjugate = {
    .name = "toy.conjugate",
    .operands = DUN_GROUPS({"pair"}),
    .results = DUN_GROUPS({"result", .from = "pair"}),
    .traits = DUN_PURE,
    .syntax = " $pair$attrs : $type(pair)",
    .interfaces =
        DUN_IMPLEMENTS({&dun_to_emitc_interface,
                        &(const DunConversionRule){convert_conjugate, conjugate_obstacle}}),
};

// It needs no rule, since its meaning is one of scalar.h's.
static const DunOpDef toy_root = {
    .name = "toy.root",
    .operands = DUN_GROUPS({"square", &dun_any_float}),
    .results = DUN_GROUPS({"result", .from = "square"}),
    .traits = DUN_PURE,
    .syntax = " $square : $type(square)",
    .interfaces =
        DUN_IMPLEMENTS({&dun_arithmetic_interface, &(const DunArithmetic){dun_float_sqrt}}),
};

static const DunDialect toy_dialect = {.name = "toy",
                                       .ops = DUN_OPS(&toy_conjugate, &toy_root),
                                       .terms = DUN_TERM_DEFS(&toy_pair_type)};

static DunOp *read_toy(Fixture *fixture, const char *text) {
  dun_add_dialect(fixture->context, &toy_dialect);
  return read_valid(fixture, text);
}

static void rules_and_types_reach_c(void **state) {
  DunOp *module = read_toy(*state, "func.func @f(%z: !toy.pair, %x: f32) -> (!toy.pair, f32) {\n"
                                   "  %w = toy.conjugate %z : !toy.pair\n"
                                   "  %y = toy.root %x : f32\n"
                                   "  return %w, %y : !toy.pair, f32\n}");
  DunBuffer source = {0};
  assert_true(dun_translate_to_c(module, NULL, &source, NULL));
  const char *text = dun_buffer_string(&source);
  assert_non_null(strstr(text, "#include <math.h>\n"));
  assert_non_null(strstr(text, "tuple_f64_f64_f32 f(double v1, double v2, float v3) {\n"));
  assert_non_null(strstr(text, "v0 = v1;\n  results.v1 = -v2;\n  results.v2 = sqrtf(v3);\n"));
  dun_free(source.items);
  dun_op_destroy(module);
}

static void an_obstacle_is_found_before_any_rule_runs(void **state) {
  Fixture *fixture = *state;
  DunOp *module = read_toy(fixture, "func.func @f(%z: !toy.pair) -> !toy.pair {\n"
                                    "  %w = toy.conjugate %z : !toy.pair\n"
                                    "  %v = toy.conjugate %w {odd} : !toy.pair\n"
                                    "  return %v : !toy.pair\n}");
  DunBuffer source = {0};
  assert_false(dun_translate_to_c(module, NULL, &source, NULL));
  assert_int_equal(source.count, 0);
  assert_non_null(strstr(dun_buffer_string(&fixture->errors),
                         "'toy.conjugate' op cannot be converted to C: it has attributes"));
  assert_null(strstr(text_of(fixture, module, (DunPrintOptions){0}), "emitc"));
  dun_op_destroy(module);
}

int main(void) {
  const struct CMUnitTest tests[] = {FIXTURE_TEST(rules_and_types_reach_c),
                                     FIXTURE_TEST(an_obstacle_is_found_before_any_rule_runs)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
