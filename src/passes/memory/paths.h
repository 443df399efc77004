// All the control flow inside one isolated op as a single graph: branches, region edges and exits.
//
// The graph's nodes are stretches: runs of ops that start a block, or follow an op with regions.
// An op dominates both its regions and what follows it, so the graph's dominator tree is the IR's.
// Stretches, and the points in them, are numbered in a pre-order of that tree, with an op's regions
// before what follows it. So whatever a point dominates is one range of numbers.
//
// An op's mark is its point, and a block's is its first stretch. Isolated ops are not entered.
#ifndef DUNLIN_PASSES_MEMORY_PATHS_H
#define DUNLIN_PASSES_MEMORY_PATHS_H

#include "dunlin/rewrite/pass.h"

typedef DUN_VECTOR(uint32_t) DunNumbers;

// An op, or the start of a stretch. Point 0 stands for none.
typedef struct DunPoint {
  DunOp *op; // NULL at the start of a stretch
  uint32_t stretch;
  uint32_t after; // the stretch that follows the op's regions; 0 if it enters none
} DunPoint;

typedef enum DunStart { DUN_AT_BLOCK, DUN_AT_REGION, DUN_AFTER_OP } DunStart;

typedef struct DunStretch {
  DunBlock *block;
  DunStart start;
  uint32_t owner;       // the point of the op whose region it starts, or that it follows
  uint32_t first, last; // its points
  uint32_t end;         // the first stretch that it does not dominate
  uint32_t level;       // in the dominator tree
  uint32_t depth;       // of its region
  // The start of the closest region around it that does not run in line with its op, and of the
  // closest that may run after its op has completed.
  uint32_t apart, late;
  uint32_t outgoing, incoming; // the first arc from it, and the last to it
  bool unordered;              // the order of the ops in its region means nothing
  bool unreachable;
  bool sealed; // control comes to it in some way that cannot be given more values
} DunStretch;

// Arcs are in the order of their sources. Arc 0 stands for none.
typedef struct DunArc {
  uint32_t from, to;
  uint32_t next; // the one before it with the same target
} DunArc;

typedef struct DunPaths {
  DUN_VECTOR(DunPoint) points;
  DUN_VECTOR(DunStretch) stretches; // the last is empty, and only ends ranges
  DUN_VECTOR(DunArc) arcs;
  DunOp *scope;
  DunOpVector isolated; // the ops that were not entered
} DunPaths;

// Calls `work` with the paths of `root`, and of each isolated op in it, if that holds an op that is
// `wanted`.
void dun_for_each_scope(DunPassRun *run, DunOp *root, bool (*wanted)(const DunOp *op),
                        void (*work)(DunPassRun *run, DunPaths *paths));
// Traces them again, after a change.
void dun_trace_paths(DunPaths *paths);

static inline DunStretch *dun_stretch_at(const DunPaths *paths, uint32_t point) {
  return &paths->stretches.items[paths->points.items[point].stretch];
}
// The first later point that this one does not dominate.
static inline uint32_t dun_reach_of(const DunPaths *paths, uint32_t point) {
  return paths->stretches.items[dun_stretch_at(paths, point)->end].first;
}
static inline DunOp *dun_owner_of(const DunPaths *paths, uint32_t stretch) {
  return paths->points.items[paths->stretches.items[stretch].owner].op;
}

#endif
