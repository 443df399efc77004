// The terms that get an alias, such as #map1. They are numbered as upstream does: by how deeply
// they hold other aliases, then by name, then in the order in which they are met.
#include "text/print/aliases.h"

// In the order in which they are defined.
typedef enum Family { TUPLE, DISTINCT, LOCATION, MAP, SET, NO_ALIAS } Family;
static const struct {
  char text[DUN_PADDING];
  size_t size;
} prefixes[] = {{"!tuple", 6}, {"#distinct", 9}, {"#loc", 4}, {"#map", 4}, {"#set", 4}};

// A term that has an alias, or holds one that has. Most are the positions of ops, which are known
// by their resolved words, and so need never be interned.
typedef struct Met {
  DunLoc key;    // for anything but a position, the term's address
  uint32_t next; // the older one in its bucket, counting from 1
  uint32_t number;
  uint16_t depth;
  uint8_t family;
  bool deferred;
} Met;

struct DunAliasTable {
  DUN_VECTOR(Met) met;
  uint32_t *buckets;
  size_t mask;
  DUN_VECTOR(uint32_t) defined; // the indices of those with an alias, in the order of definition
};

// ---- The table ----

// Neighbouring terms get neighbouring buckets, and so do neighbouring lines.
static inline uint32_t *bucket_of(const DunAliasTable *aliases, DunLoc key) {
  enum { LOW_BITS = 20 };
  uint64_t hash = dun_loc_held(key)
                      ? (key.bits >> 6) + dun_hash_word(key.bits >> 15, 0)
                      : (key.bits >> LOW_BITS) +
                            dun_hash_word(key.bits & ~(dun_low_bits(LOW_BITS) << LOW_BITS), 0);
  return &aliases->buckets[hash & aliases->mask];
}

static inline Met *find(const DunAliasTable *aliases, DunLoc key) {
  for (uint32_t at = *bucket_of(aliases, key); at; at = aliases->met.items[at - 1].next)
    if (aliases->met.items[at - 1].key.bits == key.bits)
      return &aliases->met.items[at - 1];
  return NULL;
}

static inline void link_met(DunAliasTable *aliases, size_t index) {
  uint32_t *bucket = bucket_of(aliases, aliases->met.items[index].key);
  aliases->met.items[index].next = *bucket;
  *bucket = (uint32_t)index + 1;
}

static void resize(DunAliasTable *aliases, size_t buckets) {
  dun_free(aliases->buckets);
  aliases->buckets = dun_allocate_zeroed(buckets, sizeof *aliases->buckets);
  aliases->mask = buckets - 1;
  for (size_t i = 0; i < aliases->met.count; i++)
    link_met(aliases, i);
}

DunAliasTable *dun_alias_table_create(void) {
  DunAliasTable *aliases = dun_allocate_zeroed(1, sizeof *aliases);
  resize(aliases, 256);
  return aliases;
}

static Met *add(DunAliasTable *aliases, DunLoc key, Family family) {
  if (aliases->met.count > aliases->mask)
    resize(aliases, 4 * (aliases->mask + 1));
  DUN_PUSH(&aliases->met,
           (Met){key, .depth = family != NO_ALIAS, .family = family, .deferred = true});
  link_met(aliases, aliases->met.count - 1);
  return &DUN_LAST(&aliases->met);
}

static inline DunLoc key_of(DunAttr term) {
  return DUN_UNLIKELY(term->kind == DUN_LOC_FILE) ? dun_loc_of(term) : (DunLoc){(uintptr_t)term};
}

// ---- Terms ----

