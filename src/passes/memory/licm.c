// --loop-invariant-code-motion: moving each op out of as many loops as it can leave, in one step.
//
// An op depends on the regions that define its operands, and on those that hold the latest writes
// that it may read. It goes to the depth of the deepest of them.
#include "dunlin/analysis/flow.h"
#include "passes/memory/accesses.h"
#include "passes/memory/cells.h"
#include "passes/memory/passes.h"

enum { HOISTED }; // statistics
enum { PINNING = DUN_LASTING_EFFECTS | DUN_ALLOCATES };

// What running an op may do, with what is still in its regions.
typedef struct Summary {
  unsigned effects;    // without DUN_MAY_EXIT
  uint32_t exit_depth; // of the outermost target of an exit
} Summary;
static const Summary nothing = {0, UINT32_MAX};

// An open region, at the depth that is its index.
typedef struct Frame {
  uint32_t owner;    // the point of its op
  Summary summary;   // of that op's regions so far
  bool in_loop;      // it is, or is somewhere inside, a loop's region
  uint32_t floor;    // the least depth that an op can reach by leaving only loops
  uint32_t sure;     // the same for one that may trap
  const DunOp *halt; // the op that `sure` stops at: a loop that may not run, or an effect
  // The latest op with regions that holds something that depends on this depth.
  uint32_t needed_by;
} Frame;

typedef struct Licm {
  DunPassRun *run;
  DunPaths paths;
  DunChannels channels; // opened when first needed
  DunTally tally;
  DUN_VECTOR(Frame) frames;
  DunEdges edges;
  // For the op at hand: the depths that it depends on, and the deepest write that it may read.
  DunNumbers needs;
  uint32_t point, written, channel;
  uint32_t goal; // the depth that it could reach but for writes
} Licm;

static uint32_t depth_of(const Licm *licm, const DunBlock *block) {
  return licm->paths.stretches.items[block->mark].depth;
}

// The first point after the regions of the op at this one.
static uint32_t end_of(const Licm *licm, uint32_t point) {
  return licm->paths.stretches.items[licm->paths.points.items[point].after].first;
}

// ---- Regions ----

static bool is_sure_to_run(Licm *licm, DunOp *op, const DunLoop *loop, const DunRegion *region) {
  uint64_t count = 0;
  licm->edges.count = 0;
  if (dun_own_effects(op) & DUN_LASTING_EFFECTS & ~DUN_MAY_NOT_END)
    return false;
  if (dun_region_count(op) == 1 && loop->trip_count && loop->trip_count(op, &count))
    return count > 0;
  return dun_entry_edges(op, NULL, false, &licm->edges) && licm->edges.count == 1 &&
         licm->edges.items[0].to == region;
}

static void enter_region(Licm *licm, const DunStretch *stretch) {
  uint32_t depth = stretch->depth;
  if (licm->frames.count == depth)
    DUN_PUSH(&licm->frames, (Frame){stretch->owner, nothing});
  Frame *frame = &licm->frames.items[depth];
  const Frame *outer = frame - 1;
  DunOp *op = licm->paths.points.items[stretch->owner].op;
  const DunLoop *loop =
      depth > 1 && !stretch->unreachable ? dun_op_methods(op, &dun_loop_interface) : NULL;
  bool sure = loop && is_sure_to_run(licm, op, loop, dun_block_region(stretch->block));
  frame->in_loop = loop || outer->in_loop;
  frame->floor = loop ? outer->floor : depth;
  frame->sure = sure ? outer->sure : depth;
  frame->halt = sure ? outer->halt : op;
}

