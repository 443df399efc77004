// --lower-dataflow: sorts each dataflow.graph into the block that holds it.
#include "dunlin/analysis/dominance.h"
#include "dunlin/dialects/dataflow.h"
#include "passes/scf/passes.h"

static bool sort_into_parent(DunRewriter *rewriter, DunOp *graph) {
  if (!dun_is(graph, &dun_dataflow_graph))
    return false;
  // In a graph region it may yield its own result, which no other value could stand for.
  const DunOp *yield = dun_last_op(dun_body(graph, 0));
  for (size_t i = 0; i < dun_operand_count(yield); i++)
    if (dun_definer(dun_operand(yield, i)) == graph)
      return false;
  DunOpVector order = {0}, cycle = {0};
  dun_topological_order(dun_body(graph, 0), &order, &cycle);
  for (size_t i = 0; order.items[i] != yield; i++)
    dun_move(rewriter, order.items[i], dun_op_block(graph), graph);
  for (size_t i = 0; i < dun_operand_count(yield); i++)
    dun_replace_uses(rewriter, dun_result(graph, i), dun_operand(yield, i));
  dun_erase(rewriter, graph);
  dun_free(order.items);
  dun_free(cycle.items);
  return true;
}

bool dun_lower_dataflow(DunRewriter *rewriter, DunOp *root) {
  return dun_scf_rewrite_each(rewriter, root, sort_into_parent);
}

static bool run_pass(DunPassRun *run, DunOp *op) {
  run->unchanged = !dun_lower_dataflow(&run->rewriter, op);
  return true;
}

const DunPassDef dun_lower_dataflow_pass = {
    .name = "lower-dataflow",
    .summary = "Sorts each dataflow.graph into the block that holds it",
    .description =
        "Each op of the graph is placed after those whose results it uses, and the graph "
        "is erased. Ops that are already in such an order keep it.",
    .local = true,
    .run = run_pass,
};
