// What stands for a memref, and the ops that make one from another without touching its elements.
#include "dunlin/dialects/func.h"
#include "dunlin/dialects/memref.h"
#include "dunlin/text/index_list.h"
#include "passes/emitc/lowering.h"

// ---- Layouts ----

DunInts dun_stated_layout(DunConversion *conversion, DunType type) {
  size_t rank = dun_rank(type);
  int64_t *numbers = dun_arena_allocate(&conversion->arena, (1 + 2 * rank) * sizeof *numbers);
  for (size_t i = 0; i < rank; i++)
    numbers[1 + i] = dun_shape(type).items[i];
  if (!dun_has_strides(type))
    return dun_ints(numbers, 1 + rank);
  dun_memref_strides(type, numbers + 1 + rank, numbers);
  return dun_ints(numbers, 1 + 2 * rank);
}

bool dun_describe_memref_part(DunConversion *conversion, DunType type, size_t part,
                              DunBuffer *name) {
  DunInts numbers = dun_stated_layout(conversion, type);
  size_t i = 0, rank = dun_rank(type);
  while (numbers.items[i] != DUN_DYNAMIC || --part)
    i++;
  if (name && i == 0)
    dun_put(name, "offset");
  else if (name)
    dun_put_format(name, "%s%zu", i <= rank ? "size" : "stride", i <= rank ? i - 1 : i - 1 - rank);
  return i > 0 && i <= rank;
}

void dun_gen_index_list(DunConversion *conversion, DunValueVector *values, const DunOp *op,
                        size_t group, size_t property) {
  DunIndexVector list = {0};
  dun_collect_index_list(&list, op, group, property);
  for (size_t i = 0; i < list.count; i++) {
    DunValue *value = list.items[i].value ? dun_converted_one(conversion, list.items[i].value)
                                          : dun_gen_index(conversion, list.items[i].constant);
    DUN_PUSH(values, value);
  }
  dun_free(list.items);
}

static DunValue **index_list(DunConversion *conversion, const DunOp *op, size_t group,
                             size_t property) {
  DunValueVector values = {0};
  dun_gen_index_list(conversion, &values, op, group, property);
  DunValue **kept = dun_value_room(conversion, values.count);
  for (size_t i = 0; i < values.count; i++)
    kept[i] = values.items[i];
  dun_free(values.items);
  return kept;
}

DunLayout dun_gen_layout(DunConversion *conversion, DunValue *old) {
  DunValue *const *parts = dun_converted(conversion, old).items;
  DunInts numbers = dun_stated_layout(conversion, dun_type_of(old));
  DunValue *base = *parts++, **values = dun_value_room(conversion, numbers.count);
  for (size_t i = 0; i < numbers.count; i++)
    values[i] =
        numbers.items[i] == DUN_DYNAMIC ? *parts++ : dun_gen_index(conversion, numbers.items[i]);
  size_t rank = dun_rank(dun_type_of(old));
  return (DunLayout){base, values[0], rank, values + 1,
                     numbers.count > 1 + rank ? values + 1 + rank : NULL};
}

// A view may be made where it is never used, with any numbers, so its arithmetic must wrap.
static DunValue *wrapping(DunConversion *conversion, const DunOpDef *def, DunValue *a,
                          DunValue *b) {
  return dun_gen_wrap(conversion, dun_gen_wrapping(conversion, def, a, b), DUN_INDEX_WIDTH);
}

DunValue **dun_gen_strides(DunConversion *conversion, const DunLayout *layout) {
  if (layout->strides)
    return layout->strides;
  DunValue **strides = dun_value_room(conversion, layout->rank);
  for (size_t i = layout->rank; i > 0; i--)
    strides[i - 1] = i == layout->rank
                         ? dun_gen_index(conversion, 1)
                         : wrapping(conversion, &dun_emitc_mul, strides[i], layout->sizes[i]);
  return strides;
}

// ---- Unranked memrefs, which are one struct ----

static DunValue *field(DunConversion *conversion, DunValue *place, const char *name) {
  return dun_gen_member(conversion, place, name,
                        strcmp(name, "data") == 0 ? dun_gen_void_pointer(conversion)
                                                  : dun_gen_index_type(conversion));
}

