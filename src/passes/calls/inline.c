// --inline: the order in which calls are inlined, and what happens to the functions.
//
// A function with several callers is finished before they are, so that each gets a simplified copy.
// One with a single caller waits, and its calls are inlined once they are in that caller. Either
// way no op is copied again and again on its way up a chain of calls.
#include "dunlin/analysis/call_graph.h"
#include "dunlin/passes/pipeline.h"
#include "passes/calls/inline_call.h"
#include "passes/calls/passes.h"

enum { DEFAULT_PIPELINE, OP_PIPELINES, MAX_ITERATIONS, THRESHOLD }; // options
enum { CALLS_INLINED, FUNCTIONS_ERASED };                           // statistics

// Calls that double at each level would fill any memory. So the ops copied out of functions that
// stay are at most this many, and so many more for each op of the input.
enum { BUDGET = 1000000, BUDGET_PER_OP = 10 };

// ---- The pipelines that simplify functions ----

// The last is the default. Each run has its own, since running one adds to its sums.
typedef DUN_VECTOR(DunPipeline *) Pipelines;

static bool make_pipelines(DunContext *context, const DunOptionValue *options, Pipelines *all) {
  for (size_t i = 0; i < options[OP_PIPELINES].count; i++) {
    DunPipeline *pipeline = dun_pipeline_parse(context, dun_text(options[OP_PIPELINES].items[i]));
    if (!pipeline)
      return false;
    DUN_PUSH(all, pipeline);
  }
  DUN_PUSH(all, dun_pipeline_create(context, dun_text("any")));
  return dun_pipeline_append(DUN_LAST(all), dun_text(options[DEFAULT_PIPELINE].text));
}

static bool has_steps(const Pipelines *all) { return all->count > 1 || all->items[0]->steps.count; }

static void free_pipelines(Pipelines *all) {
  while (all->count)
    dun_pipeline_destroy(DUN_POP(all));
  dun_free(all->items);
}

static bool prepare(DunContext *context, const DunPassDef *def, const DunOptionValue *options,
                    void **prepared) {
  Pipelines pipelines = {0};
  bool good = make_pipelines(context, options, &pipelines);
  free_pipelines(&pipelines);
  return good;
}

// ---- Keeping count of functions ----

// What is known of a function beyond its node, whose `function` is NULL once that is erased.
typedef struct Function {
  DunCallee survey; // zeroed when the function changes
  size_t round;     // the last in which it was visited, from 1
} Function;

typedef struct Inliner {
  DunPassRun *run;
  DunCallGraph graph; // of which only the nodes are kept up to date
  Function *functions;
  Pipelines pipelines;
  size_t round, budget;
  DunInlineWork work;                 // in the function that is being visited
  DUN_VECTOR(DunCallNode *) unneeded; // functions that may have lost their last reference
} Inliner;

typedef struct Tally {
  Inliner *inliner;
  const DunOp *table;
  bool adding;
} Tally;

static void tally_reference(void *data, DunAttr reference) {
  const Tally *tally = data;
  DunCallNode *node = dun_referenced_function(&tally->inliner->graph, tally->table, reference);
  if (node && tally->adding)
    node->references++;
  else if (node && --node->references == 0)
    DUN_PUSH(&tally->inliner->unneeded, node);
}

// Steps through the ops in a function whose references are to its own table.
static DunOp *next_in_table(const DunOp *function, const DunOp *op) {
  return dun_has_trait(op, DUN_SYMBOL_TABLE) ? dun_walk_past(function, op)
                                             : dun_walk_next(function, op);
}

static void measure(DunCallNode *node) {
  node->size = 0;
  node->refers = false;
  for (const DunOp *op = node->function; op; op = next_in_table(node->function, op)) {
    node->size++;
    node->refers |= dun_refers_to_symbols(op);
  }
}

// Adds the references in a function to the counts, or takes them away.
static void tally_function(Inliner *inliner, const DunCallNode *node, bool adding) {
  Tally tally = {inliner, dun_parent(node->function), adding};
  if (node->refers)
    for (const DunOp *op = node->function; op; op = next_in_table(node->function, op))
      if (dun_refers_to_symbols(op))
        dun_visit_symbol_references(op, tally_reference, &tally);
}

static bool is_erasable(const DunCallNode *node) {
  return node->function && !node->visible && dun_body(node->function, 0) &&
         !dun_has_used_results(node->function);
}

