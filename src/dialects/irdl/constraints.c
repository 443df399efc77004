// The ops that constrain a type, an attribute or a region.
#include "dialects/irdl/common.h"

// A reference starts beside the dialect, so it names the dialect too.
const DunOp *dun_irdl_referent(const DunOp *op, DunSymbols *symbols) {
  DunAttr reference = dun_property(op, DUN_IRDL_BASE_REFERENCE);
  const DunOp *dialect = dun_parent(dun_parent(op));
  return reference && dialect ? dun_resolve_symbol(symbols, dun_parent(dialect), reference) : NULL;
}

static bool verify_reference(const DunOp *op, DunSymbols *shared) {
  DunAttr reference = dun_property(op, DUN_IRDL_BASE_REFERENCE);
  const DunOp *referent = dun_irdl_referent(op, shared);
  if (reference && !referent)
    return dun_op_error(op, "refers to %s, which is not defined%s", dun_spell(reference),
                        reference->count == 1 ? "; write it as @dialect::@name" : "");
  return !referent || dun_is(referent, &dun_irdl_type) || dun_is(referent, &dun_irdl_attribute) ||
         dun_op_error(op, "refers to %s, which is an '%s' and not a type or attribute",
                      dun_spell(reference), dun_op_name(referent));
}
static const DunSymbolUser refers = {verify_reference};

static bool verify_base(const DunOp *op) {
  DunAttr name = dun_property(op, DUN_IRDL_BASE_NAME);
  if (!name == !dun_property(op, DUN_IRDL_BASE_REFERENCE))
    return dun_op_error(op, "needs either a reference or a name");
  return !name || *dun_c_string(name) == '!' || *dun_c_string(name) == '#' ||
         dun_op_error(op, "needs a name that starts with '!' or '#'");
}

static bool verify_not_empty(const DunOp *op) {
  return dun_operand_count(op) || dun_op_error(op, "needs at least one constraint");
}

static bool verify_region(const DunOp *op) {
  DunAttr size = dun_property(op, DUN_IRDL_REGION_SIZE);
  return !size || dun_int_value(size) > 0 || dun_op_error(op, "needs a size of one block or more");
}

static const DunGroup output[] = {{"output", &dun_irdl_is_attribute}, {NULL}};
static const DunGroup parts[] = {{"args", &dun_irdl_is_attribute, DUN_VARIADIC}, {NULL}};
static const DunOpDef *const definitions[] = {&dun_irdl_type, &dun_irdl_attribute,
                                              &dun_irdl_operation, NULL};

const DunOpDef dun_irdl_is = {
    .name = "irdl.is",
    .summary = "Accepts one type or attribute",
    .results = output,
    .properties = DUN_PROPERTIES({"expected"}),
    .traits = DUN_PURE,
    .parents = definitions,
    .syntax = " $expected $attrs",
};

const DunOpDef dun_irdl_base = {
    .name = "irdl.base",
    .summary = "Accepts one kind of type or attribute, with any parameters",
    .results = output,
    .properties = DUN_PROPERTIES({"base_ref", &dun_symbol_property, DUN_OPTIONAL},
                                 {"base_name", &dun_string_property, DUN_OPTIONAL}),
    .parents = definitions,
    .syntax = "{ $base_ref}{ $base_name} $attrs",
    .verify = verify_base,
    .interfaces = DUN_IMPLEMENTS({&dun_symbol_user_interface, &refers}),
};

const DunOpDef dun_irdl_parametric = {
    .name = "irdl.parametric",
    .summary = "Accepts one kind of type or attribute, with parameters that meet constraints",
    .operands = parts,
    .results = output,
    .properties = DUN_PROPERTIES({"base_type", &dun_symbol_property}),
    .traits = DUN_PURE,
    .parents = definitions,
    .syntax = " $base_type<$args> $attrs",
    .interfaces = DUN_IMPLEMENTS({&dun_symbol_user_interface, &refers}),
};

const DunOpDef dun_irdl_any = {
    .name = "irdl.any",
    .summary = "Accepts any type or attribute",
    .results = output,
    .parents = definitions,
    .syntax = "$attrs",
};

const DunOpDef dun_irdl_any_of = {
    .name = "irdl.any_of",
    .summary = "Accepts what one of its constraints accepts",
    .operands = parts,
    .results = output,
    .parents = definitions,
    .syntax = "($args) $attrs",
    .verify = verify_not_empty,
};

const DunOpDef dun_irdl_all_of = {
    .name = "irdl.all_of",
    .summary = "Accepts what all of its constraints accept",
    .operands = parts,
    .results = output,
    .parents = definitions,
    .syntax = "($args) $attrs",
    .verify = verify_not_empty,
};

const DunOpDef dun_irdl_c_pred = {
    .name = "irdl.c_pred",
    .summary = "Holds a C++ predicate, which a loaded dialect cannot check",
    .results = output,
    .properties = DUN_PROPERTIES({"pred", &dun_string_property}),
    .syntax = " $pred $attrs",
};

const DunOpDef dun_irdl_region = {
    .name = "irdl.region",
    .summary = "Accepts a region, perhaps by its arguments and its number of blocks",
    .operands = DUN_GROUPS({"entryBlockArgs", &dun_irdl_is_attribute, DUN_VARIADIC}),
    .results = DUN_GROUPS({"output", &dun_irdl_is_region}),
    .properties = DUN_PROPERTIES({"numberOfBlocks", &dun_i32_property, DUN_OPTIONAL},
                                 {"constrainedArguments", &dun_unit_property, DUN_OPTIONAL}),
    .parents = DUN_OPS(&dun_irdl_operation),
    .syntax = "{($constrainedArguments$entryBlockArgs)}{ with size $numberOfBlocks}$attrs",
    .verify = verify_region,
};
