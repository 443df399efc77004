// Loads, stores and prefetches whose subscripts are affine.
#include "dialects/affine/shared.h"
#include "dialects/memref/common.h"

// In each of these ops, the memref comes just before the indices, which are the last group, and the
// map is the last property.
static size_t indices_group(const DunOpInfo *info) { return info->operands.count - 1U; }

static DunMapUse subscripts_of(const DunOp *op) {
  return (DunMapUse){dun_property(op, op->info->property_count - 1U), indices_group(op->info)};
}

static bool parse_subscripts(DunParser *parser) {
  const DunOpInfo *info = dun_parsed_info(parser);
  DunAttr map = dun_parse_subscripts(parser, indices_group(info));
  if (map)
    dun_give_property(parser, info->property_count - 1U, map);
  return map != NULL;
}

static void print_subscripts(DunPrinter *printer, const DunOp *op) {
  DunMapUse use = subscripts_of(op);
  dun_print(printer, "[");
  dun_print_subscripts(printer, op, use, dun_span(0, use.map->count));
  dun_print(printer, "]");
}

static bool verify_access(const DunOp *op) {
  DunMapUse use = subscripts_of(op);
  return dun_verify_subscript_count(op, use) &&
         dun_verify_input_count(op, use.map, dun_operand_count(op) - use.first);
}

#define SUBSCRIPTS {"subscripts", parse_subscripts, print_subscripts, "map"}
#define SIMPLIFY_SUBSCRIPTS(op)                                                                    \
  DUN_PATTERNS({"affine-" op "-simplify-map",                                                      \
                "Composes the subscripts with the maps of their inputs, and simplifies them",      \
                dun_simplify_op_map})
#define ACCESS_OP(op)                                                                              \
  .properties = DUN_PROPERTIES({"map", &dun_affine_map_property}), .effects = DUN_MAY_TRAP,        \
  .custom = DUN_CUSTOM(SUBSCRIPTS), .patterns = SIMPLIFY_SUBSCRIPTS(op)

// ---- Elements ----

// The elements of the constant global that a memref is, or NULL.
static DunAttr constant_elements(const DunValue *memref) {
  const DunOp *address = dun_defined_by(memref, &dun_memref_get_global);
  const DunOp *table = address ? dun_closest_symbol_table(address) : NULL;
  if (!table)
    return NULL;
  DunAttr name = dun_child(dun_property(address, DUN_MEMREF_GLOBAL_NAME), 0);
  const DunOp *global = dun_look_up_symbol(table, name);
  if (!global || !dun_is(global, &dun_memref_global) ||
      !dun_property(global, DUN_MEMREF_GLOBAL_CONSTANT))
    return NULL;
  DunAttr value = dun_property(global, DUN_MEMREF_GLOBAL_VALUE);
  return dun_has_kind(value, DUN_ATTR_DENSE) ? value : NULL;
}

static DunAttr element_at(DunAttr elements, DunAttr subscripts) {
  DunInts shape = dun_shape(dun_attr_type(elements));
  size_t position = 0;
  for (size_t i = 0; i < shape.count && !dun_is_splat(elements); i++) {
    DunAffine index = dun_child(subscripts, i);
    if (!dun_affine_is_constant(index) ||
        (uint64_t)dun_affine_number(index) >= (uint64_t)shape.items[i])
      return NULL;
    position = position * (size_t)shape.items[i] + (size_t)dun_affine_number(index);
  }
  return dun_dense_element(elements, position);
}

static DunFold fold_load(DunOp *op, const DunAttr *constants, DunFolded *results, bool may_change) {
  if (dun_fold_memref_casts(op, -1, may_change))
    return DUN_FOLDED_IN_PLACE;
  DunAttr elements = constant_elements(dun_operand(op, DUN_AFFINE_LOAD_MEMREF));
  if (!elements || !dun_is_scalar(dun_result_type(op, 0)))
    return DUN_NOT_FOLDED;
  return dun_fold_to_constant(results, element_at(elements, subscripts_of(op).map));
}

static DunFold fold_store(DunOp *op, const DunAttr *constants, DunFolded *results,
                          bool may_change) {
  return dun_fold_memref_casts(op, DUN_AFFINE_STORE_VALUE, may_change);
}

const DunOpDef dun_affine_load = {
    .name = "affine.load",
    .summary = "Reads the element at affine subscripts",
    .operands = DUN_GROUPS({"memref", &dun_ranked_memref, .effects = DUN_READS},
                           {"indices", &dun_index, DUN_VARIADIC}),
    .results = DUN_GROUPS({"result", .from = "memref", .derive = dun_derive_element}),
    ACCESS_OP("load"),
    .syntax = " $memref$custom(subscripts)$attrs : $type(memref)",
    .verify = verify_access,
    .fold = fold_load,
    .interfaces = DUN_IMPLEMENTS(
        DUN_AFFINE_RULES,
        {&dun_access_interface,
         &(const DunAccess){DUN_AFFINE_LOAD_MEMREF, -1, DUN_AFFINE_LOAD_INDICES, DUN_AFFINE_MAP}}),
};

