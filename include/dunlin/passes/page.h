// One self-contained HTML page about a pipeline's run: for each pass, its time, how it changed the
// IR, and what it remarked. Whatever the IR's size, the page stays within a few megabytes.
#ifndef DUNLIN_PASSES_PAGE_H
#define DUNLIN_PASSES_PAGE_H

#include "dunlin/passes/pipeline.h"

DUN_BEGIN

// For DunPipelineOptions, which should also be `timed` and `explain`. If `keeps_remarks` is set,
// the remarks of passes go only to the page.
DunInstrument *dun_page_instrument_create(DunContext *context, bool keeps_remarks);
void dun_page_instrument_destroy(DunInstrument *instrument);
void dun_put_page(DunBuffer *html, const DunInstrument *instrument, const char *title);

DUN_END
#endif
