// A host's view: many contexts live on many threads, and one that is used for long does not grow.
#include "support.h"

#include "dunlin/dunlin.h"

#include <pthread.h>
#include <stdlib.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

// Sanitizers hold freed memory back, so there only their allocator can say what is in use.
size_t __sanitizer_get_current_allocated_bytes(void) __attribute__((weak)); // NOLINT

static size_t memory_in_use(void) {
  if (__sanitizer_get_current_allocated_bytes)
    return __sanitizer_get_current_allocated_bytes();
  DunFile file;
  if (!dun_file_open(&file, "/proc/self/status"))
    skip();
  const char *line = strstr(file.text.data, "RssAnon:");
  assert_non_null(line);
  size_t kilobytes = strtoul(line + strlen("RssAnon:"), NULL, 10);
  dun_file_close(&file);
  return kilobytes << 10;
}

enum { THREADS = 4, SUM_BELOW_TEN = 45 };

static const char program[] = "func.func private @add(%a: i64, %b: i64) -> i64 {\n"
                              "  %sum = arith.addi %a, %b : i64\n"
                              "  return %sum : i64\n"
                              "}\n"
                              "func.func @sum(%n: i64) -> i64 {\n"
                              "  %zero = arith.constant 0 : i64\n"
                              "  %one = arith.constant 1 : i64\n"
                              "  %slot = memref.alloca() : memref<i64>\n"
                              "  memref.store %zero, %slot[] : memref<i64>\n"
                              "  scf.for %i = %zero to %n step %one : i64 {\n"
                              "    %old = memref.load %slot[] : memref<i64>\n"
                              "    %new = func.call @add(%old, %i) : (i64, i64) -> i64\n"
                              "    memref.store %new, %slot[] : memref<i64>\n"
                              "  }\n"
                              "  %sum = memref.load %slot[] : memref<i64>\n"
                              "  return %sum : i64\n"
                              "}\n";

static bool ignore(void *data, const DunDiagnostic *diagnostic) { return true; }

static DunContext *create_context(void) {
  DunContext *context = dun_context_create();
  dun_add_all_dialects(context);
  dun_add_handler(context, ignore, NULL, NULL);
  return context;
}

static bool sums(const DunOp *function) {
  DunInterpreter *interpreter = dun_interpreter_create(&(DunRunOptions){0});
  DunAttr ten = dun_i64_attr(dun_op_context(function), 10), result;
  bool returned = dun_interpret(interpreter, function, DUN_TERMS(ten), &result) == DUN_RETURNED;
  dun_interpreter_destroy(interpreter);
  return returned && dun_int_value(result) == SUM_BELOW_TEN;
}

static void add_caller(DunOp *module, const DunOp *callee) {
  DunContext *context = dun_op_context(module);
  DunRewriter rewriter = dun_rewriter(context);
  dun_insert_at_end(&rewriter, dun_body(module, 0));
  DunOp *caller = dun_build_function(&rewriter, dun_name(context, "caller"),
                                     dun_property(callee, DUN_FUNCTION_TYPE));
  dun_insert_at_end(&rewriter, dun_body(caller, 0));
  DunOp *call = dun_build_call(&rewriter, callee, dun_arguments(dun_body(caller, 0)));
  DUN_BUILD(&rewriter, &dun_func_return, .operands = DUN_VALUES(dun_result(call, 0)));
}

