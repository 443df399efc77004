// Reading and writing memory. Loads and stores of one word have steps of their own, which fall back
// on the general code whenever anything is amiss.
#include "dunlin/text/printer.h"
#include "interpreter/decode.h"

#include <inttypes.h>

// ---- Finding an element ----

// The place of `size` bytes that lie `elements` into a memref. Arithmetic may wrap on the way,
// since only the place that comes out matters.
static bool locate(DunRun *run, const DunMemref *memref, uint64_t elements, DunType element,
                   uint64_t size, bool writes, uint64_t *place) {
  const Memory *memory = memref->memory;
  if (!dun_check_alive(run, memref))
    return false;
  *place =
      (uint64_t)memref->shift + ((uint64_t)memref->offset + elements) * dun_stored_size(element);
  if (*place > memory->size || size > memory->size - *place)
    dun_fault(run, "is out of bounds: it reaches byte %" PRId64 " of memory that has %" PRIu64,
              (int64_t)(*place + ((int64_t)*place < 0 ? 0 : size - 1)), memory->size);
  else if (writes && memory->storage == CONSTANT_GLOBAL)
    dun_fault(run, "writes to a constant");
  else if (element != memory->element &&
           !(dun_is_scalar(cell_type(element)) && dun_is_scalar(cell_type(memory->element))))
    dun_fault(run, "treats memory of %s as %s", dun_spell(memory->element), dun_spell(element));
  else
    return true;
  dun_note_op(run, memory->made_by, "the memory was allocated here");
  return false;
}

static bool offset_of(DunRun *run, const DunMemref *memref, const int64_t *indices,
                      uint64_t *elements) {
  *elements = 0;
  for (int64_t i = 0; i < memref->rank; i++) {
    DunAxis axis = dun_axes(memref)[i];
    if (indices[i] < 0 || indices[i] >= axis.size)
      return dun_fault(run,
                       "is out of bounds: the index is %" PRId64 ", and dimension %" PRId64
                       " has size %" PRId64,
                       indices[i], i, axis.size);
    *elements += (uint64_t)indices[i] * (uint64_t)axis.stride;
  }
  return true;
}

static uint64_t offset_of_nth(const DunMemref *memref, uint64_t index) {
  uint64_t elements = 0;
  for (const DunAxis *axis = dun_axes(memref) + memref->rank; axis-- > dun_axes(memref);) {
    elements += index % (uint64_t)axis->size * (uint64_t)axis->stride;
    index /= (uint64_t)axis->size;
  }
  return elements;
}

// ---- One element ----

static DunWord flaw_in_shadow(const DunRun *run, const uint8_t *shadow, size_t size) {
  for (size_t i = 0; i < size; i++)
    if (shadow[i] != SHADOW_DEFINED)
      return flaw_from(run->op, shadow[i] == SHADOW_POISON ? FLAW_POISON : FLAW_UNINITIALISED);
  return 0;
}

static int shadow_of(DunWord flaw) {
  return !flaw ? SHADOW_DEFINED : flaw & FLAW_POISON ? SHADOW_POISON : SHADOW_UNINITIALISED;
}

static bool transfer(DunRun *run, const DunMemref *memref, uint64_t elements, DunType element,
                     DunWord *cell, bool writes) {
  DunType type = cell_type(element);
  size_t size = dun_stored_size(type), words = dun_cell_words(type),
         count = dun_cell_count(element);
  uint64_t place;
  if (!locate(run, memref, elements, element, (uint64_t)size * count, writes, &place))
    return false;
  uint8_t *bytes = memref->memory->bytes + place, *shadow = memref->memory->shadow + place;
  for (size_t i = 0; i < count; i++, cell += words, bytes += size, shadow += size) {
    if (writes) {
      dun_pack(bytes, cell, (uint32_t)size * 8);
      memset(shadow, shadow_of(dun_flaw(cell)), size);
      continue;
    }
    dun_unpack(cell, bytes, (uint32_t)size * 8);
    if (dun_is_scalar(type))
      cell[words - 2] &= dun_low_bits(dun_width(type) - 64 * (uint32_t)(words - 2));
    cell[-1] = flaw_in_shadow(run, shadow, size);
  }
  return true;
}

