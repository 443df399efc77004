// AffineExpr.h.
#include "dunlin/ir/affine.h"
#include "mlir-c/AffineMap.h"
#include "mlir-c/handles.h"

MlirContext mlirAffineExprGetContext(MlirAffineExpr expr) { return context_of(expr.ptr); }
bool mlirAffineExprEqual(MlirAffineExpr a, MlirAffineExpr b) { return a.ptr == b.ptr; }

// ---- Leaves ----

MlirAffineExpr mlirAffineDimExprGet(MlirContext context, intptr_t position) {
  return (MlirAffineExpr){dun_affine_dim(context.ptr, position)};
}
bool mlirAffineExprIsADim(MlirAffineExpr expr) { return dun_has_kind(expr.ptr, DUN_AFFINE_DIM); }
intptr_t mlirAffineDimExprGetPosition(MlirAffineExpr expr) { return dun_affine_number(expr.ptr); }

MlirAffineExpr mlirAffineSymbolExprGet(MlirContext context, intptr_t position) {
  return (MlirAffineExpr){dun_affine_symbol(context.ptr, position)};
}
bool mlirAffineExprIsASymbol(MlirAffineExpr expr) {
  return dun_has_kind(expr.ptr, DUN_AFFINE_SYMBOL);
}
intptr_t mlirAffineSymbolExprGetPosition(MlirAffineExpr expr) {
  return dun_affine_number(expr.ptr);
}

MlirAffineExpr mlirAffineConstantExprGet(MlirContext context, int64_t value) {
  return (MlirAffineExpr){dun_affine_constant(context.ptr, value)};
}
bool mlirAffineExprIsAConstant(MlirAffineExpr expr) {
  return dun_has_kind(expr.ptr, DUN_AFFINE_CONSTANT);
}
int64_t mlirAffineConstantExprGetValue(MlirAffineExpr expr) { return dun_affine_number(expr.ptr); }

// ---- Binary expressions ----

#define BINARY(Name, kind)                                                                         \
  MlirAffineExpr mlirAffine##Name##ExprGet(MlirAffineExpr left, MlirAffineExpr right) {            \
    return (MlirAffineExpr){dun_affine_binary(kind, left.ptr, right.ptr)};                         \
  }                                                                                                \
  bool mlirAffineExprIsA##Name(MlirAffineExpr expr) { return dun_has_kind(expr.ptr, kind); }
BINARY(Add, DUN_AFFINE_ADD)
BINARY(Mul, DUN_AFFINE_MUL)
BINARY(Mod, DUN_AFFINE_MOD)
BINARY(FloorDiv, DUN_AFFINE_FLOOR_DIV)
BINARY(CeilDiv, DUN_AFFINE_CEIL_DIV)

bool mlirAffineExprIsABinary(MlirAffineExpr expr) { return dun_affine_is_binary(expr.ptr); }
MlirAffineExpr mlirAffineBinaryOpExprGetLHS(MlirAffineExpr expr) {
  return (MlirAffineExpr){dun_affine_left(expr.ptr)};
}
MlirAffineExpr mlirAffineBinaryOpExprGetRHS(MlirAffineExpr expr) {
  return (MlirAffineExpr){dun_affine_right(expr.ptr)};
}

// ---- Any expression ----

bool mlirAffineExprIsSymbolicOrConstant(MlirAffineExpr expr) {
  return dun_affine_is_symbolic(expr.ptr);
}
bool mlirAffineExprIsPureAffine(MlirAffineExpr expr) { return dun_affine_is_pure(expr.ptr); }
bool mlirAffineExprIsFunctionOfDim(MlirAffineExpr expr, intptr_t position) {
  return dun_affine_uses(expr.ptr, dun_affine_dim(context_of(expr.ptr).ptr, position));
}
int64_t mlirAffineExprGetLargestKnownDivisor(MlirAffineExpr expr) {
  return dun_affine_divisor(expr.ptr);
}
bool mlirAffineExprIsMultipleOf(MlirAffineExpr expr, int64_t factor) {
  return dun_affine_is_multiple_of(expr.ptr, factor);
}

MlirAffineExpr mlirAffineExprCompose(MlirAffineExpr expr, struct MlirAffineMap map) {
  return (MlirAffineExpr){dun_affine_substitute(expr.ptr, dun_children(map.ptr), DUN_NO_TERMS)};
}

MlirAffineExpr mlirAffineExprShiftDims(MlirAffineExpr expr, uint32_t end, uint32_t shift,
                                       uint32_t first) {
  return (MlirAffineExpr){dun_affine_shift(expr.ptr, DUN_AFFINE_DIM, first, end, shift)};
}

MlirAffineExpr mlirAffineExprShiftSymbols(MlirAffineExpr expr, uint32_t end, uint32_t shift,
                                          uint32_t first) {
  return (MlirAffineExpr){dun_affine_shift(expr.ptr, DUN_AFFINE_SYMBOL, first, end, shift)};
}

MlirAffineExpr mlirSimplifyAffineExpr(MlirAffineExpr expr, uint32_t dims, uint32_t symbols) {
  return (MlirAffineExpr){dun_affine_simplify(expr.ptr)};
}
