// The parts of dunlin-opt.
#ifndef DUNLIN_TOOLS_OPT_PRIVATE_H
#define DUNLIN_TOOLS_OPT_PRIVATE_H

#include "dunlin/bytecode/bytecode.h"
#include "dunlin/text/printer.h"
#include "dunlin/tools/opt.h"
#include "dunlin/tools/tool.h"

// dumps.c: --mlir-print-ir-*, as an instrument.
typedef struct DunDumps {
  DunInstrument instrument;
  DunStrings before, after; // each holds names of passes, between commas
  bool before_all, after_all, on_change, on_failure, module_scope;
  const DunPrintOptions *print;
  DunOp *copy; // of the op as it was before the pass
} DunDumps;
// Readies the instrument, or returns NULL if no dump is wanted.
DunInstrument *dun_dumps_instrument(DunDumps *dumps, DunTool *tool);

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

// reports.c
typedef struct DunTimes {
  double start, reading, passes, writing;
} DunTimes;
void dun_put_timing(DunBuffer *text, const DunTimes *times, const DunPipeline *pipeline);
void dun_put_statistics(DunBuffer *text, const DunPipeline *pipeline);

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
