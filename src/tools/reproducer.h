// Reproducers, in upstream's format: IR, with the pipeline to run on it among its resources.
#ifndef DUNLIN_TOOLS_REPRODUCER_H
#define DUNLIN_TOOLS_REPRODUCER_H

#include "dunlin/text/printer.h"
#include "tools/pass_flags.h"

typedef struct DunRecipe {
  const char *pipeline;
  bool one_thread, verify_each;
} DunRecipe;

// Takes the recipe out of the resources of the latest file read, and makes it the whole pipeline of
// `passes`; or reports that there is none.
bool dun_follow_recipe(DunTool *tool, DunPassFlags *passes, DunRecipe *recipe);

typedef struct DunCrashGuard {
  const char *path;
  bool local; // keep only the pass that failed, and the IR just before it
  const DunPrintOptions *print;
} DunCrashGuard;
// As dun_pipeline_run, but a failure or a crash leaves a reproducer.
bool dun_run_guarded(DunPipeline *pipeline, DunOp *root, const DunPipelineOptions *options,
                     const DunCrashGuard *guard);
// The reproducer of a run that is about to start. `print` may ask for locations or the generic
// form; nothing is ever left out.
void dun_put_run(DunBuffer *text, const DunPipeline *pipeline, const DunOp *root,
                 const DunPipelineOptions *options, const DunPrintOptions *print);

#endif
