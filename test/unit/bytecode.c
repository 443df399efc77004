// What text does not show of bytecode: use orders, blobs left in place, and damage.
#include "dunlin/bytecode/bytecode.h"
#include "dunlin/text/parser.h"
#include "text_fixture.h"

static const char *const sample =
    "func.func @f(%a: i32, %m: memref<?x2xf32, strided<[2, 1]>, 3>) -> i32 {\n"
    "  %p:2 = \"t.pair\"(%a, %a, %a) <{k = distinct[0]<@a::@b>}> : (i32, i32, i32) -> (i32, i32)\n"
    "  cf.br ^late\n"
    "^use(%b: i32):\n"
    "  %r = \"t.graph\"(%x, %b, %p#1) ({\n"
    "    %u = \"t.use\"(%u, %v, %x, %b, %u, %p#1) : (i32, i32, i32, i32, i32, i32) -> i32\n"
    "    %v = arith.addi %u, %x overflow<nsw> : i32 loc(callsite(\"f\" at fused[\"a\":1:2 to :4, "
    "\"b\"]))\n"
    "  }) {d = dense<[true, false]> : vector<2xi1>, e = sparse<[[1]], [2.5]> : tensor<3xf80>,\n"
    "      f = dense_resource<blob> : tensor<4xi8>, g = [-5 : i100, array<i16: 1>, \"s\" : i1],\n"
    "      h = dense<[\"a\", \"b\"]> : tensor<2x!t.s>, i = tuple<vector<[2]xf16>, complex<f32>>}\n"
    "      : (i32, i32, i32) -> i32\n"
    "  return %r : i32\n"
    "^late:\n"
    "  %x = arith.muli %a, %p#1 : i32\n"
    "  %c = arith.cmpi eq, %x, %a : i32\n"
    "  cf.cond_br %c, ^use(%x : i32), ^use(%a : i32)\n"
    "}\n"
    "{-# dialect_resources: { builtin: { blob: \"0x0800000001020304\" } },\n"
    "    external_resources: { tool: { a: true, b: \"text\", c: \"0x0200000007\" } } #-}\n";

static DunBuffer bytecode_of(const DunOp *op) {
  DunBuffer bytes = {0};
  assert_true(dun_write_bytecode(dun_buffer_sink(&bytes), op, DUN_BYTECODE_VERSION));
  return bytes;
}

static uint64_t next_random(uint64_t *seed) { return *seed = dun_hash_word(*seed + 1, 7); }

// Lists the uses of each operand's value, as the places of their ops in a walk.
static void describe_uses(DunBuffer *text, const DunOp *root) {
  DunMap places = {0};
  size_t place = 0;
  DUN_EACH_NESTED (op, root)
    dun_map_at(&places, op)->number = place++;
  DUN_EACH_NESTED (op, root)
    for (size_t i = 0; i < dun_operand_count(op); i++)
      DUN_EACH_USE (use, dun_operand(op, i))
        dun_put_format(text, "%zu.%zu ", dun_map_at(&places, dun_user(use))->number,
                       dun_operand_index(use));
  dun_map_free(&places);
}

static void use_orders_survive(void **state) {
  Fixture *fixture = *state;
  DunOp *module = read_valid(fixture, sample);
  for (uint64_t round = 0, seed = 1; round < 30; round++) {
    DUN_EACH_NESTED (op, module)
      for (size_t i = 0; i < dun_operand_count(op); i++)
        if (round && next_random(&seed) % 3 == 0) {
          DunValue *value = dun_operand(op, i);
          dun_use_set(dun_operand_use(op, i), NULL);
          dun_use_set(dun_operand_use(op, i), value);
        }
    DunBuffer bytes = bytecode_of(module), before = {0}, after = {0};
    DunOp *copy = dun_read_text(fixture->context, "copy", dun_buffer_text(&bytes));
    assert_non_null(copy);
    describe_uses(&before, module);
    describe_uses(&after, copy);
    assert_string_equal(dun_buffer_string(&after), dun_buffer_string(&before));
    dun_op_destroy(copy);
    dun_free(bytes.items);
    dun_free(before.items);
    dun_free(after.items);
  }
  dun_op_destroy(module);
}

// The reader's threads must agree on a distinct attribute, and on which fault to report.
static void threads_read_alike(void **state) {
  enum { FUNCTIONS = 4000 };
  Fixture *fixture = *state;
  DunBuffer text = {0};
  for (int i = 0; i < FUNCTIONS; i++)
    dun_put_format(&text,
                   "func.func @f%d(%%a: i32) {\n"
                   "  %%b = \"t.use\"(%%a) ({ \"t.op%d\"(%%a) {d = distinct[%d]<>} : (i32) -> () })"
                   " {m = affine_map<(i) -> (i + %d)>} : (i32) -> i32\n"
                   "  return\n}\n",
                   i, i / 100, i % 300, i % 300);
  DunOp *module = read_valid(fixture, dun_buffer_string(&text));
  DunBuffer bytes = bytecode_of(module);
  text.count = 0;
  dun_put(&text, text_of(fixture, module, (DunPrintOptions){.locations = true}));
  dun_op_destroy(module);

  dun_context_options(fixture->context)->threads = 5;
  DunOp *copy = dun_read_text(fixture->context, "copy", dun_buffer_text(&bytes));
  assert_non_null(copy);
  assert_string_equal(text_of(fixture, copy, (DunPrintOptions){.locations = true}),
                      dun_buffer_string(&text));
  dun_op_destroy(copy);

  dun_context_options(fixture->context)->allow_unregistered = false;
  assert_null(dun_read_text(fixture->context, "copy", dun_buffer_text(&bytes)));
  const char *error = strstr(dun_buffer_string(&fixture->errors), "unknown op 't.use'");
  assert_non_null(error);
  assert_null(strstr(error + 1, "unknown op"));
  dun_free(bytes.items);
  dun_free(text.items);
}

