// Edits that take out whole ops and regions.
#include "dunlin/analysis/flow.h"
#include "tools/reduce/edits.h"

static bool ends_block(const DunOp *op) {
  return dun_has_trait(op, DUN_TERMINATOR) || dun_successor_count(op);
}

static size_t one_if_inner(const DunOp *op) { return dun_op_block(op) && !ends_block(op); }

static void erase_op(DunEditor *editor, DunOp *op, size_t way) {
  if (dun_release_results(editor, op))
    dun_erase(&editor->rewriter, op);
}

// Erases what follows `op` in its block, if nothing elsewhere needs it.
static bool erase_rest(DunEditor *editor, DunOp *op) {
  for (DunOp *last; (last = dun_last_op(dun_op_block(op))) != op;) {
    if (dun_has_used_results(last))
      return false;
    dun_erase(&editor->rewriter, last);
  }
  return true;
}

// ---- Symbols ----

static size_t one_if_symbol(const DunOp *op) { return one_if_inner(op) && dun_symbol_name(op); }

static size_t one_if_plain(const DunOp *op) { return one_if_inner(op) && !dun_symbol_name(op); }

// Its users go too. They come last first, so none is inside one that has gone.
static void erase_symbol(DunEditor *editor, DunOp *symbol, size_t way) {
  DunOpVector users = dun_referrers(editor, symbol);
  for (size_t i = 0; i < users.count; i++)
    if (one_if_plain(users.items[i]) && !dun_encloses(users.items[i], symbol))
      erase_op(editor, users.items[i], 0);
  dun_free(users.items);
  erase_op(editor, symbol, 0);
}

static size_t one_if_hidden(const DunOp *op) {
  return dun_as_function(op) && dun_visibility(op) != DUN_PUBLIC;
}

// A function that can be called from outside may show a fault without its callers.
static void make_public(DunEditor *editor, DunOp *op, size_t way) {
  dun_op_set_visibility(op, DUN_PUBLIC);
}

const DunEdit dun_symbol_edits[] = {
    {"making functions public", one_if_hidden, make_public},
    {"dropping symbols", one_if_symbol, erase_symbol},
    {NULL},
};

// ---- Ops ----

static size_t count_bypasses(const DunOp *op) {
  return one_if_inner(op) && dun_result_count(op) ? dun_operand_count(op) : 0;
}

static void bypass(DunEditor *editor, DunOp *op, size_t way) {
  DunValue *operand = dun_operand(op, way);
  for (size_t i = 0; i < dun_result_count(op) && dun_definer(operand) != op; i++)
    if (dun_result_type(op, i) == dun_type_of(operand))
      dun_value_replace_uses(dun_result(op, i), operand);
  if (!dun_has_used_results(op))
    dun_erase(&editor->rewriter, op);
}

static size_t count_cuts(const DunOp *op) {
  return one_if_inner(op) && dun_as_function(dun_parent(op)) &&
                 dun_block_count(dun_op_region(op)) == 1
             ? dun_operand_count(op)
             : 0;
}

// Ends the function by returning an operand of `op`, which may be wrong already.
static void cut_function(DunEditor *editor, DunOp *op, size_t way) {
  DunOp *function = dun_parent(op);
  DunValue *value = dun_operand(op, way);
  DunType type = dun_type_of(value);
  dun_work_at(&editor->rewriter, op);
  erase_rest(editor, DUN_BUILD(&editor->rewriter, dun_as_function(function)->returns,
                               .operands = DUN_VALUES(value)));
  dun_retype_function(function, DUN_TERMS(type));
}

// ---- Regions ----

static size_t count_regions(const DunOp *op) { return dun_op_block(op) ? dun_region_count(op) : 0; }

static void empty_region(DunEditor *editor, DunOp *op, size_t way) {
  DunBlockVector blocks = {0};
  DUN_EACH_BLOCK (block, dun_region(op, way))
    DUN_PUSH(&blocks, block);
  dun_erase_blocks(&editor->rewriter, blocks.items, blocks.count);
  dun_free(blocks.items);
}

// The arguments of a region become what its op first gives them.
static void bind_arguments(DunOp *op, const DunBlock *body) {
  DunEdges edges = {0};
  dun_entry_edges(op, NULL, true, &edges);
  for (size_t i = 0; i < edges.count; i++) {
    const DunEdge *edge = &edges.items[i];
    if (edge->to != dun_block_region(body) || edge->group == DUN_NO_GROUP)
      continue;
    DunSpan span = dun_edge_operands(edge);
    for (size_t j = 0; j < span.count; j++)
      dun_value_replace_uses(dun_edge_receiver(edge, j), dun_operand(op, span.first + j));
  }
  dun_free(edges.items);
}

// The results of `op` become the last operands of a terminator, where the types agree.
static void bind_results(DunOp *op, const DunOp *end) {
  for (size_t i = dun_result_count(op), j = dun_operand_count(end); i-- && j--;)
    if (dun_result_type(op, i) == dun_operand_type(end, j) &&
        dun_definer(dun_operand(end, j)) != op)
      dun_value_replace_uses(dun_result(op, i), dun_operand(end, j));
}

static size_t count_hoists(const DunOp *op) {
  return one_if_inner(op) && !dun_as_function(op) ? dun_region_count(op) : 0;
}

// Replaces an op by one run of one of its regions.
static void hoist_region(DunEditor *editor, DunOp *op, size_t way) {
  DunBlock *body = dun_body(op, way);
  if (!body || dun_next_block(body))
    return;
  bind_arguments(op, body);
  DunOp *end = dun_last_op(body) && ends_block(dun_last_op(body)) ? dun_last_op(body) : NULL;
  const DunOp *target = end ? dun_exit_target(end) : NULL;
  bool leaves = target && target != op;
  if (end && !leaves && !dun_has_used_results(end)) {
    bind_results(op, end);
    dun_erase(&editor->rewriter, end);
  }
  if (!dun_release_arguments(editor, body, op))
    return;
  DUN_EACH_OP_SAFE (inner, body)
    dun_move(&editor->rewriter, inner, dun_op_block(op), op);
  if (leaves)
    erase_rest(editor, end);
  else
    erase_op(editor, op, 0);
}

const DunEdit dun_op_edits[] = {
    {"dropping ops", one_if_plain, erase_op, DUN_FROM_ENTRY},
    {"unwrapping regions", count_hoists, hoist_region},
    {"dropping ops", one_if_plain, erase_op, DUN_FROM_NEARBY},
    {"cutting functions short", count_cuts, cut_function},
    {"dropping ops", one_if_plain, erase_op, DUN_FROM_CALLER},
    {"dropping ops", one_if_plain, erase_op, DUN_FROM_CONSTANT},
    {"bypassing ops", count_bypasses, bypass},
    {"emptying regions", count_regions, empty_region},
    {NULL},
};
