// Dialect/EmitC.h: the dialect's types and attributes.
#include "mlir-c/Dialect/EmitC.h"
#include "dunlin/dialects/emitc.h"
#include "mlir-c/handles.h"

// What each of the types has: a test, an identifier and a name.
#define KIND(Name, def)                                                                            \
  bool mlirTypeIsAEmitC##Name##Type(MlirType type) { return dun_term_is(type.ptr, &(def)); }       \
  MlirTypeID mlirEmitC##Name##TypeGetTypeID(void) { return (MlirTypeID){&(def)}; }                 \
  MlirStringRef mlirEmitC##Name##TypeGetName(void) { return wrap_text(dun_text((def).name)); }

static DunAttr with_text(MlirContext context, const DunTermDef *def, DunText text) {
  return dun_term(context.ptr, def, DUN_NO_TERMS, text.data, text.size);
}

// ---- Types ----

KIND(Array, dun_emitc_array_type)
MlirType mlirEmitCArrayTypeGet(intptr_t rank, int64_t *shape, MlirType element) {
  return (MlirType){dun_emitc_array_of(as_ints(shape, rank), element.ptr)};
}

KIND(LValue, dun_emitc_lvalue_type)
MlirType mlirEmitCLValueTypeGet(MlirType held) { return (MlirType){dun_emitc_lvalue_of(held.ptr)}; }

KIND(Pointer, dun_emitc_ptr_type)
MlirType mlirEmitCPointerTypeGet(MlirType pointee) {
  return (MlirType){dun_emitc_pointer_to(pointee.ptr)};
}

KIND(Opaque, dun_emitc_opaque_type)
MlirType mlirEmitCOpaqueTypeGet(MlirContext context, MlirStringRef spelling) {
  return (MlirType){with_text(context, &dun_emitc_opaque_type, as_text(spelling))};
}

KIND(PtrDiffT, dun_emitc_ptrdiff_t_type)
MlirType mlirEmitCPtrDiffTTypeGet(MlirContext context) {
  return (MlirType){with_text(context, &dun_emitc_ptrdiff_t_type, dun_text(""))};
}

KIND(SignedSizeT, dun_emitc_ssize_t_type)
MlirType mlirEmitCSignedSizeTTypeGet(MlirContext context) {
  return (MlirType){with_text(context, &dun_emitc_ssize_t_type, dun_text(""))};
}

KIND(SizeT, dun_emitc_size_t_type)
MlirType mlirEmitCSizeTTypeGet(MlirContext context) {
  return (MlirType){with_text(context, &dun_emitc_size_t_type, dun_text(""))};
}

// ---- Attributes ----

bool mlirAttributeIsAEmitCCmpPredicate(MlirAttribute attr) {
  return dun_has_kind(attr.ptr, DUN_ATTR_INTEGER) && dun_is_int(dun_attr_type(attr.ptr), 64) &&
         dun_enum_value(attr.ptr) <= DUN_C_COMPARE;
}
MlirTypeID mlirEmitCCmpPredicateAttrGetTypeID(void) { return dun_mlir_kind_id(DUN_ATTR_INTEGER); }
MlirStringRef mlirEmitCCmpPredicateAttrGetName(void) {
  return dun_mlir_kind_name(DUN_ATTR_INTEGER);
}
MlirAttribute mlirEmitCCmpPredicateAttrGet(MlirContext context,
                                           enum MlirEmitCCmpPredicate predicate) {
  return (MlirAttribute){dun_i64_attr(context.ptr, (int64_t)predicate)};
}
enum MlirEmitCCmpPredicate mlirEmitCCmpPredicateAttrGetValue(MlirAttribute attr) {
  return (enum MlirEmitCCmpPredicate)dun_enum_value(attr.ptr);
}

bool mlirAttributeIsAEmitCOpaque(MlirAttribute attr) {
  return dun_term_is(attr.ptr, &dun_emitc_opaque_attr);
}
MlirTypeID mlirEmitCOpaqueAttrGetTypeID(void) { return (MlirTypeID){&dun_emitc_opaque_attr}; }
MlirStringRef mlirEmitCOpaqueAttrGetName(void) {
  return wrap_text(dun_text(dun_emitc_opaque_attr.name));
}
MlirAttribute mlirEmitCOpaqueAttrGet(MlirContext context, MlirStringRef text) {
  return (MlirAttribute){dun_emitc_text_attr(context.ptr, as_text(text))};
}
MlirStringRef mlirEmitCOpaqueAttrGetValue(MlirAttribute attr) { return wrap_string(attr.ptr); }
