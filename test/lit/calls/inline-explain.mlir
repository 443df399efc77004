// RUN: dunlin-opt %s --inline=default-pipeline= --explain --allow-unregistered-dialect --verify-diagnostics

// expected-note @below {{see this 'func.func'}}
func.func private @outside()
// expected-note @below {{see this 'func.func'}}
func.func private @marked() attributes {no_inline} { return }
func.func private @empty() { return }
// expected-note @below {{see this 'func.func'}}
func.func @endless() {
  // expected-remark @below {{this call is not inlined, because the callee is recursive}}
  call @endless() : () -> ()
  return
}
func.func private @foreign() {
  // expected-note @below {{see this 'other.frame_address'}}
  "other.frame_address"() : () -> ()
  return
}
func.func private @bounded(%n: index) {
  // expected-note @below {{see this 'affine.for'}}
  affine.for %i = 0 to %n { vector.print %i : index }
  return
}
func.func private @same(%i: index) -> index { return %i : index }

func.func @main(%f: () -> (), %n: index) {
  // expected-remark @below {{because the callee has no body}}
  call @outside() : () -> ()
  // expected-remark @below {{because the callee does not allow it}}
  call @marked() : () -> ()
  // expected-remark @below {{because it is marked 'no_inline'}}
  call @empty() {no_inline} : () -> ()
  // expected-remark @below {{because the callee holds an op of which nothing is known}}
  call @foreign() : () -> ()
  // expected-remark @below {{because its callee is not known}}
  call_indirect %f() : () -> ()
  affine.for %i = 0 to %n {
    // expected-remark @below {{because an index would no longer be a valid affine dimension or symbol}}
    func.call @bounded(%i) : (index) -> ()
    // expected-remark @below {{because its result is used as an affine symbol}}
    %j = func.call @same(%i) : (index) -> index
    // expected-note @below {{see this 'affine.apply'}}
    %k = affine.apply affine_map<()[s0] -> (s0 * 2)>()[%j]
  }
  return
}
