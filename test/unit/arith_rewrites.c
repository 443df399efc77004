// Rewriting a random chain of arithmetic keeps every result that the interpreter finds defined.
//
// Arguments, for a longer search: the number of programs, and the first seed.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "dunlin/analysis/verifier.h"
#include "dunlin/dialects/all.h"
#include "dunlin/dialects/arith.h"
#include "dunlin/dialects/func.h"
#include "dunlin/dialects/index.h"
#include "dunlin/dialects/math.h"
#include "dunlin/dialects/read.h"
#include "dunlin/interpreter/interpreter.h"
#include "dunlin/passes/pipeline.h"
#include "dunlin/text/printer.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static uint64_t program_count = 10000, first_seed = 1;

typedef struct Generator {
  uint64_t state;
  DunRewriter rewriter;
  DunValueVector values;
} Generator;

static size_t below(Generator *generator, size_t limit) {
  generator->state = dun_hash_word(generator->state + 1, 0x5851F42D4C957F2DU);
  return (size_t)(generator->state >> 16) % limit;
}
#define PICK(generator, array) ((array)[below(generator, DUN_COUNT(array))])

// ---- Numbers, mostly those at which something changes ----

static DunAttr random_integer(Generator *generator, DunType type) {
  static const int64_t usual[] = {0, 0, 1, 1, -1, -1, 2, -2, 3, 7, 24, 100, -100, 1 << 24};
  uint32_t width = dun_width(type), bit = width - 1;
  DunWord words[2] = {0};
  switch (below(generator, 6)) {
  case 0: // the least or the greatest, as signed
    dun_int_set(words, width, -(int64_t)below(generator, 2));
    words[bit / 64] ^= (DunWord)1 << bit % 64;
    return dun_scalar_attr(type, words);
  case 1:
    below(generator, 2);
    return dun_int_attr(type, (int64_t)generator->state >> below(generator, 64));
  default:
    return dun_int_attr(type, PICK(generator, usual));
  }
}

static DunAttr random_number(Generator *generator, DunType type) {
  static const double floats[] = {0,     -0.0, 1,     -1,     0.25,   0.75,     1.5,       2.5,
                                  -2.5,  3,    5,     0.1,    127,    -128.5,   255.5,     2049,
                                  1e-39, 1e30, 65504, 0x1p24, 0x1p31, INFINITY, -INFINITY, NAN};
  return dun_is_float(type) ? dun_float_attr(type, PICK(generator, floats))
                            : random_integer(generator, type);
}

// ---- Programs ----

enum { ARGUMENTS = 8, KINDS_OF_OP = 3, OPS = 5, RUNS = 12 };

static DunValue *random_value(Generator *generator) {
  return generator->values.items[below(generator, generator->values.count)];
}

static DunValue *random_partner(Generator *generator, DunType type) {
  size_t choice = below(generator, 10);
  for (int tries = 0; choice >= 4 && tries < 20; tries++) {
    DunValue *value = random_value(generator);
    if (choice == 9 || dun_type_of(value) == type)
      return value;
  }
  return dun_build_arith_constant(&generator->rewriter, random_number(generator, type));
}

// Fast-math flags allow other results, so there are none.
static DunAttr random_property(Generator *generator, const DunProperty *property) {
  DunContext *context = generator->rewriter.context;
  const DunConstraint *constraint = property->constraint;
  if (constraint->def == &dun_arith_fastmath_attr ||
      (property->arity == DUN_OPTIONAL && below(generator, 3)))
    return NULL;
  if (constraint->enumeration)
    return dun_int_attr(constraint->type(context), (int64_t)below(generator, 16));
  if (constraint->def == &dun_arith_overflow_attr)
    return dun_arith_overflow(context, (uint32_t)below(generator, 4));
  if (constraint->def == &dun_index_cmp_predicate_attr)
    return dun_enum_attr(context, constraint->def, below(generator, DUN_UGE + 1));
  return dun_unit_attr(context);
}

static bool is_valid(void *op) { return dun_verify(op); }

