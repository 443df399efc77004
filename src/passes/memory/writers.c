// If an op holds a read and a write in its way, then it holds the closest such write before the
// read, or the closest after it. A sweep through the text in each direction finds those two.
#include "passes/memory/writers.h"

#include "dunlin/analysis/flow.h"
#include "passes/memory/accesses.h"

#include <stdlib.h>

// An op. One with regions has a second point, which is the first inside it.
typedef struct DunNestPoint {
  const DunOp *op;
  uint32_t end;        // the first point after its regions; while they are open, its parent's point
  uint32_t closest[2]; // in each direction: how many touches the sweep had passed with that write
  bool in_tail;
} Point;

typedef struct DunTouch {
  const DunOp *op;
  DunValue *pointer;
  DunTarget target;
  int64_t cell;          // -1 unless it is a constant element among others
  uint32_t point, place; // the same, except in a tail
  bool writes;
} Touch;

// Times on the clock, which runs on from sweep to sweep, so that nothing has to be cleared.
typedef struct DunLatest {
  uint32_t time, time_of_other; // of any write, and of one that is not to a cell of `pointer`
  const DunValue *pointer;
} Latest;

// ---- Listing reads and writes ----

static void add_touch(void *data, unsigned effects, DunValue *pointer) {
  DunWriters *writers = data;
  const DunOp *op = DUN_LAST(&writers->points).op;
  const DunAccess *access = dun_access_of(op);
  bool indexed = access && (access->map >= 0 || dun_operand_group(op, access->indices).count);
  int64_t cell =
      indexed && pointer == dun_operand(op, access->pointer) ? dun_cell_of(op, access) : -1;
  DunTarget target = dun_target_of(&writers->channels, pointer, false);
  if (effects & DUN_READS)
    DUN_PUSH(&writers->touches, (Touch){op, pointer, target, cell, op->mark, op->mark});
  uint32_t last = (uint32_t)writers->points.count - 1; // it may write between two runs of a region
  if (effects & DUN_CLOBBERS)
    DUN_PUSH(&writers->touches, (Touch){op, pointer, target, cell, last, last, true});
}

// The tail of a block is the ops before its exit that hold no earlier exit. What it writes is seen
// only in it and where the exit leads, so that is where it is put. Says whether it touches memory.
static bool move_tail(DunWriters *writers, const DunOp *exit, uint32_t earlier_exit) {
  const DunExit *methods = dun_op_methods(exit, &dun_exit_interface);
  // Directly in a loop, its reads could leave that, and would have to see the writes before it.
  if (!methods || dun_op_methods(dun_parent(exit), &dun_loop_interface))
    return false;
  const DunOp *target = methods->target(exit), *first = exit;
  while (dun_previous_op(first) && dun_previous_op(first)->mark > earlier_exit)
    first = dun_previous_op(first);
  bool inside = target->mark < exit->mark && writers->points.items[target->mark].op == target;
  size_t i = writers->touches.count;
  for (; i && writers->touches.items[i - 1].point >= first->mark; i--) {
    Touch *touch = &writers->touches.items[i - 1];
    touch->place = inside ? target->mark + methods->repeats : 0;
    writers->points.items[touch->point].in_tail = true;
  }
  return i < writers->touches.count;
}

// Ends the open ops from `open` outward, up to `parent`, and returns the point of that.
static uint32_t close_up_to(DunWriters *writers, uint32_t open, const DunOp *parent) {
  while (writers->points.items[open].op != parent) {
    Point *point = &writers->points.items[open];
    open = point->end;
    point->end = (uint32_t)writers->points.count;
  }
  return open;
}

// Says whether the touches are still in the order of their places.
static bool list_touches(DunWriters *writers, DunOp *nest) {
  bool ordered = true;
  uint32_t open = 0, exit = 0;
  DUN_PUSH(&writers->points, (Point){dun_parent(nest)});
  for (DunOp *op = nest; op;) {
    bool entered = dun_region_count(op) && !dun_has_trait(op, DUN_ISOLATED);
    open = close_up_to(writers, open, dun_parent(op));
    op->mark = (uint32_t)writers->points.count;
    DUN_PUSH(&writers->points, (Point){op, open});
    if (entered) {
      open = op->mark;
      DUN_PUSH(&writers->points, (Point){op});
    }
    unsigned effects = dun_point_effects(op);
    if (effects & (DUN_READS | DUN_CLOBBERS))
      dun_visit_point_effects(op, add_touch, writers);
    if (effects & DUN_MAY_EXIT) {
      ordered &= !move_tail(writers, op, exit);
      exit = op->mark;
    }
    op = dun_has_trait(op, DUN_ISOLATED) ? dun_walk_past(nest, op) : dun_walk_next(nest, op);
  }
  close_up_to(writers, open, dun_parent(nest));
  return ordered;
}

