// --lower-early-exits: finding the ops that exits cross and target.
#include "dunlin/analysis/flow.h"
#include "passes/scf/lower_exits.h"

typedef DunExitLowering Lowering;
typedef DunExitScope Scope;

Scope *dun_exit_scope(const Lowering *lowering, const DunOp *op) {
  Scope *scope =
      op->mark && op->mark <= lowering->scopes.count ? lowering->scopes.items[op->mark - 1] : NULL;
  return scope && scope->op == op ? scope : NULL;
}

static Scope *add_scope(Lowering *lowering, DunOp *op) {
  if (!dun_exit_scope(lowering, op)) {
    DUN_PUSH(&lowering->scopes, dun_arena_allocate(&lowering->builder.arena, sizeof(Scope)));
    DUN_LAST(&lowering->scopes)->op = op;
    op->mark = (uint32_t)lowering->scopes.count;
  }
  return dun_exit_scope(lowering, op);
}

static bool warn_of_foreign(const DunOp *exit, const DunOp *foreign) {
  DunDiagnostic *warning =
      dun_diagnose_op(exit, DUN_WARNING, "cannot be lowered, so no exit of its function is");
  return dun_emit(dun_note(warning, dun_op_loc(foreign), "'%s' is not an op of the scf dialect",
                           dun_op_name(foreign)));
}

static bool note_exit(Lowering *lowering, const DunOp *exit, DunOp *target) {
  const DunOp *inner = exit;
  for (;; inner = dun_parent(inner)) {
    if (inner->info->dialect != &dun_scf_dialect)
      return warn_of_foreign(exit, inner);
    if (dun_parent(inner) == target)
      break;
    add_scope(lowering, dun_parent(inner))->crossed = true;
  }
  Scope *scope = add_scope(lowering, target);
  if (dun_is(exit, &dun_scf_continue))
    scope->continued_early |= dun_region_index(dun_op_region(inner)) + 1 < dun_region_count(target);
  else
    scope->broken = true;
  return true;
}

// ---- Long runs of exits ----

// What follows an exit ends up one region deeper, so a block with more than this many gets
// branches.
enum { MOST_NESTED = 100 };

static bool has_many_exits(const Lowering *lowering, const DunBlock *block) {
  size_t count = 0;
  DUN_EACH_OP (op, block)
    count += dun_is_crossed(lowering, op);
  return count > MOST_NESTED;
}

// Moves all but the terminator into an op that may have branches.
static DunOp *wrap_block(DunRewriter *rewriter, DunBlock *block) {
  DunOp *last = dun_last_op(block);
  DunValueVector values = {0};
  DunTermVector types = {0};
  for (size_t i = 0; i < dun_operand_count(last); i++)
    if (dun_definer(dun_operand(last, i)) && dun_value_block(dun_operand(last, i)) == block)
      DUN_PUSH(&values, dun_operand(last, i));
  dun_collect_types(&types, DUN_VALUES_OF(values));
  dun_work_at(rewriter, last);
  DunOp *wrapper = dun_build_scf_execute_region(rewriter, DUN_TERMS_OF(types), false);
  while (dun_first_op(block) != wrapper)
    dun_move(rewriter, dun_first_op(block), dun_body(wrapper, 0), NULL);
  dun_insert_at_end(rewriter, dun_body(wrapper, 0));
  dun_build_scf_yield(rewriter, DUN_VALUES_OF(values));
  for (size_t i = 0, next = 0; next < values.count; i++)
    if (dun_operand(last, i) == values.items[next])
      dun_set_operand(rewriter, last, i, dun_result(wrapper, next++));
  dun_free(values.items);
  dun_free(types.items);
  return wrapper;
}

static void keep_shallow(Lowering *lowering, Scope *scope) {
  const DunOp *op = scope->op;
  for (size_t i = 0; i < dun_region_count(op); i++) {
    if (!dun_body(op, i) || !has_many_exits(lowering, dun_body(op, i)))
      continue;
    if (dun_region_def(dun_region(op, i))->blocks == DUN_ANY_BLOCKS ||
        dun_op_methods(op, &dun_function_interface)) {
      scope->flat = true;
    } else {
      Scope *wrapper =
          add_scope(lowering, wrap_block(&lowering->builder.rewriter, dun_body(op, i)));
      wrapper->crossed = wrapper->flat = true;
    }
  }
}

bool dun_survey_exits(Lowering *lowering, DunOp *root, DunOpVector *roots) {
  for (DunOp *op = root; op;) {
    lowering->has_affine |= dun_scf_is_affine(op);
    DunOp *target = dun_exit_target(op);
    if (target && !note_exit(lowering, op, target))
      return false;
    if (dun_is(op, &dun_scf_loop) || dun_scf_token(op))
      add_scope(lowering, op);
    bool enters = op == root || !dun_has_trait(op, DUN_ISOLATED);
    if (enters && dun_region_count(op))
      DUN_PUSH(roots, op);
    op = enters ? dun_walk_next(root, op) : dun_walk_past(root, op);
  }
  size_t kept = 0;
  for (size_t i = 0; i < roots->count; i++)
    if (dun_exit_scope(lowering, roots->items[i]) && !dun_is_crossed(lowering, roots->items[i]))
      roots->items[kept++] = roots->items[i];
  roots->count = kept;
  for (size_t i = 0; i < lowering->scopes.count; i++)
    keep_shallow(lowering, lowering->scopes.items[i]);
  return true;
}
