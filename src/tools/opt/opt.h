// The parts of dunlin-opt.
#ifndef DUNLIN_TOOLS_OPT_PRIVATE_H
#define DUNLIN_TOOLS_OPT_PRIVATE_H

#include "dunlin/bytecode/bytecode.h"
#include "dunlin/passes/reports.h"
#include "dunlin/tools/opt.h"
#include "dunlin/tools/tool.h"

// expectations.c: --verify-diagnostics. Between the two calls, diagnostics are matched against the
// `expected-...` comments of the text, and not shown. The second says whether all agreed.
typedef struct DunExpectations DunExpectations;
DunExpectations *dun_expectations_begin(DunContext *context, const DunSource *source, DunText part,
                                        uint32_t first_line, bool only_expected);
bool dun_expectations_end(DunExpectations *expectations);

// lists.c
void dun_put_dialect_list(DunBuffer *text, DunContext *context);
void dun_put_pass_list(DunBuffer *text, DunContext *context);
void dun_put_pattern_list(DunBuffer *text, DunContext *context);

// A pass as the command line gives it. It is looked up once all plugins are loaded.
typedef struct DunPassFlag {
  DunText name;
  const char *options;
} DunPassFlag;

typedef struct DunOpt {
  DunTool tool;
  // What the flags say.
  const char *output, *pipeline_text, *split_marker, *output_marker, *verify_diagnostics;
  DUN_VECTOR(DunPassFlag) passes;
  bool show_dialects, list_passes, list_patterns, dump_pipeline, statistics, verify_each;
  bool emit_bytecode, verify_semantics;
  int64_t bytecode_version;
  DunReadOptions read;
  DunPrintOptions print;
  DunPipelineOptions run;
  DunDumps dumps;

  DunPipeline *pipeline;
  DUN_VECTOR(DunInstrument *) instruments;
  DunInstrument *semantics;
  DunTimes times;
  DunOp *ir; // the latest, which the end of the process need not free
} DunOpt;

// flags.c
bool dun_opt_read_flags(DunOpt *opt, int argc, char **argv);

#endif
