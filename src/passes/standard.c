// -O: the stages of the standard pipeline.
#include "dunlin/passes/standard.h"

static const struct {
  const char *name, *steps;
} stages[] = {
    {"variables", "sroa,mem2reg,canonicalize"},
    {"calls", "inline{default-pipeline=},sroa,mem2reg,sccp,canonicalize"},
    {"memory and loops", "cse,forward-memory,loop-invariant-code-motion,canonicalize"},
    {"leftovers",
     "cse,remove-dead-values,symbol-dce,control-flow-sink{into-loops=false},canonicalize"},
};

bool dun_pipeline_add_standard(DunPipeline *pipeline) {
  for (size_t i = 0; i < DUN_COUNT(stages); i++) {
    size_t first = pipeline->steps.count;
    if (!dun_pipeline_append(pipeline, dun_text(stages[i].steps)))
      return false;
    pipeline->steps.items[first].stage = stages[i].name;
  }
  return true;
}
