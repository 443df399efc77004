// IR.h: locations.
#include "mlir-c/handles.h"

MlirLocation mlirLocationUnknownGet(MlirContext context) {
  return wrap_loc(context.ptr, dun_unknown_loc());
}
MlirContext mlirLocationGetContext(MlirLocation location) { return context_of(location.ptr); }
bool mlirLocationEqual(MlirLocation a, MlirLocation b) { return a.ptr == b.ptr; }
MlirAttribute mlirLocationGetAttribute(MlirLocation location) {
  return (MlirAttribute){location.ptr};
}

MlirLocation mlirLocationFromAttribute(MlirAttribute attr) {
  return (MlirLocation){dun_is_location(attr.ptr) ? attr.ptr : NULL};
}

// A part of a location of one kind; NULL for a location of another.
static DunAttr part_of(MlirLocation location, DunTermKind kind, size_t index) {
  return dun_has_kind(location.ptr, kind) ? dun_child(location.ptr, index) : NULL;
}

// ---- Places in files ----

MlirLocation mlirLocationFileLineColGet(MlirContext context, MlirStringRef file, unsigned line,
                                        unsigned column) {
  return mlirLocationFileLineColRangeGet(context, file, line, column, line, column);
}

MlirLocation mlirLocationFileLineColRangeGet(MlirContext context, MlirStringRef file, unsigned line,
                                             unsigned column, unsigned end_line,
                                             unsigned end_column) {
  return (MlirLocation){
      dun_file_range_location(file.length ? as_name(context.ptr, file) : dun_name(context.ptr, "-"),
                              (DunFileRange){line, column, end_line, end_column})};
}

static DunFileRange range_of(MlirLocation location) {
  return dun_has_kind(location.ptr, DUN_LOC_FILE)
             ? dun_file_range(location.ptr)
             : (DunFileRange){UINT32_MAX, UINT32_MAX, UINT32_MAX, UINT32_MAX};
}

bool mlirLocationIsAFileLineColRange(MlirLocation location) {
  return dun_has_kind(location.ptr, DUN_LOC_FILE);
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
  return (MlirLocation){dun_call_site_location(callee.ptr, caller.ptr)};
}
bool mlirLocationIsACallSite(MlirLocation location) {
  return dun_has_kind(location.ptr, DUN_LOC_CALL_SITE);
}
MlirTypeID mlirLocationCallSiteGetTypeID(void) { return dun_mlir_kind_id(DUN_LOC_CALL_SITE); }
MlirLocation mlirLocationCallSiteGetCallee(MlirLocation location) {
  return (MlirLocation){part_of(location, DUN_LOC_CALL_SITE, 0)};
}
MlirLocation mlirLocationCallSiteGetCaller(MlirLocation location) {
  return (MlirLocation){part_of(location, DUN_LOC_CALL_SITE, 1)};
}

// ---- Fused locations ----

MlirLocation mlirLocationFusedGet(MlirContext context, intptr_t count,
                                  const MlirLocation *locations, MlirAttribute metadata) {
  return (MlirLocation){dun_fused_location(context.ptr, as_terms(locations, count), metadata.ptr)};
}

bool mlirLocationIsAFused(MlirLocation location) {
  return dun_has_kind(location.ptr, DUN_LOC_FUSED);
}
MlirTypeID mlirLocationFusedGetTypeID(void) { return dun_mlir_kind_id(DUN_LOC_FUSED); }
MlirAttribute mlirLocationFusedGetMetadata(MlirLocation location) {
  return (MlirAttribute){part_of(location, DUN_LOC_FUSED, 0)};
}
unsigned mlirLocationFusedGetNumLocations(MlirLocation location) {
  return mlirLocationIsAFused(location) ? as_term(location.ptr)->count - 1 : 0;
}

void mlirLocationFusedGetLocations(MlirLocation location, MlirLocation *parts) {
  for (size_t i = 0; i < mlirLocationFusedGetNumLocations(location); i++)
    parts[i] = (MlirLocation){dun_child(location.ptr, i + 1)};
}

// ---- Names ----

MlirLocation mlirLocationNameGet(MlirContext context, MlirStringRef name, MlirLocation child) {
  return (MlirLocation){dun_name_location(
      as_name(context.ptr, name), child.ptr ? child.ptr : mlirLocationUnknownGet(context).ptr)};
}

bool mlirLocationIsAName(MlirLocation location) { return dun_has_kind(location.ptr, DUN_LOC_NAME); }
MlirTypeID mlirLocationNameGetTypeID(void) { return dun_mlir_kind_id(DUN_LOC_NAME); }
MlirIdentifier mlirLocationNameGetName(MlirLocation location) {
  return (MlirIdentifier){part_of(location, DUN_LOC_NAME, 0)};
}
MlirLocation mlirLocationNameGetChildLoc(MlirLocation location) {
  return (MlirLocation){part_of(location, DUN_LOC_NAME, 1)};
}
