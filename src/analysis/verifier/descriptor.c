// Checking an op's properties, operands and results against its descriptor.
#include "analysis/verifier/checks.h"

// Operands or results, so that one check serves both.
typedef struct Side {
  const char *noun;
  const DunGroup *groups;
  const DunGroupsInfo *info;
  size_t count;
  DunSpan (*span)(const DunOp *op, size_t group);
  DunType (*type)(const DunOp *op, size_t index);
} Side;

static Side side_of(const DunOp *op, DunPartKind kind) {
  if (kind == DUN_OPERAND_PART)
    return (Side){"operand",           dun_def(op)->operands,
                  &op->info->operands, dun_operand_count(op),
                  dun_operand_group,   dun_operand_type};
  return (Side){"result",         dun_def(op)->results, &op->info->results, dun_result_count(op),
                dun_result_group, dun_result_type};
}

static const char *summary_of(const DunConstraint *constraint) {
  return constraint->summary ? constraint->summary : "of another kind";
}

static bool check_properties(const DunOp *op) {
  for (size_t i = 0; i < op->property_count; i++) {
    const DunProperty *property = &op->info->properties[i];
    DunAttr value = dun_property(op, i);
    if (!value && property->arity == DUN_ONE)
      return dun_op_error(op, "needs the attribute '%s'", property->name);
    if (value && !dun_satisfies(value, property->constraint))
      return dun_op_error(op, "attribute '%s' must be %s, but is %s", property->name,
                          summary_of(property->constraint), dun_spell(value));
  }
  return true;
}

static bool check_segments(const DunOp *op, const Side *side) {
  DunAttr sizes = dun_property(op, (size_t)side->info->segments);
  const char *name = op->info->properties[side->info->segments].name;
  if (dun_dense_array_count(sizes) != side->info->count)
    return dun_op_error(op, "needs %d sizes in '%s', but has %zu", side->info->count, name,
                        dun_dense_array_count(sizes));
  int64_t total = 0;
  for (size_t i = 0; i < side->info->count; i++) {
    int32_t size = dun_i32_array(sizes)[i];
    DunArity arity = side->groups[i].arity;
    if (size < (arity == DUN_ONE) || (size > 1 && arity != DUN_VARIADIC))
      return dun_op_error(op, "cannot have %d %ss for '%s', as '%s' says", size, side->noun,
                          side->groups[i].name, name);
    total += size;
  }
  return total == (int64_t)side->count ||
         dun_op_error(op, "has %zu %s%s, but '%s' adds up to %lld", side->count, side->noun,
                      dun_plural(side->count), name, (long long)total);
}

static bool check_count(const DunOp *op, const Side *side) {
  const DunGroupsInfo *info = side->info;
  if (info->segments >= 0)
    return check_segments(op, side);
  DunArity arity = info->varying < info->count ? side->groups[info->varying].arity : DUN_ONE;
  size_t least = info->count - (size_t)(arity != DUN_ONE);
  bool few = side->count < least;
  if (!few && (arity == DUN_VARIADIC || side->count <= info->count))
    return true;
  size_t bound = few ? least : info->count;
  return dun_op_error(op, "needs %s%zu %s%s, but has %zu",
                      arity == DUN_ONE ? ""
                      : few            ? "at least "
                                       : "at most ",
                      bound, side->noun, dun_plural(bound), side->count);
}

// A group's types against those of the part that it follows.
static bool check_derived(const DunOp *op, const Side *side, size_t index, DunSpan span) {
  const DunGroup *group = &side->groups[index];
  DunPart from = side->info->from[index];
  DunAttr property = from.kind == DUN_PROPERTY_PART ? dun_property(op, from.index) : NULL;
  Side other = side_of(op, from.kind);
  DunSpan source =
      from.kind == DUN_PROPERTY_PART ? dun_span(0, property != NULL) : other.span(op, from.index);
  bool paired = from.kind != DUN_PROPERTY_PART && group->arity == DUN_VARIADIC &&
                other.groups[from.index].arity == DUN_VARIADIC;
  if (paired && source.count != span.count)
    return dun_op_error(op, "has %u in '%s' but %u in '%s'", span.count, group->name, source.count,
                        group->from);
  for (size_t i = 0; source.count && i < span.count; i++) {
    DunType given = !property               ? other.type(op, source.first + (paired ? i : 0))
                    : dun_is_type(property) ? property
                                            : dun_attr_type(property);
    DunType wanted = given && group->derive ? group->derive(given) : given;
    DunType type = side->type(op, span.first + i);
    if (!wanted)
      return dun_op_error(op, "cannot work out the type of '%s' from that of '%s'", group->name,
                          group->from);
    if (type != wanted)
      return dun_op_error(op, "%s '%s' must have the type %s to go with '%s', but has %s",
                          side->noun, group->name, dun_spell(wanted), group->from, dun_spell(type));
  }
  return true;
}

