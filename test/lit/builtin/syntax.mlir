// Every op is printed as below, whether it was read in its own form or in generic form.
// RUN: dunlin-opt %s | FileCheck %s --match-full-lines
// RUN: dunlin-opt %s --mlir-print-op-generic | dunlin-opt | FileCheck %s --match-full-lines
// RUN: dunlin-opt %s | dunlin-opt | FileCheck %s --match-full-lines

// CHECK:      module @outer attributes {my.flag} {
// CHECK-NEXT:   module {
// CHECK-NEXT:   }
// CHECK-NEXT:   module @inner attributes {sym_visibility = "private"} {
// CHECK-NEXT:     %0 = unrealized_conversion_cast %1 : f32 to i32
// CHECK-NEXT:     %1 = unrealized_conversion_cast to f32 {note}
// CHECK-NEXT:     %2:2 = unrealized_conversion_cast %0, %1 : i32, f32 to i1, index
// CHECK-NEXT:   }
// CHECK-NEXT: }
module @outer attributes {my.flag} {
  module {
  }
  module @inner attributes {sym_visibility = "private"} {
    %0 = unrealized_conversion_cast %1 : f32 to i32
    %1 = unrealized_conversion_cast to f32 {note}
    %2:2 = unrealized_conversion_cast %0, %1 : i32, f32 to i1, index
  }
}
