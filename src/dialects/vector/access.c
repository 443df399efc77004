// vector.load and vector.store, which is what the affine dialect's vector accesses lower to.
#include "dialects/memref/common.h"
#include "dunlin/dialects/vector.h"

static const DunConstraint any_vector = {"a vector", dun_is_vector};

static const DunProperty properties[] = {
    {"nontemporal", &dun_bool_property, DUN_OPTIONAL, dun_default_false},
    {"alignment", &dun_alignment_property, DUN_OPTIONAL},
    {NULL}};

// The memref comes after the value, if there is one, and its indices follow it.
static size_t base_of(const DunOp *op) { return dun_is(op, &dun_vector_store); }

static DunType vector_of(const DunOp *op) {
  return base_of(op) ? dun_operand_type(op, 0) : dun_result_type(op, 0);
}

static bool verify_access(const DunOp *op) {
  DunType memref = dun_operand_type(op, base_of(op));
  return (dun_element_type(memref) == vector_of(op) ||
          dun_verify_same_element(op, memref, vector_of(op))) &&
         dun_verify_indices(op, base_of(op) + 1);
}

// Only a value that is stored may be flawed.
static bool run_access(DunRun *run, const DunOp *op) {
  size_t base = base_of(op), count = dun_operand_count(op) - base;
  int64_t *indices = dun_scratch(run, count, sizeof *indices);
  for (size_t i = 0; i < count; i++) {
    if (!dun_demand(run, base + i))
      return false;
    if (i)
      indices[i - 1] = dun_input_int(run, base + i);
  }
  return base ? dun_write(run, base, indices, vector_of(op), dun_input(run, 0))
              : dun_read(run, base, indices, vector_of(op), dun_output(run, 0));
}

const DunOpDef dun_vector_load = {
    .name = "vector.load",
    .summary = "Reads a vector of the elements that start at some indices",
    .operands = DUN_GROUPS({"base", &dun_ranked_memref, .effects = DUN_READS},
                           {"indices", &dun_index, DUN_VARIADIC}),
    .results = DUN_GROUPS({"result", &any_vector}),
    .properties = properties,
    .effects = DUN_MAY_TRAP,
    .syntax = " $base[$indices]$attrs : $type(base), $type(result)",
    .verify = verify_access,
    .fold = dun_fold_operand_casts,
    .interfaces = DUN_RUNS(run_access),
};

const DunOpDef dun_vector_store = {
    .name = "vector.store",
    .summary = "Writes a vector to the elements that start at some indices",
    .operands = DUN_GROUPS({"valueToStore", &any_vector},
                           {"base", &dun_ranked_memref, .effects = DUN_WRITES},
                           {"indices", &dun_index, DUN_VARIADIC}),
    .properties = properties,
    .effects = DUN_MAY_TRAP,
    .syntax = " $valueToStore, $base[$indices]$attrs : $type(base), $type(valueToStore)",
    .verify = verify_access,
    .fold = dun_fold_operand_casts,
    .interfaces = DUN_IMPLEMENTS(
        {&dun_meaning_interface, &(const DunMeaning){.run = run_access, .sees_flaws = true}}),
};