static DunValue *axis(DunConversion *conversion, DunValue *place, const char *name,
                      DunValue *index) {
  DunType type = dun_emitc_array_of(DUN_INTS(DUN_MOST_UNRANKED), dun_gen_index_type(conversion));
  return dun_gen_element(conversion, dun_gen_member(conversion, place, name, type), index);
}

static DunValue *pack_unranked(DunConversion *conversion, const DunLayout *layout) {
  DunType type = dun_gen_named_type(conversion, "dunlin_unranked");
  DunValue **strides = dun_gen_strides(conversion, layout);
  DunValue *place =
      dun_gen_variable(conversion, type, dun_emitc_text_attr(type->context, dun_text("{0}")));
  dun_gen_assign(conversion, field(conversion, place, "data"),
                 dun_gen_cast(conversion, layout->base, dun_gen_void_pointer(conversion)));
  dun_gen_assign(conversion, field(conversion, place, "rank"),
                 dun_gen_index(conversion, (int64_t)layout->rank));
  dun_gen_assign(conversion, field(conversion, place, "offset"), layout->offset);
  for (size_t i = 0; i < layout->rank; i++) {
    DunValue *index = dun_gen_index(conversion, (int64_t)i);
    dun_gen_assign(conversion, axis(conversion, place, "sizes", index), layout->sizes[i]);
    dun_gen_assign(conversion, axis(conversion, place, "strides", index), strides[i]);
  }
  return dun_gen_load(conversion, place);
}

DunValue *dun_gen_unranked(DunConversion *conversion, DunValue *old) {
  if (!dun_is_ranked(dun_type_of(old)))
    return dun_converted_one(conversion, old);
  DunLayout layout = dun_gen_layout(conversion, old);
  return pack_unranked(conversion, &layout);
}

DunLayout dun_gen_layout_as(DunConversion *conversion, DunValue *old, size_t rank) {
  DunType type = dun_type_of(old);
  if (dun_is_ranked(type))
    return dun_gen_layout(conversion, old);
  DunValue *place = dun_gen_spill(conversion, dun_converted_one(conversion, old));
  DunType element =
      dun_gen_tuple_type(conversion, dun_converted_types(conversion, dun_element_type(type), NULL));
  DunLayout layout = {
      .rank = rank, dun_value_room(conversion, rank), dun_value_room(conversion, rank)};
  layout.base = dun_gen_cast(conversion, dun_gen_load(conversion, field(conversion, place, "data")),
                             dun_emitc_pointer_to(element));
  layout.offset = dun_gen_load(conversion, field(conversion, place, "offset"));
  for (size_t i = 0; i < rank; i++) {
    DunValue *index = dun_gen_index(conversion, (int64_t)i);
    layout.sizes[i] = dun_gen_load(conversion, axis(conversion, place, "sizes", index));
    layout.strides[i] = dun_gen_load(conversion, axis(conversion, place, "strides", index));
  }
  return layout;
}

void dun_gen_convert_layout(DunConversion *conversion, DunValue *old, const DunLayout *layout) {
  DunType type = dun_type_of(old);
  if (!dun_is_ranked(type)) {
    dun_convert_to_one(conversion, old, pack_unranked(conversion, layout));
    return;
  }
  DunInts numbers = dun_stated_layout(conversion, type);
  DunValue **parts = dun_value_room(conversion, 1 + numbers.count), **next = parts;
  DunValue **strides = dun_gen_strides(conversion, layout);
  *next++ = layout->base;
  for (size_t i = 0, rank = dun_rank(type); i < numbers.count; i++)
    if (numbers.items[i] == DUN_DYNAMIC)
      *next++ = i == 0 ? layout->offset : i <= rank ? layout->sizes[i - 1] : strides[i - 1 - rank];
  dun_convert_to(conversion, old, dun_values(parts, (size_t)(next - parts)));
}

const char *dun_unranked_obstacle(DunConversion *conversion, const DunOp *op) {
  bool has_unranked = dun_is(op, &dun_func_call);
  size_t rank = 0;
  for (size_t i = 0; i < dun_operand_count(op) + dun_result_count(op); i++) {
    DunType type = i < dun_operand_count(op) ? dun_operand_type(op, i)
                                             : dun_result_type(op, i - dun_operand_count(op));
    has_unranked |= type->kind == DUN_TYPE_UNRANKED_MEMREF;
    rank = DUN_MAX(rank, type->kind == DUN_TYPE_MEMREF ? dun_rank(type) : 0);
  }
  return has_unranked && rank > DUN_MOST_UNRANKED
             ? dun_obstacle(conversion, "an unranked memref holds at most %d dimensions",
                            DUN_MOST_UNRANKED)
             : NULL;
}

