// Making and reading the builtin attributes, but for those with elements.
#include "ir/context.h"

#include <stdlib.h>

const DunInterface dun_typed_interface = {"typed"};

DunAttr dun_unit_attr(DunContext *context) {
  return DUN_CACHED(context->unit, dun_builtin_term(context, DUN_ATTR_UNIT, DUN_NO_TERMS, NULL, 0));
}

DunType dun_attr_type(DunAttr attr) {
  switch (attr->kind) {
  case DUN_ATTR_STRING:
    return attr->count ? dun_child(attr, 0) : NULL;
  case DUN_ATTR_DIALECT:
    return dun_term_methods(attr, &dun_typed_interface) ? dun_child(attr, 0) : NULL;
  case DUN_ATTR_OPAQUE:
  case DUN_ATTR_INTEGER:
  case DUN_ATTR_FLOAT:
  case DUN_ATTR_DENSE:
  case DUN_ATTR_DENSE_STRINGS:
  case DUN_ATTR_DENSE_RESOURCE:
  case DUN_ATTR_SPARSE:
    return dun_child(attr, 0);
  default:
    return NULL;
  }
}

DunAttr dun_opaque_attr(DunAttr dialect, DunText body, DunType type) {
  return dun_builtin_term(dialect->context, DUN_ATTR_OPAQUE,
                          DUN_TERMS(dun_has_kind(type, DUN_TYPE_NONE) ? NULL : type, dialect),
                          body.data, body.size);
}

// ---- Numbers ----

DunAttr dun_scalar_attr(DunType type, const DunWord *words) {
  return dun_builtin_term(type->context, dun_is_float(type) ? DUN_ATTR_FLOAT : DUN_ATTR_INTEGER,
                          DUN_TERMS(type), words, dun_word_count(dun_width(type)) * sizeof *words);
}

DunAttr dun_int_attr(DunType type, int64_t value) {
  uint32_t width = dun_width(type);
  if (width <= 64)
    return dun_scalar_attr(type, &(DunWord){(DunWord)value & dun_low_bits(width)});
  DunWord *words = dun_allocate(dun_word_count(width) * sizeof *words);
  dun_int_set(words, width, value);
  DunAttr attr = dun_scalar_attr(type, words);
  dun_free(words);
  return attr;
}

DunAttr dun_index_attr(DunContext *context, int64_t value) {
  return dun_int_attr(dun_index_type(context), value);
}

DunAttr dun_i64_attr(DunContext *context, int64_t value) {
  return dun_int_attr(dun_i64_type(context), value);
}

DunAttr dun_bool_attr(DunContext *context, bool value) {
  return DUN_CACHED(context->bools[value], dun_int_attr(dun_bool_type(context), value));
}

DunAttr dun_float_attr(DunType type, double value) {
  DunWord words[DUN_FLOAT_WORDS] = {0};
  dun_float_from_double(dun_format(type).kind, words, value);
  return dun_scalar_attr(type, words);
}

double dun_float_value(DunAttr number) {
  return dun_float_to_double(dun_format(dun_attr_type(number)).kind, dun_words(number));
}

// ---- Strings and symbols ----

DunAttr dun_string_attr(DunContext *context, DunText text) {
  return dun_builtin_term(context, DUN_ATTR_STRING, DUN_NO_TERMS, text.data, text.size);
}

DunAttr dun_typed_string_attr(DunText text, DunType type) {
  return dun_builtin_term(type->context, DUN_ATTR_STRING,
                          dun_terms(&type, type->kind != DUN_TYPE_NONE), text.data, text.size);
}

DunAttr dun_symbol_path_attr(DunTerms names) {
  return dun_builtin_term(names.items[0]->context, DUN_ATTR_SYMBOL, names, NULL, 0);
}

// ---- Arrays and dictionaries ----

DunAttr dun_array_attr(DunContext *context, DunTerms items) {
  return dun_builtin_term(context, DUN_ATTR_ARRAY, items, NULL, 0);
}

static int compare_entries(const void *a, const void *b) {
  return dun_text_compare(dun_string_value(((const DunEntry *)a)->name),
                          dun_string_value(((const DunEntry *)b)->name));
}

DunAttr dun_dictionary_attr(DunContext *context, DunEntry *entries, size_t count) {
  size_t sorted = 1;
  while (sorted < count && compare_entries(&entries[sorted - 1], &entries[sorted]) < 0)
    sorted++;
  if (sorted < count)
    qsort(entries, count, sizeof *entries, compare_entries);
  return dun_builtin_term(context, DUN_ATTR_DICTIONARY, dun_terms((DunAttr *)entries, 2 * count),
                          NULL, 0);
}

DunAttr dun_dictionary_find(DunAttr dictionary, DunText name) {
  for (size_t low = 0, high = dun_entry_count(dictionary); low < high;) {
    size_t middle = (low + high) / 2;
    DunEntry entry = dun_entry(dictionary, middle);
    int order = dun_text_compare(dun_string_value(entry.name), name);
    if (order == 0)
      return entry.value;
    if (order < 0)
      low = middle + 1;
    else
      high = middle;
  }
  return NULL;
}

DunAttr dun_dictionary_with(DunAttr dictionary, DunAttr name, DunAttr value) {
  DunEntryVector entries = {0};
  for (size_t i = 0; i < dun_entry_count(dictionary); i++)
    if (dun_entry(dictionary, i).name != name)
      DUN_PUSH(&entries, dun_entry(dictionary, i));
  if (value)
    DUN_PUSH(&entries, (DunEntry){name, value});
  dictionary = dun_dictionary_attr(name->context, entries.items, entries.count);
  dun_free(entries.items);
  return dictionary;
}

// ---- The rest ----

DunAttr dun_distinct_attr(DunAttr referenced) {
  DunContext *context = referenced->context;
  pthread_mutex_lock(&context->lock);
  int64_t serial = context->distinct_count++;
  pthread_mutex_unlock(&context->lock);
  return dun_builtin_term(context, DUN_ATTR_DISTINCT, DUN_TERMS(referenced), &serial,
                          sizeof serial);
}

DunAttr dun_strided_attr(DunContext *context, DunInts strides, int64_t offset) {
  DunIntVector numbers = {0};
  DUN_PUSH(&numbers, offset);
  for (size_t i = 0; i < strides.count; i++)
    DUN_PUSH(&numbers, strides.items[i]);
  DunAttr layout = dun_builtin_term(context, DUN_ATTR_STRIDED, DUN_NO_TERMS, numbers.items,
                                    numbers.count * sizeof *numbers.items);
  dun_free(numbers.items);
  return layout;
}
