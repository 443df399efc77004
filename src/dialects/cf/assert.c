// cf.assert.
#include "dunlin/dialects/cf.h"

#include "dunlin/ir/constraints.h"
#include "dunlin/ir/meaning.h"

static bool erase_if_true(DunRewriter *rewriter, DunOp *op) {
  int64_t condition = 0;
  if (!dun_constant_int(dun_operand(op, 0), &condition) || condition == 0)
    return false;
  dun_erase(rewriter, op);
  return true;
}

static bool run_assert(DunRun *run, const DunOp *op) {
  DunText message = dun_string_value(dun_property(op, DUN_CF_ASSERT_MESSAGE));
  return dun_input_int(run, 0) || dun_fault(run, "failed: %.*s", DUN_TEXT_ARGS(message));
}

const DunOpDef dun_cf_assert = {
    .name = "cf.assert",
    .summary = "Stops the program with a message unless a condition holds",
    .operands = DUN_GROUPS({"arg", &dun_i1}),
    .properties = DUN_PROPERTIES({"msg", &dun_string_property}),
    .effects = DUN_ACTS,
    .syntax = " $arg, $msg$attrs",
    .patterns =
        DUN_PATTERNS({"cf-assert-true", "Erases an assertion that always holds", erase_if_true}),
    .interfaces = DUN_IMPLEMENTS({&dun_meaning_interface, &(const DunMeaning){.run = run_assert}}),
};
