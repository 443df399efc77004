#include "tools/pass_flags.h"

#include "dunlin/passes/standard.h"

void dun_suggest_pass(DunSuggestion *suggestion, DunContext *context) {
  const DunPassDef *pass;
  for (size_t i = 0; (pass = dun_pass_at(context, i)); i++)
    dun_suggest(suggestion, pass->name);
}

bool dun_take_pass_flag(DunPassFlags *passes, DunContext *context, DunText name, const char *value,
                        DunSuggestion *suggestion) {
  if (dun_find_pass(context, name) || dun_text_is(name, DUN_STANDARD_NAME)) {
    DUN_PUSH(&passes->each, (DunPassFlag){name, value ? value : ""});
    return true;
  }
  dun_suggest_pass(suggestion, context);
  return false;
}

bool dun_check_pass_flags(const DunPassFlags *passes, DunTool *tool) {
  return !passes->pipeline || !passes->each.count ||
         dun_tool_error(tool, "--pass-pipeline cannot be given together with --%.*s",
                        DUN_TEXT_ARGS(passes->each.items[0].name));
}

DunPipeline *dun_pipeline_from_flags(const DunPassFlags *passes, DunContext *context,
                                     const char *anchor) {
  DunPipeline *pipeline = passes->pipeline && *passes->pipeline
                              ? dun_pipeline_parse(context, dun_text(passes->pipeline))
                              : dun_pipeline_create(context, dun_text(anchor));
  for (size_t i = 0; pipeline && i < passes->each.count; i++) {
    const DunPassFlag *flag = &passes->each.items[i];
    if (!dun_pipeline_add_named(pipeline, flag->name, dun_text(flag->options))) {
      dun_pipeline_destroy(pipeline);
      return NULL;
    }
  }
  return pipeline;
}
