// RUN: dunlin-opt --split-input-file --verify-diagnostics %s

func.func @counter_as_symbol(%m: memref<4xf32>) {
  // expected-note @+1 {{defined here}}
  affine.for %i = 0 to 4 {
    // expected-error @+1 {{needs operand 0 to be a symbol}}
    affine.for %j = 0 to %i {}
  }
  return
}

// -----

func.func @counter_as_symbol_of_apply() {
  // expected-note @+1 {{defined here}}
  affine.for %i = 0 to 4 {
    // expected-error @+1 {{pass it as a dimension}}
    affine.apply affine_map<()[s] -> (s + 1)>()[%i]
  }
  return
}

// -----

func.func @arithmetic_on_a_counter(%m: memref<4xf32>) {
  affine.for %i = 0 to 4 {
    // expected-note @+1 {{defined here}}
    %square = arith.muli %i, %i : index
    // expected-error @+1 {{needs operand 1 to be a dimension}}
    affine.load %m[%square] : memref<4xf32>
  }
  return
}

// -----

func.func @size_that_varies() {
  %zero = arith.constant 0 : index
  affine.for %i = 0 to 4 {
    %m = memref.alloc(%i) : memref<?xf32>
    // expected-note @+1 {{defined here}}
    %size = memref.dim %m, %zero : memref<?xf32>
    // expected-error @+1 {{needs operand 0 to be a symbol}}
    affine.if affine_set<()[s] : (s >= 0)>()[%size] {}
  }
  return
}

// -----

func.func @inputs(%i: index) {
  // expected-error @+1 {{takes 1 in (dimensions) and 1 in [symbols], but is given 2 and 0}}
  affine.apply affine_map<(d)[s] -> (d + s)>(%i, %i)
}

// -----

func.func @input_count(%i: index) {
  // expected-error @+1 {{gives 1 inputs to}}
  affine.min affine_map<(a, b) -> (a, b)>(%i)
  return
}

// -----

func.func @two_results(%i: index) {
  // expected-error @+1 {{needs a map with one result, not 2}}
  affine.apply affine_map<(d) -> (d, d)>(%i)
  return
}

// -----

func.func @no_results() {
  // expected-error @+1 {{needs a map with a result}}
  affine.max affine_map<() -> ()>()
  return
}

// -----

func.func @rank(%m: memref<4x4xf32>) {
  // expected-error @+1 {{has 1 subscripts, but memref<4x4xf32> needs 2}}
  affine.load %m[0] : memref<4x4xf32>
  return
}

// -----

func.func @lanes(%m: memref<4xf32>) {
  // expected-error @+1 {{to have the same element type}}
  affine.vector_load %m[0] : memref<4xf32>, vector<4xi32>
  return
}

// -----

func.func @locality(%m: memref<4xf32>) {
  // expected-error @+1 {{an i32 from 0 to 3}}
  affine.prefetch %m[0], read, locality<4>, data : memref<4xf32>
  return
}

// -----

func.func @dma_map(%m: memref<f32>, %n: index) {
  // expected-error @+1 {{needs an affine map named 'tag_map'}}
  "affine.dma_wait"(%m, %n) : (memref<f32>, index) -> ()
  return
}

// -----

func.func @dma_rank(%m: memref<4xf32>, %n: index) {
  // expected-error @+1 {{has 0 subscripts, but memref<4xf32> needs 1}}
  affine.dma_wait %m[], %n : memref<4xf32>
  return
}

// -----

func.func @bare_minimum(%n: index) {
  // expected-error @+1 {{expected 'min' before a map with several results}}
  affine.for %i = 0 to affine_map<()[s] -> (s, 4)>()[%n] {}
}

// -----

func.func @step() {
  // expected-error @+1 {{expected a positive step}}
  affine.for %i = 0 to 4 step 0 {}
  return
}

// -----

func.func @no_else(%x: f32) {
  // expected-error @+1 {{has results, so it needs an else}}
  affine.if affine_set<() : (0 == 0)>() -> f32 { affine.yield %x : f32 }
  return
}

// -----

func.func @bounds() {
  // expected-error @+1 {{needs 2 upper bounds, one for each counter}}
  affine.parallel (%i, %j) = (0, 0) to (4) {}
  return
}

// -----

func.func @reduction(%x: f32) {
  // expected-error @+1 {{cannot reduce f32 with "addi"}}
  affine.parallel (%i) = (0) to (4) reduce ("addi") -> f32 { affine.yield %x : f32 }
  return
}

// -----

func.func @yield(%x: f32) {
  affine.parallel (%i) = (0) to (4) {
    // expected-error @+1 {{its parent takes 0}}
    affine.yield %x : f32
  }
  return
}

// -----

func.func @size(%i: index) {
  // expected-error @+1 {{needs positive sizes, not 0}}
  %d:2 = affine.delinearize_index %i into (0) : index, index
  return
}

// -----

func.func @sizes(%i: index) {
  // expected-error @+1 {{has 3 indices and 1 sizes}}
  affine.linearize_index [%i, %i, %i] by (2) : index
  return
}
