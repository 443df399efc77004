// A conversion's course: find a rule for every op, run the rules, erase the old ops.
#include "dunlin/analysis/dominance.h"
#include "dunlin/analysis/flow.h"
#include "rewrite/conversion_plan.h"

enum { MOST_REPORTED = 10 };

const char *dun_obstacle(DunConversion *conversion, const char *format, ...) {
  DunBuffer text = {0};
  va_list arguments;
  va_start(arguments, format);
  dun_put_format_list(&text, format, arguments);
  va_end(arguments);
  DunAttr kept = dun_string_attr(conversion->rewriter.context, dun_buffer_text(&text));
  dun_free(text.items);
  return dun_c_string(kept);
}

static DunPlannedOp *planned(const DunConversion *conversion, const DunOp *op) {
  DunConversionPlan *plan = conversion->plan;
  return op && op->mark < plan->ops.count && plan->ops.items[op->mark].op == op
             ? &plan->ops.items[op->mark]
             : NULL;
}

bool dun_is_being_converted(const DunConversion *conversion, const DunOp *op) {
  return planned(conversion, op) != NULL;
}

void **dun_conversion_note(DunConversion *conversion, const DunOp *old) {
  return &planned(conversion, old)->note;
}

// ---- Planning ----

static const char *type_obstacle(DunConversion *conversion, const DunOp *op) {
  const char *obstacle = NULL;
  for (size_t i = 0; !obstacle && i < dun_operand_count(op); i++)
    dun_converted_types(conversion, dun_operand_type(op, i), &obstacle);
  for (size_t i = 0; !obstacle && i < dun_result_count(op); i++)
    dun_converted_types(conversion, dun_result_type(op, i), &obstacle);
  DUN_EACH_REGION (region, op)
    DUN_EACH_BLOCK (block, region)
      for (size_t i = 0; !obstacle && i < dun_argument_count(block); i++)
        dun_converted_types(conversion, dun_type_of(dun_argument(block, i)), &obstacle);
  return obstacle;
}

static void report(DunConversion *conversion, const DunOp *op, const char *obstacle) {
  const DunConversionTarget *target = conversion->target;
  if (conversion->left++ < MOST_REPORTED)
    dun_emit(dun_diagnose_op(op, target->must_finish ? DUN_ERROR : DUN_WARNING,
                             "cannot be converted to %s: %s%s", target->name, obstacle,
                             conversion->left == MOST_REPORTED ? " (no more are shown)" : ""));
}

static bool leads_to_retyped(const DunConversion *conversion, const DunOp *op) {
  for (size_t i = 0; i < dun_successor_count(op); i++)
    if (dun_map_find(&conversion->plan->retyped, dun_successor(op, i)))
      return true;
  return false;
}

static void plan_op(DunConversion *conversion, DunOp *op, DunBlock *home) {
  DunPlannedOp entry = {op, dun_parent(op), home, conversion->target->rule_for(conversion, op)};
  const char *obstacle = NULL;
  if (dun_has_trait(op, DUN_TERMINATOR) && !dun_has_trait(op, DUN_DEAD_END) &&
      !dun_successor_count(op)) {
    DunOp *target = dun_exit_target(op);
    entry.owner = target ? target : entry.owner;
    if (!planned(conversion, entry.owner))
      return;
  }
  conversion->owner = entry.owner;
  if (entry.rule)
    obstacle = type_obstacle(conversion, op);
  else if (!conversion->target->may_stay(conversion, op))
    obstacle = "there is no rule for it";
  if (entry.rule && !obstacle && entry.rule->obstacle)
    obstacle = entry.rule->obstacle(conversion, op);
  if (obstacle) {
    report(conversion, op, obstacle);
    entry.rule = NULL;
  }
  if (entry.rule || leads_to_retyped(conversion, op)) {
    op->mark = (uint32_t)conversion->plan->ops.count;
    DUN_PUSH(&conversion->plan->ops, entry);
  }
}

static bool should_retype(DunConversion *conversion, const DunBlock *block) {
  bool changes = false;
  for (size_t i = 0; i < dun_argument_count(block); i++) {
    DunType type = dun_type_of(dun_argument(block, i));
    const char *obstacle = NULL;
    DunTerms types = dun_converted_types(conversion, type, &obstacle);
    if (obstacle)
      return false;
    changes |= types.count != 1 || types.items[0] != type;
  }
  DUN_EACH_USE (use, block)
    changes = changes && dun_op_methods(dun_user(use), &dun_branch_interface);
  return changes;
}

// The next op of a block that is being walked.
typedef struct Cursor {
  DunOp *op;
  DunBlock *home;
} Cursor;

typedef struct Walk {
  DUN_VECTOR(Cursor) cursors;
  DunBlockVector retyped;
} Walk;

