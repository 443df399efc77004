// Adding, erasing and simplifying the values that flow along an op's edges.
#include "dunlin/rewrite/carried.h"

#include "dunlin/analysis/flow.h"

// The results of an op, or the arguments of one of its regions.
typedef struct Place {
  uint32_t first, count; // those that receive forwarded values
  uint32_t number;       // of the first of them, among all the op's receivers
  uint32_t leader;       // one place stands for all that are tied
  bool fixed;            // its receivers cannot change, and so `count` is 0
} Place;

// Place 0 is the results, and place i + 1 is region i.
typedef struct Carried {
  DunOp *op;
  DunEdges edges; // those that forward a group; the edges from one op are neighbours
  Place *places;
  size_t place_count, receiver_count;
} Carried;

static size_t place_of(const DunEdge *edge) {
  return edge->to ? dun_region_index(edge->to) + 1 : 0;
}

static size_t value_count(const DunOp *op, size_t place) {
  if (place == 0)
    return dun_result_count(op);
  return dun_body(op, place - 1) ? dun_argument_count(dun_body(op, place - 1)) : 0;
}

static DunValue *receiver(const Carried *carried, size_t place, size_t index) {
  index += carried->places[place].first;
  return place ? dun_argument(dun_body(carried->op, place - 1), index)
               : dun_result(carried->op, index);
}

// The first edge that forwards the same operands as this one, which may be itself.
static const DunEdge *first_alike(const Carried *carried, const DunEdge *edge) {
  const DunEdge *first = edge;
  for (const DunEdge *other = edge; other != carried->edges.items && other[-1].from == edge->from;)
    if ((--other)->group == edge->group)
      first = other;
  return first;
}

static uint32_t find_leader(Place *places, size_t place) {
  while (places[place].leader != place)
    place = places[place].leader = places[places[place].leader].leader;
  return (uint32_t)place;
}

static void tie_places(Carried *carried) {
  Place *places = carried->places;
  for (size_t i = 0; i < carried->place_count; i++)
    places[i].leader = (uint32_t)i;
  for (size_t i = 0; i < carried->edges.count; i++) {
    const DunEdge *edge = &carried->edges.items[i];
    places[find_leader(places, place_of(edge))].leader =
        find_leader(places, place_of(first_alike(carried, edge)));
  }
  for (size_t i = 0; i < carried->place_count; i++) {
    places[i].leader = find_leader(places, i);
    places[places[i].leader].fixed |= places[i].fixed;
  }
  for (size_t i = 0; i < carried->place_count; i++) {
    Place *place = &places[i];
    place->fixed = places[place->leader].fixed;
    place->count = place->fixed ? 0 : (uint32_t)value_count(carried->op, i) - place->first;
    place->number = (uint32_t)carried->receiver_count;
    carried->receiver_count += place->count;
  }
}

static Carried survey(DunOp *op) {
  Carried carried = {.op = op, .place_count = dun_region_count(op) + 1};
  carried.places = dun_allocate_zeroed(carried.place_count, sizeof(Place));
  bool known = dun_all_edges(op, &carried.edges);
  for (size_t i = 0; i < carried.place_count; i++)
    carried.places[i].fixed = !known;
  size_t kept = 0;
  for (size_t i = 0; i < carried.edges.count; i++) {
    DunEdge edge = carried.edges.items[i];
    Place *place = &carried.places[place_of(&edge)];
    if (edge.group == DUN_NO_GROUP) {
      place->fixed = true;
    } else {
      place->first = edge.first;
      carried.edges.items[kept++] = edge;
    }
  }
  carried.edges.count = kept;
  tie_places(&carried);
  return carried;
}

static void release(Carried *carried) {
  dun_free(carried->edges.items);
  dun_free(carried->places);
}

// ---- Adding and erasing ----

static const DunFlow *flow_of(const DunOp *op) { return dun_op_methods(op, &dun_flow_interface); }

bool dun_can_carry(DunOp *op, int place) {
  const DunFlow *flow = flow_of(op);
  if (!flow || !flow->carries_values)
    return false;
  if (place == DUN_TO_RESULTS && flow->prepare)
    return true;
  Carried carried = survey(op);
  bool fixed = carried.places[place + 1].fixed;
  release(&carried);
  return !fixed && (place == DUN_TO_RESULTS || dun_body(op, (size_t)place));
}