// Guesses at an op, and keeps it if the verifier agrees.
static bool try_op(Generator *generator, const DunOpDef *def) {
  const DunOpInfo *info = dun_op_info(generator->rewriter.context, def);
  DunValue *chained = below(generator, 3) ? DUN_LAST(&generator->values) : random_value(generator);
  DunValue *operands[3];
  size_t place = below(generator, 3) ? 0 : below(generator, info->operands.count);
  for (size_t i = 0; i < info->operands.count; i++)
    operands[i] = i == place ? chained : random_partner(generator, dun_type_of(chained));
  if (def == &dun_arith_select && place == 0)
    for (size_t i = 1; i < 3; i++)
      operands[i] =
          random_partner(generator, dun_type_of(i == 1 ? random_value(generator) : operands[1]));
  DunAttr properties[2];
  for (size_t i = 0; i < info->property_count; i++)
    properties[i] = random_property(generator, &info->properties[i]);
  DunType type = dun_type_of(random_value(generator));
  bool is_cast = !def->results->from && !def->results->constraint->type;
  DunOp *op = DUN_BUILD(&generator->rewriter, def, dun_values(operands, info->operands.count),
                        dun_terms(&type, is_cast), dun_terms(properties, info->property_count));
  if (!dun_silently(is_valid, op)) {
    dun_erase(&generator->rewriter, op);
    return false;
  }
  DUN_PUSH(&generator->values, dun_result(op, below(generator, dun_result_count(op))));
  return true;
}

// A rewrite may change the bits of a NaN, so no op here shows them.
static const DunOpDef *random_def(Generator *generator) {
  static const DunDialect *const dialects[] = {&dun_arith_dialect, &dun_arith_dialect,
                                               &dun_arith_dialect, &dun_arith_dialect,
                                               &dun_index_dialect, &dun_math_dialect};
  const DunOpDef *const *ops = PICK(generator, dialects)->ops;
  size_t count = 1;
  while (ops[count])
    count++;
  const DunOpDef *def = ops[below(generator, count)];
  bool unfit = !def->operands || def == &dun_arith_bitcast || def == &dun_math_copysign;
  return unfit ? &dun_arith_select : def;
}

// Ops that rewrite one another, and that chance alone would seldom bring together.
static const DunOpDef *const themes[][KINDS_OF_OP] = {
    {&dun_arith_addi, &dun_arith_subi, &dun_arith_muli},
    {&dun_arith_muli, &dun_arith_divsi, &dun_arith_divui},
    {&dun_arith_trunci, &dun_arith_shrsi, &dun_arith_extsi},
    {&dun_arith_index_cast, &dun_arith_index_castui, &dun_arith_extui},
    {&dun_arith_select, &dun_arith_cmpi, &dun_arith_xori},
    {&dun_arith_andi, &dun_arith_ori, &dun_arith_xori},
    {&dun_arith_sitofp, &dun_arith_uitofp, &dun_arith_cmpf},
    {&dun_arith_sitofp, &dun_arith_truncf, &dun_arith_extf},
    {&dun_index_maxs, &dun_index_minu, &dun_index_cmp},
    {&dun_index_mins, &dun_index_sub, &dun_index_cmp},
};

// A module with a function @f, which returns the last of a chain of ops of a few kinds.
static DunOp *random_program(Generator *generator) {
  static const uint32_t widths[] = {1, 2, 4, 8, 8, 16, 32, 32, 64, 128};
  static const DunFloatKind kinds[] = {DUN_F16,      DUN_BF16,     DUN_F32,    DUN_F32,
                                       DUN_F64,      DUN_F80,      DUN_F8E5M2, DUN_F8E4M3FN,
                                       DUN_F4E2M1FN, DUN_F8E8M0FNU};
  DunRewriter *rewriter = &generator->rewriter;
  DunContext *context = rewriter->context;
  DunType types[ARGUMENTS] = {dun_bool_type(context), dun_index_type(context)};
  types[2] = dun_float_type(context, PICK(generator, kinds));
  types[3] = types[4] = dun_float_type(context, PICK(generator, kinds));
  types[5] = dun_int_type(context, PICK(generator, widths));
  types[6] = types[7] = dun_int_type(context, PICK(generator, widths));

  DunOp *module = dun_read_text(context, "program", dun_text("func.func private @f()"));
  DunOp *function = dun_first_op(dun_body(module, 0));
  DunBlock *body =
      dun_build_block(rewriter, dun_region(function, 0), NULL, dun_terms(types, ARGUMENTS));
  dun_insert_at_end(rewriter, body);
  generator->values.count = 0;
  for (size_t i = 0; i < ARGUMENTS; i++)
    DUN_PUSH(&generator->values, dun_argument(body, i));
  const DunOpDef *defs[KINDS_OF_OP];
  memcpy(defs, PICK(generator, themes), sizeof defs);
  for (size_t i = below(generator, 2) ? 0 : KINDS_OF_OP; i < KINDS_OF_OP; i++)
    defs[i] = random_def(generator);
  for (size_t i = 0, count = 2 + below(generator, OPS - 1); i < count; i++) {
    const DunOpDef *def = PICK(generator, defs);
    for (int tries = 0; tries < 12 && !try_op(generator, def);)
      tries++;
  }
  DunValue *result = DUN_LAST(&generator->values);
  DUN_BUILD(rewriter, &dun_func_return, .operands = DUN_VALUES(result));
  dun_op_set_property(
      function, DUN_FUNCTION_TYPE,
      dun_function_type(context, dun_terms(types, ARGUMENTS), DUN_TERMS(dun_type_of(result))));
  return module;
}

