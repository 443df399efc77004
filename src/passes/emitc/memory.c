// Converting the ops that read, write and copy a memref's elements.
#include "dunlin/dialects/arith.h"
#include "dunlin/dialects/memref.h"
#include "dunlin/dialects/vector.h"
#include "passes/emitc/lowering.h"

// ---- Finding elements. One that exists lies at a position that does not overflow. ----

static DunValue *add(DunConversion *conversion, DunValue *a, DunValue *b) {
  return dun_gen_exact(conversion, &dun_emitc_add, a, b);
}

static DunValue *multiply(DunConversion *conversion, DunValue *a, DunValue *b) {
  return dun_gen_exact(conversion, &dun_emitc_mul, a, b);
}

DunValue *dun_gen_position(DunConversion *conversion, const DunLayout *layout, DunValues indices) {
  DunValue *position = layout->strides || !indices.count ? layout->offset : indices.items[0];
  for (size_t i = !layout->strides; i < indices.count; i++)
    position =
        layout->strides
            ? add(conversion, position, multiply(conversion, indices.items[i], layout->strides[i]))
            : add(conversion, multiply(conversion, position, layout->sizes[i]), indices.items[i]);
  return position;
}

DunValue *dun_gen_element_count(DunConversion *conversion, const DunLayout *layout) {
  DunValue *count = dun_gen_index(conversion, 1);
  for (size_t i = 0; i < layout->rank; i++)
    count = multiply(conversion, count, layout->sizes[i]);
  return count;
}

static DunValue *element_at(DunConversion *conversion, const DunLayout *layout, DunValues indices) {
  return dun_gen_element(conversion, layout->base, dun_gen_position(conversion, layout, indices));
}

// The element that operand `memref` and the indices after it name.
static DunValue *accessed(DunConversion *conversion, const DunOp *op, size_t memref) {
  DunLayout layout = dun_gen_layout(conversion, dun_operand(op, memref));
  return element_at(conversion, &layout,
                    dun_converted_operands(conversion, op, dun_span(memref + 1, layout.rank)));
}

// ---- Reading and writing ----

void dun_gen_copy(DunConversion *conversion, DunValue *to, DunValue *from, DunValue *count) {
  DunValue *size = dun_gen_size_of(conversion, dun_child(dun_type_of(to), 0));
  dun_gen_call(conversion, "dunlin_copy", NULL, DUN_VALUES(to, from, count, size));
}

// C lets memory be read as another type than it was written with only as bytes.
static bool needs_bytes(DunConversion *conversion, const DunValue *place) {
  return dun_lowering(conversion)->puns && !dun_is_int(dun_child(dun_type_of(place), 0), 8) &&
         !dun_defined_by(place, &dun_emitc_variable);
}

static void copy_one(DunConversion *conversion, DunValue *to, DunValue *from) {
  to = dun_gen_address(conversion, to);
  from = dun_gen_address(conversion, from);
  dun_gen_copy(conversion, to, from, dun_gen_index(conversion, 1));
}

DunValues dun_gen_read(DunConversion *conversion, DunValue *place, DunType old) {
  if (needs_bytes(conversion, place)) {
    DunValue *copy = dun_gen_variable(conversion, dun_child(dun_type_of(place), 0), NULL);
    copy_one(conversion, copy, place);
    place = copy;
  }
  return dun_gen_unpack(conversion, place, dun_converted_types(conversion, old, NULL));
}

static void put(DunConversion *conversion, DunValue *place, DunValues values) {
  DunValue *copy = needs_bytes(conversion, place)
                       ? dun_gen_variable(conversion, dun_child(dun_type_of(place), 0), NULL)
                       : place;
  dun_gen_pack(conversion, copy, values);
  if (copy != place)
    copy_one(conversion, place, copy);
}

static void convert_load(DunConversion *conversion, DunOp *op) {
  DunValues values = dun_gen_read(conversion, accessed(conversion, op, 0), dun_result_type(op, 0));
  dun_gen_receive(conversion, dun_result(op, 0), values);
}

static void convert_store(DunConversion *conversion, DunOp *op) {
  DunValues values = dun_converted(conversion, dun_operand(op, 0));
  put(conversion, accessed(conversion, op, 1), values);
}

