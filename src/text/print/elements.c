// Prints numbers, and the attributes that hold many.
#include "dunlin/ir/blobs.h"
#include "text/print/printer.h"

enum { USUAL_HEX_ELEMENTS = 100 };

bool dun_print_number(DunPrinter *printer, DunType type, const DunWord *words) {
  DunFormat format = dun_format(type);
  bool is_signed = dun_signedness(type) != DUN_UNSIGNED;
  if (dun_is_float(type))
    return dun_put_float(&printer->out, format.kind, words);
  if (dun_is_int(type, 1))
    dun_print(printer, words[0] ? "true" : "false");
  else if (format.width > 64)
    dun_put_int(&printer->out, words, format.width, is_signed);
  else if (is_signed)
    dun_print_integer(printer, dun_sign_extend(words[0], format.width));
  else
    dun_print_unsigned(printer, words[0]);
  return false;
}

// Among elements, a single bit is a truth value whatever its signedness.
static void print_packed(DunPrinter *printer, DunType type, const char *bytes) {
  if (type->kind == DUN_TYPE_COMPLEX) {
    DunType part = dun_element_type(type);
    dun_print_char(printer, '(');
    print_packed(printer, part, bytes);
    dun_print_char(printer, ',');
    print_packed(printer, part, bytes + dun_packed_size(part));
    dun_print_char(printer, ')');
    return;
  }
  DunWord few[DUN_FLOAT_WORDS] = {0};
  size_t count = dun_word_count(dun_width(type));
  DunWord *words = count <= DUN_COUNT(few) ? few : dun_allocate(count * sizeof *words);
  dun_unpack(words, bytes, dun_width(type));
  if (dun_width(type) == 1)
    dun_print(printer, words[0] ? "true" : "false");
  else
    dun_print_number(printer, type, words);
  if (words != few)
    dun_free(words);
}

void dun_print_array_elements(DunPrinter *printer, DunAttr array) {
  DunType element = dun_child(array, 0);
  size_t count = dun_dense_array_count(array), size = dun_packed_size(element);
  for (size_t i = 0; i < count && !printer->gave_up; i++) {
    dun_print_comma(printer, i);
    print_packed(printer, element, (const char *)dun_term_bytes(array) + i * size);
    dun_print_flush_if_full(printer);
  }
}

// ---- Dense and sparse elements ----

static size_t element_count(DunAttr dense) {
  return (size_t)dun_element_count(dun_child(dense, 0));
}

// `limit` is as in DunPrintOptions.
static bool exceeds(DunAttr dense, size_t limit) {
  return limit && !dun_is_splat(dense) && element_count(dense) >= limit;
}

static void print_element(DunPrinter *printer, DunAttr dense, size_t index) {
  if (dense->kind == DUN_ATTR_DENSE_STRINGS)
    dun_print_string(printer, dun_string_value(dun_dense_element(dense, index)));
  else
    print_packed(printer, dun_element_type(dun_child(dense, 0)), dun_dense_data(dense, index));
}

static void print_repeated(DunPrinter *printer, char c, size_t count) {
  memset(dun_print_room(printer, count), c, count);
  printer->out.count += count;
}

static void print_nested_lists(DunPrinter *printer, DunAttr dense) {
  DunInts shape = dun_shape(dun_child(dense, 0));
  size_t count = element_count(dense), brackets = shape.count;
  for (size_t i = 0; i < count && !printer->gave_up; i++) {
    dun_print_comma(printer, i);
    print_repeated(printer, '[', brackets);
    print_element(printer, dense, i);
    // As many lists end here as the next element starts.
    brackets = 0;
    for (size_t rest = i + 1; brackets < shape.count; brackets++) {
      size_t size = (size_t)shape.items[shape.count - 1 - brackets];
      if (rest % size)
        break;
      rest /= size;
    }
    print_repeated(printer, ']', brackets);
    dun_print_flush_if_full(printer);
  }
}

static void print_in_hex(DunPrinter *printer, DunAttr dense) {
  DunType element = dun_element_type(dun_child(dense, 0));
  dun_print_literal(printer, "\"0x");
  if (dun_is_scalar(element) && dun_width(element) == 1) {
    for (size_t i = 0; i < dense->size; i += 8)
      dun_print_hex(printer, &(unsigned char){dun_eight_bits(dense, i)}, 1);
  } else {
    dun_print_hex(printer, dun_term_bytes(dense), dense->size);
  }
  dun_print_char(printer, '"');
}

static void print_dense_body(DunPrinter *printer, DunAttr dense, bool may_be_hex) {
  size_t limit = printer->options.hex_elements;
  if (dun_is_splat(dense))
    print_element(printer, dense, 0);
  else if (may_be_hex && dense->kind == DUN_ATTR_DENSE &&
           exceeds(dense, limit ? limit : USUAL_HEX_ELEMENTS + 1))
    print_in_hex(printer, dense);
  else
    print_nested_lists(printer, dense);
}

static bool is_elided(const DunPrinter *printer, DunAttr elements) {
  if (elements->kind == DUN_ATTR_SPARSE)
    return is_elided(printer, dun_child(elements, 1)) || is_elided(printer, dun_child(elements, 2));
  return exceeds(elements, printer->options.elide_elements);
}

void dun_print_elements(DunPrinter *printer, DunAttr elements) {
  printer->variable_terms++;
  if (elements->kind == DUN_ATTR_DENSE_RESOURCE) {
    DunAttr key = dun_child(elements, 1);
    printer->gave_up |= printer->is_worker;
    if (dun_map_add(&printer->seen_resources, key))
      DUN_PUSH(&printer->resources, key);
    dun_print_literal(printer, "dense_resource<");
    dun_print_keyword_or_string(printer, dun_string_value(key));
  } else if (is_elided(printer, elements)) {
    dun_print_literal(printer, "dense_resource<__elided__");
  } else if (elements->kind != DUN_ATTR_SPARSE) {
    dun_print_literal(printer, "dense<");
    print_dense_body(printer, elements, true);
  } else {
    dun_print_literal(printer, "sparse<");
    if (element_count(dun_child(elements, 1))) {
      print_dense_body(printer, dun_child(elements, 1), false);
      dun_print_literal(printer, ", ");
      print_dense_body(printer, dun_child(elements, 2), true);
    }
  }
  dun_print_char(printer, '>');
}
