// RUN: dunlin-run %s | xargs | FileCheck %s --match-full-lines
// RUN: not dunlin-run %s -e on_poison 2>&1 | FileCheck %s --check-prefix=POISON
// CHECK: 1 0 2 3 0 10 11 12 13 14 0 1 2 0 0

func.func @narrow(%x: i3) {
  %0 = arith.constant 0 : i32
  %1 = arith.constant 1 : i32
  %2 = arith.constant 2 : i32
  %3 = arith.constant 3 : i32
  cf.switch %x : i3, [default: ^out(%0 : i32), -2: ^out(%1 : i32), 0: ^out(%2 : i32),
                      1: ^out(%3 : i32), 0: ^out(%3 : i32)]
^out(%way: i32):
  vector.print %way : i32
  return
}

// The cases differ only in their high word.
func.func @wide(%x: i128) {
  %0 = arith.constant 0 : i32
  %1 = arith.constant 1 : i32
  %2 = arith.constant 2 : i32
  "cf.switch"(%x, %0, %1, %2)[^out, ^out, ^out] <{
      case_values = dense<[0x10000000000000000, 0x20000000000000000]> : vector<2xi128>,
      case_operand_segments = array<i32: 1, 1>, operandSegmentSizes = array<i32: 1, 1, 2>}>
      : (i128, i32, i32, i32) -> ()
^out(%way: i32):
  vector.print %way : i32
  return
}

func.func @main() {
  affine.for %i = -2 to 3 {
    %x = arith.index_cast %i : index to i3
    func.call @narrow(%x) : (i3) -> ()
  }
  affine.for %i = -1 to 4 {
    scf.index_switch %i
    case 2 { vector.print str "13 " scf.yield }
    case -1 { vector.print str "10 " scf.yield }
    case 0 { vector.print str "11 " scf.yield }
    case 1 { vector.print str "12 " scf.yield }
    default { vector.print str "14 " }
  }
  %word = arith.constant 64 : i128
  affine.for %i = 0 to 5 {
    %low = arith.index_cast %i : index to i128
    %x = arith.shli %low, %word : i128
    func.call @wide(%x) : (i128) -> ()
  }
  return
}

// POISON: error: 'scf.index_switch' op branches on poison
func.func @on_poison() {
  %x = ub.poison : index
  scf.index_switch %x default { }
  return
}
