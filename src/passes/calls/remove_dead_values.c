// --remove-dead-values: erasing what needs.c finds that nothing needs.
//
// Things go in the order of the text. An operand whose value has gone is NULL until its turn comes.
#include "dunlin/analysis/flow.h"
#include "dunlin/rewrite/carried.h"
#include "dunlin/rewrite/supplies.h"
#include "passes/calls/canonical_flow.h"
#include "passes/calls/needs.h"
#include "passes/calls/passes.h"
#include "rewrite/regions.h"

enum { CANONICALIZE }; // options
enum { ERASED };       // statistics
enum { POISON = 2 };   // the mark of a value that this pass built

typedef struct Sweep {
  DunPassRun *run;
  DunOp *root;
  DunNeeds needs;
  DUN_VECTOR(bool) dead;
  DunValueVector values;
  DunTermVector terms;
} Sweep;

// ---- Signatures ----

// Fills in `dead`, and says whether any is.
static bool find_dead(Sweep *sweep, DunValues values) {
  sweep->dead.count = 0;
  bool any = false;
  for (size_t i = 0; i < values.count; i++) {
    DUN_PUSH(&sweep->dead, !values.items[i]->mark);
    any |= !values.items[i]->mark;
  }
  return any;
}

// It lasts until the next call.
static DunTerms live_terms(Sweep *sweep, DunTerms all) {
  sweep->terms.count = 0;
  for (size_t i = 0; i < all.count; i++)
    if (!sweep->dead.items[i])
      DUN_PUSH(&sweep->terms, all.items[i]);
  return DUN_TERMS_OF(sweep->terms);
}

static DunValues live_operands(Sweep *sweep, const DunOp *op, DunSpan span) {
  sweep->values.count = 0;
  for (size_t i = 0; i < span.count; i++)
    if (!sweep->dead.items[i])
      DUN_PUSH(&sweep->values, dun_operand(op, span.first + i));
  return DUN_VALUES_OF(sweep->values);
}

// Trims a function's or a call's list of attribute dictionaries.
static void trim_attrs(Sweep *sweep, DunOp *op, const char *name) {
  DunContext *context = dun_op_context(op);
  DunAttr list = dun_op_attr(op, dun_text(name));
  if (!dun_has_kind(list, DUN_ATTR_ARRAY) || list->count != sweep->dead.count)
    return;
  DunTerms live = live_terms(sweep, dun_children(list));
  bool any = false;
  for (size_t i = 0; i < live.count; i++)
    any |= dun_entry_count(live.items[i]) > 0;
  dun_op_set_attr(op, dun_name(context, name), any ? dun_array_attr(context, live) : NULL);
}

static DunValues results_of(const Sweep *sweep, const DunCallNode *node) {
  DunType type = dun_property(node->function, DUN_FUNCTION_TYPE);
  return dun_values(sweep->needs.results[node->index], dun_results_of(type).count);
}

static void trim_arguments(Sweep *sweep, const DunCallNode *node) {
  DunRewriter *rewriter = &sweep->run->rewriter;
  DunOp *function = node->function;
  if (!find_dead(sweep, dun_arguments(dun_body(function, 0))))
    return;
  for (const DunCallEdge *edge = node->callers; edge; edge = edge->next_caller) {
    const DunCall *call = dun_op_methods(edge->call, &dun_call_interface);
    dun_set_group(rewriter, edge->call, call->arguments,
                  live_operands(sweep, edge->call, dun_call_arguments(edge->call)));
    trim_attrs(sweep, edge->call, "arg_attrs");
  }
  trim_attrs(sweep, function, "arg_attrs");
  dun_block_erase_arguments(dun_body(function, 0), sweep->dead.items);
  DunType type = dun_property(function, DUN_FUNCTION_TYPE);
  dun_set_property(rewriter, function, DUN_FUNCTION_TYPE,
                   dun_function_type(rewriter->context, live_terms(sweep, dun_inputs_of(type)),
                                     dun_results_of(type)));
}

static void trim_returns(Sweep *sweep, DunOp *function) {
  DunOpVector returns = {0};
  dun_collect_returns(&returns, function);
  for (size_t i = 0; i < returns.count; i++) {
    DunOp *op = returns.items[i];
    const DunExit *exit = dun_op_methods(op, &dun_exit_interface);
    dun_set_group(&sweep->run->rewriter, op, exit ? exit->group : 0,
                  live_operands(sweep, op, dun_returned_operands(op)));
  }
  dun_free(returns.items);
}

static void trim_results(Sweep *sweep, const DunCallNode *node) {
  DunRewriter *rewriter = &sweep->run->rewriter;
  DunOp *function = node->function;
  if (!find_dead(sweep, results_of(sweep, node)))
    return;
  trim_returns(sweep, function);
  for (const DunCallEdge *edge = node->callers; edge; edge = edge->next_caller) {
    trim_attrs(sweep, edge->call, "res_attrs");
    uint32_t mark = edge->call->mark;
    dun_change_results(rewriter, edge->call, sweep->dead.items, DUN_NO_TERMS)->mark = mark;
  }
  trim_attrs(sweep, function, "res_attrs");
  DunType type = dun_property(function, DUN_FUNCTION_TYPE);
  dun_set_property(rewriter, function, DUN_FUNCTION_TYPE,
                   dun_function_type(rewriter->context, dun_inputs_of(type),
                                     live_terms(sweep, dun_results_of(type))));
}

