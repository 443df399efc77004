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

bool dun_spares_cell(DunTally *tally, const DunChannels *channels, uint32_t channel, DunCell cell,
                     DunSpan points) {
  if (!cell.pointer)
    return false;
  if (!tally->count)
    fill(tally, channels);
  return count_writes(tally, channel, cell, points) == 0 &&
         count_writes(tally, channel, (DunCell){cell.pointer, ANY_INDEX}, points) ==
             count_writes(tally, channel, (DunCell){NULL, ANY_INDEX}, points);
}

const DunOp *dun_writer_of(DunChannels *all, uint32_t channel, const DunOp *reader,
                           uint32_t point) {
  DunSpan span = dun_channel_variable(all, channel)->versions;
  const DunVersion *versions = all->versions.versions.items + span.first;
  size_t at = 0;
  for (size_t high = span.count; at < high;)
    if (versions[(at + high) / 2].point <= point)
      at = (at + high) / 2 + 1;
    else
      high = (at + high) / 2;
  DunCell read = dun_accessed_cell(reader);
  for (; at < span.count; at++) {
    DunPoint writer = all->versions.paths->points.items[versions[at].point];
    DunCell written = dun_accessed_cell(writer.op);
    bool beside = read.pointer && written.pointer == read.pointer && written.index != read.index;
    if (!versions[at].is_merge && !beside)
      return writer.op ? writer.op : dun_owner_of(all->versions.paths, writer.stretch);
  }
  return NULL;
}