// ---- Views ----

static size_t result_rank(const DunOp *op) { return dun_rank(dun_result_type(op, 0)); }

static DunLayout source_of(DunConversion *conversion, const DunOp *op) {
  return dun_gen_layout_as(conversion, dun_operand(op, 0), result_rank(op));
}

// The same base and offset, with room for other sizes and strides.
static DunLayout reshaped(DunConversion *conversion, const DunOp *op, const DunLayout *source) {
  size_t rank = result_rank(op);
  return (DunLayout){source->base, source->offset, rank, dun_value_room(conversion, rank),
                     dun_value_room(conversion, rank)};
}

static void convert_cast(DunConversion *conversion, DunOp *op) {
  for (size_t i = 0; i < dun_result_count(op); i++) {
    DunValue *source = dun_operand(op, i), *result = dun_result(op, i);
    if (!dun_is_ranked(dun_type_of(result))) {
      dun_convert_to_one(conversion, result, dun_gen_unranked(conversion, source));
      continue;
    }
    DunLayout layout = dun_gen_layout_as(conversion, source, dun_rank(dun_type_of(result)));
    dun_gen_convert_layout(conversion, result, &layout);
  }
}

static void convert_subview(DunConversion *conversion, DunOp *op) {
  DunLayout source = source_of(conversion, op), view = reshaped(conversion, op, &source);
  DunValue **strides = dun_gen_strides(conversion, &source);
  DunValue **offsets = index_list(conversion, op, DUN_MEMREF_OFFSETS, DUN_MEMREF_STATIC_OFFSETS);
  DunValue **sizes = index_list(conversion, op, DUN_MEMREF_SIZES, DUN_MEMREF_STATIC_SIZES);
  DunValue **steps = index_list(conversion, op, DUN_MEMREF_STRIDES, DUN_MEMREF_STATIC_STRIDES);
  bool *dropped = dun_arena_allocate(&conversion->arena, source.rank + 1);
  dun_subview_dropped_dimensions(op, dropped);
  for (size_t i = 0, kept = 0; i < source.rank; i++) {
    view.offset = wrapping(conversion, &dun_emitc_add, view.offset,
                           wrapping(conversion, &dun_emitc_mul, offsets[i], strides[i]));
    if (dropped[i])
      continue;
    view.sizes[kept] = sizes[i];
    view.strides[kept++] = wrapping(conversion, &dun_emitc_mul, steps[i], strides[i]);
  }
  dun_gen_convert_layout(conversion, dun_result(op, 0), &view);
}

static void convert_reinterpret_cast(DunConversion *conversion, DunOp *op) {
  DunLayout view = dun_gen_layout_as(conversion, dun_operand(op, 0), 0);
  view.rank = result_rank(op);
  view.offset = *index_list(conversion, op, DUN_MEMREF_OFFSETS, DUN_MEMREF_STATIC_OFFSETS);
  view.sizes = index_list(conversion, op, DUN_MEMREF_SIZES, DUN_MEMREF_STATIC_SIZES);
  view.strides = index_list(conversion, op, DUN_MEMREF_STRIDES, DUN_MEMREF_STATIC_STRIDES);
  dun_gen_convert_layout(conversion, dun_result(op, 0), &view);
}

static void convert_view(DunConversion *conversion, DunOp *op) {
  DunValues parts = dun_converted_operands(conversion, op, dun_span(1, dun_operand_count(op) - 1));
  DunValue *first = dun_gen_element(conversion, source_of(conversion, op).base, parts.items[0]);
  DunValue *address = dun_gen_cast(conversion, dun_gen_address(conversion, first),
                                   dun_gen_void_pointer(conversion));
  DunType pointer = dun_converted_types(conversion, dun_result_type(op, 0), NULL).items[0];
  ((DunValue **)parts.items)[0] = dun_gen_cast(conversion, address, pointer);
  dun_convert_to(conversion, dun_result(op, 0), parts);
}

