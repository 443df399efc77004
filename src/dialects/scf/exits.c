// The early exits: scf.break, scf.continue and scf.return.
#include "dialects/scf/shared.h"

static bool is_loop(const DunOp *op) {
  return dun_is(op, &dun_scf_for) || dun_is(op, &dun_scf_while) || dun_is(op, &dun_scf_loop);
}

DunValue *dun_scf_token(const DunOp *op) {
  if (!dun_is(op, &dun_scf_loop) && !dun_is(op, &dun_scf_execute_region))
    return NULL;
  const DunBlock *body = dun_body(op, 0);
  DunValue *first = body && dun_argument_count(body) ? dun_argument(body, 0) : NULL;
  return first && dun_has_kind(dun_type_of(first), DUN_TYPE_TOKEN) ? first : NULL;
}

// ---- scf.break and scf.continue ----

static DunOp *jump_target(const DunOp *op) {
  DunValue *token = dun_group_operand(op, DUN_SCF_EXIT_TOKEN);
  if (token) {
    DunOp *maker = dun_block_op(dun_value_block(token));
    return dun_scf_token(maker) == token ? maker : NULL;
  }
  DunOp *outer = dun_parent(op);
  while (outer && !is_loop(outer))
    outer = dun_parent(outer);
  return outer;
}

static bool is_jump(const DunOp *op) {
  return dun_is(op, &dun_scf_break) || dun_is(op, &dun_scf_continue);
}

void dun_scf_collect_exits(const DunOp *op, DunOpVector *exits) {
  DunValue *token = dun_scf_token(op);
  if (token)
    DUN_EACH_USE (use, token)
      if (is_jump(dun_user(use)) && dun_group_operand(dun_user(use), DUN_SCF_EXIT_TOKEN) == token)
        DUN_PUSH(exits, dun_user(use));
  DunContext *context = dun_op_context(op);
  if (!is_loop(op) ||
      !(dun_may_exist(context, &dun_scf_break) || dun_may_exist(context, &dun_scf_continue)))
    return;
  for (DunOp *inner = dun_walk_next(op, op); inner;) {
    if (is_jump(inner) && !dun_group_operand(inner, DUN_SCF_EXIT_TOKEN))
      DUN_PUSH(exits, inner);
    bool enter = dun_has_trait(inner, DUN_PASSES_EXITS) && !is_loop(inner);
    inner = enter ? dun_walk_next(op, inner) : dun_walk_past(op, inner);
  }
}

bool dun_scf_is_targeted_by(const DunOp *op, const DunOpDef *kind) {
  DunOpVector exits = {0};
  dun_scf_collect_exits(op, &exits);
  bool found = false;
  for (size_t i = 0; i < exits.count; i++)
    found |= !kind || dun_is(exits.items[i], kind);
  dun_free(exits.items);
  return found;
}

DunOp *dun_build_scf_exit(DunRewriter *rewriter, const DunOpDef *def, DunValue *token,
                          DunValues values) {
  DunOp *op = DUN_BUILD(rewriter, def, .operands = values,
                        .segments = (const int32_t[]){0, (int32_t)values.count});
  if (token)
    dun_set_group(rewriter, op, DUN_SCF_EXIT_TOKEN, DUN_VALUES(token));
  return op;
}

static bool verify_break(const DunOp *op) {
  if (jump_target(op))
    return true;
  if (dun_group_operand(op, DUN_SCF_EXIT_TOKEN))
    return dun_op_error(op, "needs a token that an 'scf.loop' or 'scf.execute_region' made");
  return dun_op_error(op, "has no token, so it must be inside an 'scf.loop', 'scf.for' or "
                          "'scf.while'");
}

static bool verify_continue(const DunOp *op) {
  if (!verify_break(op))
    return false;
  const DunOp *target = jump_target(op);
  if (is_loop(target))
    return true;
  return dun_emit(dun_note(dun_diagnose_op(op, DUN_ERROR, "needs the token of a loop"),
                           dun_op_loc(target), "this '%s' runs once; 'scf.break' leaves it",
                           dun_op_name(target)));
}

