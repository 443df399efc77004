#include "passes/memory/paths.h"

#include "dunlin/analysis/dominance.h"
#include "dunlin/analysis/flow.h"
#include "dunlin/support/system.h"

enum { SCOPE_POINT = 1, USUAL_POINTS = 512 };

// ---- Stretches ----

typedef struct Tracer {
  DunPaths *paths;
  DunDominance dominance;
  DunNumbers open;   // the stretches that dominate the latest one, and then that
  DunRegion *region; // the one to go into
  uint32_t owner;    // the point of its op
} Tracer;

static void close_from(Tracer *tracer, size_t level) {
  DunPaths *paths = tracer->paths;
  while (tracer->open.count > level)
    paths->stretches.items[DUN_POP(&tracer->open)].end = (uint32_t)paths->stretches.count;
}

static inline uint32_t add_point(DunPaths *paths, DunOp *op) {
  uint32_t point = (uint32_t)paths->points.count;
  DUN_PUSH(&paths->points, (DunPoint){op, (uint32_t)paths->stretches.count - 1});
  DUN_LAST(&paths->stretches).last = point;
  if (op)
    op->mark = point;
  return point;
}

// Starts a stretch that `model` describes, just below the open one at `model.level - 1`.
static void open_stretch(Tracer *tracer, DunStretch model) {
  DunPaths *paths = tracer->paths;
  close_from(tracer, model.level);
  DUN_PUSH(&tracer->open, (uint32_t)paths->stretches.count);
  model.first = (uint32_t)paths->points.count;
  DUN_PUSH(&paths->stretches, model);
  add_point(paths, NULL);
}

static bool trace_region(void *data);

static void trace_regions(Tracer *tracer, uint32_t point) {
  DunPaths *paths = tracer->paths;
  DunStretch after = *dun_stretch_at(paths, point);
  const DunOp *op = paths->points.items[point].op;
  DUN_EACH_REGION (region, op) {
    tracer->region = region;
    tracer->owner = point;
    if (dun_entry_block(region))
      dun_descend(after.depth + 1, trace_region, tracer);
  }
  after.start = DUN_AFTER_OP;
  after.owner = point;
  after.level++;
  paths->points.items[point].after = (uint32_t)paths->stretches.count;
  open_stretch(tracer, after);
}

// Returns the level of the blocks that this one immediately dominates.
static uint32_t trace_block(Tracer *tracer, DunBlock *block, DunStretch model) {
  block->mark = (uint32_t)tracer->paths->stretches.count;
  model.block = block;
  open_stretch(tracer, model);
  DUN_EACH_OP (op, block) {
    dun_prefetch_ahead(op);
    uint32_t point = add_point(tracer->paths, op);
    if (dun_has_trait(op, DUN_ISOLATED))
      DUN_PUSH(&tracer->paths->isolated, op);
    else if (dun_region_count(op))
      trace_regions(tracer, point);
  }
  return (uint32_t)tracer->open.count;
}

// Blocks that are never reached count as dominated by just the entry block.
static void trace_later_blocks(Tracer *tracer, const DunBlock *entry, DunStretch model) {
  const DunRegion *region = dun_block_region(entry);
  uint32_t *levels = dun_allocate(dun_block_count(region) * sizeof *levels);
  levels[0] = (uint32_t)tracer->open.count;
  model.start = DUN_AT_BLOCK;
  const DunDomNode *node = dun_dom_node(&tracer->dominance, entry)->child;
  while (node) {
    model.level = levels[dun_block_index(node->parent->block)];
    levels[dun_block_index(node->block)] = trace_block(tracer, node->block, model);
    const DunDomNode *next = node->child;
    for (; !next && node; node = node->parent)
      next = node->sibling;
    node = next;
  }
  model.level = levels[0];
  model.unreachable = true;
  DUN_EACH_BLOCK (block, region)
    if (!dun_is_reachable(&tracer->dominance, block))
      trace_block(tracer, block, model);
  dun_free(levels);
}

static bool trace_region(void *data) {
  Tracer *tracer = data;
  const DunRegion *region = tracer->region;
  DunTiming timing = dun_region_def(region)->timing;
  DunStretch model = *dun_stretch_at(tracer->paths, tracer->owner);
  model.start = DUN_AT_REGION;
  model.owner = tracer->owner;
  model.level++;
  model.depth++;
  // The regions of an unregistered op may be graphs, but memory is used in them as if they were
  // not.
  model.unordered =
      dun_region_kind(region) != DUN_CFG && !dun_has_trait(dun_region_op(region), DUN_UNREGISTERED);
  if (timing != DUN_IMMEDIATE || model.unordered)
    model.apart = (uint32_t)tracer->paths->stretches.count;
  if (timing != DUN_IMMEDIATE && timing != DUN_CONCURRENT)
    model.late = model.apart;
  trace_block(tracer, dun_entry_block(region), model);
  if (dun_block_count(region) > 1)
    trace_later_blocks(tracer, dun_entry_block(region), model);
  return true;
}

// ---- Arcs ----

static void add_arc(DunPaths *paths, uint32_t from, uint32_t to, bool sealed) {
  DunStretch *target = &paths->stretches.items[to];
  DUN_PUSH(&paths->arcs, (DunArc){from, to, target->incoming});
  target->incoming = (uint32_t)paths->arcs.count - 1;
  target->sealed |= sealed;
}

