// Finds the terms that get an alias, such as #map1, and numbers them as upstream does: by how
// deeply they hold other aliases, then by name, then in the order in which they are met.
#include "text/print/printer.h"

#include <stdlib.h>

// In the order in which they are defined.
typedef enum Family { TUPLE, DISTINCT, LOCATION, MAP, SET, NO_ALIAS } Family;
static const char *const prefixes[] = {"!tuple", "#distinct", "#loc", "#map", "#set"};
enum { LONGEST_PLAIN_TUPLE = 16 };

// A term that has an alias, or holds one that has.
typedef struct Met {
  DunAttr term;
  uint32_t number; // when it was met, and in the end its number within its family
  uint16_t depth;
  uint8_t family;
  bool deferred;
} Met;

struct DunAliases {
  DUN_VECTOR(Met) met;
  DunMap indices; // of terms in `met`
};

// ---- Terms ----

static Family family_of(DunAttr term) {
  switch (term->kind) {
  case DUN_TYPE_TUPLE:
    return term->count > LONGEST_PLAIN_TUPLE ? TUPLE : NO_ALIAS;
  case DUN_ATTR_DISTINCT:
    return dun_child(term, 0)->kind == DUN_ATTR_UNIT ? NO_ALIAS : DISTINCT;
  case DUN_ATTR_AFFINE_MAP:
    return MAP;
  case DUN_ATTR_INTEGER_SET:
    return SET;
  default:
    return dun_is_location(term) ? LOCATION : NO_ALIAS;
  }
}

static inline bool holds_alias(DunAttr term) { return term && term->holds & DUN_HOLDS_ALIAS; }

// Upstream wraps a type that stands for an attribute, which counts as a level.
static bool wraps_types(DunAttr term) {
  return term->kind == DUN_ATTR_ARRAY || term->kind == DUN_ATTR_DICTIONARY ||
         term->kind == DUN_ATTR_DISTINCT || term->kind == DUN_LOC_FUSED;
}

// Returns the term's depth.
static unsigned meet(DunAliases *aliases, DunAttr term, bool deferred) {
  if (!holds_alias(term))
    return 0;
  size_t before = aliases->indices.count;
  DunMapEntry *entry = dun_map_at(&aliases->indices, term);
  if (aliases->indices.count != before) {
    entry->number = before;
    DUN_PUSH(&aliases->met, (Met){term, before, 0, family_of(term), deferred});
  } else if (deferred || !aliases->met.items[entry->number].deferred) {
    return aliases->met.items[entry->number].depth;
  }
  size_t index = entry->number;
  unsigned deepest = 0;
  for (size_t i = 0; i < term->count; i++) {
    DunAttr child = dun_child(term, i);
    if (term->kind == DUN_LOC_NAME && child->kind == DUN_LOC_UNKNOWN)
      continue;
    unsigned depth = meet(aliases, child, deferred);
    deepest = DUN_MAX(deepest, depth + (depth && dun_is_type(child) && wraps_types(term)));
  }
  Met *met = &aliases->met.items[index];
  met->deferred = deferred;
  met->depth = deepest ? deepest + 1 : met->family != NO_ALIAS;
  return met->depth;
}

void dun_search_term(DunPrinter *printer, DunAttr term) { meet(printer->aliases, term, false); }

// ---- Ops ----

static inline bool is_new(const DunAliases *aliases, DunAttr term) {
  if (!holds_alias(term))
    return false;
  const DunMapEntry *entry = dun_map_find(&aliases->indices, term);
  return !entry || aliases->met.items[entry->number].deferred;
}

