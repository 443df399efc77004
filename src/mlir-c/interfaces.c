// Interfaces.h: inferring the types of results.
#include "mlir-c/Interfaces.h"
#include "dunlin/ir/inference.h"
#include "mlir-c/handles.h"

static const DunInterface shape_inference = {"shape inference"};

static bool implements(const DunOpInfo *info, MlirTypeID interface) {
  return info && (interface.ptr == &dun_inference_interface
                      ? dun_infers_results(info)
                      : dun_find_methods(info->def->interfaces, interface.ptr) != NULL);
}

MlirTypeID mlirInferTypeOpInterfaceTypeID(void) { return (MlirTypeID){&dun_inference_interface}; }
MlirTypeID mlirInferShapedTypeOpInterfaceTypeID(void) { return (MlirTypeID){&shape_inference}; }

bool mlirOperationImplementsInterface(MlirOperation op, MlirTypeID interface) {
  return implements(((const DunOp *)op.ptr)->info, interface);
}

bool mlirOperationImplementsInterfaceStatic(MlirStringRef name, MlirContext context,
                                            MlirTypeID interface) {
  return implements(dun_mlir_registered_op(context, name), interface);
}

MlirLogicalResult mlirInferTypeOpInterfaceInferReturnTypes(
    MlirStringRef name, MlirContext context, MlirLocation location, intptr_t operand_count,
    MlirValue *operands, MlirAttribute attributes, void *properties, intptr_t region_count,
    MlirRegion *regions, MlirTypesCallback callback, void *data) {
  const DunOpInfo *info = dun_mlir_registered_op(context, name);
  if (!info)
    return wrap_result(false);
  DunAttr given[DUN_MAX_PROPERTIES];
  const DunEntry *entries =
      attributes.ptr ? (const DunEntry *)dun_children(attributes.ptr).items : NULL;
  DunOpParts parts = {.operands = as_values(operands, operand_count),
                      .properties = dun_terms(given, info->property_count),
                      .attributes = dun_mlir_split_attributes(
                          info, entries, dun_entry_count(attributes.ptr), given),
                      .region_count = (size_t)region_count};
  DunTermVector types = {0};
  bool good = dun_infer_results(info, &parts, (DunRegion *const *)regions, &types);
  if (good)
    callback((intptr_t)types.count, (MlirType *)types.items, data);
  dun_free(types.items);
  return wrap_result(good);
}

typedef struct Shapes {
  MlirShapedTypeComponentsCallback callback;
  void *data;
  bool all_shaped;
} Shapes;

static void report_shapes(intptr_t count, MlirType *types, void *data) {
  Shapes *shapes = data;
  for (intptr_t i = 0; i < count; i++)
    shapes->all_shaped &= dun_is_shaped(types[i].ptr);
  for (intptr_t i = 0; shapes->all_shaped && i < count; i++) {
    DunType type = types[i].ptr;
    MlirAttribute encoding = {type->kind == DUN_TYPE_TENSOR ? dun_tensor_encoding(type) : NULL};
    shapes->callback(dun_is_ranked(type), (intptr_t)dun_rank(type),
                     dun_is_ranked(type) ? dun_shape(type).items : NULL,
                     (MlirType){dun_element_type(type)}, encoding, shapes->data);
  }
}

MlirLogicalResult mlirInferShapedTypeOpInterfaceInferReturnTypes(
    MlirStringRef name, MlirContext context, MlirLocation location, intptr_t operand_count,
    MlirValue *operands, MlirAttribute attributes, void *properties, intptr_t region_count,
    MlirRegion *regions, MlirShapedTypeComponentsCallback callback, void *data) {
  Shapes shapes = {callback, data, true};
  MlirLogicalResult inferred = mlirInferTypeOpInterfaceInferReturnTypes(
      name, context, location, operand_count, operands, attributes, properties, region_count,
      regions, report_shapes, &shapes);
  return wrap_result(mlirLogicalResultIsSuccess(inferred) && shapes.all_shaped);
}
