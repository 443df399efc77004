// Chooses the names of values, as upstream does.
#include "text/print/printer.h"

#include <stdio.h>

// ---- Tables ----

enum { FIRST_BUCKETS = 512 };

static void link_entry(DunNameTable *table, size_t index) {
  DunName *entry = &table->entries.items[index];
  uint32_t *bucket = &table->buckets[dun_name_bucket(table, entry->key)];
  entry->next = *bucket;
  *bucket = (uint32_t)index + 1;
}

static void resize_table(DunNameTable *table, size_t buckets) {
  dun_free(table->buckets);
  table->buckets = dun_allocate_zeroed(buckets, sizeof *table->buckets);
  table->mask = buckets - 1;
  for (size_t i = 0; i < table->entries.count; i++)
    link_entry(table, i);
}

static inline void add_entry(DunNameTable *table, DunName entry) {
  if (DUN_UNLIKELY(2 * table->entries.count > table->mask))
    resize_table(table, 4 * (table->mask + 1));
  DUN_PUSH(&table->entries, entry);
  link_entry(table, table->entries.count - 1);
}

static void shrink_table(DunNameTable *table, size_t count) {
  for (size_t i = table->entries.count; i > count; i--) {
    const DunName *entry = &table->entries.items[i - 1];
    table->buckets[dun_name_bucket(table, entry->key)] = entry->next;
  }
  table->entries.count = count;
}

// ---- Spelling one name, at the end of the text ----

static inline void put_number(DunNames *names, char before, uint32_t number) {
  DUN_RESERVE(&names->text, 2 * (size_t)DUN_PADDING);
  char *at = names->text.items + names->text.count;
  *at = before;
  names->text.count += 1 + dun_write_digits(at + 1, number);
}

// Takes the name that is spelt from `start` on, unless it is taken already.
static bool take_name(DunNames *names, size_t start) {
  DunText text = dun_text_of(names->text.items + start, names->text.count - start);
  uint64_t key = dun_hash_bytes(text.data, text.size, 0);
  for (const DunNames *owner = names; owner; owner = owner->outer) {
    const DunNameTable *table = &owner->taken;
    for (uint32_t at = table->buckets[dun_name_bucket(table, key)]; at;) {
      const DunName *name = &table->entries.items[at - 1];
      if (name->key == key &&
          dun_text_equal(text, dun_text_of(owner->text.items + name->text, name->size)))
        return false;
      at = name->next;
    }
  }
  add_entry(&names->taken, (DunName){key, .text = start, .size = text.size});
  return true;
}

static void make_unique(DunNames *names, size_t start, DunCounters *counters) {
  for (size_t end = names->text.count; !take_name(names, start);) {
    names->text.count = end;
    put_number(names, '_', counters->conflict++);
  }
}

static void put_hint(DunNames *names, DunText hint, DunCounters *counters) {
  DunBuffer *text = &names->text;
  size_t start = text->count;
  DUN_RESERVE(text, 2 * hint.size + 2 + DUN_PADDING);
  char *at = text->items + start;
  *at++ = '%';
  if (hint.data[0] >= '0' && hint.data[0] <= '9')
    *at++ = '_';
  for (size_t i = 0; i < hint.size; i++) {
    char c = hint.data[i];
    if (dun_is_keyword_character(c) || c == '-')
      *at++ = c;
    else if (c == ' ')
      *at++ = '_';
    else
      at += snprintf(at, 3, "%X", (unsigned char)c);
  }
  text->count = (size_t)(at - text->items);
  make_unique(names, start, counters);
}

static inline void give_name(DunNames *names, const DunValue *value, size_t start, size_t group) {
  add_entry(&names->values, (DunName){(uintptr_t)value, .text = start,
                                      .size = names->text.count - start, .group = group});
}

// ---- Names in locations ----

static DunText first_name_in(DunAttr location) {
  DunText name = dun_text("");
  if (dun_has_kind(location, DUN_LOC_NAME))
    return dun_string_value(dun_child(location, 0));
  for (size_t i = 0; dun_is_location(location) && i < location->count && !name.size; i++)
    name = first_name_in(dun_child(location, i));
  return name;
}

