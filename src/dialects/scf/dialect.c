// The scf dialect's list of ops, and the terminator that most of them share.
#include "dialects/scf/shared.h"
#include "dunlin/rewrite/supplies.h"

const DunOpDef dun_scf_yield = {
    .name = "scf.yield",
    .summary = "Ends one run of a region, and hands values to the op that holds it",
    .operands = DUN_GROUPS({"values", NULL, DUN_VARIADIC}),
    .traits = DUN_PURE | DUN_TERMINATOR,
    .parents = DUN_OPS(&dun_scf_execute_region, &dun_scf_for, &dun_scf_if, &dun_scf_index_switch,
                       &dun_scf_while, &dun_scf_loop),
    .syntax = "$attrs{ $values : $type(values)}",
};

DunOp *dun_build_scf_yield(DunRewriter *rewriter, DunValues values) {
  return DUN_BUILD(rewriter, &dun_scf_yield, .operands = values);
}

static void leave_region(DunRewriter *rewriter, DunOp *op, DunValues results) {
  if (dun_block_op(rewriter->block) == op)
    dun_build_scf_yield(rewriter, results);
  else
    dun_build_scf_exit(rewriter, &dun_scf_break, dun_scf_token(op), results);
}

static const DunWrapperSupply blocks_supply = {dun_build_scf_execute_region, leave_region};

const DunDialect dun_scf_dialect = {
    .name = "scf",
    .summary = "Structured control flow, with early exits",
    .ops = DUN_OPS(&dun_scf_break, &dun_scf_condition, &dun_scf_continue, &dun_scf_execute_region,
                   &dun_scf_for, &dun_scf_forall, &dun_scf_forall_in_parallel, &dun_scf_if,
                   &dun_scf_index_switch, &dun_scf_loop, &dun_scf_parallel, &dun_scf_reduce,
                   &dun_scf_reduce_return, &dun_scf_return, &dun_scf_while, &dun_scf_yield),
    .build_constant = dun_arith_build_constant,
    .interfaces = DUN_IMPLEMENTS({&dun_blocks_supply_interface, &blocks_supply}),
};
