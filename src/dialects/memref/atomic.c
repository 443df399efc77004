// memref.atomic_rmw, memref.generic_atomic_rmw and its terminator.
#include "dialects/memref/common.h"

#include "dunlin/analysis/effects.h"
#include "dunlin/analysis/verifier.h"
#include "dunlin/dialects/arith.h"

static bool holds_numbers(DunType type) {
  return type->kind == DUN_TYPE_MEMREF &&
         (dun_is_signless(dun_element_type(type)) || dun_is_float(dun_element_type(type)));
}
static const DunConstraint numbers = {"a memref of signless integers or floats", holds_numbers};

// ---- memref.atomic_rmw ----

static const DunOpDef *combining_op(const DunOp *op) {
  return dun_combiner_op((DunCombiner)dun_enum_value(dun_property(op, DUN_MEMREF_ATOMIC_KIND)));
}

static bool verify_rmw(const DunOp *op) {
  const DunOpDef *combining = combining_op(op);
  DunType type = dun_result_type(op, 0);
  if (combining && !dun_satisfies(type, combining->operands[0].constraint))
    return dun_op_error(op, "combines as '%s' does, which cannot take %s", combining->name,
                        dun_spell(type));
  return dun_verify_indices(op, DUN_MEMREF_STORE_INDICES);
}

const DunOpDef dun_memref_atomic_rmw = {
    .name = "memref.atomic_rmw",
    .summary = "Combines a value into an element in one step, and gives the old element",
    .operands = DUN_GROUPS({"value", .from = "memref", .derive = dun_derive_element},
                           {"memref", &numbers, .effects = DUN_READS | DUN_WRITES},
                           {"indices", &dun_index, DUN_VARIADIC}),
    .results = DUN_GROUPS({"result", .from = "memref", .derive = dun_derive_element}),
    .properties = DUN_PROPERTIES({"kind", &dun_combiner_property}),
    .syntax = " $kind $value, $memref[$indices]$attrs"
              " : ($type(value), $type(memref)) -> $type(result)",
    .verify = verify_rmw,
    .fold = dun_fold_operand_casts,
};

// ---- memref.generic_atomic_rmw ----

static bool verify_generic(const DunOp *op) {
  const DunBlock *body = dun_body(op, 0);
  DunType type = dun_result_type(op, 0);
  if (dun_argument_count(body) != 1 || dun_type_of(dun_argument(body, 0)) != type)
    return dun_op_error(op, "needs a body with one argument, of type %s", dun_spell(type));
  return dun_verify_indices(op, DUN_MEMREF_LOAD_INDICES);
}

static bool verify_generic_body(const DunOp *op) {
  DUN_EACH_OP (inner, dun_body(op, 0))
    if (dun_effects(inner, DUN_MEMORY_EFFECTS | DUN_ACTS))
      return dun_op_error(inner, "has side effects, so it cannot stand in a '%s'", dun_op_name(op));
  return true;
}

const DunOpDef dun_memref_generic_atomic_rmw = {
    .name = "memref.generic_atomic_rmw",
    .summary = "Replaces an element in one step by what a region makes of it",
    .operands = DUN_GROUPS({"memref", &numbers, .effects = DUN_READS | DUN_WRITES},
                           {"indices", &dun_index, DUN_VARIADIC}),
    .results = DUN_GROUPS({"result", .from = "memref", .derive = dun_derive_element}),
    .regions = DUN_REGIONS(
        {"atomic_body", DUN_IMMEDIATE, DUN_ONE_BLOCK, .terminator = &dun_memref_atomic_yield}),
    .traits = DUN_REGION_EFFECTS,
    .syntax = " $memref[$indices] : $type(memref) $atomic_body$attrs",
    .verify = verify_generic,
    .verify_regions = verify_generic_body,
};

static bool verify_yield(const DunOp *op) {
  return dun_verify_operand_types(op, dun_all_operands(op),
                                  DUN_TERMS(dun_result_type(dun_parent(op), 0)), "the element");
}

const DunOpDef dun_memref_atomic_yield = {
    .name = "memref.atomic_yield",
    .summary = "Gives the new element of a memref.generic_atomic_rmw",
    .operands = DUN_GROUPS({"result"}),
    .traits = DUN_PURE | DUN_TERMINATOR,
    .parents = DUN_OPS(&dun_memref_generic_atomic_rmw),
    .syntax = " $result$attrs : $type(result)",
    .verify = verify_yield,
};