bool dun_are_tied(DunOp *op, int a, int b) {
  Carried carried = survey(op);
  bool tied = carried.places[a + 1].leader == carried.places[b + 1].leader;
  release(&carried);
  return tied;
}

DunOp *dun_add_carried(DunRewriter *rewriter, DunOp *op, int place, DunValues values) {
  if (values.count == 0)
    return op;
  if (place == DUN_TO_RESULTS && flow_of(op)->prepare)
    flow_of(op)->prepare(rewriter, op);
  Carried carried = survey(op);
  uint32_t leader = carried.places[place + 1].leader;
  for (size_t i = 0; i < carried.edges.count; i++) {
    const DunEdge *edge = &carried.edges.items[i];
    if (carried.places[place_of(edge)].leader == leader && first_alike(&carried, edge) == edge)
      dun_append_to_group(rewriter, edge->from, edge->group, values);
  }
  DunTermVector types = {0};
  dun_collect_types(&types, values);
  for (size_t i = 1; i < carried.place_count; i++)
    for (size_t k = 0; carried.places[i].leader == leader && k < types.count; k++)
      dun_block_add_argument(dun_body(op, i - 1), types.items[k], dun_op_loc(op));
  if (carried.places[0].leader == leader)
    op = dun_change_results(rewriter, op, NULL, DUN_TERMS_OF(types));
  else
    dun_changed(rewriter, op);
  dun_free(types.items);
  release(&carried);
  return op;
}

// Of flags for all receivers, those of the leader of a place.
static bool *leading_flags(const Carried *carried, bool *flags, size_t place) {
  return flags + carried->places[carried->places[place].leader].number;
}

static void erase_operands(DunRewriter *rewriter, const Carried *carried, bool *kept) {
  DunValueVector values = {0};
  for (size_t i = 0; i < carried->edges.count; i++) {
    const DunEdge *edge = &carried->edges.items[i];
    if (first_alike(carried, edge) != edge || carried->places[place_of(edge)].fixed)
      continue;
    const bool *flags = leading_flags(carried, kept, place_of(edge));
    DunSpan span = dun_edge_operands(edge);
    values.count = 0;
    for (size_t k = 0; k < span.count; k++)
      if (flags[k])
        DUN_PUSH(&values, dun_operand(edge->from, span.first + k));
    if (values.count != span.count)
      dun_set_group(rewriter, edge->from, edge->group, DUN_VALUES_OF(values));
  }
  dun_free(values.items);
}

// The results go last, since losing some replaces the op.
static DunOp *erase_receivers(DunRewriter *rewriter, const Carried *carried, bool *kept) {
  DunOp *op = carried->op;
  dun_changed(rewriter, op);
  for (size_t i = carried->place_count; i-- > 0;) {
    const Place *place = &carried->places[i];
    const bool *flags = leading_flags(carried, kept, i);
    if (!memchr(flags, false, place->count))
      continue;
    bool *erased = dun_allocate_zeroed(place->first + place->count, sizeof(bool));
    for (size_t k = 0; k < place->count; k++)
      erased[place->first + k] = !flags[k];
    if (i == 0)
      op = dun_change_results(rewriter, op, erased, DUN_NO_TERMS);
    else
      dun_block_erase_arguments(dun_body(op, i - 1), erased);
    dun_free(erased);
  }
  return op;
}

// Returns NULL if nothing was erased.
static DunOp *erase_doomed(DunRewriter *rewriter, DunOp *op, DunDoomed *doomed, void *data) {
  Carried carried = survey(op);
  bool *kept = dun_allocate_zeroed(carried.receiver_count + 1, sizeof(bool));
  for (size_t i = 0; i < carried.place_count; i++)
    for (size_t k = 0; k < carried.places[i].count; k++)
      leading_flags(&carried, kept, i)[k] |= !doomed(data, receiver(&carried, i, k));
  bool any = false;
  for (size_t i = 0; i < carried.place_count && !any; i++)
    any = memchr(leading_flags(&carried, kept, i), false, carried.places[i].count) != NULL;
  if (any)
    erase_operands(rewriter, &carried, kept);
  op = any ? erase_receivers(rewriter, &carried, kept) : NULL;
  dun_free(kept);
  release(&carried);
  return op;
}

