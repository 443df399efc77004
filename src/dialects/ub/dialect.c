// The ub dialect: ub.poison, its attribute, and ub.unreachable.
#include "dunlin/dialects/ub.h"

#include "dunlin/ir/meaning.h"
#include "dunlin/rewrite/arithmetic.h"
#include "dunlin/rewrite/supplies.h"

const DunTermDef dun_ub_poison_attr = {
    .name = "ub.poison",
    .summary = "A value that is poison in every part",
    .kind = DUN_ATTR_DIALECT,
    .interfaces = DUN_IMPLEMENTS({&dun_poison_interface, &dun_poison_interface}),
};

DunAttr dun_poison_attr(DunContext *context) {
  return dun_term(context, &dun_ub_poison_attr, DUN_NO_TERMS, NULL, 0);
}

static const DunConstraint poison_property = {"a poison attribute", dun_is_poison};

static bool run_poison(DunRun *run, const DunOp *op) {
  dun_set_flaw(dun_result_type(op, 0), dun_output(run, 0), dun_poison(run));
  return true;
}

const DunOpDef dun_ub_poison = {
    .name = "ub.poison",
    .summary = "A value that spoils what is computed from it, and on which nothing may depend",
    .results = DUN_GROUPS({"result"}),
    .properties = DUN_PROPERTIES({"value", &poison_property, .fallback = dun_poison_attr}),
    .traits = DUN_PURE | DUN_CONSTANT,
    .syntax = "$attrs{ <$value>} : $type(result)",
    .fold = dun_fold_to_first_property,
    .interfaces = DUN_RUNS(run_poison),
};

DunOp *dun_ub_build_constant(DunRewriter *rewriter, DunAttr value, DunType type) {
  if (!dun_is_poison(value))
    return NULL;
  return DUN_BUILD(rewriter, &dun_ub_poison, .types = DUN_TERMS(type),
                   .properties = DUN_TERMS(value));
}

DunValue *dun_build_poison(DunRewriter *rewriter, DunType type) {
  return DUN_BUILD_VALUE(rewriter, &dun_ub_poison, .types = DUN_TERMS(type));
}

const DunOpDef dun_ub_unreachable = {
    .name = "ub.unreachable",
    .summary = "Ends a block that control never reaches",
    .traits = DUN_TERMINATOR | DUN_DEAD_END,
    .effects = DUN_MAY_TRAP,
    .syntax = "$attrs",
};

const DunDialect dun_ub_dialect = {
    .name = "ub",
    .summary = "Undefined behaviour",
    .ops = DUN_OPS(&dun_ub_poison, &dun_ub_unreachable),
    .terms = DUN_TERM_DEFS(&dun_ub_poison_attr),
    .build_constant = dun_ub_build_constant,
    .interfaces =
        DUN_IMPLEMENTS({&dun_poison_supply_interface, &(const DunPoisonSupply){dun_build_poison}}),
};
