// The parser's short cuts change nothing: not threads, and not recognising lines that repeat.
#include "dunlin/text/parser.h"
#include "dunlin/dialects/all.h"
#include "dunlin/dialects/builtin.h"
#include "dunlin/text/printer.h"

#include <setjmp.h>

#include <cmocka.h>

static size_t below(uint64_t *seed, size_t bound) {
  *seed = dun_hash_word(*seed, 1) + 1;
  return (size_t)(*seed >> 20) % bound;
}

// In these, `$` stands for a number that is new and `?` for 0 or 1.
static const char *const plain_lines[] = {
    "%v$ = arith.addi %i?, %i? : index",
    "%v$ = arith.addi %i?, %i? overflow<nsw> : index loc(#loc2)",
    "%v$ = arith.addi %i?, %i?\n  {continued} : index",
    "%v$ = arith.constant ? : i32 loc(#early)",
    "%v$ = \"arith.muli\"(%pair#?, %i?) : (index, index) -> index",
    "%v$ = affine.load %m[%i?, %i? + 1] : memref<4x4xf32>",
    "memref.store %f, %m[%i?, %pair#?] : memref<4x4xf32>",
    "\"t.say\"(%i?) {text = \"%i? ^b? //?\"} : (index) -> ()",
    "\"t.say\"(%later) : (i8) -> ()",
    "\"t.jump\"()[^end] : () -> ()\n^b$:",
    "scf.if %c {\n  scf.yield\n}",
    "%v$ = call @f(%i?) : (index) -> index",
    "%v$ = memref.alloc() : memref<f32>",
    "%v$ = memref.alloc() : memref<f32>\n  loc(\"next line\")",
};
static const char *const rare_lines[] = {
    "\"t.op\"() {a = distinct[$]<>} : () -> ()",
    "\"t.op\"() {a = dense_resource<r?> : tensor<i8>} : () -> ()",
    "%v$ = \"memref.alloc\"() <{unheard_of}> : () -> memref<f32>",
    "\"t.say\"(%outer) : (i1) -> ()",
    "builtin.module {\nfunc.func private @inner()\n}",
};
static const char *const wrong_lines[] = {
    "%v$ = arith.addi %f, %i? : index",
    "%v$ = arith.addi %i?, %nowhere : index",
    "%i0 = arith.addi %i?, %i? : index",
    "%v$, %w = arith.addi %i?, %i? : index",
    "%v$ = \"arith.muli\"(%pair#2, %i?) : (index, index) -> index",
    "scf.if %c {\n%v$ = call @f(%i?) : (index) -> index\n}",
    "\"t.op\"() : () -> () loc(#loc3)",
    "scf.if %c {",
};

typedef struct Writer {
  uint64_t seed;
  const char *line_end;
  DunBuffer text;
} Writer;

static void put_lines(Writer *writer, const char *lines) {
  for (const char *at = lines; *at; at++)
    if (*at == '$')
      dun_put_unsigned(&writer->text, writer->seed = writer->seed * 5 + 1);
    else if (*at == '?')
      dun_put_unsigned(&writer->text, below(&writer->seed, 2));
    else if (*at == '\n')
      dun_put(&writer->text, writer->line_end);
    else
      dun_put_char(&writer->text, *at);
  dun_put(&writer->text, writer->line_end);
}

static void put_function(Writer *writer, bool wrong) {
  put_lines(writer, "func.func @f$(%i0: index, %i1: index loc(#loc2), %m: memref<4x4xf32>,\n"
                    "    %f: f32, %c: i1) {\n"
                    "%pair:2 = \"t.make\"() : () -> (index, index)");
  for (size_t i = below(&writer->seed, 40); i > 0; i--)
    put_lines(writer, plain_lines[below(&writer->seed, DUN_COUNT(plain_lines))]);
  if (below(&writer->seed, 10) == 0)
    put_lines(writer, rare_lines[below(&writer->seed, DUN_COUNT(rare_lines))]);
  if (wrong)
    put_lines(writer, wrong_lines[below(&writer->seed, DUN_COUNT(wrong_lines))]);
  put_lines(writer, "^end:\n%later = \"t.make\"() : () -> i8\nreturn\n}");
}

static DunBuffer make_text(uint64_t seed, size_t functions, bool wrong, const char *line_end) {
  Writer writer = {seed, line_end};
  size_t spoilt = wrong ? below(&writer.seed, functions) : SIZE_MAX;
  put_lines(&writer, "#early = loc(\"early.c\":1:1)\nmodule {");
  for (size_t i = 0; i < functions; i++) {
    put_function(&writer, i == spoilt);
    if (below(&writer.seed, 100) == 0)
      put_lines(&writer, "%outer = \"t.make\"() : () -> i1\n}\nmodule {");
  }
  put_lines(&writer, "%outer = \"t.make\"() : () -> i1\n}\n#loc2 = loc(\"late.c\":2:2)");
  return writer.text;
}

