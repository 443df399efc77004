// Simplifying runs of memref.expand_shape, memref.collapse_shape and memref.cast.
#include "dialects/memref/regroup.h"

#include "dunlin/dialects/arith.h"

typedef DUN_VECTOR(size_t) Lengths; // of the groups of a reassociation

static bool is_expansion(const DunOp *op) { return dun_is(op, &dun_memref_expand_shape); }

static const DunOp *earlier_inverse(const DunOp *op) {
  return dun_defined_by(dun_operand(op, 0),
                        is_expansion(op) ? &dun_memref_collapse_shape : &dun_memref_expand_shape);
}

// Whether an op gives back the sizes that `inverse` was given, their types being the same. A size
// follows from a product only if it is the one unknown.
static bool restores_sizes(const DunOp *op, const DunOp *inverse) {
  DunInts shape = dun_shape(dun_result_type(op, 0));
  if (dun_count_dynamic(shape) < 2)
    return true;
  if (dun_property(op, DUN_MEMREF_REASSOCIATION) != dun_property(inverse, DUN_MEMREF_REASSOCIATION))
    return false;
  for (size_t i = 0; is_expansion(op) && i < dun_group_count(op); i++)
    if (dun_count_dynamic(dun_in_group(op, i, shape)) > 1)
      return false;
  return true;
}

DunFold dun_fold_regrouping(DunOp *op, const DunAttr *constants, DunFolded *results,
                            bool may_change) {
  DunType type = dun_result_type(op, 0);
  if (dun_operand_type(op, 0) == type)
    return dun_fold_to_value(results, dun_operand(op, 0));
  const DunOp *inverse = earlier_inverse(op);
  if (inverse && dun_operand_type(inverse, 0) == type && restores_sizes(op, inverse))
    return dun_fold_to_value(results, dun_operand(inverse, 0));
  return DUN_NOT_FOLDED;
}

// ---- Building ----

static DunAttr reassociation_of(DunContext *context, const Lengths *lengths) {
  DunTermVector groups = {0}, group = {0};
  int64_t next = 0;
  for (size_t i = 0; i < lengths->count; i++) {
    for (group.count = 0; group.count < lengths->items[i];)
      DUN_PUSH(&group, dun_i64_attr(context, next++));
    DUN_PUSH(&groups, dun_array_attr(context, DUN_TERMS_OF(group)));
  }
  DunAttr reassociation = dun_array_attr(context, DUN_TERMS_OF(groups));
  dun_free(groups.items);
  dun_free(group.items);
  return reassociation;
}

// An expansion to `sizes` if the type has the higher rank, and otherwise a collapse.
static DunValue *build(DunRewriter *rewriter, DunValue *source, DunType type, DunAttr reassociation,
                       const DunIndexVector *sizes) {
  if (dun_rank(type) <= dun_rank(dun_type_of(source)))
    return DUN_BUILD_VALUE(rewriter, &dun_memref_collapse_shape, .operands = DUN_VALUES(source),
                           .types = DUN_TERMS(type), .properties = DUN_TERMS(reassociation));
  DunValueVector operands = {0};
  DUN_PUSH(&operands, source);
  DunAttr constants =
      dun_split_index_list(rewriter->context, sizes->items, sizes->count, &operands);
  DunValue *value =
      DUN_BUILD_VALUE(rewriter, &dun_memref_expand_shape, .operands = DUN_VALUES_OF(operands),
                      .types = DUN_TERMS(type), .properties = DUN_TERMS(reassociation, constants));
  dun_free(operands.items);
  return value;
}

static void collect_output_shape(DunIndexVector *sizes, const DunOp *op) {
  if (is_expansion(op))
    dun_collect_index_list(sizes, op, DUN_MEMREF_OUTPUT_SHAPE, DUN_MEMREF_STATIC_OUTPUT_SHAPE);
}

static DunIndex build_product(DunRewriter *rewriter, const DunIndex *factors, size_t count) {
  DunIndex product = {NULL, 1};
  for (size_t i = 0; i < count; i++) {
    DunValue *value = factors[i].value;
    if (!value)
      product.constant = (int64_t)((uint64_t)product.constant * (uint64_t)factors[i].constant);
    else if (product.value)
      product.value = dun_build_binary(rewriter, &dun_arith_muli, product.value, value);
    else
      product.value = value;
  }
  if (product.value && product.constant != 1)
    product.value = dun_build_binary(rewriter, &dun_arith_muli, product.value,
                                     dun_build_index(rewriter, product.constant));
  if (product.value || product.constant == DUN_DYNAMIC)
    return (DunIndex){product.value ? product.value : dun_build_index(rewriter, DUN_DYNAMIC),
                      DUN_DYNAMIC};
  return product;
}

