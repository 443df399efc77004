// Dominance and post-dominance, in every kind of region and across nested ones.
#ifndef DUNLIN_ANALYSIS_DOMINANCE_H
#define DUNLIN_ANALYSIS_DOMINANCE_H

#include "dunlin/ir/op.h"

DUN_BEGIN

// The kind that a region declares, except that one of several blocks is always a CFG.
static inline DunRegionKind dun_region_kind(const DunRegion *region) {
  return !region || dun_block_count(region) > 1 ? DUN_CFG : dun_region_def(region)->kind;
}

// The tree of one region's blocks. Its arrays are indexed by dun_block_index.
typedef struct DunDomNode {
  DunBlock *block;
  struct DunDomNode *parent;          // the immediate dominator; NULL for a root or if unreachable
  struct DunDomNode *child, *sibling; // its children, in reverse post-order of the region
  uint32_t enter, leave;              // its place in a walk of the tree; both 0 if unreachable
  uint32_t depth;
} DunDomNode;

// A cache of trees, each built when first asked about. Zero it, and set `post` for post-dominance.
// A tree stays good while its region's blocks and branches do not change.
typedef struct DunDominance {
  bool post;
  DunMap trees;
  DunArena arena;
} DunDominance;
void dun_dominance_free(DunDominance *dominance);
void dun_dominance_forget(DunDominance *dominance, const DunRegion *region);

const DunDomNode *dun_dom_node(DunDominance *dominance, const DunBlock *block);
static inline bool dun_is_reachable(DunDominance *dominance, const DunBlock *block) {
  return dun_dom_node(dominance, block)->leave != 0;
}

// A block dominates itself and what its ops hold. Every block dominates an unreachable one.
bool dun_block_dominates(DunDominance *dominance, const DunBlock *a, const DunBlock *b);
// Strictly: an op dominates itself only in a graph region. It dominates the ops that it holds.
// For post-dominance, an early exit between the two is a way round `a`.
bool dun_op_dominates(DunDominance *dominance, const DunOp *a, const DunOp *b);
// Whether `user` may use the value, isolation aside.
bool dun_value_dominates(DunDominance *dominance, const DunValue *value, const DunOp *user);

// Appends the region's reachable blocks, each before its successors except along back edges.
void dun_reverse_post_order(DunBlockVector *blocks, const DunRegion *region);

// Orders a block's ops so that each comes after those whose results it uses, in its regions too,
// and appends them to `order`; a terminator stays last. Where cycles prevent that, it breaks them
// at their first op, appends one of them to `cycle` (each op uses the next), and returns false.
bool dun_topological_order(const DunBlock *block, DunOpVector *order, DunOpVector *cycle);
// Adds notes that walk such a cycle to a diagnostic about its first op.
DunDiagnostic *dun_note_cycle(DunDiagnostic *diagnostic, const DunOpVector *cycle);

DUN_END
#endif
