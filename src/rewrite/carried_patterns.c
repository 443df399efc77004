// The patterns that simplify the values that flow along an op's edges.
#include "dunlin/analysis/effects.h"
#include "rewrite/places.h"

// A loop whose body hands nothing to its next run has no arguments but counters.
static bool is_bare_loop(const DunOp *op) {
  const DunBlock *body = dun_region_count(op) == 1 ? dun_body(op, 0) : NULL;
  const DunOp *last = body && !dun_result_count(op) ? dun_last_op(body) : NULL;
  return last && dun_is(last, dun_region_def(dun_region(op, 0))->terminator) &&
         !dun_operand_count(last) && dun_op_methods(op, &dun_loop_interface);
}

// At most how many values the op carries, or how many unused ones. It spares most ops a survey.
static size_t count_values(const DunOp *op, bool only_unused) {
  if (is_bare_loop(op))
    return 0;
  size_t count = 0;
  for (size_t i = 0; i < dun_result_count(op); i++)
    count += !only_unused || !dun_is_used(dun_result(op, i));
  DUN_EACH_REGION (region, op) {
    const DunBlock *block = dun_entry_block(region);
    for (size_t i = 0; block && i < dun_argument_count(block); i++)
      count += !only_unused || !dun_is_used(dun_argument(block, i));
  }
  return count;
}

// Where a value stands among the receivers.
typedef struct Seat {
  size_t place, index;
} Seat;

// False if the value is not a receiver.
static bool find_seat(const Carried *carried, const DunValue *value, Seat *seat) {
  seat->place = 0;
  if (dun_definer(value) != carried->op) {
    const DunBlock *block = dun_value_block(value);
    if (dun_definer(value) || dun_block_op(block) != carried->op || dun_previous_block(block))
      return false;
    seat->place = dun_region_index(dun_block_region(block)) + 1;
  }
  seat->index = dun_value_index(value) - carried->places[seat->place].first;
  return seat->index < carried->places[seat->place].count;
}

static size_t number_of(const Carried *carried, Seat seat) {
  return carried->places[seat.place].number + seat.index;
}

static DunValue *forwarded(const DunEdge *edge, size_t index) {
  return dun_operand(edge->from, dun_edge_operands(edge).first + index);
}

// ---- Values that nothing uses ----

// One may be all that uses another, directly or through ops. Such a chain goes in one sweep.
typedef struct Sweep {
  Carried carried;
  bool *doomed;
  DunMap left;         // by value, its uses that stay plus one
  DunValueVector work; // values that have no such use
  DunOpVector dead;    // each before those that it uses
} Sweep;

static bool is_spent(const Sweep *sweep, const DunValue *value) {
  const DunMapEntry *left = dun_map_find(&sweep->left, value);
  return left ? left->number == 1 : !dun_is_used(value);
}

static void lose_use(Sweep *sweep, DunValue *value) {
  const DunOp *op = sweep->carried.op;
  if (dun_block_op(dun_value_block(value)) != op)
    return;
  size_t *left = &dun_map_at(&sweep->left, value)->number;
  if (!*left) {
    *left = 1;
    DUN_EACH_USE (use, value)
      ++*left;
  }
  if (--*left == 1)
    DUN_PUSH(&sweep->work, value);
}

static void sweep_receiver(Sweep *sweep, Seat seat) {
  const Carried *carried = &sweep->carried;
  uint32_t leader = carried->places[seat.place].leader;
  bool *doomed = leading_flags(carried, sweep->doomed, seat.place) + seat.index;
  if (*doomed)
    return;
  for (size_t i = 0; i < carried->place_count; i++)
    if (carried->places[i].leader == leader && !is_spent(sweep, receiver(carried, i, seat.index)))
      return;
  *doomed = true;
  for (size_t i = 0; i < carried->edges.count; i++) {
    const DunEdge *edge = &carried->edges.items[i];
    if (carried->places[place_of(edge)].leader == leader && first_alike(carried, edge) == edge)
      lose_use(sweep, forwarded(edge, seat.index));
  }
}

static void sweep_op(Sweep *sweep, DunOp *op) {
  if (dun_region_count(op) || dun_result_count(op) != 1 || !dun_is_removable(op))
    return;
  DUN_PUSH(&sweep->dead, op);
  for (size_t i = 0; i < dun_operand_count(op); i++)
    lose_use(sweep, dun_operand(op, i));
}

