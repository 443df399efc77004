// Lifting to scf.loop, labelled blocks and early exits.
//
// Each block is owned by its immediate dominator or, if it lies outside a loop that holds that, by
// the loop's header. A block that one branch enters is lifted in the branch's place. Any other
// follows a label round its owner's branch, or round its owner's loop, and is reached by leaving
// that label.
#include "dunlin/analysis/dominance.h"
#include "dunlin/support/system.h"
#include "passes/cfg/graph.h"

typedef struct Plan {
  DunNode *node;
  const DunDomNode *tree;
  DunOp *last;
  struct Plan *owner;
  struct Plan *joins, *exits; // what follows its branch and its loop, the last first
  struct Plan *sibling;
  bool follows;      // it is one of those
  bool follows_loop; // it is among the `exits`
  size_t labels;     // round it
  size_t count;      // of its joins and exits
  // The values from inside the loop that it follows, which it gets after its arguments.
  DunValueVector wanted, stand_ins;
  DunMap places;
  DunValueVector arguments; // once it is entered
  DunValue *token, *loop_token;
} Plan;

typedef struct Lifter {
  DunGraph *graph;
  DunRewriter *rewriter;
  DunDominance dominance;
  Plan *plans; // by the order of their nodes
  size_t depth, deepest;
} Lifter;

static Plan *plan_of(const Lifter *self, const DunBlock *block) {
  return &self->plans[dun_node_of(self->graph, block)->order];
}

// ---- Planning ----

// The outermost loop that holds `from` and not `to`, or NULL.
static DunNode *loop_left(const DunNode *from, const DunNode *to) {
  DunNode *left = NULL, *around = dun_loop_around(to);
  for (DunNode *loop = from->loop; loop != around; loop = loop->outer)
    left = loop;
  return left;
}

static void place(Lifter *self, Plan *plan) {
  const DunNode *node = plan->node;
  plan->owner = node->ends ? self->plans : plan_of(self, plan->tree->parent->block);
  const DunNode *loop = loop_left(plan->owner->node, node);
  Plan *header = loop ? plan_of(self, loop->block) : NULL;
  // A lone block on the way out of a loop stays inside, unless nothing else would follow the loop.
  bool lone = node->entries == 1 && !plan->tree->child && !dun_is_header(node);
  plan->follows_loop = header && !(lone && header->exits);
  plan->follows = plan->follows_loop || node->entries > 1 || node->ends;
  if (!plan->follows)
    return;
  plan->owner = plan->follows_loop ? header : plan->owner;
  if (++plan->owner->count > DUN_MOST_LABELS)
    return;
  Plan **end = plan->follows_loop ? &plan->owner->exits : &plan->owner->joins;
  while (*end)
    end = &(*end)->sibling;
  *end = plan;
}

// Returns the most labels that lie round any block.
static size_t make_plans(Lifter *self) {
  const DunNodes *nodes = &self->graph->ordered;
  for (size_t i = 0; i < nodes->count; i++) {
    const DunBlock *block = nodes->items[i]->block;
    self->plans[i] =
        (Plan){nodes->items[i], dun_dom_node(&self->dominance, block), dun_last_op(block)};
  }
  // The ending comes last of all, so that it lies in no label.
  if (self->graph->endings.count)
    place(self, plan_of(self, self->graph->endings.items[0]->block));
  for (size_t i = nodes->count - 1; i > 0; i--)
    if (!nodes->items[i]->ends)
      place(self, &self->plans[i]);
  size_t most = 0;
  for (size_t i = 0; i < nodes->count; i++) {
    Plan *plan = &self->plans[i];
    const Plan *owner = plan->owner;
    if (owner)
      plan->labels =
          owner->labels + (plan == (owner->exits ? owner->exits : owner->joins) ? 0 : owner->count);
    most = plan->count > DUN_MOST_LABELS ? SIZE_MAX : DUN_MAX(most, plan->labels + plan->count);
  }
  return most;
}

// ---- Values that outlive a loop ----

