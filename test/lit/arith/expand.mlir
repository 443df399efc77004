// RUN: dunlin-opt %s --arith-expand="include-bf16 include-f8e8m0 include-f4e2m1" -o %t
// RUN: FileCheck %s --input-file=%t --implicit-check-not='arith.{{ceil|floor|min|max|scaling}}' \
// RUN:   --implicit-check-not='arith.{{extf|truncf}} {{.*(bf16|E8M0|E2M1)}}'
// RUN: dunlin-run %s | FileCheck %s --check-prefix=PRINTS --match-full-lines
// RUN: dunlin-run %t | FileCheck %s --check-prefix=PRINTS --match-full-lines
// RUN: dunlin-opt %s --arith-expand | FileCheck %s --check-prefix=PLAIN

// CHECK-LABEL: @integers(
// CHECK-NEXT: %0 = arith.cmpi ugt, %arg0, %arg1 : tensor<?xi8>
// CHECK-NEXT: %1 = arith.select %0, %arg0, %arg1 : tensor<?xi1>, tensor<?xi8>
// No constant has this type.
// CHECK-NEXT: arith.ceildivui %1, %arg1
func.func @integers(%a: tensor<?xi8>, %b: tensor<?xi8>) -> tensor<?xi8> {
  %0 = arith.maxui %a, %b : tensor<?xi8>
  %1 = arith.ceildivui %0, %b : tensor<?xi8>
  return %1 : tensor<?xi8>
}

// CHECK-LABEL: @either_zero(
// CHECK-NEXT: %0 = arith.cmpf ult, %arg0, %arg1
// CHECK-NEXT: %1 = arith.select %0, %arg0, %arg1
// CHECK-NEXT: %2 = arith.cmpf uno, %arg1, %arg1
// CHECK-NEXT: %3 = arith.select %2, %arg1, %1
func.func @either_zero(%a: f32, %b: f32) -> f32 {
  %0 = arith.minimumf %a, %b fastmath<nsz> : f32
  return %0 : f32
}

// CHECK-LABEL: @other_rounding(
// CHECK-NEXT: arith.truncf %arg0 upward : f32 to bf16
func.func @other_rounding(%a: f32) -> bf16 {
  %0 = arith.truncf %a upward : f32 to bf16
  return %0 : bf16
}

// PLAIN-LABEL: @scaled(
// PLAIN-NEXT: %0 = arith.truncf %arg1 : f16 to f8E8M0FNU
// PLAIN-NEXT: %1 = arith.extf %0 : f8E8M0FNU to f32
// PLAIN-NEXT: %2 = arith.extf %arg0 : f4E2M1FN to f32
// PLAIN-NEXT: %3 = arith.mulf %2, %1 : f32
func.func @scaled(%a: f4E2M1FN, %scale: f16) -> f32 {
  %0 = arith.scaling_extf %a, %scale : f4E2M1FN, f16 to f32
  return %0 : f32
}

func.func @main() {
  %a = arith.constant dense<[-32768, -7, 7, 0]> : vector<4xi16>
  %b = arith.constant dense<[5, -2, -2, 3]> : vector<4xi16>
  %up = arith.ceildivsi %a, %b : vector<4xi16>
  %down = arith.floordivsi %a, %b : vector<4xi16>
  %unsigned = arith.ceildivui %a, %b : vector<4xi16>
  // PRINTS: ( -6553, 4, -3, 0 )
  vector.print %up : vector<4xi16>
  // PRINTS-NEXT: ( -6554, 3, -4, 0 )
  vector.print %down : vector<4xi16>
  // PRINTS-NEXT: ( 6554, 1, 1, 0 )
  vector.print %unsigned : vector<4xi16>

  %x = arith.constant dense<[0.0, -0.0, 0x7FC00000, 1.0]> : vector<4xf32>
  %y = arith.constant dense<[-0.0, 0.0, 1.0, 0x7FC00000]> : vector<4xf32>
  %maximum = arith.maximumf %x, %y : vector<4xf32>
  %minnum = arith.minnumf %x, %y : vector<4xf32>
  // PRINTS-NEXT: ( 0, 0, nan, nan )
  vector.print %maximum : vector<4xf32>
  // PRINTS-NEXT: ( -0, -0, 1, 1 )
  vector.print %minnum : vector<4xf32>

  %ties = arith.constant dense<[257.0, 259.0]> : vector<2xf32>
  %brain = arith.truncf %ties : vector<2xf32> to vector<2xbf16>
  %even = arith.extf %brain : vector<2xbf16> to vector<2xf32>
  // PRINTS-NEXT: ( 256, 260 )
  vector.print %even : vector<2xf32>

  %any = arith.constant dense<[0.0, 0.75, -2.5, 2.75, 5.0, 100.0]> : vector<6xf64>
  %four = arith.truncf %any : vector<6xf64> to vector<6xf4E2M1FN>
  %near = arith.extf %four : vector<6xf4E2M1FN> to vector<6xf32>
  // PRINTS-NEXT: ( 0, 1, -2, 3, 4, 6 )
  vector.print %near : vector<6xf32>
  %scale = arith.truncf %any : vector<6xf64> to vector<6xf8E8M0FNU>
  %power = arith.extf %scale : vector<6xf8E8M0FNU> to vector<6xf64>
  // PRINTS-NEXT: ( 5.87747e-39, 1, nan, 2, 4, 128 )
  vector.print %power : vector<6xf64>
  return
}
