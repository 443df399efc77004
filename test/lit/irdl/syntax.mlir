// Both forms are printed as upstream prints them, and read back.
// RUN: cat %S/Inputs/shapes.mlir %s > %t.in
// RUN: mlir-opt-22 %t.in > %t.custom && mlir-opt-22 %t.in --mlir-print-op-generic > %t.generic
// RUN: dunlin-opt %t.generic | diff - %t.custom
// RUN: dunlin-opt %t.custom --mlir-print-op-generic | diff - %t.generic
// RUN: dunlin-opt %t.in --emit-bytecode | mlir-opt-22 | diff - %t.custom

irdl.dialect @empty
irdl.dialect @noted attributes {a} {
  irdl.type @"!marked" attributes {a}
  irdl.operation @bare {
    irdl.operands()
    irdl.attributes
    irdl.regions()
  }
  irdl.operation @full {
    %0 = irdl.is 3 : i32 {a}
    %1 = irdl.c_pred "isEven($_self)" {a}
    %2 = irdl.parametric @shapes::@origin<> {a}
    %3 = irdl.region(%0, %2) with size 3 {a}
    irdl.results(one: single %0, many: variadic %1) {a}
    irdl.attributes {"x" = %0, "y z" = %1} {a}
  }
}
