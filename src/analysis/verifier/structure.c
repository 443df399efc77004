// Checking where an op stands, and the shape of its regions and blocks.
#include "analysis/verifier/checks.h"

static bool check_registration(const DunOp *op) {
  const DunDialect *dialect = op->info->dialect;
  if (dialect && !dialect->partial)
    return dun_op_error(op, "is not in the dialect '%s'", dialect->name);
  return dun_context_options(dun_op_context(op))->allow_unregistered ||
         dun_op_error(op, "is of an unknown dialect; --allow-unregistered-dialect lets it pass");
}

static bool check_parent(const DunOp *op) {
  const DunOpDef *const *parents = dun_def(op)->parents;
  for (size_t i = 0; parents[i]; i++)
    if (dun_is(dun_parent(op), parents[i]))
      return true;
  DunDiagnostic *error = dun_diagnose_op(op, DUN_ERROR, "must stand directly in ");
  for (size_t i = 0; parents[i]; i++)
    dun_put_format(&error->message, "%s'%s'", dun_before_choice(i == 0, !parents[i + 1]),
                   parents[i]->name);
  return dun_emit(error);
}

static bool check_successors(const DunOp *op) {
  size_t least = 0, count = dun_successor_count(op);
  bool variadic = false;
  for (const DunGroup *group = dun_def(op)->successors; group && group->name; group++) {
    least += group->arity == DUN_ONE;
    variadic |= group->arity != DUN_ONE;
  }
  if (count < least || (count > least && !variadic))
    return dun_op_error(op, "needs %s%zu successor%s, but has %zu", variadic ? "at least " : "",
                        least, dun_plural(least), count);
  return true;
}

static bool check_terminator(const DunOp *op, const DunRegionDef *def, const DunBlock *block) {
  const DunOp *last = dun_last_op(block);
  if (def->no_terminator && dun_block_count(dun_block_region(block)) == 1)
    return true;
  if (!last)
    return dun_op_error(op, "has an empty block, which needs at least a terminator");
  if (def->terminator && !dun_is(last, def->terminator) &&
      !dun_op_methods(last, &dun_exit_interface))
    return dun_emit(
        dun_note(dun_diagnose_op(op, DUN_ERROR, "needs its region '%s' to end with '%s'", def->name,
                                 def->terminator->name),
                 dun_op_loc(last), "it ends with this '%s'", dun_op_name(last)));
  return dun_has_trait(last, DUN_TERMINATOR | DUN_UNREGISTERED) ||
         dun_op_error(last, "ends a block, but is not a terminator");
}

// Dominance relies on these, before the ops themselves are looked at.
static bool check_branches(const DunBlock *block) {
  const DunOp *last = dun_last_op(block);
  for (size_t i = 0; last && i < dun_successor_count(last); i++)
    if (!dun_successor(last, i) ||
        dun_block_region(dun_successor(last, i)) != dun_block_region(block))
      return dun_op_error(last, "branches to a block of another region");
  DUN_EACH_USE (branch, block) {
    if (dun_op_region(dun_user(branch)) != dun_block_region(block))
      return dun_op_error(dun_user(branch), "branches to a block of another region");
    if (dun_next_op(dun_user(branch)))
      return dun_op_error(dun_user(branch), "has successors, so it must end its block");
    if (!dun_previous_block(block))
      return dun_op_error(dun_user(branch),
                          "branches to the entry block of its region, which nothing may");
  }
  return true;
}

static bool check_token_arguments(const DunOp *op, const DunBlock *block) {
  for (size_t i = 0; i < dun_argument_count(block); i++) {
    if (dun_type_of(dun_argument(block, i))->kind != DUN_TYPE_TOKEN)
      continue;
    const DunFlow *flow = dun_op_methods(op, &dun_flow_interface);
    if (dun_previous_block(block) || !flow || !flow->exits)
      return dun_error(dun_op_context(op), dun_value_loc(dun_argument(block, i)),
                       "a token must be an entry argument of an op that exits can target");
  }
  return true;
}

static bool check_region(const DunOp *op, const DunRegion *region) {
  const DunRegionDef *def = dun_region_def(region);
  size_t count = dun_block_count(region);
  bool single = def->blocks != DUN_ANY_BLOCKS ||
                (def->kind != DUN_CFG && !dun_has_trait(op, DUN_UNREGISTERED));
  if ((count > 1 && single) || (!count && def->blocks == DUN_ONE_BLOCK))
    return dun_op_error(op, "needs %s block in its region '%s', but has %zu",
                        def->blocks == DUN_ONE_BLOCK ? "one" : "at most one", def->name, count);
  if (count && def->no_arguments && dun_argument_count(dun_entry_block(region)))
    return dun_op_error(op, "cannot have arguments in its region '%s'", def->name);
  DUN_EACH_BLOCK (block, region)
    if (!check_terminator(op, def, block) || !check_branches(block) ||
        !check_token_arguments(op, block))
      return false;
  return true;
}

static bool check_regions(const DunOp *op) {
  size_t least = op->info->least_regions, count = dun_region_count(op);
  bool variadic = least != op->info->region_count;
  if (count < least || (count > least && !variadic))
    return dun_op_error(op, "needs %s%zu region%s, but has %zu", variadic ? "at least " : "", least,
                        dun_plural(least), count);
  DUN_EACH_REGION (region, op)
    if (!check_region(op, region))
      return false;
  return true;
}

bool dun_check_structure(const DunOp *op) {
  const DunOpDef *def = dun_def(op);
  if (dun_next_op(op) && (dun_has_trait(op, DUN_TERMINATOR) || dun_successor_count(op)))
    return dun_op_error(op, "must be the last op of its block");
  return (!dun_has_trait(op, DUN_UNREGISTERED) || check_registration(op)) &&
         (!def->parents || check_parent(op)) &&
         (!(def->successors || dun_successor_count(op)) || check_successors(op)) &&
         (!(def->regions || dun_region_count(op)) || check_regions(op));
}