DunOp *dun_erase_carried(DunRewriter *rewriter, DunOp *op, DunDoomed *doomed, void *data) {
  DunOp *changed = erase_doomed(rewriter, op, doomed, data);
  return changed ? changed : op;
}

// ---- Patterns ----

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

static bool is_unused(void *data, const DunValue *value) { return !dun_is_used(value); }

bool dun_erase_unused_carried(DunRewriter *rewriter, DunOp *op) {
  return count_values(op, true) && erase_doomed(rewriter, op, is_unused, NULL);
}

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

// The number of a value among the receivers, or SIZE_MAX if it is not one.
static size_t receiver_number(const Carried *carried, const DunValue *value) {
  size_t at = 0;
  if (dun_definer(value) != carried->op) {
    const DunBlock *block = dun_value_block(value);
    if (dun_definer(value) || dun_block_op(block) != carried->op || dun_previous_block(block))
      return SIZE_MAX;
    at = dun_region_index(dun_block_region(block)) + 1;
  }
  const Place *place = &carried->places[at];
  size_t index = dun_value_index(value) - place->first;
  return index < place->count ? place->number + index : SIZE_MAX;
}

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
      size_t from = receiver_number(carried, value);
      if (from == SIZE_MAX) {
        reach(&reaching, place->number + k, (Reach){value});
      } else {
        DUN_PUSH(&reaching.arcs, (Arc){place->number + k, reaching.receivers[from].arc});
        reaching.receivers[from].arc = (uint32_t)reaching.arcs.count;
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
  Carried carried = survey(op);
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
  release(&carried);
  return changed;
}

// Whether every edge gives two receivers of a place the same value.
static bool always_equal(const Carried *carried, size_t place, size_t a, size_t b) {
  for (size_t i = 0; i < carried->edges.count; i++) {
    const DunEdge *edge = &carried->edges.items[i];
    size_t first = dun_edge_operands(edge).first;
    if (place_of(edge) == place &&
        dun_operand(edge->from, first + a) != dun_operand(edge->from, first + b))
      return false;
  }
  return true;
}

// A hash, for each receiver, of what is forwarded to it; zero if nothing is.
static uint64_t *hash_receivers(const Carried *carried) {
  uint64_t *hashes = dun_allocate_zeroed(carried->receiver_count + 1, sizeof(uint64_t));
  for (size_t i = 0; i < carried->edges.count; i++) {
    const DunEdge *edge = &carried->edges.items[i];
    const Place *place = &carried->places[place_of(edge)];
    size_t first = dun_edge_operands(edge).first;
    for (size_t k = 0; k < place->count; k++) {
      uint64_t *hash = &hashes[place->number + k];
      *hash = dun_hash_word((uintptr_t)dun_operand(edge->from, first + k), *hash) | 1;
    }
  }
  return hashes;
}

// Appends pairs: a receiver of the place that is used, then the first that equals it.
static void find_duplicates(const Carried *carried, size_t at, const uint64_t *hashes,
                            DunValueVector *pairs) {
  const Place *place = &carried->places[at];
  DunMap firsts = {0};
  for (size_t k = 0; place->count > 1 && k < place->count && hashes[place->number]; k++) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the key is only compared
    DunMapEntry *first = dun_map_at(&firsts, (const void *)(uintptr_t)hashes[place->number + k]);
    if (!first->number) {
      first->number = k + 1;
    } else if (dun_is_used(receiver(carried, at, k)) &&
               always_equal(carried, at, first->number - 1, k)) {
      DUN_PUSH(pairs, receiver(carried, at, k));
      DUN_PUSH(pairs, receiver(carried, at, first->number - 1));
    }
  }
  dun_map_free(&firsts);
}

bool dun_merge_carried(DunRewriter *rewriter, DunOp *op) {
  if (count_values(op, false) < 2)
    return false;
  Carried carried = survey(op);
  uint64_t *hashes = hash_receivers(&carried);
  DunValueVector pairs = {0};
  for (size_t i = 0; i < carried.place_count; i++)
    find_duplicates(&carried, i, hashes, &pairs);
  for (size_t i = 0; i < pairs.count; i += 2)
    dun_replace_uses(rewriter, pairs.items[i], pairs.items[i + 1]);
  dun_free(pairs.items);
  dun_free(hashes);
  release(&carried);
  return pairs.count != 0;
}
