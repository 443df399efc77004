// Maps that feed themselves, as a graph region allows, hang no pass.
// RUN: dunlin-opt --canonicalize %s | FileCheck %s --check-prefix=CANONICAL
// RUN: dunlin-opt --lower-affine %s | FileCheck %s --check-prefix=LOWERED

// CANONICAL: affine.for
// LOWERED: %[[NEXT:.*]] = arith.addi %[[NEXT]], %c1
// LOWERED: scf.for
%next = affine.apply affine_map<(d) -> (d + 1)>(%next)
%same = affine.apply affine_map<(d) -> (d)>(%same)
affine.for %i = %same to %next {
  vector.print %i : index
}
