// Prints any term, keeping the text of those that recur, and the attributes that have no file of
// their own.
#include "text/print/printer.h"

// ---- Terms of dialects ----

void dun_print_parameters(DunPrinter *printer, DunAttr term) {
  if (term->def->print) {
    term->def->print(printer, term);
  } else if (term->def->enumeration) {
    dun_print_char(printer, '<');
    dun_print_enum(printer, term->def->enumeration, dun_enum_value(term));
    dun_print_char(printer, '>');
  }
}

// Whether a body may follow its dialect's name after a dot: a name, and perhaps `<...>`.
static bool is_pretty(DunText body) {
  if (!body.size || !dun_is_letter(body.data[0]))
    return false;
  size_t end = 1;
  while (end < body.size && dun_is_keyword_character(body.data[end]) && body.data[end] != '$')
    end++;
  return end == body.size || (body.data[end] == '<' && body.data[body.size - 1] == '>');
}

// The name of a term whose parameters are not `<...>` goes in brackets with them.
static void print_known_term(DunPrinter *printer, DunAttr term) {
  DunBuffer *out = &printer->out;
  size_t dot = out->count + strcspn(term->def->name, ".");
  dun_print(printer, term->def->name);
  printer->held++;
  dun_print_parameters(printer, term);
  printer->held--;
  if (dot < out->count && !is_pretty(dun_text_of(out->items + dot + 1, out->count - dot - 1))) {
    out->items[dot] = '<';
    dun_print_char(printer, '>');
  }
}

static void print_dialect_term(DunPrinter *printer, DunAttr term) {
  dun_print_char(printer, dun_is_type(term) ? '!' : '#');
  if (term->def) {
    print_known_term(printer, term);
    return;
  }
  DunText body = dun_string_value(term);
  bool pretty = is_pretty(body);
  dun_print_text(printer, dun_string_value(dun_child(term, term->count - 1)));
  dun_print_char(printer, pretty ? '.' : '<');
  dun_print_text(printer, body);
  if (!pretty)
    dun_print_char(printer, '>');
}

// ---- Builtin attributes ----

static void print_scalar(DunPrinter *printer, DunAttr number, DunTyping typing) {
  DunType type = dun_child(number, 0);
  bool in_hex = dun_print_number(printer, type, dun_words(number));
  bool is_default = dun_is_int(type, 64) || (dun_format(type).kind == DUN_F64 && !in_hex);
  if (typing == DUN_UNTYPED || dun_is_int(type, 1) ||
      (typing == DUN_TYPED_UNLESS_DEFAULT && is_default))
    return;
  dun_print_literal(printer, " : ");
  dun_print_type(printer, type);
}

void dun_print_entry(DunPrinter *printer, DunEntry entry) {
  dun_print_keyword_or_string(printer, dun_string_value(entry.name));
  if (dun_has_kind(entry.value, DUN_ATTR_UNIT))
    return;
  dun_print_literal(printer, " = ");
  dun_print_attr(printer, entry.value);
}

static void print_dictionary(DunPrinter *printer, DunAttr dictionary) {
  dun_print_char(printer, '{');
  for (size_t i = 0; i < dun_entry_count(dictionary); i++) {
    dun_print_comma(printer, i);
    dun_print_entry(printer, dun_entry(dictionary, i));
  }
  dun_print_char(printer, '}');
}

static void print_array(DunPrinter *printer, DunAttr array) {
  dun_print_char(printer, '[');
  for (size_t i = 0; i < array->count; i++) {
    dun_print_comma(printer, i);
    dun_print_term(printer, dun_child(array, i), DUN_TYPED_UNLESS_DEFAULT);
  }
  dun_print_char(printer, ']');
}

static void print_dense_array(DunPrinter *printer, DunAttr array) {
  dun_print_literal(printer, "array<");
  dun_print_type(printer, dun_child(array, 0));
  if (array->size)
    dun_print_literal(printer, ": ");
  dun_print_array_elements(printer, array);
  dun_print_char(printer, '>');
}

static void print_symbol(DunPrinter *printer, DunAttr symbol) {
  for (size_t i = 0; i < symbol->count; i++) {
    if (i)
      dun_print_literal(printer, "::");
    dun_print_symbol_name(printer, dun_child(symbol, i));
  }
}

static void print_distinct(DunPrinter *printer, DunAttr distinct) {
  printer->gave_up |= printer->is_worker;
  DunMapEntry *entry = dun_map_at(&printer->distinct, distinct);
  if (!entry->number)
    entry->number = printer->distinct.count;
  dun_put_format(&printer->out, "distinct[%zu]<", entry->number - 1);
  if (dun_child(distinct, 0)->kind != DUN_ATTR_UNIT)
    dun_print_attr(printer, dun_child(distinct, 0));
  dun_print_char(printer, '>');
}

static void print_strided(DunPrinter *printer, DunAttr layout) {
  DunInts strides = dun_strided_strides(layout);
  dun_print_literal(printer, "strided<[");
  for (size_t i = 0; i < strides.count; i++) {
    dun_print_comma(printer, i);
    dun_print_size(printer, strides.items[i]);
  }
  dun_print_char(printer, ']');
  if (dun_strided_offset(layout)) {
    dun_print_literal(printer, ", offset: ");
    dun_print_size(printer, dun_strided_offset(layout));
  }
  dun_print_char(printer, '>');
}

