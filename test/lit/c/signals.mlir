// Tokens, values and groups are freed however control leaves them, and none too soon.
// RUN: %both
// RUN: %cc -fsanitize=address %t.c -o %t.checked && %t.checked | FileCheck %s --match-full-lines
// RUN: dunlin-opt %s --convert-scf-to-cf | dunlin-translate --mlir-to-c -o %t.cf.c
// RUN: %cc -fsanitize=address %t.cf.c -o %t.checked && %t.checked | FileCheck %s --match-full-lines
// RUN: dunlin-opt %s --convert-func-to-emitc --convert-scf-to-emitc \
// RUN:   | dunlin-translate --mlir-to-c -o %t.steps.c
// RUN: %cc -fsanitize=address %t.steps.c -o %t.checked && %t.checked | FileCheck %s --match-full-lines
// Threads would share a function's list of signals.
// RUN: not grep 'pragma omp' %t.c %t.steps.c
!number = !async.value<index>

func.func @make(%n: index) -> !number {
  %token, %value = async.execute -> !number {
    async.yield %n : index
  }
  return %value : !number
}

func.func @show(%value: !number) {
  %n = async.await %value : !number
  vector.print %n : index
  return
}

func.func @nested(%n: index) -> !async.value<!number> {
  %token, %outer = async.execute -> !async.value<!number> {
    %inner = func.call @make(%n) : (index) -> !number
    async.yield %inner : !number
  }
  return %outer : !async.value<!number>
}

func.func @choose(%first: i1, %a: index, %b: index) -> !number {
  %x = call @make(%a) : (index) -> !number
  %y = call @make(%b) : (index) -> !number
  %chosen = arith.select %first, %x, %y : !number
  return %chosen : !number
}

// The two change places on each trip, and the last branch back is not taken.
func.func @swap(%trips: index) -> !number {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %first = call @make(%c0) : (index) -> !number
  cf.br ^loop(%c1, %first, %first : index, !number, !number)
^loop(%i: index, %a: !number, %b: !number):
  %fresh = call @make(%i) : (index) -> !number
  cf.br ^test
^test:
  %next = arith.addi %i, %c1 : index
  %more = arith.cmpi ult, %i, %trips : index
  cf.cond_br %more, ^loop(%next, %fresh, %a : index, !number, !number), ^done
^done:
  return %b : !number
}

func.func @search(%wanted: index) -> !number {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c9 = arith.constant 9 : index
  scf.for %i = %c0 to %c9 step %c1 {
    %value = func.call @make(%i) : (index) -> !number
    %early = arith.cmpi ult, %i, %wanted : index
    scf.if %early { scf.continue }
    scf.return %value : !number
  }
  %none = ub.poison : !number
  return %none : !number
}

// The result comes from the first run of the body, and is not what that gave to the reduction.
func.func @reduce(%start: !number) -> !number {
  %c4 = arith.constant 4 : index
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  %result = scf.parallel (%i) = (%c4) to (%c7) step (%c1) init (%start) -> !number {
    %own = func.call @make(%i) : (index) -> !number
    %is_first = arith.cmpi eq, %i, %c4 : index
    scf.reduce(%start : !number) {
    ^bb0(%so_far: !number, %given: !number):
      %kept = arith.select %is_first, %own, %so_far : !number
      scf.reduce.return %kept : !number
    }
  }
  scf.parallel (%i) = (%c4) to (%c7) step (%c1) {
    %unused = func.call @make(%i) : (index) -> !number
  }
  return %result : !number
}

func.func @main() -> !number {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c5 = arith.constant 5 : index
  %false = arith.constant false
  // CHECK: 1
  %outer = call @nested(%c1) : (index) -> !async.value<!number>
  %inner = async.await %outer : !async.value<!number>
  call @show(%inner) : (!number) -> ()
  // CHECK-NEXT: 2
  %choose = func.constant @choose : (i1, index, index) -> !number
  %chosen = func.call_indirect %choose(%false, %c1, %c2) : (i1, index, index) -> !number
  call @show(%chosen) : (!number) -> ()
  // CHECK-NEXT: 3
  %swapped = call @swap(%c5) : (index) -> !number
  call @show(%swapped) : (!number) -> ()
  // CHECK-NEXT: 4
  %reduced = call @reduce(%inner) : (!number) -> !number
  call @show(%reduced) : (!number) -> ()
  // CHECK-NEXT: 5
  %found = call @search(%c5) : (index) -> !number
  call @show(%found) : (!number) -> ()
  // A member that is never ready still lets go of its group.
  %group = async.create_group %c1 : !async.group
  %never = async.runtime.create : !async.token
  %rank = async.add_to_group %never, %group : !async.token
  return %found : !number
}
