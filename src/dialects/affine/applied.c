// A map or set together with the values that it is applied to, and its canonical form.
#include "dialects/affine/shared.h"

// Composition stops short of these sizes, so that a chain of maps cannot grow one without bound.
enum { MAX_INNER_WEIGHT = 256, MAX_WEIGHT = 4096, MAX_DEPTH = DUN_MAX_TERM_DEPTH / 2 };

DunApplied dun_applied(const DunOp *op, DunMapUse use) {
  DunApplied applied = {use.map};
  dun_collect_operands(&applied.inputs, op, dun_span(use.first, dun_input_count(use.map)));
  return applied;
}

bool dun_applied_differs(const DunApplied *applied, const DunOp *op, DunMapUse use) {
  for (size_t i = 0; applied->map == use.map && i < applied->inputs.count; i++)
    if (applied->inputs.items[i] != dun_operand(op, use.first + i))
      return true;
  return applied->map != use.map;
}

// Whether it multiplies and divides only by what is symbolic, as the syntax requires.
static bool is_affine(DunAttr term) {
  if (term->kind > DUN_AFFINE_ADD && dun_affine_is_binary(term))
    return dun_affine_is_symbolic(dun_affine_right(term)) && is_affine(dun_affine_left(term));
  for (size_t i = 0; i < term->count; i++)
    if (!is_affine(dun_child(term, i)))
      return false;
  return true;
}

// ---- Giving a map other inputs ----

typedef struct Inputs {
  DunValueVector dims, symbols;
} Inputs;

static DunAffine add_input(Inputs *inputs, DunValue *value, bool as_dim) {
  DunValueVector *list = as_dim ? &inputs->dims : &inputs->symbols;
  DunContext *context = dun_type_of(value)->context;
  DUN_PUSH(list, value);
  return as_dim ? dun_affine_dim(context, list->count - 1)
                : dun_affine_symbol(context, list->count - 1);
}

// Takes the inputs, and gives them to `map`.
static void adopt(DunApplied *applied, DunAttr map, Inputs *inputs) {
  applied->map = dun_with_inputs(map, inputs->dims.count, inputs->symbols.count);
  for (size_t i = 0; i < inputs->symbols.count; i++)
    DUN_PUSH(&inputs->dims, inputs->symbols.items[i]);
  dun_free(applied->inputs.items);
  dun_free(inputs->symbols.items);
  applied->inputs = inputs->dims;
}

// The map with `exprs` in place of its inputs.
static DunAttr with_exprs(DunAttr map, const DunAffine *exprs) {
  size_t dims = dun_dim_count(map);
  return dun_affine_substitute(map, dun_terms(exprs, dims),
                               dun_terms(exprs + dims, dun_symbol_count(map)));
}

// Moves the inputs of one class that stand among the others to the end of their own list.
static void move_class(DunApplied *applied, DunIndexClass class) {
  size_t dims = dun_dim_count(applied->map), count = applied->inputs.count;
  bool to_dims = class == DUN_DIMENSION_INDEX;
  size_t first = to_dims ? dims : 0, end = to_dims ? count : dims;
  DunValue **values = applied->inputs.items;
  while (first < end && dun_evident_class(values[first]) != class)
    first++;
  if (first == end)
    return;
  Inputs inputs = {0};
  DunAffine *exprs = dun_allocate_zeroed(count, sizeof *exprs);
  for (size_t i = 0; i < count; i++)
    if (i < first || i >= end || dun_evident_class(values[i]) != class)
      exprs[i] = add_input(&inputs, values[i], i < dims);
  for (size_t i = first; i < end; i++)
    exprs[i] = exprs[i] ? exprs[i] : add_input(&inputs, values[i], to_dims);
  DunAttr map = with_exprs(applied->map, exprs);
  dun_free(exprs);
  if (is_affine(map)) {
    adopt(applied, map, &inputs);
  } else {
    dun_free(inputs.dims.items);
    dun_free(inputs.symbols.items);
  }
}

