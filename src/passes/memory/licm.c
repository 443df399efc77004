// --loop-invariant-code-motion: moving each op out of as many loops as it can leave, in one step.
//
// It works on one nest at a time: a loop that is in no other. Depths count from the region that
// holds the nest, which is at 0. An op depends on the regions that define its operands, and on the
// innermost that holds both it and a write that it may read. It goes to the deepest of those.
#include "dunlin/analysis/dominance.h"
#include "dunlin/analysis/flow.h"
#include "dunlin/support/system.h"
#include "passes/memory/accesses.h"
#include "passes/memory/passes.h"
#include "passes/memory/writers.h"

enum { HOISTED }; // statistics
enum { PINNING = DUN_LASTING_EFFECTS | DUN_ALLOCATES };
enum { FEW_RUNS = 1000 }; // a loop that is known to run no more is cheap enough to run in vain

// What running an op may do, with what is still in its regions.
typedef struct Summary {
  unsigned effects;    // without DUN_MAY_EXIT
  uint32_t exit_depth; // of the outermost target of an exit
  uint32_t runs;       // the most times that any op in it runs; over FEW_RUNS if that is not known
} Summary;
static const Summary nothing = {0, UINT32_MAX, 1};

// When an op may leave a loop.
typedef enum Care {
  ALWAYS,
  IF_REACHED, // it may take long, so only if it is sure to run
  IF_FIRST,   // it may trap, so only if it is also sure to run before any effect
  CARES
} Care;

typedef struct Limit {
  uint32_t depth;
  const DunOp *obstacle; // a loop that may not run the op, or something that comes before it
} Limit;

// An op whose regions are being visited. They are at the depth that is its index.
typedef struct Frame {
  DunOp *op;
  const DunRegion *region;
  Summary summary;     // of its regions so far
  Limit limits[CARES]; // for the next op in the region
  uint32_t number;     // in the order of opening
  uint32_t needed_by;  // the number of the latest frame with an op that depends on this depth
} Frame;

typedef struct Licm {
  DunPassRun *run;
  DUN_VECTOR(Frame) frames;
  uint32_t opened;
  DunOpVector readers; // that stay where they are, and matter only if an op round them may move
  DunWriters writers;
  bool has_writers; // they have been found for this nest
  DunOpVector scopes;
  DunEdges edges;
} Licm;

// The marks of blocks outside the nest mean nothing.
static uint32_t depth_of(const Licm *licm, const DunBlock *block) {
  uint32_t depth = block->mark;
  return depth < licm->frames.count && licm->frames.items[depth].region == dun_block_region(block)
             ? depth
             : 0;
}

static uint32_t depth_of_operand(const Licm *licm, const DunOp *op, size_t index) {
  return depth_of(licm, dun_value_block(dun_operand(op, index)));
}

// ---- What an op does and needs ----

// A load of an element that is there, from memory that lasts as long as the pointer is in sight.
static bool is_safe_load(const DunOp *op) {
  const DunAccess *access = dun_access_of(op);
  const DunValue *pointer = access ? dun_operand(op, access->pointer) : NULL;
  if (!pointer || !dun_definer(pointer) || !dun_is_shaped(dun_type_of(pointer)))
    return false;
  return (dun_has_trait(dun_definer(pointer), DUN_STACK_ALLOCATION) || dun_global_of(pointer)) &&
         dun_has_static_shape(dun_type_of(pointer)) && dun_cell_of(op, access) >= 0;
}

// Without its regions.
static Summary summarize(const Licm *licm, const DunOp *op) {
  Summary summary = nothing;
  summary.effects = dun_point_effects(op);
  if (summary.effects == (DUN_READS | DUN_MAY_TRAP) && is_safe_load(op))
    summary.effects = DUN_READS;
  if (summary.effects & DUN_MAY_EXIT) {
    const DunOp *target = dun_exit_target(op);
    summary.exit_depth = target && dun_op_block(target) ? depth_of(licm, dun_op_block(target)) : 0;
    summary.effects &= ~(unsigned)DUN_MAY_EXIT;
  }
  return summary;
}