// The name that a value takes from its location, which may be empty.
static inline DunText located_name(const DunNames *names, const DunValue *value) {
  return names->location_names ? first_name_in(dun_loc_held(dun_value_loc(value))) : dun_text("");
}

// ---- Results ----

// Gives the name that is spelt from `start` on to a run of results, as `%name#0` and so on.
static void name_group(DunNames *names, const DunOp *op, DunSpan span, size_t start) {
  if (span.count == 1) {
    give_name(names, dun_result(op, span.first), start, 1);
    return;
  }
  size_t stem = start, size = names->text.count - start;
  for (uint32_t i = 0; i < span.count; i++) {
    if (i) {
      start = names->text.count;
      DUN_RESERVE(&names->text, size);
      dun_put_bytes(&names->text, names->text.items + stem, size);
    }
    put_number(names, '#', i);
    give_name(names, dun_result(op, span.first + i), start, span.count);
  }
}

// The name that an op suggests for a result, which may be empty.
static DunText hint_for(DunNames *names, const DunOp *op, size_t index) {
  const DunOpDef *def = dun_def(op);
  names->hint.count = 0;
  if (def->name_result)
    def->name_result(op, index, &names->hint);
  for (size_t group = 0; !names->hint.count && group < op->info->results.count; group++) {
    DunSpan span = dun_result_group(op, group);
    if (def->results[group].hint && span.count && span.first == index)
      return dun_text(def->results[group].hint);
  }
  return dun_buffer_text(&names->hint);
}

// A result with a hint starts a group, and the others join the group before them.
static void name_hinted_results(DunNames *names, const DunOp *op, DunCounters *counters) {
  size_t first = 0, start = names->text.count;
  for (size_t i = 0; i < dun_result_count(op); i++) {
    DunText hint = names->generic ? dun_text("") : hint_for(names, op, i);
    DunText located = located_name(names, dun_result(op, i));
    if (located.size && (hint.size || !i))
      hint = located;
    if (hint.size && i) {
      name_group(names, op, dun_span(first, i - first), start);
      first = i;
      start = names->text.count;
    }
    if (hint.size)
      put_hint(names, hint, counters);
    else if (!i)
      put_number(names, '%', counters->value++);
  }
  name_group(names, op, dun_span(first, dun_result_count(op) - first), start);
}

static inline void name_results(DunNames *names, const DunOp *op, DunCounters *counters) {
  if (!dun_result_count(op))
    return;
  if (names->location_names || (!names->generic && dun_syntax_of(op->info)->hinted)) {
    name_hinted_results(names, op, counters);
    return;
  }
  size_t start = names->text.count;
  put_number(names, '%', counters->value++);
  if (dun_result_count(op) == 1)
    give_name(names, dun_result(op, 0), start, 1);
  else
    name_group(names, op, dun_all_results(op), start);
}

// ---- Regions ----

static void name_arguments(DunNames *names, const DunBlock *block, DunCounters *counters) {
  for (size_t i = 0; i < dun_argument_count(block); i++) {
    size_t start = names->text.count;
    DunText located = located_name(names, dun_argument(block, i));
    if (located.size) {
      counters->argument += !dun_previous_block(block);
      put_hint(names, located, counters);
    } else if (dun_previous_block(block)) {
      put_number(names, '%', counters->value++);
    } else {
      dun_put(&names->text, "%ar");
      put_number(names, 'g', counters->argument++);
      if (!names->generic || names->location_names)
        make_unique(names, start, counters);
    }
    give_name(names, dun_argument(block, i), start, 1);
  }
}

static const DunNames *outermost(const DunNames *names) {
  while (names->outer)
    names = names->outer;
  return names;
}

void dun_names_open(DunNames *names, const DunRegion *region) {
  DunNameScope scope = {region, names->values.entries.count, names->taken.entries.count,
                        names->text.count, DUN_LAST(&names->scopes).counters};
  const DunNames *root = outermost(names);
  if (root == names || !root->complete) {
    const DunMapEntry *first = names->generic ? dun_map_find(&root->regions, region) : NULL;
    if (first)
      scope.counters = root->firsts.items[first->number];
    DUN_EACH_BLOCK (block, region) {
      name_arguments(names, block, &scope.counters);
      DUN_EACH_OP (op, block) {
        dun_prefetch_ahead(op);
        name_results(names, op, &scope.counters);
      }
    }
  }
  DUN_PUSH(&names->scopes, scope);
}

