// What the parts of the bytecode reader share.
//
// Only the first fault is reported. After it, numbers read as zero, counts as none and terms as
// NULL, so a caller reads all that it needs and checks once before it builds anything.
#ifndef DUNLIN_BYTECODE_READER_H
#define DUNLIN_BYTECODE_READER_H

#include "bytecode/format.h"

typedef struct DunReader DunReader;

// Bytes that are still to be read.
typedef struct DunCursor {
  DunReader *reader;
  const unsigned char *at, *end;
} DunCursor;

// A type or attribute, which is decoded when it is first needed.
typedef struct DunStoredTerm {
  const unsigned char *start; // it ends where the next starts
  DunAttr term;
  uint32_t dialect;
  bool encoded; // by its dialect, and not as text
  bool builtin; // by that dialect
} DunStoredTerm;

typedef struct DunStoredTerms {
  DunStoredTerm *items;
  size_t count;
} DunStoredTerms;

typedef struct DunStoredName {
  DunText dialect, rest;
  const DunOpInfo *info; // NULL until it is first needed
  bool was_registered;
  // The set of properties that an op of this name had last, counting from 1, and what it means.
  size_t properties;
  DunAttr *values;
} DunStoredName;

struct DunReader {
  DunContext *context;
  const DunSource *source;
  unsigned version;
  bool failed;
  DunArena arena;
  DUN_VECTOR(DunText) strings, dialects;
  DUN_VECTOR(DunStoredName) names;
  DUN_VECTOR(DunCursor) properties;
  DunStoredTerms attributes, types;
  DunTermVector resources; // their keys
  DunTermVector stack;     // the children of the terms being decoded
  size_t term_depth;
  DunAttr file; // that of the latest position
  DunLoc in_file;
};

// ---- Numbers and bytes: cursor.c ----

// Both return false. The second is for a sound file that cannot be read here.
bool dun_damaged(DunCursor *in, const char *format, ...) DUN_PRINTF(2, 3);
bool dun_unreadable(DunCursor *in, const char *format, ...) DUN_PRINTF(2, 3);

static inline size_t dun_bytes_left(const DunCursor *in) { return (size_t)(in->end - in->at); }
static inline bool dun_has_more(const DunCursor *in) {
  return in->at != in->end && !in->reader->failed;
}
// Whether all went well and nothing is left of `what`.
bool dun_read_end(DunCursor *in, const char *what);

unsigned dun_read_byte(DunCursor *in);
uint64_t dun_read_long_number(DunCursor *in);
// A number's first byte has as many low zeros as there are bytes after it. The file's padding makes
// it safe to load a whole word.
static inline uint64_t dun_read_number(DunCursor *in) {
  if (*in->at & 1 && in->at != in->end)
    return *in->at++ >> 1;
  uint64_t word;
  memcpy(&word, in->at, sizeof word);
  size_t size = (size_t)__builtin_ctzll(word | 0x100) + 1;
  if (DUN_UNLIKELY(size > 8 || size > dun_bytes_left(in)))
    return dun_read_long_number(in);
  in->at += size;
  return word << (64 - 8 * size) >> (64 - 7 * size);
}
int64_t dun_read_signed(DunCursor *in);
// Of things that follow, each of which takes a byte at least.
size_t dun_check_count(DunCursor *in, uint64_t count);
static inline size_t dun_read_count(DunCursor *in) {
  uint64_t count = dun_read_number(in);
  return DUN_UNLIKELY(count > dun_bytes_left(in)) ? dun_check_count(in, count) : (size_t)count;
}
// Whether all went well and there is such a `what`.
bool dun_refuse_index(DunCursor *in, uint64_t index, size_t count, const char *what);
static inline bool dun_check_index(DunCursor *in, uint64_t index, size_t count, const char *what) {
  return index < count ? !in->reader->failed : dun_refuse_index(in, index, count, what);
}

DunCursor dun_read_part(DunCursor *in, uint64_t size);
static inline DunText dun_cursor_text(DunCursor in) {
  return dun_text_of((const char *)in.at, dun_bytes_left(&in));
}
DunText dun_string_at(DunCursor *in, uint64_t index);
static inline DunText dun_read_string(DunCursor *in) {
  return dun_string_at(in, dun_read_number(in));
}
void dun_read_padding(DunCursor *in, uint64_t alignment);
DunCursor dun_read_section(DunCursor *in, unsigned *id);
DunCursor dun_read_nested_section(DunCursor *in, Section id);

// ---- Terms: read_terms.c ----

DunAttr dun_attribute_at(DunCursor *in, uint64_t index);
DunType dun_type_at(DunCursor *in, uint64_t index);
static inline DunAttr dun_read_attribute(DunCursor *in) {
  return dun_attribute_at(in, dun_read_number(in));
}
static inline DunType dun_read_type(DunCursor *in) { return dun_type_at(in, dun_read_number(in)); }
DunAttr dun_read_attribute_of(DunCursor *in, DunTermKind kind, const char *what);
DunLoc dun_read_location(DunCursor *in);

// ---- The rest ----

void dun_read_resources(DunCursor *sizes, DunCursor *data);
// An op's properties: the stored ones if `stored`, and those of its `attributes` that are inherent,
// which it removes. They may lie in `room`, which holds DUN_MAX_PROPERTIES.
DunTerms dun_read_properties(DunCursor *in, DunStoredName *name, bool stored, DunAttr *attributes,
                             DunAttr *room);
void dun_read_ops(DunCursor *in, DunBlock *block);

#endif