static bool goes_with_its_call(const DunCallNode *node) {
  return node->references == 1 && is_erasable(node);
}

// Its references must have been taken from the counts.
static void erase_function(Inliner *inliner, DunCallNode *node) {
  dun_symbols_forget(&inliner->graph.symbols, node->function);
  dun_erase(&inliner->run->rewriter, node->function);
  node->function = NULL;
  inliner->run->statistics[FUNCTIONS_ERASED]++;
}

// `spared` is the function that is being visited, or NULL.
static void erase_unneeded(Inliner *inliner, const DunCallNode *spared) {
  while (inliner->unneeded.count) {
    DunCallNode *node = DUN_POP(&inliner->unneeded);
    if (node->references || node == spared || !is_erasable(node))
      continue;
    tally_function(inliner, node, false);
    erase_function(inliner, node);
  }
}

// ---- One call ----

static DunRefusal weigh_call(const Inliner *inliner, const DunOp *call, const DunCallNode *caller,
                             const DunCallNode *callee) {
  const DunOp *function = callee->function;
  const DunFunction *methods = dun_op_methods(function, &dun_function_interface);
  size_t size = callee->size;
  int64_t threshold = inliner->run->options[THRESHOLD].number;
  if (dun_op_attr(call, dun_text("no_inline")))
    return (DunRefusal){"it is marked 'no_inline'"};
  if (!dun_body(function, 0))
    return (DunRefusal){"the callee has no body", function};
  if (!dun_has_plain_body(function) ||
      (methods->refuses_inlining && methods->refuses_inlining(function)))
    return (DunRefusal){"the callee does not allow it", function};
  if (dun_parent(function) != dun_parent(caller->function))
    return (DunRefusal){"the callee is in another symbol table", function};
  if (callee == caller || (callee->recursive && !goes_with_its_call(callee)))
    return (DunRefusal){"the callee is recursive", function};
  if (threshold == 0 || size * 100 / caller->size > (uint64_t)threshold)
    return (DunRefusal){"the callee is larger than 'inlining-threshold' allows", function};
  if (size > inliner->budget && !goes_with_its_call(callee))
    return (DunRefusal){"inlining has reached its limit on growth", function};
  return (DunRefusal){0};
}

static DunInlinePlan plan_call(Inliner *inliner, const DunOp *call, const DunCallNode *caller,
                               const DunCallNode *callee) {
  DunRefusal refusal = weigh_call(inliner, call, caller, callee);
  if (refusal.reason)
    return (DunInlinePlan){refusal};
  DunCallee *survey = &inliner->functions[callee->index].survey;
  if (!survey->function)
    *survey = dun_survey_callee(callee->function);
  return dun_plan_inlining(call, caller->function, caller->recursive, survey);
}

// Says whether it inlined the op, which need not be a call.
static bool try_call(Inliner *inliner, DunOp *call, DunCallNode *caller) {
  Tally tally = {inliner, dun_parent(caller->function), false};
  DunCallNode *callee = dun_called_function(&inliner->graph, tally.table, call);
  if (!callee)
    return false;
  DunInlinePlan plan = plan_call(inliner, call, caller, callee);
  if (plan.refusal.reason)
    return false;
  const Function *function = &inliner->functions[callee->index];
  bool last = goes_with_its_call(callee);
  inliner->budget -= last ? 0 : callee->size;
  size_t first = inliner->work.referring.count;
  dun_visit_symbol_references(call, tally_reference, &tally);
  plan.consumes = last && !plan.on_trial;
  if (plan.consumes)
    tally_function(inliner, callee, false);
  bool done =
      !dun_inline_call(&inliner->run->rewriter, call, &function->survey, &plan, &inliner->work)
           .reason;
  tally.adding = true;
  if (!done) {
    dun_visit_symbol_references(call, tally_reference, &tally);
    return false;
  }
  for (size_t i = first; i < inliner->work.referring.count; i++)
    dun_visit_symbol_references(inliner->work.referring.items[i], tally_reference, &tally);
  // Simplifying may have made a visited function recursive, so its calls wait for the next round.
  if (function->round && !last)
    inliner->work.referring.count = first;
  caller->size += callee->size;
  inliner->run->statistics[CALLS_INLINED]++;
  if (plan.consumes)
    erase_function(inliner, callee);
  erase_unneeded(inliner, caller);
  return true;
}

// ---- One function ----

