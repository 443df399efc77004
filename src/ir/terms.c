// Interning terms, and what can be done to any of them.
#include "dunlin/ir/affine.h"
#include "ir/context.h"

typedef struct Key {
  const DunTermDef *def;
  DunTermKind kind;
  DunTerms children;
  const void *bytes;
  size_t size;
} Key;

static inline bool matches(const void *item, const void *data) {
  const Key *key = data;
  DunAttr term = item;
  if (term->kind != key->kind || term->def != key->def || term->size != key->size ||
      term->count != key->children.count)
    return false;
  for (size_t i = 0; i < term->count; i++)
    if (dun_child(term, i) != key->children.items[i])
      return false;
  return !key->size || memcmp(dun_term_bytes(term), key->bytes, key->size) == 0;
}

static bool has_safe_divisor(DunAffine division) {
  int64_t divisor;
  return division->count == 2 && dun_affine_right(division) &&
         dun_affine_is_by(division, division->kind, &divisor) && divisor > 0;
}

static uint8_t own_holdings(DunAttr term) {
  switch (term->kind) {
  case DUN_ATTR_AFFINE_MAP:
  case DUN_ATTR_INTEGER_SET:
  case DUN_ATTR_DISTINCT:
    return DUN_HOLDS_ALIAS;
  case DUN_TYPE_TUPLE:
    return term->count > DUN_LONGEST_PLAIN_TUPLE ? DUN_HOLDS_ALIAS : 0;
  case DUN_ATTR_SYMBOL:
    return DUN_HOLDS_SYMBOL;
  case DUN_AFFINE_DIM:
    return DUN_HOLDS_DIM;
  case DUN_AFFINE_MOD:
  case DUN_AFFINE_FLOOR_DIV:
  case DUN_AFFINE_CEIL_DIV:
    return has_safe_divisor(term) ? 0 : DUN_HOLDS_RISKY_DIVISION;
  case DUN_ATTR_DENSE_RESOURCE:
    return DUN_HOLDS_RESOURCE;
  default:
    return dun_is_location(term) ? DUN_HOLDS_ALIAS : 0;
  }
}

unsigned dun_context_holds(DunContext *context) { return context->holds; }

static DunAttr create(DunContext *context, const Key *key) {
  size_t count = key->children.count;
  size_t size = sizeof(DunTerm) + dun_children_size(count) + key->size / 8 * 8;
  DunTerm *term = dun_heap_keep(&context->heap, size + 8);
  memset((char *)term + size, 0, 8); // the bytes end in this word, and zeros follow them
  *term = (DunTerm){key->def, context, .size = key->size, .count = (uint32_t)count,
                    .kind = (uint8_t)key->kind};
  uint64_t weight = 1 + key->size / 64, depth = 0;
  for (size_t i = 0; i < count; i++) {
    DunAttr child = ((DunAttr *)(term + 1))[i] = key->children.items[i];
    if (child) {
      weight += child->weight;
      depth = DUN_MAX(depth, child->depth);
      term->holds |= child->holds;
    }
  }
  term->holds |= own_holdings(term);
  term->weight = (uint32_t)DUN_MIN(weight, UINT32_MAX);
  term->depth = (uint16_t)DUN_MIN(depth + 1, UINT16_MAX);
  if (term->holds & ~dun_context_holds(context))
    context->holds |= term->holds;
  if (key->size)
    memcpy((void *)dun_term_bytes(term), key->bytes, key->size);
  return term;
}

// `made` is a term for the key, or NULL to make one if there is none.
static DunAttr intern_in_table(DunContext *context, const Key *key, DunAttr made) {
  uint64_t mixed = dun_hash_word(key->kind, (uintptr_t)key->def);
  for (size_t i = 0; i < key->children.count; i++)
    mixed = dun_hash_word((uintptr_t)key->children.items[i], mixed);
  uint32_t hash = dun_table_hash(dun_hash_bytes(key->bytes, key->size, mixed));
  DunAttr term = dun_table_find(&context->terms, hash, matches, key);
  if (term)
    return term;
  // Made outside the lock, to keep that short. A thread that loses the race wastes its copy.
  made = made ? made : create(context, key);
  pthread_mutex_lock(&context->lock);
  term = dun_table_find(&context->terms, hash, matches, key);
  if (!term)
    dun_table_insert(&context->terms, hash, term = made);
  pthread_mutex_unlock(&context->lock);
  return term;
}

static DunTerm *deepest_child(const Key *key) {
  DunAttr deepest = NULL;
  for (size_t i = 0; i < key->children.count; i++) {
    DunAttr child = key->children.items[i];
    deepest = child && (!deepest || child->depth >= deepest->depth) ? child : deepest;
  }
  return (DunTerm *)deepest;
}

