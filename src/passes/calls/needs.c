// Nothing is needed until shown to be, so values that only feed one another are not, whether they
// go round a loop or through a recursion.
#include "passes/calls/needs.h"

#include "dunlin/analysis/effects.h"
#include "dunlin/analysis/flow.h"
#include "passes/calls/constancy.h"
#include "rewrite/regions.h"

// If `from` is needed, so is `to`.
typedef struct Arc {
  DunValue *from, *to;
  uint32_t next;
} Arc;

// Until the search ends, a value's mark has this bit, and above it the value's first arc.
enum { NEEDED = 1 };

typedef struct Search {
  DunNeeds needs;
  DUN_VECTOR(Arc) arcs;
  DunValueVector values; // needed, and not yet followed
  DunOpVector ops;       // likewise
  DunEdges edges;
} Search;

static void need_value(Search *search, DunValue *value) {
  if (!(value->mark & NEEDED))
    DUN_PUSH(&search->values, value);
  value->mark |= NEEDED;
}

static void need_op(Search *search, DunOp *op) {
  if (!dun_is_needed(&search->needs, op))
    DUN_PUSH(&search->ops, op);
  search->needs.flags.items[op->mark] = true;
}

static void need_arguments(Search *search, const DunBlock *block) {
  for (size_t i = 0; i < dun_argument_count(block); i++)
    need_value(search, dun_argument(block, i));
}

// ---- Arcs ----

static void add_arc(Search *search, DunValue *from, DunValue *to) {
  DUN_PUSH(&search->arcs, (Arc){from, to, from->mark >> 1});
  from->mark = (uint32_t)search->arcs.count << 1 | (from->mark & NEEDED);
}

static void forward(Search *search, const DunOp *op, size_t operand, DunValue *receiver) {
  search->needs.flags.items[op->mark + 1 + operand] = true;
  add_arc(search, receiver, dun_operand(op, operand));
}

static void forward_all(Search *search, const DunOp *op, DunSpan span, DunValue *const *receivers) {
  for (size_t i = 0; i < span.count; i++)
    forward(search, op, span.first + i, receivers[i]);
}

static void link_blocks(Search *search, const DunRegion *region) {
  DUN_EACH_BLOCK (block, region) {
    if (dun_has_plain_predecessors(block))
      DUN_EACH_USE (use, block) {
        const DunBranch *branch = dun_op_methods(dun_user(use), &dun_branch_interface);
        forward_all(search, dun_user(use),
                    branch->forwarded(dun_user(use), dun_successor_index(use)),
                    dun_arguments(block).items);
      }
    else if (dun_previous_block(block))
      need_arguments(search, block);
  }
}

static void link_edge(Search *search, const DunEdge *edge) {
  if (edge->group == DUN_NO_GROUP) {
    if (edge->to && dun_entry_block(edge->to))
      need_arguments(search, dun_entry_block(edge->to));
    for (size_t i = 0; !edge->to && i < dun_result_count(edge->owner); i++)
      need_value(search, dun_result(edge->owner, i));
    return;
  }
  const DunEdge *twin = NULL; // which forwards the same operands
  for (const DunEdge *at = edge; !twin && at != search->edges.items && at[-1].from == edge->from;)
    if ((--at)->group == edge->group)
      twin = at;
  DunSpan span = dun_edge_operands(edge);
  for (size_t i = 0; i < span.count; i++) {
    forward(search, edge->from, span.first + i, dun_edge_receiver(edge, i));
    if (twin) {
      add_arc(search, dun_edge_receiver(edge, i), dun_edge_receiver(twin, i));
      add_arc(search, dun_edge_receiver(twin, i), dun_edge_receiver(edge, i));
    }
  }
}

static void link_regions(Search *search, DunOp *op) {
  DUN_EACH_REGION (region, op)
    link_blocks(search, region);
  const DunFlow *flow = dun_op_methods(op, &dun_flow_interface);
  search->edges.count = 0;
  if (flow && flow->carries_values && dun_all_edges(op, &search->edges))
    for (size_t i = 0; i < search->edges.count; i++)
      link_edge(search, &search->edges.items[i]);
}

// ---- Functions ----

static bool may_trim(const DunCallNode *node) {
  if (!dun_has_known_callers(node))
    return false;
  const DunFunction *function = dun_op_methods(node->function, &dun_function_interface);
  DUN_EACH_BLOCK (block, dun_region(node->function, 0)) {
    const DunOp *last = dun_last_op(block);
    if (!last || !(dun_is(last, function->returns) || dun_successor_count(last) ||
                   dun_has_trait(last, DUN_DEAD_END) || dun_exit_target(last)))
      return false;
  }
  for (const DunCallEdge *edge = node->callers; edge; edge = edge->next_caller)
    if (dun_region_count(edge->call) || dun_successor_count(edge->call))
      return false;
  return true;
}

