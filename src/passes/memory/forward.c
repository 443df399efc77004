// --forward-memory: reusing what memory is known to hold, and erasing stores that nothing reads.
#include "dunlin/ir/affine.h"
#include "passes/memory/accesses.h"
#include "passes/memory/history.h"
#include "passes/memory/passes.h"

enum { FORWARDED, ERASED }; // statistics

// What is known of the access at one point.
typedef struct Access {
  const DunAccess *methods; // NULL if there is none
  DunValue *cell_of;        // its pointer, if it has a constant cell
  uint32_t shadowed;        // the access with the same hash that dominates it
  bool doomed;
} Access;

typedef struct Forwarder {
  DunPassRun *run;
  DunPaths *paths;
  DunHistory history;
  DunLoadRules rules;
  Access *accesses; // by point
  DunMap latest;    // the point of an access, by the hash of its address
  // By version: the closest before it that is not a store to a constant cell of the same pointer.
  DunNumbers run_starts;
  DunNumbers read_at; // by channel: the latest point that may read it
  uint32_t point, exit_at;
} Forwarder;

static DunTarget target_of(Forwarder *forwarder, DunValue *pointer) {
  return dun_target_of(&forwarder->history.channels, pointer, true);
}

static DunOp *op_at(const Forwarder *forwarder, uint32_t point) {
  return forwarder->paths->points.items[point].op;
}

// ---- Addresses ----

typedef struct Address {
  DunValue *pointer;
  int64_t cell;
  // If it has no constant cell:
  DunAttr map; // NULL for an identity too
  const DunOp *op;
  DunSpan indices;
} Address;

static Address address_of(const DunOp *op, const DunAccess *access) {
  Address address = {dun_operand(op, access->pointer), dun_cell_of(op, access), NULL, op};
  if (address.cell >= 0)
    return address;
  address.indices = dun_operand_group(op, access->indices);
  DunAttr map = access->map < 0 ? NULL : dun_property(op, (size_t)access->map);
  address.map = map && !dun_is_identity_map(map) ? map : NULL;
  return address;
}

// Equal constants are one index.
static const void *index_of(const Address *address, size_t index) {
  const DunValue *value = dun_operand(address->op, address->indices.first + index);
  DunAttr constant = dun_constant_value(value);
  return constant ? (const void *)constant : value;
}

static const void *key_of(const Address *address) {
  uint64_t hash = dun_hash_word((uintptr_t)address->pointer, (uintptr_t)address->map);
  hash = dun_hash_word((uint64_t)address->cell, hash);
  for (size_t i = 0; i < address->indices.count; i++)
    hash = dun_hash_word((uintptr_t)index_of(address, i), hash);
  return (const void *)(uintptr_t)(hash | 1); // NOLINT(performance-no-int-to-ptr): only compared
}

static bool are_equal(const Address *a, const Address *b) {
  bool equal = a->pointer == b->pointer && a->cell == b->cell && a->map == b->map &&
               a->indices.count == b->indices.count;
  for (size_t i = 0; equal && i < a->indices.count; i++)
    equal = index_of(a, i) == index_of(b, i);
  return equal;
}

// The closest access to an address that dominates this point, or 0. `latest` is left at it.
static uint32_t find_earlier(const Forwarder *forwarder, DunMapEntry *latest,
                             const Address *address) {
  uint32_t point = (uint32_t)latest->number;
  while (point && dun_reach_of(forwarder->paths, point) <= forwarder->point)
    point = forwarder->accesses[point].shadowed;
  latest->number = point;
  if (!point)
    return 0;
  Address earlier = address_of(op_at(forwarder, point), forwarder->accesses[point].methods);
  return are_equal(address, &earlier) ? point : 0;
}

// ---- Writes and reads between two accesses ----

static uint32_t version_at(Forwarder *forwarder, uint32_t channel, uint32_t point) {
  DunVariable variable = dun_channel_variable(&forwarder->history, channel);
  return dun_version_at(&forwarder->history.versions, &variable, point);
}

static DunValue *cell_written(const Forwarder *forwarder, uint32_t version) {
  return forwarder->accesses[forwarder->history.versions.versions.items[version].point].cell_of;
}

// Steps back over a run of stores to constant cells of a pointer.
static uint32_t before_cells(Forwarder *forwarder, uint32_t version, const DunValue *pointer) {
  const DunVersions *all = &forwarder->history.versions;
  while (forwarder->run_starts.count < all->versions.count)
    DUN_PUSH(&forwarder->run_starts, all->versions.items[forwarder->run_starts.count].previous);
  uint32_t *starts = forwarder->run_starts.items, start = version;
  while (cell_written(forwarder, start) == pointer)
    start = starts[start];
  for (uint32_t next; version != start; version = next) {
    next = starts[version];
    starts[version] = start;
  }
  return start;
}

