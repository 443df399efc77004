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

// Reads the element into the result, given where the memref and then its indices are. Returns the
// indices, or NULL after a fault.
static const int64_t *read_element(DunRun *run, const DunOp *op, size_t memref) {
  for (size_t i = memref; i < dun_operand_count(op); i++)
    if (!dun_demand(run, i))
      return NULL;
  const int64_t *indices = dun_input_indices(run, memref);
  bool read = dun_read(run, memref, indices, dun_result_type(op, 0), dun_output(run, 0));
  return read ? indices : NULL;
}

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

static bool run_rmw(DunRun *run, const DunOp *op) {
  const int64_t *indices = read_element(run, op, DUN_MEMREF_STORE_MEMREF);
  const DunWord *value = dun_input(run, DUN_MEMREF_STORE_VALUE);
  const DunOpDef *combining = combining_op(op);
  DunType type = dun_result_type(op, 0);
  if (!indices)
    return false;
  if (combining) {
    const DunArithmetic *how = dun_find_methods(combining->interfaces, &dun_arithmetic_interface);
    DunWord *combined = dun_scalar_cell(run, type);
    if (!dun_combine(run, how->compute, type, combined, dun_output(run, 0), value))
      return false;
    value = combined;
  }
  return dun_write(run, DUN_MEMREF_STORE_MEMREF, indices, type, value);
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
    .interfaces = DUN_IMPLEMENTS(
        {&dun_meaning_interface, &(const DunMeaning){.run = run_rmw, .sees_flaws = true}}),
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

// No other task can run between the two stages, since the body has no effects.
static bool run_generic(DunRun *run, const DunOp *op) {
  const int64_t *indices = read_element(run, op, DUN_MEMREF_LOAD_MEMREF);
  DunType type = dun_result_type(op, 0);
  if (!indices)
    return false;
  if (run->stage > 0)
    return dun_write(run, DUN_MEMREF_LOAD_MEMREF, indices, type, dun_yielded(run, 0));
  dun_copy_cell(type, dun_cell(run, dun_argument(dun_body(op, 0), 0)), dun_output(run, 0));
  return dun_enter(run, 0);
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
    .interfaces = DUN_IMPLEMENTS({&dun_meaning_interface, &(const DunMeaning){.run = run_generic}}),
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