// A vector spans the last dimensions of a memref of scalars.
static void convert_vector_access(DunConversion *conversion, DunOp *op) {
  bool stores = dun_result_count(op) == 0;
  DunValue *vector = stores ? dun_operand(op, 0) : dun_result(op, 0);
  DunType type = dun_type_of(vector), element = dun_element_type(dun_operand_type(op, stores));
  if (element == type) {
    (stores ? convert_store : convert_load)(conversion, op);
    return;
  }
  DunLayout layout = dun_gen_layout(conversion, dun_operand(op, stores));
  DunValues start = dun_converted_operands(conversion, op, dun_span(stores + 1, layout.rank));
  size_t count = (size_t)dun_element_count(type);
  DunValue **lanes = dun_value_room(conversion, count);
  DunValue **indices = dun_value_room(conversion, layout.rank);
  for (size_t lane = 0; lane < count; lane++) {
    for (size_t back = 1, rest = lane; back <= layout.rank; back++) {
      size_t size =
          back <= dun_rank(type) ? (size_t)dun_shape(type).items[dun_rank(type) - back] : 1;
      indices[layout.rank - back] = add(conversion, start.items[layout.rank - back],
                                        dun_gen_index(conversion, (int64_t)(rest % size)));
      rest /= size;
    }
    DunValue *place = element_at(conversion, &layout, dun_values(indices, layout.rank));
    if (stores)
      put(conversion, place, dun_values(dun_converted(conversion, vector).items + lane, 1));
    else
      lanes[lane] = dun_gen_read(conversion, place, element).items[0];
  }
  if (!stores)
    dun_convert_to(conversion, vector, dun_values(lanes, count));
}

// ---- Atomic updates, which all take one lock ----

// Takes the lock, reads the op's result, and gives the element.
static DunValue *begin_update(DunConversion *conversion, DunOp *op, size_t memref) {
  DunValue *place = accessed(conversion, op, memref);
  dun_gen_call(conversion, "dunlin_lock", NULL, DUN_NO_VALUES);
  dun_convert_to(conversion, dun_result(op, 0),
                 dun_gen_read(conversion, place, dun_result_type(op, 0)));
  return place;
}

static void end_update(DunConversion *conversion, DunValue *place, DunValue *value) {
  put(conversion, place, DUN_VALUES(value));
  dun_gen_call(conversion, "dunlin_unlock", NULL, DUN_NO_VALUES);
}

static void convert_atomic(DunConversion *conversion, DunOp *op) {
  DunValue *place = begin_update(conversion, op, DUN_MEMREF_STORE_MEMREF);
  DunValue *value = dun_converted_one(conversion, dun_operand(op, DUN_MEMREF_STORE_VALUE));
  const DunOpDef *def =
      dun_combiner_op((DunCombiner)dun_enum_value(dun_property(op, DUN_MEMREF_ATOMIC_KIND)));
  if (def) {
    const DunArithmetic *arithmetic = dun_find_methods(def->interfaces, &dun_arithmetic_interface);
    const DunScalarLowering *how = dun_scalar_lowering(arithmetic->compute);
    DunFormat format = dun_format(dun_result_type(op, 0));
    DunLane lane = {conversion,
                    {format, format, format},
                    {dun_converted_one(conversion, dun_result(op, 0)), value}};
    value = dun_gen_cast(conversion, how->build(&lane, how), dun_type_of(value));
  }
  end_update(conversion, place, value);
}

static void convert_generic_atomic(DunConversion *conversion, DunOp *op) {
  *dun_conversion_note(conversion, op) = begin_update(conversion, op, DUN_MEMREF_LOAD_MEMREF);
  dun_convert_to(conversion, dun_argument(dun_body(op, 0), 0),
                 dun_converted(conversion, dun_result(op, 0)));
  dun_move_contents(conversion, dun_body(op, 0));
}

static void convert_atomic_yield(DunConversion *conversion, DunOp *op) {
  end_update(conversion, *dun_conversion_note(conversion, conversion->owner),
             dun_converted_one(conversion, dun_operand(op, 0)));
}

// ---- Copies ----

static void copy_unranked(DunConversion *conversion, DunOp *op) {
  DunTerms parts = dun_converted_types(conversion, dun_element_type(dun_operand_type(op, 0)), NULL);
  DunValue *from = dun_gen_unranked(conversion, dun_operand(op, 0));
  DunValue *to = dun_gen_unranked(conversion, dun_operand(op, 1));
  dun_gen_call(
      conversion, "dunlin_copy_unranked", NULL,
      DUN_VALUES(to, from, dun_gen_size_of(conversion, dun_gen_tuple_type(conversion, parts))));
}

