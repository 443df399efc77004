#include "dunlin/analysis/flow.h"

static const DunFlow *flow_of(const DunOp *op) {
  return op ? dun_op_methods(op, &dun_flow_interface) : NULL;
}

DunOp *dun_exit_target(const DunOp *op) {
  const DunExit *exit =
      dun_has_trait(op, DUN_TERMINATOR) ? dun_op_methods(op, &dun_exit_interface) : NULL;
  return exit ? exit->target(op) : NULL;
}

void dun_collect_exits(DunOpVector *exits, const DunOp *op) {
  const DunFlow *flow = flow_of(op);
  if (flow && flow->exits)
    flow->exits(op, exits);
  if (flow || !dun_op_methods(op, &dun_function_interface))
    return;
  DUN_EACH_NESTED (inner, op)
    if (dun_exit_target(inner) == op)
      DUN_PUSH(exits, inner);
}

bool dun_entry_edges(DunOp *op, const DunAttr *constants, bool all, DunEdges *edges) {
  const DunFlow *flow = flow_of(op);
  if (flow)
    flow->edges(op, op, constants, all, edges);
  return flow;
}

static bool exit_edges(DunOp *op, const DunExit *exit, DunEdges *edges) {
  DunOp *target = exit->target(op);
  const DunFlow *flow = flow_of(target);
  if (!target || (exit->repeats && !(flow && flow->repeat)))
    return false;
  if (exit->repeats)
    flow->repeat(target, op, exit->group, edges);
  else
    DUN_PUSH(edges, (DunEdge){op, target, NULL, exit->group});
  return true;
}

bool dun_terminator_edges(DunOp *terminator, const DunAttr *constants, bool all, DunEdges *edges) {
  const DunExit *exit = dun_op_methods(terminator, &dun_exit_interface);
  if (exit)
    return exit_edges(terminator, exit, edges);
  if (dun_has_trait(terminator, DUN_DEAD_END))
    return true;
  DunOp *owner = dun_parent(terminator);
  const DunFlow *flow = flow_of(owner);
  if (!flow || dun_has_trait(terminator, DUN_UNREGISTERED))
    return false;
  flow->edges(owner, terminator, constants, all, edges);
  return true;
}

// The op that ends a block and gives control back to the block's own op, or NULL.
static DunOp *ordinary_terminator(const DunBlock *block) {
  DunOp *last = dun_last_op(block);
  bool ordinary = last && dun_has_trait(last, DUN_TERMINATOR | DUN_UNREGISTERED) &&
                  !dun_successor_count(last) && !dun_op_methods(last, &dun_exit_interface);
  return ordinary ? last : NULL;
}

bool dun_all_edges(DunOp *op, DunEdges *edges) {
  const DunFlow *flow = flow_of(op);
  if (!flow)
    return false;
  flow->edges(op, op, NULL, true, edges);
  bool known = true;
  DUN_EACH_REGION (region, op)
    DUN_EACH_BLOCK (block, region) {
      DunOp *terminator = ordinary_terminator(block);
      if (terminator)
        known &= dun_terminator_edges(terminator, NULL, true, edges);
    }
  DunOpVector exits = {0};
  dun_collect_exits(&exits, op);
  for (size_t i = 0; i < exits.count; i++)
    known &= dun_terminator_edges(exits.items[i], NULL, true, edges);
  dun_free(exits.items);
  return known;
}

DunSpan dun_edge_operands(const DunEdge *edge) {
  return dun_operand_group(edge->from, edge->group);
}

DunValue *dun_edge_receiver(const DunEdge *edge, size_t index) {
  return edge->to ? dun_argument(dun_entry_block(edge->to), edge->first + index)
                  : dun_result(edge->owner, edge->first + index);
}

bool dun_region_repeats(const DunRegion *region) {
  DunOp *op = dun_region_op(region);
  if (dun_op_methods(op, &dun_loop_interface) || dun_region_def(region)->timing == DUN_CONCURRENT)
    return true;
  DunEdges edges = {0};
  bool repeats = !dun_all_edges(op, &edges);
  // Only an edge back to the same region or an earlier one can close a cycle.
  for (size_t i = 0; i < edges.count; i++) {
    const DunEdge *edge = &edges.items[i];
    if (edge->to && edge->from != op)
      repeats |= dun_parent(edge->from) != op || edge->to <= dun_op_region(edge->from);
  }
  dun_free(edges.items);
  return repeats;
}
