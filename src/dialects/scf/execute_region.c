// scf.execute_region, which may be labelled with a token.
#include "dialects/scf/shared.h"
#include "dunlin/analysis/effects.h"
#include "dunlin/dialects/cf.h"

DunOp *dun_build_scf_execute_region(DunRewriter *rewriter, DunTerms results, bool with_token) {
  DunOp *op = DUN_BUILD(rewriter, &dun_scf_execute_region, .types = results);
  dun_scf_build_body(rewriter, op, 0, dun_token_type(rewriter->context), with_token, DUN_NO_VALUES);
  return op;
}

static bool verify_execute_region(const DunOp *op) {
  if (!dun_body(op, 0))
    return dun_op_error(op, "needs a block to run");
  return dun_argument_count(dun_body(op, 0)) == (dun_scf_token(op) != NULL) ||
         dun_op_error(op, "gives its region no arguments, or just a token");
}

static void execute_region_edges(DunOp *op, DunOp *from, const DunAttr *constants, bool all,
                                 DunEdges *edges) {
  if (from == op)
    dun_push_bare_edge(edges, op, op, dun_region(op, 0));
  else if (dun_is(from, &dun_scf_yield))
    dun_push_edge(edges, from, op, NULL, 0, 0);
}

static bool erase_unused_token(DunRewriter *rewriter, DunOp *op) {
  if (!dun_scf_token(op) || dun_is_used(dun_scf_token(op)))
    return false;
  dun_block_erase_arguments(dun_body(op, 0), (const bool[]){true});
  dun_changed(rewriter, op);
  return true;
}

static bool may_inline(const DunOp *op) {
  return !dun_property(op, DUN_SCF_EXECUTE_REGION_NO_INLINE) && !dun_scf_token(op);
}

static bool inline_one_block(DunRewriter *rewriter, DunOp *op) {
  return may_inline(op) && dun_block_count(dun_region(op, 0)) == 1 &&
         (dun_scf_yield_of(op, 0) || dun_scf_is_exit(dun_scf_terminator(op, 0))) &&
         dun_scf_inline(rewriter, op, dun_body(op, 0), DUN_NO_VALUES);
}

static void splice_blocks(DunRewriter *rewriter, DunOp *op) {
  dun_work_at(rewriter, op);
  DunBlock *before = dun_op_block(op);
  DunBlock *after = dun_split_block(rewriter, before, op);
  dun_insert_at_end(rewriter, before);
  dun_build_br(rewriter, dun_body(op, 0), DUN_NO_VALUES);
  DUN_EACH_BLOCK (block, dun_region(op, 0))
    if (dun_is(dun_last_op(block), &dun_scf_yield))
      dun_scf_replace_by_branch(rewriter, dun_last_op(block), after);
  dun_move_blocks(rewriter, dun_region(op, 0), dun_block_region(after), after);
  for (size_t i = 0; i < dun_result_count(op); i++)
    dun_block_add_argument(after, dun_result_type(op, i), dun_op_loc(op));
  dun_replace_op(rewriter, op, dun_arguments(after));
}

// It takes the later ones of its block too, last first, so that no op moves more than once.
static bool inline_blocks(DunRewriter *rewriter, DunOp *op) {
  const DunOp *parent = dun_parent(op);
  if (!may_inline(op) || !parent ||
      !(dun_is(parent, &dun_scf_execute_region) || dun_op_methods(parent, &dun_function_interface)))
    return false;
  for (DunOp *later = dun_last_op(dun_op_block(op)), *previous; later != op; later = previous) {
    previous = dun_previous_op(later);
    if (dun_is(later, &dun_scf_execute_region) && may_inline(later) &&
        dun_block_count(dun_region(later, 0)) > 1 && !dun_is_dead(later))
      splice_blocks(rewriter, later);
  }
  splice_blocks(rewriter, op);
  return true;
}

static const DunFlow execute_region_flow = {
    .edges = execute_region_edges, .exits = dun_scf_collect_exits, .carries_values = true};

const DunOpDef dun_scf_execute_region = {
    .name = "scf.execute_region",
    .summary = "Runs a region once; it may have many blocks, and a token for `scf.break`",
    .results = DUN_GROUPS({"results", NULL, DUN_VARIADIC}),
    .properties = DUN_PROPERTIES({"no_inline", &dun_unit_property, DUN_OPTIONAL}),
    .regions = DUN_REGIONS({"region", DUN_IMMEDIATE}),
    .traits = DUN_REGION_EFFECTS | DUN_PASSES_EXITS,
    .syntax = "$arrow(results){ no_inline$no_inline} $region$attrs",
    .verify = verify_execute_region,
    .patterns = DUN_PATTERNS(
        {"scf-execute-region-unused-token", "Drops a token that no exit uses", erase_unused_token},
        {"scf-execute-region-inline", "Inlines a region of one block", inline_one_block},
        {"scf-execute-region-inline-blocks", "Inlines many blocks into a parent that can hold them",
         inline_blocks},
        DUN_CARRIED_PATTERNS("scf-execute-region")),
    .interfaces = DUN_IMPLEMENTS({&dun_flow_interface, &execute_region_flow}),
};