static void merge(Summary *into, Summary more) {
  into->effects |= more.effects;
  into->exit_depth = DUN_MIN(into->exit_depth, more.exit_depth);
  into->runs = DUN_MAX(into->runs, more.runs);
}

static Care care_of(Summary summary) {
  return summary.effects & DUN_MAY_TRAP ? IF_FIRST : summary.runs > FEW_RUNS ? IF_REACHED : ALWAYS;
}

// The innermost open region that holds a write, and that write; or depth 0.
static Limit limit_of_writes(Licm *licm, size_t first_reader) {
  const Frame *frames = licm->frames.items;
  if (!licm->has_writers)
    dun_find_writers(&licm->writers, frames[1].op);
  licm->has_writers = true;
  Limit limit = {0};
  while (licm->readers.count > first_reader) {
    const DunOp *reader = DUN_POP(&licm->readers);
    for (uint32_t high = (uint32_t)licm->frames.count - 1; limit.depth < high;) {
      uint32_t middle = (limit.depth + high + 1) / 2;
      const DunOp *writer = dun_writer_in(&licm->writers, frames[middle].op, reader);
      if (writer)
        limit = (Limit){middle, writer};
      else
        high = middle - 1;
    }
  }
  return limit;
}

// ---- Placing an op ----

typedef struct Candidate {
  DunOp *op;
  Summary summary;
  uint32_t number;     // that of its frame, if it had one
  size_t first_reader; // among the readers, the first that it is or holds
} Candidate;

// The least depth that an op's operands, and all that its regions need, let it reach.
static uint32_t least_depth(const Licm *licm, const Candidate *candidate) {
  const DunOp *op = candidate->op;
  uint32_t here = (uint32_t)licm->frames.count - 1;
  uint32_t least = licm->frames.items[here].limits[ALWAYS].depth;
  if (candidate->summary.exit_depth < here || dun_has_trait(op, DUN_TERMINATOR | DUN_SYMBOL) ||
      dun_def(op)->parents)
    return here;
  for (size_t i = 0; least < here && i < dun_operand_count(op); i++) {
    uint32_t depth = depth_of_operand(licm, op, i);
    least = DUN_MAX(least, depth);
  }
  if (!dun_region_count(op))
    return least;
  if (!(candidate->summary.effects & PINNING))
    while (here > least && licm->frames.items[here].needed_by < candidate->number)
      here--;
  return here;
}

// Says why an op whose operands let it go further stays at a depth.
static void explain(const Licm *licm, const Candidate *candidate, Limit limit, bool written) {
  const DunOp *loop = licm->frames.items[limit.depth].op;
  unsigned effects = candidate->summary.effects;
  const char *reason = written ? "the loop may write the memory that it reads"
                       : effects & (DUN_CLOBBERS | DUN_ACTS) ? "it has side effects"
                       : effects & DUN_ALLOCATES   ? "each run allocates memory of its own"
                       : effects & DUN_MAY_NOT_END ? "it may never end"
                       : effects & DUN_MAY_TRAP    ? "it may trap, and is not sure to run first"
                                                   : "it may take long, and is not sure to run";
  const char *note = written                  ? "this may write it"
                     : effects & PINNING      ? "the loop is here"
                     : limit.obstacle == loop ? "this loop may not run it"
                                              : "this comes before it";
  DunDiagnostic *remark = dun_diagnose_op(
      candidate->op, DUN_REMARK, "is not hoisted out of '%s': %s", dun_op_name(loop), reason);
  dun_emit(dun_note(remark, dun_op_loc(limit.obstacle), "%s", note));
}

// The depth at which an op is to stay. Sets `*written` to that of the writes that it depends on.
static uint32_t choose_depth(Licm *licm, const Candidate *candidate, uint32_t *written) {
  uint32_t here = (uint32_t)licm->frames.count - 1, least = least_depth(licm, candidate);
  if (least == here)
    return here;
  const Frame *frame = &licm->frames.items[here];
  Limit limit = candidate->summary.effects & PINNING ? (Limit){here, frame->op}
                                                     : frame->limits[care_of(candidate->summary)];
  if (limit.depth < here && licm->readers.count > candidate->first_reader) {
    Limit writes = limit_of_writes(licm, candidate->first_reader);
    limit = writes.depth >= limit.depth ? writes : limit;
    *written = writes.depth;
  }
  if (licm->run->explain && limit.depth > least && dun_result_count(candidate->op))
    explain(licm, candidate, limit, *written == limit.depth);
  return DUN_MAX(least, limit.depth);
}

