// --convert-scf-to-cf
//
// Outer ops are lowered first, and each block from its end, so that every op moves at most once.
// An exit becomes a branch when its target is lowered; the ops that it crosses follow.
#include "dialects/scf/shared.h"
#include "dunlin/analysis/effects.h"
#include "dunlin/analysis/flow.h"
#include "dunlin/dialects/cf.h"
#include "passes/scf/passes.h"

typedef struct Lowering {
  DunRewriter *rewriter;
  DunBlockVector work;
  DunOpVector exits; // those that target the op being lowered
  DunMap pinned;     // ops round one that lets exits through and cannot be lowered
  bool changed;
} Lowering;

// Moves the op and what follows it to a new block, and leaves the rewriter at the end of the old.
static DunBlock *split_at(DunRewriter *rewriter, DunOp *op) {
  DunBlock *head = dun_op_block(op), *rest = dun_split_block(rewriter, head, op);
  dun_insert_at_end(rewriter, head);
  rewriter->loc = dun_op_loc(op);
  return rest;
}

// Makes the op's results the arguments of a block.
static void receive_results(DunRewriter *rewriter, DunOp *op, DunBlock *block) {
  for (size_t i = 0; i < dun_result_count(op); i++)
    dun_replace_uses(rewriter, dun_result(op, i),
                     dun_block_add_argument(block, dun_result_type(op, i), dun_op_loc(op)));
}

// Moves a region's blocks to just before `before`, with each yield as a branch to `next`.
static DunBlock *unfold(Lowering *lowering, DunRegion *region, DunBlock *next, DunBlock *before) {
  DunRewriter inner = *lowering->rewriter;
  DunBlock *entry = dun_entry_block(region);
  DUN_EACH_BLOCK (block, region) {
    if (dun_is(dun_last_op(block), &dun_scf_yield))
      dun_scf_replace_by_branch(&inner, dun_last_op(block), next);
    DUN_PUSH(&lowering->work, block);
  }
  dun_move_blocks(&inner, region, dun_block_region(before), before);
  return entry;
}

static bool has_exit(const Lowering *lowering, const DunOpDef *kind) {
  for (size_t i = 0; i < lowering->exits.count; i++)
    if (dun_is(lowering->exits.items[i], kind))
      return true;
  return false;
}

// Turns the op's exits into branches, after which nothing uses its token.
static void redirect_exits(Lowering *lowering, DunOp *op, DunBlock *repeat, DunBlock *leave) {
  DunRewriter inner = *lowering->rewriter;
  for (size_t i = 0; i < lowering->exits.count; i++) {
    DunOp *exit = lowering->exits.items[i];
    dun_scf_replace_by_branch(&inner, exit, dun_is(exit, &dun_scf_break) ? leave : repeat);
  }
  if (!dun_scf_token(op))
    return;
  bool *erased = dun_allocate_zeroed(dun_argument_count(dun_body(op, 0)), sizeof *erased);
  erased[0] = true;
  dun_block_erase_arguments(dun_body(op, 0), erased);
  dun_free(erased);
}

// LLVM's loop annotations belong on the branch that goes back.
static void pass_on_annotations(const DunOp *op, DunOp *branch) {
  for (size_t i = 0; i < dun_entry_count(dun_discardable_attrs(op)); i++) {
    DunEntry entry = dun_entry(dun_discardable_attrs(op), i);
    if (dun_has_kind(entry.value, DUN_ATTR_OPAQUE) &&
        dun_text_is(dun_string_value(dun_child(entry.value, 1)), "llvm"))
      dun_op_set_attr(branch, entry.name, entry.value);
  }
}

// ---- Choices ----

static void lower_if(Lowering *lowering, DunOp *op, DunBlock *rest) {
  DunRewriter *rewriter = lowering->rewriter;
  dun_scf_fold_if(op, NULL, NULL, true);
  DunBlock *join = rest;
  if (dun_result_count(op)) {
    DunRewriter inner = *rewriter;
    join = dun_build_block(rewriter, dun_block_region(rest), rest, DUN_NO_TERMS);
    receive_results(rewriter, op, join);
    dun_insert_at_end(&inner, join);
    dun_build_br(&inner, rest, DUN_NO_VALUES);
  }
  DunBlock *then = unfold(lowering, dun_region(op, DUN_SCF_IF_THEN), join, join);
  DunBlock *otherwise = unfold(lowering, dun_region(op, DUN_SCF_IF_ELSE), join, join);
  dun_build_cond_br(rewriter, dun_operand(op, 0), dun_jump(then, DUN_NO_VALUES),
                    dun_jump(otherwise ? otherwise : join, DUN_NO_VALUES));
}

