// Stack memory from a later block stays in scope when branches become loops.
// RUN: %both
// RUN: dunlin-opt %s --convert-memref-to-emitc --lift-cf-to-scf | dunlin-translate --mlir-to-c -o %t.c
// RUN: %cc -fsanitize=address %t.c -o %t.exe && %t.exe | FileCheck %s --match-full-lines
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  cf.br ^loop(%c0 : index)
^loop(%i: index):
  %one = memref.alloca() : memref<index>
  %many = memref.alloca() : memref<2xindex>
  %next = arith.addi %i, %c1 : index
  memref.store %i, %one[] : memref<index>
  memref.store %next, %many[%c1] : memref<2xindex>
  %more = arith.cmpi ult, %next, %c5 : index
  cf.cond_br %more, ^loop(%next : index), ^done
^done:
  %a = memref.load %one[] : memref<index>
  %b = memref.load %many[%c1] : memref<2xindex>
  // CHECK: 4
  vector.print %a : index
  // CHECK-NEXT: 5
  vector.print %b : index
  return
}
