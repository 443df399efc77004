// SSA form for variables that are written at some points of a DunPaths.
//
// A variable has a version for each write, and for each stretch where two versions merge. Making a
// variable takes time in proportion to those, however large the graph is, and
// finding the version at a point is a binary search.
#ifndef DUNLIN_PASSES_MEMORY_VERSIONS_H
#define DUNLIN_PASSES_MEMORY_VERSIONS_H

#include "passes/memory/paths.h"

// Version 0 stands for what every variable holds before its first write. Its point is 0.
typedef struct DunVersion {
  uint32_t point;
  uint32_t previous; // the closest version that dominates it
  bool is_merge, live;
} DunVersion;

// From this point up to the next bound, a variable has this version.
typedef struct DunBound {
  uint32_t point, version;
} DunBound;

typedef struct DunVariable {
  DunSpan versions, bounds; // both in the order of their points
  bool cyclic;              // some write may run twice
} DunVariable;

// Set `paths`, and zero the rest.
typedef struct DunVersions {
  const DunPaths *paths;
  DUN_VECTOR(DunVersion) versions;
  DUN_VECTOR(DunBound) bounds;
  uint32_t *levels, *lowest; // by arc, and a binary tree of their minima
  size_t leaves;
  uint32_t *seen, stamp; // by stretch
  DunNumbers work, taken, keys;
} DunVersions;
void dun_versions_free(DunVersions *versions);

// `writes` are points, in any order. The variable is made anew whenever control passes `home`.
DunVariable dun_make_variable(DunVersions *versions, const DunNumbers *writes, uint32_t home);
// The version just after a point.
uint32_t dun_version_at(const DunVersions *versions, const DunVariable *variable, uint32_t point);
// Marks a version live, and those that merge into it. If writes are `partial`, each also keeps the
// one before it live.
void dun_keep_version(DunVersions *versions, const DunVariable *variable, uint32_t version,
                      bool partial);

#endif