static bool record(void *buffer, const DunDiagnostic *diagnostic) {
  dun_put_format(buffer, "%u: %.*s\n", dun_loc_position(diagnostic->context, diagnostic->loc).line,
                 DUN_TEXT_ARGS(dun_buffer_text(&diagnostic->message)));
  return true;
}

static DunOp *empty_module(unsigned threads) {
  DunContext *context = dun_context_create();
  dun_add_all_dialects(context);
  *dun_context_options(context) = (DunContextOptions){true, threads};
  return dun_module_create(context, dun_unknown_loc());
}

static void destroy(DunOp *module) {
  DunContext *context = dun_op_context(module);
  dun_op_destroy(module);
  dun_context_destroy(context);
}

static bool parse(DunOp *module, DunText text) {
  DunContext *context = dun_op_context(module);
  const DunSource *source = dun_add_source(context, dun_text("test"), dun_file_from_text(text));
  return dun_parse_into(context, source, dun_text_of(NULL, 0), dun_body(module, 0));
}

// The diagnostics and then the IR that come of a text, which this frees.
static DunBuffer outcome(DunBuffer text, unsigned threads, bool good) {
  DunBuffer out = {0};
  DunOp *module = empty_module(threads);
  dun_add_handler(dun_op_context(module), record, &out, NULL);
  assert_int_equal(parse(module, dun_buffer_text(&text)), good);
  assert_int_equal(dun_first_op(dun_body(module, 0)) != NULL, good);
  dun_write_op(dun_buffer_sink(&out), module,
               &(DunPrintOptions){.generic = true, .locations = true});
  destroy(module);
  dun_free(text.items);
  return out;
}

static void assert_same(DunBuffer a, DunBuffer b) {
  assert_true(dun_text_equal(dun_buffer_text(&a), dun_buffer_text(&b)));
  dun_free(a.items);
  dun_free(b.items);
}

// A line that ends in a comment is never taken for a repeat.
static void repeats_change_nothing(void **state) {
  for (uint64_t seed = 0; seed < 40; seed++) {
    bool wrong = seed % 4;
    assert_same(outcome(make_text(seed, 30, wrong, "\n"), 1, !wrong),
                outcome(make_text(seed, 30, wrong, "//\n"), 1, !wrong));
  }
}

static void threads_change_nothing(void **state) {
  for (uint64_t seed = 0; seed < 8; seed++) {
    bool wrong = seed % 4;
    assert_same(outcome(make_text(seed, 500, wrong, "\n"), 1, !wrong),
                outcome(make_text(seed, 500, wrong, "\n"), 4, !wrong));
  }
}

// As upstream: the newest use is first, and those that came before the definition are reversed.
static void uses_are_in_order(void **state) {
  DunOp *module = empty_module(1);
  assert_true(parse(module, dun_text("\"t.a\"(%x) : (i1) -> ()  \"t.b\"(%x) : (i1) -> ()"
                                     "%x = \"t.make\"() : () -> i1"
                                     "\"t.c\"(%x) : (i1) -> ()  \"t.d\"(%x) : (i1) -> ()")));
  DunBuffer users = {0};
  DUN_EACH_USE (use, dun_operand(dun_first_op(dun_body(module, 0)), 0))
    dun_put(&users, dun_op_name(dun_user(use)));
  assert_string_equal(dun_buffer_string(&users), "t.dt.ct.at.b");
  dun_free(users.items);
  destroy(module);
}

static void a_part_ends_where_it_is_told(void **state) {
  DunOp *module = empty_module(1);
  DunContext *context = dun_op_context(module);
  DunFile file = dun_file_from_text(dun_text("junk\n%x = arith.constant 12345"));
  const DunSource *source = dun_add_source(context, dun_text("test"), file);
  DunText part = dun_text_of(source->file.text.data + 5, strlen("%x = arith.constant 12"));
  assert_true(dun_parse_into(context, source, part, dun_body(module, 0)));
  DunOp *op = dun_first_op(dun_body(module, 0));
  assert_int_equal(dun_int_value(dun_property(op, 0)), 12);
  assert_int_equal(dun_loc_position(context, dun_op_loc(op)).line, 2);
  assert_int_equal(dun_loc_position(context, dun_op_loc(op)).column, 6);
  destroy(module);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(repeats_change_nothing),
      cmocka_unit_test(threads_change_nothing),
      cmocka_unit_test(uses_are_in_order),
      cmocka_unit_test(a_part_ends_where_it_is_told),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
