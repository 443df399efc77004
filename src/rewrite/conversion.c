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

void dun_convert_to_nothing(DunConversion *conversion, DunOp *op) {}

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

// The part of the plan for one op of the root and all that it holds: where that starts in the lists
// of ops and of retyped blocks.
typedef struct Part {
  size_t op, block;
  bool is_closed; // like a function, it shares no value with any other
} Part;

typedef struct Walk {
  DUN_VECTOR(Cursor) cursors;
  DunBlockVector retyped;
  DUN_VECTOR(Part) parts; // the last only marks the end
} Walk;

static void start_part(DunConversion *conversion, Walk *walk, bool is_closed) {
  DUN_PUSH(&walk->parts, (Part){conversion->plan->ops.count, walk->retyped.count, is_closed});
}

static bool is_closed(const DunOp *op) {
  return dun_has_trait(op, DUN_ISOLATED) && !dun_operand_count(op) && !dun_result_count(op) &&
         !dun_successor_count(op);
}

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

static void plan_all(DunConversion *conversion, Walk *walk, DunOp *root) {
  DunOp *op = root;
  start_part(conversion, walk, false);
  for (DunBlock *home = NULL;;) {
    for (size_t i = dun_region_count(op); i > 0; i--)
      enter_region(conversion, walk, dun_region(op, i - 1), home);
    while (walk->cursors.count && !DUN_LAST(&walk->cursors).op)
      walk->cursors.count--;
    if (walk->cursors.count == 0)
      break;
    Cursor *cursor = &DUN_LAST(&walk->cursors);
    op = cursor->op;
    home = cursor->home;
    cursor->op = dun_next_op(op);
    if (dun_parent(op) == root)
      start_part(conversion, walk, is_closed(op));
    plan_op(conversion, op, home);
  }
  start_part(conversion, walk, false);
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

static void run_rules(DunConversion *conversion, const Walk *walk, const Part *part) {
  for (size_t i = part->block; i < part[1].block; i++)
    dun_convert_arguments(conversion, walk->retyped.items[i]);
  for (size_t i = part->op; i < part[1].op; i++) {
    const DunPlannedOp *entry = &conversion->plan->ops.items[i];
    dun_work_at(&conversion->rewriter, entry->op);
    conversion->owner = entry->owner;
    conversion->home = entry->home;
    if (leads_to_retyped(conversion, entry->op))
      forward_converted(conversion, entry->op);
    if (entry->rule)
      entry->rule->convert(conversion, entry->op);
  }
}

// Erases a run of old ops, and joins the values and blocks from these on to what stays.
static void retire(DunConversion *conversion, DunSpan ops, size_t first_value, size_t first_block) {
  DunPlannedOp *entries = conversion->plan->ops.items;
  for (size_t i = ops.first; i < ops.first + ops.count; i++)
    if (entries[i].rule)
      dun_op_drop_references(entries[i].op);
  dun_join_converted(conversion, first_value, first_block);
  for (size_t i = ops.first + ops.count; i > ops.first; i--) {
    if (entries[i - 1].rule)
      dun_erase(&conversion->rewriter, entries[i - 1].op);
    entries[i - 1] = (DunPlannedOp){0};
  }
}

// What a function holds is retired at once, so that the next function reuses its memory.
static void convert_closed(DunConversion *conversion, const Walk *walk, const Part *part,
                           const DunOp *root) {
  DunConversionPlan *plan = conversion->plan;
  size_t first = part->op, first_value = plan->values.count, first_block = plan->blocks.count;
  first += first < part[1].op && dun_parent(plan->ops.items[first].op) == root;
  DunArena outer = conversion->arena;
  conversion->arena = (DunArena){0};
  run_rules(conversion, walk, part);
  retire(conversion, dun_span(first, part[1].op - first), first_value, first_block);
  dun_arena_free(&conversion->arena);
  conversion->arena = outer;
}

static void convert_all(DunConversion *conversion, const Walk *walk, const DunOp *root) {
  for (const Part *part = walk->parts.items; part != &DUN_LAST(&walk->parts); part++) {
    if (part->is_closed)
      convert_closed(conversion, walk, part, root);
    else
      run_rules(conversion, walk, part);
  }
  retire(conversion, dun_span(0, conversion->plan->ops.count), 0, 0);
}

bool dun_convert(DunConversion *conversion, DunOp *root) {
  DunConversionPlan plan = {0};
  Walk walk = {0};
  conversion->plan = &plan;
  conversion->left = conversion->casts = 0;
  plan_all(conversion, &walk, root);
  bool proceeds = conversion->left == 0 || !conversion->target->must_finish;
  if (proceeds)
    convert_all(conversion, &walk, root);
  if (conversion->casts)
    dun_reconcile_casts(&conversion->rewriter, root, conversion->target->cast);
  dun_free(walk.cursors.items);
  dun_free(walk.retyped.items);
  dun_free(walk.parts.items);
  dun_free(plan.ops.items);
  dun_free(plan.values.items);
  dun_free(plan.blocks.items);
  dun_map_free(&plan.retyped);
  dun_map_free(&plan.types);
  dun_arena_free(&plan.arena);
  dun_arena_free(&conversion->arena);
  conversion->plan = NULL;
  return proceeds;
}
