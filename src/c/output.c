// The C printer's entry, its lines, and the names of its values.
#include "c/emitter.h"

enum { DEEPEST_INDENT = 40 }; // so that text grows no faster than the nesting

DunEmitter dun_c_fork(const DunEmitter *emitter, DunBuffer *out) {
  return (DunEmitter){out,
                      emitter->context,
                      emitter->options,
                      emitter->upstream,
                      .statement = emitter->statement,
                      .units = emitter->units,
                      .module = emitter->module,
                      .module_symbols = emitter->module_symbols,
                      .identifiers.outer = emitter->identifiers.outer};
}

void dun_c_free(DunEmitter *emitter) {
  dun_symbols_free(&emitter->other_symbols);
  dun_folding_free(&emitter->folding);
  dun_map_free(&emitter->labels);
  dun_map_free(&emitter->identifiers.taken);
  dun_free(emitter->names.items);
  dun_free(emitter->name_text.items);
}

const DunOp *dun_c_referent(DunEmitter *emitter, const DunOp *op) {
  const DunOp *table = dun_closest_symbol_table(op);
  return dun_resolve_symbol(table == emitter->module ? emitter->module_symbols
                                                     : &emitter->other_symbols,
                            table, dun_property(op, 0));
}

void dun_c_fail(DunEmitter *emitter, const char *format, ...) {
  if (emitter->failed)
    return;
  DunBuffer message = {0};
  va_list arguments;
  va_start(arguments, format);
  dun_put_format_list(&message, format, arguments);
  va_end(arguments);
  dun_op_error(emitter->statement, "%s", dun_buffer_string(&message));
  dun_free(message.items);
  emitter->failed = true;
}

// ---- Lines ----

void dun_c_start_line(DunEmitter *emitter, size_t outdent) {
  size_t levels = emitter->indent - outdent;
  size_t size = 2 * (emitter->upstream ? levels : DUN_MIN(levels, DEEPEST_INDENT));
  DUN_RESERVE(emitter->out, size + 1);
  memset(emitter->out->items + emitter->out->count, ' ', size);
  emitter->out->count += size;
}

void dun_c_line(DunEmitter *emitter, const char *text) {
  dun_c_start_line(emitter, 0);
  dun_put(emitter->out, text);
  dun_put_char(emitter->out, '\n');
}

void dun_c_start_op(DunEmitter *emitter, const DunOp *op) {
  DunPosition position = {0};
  if (emitter->options->line_directives)
    position = dun_loc_position(emitter->context, dun_op_loc(op));
  if (position.file && position.line > 0 && position.line <= INT32_MAX) {
    dun_put_format(emitter->out, "#line %u ", position.line);
    dun_put_c_string(emitter->out, dun_string_value(position.file));
    dun_put_char(emitter->out, '\n');
  }
  dun_c_start_line(emitter, 0);
}

void dun_c_lines(DunEmitter *emitter, DunText text) {
  for (const char *line = text.data, *end = line + text.size; line < end;) {
    bool at_start = emitter->out->count == 0 || DUN_LAST(emitter->out) == '\n';
    if (at_start && *line != '\n' && (emitter->upstream || *line != '#'))
      dun_c_start_line(emitter, 0);
    const char *newline = memchr(line, '\n', (size_t)(end - line));
    size_t size = (size_t)((newline ? newline + 1 : end) - line);
    dun_put_bytes(emitter->out, line, size);
    line += size;
  }
}

// ---- Names ----

// Such as `arg3`, which MLIR's printer made up.
static bool is_made_up(DunText name) {
  return name.size > 3 && dun_text_starts_with(name, "arg") && name.data[3] >= '0' &&
         name.data[3] <= '9';
}

static void put_free_name(DunEmitter *emitter, const DunValue *value, char fallback) {
  DunBuffer *text = &emitter->name_text;
  size_t start = text->count;
  DunText wish = emitter->upstream ? dun_text("") : dun_source_name(value);
  if (!emitter->upstream && fallback != 'v' && (wish.size == 0 || is_made_up(wish)))
    wish = dun_text_of(&fallback, 1);
  if (wish.size) {
    dun_choose_identifier(&emitter->identifiers, wish, text);
    return;
  }
  do {
    text->count = start;
    dun_put_char(text, fallback);
    dun_put_unsigned(text, ++emitter->value_count);
  } while (!emitter->upstream &&
           !dun_take_identifier(&emitter->identifiers,
                                dun_text_of(text->items + start, text->count - start)));
}

