// Each write is listed under its channel, again under its pointer, and again under its cell. The
// list is sorted, so the writes of each sort in a range are counted by two searches.
#include "passes/memory/cells.h"

#include "passes/memory/accesses.h"

#include <stdlib.h>

typedef struct DunTallied {
  DunCell cell;
  uint32_t channel, point;
} Tallied;

enum { ANY_INDEX = -1 };

DunCell dun_accessed_cell(const DunOp *op) {
  const DunAccess *access = op ? dun_access_of(op) : NULL;
  int64_t index = access ? dun_cell_of(op, access) : ANY_INDEX;
  return (DunCell){index < 0 ? NULL : dun_operand(op, access->pointer), index};
}

static int compare(const void *left, const void *right) {
  const Tallied *a = left, *b = right;
  if (a->channel != b->channel)
    return a->channel < b->channel ? -1 : 1;
  if (a->cell.pointer != b->cell.pointer)
    return (uintptr_t)a->cell.pointer < (uintptr_t)b->cell.pointer ? -1 : 1;
  if (a->cell.index != b->cell.index)
    return a->cell.index < b->cell.index ? -1 : 1;
  return (a->point > b->point) - (a->point < b->point);
}

static void fill(DunTally *tally, const DunChannels *all) {
  for (uint32_t channel = 0; channel < all->channels.count; channel++)
    for (uint32_t at = all->channels.items[channel].latest; at;
         at = all->writes.items[at - 1].earlier) {
      uint32_t point = all->writes.items[at - 1].point;
      DunCell cell = dun_accessed_cell(all->versions.paths->points.items[point].op);
      DUN_PUSH(tally, (Tallied){{NULL, ANY_INDEX}, channel, point});
      if (!cell.pointer)
        continue;
      DUN_PUSH(tally, (Tallied){{cell.pointer, ANY_INDEX}, channel, point});
      DUN_PUSH(tally, (Tallied){cell, channel, point});
    }
  if (tally->count)
    qsort(tally->items, tally->count, sizeof(Tallied), compare);
}

static size_t count_before(const DunTally *tally, Tallied key) {
  size_t low = 0;
  for (size_t high = tally->count; low < high;)
    if (compare(&tally->items[(low + high) / 2], &key) < 0)
      low = (low + high) / 2 + 1;
    else
      high = (low + high) / 2;
  return low;
}

static size_t count_writes(const DunTally *tally, uint32_t channel, DunCell cell, DunSpan points) {
  return count_before(tally, (Tallied){cell, channel, points.first + points.count}) -
         count_before(tally, (Tallied){cell, channel, points.first});
}

// The versions of a channel that start after a point.
static DunSpan versions_after(DunChannels *all, uint32_t channel, uint32_t point) {
  DunSpan span = dun_channel_variable(all, channel)->versions;
  size_t at = span.first, end = at + span.count;
  for (size_t high = end; at < high;)
    if (all->versions.versions.items[(at + high) / 2].point <= point)
      at = (at + high) / 2 + 1;
    else
      high = (at + high) / 2;
  return dun_span(at, end - at);
}

// The first of the versions that a write to the cell may have made, or NULL.
static const DunVersion *first_write(const DunChannels *all, DunSpan span, DunCell cell) {
  for (size_t i = 0; i < span.count; i++) {
    const DunVersion *version = &all->versions.versions.items[span.first + i];
    DunCell written = dun_accessed_cell(all->versions.paths->points.items[version->point].op);
    bool beside = cell.pointer && written.pointer == cell.pointer && written.index != cell.index;
    if (!version->is_merge && !beside)
      return version;
  }
  return NULL;
}

bool dun_spares_cell(DunTally *tally, DunChannels *channels, uint32_t channel, DunCell cell,
                     DunSpan points) {
  enum { FEW = 32 }; // a look at so many usually settles it, with no list
  if (!cell.pointer)
    return false;
  DunSpan later = versions_after(channels, channel, points.first - 1);
  const DunVersion *write =
      first_write(channels, dun_span(later.first, DUN_MIN(later.count, FEW)), cell);
  if (write || later.count <= FEW)
    return !write || write->point >= points.first + points.count;
  if (!tally->count)
    fill(tally, channels);
  return count_writes(tally, channel, cell, points) == 0 &&
         count_writes(tally, channel, (DunCell){cell.pointer, ANY_INDEX}, points) ==
             count_writes(tally, channel, (DunCell){NULL, ANY_INDEX}, points);
}

const DunOp *dun_writer_of(DunChannels *all, uint32_t channel, const DunOp *reader,
                           uint32_t point) {
  const DunVersion *write =
      first_write(all, versions_after(all, channel, point), dun_accessed_cell(reader));
  if (!write)
    return NULL;
  DunPoint writer = all->versions.paths->points.items[write->point];
  return writer.op ? writer.op : dun_owner_of(all->versions.paths, writer.stretch);
}
