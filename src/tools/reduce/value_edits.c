// Edits that take out operands, arguments, results and attributes.
#include "dunlin/analysis/flow.h"
#include "dunlin/rewrite/carried.h"
#include "tools/reduce/edits.h"

static void drop_operand(DunEditor *editor, DunOp *op, size_t index) {
  for (size_t group = 0; group < op->info->operands.count; group++) {
    DunSpan span = dun_operand_group(op, group);
    if (index - span.first < span.count && dun_def(op)->operands[group].arity != DUN_ONE) {
      dun_op_splice_group(op, group, dun_span(index - span.first, 1), DUN_NO_VALUES);
      return;
    }
  }
}

static size_t count_operands(const DunOp *op) {
  return op->info->operands.varying < op->info->operands.count ? dun_operand_count(op) : 0;
}

static size_t count_results(const DunOp *op) {
  bool free = op->info->results.varying == 0 && op->info->results.count == 1;
  return free && dun_op_block(op) ? dun_result_count(op) : 0;
}

static void drop_result(DunEditor *editor, DunOp *op, size_t way) {
  if (dun_release_value(editor, dun_result(op, way)))
    dun_drop_result(editor, op, way);
}

// ---- Functions ----

static DunTerms results_of(const DunOp *function) {
  return dun_results_of(dun_property(function, DUN_FUNCTION_TYPE));
}

static size_t count_parameters(const DunOp *op) {
  return dun_as_function(op) ? dun_argument_count(dun_body(op, 0)) : 0;
}

static void drop_parameter(DunEditor *editor, DunOp *function, size_t way) {
  if (!dun_release_value(editor, dun_argument(dun_body(function, 0), way)))
    return;
  dun_drop_argument(dun_body(function, 0), way);
  dun_retype_function(function, results_of(function));
  DunOpVector users = dun_referrers(editor, function);
  for (size_t i = 0; i < users.count; i++) {
    const DunCall *call = dun_op_methods(users.items[i], &dun_call_interface);
    if (call && way < dun_operand_group(users.items[i], call->arguments).count)
      dun_op_splice_group(users.items[i], call->arguments, dun_span(way, 1), DUN_NO_VALUES);
  }
  dun_free(users.items);
}

static size_t count_returned(const DunOp *op) {
  return dun_as_function(op) ? results_of(op).count : 0;
}

static void drop_returned(DunEditor *editor, DunOp *function, size_t way) {
  DunTermVector types = {0};
  for (size_t i = 0; i < results_of(function).count; i++)
    if (i != way)
      DUN_PUSH(&types, results_of(function).items[i]);
  dun_retype_function(function, DUN_TERMS_OF(types));
  dun_free(types.items);
  DUN_EACH_NESTED (op, function)
    if (dun_is(op, dun_as_function(function)->returns) || dun_exit_target(op) == function)
      drop_operand(editor, op, way);
  DunOpVector users = dun_referrers(editor, function);
  for (size_t i = 0; i < users.count; i++)
    if (dun_op_methods(users.items[i], &dun_call_interface) &&
        way < dun_result_count(users.items[i]))
      drop_result(editor, users.items[i], way);
  dun_free(users.items);
}

// ---- Arguments of blocks. Each is a site of its block's last op. ----

static size_t count_arguments(const DunOp *op) {
  const DunBlock *block = dun_op_block(op);
  bool free = block && !dun_next_op(op) &&
              (dun_previous_block(block) || dun_has_trait(dun_parent(op), DUN_UNREGISTERED));
  return free ? dun_argument_count(block) : 0;
}

typedef struct Slot {
  const DunBlock *block;
  size_t index;
} Slot;

static void stop_forwarding(void *data, const DunUse *successor, DunValueVector *values) {
  const Slot *slot = data;
  if (successor->block != slot->block || slot->index >= values->count)
    return;
  values->count--;
  for (size_t i = slot->index; i < values->count; i++)
    values->items[i] = values->items[i + 1];
}