// What stands for a value in a block: itself, unless that follows a loop which defines it.
static DunValue *as_seen_from(const Lifter *self, DunValue *value, const Plan *user) {
  const DunBlock *home = dun_value_block(value);
  if (!home || dun_block_region(home) != self->graph->region)
    return value;
  Plan *gate = NULL;
  const DunNode *loop = dun_node_of(self->graph, home)->loop;
  for (; loop && loop != user->node->loop; loop = loop->outer)
    for (Plan *exit = self->plans[loop->order].exits; exit; exit = exit->sibling)
      if (exit->tree->enter <= user->tree->enter && user->tree->leave <= exit->tree->leave)
        gate = exit;
  if (!gate)
    return value;
  DunMapEntry *entry = dun_map_at(&gate->places, value);
  if (!entry->pointer) {
    entry->pointer = dun_placeholder_create(dun_type_of(value), dun_value_loc(value));
    DUN_PUSH(&gate->wanted, value);
    DUN_PUSH(&gate->stand_ins, entry->pointer);
  }
  return entry->pointer;
}

static void pass_wanted(void *data, const DunUse *edge, DunValueVector *values) {
  const Plan *from = plan_of(data, dun_op_block(dun_user(edge))), *to = plan_of(data, edge->block);
  for (size_t i = 0; to > from && i < to->wanted.count; i++)
    DUN_PUSH(values, to->wanted.items[i]);
}

// From the last block to the first, so that all that a block wants is known at the branches to it.
static void route_values(Lifter *self) {
  for (size_t i = self->graph->ordered.count; i-- > 0;) {
    const Plan *plan = &self->plans[i];
    DunOp *last = dun_last_op(plan->node->block);
    if (dun_successor_count(last))
      dun_edit_branch(self->rewriter, last, pass_wanted, self);
    DUN_EACH_OP (top, plan->node->block)
      for (DunOp *op = top; op; op = dun_walk_next(top, op))
        for (size_t k = 0; k < dun_operand_count(op); k++) {
          DunValue *seen = as_seen_from(self, dun_operand(op, k), plan);
          if (seen != dun_operand(op, k))
            dun_set_operand(self->rewriter, op, k, seen);
        }
  }
}

// ---- Lifting ----

// Where a yield from the block that is being filled goes. Both may be zero.
typedef struct Sequel {
  Plan *plan;
  bool repeats;
} Sequel;

typedef enum Stage { AT_LOOP, AT_OPS, AT_BRANCH, DONE } Stage;

// What is next to be lifted: a block from some stage on, inside the labels of these followers.
typedef struct Task {
  Lifter *lifter;
  Plan *plan;
  Stage stage;
  Plan *followers;
  Sequel sequel;
} Task;

static bool lift(void *data);

static void lift_into(DunBlock *block, Task task) {
  Lifter *self = task.lifter;
  DunRewriter outside = *self->rewriter;
  dun_insert_at_end(self->rewriter, block);
  self->deepest = DUN_MAX(self->deepest, self->depth + 1);
  dun_descend(++self->depth, lift, &task);
  self->depth--;
  *self->rewriter = outside;
}

static void collect_taken_types(DunTermVector *types, Sequel sequel) {
  if (sequel.plan)
    dun_collect_types(types, dun_arguments(sequel.plan->node->block));
  if (sequel.plan && !sequel.repeats)
    dun_collect_types(types, DUN_VALUES_OF(sequel.plan->stand_ins));
}

static Sequel destination(const Lifter *self, const DunOp *branch, size_t successor) {
  Plan *to = plan_of(self, dun_successor(branch, successor));
  return (Sequel){to, to <= plan_of(self, dun_op_block(branch))};
}

static bool is_same(Sequel a, Sequel b) { return a.plan == b.plan && a.repeats == b.repeats; }
static bool is_jump(Sequel to) { return to.repeats || to.plan->follows; }

// Makes a block the task's next. Its `arguments` have been collected.
static void enter(Task *task, Plan *plan) {
  DunRewriter *rewriter = task->lifter->rewriter;
  plan->arguments.count -= plan->stand_ins.count;
  for (size_t i = 0; i < plan->stand_ins.count; i++) {
    dun_replace_uses(rewriter, plan->stand_ins.items[i],
                     plan->arguments.items[plan->arguments.count + i]);
    dun_placeholder_destroy(plan->stand_ins.items[i]);
  }
  if (!dun_is_header(plan->node))
    dun_bind_block(rewriter, plan->node->block, DUN_VALUES_OF(plan->arguments));
  *task = (Task){task->lifter, plan, dun_is_header(plan->node) ? AT_LOOP : AT_OPS, plan->exits,
                 task->sequel};
}

