// Sparse conditional constant propagation, across blocks, regions, exits and calls.
//
// Blocks are visited once, when first found to run, and an op's regions before the ops after it.
// So most operands have settled by the time that they are used, and only the others get watchers.
#include "passes/calls/constancy.h"

#include "dunlin/analysis/dominance.h"
#include "dunlin/analysis/flow.h"
#include "dunlin/rewrite/greedy.h"

enum { VARYING }; // the cell that all share which are known from the start to vary

// An op's mark.
enum {
  WATCHING = 1, // it has been evaluated, and watches what that depended on
  QUEUED = 2,
  OPAQUE = 4, // its regions all run, and their arguments and its results vary
};

// An op to evaluate again, or else a cell that receives the watched one.
typedef struct Watcher {
  DunOp *op;
  uint32_t cell, next;
} Watcher;

typedef struct Callee {
  DunOp *function;
  uint32_t returned; // the first cell of its results
} Callee;

typedef struct Solver {
  DUN_VECTOR(Callee) callees;
  DunMap followed; // each function that is seen through, and each call to one: its callee
  DunCells cells;
  DUN_VECTOR(Watcher) watchers;
  DUN_VECTOR(uint32_t) fallen; // cells whose watchers have not yet heard
  DunOpVector stale;           // ops to evaluate again
  DunOpVector ahead;           // ops from which their block has yet to be visited
  // For the op that is being evaluated:
  DunTermVector constants;
  DUN_VECTOR(bool) forwarded;
  DUN_VECTOR(DunFolded) folded;
  DunEdges edges;
} Solver;

// ---- Cells ----

static uint32_t add_cell(Solver *solver, DunCell cell) {
  DUN_PUSH(&solver->cells, cell);
  return (uint32_t)solver->cells.count - 1;
}

static void lower(Solver *solver, uint32_t index, DunCell to) {
  DunCell *cell = &solver->cells.items[index];
  if (cell->settled || (to.constant ? to.constant == cell->constant : !to.settled))
    return;
  cell->constant = cell->constant ? NULL : to.constant;
  cell->dialect = to.dialect;
  cell->settled = !cell->constant;
  if (cell->watcher)
    DUN_PUSH(&solver->fallen, index);
}

static void vary(Solver *solver, uint32_t cell) { lower(solver, cell, (DunCell){.settled = true}); }

static void watch(Solver *solver, uint32_t index, DunOp *op, uint32_t receiver) {
  DunCell *cell = &solver->cells.items[index];
  if (cell->settled)
    return;
  DUN_PUSH(&solver->watchers, (Watcher){op, receiver, cell->watcher});
  cell->watcher = (uint32_t)solver->watchers.count;
}

static void forward(Solver *solver, uint32_t from, uint32_t to) {
  lower(solver, to, solver->cells.items[from]);
  if (!solver->cells.items[to].settled)
    watch(solver, from, NULL, to);
}

static void tell_watchers(Solver *solver, uint32_t index) {
  DunCell cell = solver->cells.items[index];
  for (uint32_t at = cell.watcher; at; at = solver->watchers.items[at - 1].next) {
    Watcher watcher = solver->watchers.items[at - 1];
    if (!watcher.op) {
      lower(solver, watcher.cell, cell);
    } else if (!(watcher.op->mark & QUEUED)) {
      watcher.op->mark |= QUEUED;
      DUN_PUSH(&solver->stale, watcher.op);
    }
  }
}

// ---- Blocks and regions ----

static void give_result_cells(Solver *solver, const DunOp *op) {
  for (size_t i = 0; i < dun_result_count(op); i++)
    dun_result(op, i)->mark = add_cell(solver, (DunCell){0});
}

static void vary_results(Solver *solver, const DunOp *op, size_t count) {
  for (size_t i = 0; i < count; i++)
    vary(solver, dun_result(op, i)->mark);
}

