// RUN: dunlin-opt %s --canonicalize | FileCheck %s --match-full-lines
// RUN: dunlin-opt %s --canonicalize | dunlin-opt --canonicalize | FileCheck %s --match-full-lines

func.func private @use(i32)

func.func private @test(i1)

// CHECK-LABEL: func.func @assertions({{.*}}
// CHECK-NEXT:   %false = arith.constant false
// CHECK-NEXT:   cf.assert %arg0, "stays"
// CHECK-NEXT:   cf.assert %false, "stays too"
// CHECK-NEXT:   return
func.func @assertions(%c: i1) {
  %true = arith.constant true
  %false = arith.constant false
  cf.assert %true, "goes"
  cf.assert %c, "stays"
  cf.assert %false, "stays too"
  return
}

// CHECK-LABEL: func.func @merge({{.*}}
// CHECK-NEXT:   return %arg0 : i32
func.func @merge(%a: i32) -> i32 {
  cf.br ^next(%a : i32)
^next(%b: i32):
  return %b : i32
}

// CHECK-LABEL: func.func @pass_through({{.*}}
// CHECK-NEXT:   cf.cond_br %arg0 weights([3, 4]), ^bb2(%arg2, %arg1 : i32, i32), ^bb1
// CHECK-NEXT: ^bb1:  // pred: ^bb0
// CHECK-NEXT:   call @use(%arg1) : (i32) -> ()
// CHECK-NEXT:   cf.br ^bb2(%arg1, %arg2 : i32, i32)
// CHECK-NEXT: ^bb2(%0: i32, %1: i32):  // 2 preds: ^bb0, ^bb1
// CHECK-NEXT:   return %0, %1 : i32, i32
func.func @pass_through(%c: i1, %a: i32, %b: i32) -> (i32, i32) {
  cf.cond_br %c weights([3, 4]), ^swap(%a, %b : i32, i32), ^work
^work:
  func.call @use(%a) : (i32) -> ()
  cf.br ^swap(%b, %a : i32, i32)
^swap(%x: i32, %y: i32):
  cf.br ^on(%y, %x : i32, i32)
^on(%p: i32, %q: i32):
  cf.br ^end(%p, %q : i32, i32)
^end(%r: i32, %s: i32):
  return %r, %s : i32, i32
}

// The loop never ends, so it stays.
// CHECK-LABEL: func.func @empty_cycle({{.*}}
// CHECK-NEXT:   cf.cond_br %arg0, ^bb1, ^bb2
// CHECK-NEXT: ^bb1:  // 2 preds: ^bb0, ^bb1
// CHECK-NEXT:   cf.br ^bb1
// CHECK-NEXT: ^bb2:  // pred: ^bb0
// CHECK-NEXT:   return
func.func @empty_cycle(%c: i1) {
  cf.cond_br %c, ^a, ^end
^a:
  cf.br ^b
^b:
  cf.br ^d
^d:
  cf.br ^a
^end:
  return
}

// CHECK-LABEL: func.func @cycle_with_two_entries({{.*}}
// CHECK-NEXT:   cf.cond_br %arg0, ^bb1, ^bb2
// CHECK-NEXT: ^bb1:  // 2 preds: ^bb0, ^bb2
// CHECK-NEXT:   cf.br ^bb2
// CHECK-NEXT: ^bb2:  // 2 preds: ^bb0, ^bb1
// CHECK-NEXT:   cf.br ^bb1
func.func @cycle_with_two_entries(%c: i1) {
  cf.cond_br %c, ^a, ^b
^a:
  cf.br ^b
^b:
  cf.br ^a
}

// CHECK-LABEL: func.func @constant_condition({{.*}}
// CHECK-NEXT:   return %arg1 : i32
func.func @constant_condition(%a: i32, %b: i32) -> i32 {
  %false = arith.constant false
  cf.cond_br %false, ^one, ^two
^one:
  return %a : i32
^two:
  return %b : i32
}

// CHECK-LABEL: func.func @same_successor({{.*}}
// CHECK-NEXT:   %0 = arith.select %arg0, %arg1, %arg2 : i32
// CHECK-NEXT:   return %arg1, %0 : i32, i32
func.func @same_successor(%c: i1, %a: i32, %b: i32) -> (i32, i32) {
  cf.cond_br %c, ^end(%a, %a : i32, i32), ^end(%a, %b : i32, i32)
^end(%x: i32, %y: i32):
  return %x, %y : i32, i32
}

