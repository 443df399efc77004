// IntegerSet.h.
#include "dunlin/ir/affine.h"
#include "mlir-c/IntegerSet.h"
#include "mlir-c/handles.h"

MlirIntegerSet mlirIntegerSetGet(MlirContext context, intptr_t dims, intptr_t symbols,
                                 intptr_t count, const MlirAffineExpr *constraints,
                                 const bool *equalities) {
  return (MlirIntegerSet){
      dun_integer_set(context.ptr, dims, symbols, as_terms(constraints, count), equalities)};
}

MlirIntegerSet mlirIntegerSetEmptyGet(MlirContext context, intptr_t dims, intptr_t symbols) {
  return (MlirIntegerSet){dun_empty_set(context.ptr, dims, symbols)};
}

bool mlirIntegerSetIsCanonicalEmpty(MlirIntegerSet set) {
  return as_term(set.ptr)->count == 1 && dun_is_equality(set.ptr, 0) &&
         dun_affine_equals(dun_child(set.ptr, 0), 1);
}

MlirIntegerSet mlirIntegerSetReplaceGet(MlirIntegerSet set, const MlirAffineExpr *for_dims,
                                        const MlirAffineExpr *for_symbols, intptr_t dims,
                                        intptr_t symbols) {
  DunAttr replaced =
      dun_affine_substitute(set.ptr, as_terms(for_dims, mlirIntegerSetGetNumDims(set)),
                            as_terms(for_symbols, mlirIntegerSetGetNumSymbols(set)));
  return (MlirIntegerSet){dun_with_inputs(replaced, dims, symbols)};
}

MlirContext mlirIntegerSetGetContext(MlirIntegerSet set) { return context_of(set.ptr); }
bool mlirIntegerSetEqual(MlirIntegerSet a, MlirIntegerSet b) { return a.ptr == b.ptr; }
intptr_t mlirIntegerSetGetNumDims(MlirIntegerSet set) { return (intptr_t)dun_dim_count(set.ptr); }
intptr_t mlirIntegerSetGetNumSymbols(MlirIntegerSet set) {
  return (intptr_t)dun_symbol_count(set.ptr);
}
intptr_t mlirIntegerSetGetNumInputs(MlirIntegerSet set) {
  return (intptr_t)dun_input_count(set.ptr);
}
intptr_t mlirIntegerSetGetNumConstraints(MlirIntegerSet set) { return as_term(set.ptr)->count; }
MlirAffineExpr mlirIntegerSetGetConstraint(MlirIntegerSet set, intptr_t index) {
  return (MlirAffineExpr){dun_child(set.ptr, index)};
}
bool mlirIntegerSetIsConstraintEq(MlirIntegerSet set, intptr_t index) {
  return dun_is_equality(set.ptr, index);
}

intptr_t mlirIntegerSetGetNumEqualities(MlirIntegerSet set) {
  intptr_t count = 0;
  for (size_t i = 0; i < as_term(set.ptr)->count; i++)
    count += dun_is_equality(set.ptr, i);
  return count;
}

intptr_t mlirIntegerSetGetNumInequalities(MlirIntegerSet set) {
  return mlirIntegerSetGetNumConstraints(set) - mlirIntegerSetGetNumEqualities(set);
}