// Ends a block at a point that control never reaches.
static void end_unreached(Task *task) {
  DunRewriter *rewriter = task->lifter->rewriter;
  DunTermVector types = {0};
  DunValueVector values = {0};
  collect_taken_types(&types, task->sequel);
  for (size_t i = 0; i < types.count; i++)
    DUN_PUSH(&values, dun_build_poison(rewriter, types.items[i]));
  DUN_BUILD(rewriter, task->lifter->depth ? &dun_scf_yield : &dun_ub_unreachable,
            DUN_VALUES_OF(values));
  task->stage = DONE;
  dun_free(types.items);
  dun_free(values.items);
}

// A label that nothing leaves early gives way to what it holds.
static void lift_label(Task *task) {
  DunRewriter *rewriter = task->lifter->rewriter;
  Plan *follower = task->followers;
  DunTermVector types = {0};
  collect_taken_types(&types, (Sequel){follower});
  DunOp *label = dun_build_scf_execute_region(rewriter, DUN_TERMS_OF(types), true);
  DunBlock *body = dun_body(label, 0);
  follower->token = dun_scf_token(label);
  lift_into(body, (Task){task->lifter, task->plan, task->stage, follower->sibling, {follower}});
  DunOp *yield = dun_last_op(body);
  if (dun_is_used(follower->token)) {
    dun_collect_results(&follower->arguments, label);
  } else {
    dun_collect_operands(&follower->arguments, yield, dun_all_operands(yield));
    dun_move_ops_of(rewriter, body);
    dun_erase(rewriter, label);
  }
  enter(task, follower);
  dun_free(types.items);
}

// The loop is itself the label of the first block to follow it.
static void lift_loop(Task *task) {
  DunRewriter *rewriter = task->lifter->rewriter;
  Plan *header = task->plan, *follower = task->followers;
  DunTermVector types = {0};
  collect_taken_types(&types, (Sequel){follower});
  DunOp *loop = dun_build_scf_loop(rewriter, DUN_VALUES_OF(header->arguments), DUN_TERMS_OF(types));
  DunValues arguments = dun_arguments(dun_body(loop, 0));
  dun_bind_block(rewriter, header->node->block,
                 dun_values(arguments.items + 1, arguments.count - 1));
  header->loop_token = dun_scf_token(loop);
  if (follower)
    follower->token = header->loop_token;
  lift_into(dun_body(loop, 0), (Task){task->lifter, header, AT_OPS, NULL, {header, true}});
  if (follower) {
    dun_collect_results(&follower->arguments, loop);
    enter(task, follower);
  } else {
    end_unreached(task);
  }
  dun_free(types.items);
}

// Goes along one edge of the task's branch, building where `rewriter` stands.
static void take_edge(Task *task, DunRewriter *rewriter, size_t successor) {
  const DunOp *branch = task->plan->last;
  Sequel to = destination(task->lifter, branch, successor);
  if (!is_jump(to)) {
    dun_collect_forwarded(&to.plan->arguments, branch, successor);
    enter(task, to.plan);
    return;
  }
  DunValueVector values = {0};
  dun_collect_forwarded(&values, branch, successor);
  if (is_same(to, task->sequel))
    dun_build_scf_yield(rewriter, DUN_VALUES_OF(values));
  else
    dun_build_scf_exit(rewriter, to.repeats ? &dun_scf_continue : &dun_scf_break,
                       to.repeats ? to.plan->loop_token : to.plan->token, DUN_VALUES_OF(values));
  task->stage = DONE;
  dun_free(values.items);
}

// Whether an edge leads to an exit, at once or after one block.
static bool soon_leaves(const Task *task, Sequel to) {
  if (is_jump(to))
    return !is_same(to, task->sequel);
  bool leaves = !to.plan->tree->child && !dun_is_header(to.plan->node);
  for (size_t i = 0; leaves && i < dun_successor_count(to.plan->last); i++)
    leaves = !is_same(destination(task->lifter, to.plan->last, i), task->sequel);
  return leaves;
}

// The edge with which to go on after a choice whose other arms all leave; -1 if several arms are to
// meet again. Going on with the largest keeps the nesting logarithmic.
static int64_t onward_edge(const Task *task) {
  int64_t onward = -1;
  size_t staying = 0, largest = 0;
  for (size_t i = 0; i < dun_successor_count(task->plan->last); i++) {
    Sequel to = destination(task->lifter, task->plan->last, i);
    bool stays = !soon_leaves(task, to);
    size_t size = stays && !is_jump(to) ? 1 + to.plan->tree->leave - to.plan->tree->enter : stays;
    staying += stays;
    onward = size >= largest ? (int64_t)i : onward;
    largest = DUN_MAX(largest, size);
  }
  return staying > 1 && task->sequel.plan && task->lifter->depth < DUN_DEEPEST_CHOICE ? -1 : onward;
}

