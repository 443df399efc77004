// Dialect/IRDL.h.
#include "mlir-c/Dialect/IRDL.h"
#include "dunlin/analysis/verifier.h"
#include "dunlin/dialects/irdl.h"
#include "mlir-c/handles.h"

MlirLogicalResult mlirLoadIRDLDialects(MlirModule module) {
  DunContext *context = dun_op_context(module.ptr);
  size_t known = 0;
  while (dun_dialect_at(context, known))
    known++;
  if (!dun_verify(module.ptr) || !dun_load_irdl(module.ptr))
    return wrap_result(false);
  for (size_t i = known; dun_dialect_at(context, i); i++)
    mlirDialectHandleLoadDialect((MlirDialectHandle){dun_dialect_at(context, i)},
                                 (MlirContext){context});
  return wrap_result(true);
}

MlirAttribute mlirIRDLVariadicityAttrGet(MlirContext context, MlirStringRef name) {
  const DunEnumCase *found =
      dun_enum_case_named(dun_irdl_variadicity_attr.enumeration, as_text(name));
  return (MlirAttribute){
      found ? dun_enum_attr(context.ptr, &dun_irdl_variadicity_attr, found->value) : NULL};
}

MlirStringRef mlirIRDLVariadicityAttrGetName(void) {
  return wrap_text(dun_text(dun_irdl_variadicity_attr.name));
}

MlirAttribute mlirIRDLVariadicityArrayAttrGet(MlirContext context, intptr_t count,
                                              const MlirAttribute *items) {
  return (MlirAttribute){
      dun_term(context.ptr, &dun_irdl_variadicity_array_attr, as_terms(items, count), NULL, 0)};
}

MlirStringRef mlirIRDLVariadicityArrayAttrGetName(void) {
  return wrap_text(dun_text(dun_irdl_variadicity_array_attr.name));
}
