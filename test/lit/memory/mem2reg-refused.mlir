// Each of these slots stays, and --explain says why.
// RUN: dunlin-opt --allow-unregistered-dialect %s -o %t.before
// RUN: dunlin-opt --allow-unregistered-dialect --mem2reg --explain --verify-diagnostics %s | diff %t.before -

func.func private @use(memref<i32>)

func.func @escapes(%holder: memref<memref<i32>>) {
  // expected-remark @below {{is not promoted: 'func.call' is not a plain load or store}}
  %passed = memref.alloca() : memref<i32>
  // expected-note @below {{this is in the way}}
  call @use(%passed) : (memref<i32>) -> ()
  // expected-remark @below {{'memref.store' stores its address}}
  %stored = memref.alloca() : memref<i32>
  // expected-note @below {{this is in the way}}
  memref.store %stored, %holder[] : memref<memref<i32>>
  // expected-remark @below {{it does not hold exactly one element}}
  %pair = memref.alloca() : memref<2xi32>
  return
}

func.func @concurrent(%x: i32) {
  // expected-remark @below {{'affine.parallel' writes it from runs that may overlap}}
  %slot = memref.alloca() : memref<i32>
  // expected-note @below {{this is in the way}}
  affine.parallel (%i) = (0) to (4) {
    memref.store %x, %slot[] : memref<i32>
  }
  return
}

func.func @stored_later(%x: i32, %y: i32) {
  // expected-remark @below {{'async.execute' may read it after a later store}}
  %slot = memref.alloca() : memref<i32>
  memref.store %x, %slot[] : memref<i32>
  // expected-note @below {{this is in the way}}
  %done = async.execute {
    %seen = memref.load %slot[] : memref<i32>
    async.yield
  }
  memref.store %y, %slot[] : memref<i32>
  return
}

// The one store dominates the task, but runs again in the next iteration.
func.func @stored_again() {
  // expected-remark @below {{'async.execute' may read it after a later store}}
  %slot = memref.alloca() : memref<index>
  affine.for %i = 0 to 4 {
    memref.store %i, %slot[] : memref<index>
    // expected-note @below {{this is in the way}}
    %done = async.execute {
      %seen = memref.load %slot[] : memref<index>
      async.yield
    }
  }
  return
}

func.func @unknown_region(%x: i32) {
  // expected-remark @below {{'other.region' writes it, and may do so at any time}}
  %slot = memref.alloca() : memref<i32>
  // expected-note @below {{this is in the way}}
  "other.region"() ({
    memref.store %x, %slot[] : memref<i32>
  }) : () -> ()
  return
}

func.func @unknown_branch(%x: i32) -> i32 {
  // expected-remark @below {{'other.branch' cannot pass another value to its successor}}
  %slot = memref.alloca() : memref<i32>
  // expected-note @below {{this is in the way}}
  "other.branch"()[^set, ^join] : () -> ()
^set:
  memref.store %x, %slot[] : memref<i32>
  cf.br ^join
^join:
  %r = memref.load %slot[] : memref<i32>
  return %r : i32
}

func.func @carries_nothing(%x: i32, %c: i1) -> i32 {
  // expected-remark @below {{'emitc.if' writes it, and cannot carry another value}}
  %slot = memref.alloca() : memref<i32>
  // expected-note @below {{this is in the way}}
  emitc.if %c {
    memref.store %x, %slot[] : memref<i32>
  }
  %r = memref.load %slot[] : memref<i32>
  return %r : i32
}

// A loop's counter may not stand where the load does.
func.func @symbol() {
  // expected-remark @below {{'memref.load' gives an affine symbol}}
  %slot = memref.alloca() : memref<index>
  affine.for %i = 0 to 4 {
    memref.store %i, %slot[] : memref<index>
    // expected-note @below {{this is in the way}}
    %s = memref.load %slot[] : memref<index>
    %twice = affine.apply affine_map<()[s] -> (2 * s)>()[%s]
  }
  return
}
