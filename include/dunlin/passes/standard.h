// The standard pipeline: `-O` on the command line, and `O` in the text of a pipeline.
#ifndef DUNLIN_PASSES_STANDARD_H
#define DUNLIN_PASSES_STANDARD_H

#include "dunlin/passes/pipeline.h"

DUN_BEGIN

#define DUN_STANDARD_NAME "O"

// Appends its passes, and gives the first step of each stage that stage's name.
bool dun_pipeline_add_standard(DunPipeline *pipeline);

DUN_END
#endif
