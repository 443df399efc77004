// Pass.h: pass managers.
#include "dunlin/analysis/verifier.h"
#include "dunlin/dialects/all.h"
#include "dunlin/passes/reports.h"
#include "ir/context.h"
#include "mlir-c/pass.h"

typedef struct Manager {
  DunDumps dumps; // first, so that its hook leads to the rest
  DumpTree tree;
  DunPrintOptions print;
  DunPipeline *pipeline;
  DunPipelineOptions options;
  void (*put_statistics)(DunBuffer *text, const DunPipeline *pipeline);
  double seconds; // of all its runs
} Manager;

static Manager *as_manager(MlirPassManager manager) { return manager.ptr; }

MlirPassManager mlirPassManagerCreate(MlirContext context) {
  return mlirPassManagerCreateOnOperation(context, wrap_text(dun_text("any")));
}

MlirPassManager mlirPassManagerCreateOnOperation(MlirContext context, MlirStringRef anchor) {
  Manager *manager = dun_allocate_zeroed(1, sizeof *manager);
  manager->pipeline = dun_pipeline_create(context.ptr, as_text(anchor));
  return (MlirPassManager){manager};
}

void mlirPassManagerDestroy(MlirPassManager manager) {
  Manager *self = manager.ptr;
  if (!self)
    return;
  if (self->options.timed && self->seconds > 0) {
    DunBuffer text = {0};
    dun_put_timing(&text, &(DunTimes){dun_seconds() - self->seconds, .passes = self->seconds},
                   self->pipeline);
    dun_mlir_write_and_free(dun_error_sink(), &text);
  }
  dun_pipeline_destroy(self->pipeline);
  dun_map_free(&self->tree.runs);
  dun_free(self);
}

// ---- Building the pipeline ----

MlirOpPassManager mlirPassManagerGetAsOpPassManager(MlirPassManager manager) {
  return (MlirOpPassManager){as_manager(manager)->pipeline};
}

MlirOpPassManager mlirPassManagerGetNestedUnder(MlirPassManager manager, MlirStringRef anchor) {
  return mlirOpPassManagerGetNestedUnder(mlirPassManagerGetAsOpPassManager(manager), anchor);
}

MlirOpPassManager mlirOpPassManagerGetNestedUnder(MlirOpPassManager manager, MlirStringRef anchor) {
  return (MlirOpPassManager){dun_pipeline_nest(manager.ptr, as_text(anchor))};
}

MlirPass dun_mlir_pass(Pass pass) {
  return (MlirPass){memcpy(dun_allocate(sizeof pass), &pass, sizeof pass)};
}

void mlirPassManagerAddOwnedPass(MlirPassManager manager, MlirPass pass) {
  mlirOpPassManagerAddOwnedPass(mlirPassManagerGetAsOpPassManager(manager), pass);
}

void mlirOpPassManagerAddOwnedPass(MlirOpPassManager manager, MlirPass pass) {
  const Pass *added = pass.ptr;
  if (added->external)
    dun_mlir_add_external(manager.ptr, added->external);
  else
    dun_pipeline_append(manager.ptr, dun_text(added->name));
  dun_free(pass.ptr);
}

// ---- Pipelines as text ----

// While one is in place, what this thread reports goes to a callback and not to the handlers.
typedef struct Complaints {
  DunCapture capture, *outer;
  Callback callback;
} Complaints;

static void complain(DunCapture *capture, DunDiagnostic *diagnostic) {
  DunSink sink = dun_mlir_sink(&((Complaints *)capture)->callback);
  dun_put_char(&diagnostic->message, '\n');
  dun_sink_write(sink, dun_buffer_text(&diagnostic->message));
  dun_diagnostic_free(diagnostic);
}

// The text may name the ops of any dialect, registered yet or not.
static void start_reading(Complaints *complaints, const DunPipeline *pipeline, Callback callback) {
  dun_add_all_dialects(pipeline->context);
  *complaints = (Complaints){{complain}, dun_thread.capture, callback};
  dun_thread.capture = &complaints->capture;
}

MlirLogicalResult mlirOpPassManagerAddPipeline(MlirOpPassManager manager, MlirStringRef steps,
                                               MlirStringCallback callback, void *data) {
  Complaints complaints;
  start_reading(&complaints, manager.ptr, (Callback){callback, data});
  bool good = dun_pipeline_append(manager.ptr, as_text(steps));
  dun_thread.capture = complaints.outer;
  return wrap_result(good);
}

