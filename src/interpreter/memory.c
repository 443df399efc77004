// Making, viewing and freeing memory.
#include "dunlin/text/printer.h"
#include "interpreter/machine.h"

#include <inttypes.h>
#include <stdlib.h>

// Scalars take a power of two of bytes, as in compiled code; anything else is stored as its cell.
size_t dun_stored_size(DunType element) {
  DunType type = cell_type(element);
  size_t size = (dun_cell_words(type) - 1) * sizeof(DunWord);
  if (dun_is_scalar(type) && dun_width(type) <= 32)
    size = dun_width(type) <= 8 ? 1 : dun_width(type) <= 16 ? 2 : 4;
  return size * dun_cell_count(element);
}

// ---- Views ----

uint64_t dun_memref_count(const DunMemref *memref) {
  uint64_t count = 1;
  for (int64_t i = 0; i < memref->rank; i++)
    count *= (uint64_t)DUN_MAX(dun_axes(memref)[i].size, 0);
  return count;
}

uint64_t dun_memref_address(const DunMemref *memref) {
  return memref->memory->address + (uint64_t)memref->shift;
}

void dun_set_contiguous(DunMemref *memref) {
  uint64_t stride = 1;
  for (DunAxis *axis = dun_axes(memref) + memref->rank; axis-- > dun_axes(memref);) {
    axis->stride = (int64_t)stride;
    stride *= (uint64_t)axis->size;
  }
}

DunMemref *dun_output_view(DunRun *run, size_t result, const DunMemref *source, int64_t rank) {
  DunType type = dun_result_type(run->op, result);
  if (dun_is_ranked(type) && rank != (int64_t)dun_rank(type)) {
    dun_fault(run, "is given a memref of rank %" PRId64 " for %s", rank, dun_spell(type));
    return NULL;
  }
  if (!dun_is_ranked(type) && (uint64_t)rank > DUN_MAX_UNRANKED) {
    dun_give_up(run, "cannot be run: an unranked memref holds at most %d dimensions",
                DUN_MAX_UNRANKED);
    return NULL;
  }
  DunMemref *view = dun_memref_in(dun_output(run, result));
  memmove(view, source, sizeof *view + (size_t)DUN_MIN(rank, source->rank) * sizeof(DunAxis));
  view->rank = rank;
  return view;
}

static bool check_number(DunRun *run, DunType type, const char *what, int64_t stated,
                         int64_t actual) {
  return stated == DUN_DYNAMIC || stated == actual ||
         dun_fault(run, "has %s of %" PRId64 " where %s states %" PRId64, what, actual,
                   dun_spell(type), stated);
}

bool dun_check_memref(DunRun *run, const DunMemref *memref, DunType type) {
  if (!dun_is_ranked(type))
    return true;
  if (!check_number(run, type, "a rank", (int64_t)dun_rank(type), memref->rank))
    return false;
  int64_t *strides = dun_scratch(run, dun_rank(type), sizeof *strides), offset;
  bool is_strided = dun_memref_strides(type, strides, &offset) && dun_memref_count(memref);
  for (size_t i = 0; i < dun_rank(type); i++) {
    DunAxis axis = dun_axes(memref)[i];
    if (!check_number(run, type, "a size", dun_shape(type).items[i], axis.size) ||
        (is_strided && axis.size > 1 &&
         !check_number(run, type, "a stride", strides[i], axis.stride)))
      return false;
  }
  return !is_strided || check_number(run, type, "an offset", offset, memref->offset);
}

// ---- Allocating ----

// Gives a memref the strides and offset of its type. Where the type leaves them open they are
// those of a dense array, and so they are for a layout that has none, since no op can tell.
static void lay_out(DunRun *run, DunMemref *memref, DunType type) {
  dun_set_contiguous(memref);
  if (!dun_is_ranked(type) || !dun_memref_layout(type))
    return;
  int64_t *strides = dun_scratch(run, dun_rank(type), sizeof *strides), offset;
  if (!dun_memref_strides(type, strides, &offset))
    return;
  memref->offset = offset == DUN_DYNAMIC ? 0 : offset;
  uint64_t reach = 1;
  for (int pass = 0; pass < 2; pass++)
    for (size_t i = dun_rank(type); i--;) {
      DunAxis *axis = &dun_axes(memref)[i];
      if ((strides[i] == DUN_DYNAMIC) != pass)
        continue;
      axis->stride = pass ? (int64_t)reach : strides[i];
      reach += (uint64_t)llabs(axis->stride) * (uint64_t)DUN_MAX(axis->size - 1, 0);
    }
}

