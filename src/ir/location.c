// Locations. The low two bits of a DunLoc say what the rest are:
//
//   0  a location attribute, or nothing
//   1  an offset among the context's sources
//   2  the number of a file name, a line and a column
//   3  two such offsets: a callee, and its caller
#include "ir/context.h"
#include "ir/source.h"

enum { TAG_BITS = 2, IN_SOURCE = 1, PACKED = 2, CALL_SITE = 3 };
enum { SIDE_BITS = 31 };
enum { COLUMN_BITS = 18, LINE_BITS = 26, FILE_BITS = 18 };
enum { LINE_SHIFT = TAG_BITS + COLUMN_BITS, FILE_SHIFT = LINE_SHIFT + LINE_BITS };

_Static_assert(1 << FILE_BITS == DUN_FILE_PAGE * DUN_FILE_PAGE, "each number has a place");

static unsigned tag_of(DunLoc loc) { return loc.bits & 3; }

// A file name's number, or zero once the numbers have run out.
static size_t number_of(DunAttr file) {
  DunContext *context = file->context;
  pthread_mutex_lock(&context->lock);
  const DunMapEntry *entry = dun_map_find(&context->file_numbers, file);
  size_t number = entry ? entry->number : 0;
  if (!entry && context->file_numbers.count + 1 < 1 << FILE_BITS) {
    number = context->file_numbers.count + 1;
    dun_map_at(&context->file_numbers, file)->number = number;
    DunAttr **page = &context->files[number / DUN_FILE_PAGE];
    if (!*page)
      *page = dun_context_allocate(context, DUN_FILE_PAGE * sizeof **page);
    (*page)[number % DUN_FILE_PAGE] = file;
  }
  pthread_mutex_unlock(&context->lock);
  return number;
}

// ---- Words ----

static bool can_pack(uint32_t line, uint32_t column) {
  return line < 1 << LINE_BITS && column < 1 << COLUMN_BITS;
}

static DunLoc pack(uint64_t file, uint64_t line, uint64_t column) {
  return (DunLoc){file << FILE_SHIFT | line << LINE_SHIFT | column << TAG_BITS | PACKED};
}

static DunPosition unpack(DunContext *context, DunLoc loc) {
  size_t file = (size_t)(loc.bits >> FILE_SHIFT);
  return (DunPosition){context->files[file / DUN_FILE_PAGE][file % DUN_FILE_PAGE],
                       (uint32_t)(loc.bits >> LINE_SHIFT & dun_low_bits(LINE_BITS)),
                       (uint32_t)(loc.bits >> TAG_BITS & dun_low_bits(COLUMN_BITS))};
}

static DunAttr position_attr(DunPosition at) {
  return dun_file_range_location(at.file, (DunFileRange){at.line, at.column, at.line, at.column});
}

DunLoc dun_file_loc(DunAttr file, uint32_t line, uint32_t column) {
  size_t number = can_pack(line, column) ? number_of(file) : 0;
  if (number)
    return pack(number, line, column);
  return (DunLoc){(uintptr_t)position_attr((DunPosition){file, line, column})};
}

DunLoc dun_loc_in_same_file(DunContext *context, DunLoc other, uint32_t line, uint32_t column) {
  if (tag_of(other) == PACKED && can_pack(line, column))
    return pack(other.bits >> FILE_SHIFT, line, column);
  return dun_file_loc(dun_loc_position(context, other).file, line, column);
}

DunLoc dun_small_call_site(DunLoc callee, DunLoc caller) {
  bool fits = tag_of(callee) == IN_SOURCE && tag_of(caller) == IN_SOURCE &&
              !((callee.bits | caller.bits) >> (TAG_BITS + SIDE_BITS));
  return (DunLoc){fits ? caller.bits >> TAG_BITS << (TAG_BITS + SIDE_BITS) | callee.bits | CALL_SITE
                       : 0};
}

static DunAttr side_of(DunContext *context, DunLoc site, unsigned side) {
  uint64_t offset = site.bits >> (TAG_BITS + side * SIDE_BITS) & dun_low_bits(SIDE_BITS);
  return dun_loc_attr(context, (DunLoc){offset << TAG_BITS | IN_SOURCE});
}