// ---- Regions ----

static bool is_dead(void *data, const DunValue *receiver) { return !receiver->mark; }

// Keeps the dead values that an op carries, and gives them poison to carry. False if it cannot.
static bool poison_carried(Sweep *sweep, DunOp *op) {
  DunRewriter *rewriter = &sweep->run->rewriter;
  const DunPoisonSupply *poison = dun_supplied(rewriter->context, &dun_poison_supply_interface);
  DunEdges edges = {0};
  bool known = poison && dun_all_edges(op, &edges);
  for (size_t i = 0; known && i < edges.count; i++) {
    const DunEdge *edge = &edges.items[i];
    DunSpan span = edge->group == DUN_NO_GROUP ? dun_span(0, 0) : dun_edge_operands(edge);
    for (size_t k = 0; k < span.count; k++) {
      const DunValue *receiver = dun_edge_receiver(edge, k);
      const DunValue *given = dun_operand(edge->from, span.first + k);
      if (receiver->mark || (given && given->mark == POISON))
        continue;
      dun_work_at(rewriter, edge->from);
      DunValue *value = poison->build(rewriter, dun_type_of(receiver));
      value->mark = POISON;
      dun_definer(value)->mark = sweep->root->mark; // it is needed
      dun_set_operand(rewriter, edge->from, span.first + k, value);
    }
  }
  dun_free(edges.items);
  return known;
}

static void trim_blocks(Sweep *sweep, const DunOp *op) {
  DUN_EACH_REGION (region, op) {
    if (dun_block_count(region) < 2)
      continue;
    for (size_t i = 0; i < dun_argument_count(dun_entry_block(region)); i++)
      dun_argument(dun_entry_block(region), i)->mark = true;
    if (dun_erase_unmarked_arguments(&sweep->run->rewriter, region))
      sweep->run->unchanged = false;
  }
}

// Returns the op, which may be a new one.
static DunOp *trim_regions(Sweep *sweep, DunOp *op) {
  const DunFlow *flow = dun_op_methods(op, &dun_flow_interface);
  if (flow && flow->carries_values &&
      (sweep->run->options[CANONICALIZE].number || !poison_carried(sweep, op)))
    op = dun_erase_carried(&sweep->run->rewriter, op, is_dead, NULL);
  trim_blocks(sweep, op);
  return op;
}

// ---- The pass ----

static void remove_dead(Sweep *sweep) {
  DunOp *root = sweep->root;
  sweep->needs = dun_find_needs(root);
  for (size_t i = 0; i < sweep->needs.graph.nodes.count; i++)
    if (sweep->needs.results[i]) {
      trim_arguments(sweep, &sweep->needs.graph.nodes.items[i]);
      trim_results(sweep, &sweep->needs.graph.nodes.items[i]);
    }
  trim_blocks(sweep, root);
  for (DunOp *op = dun_first_nested(root), *next; op; op = next)
    if (dun_is_needed(&sweep->needs, op)) {
      next = dun_walk_next(root, op->region_count ? trim_regions(sweep, op) : op);
    } else {
      next = dun_walk_past(root, op);
      dun_erase(&sweep->run->rewriter, op);
      sweep->run->statistics[ERASED]++;
    }
  dun_needs_free(&sweep->needs);
}

static bool run(DunPassRun *run, DunOp *root) {
  Sweep sweep = {run, root};
  dun_watch_for_changes(run);
  remove_dead(&sweep);
  if (run->options[CANONICALIZE].number && dun_canonicalize_flow(run, root))
    remove_dead(&sweep);
  dun_free(sweep.dead.items);
  dun_free(sweep.values.items);
  dun_free(sweep.terms.items);
  return true;
}

const DunPassDef dun_remove_dead_values_pass = {
    .name = "remove-dead-values",
    .summary = "Erases the ops, arguments and results that nothing depends on",
    .description =
        "Keeps what has a lasting effect or may not end, what visible functions return, and all "
        "that those depend on. Erases the rest, even where it feeds itself round a loop or a "
        "recursion: ops, block arguments, the values that regions carry, and the arguments and "
        "results of private functions whose address is not taken. An effect counts only if "
        "`--sccp` would find that it can happen, so a private function that nothing calls is "
        "emptied. Other functions keep their signatures.",
    .options = DUN_OPTIONS({"canonicalize", DUN_OPTION_FLAG, "true",
                            "also canonicalize ops with regions, and then the functions where that "
                            "changes something; if false, such ops keep their dead values and "
                            "carry poison in them"}),
    .statistics = DUN_STATISTICS("ops erased"),
    .run = run,
};
