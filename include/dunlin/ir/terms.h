// Terms: the immutable, interned values that types, attributes and affine expressions are made of.
//
// A term is a descriptor, some child terms and some bytes. Equal terms of one context are the same
// pointer, and last as long as the context. A type may stand wherever an attribute may.
#ifndef DUNLIN_IR_TERMS_H
#define DUNLIN_IR_TERMS_H

#include "dunlin/ir/context.h"

DUN_BEGIN

// clang-format off
typedef enum DunTermKind {
  // Types: see types.h.
  DUN_TYPE_DIALECT, DUN_TYPE_OPAQUE, DUN_TYPE_INTEGER, DUN_TYPE_INDEX, DUN_TYPE_FLOAT,
  DUN_TYPE_NONE, DUN_TYPE_TOKEN, DUN_TYPE_COMPLEX, DUN_TYPE_TUPLE, DUN_TYPE_FUNCTION,
  DUN_TYPE_VECTOR, DUN_TYPE_TENSOR, DUN_TYPE_UNRANKED_TENSOR, DUN_TYPE_MEMREF,
  DUN_TYPE_UNRANKED_MEMREF,
  // Attributes: see attributes.h.
  DUN_ATTR_DIALECT, DUN_ATTR_OPAQUE, DUN_ATTR_UNIT, DUN_ATTR_INTEGER, DUN_ATTR_FLOAT,
  DUN_ATTR_STRING, DUN_ATTR_SYMBOL, DUN_ATTR_ARRAY, DUN_ATTR_DICTIONARY, DUN_ATTR_DENSE_ARRAY,
  DUN_ATTR_DENSE, DUN_ATTR_DENSE_STRINGS, DUN_ATTR_DENSE_RESOURCE, DUN_ATTR_SPARSE,
  DUN_ATTR_DISTINCT, DUN_ATTR_STRIDED, DUN_ATTR_AFFINE_MAP, DUN_ATTR_INTEGER_SET,
  // Locations, which are attributes too: see location.h.
  DUN_LOC_UNKNOWN, DUN_LOC_FILE, DUN_LOC_NAME, DUN_LOC_CALL_SITE, DUN_LOC_FUSED,
  // Affine expressions: see affine.h.
  DUN_AFFINE_ADD, DUN_AFFINE_MUL, DUN_AFFINE_MOD, DUN_AFFINE_FLOOR_DIV, DUN_AFFINE_CEIL_DIV,
  DUN_AFFINE_CONSTANT, DUN_AFFINE_DIM, DUN_AFFINE_SYMBOL,
  DUN_TERM_KINDS
} DunTermKind;
// clang-format on

typedef struct DunTerms {
  const DunAttr *items;
  size_t count;
} DunTerms;
static inline DunTerms dun_terms(const DunAttr *items, size_t count) {
  DunTerms terms = {items, count};
  return terms;
}
#define DUN_TERMS(...)                                                                             \
  dun_terms(DUN_ARRAY(DunAttr, __VA_ARGS__), DUN_ARRAY_COUNT(DunAttr, __VA_ARGS__))
#define DUN_NO_TERMS dun_terms(NULL, 0)
typedef DUN_VECTOR(DunAttr) DunTermVector;

// One interface of an op, type, attribute or dialect. Any DunInterface's address is a key, so users
// add interfaces by defining one. `methods` points to the struct that the interface documents.
typedef struct DunInterface {
  const char *name;
} DunInterface;
typedef struct DunImplementation {
  const DunInterface *interface;
  const void *methods;
} DunImplementation;
#define DUN_IMPLEMENTS(...) ((const DunImplementation[]){__VA_ARGS__, {NULL, NULL}})
static inline const void *dun_find_methods(const DunImplementation *list, const DunInterface *key) {
  for (; list && list->interface; list++)
    if (list->interface == key)
      return list->methods;
  return NULL;
}

typedef struct DunEnumCase {
  const char *name;
  uint64_t value;
} DunEnumCase;
#define DUN_CASES(...) ((const DunEnumCase[]){__VA_ARGS__, {NULL, 0}})

typedef struct DunEnum {
  const DunEnumCase *cases;
  // Set if the cases are bits that combine, to what is printed between them: "," or ", ". A case
  // of several bits is printed in preference to its parts.
  const char *separator;
} DunEnum;

// A dialect's type or attribute.
typedef struct DunTermDef {
  const char *name; // "async.value"
  const char *summary;
  DunTermKind kind; // DUN_TYPE_DIALECT or DUN_ATTR_DIALECT
  // What follows the name, usually `<...>`. A term with no parameters needs neither hook, and nor
  // does an enum, which is written `<case>`. `parse` returns NULL after reporting an error.
  DunAttr (*parse)(DunParser *parser, const struct DunTermDef *def);
  void (*print)(DunPrinter *printer, DunAttr term);
  const DunEnum *enumeration;
  // Says what is wrong with a term, or returns NULL.
  const char *(*problem)(DunAttr term);
  const DunImplementation *interfaces;
} DunTermDef;

