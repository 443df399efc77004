// Converting memref.global, with its first value, and memref.get_global.
#include "dunlin/dialects/memref.h"
#include "passes/emitc/lowering.h"

enum { MOST_WRITTEN = 1 << 26 }; // elements of a first value

// A scalar for one element, and otherwise an array of them all in a row.
static DunType global_type(DunConversion *conversion, DunType memref) {
  int64_t count = dun_element_count(memref);
  DunType element = dun_gen_element_type(conversion, memref);
  return count > 1 ? dun_emitc_array_of(DUN_INTS(count), element) : element;
}

static DunAttr densify_sparse(DunAttr sparse) {
  DunType type = dun_attr_type(sparse);
  DunAttr indices = dun_child(sparse, 1), values = dun_child(sparse, 2);
  size_t size = dun_packed_size(dun_element_type(type)), rank = dun_rank(type);
  size_t count = (size_t)dun_element_count(type);
  char *data = dun_allocate_zeroed(count + 1, size);
  for (size_t i = (size_t)dun_shape(dun_attr_type(indices)).items[0]; i > 0; i--) {
    int64_t position = 0;
    for (size_t j = 0; j < rank; j++)
      position = position * dun_shape(type).items[j] +
                 dun_int_value(dun_dense_element(indices, (i - 1) * rank + j));
    memcpy(data + (size_t)position * size, dun_dense_data(values, i - 1), size);
  }
  DunAttr dense = dun_dense_attr(type, data, count * size);
  dun_free(data);
  return dense;
}

DunAttr dun_as_dense(DunAttr value) {
  if (value->kind == DUN_ATTR_SPARSE)
    return densify_sparse(value);
  if (value->kind != DUN_ATTR_DENSE_RESOURCE)
    return value->kind == DUN_ATTR_DENSE ? value : NULL;
  DunType type = dun_attr_type(value);
  const DunBlob *blob = dun_resource_blob(dun_child(value, 1));
  size_t size = (size_t)dun_element_count(type) * dun_packed_size(dun_element_type(type));
  return blob && blob->data && blob->size >= size ? dun_dense_attr(type, blob->data, size) : NULL;
}

static bool is_all_zero(DunAttr dense) {
  DunType type = dun_attr_type(dense);
  return dun_element_count(type) == 0 ||
         (dun_is_splat(dense) && dun_int_is_zero(dun_words(dun_dense_element(dense, 0)),
                                                 dun_width(dun_element_type(type))));
}

static DunAttr first_value(DunConversion *conversion, DunAttr dense, DunType type) {
  DunType old = dun_element_type(dun_attr_type(dense));
  DunType element = dun_emitc_is_array(type) ? dun_element_type(type) : type;
  size_t count = (size_t)dun_element_count(dun_attr_type(dense));
  DunBuffer data = {0};
  DunAttr value = NULL;
  if (!dun_is_scalar(element)) {
    for (size_t i = 0; i < count; i++) {
      dun_put(&data, i ? ",\n    " : "{");
      dun_put_wide_number(&data, dun_dense_element(dense, i));
    }
    dun_put_char(&data, '}');
    value = dun_emitc_text_attr(type->context, dun_buffer_text(&data));
  } else if (element == type) {
    value = dun_held_number(conversion, dun_dense_element(dense, 0));
  } else {
    size_t size = dun_packed_size(element), stored = dun_is_splat(dense) ? 1 : count;
    bool is_same = dun_width(element) == dun_width(old);
    data.items = dun_allocate_zeroed(is_same ? 1 : stored, size);
    for (size_t i = 0; !is_same && i < stored; i++)
      dun_pack(data.items + i * size,
               dun_words(dun_held_number(conversion, dun_dense_element(dense, i))),
               dun_width(element));
    value = dun_dense_attr(dun_tensor_type(dun_shape(type), element, NULL),
                           is_same ? dun_dense_data(dense, 0) : data.items, stored * size);
  }
  dun_free(data.items);
  return value;
}

static const char *global_obstacle(DunConversion *conversion, const DunOp *op) {
  DunType type = dun_property(op, DUN_MEMREF_GLOBAL_TYPE);
  DunAttr value = dun_property(op, DUN_MEMREF_GLOBAL_VALUE);
  const char *obstacle = NULL;
  dun_converted_types(conversion, type, &obstacle);
  if (obstacle)
    return obstacle;
  if (dun_has_strides(type))
    return "a global must have the identity layout";
  if (dun_element_count(type) == DUN_DYNAMIC)
    return "it has too many elements";
  if (!value || value->kind == DUN_ATTR_UNIT)
    return NULL;
  if (!dun_is_scalar(dun_element_type(type)))
    return "its elements are not numbers";
  if (dun_element_count(type) > MOST_WRITTEN &&
      !(value->kind == DUN_ATTR_DENSE && is_all_zero(value)))
    return dun_obstacle(conversion, "it has more than %d elements to write", MOST_WRITTEN);
  return dun_as_dense(value) ? NULL : "its elements are missing";
}