static void link_function(Search *search, const DunCallNode *node) {
  DunTerms types = dun_results_of(dun_property(node->function, DUN_FUNCTION_TYPE));
  DunValue **results = dun_allocate((types.count + 1) * sizeof(DunValue *));
  for (size_t i = 0; i < types.count; i++)
    results[i] = dun_placeholder_create(types.items[i], dun_unknown_loc());
  results[types.count] = NULL;
  search->needs.results[node->index] = results;

  for (const DunCallEdge *edge = node->callers; edge; edge = edge->next_caller) {
    forward_all(search, edge->call, dun_call_arguments(edge->call),
                dun_arguments(dun_body(node->function, 0)).items);
    for (size_t i = 0; i < types.count; i++)
      add_arc(search, dun_result(edge->call, i), results[i]);
  }
  DunOpVector returns = {0};
  dun_collect_returns(&returns, node->function);
  for (size_t i = 0; i < returns.count; i++)
    forward_all(search, returns.items[i], dun_returned_operands(returns.items[i]), results);
  dun_free(returns.items);
}

// ---- The search ----

// An exit is not among them: it matters only if the op that it goes to does.
static bool has_lasting_effects(const DunOp *op) {
  unsigned effects = op->region_count ? dun_shallow_effects(op) : dun_own_effects(op);
  return effects & DUN_LASTING_EFFECTS & ~(unsigned)DUN_MAY_EXIT;
}

// It leaves each block's mark saying whether the block can run.
static void clear_marks(Search *search, DunOp *op, bool runs) {
  op->mark = (uint32_t)search->needs.flags.count;
  DUN_RESERVE(&search->needs.flags, dun_operand_count(op) + 1);
  memset(search->needs.flags.items + op->mark, false, dun_operand_count(op) + 1);
  search->needs.flags.count += dun_operand_count(op) + 1;
  for (size_t i = 0; i < dun_result_count(op); i++)
    dun_result(op, i)->mark = 0;
  DUN_EACH_REGION (region, op)
    DUN_EACH_BLOCK (block, region) {
      block->mark = runs && block->mark;
      for (size_t i = 0; i < dun_argument_count(block); i++)
        dun_argument(block, i)->mark = 0;
    }
}

static void follow_op(Search *search, const DunOp *op) {
  const bool *forwarded = search->needs.flags.items + op->mark + 1;
  for (size_t i = 0; i < dun_operand_count(op); i++)
    if (!forwarded[i])
      need_value(search, dun_operand(op, i));
  need_op(search, dun_parent(op));
}

static void follow_regions(Search *search, const DunOp *op) {
  DUN_EACH_REGION (region, op)
    DUN_EACH_BLOCK (block, region)
      if (dun_last_op(block) &&
          dun_has_trait(dun_last_op(block), DUN_TERMINATOR | DUN_UNREGISTERED))
        need_op(search, dun_last_op(block));
  DunOpVector exits = {0};
  dun_collect_exits(&exits, op);
  for (size_t i = 0; i < exits.count; i++)
    need_op(search, exits.items[i]);
  dun_free(exits.items);
}

static void follow_all(Search *search) {
  while (search->values.count || search->ops.count)
    if (search->values.count) {
      const DunValue *value = DUN_POP(&search->values);
      if (dun_definer(value))
        need_op(search, dun_definer(value));
      for (uint32_t at = value->mark >> 1; at; at = search->arcs.items[at - 1].next)
        need_value(search, search->arcs.items[at - 1].to);
    } else {
      const DunOp *op = DUN_POP(&search->ops);
      follow_op(search, op);
      if (op->region_count)
        follow_regions(search, op);
    }
}

DunNeeds dun_find_needs(DunOp *root) {
  Search search = {{dun_call_graph(root)}};
  const DunCallGraph *graph = &search.needs.graph;
  search.needs.results = dun_allocate_zeroed(graph->nodes.count + 1, sizeof(DunValue **));
  DunOpVector holders = {0};
  dun_free(dun_find_constants(root, graph).items);
  clear_marks(&search, root, true);
  search.needs.flags.items[root->mark] = true;
  DUN_PUSH(&holders, root);
  DUN_EACH_NESTED (op, root) {
    bool runs = dun_op_block(op)->mark;
    clear_marks(&search, op, runs);
    if (op->region_count)
      DUN_PUSH(&holders, op);
    if (dun_has_trait(op, DUN_SYMBOL) || (runs && has_lasting_effects(op)))
      need_op(&search, op);
  }
  for (size_t i = 0; i < holders.count; i++)
    link_regions(&search, holders.items[i]);
  for (size_t i = 0; i < graph->nodes.count; i++)
    if (may_trim(&graph->nodes.items[i]))
      link_function(&search, &graph->nodes.items[i]);
  follow_regions(&search, root);
  follow_all(&search);
  for (size_t i = 0; i < search.arcs.count; i++)
    search.arcs.items[i].from->mark &= NEEDED;
  dun_free(holders.items);
  dun_free(search.arcs.items);
  dun_free(search.values.items);
  dun_free(search.ops.items);
  dun_free(search.edges.items);
  return search.needs;
}

void dun_needs_free(DunNeeds *needs) {
  for (size_t i = 0; i < needs->graph.nodes.count; i++) {
    for (DunValue **result = needs->results[i]; result && *result; result++)
      dun_placeholder_destroy(*result);
    dun_free(needs->results[i]);
  }
  dun_free(needs->results);
  dun_free(needs->flags.items);
  dun_call_graph_free(&needs->graph);
}