// The sizes of the result of a collapse of an expansion.
static void build_collapsed_sizes(DunRewriter *rewriter, DunIndexVector *sizes, const DunOp *op,
                                  const DunOp *expansion) {
  DunIndexVector fine = {0};
  collect_output_shape(&fine, expansion);
  dun_fold_index_list(fine.items, fine.count, 0);
  for (size_t i = 0, first = 0; first < fine.count; first += dun_group_length(op, i++))
    DUN_PUSH(sizes, build_product(rewriter, fine.items + first, dun_group_length(op, i)));
  dun_free(fine.items);
}

// ---- Two in a row ----

// Each of these finds the groups that lead straight from the source of `earlier` to the result of
// `op`, or says that there are none.
typedef bool Composer(Lengths *lengths, const DunOp *earlier, const DunOp *op);

static bool compose_alike(Lengths *lengths, const DunOp *earlier, const DunOp *op) {
  const DunOp *coarse = is_expansion(op) ? earlier : op, *fine = is_expansion(op) ? op : earlier;
  for (size_t i = 0, next = 0; i < dun_group_count(coarse); i++) {
    DUN_PUSH(lengths, 0);
    for (size_t j = 0; j < dun_group_length(coarse, i); j++)
      DUN_LAST(lengths) += dun_group_length(fine, next++);
  }
  return true;
}

// Both group the same dimensions, so each of the fewer groups must be a run of the others.
static bool compose_over_fine(Lengths *lengths, const DunOp *earlier, const DunOp *op) {
  const DunOp *few = dun_group_count(earlier) > dun_group_count(op) ? op : earlier;
  const DunOp *many = few == op ? earlier : op;
  for (size_t i = 0, next = 0; i < dun_group_count(few); i++) {
    size_t covered = 0;
    for (DUN_PUSH(lengths, 0); covered < dun_group_length(few, i); DUN_LAST(lengths)++)
      covered += dun_group_length(many, next++);
    if (covered != dun_group_length(few, i))
      return false;
  }
  return true;
}

static DunInts part(DunInts shape, size_t first, size_t end) {
  return dun_ints(shape.items + first, end - first);
}

// Takes, for each static coarse size, the shortest run of fine ones from `*next` with that product.
static bool match_products(Lengths *lengths, DunInts fine, size_t *next, DunInts coarse) {
  for (size_t i = 0; i < coarse.count; i++) {
    size_t first = *next;
    int64_t product = 1;
    do {
      if (*next == fine.count || fine.items[*next] == DUN_DYNAMIC)
        return false;
      product = dun_dynamic_mul(product, fine.items[(*next)++]);
    } while (product != coarse.items[i]);
    DUN_PUSH(lengths, *next - first);
  }
  return true;
}

// Groups a fine shape into a coarse one of the same product. A dynamic coarse size, of which there
// may be one, takes what the sizes before and after it leave.
static bool match_shapes(Lengths *lengths, DunInts fine, DunInts coarse) {
  size_t dynamic = 0, next = 0;
  while (dynamic < coarse.count && coarse.items[dynamic] != DUN_DYNAMIC)
    dynamic++;
  if (dun_count_dynamic(coarse) > 1 ||
      !match_products(lengths, fine, &next, part(coarse, 0, dynamic)))
    return false;
  if (dynamic < coarse.count) {
    DunInts after = part(coarse, dynamic + 1, coarse.count);
    size_t end = next;
    while (end < fine.count &&
           dun_coarse_size(part(fine, end, fine.count)) != dun_coarse_size(after))
      end++;
    if (dun_coarse_size(part(fine, next, end)) != DUN_DYNAMIC)
      return false;
    DUN_PUSH(lengths, end - next);
    next = end;
    if (!match_products(lengths, fine, &next, after))
      return false;
  }
  if (coarse.count > 0)
    DUN_LAST(lengths) += fine.count - next;
  return dun_coarse_size(part(fine, next, fine.count)) == 1;
}