bool dun_read_nth(DunRun *run, const DunMemref *memref, uint64_t index, DunType element,
                  DunWord *cell) {
  return transfer(run, memref, offset_of_nth(memref, index), element, cell, false);
}

bool dun_write_nth(DunRun *run, const DunMemref *memref, uint64_t index, DunType element,
                   const DunWord *cell) {
  return transfer(run, memref, offset_of_nth(memref, index), element, (DunWord *)cell, true);
}

// A vector starts in bounds, and from there is held only to the memory, as in compiled code.
static bool transfer_at(DunRun *run, size_t operand, const int64_t *indices, DunType type,
                        DunWord *cell, bool writes) {
  const DunWord *pointer = dun_input(run, operand);
  if (dun_flaw(pointer))
    return dun_fault_flaw(run, dun_flaw(pointer), "takes its address from");
  const DunMemref *memref = dun_memref_in(pointer);
  DunType element = dun_element_type(dun_operand_type(run->op, operand));
  uint64_t first;
  if (!offset_of(run, memref, indices, &first))
    return false;
  if (type == element)
    return transfer(run, memref, first, element, cell, writes);
  if (!is_row(type) || dun_element_type(type) != element)
    return dun_give_up(run, "cannot be run: it moves %s as %s", dun_spell(element),
                       dun_spell(type));
  DunInts shape = dun_shape(type);
  for (size_t i = 0, count = dun_cell_count(type); i < count; i++) {
    uint64_t elements = first, rest = i, stride = 1;
    for (size_t back = 1; back <= shape.count; back++) {
      uint64_t size = (uint64_t)shape.items[shape.count - back];
      if ((int64_t)back <= memref->rank)
        stride = (uint64_t)dun_axes(memref)[(size_t)memref->rank - back].stride;
      elements += rest % size * stride;
      rest /= size;
      stride *= size;
    }
    if (!transfer(run, memref, elements, element, dun_element_cell(type, cell, i), writes))
      return false;
  }
  return true;
}

bool dun_read(DunRun *run, size_t operand, const int64_t *indices, DunType type, DunWord *cell) {
  return transfer_at(run, operand, indices, type, cell, false);
}

bool dun_write(DunRun *run, size_t operand, const int64_t *indices, DunType type,
               const DunWord *cell) {
  return transfer_at(run, operand, indices, type, (DunWord *)cell, true);
}

// ---- Whole memrefs ----

bool dun_copy_memory(DunRun *run, DunType element, const DunMemref *to, const DunMemref *from) {
  bool alike = to->rank == from->rank;
  for (int64_t i = 0; alike && i < to->rank; i++)
    alike = dun_axes(to)[i].size == dun_axes(from)[i].size;
  if (!alike)
    return dun_fault(run, "copies between memrefs of different shapes");
  uint64_t count = dun_memref_count(to), stretch = 1; // of elements that lie side by side in both
  for (int64_t i = to->rank; count && i--;) {
    if (dun_axes(to)[i].stride != (int64_t)stretch || dun_axes(from)[i].stride != (int64_t)stretch)
      break;
    stretch *= (uint64_t)dun_axes(to)[i].size;
  }
  uint64_t size = stretch * dun_stored_size(element), source, target;
  for (uint64_t i = 0; i < count; i += stretch) {
    if (!locate(run, from, offset_of_nth(from, i), element, size, false, &source) ||
        !locate(run, to, offset_of_nth(to, i), element, size, true, &target))
      return false;
    memmove(to->memory->bytes + target, from->memory->bytes + source, size);
    memmove(to->memory->shadow + target, from->memory->shadow + source, size);
  }
  return true;
}

