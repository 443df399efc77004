// IR.h: values and their uses.
#include "mlir-c/handles.h"

bool mlirValueEqual(MlirValue a, MlirValue b) { return a.ptr == b.ptr; }
MlirType mlirValueGetType(MlirValue value) { return (MlirType){dun_type_of(value.ptr)}; }
void mlirValueSetType(MlirValue value, MlirType type) {
  dun_value_set_type(as_value(value), type.ptr);
}
MlirContext mlirValueGetContext(MlirValue value) { return context_of(dun_type_of(value.ptr)); }
MlirLocation mlirValueGetLocation(MlirValue value) {
  return dun_mlir_location(dun_type_of(value.ptr)->context, dun_value_loc(value.ptr));
}

bool mlirValueIsAOpResult(MlirValue value) { return dun_definer(value.ptr) != NULL; }
MlirOperation mlirOpResultGetOwner(MlirValue value) {
  return (MlirOperation){dun_definer(value.ptr)};
}
intptr_t mlirOpResultGetResultNumber(MlirValue value) {
  return (intptr_t)dun_value_index(value.ptr);
}

bool mlirValueIsABlockArgument(MlirValue value) { return dun_definer(value.ptr) == NULL; }
MlirBlock mlirBlockArgumentGetOwner(MlirValue value) {
  return (MlirBlock){dun_value_block(value.ptr)};
}
intptr_t mlirBlockArgumentGetArgNumber(MlirValue value) {
  return (intptr_t)dun_value_index(value.ptr);
}

void mlirBlockArgumentSetType(MlirValue value, MlirType type) {
  if (mlirValueIsABlockArgument(value))
    mlirValueSetType(value, type);
}

void mlirBlockArgumentSetLocation(MlirValue value, MlirLocation location) {
  if (mlirValueIsABlockArgument(value))
    dun_value_set_loc(as_value(value), dun_mlir_loc(location));
}

// ---- Uses ----

MlirOpOperand mlirValueGetFirstUse(MlirValue value) {
  return (MlirOpOperand){value.ptr ? dun_first_use(value.ptr) : NULL};
}
MlirOpOperand mlirOpOperandGetNextUse(MlirOpOperand use) {
  return (MlirOpOperand){use.ptr ? ((const DunUse *)use.ptr)->next : NULL};
}
bool mlirOpOperandIsNull(MlirOpOperand use) { return !use.ptr; }
MlirValue mlirOpOperandGetValue(MlirOpOperand use) {
  return (MlirValue){((const DunUse *)use.ptr)->value};
}
MlirOperation mlirOpOperandGetOwner(MlirOpOperand use) {
  return (MlirOperation){dun_user(use.ptr)};
}
unsigned mlirOpOperandGetOperandNumber(MlirOpOperand use) {
  return (unsigned)dun_operand_index(use.ptr);
}

void mlirValueReplaceAllUsesOfWith(MlirValue old, MlirValue replacement) {
  dun_value_replace_uses(as_value(old), as_value(replacement));
}

void mlirValueReplaceAllUsesExcept(MlirValue old, MlirValue replacement, intptr_t count,
                                   MlirOperation *exceptions) {
  DunMap spared = {0};
  for (intptr_t i = 0; i < count; i++)
    dun_map_add(&spared, exceptions[i].ptr);
  DUN_EACH_USE (use, as_value(old))
    if (!dun_map_find(&spared, dun_user(use)))
      dun_use_set(use, as_value(replacement));
  dun_map_free(&spared);
}
