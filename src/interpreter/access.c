// Loads and stores. Those of one word have steps of their own, which fall back on the general code
// whenever anything is amiss.
#include "interpreter/decode.h"

// In these steps `a` is the memref, `b` its rank, and `out` the value that is loaded or stored.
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
  const DunAccess *methods = access->methods;
  DunType type = dun_type_of(moved_value(step->op, methods));
  done = done &&
         (methods->stored < 0 ? dun_read(run, methods->pointer, indices, type, frame + step->out)
                              : dun_write(run, methods->pointer, indices, type, frame + step->out));
  clear_scratch(machine);
  return done ? step + 1 : NULL;
}

// The element's memory and its place in that; or NULL, and the general code takes over.
HOT Memory *find_quickly(const Step *step, const DunWord *frame, size_t size, uint64_t *place) {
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

HOT const Step *load(Machine *machine, const Step *step, DunWord *frame, size_t size) {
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

HOT const Step *store(Machine *machine, const Step *step, DunWord *frame, size_t size) {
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
  bool is_word = dun_is_scalar(type) && dun_width(type) <= 64;
  access->mask = is_word ? dun_low_bits(dun_width(type)) : 0;
  Step *step = dun_add_step(
      decoder, is_word ? sized[methods->stored >= 0][dun_stored_size(type)] : access_any, op);
  step->detail = access;
  step->out = dun_slot_of(decoder, value);
  step->a = access->slots[methods->pointer];
  step->b = (Slot)rank;
  return true;
}
