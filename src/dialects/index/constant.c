// index.constant, index.bool.constant and index.sizeof.
#include "dialects/index/common.h"

#include "dunlin/ir/meaning.h"

static void name_constant(const DunOp *op, size_t index, DunBuffer *name) {
  dun_put(name, "idx");
  dun_put_signed(name, dun_int_value(dun_property(op, DUN_INDEX_CONSTANT_VALUE)));
}

const DunOpDef dun_index_constant = {
    .name = "index.constant",
    .summary = "An index",
    .results = dun_index_result,
    .properties = DUN_PROPERTIES({"value", &dun_index_property}),
    .traits = DUN_PURE | DUN_CONSTANT,
    .syntax = "$attrs $value",
    .name_result = name_constant,
    .fold = dun_fold_to_first_property,
};

static void name_bool(const DunOp *op, size_t index, DunBuffer *name) {
  dun_put(name, dun_int_value(dun_property(op, DUN_INDEX_CONSTANT_VALUE)) ? "true" : "false");
}

const DunOpDef dun_index_bool_constant = {
    .name = "index.bool.constant",
    .summary = "True or false",
    .results = DUN_GROUPS({"result", &dun_i1}),
    .properties = DUN_PROPERTIES({"value", &dun_bool_property}),
    .traits = DUN_PURE | DUN_CONSTANT,
    .syntax = "$attrs $value",
    .name_result = name_bool,
    .fold = dun_fold_to_first_property,
};

DunOp *dun_index_build_constant(DunRewriter *rewriter, DunAttr value, DunType type) {
  if (!dun_has_kind(value, DUN_ATTR_INTEGER) || dun_attr_type(value) != type ||
      !(dun_is_index(type) || dun_is_int(type, 1)))
    return NULL;
  return DUN_BUILD(rewriter, dun_is_index(type) ? &dun_index_constant : &dun_index_bool_constant,
                   .properties = DUN_TERMS(value));
}

static bool run_sizeof(DunRun *run, const DunOp *op) {
  dun_set_output_int(run, 0, DUN_INDEX_WIDTH);
  return true;
}

// It never folds: only running it fixes the target.
const DunOpDef dun_index_sizeof = {
    .name = "index.sizeof",
    .summary = "How many bits an index has on the target",
    .results = dun_index_result,
    .traits = DUN_PURE,
    .syntax = "$attrs",
    .interfaces = DUN_RUNS(run_sizeof),
};