static Family family_of(DunAttr term) {
  switch (term->kind) {
  case DUN_TYPE_TUPLE:
    return term->count > DUN_LONGEST_PLAIN_TUPLE ? TUPLE : NO_ALIAS;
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

// Upstream wraps a type that stands for an attribute, which counts as a level.
static bool wraps_types(DunAttr term) {
  return term->kind == DUN_ATTR_ARRAY || term->kind == DUN_ATTR_DICTIONARY ||
         term->kind == DUN_ATTR_DISTINCT || term->kind == DUN_LOC_FUSED;
}

unsigned dun_meet_term(DunAliasTable *aliases, DunAttr term, bool deferred) {
  if (!dun_holds_alias(term))
    return 0;
  Met *met = find(aliases, key_of(term));
  if (met && (deferred || !met->deferred))
    return met->depth;
  met = met ? met : add(aliases, key_of(term), family_of(term));
  met->deferred = deferred;
  size_t index = (size_t)(met - aliases->met.items);
  unsigned deepest = 0;
  for (size_t i = 0; i < term->count; i++) {
    DunAttr child = dun_child(term, i);
    if (term->kind == DUN_LOC_NAME && child->kind == DUN_LOC_UNKNOWN)
      continue;
    unsigned depth = dun_meet_term(aliases, child, deferred);
    deepest = DUN_MAX(deepest, depth + (depth && dun_is_type(child) && wraps_types(term)));
  }
  met = &aliases->met.items[index];
  met->depth = deepest ? deepest + 1 : met->depth;
  return met->depth;
}

void dun_meet_location(DunAliasTable *aliases, DunContext *context, DunLoc loc, bool deferred) {
  loc = dun_loc_resolve(context, loc);
  if (!dun_is_bare_position(loc)) {
    dun_meet_term(aliases, dun_loc_attr(context, loc), deferred);
    return;
  }
  Met *met = find(aliases, loc);
  (met ? met : add(aliases, loc, LOCATION))->deferred &= deferred;
}

bool dun_is_new_alias(const DunAliasTable *aliases, DunAttr term) {
  const Met *met = find(aliases, key_of(term));
  return !met || met->deferred;
}

void dun_join_aliases(DunAliasTable *aliases, const DunAliasTable *later) {
  for (size_t i = 0; i < later->met.count; i++) {
    Met found = later->met.items[i], *met = find(aliases, found.key);
    met = met ? met : add(aliases, found.key, found.family);
    met->depth = found.depth;
    met->deferred &= found.deferred;
  }
}

// ---- Numbering and printing ----

static size_t rank_of(const Met *met) { return (size_t)met->depth * NO_ALIAS + met->family; }

// A counting sort, which keeps the order of meeting within each rank.
bool dun_number_aliases(DunAliasTable *aliases) {
  if (!aliases->met.count)
    return false;
  DUN_VECTOR(uint32_t) starts = {0};
  DUN_PUSH(&starts, 0);
  Met *first = aliases->met.items, *end = first + aliases->met.count;
  for (const Met *met = first; met != end; met++) {
    while (starts.count <= rank_of(met) + 1)
      DUN_PUSH(&starts, 0);
    starts.items[rank_of(met) + 1] += met->family != NO_ALIAS;
  }
  for (size_t i = 1; i < starts.count; i++)
    starts.items[i] += starts.items[i - 1];
  DUN_RESERVE(&aliases->defined, aliases->met.count);
  for (const Met *met = first; met != end; met++)
    if (met->family != NO_ALIAS) {
      aliases->defined.items[starts.items[rank_of(met)]++] = (uint32_t)(met - first);
      aliases->defined.count++;
    }
  dun_free(starts.items);
  uint32_t counts[NO_ALIAS] = {0};
  for (size_t i = 0; i < aliases->defined.count; i++) {
    Met *met = first + aliases->defined.items[i];
    met->number = counts[met->family]++;
  }
  return true;
}

void dun_alias_table_free(DunAliasTable *aliases) {
  if (!aliases)
    return;
  dun_free(aliases->met.items);
  dun_free(aliases->buckets);
  dun_free(aliases->defined.items);
  dun_free(aliases);
}

static bool print_name(DunPrinter *printer, const Met *met) {
  if (!met)
    return false;
  dun_print_padded(printer, prefixes[met->family].text, prefixes[met->family].size);
  if (met->number)
    dun_print_unsigned(printer, met->number);
  return true;
}

bool dun_print_alias(DunPrinter *printer, DunAttr term) {
  return printer->aliases && family_of(term) != NO_ALIAS &&
         print_name(printer, find(printer->aliases, key_of(term)));
}

bool dun_print_position_alias(DunPrinter *printer, DunLoc position) {
  const DunAliasTable *aliases = printer->aliases;
  if (!aliases)
    return false;
  const Met *met = aliases->met.items + printer->next_alias;
  if (printer->next_alias == aliases->met.count || met->key.bits != position.bits)
    met = find(aliases, position);
  if (met)
    printer->next_alias = DUN_MAX(printer->next_alias, (size_t)(met - aliases->met.items) + 1);
  return print_name(printer, met);
}

static const void *next_index(const void *index) { return (const uint32_t *)index + 1; }

static void print_definition(DunPrinter *printer, const void *index) {
  const Met *met = &printer->aliases->met.items[*(const uint32_t *)index];
  print_name(printer, met);
  dun_print_literal(printer, " = ");
  if (dun_is_bare_position(met->key))
    dun_print_loc(printer, met->key, false);
  else
    dun_print_term_in_full(printer, dun_loc_held(met->key), DUN_TYPED);
  dun_print_char(printer, '\n');
  dun_print_flush_if_full(printer);
}

void dun_print_alias_definitions(DunPrinter *printer, bool deferred) {
  static const DunLines definitions = {next_index, print_definition};
  const DunAliasTable *aliases = printer->aliases;
  DUN_VECTOR(uint32_t) chosen = {0};
  for (size_t i = 0; aliases && i < aliases->defined.count; i++)
    if (aliases->met.items[aliases->defined.items[i]].deferred == deferred)
      DUN_PUSH(&chosen, aliases->defined.items[i]);
  if (chosen.count)
    dun_print_lines(printer, &definitions, chosen.items, chosen.items + chosen.count);
  dun_free(chosen.items);
}