// A channel on which an address may have been written since the closest access to it, or -1. A
// store to a constant cell that came later is to some other cell, or it would be the closest.
static int64_t written_since(Forwarder *forwarder, uint32_t earlier, const Address *address) {
  DunChannelSet set = dun_heard_on(target_of(forwarder, address->pointer));
  for (size_t i = 0; i < set.count; i++) {
    uint32_t version = version_at(forwarder, set.items[i], forwarder->point - 1);
    if (address->cell >= 0)
      version = before_cells(forwarder, version, address->pointer);
    if (forwarder->history.versions.versions.items[version].point > earlier)
      return set.items[i];
  }
  return -1;
}

static uint32_t *read_at(Forwarder *forwarder, uint32_t channel) {
  while (forwarder->read_at.count <= channel)
    DUN_PUSH(&forwarder->read_at, 0);
  return &forwarder->read_at.items[channel];
}

static void note_read(void *data, unsigned effects, DunValue *pointer) {
  Forwarder *forwarder = data;
  DunHistory *history = &forwarder->history;
  if (!(effects & DUN_READS))
    return;
  DunTarget target = target_of(forwarder, pointer);
  DunChannelSet set = dun_announced_on(target);
  for (size_t i = 0; i < set.count; i++)
    *read_at(forwarder, set.items[i]) = forwarder->point;
  if (target.kind != DUN_PRIVATE_MEMORY)
    return;
  DunVariable variable = dun_channel_variable(history, target.channel);
  dun_keep_version(&history->versions, &variable,
                   dun_version_at(&history->versions, &variable, forwarder->point), true);
}

// Whether the store at hand overwrites an earlier one before anything can see that.
static bool hides(Forwarder *forwarder, uint32_t earlier, DunValue *pointer) {
  if (forwarder->accesses[earlier].methods->stored < 0 || forwarder->exit_at > earlier ||
      dun_op_block(op_at(forwarder, earlier)) != dun_op_block(op_at(forwarder, forwarder->point)))
    return false;
  DunChannelSet set = dun_heard_on(target_of(forwarder, pointer));
  for (size_t i = 0; i < set.count; i++)
    if (*read_at(forwarder, set.items[i]) > earlier)
      return false;
  return true;
}

// ---- The walk ----

// The first op after a point that writes on a channel, and not just beside an address; or NULL.
static const DunOp *find_writer(Forwarder *forwarder, uint32_t earlier, uint32_t channel,
                                const Address *address) {
  DunSpan span = dun_channel_variable(&forwarder->history, channel).versions;
  const DunVersion *versions = forwarder->history.versions.versions.items;
  uint32_t at = span.first, end = at + span.count;
  for (uint32_t high = end; at < high;)
    if (versions[(at + high) / 2].point <= earlier)
      at = (at + high) / 2 + 1;
    else
      high = (at + high) / 2;
  for (; at < end; at++) {
    DunPoint point = forwarder->paths->points.items[versions[at].point];
    const DunAccess *access = point.op ? dun_access_of(point.op) : NULL;
    Address written = access ? address_of(point.op, access) : (Address){0};
    bool beside = written.pointer == address->pointer && written.cell != address->cell &&
                  written.cell >= 0 && address->cell >= 0;
    if (!versions[at].is_merge && !beside)
      return point.op ? point.op : dun_owner_of(forwarder->paths, point.stretch);
  }
  return NULL;
}

static void explain(const Forwarder *forwarder, const DunOp *load, uint32_t earlier,
                    const DunOp *writer) {
  DunDiagnostic *remark = dun_diagnose_op(
      load, DUN_REMARK, "is not forwarded: the element may have changed since its last access");
  dun_note(remark, dun_op_loc(op_at(forwarder, earlier)), "that access is here");
  dun_emit(writer ? dun_note(remark, dun_op_loc(writer), "this may write it") : remark);
}

// Whether the element already holds what an access would load or store. If so, a load loses its
// uses.
static bool is_redundant(Forwarder *forwarder, DunOp *op, uint32_t earlier,
                         const Address *address) {
  const DunAccess *access = forwarder->accesses[op->mark].methods;
  DunValue *known =
      dun_accessed_value(op_at(forwarder, earlier), forwarder->accesses[earlier].methods);
  DunValue *value = dun_accessed_value(op, access);
  bool loads = access->stored < 0;
  if (loads == (known == value) || dun_type_of(known) != dun_type_of(value))
    return false;
  int64_t channel = written_since(forwarder, earlier, address);
  if (channel >= 0 && loads && forwarder->run->explain)
    explain(forwarder, op, earlier, find_writer(forwarder, earlier, (uint32_t)channel, address));
  if (channel >= 0 || (loads && dun_may_break_rules(&forwarder->rules, value, known)))
    return false;
  dun_replace_uses(&forwarder->run->rewriter, value, known);
  return true;
}

