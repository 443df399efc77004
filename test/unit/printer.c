// Printing pieces of IR, invalid IR, and long blocks on several threads.
#include "text_fixture.h"

#include <inttypes.h>
#include <stdio.h>

static const DunPrintOptions usual = {0};

static const char *const nested = "%outer = \"t.value\"() : () -> i32\n"
                                  "func.func @f(%a: i1) {\n"
                                  "  scf.if %a {\n"
                                  "    %x = arith.xori %a, %a {m = affine_map<() -> (1)>} : i1\n"
                                  "  }\n"
                                  "  %y = arith.andi %a, %a : i1\n"
                                  "  return\n"
                                  "}\n";

static DunOp *first_in(const DunOp *op) { return dun_first_op(dun_body(op, 0)); }
static DunOp *branch_of(const DunOp *module) { return first_in(dun_next_op(first_in(module))); }

static void nested_ops_keep_their_names(void **state) {
  DunOp *module = read_valid(*state, nested), *inner = first_in(branch_of(module));
  assert_string_equal(text_of(*state, inner, usual),
                      "%2 = arith.xori %arg0, %arg0 {m = affine_map<() -> (1)>} : i1");
  assert_string_equal(text_of(*state, inner, (DunPrintOptions){.local_scope = true}),
                      "%1 = arith.xori %arg0, %arg0 {m = affine_map<() -> (1)>} : i1");
  dun_op_detach(inner);
  assert_string_equal(
      text_of(*state, inner, usual),
      "#map = affine_map<() -> (1)>\n"
      "%0 = arith.xori <<UNKNOWN SSA VALUE>>, <<UNKNOWN SSA VALUE>> {m = #map} : i1\n");
  dun_op_destroy(inner);
  dun_op_destroy(module);
}

static void a_numbering_serves_many_pieces(void **state) {
  Fixture *fixture = *state;
  DunOp *module = read_valid(fixture, nested), *branch = branch_of(module);
  DunNumbering *numbering = dun_numbering_create(branch, NULL);
  dun_write_value_name(fresh_sink(fixture), dun_result(dun_next_op(branch), 0), numbering);
  assert_string_equal(dun_buffer_string(&fixture->text), "%1");
  dun_write_block(fresh_sink(fixture), dun_body(branch, 0), numbering);
  assert_string_equal(dun_buffer_string(&fixture->text),
                      "^bb0:\n"
                      "  %2 = arith.xori %arg0, %arg0 {m = affine_map<() -> (1)>} : i1\n"
                      "  scf.yield\n");
  dun_write_numbered_op(fresh_sink(fixture), branch, numbering);
  assert_string_equal(dun_buffer_string(&fixture->text),
                      "scf.if %arg0 {\n"
                      "  %2 = arith.xori %arg0, %arg0 {m = affine_map<() -> (1)>} : i1\n"
                      "}");
  dun_numbering_destroy(numbering);
  dun_op_destroy(module);
}

static void generic_form_shows_invalid_ir(void **state) {
  DunOp *module = read_valid(*state, nested), *branch = branch_of(module);
  DunOp *after = dun_next_op(branch);
  dun_use_set(dun_operand_use(after, 0), dun_result(first_in(branch), 0));
  dun_use_set(dun_operand_use(after, 1), NULL);
  const char *text = text_of(*state, module, (DunPrintOptions){.generic = true});
  assert_non_null(strstr(text, "%2 = \"arith.xori\""));
  assert_non_null(
      strstr(text, "%1 = \"arith.andi\"(%2, <<NULL VALUE>>) : (i1, <<NULL TYPE>>) -> i1"));
  dun_op_destroy(module);
}

static void long_terms_are_cut_short_in_messages(void **state) {
  DunContext *context = ((Fixture *)*state)->context;
  DunAttr term = dun_unit_attr(context);
  for (int i = 0; i < 60; i++)
    term = dun_array_attr(context, DUN_TERMS(term, term));
  const char *text = dun_spell(term);
  assert_in_range(strlen(text), 100, 400);
  assert_string_equal(text + strlen(text) - 3, "...");
}

static void numbers_have_the_right_digits(void **state) {
  DunContext *context = ((Fixture *)*state)->context;
  for (uint64_t number = 0; number < UINT64_MAX / 2; number += 1 + number / 1000)
    for (uint64_t low = number; low < number + 2; low++) {
      char expected[32];
      snprintf(expected, sizeof expected, "%" PRIu64 " : index", low);
      assert_string_equal(dun_spell(dun_index_attr(context, (int64_t)low)), expected);
    }
}