bool dun_erase_unused_carried(DunRewriter *rewriter, DunOp *op) {
  if (!count_values(op, true))
    return false;
  Sweep sweep = {.doomed = NULL};
  const Carried *carried = &sweep.carried;
  dun_survey_carried(&sweep.carried, op);
  sweep.doomed = dun_allocate_zeroed(carried->receiver_count + 1, sizeof(bool));
  for (size_t i = 0; i < carried->place_count; i++)
    for (size_t k = 0; k < carried->places[i].count; k++)
      if (!dun_is_used(receiver(carried, i, k)))
        sweep_receiver(&sweep, (Seat){i, k});
  while (sweep.work.count) {
    const DunValue *value = DUN_POP(&sweep.work);
    Seat seat;
    if (dun_definer(value))
      sweep_op(&sweep, dun_definer(value));
    else if (find_seat(carried, value, &seat))
      sweep_receiver(&sweep, seat);
  }
  bool any = memchr(sweep.doomed, true, carried->receiver_count) != NULL;
  if (any) {
    dun_erase_forwarded(rewriter, carried, sweep.doomed);
    for (size_t i = 0; i < sweep.dead.count; i++)
      dun_erase(rewriter, sweep.dead.items[i]);
    dun_erase_receivers(rewriter, carried, sweep.doomed);
  }
  dun_free(sweep.doomed);
  dun_free(sweep.work.items);
  dun_free(sweep.dead.items);
  dun_map_free(&sweep.left);
  dun_carried_free(&sweep.carried);
  return any;
}

// ---- Values that are always one from outside ----

// What is known of one receiver: the values, other than receivers, that can reach it.
typedef struct Reach {
  DunValue *only;
  bool many;
  uint32_t arc; // the first of its arcs, plus one
} Reach;

// It says that one receiver is forwarded to another.
typedef struct Arc {
  uint32_t to, next;
} Arc;

typedef struct Reaching {
  Reach *receivers;
  DUN_VECTOR(Arc) arcs;
  DUN_VECTOR(uint32_t) work;
} Reaching;

static void reach(Reaching *reaching, uint32_t to, Reach from) {
  Reach *known = &reaching->receivers[to];
  if (known->many || (known->only == from.only && !from.many))
    return;
  known->many = from.many || known->only;
  known->only = from.only;
  DUN_PUSH(&reaching->work, to);
}

// Returns an entry for each receiver, for the caller to free.
static Reach *find_reaching(const Carried *carried) {
  Reaching reaching = {dun_allocate_zeroed(carried->receiver_count + 1, sizeof(Reach))};
  for (size_t i = 0; i < carried->edges.count; i++) {
    const DunEdge *edge = &carried->edges.items[i];
    const Place *place = &carried->places[place_of(edge)];
    size_t first = dun_edge_operands(edge).first;
    for (uint32_t k = 0; k < place->count; k++) {
      DunValue *value = dun_operand(edge->from, first + k);
      Seat seat;
      if (!find_seat(carried, value, &seat)) {
        reach(&reaching, place->number + k, (Reach){value});
      } else {
        Reach *from = &reaching.receivers[number_of(carried, seat)];
        DUN_PUSH(&reaching.arcs, (Arc){place->number + k, from->arc});
        from->arc = (uint32_t)reaching.arcs.count;
      }
    }
  }
  while (reaching.work.count) {
    Reach from = reaching.receivers[DUN_POP(&reaching.work)];
    for (uint32_t arc = from.arc; arc; arc = reaching.arcs.items[arc - 1].next)
      reach(&reaching, reaching.arcs.items[arc - 1].to, from);
  }
  dun_free(reaching.arcs.items);
  dun_free(reaching.work.items);
  return reaching.receivers;
}

bool dun_forward_carried(DunRewriter *rewriter, DunOp *op) {
  if (!count_values(op, false) || dun_has_trait(op, DUN_ISOLATED))
    return false;
  Carried carried;
  dun_survey_carried(&carried, op);
  Reach *reaches = carried.receiver_count ? find_reaching(&carried) : NULL;
  bool changed = false;
  for (size_t i = 0; reaches && i < carried.place_count; i++)
    for (size_t k = 0; k < carried.places[i].count; k++) {
      Reach known = reaches[carried.places[i].number + k];
      DunValue *value = receiver(&carried, i, k);
      if (!known.only || known.many || !dun_is_used(value) || dun_is_defined_inside(known.only, op))
        continue;
      dun_replace_uses(rewriter, value, known.only);
      changed = true;
    }
  dun_free(reaches);
  dun_carried_free(&carried);
  return changed;
}