static void open_regions(Solver *solver, DunOp *op) {
  op->mark = 0;
  DUN_EACH_REGION (region, op)
    DUN_EACH_BLOCK (block, region) {
      block->mark = false;
      for (size_t i = 0; i < dun_argument_count(block); i++)
        dun_argument(block, i)->mark = add_cell(solver, (DunCell){0});
    }
}

// Notes that a block runs, and that its first `varying` arguments vary.
static void reach(Solver *solver, DunBlock *block, size_t varying) {
  for (size_t i = 0; i < varying; i++)
    vary(solver, dun_argument(block, i)->mark);
  if (!block->mark && dun_first_op(block))
    DUN_PUSH(&solver->ahead, dun_first_op(block));
  block->mark = true;
}

static void pass_arguments(Solver *solver, const DunOp *from, DunSpan span, const DunBlock *to) {
  for (size_t i = 0; i < span.count; i++)
    forward(solver, dun_operand(from, span.first + i)->mark, dun_argument(to, i)->mark);
}

static void enter_regions(Solver *solver, const DunOp *op) {
  DUN_EACH_REGION (region, op)
    if (dun_entry_block(region))
      reach(solver, dun_entry_block(region), dun_argument_count(dun_entry_block(region)));
}

static void make_opaque(Solver *solver, DunOp *op) {
  if (op->mark & OPAQUE)
    return;
  op->mark |= OPAQUE;
  vary_results(solver, op, dun_result_count(op));
  enter_regions(solver, op);
}

// ---- Operands ----

static bool has_settled_operands(const Solver *solver, const DunOp *op) {
  for (size_t i = 0; i < dun_operand_count(op); i++)
    if (!solver->cells.items[dun_operand(op, i)->mark].settled)
      return false;
  return true;
}

static void clear_forwarded(Solver *solver, const DunOp *op) {
  DUN_RESERVE(&solver->forwarded, dun_operand_count(op) + 1);
  memset(solver->forwarded.items, false, dun_operand_count(op));
}

static void set_forwarded(Solver *solver, DunSpan span) {
  memset(solver->forwarded.items + span.first, true, span.count);
}

// Fills in `constants`, and returns false if the op must wait for an operand. Those flagged in
// `forwarded`, which may be NULL, decide nothing: a wide op is not evaluated again for each one.
static bool read_operands(Solver *solver, DunOp *op, const bool *forwarded) {
  DUN_RESERVE(&solver->constants, dun_operand_count(op) + 1);
  bool ready = true;
  for (size_t i = 0; i < dun_operand_count(op); i++) {
    uint32_t index = forwarded && forwarded[i] ? VARYING : dun_operand(op, i)->mark;
    const DunCell *cell = &solver->cells.items[index];
    solver->constants.items[i] = cell->constant;
    ready &= cell->constant || cell->settled;
    if (!(op->mark & WATCHING))
      watch(solver, index, op, 0);
  }
  op->mark |= WATCHING;
  // In a cycle of a graph it would wait for ever.
  return ready || dun_region_kind(dun_op_region(op)) == DUN_GRAPH;
}

// ---- Calls ----

static const Callee *callee_of(const Solver *solver, const DunOp *op) {
  return solver->followed.count ? dun_map_get(&solver->followed, op) : NULL;
}

static inline const Callee *called_by(const Solver *solver, const DunOp *op) {
  return solver->followed.count && dun_op_methods(op, &dun_call_interface) ? callee_of(solver, op)
                                                                           : NULL;
}

static void evaluate_call(Solver *solver, const DunOp *call, const Callee *callee) {
  DunBlock *body = dun_body(callee->function, 0);
  pass_arguments(solver, call, dun_call_arguments(call), body);
  reach(solver, body, 0);
  for (uint32_t i = 0; i < dun_result_count(call); i++)
    forward(solver, callee->returned + i, dun_result(call, i)->mark);
}

static size_t count_returned(const DunOp *function) {
  return dun_results_of(dun_property(function, DUN_FUNCTION_TYPE)).count;
}