// A quick look, for the usual few inputs, that allocates nothing.
static bool all_are_needed(const DunApplied *applied) {
  bool used[8] = {false};
  if (applied->inputs.count > DUN_COUNT(used))
    return false;
  dun_mark_used_inputs(applied->map, used);
  for (size_t i = 0; i < applied->inputs.count; i++) {
    if (!used[i] || dun_constant_value(applied->inputs.items[i]))
      return false;
    for (size_t j = 0; j < i; j++)
      if (applied->inputs.items[j] == applied->inputs.items[i])
        return false;
  }
  return true;
}

static void drop_needless_inputs(DunApplied *applied) {
  size_t dims = dun_dim_count(applied->map), count = applied->inputs.count;
  bool *used = dun_allocate_zeroed(count, sizeof *used);
  DunAffine *exprs = dun_allocate_zeroed(count, sizeof *exprs);
  dun_mark_used_inputs(applied->map, used);
  Inputs inputs = {0};
  DunMap seen = {0};
  for (size_t i = 0; i < count; i++) {
    DunValue *value = applied->inputs.items[i];
    int64_t number;
    if (i == dims)
      dun_map_clear(&seen);
    if (!used[i])
      continue;
    DunMapEntry *entry = dun_map_at(&seen, value);
    if (!entry->constant)
      entry->constant = dun_constant_int(value, &number)
                            ? dun_affine_constant(applied->map->context, number)
                            : add_input(&inputs, value, i < dims);
    exprs[i] = entry->constant;
  }
  adopt(applied, with_exprs(applied->map, exprs), &inputs);
  dun_map_free(&seen);
  dun_free(exprs);
  dun_free(used);
}

void dun_tidy_inputs(DunApplied *applied) {
  move_class(applied, DUN_SYMBOL_INDEX);
  move_class(applied, DUN_DIMENSION_INDEX);
  if (!all_are_needed(applied))
    drop_needless_inputs(applied);
}

// ---- Composition ----

// Inputs are only ever added. One that has been substituted becomes NULL.
typedef struct Composition {
  DunAttr map; // its counts of inputs are out of date
  Inputs inputs;
} Composition;

static bool compose_apply(Composition *self, DunAffine input, const DunOp *apply) {
  DunMapUse use = {dun_property(apply, DUN_AFFINE_MAP), 0};
  if (use.map->weight > MAX_INNER_WEIGHT)
    return false;
  DunApplied inner = dun_applied(apply, use);
  dun_tidy_inputs(&inner);
  size_t dims = dun_dim_count(inner.map);
  DunAffine expr = dun_child(inner.map, 0);
  expr = dun_affine_shift(expr, DUN_AFFINE_DIM, 0, SIZE_MAX, self->inputs.dims.count);
  expr = dun_affine_shift(expr, DUN_AFFINE_SYMBOL, 0, SIZE_MAX, self->inputs.symbols.count);
  DunAttr map = dun_affine_replace(self->map, input, expr);
  bool fits = map->weight <= MAX_WEIGHT && map->depth <= MAX_DEPTH && is_affine(map);
  for (size_t i = 0; fits && i < inner.inputs.count; i++)
    add_input(&self->inputs, inner.inputs.items[i], i < dims);
  self->map = fits ? map : self->map;
  dun_free(inner.inputs.items);
  return fits;
}

// Sums that put the results of an affine.delinearize_index together again.
typedef struct Reunion {
  DunMap parts; // each result times its stride
  DunAffine whole;
} Reunion;

static DunAffine reunite_sum(void *data, DunAffine sum) {
  const Reunion *reunion = data;
  if (sum->kind != DUN_AFFINE_ADD)
    return NULL;
  DunMap found = {0};
  DunTermVector others = {0}; // last first
  for (DunAffine rest = sum; rest;) {
    bool more = rest->kind == DUN_AFFINE_ADD;
    DunAffine term = more ? dun_affine_right(rest) : rest;
    rest = more ? dun_affine_left(rest) : NULL;
    if (!dun_map_find(&reunion->parts, term) || !dun_map_add(&found, term))
      DUN_PUSH(&others, term);
  }
  DunAffine result = found.count == reunion->parts.count ? reunion->whole : NULL;
  while (result && others.count)
    result = dun_affine_add(result, DUN_POP(&others));
  dun_map_free(&found);
  dun_free(others.items);
  return result;
}