static bool fits_32_bits(int64_t number) { return number >= INT32_MIN && number <= INT32_MAX; }

static void lower_switch(Lowering *lowering, DunOp *op, DunBlock *rest) {
  DunRewriter *rewriter = lowering->rewriter;
  DunInts cases = dun_i64_array(dun_property(op, DUN_SCF_SWITCH_CASES));
  DunInterval selector = dun_scf_interval(dun_operand(op, 0));
  bool narrow = fits_32_bits(selector.least) && fits_32_bits(selector.greatest);
  for (size_t i = 0; i < cases.count; i++)
    narrow &= fits_32_bits(cases.items[i]);
  DunType type = dun_int_type(rewriter->context, narrow ? 32 : DUN_INDEX_WIDTH);
  receive_results(rewriter, op, rest);
  DUN_VECTOR(DunJump) jumps = {0};
  DunTermVector values = {0};
  for (size_t i = 0; i < cases.count; i++) {
    DunRegion *region = dun_region(op, DUN_SCF_SWITCH_FIRST_CASE + i);
    DUN_PUSH(&jumps, dun_jump(unfold(lowering, region, rest, rest), DUN_NO_VALUES));
    DUN_PUSH(&values, dun_int_attr(type, cases.items[i]));
  }
  DunBlock *otherwise = unfold(lowering, dun_region(op, DUN_SCF_SWITCH_DEFAULT), rest, rest);
  dun_build_switch(rewriter,
                   dun_build_cast(rewriter, &dun_arith_index_cast, dun_operand(op, 0), type),
                   dun_jump(otherwise, DUN_NO_VALUES), DUN_TERMS_OF(values), jumps.items);
  dun_free(jumps.items);
  dun_free(values.items);
}

// ---- Blocks and loops ----

static void enter(DunRewriter *rewriter, const DunOp *op, DunValue *counter, DunBlock *block) {
  DunValueVector values = {0};
  if (counter)
    DUN_PUSH(&values, counter);
  if (dun_operand_count(op))
    dun_collect_operands(&values, op, dun_scf_handed_on(op));
  dun_build_br(rewriter, block, DUN_VALUES_OF(values));
  dun_free(values.items);
}

// An scf.execute_region, whose yields leave it, or an scf.loop, whose yield repeats it.
static void lower_labelled(Lowering *lowering, DunOp *op, DunBlock *rest) {
  DunBlock *entry = dun_body(op, 0);
  enter(lowering->rewriter, op, NULL, entry);
  receive_results(lowering->rewriter, op, rest);
  redirect_exits(lowering, op, entry, rest);
  unfold(lowering, dun_region(op, 0), dun_is(op, &dun_scf_loop) ? entry : rest, rest);
}

// Ends a block of an scf.for by stepping the counter and going back to the test.
static void step_back(DunRewriter *rewriter, const DunOp *op, DunValueVector *values,
                      DunBlock *test) {
  values->items[0] = dun_build_scf_step(rewriter, op, dun_argument(test, 0));
  pass_on_annotations(op, dun_build_br(rewriter, test, DUN_VALUES_OF(*values)));
}

// Returns the block that `scf.continue` goes to, if there is any such.
static DunBlock *close_for(Lowering *lowering, DunOp *op, DunBlock *test, DunBlock *rest) {
  DunRewriter inner = *lowering->rewriter;
  DunOp *yield = dun_scf_yield_of(op, 0);
  DunBlock *latch = NULL;
  DunValueVector values = {0};
  DUN_PUSH(&values, NULL);
  if (has_exit(lowering, &dun_scf_continue)) {
    latch = dun_build_block(&inner, dun_block_region(rest), rest, DUN_NO_TERMS);
    for (size_t i = 0; i < dun_result_count(op); i++)
      DUN_PUSH(&values, dun_block_add_argument(latch, dun_result_type(op, i), dun_op_loc(op)));
    dun_insert_at_end(&inner, latch);
    step_back(&inner, op, &values, test);
  } else if (yield) {
    dun_collect_operands(&values, yield, dun_all_operands(yield));
    dun_insert_before(&inner, yield);
    step_back(&inner, op, &values, test);
    dun_erase(&inner, yield);
  }
  dun_free(values.items);
  return latch;
}