// `rare` stands in two late functions.
static void check_threads(Fixture *fixture, const char *rare, DunPrintOptions options) {
  DunBuffer source = {0};
  for (int i = 0; i < 6000; i++)
    dun_put_format(&source,
                   "func.func @f%d(%%a: i1) {\n  %%c = arith.constant %d : i32\n"
                   "  \"t.use\"(%%c) {a = %s} : (i32) -> ()\n  cf.br ^next\n^next:\n  return\n}\n",
                   i, i % 7, i % 1500 == 1400 && i > 2000 ? rare : "affine_map<() -> (1)>");
  DunOp *module = read_valid(fixture, dun_buffer_string(&source));
  source.count = 0;
  dun_context_options(fixture->context)->threads = 1;
  dun_put(&source, text_of(fixture, module, options));
  dun_context_options(fixture->context)->threads = 3;
  assert_true(strcmp(text_of(fixture, module, options), dun_buffer_string(&source)) == 0);
  dun_free(source.items);
  dun_op_destroy(module);
}

static void threads_print_the_same_text(void **state) {
  check_threads(*state, "unit", (DunPrintOptions){.generic = true, .locations = true});
  check_threads(*state, "[distinct[0]<>, dense_resource<blob> : tensor<1xi8>]", usual);
}

// Each line comes many times, in a function and in a loop, with its names in other places.
static void repeated_ops_print_as_lone_ones(void **state) {
  Fixture *fixture = *state;
  DunBuffer source = {0}, lone = {0};
  uint64_t seed = 1;
  dun_put(&source, "func.func @f(%v0: index, %v1: index, %m: memref<?x?xf32>, %c: i1) {\n");
  for (int i = 0; i < 300; i++) {
    seed = dun_hash_word(seed, (uint64_t)i);
    int a = (int)(seed & 1), b = (int)(seed >> 1 & 1);
    dun_put_format(&source, "%%s%d = arith.subi %%v%d, %%v%d {n = %d} : index\n", i, a, b, i % 3);
    dun_put_format(&source, "%%l%d = affine.load %%m[%%v%d + %%v%d, %%v0] : memref<?x?xf32>\n", i,
                   a, b);
    dun_put_format(
        &source,
        "func.call @f(%%v%d, %%s%d, %%m, %%c) : (index, index, memref<?x?xf32>, i1) -> ()\n", a, i);
    dun_put(&source, "scf.if %c { func.call @f(%v0, %v1, %m, %c) : (index, index, memref<?x?xf32>, "
                     "i1) -> () }\n");
    dun_put_format(&source, "cf.cond_br %%c, ^b%d, ^b%d\n^b%d:\n", i, a * i, i);
  }
  dun_put(&source, "return }");
  DunOp *module = read_valid(fixture, dun_buffer_string(&source));
  for (int generic = 0; generic <= 1; generic++) {
    DunPrintOptions options = {.generic = generic, .local_scope = true};
    const char *whole = text_of(fixture, module, options);
    DunNumbering *numbering = dun_numbering_create(module, &options);
    DUN_EACH_NESTED (op, first_in(module)) {
      if (dun_region_count(op) || (!dun_next_op(op) && !dun_successor_count(op)))
        continue;
      lone.count = 0;
      dun_write_numbered_op(dun_buffer_sink(&lone), op, numbering);
      dun_put_char(&lone, '\n');
      bool bare = !generic && dun_parent(op) == first_in(module) &&
                  dun_text_starts_with(dun_buffer_text(&lone), "func.");
      whole = strstr(whole, dun_buffer_string(&lone) + (bare ? strlen("func.") : 0));
      assert_non_null(whole);
    }
    dun_numbering_destroy(numbering);
  }
  dun_free(source.items);
  dun_free(lone.items);
  dun_op_destroy(module);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FIXTURE_TEST(nested_ops_keep_their_names),
      FIXTURE_TEST(a_numbering_serves_many_pieces),
      FIXTURE_TEST(generic_form_shows_invalid_ir),
      FIXTURE_TEST(long_terms_are_cut_short_in_messages),
      FIXTURE_TEST(numbers_have_the_right_digits),
      FIXTURE_TEST(threads_print_the_same_text),
      FIXTURE_TEST(repeated_ops_print_as_lone_ones),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