// What a term is or holds at any depth, so that a search can skip the rest.
enum {
  DUN_HOLDS_ALIAS = 1, // an affine map, an integer set, a location, a distinct, or a large tuple
  DUN_HOLDS_SYMBOL = 2,
  DUN_HOLDS_RESOURCE = 4,
  DUN_HOLDS_DIM = 8,
  DUN_HOLDS_RISKY_DIVISION = 16, // an affine one, by anything but a positive constant
};

enum { DUN_LONGEST_PLAIN_TUPLE = 16 }; // as upstream, a longer one gets an alias

// What any of the context's terms holds.
unsigned dun_context_holds(DunContext *context);

// The children follow this header, and the bytes follow them, aligned to 8 and with a NUL after.
typedef struct DunTerm {
  const DunTermDef *def; // NULL for builtin terms
  DunContext *context;
  const char *text;                   // private to the printer
  const struct DunTerm *first_holder; // private to interning
  size_t size;                        // of the bytes
  uint32_t count;                     // of the children

  uint32_t weight; // its terms, and 64ths of their bytes, if nothing is shared; saturating
  uint16_t depth;  // how deeply they nest, saturating
  uint8_t kind;    // a DunTermKind
  uint8_t holds;
} DunTerm;

// Parsers refuse a term that nests deeper, so code may recurse over terms.
enum { DUN_MAX_TERM_DEPTH = 1000 };

// Interns a dialect's term. Children may be NULL. The bytes must have no undefined padding.
DunAttr dun_term(DunContext *context, const DunTermDef *def, DunTerms children, const void *bytes,
                 size_t size);
// The same for a builtin term. Prefer the constructors, which put it in normal form.
DunAttr dun_builtin_term(DunContext *context, DunTermKind kind, DunTerms children,
                         const void *bytes, size_t size);

static inline DunTerms dun_children(DunAttr term) {
  return dun_terms((const DunAttr *)(term + 1), term->count);
}
static inline DunAttr dun_child(DunAttr term, size_t index) {
  return dun_children(term).items[index];
}
static inline size_t dun_children_size(size_t count) {
  return (count * sizeof(DunAttr) + 7) & ~(size_t)7;
}
static inline const void *dun_term_bytes(DunAttr term) {
  return (const char *)(term + 1) + dun_children_size(term->count);
}
static inline int64_t dun_term_number(DunAttr term, size_t index) {
  return ((const int64_t *)dun_term_bytes(term))[index];
}

// These accept NULL, and say no.
static inline bool dun_has_kind(DunAttr term, DunTermKind kind) {
  return term && term->kind == kind;
}
static inline bool dun_term_is(DunAttr term, const DunTermDef *def) {
  return term && term->def == def;
}
static inline bool dun_is_type(DunAttr term) { return term && term->kind < DUN_ATTR_DIALECT; }
static inline bool dun_is_location(DunAttr term) {
  return term && term->kind >= DUN_LOC_UNKNOWN && term->kind <= DUN_LOC_FUSED;
}
static inline const void *dun_term_methods(DunAttr term, const DunInterface *interface) {
  return term->def ? dun_find_methods(term->def->interfaces, interface) : NULL;
}

// Constructors check nothing. This says what is wrong with a term (not its children), or is NULL.
const char *dun_term_problem(DunAttr term);

DunAttr dun_with_child(DunAttr term, size_t index, DunAttr child);
// Rebuilds a term from the leaves up. `replace` sees each term before its children, and returns
// what should stand in its place, or NULL to go into it.
DunAttr dun_term_replace(DunAttr term, DunAttr (*replace)(void *data, DunAttr term), void *data);

// A named type that refers to itself is interned by its name alone, and then given its body once.
// False if it already has another. A body may also keep what has been worked out from a large term.
bool dun_set_term_body(DunAttr term, DunAttr body);
DunAttr dun_term_body(DunAttr term);

// The descriptor of a type (DUN_TYPE_DIALECT) or attribute (DUN_ATTR_DIALECT) by its full name.
const DunTermDef *dun_find_term_def(DunContext *context, DunTermKind kind, DunText name);

// Enums. dun_enum_value also reads an enum that is stored as a plain integer attribute.
DunAttr dun_enum_attr(DunContext *context, const DunTermDef *def, uint64_t value);
static inline uint64_t dun_enum_value(DunAttr attr) { return (uint64_t)dun_term_number(attr, 0); }
const DunEnumCase *dun_enum_case_named(const DunEnum *enumeration, DunText name);
const DunEnumCase *dun_enum_case_of(const DunEnum *enumeration, uint64_t value);

DUN_END
#endif
