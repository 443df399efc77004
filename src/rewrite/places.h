// A survey of the places to which an op's edges forward values, for the files behind carried.h.
#ifndef DUNLIN_REWRITE_PLACES_H
#define DUNLIN_REWRITE_PLACES_H

#include "dunlin/analysis/flow.h"
#include "dunlin/rewrite/carried.h"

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
  Place *places, few_places[3];
  size_t place_count, receiver_count;
} Carried;

void dun_survey_carried(Carried *carried, DunOp *op);
void dun_carried_free(Carried *carried);

static inline size_t place_of(const DunEdge *edge) {
  return edge->to ? dun_region_index(edge->to) + 1 : 0;
}

static inline DunValue *receiver(const Carried *carried, size_t place, size_t index) {
  index += carried->places[place].first;
  return place ? dun_argument(dun_body(carried->op, place - 1), index)
               : dun_result(carried->op, index);
}

// The first edge that forwards the same operands as this one, which may be itself.
static inline const DunEdge *first_alike(const Carried *carried, const DunEdge *edge) {
  const DunEdge *first = edge;
  for (const DunEdge *other = edge; other != carried->edges.items && other[-1].from == edge->from;)
    if ((--other)->group == edge->group)
      first = other;
  return first;
}

// Of flags for all receivers, those of the leader of a place.
static inline bool *leading_flags(const Carried *carried, bool *flags, size_t place) {
  return flags + carried->places[carried->places[place].leader].number;
}

// The two steps of erasing the receivers whose leading flag is set. The second returns the op.
void dun_erase_forwarded(DunRewriter *rewriter, const Carried *carried, bool *doomed);
DunOp *dun_erase_receivers(DunRewriter *rewriter, const Carried *carried, bool *doomed);

#endif