void dun_names_close(DunNames *names, size_t depth) {
  if (names->scopes.count <= depth)
    return;
  const DunNameScope *scope = &names->scopes.items[depth];
  names->scopes.count = depth;
  shrink_table(&names->taken, scope->taken);
  if (names->complete)
    return;
  shrink_table(&names->values, scope->values);
  names->text.count = scope->text;
}

void dun_names_rename(DunNames *names, const DunValue *value, DunText name) {
  size_t start = names->text.count;
  dun_put_text(&names->text, name);
  DUN_RESERVE(&names->text, DUN_PADDING);
  give_name(names, value, start, 1);
}

// ---- Whole ops ----

typedef struct Pending {
  const DunRegion *region;
  size_t depth;
} Pending;
typedef DUN_VECTOR(Pending) PendingStack;

static inline void push_regions(PendingStack *stack, const DunOp *op, size_t depth) {
  DUN_EACH_REGION (region, op)
    if (dun_entry_block(region))
      DUN_PUSH(stack, (Pending){region, depth});
}

// Generic form numbers a region, and then those that it holds, last first.
static void count_regions(DunNames *names, const DunOp *root, DunCounters counters) {
  PendingStack stack = {0};
  push_regions(&stack, root, 0);
  while (stack.count) {
    const DunRegion *region = DUN_POP(&stack).region;
    dun_map_at(&names->regions, region)->number = names->firsts.count;
    DUN_PUSH(&names->firsts, counters);
    DUN_EACH_BLOCK (block, region) {
      if (!dun_previous_block(block))
        counters.argument += dun_argument_count(block);
      for (size_t i = 0; dun_previous_block(block) && i < dun_argument_count(block); i++)
        counters.value += !located_name(names, dun_argument(block, i)).size;
      DUN_EACH_OP (op, block) {
        dun_prefetch_ahead(op);
        counters.value += dun_result_count(op) && !located_name(names, dun_result(op, 0)).size;
        push_regions(&stack, op, 0);
      }
    }
  }
  dun_free(stack.items);
}

static void start_tables(DunNames *names, DunCounters counters) {
  resize_table(&names->values, FIRST_BUCKETS);
  resize_table(&names->taken, FIRST_BUCKETS);
  DUN_PUSH(&names->scopes, (DunNameScope){.counters = counters});
}

void dun_names_start(DunNames *names, const DunOp *root, const DunPrintOptions *options) {
  DunCounters counters = {0};
  names->generic = options->generic;
  names->location_names = options->location_names;
  start_tables(names, counters);
  name_results(names, root, &counters);
  if (names->generic)
    count_regions(names, root, counters);
}

void dun_names_complete(DunNames *names, const DunOp *root, const DunPrintOptions *options) {
  dun_names_start(names, root, options);
  names->complete = true;
  PendingStack stack = {0};
  push_regions(&stack, root, 1);
  while (stack.count) {
    Pending next = DUN_POP(&stack);
    dun_names_close(names, next.depth);
    dun_names_open(names, next.region);
    DUN_EACH_BLOCK (block, next.region)
      DUN_EACH_OP (op, block)
        push_regions(&stack, op, next.depth + 1);
  }
  dun_free(stack.items);
}

void dun_names_extend(DunNames *names, const DunNames *outer) {
  names->outer = outer;
  names->generic = outer->generic;
  names->location_names = outer->location_names;
  start_tables(names, DUN_LAST(&outer->scopes).counters);
}

void dun_names_free(DunNames *names) {
  dun_free(names->values.entries.items);
  dun_free(names->values.buckets);
  dun_free(names->taken.entries.items);
  dun_free(names->taken.buckets);
  dun_free(names->text.items);
  dun_free(names->hint.items);
  dun_free(names->scopes.items);
  dun_map_free(&names->regions);
  dun_free(names->firsts.items);
}
