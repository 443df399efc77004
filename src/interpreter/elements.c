// Reading and writing the elements of memrefs, with every check.
#include "dunlin/text/printer.h"
#include "interpreter/machine.h"

#include <inttypes.h>

// ---- Finding an element ----

// The byte that lies `elements` into a memref. Arithmetic may wrap on the way, since only the place
// that comes out matters.
static uint64_t place_of(const DunMemref *memref, uint64_t elements, DunType element) {
  return (uint64_t)memref->shift + ((uint64_t)memref->offset + elements) * dun_stored_size(element);
}

static bool is_inside(const Memory *memory, uint64_t place, uint64_t size) {
  return place <= memory->size && size <= memory->size - place;
}

// Gives the place of `size` bytes, or a fault if they may not be reached.
static bool locate(DunRun *run, const DunMemref *memref, uint64_t elements, DunType element,
                   uint64_t size, bool writes, uint64_t *place) {
  const Memory *memory = memref->memory;
  if (!dun_check_alive(run, memref))
    return false;
  *place = place_of(memref, elements, element);
  if (!is_inside(memory, *place, size))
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

// Gives the offset of an element, and the first dimension that it is outside, or else the rank.
static int64_t offset_of(const DunMemref *memref, const int64_t *indices, uint64_t *elements) {
  *elements = 0;
  int64_t i = 0;
  for (; i < memref->rank && indices[i] >= 0 && indices[i] < dun_axes(memref)[i].size; i++)
    *elements += (uint64_t)indices[i] * (uint64_t)dun_axes(memref)[i].stride;
  return i;
}

// A vector's last dimensions lie along those of the memref, and any more are dense.
static uint64_t offset_of_lane(const DunMemref *memref, DunInts shape, uint64_t lane) {
  uint64_t elements = 0, stride = 1;
  for (size_t back = 1; back <= shape.count; back++) {
    uint64_t size = (uint64_t)shape.items[shape.count - back];
    if ((int64_t)back <= memref->rank)
      stride = (uint64_t)dun_axes(memref)[(size_t)memref->rank - back].stride;
    elements += lane % size * stride;
    lane /= size;
    stride *= size;
  }
  return elements;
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

// A vector starts in bounds, and from there is held only to the memory, as in compiled code. A read
// of one may stray, unless the run is strict, and what it finds out of bounds is poison.
static bool transfer_at(DunRun *run, size_t operand, const int64_t *indices, DunType type,
                        DunWord *cell, bool writes) {
  const DunWord *pointer = dun_input(run, operand);
  if (dun_flaw(pointer))
    return dun_fault_flaw(run, dun_flaw(pointer), "takes its address from");
  const DunMemref *memref = dun_memref_in(pointer);
  DunType element = dun_element_type(dun_operand_type(run->op, operand));
  bool may_stray = type != element && !writes && !machine_of(run)->options.strict;
  uint64_t first;
  int64_t outside = offset_of(memref, indices, &first);
  if (outside < memref->rank && !may_stray)
    return dun_fault(run,
                     "is out of bounds: the index is %" PRId64 ", and dimension %" PRId64
                     " has size %" PRId64,
                     indices[outside], outside, dun_axes(memref)[outside].size);
  if (type == element)
    return transfer(run, memref, first, element, cell, writes);
  if (!is_row(type) || dun_element_type(type) != element)
    return dun_give_up(run, "cannot be run: it moves %s as %s", dun_spell(element),
                       dun_spell(type));
  if (!dun_check_alive(run, memref))
    return false;
  for (size_t i = 0, count = dun_cell_count(type); i < count; i++) {
    uint64_t elements = first + offset_of_lane(memref, dun_shape(type), i);
    DunWord *lane = dun_element_cell(type, cell, i);
    if (may_stray &&
        (outside < memref->rank ||
         !is_inside(memref->memory, place_of(memref, elements, element), dun_stored_size(element))))
      dun_set_flaw(element, lane, dun_poison(run));
    else if (!transfer(run, memref, elements, element, lane, writes))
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
