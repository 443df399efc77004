// How lifted code says, in plain values, which block is to run next.
//
// The sets of routes here may hold most of a region's blocks, so the work on one is in proportion
// to what changes in it.
#ifndef DUNLIN_PASSES_CFG_ROUTES_H
#define DUNLIN_PASSES_CFG_ROUTES_H

#include "passes/cfg/graph.h"

// A place for an argument. Since only one route is taken, routes share the slots of a type.
typedef struct DunRouteSlot {
  DunType type;
  struct DunRouteSlot *next; // of its type and lane
  uint32_t round;            // the fields below, and `taken`, hold only within that
  uint32_t result;
  DunValue *value;
  bool varies;
  struct DunRouteSlot *taken; // in the first of a lane: the last that was handed out
  uint32_t taken_round;
} DunRouteSlot;

// The way into a block, or that which repeats a loop.
typedef struct DunRoute {
  DunNode *node;
  bool repeats;
  DunRouteSlot **slots; // for the block's arguments
} DunRoute;

// Which route is taken. With no value, it is `if_true`, or none if control never gets there.
// Else the value is an i1 that chooses between the two, or with none such, a route's code.
typedef struct DunSelector {
  DunValue *value;
  const DunRoute *if_true, *if_false;
} DunSelector;

typedef struct DunOpenRoute {
  const DunRoute *route;
  uint32_t edges; // how many of the graph's it stands for
} DunOpenRoute;

typedef struct DunHeld {
  DunRouteSlot *slot;
  DunValue *value;
} DunHeld;

// The routes that control may take from some point. It owns its lists, until it is released.
typedef struct DunRoutes {
  DUN_VECTOR(DunOpenRoute) open;
  DunMap places;                     // in `open`; empty while that is short
  DUN_VECTOR(const DunRoute *) full; // those that have come to stand for all their block's entries
  DUN_VECTOR(DunHeld) held;
  DunSelector selector;
} DunRoutes;

// Routes that a loop's test tells apart lie in different lanes, so no value has to be selected
// there. The last lane is for values that outlive an arm.
enum { DUN_ROUTE_LANES = 4 };

typedef struct DunRouter {
  DunGraph *graph;
  DunRoute *routes; // two for each block
  DunMap lanes[DUN_ROUTE_LANES + 1];
  uint32_t round;
  DUN_VECTOR(DunRoutes) spare; // empty sets, whose lists have room
  // Scratch.
  DunValueVector values;
  DunTermVector types;
  DUN_VECTOR(struct DunLateUse) late_uses;
} DunRouter;
void dun_router_free(DunRouter *router);

const DunRoute *dun_route_to(DunRouter *router, DunNode *node, bool repeats);
int64_t dun_route_code(const DunRoute *route);
DunRoutes dun_routes_of_edge(DunRouter *router, const DunOp *branch, size_t successor);
// The arguments that a route's block is to get. They last until the router is next used.
DunValues dun_routed_values(DunRouter *router, const DunRoutes *routes, const DunRoute *route);
// Takes one route out of a set, as a set of its own.
DunRoutes dun_take_route(DunRouter *router, DunRoutes *routes, const DunRoute *route);
// Forgets a route, which is known not to be taken from here on.
void dun_close_route(DunRouter *router, DunRoutes *routes, const DunRoute *route);
void dun_find_full_routes(DunRoutes *routes); // works `full` out anew
void dun_release_routes(DunRouter *router, DunRoutes *routes);
DunValue *dun_build_is_taken(DunRewriter *rewriter, DunSelector selector, const DunRoute *route);

// Whether a use lies inside a detached block.
bool dun_is_used_within(const DunRouter *router, const DunUse *use, const DunBlock *block);

// Builds a choice among detached blocks, from each of which control takes some routes, and returns
// all of those. The arms yield no more than is needed: what differs among them, and what they
// define for blocks that are yet to come.
DunRoutes dun_join_routes(DunRouter *router, DunChoice choice, DunBlock *const *arms,
                          DunRoutes *routes, size_t count);

#endif
