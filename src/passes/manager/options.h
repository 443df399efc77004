// A pass's options as text.
#ifndef DUNLIN_PASSES_MANAGER_OPTIONS_H
#define DUNLIN_PASSES_MANAGER_OPTIONS_H

#include "dunlin/passes/pipeline.h"

// A value for each of the pass's options, in the pipeline's arena; NULL after reporting an error.
DunOptionValue *dun_read_options(DunPipeline *pipeline, const DunPassDef *pass, DunText text);
void dun_put_options(DunBuffer *buffer, const DunPassDef *pass, const DunOptionValue *values);

// Cuts from the front of `text` up to the first of `stops` that is not in brackets or quotes.
DunText dun_cut_until(DunText *text, const char *stops);
DunText dun_trimmed(DunText text);

#endif
