// IR.h: what all types, attributes and identifiers have.
#include "dunlin/dialects/builtin.h"
#include "dunlin/text/parser.h"
#include "mlir-c/handles.h"

static DunAttr with_dialect_loaded(DunAttr term) {
  if (term)
    dun_mlir_dialect_of(term);
  return term;
}

MlirType mlirTypeParseGet(MlirContext context, MlirStringRef text) {
  return (MlirType){with_dialect_loaded(dun_type_from_text(context.ptr, as_text(text)))};
}
MlirContext mlirTypeGetContext(MlirType type) { return context_of(type.ptr); }
MlirTypeID mlirTypeGetTypeID(MlirType type) { return dun_mlir_term_id(type.ptr); }
MlirDialect mlirTypeGetDialect(MlirType type) { return dun_mlir_dialect_of(type.ptr); }
bool mlirTypeEqual(MlirType a, MlirType b) { return a.ptr == b.ptr; }

MlirAttribute mlirAttributeParseGet(MlirContext context, MlirStringRef text) {
  return (MlirAttribute){with_dialect_loaded(dun_attr_from_text(context.ptr, as_text(text)))};
}
MlirContext mlirAttributeGetContext(MlirAttribute attr) { return context_of(attr.ptr); }
bool mlirAttributeEqual(MlirAttribute a, MlirAttribute b) { return a.ptr == b.ptr; }

MlirTypeID mlirAttributeGetTypeID(MlirAttribute attr) {
  return dun_is_type(attr.ptr) ? dun_mlir_kind_id(TYPE_ATTR_KIND) : dun_mlir_term_id(attr.ptr);
}

MlirDialect mlirAttributeGetDialect(MlirAttribute attr) {
  if (dun_is_type(attr.ptr))
    return mlirDialectHandleLoadDialect((MlirDialectHandle){&dun_builtin_dialect},
                                        context_of(attr.ptr));
  return dun_mlir_dialect_of(attr.ptr);
}

MlirType mlirAttributeGetType(MlirAttribute attr) {
  DunType type = dun_attr_type(attr.ptr);
  return (MlirType){type ? type : dun_none_type(context_of(attr.ptr).ptr)};
}

MlirNamedAttribute mlirNamedAttributeGet(MlirIdentifier name, MlirAttribute attr) {
  return (MlirNamedAttribute){name, attr};
}

MlirIdentifier mlirIdentifierGet(MlirContext context, MlirStringRef text) {
  return (MlirIdentifier){as_name(context.ptr, text)};
}
MlirStringRef mlirIdentifierStr(MlirIdentifier identifier) { return wrap_string(identifier.ptr); }
MlirContext mlirIdentifierGetContext(MlirIdentifier identifier) {
  return context_of(identifier.ptr);
}
bool mlirIdentifierEqual(MlirIdentifier a, MlirIdentifier b) { return a.ptr == b.ptr; }
