// What --lift-cf-to-scf knows of one region: its blocks, as a graph in which each loop has one way
// in.
#ifndef DUNLIN_PASSES_CFG_GRAPH_H
#define DUNLIN_PASSES_CFG_GRAPH_H

#include "dunlin/dialects/arith.h"
#include "dunlin/dialects/cf.h"
#include "dunlin/dialects/scf.h"
#include "dunlin/dialects/ub.h"

// A block. The header of a loop also stands for that loop.
typedef struct DunNode {
  DunBlock *block;
  struct DunNode *loop;    // the innermost that holds it; itself if it is a header
  struct DunNode *outer;   // of a header: the loop that holds its loop
  struct DunNode *exiting; // of a header: the only block that leaves its loop, if only one does
  uint32_t depth;          // of a header: how many loops hold it, its own included
  uint32_t order;          // an edge goes to a greater one, unless it repeats a loop
  uint32_t entries;        // how many edges come from a lesser one
  uint32_t visit;
  bool ends; // its one op is the terminator that hands control back to the region's op
} DunNode;
typedef DUN_VECTOR(DunNode *) DunNodes;

typedef struct DunGraph {
  DunRewriter rewriter;
  DunRegion *region;
  DunNodes nodes;   // by the marks of their blocks
  DunNodes ordered; // by their `order`
  DunNodes endings; // one for each kind of terminator that `ends`
  DunMap kinds;     // the same, by the hash of the terminator

  uint32_t depth; // of its deepest loop
  uint32_t visits;
  DunArena arena;
} DunGraph;

static inline DunNode *dun_node_of(const DunGraph *graph, const DunBlock *block) {
  return graph->nodes.items[block->mark];
}
static inline bool dun_is_header(const DunNode *node) { return node->loop == node; }
// The loop in whose body a block lies, or a header's whole loop.
static inline DunNode *dun_loop_around(const DunNode *node) {
  return dun_is_header(node) ? node->outer : node->loop;
}

// Erases unreachable blocks, merges endings that are alike, and gives each loop that has several
// ways in a new header, which chooses among them. With `keep_returns`, a function's own returns are
// not endings. Returns false, leaving valid IR, if loops nest deeper than `most_loops`.
bool dun_shape_graph(DunGraph *graph, size_t most_loops, bool keep_returns);
void dun_merge_endings(DunGraph *graph, bool keep_returns);
void dun_graph_free(DunGraph *graph);
bool dun_is_plain_return(const DunOp *op);

// Appends the values that a branch hands to a successor.
void dun_collect_forwarded(DunValueVector *values, const DunOp *branch, size_t successor);
// Moves all but the terminator to where the rewriter stands.
void dun_move_ops_of(DunRewriter *rewriter, DunBlock *block);
void dun_bind_block(DunRewriter *rewriter, const DunBlock *block, DunValues arguments);

// A choice among blocks, in the terms of `scf.if` or `scf.index_switch`.
typedef struct DunChoice {
  DunValue *selector; // an i1 that holds for the first of two, or an index
  DunIntVector cases; // for an index: those of all the blocks but the first, which is the default
} DunChoice;
// Builds what tells apart the successors of a `cf.cond_br` or `cf.switch`.
DunChoice dun_choice_of(DunRewriter *rewriter, const DunOp *branch);
// Builds the op round detached blocks, leaving out what does nothing, and frees the choice.
// Returns NULL if nothing is left.
DunOp *dun_build_choice(DunRewriter *rewriter, DunChoice choice, DunBlock *const *arms,
                        DunTerms results);

// Choices and labels nest only so deep, so that lifting makes no more levels than DUN_SPARE_LEVELS
// and DUN_LEVELS_PER_LOOP for each loop.
enum { DUN_DEEPEST_CHOICE = 64, DUN_MOST_LABELS = 100 };
enum { DUN_SPARE_LEVELS = 256, DUN_LEVELS_PER_LOOP = 2 };

// These two put all of a shaped graph into its entry block, and return the depth of the regions
// that they have made. The second returns -1, changing nothing, if it would need too many labels or
// the region has endings of several kinds.
size_t dun_lift_with_flags(DunGraph *graph);
int64_t dun_lift_with_exits(DunGraph *graph);

// Gives a token to each `scf.break` and `scf.continue` that a new loop could capture.
void dun_label_exits(DunRewriter *rewriter, DunOp *root);

#endif