static bool check_constraints(const DunOp *op, const Side *side) {
  for (size_t i = 0; i < side->info->count; i++) {
    const DunGroup *group = &side->groups[i];
    DunSpan span = group->constraint ? side->span(op, i) : dun_span(0, 0);
    for (size_t j = span.first; j < span.first + span.count; j++)
      if (!dun_satisfies(side->type(op, j), group->constraint))
        return dun_op_error(op, "%s #%zu ('%s') must be %s, but is %s", side->noun, j, group->name,
                            summary_of(group->constraint), dun_spell(side->type(op, j)));
  }
  return true;
}

static bool check_relations(const DunOp *op, const Side *side) {
  for (size_t i = 0; i < side->info->count; i++)
    if (side->info->from[i].kind && !check_derived(op, side, i, side->span(op, i)))
      return false;
  return true;
}

static bool is_container(DunType type) { return dun_is_vector(type) || dun_is_tensor(type); }

static bool same_container(DunType a, DunType b) {
  return a->kind == b->kind && dun_shapes_compatible(a, b) &&
         (!dun_is_vector(a) || !dun_child(a, 1) == !dun_child(b, 1));
}

static bool check_elementwise(const DunOp *op) {
  DunType model = NULL;
  for (size_t i = 0; i < dun_operand_count(op); i++) {
    DunType type = dun_operand_type(op, i);
    if (model && is_container(type) && !same_container(model, type))
      return dun_op_error(op, "works on each element, so %s and %s must have one shape",
                          dun_spell(model), dun_spell(type));
    model = !model && is_container(type) ? type : model;
  }
  for (size_t i = 0; i < dun_result_count(op); i++) {
    DunType type = dun_result_type(op, i);
    if (model ? !same_container(model, type) : is_container(type))
      return dun_op_error(
          op, "works on each element, so its result %s must have the shape of its operands",
          dun_spell(type));
  }
  return true;
}

static bool check_no_token_result(const DunOp *op) {
  for (size_t i = 0; i < dun_result_count(op); i++)
    if (dun_result_type(op, i)->kind == DUN_TYPE_TOKEN)
      return dun_op_error(op, "cannot give a token as a result: tokens are never forwarded");
  return true;
}

bool dun_check_signature(const DunOp *op) {
  Side operands = side_of(op, DUN_OPERAND_PART), results = side_of(op, DUN_RESULT_PART);
  return check_properties(op) && check_count(op, &operands) && check_count(op, &results) &&
         check_constraints(op, &operands) && check_constraints(op, &results) &&
         check_relations(op, &operands) && check_relations(op, &results) &&
         (!dun_has_trait(op, DUN_ELEMENTWISE) || check_elementwise(op)) &&
         check_no_token_result(op);
}

// ---- For hooks ----

static bool verify_types(const DunOp *op, DunPartKind kind, DunSpan span, DunTerms types,
                         const char *whose) {
  Side side = side_of(op, kind);
  const char *verb = kind == DUN_OPERAND_PART ? "takes" : "gives";
  if (span.count != types.count)
    return dun_op_error(op, "has %u %s%s, but %s %s %zu", span.count, side.noun,
                        dun_plural(span.count), whose, verb, types.count);
  for (size_t i = 0; i < span.count; i++)
    if (side.type(op, span.first + i) != types.items[i])
      return dun_op_error(op, "%s #%zu has the type %s, but %s %s %s", side.noun, span.first + i,
                          dun_spell(side.type(op, span.first + i)), whose, verb,
                          dun_spell(types.items[i]));
  return true;
}

bool dun_verify_operand_types(const DunOp *op, DunSpan span, DunTerms types, const char *whose) {
  return verify_types(op, DUN_OPERAND_PART, span, types, whose);
}

bool dun_verify_result_types(const DunOp *op, DunTerms types, const char *whose) {
  return verify_types(op, DUN_RESULT_PART, dun_all_results(op), types, whose);
}