// Last call first, so that splitting a block at each moves no op twice.
static bool inline_calls(Inliner *inliner, DunCallNode *node) {
  for (DunOp *op = dun_first_nested(node->function); op; op = next_in_table(node->function, op))
    if (dun_refers_to_symbols(op))
      DUN_PUSH(&inliner->work.referring, op);
  bool any = false;
  while (inliner->work.referring.count)
    any |= try_call(inliner, DUN_POP(&inliner->work.referring), node);
  dun_release_uses(&inliner->work.held);
  return any;
}

static bool run_pipeline(const Pipelines *pipelines, DunCallNode *node) {
  DunPipeline *const *pipeline = pipelines->items;
  while ((*pipeline)->anchor && (*pipeline)->anchor != node->function->info)
    pipeline++;
  bool good =
      !dun_has_trait(node->function, DUN_ISOLATED) ||
      dun_pipeline_run(*pipeline, node->function, &(DunPipelineOptions){.unverified = true});
  measure(node);
  return good;
}

static bool simplify(Inliner *inliner, DunCallNode *node) {
  inliner->functions[node->index].survey = (DunCallee){0};
  if (!has_steps(&inliner->pipelines))
    return true;
  tally_function(inliner, node, false);
  bool good = run_pipeline(&inliner->pipelines, node);
  tally_function(inliner, node, true);
  return good;
}

// Sets `*changed` if the function may have changed. False if its pipeline failed.
static bool visit(Inliner *inliner, DunCallNode *node, bool *changed) {
  Function *function = &inliner->functions[node->index];
  if (!node->function || !dun_body(node->function, 0) || function->round == inliner->round)
    return true;
  bool is_new = !function->round, good = true;
  function->round = inliner->round;
  if ((node->refers && inline_calls(inliner, node)) || is_new) {
    *changed = true;
    good = simplify(inliner, node);
  }
  DUN_PUSH(&inliner->unneeded, node);
  erase_unneeded(inliner, NULL);
  return good;
}

// ---- Functions that refer to nothing, and so can be simplified all at once ----

enum { BATCHES = 32 };

typedef struct Leaves {
  const DunPassRun *run;
  DUN_VECTOR(DunCallNode *) nodes;
} Leaves;

static bool simplify_batch(void *data, size_t batch) {
  const Leaves *leaves = data;
  size_t first = leaves->nodes.count * batch / BATCHES;
  size_t end = leaves->nodes.count * (batch + 1) / BATCHES;
  Pipelines pipelines = {0};
  bool good = make_pipelines(leaves->run->rewriter.context, leaves->run->options, &pipelines);
  for (size_t i = first; good && i < end; i++)
    good = run_pipeline(&pipelines, leaves->nodes.items[i]);
  free_pipelines(&pipelines);
  return good;
}

static bool simplify_leaves(Inliner *inliner) {
  Leaves leaves = {inliner->run};
  for (size_t i = 0; i < inliner->graph.nodes.count; i++) {
    DunCallNode *node = &inliner->graph.nodes.items[i];
    if (node->function && dun_body(node->function, 0) && !node->refers && !goes_with_its_call(node))
      DUN_PUSH(&leaves.nodes, node);
  }
  bool good = true;
  if (leaves.nodes.count >= BATCHES) {
    good = dun_parallel(inliner->run->rewriter.context, BATCHES, simplify_batch, &leaves);
    for (size_t i = 0; i < leaves.nodes.count; i++) {
      inliner->functions[leaves.nodes.items[i]->index].round = 1;
      tally_function(inliner, leaves.nodes.items[i], true);
    }
  }
  dun_free(leaves.nodes.items);
  return good;
}

// ---- The pass ----

static bool run_rounds(Inliner *inliner) {
  DunCallNode *const *order = inliner->graph.bottom_up;
  size_t count = inliner->graph.nodes.count;
  int64_t rounds = DUN_MAX(inliner->run->options[MAX_ITERATIONS].number, 1);
  bool good = !has_steps(&inliner->pipelines) || simplify_leaves(inliner);
  for (bool changed = true; good && changed && rounds-- > 0;) {
    changed = false;
    inliner->round++;
    for (size_t i = 0; good && i < count; i++)
      good = goes_with_its_call(order[i]) || visit(inliner, order[i], &changed);
    // Then those that waited in vain, callers first.
    for (size_t i = count; good && i-- > 0;)
      good = visit(inliner, order[i], &changed);
  }
  return good;
}

