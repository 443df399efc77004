// What the parts of the bytecode writer share. It passes over the ops once, and whatever they refer
// to joins its table when it is first met.
#ifndef DUNLIN_BYTECODE_WRITER_H
#define DUNLIN_BYTECODE_WRITER_H

#include "bytecode/format.h"

// Things that are numbered in the order in which they come.
typedef struct DunListing {
  DunMap numbers;
  DunTermVector items;
} DunListing;

typedef struct DunTermTable {
  DunMap numbers;
  size_t count;
  DunBuffer sizes, data;
} DunTermTable;

typedef struct DunPropertyTable {
  DunMap by_hash;
  DunArena sets;
  size_t count;
  DunBuffer data;    // each set after its size
  DunBuffer pending; // the set being encoded
} DunPropertyTable;

// A file is padded to the alignment of each blob.
enum { GREATEST_ALIGNMENT = 1 << 24 };

// Few positions recur, and those soon, so only the latest are remembered.
enum { RECENT_POSITIONS = 1024 };
typedef struct DunRecentPosition {
  DunPosition position;
  size_t number;
} DunRecentPosition;

typedef struct DunWriter {
  DunContext *context;
  unsigned version;
  bool failed;
  DunListing strings, resources;
  DunMap name_numbers;
  DUN_VECTOR(const DunOpInfo *) names;
  DunTermTable attributes, types;
  DunRecentPosition recent[RECENT_POSITIONS];
  DunAttr file; // that of the latest position
  size_t file_number;
  DunPropertyTable properties;
  DunBuffer pending; // the terms being encoded, innermost last
  DunBuffer ops;
} DunWriter;

static inline size_t dun_listing_number(DunListing *listing, DunAttr item) {
  DunMapEntry *entry = dun_map_at(&listing->numbers, item);
  if (listing->numbers.count > listing->items.count) {
    entry->number = listing->items.count;
    DUN_PUSH(&listing->items, item);
  }
  return entry->number;
}
static inline size_t dun_string_number(DunWriter *writer, DunText text) {
  return dun_listing_number(&writer->strings, dun_string_attr(writer->context, text));
}

// A number's first byte has as many low zeros as there are bytes after it.
static inline uint64_t dun_encoded_number(uint64_t number, size_t size) {
  return (number << 1 | 1) << (size - 1);
}
// Numbers are quickest stored one after another, in room that was made for them all. The caller
// then sets the buffer's count.
static inline char *dun_room_for_numbers(DunBuffer *out, size_t count) {
  DUN_RESERVE(out, count * (1 + sizeof(uint64_t)));
  return out->items + out->count;
}
static inline char *dun_store_number(char *at, uint64_t number) {
  if (number < 128) {
    *at = (char)dun_encoded_number(number, 1);
    return at + 1;
  }
  size_t size = (unsigned)(63 - __builtin_clzll(number)) / 7 + 1;
  if (DUN_UNLIKELY(size > sizeof number)) {
    *at++ = 0;
    size = sizeof number;
  } else {
    number = dun_encoded_number(number, size);
  }
  memcpy(at, &number, sizeof number);
  return at + size;
}
static inline void dun_put_number(DunBuffer *out, uint64_t number) {
  const char *end = dun_store_number(dun_room_for_numbers(out, 1), number);
  out->count = (size_t)(end - out->items);
}

// Their numbers in the tables.
size_t dun_attribute_number(DunWriter *writer, DunAttr attr);
size_t dun_type_number(DunWriter *writer, DunType type);
size_t dun_location_number(DunWriter *writer, DunLoc loc);
size_t dun_properties_number(DunWriter *writer, const DunOp *op);
// For the versions that keep properties among the attributes. NULL if there are none of either.
DunAttr dun_attributes_with_properties(DunWriter *writer, const DunOp *op);

// Fills in `writer->ops`.
bool dun_encode_ops(DunWriter *writer, const DunOp *root);

#endif
