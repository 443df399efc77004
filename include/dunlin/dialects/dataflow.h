// The dataflow dialect.
#ifndef DUNLIN_DIALECTS_DATAFLOW_H
#define DUNLIN_DIALECTS_DATAFLOW_H

#include "dunlin/rewrite/rewriter.h"

DUN_BEGIN

extern const DunDialect dun_dataflow_dialect;

DUN_END
#endif
