#include "tools/parts.h"

#include "dunlin/bytecode/bytecode.h"
#include "tools/expectations.h"

// A marker with more dashes after it, as in a ruled line, does not count.
static const char *find_marker(DunText text, const char *marker) {
  size_t size = strlen(marker);
  const char *end = text.data + text.size, *found = text.data;
  while (size && (found = memmem(found, (size_t)(end - found), marker, size))) {
    if (found + size == end || found[size] != '-')
      return found;
    found += size;
  }
  return NULL;
}

static void write_marker(DunTool *tool, const char *marker) {
  if (!*marker)
    return;
  dun_sink_write(dun_output_sink(tool->output), dun_text(marker));
  dun_sink_write(dun_output_sink(tool->output), dun_text("\n"));
}

bool dun_process_parts(DunTool *tool, const DunSource *source, const DunParts *parts,
                       bool (*process)(void *data, const DunSource *source, DunText part),
                       void *data) {
  const char *mode = parts->verify_diagnostics;
  bool only_expected = mode && strcmp(mode, "only-expected") == 0, good = true;
  if (mode && !only_expected && strcmp(mode, "all") != 0)
    return dun_tool_error(tool, "--verify-diagnostics takes all or only-expected, not '%s'", mode);
  DunText rest = source->file.text;
  if (dun_is_bytecode(rest)) // which has neither markers nor comments
    rest.size = 0;
  for (uint32_t line = 1;;) {
    const char *marker = parts->marker ? find_marker(rest, parts->marker) : NULL;
    DunText part = dun_text_of(rest.data, marker ? (size_t)(marker - rest.data) : rest.size);
    DunExpectations *expectations =
        mode ? dun_expectations_begin(tool->context, source, part, line, only_expected) : NULL;
    bool processed = process(data, source, part);
    good &= expectations ? dun_expectations_end(expectations) : processed;
    if (!marker)
      return good;
    for (size_t i = 0; i < part.size; i++)
      line += part.data[i] == '\n';
    size_t used = part.size + strlen(parts->marker);
    rest = dun_text_of(rest.data + used, rest.size - used);
    write_marker(tool, parts->output_marker ? parts->output_marker : DUN_SPLIT_MARKER);
  }
}
