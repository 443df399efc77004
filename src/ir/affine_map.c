// Affine maps and integer sets, and substitution in them.
#include "dunlin/ir/affine.h"
#include "ir/context.h"

// ---- Building ----

DunAttr dun_affine_map(DunContext *context, size_t dims, size_t symbols, DunTerms results) {
  int64_t inputs[] = {(int64_t)dims, (int64_t)symbols};
  return dun_builtin_term(context, DUN_ATTR_AFFINE_MAP, results, inputs, sizeof inputs);
}

DunAttr dun_minor_identity_map(DunContext *context, size_t dims, size_t results) {
  DunTermVector exprs = {0};
  for (size_t i = dims - results; i < dims; i++)
    DUN_PUSH(&exprs, dun_affine_dim(context, i));
  DunAttr map = dun_affine_map(context, dims, 0, dun_terms(exprs.items, exprs.count));
  dun_free(exprs.items);
  return map;
}

DunAttr dun_identity_map(DunContext *context, size_t dims) {
  return dun_minor_identity_map(context, dims, dims);
}

static DunAttr make_constant_map(DunContext *context, int64_t value) {
  DunAffine result = dun_affine_constant(context, value);
  return dun_affine_map(context, 0, 0, dun_terms(&result, 1));
}

DunAttr dun_constant_map(DunContext *context, int64_t value) {
  if (value < 0 || value >= DUN_SMALL_LEAVES)
    return make_constant_map(context, value);
  return DUN_CACHED(context->constant_maps[value], make_constant_map(context, value));
}

// The kinds of the constraints come from `equalities`, or else from the set `model`.
static DunAttr make_set(DunContext *context, size_t dims, size_t symbols, DunTerms constraints,
                        const bool *equalities, DunAttr model) {
  size_t size = (2 + constraints.count) * sizeof(int64_t);
  int64_t *numbers = dun_allocate(size);
  numbers[0] = (int64_t)dims;
  numbers[1] = (int64_t)symbols;
  for (size_t i = 0; i < constraints.count; i++)
    numbers[2 + i] = model ? dun_is_equality(model, i) : equalities[i];
  DunAttr set = dun_builtin_term(context, DUN_ATTR_INTEGER_SET, constraints, numbers, size);
  dun_free(numbers);
  return set;
}

DunAttr dun_integer_set(DunContext *context, size_t dims, size_t symbols, DunTerms constraints,
                        const bool *equalities) {
  return make_set(context, dims, symbols, constraints, equalities, NULL);
}

DunAttr dun_empty_set(DunContext *context, size_t dims, size_t symbols) {
  DunAffine one = dun_affine_constant(context, 1);
  return dun_integer_set(context, dims, symbols, dun_terms(&one, 1), (const bool[]){true});
}

DunAttr dun_affine_like(DunAttr model, size_t dims, size_t symbols, DunTerms exprs) {
  return model->kind == DUN_ATTR_AFFINE_MAP
             ? dun_affine_map(model->context, dims, symbols, exprs)
             : make_set(model->context, dims, symbols, exprs, NULL, model);
}

// ---- Questions ----

static bool gives_last_dims(DunAttr map) {
  size_t dims = dun_dim_count(map);
  for (size_t i = 0; i < map->count; i++) {
    DunAffine result = dun_child(map, i);
    if (result->kind != DUN_AFFINE_DIM ||
        (size_t)dun_affine_number(result) + map->count != dims + i)
      return false;
  }
  return true;
}

bool dun_is_identity_map(DunAttr map) {
  return map->count == dun_dim_count(map) && gives_last_dims(map);
}

bool dun_is_minor_identity_map(DunAttr map) {
  return dun_symbol_count(map) == 0 && gives_last_dims(map);
}

bool dun_is_projected_permutation(DunAttr map) {
  DunMap seen = {0};
  bool distinct = dun_symbol_count(map) == 0;
  for (size_t i = 0; distinct && i < map->count; i++)
    distinct = dun_child(map, i)->kind == DUN_AFFINE_DIM && dun_map_add(&seen, dun_child(map, i));
  dun_map_free(&seen);
  return distinct;
}

bool dun_is_constant_map(DunAttr map, int64_t *value) {
  if (map->count != 1 || !dun_affine_is_constant(dun_child(map, 0)))
    return false;
  *value = dun_affine_number(dun_child(map, 0));
  return true;
}

bool dun_affine_uses(DunAttr term, DunAffine part) {
  for (size_t i = 0; i < term->count; i++)
    if (dun_affine_uses(dun_child(term, i), part))
      return true;
  return term == part;
}

