// The counter's last step passes the greatest i32, and neither the bound nor the step is in sight.
// RUN: dunlin-run %s | FileCheck %s
// RUN: dunlin-opt %s --convert-scf-to-cf | dunlin-run --max-steps=1000 | FileCheck %s
// RUN: dunlin-opt %s --scf-for-to-while | dunlin-run --max-steps=1000 | FileCheck %s
// RUN: timeout 60 dunlin-run %s --native | head -5 | FileCheck %s

// CHECK: 2147483640
// CHECK-NEXT: 2147483645
// CHECK-NEXT: done
func.func @count(%lower: i32, %upper: i32, %step: i32) {
  scf.for %i = %lower to %upper step %step : i32 {
    vector.print %i : i32
  }
  return
}

func.func @main() {
  %lower = arith.constant 2147483640 : i32
  %upper = arith.constant 2147483647 : i32
  %step = arith.constant 5 : i32
  call @count(%lower, %upper, %step) : (i32, i32, i32) -> ()
  vector.print str "done\n"
  return
}