// Nothing later in the innermost region is sure to run first.
static void halt_at(Licm *licm, const DunOp *op) {
  Frame *frame = &DUN_LAST(&licm->frames);
  uint32_t depth = (uint32_t)licm->frames.count - 1;
  if (frame->sure < depth)
    frame->halt = op;
  frame->sure = depth;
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

static Summary summarize(const Licm *licm, const DunOp *op, Summary inside) {
  unsigned own = dun_point_effects(op);
  if (own == (DUN_READS | DUN_MAY_TRAP) && is_safe_load(op))
    own = DUN_READS;
  const DunOp *target = own & DUN_MAY_EXIT ? dun_exit_target(op) : NULL;
  if (own & DUN_MAY_EXIT)
    inside.exit_depth = target ? dun_stretch_at(&licm->paths, target->mark)->depth : 0;
  for (size_t i = 0; i < dun_successor_count(op); i++)
    if (dun_successor(op, i)->mark <= dun_op_block(op)->mark)
      own |= DUN_MAY_NOT_END;
  inside.effects |= own & ~(unsigned)DUN_MAY_EXIT;
  return inside;
}

static uint32_t depth_of_version(Licm *licm, uint32_t channel, uint32_t point) {
  const DunVariable *variable = dun_channel_variable(&licm->channels, channel);
  const DunVersions *all = &licm->channels.versions;
  DunVersion version = all->versions.items[dun_version_at(all, variable, point)];
  return dun_stretch_at(&licm->paths, version.point)->depth;
}

// It looks past loops that write only other elements than the one that a load reads.
static uint32_t depth_of_writes(Licm *licm, uint32_t channel) {
  uint32_t depth = depth_of_version(licm, channel, licm->point);
  while (depth > licm->goal) {
    uint32_t loop = licm->frames.items[depth].owner;
    if (!dun_spares_cell(&licm->tally, &licm->channels, channel,
                         dun_accessed_cell(licm->paths.points.items[licm->point].op),
                         dun_span(loop, end_of(licm, loop) - loop)))
      break;
    depth = depth_of_version(licm, channel, loop);
  }
  return depth;
}

static void need_memory(void *data, unsigned effects, DunValue *pointer) {
  Licm *licm = data;
  DunChannels *channels = &licm->channels;
  if (!(effects & DUN_READS))
    return;
  if (!channels->channels.count)
    dun_open_channels(channels, &licm->paths, true);
  DunChannelSet set = dun_heard_on(channels, pointer);
  for (size_t i = 0; i < set.count; i++) {
    uint32_t depth = depth_of_writes(licm, set.items[i]);
    DUN_PUSH(&licm->needs, depth);
    if (depth > licm->written) {
      licm->written = depth;
      licm->channel = set.items[i];
    }
  }
}

// The least depth that an op's operands, and all that its regions need, let it reach.
static uint32_t need_values(Licm *licm, const DunOp *op, bool pinned) {
  uint32_t least = DUN_LAST(&licm->frames).floor;
  licm->needs.count = 0;
  for (size_t i = 0; i < dun_operand_count(op); i++) {
    uint32_t depth = depth_of(licm, dun_value_block(dun_operand(op, i)));
    DUN_PUSH(&licm->needs, depth);
    least = DUN_MAX(least, depth);
  }
  if (!dun_region_count(op))
    return least;
  uint32_t depth = (uint32_t)licm->frames.count - 1;
  while (!pinned && depth > least && licm->frames.items[depth].needed_by < op->mark)
    depth--;
  return depth;
}

// ---- Hoisting ----

static const char *pinning_reason(unsigned effects) {
  return effects & (DUN_WRITES | DUN_FREES | DUN_ACTS) ? "it has side effects"
         : effects & DUN_ALLOCATES                     ? "each run allocates memory of its own"
                                                       : "it may never end";
}

// The first op in a loop that may write what `reader` reads, or NULL.
static const DunOp *find_writer(Licm *licm, const DunOp *reader, uint32_t loop) {
  const DunOp *writer = dun_writer_of(&licm->channels, licm->channel, reader, loop);
  return writer && writer->mark < end_of(licm, loop) ? writer : NULL;
}

// Says why an op whose operands let it go further stays at this depth.
static void explain(Licm *licm, const DunOp *op, Summary summary, uint32_t depth) {
  const Frame *frame = &DUN_LAST(&licm->frames);
  uint32_t owner = licm->frames.items[depth].owner;
  const DunOp *loop = licm->paths.points.items[owner].op, *obstacle = loop;
  const char *reason = pinning_reason(summary.effects), *note = "the loop is here";
  const DunOp *writer = licm->written == depth ? find_writer(licm, op, owner) : NULL;
  if (writer) {
    obstacle = writer;
    reason = "the loop may write the memory that it reads";
    note = "this may write it";
  } else if (!(summary.effects & PINNING)) {
    obstacle = frame->halt;
    reason = "it may trap, and is not sure to run first";
    note = obstacle == loop ? "this loop may not run it" : "this comes before it";
  }
  dun_emit(dun_note(
      dun_diagnose_op(op, DUN_REMARK, "is not hoisted out of '%s': %s", dun_op_name(loop), reason),
      dun_op_loc(obstacle), "%s", note));
}

// The depth at which an op is to stay. It lists the depths that the op depends on.
static uint32_t choose_depth(Licm *licm, const DunOp *op, Summary summary) {
  const Frame *frame = &DUN_LAST(&licm->frames);
  uint32_t here = (uint32_t)licm->frames.count - 1;
  bool fixed = summary.exit_depth < here || dun_has_trait(op, DUN_TERMINATOR | DUN_SYMBOL) ||
               dun_def(op)->parents || dun_stretch_at(&licm->paths, op->mark)->unreachable;
  bool pinned = summary.effects & PINNING;
  uint32_t least = need_values(licm, op, fixed || pinned);
  least = fixed ? here : least;
  licm->point = op->mark;
  licm->written = 0;
  licm->goal = summary.effects & DUN_MAY_TRAP ? DUN_MAX(least, frame->sure) : least;
  // What an op that stays may read matters only if the op around it may move.
  if (!pinned && (summary.effects & DUN_READS) &&
      (least < here || !(frame->summary.effects & PINNING)))
    dun_visit_point_effects(op, need_memory, licm);
  uint32_t depth = pinned ? here : DUN_MAX(licm->goal, licm->written);
  if (licm->run->explain && depth > least && dun_result_count(op))
    explain(licm, op, summary, depth);
  return depth;
}

static void place_op(Licm *licm, DunOp *op, Summary inside) {
  uint32_t here = (uint32_t)licm->frames.count - 1;
  if (!DUN_LAST(&licm->frames).in_loop)
    return;
  Summary summary = summarize(licm, op, inside);
  uint32_t depth = choose_depth(licm, op, summary);
  Frame *frames = licm->frames.items, *frame = &frames[depth];
  if (depth < here) {
    DunOp *loop = licm->paths.points.items[frames[depth + 1].owner].op;
    dun_move(&licm->run->rewriter, op, dun_op_block(loop), loop);
    licm->run->statistics[HOISTED]++;
  } else if ((summary.effects & DUN_LASTING_EFFECTS) || summary.exit_depth < here ||
             dun_has_trait(op, DUN_TERMINATOR)) {
    halt_at(licm, op);
  }
  frame->summary.effects |= summary.effects;
  frame->summary.exit_depth = DUN_MIN(frame->summary.exit_depth, summary.exit_depth);
  for (size_t i = 0; i < licm->needs.count; i++) {
    Frame *needed = &frames[licm->needs.items[i]];
    needed->needed_by = DUN_MAX(needed->needed_by, frame->owner);
  }
}

// An op with regions is placed after them, when it is known what stays inside.
static void start_stretch(Licm *licm, const DunStretch *stretch) {
  if (stretch->start == DUN_AT_REGION)
    enter_region(licm, stretch);
  if (stretch->start != DUN_AFTER_OP)
    return;
  bool entered = licm->frames.count > stretch->depth + 1;
  Summary inside = entered ? DUN_POP(&licm->frames).summary : nothing;
  place_op(licm, licm->paths.points.items[stretch->owner].op, inside);
}

static void hoist_in_scope(DunPassRun *run, DunOp *scope) {
  Licm licm = {run};
  dun_trace_paths(&licm.paths, scope);
  DUN_PUSH(&licm.frames, (Frame){0, nothing});
  for (uint32_t i = 0; i < licm.paths.points.count; i++) {
    DunPoint point = licm.paths.points.items[i];
    if (!point.op)
      start_stretch(&licm, &licm.paths.stretches.items[point.stretch]);
    else if (!point.after)
      place_op(&licm, point.op, nothing);
  }
  dun_free(licm.frames.items);
  dun_free(licm.edges.items);
  dun_free(licm.tally.items);
  dun_free(licm.needs.items);
  dun_channels_free(&licm.channels);
  dun_paths_free(&licm.paths);
}

static bool run(DunPassRun *run, DunOp *op) {
  dun_for_each_scope(run, op, &dun_loop_interface, hoist_in_scope);
  run->unchanged = !run->statistics[HOISTED];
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
        "to run, and before any effect or early exit. `--explain` says what holds back each op "
        "whose operands are invariant.",
    .statistics = DUN_STATISTICS("ops hoisted"),
    .local = true,
    .run = run,
    .title = "LoopInvariantCodeMotionPass",
};
