// Merges go on the iterated dominance frontier of the writes. A stretch's frontier is the targets,
// no deeper than itself, of the arcs that leave its subtree (Sreedhar and Gao, 1995). Those arcs
// are a range, so a tree of minima finds one for each target without looking at the others.
#include "passes/memory/versions.h"

#include <stdlib.h>

// ---- The tree of arcs ----

// The level of the closest dominator of both a stretch and the latest of a chain of dominators.
static uint32_t common_level(const DunNumbers *chain, uint32_t earlier) {
  size_t level = 0;
  for (size_t left = chain->count; left > 1; left -= left / 2)
    level += chain->items[level + left / 2] <= earlier ? left / 2 : 0;
  return (uint32_t)level;
}

// An arc's level is the least of any subtree for which it is the first way out to its target.
static void find_levels(DunVersions *all) {
  const DunPaths *paths = all->paths;
  DunNumbers *chain = &all->work;
  for (uint32_t from = 0; from + 1 < paths->stretches.count; from++) {
    const DunStretch *source = &paths->stretches.items[from];
    chain->count = source->level;
    DUN_PUSH(chain, from);
    for (uint32_t i = source->outgoing; i < source[1].outgoing; i++) {
      DunArc arc = paths->arcs.items[i];
      all->levels[i] = arc.next ? common_level(chain, paths->arcs.items[arc.next].from) + 1
                                : paths->stretches.items[arc.to].level;
    }
  }
  chain->count = 0;
}

static void prepare(DunVersions *all) {
  const DunPaths *paths = all->paths;
  size_t leaves = all->leaves = paths->arcs.count;
  all->levels = dun_allocate_zeroed(leaves, sizeof *all->levels);
  all->lowest = dun_allocate(2 * leaves * sizeof *all->lowest);
  find_levels(all);
  for (size_t i = 2 * leaves; i-- > 1;)
    all->lowest[i] =
        i >= leaves ? all->levels[i - leaves] : DUN_MIN(all->lowest[2 * i], all->lowest[2 * i + 1]);
  all->seen = dun_allocate_zeroed(paths->stretches.count, sizeof *all->seen);
  DUN_RESERVE(&all->versions, paths->stretches.count);
  DUN_RESERVE(&all->bounds, 2 * paths->stretches.count);
  DUN_PUSH(&all->versions, (DunVersion){0});
}

static void set_leaf(DunVersions *all, size_t node, uint32_t level) {
  uint32_t *lowest = all->lowest;
  for (lowest[node] = level; node > 1; lowest[node /= 2] = level) {
    level = DUN_MIN(level, lowest[node ^ 1]);
    if (lowest[node / 2] == level)
      break;
  }
}

// Takes out the arcs under a node whose level is at most this, so that each is met only once.
static void take_arcs(DunVersions *all, size_t node, uint32_t level) {
  while (all->lowest[node] <= level) {
    size_t leaf = node;
    while (leaf < all->leaves)
      leaf = 2 * leaf + (all->lowest[2 * leaf] > level);
    set_leaf(all, leaf, UINT32_MAX);
    DUN_PUSH(&all->taken, (uint32_t)(leaf - all->leaves));
  }
}

static void take_frontier(DunVersions *all, const DunStretch *stretch) {
  size_t low = all->leaves + stretch->outgoing;
  size_t high = all->leaves + all->paths->stretches.items[stretch->end].outgoing;
  for (; low < high; low /= 2, high /= 2) {
    if (low % 2)
      take_arcs(all, low++, stretch->level);
    if (high % 2)
      take_arcs(all, --high, stretch->level);
  }
}

// ---- Making a variable ----

// A key is twice a point, plus one for a merge. Returns whether the variable is cyclic.
static bool add_merge_keys(DunVersions *all, const DunNumbers *writes, uint32_t home) {
  const DunPaths *paths = all->paths;
  uint32_t reach = dun_reach_of(paths, home);
  bool cyclic = false;
  all->taken.count = 0;
  all->stamp++;
  // The frontier of the home stretch is out of the variable's reach.
  const DunStretch *own = dun_stretch_at(paths, home);
  for (size_t i = 0; i < writes->count; i++)
    if (dun_stretch_at(paths, writes->items[i]) != own)
      take_frontier(all, dun_stretch_at(paths, writes->items[i]));
  for (size_t i = 0; i < all->taken.count; i++) {
    DunArc arc = paths->arcs.items[all->taken.items[i]];
    const DunStretch *target = &paths->stretches.items[arc.to];
    if (target->first <= home || target->first >= reach)
      continue;
    cyclic |= arc.to <= arc.from;
    if (all->seen[arc.to] == all->stamp)
      continue;
    all->seen[arc.to] = all->stamp;
    DUN_PUSH(&all->keys, 2 * target->first + 1);
    take_frontier(all, target);
  }
  for (size_t i = 0; i < all->taken.count; i++)
    set_leaf(all, all->leaves + all->taken.items[i], all->levels[all->taken.items[i]]);
  return cyclic;
}

