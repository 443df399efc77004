// Adding and erasing the values that flow along an op's edges.
#include "rewrite/places.h"

// ---- The survey ----

static size_t value_count(const DunOp *op, size_t place) {
  if (place == 0)
    return dun_result_count(op);
  return dun_body(op, place - 1) ? dun_argument_count(dun_body(op, place - 1)) : 0;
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

void dun_survey_carried(Carried *carried, DunOp *op) {
  enum { USUAL_EDGES = 8 };
  *carried = (Carried){.op = op, .place_count = dun_region_count(op) + 1};
  carried->places = carried->place_count <= DUN_COUNT(carried->few_places)
                        ? carried->few_places
                        : dun_allocate_zeroed(carried->place_count, sizeof(Place));
  DUN_RESERVE(&carried->edges, USUAL_EDGES);
  bool known = dun_all_edges(op, &carried->edges);
  for (size_t i = 0; i < carried->place_count; i++)
    carried->places[i].fixed = !known;
  size_t kept = 0;
  for (size_t i = 0; i < carried->edges.count; i++) {
    DunEdge edge = carried->edges.items[i];
    Place *place = &carried->places[place_of(&edge)];
    if (edge.group == DUN_NO_GROUP) {
      place->fixed = true;
    } else {
      place->first = edge.first;
      carried->edges.items[kept++] = edge;
    }
  }
  carried->edges.count = kept;
  tie_places(carried);
}

void dun_carried_free(Carried *carried) {
  dun_free(carried->edges.items);
  if (carried->places != carried->few_places)
    dun_free(carried->places);
}

// ---- Adding ----

static const DunFlow *flow_of(const DunOp *op) { return dun_op_methods(op, &dun_flow_interface); }

bool dun_are_tied(DunOp *op, int a, int b) {
  Carried carried;
  dun_survey_carried(&carried, op);
  bool tied = carried.places[a + 1].leader == carried.places[b + 1].leader;
  dun_carried_free(&carried);
  return tied;
}

DunOp *dun_add_carried(DunRewriter *rewriter, DunOp *op, int place, DunValues values) {
  if (values.count == 0)
    return op;
  if (place == DUN_TO_RESULTS && flow_of(op)->prepare)
    flow_of(op)->prepare(rewriter, op);
  Carried carried;
  dun_survey_carried(&carried, op);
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
  dun_carried_free(&carried);
  return op;
}

// ---- Erasing ----

void dun_erase_forwarded(DunRewriter *rewriter, const Carried *carried, bool *doomed) {
  DunValueVector values = {0};
  for (size_t i = 0; i < carried->edges.count; i++) {
    const DunEdge *edge = &carried->edges.items[i];
    if (first_alike(carried, edge) != edge || carried->places[place_of(edge)].fixed)
      continue;
    const bool *flags = leading_flags(carried, doomed, place_of(edge));
    DunSpan span = dun_edge_operands(edge);
    values.count = 0;
    for (size_t k = 0; k < span.count; k++)
      if (!flags[k])
        DUN_PUSH(&values, dun_operand(edge->from, span.first + k));
    if (values.count != span.count)
      dun_set_group(rewriter, edge->from, edge->group, DUN_VALUES_OF(values));
  }
  dun_free(values.items);
}

// The results go last, since losing some replaces the op.
DunOp *dun_erase_receivers(DunRewriter *rewriter, const Carried *carried, bool *doomed) {
  DunOp *op = carried->op;
  dun_changed(rewriter, op);
  for (size_t i = carried->place_count; i-- > 0;) {
    const Place *place = &carried->places[i];
    const bool *flags = leading_flags(carried, doomed, i);
    if (!memchr(flags, true, place->count))
      continue;
    bool *erased = dun_allocate_zeroed(place->first + place->count, sizeof(bool));
    memcpy(erased + place->first, flags, place->count);
    if (i == 0)
      op = dun_change_results(rewriter, op, erased, DUN_NO_TERMS);
    else
      dun_block_erase_arguments(dun_body(op, i - 1), erased);
    dun_free(erased);
  }
  return op;
}

DunOp *dun_erase_carried(DunRewriter *rewriter, DunOp *op, DunDoomed *doomed, void *data) {
  Carried carried;
  dun_survey_carried(&carried, op);
  bool *flags = dun_allocate_zeroed(carried.receiver_count + 1, sizeof(bool));
  for (size_t i = 0; i < carried.place_count; i++)
    memset(leading_flags(&carried, flags, i), true, carried.places[i].count);
  for (size_t i = 0; i < carried.place_count; i++)
    for (size_t k = 0; k < carried.places[i].count; k++)
      leading_flags(&carried, flags, i)[k] &= doomed(data, receiver(&carried, i, k));
  if (memchr(flags, true, carried.receiver_count)) {
    dun_erase_forwarded(rewriter, &carried, flags);
    op = dun_erase_receivers(rewriter, &carried, flags);
  }
  dun_free(flags);
  dun_carried_free(&carried);
  return op;
}
