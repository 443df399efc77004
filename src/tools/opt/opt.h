// The parts of dunlin-opt.
#ifndef DUNLIN_TOOLS_OPT_PRIVATE_H
#define DUNLIN_TOOLS_OPT_PRIVATE_H

#include "dunlin/bytecode/bytecode.h"
#include "dunlin/passes/reports.h"
#include "dunlin/tools/opt.h"
#include "tools/parts.h"
#include "tools/progress.h"
#include "tools/reproducer.h"

// lists.c
void dun_put_dialect_list(DunBuffer *text, DunContext *context);
void dun_put_pass_list(DunBuffer *text, DunContext *context);
void dun_put_pattern_list(DunBuffer *text, DunContext *context);

typedef struct DunOpt {
  DunTool tool;
  // What the flags say.
  const char *output, *report, *generated_reproducer;
  DunParts parts;
  DunPassFlags passes;
  bool show_dialects, list_passes, list_patterns, dump_pipeline, statistics, verify_each;
  bool emit_bytecode, timing, run_reproducer, verify_semantics;
  int64_t bytecode_version;
  DunReadOptions read;
  DunPrintOptions print;
  DunPipelineOptions run;
  DunDumps dumps;
  DunCrashGuard guard;

  DunPipeline *pipeline;
  DUN_VECTOR(DunInstrument *) instruments;
  DunInstrument *semantics, *page;
  DunProgress *progress;
  DunTimes times;
  DunOp *ir; // the latest, which the end of the process need not free
} DunOpt;

// opt.c
void dun_opt_dump_pipeline(const DunOpt *opt);

// debugging.c. These two stand around the work, while the output is open.
bool dun_opt_start_debugging(DunOpt *opt);
bool dun_opt_end_debugging(DunOpt *opt);
bool dun_opt_run_passes(DunOpt *opt); // on `ir`, following and leaving reproducers as asked
void dun_opt_start_progress(DunOpt *opt);
void dun_opt_say_reading(DunOpt *opt);
void dun_opt_say_writing(DunOpt *opt);

// flags.c
bool dun_opt_read_flags(DunOpt *opt, int argc, char **argv);

#endif
