// Bytecode may give a group of resources any name.
// RUN: dunlin-opt %s --emit-bytecode | dunlin-opt | dunlin-opt | FileCheck %s

// CHECK: "two words": {
// CHECK-NEXT: key: true
module {}
{-# external_resources: {"two words": {key: true}} #-}