// An op that stays in the innermost region may keep the later ones from being sure to run.
static void limit_later_ops(Licm *licm, const Candidate *stays) {
  uint32_t here = (uint32_t)licm->frames.count - 1;
  unsigned effects = stays->summary.effects;
  bool may_stop = (effects & (DUN_ACTS | DUN_MAY_NOT_END)) || stays->summary.exit_depth < here ||
                  dun_has_trait(stays->op, DUN_TERMINATOR);
  Limit *limits = licm->frames.items[here].limits;
  if (may_stop && limits[IF_REACHED].depth < here)
    limits[IF_REACHED] = (Limit){here, stays->op};
  if ((may_stop || (effects & DUN_CLOBBERS)) && limits[IF_FIRST].depth < here)
    limits[IF_FIRST] = (Limit){here, stays->op};
}

static void note_need(Licm *licm, uint32_t depth, const Frame *by) {
  Frame *needed = &licm->frames.items[depth];
  needed->needed_by = DUN_MAX(needed->needed_by, by->number);
}

static void place(Licm *licm, const Candidate *candidate) {
  DunOp *op = candidate->op;
  uint32_t written = 0, depth = choose_depth(licm, candidate, &written);
  Frame *frame = &licm->frames.items[depth];
  if (frame == &DUN_LAST(&licm->frames)) {
    limit_later_ops(licm, candidate);
  } else {
    dun_move(&licm->run->rewriter, op, dun_op_block(frame[1].op), frame[1].op);
    licm->run->statistics[HOISTED]++;
  }
  merge(&frame->summary, candidate->summary);
  // What it needs matters only while the op round it may move.
  if (depth <= 1 || (frame->summary.effects & PINNING)) {
    licm->readers.count = candidate->first_reader;
    return;
  }
  note_need(licm, written, frame);
  for (size_t i = 0; i < dun_operand_count(op); i++)
    note_need(licm, depth_of_operand(licm, op, i), frame);
}

// ---- Regions ----

static Summary visit_regions(Licm *licm, DunOp *op, Summary own);

// An op with regions is placed after them, when it is known what stays inside.
static void visit_block(Licm *licm, const DunBlock *block) {
  DUN_EACH_OP_SAFE (op, block) {
    dun_prefetch_ahead(op);
    Candidate candidate = {op, summarize(licm, op), licm->opened + 1, licm->readers.count};
    if (candidate.summary.effects & DUN_READS)
      DUN_PUSH(&licm->readers, op);
    if (dun_has_trait(op, DUN_ISOLATED))
      DUN_PUSH(&licm->scopes, op);
    else if (dun_region_count(op))
      candidate.summary = visit_regions(licm, op, candidate.summary);
    place(licm, &candidate);
  }
}

// Blocks that are never reached are left alone, and keep their op where it is.
static void visit_blocks(Licm *licm, const DunRegion *region) {
  DunBlockVector order = {0};
  dun_reverse_post_order(&order, region);
  for (size_t i = 0; i < order.count; i++)
    visit_block(licm, order.items[i]);
  Frame *frame = &DUN_LAST(&licm->frames);
  if (order.count < dun_block_count(region))
    frame->summary = (Summary){DUN_ANY_EFFECT, 0, 1};
  else
    frame->summary.effects |= dun_shallow_effects(frame->op) & DUN_MAY_NOT_END;
  dun_free(order.items);
}

typedef struct Visit {
  Licm *licm;
  bool is_loop;
  const DunRegion *first; // the one that is sure to run first, if that is known
} Visit;

