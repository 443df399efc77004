// Each pass keeps what a program prints.
// RUN: dunlin-run %s | FileCheck %s
// RUN: dunlin-opt %s --sccp | dunlin-run | FileCheck %s
// RUN: dunlin-opt %s --inline | dunlin-run | FileCheck %s
// RUN: dunlin-opt %s --inline=default-pipeline= --convert-scf-to-cf | dunlin-run | FileCheck %s
// RUN: dunlin-opt %s --convert-scf-to-cf --inline --sccp --remove-dead-values | dunlin-run | FileCheck %s
// RUN: dunlin-opt %s --remove-dead-values | dunlin-run | FileCheck %s
// RUN: dunlin-opt %s --remove-dead-values=canonicalize=false | dunlin-run | FileCheck %s

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c6 = arith.constant 6 : index
  // CHECK: {{^}}2{{$}}
  // CHECK-NEXT: {{^}}5{{$}}
  %c7 = arith.constant 7 : index
  %total = scf.for %i = %c4 to %c6 step %c1 iter_args(%sum = %c0) -> index {
    %factor, %unused = func.call @first_factor(%i, %sum) : (index, index) -> (index, index)
    vector.print %factor : index
    %kept = func.call @through_memory(%factor, %c7) : (index, index) -> index
    %next = arith.addi %sum, %kept : index
    scf.yield %next : index
  }
  // CHECK-NEXT: {{^}}7{{$}}
  vector.print %total : index

  // One trip, and a result that nothing uses.
  // CHECK-NEXT: {{^}}42{{$}}
  %idle = affine.for %i = 0 to 3 step 4 iter_args(%p = %c6) -> index {
    %q = arith.muli %p, %c7 : index
    vector.print %q : index
    affine.yield %q : index
  }

  // The first argument seen is not the only one.
  // CHECK-NEXT: {{^}}24{{$}}
  %product = call @factorial(%c4) : (index) -> index
  vector.print %product : index
  return
}

func.func private @first_factor(%n: index, %other: index) -> (index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.for %d = %c2 to %n step %c1 {
    %rest = arith.remui %n, %d : index
    %divides = arith.cmpi eq, %rest, %c0 : index
    scf.if %divides { scf.return %d, %other : index, index }
  }
  return %n, %other : index, index
}

func.func private @through_memory(%x: index, %size: index) -> index {
  %c6 = arith.constant 6 : index
  %m = memref.alloca(%size) : memref<?xindex>
  memref.store %x, %m[%x] : memref<?xindex>
  %fits = arith.cmpi ult, %x, %c6 : index
  cf.cond_br %fits, ^read, ^fail
^read:
  %y = memref.load %m[%x] : memref<?xindex>
  return %y : index
^fail:
  ub.unreachable
}

func.func private @factorial(%n: index) -> index {
  %c1 = arith.constant 1 : index
  %last = arith.cmpi eq, %n, %c1 : index
  scf.if %last { scf.return %c1 : index }
  %less = arith.subi %n, %c1 : index
  %rest = call @factorial(%less) : (index) -> index
  %r = arith.muli %n, %rest : index
  return %r : index
}
