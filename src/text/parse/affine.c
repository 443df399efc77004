// Affine expressions, maps and integer sets.
#include "dunlin/ir/affine.h"
#include "text/parse/state.h"

// What the leaves of an expression are: declared identifiers, or else values.
typedef struct Leaves {
  Names identifiers;
  size_t dim_count, symbol_count;
  DunOperandNames *dims, *symbols;
} Leaves;

static DunAffine parse_sum(DunParser *parser, Leaves *leaves);

static DunAffine combine(DunParser *parser, const char *at, DunTermKind kind, DunAffine left,
                         DunAffine right) {
  return right ? dun_checked_term(parser, at, dun_affine_binary(kind, left, right)) : NULL;
}

static DunAffine negated(DunParser *parser, const char *at, DunAffine expr) {
  if (!expr)
    return NULL;
  return combine(parser, at, DUN_AFFINE_MUL, expr, dun_affine_constant(parser->context, -1));
}

// The list belongs to a hook, so `index` catches up with it. A list is known by its first name.
static size_t position_among(Names *index, const DunOperandNames *names, DunOperandName name) {
  if (index->entries.count &&
      (index->entries.count > names->count ||
       index->entries.items[0].key.text != value_key(names->items[0].name).text))
    pop_names(index, 0);
  for (size_t i = index->entries.count; i < names->count; i++)
    add_name(index, result_key(names->items[i]));
  const Name *found = find_name(index, result_key(name));
  return found ? (size_t)(found - index->entries.items) : names->count;
}

// A value stays the dimension or symbol that it was at first, however it is written later.
static DunAffine parse_value(DunParser *parser, Leaves *leaves, bool is_symbol) {
  DunOperandName name;
  if (!dun_parse_operand_name(parser, &name))
    return NULL;
  size_t dim = position_among(&parser->affine_dims, leaves->dims, name);
  size_t symbol = position_among(&parser->affine_symbols, leaves->symbols, name);
  if (dim == leaves->dims->count && symbol == leaves->symbols->count) {
    DunOperandNames *names = is_symbol ? leaves->symbols : leaves->dims;
    DUN_PUSH(names, name);
  }
  return dim < leaves->dims->count ? dun_affine_dim(parser->context, dim)
                                   : dun_affine_symbol(parser->context, symbol);
}

static DunAffine parse_identifier(DunParser *parser, Leaves *leaves) {
  DunText word = next_keyword(parser);
  const Name *name = find_name(&leaves->identifiers, key_of(word.data, word.size));
  if (!name) {
    dun_parse_error(parser, "'%.*s' is not a dimension or symbol here", SHOWN(word));
    return NULL;
  }
  move_to(parser, word.data + word.size);
  return name->term;
}

// integer | identifier | value | `symbol` `(` value `)` | `(` sum `)` | `-` operand
static DunAffine parse_operand(DunParser *parser, Leaves *leaves) {
  const char *start = parser->at;
  uint64_t number = 0;
  if (is(*start, DIGIT))
    return dun_parse_unsigned(parser, INT64_MAX, "an affine constant", &number)
               ? dun_affine_constant(parser->context, (int64_t)number)
               : NULL;
  if (leaves->dims && *start == '%')
    return parse_value(parser, leaves, false);
  if (leaves->dims && dun_accept(parser, "symbol")) {
    DunAffine symbol = need(parser, '(') ? parse_value(parser, leaves, true) : NULL;
    return symbol && need(parser, ')') ? symbol : NULL;
  }
  if (is(*start, LETTER))
    return parse_identifier(parser, leaves);
  if (!take(parser, '(') && !dun_accept(parser, "-")) {
    dun_expected(parser, "an affine expression");
    return NULL;
  }
  // The magnitude of the least constant is not a constant itself.
  if (*start == '-' && is(*parser->at, DIGIT))
    return dun_parse_unsigned(parser, (uint64_t)INT64_MAX + 1, "an affine constant", &number)
               ? dun_affine_constant(parser->context, (int64_t)-number)
               : NULL;
  if (!dun_enter_term(parser))
    return NULL;
  DunAffine inner = *start == '(' ? parse_sum(parser, leaves)
                                  : negated(parser, start, parse_operand(parser, leaves));
  parser->term_depth--;
  return inner && (*start == '-' || need(parser, ')')) ? inner : NULL;
}

static bool take_product_operator(DunParser *parser, DunTermKind *kind) {
  static const struct {
    const char *token;
    DunTermKind kind;
  } operators[] = {{"*", DUN_AFFINE_MUL},
                   {"mod", DUN_AFFINE_MOD},
                   {"floordiv", DUN_AFFINE_FLOOR_DIV},
                   {"ceildiv", DUN_AFFINE_CEIL_DIV}};
  for (size_t i = 0; i < DUN_COUNT(operators); i++)
    if (*parser->at == *operators[i].token && dun_accept(parser, operators[i].token)) {
      *kind = operators[i].kind;
      return true;
    }
  return false;
}

