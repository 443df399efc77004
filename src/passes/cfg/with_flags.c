// Lifting to scf.if, scf.index_switch and scf.while.
//
// Lifting some code gives the routes that control may take from its end (routes.h). A block is
// lifted at the first point whose routes stand for every edge into it: directly if no other route
// is open, and otherwise under a test. So a flag appears only where routes meet. A block whose
// place would be too deep simply waits, and is then lifted further out.
#include "dunlin/support/system.h"
#include "passes/cfg/routes.h"

// A block that is being filled.
typedef struct Level {
  DunNode *loop;
  size_t depth;
  size_t choices;       // between it and the loop's own block, or the region's
  const DunRoute *body; // once the loop's test has been lifted: the route that stays in the loop
} Level;

// The values of a loop's `before` block that its body, or what follows it, needs.
typedef struct Handed {
  const DunBlock *before;
  DunValueVector values; // the mark of each is its index
  DunTermVector types;
  DUN_VECTOR(DunUse *) uses;
} Handed;

typedef struct Lifter {
  DunRouter router;
  DunRewriter *rewriter;
  size_t deepest;
  // Set from when a block was too deep until all routes meet again. Values would otherwise be taken
  // out through many arms, time after time.
  bool flat;
  Handed handed; // by the loop at hand
} Lifter;

static void lift_routes(Lifter *self, Level *level, DunRoutes *routes);

static bool may_fill(Lifter *self, const Level *level) {
  self->flat |= level->choices > 1 && level->depth > DUN_DEEPEST_CHOICE;
  return level->choices <= 1 || !self->flat;
}

typedef struct Descent {
  Lifter *lifter;
  Level *level;
  DunRoutes *routes;
} Descent;

static bool descend(void *data) {
  const Descent *descent = data;
  lift_routes(descent->lifter, descent->level, descent->routes);
  return true;
}

static void fill(Lifter *self, Level *level, DunBlock *block, DunRoutes *routes) {
  DunRewriter outside = *self->rewriter;
  dun_insert_at_end(self->rewriter, block);
  dun_descend(level->depth, descend, &(Descent){self, level, routes});
  *self->rewriter = outside;
}

// Builds a choice and, if it `fills`, goes on in each arm but that of `unfilled`. It frees
// `starts`.
static DunRoutes lift_choice(Lifter *self, const Level *level, DunChoice choice, DunRoutes *starts,
                             size_t count, const DunRoutes *unfilled, bool fills) {
  DunBlock **arms = dun_allocate(count * sizeof *arms);
  Level inner = {level->loop, level->depth + 1, level->choices + 1};
  self->deepest = DUN_MAX(self->deepest, inner.depth);
  for (size_t i = 0; i < count; i++) {
    arms[i] = dun_block_create_in(self->rewriter->context);
    if (fills && &starts[i] != unfilled)
      fill(self, &inner, arms[i], &starts[i]);
  }
  DunRoutes routes = dun_join_routes(&self->router, choice, arms, starts, count);
  dun_free((void *)arms);
  dun_free(starts);
  return routes;
}

// ---- Blocks ----

// If a branch is its loop's only way out, and runs each time round: the route that stays inside.
static const DunRoute *staying_route(const Level *level, const DunNode *node,
                                     const DunRoutes *starts) {
  if (level->choices || !level->loop || level->loop->exiting != node ||
      !dun_is(dun_last_op(node->block), &dun_cf_cond_br))
    return NULL;
  const DunRoute *first = starts[0].selector.if_true;
  bool stays = (first->repeats ? first->node : dun_loop_around(first->node)) == level->loop;
  return starts[!stays].selector.if_true;
}

static DunRoutes lift_block(Lifter *self, Level *level, const DunNode *node) {
  DunRewriter *rewriter = self->rewriter;
  DunOp *last = dun_last_op(node->block);
  size_t count = dun_successor_count(last);
  dun_move_ops_of(rewriter, node->block);
  rewriter->loc = dun_op_loc(last);
  if (dun_op_methods(last, &dun_exit_interface)) {
    dun_move(rewriter, last, rewriter->block, NULL);
    return (DunRoutes){0};
  }
  if (count < 2) {
    DunRoutes routes = count ? dun_routes_of_edge(&self->router, last, 0) : (DunRoutes){0};
    dun_erase(rewriter, last);
    return routes;
  }
  DunRoutes *starts = dun_allocate(count * sizeof *starts);
  for (size_t i = 0; i < count; i++)
    starts[i] = dun_routes_of_edge(&self->router, last, i);
  DunChoice choice = dun_choice_of(rewriter, last);
  level->body = staying_route(level, node, starts);
  dun_erase(rewriter, last);
  return lift_choice(self, level, choice, starts, count, NULL, !level->body);
}

