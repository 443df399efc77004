#include "passes/cfg/routes.h"

enum { FEW_ROUTES = 8 };

// ---- Slots and routes ----

// The first slot of a type and lane that has not been handed out in this round.
static DunRouteSlot *take_slot(DunRouter *router, size_t lane, DunType type) {
  DunMapEntry *entry = dun_map_at(&router->lanes[lane], type);
  DunRouteSlot *first = entry->pointer;
  DunRouteSlot *last = first && first->taken_round == router->round ? first->taken : NULL;
  DunRouteSlot *slot = last ? last->next : first;
  if (!slot) {
    slot = dun_arena_allocate(&router->graph->arena, sizeof *slot);
    slot->type = type;
    if (last)
      last->next = slot;
    else
      entry->pointer = first = slot;
  }
  first->taken = slot;
  first->taken_round = router->round;
  return slot;
}

void dun_router_free(DunRouter *router) {
  for (size_t i = 0; i < DUN_COUNT(router->lanes); i++)
    dun_map_free(&router->lanes[i]);
  for (size_t i = 0; i < router->spare.count; i++) {
    dun_free(router->spare.items[i].open.items);
    dun_free((void *)router->spare.items[i].full.items);
    dun_free(router->spare.items[i].held.items);
  }
  dun_free(router->spare.items);
  dun_free(router->values.items);
  dun_free(router->types.items);
  dun_free(router->late_uses.items);
}

static uint32_t depth_of(const DunRoute *route) {
  const DunNode *loop = route->repeats ? route->node : dun_loop_around(route->node);
  return loop ? loop->depth : 0;
}

int64_t dun_route_code(const DunRoute *route) {
  return 2 * (int64_t)route->node->order + route->repeats;
}

const DunRoute *dun_route_to(DunRouter *router, DunNode *node, bool repeats) {
  DunArena *arena = &router->graph->arena;
  if (!router->routes)
    router->routes = dun_arena_allocate(arena, 2 * router->graph->nodes.count * sizeof(DunRoute));
  DunRoute *route = &router->routes[2 * node->order + repeats];
  if (route->node)
    return route;
  DunValues arguments = dun_arguments(node->block);
  *route = (DunRoute){node, repeats};
  if (arguments.count)
    route->slots = dun_arena_allocate(arena, arguments.count * sizeof(DunRouteSlot *));
  router->round++;
  for (size_t i = 0; i < arguments.count; i++)
    route->slots[i] =
        take_slot(router, depth_of(route) % 2 * 2 + repeats, dun_type_of(arguments.items[i]));
  return route;
}

// ---- Sets of routes ----

static DunRoutes no_routes(DunRouter *router) {
  return router->spare.count ? DUN_POP(&router->spare) : (DunRoutes){0};
}

void dun_release_routes(DunRouter *router, DunRoutes *routes) {
  if (routes->places.capacity)
    dun_map_free(&routes->places);
  routes->open.count = routes->full.count = routes->held.count = 0;
  routes->selector = (DunSelector){0};
  DUN_PUSH(&router->spare, *routes);
  *routes = (DunRoutes){0};
}

static DunOpenRoute *find_open(const DunRoutes *routes, const DunRoute *route) {
  if (routes->places.count) {
    const DunMapEntry *place = dun_map_find(&routes->places, route);
    return place ? &routes->open.items[place->number] : NULL;
  }
  for (size_t i = 0; i < routes->open.count; i++)
    if (routes->open.items[i].route == route)
      return &routes->open.items[i];
  return NULL;
}

static void note_if_full(DunRoutes *routes, const DunOpenRoute *open) {
  if (!open->route->repeats && open->edges == open->route->node->entries)
    DUN_PUSH(&routes->full, open->route);
}

