// Checking what control carries: along branches and region edges, by early exits, and in dataflow.
#include "analysis/verifier/checks.h"
#include "dunlin/analysis/dominance.h"
#include "dunlin/analysis/effects.h"

static bool check_branch(const DunOp *op, const DunBranch *branch) {
  for (size_t i = 0; i < dun_successor_count(op); i++) {
    DunSpan span = branch->forwarded(op, i);
    const DunBlock *target = dun_successor(op, i);
    if (span.count != dun_argument_count(target))
      return dun_op_error(op, "passes %u value%s to successor #%zu, which takes %zu", span.count,
                          dun_plural(span.count), i, dun_argument_count(target));
    for (size_t j = 0; j < span.count; j++)
      if (dun_operand_type(op, span.first + j) != dun_type_of(dun_argument(target, j)))
        return dun_op_error(op, "passes %s as argument #%zu of successor #%zu, which takes %s",
                            dun_spell(dun_operand_type(op, span.first + j)), j, i,
                            dun_spell(dun_type_of(dun_argument(target, j))));
  }
  return true;
}

// Why an exit may not leave a region of `op` for a target further out, or NULL if it may.
static const char *barrier(const DunOp *op, const DunRegion *region) {
  DunTiming timing = dun_region_def(region)->timing;
  if (dun_has_trait(op, DUN_UNREGISTERED))
    return "nothing is known about it";
  if (dun_has_trait(op, DUN_ISOLATED))
    return "it is isolated from above";
  if (timing == DUN_CONCURRENT)
    return "its iterations may run at the same time";
  if (timing == DUN_DEFERRED)
    return "its region may run after it has completed";
  return dun_has_trait(op, DUN_PASSES_EXITS) ? NULL : "it does not let exits through";
}

static bool check_exit(const DunOp *op, const DunExit *exit) {
  const DunOp *target = exit->target(op);
  if (!target || target == op || !dun_encloses(target, op))
    return dun_op_error(op, "has no enclosing op to go to");
  for (const DunOp *inner = op, *crossed; (crossed = dun_parent(inner)) != target;
       inner = crossed) {
    const char *reason = barrier(crossed, dun_op_region(inner));
    if (reason)
      return dun_emit(
          dun_note(dun_diagnose_op(op, DUN_ERROR, "cannot cross '%s' on its way to '%s'",
                                   dun_op_name(crossed), dun_op_name(target)),
                   dun_op_loc(crossed), "no exit leaves this op, because %s", reason));
  }
  const DunFlow *flow = dun_op_methods(target, &dun_flow_interface);
  const DunFunction *function = dun_op_methods(target, &dun_function_interface);
  if (exit->repeats && !(flow && flow->repeat))
    return dun_op_error(op, "cannot repeat '%s', which is not a loop", dun_op_name(target));
  if (function ? !function->returns : !(flow && flow->exits))
    return dun_op_error(op, "cannot go to '%s', which takes no exits", dun_op_name(target));
  return !function ||
         dun_verify_operand_types(op, dun_operand_group(op, exit->group),
                                  dun_results_of(dun_property(target, DUN_FUNCTION_TYPE)),
                                  "the function's return");
}

bool dun_check_control(const DunOp *op) {
  const DunBranch *branch = dun_op_methods(op, &dun_branch_interface);
  const DunExit *exit = dun_op_methods(op, &dun_exit_interface);
  return (!branch || check_branch(op, branch)) && (!exit || check_exit(op, exit));
}

bool dun_check_token_use(const DunOp *op, size_t operand) {
  const DunExit *exit = dun_op_methods(op, &dun_exit_interface);
  DunSpan forwarded = exit ? dun_operand_group(op, exit->group) : dun_all_operands(op);
  return operand - forwarded.first >= forwarded.count ||
         dun_op_error(op,
                      "cannot take a token as operand #%zu: a token only names the target of an "
                      "exit, and is never forwarded",
                      operand);
}

static bool edge_error(const DunEdge *edge, DunDiagnostic *error) {
  const char *owner = edge->from == edge->owner ? "this op" : dun_op_name(edge->owner);
  const char *quote = edge->from == edge->owner ? "" : "'";
  if (edge->to)
    dun_put_format(&error->message, " (going to the region '%s' of %s%s%s)",
                   dun_region_def(edge->to)->name, quote, owner, quote);
  else
    dun_put_format(&error->message, " (going to the results of %s%s%s)", quote, owner, quote);
  if (edge->from != edge->owner)
    dun_note(error, dun_op_loc(edge->owner), "the '%s' is here", owner);
  return dun_emit(error);
}

static bool check_edge(const DunEdge *edge) {
  if (edge->to && !dun_entry_block(edge->to))
    return dun_op_error(edge->owner, "needs a block in its region '%s'",
                        dun_region_def(edge->to)->name);
  size_t all =
      edge->to ? dun_argument_count(dun_entry_block(edge->to)) : dun_result_count(edge->owner);
  size_t wanted = all - DUN_MIN(all, edge->first);
  DunSpan span = dun_edge_operands(edge);
  if (span.count != wanted)
    return edge_error(edge,
                      dun_diagnose_op(edge->from, DUN_ERROR,
                                      "passes %u value%s where %zu %s needed", span.count,
                                      dun_plural(span.count), wanted, wanted == 1 ? "is" : "are"));
  for (size_t i = 0; i < span.count; i++) {
    DunType given = dun_operand_type(edge->from, span.first + i),
            taken = dun_type_of(dun_edge_receiver(edge, i));
    if (given != taken)
      return edge_error(edge, dun_diagnose_op(edge->from, DUN_ERROR,
                                              "passes %s as value #%zu, where %s is needed",
                                              dun_spell(given), i, dun_spell(taken)));
  }
  return true;
}

bool dun_check_edges(const DunOp *op, DunEdges *edges) {
  edges->count = 0;
  dun_all_edges((DunOp *)op, edges);
  for (size_t i = 0; i < edges->count; i++)
    if (!check_edge(&edges->items[i]))
      return false;
  return true;
}

bool dun_check_dataflow(const DunRegion *region) {
  const DunBlock *block = dun_entry_block(region);
  DUN_EACH_OP (op, block)
    if (dun_effects(op, DUN_MEMORY_EFFECTS | DUN_ACTS | DUN_MAY_EXIT))
      return dun_op_error(op, "may have side effects, so it cannot stand in a dataflow region, "
                              "where order means nothing");
  DunOpVector order = {0}, cycle = {0};
  bool sorted = dun_topological_order(block, &order, &cycle) ||
                dun_emit(dun_note_cycle(
                    dun_diagnose_op(cycle.items[0], DUN_ERROR,
                                    "depends on itself, which a dataflow region does not allow"),
                    &cycle));
  dun_free(order.items);
  dun_free(cycle.items);
  return sorted;
}
