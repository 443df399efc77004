// Finding the functions that a pass may have affected, and the instrument that checks them.
#include "dunlin/interpreter/semantics.h"

#include "dunlin/text/printer.h"
#include "interpreter/trials.h"

// ---- What changed ----

static bool reads_the_same(const DunOp *a, const DunOp *b) {
  static const DunPrintOptions exactly = {.generic = true, .local_scope = true};
  DunBuffer texts[2] = {{0}};
  dun_write_op(dun_buffer_sink(&texts[0]), a, &exactly);
  dun_write_op(dun_buffer_sink(&texts[1]), b, &exactly);
  bool same = dun_text_equal(dun_buffer_text(&texts[0]), dun_buffer_text(&texts[1]));
  dun_free(texts[0].items);
  dun_free(texts[1].items);
  return same;
}

static bool has_leeway(const DunOp *op) {
  for (size_t i = 0; i < dun_properties(op).count; i++) {
    DunAttr property = dun_property(op, i);
    const DunLeeway *leeway = property ? dun_term_methods(property, &dun_leeway_interface) : NULL;
    if (leeway && leeway->is_given(property))
      return true;
  }
  return false;
}

// A pass may rightly change the results of code that has leeway, so running it would prove nothing.
typedef enum Change { UNCHANGED, CHANGED, CHANGED_WITH_LEEWAY } Change;

// A symbol from before the pass.
typedef struct Symbol {
  const DunOp *old, *new; // `new` is NULL if it is gone
  size_t first_use;       // an index plus one; each use leads to the next
  Change change;          // the most among those that it leads to
} Symbol;

typedef struct Use {
  size_t user, next;
} Use;

typedef struct Survey {
  const Comparison *comparison;
  DUN_VECTOR(Symbol) symbols;
  DUN_VECTOR(Use) uses;
  DunMap indices;
  size_t user; // the symbol whose references are being read
} Survey;

static void add_symbol(Survey *survey, const DunOp *old, const DunOp *new) {
  dun_map_at(&survey->indices, old)->number = survey->symbols.count;
  DUN_PUSH(&survey->symbols, (Symbol){old, new});
}

// The list grows as it is read, with the members of each table in it.
static void pair_symbols(Survey *survey) {
  add_symbol(survey, survey->comparison->before, survey->comparison->after);
  for (size_t i = 0; i < survey->symbols.count; i++) {
    Symbol table = survey->symbols.items[i];
    if (!table.new || !dun_has_trait(table.old, DUN_SYMBOL_TABLE) ||
        !dun_has_trait(table.new, DUN_SYMBOL_TABLE))
      continue;
    const DunOp *unnamed = dun_first_nested(table.new); // such tables are paired in order
    DUN_EACH_OP (op, dun_body(table.old, 0)) {
      if (dun_symbol_name(op)) {
        add_symbol(survey, op,
                   dun_symbol_in(survey->comparison->symbols, table.new, dun_symbol_name(op)));
      } else if (dun_has_trait(op, DUN_SYMBOL_TABLE)) {
        while (unnamed && (dun_symbol_name(unnamed) || !dun_has_trait(unnamed, DUN_SYMBOL_TABLE)))
          unnamed = dun_next_op(unnamed);
        add_symbol(survey, op, unnamed);
        unnamed = unnamed ? dun_next_op(unnamed) : NULL;
      }
    }
  }
}

static void add_use(void *data, DunAttr reference) {
  Survey *survey = data;
  const DunOp *target = dun_resolve_symbol(survey->comparison->symbols,
                                           survey->symbols.items[survey->user].old, reference);
  const DunMapEntry *entry = target ? dun_map_find(&survey->indices, target) : NULL;
  if (entry) {
    Symbol *used = &survey->symbols.items[entry->number];
    DUN_PUSH(&survey->uses, (Use){survey->user, used->first_use});
    used->first_use = survey->uses.count;
  }
}

