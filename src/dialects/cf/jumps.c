// Reading and redirecting the jumps of any cf branch.
#include "dialects/cf/jumps.h"

static const DunBranch *methods(const DunOp *op) {
  return dun_op_methods(op, &dun_branch_interface);
}

DunSpan dun_cf_forwarded(const DunOp *op, size_t successor) {
  return methods(op)->forwarded(op, successor);
}

bool dun_cf_same_jump(const DunOp *op, size_t a, size_t b) {
  if (dun_successor(op, a) != dun_successor(op, b))
    return false;
  DunSpan first = dun_cf_forwarded(op, a), second = dun_cf_forwarded(op, b);
  for (size_t i = 0; i < first.count; i++)
    if (dun_operand(op, first.first + i) != dun_operand(op, second.first + i))
      return false;
  return true;
}

bool dun_cf_take(DunRewriter *rewriter, DunOp *op, size_t successor) {
  DunValueVector operands = {0};
  dun_collect_operands(&operands, op, dun_cf_forwarded(op, successor));
  dun_build_br(rewriter, dun_successor(op, successor), DUN_VALUES_OF(operands));
  dun_erase(rewriter, op);
  dun_free(operands.items);
  return true;
}

bool dun_cf_take_constant(DunRewriter *rewriter, DunOp *op) {
  DunAttr constant = dun_constant_value(dun_operand(op, 0)); // the only one that `taken` reads
  int successor = methods(op)->taken(op, &constant);
  return successor >= 0 && dun_cf_take(rewriter, op, (size_t)successor);
}

// ---- Passing through empty blocks ----

// The cf.br that is all of a block, if it leads elsewhere and nothing else uses the arguments.
static DunOp *onward_branch(const DunBlock *block) {
  DunOp *branch = dun_first_op(block);
  if (!dun_is(branch, &dun_cf_br) || dun_successor(branch, 0) == block)
    return NULL;
  for (size_t i = 0; i < dun_argument_count(block); i++)
    DUN_EACH_USE (use, dun_argument(block, i))
      if (dun_user(use) != branch)
        return NULL;
  return branch;
}

// Upstream leaves the blocks on the way to an endless loop alone. Looking only so far keeps its
// output for what people write, at a constant cost.
static bool leads_to_short_loop(const DunBlock *block) {
  enum { LOOK_AHEAD = 32 };
  const DunBlock *behind = block;
  for (size_t step = 0; step < LOOK_AHEAD && dun_is(dun_last_op(block), &dun_cf_br); step++) {
    block = dun_successor(dun_last_op(block), 0);
    if (block == behind)
      return true;
    if (step % 2)
      behind = dun_successor(dun_last_op(behind), 0);
  }
  return false;
}

static bool can_pass(const DunOp *op, size_t successor) {
  const DunBlock *block = dun_successor(op, successor);
  return onward_branch(block) && !leads_to_short_loop(block);
}

// Appends what `onward` forwards when its block is given the operands of `op` in `given`.
static void collect_onward(DunValueVector *values, const DunOp *onward, const DunOp *op,
                           DunSpan given) {
  for (size_t i = 0; i < dun_operand_count(onward); i++) {
    DunValue *value = dun_operand(onward, i);
    if (!dun_definer(value) && dun_value_block(value) == dun_op_block(onward))
      value = dun_operand(op, given.first + dun_value_index(value));
    DUN_PUSH(values, value);
  }
}

// Sends each of a run of empty blocks straight to the run's end, so that the run is walked only
// once however many branches enter it. A run that closes on itself ends in a loop of one block.
static void shorten_run(DunRewriter *rewriter, DunOp *first) {
  if (!onward_branch(dun_successor(first, 0)))
    return;
  DunOpVector run = {0};
  DunMap seen = {0};
  DunValueVector operands = {0};
  for (DunOp *branch = first; branch && dun_map_add(&seen, branch);
       branch = onward_branch(dun_successor(branch, 0)))
    DUN_PUSH(&run, branch);
  for (size_t i = run.count; i-- > 1;) {
    DunOp *branch = run.items[i - 1], *onward = run.items[i];
    operands.count = 0;
    collect_onward(&operands, onward, branch, dun_all_operands(branch));
    dun_set_successor(rewriter, branch, 0, dun_successor(onward, 0));
    dun_set_group(rewriter, branch, 0, DUN_VALUES_OF(operands));
  }
  dun_free(run.items);
  dun_free(operands.items);
  dun_map_free(&seen);
}

// Appends a successor's operands, and returns its block, both as they are past any empty blocks.
static DunBlock *pass(DunRewriter *rewriter, const DunOp *op, size_t successor,
                      DunValueVector *values) {
  DunBlock *block = dun_successor(op, successor);
  if (!can_pass(op, successor)) {
    dun_collect_operands(values, op, dun_cf_forwarded(op, successor));
    return block;
  }
  shorten_run(rewriter, dun_first_op(block));
  // If `op` was itself on the run, it has been redirected already.
  if (dun_successor(op, successor) != block)
    return pass(rewriter, op, successor, values);
  collect_onward(values, dun_first_op(block), op, dun_cf_forwarded(op, successor));
  return dun_successor(dun_first_op(block), 0);
}

// A branch like `op`, with other jumps. Like upstream's, it has no discardable attributes.
static void rebuild(DunRewriter *rewriter, DunOp *op, DunBlock *const *blocks,
                    const DunValues *lists) {
  DunValue *selector = dun_is(op, &dun_cf_br) ? NULL : dun_operand(op, 0);
  DunOp *copy = dun_op_create(op->info, dun_op_loc(op),
                              &(DunOpParts){.operands = dun_values(&selector, selector != NULL),
                                            .properties = dun_properties(op),
                                            .successors = blocks,
                                            .successor_count = dun_successor_count(op)});
  methods(op)->set_forwarded(copy, lists);
  dun_insert(rewriter, copy);
  dun_erase(rewriter, op);
}

bool dun_cf_pass_through(DunRewriter *rewriter, DunOp *op) {
  size_t count = dun_successor_count(op), first = 0;
  while (first < count && !can_pass(op, first))
    first++;
  if (first == count)
    return false;

  DunBlock **blocks = dun_allocate_zeroed(count, sizeof *blocks);
  DunValues *lists = dun_allocate_zeroed(count, sizeof *lists);
  DunValueVector values = {0};
  DUN_RESERVE(&values, 1);
  for (size_t i = 0; i < count; i++)
    blocks[i] = pass(rewriter, op, i, &values);
  for (size_t i = 0, next = 0; i < count; next += lists[i++].count)
    lists[i] = dun_values(values.items + next, dun_argument_count(blocks[i]));
  rebuild(rewriter, op, blocks, lists);
  dun_free(blocks);
  dun_free(lists);
  dun_free(values.items);
  return true;
}
