// A plugin of passes that go wrong, each on one kind of op.
#include "dunlin/dialects/arith.h"
#include "dunlin/passes/pipeline.h"
#include "dunlin/tools/plugin.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

static DunOp *find(DunOp *root, const DunOpDef *def) {
  DUN_EACH_NESTED (op, root)
    if (dun_is(op, def))
      return op;
  return NULL;
}

// Takes subtraction to be commutative in the body of a loop.
static bool miscompile(DunPassRun *run, DunOp *root) {
  DUN_EACH_NESTED (op, root)
    if (dun_is(op, &dun_arith_subi) && dun_op_methods(dun_parent(op), &dun_loop_interface)) {
      DunValue *left = dun_operand(op, 0);
      dun_set_operand(&run->rewriter, op, 0, dun_operand(op, 1));
      dun_set_operand(&run->rewriter, op, 1, left);
    }
  return true;
}

// These two leave a mark first, which a reproducer must not have.
static bool fail(DunPassRun *run, DunOp *root) {
  DunOp *op = find(root, &dun_arith_muli);
  if (op)
    dun_op_set_attr(op, dun_name(dun_op_context(op), "spoilt"), dun_unit_attr(dun_op_context(op)));
  return !op || dun_op_error(op, "is too hard");
}

static bool crash(DunPassRun *run, DunOp *root) { return fail(run, root) || raise(SIGSEGV) == 0; }

static bool hang(DunPassRun *run, DunOp *root) {
  while (find(root, &dun_arith_muli))
    pause();
  return true;
}

static bool wait_for_input(DunPassRun *run, DunOp *root) { return getchar() != EOF; }

static void extend(DunContext *context) {
  static const DunPassDef passes[] = {
      {"miscompile", "Swaps the operands of some subtractions", .run = miscompile},
      {"fail", "Fails on a multiplication", .run = fail},
      {"crash", "Crashes on a multiplication", .run = crash},
      {"hang", "Hangs on a multiplication", .run = hang},
      {"wait", "Waits for a byte of standard input", .run = wait_for_input},
  };
  for (size_t i = 0; i < DUN_COUNT(passes); i++)
    dun_add_pass(context, &passes[i]);
}
DUN_PLUGIN(extend);
