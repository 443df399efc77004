// Building pipelines, and reading and writing them as text.
#include "dunlin/passes/standard.h"
#include "passes/manager/options.h"

#include <ctype.h>

enum { DEEPEST_PIPELINE = 100 };

DunPipeline *dun_pipeline_create(DunContext *context, DunText anchor) {
  DunPipeline *pipeline = dun_allocate(sizeof *pipeline);
  *pipeline = (DunPipeline){context,
                            dun_text_is(anchor, "any") ? NULL : dun_op_info_named(context, anchor)};
  return pipeline;
}

void dun_pipeline_destroy(DunPipeline *pipeline) {
  for (size_t i = 0; i < pipeline->steps.count; i++) {
    const DunStep *step = &pipeline->steps.items[i];
    if (step->nested)
      dun_pipeline_destroy(step->nested);
    else if (step->pass->release)
      step->pass->release(step->prepared);
  }
  dun_free(pipeline->steps.items);
  dun_arena_free(&pipeline->arena);
  dun_free(pipeline);
}

DunPipeline *dun_pipeline_nest(DunPipeline *pipeline, DunText anchor) {
  DunPipeline *nested = dun_pipeline_create(pipeline->context, anchor);
  DUN_PUSH(&pipeline->steps, (DunStep){.nested = nested});
  return nested;
}

bool dun_pipeline_add(DunPipeline *pipeline, const DunPassDef *pass, DunText options) {
  if (pass->anchor && pipeline->anchor && pipeline->anchor->def != pass->anchor)
    pipeline = dun_pipeline_nest(pipeline, dun_text(pass->anchor->name));
  DunStep step = {pass, .options = dun_read_options(pipeline, pass, options)};
  if (!step.options ||
      (pass->prepare && !pass->prepare(pipeline->context, pass, step.options, &step.prepared)))
    return false;
  DUN_PUSH(&pipeline->steps, step);
  return true;
}

// ---- Reading ----

static bool check_anchor(DunContext *context, DunText name) {
  for (size_t i = 0; i < name.size; i++)
    if (!isalnum((unsigned char)name.data[i]) && !(name.data[i] && strchr("_.$-", name.data[i])))
      return dun_error(context, dun_unknown_loc(), "'%.*s' in the pipeline is not an op's name",
                       DUN_TEXT_ARGS(name));
  const DunOpInfo *info = dun_text_is(name, "any") ? NULL : dun_op_info_named(context, name);
  if (!info || (info->traits & DUN_ISOLATED))
    return true;
  if (!(info->traits & DUN_UNREGISTERED))
    return dun_error(context, dun_unknown_loc(),
                     "passes cannot run on '%.*s', which is not isolated from above",
                     DUN_TEXT_ARGS(name));
  DunSuggestion suggestion = {name};
  const DunDialect *dialect;
  for (size_t i = 0; (dialect = dun_dialect_at(context, i)); i++)
    for (const DunOpDef *const *def = dialect->ops; def && *def; def++) {
      if (!((*def)->traits & DUN_ISOLATED))
        continue;
      dun_suggest(&suggestion, (*def)->name);
      // As in the old spelling, `func(...)`.
      const char *bare = (*def)->name + strlen(dialect->name) + 1;
      if (dun_text_is(name, bare) && (!suggestion.best || dun_text_is(name, dialect->name)))
        suggestion = (DunSuggestion){name, (*def)->name};
    }
  // A pipeline for another dialect's ops finds nothing to do, as such ops are not known to be
  // isolated.
  if (!suggestion.best && !info->dialect && dun_context_options(context)->allow_unregistered)
    return true;
  return dun_emit(
      dun_add_suggestion(dun_diagnose(context, DUN_ERROR, dun_unknown_loc(),
                                      "the pipeline is anchored on '%.*s', which is not a known op",
                                      DUN_TEXT_ARGS(name)),
                         "", suggestion));
}

bool dun_pipeline_add_named(DunPipeline *pipeline, DunText name, DunText options) {
  const DunPassDef *pass = dun_find_pass(pipeline->context, name);
  if (pass)
    return dun_pipeline_add(pipeline, pass, options);
  if (dun_text_is(name, DUN_STANDARD_NAME))
    return options.size ? dun_error(pipeline->context, dun_unknown_loc(), "-O takes no options")
                        : dun_pipeline_add_standard(pipeline);
  DunSuggestion suggestion = {name};
  for (size_t i = 0; (pass = dun_pass_at(pipeline->context, i)); i++)
    dun_suggest(&suggestion, pass->name);
  return dun_emit(dun_add_suggestion(dun_diagnose(pipeline->context, DUN_ERROR, dun_unknown_loc(),
                                                  "there is no pass '%.*s'", DUN_TEXT_ARGS(name)),
                                     "", suggestion));
}

