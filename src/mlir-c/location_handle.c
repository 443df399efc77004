// What an MlirLocation holds.
//
// A front end gives each op a position of its own, and interning one would cost more than making
// the op. So only a page of lines is interned, and the handle of a position is the address of its
// page, with the line and the column in bits that no address uses. Any other handle is a location
// attribute. Each place has one handle, so handles compare as words.
#include "mlir-c/handles.h"

#include <stdatomic.h>

enum { POSITION_TAG = 1, ADDRESS_BITS = 48, COLUMN_BITS = 9, LINE_BITS = 7 };

// A page is a term. [file; Page]
static const DunTermDef page_def = {"mlir-c.page", "Lines of a file", DUN_ATTR_DIALECT};
typedef struct Page {
  uint64_t first_line;
  DunLoc start;
} Page;

static const Page *page_in(DunAttr term) { return dun_term_bytes(term); }

static void *create_latest(DunContext *context) {
  return dun_context_allocate(context, sizeof(_Atomic(DunAttr)));
}

// Positions mostly come in order, so the context remembers the latest page.
static DunAttr page_of(DunContext *context, DunText file, uint32_t line) {
  _Atomic(DunAttr) *latest = dun_context_extension(context, &page_def, create_latest, NULL);
  DunAttr page = atomic_load_explicit(latest, memory_order_acquire);
  uint32_t first_line = line >> LINE_BITS << LINE_BITS;
  if (page && page_in(page)->first_line == first_line &&
      dun_text_equal(dun_string_value(dun_child(page, 0)), file))
    return page;
  DunAttr name = dun_string_attr(context, file);
  Page lines = {first_line, dun_file_loc(name, first_line, 0)};
  page = dun_term(context, &page_def, DUN_TERMS(name), &lines, sizeof lines);
  atomic_store_explicit(latest, page, memory_order_release);
  return page;
}

// NOLINTBEGIN(performance-no-int-to-ptr)

MlirLocation dun_mlir_position(DunContext *context, DunText file, uint32_t line, uint32_t column) {
  DunAttr page = page_of(context, file, line);
  uint64_t address = (uintptr_t)page;
  if (sizeof(uintptr_t) < sizeof address || address >> ADDRESS_BITS || column >> COLUMN_BITS)
    return (MlirLocation){
        dun_file_range_location(dun_child(page, 0), (DunFileRange){line, column, line, column})};
  uint64_t place = (line - page_in(page)->first_line) << COLUMN_BITS | column;
  return (MlirLocation){(void *)(uintptr_t)(place << ADDRESS_BITS | address | POSITION_TAG)};
}

// NULL if the handle is an attribute.
static DunAttr page_behind(MlirLocation location) {
  uint64_t bits = (uintptr_t)location.ptr;
  return bits & POSITION_TAG
             ? (DunAttr)(uintptr_t)((bits - POSITION_TAG) & dun_low_bits(ADDRESS_BITS))
             : NULL;
}

// NOLINTEND(performance-no-int-to-ptr)

DunPosition dun_mlir_packed_position(MlirLocation location) {
  DunAttr page = page_behind(location);
  if (!page)
    return (DunPosition){NULL};
  uint64_t place = (uint64_t)(uintptr_t)location.ptr >> ADDRESS_BITS;
  return (DunPosition){dun_child(page, 0),
                       (uint32_t)(page_in(page)->first_line + (place >> COLUMN_BITS)),
                       (uint32_t)(place & dun_low_bits(COLUMN_BITS))};
}

MlirContext mlirLocationGetContext(MlirLocation location) {
  return context_of(page_behind(location) ? page_behind(location) : location.ptr);
}

DunLoc dun_mlir_loc(MlirLocation location) {
  DunAttr page = page_behind(location);
  if (!page)
    return dun_loc_of(location.ptr);
  DunPosition position = dun_mlir_packed_position(location);
  return dun_loc_in_same_file(page->context, page_in(page)->start, position.line, position.column);
}

MlirLocation dun_mlir_location(DunContext *context, DunLoc loc) {
  DunAttr held = dun_is_small_call_site(loc) ? dun_loc_attr(context, loc) : dun_loc_held(loc);
  if (held && !dun_is_position(held))
    return (MlirLocation){held};
  DunPosition position = dun_loc_position(context, loc);
  if (!position.file)
    return (MlirLocation){dun_loc_attr(context, dun_unknown_loc())};
  return dun_mlir_position(context, dun_string_value(position.file), position.line,
                           position.column);
}
