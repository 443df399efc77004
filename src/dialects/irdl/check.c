// Checking a loaded op, type or attribute against its rules.
#include "dialects/irdl/rules.h"

typedef struct Variable {
  DunAttr bound;   // what its rule has accepted, and so what all else must be
  DunAttr refused; // the latest, so that alternatives which share a rule try it once
} Variable;

typedef struct Check {
  Variable *variables, few[16];
  // Why the latest match failed.
  const DunRule *rule;
  DunAttr term;
} Check;

static void start(Check *check, size_t variable_count) {
  *check = (Check){check->few};
  if (variable_count > DUN_COUNT(check->few))
    check->variables = dun_allocate_zeroed(variable_count, sizeof(Variable));
}

static void finish(Check *check) {
  if (check->variables != check->few)
    dun_free(check->variables);
}

// ---- One rule ----

static bool match(Check *check, const DunRule *rule, DunAttr term);

static bool blame(Check *check, const DunRule *rule, DunAttr term) {
  check->rule = rule;
  check->term = term;
  return false;
}

static bool accepts(Check *check, const DunRule *rule, DunAttr term) {
  if (rule->kind == &dun_irdl_is)
    return term == rule->expected || blame(check, rule, term);
  if (rule->kind == &dun_irdl_base)
    return (rule->def ? term->def == rule->def
                      : dun_irdl_has_builtin_base(term, dun_string_value(rule->expected))) ||
           blame(check, rule, term);
  if (rule->kind == &dun_irdl_any_of) {
    for (size_t i = 0; i < rule->count; i++)
      if (match(check, rule->parts[i], term))
        return true;
    return blame(check, rule, term);
  }
  bool parametric = rule->kind == &dun_irdl_parametric;
  if (rule->kind == &dun_irdl_c_pred ||
      (parametric && (term->def != rule->def || term->count != rule->count)))
    return blame(check, rule, term);
  for (size_t i = 0; i < rule->count; i++)
    if (!match(check, rule->parts[i], parametric ? dun_child(term, i) : term))
      return false;
  return true;
}

static bool match(Check *check, const DunRule *rule, DunAttr term) {
  Variable *variable = &check->variables[rule->variable];
  if (variable->bound || variable->refused == term)
    return variable->bound == term || blame(check, rule, term);
  bool accepted = accepts(check, rule, term);
  *(accepted ? &variable->bound : &variable->refused) = term;
  return accepted;
}

// Ends a message that has named the part which did not match.
static void put_reason(DunBuffer *text, const Check *check) {
  const DunRule *rule = check->rule;
  DunAttr bound = check->variables[rule->variable].bound;
  dun_put_format(text, " has %s, ", dun_spell(check->term));
  if (bound)
    dun_put_format(text, "but its constraint already stands for %s", dun_spell(bound));
  else if (rule->kind == &dun_irdl_is)
    dun_put_format(text, "but needs %s", dun_spell(rule->expected));
  else if (rule->def && check->term->def == rule->def)
    dun_put(text, "whose parameters do not fit its constraint");
  else if (rule->def)
    dun_put_format(text, "but needs a %c%s", rule->def->kind == DUN_TYPE_DIALECT ? '!' : '#',
                   rule->def->name);
  else if (rule->kind == &dun_irdl_base)
    dun_put_format(text, "but needs a %s", dun_c_string(rule->expected));
  else if (rule->kind == &dun_irdl_c_pred)
    dun_put(text, "but its constraint is a C++ predicate, which cannot be checked");
  else
    dun_put(text, "which its constraint does not accept");
}

static const char *name_at(const DunRuleList *list, size_t index) {
  return dun_c_string(dun_child(list->names, index));
}

// ---- Types and attributes ----

const char *dun_irdl_loaded_problem(DunAttr term) {
  const DunLoadedTerm *loaded = (const DunLoadedTerm *)term->def;
  const DunRuleList *list = &loaded->parameters;
  DunBuffer text = {0};
  if (term->count != list->count)
    dun_put_format(&text, "'%s' has the wrong number of parameters: %u, not %zu", term->def->name,
                   term->count, list->count);
  Check check;
  start(&check, loaded->variable_count);
  for (size_t i = 0; !text.count && i < list->count; i++)
    if (!match(&check, list->rules[i], dun_child(term, i))) {
      dun_put_format(&text, "the parameter '%s' of '%s'", name_at(list, i), term->def->name);
      put_reason(&text, &check);
    }
  finish(&check);
  DunAttr problem = text.count ? dun_string_attr(term->context, dun_buffer_text(&text)) : NULL;
  dun_free(text.items);
  return problem ? dun_c_string(problem) : NULL;
}

// ---- Ops ----