// `from` is NULL if it is not known what the function returns.
static void leave_function(Solver *solver, const DunOp *function, const DunOp *from, DunSpan span) {
  const Callee *callee = callee_of(solver, function);
  for (uint32_t i = 0; callee && i < count_returned(function); i++)
    forward(solver, from ? dun_operand(from, span.first + i)->mark : VARYING, callee->returned + i);
}

// A constant may name a symbol, which means nothing in another table.
static bool is_seen_through(const DunCallNode *node) {
  for (const DunCallEdge *edge = node->callers; edge; edge = edge->next_caller) {
    const DunCall *call = dun_op_methods(edge->call, &dun_call_interface);
    if (dun_property(edge->call, (size_t)call->callee)->count > 1 ||
        dun_has_trait(edge->call, DUN_TERMINATOR) || dun_region_count(edge->call))
      return false;
  }
  return dun_has_plain_body(node->function);
}

static void open_functions(Solver *solver, const DunCallGraph *graph) {

  for (size_t i = graph->nodes.count; i-- > 0;) {
    const DunCallNode *node = &graph->nodes.items[i];
    DunOp *function = node->function;
    // One that only others call is like any op that says nothing of its regions.
    if ((node->visible && !node->callers) || !is_seen_through(node) || dun_result_count(function))
      continue;
    DUN_RESERVE(&solver->callees, i + 1); // at the first, for all: they must not move
    DUN_PUSH(&solver->callees, (Callee){function, (uint32_t)solver->cells.count});
    dun_map_set(&solver->followed, function, &DUN_LAST(&solver->callees));
    for (const DunCallEdge *edge = node->callers; edge; edge = edge->next_caller)
      dun_map_set(&solver->followed, edge->call, &DUN_LAST(&solver->callees));
    for (size_t k = count_returned(function); k; k--)
      add_cell(solver, (DunCell){0});
    open_regions(solver, function);
    if (!dun_has_known_callers(node))
      make_opaque(solver, function);
  }
}

// ---- Control ----

static void follow_edge(Solver *solver, const DunEdge *edge) {
  bool bare = edge->group == DUN_NO_GROUP;
  DunSpan span = bare ? dun_span(0, 0) : dun_edge_operands(edge);
  if (edge->to) {
    DunBlock *entry = dun_entry_block(edge->to);
    if (!entry || !dun_first_op(entry)) // no terminator will say where control goes next
      make_opaque(solver, edge->owner);
    else
      reach(solver, entry, bare ? dun_argument_count(entry) : edge->first);
  } else if (dun_op_methods(edge->owner, &dun_function_interface)) {
    leave_function(solver, edge->owner, edge->from, span);
    return;
  } else {
    vary_results(solver, edge->owner, bare ? dun_result_count(edge->owner) : edge->first);
  }
  for (size_t i = 0; i < span.count; i++)
    forward(solver, dun_operand(edge->from, span.first + i)->mark,
            dun_edge_receiver(edge, i)->mark);
}

typedef bool FindEdges(DunOp *op, const DunAttr *constants, bool all, DunEdges *edges);

// False if the edges are not declared.
static bool follow_edges(Solver *solver, DunOp *op, FindEdges *find) {
  DunEdges *edges = &solver->edges;
  const bool *forwarded = NULL;
  if (!has_settled_operands(solver, op)) {
    edges->count = 0;
    if (!find(op, NULL, true, edges))
      return false;
    clear_forwarded(solver, op);
    for (size_t i = 0; i < edges->count; i++)
      if (edges->items[i].group != DUN_NO_GROUP)
        set_forwarded(solver, dun_edge_operands(&edges->items[i]));
    forwarded = solver->forwarded.items;
  }
  edges->count = 0;
  if (read_operands(solver, op, forwarded) && !find(op, solver->constants.items, false, edges))
    return false;
  for (size_t i = 0; i < edges->count; i++)
    follow_edge(solver, &edges->items[i]);
  return true;
}