// ---- Loops ----

static bool is_handed(const Handed *handed, const DunValue *value) {
  return value && value->mark < handed->values.count && handed->values.items[value->mark] == value;
}

static void hand_on(Handed *handed, DunValue *value) {
  if (value && dun_value_block(value) == handed->before && !is_handed(handed, value)) {
    value->mark = (uint32_t)handed->values.count;
    DUN_PUSH(&handed->values, value);
    DUN_PUSH(&handed->types, dun_type_of(value));
  }
}

static void hand_on_uses(Lifter *self, DunValue *value) {
  DUN_EACH_USE (use, value)
    if (!dun_is_used_within(&self->router, use, self->handed.before)) {
      hand_on(&self->handed, value);
      DUN_PUSH(&self->handed.uses, use);
    }
}

static const Handed *find_handed(Lifter *self, const DunBlock *before, const DunRoutes *exits) {
  Handed *handed = &self->handed;
  handed->before = before;
  handed->values.count = handed->types.count = handed->uses.count = 0;
  for (size_t i = 0; i < dun_argument_count(before); i++)
    hand_on_uses(self, dun_argument(before, i));
  DUN_EACH_OP (op, before)
    for (size_t i = 0; i < dun_result_count(op); i++)
      hand_on_uses(self, dun_result(op, i));
  hand_on(handed, exits->selector.value);
  for (size_t i = 0; i < exits->held.count; i++)
    hand_on(handed, exits->held.items[i].value);
  return handed;
}

static DunValue *as_result(const Handed *handed, const DunOp *loop, DunValue *value) {
  return is_handed(handed, value) ? dun_result(loop, value->mark) : value;
}

static void build_while(Lifter *self, DunValues inits, DunBlock *before, DunValue *flag,
                        DunBlock *after, DunRoutes *exits) {
  DunRewriter *rewriter = self->rewriter, inner = *rewriter;
  const Handed *handed = find_handed(self, before, exits);
  for (size_t i = 0; i < handed->values.count; i++)
    dun_block_add_argument(after, handed->types.items[i], dun_value_loc(handed->values.items[i]));
  dun_insert_at_end(&inner, before);
  dun_build_scf_condition(&inner, flag, DUN_VALUES_OF(handed->values));
  DunOp *loop = DUN_BUILD(rewriter, &dun_scf_while, inits, DUN_TERMS_OF(handed->types));

  for (size_t i = 0; i < handed->uses.count; i++) {
    const DunUse *use = handed->uses.items[i];
    size_t index = use->value->mark;
    dun_set_operand(rewriter, dun_user(use), dun_operand_index(use),
                    dun_is_used_within(&self->router, use, after) ? dun_argument(after, index)
                                                                  : dun_result(loop, index));
  }
  exits->selector.value = as_result(handed, loop, exits->selector.value);
  for (size_t i = 0; i < exits->held.count; i++)
    exits->held.items[i].value = as_result(handed, loop, exits->held.items[i].value);
  dun_block_attach(before, dun_region(loop, DUN_SCF_WHILE_BEFORE), NULL);
  dun_block_attach(after, dun_region(loop, DUN_SCF_WHILE_AFTER), NULL);
}

// The `before` block runs up to the loop's test if there is one, and otherwise has all of the body.
static DunRoutes lift_loop(Lifter *self, const Level *outer, DunNode *header, DunValues inits) {
  DunRewriter *rewriter = self->rewriter, outside = *rewriter;
  DunBlock *before = dun_block_create_in(rewriter->context);
  DunBlock *after = dun_block_create_in(rewriter->context);
  for (size_t i = 0; i < inits.count; i++)
    dun_block_add_argument(before, dun_type_of(inits.items[i]),
                           dun_value_loc(dun_argument(header->block, i)));
  dun_bind_block(rewriter, header->block, dun_arguments(before));
  outside.loc = dun_op_loc(dun_last_op(header->block));
  Level level = {header, outer->depth + 1};
  self->deepest = DUN_MAX(self->deepest, level.depth);
  dun_insert_at_end(rewriter, before);
  DunRoutes routes = lift_block(self, &level, header);
  fill(self, &level, before, &routes);

  const DunRoute *again = dun_route_to(&self->router, header, true);
  const DunRoute *stay = level.body ? level.body : again;
  DunValue *flag = dun_build_is_taken(rewriter, routes.selector, stay);
  DunRoutes body = dun_take_route(&self->router, &routes, stay);
  level.body = NULL;
  fill(self, &level, after, &body);
  dun_insert_at_end(rewriter, after);
  dun_build_scf_yield(rewriter, dun_routed_values(&self->router, &body, again));
  dun_release_routes(&self->router, &body);

  *rewriter = outside;
  build_while(self, inits, before, flag, after, &routes);
  dun_find_full_routes(&routes);
  return routes;
}