static bool check_part(Check *check, const DunOp *op, const char *noun, const char *name,
                       const DunRule *rule, DunAttr term) {
  if (match(check, rule, term))
    return true;
  DunDiagnostic *error = dun_diagnose_op(op, DUN_ERROR, "%s '%s'", noun, name);
  put_reason(&error->message, check);
  return dun_emit(dun_note(error, check->rule->loc, "this is the constraint"));
}

// Operands or results.
typedef struct Side {
  const char *noun, *sizes_name;
  const DunRuleList *list;
  size_t count;
  DunType (*type)(const DunOp *op, size_t index);
} Side;

static DunArity arity_at(const DunRuleList *list, size_t index) {
  return (DunArity)dun_enum_value(dun_child(list->arities, index));
}

// With one group of varying size, that one takes what is left. With more, an attribute gives all
// the sizes; upstream keeps it among the discardable ones, so it cannot be left to the descriptor.
static bool check_side(Check *check, const DunOp *op, Side side) {
  const DunRuleList *list = side.list;
  size_t varying = 0, next = 0;
  for (size_t i = 0; i < list->count; i++)
    varying += arity_at(list, i) != DUN_ONE;
  DunAttr sizes = varying > 1 ? dun_op_attr(op, dun_text(side.sizes_name)) : NULL;
  if (varying > 1 && (!sizes || !dun_satisfies(sizes, &dun_i32_array_property) ||
                      dun_dense_array_count(sizes) != list->count))
    return dun_op_error(op, "needs the attribute '%s', an array<i32> of %zu sizes", side.sizes_name,
                        list->count);
  for (size_t i = 0; i < list->count; i++) {
    DunArity arity = arity_at(list, i);
    int64_t left = (int64_t)DUN_MAX(side.count + 1, list->count) - (int64_t)list->count;
    int64_t size = sizes ? dun_i32_array(sizes)[i] : arity == DUN_ONE ? 1 : left;
    if (size < (arity == DUN_ONE) || (size > 1 && arity != DUN_VARIADIC))
      return dun_op_error(op, "cannot have %lld %ss for '%s'", (long long)size, side.noun,
                          name_at(list, i));
    if (next + (size_t)size > side.count)
      return dun_op_error(op, "has too few %ss for '%s'", side.noun, name_at(list, i));
    for (; size; size--)
      if (!check_part(check, op, side.noun, name_at(list, i), list->rules[i],
                      side.type(op, next++)))
        return false;
  }
  return next == side.count ||
         dun_op_error(op, "has too many %ss: %zu, not %zu", side.noun, side.count, next);
}

static bool check_attributes(Check *check, const DunOp *op, const DunRuleList *list) {
  for (size_t i = 0; i < list->count; i++) {
    DunAttr value = dun_op_attr(op, dun_string_value(dun_child(list->names, i)));
    if (!value)
      return dun_op_error(op, "needs the attribute '%s'", name_at(list, i));
    if (!check_part(check, op, "attribute", name_at(list, i), list->rules[i], value))
      return false;
  }
  return true;
}

static bool check_region(Check *check, const DunOp *op, const DunRuleList *list, size_t index) {
  const DunRule *rule = list->rules[index];
  const char *name = name_at(list, index);
  size_t blocks = dun_block_count(dun_region(op, index));
  if (rule->expected && blocks != dun_unsigned_value(rule->expected))
    return dun_op_error(op, "region '%s' has the wrong number of blocks: %zu, not %d", name, blocks,
                        (int)dun_int_value(rule->expected));
  if (!rule->has_arguments)
    return true;
  DunValues arguments = blocks ? dun_arguments(dun_body(op, index)) : DUN_NO_VALUES;
  if (arguments.count != rule->count)
    return dun_op_error(op, "region '%s' has the wrong number of arguments: %zu, not %u", name,
                        arguments.count, rule->count);
  for (size_t i = 0; i < arguments.count; i++)
    if (!check_part(check, op, "region", name, rule->parts[i], dun_type_of(arguments.items[i])))
      return false;
  return true;
}

bool dun_irdl_verify_loaded(const DunOp *op) {
  const DunLoadedOp *loaded = (const DunLoadedOp *)dun_def(op);
  if (dun_region_count(op) != loaded->regions.count)
    return dun_op_error(op, "has the wrong number of regions: %zu, not %zu", dun_region_count(op),
                        loaded->regions.count);
  Side operands = {"operand", "operandSegmentSizes", &loaded->operands, dun_operand_count(op),
                   dun_operand_type};
  Side results = {"result", "resultSegmentSizes", &loaded->results, dun_result_count(op),
                  dun_result_type};
  Check check;
  start(&check, loaded->variable_count);
  bool good = check_attributes(&check, op, &loaded->attributes) &&
              check_side(&check, op, operands) && check_side(&check, op, results);
  for (size_t i = 0; good && i < loaded->regions.count; i++)
    good = check_region(&check, op, &loaded->regions, i);
  finish(&check);
  return good;
}
