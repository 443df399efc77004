// A file with a byte order mark, CRLF, tabs and accents runs as a clean one does.
// RUN: printf '\357\273\277' > %t
// RUN: sed 's/$/\r/; s/^  /\t/' %s >> %t
// RUN: not dunlin-run %t -e café 2>&1 | FileCheck %s --match-full-lines
// RUN: not dunlin-run -e café < %t 2>&1 | FileCheck %s --match-full-lines
func.func @"café"() {
  // CHECK: crème brûlée
  vector.print str "crème brûlée\n"
  %false = arith.constant false
  // CHECK-NEXT: {{.*}}:[[@LINE+1]]:2: error: {{.*}}déjà vu{{.*}}
  cf.assert %false, "déjà vu"
  return
}