// The first term to be built on a child is kept by that child, and only the others by the table.
// Most new terms hold another new one, and so cost no hash, no lock and no cache miss.
static DunAttr intern(DunContext *context, const Key *key) {
  DunTerm *child = deepest_child(key);
  if (!child)
    return intern_in_table(context, key, NULL);
  DunAttr first = __atomic_load_n(&child->first_holder, __ATOMIC_ACQUIRE);
  DunAttr made = first ? NULL : create(context, key);
  if (made && __atomic_compare_exchange_n(&child->first_holder, &first, made, false,
                                          __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE))
    return made;
  return matches(first, key) ? first : intern_in_table(context, key, made);
}

DunAttr dun_term(DunContext *context, const DunTermDef *def, DunTerms children, const void *bytes,
                 size_t size) {
  return intern(context, &(Key){def, def->kind, children, bytes, size});
}

DunAttr dun_builtin_term(DunContext *context, DunTermKind kind, DunTerms children,
                         const void *bytes, size_t size) {
  return intern(context, &(Key){NULL, kind, children, bytes, size});
}

// ---- Replacing ----

static DunAttr with_children(DunAttr term, DunAttr *children) {
  DunTerms all = dun_terms(children, term->count);
  switch (term->kind) {
  case DUN_TYPE_MEMREF:
    return dun_memref_type(dun_shape(term), children[0], children[1], children[2]);
  case DUN_TYPE_UNRANKED_MEMREF:
    return dun_unranked_memref_type(children[0], children[2]);
  case DUN_ATTR_DICTIONARY:
    return dun_dictionary_attr(term->context, (DunEntry *)children, term->count / 2);
  default:
    return intern(term->context,
                  &(Key){term->def, term->kind, all, dun_term_bytes(term), term->size});
  }
}

static DunAttr *copy_children(DunAttr term) {
  size_t size = term->count * sizeof(DunAttr);
  return memcpy(dun_allocate(size), dun_children(term).items, size);
}

DunAttr dun_with_child(DunAttr term, size_t index, DunAttr child) {
  DunAttr *children = copy_children(term);
  children[index] = child;
  term = with_children(term, children);
  dun_free(children);
  return term;
}

DunAttr dun_term_replace(DunAttr term, DunAttr (*replace)(void *data, DunAttr term), void *data) {
  DunAttr replacement = replace(data, term);
  if (replacement)
    return replacement;
  DunAttr *children = NULL;
  for (size_t i = 0; i < term->count; i++) {
    DunAttr old = dun_child(term, i), child = old ? dun_term_replace(old, replace, data) : NULL;
    if (child != old && !children)
      children = copy_children(term);
    if (children)
      children[i] = child;
  }
  replacement = children ? with_children(term, children) : term;
  dun_free(children);
  return replacement;
}

// ---- Bodies ----

typedef struct Body {
  DunAttr term, body;
} Body;

static bool is_body_of(const void *body, const void *term) {
  return ((const Body *)body)->term == term;
}

static uint32_t address_hash(DunAttr term) {
  return dun_table_hash(dun_hash_word((uintptr_t)term, 0));
}

static DunAttr find_body(DunAttr term) {
  const Body *found = dun_table_find(&term->context->bodies, address_hash(term), is_body_of, term);
  return found ? found->body : NULL;
}

// Gives the term `body` if it has none, and returns what it then has.
static DunAttr settle_body(DunAttr term, DunAttr body) {
  DunContext *context = term->context;
  pthread_mutex_lock(&context->lock);
  DunAttr known = find_body(term);
  if (!known && body) {
    Body *added = dun_context_allocate(context, sizeof *added);
    *added = (Body){term, known = body};
    dun_table_insert(&context->bodies, address_hash(term), added);
  }
  pthread_mutex_unlock(&context->lock);
  return known;
}

bool dun_set_term_body(DunAttr term, DunAttr body) { return settle_body(term, body) == body; }

DunAttr dun_term_body(DunAttr term) {
  DunAttr body = find_body(term);
  return body ? body : settle_body(term, NULL);
}

// ---- Enums ----

DunAttr dun_enum_attr(DunContext *context, const DunTermDef *def, uint64_t value) {
  return dun_term(context, def, DUN_NO_TERMS, &value, sizeof value);
}

const DunEnumCase *dun_enum_case_named(const DunEnum *enumeration, DunText name) {
  for (const DunEnumCase *each = enumeration->cases; each->name; each++)
    if (dun_text_is(name, each->name))
      return each;
  return NULL;
}

const DunEnumCase *dun_enum_case_of(const DunEnum *enumeration, uint64_t value) {
  for (const DunEnumCase *each = enumeration->cases; each->name; each++)
    if (each->value == value)
      return each;
  return NULL;
}