DunLoc dun_loc_of(DunAttr location) {
  if (!location || location->kind == DUN_LOC_UNKNOWN)
    return dun_unknown_loc();
  if (!dun_is_position(location))
    return (DunLoc){(uintptr_t)location};
  DunFileRange range = dun_file_range(location);
  return dun_file_loc(dun_child(location, 0), range.line, range.column);
}

DunAttr dun_loc_attr(DunContext *context, DunLoc loc) {
  loc = dun_loc_resolve(context, loc);
  if (tag_of(loc) == PACKED)
    return position_attr(unpack(context, loc));
  return loc.bits ? dun_loc_held(loc)
                  : dun_builtin_term(context, DUN_LOC_UNKNOWN, DUN_NO_TERMS, NULL, 0);
}

DunLoc dun_loc_resolve(DunContext *context, DunLoc loc) {
  if (tag_of(loc) == CALL_SITE)
    return dun_loc_of(dun_call_site_location(side_of(context, loc, 0), side_of(context, loc, 1)));
  if (tag_of(loc) != IN_SOURCE)
    return loc;
  const char *at;
  const DunSource *source = dun_loc_source(context, loc, &at);
  return source ? dun_source_position(source, at) : dun_unknown_loc();
}

static DunPosition first_position(DunAttr location) {
  DunPosition position = {0};
  if (dun_has_kind(location, DUN_LOC_FILE))
    return (DunPosition){dun_child(location, 0), dun_file_range(location).line,
                         dun_file_range(location).column};
  if (!dun_is_location(location))
    return position;
  // The first child of a fused location is its metadata.
  for (size_t i = location->kind == DUN_LOC_FUSED; i < location->count && !position.file; i++)
    position = first_position(dun_child(location, i));
  return position;
}

const DunSource *dun_loc_source(DunContext *context, DunLoc loc, const char **at) {
  if (tag_of(loc) != IN_SOURCE)
    return NULL;
  uint64_t offset = loc.bits >> TAG_BITS;
  const DunSource *source = dun_source_at(context, offset);
  if (source)
    *at = source->file.text.data + (offset - source->first);
  return source;
}

DunPosition dun_loc_position(DunContext *context, DunLoc loc) {
  loc = dun_loc_resolve(context, loc);
  return tag_of(loc) == PACKED ? unpack(context, loc) : first_position(dun_loc_held(loc));
}

// ---- Location attributes ----

DunAttr dun_file_range_location(DunAttr file, DunFileRange range) {
  return dun_builtin_term(file->context, DUN_LOC_FILE, DUN_TERMS(file), &range, sizeof range);
}

bool dun_is_position(DunAttr location) {
  if (location->kind != DUN_LOC_FILE)
    return false;
  DunFileRange range = dun_file_range(location);
  return range.line == range.end_line && range.column == range.end_column;
}

DunAttr dun_name_location(DunAttr name, DunAttr child) {
  return dun_builtin_term(name->context, DUN_LOC_NAME, DUN_TERMS(name, child), NULL, 0);
}

DunAttr dun_call_site_location(DunAttr callee, DunAttr caller) {
  return dun_builtin_term(callee->context, DUN_LOC_CALL_SITE, DUN_TERMS(callee, caller), NULL, 0);
}

DunAttr dun_fused_location(DunContext *context, DunTerms locations, DunAttr metadata) {
  DunTermVector children = {0};
  DunMap seen = {0};
  DUN_PUSH(&children, metadata);
  for (size_t i = 0; i < locations.count; i++) {
    DunAttr location = locations.items[i];
    DunTerms parts = dun_terms(&location, location->kind != DUN_LOC_UNKNOWN);
    if (location->kind == DUN_LOC_FUSED && dun_child(location, 0) == metadata)
      parts = dun_terms(dun_children(location).items + 1, location->count - 1);
    for (size_t k = 0; k < parts.count; k++)
      if (dun_map_add(&seen, parts.items[k]))
        DUN_PUSH(&children, parts.items[k]);
  }
  if (children.count == 1)
    DUN_PUSH(&children, dun_loc_attr(context, dun_unknown_loc()));
  DunAttr fused = children.count == 2 && !metadata
                      ? children.items[1]
                      : dun_builtin_term(context, DUN_LOC_FUSED,
                                         dun_terms(children.items, children.count), NULL, 0);
  dun_free(children.items);
  dun_map_free(&seen);
  return fused;
}
