// IR.h: locations.
#include "mlir-c/handles.h"

static DunAttr as_attribute(MlirLocation location) {
  if (!dun_mlir_packed_position(location).file)
    return location.ptr;
  return dun_loc_attr(mlirLocationGetContext(location).ptr, dun_mlir_loc(location));
}

static MlirLocation wrap_attribute(DunAttr attr) {
  return dun_is_location(attr) ? dun_mlir_location(attr->context, dun_loc_of(attr))
                               : (MlirLocation){NULL};
}

static bool has_kind(MlirLocation location, DunTermKind kind) {
  return dun_mlir_packed_position(location).file ? kind == DUN_LOC_FILE
                                                 : dun_has_kind(location.ptr, kind);
}

// A part of a location of one kind; NULL for a location of another.
static DunAttr part_of(MlirLocation location, DunTermKind kind, size_t index) {
  if (!has_kind(location, kind))
    return NULL;
  DunAttr file = dun_mlir_packed_position(location).file;
  return file ? file : dun_child(location.ptr, index);
}

MlirLocation mlirLocationUnknownGet(MlirContext context) {
  return dun_mlir_location(context.ptr, dun_unknown_loc());
}
bool mlirLocationEqual(MlirLocation a, MlirLocation b) { return a.ptr == b.ptr; }
MlirAttribute mlirLocationGetAttribute(MlirLocation location) {
  return (MlirAttribute){as_attribute(location)};
}
MlirLocation mlirLocationFromAttribute(MlirAttribute attr) { return wrap_attribute(attr.ptr); }

// ---- Places in files ----

MlirLocation mlirLocationFileLineColGet(MlirContext context, MlirStringRef file, unsigned line,
                                        unsigned column) {
  return mlirLocationFileLineColRangeGet(context, file, line, column, line, column);
}

MlirLocation mlirLocationFileLineColRangeGet(MlirContext context, MlirStringRef file, unsigned line,
                                             unsigned column, unsigned end_line,
                                             unsigned end_column) {
  DunText name = file.length ? as_text(file) : dun_text("-");
  if (line == end_line && column == end_column)
    return dun_mlir_position(context.ptr, name, line, column);
  return (MlirLocation){dun_file_range_location(
      dun_string_attr(context.ptr, name), (DunFileRange){line, column, end_line, end_column})};
}

static DunFileRange range_of(MlirLocation location) {
  DunPosition at = dun_mlir_packed_position(location);
  if (at.file)
    return (DunFileRange){at.line, at.column, at.line, at.column};
  return has_kind(location, DUN_LOC_FILE)
             ? dun_file_range(location.ptr)
             : (DunFileRange){UINT32_MAX, UINT32_MAX, UINT32_MAX, UINT32_MAX};
}

bool mlirLocationIsAFileLineColRange(MlirLocation location) {
  return has_kind(location, DUN_LOC_FILE);
}
MlirTypeID mlirLocationFileLineColRangeGetTypeID(void) { return dun_mlir_kind_id(DUN_LOC_FILE); }
MlirIdentifier mlirLocationFileLineColRangeGetFilename(MlirLocation location) {
  return (MlirIdentifier){part_of(location, DUN_LOC_FILE, 0)};
}
int mlirLocationFileLineColRangeGetStartLine(MlirLocation location) {
  return (int)range_of(location).line;
}
int mlirLocationFileLineColRangeGetStartColumn(MlirLocation location) {
  return (int)range_of(location).column;
}
int mlirLocationFileLineColRangeGetEndLine(MlirLocation location) {
  return (int)range_of(location).end_line;
}
int mlirLocationFileLineColRangeGetEndColumn(MlirLocation location) {
  return (int)range_of(location).end_column;
}

// ---- Call sites ----

MlirLocation mlirLocationCallSiteGet(MlirLocation callee, MlirLocation caller) {
  return (MlirLocation){dun_call_site_location(as_attribute(callee), as_attribute(caller))};
}
bool mlirLocationIsACallSite(MlirLocation location) {
  return has_kind(location, DUN_LOC_CALL_SITE);
}
MlirTypeID mlirLocationCallSiteGetTypeID(void) { return dun_mlir_kind_id(DUN_LOC_CALL_SITE); }
MlirLocation mlirLocationCallSiteGetCallee(MlirLocation location) {
  return wrap_attribute(part_of(location, DUN_LOC_CALL_SITE, 0));
}
MlirLocation mlirLocationCallSiteGetCaller(MlirLocation location) {
  return wrap_attribute(part_of(location, DUN_LOC_CALL_SITE, 1));
}

// ---- Fused locations ----

MlirLocation mlirLocationFusedGet(MlirContext context, intptr_t count,
                                  const MlirLocation *locations, MlirAttribute metadata) {
  DunTermVector parts = {0};
  for (intptr_t i = 0; i < count; i++)
    DUN_PUSH(&parts, as_attribute(locations[i]));
  DunAttr fused = dun_fused_location(context.ptr, DUN_TERMS_OF(parts), metadata.ptr);
  dun_free(parts.items);
  return wrap_attribute(fused);
}

bool mlirLocationIsAFused(MlirLocation location) { return has_kind(location, DUN_LOC_FUSED); }
MlirTypeID mlirLocationFusedGetTypeID(void) { return dun_mlir_kind_id(DUN_LOC_FUSED); }
MlirAttribute mlirLocationFusedGetMetadata(MlirLocation location) {
  return (MlirAttribute){part_of(location, DUN_LOC_FUSED, 0)};
}
unsigned mlirLocationFusedGetNumLocations(MlirLocation location) {
  return mlirLocationIsAFused(location) ? as_term(location.ptr)->count - 1 : 0;
}

void mlirLocationFusedGetLocations(MlirLocation location, MlirLocation *parts) {
  for (size_t i = 0; i < mlirLocationFusedGetNumLocations(location); i++)
    parts[i] = wrap_attribute(dun_child(location.ptr, i + 1));
}

// ---- Names ----

MlirLocation mlirLocationNameGet(MlirContext context, MlirStringRef name, MlirLocation child) {
  return (MlirLocation){
      dun_name_location(as_name(context.ptr, name),
                        as_attribute(child.ptr ? child : mlirLocationUnknownGet(context)))};
}

bool mlirLocationIsAName(MlirLocation location) { return has_kind(location, DUN_LOC_NAME); }
MlirTypeID mlirLocationNameGetTypeID(void) { return dun_mlir_kind_id(DUN_LOC_NAME); }
MlirIdentifier mlirLocationNameGetName(MlirLocation location) {
  return (MlirIdentifier){part_of(location, DUN_LOC_NAME, 0)};
}
MlirLocation mlirLocationNameGetChildLoc(MlirLocation location) {
  return wrap_attribute(part_of(location, DUN_LOC_NAME, 1));
}