static void convert_transpose(DunConversion *conversion, DunOp *op) {
  DunLayout source = source_of(conversion, op), view = reshaped(conversion, op, &source);
  DunValue **strides = dun_gen_strides(conversion, &source);
  for (size_t i = 0; i < view.rank; i++) {
    int64_t from = dun_affine_number(dun_child(dun_property(op, 0), i));
    view.sizes[i] = source.sizes[from];
    view.strides[i] = strides[from];
  }
  dun_gen_convert_layout(conversion, dun_result(op, 0), &view);
}

static void convert_expand_shape(DunConversion *conversion, DunOp *op) {
  DunLayout source = source_of(conversion, op), view = reshaped(conversion, op, &source);
  DunAttr groups = dun_property(op, DUN_MEMREF_REASSOCIATION);
  view.sizes = index_list(conversion, op, DUN_MEMREF_OUTPUT_SHAPE, DUN_MEMREF_STATIC_OUTPUT_SHAPE);
  if (!source.strides)
    view.strides = NULL;
  for (size_t i = source.rank, last = view.rank; source.strides && i > 0; i--)
    for (size_t j = 0; j < dun_child(groups, i - 1)->count; j++, last--)
      view.strides[last - 1] =
          j ? wrapping(conversion, &dun_emitc_mul, view.strides[last], view.sizes[last])
            : source.strides[i - 1];
  dun_gen_convert_layout(conversion, dun_result(op, 0), &view);
}

// A group's stride is that of its last dimension whose size is not one.
static void convert_collapse_shape(DunConversion *conversion, DunOp *op) {
  DunLayout source = source_of(conversion, op), view = reshaped(conversion, op, &source);
  DunAttr groups = dun_property(op, DUN_MEMREF_REASSOCIATION);
  DunValue **strides = dun_gen_strides(conversion, &source), *one = dun_gen_index(conversion, 1);
  for (size_t i = 0, next = 0; i < view.rank; i++) {
    view.sizes[i] = one;
    view.strides[i] = strides[next];
    for (size_t j = 0; j < dun_child(groups, i)->count; j++, next++) {
      view.sizes[i] = wrapping(conversion, &dun_emitc_mul, view.sizes[i], source.sizes[next]);
      DunValue *is_unit = dun_gen_compare(conversion, DUN_C_EQ, source.sizes[next], one);
      view.strides[i] = dun_gen_choose(conversion, is_unit, view.strides[i], strides[next]);
    }
  }
  dun_gen_convert_layout(conversion, dun_result(op, 0), &view);
}

static DunValue *shape_at(DunConversion *conversion, const DunOp *op, const DunLayout *shape,
                          DunValue *index) {
  DunValue *place = dun_gen_element(conversion, shape->base,
                                    dun_gen_position(conversion, shape, DUN_VALUES(index)));
  uint32_t width = dun_width(dun_element_type(dun_operand_type(op, 1)));
  DunValue *size =
      dun_gen_read(conversion, place, dun_element_type(dun_operand_type(op, 1))).items[0];
  return dun_gen_cast(conversion, dun_gen_unsigned(conversion, size, width),
                      dun_gen_index_type(conversion));
}

static void convert_reshape(DunConversion *conversion, DunOp *op) {
  DunLayout shape = dun_gen_layout(conversion, dun_operand(op, 1));
  DunLayout source = dun_gen_layout_as(conversion, dun_operand(op, 0), 0);
  DunLayout view = reshaped(conversion, op, &source);
  view.strides = NULL;
  for (size_t i = 0; i < view.rank; i++)
    view.sizes[i] = shape_at(conversion, op, &shape, dun_gen_index(conversion, (int64_t)i));
  if (dun_is_ranked(dun_result_type(op, 0))) {
    dun_gen_convert_layout(conversion, dun_result(op, 0), &view);
    return;
  }
  DunValue *place = dun_gen_spill(conversion, pack_unranked(conversion, &view));
  DunValue *address = dun_gen_address(conversion, place), *zero = dun_gen_index(conversion, 0);
  DunValue *index = dun_gen_for(conversion, zero, shape.sizes[0], dun_gen_index(conversion, 1));
  dun_gen_call(conversion, "dunlin_add_dimension", NULL,
               DUN_VALUES(address, shape_at(conversion, op, &shape, index)));
  dun_work_at(&conversion->rewriter, op);
  dun_convert_to_one(conversion, dun_result(op, 0), dun_gen_load(conversion, place));
}

