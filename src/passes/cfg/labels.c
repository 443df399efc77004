// Giving tokens to the exits that go to "the closest loop", before new loops are put round them.
#include "dunlin/analysis/flow.h"
#include "passes/cfg/graph.h"

// Whether a branch goes back in the text, as one must in any loop.
static bool goes_back(DunMap *known, const DunRegion *region) {
  if (dun_map_add(known, region))
    DUN_EACH_BLOCK (block, region)
      DUN_EACH_USE (edge, block)
        dun_map_at(known, region)->number |=
            dun_block_index(dun_op_block(dun_user(edge))) >= dun_block_index(block);
  return dun_map_find(known, region)->number;
}

static bool may_be_captured(DunMap *known, const DunOp *exit) {
  if ((!dun_is(exit, &dun_scf_break) && !dun_is(exit, &dun_scf_continue)) ||
      dun_group_operand(exit, DUN_SCF_EXIT_TOKEN))
    return false;
  for (const DunOp *op = exit, *target = dun_exit_target(exit); op != target; op = dun_parent(op))
    if (dun_block_count(dun_op_region(op)) > 1 && goes_back(known, dun_op_region(op)))
      return true;
  return false;
}

// Puts a loop that has no token in an op that has one, and whose results then stand for its own. A
// `scf.while` goes in a `scf.loop`, since continuing that starts it again.
static DunValue *label_loop(DunRewriter *rewriter, DunOp *loop) {
  DunValueVector values = {0};
  DunTermVector types = {0};
  bool is_while = dun_is(loop, &dun_scf_while);
  dun_collect_operands(&values, loop, dun_all_operands(loop));
  dun_collect_result_types(&types, loop);
  dun_work_at(rewriter, loop);
  DunOp *label = is_while ? dun_build_scf_loop(rewriter, DUN_VALUES_OF(values), DUN_TERMS_OF(types))
                          : dun_build_scf_execute_region(rewriter, DUN_TERMS_OF(types), true);
  for (size_t i = 0; i < types.count; i++)
    dun_replace_uses(rewriter, dun_result(loop, i), dun_result(label, i));
  DunBlock *body = dun_body(label, 0);
  dun_move(rewriter, loop, body, NULL);
  for (size_t i = 1; i < dun_argument_count(body); i++)
    dun_set_operand(rewriter, loop, i - 1, dun_argument(body, i));
  values.count = 0;
  dun_collect_results(&values, loop);
  dun_insert_at_end(rewriter, body);
  dun_build_scf_exit(rewriter, &dun_scf_break, dun_scf_token(label), DUN_VALUES_OF(values));
  dun_free(values.items);
  dun_free(types.items);
  return dun_scf_token(label);
}

// Puts the body of an `scf.for` in a labelled block, so that to leave that is to continue.
static DunValue *label_body(DunRewriter *rewriter, const DunOp *loop) {
  DunValueVector results = {0};
  DunTermVector types = {0};
  DunBlock *body = dun_body(loop, 0);
  dun_collect_result_types(&types, loop);
  dun_insert_at_start(rewriter, body);
  DunOp *label = dun_build_scf_execute_region(rewriter, DUN_TERMS_OF(types), true);
  while (dun_next_op(label))
    dun_move(rewriter, dun_next_op(label), dun_body(label, 0), NULL);
  dun_collect_results(&results, label);
  dun_insert_at_end(rewriter, body);
  dun_build_scf_yield(rewriter, DUN_VALUES_OF(results));
  dun_free(results.items);
  dun_free(types.items);
  return dun_scf_token(label);
}

static DunValue *make_token(DunRewriter *rewriter, DunOp *loop, bool of_body) {
  if (dun_scf_token(loop))
    return dun_scf_token(loop);
  if (dun_is(loop, &dun_scf_loop))
    return dun_block_insert_argument(dun_body(loop, 0), 0, dun_token_type(rewriter->context),
                                     dun_op_loc(loop));
  return of_body ? label_body(rewriter, loop) : label_loop(rewriter, loop);
}

void dun_label_exits(DunRewriter *rewriter, DunOp *root) {
  DunOpVector exits = {0};
  DunMap known = {0}, tokens = {0};
  DUN_EACH_NESTED (op, root)
    if (may_be_captured(&known, op))
      DUN_PUSH(&exits, op);
  DunValueVector values = {0};
  for (size_t i = 0; i < exits.count; i++) {
    DunOp *exit = exits.items[i], *loop = dun_exit_target(exit);
    bool of_body = dun_is(loop, &dun_scf_for) && dun_is(exit, &dun_scf_continue);
    DunMapEntry *token = dun_map_at(&tokens, of_body ? (void *)dun_body(loop, 0) : (void *)loop);
    rewriter->loc = dun_op_loc(loop);
    if (!token->pointer)
      token->pointer = make_token(rewriter, loop, of_body);
    values.count = 0;
    dun_collect_operands(&values, exit, dun_all_operands(exit));
    dun_work_at(rewriter, exit);
    dun_build_scf_exit(rewriter, of_body ? &dun_scf_break : dun_def(exit), token->pointer,
                       DUN_VALUES_OF(values));
    dun_erase(rewriter, exit);
  }
  dun_free(values.items);
  dun_free(exits.items);
  dun_map_free(&known);
  dun_map_free(&tokens);
}