static void lower_for(Lowering *lowering, DunOp *op, DunBlock *rest) {
  DunRewriter *rewriter = lowering->rewriter;
  DunBlock *body = dun_body(op, 0);
  DunBlock *test = dun_build_block(rewriter, dun_block_region(rest), rest, DUN_NO_TERMS);
  size_t count = dun_argument_count(body);
  for (size_t i = 0; i < count; i++) {
    DunValue *old = dun_argument(body, i);
    dun_replace_uses(rewriter, old,
                     dun_block_add_argument(test, dun_type_of(old), dun_value_loc(old)));
  }
  enter(rewriter, op, dun_operand(op, DUN_SCF_FOR_LOWER), test);
  DunBlock *latch = close_for(lowering, op, test, rest);

  DunValues carried = dun_values(dun_arguments(test).items + 1, count - 1);
  bool breaks = has_exit(lowering, &dun_scf_break);
  if (breaks)
    receive_results(rewriter, op, rest);
  for (size_t i = 0; i < carried.count; i++)
    dun_replace_uses(rewriter, dun_result(op, i), carried.items[i]);
  dun_insert_at_end(rewriter, test);
  dun_build_cond_br(rewriter, dun_build_scf_test(rewriter, op, dun_argument(test, 0)),
                    dun_jump(body, DUN_NO_VALUES),
                    dun_jump(rest, breaks ? carried : DUN_NO_VALUES));

  redirect_exits(lowering, op, latch, rest);
  bool *erased = memset(dun_allocate(count * sizeof *erased), true, count * sizeof *erased);
  dun_block_erase_arguments(body, erased);
  dun_free(erased);
  unfold(lowering, dun_region(op, 0), latch, latch ? latch : rest);
}

// Whether the body does nothing but yield its arguments.
static bool only_forwards(const DunBlock *body) {
  const DunOp *yield = dun_first_op(body);
  if (!dun_is(yield, &dun_scf_yield) || dun_operand_count(yield) != dun_argument_count(body))
    return false;
  for (size_t i = 0; i < dun_argument_count(body); i++)
    if (dun_operand(yield, i) != dun_argument(body, i))
      return false;
  return true;
}

static void lower_while(Lowering *lowering, DunOp *op, DunBlock *rest) {
  DunRewriter *rewriter = lowering->rewriter;
  DunBlock *before = dun_body(op, DUN_SCF_WHILE_BEFORE), *after = dun_body(op, DUN_SCF_WHILE_AFTER);
  DunOp *condition = dun_is(dun_last_op(before), &dun_scf_condition) ? dun_last_op(before) : NULL;
  bool direct = only_forwards(after), joins = !condition || has_exit(lowering, &dun_scf_break);
  bool yields = dun_scf_yield_of(op, DUN_SCF_WHILE_AFTER);
  enter(rewriter, op, NULL, before);
  if (joins)
    receive_results(rewriter, op, rest);
  redirect_exits(lowering, op, before, rest);
  unfold(lowering, dun_region(op, DUN_SCF_WHILE_BEFORE), NULL, rest);
  if (!direct)
    unfold(lowering, dun_region(op, DUN_SCF_WHILE_AFTER), before, rest);
  if (!direct && yields)
    pass_on_annotations(op, dun_last_op(after));
  if (!condition)
    return;
  DunValueVector values = {0};
  dun_collect_operands(&values, condition, dun_scf_handed_on(condition));
  dun_work_at(rewriter, condition);
  DunOp *branch = dun_build_cond_br(rewriter, dun_operand(condition, DUN_SCF_CONDITION_FLAG),
                                    dun_jump(direct ? before : after, DUN_VALUES_OF(values)),
                                    dun_jump(rest, joins ? DUN_VALUES_OF(values) : DUN_NO_VALUES));
  if (direct)
    pass_on_annotations(op, branch);
  for (size_t i = 0; i < values.count; i++)
    dun_replace_uses(rewriter, dun_result(op, i), values.items[i]);
  dun_erase(rewriter, condition);
  dun_free(values.items);
}

// ---- The walk ----