// Both split the same coarse dimensions, so the shapes must match group by group.
static bool compose_over_coarse(Lengths *lengths, const DunOp *earlier, const DunOp *op) {
  DunInts from = dun_shape(dun_operand_type(earlier, 0)), to = dun_shape(dun_result_type(op, 0));
  bool collapses = from.count > to.count;
  if (from.count == to.count)
    return false;
  if (dun_group_count(op) == 0)
    return match_shapes(lengths, collapses ? from : to, collapses ? to : from);
  for (size_t i = 0; i < dun_group_count(op); i++) {
    DunInts before = dun_in_group(earlier, i, from), after = dun_in_group(op, i, to);
    if (!match_shapes(lengths, collapses ? before : after, collapses ? after : before))
      return false;
  }
  return true;
}

static bool compose(DunRewriter *rewriter, DunOp *op, const DunOp *earlier, Composer *composer) {
  if (!earlier || earlier == op || !dun_is_plain(dun_operand_type(earlier, 0)))
    return false;
  DunValue *source = dun_operand(earlier, 0);
  DunType from = dun_type_of(source), type = dun_result_type(op, 0);
  Lengths lengths = {0};
  DunIndexVector sizes = {0};
  bool composed = composer(&lengths, earlier, op) &&
                  (dun_rank(from) != dun_rank(type) || dun_can_cast(from, type));
  if (composed && dun_rank(from) != dun_rank(type)) {
    collect_output_shape(&sizes, op);
    if (!is_expansion(op) && dun_rank(from) < dun_rank(type))
      build_collapsed_sizes(rewriter, &sizes, op, earlier);
    source = build(rewriter, source, type, reassociation_of(rewriter->context, &lengths), &sizes);
  }
  dun_free(lengths.items);
  dun_free(sizes.items);
  return composed && dun_replace_through_cast(rewriter, op, source);
}

static bool join_alike(DunRewriter *rewriter, DunOp *op) {
  return compose(rewriter, op, dun_defined_by(dun_operand(op, 0), dun_def(op)), compose_alike);
}

static bool join_inverse(DunRewriter *rewriter, DunOp *op) {
  return compose(rewriter, op, earlier_inverse(op),
                 is_expansion(op) ? compose_over_coarse : compose_over_fine);
}

// ---- After a cast ----

static DunType type_from(const DunOp *op, DunType source, const DunIndexVector *sizes) {
  if (!is_expansion(op))
    return dun_collapsed_type(op, source);
  DunIntVector shape = {0};
  for (size_t i = 0; i < sizes->count; i++)
    DUN_PUSH(&shape, sizes->items[i].constant);
  DunType type = dun_expanded_type(op, source, dun_ints(shape.items, shape.count));
  dun_free(shape.items);
  return type;
}

static bool skip_cast(DunRewriter *rewriter, DunOp *op) {
  DunValue *source = dun_forgetful_cast_source(dun_operand(op, 0));
  if (!source || source == dun_operand(op, 0))
    return false;
  DunIndexVector sizes = {0};
  collect_output_shape(&sizes, op);
  dun_fold_index_list(sizes.items, sizes.count, 0);
  DunType type = type_from(op, dun_type_of(source), &sizes), old = dun_result_type(op, 0);
  bool skipped = type && !dun_term_problem(type) && dun_can_cast(type, old);
  if (type == old)
    dun_set_operand(rewriter, op, 0, source);
  else if (skipped)
    dun_replace_through_cast(
        rewriter, op,
        build(rewriter, source, type, dun_property(op, DUN_MEMREF_REASSOCIATION), &sizes));
  dun_free(sizes.items);
  return skipped;
}

const DunPattern dun_expand_shape_patterns[] = {
    {"memref-expand-of-expand", "Joins two expansions", join_alike},
    {"memref-expand-of-collapse", "Goes straight from a collapse's source", join_inverse},
    {"memref-expand-of-cast", "Expands the source of a cast that only forgets", skip_cast},
    {NULL}};

const DunPattern dun_collapse_shape_patterns[] = {
    {"memref-collapse-of-collapse", "Joins two collapses", join_alike},
    {"memref-collapse-of-expand", "Goes straight from an expansion's source", join_inverse},
    {"memref-collapse-of-cast", "Collapses the source of a cast that only forgets", skip_cast},
    {NULL}};
