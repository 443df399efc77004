// Edges and rewrites that the ops with regions of several dialects have in common.
#include "dialects/structured/flow.h"

enum { ELSE = 1 };

void dun_push_bare_edge(DunEdges *edges, DunOp *from, DunOp *op, DunRegion *to) {
  dun_push_edge(edges, from, op, to, DUN_NO_GROUP,
                to ? dun_argument_count(dun_entry_block(to)) : dun_result_count(op));
}

void dun_once_edges(DunOp *op, DunOp *from, const DunAttr *constants, bool all, DunEdges *edges) {
  if (from == op)
    dun_push_bare_edge(edges, op, op, dun_region(op, 0));
  else
    dun_push_edge(edges, from, op, NULL, 0, 0);
}

void dun_concurrent_edges(DunOp *op, DunOp *from, const DunAttr *constants, bool all,
                          DunEdges *edges) {
  dun_push_bare_edge(edges, from, op, dun_region(op, 0));
  dun_push_bare_edge(edges, from, op, NULL);
}

void dun_add_else(DunRewriter *rewriter, DunOp *op) {
  if (dun_body(op, ELSE))
    return;
  DunRewriter inner = *rewriter;
  inner.loc = dun_op_loc(op);
  dun_insert_at_end(&inner, dun_build_block(&inner, dun_region(op, ELSE), NULL, DUN_NO_TERMS));
  DUN_BUILD(&inner, dun_def(op)->regions[ELSE].terminator, .operands = DUN_NO_VALUES);
}

bool dun_erase_idle_else(DunRewriter *rewriter, DunOp *op) {
  DunBlock *block = dun_body(op, ELSE);
  if (!block || dun_result_count(op) ||
      !dun_is(dun_first_op(block), dun_def(op)->regions[ELSE].terminator))
    return false;
  dun_erase_block(rewriter, block);
  dun_changed(rewriter, op);
  return true;
}

void dun_replace_by_block(DunRewriter *rewriter, DunOp *op, DunBlock *block) {
  DunOp *terminator = dun_last_op(block);
  DunValueVector results = {0};
  dun_collect_operands(&results, terminator, dun_all_operands(terminator));
  dun_inline_block(rewriter, block, DUN_NO_VALUES, dun_op_block(op), op);
  dun_replace_op(rewriter, op, DUN_VALUES_OF(results));
  dun_erase(rewriter, terminator);
  dun_free(results.items);
}