// Prints an attribute, but not the type that may follow it.
static void print_attribute(DunPrinter *printer, DunAttr attr) {
  static void (*const printers[DUN_TERM_KINDS])(DunPrinter *, DunAttr) = {
      [DUN_ATTR_DIALECT] = print_dialect_term,
      [DUN_ATTR_OPAQUE] = print_dialect_term,
      [DUN_ATTR_SYMBOL] = print_symbol,
      [DUN_ATTR_ARRAY] = print_array,
      [DUN_ATTR_DICTIONARY] = print_dictionary,
      [DUN_ATTR_DENSE_ARRAY] = print_dense_array,
      [DUN_ATTR_DENSE] = dun_print_elements,
      [DUN_ATTR_DENSE_STRINGS] = dun_print_elements,
      [DUN_ATTR_DENSE_RESOURCE] = dun_print_elements,
      [DUN_ATTR_SPARSE] = dun_print_elements,
      [DUN_ATTR_DISTINCT] = print_distinct,
      [DUN_ATTR_STRIDED] = print_strided,
  };
  if (printers[attr->kind])
    printers[attr->kind](printer, attr);
  else if (attr->kind == DUN_ATTR_STRING)
    dun_print_string(printer, dun_string_value(attr));
  else if (attr->kind == DUN_ATTR_UNIT)
    dun_print_literal(printer, "unit");
  else if (dun_is_location(attr))
    dun_print_location(printer, attr, false);
  else
    dun_print_affine(printer, attr);
}

// ---- Any term ----

void dun_print_term_in_full(DunPrinter *printer, DunAttr term, DunTyping typing) {
  if (term->kind == DUN_ATTR_INTEGER || term->kind == DUN_ATTR_FLOAT) {
    print_scalar(printer, term, typing);
  } else if (term->kind <= DUN_TYPE_OPAQUE) {
    print_dialect_term(printer, term);
  } else if (dun_is_type(term)) {
    dun_print_builtin_type(printer, term);
  } else {
    print_attribute(printer, term);
    DunType type = typing == DUN_UNTYPED ? NULL : dun_attr_type(term);
    if (type && type->kind != DUN_TYPE_NONE) {
      dun_print_literal(printer, " : ");
      dun_print_type(printer, type);
    }
  }
}

// A term's kept text is padded, and its size is in the byte before it. Threads that race to keep it
// store equal texts.
static void keep_text(DunAttr term, DunText text) {
  char *kept = dun_context_allocate(term->context, 1 + DUN_MAX(text.size, DUN_PADDING));
  kept[0] = (char)text.size;
  memcpy(kept + 1, text.data, text.size);
  __atomic_store_n(&((DunTerm *)term)->text, kept + 1, __ATOMIC_RELEASE);
}

static inline bool print_kept_text(DunPrinter *printer, DunAttr term) {
  const char *text = term ? __atomic_load_n(&term->text, __ATOMIC_ACQUIRE) : NULL;
  if (text)
    dun_print_padded(printer, text, (unsigned char)text[-1]);
  return text != NULL;
}

// The others are as quick to print again, or seldom recur.
static bool is_worth_keeping(DunAttr term) {
  return term->kind <= DUN_ATTR_OPAQUE || term->kind == DUN_ATTR_FLOAT ||
         term->kind == DUN_ATTR_DENSE_ARRAY;
}

void dun_print_term(DunPrinter *printer, DunAttr term, DunTyping typing) {
  if (!term) {
    dun_print_literal(printer, "<<NULL ATTRIBUTE>>");
    return;
  }
  if (printer->searching) {
    dun_search_term(printer, term);
    return;
  }
  bool usual = typing == DUN_TYPED || dun_is_type(term);
  if (usual && print_kept_text(printer, term))
    return;
  if (term->holds & DUN_HOLDS_ALIAS) {
    printer->variable_terms++;
    if (dun_print_alias(printer, term))
      return;
  }
  dun_print_flush_if_full(printer);
  if (printer->gave_up)
    return;
  size_t start = printer->out.count, flushed = printer->flushed;
  size_t variable_terms = printer->variable_terms;
  dun_print_term_in_full(printer, term, typing);
  if (usual && is_worth_keeping(term) && !(term->holds & DUN_HOLDS_ALIAS) && !printer->gave_up &&
      printer->variable_terms == variable_terms && printer->flushed == flushed &&
      printer->out.count - start <= UINT8_MAX)
    keep_text(term, dun_text_of(printer->out.items + start, printer->out.count - start));
}

void dun_print_type(DunPrinter *printer, DunType type) {
  if (print_kept_text(printer, type))
    return;
  if (type)
    dun_print_term(printer, type, DUN_TYPED);
  else
    dun_print_literal(printer, "<<NULL TYPE>>");
}

void dun_print_attr(DunPrinter *printer, DunAttr attr) { dun_print_term(printer, attr, DUN_TYPED); }

void dun_print_attr_without_type(DunPrinter *printer, DunAttr attr) {
  dun_print_term(printer, attr, DUN_UNTYPED);
}
