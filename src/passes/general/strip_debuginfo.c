// --strip-debuginfo: forgetting where things came from.
#include "passes/general/passes.h"

static bool run(DunPassRun *run, DunOp *root) {
  for (DunOp *op = root; op; op = dun_walk_next(root, op)) {
    dun_op_set_loc(op, dun_unknown_loc());
    DUN_EACH_REGION (region, op)
      DUN_EACH_BLOCK (block, region)
        for (size_t i = 0; i < dun_argument_count(block); i++)
          dun_value_set_loc(dun_argument(block, i), dun_unknown_loc());
  }
  run->unchanged = true; // as far as the verifier can tell
  return true;
}

const DunPassDef dun_strip_debuginfo_pass = {
    .name = "strip-debuginfo",
    .summary = "Makes every location unknown",
    .description = "Sets the location of every op and block argument to `unknown`.",
    .run = run,
    .title = "StripDebugInfo",
};