static void lift_choice(Task *task) {
  DunRewriter *rewriter = task->lifter->rewriter;
  size_t count = dun_successor_count(task->plan->last);
  int64_t onward = onward_edge(task);
  Sequel sequel = onward < 0 ? task->sequel : (Sequel){0};
  DunChoice choice = dun_choice_of(rewriter, task->plan->last);
  bool swap = onward == DUN_SCF_IF_THEN && dun_is(task->plan->last, &dun_cf_cond_br);
  if (swap)
    choice.selector = dun_build_binary(rewriter, &dun_arith_xori, choice.selector,
                                       dun_build_bool(rewriter, true));
  DunBlock **arms = dun_allocate(count * sizeof *arms);
  for (size_t i = 0; i < count; i++) {
    DunRewriter inner = *rewriter;
    dun_insert_at_end(&inner, arms[i ^ swap] = dun_block_create_in(rewriter->context));
    Task arm = {task->lifter, task->plan, .sequel = sequel};
    if ((int64_t)i == onward) {
      dun_build_scf_yield(&inner, DUN_NO_VALUES);
    } else {
      take_edge(&arm, &inner, i);
      lift_into(inner.block, arm);
    }
  }
  DunTermVector types = {0};
  DunValueVector results = {0};
  collect_taken_types(&types, sequel);
  const DunOp *op = dun_build_choice(rewriter, choice, arms, DUN_TERMS_OF(types));
  if (onward >= 0) {
    take_edge(task, rewriter, (size_t)onward);
  } else {
    if (op)
      dun_collect_results(&results, op);
    dun_build_scf_yield(rewriter, DUN_VALUES_OF(results));
    task->stage = DONE;
  }
  dun_free((void *)arms);
  dun_free(types.items);
  dun_free(results.items);
}

static void lift_terminator(Task *task) {
  DunRewriter *rewriter = task->lifter->rewriter;
  DunOp *last = task->plan->last;
  if (dun_successor_count(last) > 1) {
    lift_choice(task);
  } else if (dun_successor_count(last)) {
    take_edge(task, rewriter, 0);
  } else if (dun_has_trait(last, DUN_DEAD_END)) {
    end_unreached(task);
  } else {
    DunValueVector values = {0};
    dun_collect_operands(&values, last, dun_all_operands(last));
    if (task->lifter->depth && dun_is_plain_return(last))
      DUN_BUILD(rewriter, &dun_scf_return, DUN_VALUES_OF(values));
    else
      dun_clone(rewriter, last, NULL);
    task->stage = DONE;
    dun_free(values.items);
  }
}

static bool lift(void *data) {
  Task *task = data;
  DunRewriter *rewriter = task->lifter->rewriter;
  while (task->stage != DONE) {
    Plan *plan = task->plan;
    rewriter->loc = dun_op_loc(plan->last);
    if (task->stage == AT_OPS) {
      dun_move_ops_of(rewriter, plan->node->block);
      *task = (Task){task->lifter, plan, AT_BRANCH, plan->joins, task->sequel};
    } else if (task->followers && (task->stage == AT_BRANCH || task->followers->sibling)) {
      lift_label(task);
    } else if (task->stage == AT_LOOP) {
      lift_loop(task);
    } else {
      lift_terminator(task);
    }
  }
  return true;
}

int64_t dun_lift_with_exits(DunGraph *graph) {
  const DunNodes *endings = &graph->endings;
  if (endings->count > 1 ||
      (endings->count && dun_region_count(dun_last_op(endings->items[0]->block))))
    return -1;
  Lifter self = {graph, &graph->rewriter};
  self.plans = dun_allocate(graph->ordered.count * sizeof *self.plans);
  bool fits = make_plans(&self) <= DUN_MOST_LABELS + graph->depth;
  if (fits) {
    if (graph->depth)
      route_values(&self);
    dun_insert_at_end(self.rewriter, dun_entry_block(graph->region));
    lift(&(Task){&self, self.plans, AT_OPS});
    dun_erase(self.rewriter, self.plans->last);
  }
  for (size_t i = 0; i < graph->ordered.count; i++) {
    dun_free(self.plans[i].wanted.items);
    dun_free(self.plans[i].stand_ins.items);
    dun_free(self.plans[i].arguments.items);
    dun_map_free(&self.plans[i].places);
  }
  dun_free(self.plans);
  dun_dominance_free(&self.dominance);
  return fits ? (int64_t)self.deepest : -1;
}