static void add_open(DunRoutes *routes, DunOpenRoute added) {
  DunOpenRoute *open = find_open(routes, added.route);
  if (!open) {
    DUN_PUSH(&routes->open, (DunOpenRoute){added.route});
    open = &DUN_LAST(&routes->open);
    if (routes->places.count || routes->open.count > FEW_ROUTES)
      for (size_t i = routes->places.count; i < routes->open.count; i++)
        dun_map_at(&routes->places, routes->open.items[i].route)->number = i;
  }
  open->edges += added.edges;
  note_if_full(routes, open);
}

void dun_find_full_routes(DunRoutes *routes) {
  routes->full.count = 0;
  for (size_t i = 0; i < routes->open.count; i++)
    note_if_full(routes, &routes->open.items[i]);
}

DunRoutes dun_routes_of_edge(DunRouter *router, const DunOp *branch, size_t successor) {
  DunNode *from = dun_node_of(router->graph, dun_op_block(branch));
  DunNode *to = dun_node_of(router->graph, dun_successor(branch, successor));
  const DunRoute *route = dun_route_to(router, to, to->order <= from->order);
  DunRoutes routes = no_routes(router);
  routes.selector.if_true = route;
  add_open(&routes, (DunOpenRoute){route, 1});
  const DunBranch *methods = dun_op_methods(branch, &dun_branch_interface);
  DunSpan span = methods->forwarded(branch, successor);
  for (size_t i = 0; i < span.count; i++)
    DUN_PUSH(&routes.held, (DunHeld){route->slots[i], dun_operand(branch, span.first + i)});
  return routes;
}

DunValues dun_routed_values(DunRouter *router, const DunRoutes *routes, const DunRoute *route) {
  router->values.count = 0;
  for (size_t i = 0; i < routes->held.count; i++)
    routes->held.items[i].slot->value = routes->held.items[i].value;
  for (size_t i = 0; i < dun_argument_count(route->node->block); i++)
    DUN_PUSH(&router->values, route->slots[i]->value);
  return DUN_VALUES_OF(router->values);
}

static void drop_unneeded(DunRouter *router, DunRoutes *routes) {
  router->round++;
  for (size_t i = 0; i < routes->open.count; i++) {
    const DunRoute *route = routes->open.items[i].route;
    for (size_t k = 0; k < dun_argument_count(route->node->block); k++)
      route->slots[k]->round = router->round;
  }
  size_t kept = 0;
  for (size_t i = 0; i < routes->held.count; i++)
    if (routes->held.items[i].slot->round == router->round)
      routes->held.items[kept++] = routes->held.items[i];
  routes->held.count = kept;
}

void dun_close_route(DunRouter *router, DunRoutes *routes, const DunRoute *route) {
  DunOpenRoute *open = find_open(routes, route);
  *open = DUN_POP(&routes->open);
  if (routes->places.count) {
    dun_map_at(&routes->places, open->route)->number = (size_t)(open - routes->open.items);
    dun_map_remove(&routes->places, route);
  }
  if (routes->open.count <= FEW_ROUTES)
    drop_unneeded(router, routes);
  if (routes->open.count < 2)
    routes->selector = (DunSelector){NULL, routes->open.count ? routes->open.items[0].route : NULL};
}

DunRoutes dun_take_route(DunRouter *router, DunRoutes *routes, const DunRoute *route) {
  DunRoutes one = no_routes(router);
  one.selector.if_true = route;
  add_open(&one, (DunOpenRoute){route, route->node->entries});
  DunValues values = dun_routed_values(router, routes, route);
  for (size_t i = 0; i < values.count; i++)
    DUN_PUSH(&one.held, (DunHeld){route->slots[i], values.items[i]});
  dun_close_route(router, routes, route);
  return one;
}

// ---- Selectors ----

static DunValue *build_code(DunRewriter *rewriter, const DunRoute *route) {
  return dun_build_index(rewriter, route ? dun_route_code(route) : 0);
}

DunValue *dun_build_is_taken(DunRewriter *rewriter, DunSelector selector, const DunRoute *route) {
  if (!selector.value)
    return dun_build_bool(rewriter, selector.if_true == route);
  if (!selector.if_true)
    return dun_build_cmpi(rewriter, DUN_EQ, selector.value, build_code(rewriter, route));
  if (selector.if_true == route)
    return selector.value;
  return dun_build_binary(rewriter, &dun_arith_xori, selector.value,
                          dun_build_bool(rewriter, true));
}

