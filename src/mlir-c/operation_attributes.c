// IR.h: an op's attributes. Upstream's inherent attributes are Dunlin's properties.
#include "mlir-c/handles.h"

// The dictionary that an unregistered op has for its properties, or NULL.
static DunAttr opaque_properties(const DunOp *op) {
  DunAttr properties = dun_has_trait(op, DUN_UNREGISTERED) ? dun_property(op, 0) : NULL;
  return dun_has_kind(properties, DUN_ATTR_DICTIONARY) ? properties : NULL;
}

// ---- Inherent ----

bool mlirOperationHasInherentAttributeByName(MlirOperation op, MlirStringRef name) {
  return dun_find_property(((const DunOp *)op.ptr)->info, as_text(name)) >= 0 ||
         dun_dictionary_find(opaque_properties(op.ptr), as_text(name));
}

MlirAttribute mlirOperationGetInherentAttributeByName(MlirOperation op, MlirStringRef name) {
  int index = dun_find_property(((const DunOp *)op.ptr)->info, as_text(name));
  if (index >= 0)
    return (MlirAttribute){dun_property(op.ptr, index)};
  DunAttr opaque = opaque_properties(op.ptr);
  return (MlirAttribute){opaque ? dun_dictionary_find(opaque, as_text(name)) : NULL};
}

void mlirOperationSetInherentAttributeByName(MlirOperation op, MlirStringRef name,
                                             MlirAttribute attr) {
  int index = dun_find_property(((const DunOp *)op.ptr)->info, as_text(name));
  if (index >= 0)
    dun_op_set_property(op.ptr, index, attr.ptr);
  else if (opaque_properties(op.ptr))
    dun_op_set_property(op.ptr, 0,
                        dun_dictionary_with(opaque_properties(op.ptr),
                                            as_name(dun_op_context(op.ptr), name), attr.ptr));
}

// ---- Discardable ----

intptr_t mlirOperationGetNumDiscardableAttributes(MlirOperation op) {
  return (intptr_t)dun_entry_count(dun_discardable_attrs(op.ptr));
}

MlirNamedAttribute mlirOperationGetDiscardableAttribute(MlirOperation op, intptr_t index) {
  return wrap_entry(dun_entry(dun_discardable_attrs(op.ptr), index));
}

MlirAttribute mlirOperationGetDiscardableAttributeByName(MlirOperation op, MlirStringRef name) {
  return (MlirAttribute){dun_dictionary_find(dun_discardable_attrs(op.ptr), as_text(name))};
}

void mlirOperationSetDiscardableAttributeByName(MlirOperation op, MlirStringRef name,
                                                MlirAttribute attr) {
  dun_op_set_discardable_attrs(op.ptr, dun_dictionary_with(dun_discardable_attrs(op.ptr),
                                                           as_name(dun_op_context(op.ptr), name),
                                                           attr.ptr));
}

bool mlirOperationRemoveDiscardableAttributeByName(MlirOperation op, MlirStringRef name) {
  bool present = mlirOperationGetDiscardableAttributeByName(op, name).ptr;
  if (present)
    mlirOperationSetDiscardableAttributeByName(op, name, (MlirAttribute){NULL});
  return present;
}

// ---- Both at once ----

static bool is_listed(const DunOp *op, size_t property) {
  return dun_property(op, property) && !dun_has_trait(op, DUN_UNREGISTERED);
}

static bool sorts_before(DunEntry a, DunEntry b) {
  return dun_text_compare(dun_string_value(a.name), dun_string_value(b.name)) < 0;
}

intptr_t mlirOperationGetNumAttributes(MlirOperation op) {
  intptr_t count = mlirOperationGetNumDiscardableAttributes(op);
  for (size_t i = 0; i < dun_properties(op.ptr).count; i++)
    count += is_listed(op.ptr, i);
  return count;
}

MlirNamedAttribute mlirOperationGetAttribute(MlirOperation op, intptr_t index) {
  const DunOpInfo *info = ((const DunOp *)op.ptr)->info;
  DunAttr others = dun_discardable_attrs(op.ptr);
  size_t at = (size_t)index, count = dun_entry_count(others);
  // `at` counts among the others, and falls by one for each property that comes earlier.
  for (size_t i = 0; i < info->property_count; i++) {
    if (!is_listed(op.ptr, info->sorted[i]))
      continue;
    DunEntry property = {info->property_names[info->sorted[i]],
                         dun_property(op.ptr, info->sorted[i])};
    if (at < count && !sorts_before(property, dun_entry(others, at)))
      break;
    if (at == 0 || (at <= count && !sorts_before(property, dun_entry(others, at - 1))))
      return wrap_entry(property);
    at--;
  }
  return wrap_entry(dun_entry(others, at));
}

MlirAttribute mlirOperationGetAttributeByName(MlirOperation op, MlirStringRef name) {
  MlirAttribute inherent = mlirOperationGetInherentAttributeByName(op, name);
  return inherent.ptr || !dun_discardable_attrs(op.ptr)
             ? inherent
             : mlirOperationGetDiscardableAttributeByName(op, name);
}

void mlirOperationSetAttributeByName(MlirOperation op, MlirStringRef name, MlirAttribute attr) {
  if (mlirOperationHasInherentAttributeByName(op, name))
    mlirOperationSetInherentAttributeByName(op, name, attr);
  else
    mlirOperationSetDiscardableAttributeByName(op, name, attr);
}

bool mlirOperationRemoveAttributeByName(MlirOperation op, MlirStringRef name) {
  if (!mlirOperationGetInherentAttributeByName(op, name).ptr)
    return mlirOperationRemoveDiscardableAttributeByName(op, name);
  mlirOperationSetInherentAttributeByName(op, name, (MlirAttribute){NULL});
  return true;
}
