// Every op comes back as it is written here, also by way of the generic form.
// RUN: grep -v '^//' %s > %t
// RUN: dunlin-opt %s | diff -B %t -
// RUN: dunlin-opt %s --mlir-print-op-generic | dunlin-opt | diff -B %t -

module {
  func.func @ops(%arg0: index, %arg1: si16) {
    %idx-5 = index.constant -5
    %idx7 = index.constant {note} 7
    %true = index.bool.constant true
    %false = index.bool.constant false
    %0 = index.sizeof
    %1 = index.add %arg0, %arg0
    %2 = index.sub %arg0, %arg0
    %3 = index.mul %arg0, %arg0
    %4 = index.divs %arg0, %arg0
    %5 = index.divu %arg0, %arg0
    %6 = index.ceildivs %arg0, %arg0
    %7 = index.ceildivu %arg0, %arg0
    %8 = index.floordivs %arg0, %arg0
    %9 = index.rems %arg0, %arg0
    %10 = index.remu %arg0, %arg0
    %11 = index.mins %arg0, %arg0
    %12 = index.minu %arg0, %arg0
    %13 = index.maxs %arg0, %arg0
    %14 = index.maxu %arg0, %arg0
    %15 = index.shl %arg0, %arg0
    %16 = index.shrs %arg0, %arg0
    %17 = index.shru %arg0, %arg0
    %18 = index.and %arg0, %arg0
    %19 = index.or %arg0, %arg0
    %20 = index.xor %arg0, %arg0
    %21 = index.casts %arg1 : si16 to index
    %22 = index.castu %arg0 : index to i64
    %23 = index.cmp eq(%arg0, %arg0)
    %24 = index.cmp ne(%arg0, %arg0)
    %25 = index.cmp slt(%arg0, %arg0)
    %26 = index.cmp sle(%arg0, %arg0)
    %27 = index.cmp sgt(%arg0, %arg0)
    %28 = index.cmp sge(%arg0, %arg0)
    %29 = index.cmp ult(%arg0, %arg0)
    %30 = index.cmp ule(%arg0, %arg0)
    %31 = index.cmp ugt(%arg0, %arg0)
    %32 = index.cmp uge(%arg0, %arg0)
    return
  }
}