// The bytes that its elements span, or UINT64_MAX. Negative strides shift it into them.
static uint64_t measure(DunMemref *memref, size_t element_size) {
  int64_t lowest = memref->offset, highest = memref->offset, bytes;
  bool overflows = false;
  for (DunAxis *axis = dun_axes(memref); axis < dun_axes(memref) + memref->rank; axis++) {
    if (!axis->size)
      return 0;
    int64_t reach, *end = axis->stride < 0 ? &lowest : &highest;
    overflows |= __builtin_mul_overflow(axis->size - 1, axis->stride, &reach) ||
                 __builtin_add_overflow(*end, reach, end);
  }
  lowest = DUN_MIN(lowest, 0);
  overflows = overflows || __builtin_sub_overflow(highest, lowest, &bytes) || bytes == INT64_MAX ||
              __builtin_mul_overflow(bytes + 1, element_size, &bytes) ||
              __builtin_mul_overflow(lowest, -(int64_t)element_size, &memref->shift);
  return overflows ? UINT64_MAX : (uint64_t)bytes;
}

// A freed record waits its turn, so that a late use can still be told where it was freed.
static Memory *new_record(Machine *machine) {
  Memory *memory = machine->oldest_spare;
  if (machine->spare_count > SPARE_MEMORIES) {
    machine->oldest_spare = memory->next_spare;
    machine->spare_count--;
    memory->serial++;
    return memory;
  }
  memory = dun_arena_allocate(&machine->arena, sizeof *memory);
  DUN_PUSH(&machine->memories, memory);
  return memory;
}

// What a memory costs beyond its bytes, so that the limit stops a flood of tiny ones too.
enum { MEMORY_OVERHEAD = 1024 };
enum { LEAST_ALIGNMENT = 16, TRIAL_ADDRESS = 1 << 30 };

bool dun_allocate_memref(DunRun *run, DunMemref *memref, DunType type, Storage storage,
                         DunAttr alignment) {
  Machine *machine = machine_of(run);
  memref->shift = memref->offset = 0;
  lay_out(run, memref, type);
  uint64_t size = measure(memref, dun_stored_size(dun_element_type(type)));
  uint64_t boundary = DUN_MAX(alignment ? dun_unsigned_value(alignment) : 0, LEAST_ALIGNMENT);
  uint64_t room = machine->options.max_memory - machine->memory_used;
  bool fits = size <= room && room - size >= MEMORY_OVERHEAD && size < SIZE_MAX / 4 &&
              boundary < SIZE_MAX / 4;
  uint8_t *allocation = fits ? calloc(1, (size_t)(2 * size + boundary)) : NULL;
  if (!allocation)
    return dun_give_up(run,
                       "runs out of memory: it needs %s%" PRIu64 " bytes, and %zu memrefs are live",
                       size == UINT64_MAX ? "over " : "", DUN_MIN(size, INT64_MAX),
                       machine->memories.count - machine->spare_count);
  machine->memory_used += size + MEMORY_OVERHEAD;
  Memory *memory = new_record(machine);
  uint8_t *bytes = allocation + -(uintptr_t)allocation % boundary;
  *memory = (Memory){.serial = memory->serial,
                     .bytes = bytes,
                     .shadow = bytes + size,
                     .size = size,
                     .address = machine->is_trial ? TRIAL_ADDRESS : (uintptr_t)bytes,
                     .storage = storage,
                     .element = dun_element_type(type),
                     .made_by = run->op,
                     .allocation = allocation};
  memref->memory = memory;
  memref->serial = memory->serial;
  if (storage == ON_STACK)
    DUN_PUSH(&machine->task->stack_memories, memory);
  return true;
}

// Each `?` of the type takes the next operand from `first` on.
static bool set_sizes(DunRun *run, DunMemref *memref, DunType type, size_t first) {
  memref->rank = (int64_t)dun_rank(type);
  for (size_t i = 0; i < dun_rank(type); i++) {
    int64_t size = dun_shape(type).items[i];
    size = size == DUN_DYNAMIC ? dun_input_int(run, first++) : size;
    if (size < 0)
      return dun_fault(run, "is given the negative size %" PRId64, size);
    dun_axes(memref)[i].size = size;
  }
  return true;
}