// operand ((`*` | `mod` | `floordiv` | `ceildiv`) operand)*
static DunAffine parse_product(DunParser *parser, Leaves *leaves) {
  DunAffine left = parse_operand(parser, leaves);
  DunTermKind kind;
  for (const char *at = parser->at; left && take_product_operator(parser, &kind); at = parser->at) {
    DunAffine right = parse_operand(parser, leaves);
    bool is_product = kind == DUN_AFFINE_MUL;
    if (right && !dun_affine_is_symbolic(right) && !(is_product && dun_affine_is_symbolic(left))) {
      dun_error_at(parser, at, "this is not affine: %s",
                   is_product ? "both factors use a dimension" : "the divisor uses a dimension");
      return NULL;
    }
    left = combine(parser, at, kind, left, right);
  }
  return left;
}

// product ((`+` | `-`) product)*
static DunAffine parse_sum(DunParser *parser, Leaves *leaves) {
  DunAffine left = parse_product(parser, leaves);
  for (const char *at = parser->at; left && (take(parser, '+') || dun_accept(parser, "-"));
       at = parser->at) {
    DunAffine right = parse_product(parser, leaves);
    left =
        combine(parser, at, DUN_AFFINE_ADD, left, *at == '-' ? negated(parser, at, right) : right);
  }
  return left;
}

DunAffine dun_parse_affine_of_values(DunParser *parser, DunOperandNames *dims,
                                     DunOperandNames *symbols) {
  Leaves leaves = {.dims = dims, .symbols = symbols};
  return parse_sum(parser, &leaves);
}

// ---- Maps and sets ----

static bool declare(DunParser *parser, Leaves *leaves, DunAffine leaf) {
  DunText word;
  if (!dun_accept_keyword(parser, &word))
    return dun_expected(parser, "an identifier");
  Key key = key_of(word.data, word.size);
  if (find_name(&leaves->identifiers, key))
    return dun_error_at(parser, word.data, "'%.*s' is declared twice", SHOWN(word));
  add_name(&leaves->identifiers, key)->term = leaf;
  return true;
}

static bool declare_dim(DunParser *parser, void *data) {
  Leaves *leaves = data;
  return declare(parser, leaves, dun_affine_dim(parser->context, leaves->dim_count++));
}

static bool declare_symbol(DunParser *parser, void *data) {
  Leaves *leaves = data;
  return declare(parser, leaves, dun_affine_symbol(parser->context, leaves->symbol_count++));
}

// `<` `(` identifiers? `)` (`[` identifiers? `]`)?
static bool parse_declarations(DunParser *parser, Leaves *leaves) {
  return need(parser, '<') && dun_parse_list(parser, "(", ")", declare_dim, leaves) &&
         (*parser->at != '[' || dun_parse_list(parser, "[", "]", declare_symbol, leaves));
}

static bool push_result(DunParser *parser, void *leaves) {
  DunAffine expr = parse_sum(parser, leaves);
  if (expr)
    DUN_PUSH(&parser->terms, expr);
  return expr != NULL;
}

// declarations `->` `(` sums? `)` `>`
DunAttr dun_parse_affine_map(DunParser *parser, DunType type) {
  Leaves leaves = {0};
  size_t base = parser->terms.count;
  bool good = parse_declarations(parser, &leaves) && dun_expect(parser, "->") &&
              dun_parse_list(parser, "(", ")", push_result, &leaves) && need(parser, '>');
  dun_free_name_table(&leaves.identifiers);
  if (!good)
    return NULL;
  return dun_affine_map(parser->context, leaves.dim_count, leaves.symbol_count,
                        pop_terms(parser, base));
}

typedef struct Set {
  Leaves leaves;
  DUN_VECTOR(bool) equalities;
} Set;

// sum (`>=` | `<=` | `==`) sum
static bool push_constraint(DunParser *parser, void *data) {
  Set *set = data;
  DunAffine left = parse_sum(parser, &set->leaves);
  if (!left)
    return false;
  const char *at = parser->at;
  if (!(take(parser, '>') || take(parser, '<') || take(parser, '=')) || !take(parser, '=')) {
    parser->at = at;
    return dun_expected(parser, "'>=', '<=' or '=='");
  }
  DunAffine right = parse_sum(parser, &set->leaves);
  if (!right)
    return false;
  DunAffine difference = combine(parser, at, DUN_AFFINE_ADD, *at == '<' ? right : left,
                                 negated(parser, at, *at == '<' ? left : right));
  DUN_PUSH(&parser->terms, difference);
  DUN_PUSH(&set->equalities, *at == '=');
  return difference != NULL;
}

// declarations `:` `(` constraints? `)` `>`
DunAttr dun_parse_integer_set(DunParser *parser, DunType type) {
  Set set = {0};
  size_t base = parser->terms.count;
  DunAttr attr = NULL;
  if (parse_declarations(parser, &set.leaves) && need(parser, ':') &&
      dun_parse_list(parser, "(", ")", push_constraint, &set) && need(parser, '>')) {
    if (!set.equalities.count) { // all points satisfy 0 == 0
      DUN_PUSH(&parser->terms, dun_affine_constant(parser->context, 0));
      DUN_PUSH(&set.equalities, true);
    }
    attr = dun_integer_set(parser->context, set.leaves.dim_count, set.leaves.symbol_count,
                           pop_terms(parser, base), set.equalities.items);
  }
  dun_free_name_table(&set.leaves.identifiers);
  dun_free(set.equalities.items);
  return attr;
}