static DunRefusal find_reason(Inliner *inliner, DunOp *call, const DunCallNode *caller) {
  const DunCallNode *callee =
      dun_called_function(&inliner->graph, dun_parent(caller->function), call);
  if (!callee)
    return (DunRefusal){"its callee is not known"};
  DunInlinePlan plan = plan_call(inliner, call, caller, callee);
  if (!plan.refusal.reason && plan.on_trial)
    plan.refusal =
        dun_try_inlining(call, &inliner->functions[callee->index].survey, &plan, &inliner->work);
  return plan.refusal.reason ? plan.refusal : (DunRefusal){"'max-iterations' rounds have run"};
}

static void explain(Inliner *inliner, const DunCallNode *caller) {
  for (DunOp *op = caller->function; op; op = next_in_table(caller->function, op)) {
    if (!dun_op_methods(op, &dun_call_interface))
      continue;
    DunRefusal refusal = find_reason(inliner, op, caller);
    DunDiagnostic *remark = dun_diagnose(dun_op_context(op), DUN_REMARK, dun_op_loc(op),
                                         "this call is not inlined, because %s", refusal.reason);
    if (refusal.culprit)
      dun_note(remark, dun_op_loc(refusal.culprit), "see this '%s'", dun_op_name(refusal.culprit));
    dun_emit(remark);
  }
}

static void start(Inliner *inliner) {
  size_t count = inliner->graph.nodes.count;
  inliner->functions = dun_allocate_zeroed(count + 1, sizeof(Function));
  inliner->budget = BUDGET;
  for (size_t i = 0; i < count; i++) {
    DunCallNode *node = &inliner->graph.nodes.items[i];
    inliner->budget += BUDGET_PER_OP * node->size;
    DUN_PUSH(&inliner->unneeded, node);
  }
  erase_unneeded(inliner, NULL);
}

static bool run(DunPassRun *run, DunOp *root) {
  if (!dun_has_trait(root, DUN_SYMBOL_TABLE))
    return dun_op_error(root, "is not a symbol table, so 'inline' cannot run on it");
  Inliner inliner = {run, dun_call_graph(root)};

  dun_order_call_graph(&inliner.graph);
  start(&inliner);
  bool good = make_pipelines(run->rewriter.context, run->options, &inliner.pipelines) &&
              run_rounds(&inliner);
  for (size_t i = 0; good && run->explain && i < inliner.graph.nodes.count; i++)
    explain(&inliner, &inliner.graph.nodes.items[i]);
  run->unchanged = good && !has_steps(&inliner.pipelines) && !run->statistics[CALLS_INLINED] &&
                   !run->statistics[FUNCTIONS_ERASED];
  free_pipelines(&inliner.pipelines);
  dun_call_graph_free(&inliner.graph);
  dun_free(inliner.functions);
  dun_inline_work_free(&inliner.work);
  dun_free(inliner.unneeded.items);
  return good;
}

const DunPassDef dun_inline_pass = {
    .name = "inline",
    .summary = "Replaces calls by their callees' bodies",
    .description =
        "Inlines each direct call, simplifies each function with a pipeline, and erases the "
        "private functions that nothing then refers to. `--inline=default-pipeline=` simplifies "
        "nothing. Inlined ops get call-site locations.\n\n"
        "A callee of several blocks joins its caller's blocks, or goes in an `scf.execute_region` "
        "where only one block is allowed. One that returns early goes in a labelled one. Small "
        "stack allocations of fixed size move to the top of the caller, and any others get a "
        "`memref.alloca_scope`, so a loop does not pile them up.\n\n"
        "A call stays if it or its callee is `no_inline`, if the callee is recursive or holds an "
        "unregistered op, or if an affine index would become invalid. `--explain` gives the reason "
        "for each call that stays.",
    .options = DUN_OPTIONS(
        {"default-pipeline", DUN_OPTION_TEXT, "canonicalize",
         "the passes that simplify each function; empty for none"},
        {"op-pipelines", DUN_OPTION_LIST, NULL,
         "other passes for some kinds of function, as in `func.func(cse)`"},
        {"max-iterations", DUN_OPTION_INTEGER, "4", "the most rounds of inlining and simplifying"},
        {"inlining-threshold", DUN_OPTION_INTEGER, "-1",
         "the largest callee, as a percentage of its caller's ops; -1 for no limit"}),
    .statistics = DUN_STATISTICS("calls inlined", "functions erased"),
    .prepare = prepare,
    .run = run,
    .title = "Inliner",
};