// The value that `wider` has, when `own` has chosen one of its routes.
static DunValue *build_selector(DunRewriter *rewriter, DunSelector own, DunSelector wider) {
  if (wider.if_true)
    return dun_build_is_taken(rewriter, own, wider.if_true);
  if (!own.value)
    return build_code(rewriter, own.if_true);
  if (!own.if_true)
    return own.value;
  DunValue *if_true = build_code(rewriter, own.if_true);
  return dun_build_select(rewriter, own.value, if_true, build_code(rewriter, own.if_false));
}

static bool is_asked_first(const DunRoute *a, const DunRoute *b) {
  if (depth_of(a) != depth_of(b))
    return depth_of(a) > depth_of(b);
  return a->repeats != b->repeats ? b->repeats : a->node->order < b->node->order;
}

// ---- Joining ----

typedef struct Join {
  DunRouter *router;
  DunBlock *const *arms;
  DunRoutes *routes;
  size_t count;
  DunRoutes joined;
  DunTermVector *types; // of the results
} Join;

// A use by a later block of what an arm defines, and the slot that takes the value out.
typedef struct DunLateUse {
  DunUse *use;
  DunRouteSlot *slot;
} LateUse;

bool dun_is_used_within(const DunRouter *router, const DunUse *use, const DunBlock *block) {
  const DunBlock *at = dun_op_block(dun_user(use));
  while (at != block && dun_block_region(at) && dun_block_region(at) != router->graph->region)
    at = dun_op_block(dun_block_op(at));
  return at == block;
}

// Moves all the sets into the largest.
static void unite(Join *join) {
  DunRoutes *largest = &join->routes[0], *joined = &join->joined;
  for (size_t i = 1; i < join->count; i++)
    if (join->routes[i].open.count > largest->open.count)
      largest = &join->routes[i];
  DunRoutes empty = no_routes(join->router);
  *joined = (DunRoutes){largest->open, largest->places, largest->full, empty.held};
  *largest = (DunRoutes){empty.open, empty.places, empty.full, largest->held, largest->selector};
  for (size_t i = 0; i < join->count; i++)
    for (size_t k = 0; k < join->routes[i].open.count; k++)
      add_open(joined, join->routes[i].open.items[k]);
}

// Leaves the value NULL if the arms must yield it.
static void plan_selector(Join *join, DunValue *condition) {
  const DunOpenRoute *open = join->joined.open.items;
  DunSelector *selector = &join->joined.selector;
  DunSelector first = join->routes[0].selector, last = join->routes[join->count - 1].selector;
  if (join->joined.open.count == 1) {
    selector->if_true = open[0].route;
  } else if (join->joined.open.count == 2 && !first.value && !last.value &&
             !dun_is_index(dun_type_of(condition))) {
    *selector = (DunSelector){condition, first.if_true, last.if_true};
  } else if (join->joined.open.count == 2) {
    bool swap = is_asked_first(open[1].route, open[0].route);
    *selector = (DunSelector){NULL, open[swap].route, open[!swap].route};
  }
}

// Makes the values that an arm defines for later blocks part of what it holds.
static void hold_outliving(Join *join, size_t arm) {
  join->router->round++;
  DUN_EACH_OP (op, join->arms[arm])
    for (size_t i = 0; i < dun_result_count(op); i++) {
      DunRouteSlot *slot = NULL;
      DUN_EACH_USE (use, dun_result(op, i)) {
        if (dun_is_used_within(join->router, use, join->arms[arm]))
          continue;
        if (!slot) {
          slot = take_slot(join->router, DUN_ROUTE_LANES, dun_result_type(op, i));
          DUN_PUSH(&join->routes[arm].held, (DunHeld){slot, use->value});
        }
        DUN_PUSH(&join->router->late_uses, (LateUse){use, slot});
      }
    }
}