static int compare_keys(const void *a, const void *b) {
  uint32_t left = *(const uint32_t *)a, right = *(const uint32_t *)b;
  return (left > right) - (left < right);
}

// Most variables have few versions, for which the library's sort is slow.
static void sort_keys(uint32_t *keys, size_t count) {
  enum { FEW = 48 };
  if (count > FEW) {
    qsort(keys, count, sizeof *keys, compare_keys);
    return;
  }
  for (size_t i = 1; i < count; i++) {
    uint32_t key = keys[i];
    size_t at = i;
    for (; at && keys[at - 1] > key; at--)
      keys[at] = keys[at - 1];
    keys[at] = key;
  }
}

// Goes back from a version to the closest that dominates `point`, adding a bound at each step.
static uint32_t leave_versions(DunVersions *all, uint32_t version, uint32_t point) {
  while (version) {
    uint32_t reach = dun_reach_of(all->paths, all->versions.items[version].point);
    if (point < reach)
      break;
    version = all->versions.items[version].previous;
    DUN_PUSH(&all->bounds, (DunBound){reach, version});
  }
  return version;
}

DunVariable dun_make_variable(DunVersions *all, const DunNumbers *writes, uint32_t home) {
  if (!all->lowest)
    prepare(all);
  DunVariable variable = {dun_span(all->versions.count, 0), dun_span(all->bounds.count, 0)};
  all->keys.count = 0;
  for (size_t i = writes->count; i-- > 0;)
    DUN_PUSH(&all->keys, 2 * writes->items[i]);
  variable.cyclic = add_merge_keys(all, writes, home);
  sort_keys(all->keys.items, all->keys.count);
  uint32_t current = 0;
  for (size_t i = 0; i < all->keys.count; i++) {
    uint32_t point = all->keys.items[i] / 2;
    if (i && point == all->keys.items[i - 1] / 2)
      continue;
    DunVersion version = {point, leave_versions(all, current, point), all->keys.items[i] % 2};
    current = (uint32_t)all->versions.count;
    DUN_PUSH(&all->versions, version);
    DUN_PUSH(&all->bounds, (DunBound){point, current});
  }
  leave_versions(all, current, UINT32_MAX);
  variable.versions.count = (uint32_t)all->versions.count - variable.versions.first;
  variable.bounds.count = (uint32_t)all->bounds.count - variable.bounds.first;
  return variable;
}

void dun_versions_free(DunVersions *all) {
  dun_free(all->versions.items);
  dun_free(all->bounds.items);
  dun_free(all->levels);
  dun_free(all->lowest);
  dun_free(all->seen);
  dun_free(all->work.items);
  dun_free(all->taken.items);
  dun_free(all->keys.items);
}

// ---- Questions ----

uint32_t dun_version_at(const DunVersions *all, const DunVariable *variable, uint32_t point) {
  if (!variable->bounds.count)
    return 0;
  const DunBound *bound = all->bounds.items + variable->bounds.first;
  for (size_t left = variable->bounds.count; left > 1; left -= left / 2)
    bound += bound[left / 2].point <= point ? left / 2 : 0;
  return bound->point <= point ? bound->version : 0;
}

void dun_keep_version(DunVersions *all, const DunVariable *variable, uint32_t version,
                      bool partial) {
  const DunPaths *paths = all->paths;
  for (DUN_PUSH(&all->work, version); all->work.count;) {
    DunVersion *kept = &all->versions.items[DUN_POP(&all->work)];
    if (kept->live)
      continue;
    kept->live = true;
    if (partial && !kept->is_merge)
      DUN_PUSH(&all->work, kept->previous);
    uint32_t arc = kept->is_merge ? dun_stretch_at(paths, kept->point)->incoming : 0;
    for (; arc; arc = paths->arcs.items[arc].next) {
      uint32_t source = paths->stretches.items[paths->arcs.items[arc].from].last;
      DUN_PUSH(&all->work, dun_version_at(all, variable, source));
    }
  }
}