static const struct {
  const DunOpDef *def;
  // The op is now the first of `rest`, and the rewriter at the open end of the block before.
  void (*lower)(Lowering *lowering, DunOp *op, DunBlock *rest);
} lowerings[] = {
    {&dun_scf_if, lower_if},         {&dun_scf_for, lower_for},
    {&dun_scf_while, lower_while},   {&dun_scf_index_switch, lower_switch},
    {&dun_scf_loop, lower_labelled}, {&dun_scf_execute_region, lower_labelled},
};

static bool lower(Lowering *lowering, DunOp *op) {
  for (size_t i = 0; i < DUN_COUNT(lowerings); i++) {
    if (!dun_is(op, lowerings[i].def))
      continue;
    lowering->exits.count = 0;
    dun_collect_exits(&lowering->exits, op);
    lowerings[i].lower(lowering, op, split_at(lowering->rewriter, op));
    dun_erase(lowering->rewriter, op);
    return true;
  }
  return false;
}

static bool may_branch_in(const DunBlock *block) {
  const DunOp *last = dun_last_op(block);
  if (!last || !dun_has_trait(last, DUN_TERMINATOR | DUN_UNREGISTERED))
    return false;
  const DunRegionDef *def = dun_region_def(dun_block_region(block));
  return dun_has_trait(dun_block_op(block), DUN_UNREGISTERED) ||
         (def->blocks == DUN_ANY_BLOCKS && def->kind == DUN_CFG);
}

static void push_blocks(Lowering *lowering, const DunOp *op) {
  DUN_EACH_REGION (region, op)
    DUN_EACH_BLOCK (block, region)
      DUN_PUSH(&lowering->work, block);
}

static void lower_block(Lowering *lowering, DunBlock *block) {
  DunRewriter *rewriter = lowering->rewriter;
  bool may_branch = may_branch_in(block);
  if (dun_is(dun_last_op(block), &dun_scf_return)) {
    dun_work_at(rewriter, dun_last_op(block));
    lowering->changed |= dun_scf_return_directly(rewriter, dun_last_op(block));
  }
  for (DunOp *op = dun_last_op(block), *previous; op; op = previous) {
    previous = dun_previous_op(op);
    if (!dun_region_count(op))
      continue;
    DunOp *next = dun_next_op(op);
    if (may_branch && dun_make_sequential(rewriter, op))
      previous = dun_previous_op(next);
    else if (!may_branch || dun_map_find(&lowering->pinned, op) || !lower(lowering, op)) {
      push_blocks(lowering, op);
      continue;
    }
    lowering->changed = true;
  }
}

// A branch cannot leave an op of another dialect, so all that an exit from one may reach must stay.
static void pin_foreign_exits(Lowering *lowering, const DunOp *root) {
  DUN_EACH_NESTED (op, root) {
    if (!dun_has_trait(op, DUN_PASSES_EXITS | DUN_TERMINATOR) ||
        op->info->dialect == &dun_scf_dialect || !dun_effects(op, DUN_MAY_EXIT))
      continue;
    const DunOp *outer = op;
    while (outer != root && dun_map_add(&lowering->pinned, outer))
      outer = dun_parent(outer);
  }
}

bool dun_convert_scf_to_cf(DunRewriter *rewriter, DunOp *root) {
  Lowering lowering = {rewriter};
  pin_foreign_exits(&lowering, root);
  push_blocks(&lowering, root);
  while (lowering.work.count)
    lower_block(&lowering, DUN_POP(&lowering.work));
  dun_free(lowering.work.items);
  dun_free(lowering.exits.items);
  dun_map_free(&lowering.pinned);
  return lowering.changed;
}

static bool run_pass(DunPassRun *run, DunOp *op) {
  run->unchanged = !dun_convert_scf_to_cf(&run->rewriter, op);
  return true;
}

const DunPassDef dun_convert_scf_to_cf_pass = {
    .name = "convert-scf-to-cf",
    .summary = "Lowers structured control flow to branches",
    .description = "Early exits become direct branches, and concurrent loops run in order. An op "
                   "stays as it is if its parent takes only one block, as `affine.for` does, or if "
                   "it is an `scf.forall` with shared outputs.",
    .options = DUN_OPTIONS({"allow-pattern-rollback", DUN_OPTION_FLAG, "true",
                            "Has no effect; it is accepted because upstream has it"}),
    .local = true,
    .run = run_pass,
};
