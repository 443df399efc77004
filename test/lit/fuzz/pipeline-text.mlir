// RUN: dunlin-opt %s --dump-pass-pipeline -o /dev/null --symbol-privatize='exclude="a)b"' 2>&1 \
// RUN:   | FileCheck %s
// CHECK: symbol-privatize{exclude="a)b"}

// RUN: not dunlin-opt %s --allow-unregistered-dialect --pass-pipeline='any(a b(cse))' 2>&1 \
// RUN:   | FileCheck %s --check-prefix=ANCHOR
// ANCHOR: 'a b' in the pipeline is not an op's name
