// How C spells types, numbers, elements and strings.
#include "c/emitter.h"
#include "dunlin/text/printer.h"

#include <math.h>
#include <stdio.h>

void dun_put_c_string(DunBuffer *buffer, DunText text) {
  dun_put_char(buffer, '"');
  for (size_t i = 0; i < text.size; i++) {
    unsigned char c = (unsigned char)text.data[i];
    if (c == '\n' || c == '\t')
      dun_put(buffer, c == '\n' ? "\\n" : "\\t");
    else if (c == '"' || c == '\\' || (c == '?' && i > 0 && text.data[i - 1] == '?'))
      dun_put_format(buffer, "\\%c", c);
    else if (c < ' ' || c > '~')
      dun_put_format(buffer, "\\%03o", c);
    else
      dun_put_char(buffer, (char)c);
  }
  dun_put_char(buffer, '"');
}

// ---- Types ----

static const char *scalar_name(DunType type) {
  static const char *const integers[][2] = {{"int8_t", "uint8_t"},
                                            {"int16_t", "uint16_t"},
                                            {"int32_t", "uint32_t"},
                                            {"int64_t", "uint64_t"}};
  static const char *const floats[DUN_FLOAT_KINDS] = {
      [DUN_F16] = "_Float16", [DUN_BF16] = "__bf16", [DUN_F32] = "float", [DUN_F64] = "double"};
  if (dun_is_float(type))
    return floats[dun_format(type).kind];
  if (dun_is_index(type) || type->def == &dun_emitc_size_t_type)
    return "size_t";
  if (type->def == &dun_emitc_ssize_t_type || type->def == &dun_emitc_ptrdiff_t_type)
    return type->def == &dun_emitc_ssize_t_type ? "ssize_t" : "ptrdiff_t";
  if (!dun_is_integer(type))
    return NULL;
  for (size_t i = 0; i < DUN_COUNT(integers); i++)
    if (dun_width(type) == 8U << i)
      return integers[i][dun_signedness(type) == DUN_UNSIGNED];
  return dun_width(type) == 1 ? "bool" : NULL;
}

static bool put_declaration(DunBuffer *buffer, DunType type, DunText name, bool upstream);

static bool put_template(DunBuffer *buffer, DunType type) {
  bool is_tuple = type->kind == DUN_TYPE_TUPLE;
  if (!is_tuple && (type->kind != DUN_TYPE_TENSOR || !dun_has_static_shape(type)))
    return false;
  dun_put(buffer, is_tuple ? "std::tuple<" : "Tensor<");
  for (size_t i = 0; i < (is_tuple ? type->count : 1); i++) {
    dun_put(buffer, i ? ", " : "");
    if (dun_emitc_is_array(dun_child(type, i)) ||
        !put_declaration(buffer, dun_child(type, i), dun_text(""), true))
      return false;
  }
  for (size_t i = 0; !is_tuple && i < dun_rank(type); i++)
    dun_put_format(buffer, ", %lld", (long long)dun_shape(type).items[i]);
  dun_put_char(buffer, '>');
  return true;
}

static void put_size(DunBuffer *buffer, int64_t size) {
  dun_put_char(buffer, '[');
  dun_put_signed(buffer, size);
  dun_put_char(buffer, ']');
}

static bool put_declaration(DunBuffer *buffer, DunType type, DunText name, bool upstream) {
  if (dun_emitc_is_lvalue(type))
    type = dun_child(type, 0);
  DunInts shape = dun_emitc_is_array(type) ? dun_shape(type) : dun_ints(NULL, 0);
  size_t stars = 0;
  for (type = shape.count ? dun_element_type(type) : type; dun_emitc_is_pointer(type); stars++)
    type = dun_child(type, 0);
  const char *scalar = scalar_name(type);
  if (scalar)
    dun_put(buffer, scalar);
  else if (dun_emitc_is_opaque(type))
    dun_put_text(buffer, dun_string_value(type));
  else if (!upstream || !put_template(buffer, type))
    return false;
  dun_put(buffer, !upstream && (stars || name.size) ? " " : "");
  for (size_t i = 0; i < stars; i++)
    dun_put_char(buffer, '*');
  dun_put(buffer, upstream && name.size ? " " : "");
  dun_put_text(buffer, name);
  for (size_t i = 0; i < shape.count; i++)
    put_size(buffer, shape.items[i]);
  return true;
}

