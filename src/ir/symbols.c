#include "dunlin/ir/symbols.h"
#include "ir/context.h"

DunAttr dun_symbol_name(const DunOp *op) {
  DunAttr name = op->info->symbol_name >= 0 ? dun_property(op, (size_t)op->info->symbol_name)
                 : op->attributes ? dun_dictionary_find(op->attributes, dun_text("sym_name"))
                                  : NULL;
  return dun_has_kind(name, DUN_ATTR_STRING) ? name : NULL;
}

DunVisibility dun_visibility(const DunOp *symbol) {
  DunAttr attr = dun_op_attr(symbol, dun_text("sym_visibility"));
  DunText text = dun_has_kind(attr, DUN_ATTR_STRING) ? dun_string_value(attr) : dun_text("");
  if (dun_text_is(text, "private"))
    return DUN_PRIVATE;
  return dun_text_is(text, "nested") ? DUN_NESTED : DUN_PUBLIC;
}

void dun_op_set_visibility(DunOp *symbol, DunVisibility visibility) {
  DunContext *context = dun_op_context(symbol);
  DunAttr text = dun_name(context, visibility == DUN_PRIVATE ? "private" : "nested");
  dun_op_set_attr(symbol, dun_name(context, "sym_visibility"),
                  visibility == DUN_PUBLIC ? NULL : text);
}

DunOp *dun_closest_symbol_table(const DunOp *op) {
  for (; op && !dun_has_trait(op, DUN_SYMBOL_TABLE); op = dun_parent(op))
    if (dun_has_trait(op, DUN_UNREGISTERED) && !op->info->dialect && dun_region_count(op) == 1)
      return NULL;
  return (DunOp *)op;
}

// ---- The cache ----

void dun_symbols_free(DunSymbols *symbols) {
  for (size_t i = 0; i < symbols->owned.count; i++) {
    dun_map_free(symbols->owned.items[i]);
    dun_free(symbols->owned.items[i]);
  }
  dun_free(symbols->owned.items);
  dun_map_free(&symbols->tables);
  *symbols = (DunSymbols){0};
}

// Reads a table's body into the cache's map for `key`, in place of what that held.
static DunMap *read_table(DunSymbols *symbols, const void *key, const DunBlock *body,
                          const DunOp *ignored) {
  DunMap *names = dun_map_get(&symbols->tables, key);
  if (!names) {
    names = dun_allocate_zeroed(1, sizeof *names);
    DUN_PUSH(&symbols->owned, names);
    dun_map_set(&symbols->tables, key, names);
  }
  dun_map_clear(names);
  for (DunOp *op = body ? dun_last_op(body) : NULL; op; op = dun_previous_op(op))
    if (op != ignored && dun_symbol_name(op))
      dun_map_set(names, dun_symbol_name(op), op);
  return names;
}

static DunMap *names_in(DunSymbols *symbols, const DunOp *table, const DunOp *ignored) {
  DunMap *names = dun_map_get(&symbols->tables, table);
  return names ? names
               : read_table(symbols, table, dun_region_count(table) ? dun_body(table, 0) : NULL,
                            ignored);
}

DunOp *dun_symbol_in(DunSymbols *symbols, const DunOp *table, DunAttr name) {
  return dun_map_get(names_in(symbols, table, NULL), name);
}

DunOp *dun_resolve_symbol(DunSymbols *symbols, const DunOp *from, DunAttr reference) {
  DunOp *found = dun_closest_symbol_table(from);
  DunTerms path =
      reference->kind == DUN_ATTR_SYMBOL ? dun_children(reference) : dun_terms(&reference, 1);
  for (size_t i = 0; found && i < path.count; i++)
    found = dun_has_trait(found, DUN_SYMBOL_TABLE) ? dun_symbol_in(symbols, found, path.items[i])
                                                   : NULL;
  return found;
}

void dun_symbols_add(DunSymbols *symbols, DunOp *symbol) {
  DunContext *context = dun_op_context(symbol);
  DunMap *names = names_in(symbols, dun_parent(symbol), symbol);
  DunAttr wanted = dun_symbol_name(symbol), name = wanted;
  DunBuffer text = {0};
  for (const DunOp *holder; (holder = dun_map_get(names, name)) && holder != symbol;) {
    text.count = 0;
    dun_put_text(&text, dun_string_value(wanted));
    dun_put_format(&text, "_%zu", symbols->renamed++);
    name = dun_string_attr(context, dun_buffer_text(&text));
  }
  dun_free(text.items);
  if (name != wanted)
    dun_op_set_attr(symbol, dun_name(context, "sym_name"), name);
  dun_map_set(names, name, symbol);
}

void dun_symbols_forget(DunSymbols *symbols, const DunOp *symbol) {
  DunMap *names = dun_map_get(&symbols->tables, dun_parent(symbol));
  if (names && dun_map_get(names, dun_symbol_name(symbol)) == symbol)
    dun_map_remove(names, dun_symbol_name(symbol));
  dun_map_remove(&symbols->tables, symbol);
}

DunOp *dun_look_up_symbol(const DunOp *table, DunAttr name) {
  enum { MOST_TABLES = 256 };
  DunContext *context = dun_op_context(table);
  DunSymbols *cache = &context->recent_tables;
  DunBlock *body = dun_body(table, 0); // the key, since a body may move to another op
  pthread_mutex_lock(&context->lock);
  const DunMap *names = body->looked_in ? dun_map_get(&cache->tables, body) : NULL;
  DunOp *symbol = names ? dun_map_get(names, name) : NULL;
  if (!symbol || dun_symbol_name(symbol) != name) { // it may have been added or renamed
    if (cache->owned.count == MOST_TABLES)
      dun_symbols_free(cache);
    symbol = dun_map_get(read_table(cache, body, body, NULL), name);
    body->looked_in = true;
  }
  pthread_mutex_unlock(&context->lock);
  return symbol;
}

// ---- References ----

static void visit_references(DunAttr term, void (*visit)(void *data, DunAttr reference),
                             void *data) {
  if (!term || !(term->holds & DUN_HOLDS_SYMBOL))
    return;
  if (term->kind == DUN_ATTR_SYMBOL)
    visit(data, term);
  for (size_t i = 0; i < term->count; i++)
    visit_references(dun_child(term, i), visit, data);
}

void dun_visit_symbol_references(const DunOp *op, void (*visit)(void *data, DunAttr reference),
                                 void *data) {
  for (size_t i = 0; i < op->property_count; i++)
    visit_references(dun_property(op, i), visit, data);
  visit_references(op->attributes, visit, data);
}
