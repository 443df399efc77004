// RUN: dunlin-translate --mlir-to-c --split-input-file --verify-diagnostics %s | FileCheck %s
// CHECK: int32_t f(int32_t x) {
func.func @f(%x: i32) -> i32 {
  return %x : i32
}

// -----
// C has one scope, in which these two would be one function.
func.func private @outside(i32)
func.func @f(%x: i32) {
  call @outside(%x) : (i32) -> ()
  return
}
module {
  // expected-error @+1 {{a symbol of another module has it too}}
  func.func private @outside(f32)
}

// -----
func.func @f() {
  %array = "emitc.variable"() {value = #emitc.opaque<"">} : () -> !emitc.array<2xi32>
  // expected-error @+1 {{capture no lvalue or array}}
  %token = async.execute {
    emitc.call_opaque "use"(%array) : (!emitc.array<2xi32>) -> ()
    async.yield
  }
  return
}

// -----
// A quote in a character hides no name.
// CHECK: static void f(void) {
emitc.func private @f() attributes {specifiers = ["static"]} {
  return
}
emitc.verbatim "int g(void) { char c = '\"'; f(); return c; }"

// -----
// A name that C has taken is changed alike in each function.
// CHECK: int64_t first(int64_t index_1) {
// CHECK: int64_t second(int64_t index_1) {
func.func @first(%index: index) -> index {
  return %index : index
}
func.func @second(%index: index) -> index {
  return %index : index
}

// -----
// Outside code may keep a pointer, and write through it while another function runs.
// CHECK: static int32_t reader(const int32_t *m) {
func.func private @keep(memref<i32>)
func.func private @write_kept()
func.func private @reader(%m: memref<i32>) -> i32 {
  call @write_kept() : () -> ()
  %x = memref.load %m[] : memref<i32>
  return %x : i32
}
func.func @lender() -> i32 {
  %m = memref.alloca() : memref<i32>
  call @keep(%m) : (memref<i32>) -> ()
  %x = call @reader(%m) : (memref<i32>) -> i32
  return %x : i32
}
