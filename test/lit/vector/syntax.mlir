// Every op comes back as it is written here, also by way of the generic form.
// RUN: grep -v '^//' %s > %t
// RUN: dunlin-opt %s | diff -B %t -
// RUN: dunlin-opt %s --mlir-print-op-generic | dunlin-opt | diff -B %t -

module {
  func.func @ops(%arg0: i32, %arg1: index, %arg2: f32, %arg3: vector<2xi32>) {
    vector.print %arg0 : i32
    vector.print %arg1 : index punctuation <no_punctuation>
    vector.print %arg3 : vector<2xi32> punctuation <comma> {note}
    vector.print punctuation <open>
    vector.print punctuation <close>
    vector.print str "a\22b"
    return
  }
}
