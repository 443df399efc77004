// Counted loops. One step starts a loop and another, its latch, ends each run of its body. Both go
// to their first target for the body, and to their second when the loop is over.
#include "dunlin/analysis/flow.h"
#include "interpreter/decode.h"

typedef struct Loop {
  Action *latch;
  const Slot *slots;
  const DunMeaning *meaning;
  DunSpan carried;
  const DunValue *counter;   // NULL in a concurrent loop
  Slot lower, upper, stride; // of a loop with simple bounds
  DunFormat format;
  bool is_unsigned;
  size_t rank;
  Slot counters[];
} Loop;

// In both steps `out` is the first counter and `a` the loop's state. `word` is a mask in a latch of
// one word.

static const Step *fault_stride(Machine *machine, const Step *step) {
  dun_fault(run_at(machine, step), "has a step that is not positive");
  return NULL;
}

// ---- One counter of one word ----

// The state is the distance left to the upper bound, and the stride, so nothing ever overflows.
static const Step *latch_word(Machine *machine, const Step *step, DunWord *frame) {
  DunWord *state = frame + step->a;
  if (state[0] <= state[1])
    return step->to[1].step;
  state[0] -= state[1];
  frame[step->out] = (frame[step->out] + state[1]) & step->word;
  return step->to[0].step;
}

static const Step *enter_word(const Step *step, DunWord *frame, DunWord lower, DunWord distance,
                              DunWord stride) {
  frame[step->out - 1] = 0;
  frame[step->out] = lower;
  frame[step->a] = distance;
  frame[step->a + 1] = stride;
  return step->to[0].step;
}

static bool has_sound_bounds(Machine *machine, const Step *step, const DunWord *frame) {
  const Loop *loop = step->detail;
  DunWord flaw = frame[loop->lower - 1];
  flaw = flaw ? flaw : frame[loop->upper - 1];
  flaw = flaw ? flaw : frame[loop->stride - 1];
  return !flaw || dun_fault_flaw(run_at(machine, step), flaw, "is bounded by");
}

static const Step *start_word(Machine *machine, const Step *step, DunWord *frame) {
  const Loop *loop = step->detail;
  if (!has_sound_bounds(machine, step, frame))
    return NULL;
  DunWord lower = frame[loop->lower], upper = frame[loop->upper], stride = frame[loop->stride];
  DunWord mask = dun_low_bits(loop->format.width), sign = loop->is_unsigned ? 0 : mask ^ mask >> 1;
  if ((lower ^ sign) >= (upper ^ sign))
    return step->to[1].step;
  if (!stride || stride & sign)
    return fault_stride(machine, step);
  return enter_word(step, frame, lower, (upper - lower) & mask, stride);
}

// ---- One wide counter, whose state is room for its next value ----

static bool is_below_upper(const Loop *loop, const DunWord *frame, const DunWord *counter) {
  DunScalarMode mode = {.in = loop->format, .flags = loop->is_unsigned ? DUN_ULT : DUN_SLT};
  DunWord below;
  dun_int_compare(&mode, &below, counter, frame + loop->upper, NULL);
  return below;
}

static const Step *latch_wide(Machine *machine, const Step *step, DunWord *frame) {
  const Loop *loop = step->detail;
  DunScalarMode mode = {.in = loop->format,
                        .flags = loop->is_unsigned ? DUN_NO_UNSIGNED_WRAP : DUN_NO_SIGNED_WRAP};
  DunWord *next = frame + step->a;
  if (dun_int_add(&mode, next, frame + step->out, frame + loop->stride, NULL) != DUN_DEFINED ||
      !is_below_upper(loop, frame, next))
    return step->to[1].step;
  copy_words(frame + step->out, next, dun_word_count(loop->format.width));
  return step->to[0].step;
}

static const Step *start_wide(Machine *machine, const Step *step, DunWord *frame) {
  const Loop *loop = step->detail;
  uint32_t width = loop->format.width;
  if (!has_sound_bounds(machine, step, frame))
    return NULL;
  if (!is_below_upper(loop, frame, frame + loop->lower))
    return step->to[1].step;
  if (dun_int_is_zero(frame + loop->stride, width) ||
      (!loop->is_unsigned && dun_int_is_negative(frame + loop->stride, width)))
    return fault_stride(machine, step);
  copy_words(frame + step->out - 1, frame + loop->lower - 1, dun_word_count(width) + 1);
  return step->to[0].step;
}

// ---- Ranges that a hook gives ----

static bool find_ranges(Machine *machine, const Step *step, DunRange *ranges) {
  const Loop *loop = step->detail;
  DunRun *run = start_hook(machine, step, loop->slots, 0);
  for (size_t i = 0; i < dun_result_count(step->op); i++)
    dun_set_flaw(dun_result_type(step->op, i), dun_output(run, i), 0);
  bool found = (loop->meaning->sees_flaws || dun_demand_operands(run, loop->carried)) &&
               loop->meaning->ranges(run, step->op, ranges);
  clear_scratch(machine);
  return found;
}

