// Where something came from.
#ifndef DUNLIN_IR_LOCATION_H
#define DUNLIN_IR_LOCATION_H

#include "dunlin/ir/attributes.h"

DUN_BEGIN

// One word: zero for an unknown place, an offset into the context's sources, a small file, line and
// column, a call site between two offsets, or a location attribute. Two words may name one place,
// until dun_loc_resolve.
typedef struct DunLoc {
  uint64_t bits;
} DunLoc;

static inline DunLoc dun_unknown_loc(void) {
  DunLoc loc = {0};
  return loc;
}
DunLoc dun_file_loc(DunAttr file, uint32_t line, uint32_t column);
// The same, and quicker, for the file of another location.
DunLoc dun_loc_in_same_file(DunContext *context, DunLoc other, uint32_t line, uint32_t column);
// A call site that takes no memory, if both are offsets among the first 2 GB of sources; else zero.
DunLoc dun_small_call_site(DunLoc callee, DunLoc caller);
static inline bool dun_is_small_call_site(DunLoc loc) { return (loc.bits & 3) == 3; }
DunLoc dun_loc_of(DunAttr location);
DunAttr dun_loc_attr(DunContext *context, DunLoc loc);
// The one word that all words for this place resolve to.
DunLoc dun_loc_resolve(DunContext *context, DunLoc loc);
// The attribute that a word holds; NULL if it holds none. A resolved word holds none only if it is
// unknown or a file position.
static inline DunAttr dun_loc_held(DunLoc loc) {
  return loc.bits & 3 ? NULL : (DunAttr)(uintptr_t)loc.bits; // NOLINT(performance-no-int-to-ptr)
}

typedef struct DunPosition {
  DunAttr file; // a string; NULL if there is no position
  uint32_t line, column;
} DunPosition;
// The first file position that a location holds, at any depth.
DunPosition dun_loc_position(DunContext *context, DunLoc loc);

// ---- Location attributes ----

// [file; DunFileRange]. A position is a range that ends where it starts.
typedef struct DunFileRange {
  uint32_t line, column, end_line, end_column;
} DunFileRange;
DunAttr dun_file_range_location(DunAttr file, DunFileRange range);
static inline DunFileRange dun_file_range(DunAttr location) {
  return *(const DunFileRange *)dun_term_bytes(location);
}
bool dun_is_position(DunAttr location);

DunAttr dun_name_location(DunAttr name, DunAttr child);         // [name, child]
DunAttr dun_call_site_location(DunAttr callee, DunAttr caller); // [callee, caller]
// Drops repeated and unknown locations, and may so give another kind. [metadata or NULL, locations]
DunAttr dun_fused_location(DunContext *context, DunTerms locations, DunAttr metadata);

// ---- Sources ----

// A text that locations point into. The context keeps it, to work out lines and show excerpts.
typedef struct DunSource {
  DunAttr name;
  DunFile file;
  uint64_t first; // the offset of its first byte among all the context's sources
} DunSource;

// Takes the file over. Adding the same name and text again gives the same source.
const DunSource *dun_add_source(DunContext *context, DunText name, DunFile file);
const DunSource *dun_find_source(DunContext *context, DunAttr name); // the latest of that name
// A source that the context need not keep. It is never shared, nor found by its name.
const DunSource *dun_add_temporary_source(DunContext *context, DunText name, DunFile file);
// Frees such a source, unless resources lie in it. The locations in `kept`, which may be NULL,
// become a file, line and column; any others that point into the source become unknown.
void dun_drop_source(const DunSource *source, DunOp *kept);
static inline DunLoc dun_source_loc(const DunSource *source, const char *at) {
  DunLoc loc = {(source->first + (uint64_t)(at - source->file.text.data)) << 2 | 1};
  return loc;
}
// The source and the byte that such a word points to; NULL for any other word.
const DunSource *dun_loc_source(DunContext *context, DunLoc loc, const char **at);
// A line without its ending, counting from 1; its data is NULL if there is no such line.
DunText dun_source_line(const DunSource *source, uint32_t line);

DUN_END
#endif