static void add_edges(DunPaths *paths, uint32_t from, const DunEdges *edges) {
  for (size_t i = 0; i < edges->count; i++) {
    const DunEdge *edge = &edges->items[i];
    if (edge->owner->mark == SCOPE_POINT)
      continue;
    const DunBlock *entry = edge->to ? dun_entry_block(edge->to) : NULL;
    // A terminator's own results cannot be handed on by it.
    add_arc(paths, from, entry ? entry->mark : paths->points.items[edge->owner->mark].after,
            dun_has_trait(edge->owner, DUN_TERMINATOR));
  }
}

// Nothing is followed from one region to another if they may run at any time.
static void add_unknown_edges(DunPaths *paths, uint32_t from, const DunOp *op, bool entering) {
  add_arc(paths, from, paths->points.items[op->mark].after, true);
  DUN_EACH_REGION (region, op) {
    if (!entering && dun_region_def(region)->timing == DUN_UNKNOWN_TIMING)
      break;
    if (dun_entry_block(region))
      add_arc(paths, from, dun_entry_block(region)->mark, true);
  }
}

static void add_branches(DunPaths *paths, uint32_t from, const DunOp *branch) {
  bool sealed = !dun_op_methods(branch, &dun_branch_interface);
  for (size_t i = 0; i < dun_successor_count(branch); i++) {
    DunStretch *target = &paths->stretches.items[dun_successor(branch, i)->mark];
    target->sealed |= sealed;
    // From a block that is never reached, an arc would not agree with the dominator tree.
    if (!paths->stretches.items[from].unreachable || target->unreachable)
      add_arc(paths, from, dun_successor(branch, i)->mark, sealed);
  }
}

static void add_arcs_from(DunPaths *paths, uint32_t from, DunEdges *edges) {
  const DunStretch *stretch = &paths->stretches.items[from];
  DunPoint last = paths->points.items[stretch->last];
  if (!stretch->block)
    return;
  DunOp *ending = dun_last_op(stretch->block), *holder = dun_block_op(stretch->block);
  edges->count = 0;
  if (last.after) {
    if (!dun_entry_edges(last.op, NULL, true, edges))
      add_unknown_edges(paths, from, last.op, true);
  } else if (ending && dun_successor_count(ending)) {
    add_branches(paths, from, ending);
  } else if (!ending || !dun_has_trait(ending, DUN_TERMINATOR) ||
             !dun_terminator_edges(ending, NULL, true, edges)) {
    if (holder->mark != SCOPE_POINT)
      add_unknown_edges(paths, from, holder, false);
  }
  add_edges(paths, from, edges);
}

void dun_trace_paths(DunPaths *paths) {
  paths->points.count = paths->stretches.count = paths->arcs.count = paths->isolated.count = 0;
  DUN_RESERVE(&paths->points, USUAL_POINTS);
  DUN_RESERVE(&paths->stretches, USUAL_POINTS / 4);
  Tracer tracer = {paths};
  open_stretch(&tracer, (DunStretch){0});
  trace_regions(&tracer, add_point(paths, paths->scope));
  close_from(&tracer, 0);
  DUN_PUSH(&paths->stretches, (DunStretch){.first = (uint32_t)paths->points.count});
  dun_free(tracer.open.items);
  dun_dominance_free(&tracer.dominance);

  DunEdges edges = {0};
  DUN_RESERVE(&paths->arcs, 2 * paths->stretches.count);
  DUN_PUSH(&paths->arcs, (DunArc){0});
  for (uint32_t i = 0; i < paths->stretches.count; i++) {
    paths->stretches.items[i].outgoing = (uint32_t)paths->arcs.count;
    add_arcs_from(paths, i, &edges);
  }
  dun_free(edges.items);
}

// ---- Scopes ----

// If the scope holds no op that is wanted, it lists the isolated ones.
static bool holds_wanted(DunPaths *paths, bool (*wanted)(const DunOp *op)) {
  const DunOp *scope = paths->scope;
  paths->isolated.count = 0;
  for (DunOp *op = dun_first_nested(scope); op;) {
    if (wanted(op))
      return true;
    bool isolated = dun_has_trait(op, DUN_ISOLATED);
    if (isolated)
      DUN_PUSH(&paths->isolated, op);
    op = isolated ? dun_walk_past(scope, op) : dun_walk_next(scope, op);
  }
  return false;
}

void dun_for_each_scope(DunPassRun *run, DunOp *root, bool (*wanted)(const DunOp *op),
                        void (*work)(DunPassRun *run, DunPaths *paths)) {
  DunPaths paths = {.scope = root};
  DunOpVector scopes = {0};
  for (size_t next = 0; paths.scope;
       paths.scope = next < scopes.count ? scopes.items[next++] : NULL) {
    if (holds_wanted(&paths, wanted)) {
      dun_trace_paths(&paths);
      work(run, &paths);
    }
    for (size_t i = 0; i < paths.isolated.count; i++)
      DUN_PUSH(&scopes, paths.isolated.items[i]);
  }
  dun_free(scopes.items);
  dun_free(paths.points.items);
  dun_free(paths.stretches.items);
  dun_free(paths.arcs.items);
  dun_free(paths.isolated.items);
}