// Marks the symbols that changed, and all that lead to one.
static void mark_affected(Survey *survey) {
  DUN_VECTOR(size_t) pending = {0};
  Symbol *symbols = survey->symbols.items;
  for (size_t i = 0; i < survey->symbols.count; i++) {
    if (dun_has_trait(symbols[i].old, DUN_SYMBOL_TABLE))
      continue;
    survey->user = i;
    bool leeway = false;
    DUN_EACH_NESTED (op, symbols[i].old) {
      dun_visit_symbol_references(op, add_use, survey);
      leeway |= has_leeway(op);
    }
    if (symbols[i].new && reads_the_same(symbols[i].old, symbols[i].new))
      continue;
    symbols[i].change = leeway ? CHANGED_WITH_LEEWAY : CHANGED;
    DUN_PUSH(&pending, i);
  }
  while (pending.count) {
    Symbol used = symbols[DUN_POP(&pending)];
    for (size_t next = used.first_use; next;) {
      Use use = survey->uses.items[next - 1];
      next = use.next;
      if (symbols[use.user].change < used.change) {
        symbols[use.user].change = used.change;
        DUN_PUSH(&pending, use.user);
      }
    }
  }
  dun_free(pending.items);
}

static bool is_plain_function(const DunOp *op) {
  const DunFunction *methods = op ? dun_op_methods(op, &dun_function_interface) : NULL;
  return methods && methods->returns && dun_body(op, 0);
}

static bool should_run(const Comparison *comparison, const Symbol *symbol) {
  return symbol->change == CHANGED && is_plain_function(symbol->old) &&
         is_plain_function(symbol->new) &&
         dun_property(symbol->old, DUN_FUNCTION_TYPE) ==
             dun_property(symbol->new, DUN_FUNCTION_TYPE) &&
         (comparison->private_too || dun_visibility(symbol->old) == DUN_PUBLIC);
}

static bool compare(const Comparison *comparison) {
  Survey survey = {comparison};
  pair_symbols(&survey);
  mark_affected(&survey);
  bool agree = true;
  for (size_t i = 0; agree && i < survey.symbols.count; i++) {
    const Symbol *symbol = &survey.symbols.items[i];
    agree = !should_run(comparison, symbol) || dun_run_trials(comparison, symbol->old, symbol->new);
  }
  dun_free(survey.symbols.items);
  dun_free(survey.uses.items);
  dun_map_free(&survey.indices);
  return agree;
}

bool dun_compare_semantics(const DunOp *before, const DunOp *after, const char *culprit,
                           bool private_too) {
  DunSymbols symbols = {0};
  bool agree = compare(&(Comparison){before, after, culprit, private_too, &symbols});
  dun_symbols_free(&symbols);
  return agree;
}

// ---- The instrument ----

typedef struct Watcher {
  DunInstrument instrument;
  DunOpVector copies; // a stack, since a pass may run a pipeline
  DunSymbols symbols; // kept while passes run on single functions, which leaves the tables alone
} Watcher;

static void forget_symbols(Watcher *watcher, const DunOp *op) {
  if (is_plain_function(op) && dun_parent(op))
    return;
  dun_symbols_free(&watcher->symbols);
  watcher->symbols = (DunSymbols){0};
}

static void before_pass(DunInstrument *self, const DunStep *step, DunOp *op) {
  Watcher *watcher = (Watcher *)self;
  forget_symbols(watcher, op);
  DUN_PUSH(&watcher->copies, dun_op_clone(op, NULL));
}

static bool after_pass(DunInstrument *self, const DunStep *step, DunOp *op, bool succeeded) {
  Watcher *watcher = (Watcher *)self;
  DunOp *copy = DUN_POP(&watcher->copies);
  DunBuffer culprit = {0};
  dun_put_format(&culprit, "pass '%s'", step->pass->name);
  forget_symbols(watcher, op);
  bool agree = !succeeded || compare(&(Comparison){copy, op, dun_buffer_string(&culprit),
                                                   step->pass->local || is_plain_function(op),
                                                   &watcher->symbols});
  forget_symbols(watcher, op);
  dun_free(culprit.items);
  dun_op_destroy(copy);
  return agree;
}

DunInstrument *dun_semantics_instrument_create(void) {
  Watcher *watcher = dun_allocate_zeroed(1, sizeof *watcher);
  watcher->instrument = (DunInstrument){before_pass, after_pass};
  return &watcher->instrument;
}

void dun_semantics_instrument_destroy(DunInstrument *instrument) {
  Watcher *watcher = (Watcher *)instrument;
  dun_symbols_free(&watcher->symbols);
  dun_free(watcher->copies.items);
  dun_free(watcher);
}
