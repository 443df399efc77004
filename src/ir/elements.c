// Attributes with elements: dense arrays, dense and sparse elements, and resources.
#include "ir/context.h"

#if defined __BYTE_ORDER__ && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "Packed data is read in place, which needs a little-endian host"
#endif

static size_t bytes_for(uint32_t width) { return (width + 7U) / 8; }

size_t dun_packed_size(DunType element) {
  if (element->kind == DUN_TYPE_COMPLEX)
    return 2 * bytes_for(dun_width(dun_element_type(element)));
  return bytes_for(dun_width(element));
}

void dun_pack(void *bytes, const DunWord *words, uint32_t width) {
  memcpy(bytes, words, bytes_for(width));
}

void dun_unpack(DunWord *words, const void *bytes, uint32_t width) {
  size_t last = dun_word_count(width) - 1;
  words[last] = 0;
  memcpy(words, bytes, bytes_for(width));
  words[last] &= dun_low_bits(width - 64 * (uint32_t)last);
}

// Equal numbers must have equal bytes, but raw data may hold anything above their width.
static const void *without_spare_bits(DunBuffer *copy, DunType element, const void *data,
                                      size_t size) {
  uint32_t width =
      dun_width(element->kind == DUN_TYPE_COMPLEX ? dun_element_type(element) : element);
  if (width % 8 == 0 || size == 0)
    return data;
  dun_put_bytes(copy, data, size);
  for (size_t last = bytes_for(width) - 1; last < size; last += bytes_for(width))
    copy->items[last] = (char)(copy->items[last] & ((1 << width % 8) - 1));
  return copy->items;
}

// ---- Dense arrays ----

bool dun_fits_dense_array(DunType element) {
  return (dun_is_integer(element) || dun_is_float(element)) &&
         (dun_width(element) == 1 || dun_width(element) % 8 == 0);
}

DunAttr dun_dense_array_attr(DunType element, const void *data, size_t count) {
  DunBuffer copy = {0};
  size_t size = count * dun_packed_size(element);
  DunAttr attr = dun_builtin_term(element->context, DUN_ATTR_DENSE_ARRAY, DUN_TERMS(element),
                                  without_spare_bits(&copy, element, data, size), size);
  dun_free(copy.items);
  return attr;
}

DunAttr dun_i32_array_attr(DunContext *context, const int32_t *items, size_t count) {
  return dun_dense_array_attr(dun_i32_type(context), items, count);
}

DunAttr dun_i64_array_attr(DunContext *context, DunInts items) {
  return dun_dense_array_attr(dun_i64_type(context), items.items, items.count);
}

size_t dun_dense_array_count(DunAttr array) {
  return array->size ? array->size / dun_packed_size(dun_child(array, 0)) : 0;
}

// ---- Dense and sparse elements ----

DunAttr dun_dense_attr(DunType type, const void *data, size_t size) {
  DunBuffer copy = {0};
  data = without_spare_bits(&copy, dun_element_type(type), data, size);
  size_t one = dun_packed_size(dun_element_type(type));
  if (size > one && memcmp(data, (const char *)data + one, size - one) == 0)
    size = one;
  DunAttr attr = dun_builtin_term(type->context, DUN_ATTR_DENSE, DUN_TERMS(type), data, size);
  dun_free(copy.items);
  return attr;
}

DunAttr dun_dense_strings_attr(DunType type, DunTerms strings) {
  if (strings.count > 1 &&
      memcmp(strings.items, strings.items + 1, (strings.count - 1) * sizeof(DunAttr)) == 0)
    strings.count = 1;
  DunTermVector children = {0};
  DUN_PUSH(&children, type);
  for (size_t i = 0; i < strings.count; i++)
    DUN_PUSH(&children, strings.items[i]);
  DunAttr attr = dun_builtin_term(type->context, DUN_ATTR_DENSE_STRINGS,
                                  dun_terms(children.items, children.count), NULL, 0);
  dun_free(children.items);
  return attr;
}