// Finds the input that stands for each result of `op`, and says whether all are dimensions.
static bool find_results(const Inputs *inputs, const DunOp *op, DunAffine *exprs) {
  bool all_dims = true;
  for (size_t i = 0; i < inputs->dims.count + inputs->symbols.count; i++) {
    bool is_dim = i < inputs->dims.count;
    size_t position = is_dim ? i : i - inputs->dims.count;
    const DunValue *value = (is_dim ? inputs->dims : inputs->symbols).items[position];
    if (!value || dun_definer(value) != op)
      continue;
    exprs[dun_value_index(value)] =
        (is_dim ? dun_affine_dim : dun_affine_symbol)(dun_op_context(op), position);
    all_dims = all_dims && is_dim;
  }
  return all_dims;
}

static bool compose_delinearize(Composition *self, const DunOp *op) {
  DunInts basis = dun_i64_array(dun_property(op, DUN_AFFINE_STATIC_BASIS));
  size_t count = dun_result_count(op);
  DunAffine *exprs = dun_allocate_zeroed(count, sizeof *exprs);
  bool as_dim = find_results(&self->inputs, op, exprs);
  Reunion reunion = {.whole = add_input(&self->inputs, dun_operand(op, 0), as_dim)};
  int64_t stride = 1;
  for (size_t i = count; i-- > 0;) {
    if (!exprs[i])
      break;
    dun_map_add(&reunion.parts, dun_affine_by(DUN_AFFINE_MUL, exprs[i], stride));
    if (i && dun_affine_compute(DUN_AFFINE_MUL, stride, basis.items[basis.count - (count - i)],
                                &stride) != DUN_DEFINED)
      break;
  }
  DunAttr before = self->map;
  if (reunion.parts.count == count)
    self->map = dun_affine_rewrite(self->map, reunite_sum, &reunion);
  if (self->map == before)
    (as_dim ? &self->inputs.dims : &self->inputs.symbols)->count--;
  dun_map_free(&reunion.parts);
  dun_free(exprs);
  return self->map != before;
}

static bool ends_static_delinearize(const DunValue *value) {
  const DunOp *op = dun_defined_by(value, &dun_affine_delinearize_index);
  return op && dun_operand_count(op) == 1 && dun_value_index(value) + 1 == dun_result_count(op);
}

static bool compose_input(Composition *self, size_t position, bool is_dim) {
  DunValueVector *list = is_dim ? &self->inputs.dims : &self->inputs.symbols;
  const DunValue *value = list->items[position];
  if (value && ends_static_delinearize(value))
    return compose_delinearize(self, dun_definer(value));
  if (!value || !dun_defined_by(value, &dun_affine_apply))
    return false;
  DunAffine input = (is_dim ? dun_affine_dim : dun_affine_symbol)(self->map->context, position);
  if (!compose_apply(self, input, dun_definer(value)))
    return false;
  list->items[position] = NULL;
  return true;
}

// Renumbers the inputs that are left.
static void finish(Composition *self, DunApplied *applied) {
  size_t dims = self->inputs.dims.count, symbols = self->inputs.symbols.count;
  DunAffine *exprs = dun_allocate_zeroed(dims + symbols + 1, sizeof *exprs);
  Inputs kept = {0};
  for (size_t i = 0; i < dims + symbols; i++) {
    DunValue *value = i < dims ? self->inputs.dims.items[i] : self->inputs.symbols.items[i - dims];
    exprs[i] = value ? add_input(&kept, value, i < dims) : NULL;
  }
  DunAttr map =
      dun_affine_substitute(self->map, dun_terms(exprs, dims), dun_terms(exprs + dims, symbols));
  adopt(applied, map, &kept);
  dun_free(exprs);
  dun_free(self->inputs.dims.items);
  dun_free(self->inputs.symbols.items);
}

