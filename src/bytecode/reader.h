// What the parts of the bytecode reader share.
//
// Only the first fault is reported. After it, numbers read as zero, counts as none and terms as
// NULL, so a caller reads all that it needs and checks once before it builds anything.
#ifndef DUNLIN_BYTECODE_READER_H
#define DUNLIN_BYTECODE_READER_H

#include "bytecode/format.h"

#include <stdatomic.h>

typedef struct DunReader DunReader;

// Bytes that are still to be read.
typedef struct DunCursor {
  DunReader *reader;
  const unsigned char *at, *end;
} DunCursor;

typedef enum DunEncoding { DUN_AS_TEXT, DUN_BUILTIN_ENCODING, DUN_PRIVATE_ENCODING } DunEncoding;

// A type or attribute.
typedef struct DunStoredTerm {
  uint64_t offset : 62; // in its section; it ends where the next starts
  uint64_t encoding : 2;
  _Atomic(DunAttr) term; // NULL until it is first needed
} DunStoredTerm;

typedef struct DunStoredTerms {
  DunStoredTerm *stored;
  size_t count;
} DunStoredTerms;

typedef struct DunStoredName {
  DunText dialect, rest;
  bool was_registered;
  _Atomic(const DunOpInfo *) info; // NULL until it is first needed
} DunStoredName;

// What a stored set of properties means for ops of one name.
typedef struct DunDecodedSet {
  const DunStoredName *name;
  size_t index;
  DunAttr values[DUN_MAX_PROPERTIES];
} DunDecodedSet;

// What the threads that read a file share.
typedef struct DunTables {
  unsigned version;
  DUN_VECTOR(DunText) strings, dialects, properties;
  DUN_VECTOR(DunStoredName) names;
  const unsigned char *term_data;
  DunStoredTerms attributes, types;
  DunMap encoders;         // from each stored term in a private encoding to its dialect's number
  DunTermVector resources; // their keys
} DunTables;

enum { RECENT_SETS = 128 };

// Each thread has its own, with a copy of the first one's `tables`.
struct DunReader {
  DunContext *context;
  const DunSource *source;
  DunTables tables;
  bool failed;
  DunTermVector stack; // the children of the terms being decoded
  size_t term_depth;
  uint64_t file; // the number of the latest position's file name, plus one
  DunLoc in_file;
  DunDecodedSet *recent_sets;
};

// Frees all but the tables.
static inline void dun_close_reader(DunReader *reader) {
  dun_free(reader->stack.items);
  dun_free(reader->recent_sets);
}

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

DunCursor dun_refuse_part(DunCursor *in, uint64_t size);
static inline DunCursor dun_read_part(DunCursor *in, uint64_t size) {
  if (DUN_UNLIKELY(size > dun_bytes_left(in)))
    return dun_refuse_part(in, size);
  in->at += size;
  return (DunCursor){in->reader, in->at - size, in->at};
}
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

DunAttr dun_decode_term(DunCursor *in, const DunStoredTerms *terms, uint64_t index);
static inline DunAttr dun_term_at(DunCursor *in, const DunStoredTerms *terms, uint64_t index) {
  DunAttr term = index < terms->count && !in->reader->failed ? terms->stored[index].term : NULL;
  return term ? term : dun_decode_term(in, terms, index);
}
static inline DunAttr dun_attribute_at(DunCursor *in, uint64_t index) {
  return dun_term_at(in, &in->reader->tables.attributes, index);
}
static inline DunType dun_type_at(DunCursor *in, uint64_t index) {
  return dun_term_at(in, &in->reader->tables.types, index);
}
static inline DunAttr dun_read_attribute(DunCursor *in) {
  return dun_attribute_at(in, dun_read_number(in));
}
static inline DunType dun_read_type(DunCursor *in) { return dun_type_at(in, dun_read_number(in)); }
DunAttr dun_read_attribute_of(DunCursor *in, DunTermKind kind, const char *what);
DunLoc dun_read_location(DunCursor *in);

// ---- The rest ----

void dun_read_resources(DunCursor *sizes, DunCursor *data);
// An op's stored properties, which last until the next are read.
DunTerms dun_read_properties(DunCursor *in, const DunStoredName *name);
// Moves the attributes that are inherent to the properties, which then lie in `room`.
void dun_take_inherent(const DunOpInfo *info, DunOpParts *parts, DunAttr room[DUN_MAX_PROPERTIES]);
void dun_read_ops(DunCursor *in, DunBlock *block);

#endif