static const Step *start_range(Machine *machine, const Step *step, DunWord *frame) {
  DunRange range;
  if (!find_ranges(machine, step, &range))
    return NULL;
  if (range.lower >= range.upper)
    return step->to[1].step;
  if (range.step <= 0)
    return fault_stride(machine, step);
  return enter_word(step, frame, (DunWord)range.lower, (DunWord)range.upper - (DunWord)range.lower,
                    (DunWord)range.step);
}

// ---- Concurrent loops ----

// Iterations are numbered in row-major order, and visited in strides that reach each of them once.
typedef struct Grid {
  uint64_t total, left, at, stride;
  DunRange ranges[]; // with the number of values in place of the upper bound
} Grid;

static const Step *visit(const Step *step, DunWord *frame) {
  const Loop *loop = step->detail;
  Grid *grid = (Grid *)(frame + step->a);
  if (!grid->left--)
    return step->to[1].step;
  uint64_t rest = grid->at;
  for (size_t i = loop->rank; i--;) {
    const DunRange *range = &grid->ranges[i];
    uint64_t place = i ? rest % (uint64_t)range->upper : rest;
    rest = i ? rest / (uint64_t)range->upper : 0;
    frame[loop->counters[i] - 1] = 0;
    frame[loop->counters[i]] = (DunWord)range->lower + place * (DunWord)range->step;
  }
  uint64_t room = grid->total - grid->at;
  grid->at = grid->stride < room ? grid->at + grid->stride : grid->stride - room;
  return step->to[0].step;
}

static const Step *latch_grid(Machine *machine, const Step *step, DunWord *frame) {
  return visit(step, frame);
}

static bool are_coprime(uint64_t a, uint64_t b) { return b ? are_coprime(b, a % b) : a == 1; }

static void choose_order(Machine *machine, Grid *grid) {
  grid->at = 0;
  grid->stride = 1;
  if (machine->options.schedule == DUN_LAZY) {
    grid->at = grid->stride = grid->total - 1;
  } else if (machine->options.schedule == DUN_SHUFFLED) {
    grid->at = dun_next_random(&machine->random) % grid->total;
    do
      grid->stride = dun_next_random(&machine->random) % grid->total;
    while (!are_coprime(grid->stride, grid->total));
  }
}

// Lowered to a nest, a loop with one empty range still walks the others. So a trial, which blames a
// pass for a loop that no longer ends, takes no loop whose other ranges are too long to walk.
static const Step *start_grid(Machine *machine, const Step *step, DunWord *frame) {
  const Loop *loop = step->detail;
  Grid *grid = (Grid *)(frame + step->a);
  if (!find_ranges(machine, step, grid->ranges))
    return NULL;
  bool is_empty = false, is_endless = false;
  grid->total = 1;
  for (DunRange *range = grid->ranges; range < grid->ranges + loop->rank; range++) {
    // In that nest, the steps inside an empty range are never taken.
    if (range->lower >= range->upper || (is_empty && range->step <= 0)) {
      is_empty = true;
      continue;
    }
    if (range->step <= 0)
      return fault_stride(machine, step);
    uint64_t count =
        ((uint64_t)range->upper - (uint64_t)range->lower - 1) / (uint64_t)range->step + 1;
    range->upper = (int64_t)count;
    is_endless |= __builtin_mul_overflow(grid->total, count, &grid->total);
  }
  if (machine->is_trial ? is_endless || grid->total > machine->options.max_steps
                        : is_endless && !is_empty) {
    dun_give_up(run_at(machine, step), "has too many iterations to run");
    return NULL;
  }
  if (is_empty)
    return step->to[1].step;
  grid->left = grid->total;
  choose_order(machine, grid);
  return visit(step, frame);
}

// ---- Decoding ----

// Adds a step like `model`, and the two ways that lead from it.
static void add_loop_step(Decoder *decoder, DunOp *op, DunOp *loop_op, Step model, bool is_grid) {
  Label body = dun_new_label(decoder), over = dun_new_label(decoder);
  model.op = op;
  model.to[0].label = is_grid ? dun_block_label(decoder, dun_body(loop_op, 0)) : body;
  model.to[1].label = is_grid ? dun_completion_label(decoder, loop_op) : over;
  *dun_add_step(decoder, model.action, op) = model;
  if (is_grid)
    return;
  decoder->edges.count = 0;
  (op == loop_op ? dun_entry_edges : dun_terminator_edges)(op, NULL, true, &decoder->edges);
  dun_place_label(decoder, body);
  dun_add_edge(decoder, op, dun_find_edge(decoder, dun_region(loop_op, 0)));
  dun_place_label(decoder, over);
  dun_add_edge(decoder, op, dun_find_edge(decoder, NULL));
}