// ---- Queries ----

static void convert_dim(DunConversion *conversion, DunOp *op) {
  DunValue *memref = dun_operand(op, 0), *index = dun_converted_one(conversion, dun_operand(op, 1));
  if (!dun_is_ranked(dun_type_of(memref))) {
    DunValue *place = dun_gen_spill(conversion, dun_converted_one(conversion, memref));
    index = dun_gen_exact(conversion, &dun_emitc_bitwise_and, index,
                          dun_gen_index(conversion, DUN_MOST_UNRANKED - 1));
    dun_convert_to_one(conversion, dun_result(op, 0),
                       dun_gen_load(conversion, axis(conversion, place, "sizes", index)));
    return;
  }
  DunLayout layout = dun_gen_layout(conversion, memref);
  DunValue *size = layout.rank ? layout.sizes[0] : dun_gen_index(conversion, 0);
  for (size_t i = 1; i < layout.rank; i++) {
    DunValue *is_this =
        dun_gen_compare(conversion, DUN_C_EQ, index, dun_gen_index(conversion, (int64_t)i));
    size = dun_gen_choose(conversion, is_this, layout.sizes[i], size);
  }
  dun_convert_to_one(conversion, dun_result(op, 0), size);
}

static void convert_rank(DunConversion *conversion, DunOp *op) {
  DunValue *memref = dun_operand(op, 0), *rank = NULL;
  if (dun_is_ranked(dun_type_of(memref))) {
    rank = dun_gen_index(conversion, (int64_t)dun_rank(dun_type_of(memref)));
  } else {
    DunValue *place = dun_gen_spill(conversion, dun_converted_one(conversion, memref));
    rank = dun_gen_load(conversion, field(conversion, place, "rank"));
  }
  dun_convert_to_one(conversion, dun_result(op, 0), rank);
}

static void convert_metadata(DunConversion *conversion, DunOp *op) {
  DunLayout layout = dun_gen_layout(conversion, dun_operand(op, 0));
  DunValue **strides = dun_gen_strides(conversion, &layout);
  dun_convert_to_one(conversion, dun_result(op, 0), layout.base);
  dun_convert_to_one(conversion, dun_result(op, 1), layout.offset);
  for (size_t i = 0; i < layout.rank; i++) {
    dun_convert_to_one(conversion, dun_result(op, 2 + i), layout.sizes[i]);
    dun_convert_to_one(conversion, dun_result(op, 2 + layout.rank + i), strides[i]);
  }
}

static void convert_address(DunConversion *conversion, DunOp *op) {
  DunValue *base = dun_gen_layout_as(conversion, dun_operand(op, 0), 0).base;
  DunValue *number = dun_gen_cast(conversion, base, dun_gen_named_type(conversion, "uintptr_t"));
  dun_convert_to_one(conversion, dun_result(op, 0),
                     dun_gen_cast(conversion, number, dun_gen_index_type(conversion)));
}

const DunEmitCRule dun_view_rules[] = {
    {&dun_memref_cast, {convert_cast, dun_unranked_obstacle}},
    {&dun_memref_memory_space_cast, {convert_cast}},
    {&dun_memref_assume_alignment, {convert_cast}},
    {&dun_memref_distinct_objects, {convert_cast}},
    {&dun_memref_subview, {convert_subview}},
    {&dun_memref_reinterpret_cast, {convert_reinterpret_cast}},
    {&dun_memref_view, {convert_view}},
    {&dun_memref_transpose, {convert_transpose}},
    {&dun_memref_expand_shape, {convert_expand_shape}},
    {&dun_memref_collapse_shape, {convert_collapse_shape}},
    {&dun_memref_reshape, {convert_reshape}},
    {&dun_memref_dim, {convert_dim}},
    {&dun_memref_rank, {convert_rank}},
    {&dun_memref_extract_strided_metadata, {convert_metadata}},
    {&dun_memref_extract_aligned_pointer_as_index, {convert_address}},
    {NULL},
};
