// Finding the terms that need an alias. Their order is that of the text, so a printer that is
// `searching` runs the syntax of each op that may bring a new one, and keeps none of its text.
#include "ir/digest.h"
#include "text/print/aliases.h"

enum { SEARCHED = 1024 };

static DunPrinter searcher(const DunOp *root, const DunPrintOptions *options,
                           DunAliasTable *aliases) {
  return (DunPrinter){.options = *options,
                      .root = root,
                      .aliases = aliases,
                      .searching = dun_allocate_zeroed(SEARCHED, sizeof(uint64_t))};
}

void dun_search_location(DunPrinter *printer, DunLoc loc) {
  dun_meet_location(printer->aliases, dun_op_context(printer->root), loc, false);
}

void dun_search_term(DunPrinter *printer, DunAttr term) {
  dun_meet_term(printer->aliases, term, false);
}

// ---- Ops ----

static inline bool is_new(const DunAliasTable *aliases, DunAttr term) {
  return dun_holds_alias(term) && dun_is_new_alias(aliases, term);
}

static bool has_new_terms(const DunAliasTable *aliases, const DunOp *op) {
  for (size_t i = 0; i < dun_result_count(op); i++)
    if (is_new(aliases, dun_result_type(op, i)))
      return true;
  for (size_t i = 0; i < dun_properties(op).count; i++)
    if (is_new(aliases, dun_property(op, i)))
      return true;
  for (size_t i = 0; i < dun_operand_count(op); i++)
    if (dun_operand(op, i) && is_new(aliases, dun_operand_type(op, i)))
      return true;
  return is_new(aliases, dun_discardable_attrs(op));
}

static inline bool has_new_arguments(const DunPrinter *printer, const DunOp *op) {
  DUN_EACH_REGION (region, op) {
    const DunBlock *entry = dun_entry_block(region);
    if (printer->options.locations)
      return true;
    for (size_t i = 0; entry && i < dun_argument_count(entry); i++)
      if (is_new(printer->aliases, dun_type_of(dun_argument(entry, i))))
        return true;
  }
  return false;
}

static void search_op(DunPrinter *printer, const DunOp *op) {
  if (printer->options.locations)
    dun_meet_location(printer->aliases, dun_op_context(op), dun_op_loc(op), true);
  dun_prefetch_ahead(op);
  uint64_t digest = dun_whole_digest(op);
  uint64_t *searched = &printer->searching[digest % SEARCHED];
  // If nothing of the op's own could add an alias, its syntax need not be run.
  bool news = has_new_arguments(printer, op) ||
              (*searched != digest && has_new_terms(printer->aliases, op));
  printer->out.count = 0;
  if (news && dun_uses_own_syntax(printer, op)) {
    dun_print_own_syntax(printer, op);
  } else {
    DUN_EACH_REGION (region, op)
      dun_search_region(printer, region, 0);
    if (news) {
      dun_print_signature(printer, op, dun_all_operands(op));
      dun_print_attrs(printer, op, dun_has_trait(op, DUN_UNREGISTERED) ? DUN_BIT(0) : 0);
    }
  }
  *searched = digest;
}

// ---- Threads: each searches a run of ops from nothing, and their finds are joined in order ----

typedef struct Share {
  DunPrinter printer;
  const DunOp *const *ops;
  size_t count;
} Share;

static bool search_share(void *shares, size_t index) {
  Share *share = (Share *)shares + index;
  for (size_t i = 0; i < share->count; i++)
    search_op(&share->printer, share->ops[i]);
  return true;
}

static void search_in_parallel(DunPrinter *printer, const DunBlock *block, const DunOp *end) {
  DunContext *context = dun_op_context(printer->root);
  DUN_VECTOR(const DunOp *) ops = {0};
  for (const DunOp *op = dun_first_op(block); op != end; op = dun_next_op(op))
    DUN_PUSH(&ops, op);
  size_t count = DUN_MIN(ops.count, (size_t)4 * dun_parallel_width(context));
  Share *shares = dun_allocate(count * sizeof *shares);
  for (size_t i = 0; i < count; i++) {
    size_t first = ops.count * i / count;
    shares[i] = (Share){
        searcher(printer->root, &printer->options, i ? dun_alias_table_create() : printer->aliases),
        ops.items + first, ops.count * (i + 1) / count - first};
    shares[i].printer.depth = printer->depth;
  }
  dun_parallel(context, count, search_share, shares);
  for (size_t i = 0; i < count; i++) {
    if (i) {
      dun_join_aliases(printer->aliases, shares[i].printer.aliases);
      dun_alias_table_free(shares[i].printer.aliases);
    }
    dun_printer_free(&shares[i].printer);
  }
  dun_free(shares);
  dun_free((void *)ops.items);
}

// ---- Regions ----

typedef struct Search {
  DunPrinter *printer;
  const DunRegion *region;
  unsigned flags;
} Search;

static bool search_blocks(void *data) {
  const Search *search = data;
  const DunOp *hidden = dun_hidden_terminator(search->region, search->flags);
  DUN_EACH_BLOCK (block, search->region) {
    if (dun_previous_block(block) || !(search->flags & DUN_HIDE_ARGUMENTS))
      for (size_t i = 0; i < dun_argument_count(block); i++)
        dun_print_argument(search->printer, dun_argument(block, i), true, NULL);
    const DunOp *owner = dun_block_op(block), *end = dun_previous_block(block) ? NULL : hidden;
    if (dun_has_trait(owner, DUN_SYMBOL_TABLE) && dun_first_op(block) != dun_last_op(block) &&
        dun_is_worth_threads(owner))
      search_in_parallel(search->printer, block, end);
    else
      for (const DunOp *op = dun_first_op(block); op != end; op = dun_next_op(op))
        search_op(search->printer, op);
  }
  return true;
}

void dun_search_region(DunPrinter *printer, const DunRegion *region, unsigned flags) {
  if (printer->options.skip_regions)
    return;
  dun_descend(++printer->depth, search_blocks, &(Search){printer, region, flags});
  printer->depth--;
}

DunAliasTable *dun_find_aliases(const DunOp *op, const DunPrintOptions *options) {
  if (!options->locations && !(dun_context_holds(dun_op_context(op)) & DUN_HOLDS_ALIAS))
    return NULL;
  DunAliasTable *aliases = dun_alias_table_create();
  DunPrinter printer = searcher(op, options, aliases);
  search_op(&printer, op);
  dun_printer_free(&printer);
  if (dun_number_aliases(aliases))
    return aliases;
  dun_alias_table_free(aliases);
  return NULL;
}
