// --sroa: splitting a slot into one for each element that is used.
#include "dunlin/ir/affine.h"
#include "passes/memory/accesses.h"
#include "passes/memory/passes.h"

#include <stdlib.h>

enum { SPLIT, MADE }; // statistics

typedef struct Access {
  int64_t cell;
  size_t order;
  DunOp *op;
} Access;
typedef DUN_VECTOR(Access) Accesses;

static int compare_accesses(const void *a, const void *b) {
  const Access *left = a, *right = b;
  if (left->cell != right->cell)
    return left->cell < right->cell ? -1 : 1;
  return (left->order > right->order) - (left->order < right->order);
}

// Returns a use that is not an access to a known element, or NULL.
static const DunUse *list_accesses(Accesses *accesses, const DunValue *slot) {
  accesses->count = 0;
  DUN_EACH_USE (use, slot) {
    const DunAccess *access = dun_access_by(use);
    int64_t cell = access ? dun_cell_of(dun_user(use), access) : -1;
    if (cell < 0)
      return use;
    DUN_PUSH(accesses, (Access){cell, accesses->count, dun_user(use)});
  }
  return NULL;
}

static void redirect(DunRewriter *rewriter, DunOp *op, DunValue *element) {
  const DunAccess *access = dun_access_of(op);
  dun_set_operand(rewriter, op, access->pointer, element);
  dun_set_group(rewriter, op, access->indices, DUN_NO_VALUES);
  if (access->map >= 0)
    dun_set_property(rewriter, op, (size_t)access->map, dun_identity_map(rewriter->context, 0));
}

static void explain(const DunOp *slot, const DunUse *use) {
  const char *reason =
      dun_access_by(use) ? "uses an element that is not known, or not there" : dun_other_use(use);
  dun_emit(dun_note(dun_diagnose_op(slot, DUN_REMARK, "is not split: '%s' %s",
                                    dun_op_name(dun_user(use)), reason),
                    dun_op_loc(dun_user(use)), "this is in the way"));
}

static void split(DunPassRun *run, DunOp *op, const DunSlot *slot, Accesses *accesses) {
  const DunUse *obstacle = list_accesses(accesses, dun_result(op, 0));
  if (obstacle && run->explain)
    explain(op, obstacle);
  if (obstacle || !accesses->count)
    return;
  qsort(accesses->items, accesses->count, sizeof(Access), compare_accesses);
  dun_work_at(&run->rewriter, op);
  DunValue *element = NULL;
  for (size_t i = 0; i < accesses->count; i++) {
    if (i == 0 || accesses->items[i].cell != accesses->items[i - 1].cell) {
      element = slot->build_element(&run->rewriter, op);
      run->statistics[MADE]++;
    }
    redirect(&run->rewriter, accesses->items[i].op, element);
  }
  dun_erase(&run->rewriter, op);
  run->statistics[SPLIT]++;
}

static bool is_aggregate(DunType type) {
  return dun_is_shaped(type) && dun_has_static_shape(type) && dun_rank(type) > 0;
}

static bool run(DunPassRun *run, DunOp *root) {
  Accesses accesses = {0};
  for (DunOp *op = dun_walk_next(root, root), *next; op; op = next) {
    const DunSlot *slot = dun_slot_of(op);
    next = slot ? dun_walk_past(root, op) : dun_walk_next(root, op);
    if (slot && slot->build_element && is_aggregate(dun_result_type(op, 0)))
      split(run, op, slot, &accesses);
  }
  dun_free(accesses.items);
  run->unchanged = !run->statistics[SPLIT];
  return true;
}

const DunPassDef dun_sroa_pass = {
    .name = "sroa",
    .summary = "Splits stack slots that are only used at constant indices into their elements",
    .description =
        "Replaces a slot of static shape by one slot for each element that is used, if all its "
        "uses are loads and stores, plain or affine, at constant indices within its bounds. They "
        "may be in any region. `--mem2reg` can then promote the elements.",
    .statistics = DUN_STATISTICS("slots split", "slots made"),
    .local = true,
    .run = run,
    .title = "SROA",
};