// Finding which allocations escape means going through all their uses, so it is done only if
// needed.
static void sharpen_targets(DunWriters *writers) {
  Touch *touches = writers->touches.items;
  bool vague = false;
  for (size_t i = 0; i < writers->touches.count; i++)
    vague |= touches[i].target.kind == DUN_UNKNOWN_MEMORY;
  for (size_t i = 0; vague && i < writers->touches.count; i++)
    touches[i].target = dun_target_of(&writers->channels, touches[i].pointer, true);
}

static int compare_touches(const void *left, const void *right) {
  const Touch *a = left, *b = right;
  if (a->place != b->place)
    return a->place < b->place ? -1 : 1;
  return (a->point > b->point) - (a->point < b->point);
}

// ---- Sweeping ----

static Latest *latest_on(DunWriters *writers, uint32_t channel) {
  while (writers->latest.count <= channel)
    DUN_PUSH(&writers->latest, (Latest){0});
  return &writers->latest.items[channel];
}

// Two cells that shared a key would only be taken to overlap.
static size_t *time_of_cell(DunWriters *writers, const Touch *touch) {
  uintptr_t key = dun_hash_word((uint64_t)touch->cell, dun_hash_word((uintptr_t)touch->pointer, 0));
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the key is only compared
  return &dun_map_at(&writers->cells, (const void *)(key | 1))->number;
}

static void note_write(DunWriters *writers, const Touch *write) {
  DunChannelSet set = dun_announced_on(write->target);
  for (size_t i = 0; i < set.count; i++) {
    Latest *latest = latest_on(writers, set.items[i]);
    if (write->cell < 0)
      latest->time_of_other = writers->clock;
    else if (latest->pointer != write->pointer)
      latest->time_of_other = latest->time;
    latest->time = writers->clock;
    latest->pointer = write->pointer;
  }
  if (write->cell >= 0)
    *time_of_cell(writers, write) = writers->clock;
}

static uint32_t time_of_writer(DunWriters *writers, const Touch *read) {
  uint32_t time = read->cell < 0 ? 0 : (uint32_t)*time_of_cell(writers, read);
  DunChannelSet set = dun_heard_on(read->target);
  for (size_t i = 0; i < set.count; i++) {
    const Latest *latest = latest_on(writers, set.items[i]);
    bool beside = read->cell >= 0 && latest->pointer == read->pointer;
    time = DUN_MAX(time, beside ? latest->time_of_other : latest->time);
  }
  return time;
}

// Steps count from 1.
static const Touch *touch_at(const DunWriters *writers, bool backward, size_t step) {
  return &writers->touches.items[backward ? writers->touches.count - step : step - 1];
}

static void sweep(DunWriters *writers, bool backward) {
  uint32_t start = writers->clock;
  for (size_t step = 1; step <= writers->touches.count; step++) {
    const Touch *touch = touch_at(writers, backward, step);
    writers->clock++;
    if (touch->writes) {
      note_write(writers, touch);
      continue;
    }
    uint32_t time = time_of_writer(writers, touch);
    uint32_t *closest = &writers->points.items[touch->point].closest[backward];
    if (time > start + *closest)
      *closest = time - start;
  }
}

// ---- The whole ----

void dun_find_writers(DunWriters *writers, DunOp *nest) {
  enum { USUAL_POINTS = 128 };
  writers->points.count = writers->touches.count = 0;
  DUN_RESERVE(&writers->points, USUAL_POINTS);
  DUN_RESERVE(&writers->touches, USUAL_POINTS / 4);
  if (!list_touches(writers, nest))
    qsort(writers->touches.items, writers->touches.count, sizeof(Touch), compare_touches);
  sharpen_targets(writers);
  sweep(writers, false);
  sweep(writers, true);
}

static bool holds(const DunWriters *writers, const DunOp *holder, uint32_t point) {
  return point > holder->mark && point < writers->points.items[holder->mark].end;
}

const DunOp *dun_writer_in(const DunWriters *writers, const DunOp *holder, const DunOp *reader) {
  const Point *read = &writers->points.items[reader->mark];
  for (int backward = 0; backward <= 1; backward++) {
    uint32_t step = read->closest[backward];
    const Touch *write = step ? touch_at(writers, backward, step) : NULL;
    if (write && (holds(writers, holder, write->place) ||
                  (read->in_tail && holds(writers, holder, write->point))))
      return write->op;
  }
  return NULL;
}

void dun_writers_free(DunWriters *writers) {
  dun_channels_free(&writers->channels);
  dun_free(writers->points.items);
  dun_free(writers->touches.items);
  dun_free(writers->latest.items);
  dun_map_free(&writers->cells);
}