// One step, taken apart: `name`, `name{inside}` or `name(inside)`.
typedef struct Element {
  DunText name, inside;
  char bracket;
} Element;

static DunText past_comments(DunText text) {
  for (text = dun_trimmed(text); dun_text_starts_with(text, "//"); text = dun_trimmed(text))
    while (text.size && text.data[0] != '\n')
      text = dun_text_of(text.data + 1, text.size - 1);
  return text;
}

static bool read_element(DunContext *context, DunText text, Element *element) {
  DunText rest = past_comments(text);
  *element = (Element){dun_trimmed(dun_cut_until(&rest, "({")), dun_text("")};
  if (!element->name.size)
    return dun_error(context, dun_unknown_loc(),
                     "the pipeline lacks the name of a pass or op before '%.*s'",
                     DUN_TEXT_ARGS(rest));
  if (!rest.size)
    return true;
  element->bracket = rest.data[0];
  rest = dun_text_of(rest.data + 1, rest.size - 1);
  element->inside = dun_cut_until(&rest, element->bracket == '(' ? ")" : "}");
  if (!rest.size)
    return dun_error(context, dun_unknown_loc(),
                     "the '%c' after '%.*s' in the pipeline is never closed", element->bracket,
                     DUN_TEXT_ARGS(element->name));
  return rest.size == 1 ||
         dun_error(context, dun_unknown_loc(), "the pipeline needs a ',' or its end before '%.*s'",
                   (int)rest.size - 1, rest.data + 1);
}

static bool append(DunPipeline *pipeline, DunText steps, size_t depth) {
  DunContext *context = pipeline->context;
  if (depth > DEEPEST_PIPELINE)
    return dun_error(context, dun_unknown_loc(), "a pipeline may nest at most %d deep",
                     DEEPEST_PIPELINE);
  for (steps = dun_trimmed(steps); steps.size;
       steps.data += steps.size > 0, steps.size -= steps.size > 0) {
    Element element;
    if (!read_element(context, dun_cut_until(&steps, ","), &element))
      return false;
    if (element.bracket == '('
            ? !check_anchor(context, element.name) ||
                  !append(dun_pipeline_nest(pipeline, element.name), element.inside, depth + 1)
            : !dun_pipeline_add_named(pipeline, element.name, element.inside))
      return false;
  }
  return true;
}

bool dun_pipeline_append(DunPipeline *pipeline, DunText steps) {
  return append(pipeline, steps, 0);
}

DunPipeline *dun_pipeline_parse(DunContext *context, DunText text) {
  Element element;
  DunText rest = text;
  if (!read_element(context, dun_cut_until(&rest, ","), &element))
    return NULL;
  if (element.bracket != '(' || rest.size) {
    dun_error(context, dun_unknown_loc(),
              "a pipeline must be wrapped in the op that it runs on, as in 'builtin.module(%.*s)'",
              DUN_TEXT_ARGS(text));
    return NULL;
  }
  if (!check_anchor(context, element.name))
    return NULL;
  DunPipeline *pipeline = dun_pipeline_create(context, element.name);
  if (dun_pipeline_append(pipeline, element.inside))
    return pipeline;
  dun_pipeline_destroy(pipeline);
  return NULL;
}

// ---- Writing ----

// `depth` is negative for one line.
static void put_pipeline(DunBuffer *buffer, const DunPipeline *pipeline, int depth) {
  dun_put_format(buffer, "%s(", pipeline->anchor ? dun_c_string(pipeline->anchor->name) : "any");
  for (size_t i = 0; i < pipeline->steps.count; i++) {
    const DunStep *step = &pipeline->steps.items[i];
    dun_put(buffer, i ? "," : "");
    if (depth >= 0 && step->stage)
      dun_put_format(buffer, "\n%*s// %s", 2 * depth + 2, "", step->stage);
    if (depth >= 0)
      dun_put_format(buffer, "\n%*s", 2 * depth + 2, "");
    if (step->nested) {
      put_pipeline(buffer, step->nested, depth + (depth >= 0));
    } else {
      dun_put(buffer, step->pass->name);
      dun_put_options(buffer, step->pass, step->options);
    }
  }
  if (depth >= 0 && pipeline->steps.count)
    dun_put_format(buffer, "\n%*s", 2 * depth, "");
  dun_put_char(buffer, ')');
}

void dun_put_pipeline(DunBuffer *buffer, const DunPipeline *pipeline, bool on_lines) {
  put_pipeline(buffer, pipeline, on_lines ? 0 : -1);
}