static void visit_access(Forwarder *forwarder, DunOp *op, const DunAccess *methods) {
  Access *access = &forwarder->accesses[op->mark];
  Address address = address_of(op, methods);
  DunMapEntry *latest = dun_map_at(&forwarder->latest, key_of(&address));
  uint32_t earlier = find_earlier(forwarder, latest, &address);
  *access = (Access){methods, address.cell >= 0 ? address.pointer : NULL, (uint32_t)latest->number};
  access->doomed = earlier && is_redundant(forwarder, op, earlier, &address);
  if (access->doomed)
    return;
  latest->number = op->mark;
  if (methods->stored < 0)
    note_read(forwarder, DUN_READS, address.pointer);
  else if (earlier && hides(forwarder, earlier, address.pointer))
    forwarder->accesses[earlier].doomed = true;
}

static void visit_op(Forwarder *forwarder, const DunOp *op) {
  unsigned effects = dun_point_effects(op);
  if (effects & DUN_READS)
    dun_visit_point_effects(op, note_read, forwarder);
  if (effects & DUN_ACTS) // it may wake a task that reads
    note_read(forwarder, DUN_READS, NULL);
  if (effects & DUN_MAY_EXIT)
    forwarder->exit_at = forwarder->point;
}

// An op may read before, between and after the runs of its regions. Returns whether every read has
// a place in the order of the ops.
static bool visit_points(Forwarder *forwarder) {
  const DunPaths *paths = forwarder->paths;
  bool ordered = true;
  for (uint32_t i = paths->stretches.items[1].first; i < paths->points.count; i++) {
    DunPoint point = paths->points.items[forwarder->point = i];
    const DunStretch *stretch = &paths->stretches.items[point.stretch];
    const DunAccess *access = point.op ? dun_access_of(point.op) : NULL;
    ordered &= !point.op || !stretch->unordered || !(dun_point_effects(point.op) & DUN_READS);
    if (access && !stretch->unordered)
      visit_access(forwarder, point.op, access);
    else if (point.op)
      visit_op(forwarder, point.op);
    else if (stretch->start != DUN_AT_BLOCK && stretch->depth > (stretch->start == DUN_AT_REGION))
      visit_op(forwarder, dun_owner_of(paths, point.stretch));
  }
  return ordered;
}

// Whether no read of private memory can follow a store to it.
static bool is_never_read(Forwarder *forwarder, const DunOp *store, const DunAccess *access) {
  DunTarget target = target_of(forwarder, dun_operand(store, access->pointer));
  if (target.kind != DUN_PRIVATE_MEMORY)
    return false;
  uint32_t version = version_at(forwarder, target.channel, store->mark);
  return !forwarder->history.versions.versions.items[version].live;
}

static void forward_in_scope(DunPassRun *run, DunPaths *paths) {
  Forwarder forwarder = {run, paths, .rules = {paths->scope}};
  dun_open_history(&forwarder.history, paths);
  Access *accesses = dun_allocate_zeroed(paths->points.count, sizeof(Access));
  forwarder.accesses = accesses;
  bool ordered = visit_points(&forwarder);
  for (uint32_t i = 0; i < paths->points.count; i++) {
    const DunAccess *access = accesses[i].methods;
    if (access && access->stored >= 0 && ordered && !accesses[i].doomed)
      accesses[i].doomed = is_never_read(&forwarder, op_at(&forwarder, i), access);
  }
  for (uint32_t i = 0; i < paths->points.count; i++)
    if (accesses[i].methods && accesses[i].doomed) {
      run->statistics[accesses[i].methods->stored < 0 ? FORWARDED : ERASED]++;
      dun_erase(&run->rewriter, op_at(&forwarder, i));
    }
  dun_free(accesses);
  dun_free(forwarder.run_starts.items);
  dun_free(forwarder.read_at.items);
  dun_map_free(&forwarder.latest);
  dun_map_free(&forwarder.rules.ruled);
  dun_history_free(&forwarder.history);
}

static bool is_access(const DunOp *op) { return dun_access_of(op); }

static bool run(DunPassRun *run, DunOp *op) {
  dun_for_each_scope(run, op, is_access, forward_in_scope);
  run->unchanged = !run->statistics[FORWARDED] && !run->statistics[ERASED];
  return true;
}

const DunPassDef dun_forward_memory_pass = {
    .name = "forward-memory",
    .summary = "Forwards stored and loaded values to later loads, and erases dead stores",
    .description =
        "Replaces a load by the value of a store or load of the same element that dominates it, "
        "if nothing on any path between them may write that element. It works across branches, "
        "regions and early exits, on plain and affine accesses to any memory.\n\n"
        "Erases a store if the element already holds its value, if a later store in its block "
        "overwrites it unseen, or if it is to an allocation that does not escape and is not read "
        "again. `--explain` names the write that keeps each repeated load.",
    .statistics = DUN_STATISTICS("loads forwarded", "stores erased"),
    .local = true,
    .run = run,
};
