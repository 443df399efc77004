// Pass.h: passes whose work is done by the user's callbacks.
#include "mlir-c/pass.h"

#include <pthread.h>

typedef struct ExternalPass {
  DunPassDef def; // first, so that the descriptor leads to the rest
  const char *anchor;
  const MlirDialectHandle *dialects;
  size_t dialect_count;
  MlirExternalPassCallbacks callbacks;
  void *data;
  bool initialized;
  // Runs that may overlap each take a clone of the data, made beforehand. Without any, there is
  // one run at a time, on the data itself.
  DUN_VECTOR(void *) idle;
  pthread_mutex_t lock;
  DunArena arena;
} ExternalPass;

// ---- The descriptor's hooks ----

static bool prepare(DunContext *context, const DunPassDef *def, const DunOptionValue *options,
                    void **prepared) {
  *prepared = (void *)def;
  return true;
}

static void release(void *prepared) {
  ExternalPass *pass = prepared;
  DUN_PUSH(&pass->idle, pass->data);
  for (size_t i = 0; pass->callbacks.destruct && i < pass->idle.count; i++)
    pass->callbacks.destruct(pass->idle.items[i]);
  pthread_mutex_destroy(&pass->lock);
  dun_free(pass->idle.items);
  dun_arena_free(&pass->arena);
  dun_free(pass);
}

static bool run_external(DunPassRun *run, DunOp *op) {
  ExternalPass *pass = run->prepared;
  bool good = true;
  pthread_mutex_lock(&pass->lock);
  bool has_clone = pass->idle.count;
  void *data = has_clone ? DUN_POP(&pass->idle) : pass->data;
  if (has_clone)
    pthread_mutex_unlock(&pass->lock);
  pass->callbacks.run((MlirOperation){op}, (MlirExternalPass){&good}, data);
  if (has_clone) {
    pthread_mutex_lock(&pass->lock);
    DUN_PUSH(&pass->idle, data);
  }
  pthread_mutex_unlock(&pass->lock);
  return good;
}

// ---- In a pipeline ----

bool dun_mlir_is_external(const DunPassDef *def) { return def->run == run_external; }

void dun_mlir_add_external(DunPipeline *pipeline, ExternalPass *pass) {
  if (*pass->anchor) {
    const DunOpInfo *anchor = dun_op_info_named(pipeline->context, dun_text(pass->anchor));
    if (!(anchor->traits & DUN_UNREGISTERED))
      pass->def.anchor = anchor->def;
    else if (pipeline->anchor != anchor)
      pipeline = dun_pipeline_nest(pipeline, dun_text(pass->anchor));
  }
  dun_pipeline_add(pipeline, &pass->def, dun_text(""));
}

bool dun_mlir_ready_external(const DunStep *step, DunContext *context, unsigned threads) {
  ExternalPass *pass = step->prepared;
  const MlirExternalPassCallbacks *callbacks = &pass->callbacks;
  for (size_t i = 0; i < pass->dialect_count; i++)
    mlirDialectHandleLoadDialect(pass->dialects[i], (MlirContext){context});
  if (!pass->initialized && callbacks->initialize &&
      mlirLogicalResultIsFailure(callbacks->initialize((MlirContext){context}, pass->data)))
    return false;
  pass->initialized = true;
  while (threads > 1 && callbacks->clone && pass->idle.count < threads) {
    void *clone = callbacks->clone(pass->data);
    DUN_PUSH(&pass->idle, clone);
    if (callbacks->construct)
      callbacks->construct(clone);
  }
  return true;
}

// ---- The API ----

static const char *copy_of(DunArena *arena, MlirStringRef text) {
  return dun_arena_copy(arena, as_text(text).data, text.length);
}

MlirPass mlirCreateExternalPass(MlirTypeID id, MlirStringRef name, MlirStringRef argument,
                                MlirStringRef description, MlirStringRef anchor,
                                intptr_t dialect_count, MlirDialectHandle *dialects,
                                MlirExternalPassCallbacks callbacks, void *data) {
  ExternalPass *pass = dun_allocate(sizeof *pass);
  *pass =
      (ExternalPass){.dialect_count = (size_t)dialect_count, .callbacks = callbacks, .data = data};
  DunBuffer shown = {0};
  if (argument.length)
    dun_put_text(&shown, as_text(argument));
  else
    dun_put_format(&shown, "unknown<%.*s>", DUN_TEXT_ARGS(as_text(name)));
  pass->def = (DunPassDef){.name = copy_of(&pass->arena, wrap_text(dun_buffer_text(&shown))),
                           .summary = copy_of(&pass->arena, description),
                           .prepare = prepare,
                           .release = release,
                           .run = run_external,
                           .title = copy_of(&pass->arena, name)};
  dun_free(shown.items);
  pass->anchor = copy_of(&pass->arena, anchor);
  if (dialect_count)
    pass->dialects = dun_arena_copy(&pass->arena, dialects, pass->dialect_count * sizeof *dialects);
  pthread_mutex_init(&pass->lock, NULL);
  if (callbacks.construct)
    callbacks.construct(data);
  return dun_mlir_pass((Pass){.external = pass});
}

void mlirExternalPassSignalFailure(MlirExternalPass pass) { *(bool *)pass.ptr = false; }