const DunOpDef dun_affine_store = {
    .name = "affine.store",
    .summary = "Writes the element at affine subscripts",
    .operands = DUN_GROUPS({"value", .from = "memref", .derive = dun_derive_element},
                           {"memref", &dun_ranked_memref, .effects = DUN_WRITES},
                           {"indices", &dun_index, DUN_VARIADIC}),
    ACCESS_OP("store"),
    .syntax = " $value, $memref$custom(subscripts)$attrs : $type(memref)",
    .verify = verify_access,
    .fold = fold_store,
    .interfaces = DUN_IMPLEMENTS(
        DUN_AFFINE_RULES,
        {&dun_access_interface, &(const DunAccess){DUN_AFFINE_STORE_MEMREF, DUN_AFFINE_STORE_VALUE,
                                                   DUN_AFFINE_STORE_INDICES, DUN_AFFINE_MAP}}),
};

// ---- Vectors ----

static bool has_lanes(DunType type) { return dun_is_vector(type) && dun_rank(type) > 0; }
static const DunConstraint vector_with_lanes = {"a vector of rank 1 or more", has_lanes};

static bool verify_vector_access(const DunOp *op) {
  DunType vector = dun_result_count(op) ? dun_result_type(op, 0) : dun_operand_type(op, 0);
  DunType memref = dun_operand_type(op, subscripts_of(op).first - 1);
  if (dun_element_type(vector) != dun_element_type(memref))
    return dun_op_error(op, "needs %s and %s to have the same element type", dun_spell(vector),
                        dun_spell(memref));
  return verify_access(op);
}

static bool run_vector_load(DunRun *run, const DunOp *op) {
  const int64_t *indices = dun_run_map(run, subscripts_of(op).map, DUN_AFFINE_LOAD_INDICES);
  return indices &&
         dun_read(run, DUN_AFFINE_LOAD_MEMREF, indices, dun_result_type(op, 0), dun_output(run, 0));
}

// Only the value may be flawed.
static bool run_vector_store(DunRun *run, const DunOp *op) {
  for (size_t i = DUN_AFFINE_STORE_MEMREF; i < dun_operand_count(op); i++)
    if (!dun_demand(run, i))
      return false;
  const int64_t *indices = dun_run_map(run, subscripts_of(op).map, DUN_AFFINE_STORE_INDICES);
  return indices && dun_write(run, DUN_AFFINE_STORE_MEMREF, indices, dun_operand_type(op, 0),
                              dun_input(run, 0));
}

const DunOpDef dun_affine_vector_load = {
    .name = "affine.vector_load",
    .summary = "Reads a vector of the elements that start at affine subscripts",
    .operands = DUN_GROUPS({"memref", &dun_ranked_memref, .effects = DUN_READS},
                           {"indices", &dun_index, DUN_VARIADIC}),
    .results = DUN_GROUPS({"result", &vector_with_lanes}),
    ACCESS_OP("vector-load"),
    .syntax = " $memref$custom(subscripts)$attrs : $type(memref), $type(result)",
    .verify = verify_vector_access,
    .interfaces = DUN_IMPLEMENTS(
        DUN_AFFINE_RULES, {&dun_meaning_interface, &(const DunMeaning){.run = run_vector_load}}),
};

const DunOpDef dun_affine_vector_store = {
    .name = "affine.vector_store",
    .summary = "Writes a vector to the elements that start at affine subscripts",
    .operands = DUN_GROUPS({"value", &vector_with_lanes},
                           {"memref", &dun_ranked_memref, .effects = DUN_WRITES},
                           {"indices", &dun_index, DUN_VARIADIC}),
    ACCESS_OP("vector-store"),
    .syntax = " $value, $memref$custom(subscripts)$attrs : $type(memref), $type(value)",
    .verify = verify_vector_access,
    .interfaces = DUN_IMPLEMENTS(
        DUN_AFFINE_RULES,
        {&dun_meaning_interface, &(const DunMeaning){.run = run_vector_store, .sees_flaws = true}}),
};

// ---- Prefetching ----

const DunOpDef dun_affine_prefetch = {
    .name = "affine.prefetch",
    .summary = "Hints that the element at affine subscripts will soon be needed",
    .operands = DUN_GROUPS({"memref", &dun_ranked_memref}, {"indices", &dun_index, DUN_VARIADIC}),
    .properties =
        DUN_PROPERTIES({"isWrite", &dun_prefetch_purpose}, {"localityHint", &dun_prefetch_locality},
                       {"isDataCache", &dun_prefetch_cache}, {"map", &dun_affine_map_property}),
    .syntax = " $memref$custom(subscripts), $isWrite, locality<$localityHint>, "
              "$isDataCache$attrs : $type(memref)",
    .custom = DUN_CUSTOM(SUBSCRIPTS),
    .verify = verify_access,
    .fold = dun_fold_operand_casts,
    .patterns = SIMPLIFY_SUBSCRIPTS("prefetch"),
    .interfaces = DUN_IMPLEMENTS(
        DUN_AFFINE_RULES, {&dun_meaning_interface, &(const DunMeaning){.run = dun_run_hint}}),
};
