// Liveness, one value at a time: from each use backwards until its definition.
#include "dunlin/analysis/liveness.h"
#include "dunlin/analysis/flow.h"

typedef struct Facts {
  const DunBlock *block;
  DunValueVector in, out;
  DunOpVector holders; // its ops that have regions, in order
  // For the value being traced: the holders before `end` have been followed.
  const DunValue *value;
  size_t end;
} Facts;

// The value is live just before `op`, or at the end of the block if that is NULL.
typedef struct Point {
  const DunBlock *block;
  const DunOp *op;
} Point;

// The blocks from whose ends control goes to one place.
typedef struct Source {
  const DunBlock *block;
  struct Source *next;
} Source;
typedef struct Sources {
  Source *first;
  const DunValue *value; // the latest that has been followed to them
} Sources;

struct DunLiveness {
  DUN_VECTOR(Facts) facts;
  DunMap places;  // of each block in `facts`
  DunMap sources; // by region, and by op for its completion
  DUN_VECTOR(Point) pending;
  DunEdges edges;
  DunArena arena;
};

static Facts *facts_of(const DunLiveness *liveness, const DunBlock *block) {
  return &liveness->facts.items[dun_map_find(&liveness->places, block)->number];
}

static bool add_once(DunValueVector *values, DunValue *value) {
  bool is_new = !values->count || DUN_LAST(values) != value;
  if (is_new)
    DUN_PUSH(values, value);
  return is_new;
}

// The value is live where control goes to a place: a region, or the completion of an op.
static void follow_back(DunLiveness *liveness, const void *place, const DunValue *value) {
  Sources *sources = dun_map_get(&liveness->sources, place);
  if (!sources || sources->value == value)
    return;
  sources->value = value;
  for (const Source *source = sources->first; source; source = source->next)
    DUN_PUSH(&liveness->pending, (Point){source->block});
}

// How many of a block's holders come before `op`, or up to and with it.
static size_t holders_before(const Facts *facts, const DunOp *op, bool with_it) {
  size_t low = 0;
  for (size_t high = facts->holders.count; low < high;) {
    size_t middle = (low + high) / 2;
    if (!op || dun_is_before(facts->holders.items[middle], op) ||
        (with_it && facts->holders.items[middle] == op))
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static void trace(DunLiveness *liveness, DunValue *value, Point point) {
  Facts *facts = facts_of(liveness, point.block);
  bool is_home = dun_value_block(value) == point.block;
  if (!point.op)
    add_once(&facts->out, value);
  if (facts->value != value) {
    facts->value = value;
    facts->end =
        is_home && dun_definer(value) ? holders_before(facts, dun_definer(value), true) : 0;
  }
  for (size_t end = holders_before(facts, point.op, false); facts->end < end; facts->end++)
    follow_back(liveness, facts->holders.items[facts->end], value);
  if (is_home || !add_once(&facts->in, value))
    return;
  DUN_EACH_USE (branch, point.block)
    DUN_PUSH(&liveness->pending, (Point){dun_op_block(dun_user(branch))});
  if (dun_previous_block(point.block) ||
      dun_block_region(point.block) == dun_block_region(dun_value_block(value)))
    return;
  DunOp *owner = dun_block_op(point.block);
  DUN_PUSH(&liveness->pending, (Point){dun_op_block(owner), owner});
  follow_back(liveness, dun_block_region(point.block), value);
}

static void trace_uses(DunLiveness *liveness, DunValue *value) {
  DUN_EACH_USE (use, value) {
    DunOp *user = dun_user(use);
    DUN_PUSH(&liveness->pending, (Point){dun_op_block(user), user});
    if (dun_has_trait(user, DUN_TERMINATOR)) // it forwards after its regions
      follow_back(liveness, user, value);
  }
  while (liveness->pending.count)
    trace(liveness, value, DUN_POP(&liveness->pending));
}

static Sources *add_source(DunLiveness *liveness, const void *place, const DunBlock *block) {
  DunMapEntry *entry = dun_map_at(&liveness->sources, place);
  if (!entry->pointer)
    entry->pointer = dun_arena_allocate(&liveness->arena, sizeof(Sources));
  Sources *sources = entry->pointer;
  Source *source = dun_arena_allocate(&liveness->arena, sizeof *source);
  *source = (Source){block, sources->first};
  sources->first = source;
  return sources;
}

// If an op does not say, control may go from the end of any region to any other place.
static void add_sources(DunLiveness *liveness, DunOp *op) {
  liveness->edges.count = 0;
  bool known = dun_all_edges(op, &liveness->edges);
  Sources *all = NULL;
  for (size_t i = 0; i < liveness->edges.count; i++) {
    const DunEdge *edge = &liveness->edges.items[i];
    if (edge->from != op)
      all =
          add_source(liveness, known && edge->to ? (void *)edge->to : op, dun_op_block(edge->from));
  }
  if (known)
    return;
  DUN_EACH_REGION (region, op)
    DUN_EACH_BLOCK (block, region)
      if (!dun_last_op(block) || !dun_successor_count(dun_last_op(block)))
        all = add_source(liveness, op, block);
  DUN_EACH_REGION (region, op)
    dun_map_set(&liveness->sources, region, all);
}

static void add_block(DunLiveness *liveness, const DunBlock *block) {
  Facts facts = {block};
  DUN_EACH_OP (op, block)
    if (dun_region_count(op) && !dun_has_trait(op, DUN_ISOLATED)) {
      DUN_PUSH(&facts.holders, op);
      add_sources(liveness, op);
    }
  dun_map_at(&liveness->places, block)->number = liveness->facts.count;
  DUN_PUSH(&liveness->facts, facts);
}

DunLiveness *dun_liveness_create(const DunOp *root) {
  DunLiveness *liveness = dun_allocate_zeroed(1, sizeof *liveness);
  for (const DunOp *op = root; op; op = dun_walk_next(root, op))
    DUN_EACH_REGION (region, op)
      DUN_EACH_BLOCK (block, region)
        add_block(liveness, block);
  DUN_EACH_NESTED (op, root) {
    for (size_t i = 0; !dun_previous_op(op) && i < dun_argument_count(dun_op_block(op)); i++)
      trace_uses(liveness, dun_argument(dun_op_block(op), i));
    for (size_t i = 0; i < dun_result_count(op); i++)
      trace_uses(liveness, dun_result(op, i));
  }
  return liveness;
}

void dun_liveness_destroy(DunLiveness *liveness) {
  for (size_t i = 0; i < liveness->facts.count; i++) {
    dun_free(liveness->facts.items[i].in.items);
    dun_free(liveness->facts.items[i].out.items);
    dun_free(liveness->facts.items[i].holders.items);
  }
  dun_free(liveness->facts.items);
  dun_map_free(&liveness->places);
  dun_free(liveness->pending.items);
  dun_free(liveness->edges.items);
  dun_map_free(&liveness->sources);
  dun_arena_free(&liveness->arena);
  dun_free(liveness);
}

DunValues dun_live_in(const DunLiveness *liveness, const DunBlock *block) {
  return DUN_VALUES_OF(facts_of(liveness, block)->in);
}

DunValues dun_live_out(const DunLiveness *liveness, const DunBlock *block) {
  return DUN_VALUES_OF(facts_of(liveness, block)->out);
}
