// DEFINE: %{draw} = dunlin-opt %s --allow-unregistered-dialect -o /dev/null
// DEFINE: %{check} = 2>&1 | python3 %S/Inputs/edges.py | FileCheck %s --check-prefix
// RUN: %{draw} --view-cfg=only=exits %{check}=EXITS
// RUN: %{draw} --view-cfg=only=diamond %{check}=CFG
// RUN: %{draw} --view-dominance=only=diamond %{check}=TREE
// RUN: %{draw} --view-dominance='only=diamond post' %{check}=POST
// RUN: %{draw} --view-dominance=only=exits %{check}=NESTED
// RUN: %{draw} --view-op-graph=only=exits %{check}=OPS
// RUN: %{draw} --view-op-graph='max-label-len=0 print-control-flow-edges' %{check}=TEXT
// RUN: %{draw} --view-cfg=max-label-len=0 %{check}=PRINTED
// RUN: %{draw} --view-dominance=max-label-len=0 %{check}=PRINTED
// RUN: not %{draw} --view-cfg=only=absent 2>&1 | FileCheck %s --check-prefix=ABSENT
// ABSENT: holds no symbol 'absent' to draw

// EXITS: cluster func.func @exits(%arg0: i1, %arg1: i32) -> i32
// EXITS: cluster scf.loop
// EXITS: cluster scf.if: then
// EXITS-DAG: [scf.loop] -> [scf.if %arg0] solid
// EXITS-DAG: [scf.if %arg0] -> [scf.break] solid
// EXITS-DAG: [scf.if %arg0] -> [%0 = arith.subi %arg1, %arg1 : i32] solid
// EXITS-DAG: [scf.break] -> [func.return %arg1 : i32] dashed
// EXITS-DAG: [scf.return %0 : i32] -> [end] dashed
// EXITS-DAG: [scf.continue] -> [scf.if %arg0] solid
// NESTED: [func.return %arg1 : i32] -> [^bb0:] dashed scf.loop
// NESTED: [scf.continue] -> [^bb0:] dashed scf.if: then
// OPS-DAG: [%arg1: i32] -> [arith.subi] solid 0
// OPS-DAG: [%arg1: i32] -> [arith.subi] solid 1
// OPS-DAG: [%0: i32] -> [scf.return] solid
// OPS-DAG: [scf.if] -> [scf.break] dotted
func.func @exits(%c: i1, %n: i32) -> i32 {
  scf.loop {
    scf.if %c { scf.break }
    %d = arith.subi %n, %n : i32
    scf.if %c { scf.return %d : i32 }
    scf.continue
  }
  return %n : i32
}

// CFG-DAG: [cf.cond_br %arg0, ^bb1, ^bb2] -> [^bb1:] solid 0
// CFG-DAG: [cf.cond_br %arg0, ^bb1, ^bb2] -> [^bb2:] solid 1
// CFG-DAG: [cf.br ^bb3] -> [^bb3:] solid
// TREE-DAG: [cf.cond_br %arg0, ^bb1, ^bb2] -> [^bb1:]
// TREE-DAG: [cf.cond_br %arg0, ^bb1, ^bb2] -> [^bb2:]
// TREE-DAG: [cf.cond_br %arg0, ^bb1, ^bb2] -> [^bb3:]
// TREE-NOT: ->
// POST-DAG: [func.return] -> [^bb0(%arg0: i1):]
// POST-DAG: [func.return] -> [^bb1:]
// POST-DAG: [func.return] -> [^bb2:]
func.func @diamond(%c: i1) {
  cf.cond_br %c, ^left, ^right
^left:
  cf.br ^join
^right:
  cf.br ^join
^join:
  return
}

// TEXT: cluster func.func @"</b>>]; x -> y \\N"()
// TEXT: node a.<b>&amp;\N\FF\0A | ">];\G = "<br/>&lt;"
// PRINTED: cluster func.func @"</b>>]; x -> y \\N"()
// PRINTED: = "<br/>&lt;"}
func.func @"</b>>]; x -> y \\N"() {
  "a.<b>&amp;\\N\FF\0A"() ({
  ^empty:
  }, {}) {"\22>];\\G" = "<br/>&lt;"} : () -> ()
  return
}