static void evaluate_branch(Solver *solver, DunOp *op) {
  const DunBranch *branch = dun_op_methods(op, &dun_branch_interface);
  int taken = -1;
  if (branch && branch->taken) {
    clear_forwarded(solver, op);
    for (size_t i = 0; i < dun_successor_count(op); i++)
      set_forwarded(solver, branch->forwarded(op, i));
    if (!read_operands(solver, op, solver->forwarded.items))
      return;
    taken = branch->taken(op, solver->constants.items);
  }
  for (size_t i = dun_successor_count(op); i-- > 0;) {
    if (taken >= 0 && (size_t)taken != i)
      continue;
    DunBlock *to = dun_successor(op, i);
    reach(solver, to, branch ? 0 : dun_argument_count(to));
    if (branch)
      pass_arguments(solver, op, branch->forwarded(op, i), to);
  }
}

// Whether a terminator can only repeat a region whose arguments already vary, or end an op that has
// no results. So do those of most loops.
static bool tells_nothing(const Solver *solver, const DunOp *op) {
  const DunOp *owner = dun_parent(op);
  if (dun_operand_count(op) || dun_result_count(owner) || dun_region_count(owner) > 1 ||
      !dun_is(op, dun_region_def(dun_op_region(op))->terminator) ||
      !dun_op_methods(owner, &dun_flow_interface))
    return false;
  const DunBlock *body = dun_body(owner, 0);
  for (size_t i = 0; i < dun_argument_count(body); i++)
    if (!solver->cells.items[dun_argument(body, i)->mark].settled)
      return false;
  return true;
}

// For the last op of a block, which need not be a terminator.
static void leave_block(Solver *solver, DunOp *op) {
  if (dun_successor_count(op)) {
    evaluate_branch(solver, op);
    return;
  }
  DunOp *owner = dun_parent(op);
  const DunFunction *function = dun_op_methods(owner, &dun_function_interface);
  bool returns = function && dun_is(op, function->returns);
  if (!returns && dun_has_trait(op, DUN_TERMINATOR) &&
      (tells_nothing(solver, op) || follow_edges(solver, op, dun_terminator_edges)))
    return;
  if (function)
    leave_function(solver, owner, returns ? op : NULL, dun_all_operands(op));
  else
    make_opaque(solver, owner);
}

// ---- Ops ----

static void evaluate_folder(Solver *solver, DunOp *op) {
  if (!read_operands(solver, op, NULL))
    return;
  DUN_RESERVE(&solver->folded, dun_result_count(op));
  const DunFolded *results = solver->folded.items;
  if (dun_fold(op, solver->constants.items, solver->folded.items, false) != DUN_FOLDED) {
    vary_results(solver, op, dun_result_count(op));
    return;
  }
  for (size_t i = 0; i < dun_result_count(op); i++) {
    uint32_t cell = dun_result(op, i)->mark;
    if (results[i].value) {
      forward(solver, results[i].value->mark, cell);
    } else {
      lower(solver, cell, (DunCell){results[i].constant, op->info->dialect});
      solver->cells.items[cell].settled |= has_settled_operands(solver, op);
    }
  }
}

static void evaluate(Solver *solver, DunOp *op) {
  if (dun_has_trait(op, DUN_TERMINATOR)) {
    make_opaque(solver, op);
    leave_block(solver, op);
  } else if (op->region_count) {
    if (!dun_op_methods(op, &dun_flow_interface) || !follow_edges(solver, op, dun_entry_edges))
      make_opaque(solver, op);
  } else if (called_by(solver, op)) {
    evaluate_call(solver, op, called_by(solver, op));
  } else if (dun_def(op)->fold && dun_result_count(op)) {
    evaluate_folder(solver, op);
  } else {
    vary_results(solver, op, dun_result_count(op));
  }
}