static bool visit_open_op(void *data) {
  const Visit *visit = data;
  Licm *licm = visit->licm;
  uint32_t depth = (uint32_t)licm->frames.count - 1;
  const DunOp *op = licm->frames.items[depth].op;
  DUN_EACH_REGION (region, op) {
    Frame *frame = &licm->frames.items[depth];
    frame->region = region;
    for (size_t care = 0; care < CARES; care++) {
      bool passes = care == ALWAYS ? visit->is_loop : region == visit->first;
      frame->limits[care] = passes ? frame[-1].limits[care] : (Limit){depth, op};
    }
    DUN_EACH_BLOCK (block, region)
      block->mark = depth;
    if (dun_block_count(region) > 1)
      visit_blocks(licm, region);
    else if (dun_entry_block(region))
      visit_block(licm, dun_entry_block(region));
  }
  return true;
}

static const DunRegion *only_way_in(Licm *licm, DunOp *op) {
  licm->edges.count = 0;
  return dun_entry_edges(op, NULL, false, &licm->edges) && licm->edges.count == 1
             ? licm->edges.items[0].to
             : NULL;
}

// Returns the summary of the whole op.
static Summary visit_regions(Licm *licm, DunOp *op, Summary own) {
  const DunLoop *loop = dun_op_methods(op, &dun_loop_interface);
  uint64_t trips = 1;
  bool counted =
      loop && dun_region_count(op) == 1 && loop->trip_count && loop->trip_count(op, &trips);
  Visit visit = {licm, loop};
  if (loop && !(own.effects & (DUN_CLOBBERS | DUN_ACTS)))
    visit.first = !counted ? only_way_in(licm, op) : trips ? dun_region(op, 0) : NULL;
  DUN_PUSH(&licm->frames, (Frame){op, NULL, nothing, .number = ++licm->opened});
  dun_descend(licm->frames.count, visit_open_op, &visit);
  Summary inside = DUN_POP(&licm->frames).summary;
  bool few = (counted || !loop) && trips <= FEW_RUNS && trips * inside.runs <= FEW_RUNS;
  inside.runs = few ? (uint32_t)trips * inside.runs : FEW_RUNS + 1;
  merge(&own, inside);
  return own;
}

// ---- The pass ----

static void hoist_in_scope(Licm *licm, const DunOp *scope) {
  for (DunOp *op = dun_first_nested(scope); op;) {
    if (!dun_region_count(op) || dun_has_trait(op, DUN_ISOLATED) ||
        !dun_op_methods(op, &dun_loop_interface)) {
      op = dun_walk_next(scope, op);
      continue;
    }
    licm->frames.count = 0;
    licm->has_writers = false;
    DUN_PUSH(&licm->frames, (Frame){0});
    visit_regions(licm, op, summarize(licm, op));
    op = dun_walk_past(scope, op);
  }
}

static bool run(DunPassRun *run, DunOp *root) {
  Licm licm = {run};
  hoist_in_scope(&licm, root);
  for (size_t i = 0; i < licm.scopes.count; i++)
    hoist_in_scope(&licm, licm.scopes.items[i]);
  run->unchanged = !run->statistics[HOISTED];
  dun_free(licm.frames.items);
  dun_free(licm.readers.items);
  dun_free(licm.scopes.items);
  dun_free(licm.edges.items);
  dun_writers_free(&licm.writers);
  return true;
}

const DunPassDef dun_licm_pass = {
    .name = "loop-invariant-code-motion",
    .summary =
        "Moves ops, and loads that nothing overwrites, out of the loops that do not change them",
    .description =
        "Moves an op that stands directly in a region of a loop to just before the outermost loop "
        "that changes none of its operands, and writes no memory that it may read. Ops with "
        "regions move whole. An op that writes, allocates, prints or may not end never moves.\n\n"
        "An op that may trap, such as a division or most loads, leaves a loop only if it is sure "
        "to run, and before any effect or early exit. An inner loop must also be sure to run, "
        "unless it is known to go round at most 1,000 times in all. `--explain` says what holds "
        "back each op whose operands are invariant.",
    .statistics = DUN_STATISTICS("ops hoisted"),
    .local = true,
    .run = run,
    .title = "LoopInvariantCodeMotionPass",
};