MlirLogicalResult mlirParsePassPipeline(MlirOpPassManager manager, MlirStringRef text,
                                        MlirStringCallback callback, void *data) {
  DunPipeline *target = manager.ptr, old = *target;
  Complaints complaints;
  start_reading(&complaints, manager.ptr, (Callback){callback, data});
  DunPipeline *parsed = dun_pipeline_parse(target->context, as_text(text));
  dun_thread.capture = complaints.outer;
  if (!parsed)
    return wrap_result(false);
  *target = *parsed;
  *parsed = old;
  dun_pipeline_destroy(parsed);
  return wrap_result(true);
}

void mlirPrintPassPipeline(MlirOpPassManager manager, MlirStringCallback callback, void *data) {
  DunBuffer text = {0};
  dun_put_pipeline(&text, manager.ptr, false);
  dun_mlir_write_and_free(dun_mlir_sink(&(Callback){callback, data}), &text);
}

// ---- Settings ----

void mlirPassManagerEnableVerifier(MlirPassManager manager, bool enable) {
  as_manager(manager)->options.unverified = !enable;
}

void mlirPassManagerEnableTiming(MlirPassManager manager) {
  as_manager(manager)->options.timed = true;
}

void mlirPassManagerEnableStatistics(MlirPassManager manager, MlirPassDisplayMode mode) {
  as_manager(manager)->put_statistics =
      mode == MLIR_PASS_DISPLAY_MODE_LIST ? dun_put_statistics_list : dun_put_statistics;
}

static void dump_to_tree(DunDumps *dumps, const DunPassDef *pass, const DunOp *op, DunText text) {
  dun_mlir_dump_to_tree(&((Manager *)dumps)->tree, pass, op, text);
}

void mlirPassManagerEnableIRPrinting(MlirPassManager manager, bool before, bool after,
                                     bool whole_module, bool only_on_change, bool only_on_failure,
                                     MlirOpPrintingFlags flags, MlirStringRef folder) {
  Manager *self = manager.ptr;
  self->print = dun_mlir_print_options(flags);
  self->tree.root = as_name(self->pipeline->context, folder);
  self->dumps = (DunDumps){.before_all = before,
                           .after_all = after,
                           .on_change = after && only_on_change,
                           .on_failure = after && only_on_failure,
                           .module_scope = whole_module,
                           .print = &self->print,
                           .write = folder.length ? dump_to_tree : NULL};
}

// ---- Running ----

// Only the passes of a nested pipeline run side by side, on `threads`.
static bool make_ready(DunPipeline *pipeline, unsigned threads) {
  DunContext *context = pipeline->context;
  if (pipeline->anchor) // its dialect may have been registered since
    pipeline->anchor = dun_op_info_named(context, dun_string_value(pipeline->anchor->name));
  for (size_t i = 0; i < pipeline->steps.count; i++) {
    const DunStep *step = &pipeline->steps.items[i];
    if (step->nested) {
      if (!make_ready(step->nested, dun_parallel_width(context)))
        return false;
    } else if (!dun_mlir_is_external(step->pass)) {
      dun_add_all_dialects(context); // for the ops that it builds
    } else if (!dun_mlir_ready_external(step, context, threads)) {
      return false;
    }
  }
  return true;
}

MlirLogicalResult mlirPassManagerRunOnOp(MlirPassManager manager, MlirOperation op) {
  Manager *self = manager.ptr;
  DunInstrument *dumps = dun_dumps_instrument(&self->dumps);
  DunPipelineOptions options = self->options;
  options.instruments = &dumps;
  options.instrument_count = dumps != NULL;
  double start = dun_seconds();
  bool good = make_ready(self->pipeline, 1) &&
              (options.unverified || !self->pipeline->steps.count || dun_verify(op.ptr)) &&
              dun_pipeline_run(self->pipeline, op.ptr, &options);
  self->seconds += dun_seconds() - start;
  if (self->put_statistics) {
    DunBuffer text = {0};
    self->put_statistics(&text, self->pipeline);
    dun_mlir_write_and_free(dun_error_sink(), &text);
  }
  return wrap_result(good);
}