// Reachable blocks come after their dominators, and the rest after them.
static void order_blocks(DunBlockVector *order, const DunRegion *region) {
  dun_reverse_post_order(order, region);
  DUN_EACH_BLOCK (block, region)
    block->mark = 0;
  for (size_t i = 0; i < order->count; i++)
    order->items[i]->mark = 1;
  DUN_EACH_BLOCK (block, region)
    if (!block->mark)
      DUN_PUSH(order, block);
}

static void enter_region(DunConversion *conversion, Walk *walk, const DunRegion *region,
                         DunBlock *home) {
  if (!home || dun_has_trait(dun_region_op(region), DUN_ISOLATED))
    home = dun_entry_block(region);
  if (dun_block_count(region) == 1)
    DUN_PUSH(&walk->cursors, (Cursor){dun_first_op(dun_entry_block(region)), home});
  if (dun_block_count(region) <= 1)
    return;
  DunBlockVector order = {0};
  order_blocks(&order, region);
  while (order.count) {
    DunBlock *block = DUN_POP(&order);
    DUN_PUSH(&walk->cursors, (Cursor){dun_first_op(block), home});
    if (order.count && conversion->target->converts_blocks && should_retype(conversion, block)) {
      dun_map_add(&conversion->plan->retyped, block);
      DUN_PUSH(&walk->retyped, block);
    }
  }
  dun_free(order.items);
}

static void plan_all(DunConversion *conversion, Walk *walk, DunOp *op) {
  for (DunBlock *home = NULL;;) {
    for (size_t i = dun_region_count(op); i > 0; i--)
      enter_region(conversion, walk, dun_region(op, i - 1), home);
    while (walk->cursors.count && !DUN_LAST(&walk->cursors).op)
      walk->cursors.count--;
    if (walk->cursors.count == 0)
      return;
    Cursor *cursor = &DUN_LAST(&walk->cursors);
    op = cursor->op;
    home = cursor->home;
    cursor->op = dun_next_op(op);
    plan_op(conversion, op, home);
  }
}

// ---- Converting ----

static void forward_converted(DunConversion *conversion, DunOp *op) {
  const DunBranch *branch = dun_op_methods(op, &dun_branch_interface);
  DunValues *lists =
      dun_arena_allocate(&conversion->arena, dun_successor_count(op) * sizeof *lists);
  for (size_t i = 0; i < dun_successor_count(op); i++) {
    DunSpan span = branch->forwarded(op, i);
    if (dun_map_find(&conversion->plan->retyped, dun_successor(op, i))) {
      lists[i] = dun_converted_operands(conversion, op, span);
      continue;
    }
    DunValue **kept = dun_value_room(conversion, span.count);
    for (size_t j = 0; j < span.count; j++)
      kept[j] = dun_operand(op, span.first + j);
    lists[i] = dun_values(kept, span.count);
  }
  branch->set_forwarded(op, lists);
  dun_changed(&conversion->rewriter, op);
}

static void run_rules(DunConversion *conversion) {
  DunConversionPlan *plan = conversion->plan;
  for (size_t i = 0; i < plan->ops.count; i++) {
    const DunPlannedOp *entry = &plan->ops.items[i];
    dun_work_at(&conversion->rewriter, entry->op);
    conversion->owner = entry->owner;
    conversion->home = entry->home;
    if (leads_to_retyped(conversion, entry->op))
      forward_converted(conversion, entry->op);
    if (entry->rule)
      entry->rule->convert(conversion, entry->op);
  }
  for (size_t i = 0; i < plan->ops.count; i++)
    if (plan->ops.items[i].rule)
      dun_op_drop_references(plan->ops.items[i].op);
  dun_join_converted(conversion);
  for (size_t i = plan->ops.count; i > 0; i--)
    if (plan->ops.items[i - 1].rule)
      dun_erase(&conversion->rewriter, plan->ops.items[i - 1].op);
}

bool dun_convert(DunConversion *conversion, DunOp *root) {
  DunConversionPlan plan = {0};
  Walk walk = {0};
  conversion->plan = &plan;
  conversion->left = conversion->casts = 0;
  plan_all(conversion, &walk, root);
  bool proceeds = conversion->left == 0 || !conversion->target->must_finish;
  for (size_t i = 0; proceeds && i < walk.retyped.count; i++)
    dun_convert_arguments(conversion, walk.retyped.items[i]);
  if (proceeds)
    run_rules(conversion);
  if (conversion->casts)
    dun_reconcile_casts(&conversion->rewriter, root, conversion->target->cast);
  dun_free(walk.cursors.items);
  dun_free(walk.retyped.items);
  dun_free(plan.ops.items);
  dun_free(plan.values.items);
  dun_free(plan.blocks.items);
  dun_map_free(&plan.retyped);
  dun_map_free(&plan.types);
  dun_arena_free(&conversion->arena);
  conversion->plan = NULL;
  return proceeds;
}