static bool is_composable(const DunApplied *applied) {
  for (size_t i = 0; applied->map->weight <= MAX_WEIGHT && i < applied->inputs.count; i++) {
    const DunValue *value = applied->inputs.items[i];
    if (dun_defined_by(value, &dun_affine_apply) || ends_static_delinearize(value))
      return true;
  }
  return false;
}

void dun_compose_inputs(DunApplied *applied) {
  if (is_composable(applied)) {
    Composition self = {applied->map};
    for (size_t i = 0; i < applied->inputs.count; i++)
      add_input(&self.inputs, applied->inputs.items[i], i < dun_dim_count(applied->map));
    // A step may bring new inputs of either sort, and dimensions always go first. The budget ends
    // a long chain; the next round takes it up again.
    size_t dim = 0, symbol = 0, budget = applied->inputs.count + 64;
    while (budget && (dim < self.inputs.dims.count || symbol < self.inputs.symbols.count)) {
      bool is_dim = dim < self.inputs.dims.count;
      budget -= compose_input(&self, is_dim ? dim++ : symbol++, is_dim);
    }
    finish(&self, applied);
  }
  dun_tidy_inputs(applied);
  applied->map = dun_simplify_map(applied->map);
}

// ---- Rewriting ops ----

void dun_replace_op_map(DunRewriter *rewriter, DunOp *op, const DunOpDef *def,
                        const DunApplied *applied) {
  DunMapUse use[DUN_MAX_AFFINE_MAPS];
  dun_affine_maps_of(op, use);
  DunValueVector operands = {0};
  dun_collect_operands(&operands, op, dun_span(0, use->first));
  for (size_t i = 0; i < applied->inputs.count; i++)
    DUN_PUSH(&operands, applied->inputs.items[i]);
  DunAttr properties[DUN_MAX_PROPERTIES];
  size_t count = dun_properties(op).count;
  for (size_t i = 0; i < count; i++)
    properties[i] = i + 1 < count ? dun_property(op, i) : applied->map;
  DunType type = dun_result_count(op) ? dun_result_type(op, 0) : NULL;
  DunOp *replacement = DUN_BUILD(rewriter, def, .operands = DUN_VALUES_OF(operands),
                                 .types = dun_terms(&type, type != NULL),
                                 .properties = dun_terms(properties, count));
  dun_replace_op_with(rewriter, op, replacement);
  dun_free(operands.items);
}

// Whether an op's map just lists different loop counters, as most subscripts do.
static bool lists_counters(const DunOp *op, DunMapUse use) {
  enum { FEW = 8 };
  if (use.map->count > FEW || dun_symbol_count(use.map) || !dun_is_identity_map(use.map))
    return false;
  for (size_t i = use.first; i < dun_operand_count(op); i++) {
    const DunValue *value = dun_operand(op, i);
    if (dun_definer(value) || dun_evident_class(value) != DUN_DIMENSION_INDEX)
      return false;
    for (size_t j = use.first; j < i; j++)
      if (dun_operand(op, j) == value)
        return false;
  }
  return true;
}

bool dun_simplify_op_map(DunRewriter *rewriter, DunOp *op) {
  DunMapUse use[DUN_MAX_AFFINE_MAPS];
  dun_affine_maps_of(op, use);
  if (lists_counters(op, *use))
    return false;
  DunApplied applied = dun_applied(op, *use);
  dun_compose_inputs(&applied);
  if (applied.map != use->map)
    dun_tidy_inputs(&applied);
  dun_simplify_by_ranges(&applied);
  bool changed = dun_applied_differs(&applied, op, *use);
  if (changed)
    dun_replace_op_map(rewriter, op, dun_def(op), &applied);
  dun_free(applied.inputs.items);
  return changed;
}
