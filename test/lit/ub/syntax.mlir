// Every op comes back as it is written here, also by way of the generic form.
// RUN: grep -v '^//' %s > %t
// RUN: dunlin-opt %s | diff -B %t -
// RUN: dunlin-opt %s --mlir-print-op-generic | dunlin-opt | diff -B %t -

module {
  func.func @ops() {
    %0 = ub.poison : i32
    %1 = ub.poison {note} : memref<?xf32>
    ub.unreachable {note}
  }
}
