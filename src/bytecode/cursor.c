// Reads the numbers, strings and sections that bytecode is made of, checking every bound.
#include "bytecode/reader.h"

#include <inttypes.h>

static size_t offset_of(const DunCursor *in) {
  return (size_t)((const char *)in->at - in->reader->source->file.text.data);
}

static void report(DunCursor *in, bool damaged, const char *format, va_list arguments)
    DUN_PRINTF(3, 0);
static void report(DunCursor *in, bool damaged, const char *format, va_list arguments) {
  DunReader *reader = in->reader;
  if (!reader->failed) {
    DunDiagnostic *error = dun_diagnose(reader->context, DUN_ERROR,
                                        dun_file_loc(reader->source->name, 0, 0), "%s", "");
    if (damaged)
      dun_put_format(&error->message, "the bytecode is damaged at byte %zu: ", offset_of(in));
    dun_put_format_list(&error->message, format, arguments);
    dun_emit(error);
  }
  reader->failed = true;
  in->at = in->end;
}

bool dun_damaged(DunCursor *in, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  report(in, true, format, arguments);
  va_end(arguments);
  return false;
}

bool dun_unreadable(DunCursor *in, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  report(in, false, format, arguments);
  va_end(arguments);
  return false;
}

bool dun_refuse_index(DunCursor *in, uint64_t index, size_t count, const char *what) {
  return dun_damaged(in, "it refers to %s %" PRIu64 ", but there are only %zu", what, index, count);
}

bool dun_read_end(DunCursor *in, const char *what) {
  if (dun_has_more(in))
    dun_damaged(in, "%zu bytes are left over after %s", dun_bytes_left(in), what);
  return !in->reader->failed;
}

size_t dun_check_count(DunCursor *in, uint64_t count) {
  if (count <= dun_bytes_left(in))
    return (size_t)count;
  dun_damaged(in, "it announces %" PRIu64 " items where only %zu bytes are left", count,
              dun_bytes_left(in));
  return 0;
}

DunCursor dun_refuse_part(DunCursor *in, uint64_t size) {
  bool early = !in->reader->tables.strings.count; // the sections are still being found
  dun_damaged(in, "it needs %" PRIu64 " bytes where only %zu are left%s", size, dun_bytes_left(in),
              early ? "; the file may have been cut short" : "");
  return *in;
}

unsigned dun_read_byte(DunCursor *in) {
  DunCursor part = dun_read_part(in, 1);
  return part.at != part.end ? *part.at : 0;
}

// One of all 64 bits, or one that is cut short.
uint64_t dun_read_long_number(DunCursor *in) {
  uint64_t number = 0;
  DunCursor part = dun_read_part(in, dun_bytes_left(in) ? __builtin_ctz(*in->at | 0x100U) + 1 : 1);
  if (dun_bytes_left(&part) == 1 + sizeof number)
    memcpy(&number, part.at + 1, sizeof number);
  return number;
}

int64_t dun_read_signed(DunCursor *in) {
  uint64_t number = dun_read_number(in);
  return (int64_t)(number >> 1 ^ -(number & 1));
}

DunText dun_string_at(DunCursor *in, uint64_t index) {
  const DunReader *reader = in->reader;
  bool exists = dun_check_index(in, index, reader->tables.strings.count, "string");
  return exists ? reader->tables.strings.items[index] : dun_text("");
}

void dun_read_padding(DunCursor *in, uint64_t alignment) {
  if (!alignment || alignment & (alignment - 1) || alignment > UINT32_MAX) {
    dun_damaged(in, "%" PRIu64 " is no alignment", alignment);
    return;
  }
  for (DunCursor padding = dun_read_part(in, -offset_of(in) % alignment); dun_has_more(&padding);)
    if (dun_read_byte(&padding) != PADDING_BYTE)
      dun_damaged(&padding, "there is data where there should be padding");
}

DunCursor dun_read_section(DunCursor *in, unsigned *id) {
  unsigned first = dun_read_byte(in);
  *id = first & ~(unsigned)ALIGNED_SECTION;
  uint64_t size = dun_read_number(in);
  if (first & ALIGNED_SECTION)
    dun_read_padding(in, dun_read_number(in));
  return dun_read_part(in, size);
}

DunCursor dun_read_nested_section(DunCursor *in, Section id) {
  unsigned found;
  DunCursor section = dun_read_section(in, &found);
  if (found != id)
    dun_damaged(&section, "a section of kind %u stands where one of kind %u belongs", found, id);
  return section;
}
