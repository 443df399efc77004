// Looking for the smallest IR that shows a failure.
#ifndef DUNLIN_TOOLS_REDUCE_SEARCH_H
#define DUNLIN_TOOLS_REDUCE_SEARCH_H

#include "dunlin/text/printer.h"
#include "tools/progress.h"
#include "tools/reduce/judge.h"

typedef struct DunSearch {
  DunOp *best; // always valid, and always failing
  DunJudge *judge;
  DunVerdict wanted;
  const DunPrintOptions *print;
  DunProgress *progress;
  size_t tests;
  int error; // the errno of a test that could not be run, which ends the search
} DunSearch;

// Replaces `best` by smaller IR, until no single edit helps or the judge is interrupted.
void dun_shrink(DunSearch *search);
size_t dun_count_ops(const DunOp *root);

#endif