void dun_decode_latch(Decoder *decoder, DunOp *op, size_t start_step) {
  Step model = decoder->code->steps.items[start_step];
  const Loop *loop = model.detail;
  model.action = loop->latch;
  if (loop->latch == latch_word)
    model.word = dun_low_bits(loop->format.width);
  // The latch moves the counter on before values are forwarded, so they take it from a copy.
  bool forwards_counter = false;
  for (size_t i = 0; loop->counter && i < dun_operand_count(op); i++)
    forwards_counter |= dun_operand(op, i) == loop->counter;
  if (forwards_counter) {
    Place copy = dun_set_aside(decoder, op, dun_place_of(decoder, loop->counter));
    dun_map_at(&decoder->code->slots, loop->counter)->number = copy.first + 1;
  }
  add_loop_step(decoder, op, (DunOp *)model.op, model, loop->latch == latch_grid);
  if (forwards_counter)
    dun_map_at(&decoder->code->slots, loop->counter)->number = model.out;
}

static Slot bound_slot(Decoder *decoder, const DunOp *op, DunFolded bound) {
  return bound.value ? dun_slot_of(decoder, bound.value)
                     : dun_add_constant(decoder, op, bound.constant);
}

static void plan_bounds(Decoder *decoder, const DunOp *op, const DunBounds *bounds, Step *start) {
  Loop *loop = start->detail;
  loop->lower = bound_slot(decoder, op, bounds->lower);
  loop->upper = bound_slot(decoder, op, bounds->upper);
  loop->stride = bound_slot(decoder, op, bounds->step);
  loop->format = dun_format(dun_type_of(bounds->counter));
  loop->is_unsigned = bounds->is_unsigned;
  bool is_wide = loop->format.width > 64;
  loop->latch = is_wide ? latch_wide : latch_word;
  start->action = is_wide ? start_wide : start_word;
  start->out = dun_slot_of(decoder, loop->counter = bounds->counter);
  start->a = dun_new_slot(decoder, 2 + dun_word_count(loop->format.width));
}

static void plan_range(Decoder *decoder, DunOp *op, Step *start) {
  Loop *loop = start->detail;
  decoder->edges.count = 0;
  dun_entry_edges(op, NULL, true, &decoder->edges);
  if (decoder->edges.count && decoder->edges.items->group != DUN_NO_GROUP)
    loop->carried = dun_edge_operands(decoder->edges.items);
  loop->format.width = DUN_INDEX_WIDTH;
  loop->latch = latch_word;
  start->action = start_range;
  start->out = dun_slot_of(decoder, loop->counter = dun_argument(dun_body(op, 0), 0));
  start->a = dun_new_slot(decoder, 3);
}

static void plan_grid(Decoder *decoder, const DunBlock *body, Step *start) {
  Loop *loop = start->detail;
  for (; loop->rank < dun_argument_count(body); loop->rank++) {
    const DunValue *counter = dun_argument(body, loop->rank);
    if (!dun_is_index(dun_type_of(counter)))
      break;
    loop->counters[loop->rank] = dun_slot_of(decoder, counter);
  }
  loop->latch = latch_grid;
  start->action = start_grid;
  start->a =
      dun_new_slot(decoder, 1 + (sizeof(Grid) + loop->rank * sizeof(DunRange)) / sizeof(DunWord));
}

bool dun_decode_loop(Decoder *decoder, DunOp *op) {
  const DunBlock *body = dun_region_count(op) ? dun_body(op, 0) : NULL;
  if (!body)
    return false;
  const DunLoop *methods = dun_op_methods(op, &dun_loop_interface);
  bool has_ranges = meaning_of(op)->ranges;
  bool is_grid = has_ranges && dun_region_def(dun_region(op, 0))->timing == DUN_CONCURRENT;
  DunBounds bounds = {0};
  bool has_bounds = !is_grid && methods && methods->bounds && methods->bounds(op, &bounds);
  if (!has_bounds && !has_ranges)
    return false;
  Loop *loop = new_detail(decoder, sizeof *loop + dun_argument_count(body) * sizeof(Slot));
  loop->meaning = meaning_of(op);
  loop->slots = dun_op_slots(decoder, op);
  Step start = {.detail = loop};
  if (is_grid)
    plan_grid(decoder, body, &start);
  else if (has_bounds)
    plan_bounds(decoder, op, &bounds, &start);
  else
    plan_range(decoder, op, &start);
  dun_map_at(&decoder->owners, op)->number = decoder->code->steps.count;
  add_loop_step(decoder, op, op, start, is_grid);
  return true;
}