// CHECK-LABEL: func.func @known_condition({{.*}}
// CHECK-NEXT:   %true = arith.constant true
// CHECK-NEXT:   %false = arith.constant false
// CHECK-NEXT:   cf.cond_br %arg0, ^bb1, ^bb2
// CHECK-NEXT: ^bb1:  // pred: ^bb0
// CHECK-NEXT:   call @test(%true) : (i1) -> ()
// CHECK-NEXT:   return
// CHECK-NEXT: ^bb2:  // pred: ^bb0
// CHECK-NEXT:   call @test(%false) : (i1) -> ()
// CHECK-NEXT:   return
func.func @known_condition(%c: i1, %a: i32) {
  cf.cond_br %c, ^yes, ^no
^yes:
  func.call @test(%c) : (i1) -> ()
  cf.cond_br %c, ^again, ^never
^again:
  return
^never:
  func.call @use(%a) : (i32) -> ()
  return
^no:
  func.call @test(%c) : (i1) -> ()
  return
}

// CHECK-LABEL: func.func @unreachable_side({{.*}}
// CHECK-NEXT:   return
func.func @unreachable_side(%c: i1) {
  cf.cond_br %c, ^never, ^end
^never:
  ub.unreachable
^end:
  return
}

// CHECK-LABEL: func.func @cases_like_default({{.*}}
// CHECK-NEXT:   cf.switch %arg0 : i32, [
// CHECK-NEXT:     default: ^bb1(%arg1 : i32),
// CHECK-NEXT:     2: ^bb1(%arg2 : i32)
// CHECK-NEXT:   ]
// CHECK-NEXT: ^bb1(%0: i32):  // 2 preds: ^bb0, ^bb0
// CHECK-NEXT:   return %0 : i32
func.func @cases_like_default(%f: i32, %a: i32, %b: i32) -> i32 {
  cf.switch %f : i32, [default: ^end(%a : i32), 1: ^end(%a : i32), 2: ^end(%b : i32)]
^end(%r: i32):
  return %r : i32
}

// The first case with a value is the one that counts.
// CHECK-LABEL: func.func @repeated_value({{.*}}
// CHECK-NEXT:   return %arg1 : i32
func.func @repeated_value(%f: i32, %a: i32, %b: i32) -> i32 {
  cf.switch %f : i32, [default: ^end(%a : i32), 1: ^end(%a : i32), 1: ^end(%b : i32)]
^end(%r: i32):
  return %r : i32
}

// The cases differ only above 32 bits.
// CHECK-LABEL: func.func @constant_flag({{.*}}
// CHECK-NEXT:   return %arg1 : i32
func.func @constant_flag(%a: i32, %b: i32) -> i32 {
  %f = arith.constant 4294967297 : i64
  cf.switch %f : i64, [default: ^one, 1: ^one, 4294967297: ^two]
^one:
  return %a : i32
^two:
  return %b : i32
}

// CHECK-LABEL: func.func @cases_pass_through({{.*}}
// CHECK-NEXT:   cf.switch %arg0 : i32, [
// CHECK-NEXT:     default: ^bb1(%arg0 : i32),
// CHECK-NEXT:     1: ^bb1(%arg1 : i32),
// CHECK-NEXT:     2: ^bb1(%arg2 : i32)
// CHECK-NEXT:   ]
// CHECK-NEXT: ^bb1(%0: i32):  // 3 preds: ^bb0, ^bb0, ^bb0
// CHECK-NEXT:   return %0 : i32
func.func @cases_pass_through(%f: i32, %a: i32, %b: i32) -> i32 {
  cf.switch %f : i32, [default: ^end(%f : i32), 1: ^one, 2: ^two]
^one:
  cf.br ^end(%a : i32)
^two:
  cf.br ^end(%b : i32)
^end(%r: i32):
  return %r : i32
}

// CHECK-LABEL: func.func @switch_after_switch({{.*}}
// CHECK-NEXT:   cf.switch %arg0 : i32, [
// CHECK-NEXT:     default: ^bb1,
// CHECK-NEXT:     1: ^bb2(%arg1 : i32)
// CHECK-NEXT:   ]
// CHECK-NEXT: ^bb1:  // pred: ^bb0
// CHECK-NEXT:   cf.switch %arg0 : i32, [
// CHECK-NEXT:     default: ^bb2(%arg0 : i32),
// CHECK-NEXT:     2: ^bb2(%arg2 : i32)
// CHECK-NEXT:   ]
// CHECK-NEXT: ^bb2(%0: i32):  // 3 preds: ^bb0, ^bb1, ^bb1
// CHECK-NEXT:   return %0 : i32
func.func @switch_after_switch(%f: i32, %a: i32, %b: i32) -> i32 {
  cf.switch %f : i32, [default: ^other, 1: ^one]
^one:
  cf.switch %f : i32, [default: ^end(%f : i32), 1: ^end(%a : i32)]
^other:
  cf.switch %f : i32, [default: ^end(%f : i32), 1: ^end(%a : i32), 2: ^end(%b : i32)]
^end(%r: i32):
  return %r : i32
}