// Everything that a host does with one module, from a text that no other job has.
static bool do_job(DunContext *context, size_t serial) {
  DunBuffer text = {0}, bytes = {0};
  dun_put_format(&text, "// %zu\n%s", serial, program);
  DunOp *first = dun_read_text(context, "job", dun_buffer_text(&text));
  if (!first)
    abort(); // cmocka's assertions work only on its own thread
  text.count -= serial % 100 + 2;
  bool good = !dun_read_text(context, "cut short", dun_buffer_text(&text));
  add_caller(first, dun_last_op(dun_body(first, 0)));
  good = good && dun_write_bytecode(dun_buffer_sink(&bytes), first, DUN_BYTECODE_VERSION);
  dun_op_destroy(first);

  DunOp *module = dun_read_text(context, "bytes", dun_buffer_text(&bytes));
  DunPipeline *pipeline = dun_pipeline_parse(
      context, dun_text("any(inline,mem2reg,canonicalize,cse,loop-invariant-code-motion,sccp)"));
  good = good && dun_pipeline_run(pipeline, module, NULL) && sums(dun_last_op(dun_body(module, 0)));
  dun_write_op(dun_buffer_sink(&text), module, &(DunPrintOptions){.locations = true});
  good = good && dun_translate_to_c(module, NULL, &text, &bytes);
  dun_pipeline_destroy(pipeline);
  dun_op_destroy(module);
  dun_free(text.items);
  dun_free(bytes.items);
  return good;
}

typedef struct Worker {
  pthread_t thread;
  DunContext *shared; // NULL for a new context for each job
  size_t first, count, done;
} Worker;

static void *work(void *data) {
  Worker *worker = data;
  for (size_t i = 0; i < worker->count; i++) {
    DunContext *context = worker->shared ? worker->shared : create_context();
    worker->done += do_job(context, worker->first + i);
    if (!worker->shared)
      dun_context_destroy(context);
  }
  return NULL;
}

static void work_on_new_threads(DunContext *shared, size_t first, size_t each) {
  Worker workers[THREADS];
  for (size_t i = 0; i < THREADS; i++) {
    workers[i] = (Worker){.shared = shared, .first = first + i * each, .count = each};
    assert_int_equal(pthread_create(&workers[i].thread, NULL, work, &workers[i]), 0);
  }
  for (size_t i = 0; i < THREADS; i++) {
    pthread_join(workers[i].thread, NULL);
    assert_int_equal(workers[i].done, each);
  }
}

// Caches take a while to fill, so it is enough that one long round adds nothing. A leak of 50 bytes
// a job would show in every round.
static void assert_stops_growing(DunContext *shared) {
  enum { ROUNDS = 10, BATCHES = 4, EACH = 20, SLACK = 12 << 10 };
  size_t most = 0, serial = 1000000;
  for (int round = 0; round < ROUNDS; round++) {
    for (int batch = 0; batch < BATCHES; batch++, serial += (size_t)THREADS * EACH)
      work_on_new_threads(shared, serial, EACH);
    size_t now = memory_in_use();
    if (now <= most + SLACK)
      return;
    print_message("%zu bytes after round %d\n", most = now, round);
  }
  fail_msg("memory grew in every round");
}

static void many_contexts_live_on_many_threads(void **state) { assert_stops_growing(NULL); }

static void one_context_serves_many_threads_for_long(void **state) {
  DunContext *context = create_context();
  assert_stops_growing(context);
  dun_context_destroy(context);
}

static void locations_outlive_their_text(void **state) {
  DunContext *context = create_context();
  DunOp *module = read_module(context, program), *function = dun_last_op(dun_body(module, 0));
  DunPosition argument =
      dun_loc_position(context, dun_value_loc(dun_argument(dun_body(function, 0), 0)));
  assert_string_equal(dun_c_string(argument.file), "test.mlir");
  assert_int_equal(argument.line, 5);
  assert_int_equal(argument.column, 16);
  dun_op_destroy(module);

  const DunSource *source =
      dun_add_temporary_source(context, dun_text("gone"), dun_file_from_text(dun_text("text")));
  DunLoc stale = dun_source_loc(source, source->file.text.data);
  dun_drop_source(source, NULL);
  assert_null(dun_loc_position(context, stale).file);
  dun_context_destroy(context);
}

int main(void) {
#ifdef __linux__
  prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0); // huge pages would hide slow growth
#endif
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(many_contexts_live_on_many_threads),
      cmocka_unit_test(one_context_serves_many_threads_for_long),
      cmocka_unit_test(locations_outlive_their_text),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