DunText dun_c_choose_name(DunEmitter *emitter, const DunValue *value, char fallback) {
  DunBuffer *text = &emitter->name_text;
  size_t start = text->count;
  put_free_name(emitter, value, fallback);
  dun_put_char(text, '\0');
  return dun_text_of(text->items + start, text->count - 1 - start);
}

DunText dun_c_name_value(DunEmitter *emitter, const DunValue *value, char fallback) {
  size_t start = emitter->name_text.count;
  DunText name = dun_c_choose_name(emitter, value, fallback);
  ((DunValue *)value)->mark = (uint32_t)emitter->names.count;
  DUN_PUSH(&emitter->names, (DunNamedValue){value, start, name.size});
  return name;
}

DunText dun_c_name_of(const DunEmitter *emitter, const DunValue *value) {
  const DunNamedValue *named =
      value->mark < emitter->names.count ? &emitter->names.items[value->mark] : NULL;
  return named && named->value == value
             ? dun_text_of(emitter->name_text.items + named->start, named->size)
             : dun_text("");
}

void dun_c_close_scope(DunEmitter *emitter, size_t start) {
  DunBuffer *text = &emitter->name_text;
  for (size_t at = start; !emitter->upstream && at < text->count;) {
    DunText name = dun_text(text->items + at);
    dun_release_identifier(&emitter->identifiers, name);
    at += name.size + 1;
  }
  text->count = start;
}

// ---- The whole ----

static void reserve_text(DunIdentifiers *identifiers, DunMap *seen, DunAttr attr) {
  if (!attr || !dun_map_add(seen, attr))
    return;
  if (attr->kind == DUN_ATTR_STRING || attr->def == &dun_emitc_opaque_attr ||
      attr->def == &dun_emitc_opaque_type) {
    DunText text = dun_string_value(attr), name;
    while (dun_next_identifier(&text, &name))
      dun_take_identifier(identifiers, name);
  }
  for (size_t i = 0; i < attr->count; i++)
    reserve_text(identifiers, seen, dun_child(attr, i));
}

// A local name must hide nothing that the text of an op may refer to.
static void reserve_names(DunIdentifiers *identifiers, const DunOp *module) {
  DunMap seen = {0};
  dun_reserve_library(identifiers);
  DUN_EACH_NESTED (op, module) {
    DunAttr declared = dun_emitc_hint(op, DUN_EMITC_DECLARES);
    if (declared || dun_is(op, &dun_emitc_member) || dun_is(op, &dun_emitc_include)) {
      reserve_text(identifiers, &seen, declared);
      continue;
    }
    for (size_t i = 0; i < dun_properties(op).count; i++)
      if (!dun_has_kind(dun_property(op, i), DUN_ATTR_INTEGER))
        reserve_text(identifiers, &seen, dun_property(op, i));
    if (dun_result_count(op) && dun_result_type(op, 0)->def)
      reserve_text(identifiers, &seen, dun_result_type(op, 0));
  }
  dun_map_free(&seen);
}

bool dun_put_c(DunBuffer *buffer, const DunOp *module, const DunCPrintOptions *options) {
  DunSymbols symbols = {0};
  DunIdentifiers reserved = {0};
  DunEmitter emitter = {buffer,
                        dun_op_context(module),
                        options,
                        .upstream = options->style == DUN_C_UPSTREAM,
                        .statement = module,
                        .module = module,
                        .module_symbols = &symbols,
                        .identifiers.outer = &reserved.taken};
  size_t start = buffer->count;
  if (!emitter.upstream)
    reserve_names(&reserved, module);
  if (options->style == DUN_C_HEADER)
    dun_c_header(&emitter, module);
  else
    dun_c_statement(&emitter, module);
  if (emitter.failed)
    buffer->count = start;
  dun_c_free(&emitter);
  dun_symbols_free(&symbols);
  dun_map_free(&reserved.taken);
  return !emitter.failed;
}
