// Affine expressions: worked out on the spot for a hook, or decoded into steps for subscripts.
#include "dunlin/ir/affine.h"

#include "interpreter/decode.h"

#include <inttypes.h>

static bool compute_checked(DunRun *run, DunTermKind kind, int64_t left, int64_t right,
                            int64_t *result) {
  DunOutcome outcome = dun_affine_compute(kind, left, right, result);
  if (outcome == DUN_UNDEFINED)
    return dun_fault(run, "has a division or remainder of %" PRId64 " by %" PRId64 " in its map",
                     left, right);
  if (right < 0 && kind != DUN_AFFINE_ADD && kind != DUN_AFFINE_MUL)
    return dun_assume(run, false, "divides by a negative number in its map");
  // The lowering of a ceildiv negates a negative dividend.
  bool fits = outcome == DUN_DEFINED && (kind != DUN_AFFINE_CEIL_DIV || left != INT64_MIN);
  return dun_assume(run, fits, "overflows 64 bits in its map");
}

// Most of a map is sums and products that fit, and these need no call.
static inline bool compute_binary(DunRun *run, DunTermKind kind, int64_t left, int64_t right,
                                  int64_t *result) {
  return (kind == DUN_AFFINE_ADD && !__builtin_add_overflow(left, right, result)) ||
         (kind == DUN_AFFINE_MUL && !__builtin_mul_overflow(left, right, result)) ||
         compute_checked(run, kind, left, right, result);
}

// ---- For hooks ----

typedef struct Inputs {
  DunRun *run;
  size_t first_dim, first_symbol; // among the operands
  bool failed;
} Inputs;

static int64_t evaluate_binary(Inputs *inputs, DunAffine expr);

static inline int64_t evaluate(Inputs *inputs, DunAffine expr) {
  if (dun_affine_is_binary(expr))
    return evaluate_binary(inputs, expr);
  if (dun_affine_is_constant(expr))
    return dun_affine_number(expr);
  size_t first = expr->kind == DUN_AFFINE_DIM ? inputs->first_dim : inputs->first_symbol;
  return (int64_t)*dun_input(inputs->run, first + (size_t)dun_affine_number(expr));
}

// Only the first fault is reported, so it does no harm to go on after one.
static int64_t evaluate_binary(Inputs *inputs, DunAffine expr) {
  int64_t left = evaluate(inputs, dun_affine_left(expr));
  int64_t right = evaluate(inputs, dun_affine_right(expr)), result = 0;
  if (!compute_binary(inputs->run, expr->kind, left, right, &result))
    inputs->failed = true;
  return result;
}

const int64_t *dun_run_map(DunRun *run, DunAttr map, size_t first) {
  int64_t *results = take_scratch(machine_of(run), map->count);
  Inputs inputs = {run, first, first + dun_dim_count(map)};
  for (size_t i = 0; i < map->count; i++)
    results[i] = evaluate(&inputs, dun_child(map, i));
  return inputs.failed ? NULL : results;
}

// ---- As steps ----

// `c` is the kind of expression.
static const Step *compute_affine(Machine *machine, const Step *step, DunWord *frame) {
  const DunWord *a = frame + step->a, *b = frame + step->b;
  DunWord flaw = frame[step->out - 1] = dun_flaw(a) ? dun_flaw(a) : dun_flaw(b);
  int64_t result = 0;
  if (!flaw && !compute_binary(run_at(machine, step), (DunTermKind)step->c, (int64_t)*a,
                               (int64_t)*b, &result))
    return NULL;
  frame[step->out] = (DunWord)result;
  return step + 1;
}

Slot dun_add_affine(Decoder *decoder, const DunOp *op, DunAttr map, DunAffine expr, size_t first) {
  if (dun_affine_is_constant(expr))
    return dun_add_number(decoder, op, (DunWord)dun_affine_number(expr));
  if (!dun_affine_is_binary(expr))
    return dun_slot_of(decoder, dun_operand(op, first + dun_input_position(map, expr)));
  Slot left = dun_add_affine(decoder, op, map, dun_affine_left(expr), first);
  Slot right = dun_add_affine(decoder, op, map, dun_affine_right(expr), first);
  Step *step = dun_add_step(decoder, compute_affine, op);
  step->a = left;
  step->b = right;
  step->c = expr->kind;
  return step->out = dun_new_slot(decoder, 2);
}
