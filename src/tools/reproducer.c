#include "tools/reproducer.h"
#include "dunlin/text/parser.h"

#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

static const char group[] = "mlir_reproducer";

// ---- The format ----

static DunRecipe take_recipe(DunContext *context) {
  DunExternalResources *resources = dun_external_resources(context);
  DunRecipe recipe = {.verify_each = true};
  size_t kept = 0;
  for (size_t i = 0; i < resources->count; i++) {
    DunExternalResource entry = resources->items[i];
    DunText key = dun_string_value(entry.key);
    if (entry.group != dun_name(context, group))
      resources->items[kept++] = entry;
    else if (dun_text_is(key, "pipeline") && dun_has_kind(entry.value, DUN_ATTR_STRING))
      recipe.pipeline = dun_c_string(entry.value);
    else if (dun_text_is(key, "disable_threading"))
      recipe.one_thread = entry.value == dun_bool_attr(context, true);
    else if (dun_text_is(key, "verify_each"))
      recipe.verify_each = entry.value == dun_bool_attr(context, true);
  }
  resources->count = kept;
  return recipe;
}

bool dun_follow_recipe(DunTool *tool, DunPassFlags *passes, DunRecipe *recipe) {
  *recipe = take_recipe(tool->context);
  passes->pipeline = recipe->pipeline;
  return recipe->pipeline ||
         dun_error(tool->context, dun_unknown_loc(),
                   "'%s' is not a reproducer: it has no '%s' resource with a pipeline", tool->input,
                   group);
}

static void add_resource(DunContext *context, const char *key, DunAttr value) {
  DunExternalResources *resources = dun_external_resources(context);
  DUN_PUSH(resources,
           (DunExternalResource){dun_name(context, group), dun_name(context, key), value});
}

static void put_reproducer(DunBuffer *text, const DunOp *root, DunRecipe recipe,
                           const DunPrintOptions *print) {
  DunContext *context = dun_op_context(root);
  take_recipe(context);
  add_resource(context, "pipeline", dun_name(context, recipe.pipeline));
  add_resource(context, "disable_threading", dun_bool_attr(context, recipe.one_thread));
  add_resource(context, "verify_each", dun_bool_attr(context, recipe.verify_each));
  dun_write_op(dun_buffer_sink(text), root,
               &(DunPrintOptions){.generic = print->generic, .locations = print->locations});
  take_recipe(context);
}

void dun_put_run(DunBuffer *text, const DunPipeline *pipeline, const DunOp *root,
                 const DunPipelineOptions *options, const DunPrintOptions *print) {
  DunBuffer steps = {0};
  DunPipeline anchored = *pipeline;
  anchored.anchor = root->info;
  dun_put_pipeline(&steps, &anchored, false);
  bool one_thread = dun_context_options(pipeline->context)->threads == 1;
  put_reproducer(text, root,
                 (DunRecipe){dun_buffer_string(&steps), one_thread, !options->unverified}, print);
  dun_free(steps.items);
}

// ---- Guarding a run ----

static const int crashes[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP, SIGABRT};

typedef struct Watch {
  DunInstrument instrument;
  const DunCrashGuard *guard;
  const DunPipelineOptions *options;
  DunBuffer text; // made ahead, since little can be trusted after a crash
  // For a local reproducer: the latest pass, its op, and a copy of that from before it.
  const DunStep *step;
  DunOp *op, *copy;
  struct sigaction former[DUN_COUNT(crashes)];
} Watch;

static _Atomic(Watch *) watching; // by the handler, which is the whole process's

static void forget_copy(Watch *watch) {
  DunOp *copy = watch->copy;
  watch->copy = NULL;
  if (copy)
    dun_op_destroy(copy);
}

static void before_pass(DunInstrument *self, const DunStep *step, DunOp *op) {
  Watch *watch = (Watch *)self;
  forget_copy(watch);
  watch->step = step;
  watch->op = op;
  watch->copy = dun_op_clone(op, NULL);
}

static void swap_in(DunOp *op, DunOp *stand_in) {
  if (!dun_op_block(op))
    return;
  dun_op_attach(stand_in, dun_op_block(op), op);
  dun_op_detach(op);
  for (size_t i = 0; i < dun_result_count(op); i++)
    dun_value_replace_uses(dun_result(op, i), dun_result(stand_in, i));
}