bool dun_run_allocate(DunRun *run, size_t first, DunAttr alignment) {
  DunType type = dun_result_type(run->op, 0);
  DunMemref *memref = dun_memref_in(dun_output(run, 0));
  Storage storage = dun_has_trait(run->op, DUN_STACK_ALLOCATION) ? ON_STACK : ON_HEAP;
  return set_sizes(run, memref, type, first) &&
         dun_allocate_memref(run, memref, type, storage, alignment);
}

bool dun_find_global(DunRun *run, Global *global) {
  Machine *machine = machine_of(run);
  const DunMapEntry *known = dun_map_find(&machine->global_indices, global->symbol);
  if (known) {
    *global = machine->globals.items[known->number];
    return true;
  }
  DunType type = global->type, element = dun_element_type(type);
  DunWord *row = dun_arena_allocate(&machine->arena, dun_cell_words(type) * sizeof *row);
  DunMemref *memref = dun_memref_in(global->cell = row + 1);
  if (!set_sizes(run, memref, type, 0) ||
      !dun_allocate_memref(run, memref, type, GLOBAL, global->alignment))
    return false;
  if (dun_is_scalar(cell_type(element)))
    memset(memref->memory->shadow, SHADOW_DEFINED, memref->memory->size);
  if (global->initial && dun_attr_type(global->initial) &&
      !dun_fill_memory(run, memref, element, global->initial))
    return false;
  memref->memory->storage = global->is_constant ? CONSTANT_GLOBAL : GLOBAL;
  memref->memory->made_by = global->symbol;
  dun_map_at(&machine->global_indices, global->symbol)->number = machine->globals.count;
  DUN_PUSH(&machine->globals, *global);
  return true;
}

bool dun_run_global(DunRun *run, const DunOp *symbol, DunAttr initial, bool is_constant,
                    DunAttr alignment) {
  Global global = {symbol, dun_result_type(run->op, 0), initial, alignment, is_constant};
  if (!dun_find_global(run, &global))
    return false;
  dun_copy_cell(global.type, dun_output(run, 0), global.cell);
  return true;
}

// ---- Freeing ----

static void release(Machine *machine, Memory *memory) {
  free(memory->allocation);
  machine->memory_used -= memory->size + MEMORY_OVERHEAD;
  memory->allocation = NULL;
  memory->serial++;
  memory->freed_by = machine->run.op;
  if (machine->spare_count++)
    machine->newest_spare->next_spare = memory;
  else
    machine->oldest_spare = memory;
  machine->newest_spare = memory;
}

static bool check_alive(DunRun *run, const DunMemref *memref, const char *verb) {
  const Memory *memory = memref->memory;
  if (memory->serial == memref->serial)
    return true;
  bool is_recent = memory->serial == memref->serial + 1;
  bool on_stack = is_recent && memory->storage == ON_STACK;
  dun_fault(run, "%s %s", verb,
            on_stack ? "stack memory whose scope has ended" : "memory that has been freed");
  if (is_recent) {
    dun_note_op(run, memory->freed_by, on_stack ? "the scope ended here" : "it was freed here");
    dun_note_op(run, memory->made_by, "it was allocated here");
  }
  return false;
}

bool dun_check_alive(DunRun *run, const DunMemref *memref) {
  return check_alive(run, memref, "uses");
}

bool dun_run_free(DunRun *run, const DunMemref *memref) {
  if (!check_alive(run, memref, "frees"))
    return false;
  if (memref->memory->storage != ON_HEAP) {
    dun_fault(run, "frees %s", memref->memory->storage == ON_STACK ? "stack memory" : "a global");
    dun_note_op(run, memref->memory->made_by, "it was allocated here");
    return false;
  }
  release(machine_of(run), memref->memory);
  return true;
}

void dun_release_stack(Machine *machine, Task *task, size_t keep) {
  while (task->stack_memories.count > keep)
    release(machine, DUN_POP(&task->stack_memories));
}

void dun_free_memories(Machine *machine) {
  for (size_t i = 0; i < machine->memories.count; i++)
    free(machine->memories.items[i]->allocation);
  dun_free(machine->memories.items);
  dun_free(machine->globals.items);
  dun_map_free(&machine->global_indices);
}