// Most ops have operands that have all settled, and so need no watchers, and mostly no cells.
// Returns false if this one is not of that kind.
static bool settle_at_once(Solver *solver, DunOp *op) {
  if (op->region_count || dun_has_trait(op, DUN_TERMINATOR) || called_by(solver, op))
    return false;
  size_t count = dun_result_count(op);
  bool folds = count && dun_def(op)->fold;
  if (folds) {
    DUN_RESERVE(&solver->constants, dun_operand_count(op) + 1);
    DUN_RESERVE(&solver->folded, count);
    for (size_t i = 0; i < dun_operand_count(op); i++) {
      const DunCell *cell = &solver->cells.items[dun_operand(op, i)->mark];
      if (!cell->settled)
        return false;
      solver->constants.items[i] = cell->constant;
    }
    folds = dun_fold(op, solver->constants.items, solver->folded.items, false) == DUN_FOLDED;
  }
  for (size_t i = 0; i < count; i++) {
    const DunFolded *result = folds ? &solver->folded.items[i] : NULL;
    dun_result(op, i)->mark =
        !result         ? VARYING
        : result->value ? result->value->mark
                        : add_cell(solver, (DunCell){result->constant, op->info->dialect, 0, true});
  }
  return true;
}

// Visits the ops of a block from `op` on, until one has made others run.
static void visit_from(Solver *solver, DunOp *op) {
  bool ordered = dun_region_kind(dun_op_region(op)) == DUN_CFG;
  if (!ordered && !dun_previous_op(op))
    DUN_EACH_OP (each, dun_op_block(op))
      if (!dun_has_trait(each, DUN_CONSTANT) || dun_operand_count(each) ||
          !settle_at_once(solver, each))
        give_result_cells(solver, each);
  for (size_t depth = solver->ahead.count; op; op = dun_next_op(op)) {
    dun_prefetch_ahead(op);
    if (ordered && dun_next_op(op) && settle_at_once(solver, op))
      continue;
    if (ordered)
      give_result_cells(solver, op);
    if (!op->region_count || !dun_has_trait(op, DUN_SYMBOL) || !callee_of(solver, op)) {
      open_regions(solver, op);
      evaluate(solver, op);
    }
    if (!dun_next_op(op) && !dun_has_trait(op, DUN_TERMINATOR))
      leave_block(solver, op);
    if (solver->ahead.count > depth && dun_next_op(op)) {
      DunOp *inner = solver->ahead.items[depth];
      solver->ahead.items[depth] = dun_next_op(op);
      DUN_PUSH(&solver->ahead, inner);
      return;
    }
  }
}

DunCells dun_find_constants(DunOp *root, const DunCallGraph *graph) {
  enum { USUAL_CELLS = 40 };
  Solver solver = {0};
  DUN_RESERVE(&solver.cells, USUAL_CELLS);
  add_cell(&solver, (DunCell){.settled = true});
  open_functions(&solver, graph);
  open_regions(&solver, root);
  root->mark = OPAQUE;
  enter_regions(&solver, root);
  while (solver.fallen.count || solver.stale.count || solver.ahead.count)
    if (solver.fallen.count) {
      tell_watchers(&solver, DUN_POP(&solver.fallen));
    } else if (solver.stale.count) {
      DunOp *op = DUN_POP(&solver.stale);
      op->mark &= ~(uint32_t)QUEUED;
      evaluate(&solver, op);
    } else {
      visit_from(&solver, DUN_POP(&solver.ahead));
    }
  dun_free(solver.callees.items);
  dun_map_free(&solver.followed);
  dun_free(solver.watchers.items);
  dun_free(solver.fallen.items);
  dun_free(solver.stale.items);
  dun_free(solver.ahead.items);
  dun_free(solver.constants.items);
  dun_free(solver.forwarded.items);
  dun_free(solver.folded.items);
  dun_free(solver.edges.items);
  return solver.cells;
}