// ---- Values that are always equal ----

// Merging two may make others equal, which are then looked at again.
typedef struct Merger {
  Carried carried;
  uint64_t *hashes; // by receiver, a sum over what is forwarded to it; zero if nothing is
  DunMap by_hash;   // a receiver that has it, or had
  DunMap edges;     // by op, the first that leaves it; filled when first needed
  DunValueVector work;
} Merger;

static uint64_t hash_of(const DunEdge *edge, const DunValue *value) {
  return dun_hash_word((uintptr_t)value, dun_hash_word((uintptr_t)edge, 0));
}

static bool always_equal(const Carried *carried, Seat a, Seat b) {
  for (size_t i = 0; a.place == b.place && i < carried->edges.count; i++) {
    const DunEdge *edge = &carried->edges.items[i];
    if (place_of(edge) == a.place && forwarded(edge, a.index) != forwarded(edge, b.index))
      return false;
  }
  return a.place == b.place;
}

static void merge(DunRewriter *rewriter, Merger *merger, DunValue *old, DunValue *kept) {
  const Carried *carried = &merger->carried;
  const DunEdge *edges = carried->edges.items, *end = edges + carried->edges.count;
  for (size_t i = merger->edges.count ? 0 : carried->edges.count; i-- > 0;)
    dun_map_set(&merger->edges, edges[i].from, &edges[i]);
  DUN_EACH_USE (use, old)
    for (const DunEdge *edge = dun_map_get(&merger->edges, dun_user(use));
         edge && edge != end && edge->from == dun_user(use); edge++) {
      Seat seat = {place_of(edge), dun_operand_index(use) - dun_edge_operands(edge).first};
      if (seat.index >= carried->places[seat.place].count)
        continue;
      merger->hashes[number_of(carried, seat)] += hash_of(edge, kept) - hash_of(edge, old);
      DUN_PUSH(&merger->work, receiver(carried, seat.place, seat.index));
    }
  dun_replace_uses(rewriter, old, kept);
}

// Merges a receiver with one that equals it, if there is such, into the earlier of the two.
static bool merge_with_equal(DunRewriter *rewriter, Merger *merger, DunValue *value) {
  const Carried *carried = &merger->carried;
  Seat seat, other_seat;
  uint64_t hash = find_seat(carried, value, &seat) ? merger->hashes[number_of(carried, seat)] : 0;
  if (!hash)
    return false;
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the key is only compared
  DunMapEntry *entry = dun_map_at(&merger->by_hash, (const void *)(uintptr_t)(hash | 1));
  DunValue *other = entry->pointer;
  entry->pointer = value;
  if (!other || other == value || !find_seat(carried, other, &other_seat) ||
      !always_equal(carried, seat, other_seat))
    return false;
  DunValue *old = seat.index < other_seat.index ? other : value;
  entry->pointer = old == value ? other : value;
  if (!dun_is_used(old))
    return false;
  merge(rewriter, merger, old, entry->pointer);
  return true;
}

bool dun_merge_carried(DunRewriter *rewriter, DunOp *op) {
  if (count_values(op, false) < 2)
    return false;
  Merger merger = {.hashes = NULL};
  const Carried *carried = &merger.carried;
  dun_survey_carried(&merger.carried, op);
  merger.hashes = dun_allocate_zeroed(carried->receiver_count + 1, sizeof(uint64_t));
  for (size_t i = 0; i < carried->edges.count; i++) {
    const DunEdge *edge = &carried->edges.items[i];
    const Place *place = &carried->places[place_of(edge)];
    for (size_t k = 0; place->count > 1 && k < place->count; k++)
      merger.hashes[place->number + k] += hash_of(edge, forwarded(edge, k));
  }
  bool changed = false;
  for (size_t i = 0; i < carried->place_count; i++)
    for (size_t k = 0; k < carried->places[i].count; k++)
      changed |= merge_with_equal(rewriter, &merger, receiver(carried, i, k));
  for (size_t i = 0; i < merger.work.count; i++)
    merge_with_equal(rewriter, &merger, merger.work.items[i]);
  dun_free(merger.hashes);
  dun_free(merger.work.items);
  dun_map_free(&merger.by_hash);
  dun_map_free(&merger.edges);
  dun_carried_free(&merger.carried);
  return changed;
}