static void mark_used(DunAttr map, DunAttr term, bool *used) {
  if (term->kind == DUN_AFFINE_DIM || term->kind == DUN_AFFINE_SYMBOL)
    used[dun_input_position(map, term)] = true;
  for (size_t i = 0; i < term->count; i++)
    mark_used(map, dun_child(term, i), used);
}

void dun_mark_used_inputs(DunAttr map, bool *used) { mark_used(map, map, used); }

// ---- Substitution ----

typedef DunAffine Replace(void *data, DunAffine part);

static DunAffine rewrite_expr(DunAffine expr, Replace *replace, void *data) {
  DunAffine replacement = replace(data, expr);
  if (replacement || !dun_affine_is_binary(expr))
    return replacement ? replacement : expr;
  DunAffine left = rewrite_expr(dun_affine_left(expr), replace, data);
  DunAffine right = rewrite_expr(dun_affine_right(expr), replace, data);
  bool same = left == dun_affine_left(expr) && right == dun_affine_right(expr);
  return same ? expr : dun_affine_binary(expr->kind, left, right);
}

DunAttr dun_affine_rewrite(DunAttr term, Replace *replace, void *data) {
  if (term->kind >= DUN_AFFINE_ADD)
    return rewrite_expr(term, replace, data);
  DunAffine *exprs = NULL; // a copy, once one has changed
  for (size_t i = 0; i < term->count; i++) {
    DunAffine expr = rewrite_expr(dun_child(term, i), replace, data);
    if (expr == dun_child(term, i))
      continue;
    if (!exprs) {
      size_t size = term->count * sizeof *exprs;
      exprs = memcpy(dun_allocate(size), dun_children(term).items, size);
    }
    exprs[i] = expr;
  }
  if (exprs)
    term = dun_affine_like(term, dun_dim_count(term), dun_symbol_count(term),
                           dun_terms(exprs, term->count));
  dun_free(exprs);
  return term;
}

static DunAffine replace_one(void *data, DunAffine part) {
  const DunAffine *pair = data;
  return part == pair[0] ? pair[1] : NULL;
}

DunAttr dun_affine_replace(DunAttr term, DunAffine part, DunAffine replacement) {
  DunAffine pair[] = {part, replacement};
  return dun_affine_rewrite(term, replace_one, pair);
}

static DunAffine substitute_leaf(void *data, DunAffine part) {
  if (part->kind < DUN_AFFINE_DIM)
    return NULL;
  DunTerms list = ((const DunTerms *)data)[part->kind == DUN_AFFINE_SYMBOL];
  size_t position = (size_t)dun_affine_number(part);
  return position < list.count ? list.items[position] : NULL;
}

DunAttr dun_affine_substitute(DunAttr term, DunTerms dims, DunTerms symbols) {
  DunTerms lists[] = {dims, symbols};
  return dun_affine_rewrite(term, substitute_leaf, lists);
}

typedef struct Shift {
  DunTermKind kind;
  size_t first, end, by;
} Shift;

static DunAffine shift_leaf(void *data, DunAffine part) {
  const Shift *shift = data;
  if (part->kind != shift->kind)
    return NULL;
  size_t position = (size_t)dun_affine_number(part);
  if (position < shift->first || position >= shift->end)
    return NULL;
  return part->kind == DUN_AFFINE_DIM ? dun_affine_dim(part->context, position + shift->by)
                                      : dun_affine_symbol(part->context, position + shift->by);
}

DunAttr dun_affine_shift(DunAttr term, DunTermKind kind, size_t first, size_t end, size_t shift) {
  return shift ? dun_affine_rewrite(term, shift_leaf, &(Shift){kind, first, end, shift}) : term;
}

DunAttr dun_compose_maps(DunAttr outer, DunAttr inner) {
  size_t own = dun_symbol_count(outer), added = dun_symbol_count(inner);
  DunAttr shifted = dun_affine_shift(inner, DUN_AFFINE_SYMBOL, 0, added, own);
  DunAttr composed = dun_affine_substitute(outer, dun_children(shifted), DUN_NO_TERMS);
  return dun_with_inputs(composed, dun_dim_count(inner), own + added);
}

static DunAffine simplify_whole(void *data, DunAffine expr) { return dun_affine_simplify(expr); }

DunAttr dun_simplify_map(DunAttr map) { return dun_affine_rewrite(map, simplify_whole, NULL); }