// Replaces an exit by an ordinary terminator that hands on the same values.
static bool replace_exit(DunRewriter *rewriter, DunOp *op, size_t group, const DunOpDef *ordinary) {
  DunValueVector values = {0};
  dun_collect_operands(&values, op, dun_operand_group(op, group));
  DUN_BUILD(rewriter, ordinary, .operands = DUN_VALUES_OF(values));
  dun_erase(rewriter, op);
  dun_free(values.items);
  return true;
}

static bool break_to_yield(DunRewriter *rewriter, DunOp *op) {
  return dun_is(dun_parent(op), &dun_scf_execute_region) && jump_target(op) == dun_parent(op) &&
         replace_exit(rewriter, op, DUN_SCF_EXIT_VALUES, &dun_scf_yield);
}

// The `before` region of a while loop cannot yield, so it must be the loop's last region.
static bool continue_to_yield(DunRewriter *rewriter, DunOp *op) {
  const DunOp *parent = dun_parent(op);
  return is_loop(parent) && jump_target(op) == parent &&
         dun_region_index(dun_op_region(op)) + 1 == dun_region_count(parent) &&
         replace_exit(rewriter, op, DUN_SCF_EXIT_VALUES, &dun_scf_yield);
}

static const DunGroup jump_operands[] = {
    {"token", &dun_token, DUN_OPTIONAL}, {"values", NULL, DUN_VARIADIC}, {NULL}};
static const char jump_syntax[] = "{ [$token]}$attrs{ $values : $type(values)}";

const DunOpDef dun_scf_break = {
    .name = "scf.break",
    .summary = "Leaves the closest loop, or the op that made the token, with its results",
    .operands = jump_operands,
    .traits = DUN_PURE | DUN_TERMINATOR,
    .syntax = jump_syntax,
    .verify = verify_break,
    .patterns =
        DUN_PATTERNS({"scf-break-to-yield",
                      "Yields in place of a break from the block that it ends", break_to_yield}),
    .interfaces = DUN_IMPLEMENTS(
        {&dun_exit_interface, &(const DunExit){jump_target, DUN_SCF_EXIT_VALUES, false}}),
};

const DunOpDef dun_scf_continue = {
    .name = "scf.continue",
    .summary = "Ends this run of the closest loop, or of the one that made the token",
    .operands = jump_operands,
    .traits = DUN_PURE | DUN_TERMINATOR,
    .syntax = jump_syntax,
    .verify = verify_continue,
    .patterns = DUN_PATTERNS({"scf-continue-to-yield",
                              "Yields in place of a continue at the end of its loop's body",
                              continue_to_yield}),
    .interfaces = DUN_IMPLEMENTS(
        {&dun_exit_interface, &(const DunExit){jump_target, DUN_SCF_EXIT_VALUES, true}}),
};

// ---- scf.return ----

static const DunFunction *function_of(const DunOp *op) {
  return dun_op_methods(op, &dun_function_interface);
}

static DunOp *return_target(const DunOp *op) {
  DunOp *outer = dun_parent(op);
  while (outer && !function_of(outer))
    outer = dun_parent(outer);
  return outer;
}

static bool verify_return(const DunOp *op) {
  const DunOp *function = return_target(op);
  if (!function)
    return dun_op_error(op, "must be inside a function");
  return function_of(function)->returns ||
         dun_op_error(op, "cannot leave '%s', which has no plain return", dun_op_name(function));
}

bool dun_scf_return_directly(DunRewriter *rewriter, DunOp *op) {
  const DunFunction *function = function_of(dun_parent(op));
  return function && replace_exit(rewriter, op, 0, function->returns);
}

const DunOpDef dun_scf_return = {
    .name = "scf.return",
    .summary = "Leaves the closest function, with its results",
    .operands = DUN_GROUPS({"values", NULL, DUN_VARIADIC}),
    .traits = DUN_PURE | DUN_TERMINATOR,
    .syntax = "$attrs{ $values : $type(values)}",
    .verify = verify_return,
    .patterns = DUN_PATTERNS({"scf-return-directly",
                              "Uses the function's own return at the top level of its body",
                              dun_scf_return_directly}),
    .interfaces = DUN_IMPLEMENTS({&dun_exit_interface, &(const DunExit){return_target, 0, false}}),
};
