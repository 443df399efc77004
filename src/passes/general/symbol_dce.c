// --symbol-dce: erasing the symbols that nothing can reach.
#include "passes/general/passes.h"

typedef struct Reach {
  DunSymbols symbols;
  DunMap live;
  DunOpVector pending;
  const DunOp *table; // in which the references now being visited are resolved
} Reach;

static bool is_symbol(const DunOp *op) {
  return dun_has_trait(op, DUN_SYMBOL) && dun_symbol_name(op);
}

static void keep(Reach *reach, DunOp *op) {
  if (dun_map_add(&reach->live, op))
    DUN_PUSH(&reach->pending, op);
}

static void keep_referenced(void *data, DunAttr reference) {
  Reach *reach = data;
  const DunOp *table = reach->table;
  for (size_t i = 0; table && i < reference->count && dun_has_trait(table, DUN_SYMBOL_TABLE); i++) {
    DunOp *symbol = dun_symbol_in(&reach->symbols, table, dun_child(reference, i));
    if (symbol)
      keep(reach, symbol);
    table = symbol;
  }
}

// Whether nothing outside `root` can name the `nested` symbols of a table.
static bool is_hidden(const DunOp *table, const DunOp *root) {
  for (; dun_parent(table) && is_symbol(table) && dun_visibility(table) != DUN_PRIVATE;
       table = dun_parent(table))
    if (table == root)
      return false;
  return true;
}

static void keep_visible(Reach *reach, const DunOp *table, const DunOp *root) {
  DUN_EACH_OP (op, dun_body(table, 0)) {
    DunVisibility visibility = is_symbol(op) ? dun_visibility(op) : DUN_PUBLIC;
    if (visibility == DUN_PUBLIC || (visibility == DUN_NESTED && !is_hidden(table, root)))
      keep(reach, op);
  }
}

static void follow(Reach *reach, const DunOp *live, const DunOp *root) {
  reach->table = dun_parent(live);
  for (const DunOp *op = live; op;) {
    dun_visit_symbol_references(op, keep_referenced, reach);
    bool is_table = dun_has_trait(op, DUN_SYMBOL_TABLE);
    if (is_table)
      keep_visible(reach, op, root);
    op = is_table ? dun_walk_past(live, op) : dun_walk_next(live, op);
  }
}

static bool run(DunPassRun *run, DunOp *root) {
  if (!dun_has_trait(root, DUN_SYMBOL_TABLE))
    return dun_op_error(root, "is not a symbol table, so 'symbol-dce' cannot run on it");
  Reach reach = {.table = root};
  keep_visible(&reach, root, root);
  dun_visit_symbol_references(root, keep_referenced, &reach);
  while (reach.pending.count)
    follow(&reach, DUN_POP(&reach.pending), root);
  for (DunOp *op = dun_first_nested(root), *next; op; op = next) {
    bool dead = is_symbol(op) && dun_has_trait(dun_parent(op), DUN_SYMBOL_TABLE) &&
                !dun_map_find(&reach.live, op) && !dun_has_used_results(op);
    next = dead ? dun_walk_past(root, op) : dun_walk_next(root, op);
    if (dead)
      dun_erase(&run->rewriter, op);
    run->statistics[0] += dead;
  }
  run->unchanged = !run->statistics[0];
  dun_symbols_free(&reach.symbols);
  dun_map_free(&reach.live);
  dun_free(reach.pending.items);
  return true;
}

const DunPassDef dun_symbol_dce_pass = {
    .name = "symbol-dce",
    .summary = "Erases private symbols that nothing refers to",
    .description =
        "Keeps the public symbols, the ops that are not symbols, and all that those refer to, "
        "through nested symbol tables. Erases the other symbols.",
    .statistics = DUN_STATISTICS("symbols erased"),
    .run = run,
    .title = "SymbolDCE",
};
