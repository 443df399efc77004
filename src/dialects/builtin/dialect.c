// The builtin dialect and its two ops.
#include "dunlin/dialects/builtin.h"

#include "dunlin/ir/constraints.h"
#include "dunlin/ir/meaning.h"

// ---- builtin.module ----

static bool verify_module(const DunOp *op) {
  DunAttr attributes = dun_discardable_attrs(op);
  for (size_t i = 0; i < dun_entry_count(attributes); i++) {
    DunText name = dun_string_value(dun_entry(attributes, i).name);
    if (!memchr(name.data, '.', name.size))
      return dun_op_error(op, "has the attribute '%s', whose name lacks a dialect's prefix",
                          name.data);
  }
  return true;
}

const DunOpDef dun_builtin_module = {
    .name = "builtin.module",
    .summary = "Holds functions and other symbols",
    .properties = DUN_PROPERTIES({"sym_name", &dun_symbol_name_property, DUN_OPTIONAL},
                                 {"sym_visibility", &dun_string_property, DUN_OPTIONAL}),
    .regions = DUN_REGIONS({"bodyRegion", .blocks = DUN_ONE_BLOCK, .kind = DUN_GRAPH,
                            .no_arguments = true, .no_terminator = true}),
    .traits = DUN_ISOLATED | DUN_SYMBOL | DUN_SYMBOL_TABLE | DUN_AFFINE_SCOPE,
    .syntax = "{ $sym_name}$attributes $bodyRegion",
    .default_dialect = "builtin",
    .verify = verify_module,
};

DunOp *dun_module_create(DunContext *context, DunLoc loc) {
  DunOp *module = dun_op_create(dun_op_info(context, &dun_builtin_module), loc,
                                &(DunOpParts){.region_count = 1});
  dun_block_attach(dun_block_create_in(context), dun_region(module, 0), NULL);
  return module;
}

// ---- builtin.unrealized_conversion_cast ----

static bool verify_cast(const DunOp *op) {
  return dun_result_count(op) > 0 || dun_op_error(op, "needs at least one result");
}

// Whether the operands of `source` have the types of the results of `op`.
static bool can_stand_for(const DunOp *source, const DunOp *op) {
  if (dun_operand_count(source) != dun_result_count(op))
    return false;
  for (size_t i = 0; i < dun_result_count(op); i++)
    if (dun_operand_type(source, i) != dun_result_type(op, i))
      return false;
  return true;
}

// The cast whose results, all and in order, are the operands of `op`; or NULL.
static const DunOp *earlier_cast(const DunOp *op) {
  size_t count = dun_operand_count(op);
  const DunOp *cast = count ? dun_defined_by(dun_operand(op, 0), dun_def(op)) : NULL;
  if (!cast || dun_result_count(cast) != count)
    return NULL;
  for (size_t i = 0; i < count; i++)
    if (dun_operand(op, i) != dun_result(cast, i))
      return NULL;
  return cast;
}

// A cast that changes nothing, or that undoes another.
static DunFold fold_cast(DunOp *op, const DunAttr *constants, DunFolded *results, bool may_change) {
  const DunOp *source = can_stand_for(op, op) ? op : earlier_cast(op);
  if (!source || !can_stand_for(source, op))
    return DUN_NOT_FOLDED;
  for (size_t i = 0; i < dun_result_count(op); i++)
    results[i].value = dun_operand(source, i);
  return DUN_FOLDED;
}

static bool keeps_bits(const DunOp *op) {
  if (dun_operand_count(op) != dun_result_count(op))
    return false;
  for (size_t i = 0; i < dun_result_count(op); i++) {
    DunType a = dun_operand_type(op, i), b = dun_result_type(op, i);
    if (a != b && !(dun_is_scalar(a) && dun_is_scalar(b) && dun_width(a) == dun_width(b)))
      return false;
  }
  return true;
}

// A cast gives what a run of casts that it undoes was given. Failing that, it has a meaning only
// where there is nothing to convert, as between `index` and `i64`, and otherwise gives poison.
static const DunOp *source_of_cast(const DunOp *op) {
  const DunOp *source = op;
  while (source && !can_stand_for(source, op))
    source = earlier_cast(source);
  return !source && keeps_bits(op) ? op : source;
}

static bool give_poison(DunRun *run, const DunOp *op) {
  for (size_t i = 0; i < dun_result_count(op); i++)
    dun_set_flaw(dun_result_type(op, i), dun_output(run, i), dun_poison(run));
  return true;
}

const DunOpDef dun_builtin_unrealized_conversion_cast = {
    .name = "builtin.unrealized_conversion_cast",
    .summary = "Stands between two sets of types while a conversion is incomplete",
    .operands = DUN_GROUPS({"inputs", NULL, DUN_VARIADIC}),
    .results = DUN_GROUPS({"outputs", NULL, DUN_VARIADIC}),
    .traits = DUN_PURE,
    .syntax = "{ $inputs : $type(inputs)} to $type(outputs)$attrs",
    .verify = verify_cast,
    .fold = fold_cast,
    .interfaces =
        DUN_IMPLEMENTS({&dun_meaning_interface,
                        &(const DunMeaning){.run = give_poison, .copies = source_of_cast}}),
};

const DunDialect dun_builtin_dialect = {
    .name = "builtin",
    .summary = "Modules, and the casts that a partial conversion leaves",
    .ops = DUN_OPS(&dun_builtin_module, &dun_builtin_unrealized_conversion_cast),
};
