// What a pipeline tells a person about its run: the IR around each pass, times and statistics.
#ifndef DUNLIN_PASSES_REPORTS_H
#define DUNLIN_PASSES_REPORTS_H

#include "dunlin/passes/pipeline.h"
#include "dunlin/text/printer.h"

DUN_BEGIN

typedef struct DunDumps {
  DunInstrument instrument;
  DunStrings before, after; // each holds names of passes, between commas
  bool before_all, after_all, on_change, on_failure, module_scope;
  const DunPrintOptions *print;
  // Takes each dump, if set; otherwise they go to standard error.
  void (*write)(struct DunDumps *self, const DunPassDef *pass, const DunOp *op, DunText text);
  DunOp *copy; // private: the op as it was before the pass
} DunDumps;
// Readies the instrument, or returns NULL if no dump is wanted.
DunInstrument *dun_dumps_instrument(DunDumps *dumps);
// Calls `matches` on each name of such lists until one does.
bool dun_any_listed(const DunStrings *lists, bool (*matches)(DunText name, void *data), void *data);

// When the job started, and the seconds that its parts took. A part that took none is left out.
typedef struct DunTimes {
  double start, reading, passes, writing;
} DunTimes;
void dun_put_timing(DunBuffer *text, const DunTimes *times, const DunPipeline *pipeline);

// In the shape of the pipeline, or as a list with each pass once.
void dun_put_statistics(DunBuffer *text, const DunPipeline *pipeline);
void dun_put_statistics_list(DunBuffer *text, const DunPipeline *pipeline);

DUN_END
#endif
