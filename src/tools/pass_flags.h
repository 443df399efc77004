// The passes that a command line asks for.
#ifndef DUNLIN_TOOLS_PASS_FLAGS_H
#define DUNLIN_TOOLS_PASS_FLAGS_H

#include "dunlin/passes/pipeline.h"
#include "dunlin/tools/tool.h"

typedef struct DunPassFlag {
  DunText name;
  const char *options;
} DunPassFlag;

typedef struct DunPassFlags {
  const char *pipeline; // as --pass-pipeline gives it
  DUN_VECTOR(DunPassFlag) each;
} DunPassFlags;

void dun_suggest_pass(DunSuggestion *suggestion, DunContext *context);
// For a tool's `other_flag`.
bool dun_take_pass_flag(DunPassFlags *passes, DunContext *context, DunText name, const char *value,
                        DunSuggestion *suggestion);
// Refuses a whole pipeline together with single passes.
bool dun_check_pass_flags(const DunPassFlags *passes, DunTool *tool);
// The whole pipeline, or else one for `anchor`, and then the single passes. NULL after an error.
DunPipeline *dun_pipeline_from_flags(const DunPassFlags *passes, DunContext *context,
                                     const char *anchor);

#endif