// Adds to the joined set each slot that the arms hold, and sees whether they agree on it.
static void plan_slots(Join *join) {
  uint32_t round = ++join->router->round;
  for (size_t i = 0; i < join->count; i++)
    for (size_t k = 0; k < join->routes[i].held.count; k++) {
      DunHeld held = join->routes[i].held.items[k];
      DunRouteSlot *slot = held.slot;
      if (slot->round != round) {
        slot->round = round;
        slot->value = held.value;
        slot->varies = false;
        DUN_PUSH(&join->joined.held, held);
      }
      if (!slot->varies &&
          (held.value != slot->value || dun_value_block(held.value) == join->arms[i])) {
        slot->varies = true;
        slot->result = (uint32_t)join->types->count;
        DUN_PUSH(join->types, slot->type);
      }
    }
}

static void end_arm(const Join *join, size_t arm, bool with_selector) {
  DunRewriter rewriter = join->router->graph->rewriter;
  const DunRoutes *routes = &join->routes[arm];
  const DunOp *last = dun_last_op(join->arms[arm]);
  if (last && dun_has_trait(last, DUN_TERMINATOR))
    return;
  dun_insert_at_end(&rewriter, join->arms[arm]);
  DunValueVector *yielded = &join->router->values;
  for (yielded->count = 0; yielded->count < join->types->count;)
    DUN_PUSH(yielded, NULL);
  DunValue **values = yielded->items;
  if (with_selector)
    values[0] = build_selector(&rewriter, routes->selector, join->joined.selector);
  for (size_t i = 0; i < routes->held.count; i++)
    if (routes->held.items[i].slot->varies)
      values[routes->held.items[i].slot->result] = routes->held.items[i].value;
  for (size_t i = 0; i < join->types->count; i++)
    if (!values[i])
      values[i] = dun_build_poison(&rewriter, join->types->items[i]);
  dun_build_scf_yield(&rewriter, DUN_VALUES_OF(*yielded));
}

static void use_results(Join *join, const DunOp *op) {
  for (size_t i = 0; i < join->router->late_uses.count; i++) {
    const DunUse *use = join->router->late_uses.items[i].use;
    DunRouteSlot *slot = join->router->late_uses.items[i].slot;
    dun_set_operand(&join->router->graph->rewriter, dun_user(use), dun_operand_index(use),
                    dun_result(op, slot->result));
    slot->round = 0; // it has done its job
  }
  size_t kept = 0;
  for (size_t i = 0; i < join->joined.held.count; i++) {
    DunRouteSlot *slot = join->joined.held.items[i].slot;
    if (slot->round)
      join->joined.held.items[kept++] =
          (DunHeld){slot, slot->varies ? dun_result(op, slot->result) : slot->value};
  }
  join->joined.held.count = kept;
}

DunRoutes dun_join_routes(DunRouter *router, DunChoice choice, DunBlock *const *arms,
                          DunRoutes *routes, size_t count) {
  DunRewriter *rewriter = &router->graph->rewriter;
  Join join = {router, arms, routes, count, .types = &router->types};
  router->types.count = router->late_uses.count = 0;
  unite(&join);
  plan_selector(&join, choice.selector);
  DunSelector *selector = &join.joined.selector;
  bool with_selector = join.joined.open.count > 1 && !selector->value;
  if (with_selector)
    DUN_PUSH(join.types, selector->if_true ? dun_int_type(rewriter->context, 1)
                                           : dun_index_type(rewriter->context));
  for (size_t i = 0; join.joined.open.count && i < count; i++)
    hold_outliving(&join, i);
  plan_slots(&join);
  for (size_t i = 0; i < count; i++) {
    end_arm(&join, i, with_selector);
    dun_release_routes(router, &routes[i]);
  }
  const DunOp *op = dun_build_choice(rewriter, choice, arms, DUN_TERMS_OF(router->types));
  if (with_selector)
    selector->value = dun_result(op, 0);
  use_results(&join, op);

  return join.joined;
}