static void convert_copy(DunConversion *conversion, DunOp *op) {
  if (!dun_is_ranked(dun_operand_type(op, 0)) || !dun_is_ranked(dun_operand_type(op, 1))) {
    copy_unranked(conversion, op);
    return;
  }
  DunLayout from = dun_gen_layout(conversion, dun_operand(op, 0));
  DunLayout to = dun_gen_layout(conversion, dun_operand(op, 1));
  if (!from.strides && !to.strides) {
    dun_gen_copy(conversion, to.base, from.base, dun_gen_element_count(conversion, &from));
    return;
  }
  DunValue **counters = dun_value_room(conversion, from.rank);
  DunValue *zero = dun_gen_index(conversion, 0), *one = dun_gen_index(conversion, 1);
  for (size_t i = 0; i < from.rank; i++)
    counters[i] = dun_gen_for(conversion, zero, from.sizes[i], one);
  DunValues indices = dun_values(counters, from.rank);
  DunValues values = dun_gen_read(conversion, element_at(conversion, &from, indices),
                                  dun_element_type(dun_operand_type(op, 0)));
  put(conversion, element_at(conversion, &to, indices), values);
}

// ---- DMA, which is done at once ----

static int64_t space_of(DunType memref) {
  DunAttr space = dun_memref_space(memref);
  return dun_has_kind(space, DUN_ATTR_INTEGER) ? dun_int_value(space) : 0;
}

static size_t past_indices(const DunOp *op, size_t memref) {
  return memref + 1 + dun_rank(dun_operand_type(op, memref));
}

static const char *transfer_obstacle(DunConversion *conversion, const DunOp *op) {
  DunType from = dun_operand_type(op, 0), to = dun_operand_type(op, past_indices(op, 0));
  return dun_element_type(from) == dun_element_type(to) ? NULL : "its memrefs' elements differ";
}

static DunValue *element_after(DunConversion *conversion, const DunOp *op, size_t memref,
                               DunValue *distance) {
  DunLayout layout = dun_gen_layout(conversion, dun_operand(op, memref));
  DunValues indices = dun_converted_operands(conversion, op, dun_span(memref + 1, layout.rank));
  return dun_gen_element(conversion, layout.base,
                         add(conversion, dun_gen_position(conversion, &layout, indices), distance));
}

// With a stride, runs of elements lie apart in the memory whose space has the lower number.
static void convert_transfer(DunConversion *conversion, DunOp *op) {
  size_t target = past_indices(op, 0), count = past_indices(op, target);
  size_t extra = past_indices(op, count + 1);
  DunValue *zero = dun_gen_index(conversion, 0), *one = dun_gen_index(conversion, 1);
  DunValue *packed =
      dun_gen_for(conversion, zero, dun_converted_one(conversion, dun_operand(op, count)), one);
  DunValue *spread = packed;
  if (extra < dun_operand_count(op)) {
    DunValue *stride = dun_converted_one(conversion, dun_operand(op, extra));
    DunValue *run = dun_converted_one(conversion, dun_operand(op, extra + 1));
    DunValue *runs = dun_gen_exact(conversion, &dun_emitc_div, packed, run);
    DunValue *start = multiply(conversion, runs, stride);
    spread = add(conversion, start, dun_gen_exact(conversion, &dun_emitc_rem, packed, run));
  }
  bool scatters = space_of(dun_operand_type(op, target)) < space_of(dun_operand_type(op, 0));
  DunValues values =
      dun_gen_read(conversion, element_after(conversion, op, 0, scatters ? packed : spread),
                   dun_element_type(dun_operand_type(op, 0)));
  put(conversion, element_after(conversion, op, target, scatters ? spread : packed), values);
}

const DunEmitCRule dun_memory_rules[] = {
    {&dun_memref_dma_start, {convert_transfer, transfer_obstacle}},
    {&dun_memref_dma_wait, {dun_convert_to_nothing}},
    {&dun_memref_load, {convert_load}},
    {&dun_memref_store, {convert_store}},
    {&dun_vector_load, {convert_vector_access}},
    {&dun_vector_store, {convert_vector_access}},
    {&dun_memref_prefetch, {dun_convert_to_nothing}},
    {&dun_memref_atomic_rmw, {convert_atomic}},
    {&dun_memref_generic_atomic_rmw, {convert_generic_atomic}},
    {&dun_memref_atomic_yield, {convert_atomic_yield}},
    {&dun_memref_copy, {convert_copy, dun_unranked_obstacle}},
    {NULL},
};