bool dun_put_c_declaration(DunBuffer *buffer, DunType type, DunText name) {
  return put_declaration(buffer, type, name, false);
}

void dun_c_declaration(DunEmitter *emitter, DunType type, DunText name) {
  if (!put_declaration(emitter->out, type, name, emitter->upstream))
    dun_c_fail(emitter, "uses the type %s, which cannot be written in %s", dun_spell(type),
               emitter->upstream ? "C++" : "C");
}

// ---- Numbers ----

static void put_integer(DunEmitter *emitter, DunType type, const DunWord *words, bool exact) {
  DunBuffer *out = emitter->out;
  uint32_t width = dun_width(type);
  bool is_signed = dun_signedness(type) != DUN_UNSIGNED;
  if (width == 1) {
    dun_put(out, words[0] ? "true" : "false");
  } else if (emitter->upstream || width < 32 || width > 64) {
    dun_put_int(out, words, width, is_signed);
  } else if (is_signed && !dun_is_index(type) && dun_int_is_signed_min(words, width)) {
    dun_put_format(out, "INT%u_MIN", width);
  } else {
    bool wrapped = exact && width == 64;
    if (wrapped)
      dun_put(out, dun_is_index(type) ? "(size_t)(" : is_signed ? "INT64_C(" : "UINT64_C(");
    if (!is_signed && words[0] > 0xFFFFFF)
      dun_put_format(out, "0x%llX", (unsigned long long)words[0]);
    else
      dun_put_int(out, words, width, is_signed);
    dun_put(out, wrapped ? ")" : is_signed ? "" : "u");
  }
}

// Whether digits whose nearest double is `read` give `value`. Where that lies halfway between two
// floats, it does not tell which of them the digits are nearer to.
static bool reads_as(double read, double value, bool is_single) {
  if (!is_single || read == value)
    return read == value;
  return (float)read == value && (float)nextafter(read, 0) == value &&
         (float)nextafter(read, INFINITY) == value;
}

// Writes a number of ordinary size, if a whole number over a power of ten gives it. Both of those
// are exact in a double, so their quotient is rounded just as the digits would be.
static bool put_plain_decimal(DunBuffer *out, double value, bool is_single) {
  if (value != 0 && (value < 1e-4 || value >= (is_single ? 1e6 : 1e14)))
    return false;
  for (uint64_t scale = 10; value * (double)scale < 1e15; scale *= 10) {
    uint64_t digits =
        (uint64_t)(value * (double)scale + 0.5); // NOLINT(bugprone-incorrect-roundings)
    if (!reads_as((double)digits / (double)scale, value, is_single))
      continue;
    dun_put_unsigned(out, digits / scale);
    size_t point = out->count;
    dun_put_unsigned(out, scale + digits % scale); // the leading 1 keeps the zeros after it
    out->items[point] = '.';
    return true;
  }
  return false;
}

// The fewest digits, of a few that are tried, that read back as the same number.
static void put_decimal(DunBuffer *out, double value, bool is_single) {
  dun_put(out, signbit(value) ? "-" : "");
  value = fabs(value);
  if (put_plain_decimal(out, value, is_single))
    return;
  char digits[32];
  for (int precision = is_single ? 6 : 15;; precision++) {
    (void)snprintf(digits, sizeof digits, "%.*g", precision, value);
    for (char *c = digits; *c; c++)
      if (*c == ',') // the host's locale
        *c = '.';
    if (precision == (is_single ? 9 : 17) ||
        reads_as(dun_double_read(dun_text(digits)), value, is_single))
      break;
  }
  dun_put(out, digits);
  dun_put(out, strpbrk(digits, ".e") ? "" : ".0");
}