static void blobs_stay_in_the_source(void **state) {
  Fixture *fixture = *state;
  DunOp *module = read_valid(fixture, sample);
  DunBuffer bytes = bytecode_of(module);
  const DunSource *source = dun_add_source(fixture->context, dun_text("copy"),
                                           dun_file_from_text(dun_buffer_text(&bytes)));
  DunOp *copy = dun_read_source(fixture->context, source, NULL);
  const DunBlob *blob = dun_resource_blob(dun_name(fixture->context, "blob_1"));
  assert_int_equal(blob->alignment, 8);
  assert_int_equal(blob->size, 4);
  assert_memory_equal(blob->data, "\1\2\3\4", 4);
  assert_in_range((uintptr_t)blob->data - (uintptr_t)source->file.text.data, 0, bytes.count);
  dun_op_destroy(copy);
  dun_op_destroy(module);
  dun_free(bytes.items);
}

// True if it was read. Either way there must be no crash, and a refusal must have a message.
static bool try_reading(DunText bytes) {
  void *state;
  open_fixture(&state);
  Fixture *fixture = state;
  DunOp *op = dun_read_text(fixture->context, "damaged", bytes);
  assert_true(op ? strlen(text_of(fixture, op, (DunPrintOptions){.locations = true}))
                 : fixture->errors.count);
  if (op)
    dun_op_destroy(op);
  close_fixture(&state);
  return op != NULL;
}

static void damage_is_refused(void **state) {
  DunOp *module = read_valid(*state, sample);
  DunBuffer bytes = bytecode_of(module);
  dun_op_destroy(module);
  assert_true(try_reading(dun_buffer_text(&bytes)));
  for (size_t size = 4; size < bytes.count; size++)
    assert_false(try_reading(dun_text_of(bytes.items, size)));
  size_t refused = 0;
  uint64_t seed = 1;
  for (size_t round = 0; round < 6 * bytes.count; round++) {
    char *byte = &bytes.items[round % bytes.count], old = *byte;
    *byte = (char)(round < bytes.count ? 0 : old ^ (char)(1 << next_random(&seed) % 8));
    refused += !try_reading(dun_buffer_text(&bytes));
    *byte = old;
  }
  assert_true(refused > bytes.count);
  dun_free(bytes.items);
}

static bool reads_with(Fixture *fixture, DunAttr attr) {
  DunOp *module = read_valid(fixture, "module {}");
  dun_op_set_attr(module, dun_name(fixture->context, "t.a"), attr);
  DunBuffer bytes = bytecode_of(module);
  bool read = try_reading(dun_buffer_text(&bytes));
  dun_free(bytes.items);
  dun_op_destroy(module);
  return read;
}

static void elements_that_text_cannot_hold_are_refused(void **state) {
  Fixture *fixture = *state;
  DunAttr floats =
      dun_attr_from_text(fixture->context, dun_text("sparse<[[1]], [2.5]> : tensor<3xf32>"));
  DunType other = dun_type_from_text(fixture->context, dun_text("tensor<3xi8>"));
  assert_true(reads_with(fixture, floats));
  assert_false(
      reads_with(fixture, dun_sparse_attr(other, dun_child(floats, 1), dun_child(floats, 2))));
  assert_false(
      reads_with(fixture, dun_dense_array_attr(dun_int_type(fixture->context, 3), "\1", 1)));
}

static void an_op_with_outside_operands_is_not_written(void **state) {
  Fixture *fixture = *state;
  DunOp *module = read_valid(fixture, sample);
  const DunOp *inner = dun_first_nested(dun_first_nested(module));
  assert_false(dun_write_bytecode(fresh_sink(fixture), inner, DUN_BYTECODE_VERSION));
  assert_int_equal(fixture->text.count, 0);
  assert_non_null(strstr(dun_buffer_string(&fixture->errors), "uses a value from outside"));
  dun_op_destroy(module);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FIXTURE_TEST(use_orders_survive),
      FIXTURE_TEST(threads_read_alike),
      FIXTURE_TEST(blobs_stay_in_the_source),
      FIXTURE_TEST(damage_is_refused),
      FIXTURE_TEST(elements_that_text_cannot_hold_are_refused),
      FIXTURE_TEST(an_op_with_outside_operands_is_not_written),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
