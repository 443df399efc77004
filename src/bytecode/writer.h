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

// Few positions recur, and those soon, so only the latest are remembered.
enum { RECENT_POSITIONS = 1024 };
typedef struct DunRecentPosition {
  DunLoc loc;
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
  DunBuffer properties; // each set after its size
  size_t property_count;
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
static inline void dun_put_number(DunBuffer *out, uint64_t number) {
  if (number < 128) {
    dun_put_char(out, (char)dun_encoded_number(number, 1));
    return;
  }
  size_t size = (size_t)(63 - __builtin_clzll(number | 1)) / 7 + 1;
  DUN_RESERVE(out, 1 + sizeof number);
  if (DUN_UNLIKELY(size > sizeof number)) {
    out->items[out->count++] = 0;
    size = sizeof number;
  } else {
    number = dun_encoded_number(number, size);
  }
  memcpy(out->items + out->count, &number, sizeof number);
  out->count += size;
}

// Their numbers in the tables.
size_t dun_attribute_number(DunWriter *writer, DunAttr attr);
size_t dun_type_number(DunWriter *writer, DunType type);
size_t dun_location_number(DunWriter *writer, DunLoc loc);

// Fills in `writer->ops`.
bool dun_encode_ops(DunWriter *writer, const DunOp *root);

#endif