// Replaces the text by one with only the latest pass, nested as its op is.
static void narrow(Watch *watch) {
  swap_in(watch->op, watch->copy);
  DunContext *context = dun_op_context(watch->copy);
  DunArena arena = {0};
  DunPipeline *pipeline = NULL;
  const DunOp *root = watch->copy;
  for (const DunOp *op = root; op; op = dun_parent(op)) {
    DunStep step = pipeline ? (DunStep){.nested = pipeline} : *watch->step;
    DunPipeline outer = {context, op->info, {dun_arena_copy(&arena, &step, sizeof step), 1}};
    pipeline = dun_arena_copy(&arena, &outer, sizeof outer);
    root = op;
  }
  watch->text.count = 0;
  dun_put_run(&watch->text, pipeline, root, watch->options, watch->guard->print);
  dun_arena_free(&arena);
  swap_in(watch->copy, watch->op);
}

// Only calls that a signal handler may make.
static bool save_plainly(const Watch *watch) {
  int file = open(watch->guard->path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
  size_t done = 0;
  for (ssize_t size = 1; file >= 0 && size > 0 && done < watch->text.count;) {
    size = write(file, watch->text.items + done, watch->text.count - done);
    done += size > 0 ? (size_t)size : 0;
  }
  return file >= 0 && close(file) == 0 && done == watch->text.count;
}

static void stop_watching(const Watch *watch) {
  for (size_t i = 0; i < DUN_COUNT(crashes); i++)
    sigaction(crashes[i], &watch->former[i], NULL);
}

// The whole reproducer is saved first. Narrowing it needs the heap, so that may crash in turn, or
// wait for a lock until the alarm.
static void on_crash(int number) {
  enum { SECONDS_TO_NARROW = 60 };
  Watch *watch = atomic_exchange(&watching, NULL);
  while (!watch)
    pause(); // another thread crashed first, and will end the process
  bool saved = save_plainly(watch);
  stop_watching(watch);
  DunSink error = dun_error_sink();
  dun_sink_write(error, dun_text(saved ? "error: a pass crashed; wrote a reproducer to '"
                                       : "error: a pass crashed; cannot write a reproducer to '"));
  dun_sink_write(error, dun_text(watch->guard->path));
  dun_sink_write(error, dun_text("'\n"));
  if (saved && watch->copy) {
    alarm(SECONDS_TO_NARROW);
    narrow(watch);
    save_plainly(watch);
  }
  (void)raise(number);
}

bool dun_run_guarded(DunPipeline *pipeline, DunOp *root, const DunPipelineOptions *options,
                     const DunCrashGuard *guard) {
  enum { HANDLER_STACK = 4 << 20 }; // of its own, in case the crash is an overflow
  Watch watch = {{before_pass}, guard, options};
  dun_put_run(&watch.text, pipeline, root, options, guard->print);
  DUN_VECTOR(DunInstrument *) instruments = {0};
  if (guard->local)
    DUN_PUSH(&instruments, &watch.instrument);
  for (size_t i = 0; i < options->instrument_count; i++)
    DUN_PUSH(&instruments, options->instruments[i]);
  DunPipelineOptions watched = *options;
  watched.instruments = instruments.items;
  watched.instrument_count = instruments.count;

  stack_t stack = {.ss_sp = dun_allocate(HANDLER_STACK), .ss_size = HANDLER_STACK}, former_stack;
  sigaltstack(&stack, &former_stack);
  watching = &watch;
  const struct sigaction action = {.sa_handler = on_crash, .sa_flags = SA_ONSTACK};
  for (size_t i = 0; i < DUN_COUNT(crashes); i++)
    sigaction(crashes[i], &action, &watch.former[i]);
  bool good = dun_pipeline_run(pipeline, root, &watched);
  stop_watching(&watch);
  watching = NULL;
  sigaltstack(&former_stack, NULL);

  if (!good && watch.copy)
    narrow(&watch);
  if (!good && dun_save_text(pipeline->context, guard->path, dun_buffer_text(&watch.text)))
    dun_emit(dun_diagnose(pipeline->context, DUN_NOTE, dun_unknown_loc(),
                          "wrote a reproducer to '%s'", guard->path));
  forget_copy(&watch);
  dun_free(stack.ss_sp);
  dun_free(instruments.items);
  dun_free(watch.text.items);
  return good;
}
