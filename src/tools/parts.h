// Taking an input part by part, as the files of a test suite ask.
#ifndef DUNLIN_TOOLS_PARTS_H
#define DUNLIN_TOOLS_PARTS_H

#include "dunlin/tools/tool.h"

// Each is NULL unless its flag is given.
typedef struct DunParts {
  const char *marker, *output_marker, *verify_diagnostics;
} DunParts;

#define DUN_SPLIT_MARKER "// -----"

// Rows for a tool's table of flags.
// clang-format off
#define DUN_PART_FLAGS(parts)                                                                      \
  {"split-input-file", "MARKER", "treat each part between `" DUN_SPLIT_MARKER "` lines alone",     \
   .text = &(parts).marker, .implied = DUN_SPLIT_MARKER},                                          \
  {"output-split-marker", .text = &(parts).output_marker},                                         \
  {"verify-diagnostics", "only-expected", "check messages against `expected-error {{...}}`",       \
   .text = &(parts).verify_diagnostics, .implied = "all"}
// clang-format on

// Calls `process` on each part, for DunReadOptions, and goes on after one has failed. Markers go to
// the tool's output, which must be open.
bool dun_process_parts(DunTool *tool, const DunSource *source, const DunParts *parts,
                       bool (*process)(void *data, const DunSource *source, DunText part),
                       void *data);

#endif