// ---- Comparing ----

typedef struct Run {
  DunInterpreter *interpreter;
  const DunOp *function;
  DunAttr arguments[ARGUMENTS], result;
} Run;

static bool returns(void *data) {
  Run *run = data;
  return dun_interpret(run->interpreter, run->function, dun_terms(run->arguments, ARGUMENTS),
                       &run->result) == DUN_RETURNED;
}

static bool is_nan(DunAttr number) {
  return number->kind == DUN_ATTR_FLOAT && isnan(dun_float_value(number));
}

static void show(const DunOp *module, DunBuffer *text) {
  dun_write_op(dun_buffer_sink(text), module, NULL);
}

static void fail_on(const DunOp *before, const DunOp *after, const Run *run, DunAttr expected) {
  DunBuffer text = {0};
  show(before, &text);
  show(after, &text);
  for (size_t i = 0; i < ARGUMENTS; i++)
    dun_put_format(&text, "%%arg%zu = %s\n", i, dun_spell(run->arguments[i]));
  (void)fputs(dun_buffer_string(&text), stderr);
  dun_free(text.items);
  fail_msg("the result is %s, and was %s", run->result ? dun_spell(run->result) : "undefined",
           dun_spell(expected));
}

// Gives the number of runs that had a result to compare.
static size_t compare(Generator *generator, const DunOp *before, const DunOp *after) {
  Run old = {dun_interpreter_create(&(DunRunOptions){.max_steps = 1000}),
             dun_first_op(dun_body(before, 0))};
  size_t compared = 0;
  for (size_t i = 0; i < RUNS; i++) {
    for (size_t k = 0; k < ARGUMENTS; k++)
      old.arguments[k] =
          random_number(generator, dun_type_of(dun_argument(dun_body(old.function, 0), k)));
    if (!dun_silently(returns, &old))
      continue;
    Run new = old;
    new.function = dun_first_op(dun_body(after, 0));
    new.result = NULL;
    if (!returns(&new) || (new.result != old.result && !(is_nan(new.result) && is_nan(old.result))))
      fail_on(before, after, &new, old.result);
    compared++;
  }
  dun_interpreter_destroy(old.interpreter);
  return compared;
}

static void check_pipeline(const char *text) {
  DunContext *context = dun_context_create();
  dun_add_all_dialects(context);
  DunPipeline *pipeline = dun_pipeline_parse(context, dun_text(text));
  assert_non_null(pipeline);
  Generator generator = {.rewriter = dun_rewriter(context)};
  size_t compared = 0;
  for (uint64_t seed = first_seed; seed < first_seed + program_count; seed++) {
    generator.state = seed;
    DunOp *before = random_program(&generator), *after = dun_op_clone(before, NULL);
    assert_true(dun_pipeline_run(pipeline, after, NULL));
    compared += compare(&generator, before, after);
    dun_op_destroy(before);
    dun_op_destroy(after);
  }
  assert_true(compared > program_count * RUNS / 2);
  dun_free(generator.values.items);
  dun_pipeline_destroy(pipeline);
  dun_context_destroy(context);
}

static void canonicalizing_keeps_results(void **state) {
  check_pipeline("builtin.module(canonicalize)");
}

static void expanding_keeps_results(void **state) {
  check_pipeline("builtin.module(arith-expand{include-bf16 include-f8e8m0 include-f4e2m1})");
}

int main(int count, char **arguments) {
  if (count == 3) {
    program_count = strtoull(arguments[1], NULL, 10);
    first_seed = strtoull(arguments[2], NULL, 10);
  }
  const struct CMUnitTest tests[] = {cmocka_unit_test(canonicalizing_keeps_results),
                                     cmocka_unit_test(expanding_keeps_results)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