static void drop_argument(DunEditor *editor, DunOp *op, size_t way) {
  DunBlock *block = dun_op_block(op);
  if (!dun_release_value(editor, dun_argument(block, way)))
    return;
  DunMap seen = {0};
  DUN_EACH_USE (use, block)
    if (dun_op_methods(dun_user(use), &dun_branch_interface) && dun_map_add(&seen, dun_user(use)))
      dun_edit_branch(&editor->rewriter, dun_user(use), stop_forwarding, &(Slot){block, way});
  dun_map_free(&seen);
  dun_drop_argument(block, way);
}

// ---- Carried values. Each is a site of the op's results, or of one of its regions. ----

static size_t count_carried(const DunOp *op) {
  const DunFlow *flow = dun_op_methods(op, &dun_flow_interface);
  size_t most = DUN_MAX(dun_result_count(op), dun_operand_count(op));
  return flow && flow->carries_values && dun_op_block(op) ? most * (dun_region_count(op) + 1) : 0;
}

static bool is_listed(void *doomed, const DunValue *receiver) {
  return dun_map_find(doomed, receiver);
}

static void drop_carried(DunEditor *editor, DunOp *op, size_t way) {
  size_t places = dun_region_count(op) + 1, index = way / places;
  int place = (int)(way % places) - 1;
  DunEdges edges = {0};
  DunMap doomed = {0};
  bool free = dun_all_edges(op, &edges);
  for (size_t i = 0; free && i < edges.count; i++) {
    const DunEdge *edge = &edges.items[i];
    int to = edge->to ? (int)dun_region_index(edge->to) : DUN_TO_RESULTS;
    if (edge->group != DUN_NO_GROUP && index < dun_edge_operands(edge).count &&
        (to == place || dun_are_tied(op, to, place)) &&
        dun_map_add(&doomed, dun_edge_receiver(edge, index)))
      free = dun_release_value(editor, dun_edge_receiver(edge, index));
  }
  for (size_t i = 0; free && i < edges.count; i++) // one may have stood in for another
    if (edges.items[i].group != DUN_NO_GROUP && index < dun_edge_operands(&edges.items[i]).count) {
      const DunValue *receiver = dun_edge_receiver(&edges.items[i], index);
      free = !is_listed(&doomed, receiver) || !dun_is_used(receiver);
    }
  if (free && doomed.count)
    dun_erase_carried(&editor->rewriter, op, is_listed, &doomed);
  dun_free(edges.items);
  dun_map_free(&doomed);
}

// ---- Attributes ----

static size_t count_attributes(const DunOp *op) {
  return dun_entry_count(dun_discardable_attrs(op));
}

static void drop_attribute(DunEditor *editor, DunOp *op, size_t way) {
  DunAttr all = dun_discardable_attrs(op);
  dun_op_set_discardable_attrs(op, dun_dictionary_with(all, dun_entry(all, way).name, NULL));
}

static size_t count_properties(const DunOp *op) { return dun_properties(op).count; }

static void drop_property(DunEditor *editor, DunOp *op, size_t way) {
  bool optional = op->info->properties[way].arity == DUN_OPTIONAL;
  if (optional || op->info->defaults[way])
    dun_op_set_property(op, way, optional ? NULL : op->info->defaults[way]);
}

const DunEdit dun_value_edits[] = {
    {"dropping carried values", count_carried, drop_carried},
    {"dropping arguments", count_arguments, drop_argument},
    {"dropping parameters", count_parameters, drop_parameter, DUN_FROM_CONSTANT},
    {"dropping results", count_returned, drop_returned},
    {"dropping results", count_results, drop_result},
    {"dropping operands", count_operands, drop_operand},
    {"dropping attributes", count_attributes, drop_attribute},
    {"dropping attributes", count_properties, drop_property},
    {NULL},
};