// ---- Sequences ----

// Lifts the block of the only route.
static DunRoutes follow(Lifter *self, Level *level, DunRoutes *routes) {
  DunNode *node = routes->selector.if_true->node;
  DunValues values = dun_routed_values(&self->router, routes, routes->selector.if_true);
  dun_release_routes(&self->router, routes);
  self->flat &= level->choices || level->loop;
  if (dun_is_header(node)) {
    values.items =
        dun_arena_copy(&self->router.graph->arena, values.items, values.count * sizeof(DunValue *));
    return lift_loop(self, level, node, values);
  }
  dun_bind_block(self->rewriter, node->block, values);
  return lift_block(self, level, node);
}

// Lifts the blocks of all the full routes, as the arms of one choice. Any others share an empty
// arm.
static DunRoutes choose(Lifter *self, const Level *level, DunRoutes *routes) {
  DunSelector selector = routes->selector;
  const DunRoute **full = routes->full.items;
  size_t count = routes->full.count + (routes->full.count < routes->open.count);
  DunRoutes *starts = dun_allocate(count * sizeof *starts);
  DunChoice choice = {selector.value};
  // A switch has its default first, and an `if` has it last, unless the flag is the other way
  // round.
  bool default_first = count > 2 || full[0] == selector.if_false;
  if (count == 2 && !selector.if_true)
    choice.selector = dun_build_is_taken(self->rewriter, selector, full[0]);
  for (size_t i = 0; i + 1 < count; i++) {
    starts[i + default_first] = dun_take_route(&self->router, routes, full[i]);
    if (count > 2)
      DUN_PUSH(&choice.cases, dun_route_code(full[i]));
  }
  DunRoutes *others = &starts[default_first ? 0 : 1];
  bool waits = routes->full.count < count;
  full[0] = full[routes->full.count - 1];
  routes->full.count = !waits;
  *others = *routes;
  return lift_choice(self, level, choice, starts, count, waits ? others : NULL, true);
}

// Drops the full routes that belong further out, and says whether any is left.
static bool keep_local(const Level *level, DunRoutes *routes) {
  size_t kept = 0;
  for (size_t i = 0; i < routes->full.count; i++) {
    const DunNode *node = routes->full.items[i]->node;
    if (!node->ends && dun_loop_around(node) == level->loop)
      routes->full.items[kept++] = routes->full.items[i];
  }
  return (routes->full.count = kept) != 0;
}

static void lift_routes(Lifter *self, Level *level, DunRoutes *routes) {
  while (!level->body && may_fill(self, level) && keep_local(level, routes)) {
    Level inner = {level->loop, level->depth + 1, level->choices + 1};
    if (routes->open.count == 1)
      *routes = follow(self, level, routes);
    else if (may_fill(self, &inner))
      *routes = choose(self, level, routes);
    else
      return;
  }
}

// Only terminators of different kinds are left in blocks of their own.
static void end_region(Lifter *self, DunRoutes *routes) {
  DunRewriter *rewriter = self->rewriter;
  const DunOp *last = dun_last_op(rewriter->block);
  if (!routes->open.count && !(last && dun_has_trait(last, DUN_TERMINATOR)))
    DUN_BUILD(rewriter, &dun_ub_unreachable, DUN_NO_VALUES);
  while (routes->open.count) {
    const DunRoute *route = routes->open.items[0].route;
    DunBlock *block = route->node->block;
    DunValues values = dun_routed_values(&self->router, routes, route);
    if (routes->open.count == 1) {
      dun_bind_block(rewriter, block, values);
      dun_move(rewriter, dun_last_op(block), rewriter->block, NULL);
    } else {
      DunBlock *rest = dun_build_block(rewriter, dun_block_region(block), NULL, DUN_NO_TERMS);
      dun_build_cond_br(rewriter, dun_build_is_taken(rewriter, routes->selector, route),
                        dun_jump(block, values), dun_jump(rest, DUN_NO_VALUES));
      dun_insert_at_end(rewriter, rest);
    }
    dun_close_route(&self->router, routes, route);
  }
}

size_t dun_lift_with_flags(DunGraph *graph) {
  Lifter self = {{graph}, &graph->rewriter};
  Level level = {0};
  const DunNode *entry = graph->ordered.items[0];
  dun_insert_at_end(self.rewriter, entry->block);
  DunRoutes routes = lift_block(&self, &level, entry);
  lift_routes(&self, &level, &routes);
  end_region(&self, &routes);
  dun_release_routes(&self.router, &routes);
  dun_router_free(&self.router);
  dun_free(self.handed.values.items);
  dun_free(self.handed.types.items);
  dun_free((void *)self.handed.uses.items);
  return self.deepest;
}