// Weights are large, and lie in an attribute just as they do in a plain array.
static bool fill_quickly(const DunMemref *memref, DunType element, DunAttr elements) {
  DunType type = dun_attr_type(elements);
  uint64_t count = 1, size = dun_stored_size(element);
  for (const DunAxis *axis = dun_axes(memref) + memref->rank; axis-- > dun_axes(memref);) {
    if (axis->stride != (int64_t)count)
      return false;
    count *= (uint64_t)axis->size;
  }
  Memory *memory = memref->memory;
  if (!dun_is_scalar(element) || dun_element_or_self(type) != element || !count ||
      dun_packed_size(element) != size || memory->size != count * size)
    return false;
  DunText data = {0};
  if (elements->kind == DUN_ATTR_DENSE) {
    data = dun_text_of(dun_dense_data(elements, 0), dun_is_splat(elements) ? size : elements->size);
  } else if (elements->kind == DUN_ATTR_DENSE_RESOURCE) {
    const DunBlob *blob = dun_resource_blob(dun_child(elements, 1));
    data = dun_text_of(blob->data, blob->size == memory->size ? blob->size : 0);
  }
  if (!data.data || (data.size != size && data.size != memory->size))
    return false;
  memcpy(memory->bytes, data.data, data.size);
  for (uint64_t done = data.size; done < memory->size; done *= 2)
    memcpy(memory->bytes + done, memory->bytes, DUN_MIN(done, memory->size - done));
  memset(memory->shadow, SHADOW_DEFINED, memory->size);
  return true;
}

bool dun_fill_memory(DunRun *run, const DunMemref *memref, DunType element, DunAttr elements) {
  if (fill_quickly(memref, element, elements))
    return true;
  DunAttr uniform = dun_uniform_number(elements);
  DunType type = uniform ? element : dun_attr_type(elements);
  if (dun_row_words(type) >= MAX_FRAME_WORDS)
    return dun_give_up(run, "cannot be run: its elements are too many");
  uint64_t count = dun_memref_count(memref);
  if (!uniform && dun_cell_count(type) != count * dun_cell_count(element))
    return dun_give_up(run, "cannot be run: its elements do not fill its memory");
  DunWord *row = scratch_row(run, type);
  if (cell_type(type) != cell_type(element))
    return dun_give_up(run, "cannot be run: its elements are not of %s", dun_spell(element));
  if (!dun_set_constant(run, type, row, uniform ? uniform : elements))
    return false;
  size_t stride = uniform ? 0 : dun_row_words(element);
  for (uint64_t i = 0; i < count; i++)
    if (!dun_write_nth(run, memref, i, element, row + i * stride))
      return false;
  return true;
}

// ---- Steps ----
// `a` is the memref, `b` its rank, and `out` the value that is loaded or stored.

typedef struct Access {
  const DunAccess *methods;
  const Slot *slots;
  DunWord mask;
  Slot indices[];
} Access;

static DunValue *moved_value(const DunOp *op, const DunAccess *methods) {
  return methods->stored < 0 ? dun_result(op, 0) : dun_operand(op, (size_t)methods->stored);
}

__attribute__((noinline)) static const Step *access_any(Machine *machine, const Step *step,
                                                        DunWord *frame) {
  const Access *access = step->detail;
  DunRun *run = start_hook(machine, step, access->slots, 0);
  int64_t *indices = dun_scratch(run, step->b, sizeof *indices);
  bool done = true;
  for (size_t i = 0; done && i < step->b; i++) {
    const DunWord *index = frame + access->indices[i];
    done = !dun_flaw(index) || dun_fault_flaw(run, dun_flaw(index), "takes its address from");
    indices[i] = (int64_t)*index;
  }
  done = done && transfer_at(run, access->methods->pointer, indices,
                             dun_type_of(moved_value(step->op, access->methods)), frame + step->out,
                             access->methods->stored >= 0);
  clear_scratch(machine);
  return done ? step + 1 : NULL;
}