DunAttr dun_splat_attr(DunType type, DunAttr number) {
  if (!dun_is_shaped(type))
    return number;
  return dun_dense_attr(type, dun_words(number), dun_packed_size(dun_element_type(type)));
}

bool dun_is_splat(DunAttr dense) {
  if (dense->kind == DUN_ATTR_DENSE_STRINGS)
    return dense->count == 2;
  return dense->kind == DUN_ATTR_DENSE &&
         dense->size == dun_packed_size(dun_element_type(dun_attr_type(dense)));
}

const void *dun_dense_data(DunAttr dense, size_t index) {
  size_t one = dun_packed_size(dun_element_type(dun_attr_type(dense)));
  return (const char *)dun_term_bytes(dense) + (dense->size == one ? 0 : index * one);
}

static DunAttr unpacked_number(DunType type, const void *bytes) {
  size_t count = dun_word_count(dun_width(type));
  DunWord few[2], *words = count <= DUN_COUNT(few) ? few : dun_allocate(count * sizeof *words);
  dun_unpack(words, bytes, dun_width(type));
  DunAttr number = dun_scalar_attr(type, words);
  if (words != few)
    dun_free(words);
  return number;
}

DunAttr dun_dense_element(DunAttr dense, size_t index) {
  if (dense->kind == DUN_ATTR_DENSE_STRINGS)
    return dun_child(dense, dun_is_splat(dense) ? 1 : 1 + index);
  DunType element = dun_element_type(dun_attr_type(dense));
  const char *data = dun_dense_data(dense, index);
  if (element->kind != DUN_TYPE_COMPLEX)
    return unpacked_number(element, data);
  DunType part = dun_element_type(element);
  DunAttr parts[] = {unpacked_number(part, data),
                     unpacked_number(part, data + dun_packed_size(part))};
  return dun_array_attr(dense->context, dun_terms(parts, 2));
}

DunAttr dun_uniform_number(DunAttr attr) {
  if (!attr || attr->kind == DUN_ATTR_INTEGER || attr->kind == DUN_ATTR_FLOAT)
    return attr;
  bool uniform = attr->kind == DUN_ATTR_DENSE && dun_is_splat(attr) &&
                 dun_is_scalar(dun_element_type(dun_attr_type(attr)));
  return uniform ? dun_dense_element(attr, 0) : NULL;
}

DunAttr dun_sparse_attr(DunType type, DunAttr indices, DunAttr values) {
  return dun_builtin_term(type->context, DUN_ATTR_SPARSE, DUN_TERMS(type, indices, values), NULL,
                          0);
}

// ---- Resources ----

typedef struct Resource {
  DunBlob blob;
  size_t namesakes; // how many suffixes have been tried on its key
} Resource;

DunAttr dun_declare_resource(DunContext *context, DunText name) {
  DunAttr key = dun_string_attr(context, name);
  DunBuffer numbered = {0};
  pthread_mutex_lock(&context->lock);
  for (Resource *first = dun_map_get(&context->blobs, key);
       first && dun_map_find(&context->blobs, key);) {
    numbered.count = 0;
    dun_put_text(&numbered, name);
    dun_put_format(&numbered, "_%zu", ++first->namesakes);
    key = dun_string_attr(context, dun_buffer_text(&numbered));
  }
  Resource *resource = dun_context_allocate(context, sizeof *resource);
  dun_map_set(&context->blobs, key, resource);
  DUN_PUSH(&context->owned_blobs, &resource->blob);
  pthread_mutex_unlock(&context->lock);
  dun_free(numbered.items);
  return key;
}

DunBlob *dun_resource_blob(DunAttr key) {
  pthread_mutex_lock(&key->context->lock);
  DunBlob *blob = dun_map_get(&key->context->blobs, key);
  pthread_mutex_unlock(&key->context->lock);
  return blob;
}

DunAttr dun_dense_resource_attr(DunType type, DunAttr key) {
  return dun_builtin_term(type->context, DUN_ATTR_DENSE_RESOURCE, DUN_TERMS(type, key), NULL, 0);
}
