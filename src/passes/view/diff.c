// Lines that occur once in each text are matched first, as in patience diff. Myers' algorithm, cut
// off at a fixed number of edits, does the gaps between them.
#include "passes/view/diff.h"

enum { MOST_EDITS = 128 };

typedef struct Point {
  size_t old, new;
} Point;

typedef struct Matcher {
  DunLine *old, *new;
  // For d edits, of which i are deletions, how many old lines the best path has passed: at
  // d(d+1)/2 + i. Negative where there is no path.
  ptrdiff_t *reach;
} Matcher;

static void match(const Matcher *matcher, size_t old, size_t new) {
  matcher->old[old].partner = new + 1;
  matcher->new[new].partner = old + 1;
}

// ---- Gaps ----

static ptrdiff_t *row(const Matcher *matcher, ptrdiff_t edits) {
  return matcher->reach + edits * (edits + 1) / 2;
}

// Where the best path with these edits stands just after the last of them.
static ptrdiff_t step(const Matcher *matcher, ptrdiff_t edits, ptrdiff_t deletions, Point size,
                      bool *deleted) {
  if (!edits)
    return 0;
  const ptrdiff_t *before = row(matcher, edits - 1);
  ptrdiff_t by_deleting = deletions && before[deletions - 1] >= 0 ? before[deletions - 1] + 1 : -1;
  ptrdiff_t by_adding = deletions < edits ? before[deletions] : -1;
  if (by_deleting > (ptrdiff_t)size.old)
    by_deleting = -1;
  if (by_adding + edits - 2 * deletions > (ptrdiff_t)size.new)
    by_adding = -1;
  *deleted = by_deleting > by_adding;
  return DUN_MAX(by_deleting, by_adding);
}

// Follows the path that gets furthest with MOST_EDITS, and returns where it ends.
static Point advance(const Matcher *matcher, Point from, Point to) {
  Point size = {to.old - from.old, to.new - from.new}, best = {0};
  ptrdiff_t best_edits = 0, best_deletions = 0;
  bool deleted = false;
  for (ptrdiff_t d = 0; d <= MOST_EDITS && (best.old < size.old || best.new < size.new); d++)
    for (ptrdiff_t i = 0; i <= d; i++) {
      ptrdiff_t start = row(matcher, d)[i] = step(matcher, d, i, size, &deleted);
      if (start < 0)
        continue;
      Point at = {(size_t)start, (size_t)(start + d - 2 * i)};
      while (at.old < size.old && at.new < size.new &&
             matcher->old[from.old + at.old].key == matcher->new[from.new + at.new].key)
        at = (Point){at.old + 1, at.new + 1};
      row(matcher, d)[i] = (ptrdiff_t)at.old;
      if (at.old + at.new > best.old + best.new) {
        best = at;
        best_edits = d;
        best_deletions = i;
      }
    }
  for (ptrdiff_t d = best_edits, i = best_deletions; d >= 0; d--, i -= deleted)
    for (ptrdiff_t x = step(matcher, d, i, size, &deleted); x < row(matcher, d)[i]; x++)
      match(matcher, from.old + (size_t)x, from.new + (size_t)(x + d - 2 * i));
  return (Point){from.old + best.old, from.new + best.new};
}

static void match_gap(const Matcher *matcher, Point from, Point to) {
  while (from.old < to.old && from.new < to.new)
    from = advance(matcher, from, to);
}

// ---- Unique lines ----

// The place of each key plus one, or SIZE_MAX if it has several.
static DunMap places_of(const DunLines *lines) {
  DunMap places = {0};
  for (size_t i = 0; i < lines->count; i++) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    DunMapEntry *entry = dun_map_at(&places, (const void *)lines->items[i].key);
    entry->number = entry->number ? SIZE_MAX : i + 1;
  }
  return places;
}

static size_t only_place(const DunMap *places, const DunLine *line) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  const DunMapEntry *entry = dun_map_find(places, (const void *)line->key);
  return entry && entry->number != SIZE_MAX ? entry->number : 0;
}

typedef struct Anchor {
  Point at;
  size_t previous; // in its chain: an index plus one
} Anchor;

// Matches the longest chain of unique lines that is in order in both texts.
static void match_unique(const Matcher *matcher, const DunLines *old, const DunLines *new) {
  DunMap in_old = places_of(old), in_new = places_of(new);
  Anchor *anchors = dun_allocate_zeroed(old->count + 1, sizeof *anchors);
  size_t *ends = dun_allocate_zeroed(old->count + 1, sizeof *ends); // of the best of each length
  size_t longest = 0;
  for (size_t i = 0; i < old->count; i++) {
    size_t place = only_place(&in_old, &old->items[i]) ? only_place(&in_new, &old->items[i]) : 0;
    if (!place)
      continue;
    size_t low = 0;
    for (size_t high = longest; low < high;) {
      size_t middle = (low + high + 1) / 2;
      if (anchors[ends[middle] - 1].at.new < place)
        low = middle;
      else
        high = middle - 1;
    }
    anchors[i] = (Anchor){{i, place - 1}, ends[low]};
    ends[low + 1] = i + 1;
    longest = DUN_MAX(longest, low + 1);
  }
  for (size_t next = ends[longest]; next; next = anchors[next - 1].previous)
    match(matcher, anchors[next - 1].at.old, anchors[next - 1].at.new);
  dun_free(anchors);
  dun_free(ends);
  dun_map_free(&in_old);
  dun_map_free(&in_new);
}

void dun_match_lines(DunLines *old, DunLines *new) {
  Matcher matcher = {old->items, new->items,
                     dun_allocate((MOST_EDITS + 1) * (MOST_EDITS + 2) / 2 * sizeof(ptrdiff_t))};
  match_unique(&matcher, old, new);
  Point from = {0};
  for (size_t i = 0; i < old->count; i++)
    if (old->items[i].partner) {
      match_gap(&matcher, from, (Point){i, old->items[i].partner - 1});
      from = (Point){i + 1, old->items[i].partner};
    }
  match_gap(&matcher, from, (Point){old->count, new->count});
  dun_free(matcher.reach);
}
