// Names that a shell would take for syntax are only names, and nothing is left behind.
// RUN: rm -rf %t && mkdir -p '%t/a $(touch x); b' && cd %t && cp %s 'in `touch x`.mlir'
// DEFINE: %{reduce} = env TMPDIR='%t/a $(touch x); b' dunlin-reduce --allow-unregistered-dialect 'in `touch x`.mlir'
// RUN: %{reduce} --match='"my.needle"' -- cat | FileCheck %s
// RUN: %{reduce} -- not grep my.needle {} -q | FileCheck %s
// RUN: test ! -e x && rmdir 'a $(touch x); b' && mkdir 'a $(touch x); b'
// CHECK:      func.func @f() {
// CHECK-NEXT:   "my.needle"() : () -> ()
// CHECK-NEXT:   return
// CHECK-NEXT: }
// CHECK-NEXT: }

// Every candidate is valid, and one that fails in another way is not taken. Here a loop stays, but
// not what it carries.
// RUN: echo 'dunlin-opt --allow-unregistered-dialect "$1" >/dev/null || touch invalid' > test.sh
// RUN: echo 'grep -q scf.for "$1" && grep -q call "$1" && exit 3; exit 4' >> test.sh
// RUN: %{reduce} -- sh test.sh | FileCheck %s --check-prefix=LOOP --implicit-check-not=iter_args
// RUN: test ! -e invalid
// LOOP: func.func @g() {
// LOOP: scf.for
// LOOP: call @g() : () -> ()

// RUN: ln -s 'in `touch x`.mlir' link && not %{reduce} -o link -- false 2>&1 | FileCheck %s --check-prefix=INPUT
// RUN: cmp %s link
// INPUT: 'link' is the input
// RUN: not %{reduce} -o out -- true 2>&1 | FileCheck %s --check-prefix=PASSES
// RUN: test ! -e out
// PASSES: the test does not fail
// RUN: not %{reduce} -- ./absent 2>&1 | FileCheck %s --check-prefix=ABSENT
// ABSENT: cannot run './absent': No such file
// RUN: not %{reduce} 2>&1 | FileCheck %s --check-prefix=USAGE
// USAGE: name the passes that fail, or a command
func.func private @g(%a: i32, %b: f32) -> (i32, f32) {
  return %a, %b : i32, f32
}
func.func @f(%n: index, %a: i32, %b: f32, %c: i1) -> i32 {
  %r:2 = scf.for %i = %n to %n step %n iter_args(%x = %a, %y = %b) -> (i32, f32) {
    %s:2 = func.call @g(%x, %y) : (i32, f32) -> (i32, f32)
    scf.yield %s#0, %s#1 : i32, f32
  }
  cf.cond_br %c, ^left(%r#0 : i32), ^right
^left(%z: i32):
  %t = "my.needle"(%z, %r#1) {note = 1} : (i32, f32) -> i32
  return %t : i32
^right:
  cf.br ^left(%a : i32)
}
