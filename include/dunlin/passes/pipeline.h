// Finding passes, putting them in pipelines, and running those.
#ifndef DUNLIN_PASSES_PIPELINE_H
#define DUNLIN_PASSES_PIPELINE_H

#include "dunlin/rewrite/pass.h"

DUN_BEGIN

// ---- The passes that a context knows: the built-in ones, and those added ----

// The descriptor must outlive the context. It hides an earlier pass of the same name.
void dun_add_pass(DunContext *context, const DunPassDef *def);
const DunPassDef *dun_find_pass(DunContext *context, DunText name);
const DunPassDef *dun_pass_at(DunContext *context, size_t index); // NULL past the last

// ---- Pipelines ----

typedef struct DunPipeline DunPipeline;

// A pass with its options, or a pipeline for the ops directly inside.
typedef struct DunStep {
  const DunPassDef *pass;
  DunPipeline *nested;
  DunOptionValue *options;
  void *prepared;
  const char *stage; // the name of the stage that it starts, or NULL
  // Summed over all runs, and so over threads.
  double seconds;
  uint64_t statistics[DUN_MAX_STATISTICS];
} DunStep;

struct DunPipeline {
  DunContext *context;
  const DunOpInfo *anchor; // the op that it runs on; NULL for any
  DUN_VECTOR(DunStep) steps;
  DunArena arena;
};

// `anchor` is an op's name, or "any".
DunPipeline *dun_pipeline_create(DunContext *context, DunText anchor);
void dun_pipeline_destroy(DunPipeline *pipeline);
// Appends a nested pipeline, which its parent owns.
DunPipeline *dun_pipeline_nest(DunPipeline *pipeline, DunText anchor);

// The next four report what is wrong with their text, and then return false or NULL.
// Appends a pass, given options as in "top-down=false max-iterations=3". A pass that runs on some
// other op than the pipeline does is nested.
bool dun_pipeline_add(DunPipeline *pipeline, const DunPassDef *pass, DunText options);
// The same for a pass's name, or for "O", the standard pipeline.
bool dun_pipeline_add_named(DunPipeline *pipeline, DunText name, DunText options);
// Appends steps: "cse,func.func(canonicalize{top-down=false})".
bool dun_pipeline_append(DunPipeline *pipeline, DunText steps);
// A whole pipeline: "builtin.module(cse)".
DunPipeline *dun_pipeline_parse(DunContext *context, DunText text);

// As dun_pipeline_parse reads it. `on_lines` puts each step on its own line, and names the
// stages in `//` comments.
void dun_put_pipeline(DunBuffer *buffer, const DunPipeline *pipeline, bool on_lines);

// ---- Running ----

// Watches each run of a pass. Either method may be NULL. `after` hears whether the pass succeeded
// and left valid IR, and returns false, having reported why, to stop the pipeline.
typedef struct DunInstrument {
  void (*before)(struct DunInstrument *self, const DunStep *step, DunOp *op);
  bool (*after)(struct DunInstrument *self, const DunStep *step, DunOp *op, bool succeeded);
} DunInstrument;

typedef struct DunPipelineOptions {
  bool unverified; // do not verify after each pass
  bool explain;
  bool timed;
  // With any of these, passes run one at a time, so what they see never depends on threads.
  DunInstrument *const *instruments;
  size_t instrument_count;
  // Unlike an instrument it changes nothing about the run, and is called from any thread: each time
  // that a pass starts on an op.
  void (*progress)(void *data, const DunStep *step, const DunOp *op);
  void *progress_data;
} DunPipelineOptions;

// `op` must be valid. `options` may be NULL.
bool dun_pipeline_run(DunPipeline *pipeline, DunOp *op, const DunPipelineOptions *options);

DUN_END
#endif