// The element's memory and its place in that; or NULL, and the general code takes over.
static inline Memory *find_quickly(const Step *step, const DunWord *frame, size_t size,
                                   uint64_t *place) {
  const Access *access = step->detail;
  const DunMemref *memref = dun_memref_in(frame + step->a);
  const DunAxis *axes = dun_axes(memref);
  if (DUN_UNLIKELY(frame[step->a - 1]))
    return NULL;
  uint64_t elements = (uint64_t)memref->offset;
  for (size_t i = 0; i < step->b; i++) {
    const DunWord *index = frame + access->indices[i];
    if (DUN_UNLIKELY(dun_flaw(index) || *index >= (uint64_t)axes[i].size))
      return NULL;
    elements += *index * (uint64_t)axes[i].stride;
  }
  Memory *memory = memref->memory;
  *place = (uint64_t)memref->shift + elements * size;
  bool is_inside = *place < memory->size && *place + size <= memory->size;
  return memory->serial == memref->serial && is_inside ? memory : NULL;
}

static inline const Step *load(Machine *machine, const Step *step, DunWord *frame, size_t size) {
  uint64_t place;
  DunWord word = 0, shadow = 0;
  const Memory *memory = find_quickly(step, frame, size, &place);
  if (memory)
    memcpy(&shadow, memory->shadow + place, size);
  if (DUN_UNLIKELY(!memory || shadow != dun_low_bits(8 * (uint32_t)size)))
    return access_any(machine, step, frame);
  memcpy(&word, memory->bytes + place, size);
  frame[step->out - 1] = 0;
  frame[step->out] = word & ((const Access *)step->detail)->mask;
  return step + 1;
}

static inline const Step *store(Machine *machine, const Step *step, DunWord *frame, size_t size) {
  uint64_t place;
  const Memory *memory = find_quickly(step, frame, size, &place);
  if (DUN_UNLIKELY(!memory || memory->storage == CONSTANT_GLOBAL || frame[step->out - 1]))
    return access_any(machine, step, frame);
  uint8_t *shadow = memory->shadow + place;
  memcpy(memory->bytes + place, frame + step->out, size);
  memset(shadow, SHADOW_DEFINED, size);
  return step + 1;
}

#define SIZED(verb, size)                                                                          \
  static const Step *verb##_##size(Machine *machine, const Step *step, DunWord *frame) {           \
    return verb(machine, step, frame, size);                                                       \
  }
// clang-format off
SIZED(load, 1) SIZED(load, 2) SIZED(load, 4) SIZED(load, 8)
SIZED(store, 1) SIZED(store, 2) SIZED(store, 4) SIZED(store, 8)

static Action *const sized[2][9] = {
    {[1] = load_1, [2] = load_2, [4] = load_4, [8] = load_8},
    {[1] = store_1, [2] = store_2, [4] = store_4, [8] = store_8},
};
// clang-format on

static bool is_little_endian(void) { return *(const uint8_t *)&(const uint16_t){1}; }

bool dun_decode_access(Decoder *decoder, DunOp *op) {
  const DunAccess *methods = dun_op_methods(op, &dun_access_interface);
  DunType memref = methods ? dun_operand_type(op, methods->pointer) : NULL;
  if (!memref || memref->kind != DUN_TYPE_MEMREF)
    return false;
  size_t rank = dun_rank(memref), first = dun_operand_group(op, methods->indices).first;
  Access *access = new_detail(decoder, sizeof *access + rank * sizeof(Slot));
  access->methods = methods;
  access->slots = dun_op_slots(decoder, op);
  DunAttr map = methods->map < 0 ? NULL : dun_property(op, (size_t)methods->map);
  for (size_t i = 0; i < rank; i++)
    access->indices[i] =
        map ? dun_add_affine(decoder, op, map, dun_child(map, i), first) : access->slots[first + i];
  const DunValue *value = moved_value(op, methods);
  DunType type = dun_type_of(value);
  bool is_word = dun_is_scalar(type) && dun_width(type) <= 64 && is_little_endian();
  access->mask = is_word ? dun_low_bits(dun_width(type)) : 0;
  Step *step = dun_add_step(
      decoder, is_word ? sized[methods->stored >= 0][dun_stored_size(type)] : access_any, op);
  step->detail = access;
  step->out = dun_slot_of(decoder, value);
  step->a = access->slots[methods->pointer];
  step->b = (Slot)rank;
  return true;
}
