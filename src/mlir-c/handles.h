// What the handles of the mlir-c API point to.
//
//   MlirContext                       a DunContext
//   MlirOperation, MlirModule         a DunOp
//   MlirRegion, MlirBlock, MlirValue  a DunRegion, a DunBlock, a DunValue
//   MlirOpOperand                     a DunUse
//   MlirType, MlirAttribute           a term; a type is its own attribute
//   MlirIdentifier                    a string attribute
//   MlirLocation                      a location attribute or a position: see location_handle.c
//   MlirAffineExpr, -Map, -IntegerSet a term; a map or set is its own attribute
//   MlirRewriterBase                  a DunRewriter
//   MlirOpPassManager                 a DunPipeline
//   MlirDialectHandle                 a DunDialect
//   MlirTypeID                        a descriptor, or a row of the table in type_ids.c
//
// A handle is one pointer, so an array of handles is read in place as an array of pointers.
#ifndef DUNLIN_MLIR_C_HANDLES_H
#define DUNLIN_MLIR_C_HANDLES_H

#include "dunlin/text/printer.h"
#include "mlir-c/IR.h"

static inline DunText as_text(MlirStringRef string) {
  return dun_text_of(string.data ? string.data : "", string.length);
}
static inline MlirStringRef wrap_text(DunText text) {
  return (MlirStringRef){text.data, text.size};
}
static inline MlirStringRef wrap_string(DunAttr string) {
  return wrap_text(dun_string_value(string));
}
static inline MlirLogicalResult wrap_result(bool good) { return (MlirLogicalResult){good ? 1 : 0}; }
static inline DunAttr as_name(DunContext *context, MlirStringRef name) {
  return dun_string_attr(context, as_text(name));
}

static inline DunAttr as_term(const void *pointer) { return pointer; }
static inline DunTerms as_terms(const void *handles, intptr_t count) {
  return dun_terms(handles, (size_t)count);
}
static inline DunInts as_ints(const int64_t *items, intptr_t count) {
  return dun_ints(items, (size_t)count);
}
static inline DunValue *as_value(MlirValue value) { return (DunValue *)value.ptr; }
static inline DunValues as_values(const MlirValue *values, intptr_t count) {
  return dun_values((DunValue *const *)values, (size_t)count);
}
static inline MlirContext context_of(DunAttr term) { return (MlirContext){term->context}; }
static inline MlirNamedAttribute wrap_entry(DunEntry entry) {
  return (MlirNamedAttribute){{entry.name}, {entry.value}};
}

// ---- context.c ----

// Count dialects as loaded, as upstream's parser would on meeting them.
void dun_mlir_load_dialects_in(const DunOp *op);
MlirDialect dun_mlir_dialect_of(DunAttr term);
// The record of a registered op, or NULL.
const DunOpInfo *dun_mlir_registered_op(MlirContext context, MlirStringRef name);

// ---- location_handle.c ----

DunLoc dun_mlir_loc(MlirLocation location);
MlirLocation dun_mlir_location(DunContext *context, DunLoc loc);
MlirLocation dun_mlir_position(DunContext *context, DunText file, uint32_t line, uint32_t column);
// It has no file if the handle is an attribute.
DunPosition dun_mlir_packed_position(MlirLocation location);

// ---- type_ids.c ----

// The attribute that holds a type has a kind of its own, and so has each format of float.
enum { TYPE_ATTR_KIND = DUN_TERM_KINDS, FIRST_FLOAT_KIND };
MlirTypeID dun_mlir_kind_id(unsigned kind);
MlirStringRef dun_mlir_kind_name(unsigned kind);
MlirTypeID dun_mlir_term_id(DunAttr term);

// ---- operation_state.c ----

// Sorts entries into a dictionary. Of those with one name, the last counts.
DunAttr dun_mlir_dictionary(DunContext *context, const DunEntry *entries, size_t count);
// Puts each entry in its place among `properties`, and returns the others as a dictionary or NULL.
DunAttr dun_mlir_split_attributes(const DunOpInfo *info, const DunEntry *entries, size_t count,
                                  DunAttr properties[DUN_MAX_PROPERTIES]);

// ---- printing.c ----

typedef struct Callback {
  MlirStringCallback function;
  void *data;
} Callback;
DunSink dun_mlir_sink(Callback *callback);
void dun_mlir_write_and_free(DunSink sink, DunBuffer *text);
// The options that flags hold; the usual ones for a null handle.
DunPrintOptions dun_mlir_print_options(MlirOpPrintingFlags flags);

// ---- builtin_arrays.c ----

// The API takes truth values as ints. The caller frees these.
bool *dun_mlir_bools(const int *numbers, intptr_t count);

#endif
