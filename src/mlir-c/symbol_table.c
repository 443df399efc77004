// IR.h: symbol tables.
#include "dunlin/ir/symbols.h"
#include "mlir-c/handles.h"

typedef struct Table {
  DunOp *op;
  DunSymbols symbols;
} Table;

MlirStringRef mlirSymbolTableGetSymbolAttributeName(void) {
  return wrap_text(dun_text("sym_name"));
}
MlirStringRef mlirSymbolTableGetVisibilityAttributeName(void) {
  return wrap_text(dun_text("sym_visibility"));
}

MlirSymbolTable mlirSymbolTableCreate(MlirOperation op) {
  if (!dun_has_trait(op.ptr, DUN_SYMBOL_TABLE))
    return (MlirSymbolTable){NULL};
  Table *table = dun_allocate(sizeof *table);
  *table = (Table){op.ptr};
  // The first look reads the table, after which threads may share it.
  dun_symbol_in(&table->symbols, table->op, table->op->info->name);
  return (MlirSymbolTable){table};
}

void mlirSymbolTableDestroy(MlirSymbolTable table) {
  if (table.ptr)
    dun_symbols_free(&((Table *)table.ptr)->symbols);
  dun_free(table.ptr);
}

MlirOperation mlirSymbolTableLookup(MlirSymbolTable table, MlirStringRef name) {
  Table *index = table.ptr;
  return (MlirOperation){
      dun_symbol_in(&index->symbols, index->op, as_name(dun_op_context(index->op), name))};
}

MlirAttribute mlirSymbolTableInsert(MlirSymbolTable table, MlirOperation op) {
  Table *index = table.ptr;
  MlirBlock body = {dun_body(index->op, 0)};
  if (!dun_symbol_name(op.ptr) || (dun_op_block(op.ptr) && dun_op_block(op.ptr) != body.ptr))
    return (MlirAttribute){NULL};
  if (!dun_op_block(op.ptr))
    dun_op_attach(op.ptr, body.ptr, mlirBlockGetTerminator(body).ptr);
  dun_symbols_add(&index->symbols, op.ptr);
  return (MlirAttribute){dun_symbol_name(op.ptr)};
}

void mlirSymbolTableErase(MlirSymbolTable table, MlirOperation op) {
  dun_symbols_forget(&((Table *)table.ptr)->symbols, op.ptr);
  dun_op_destroy(op.ptr);
}

// ---- Renaming ----

typedef struct Renaming {
  DunAttr old, replacement;
} Renaming;

static DunAttr rename_in(void *data, DunAttr term) {
  const Renaming *renaming = data;
  if (term->kind == DUN_ATTR_SYMBOL)
    return dun_child(term, 0) == renaming->old ? dun_with_child(term, 0, renaming->replacement)
                                               : term;
  return term->holds & DUN_HOLDS_SYMBOL ? NULL : term;
}

MlirLogicalResult mlirSymbolTableReplaceAllSymbolUses(MlirStringRef old, MlirStringRef replacement,
                                                      MlirOperation from) {
  DunContext *context = dun_op_context(from.ptr);
  Renaming renaming = {as_name(context, old), as_name(context, replacement)};
  for (DunOp *op = from.ptr; op; op = op != from.ptr && dun_has_trait(op, DUN_SYMBOL_TABLE)
                                          ? dun_walk_past(from.ptr, op)
                                          : dun_walk_next(from.ptr, op)) {
    for (size_t i = 0; i < dun_properties(op).count; i++)
      if (dun_property(op, i))
        dun_op_set_property(op, i, dun_term_replace(dun_property(op, i), rename_in, &renaming));
    if (dun_discardable_attrs(op))
      dun_op_set_discardable_attrs(
          op, dun_term_replace(dun_discardable_attrs(op), rename_in, &renaming));
  }
  return wrap_result(true);
}

// ---- Walking ----

// Whether nothing outside `root` can refer to the symbols of a table inside it.
static bool is_hidden(const DunOp *table, const DunOp *root) {
  for (const DunOp *op = table;; op = dun_parent(op)) {
    if (!dun_has_trait(op, DUN_SYMBOL_TABLE) || !dun_symbol_name(op) ||
        dun_visibility(op) == DUN_PRIVATE)
      return true;
    if (op == root)
      return false;
  }
}

void mlirSymbolTableWalkSymbolTables(MlirOperation from, bool all_visible,
                                     void (*callback)(MlirOperation, bool, void *), void *data) {
  for (DunOp *op = dun_post_order_first(from.ptr), *next; op; op = next) {
    next = dun_post_order_next(from.ptr, op);
    if (dun_has_trait(op, DUN_SYMBOL_TABLE))
      callback((MlirOperation){op}, all_visible || is_hidden(op, from.ptr), data);
  }
}