// Whether anything of the op's own could add an alias. If not, its syntax need not be run.
static inline bool has_news(const DunPrinter *printer, const DunOp *op) {
  const DunAliases *aliases = printer->aliases;
  for (size_t i = 0; i < dun_result_count(op); i++)
    if (is_new(aliases, dun_result_type(op, i)))
      return true;
  for (size_t i = 0; i < dun_properties(op).count; i++)
    if (is_new(aliases, dun_property(op, i)))
      return true;
  for (size_t i = 0; i < dun_operand_count(op); i++)
    if (dun_operand(op, i) && is_new(aliases, dun_operand_type(op, i)))
      return true;
  DUN_EACH_REGION (region, op) {
    const DunBlock *entry = dun_entry_block(region);
    if (printer->options.locations)
      return true;
    for (size_t i = 0; entry && i < dun_argument_count(entry); i++)
      if (is_new(aliases, dun_type_of(dun_argument(entry, i))))
        return true;
  }
  return is_new(aliases, dun_discardable_attrs(op));
}

static void search_op(DunPrinter *printer, const DunOp *op) {
  if (printer->options.locations)
    meet(printer->aliases, dun_loc_attr(dun_op_context(op), dun_op_loc(op)), true);
  bool news = has_news(printer, op);
  printer->out.count = 0;
  if (news && dun_uses_own_syntax(printer, op)) {
    dun_print_own_syntax(printer, op);
    return;
  }
  DUN_EACH_REGION (region, op)
    dun_search_region(printer, region, 0);
  if (!news)
    return;
  dun_print_signature(printer, op, dun_all_operands(op));
  dun_print_attrs(printer, op, dun_has_trait(op, DUN_UNREGISTERED) ? DUN_BIT(0) : 0);
}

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
    DUN_EACH_OP (op, block)
      if (op != hidden)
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

// ---- Numbering and printing ----

static uint64_t rank(const Met *met) {
  return (uint64_t)met->depth << 40 | (uint64_t)met->family << 32 | met->number;
}

static int compare_ranks(const void *a, const void *b) {
  return (rank(a) > rank(b)) - (rank(a) < rank(b));
}

DunAliases *dun_find_aliases(const DunOp *op, const DunPrintOptions *options) {
  DunAliases *aliases = dun_allocate_zeroed(1, sizeof *aliases);
  DunPrinter printer = {.options = *options, .root = op, .aliases = aliases, .searching = true};
  search_op(&printer, op);
  dun_printer_free(&printer);
  if (!aliases->met.count) {
    dun_aliases_free(aliases);
    return NULL;
  }
  qsort(aliases->met.items, aliases->met.count, sizeof(Met), compare_ranks);
  uint32_t counts[NO_ALIAS + 1] = {0};
  for (size_t i = 0; i < aliases->met.count; i++) {
    Met *met = &aliases->met.items[i];
    met->number = counts[met->family]++;
    dun_map_at(&aliases->indices, met->term)->number = i;
  }
  return aliases;
}

void dun_aliases_free(DunAliases *aliases) {
  if (!aliases)
    return;
  dun_free(aliases->met.items);
  dun_map_free(&aliases->indices);
  dun_free(aliases);
}

static void print_name(DunPrinter *printer, const Met *met) {
  dun_print(printer, prefixes[met->family]);
  if (met->number)
    dun_print_unsigned(printer, met->number);
}

bool dun_print_alias(DunPrinter *printer, DunAttr term) {
  if (!printer->aliases || family_of(term) == NO_ALIAS)
    return false;
  const DunMapEntry *entry = dun_map_find(&printer->aliases->indices, term);
  if (entry)
    print_name(printer, &printer->aliases->met.items[entry->number]);
  return entry != NULL;
}

void dun_print_alias_definitions(DunPrinter *printer, bool deferred) {
  for (size_t i = 0; printer->aliases && i < printer->aliases->met.count; i++) {
    const Met *met = &printer->aliases->met.items[i];
    if (met->family == NO_ALIAS || met->deferred != deferred)
      continue;
    print_name(printer, met);
    dun_print_literal(printer, " = ");
    dun_print_term_in_full(printer, met->term, DUN_TYPED);
    dun_print_char(printer, '\n');
    dun_print_flush_if_full(printer);
  }
}