static void convert_global(DunConversion *conversion, DunOp *op) {
  DunContext *context = dun_op_context(op);
  DunType memref = dun_property(op, DUN_MEMREF_GLOBAL_TYPE), type = global_type(conversion, memref);
  DunAttr value = dun_property(op, DUN_MEMREF_GLOBAL_VALUE), unit = dun_unit_attr(context);
  DunAttr dense = value ? dun_as_dense(value) : NULL;
  bool is_private = dun_visibility(op) != DUN_PUBLIC;
  DunAttr first = dense && !is_all_zero(dense) ? first_value(conversion, dense, type) : NULL;
  if (value && !first)
    first = dun_emitc_text_attr(context, dun_text(dun_is_scalar(type) ? "0" : "{0}"));
  DunOp *global =
      DUN_BUILD(&conversion->rewriter, &dun_emitc_global,
                .properties = DUN_TERMS(dun_symbol_name(op), type, first, value ? NULL : unit,
                                        value && is_private ? unit : NULL,
                                        dun_property(op, DUN_MEMREF_GLOBAL_CONSTANT)));
  if (is_private)
    dun_op_set_visibility(global, DUN_PRIVATE);
  if (value)
    dun_gen_align(global, dun_gen_alignment(conversion,
                                            dun_property(op, DUN_MEMREF_GLOBAL_ALIGNMENT), memref));
}

static const char *get_global_obstacle(DunConversion *conversion, const DunOp *op) {
  const DunOp *global = dun_referent(dun_lowering(conversion), op);
  if (!global)
    return "its global cannot be found from inside an unknown op";
  DunMapEntry *known = dun_map_at(&dun_lowering(conversion)->globals, global);
  if (!known->constant)
    known->constant = global_obstacle(conversion, global) ? "nor can its global" : "";
  return *(const char *)known->constant ? known->constant : NULL;
}

static void convert_get_global(DunConversion *conversion, DunOp *op) {
  DunType type = global_type(conversion, dun_result_type(op, 0));
  DunValue *storage =
      DUN_BUILD_VALUE(&conversion->rewriter, &dun_emitc_get_global,
                      .properties = dun_properties(op), .types = DUN_TERMS(dun_place_of(type)));
  dun_convert_to_one(conversion, dun_result(op, 0), dun_gen_pointer(conversion, storage));
}

void dun_make_global(DunLowering *lowering, DunOp *constant) {
  DunType type = dun_result_type(constant, 0);
  int64_t count = dun_element_count(type);
  DunAttr value = dun_property(constant, 0);
  bool has_size = count != DUN_DYNAMIC && (count <= MOST_WRITTEN || value->kind == DUN_ATTR_DENSE);
  DunAttr dense = has_size ? dun_as_dense(value) : NULL;
  if (!dense || dun_closest_symbol_table(constant) != lowering->module)
    return;
  DunContext *context = lowering->context;
  DunAttr name = dun_name(context, "constant");
  value = dun_dense_attr(dun_tensor_type(dun_shape(type), dun_element_type(type), NULL),
                         dun_term_bytes(dense), dense->size);
  dun_symbol_in(&lowering->symbols, lowering->module, name); // reads the table before it changes
  DunRewriter rewriter = lowering->conversion.rewriter;
  dun_work_at(&rewriter, dun_ancestor_in_block(constant, dun_body(lowering->module, 0)));
  DunOp *global =
      DUN_BUILD(&rewriter, &dun_memref_global,
                .properties = DUN_TERMS(name, dun_name(context, "private"), type, value));
  dun_symbols_add(&lowering->symbols, global);
  dun_work_at(&rewriter, constant);
  dun_replace_op_with(&rewriter, constant,
                      DUN_BUILD(&rewriter, &dun_memref_get_global, .types = DUN_TERMS(type),
                                .properties = DUN_TERMS(dun_symbol_attr(dun_symbol_name(global)))));
}

const DunEmitCRule dun_global_rules[] = {
    {&dun_memref_global, {convert_global, global_obstacle}},
    {&dun_memref_get_global, {convert_get_global, get_global_obstacle}},
    {NULL},
};
