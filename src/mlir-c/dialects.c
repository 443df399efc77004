// The headers in Dialect/: each dialect's handle, and what func has besides.
#include "dunlin/dialects/affine.h"
#include "dunlin/dialects/arith.h"
#include "dunlin/dialects/async.h"
#include "dunlin/dialects/cf.h"
#include "dunlin/dialects/emitc.h"
#include "dunlin/dialects/func.h"
#include "dunlin/dialects/index.h"
#include "dunlin/dialects/irdl.h"
#include "dunlin/dialects/math.h"
#include "dunlin/dialects/memref.h"
#include "dunlin/dialects/scf.h"
#include "dunlin/dialects/ub.h"
#include "dunlin/dialects/vector.h"
#include "mlir-c/Dialect/Affine.h"
#include "mlir-c/Dialect/Arith.h"
#include "mlir-c/Dialect/Async.h"
#include "mlir-c/Dialect/ControlFlow.h"
#include "mlir-c/Dialect/EmitC.h"
#include "mlir-c/Dialect/Func.h"
#include "mlir-c/Dialect/IRDL.h"
#include "mlir-c/Dialect/Index.h"
#include "mlir-c/Dialect/Math.h"
#include "mlir-c/Dialect/MemRef.h"
#include "mlir-c/Dialect/SCF.h"
#include "mlir-c/Dialect/UB.h"
#include "mlir-c/Dialect/Vector.h"
#include "mlir-c/handles.h"

#define HANDLE(name)                                                                               \
  MlirDialectHandle mlirGetDialectHandle__##name##__(void) {                                       \
    return (MlirDialectHandle){&dun_##name##_dialect};                                             \
  }
HANDLE(affine)
HANDLE(arith)
HANDLE(async)
HANDLE(cf)
HANDLE(emitc)
HANDLE(index)
HANDLE(irdl)
HANDLE(math)
HANDLE(memref)
HANDLE(scf)
HANDLE(ub)
HANDLE(vector)
HANDLE(func)

// ---- func ----

// The property is an array with a dictionary for each of `count` values, unless all are empty.
static void set_listed_attr(DunOp *op, size_t property, size_t count, size_t index,
                            MlirStringRef name, DunAttr value) {
  DunContext *context = dun_op_context(op);
  DunAttr old = dun_property(op, property), empty = dun_dictionary_attr(context, NULL, 0);
  DunTermVector list = {0};
  bool any = false;
  for (size_t i = 0; i < count; i++) {
    DunAttr dictionary = old && i < old->count ? dun_child(old, i) : empty;
    DUN_PUSH(&list, i == index ? dun_dictionary_with(dictionary, as_name(context, name), value)
                               : dictionary);
    any |= DUN_LAST(&list) != empty;
  }
  dun_op_set_property(op, property, any ? dun_array_attr(context, DUN_TERMS_OF(list)) : NULL);
  dun_free(list.items);
}

void mlirFuncSetArgAttr(MlirOperation op, intptr_t index, MlirStringRef name, MlirAttribute attr) {
  size_t count = dun_inputs_of(dun_property(op.ptr, DUN_FUNCTION_TYPE)).count;
  set_listed_attr(op.ptr, DUN_ARGUMENT_ATTRS, count, index, name, attr.ptr);
}

void mlirFuncSetResultAttr(MlirOperation op, intptr_t index, MlirStringRef name,
                           MlirAttribute attr) {
  size_t count = dun_results_of(dun_property(op.ptr, DUN_FUNCTION_TYPE)).count;
  set_listed_attr(op.ptr, DUN_RESULT_ATTRS, count, index, name, attr.ptr);
}
