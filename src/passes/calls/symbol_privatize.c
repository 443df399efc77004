// --symbol-privatize: hiding a table's symbols, so that other passes may change or erase them.
#include "passes/calls/passes.h"

static bool run(DunPassRun *run, DunOp *root) {
  const DunOptionValue *names = &run->options[0];
  DunMap excluded = {0};
  for (size_t i = 0; i < names->count; i++)
    dun_map_add(&excluded, dun_name(run->rewriter.context, names->items[i]));
  run->unchanged = true;
  DUN_EACH_REGION (region, root)
    DUN_EACH_BLOCK (block, region)
      DUN_EACH_OP (op, block) {
        DunAttr name = dun_has_trait(op, DUN_SYMBOL) ? dun_symbol_name(op) : NULL;
        if (!name || dun_map_find(&excluded, name) || dun_visibility(op) == DUN_PRIVATE)
          continue;
        dun_op_set_visibility(op, DUN_PRIVATE);
        run->unchanged = false;
      }
  dun_map_free(&excluded);
  return true;
}

const DunPassDef dun_symbol_privatize_pass = {
    .name = "symbol-privatize",
    .summary = "Makes symbols private, except those named",
    .description =
        "Makes private each symbol directly in the op that it runs on. With `exclude=main`, a "
        "module becomes a whole program: `--inline`, `--sccp`, `--remove-dead-values` and "
        "`--symbol-dce` then know every caller of the other functions.",
    .options = DUN_OPTIONS({"exclude", DUN_OPTION_LIST, NULL, "leave these symbols as they are"}),
    .run = run,
};