static void put_float(DunEmitter *emitter, DunType type, const DunWord *words, bool exact) {
  static const char *const suffixes[DUN_FLOAT_KINDS] = {
      [DUN_F16] = "f16", [DUN_BF16] = "bf16", [DUN_F32] = "f", [DUN_F64] = ""};
  DunFloatKind kind = dun_format(type).kind;
  double value = dun_float_to_double(kind, words);
  if (!suffixes[kind]) {
    dun_c_fail(emitter, "has a constant of type %s, which C lacks", dun_spell(type));
  } else if (!isfinite(value)) {
    bool negative = dun_int_is_negative(words, dun_width(type));
    dun_put(emitter->out, negative && (isinf(value) || !emitter->upstream) ? "-" : "");
    dun_put(emitter->out, exact && kind == DUN_F64 && !emitter->upstream ? "(double)" : "");
    dun_put(emitter->out, isinf(value) ? "INFINITY" : "NAN");
  } else {
    if (emitter->upstream)
      dun_put_scientific(emitter->out, kind, words);
    else
      put_decimal(emitter->out, value, kind != DUN_F64);
    dun_put(emitter->out, suffixes[kind]);
  }
}

static void put_number(DunEmitter *emitter, DunType type, const DunWord *words, bool exact) {
  (dun_is_float(type) ? put_float : put_integer)(emitter, type, words, exact);
}

// ---- Elements ----

// Braces that open before an element, or close after the one before it. Upstream has just one pair.
static size_t braces_at(const DunEmitter *emitter, DunInts shape, size_t index) {
  size_t count = 0;
  for (size_t i = shape.count; !emitter->upstream && i > 1 && index % shape.items[i - 1] == 0;
       i--) {
    index /= (size_t)shape.items[i - 1];
    count++;
  }
  return count;
}

// A number, and where its text lies in the output.
typedef struct Written {
  DunWord word;
  size_t start, size;
} Written;

// A run of equal elements is formatted once.
static void put_element(DunEmitter *emitter, Written *last, DunType type, DunWord word) {
  DunBuffer *out = emitter->out;
  if (last->size && word == last->word) {
    DUN_RESERVE(out, last->size); // first, since it may move the text
    dun_put_bytes(out, out->items + last->start, last->size);
    return;
  }
  size_t start = out->count;
  put_number(emitter, type, &word, false);
  *last = (Written){word, start, out->count - start};
}

static void put_elements(DunEmitter *emitter, DunAttr dense) {
  enum { LINE = 88 };
  DunBuffer *out = emitter->out;
  DunType type = dun_attr_type(dense), element = dun_element_type(type);
  if (!dun_is_scalar(element) || dun_width(element) > 64) {
    dun_c_fail(emitter, "has elements of type %s, which C lacks", dun_spell(element));
    return;
  }
  size_t count = (size_t)dun_element_count(type), line = out->count;
  Written last = {0};
  dun_put_char(out, '{');
  for (size_t i = 0; i < count; i++) {
    dun_put(out, i ? ", " : "");
    if (!emitter->upstream && out->count - line > LINE) {
      DUN_LAST(out) = '\n';
      line = out->count;
      dun_c_start_line(emitter, 0);
      dun_put(out, "    ");
    }
    for (size_t open = braces_at(emitter, dun_shape(type), i); open > 0; open--)
      dun_put_char(out, '{');
    DunWord word = 0;
    dun_unpack(&word, dun_dense_data(dense, i), dun_width(element));
    put_element(emitter, &last, element, word);
    for (size_t close = braces_at(emitter, dun_shape(type), i + 1); close > 0; close--)
      dun_put_char(out, '}');
  }
  dun_put_char(out, '}');
}

void dun_c_attr(DunEmitter *emitter, DunAttr attr, bool exact) {
  if (attr->kind == DUN_ATTR_INTEGER || attr->kind == DUN_ATTR_FLOAT)
    put_number(emitter, dun_attr_type(attr), dun_words(attr), exact);
  else if (attr->kind == DUN_ATTR_DENSE)
    put_elements(emitter, attr);
  else if (attr->def == &dun_emitc_opaque_attr)
    dun_c_lines(emitter, dun_string_value(attr));
  else if (attr->kind == DUN_ATTR_SYMBOL && attr->count <= 2)
    dun_put_text(emitter->out, dun_string_value(dun_child(attr, 0)));
  else if (dun_is_type(attr))
    dun_c_type(emitter, attr);
  else
    dun_c_fail(emitter, "has the attribute %s, which cannot be written in C", dun_spell(attr));
}
