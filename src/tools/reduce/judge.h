// Deciding whether some IR still shows the failure.
#ifndef DUNLIN_TOOLS_REDUCE_JUDGE_H
#define DUNLIN_TOOLS_REDUCE_JUDGE_H

#include "dunlin/passes/pipeline.h"

typedef enum DunEnding {
  DUN_EXITED,
  DUN_CRASHED,
  DUN_HUNG,
  DUN_PASS_FAILED,
  DUN_MISCOMPILED,
  DUN_NOT_RUN, // `number` is the errno
} DunEnding;

typedef struct DunVerdict {
  DunEnding ending;
  int number;          // the exit status, or the signal
  const DunStep *step; // the last pass to start
  uint64_t error;      // a hash of the words of a pass's first error
  bool matched;
} DunVerdict;

typedef struct DunJudge {
  // The caller sets these: a command or a pipeline, and what else to ask of it.
  DunStrings command; // "{}" in it stands for the file; without one, the file comes last
  DunPipeline *pipeline;
  bool semantics, unverified;
  const char *match; // text that the output must hold
  double timeout;    // in seconds; 0 for none
  bool (*interrupted)(void);

  DunBuffer output; // of the latest run
  DunBuffer folder, file;
  DunVerdict *shared; // with the child, which keeps it up to date in case it dies
} DunJudge;

bool dun_judge_open(DunJudge *judge); // on failure errno says why
void dun_judge_close(DunJudge *judge);

// A command is given `text`, and a pipeline `ir`. Each run is a process of its own.
DunVerdict dun_judge(DunJudge *judge, DunOp *ir, DunText text);
bool dun_same_verdict(DunVerdict a, DunVerdict b);
void dun_put_verdict(DunBuffer *text, DunVerdict verdict);

#endif
