// memref.load, store and prefetch.
#include "dialects/memref/common.h"

static const DunProperty access_properties[] = {
    {"nontemporal", &dun_bool_property, DUN_OPTIONAL, dun_default_false},
    {"alignment", &dun_alignment_property, DUN_OPTIONAL},
    {NULL}};

// ---- memref.load ----

static bool verify_load(const DunOp *op) { return dun_verify_indices(op, DUN_MEMREF_LOAD_INDICES); }

// Constant indices within memory that cannot have been freed are safe.
static unsigned refine_load(const DunOp *op, unsigned declared) {
  const DunOp *origin = dun_definer(dun_operand(op, 0));
  if (!dun_is(origin, &dun_memref_alloca) && !dun_is(origin, &dun_memref_get_global))
    return declared;
  DunInts shape = dun_shape(dun_operand_type(op, 0));
  for (size_t i = 0; i < shape.count; i++) {
    int64_t index = 0;
    if (!dun_constant_int(dun_operand(op, 1 + i), &index) || index < 0 || index >= shape.items[i])
      return declared;
  }
  return declared & ~DUN_MAY_TRAP;
}

const DunOpDef dun_memref_load = {
    .name = "memref.load",
    .summary = "Reads one element",
    .operands = DUN_GROUPS({"memref", &dun_ranked_memref, .effects = DUN_READS},
                           {"indices", &dun_index, DUN_VARIADIC}),
    .results = DUN_GROUPS({"result", .from = "memref", .derive = dun_derive_element}),
    .properties = access_properties,
    .effects = DUN_MAY_TRAP,
    .refine_effects = refine_load,
    .syntax = " $memref[$indices]$attrs : $type(memref)",
    .verify = verify_load,
    .fold = dun_fold_operand_casts,
    .interfaces = DUN_IMPLEMENTS(
        {&dun_access_interface, &(const DunAccess){0, -1, DUN_MEMREF_LOAD_INDICES, -1}}),
};

// ---- memref.store ----

static bool verify_store(const DunOp *op) {
  return dun_verify_indices(op, DUN_MEMREF_STORE_INDICES);
}

static DunFold fold_store(DunOp *op, const DunAttr *constants, DunFolded *results,
                          bool may_change) {
  return dun_fold_memref_casts(op, DUN_MEMREF_STORE_VALUE, may_change);
}

const DunOpDef dun_memref_store = {
    .name = "memref.store",
    .summary = "Writes one element",
    .operands = DUN_GROUPS({"value", .from = "memref", .derive = dun_derive_element},
                           {"memref", &dun_ranked_memref, .effects = DUN_WRITES},
                           {"indices", &dun_index, DUN_VARIADIC}),
    .properties = access_properties,
    .syntax = " $value, $memref[$indices]$attrs : $type(memref)",
    .verify = verify_store,
    .fold = fold_store,
    .interfaces = DUN_IMPLEMENTS(
        {&dun_access_interface, &(const DunAccess){1, 0, DUN_MEMREF_STORE_INDICES, -1}}),
};

// Builds a load or a store: `first` are the operands before the indices. Like one that
// upstream builds, it states that it is not nontemporal.
static DunOp *build_access(DunRewriter *rewriter, const DunOpDef *def, DunValues first,
                           DunValues indices) {
  DunValueVector operands = {0};
  for (size_t i = 0; i < first.count + indices.count; i++)
    DUN_PUSH(&operands, i < first.count ? first.items[i] : indices.items[i - first.count]);
  DunOp *op = DUN_BUILD(rewriter, def, .operands = DUN_VALUES_OF(operands),
                        .properties = DUN_TERMS(dun_default_false(rewriter->context)));
  dun_free(operands.items);
  return op;
}

DunValue *dun_build_load(DunRewriter *rewriter, DunValue *memref, DunValues indices) {
  return dun_result(build_access(rewriter, &dun_memref_load, DUN_VALUES(memref), indices), 0);
}

DunOp *dun_build_store(DunRewriter *rewriter, DunValue *value, DunValue *memref,
                       DunValues indices) {
  return build_access(rewriter, &dun_memref_store, DUN_VALUES(value, memref), indices);
}

// ---- memref.prefetch ----

// Its two flags are written as keywords.
static const DunEnum purposes = {DUN_CASES({"read", 0}, {"write", 1})};
static const DunEnum caches = {DUN_CASES({"instr", 0}, {"data", 1})};
const DunConstraint dun_prefetch_purpose = {"a boolean", .type = dun_bool_type,
                                            .enumeration = &purposes};
const DunConstraint dun_prefetch_cache = {"a boolean", .type = dun_bool_type,
                                          .enumeration = &caches};

static bool is_locality(DunAttr attr) {
  return attr->kind == DUN_ATTR_INTEGER && dun_unsigned_value(attr) <= 3;
}
const DunConstraint dun_prefetch_locality = {"an i32 from 0 to 3", is_locality,
                                             .type = dun_i32_type};

const DunOpDef dun_memref_prefetch = {
    .name = "memref.prefetch",
    .summary = "Hints that an element will soon be needed",
    .operands = DUN_GROUPS({"memref", &dun_ranked_memref, .effects = DUN_WRITES},
                           {"indices", &dun_index, DUN_VARIADIC}),
    .properties =
        DUN_PROPERTIES({"isWrite", &dun_prefetch_purpose}, {"localityHint", &dun_prefetch_locality},
                       {"isDataCache", &dun_prefetch_cache}),
    .syntax = " $memref[$indices], $isWrite, locality<$localityHint>, $isDataCache$attrs"
              " : $type(memref)",
    .verify = verify_load,
    .fold = dun_fold_operand_casts,
    .interfaces =
        DUN_IMPLEMENTS({&dun_meaning_interface, &(const DunMeaning){.run = dun_run_hint}}),
};
