// The reports of times and statistics.
#include "dunlin/passes/reports.h"

#include <inttypes.h>

static const char *anchor_name(const DunPipeline *pipeline) {
  return pipeline->anchor ? dun_c_string(pipeline->anchor->name) : "any";
}

static double pass_seconds(const DunPipeline *pipeline) {
  double sum = 0;
  for (size_t i = 0; i < pipeline->steps.count; i++) {
    const DunStep *step = &pipeline->steps.items[i];
    sum += step->nested ? pass_seconds(step->nested) : step->seconds;
  }
  return sum;
}

static void put_time(DunBuffer *text, double seconds, double total, int depth, const char *name) {
  dun_put_format(text, "  %9.4f (%5.1f%%)  %*s%s\n", seconds, 100 * seconds / total, 2 * depth, "",
                 name);
}

// Passes are timed on each thread, so their times are scaled to add up to the wall time.
static void put_pass_times(DunBuffer *text, const DunPipeline *pipeline, double scale, double total,
                           int depth) {
  for (size_t i = 0; i < pipeline->steps.count; i++) {
    const DunStep *step = &pipeline->steps.items[i];
    if (step->nested) {
      put_time(text, scale * pass_seconds(step->nested), total, depth, anchor_name(step->nested));
      put_pass_times(text, step->nested, scale, total, depth + 1);
    } else {
      put_time(text, scale * step->seconds, total, depth, step->pass->name);
    }
  }
}

void dun_put_timing(DunBuffer *text, const DunTimes *times, const DunPipeline *pipeline) {
  double total = dun_seconds() - times->start, summed = pass_seconds(pipeline);
  dun_put(text, "Execution time report, in seconds of wall time\n");
  if (times->reading > 0)
    put_time(text, times->reading, total, 0, "Parser");
  put_pass_times(text, pipeline, summed > 0 ? times->passes / summed : 0, total, 0);
  if (times->writing > 0)
    put_time(text, times->writing, total, 0, "Output");
  put_time(text, total - times->reading - times->passes - times->writing, total, 0, "Rest");
  put_time(text, total, total, 0, "Total");
}

static void put_counts(DunBuffer *text, const DunPipeline *pipeline, int depth) {
  for (size_t i = 0; i < pipeline->steps.count; i++) {
    const DunStep *step = &pipeline->steps.items[i];
    dun_put_format(text, "%*s%s\n", 2 * depth, "",
                   step->nested ? anchor_name(step->nested) : step->pass->name);
    if (step->nested)
      put_counts(text, step->nested, depth + 1);
    for (size_t j = 0; step->pass && step->pass->statistics && step->pass->statistics[j]; j++)
      dun_put_format(text, "%*s%" PRIu64 " %s\n", 2 * depth + 2, "", step->statistics[j],
                     step->pass->statistics[j]);
  }
}

void dun_put_statistics(DunBuffer *text, const DunPipeline *pipeline) {
  dun_put(text, "Pass statistics report\n");
  put_counts(text, pipeline, 1);
}

// Adds the counts of each step to the one step that `list` has for its pass.
static void merge_counts(DunPipeline *list, const DunPipeline *pipeline) {
  for (size_t i = 0; i < pipeline->steps.count; i++) {
    const DunStep *step = &pipeline->steps.items[i];
    if (step->nested) {
      merge_counts(list, step->nested);
      continue;
    }
    size_t at = 0;
    while (at < list->steps.count && list->steps.items[at].pass != step->pass)
      at++;
    if (at == list->steps.count)
      DUN_PUSH(&list->steps, (DunStep){step->pass});
    for (size_t j = 0; j < DUN_MAX_STATISTICS; j++)
      list->steps.items[at].statistics[j] += step->statistics[j];
  }
}

void dun_put_statistics_list(DunBuffer *text, const DunPipeline *pipeline) {
  DunPipeline list = {0};
  merge_counts(&list, pipeline);
  dun_put_statistics(text, &list);
  dun_free(list.steps.items);
}
