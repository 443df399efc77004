// Writing a diagnostic for a person: its place, its message, and the line that it is about.
#include "dunlin/ir/diagnostics.h"

// A longer line is cut down to this many bytes on each side of the caret.
enum { LONGEST_LINE = 200, REACH = 60 };
enum { MOST_CALLERS = 10 };

typedef struct Writer {
  DunBuffer *buffer;
  DunContext *context;
  bool colour;
} Writer;

static void set_style(const Writer *writer, const char *style) {
  if (writer->colour)
    dun_put_format(writer->buffer, "\033[%sm", style);
}

static bool continues_character(char byte) { return ((uint8_t)byte & 0xC0) == 0x80; }

// How many bytes the character at `at` takes; 0 if it is not UTF-8, or could control a terminal.
static size_t printable_size(const char *at, const char *end) {
  uint8_t first = (uint8_t)*at;
  if (first < 0x80)
    return first == '\t' || (first >= ' ' && first != 0x7F);
  size_t size = first < 0xC2 || first > 0xF4 ? 0 : first < 0xE0 ? 2 : first < 0xF0 ? 3 : 4;
  for (size_t i = 1; i < size; i++)
    if (at + i >= end || !continues_character(at[i]))
      return 0;
  return first == 0xC2 && (uint8_t)at[1] < 0xA0 ? 0 : size;
}

// Writes text, or with `blank` the white space that is as wide.
static void put_printable(DunBuffer *buffer, const char *at, const char *end, bool blank) {
  while (at < end) {
    size_t size = *at == '\n' ? 1 : printable_size(at, end);
    if (blank)
      dun_put_char(buffer, *at == '\t' ? '\t' : ' ');
    else
      dun_put_bytes(buffer, size ? at : "?", size ? size : 1);
    at += size ? size : 1;
  }
}

static void put_excerpt(const Writer *writer, DunLoc loc, DunPosition position) {
  const char *at;
  const DunSource *source = dun_loc_source(writer->context, loc, &at);
  source = source ? source : dun_find_source(writer->context, position.file);
  DunText line = source ? dun_source_line(source, position.line) : dun_text_of(NULL, 0);
  if (!line.size || !position.column || memchr(line.data, 0, DUN_MIN(line.size, LONGEST_LINE)))
    return;
  const char *start = line.data, *end = line.data + line.size;
  const char *caret = start + DUN_MIN(position.column - 1, line.size);
  if (line.size > LONGEST_LINE) {
    start = caret - DUN_MIN(caret - start, REACH);
    end = caret + DUN_MIN(end - caret, REACH);
    while (start < caret && continues_character(*start))
      start++;
    while (end > caret && continues_character(*end))
      end--;
  }
  DunBuffer *buffer = writer->buffer;
  dun_put(buffer, start > line.data ? "..." : "");
  put_printable(buffer, start, end, false);
  dun_put(buffer, end < line.data + line.size ? "...\n" : "\n");
  dun_put(buffer, start > line.data ? "   " : "");
  put_printable(buffer, start, caret, true);
  set_style(writer, "1;32");
  dun_put_char(buffer, '^');
  set_style(writer, "0");
  dun_put_char(buffer, '\n');
}

static void put_heading(const Writer *writer, DunPosition position, DunSeverity severity,
                        DunText message) {
  static const char *const names[] = {"error", "warning", "note", "remark"};
  static const char *const styles[] = {"1;31", "1;35", "1;36", "1;34"};
  DunBuffer *buffer = writer->buffer;
  set_style(writer, "1");
  if (position.file) {
    DunText file = dun_string_value(position.file);
    put_printable(buffer, file.data, file.data + file.size, false);
    dun_put_format(buffer, ":%u:%u: ", position.line, position.column);
  }
  set_style(writer, styles[severity]);
  dun_put_format(buffer, "%s: ", names[severity]);
  set_style(writer, "0;1");
  if (message.size)
    put_printable(buffer, message.data, message.data + message.size, false);
  set_style(writer, "0");
  dun_put_char(buffer, '\n');
}

// The call site that a location is or is named for, or NULL.
static DunAttr call_site_in(DunAttr location) {
  while (dun_has_kind(location, DUN_LOC_NAME))
    location = dun_child(location, 1);
  return dun_has_kind(location, DUN_LOC_CALL_SITE) ? location : NULL;
}

static void put_callers(const Writer *writer, DunLoc loc) {
  DunAttr site = call_site_in(dun_loc_held(dun_loc_resolve(writer->context, loc)));
  for (size_t i = 0; site && i < MOST_CALLERS; i++, site = call_site_in(dun_child(site, 1))) {
    DunPosition caller = dun_loc_position(writer->context, dun_loc_of(dun_child(site, 1)));
    if (!caller.file)
      continue;
    put_heading(writer, caller, DUN_NOTE, dun_text("called from here"));
    put_excerpt(writer, dun_unknown_loc(), caller);
  }
}

void dun_put_diagnostic(DunBuffer *buffer, const DunDiagnostic *diagnostic, bool colour) {
  Writer writer = {buffer, diagnostic->context, colour};
  DunPosition shown = {0};
  for (size_t i = 0; i <= diagnostic->notes.count; i++) {
    const DunDiagnostic *part = i ? diagnostic->notes.items[i - 1] : diagnostic;
    DunPosition at = dun_loc_position(writer.context, part->loc);
    put_heading(&writer, at, part->severity, dun_buffer_text(&part->message));
    if (at.file && (at.file != shown.file || at.line != shown.line || at.column != shown.column))
      put_excerpt(&writer, part->loc, at);
    if (i == 0)
      put_callers(&writer, part->loc);
    shown = at;
  }
}
