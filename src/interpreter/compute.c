// Constants, arithmetic and affine expressions.
#include "dunlin/analysis/effects.h"
#include "dunlin/ir/affine.h"
#include "interpreter/decode.h"

#include <inttypes.h>

// ---- Constants ----

static const Step *set_word(Machine *machine, const Step *step, DunWord *frame) {
  frame[step->out - 1] = 0;
  frame[step->out] = step->word;
  return step + 1;
}

static const Step *set_words(Machine *machine, const Step *step, DunWord *frame) {
  DunAttr number = step->detail;
  frame[step->out - 1] = 0;
  copy_words(frame + step->out, dun_words(number), dun_cell_words(dun_attr_type(number)) - 1);
  return step + 1;
}

static const Step *set_row(Machine *machine, const Step *step, DunWord *frame) {
  DunRun *run = run_at(machine, step);
  bool done = dun_set_constant(run, dun_result_type(step->op, 0), frame + step->out, step->detail);
  clear_scratch(machine);
  return done ? step + 1 : NULL;
}

static Slot add_word(Decoder *decoder, const DunOp *op, Slot out, DunWord word) {
  Step *step = dun_add_step(decoder, set_word, op);
  step->word = word;
  return step->out = out;
}

static Slot add_scalar(Decoder *decoder, const DunOp *op, Slot out, DunAttr number) {
  if (dun_width(dun_attr_type(number)) <= 64)
    return add_word(decoder, op, out, *dun_words(number));
  Step *step = dun_add_step(decoder, set_words, op);
  step->detail = (void *)number;
  return step->out = out;
}

Slot dun_add_number(Decoder *decoder, const DunOp *op, DunWord word) {
  return add_word(decoder, op, dun_new_slot(decoder, 2), word);
}

Slot dun_add_constant(Decoder *decoder, const DunOp *op, DunAttr number) {
  return add_scalar(decoder, op, dun_new_slot(decoder, dun_cell_words(dun_attr_type(number))),
                    number);
}

bool dun_decode_constant(Decoder *decoder, DunOp *op) {
  DunAttr value = dun_has_trait(op, DUN_CONSTANT) ? dun_constant_value(dun_result(op, 0)) : NULL;
  if (!value)
    return false;
  DunType type = dun_result_type(op, 0);
  Slot out = dun_slot_of(decoder, dun_result(op, 0));
  if (value->kind == DUN_ATTR_SYMBOL && type->kind == DUN_TYPE_FUNCTION) {
    add_word(decoder, op, out, (uintptr_t)dun_machine_symbol(decoder->machine, op, value));
  } else if ((value->kind == DUN_ATTR_INTEGER || value->kind == DUN_ATTR_FLOAT) &&
             dun_attr_type(value) == type) {
    add_scalar(decoder, op, out, value);
  } else {
    Step *step = dun_add_step(decoder, set_row, op);
    step->out = out;
    step->detail = (void *)value;
  }
  return true;
}

// ---- Arithmetic ----

typedef struct Arithmetic {
  DunScalarOp *compute;
  DunScalarMode mode;
  const Slot *slots;
} Arithmetic;

static DunWord first_flaw(const DunWord *a, const DunWord *b, const DunWord *c) {
  return dun_flaw(a) ? dun_flaw(a) : dun_flaw(b) ? dun_flaw(b) : dun_flaw(c);
}

static bool fault_undefined(DunRun *run, DunFormat format, const DunWord *a, const DunWord *b) {
  if (dun_int_is_zero(b, format.width))
    return dun_fault(run, "divides by zero");
  DunBuffer operands = {0};
  dun_put_int(&operands, a, format.width, true);
  dun_put(&operands, " and ");
  dun_put_int(&operands, b, format.width, true);
  dun_fault(run, "has no defined result for %s", dun_buffer_string(&operands));
  dun_free(operands.items);
  return false;
}

// Works out the flaw of a result, or faults. A flawed divisor might be zero.
static bool settle(DunRun *run, const DunScalarMode *mode, DunOutcome outcome, DunWord *flaw,
                   const DunWord *a, const DunWord *b, const DunWord *c) {
  if (dun_flaw(b) && dun_own_effects(run->op) & DUN_MAY_TRAP)
    return dun_fault_flaw(run, dun_flaw(b), "may trap on");
  *flaw = first_flaw(a, b, c);
  if (outcome == DUN_UNDEFINED && !dun_flaw(b))
    return fault_undefined(run, mode->in, a, b);
  if (outcome != DUN_DEFINED && !*flaw)
    *flaw = dun_poison(run);
  return true;
}

__attribute__((noinline)) static const Step *settle_step(Machine *machine, const Step *step,
                                                         DunOutcome outcome) {
  const Arithmetic *arithmetic = step->detail;
  DunWord *frame = machine->run.frame;
  return settle(run_at(machine, step), &arithmetic->mode, outcome, frame + step->out - 1,
                frame + step->a, frame + step->b, frame + step->c)
             ? step + 1
             : NULL;
}

// One scalar result. Operands that the op lacks repeat its first.
static const Step *compute_scalar(Machine *machine, const Step *step, DunWord *frame) {
  const Arithmetic *arithmetic = step->detail;
  DunWord *out = frame + step->out, *a = frame + step->a, *b = frame + step->b,
          *c = frame + step->c;
  DunWord flaws = out[-1] = a[-1] | b[-1] | c[-1];
  DunOutcome outcome = arithmetic->compute(&arithmetic->mode, out, a, b, c);
  return DUN_UNLIKELY(flaws | outcome) ? settle_step(machine, step, outcome) : step + 1;
}

// Rows, and several results, which are first made side by side at `out`.
static const Step *compute_rows(Machine *machine, const Step *step, DunWord *frame) {
  const Arithmetic *arithmetic = step->detail;
  const DunOp *op = step->op;
  DunRun *run = start_hook(machine, step, arithmetic->slots, 0);
  for (size_t i = 0, count = dun_cell_count(dun_result_type(op, 0)); i < count; i++) {
    const DunWord *in[3];
    for (size_t j = 0; j < 3; j++) {
      size_t operand = j < dun_operand_count(op) ? j : 0;
      DunType type = dun_operand_type(op, operand);
      in[j] = dun_element_cell(type, dun_input(run, operand), is_row(type) ? i : 0);
    }
    DunWord *made = frame + step->out, flaw = 0;
    DunOutcome outcome = arithmetic->compute(&arithmetic->mode, made, in[0], in[1], in[2]);
    if (!settle(run, &arithmetic->mode, outcome, &flaw, in[0], in[1], in[2]))
      return NULL;
    for (size_t j = 0; j < dun_result_count(op); j++) {
      DunWord *cell = dun_element_cell(dun_result_type(op, j), dun_output(run, j), i);
      size_t size = dun_cell_words(dun_result_type(op, j)) - 1;
      cell[-1] = flaw;
      copy_words(cell, made, size);
      made += size;
    }
  }
  return step + 1;
}

bool dun_decode_arithmetic(Decoder *decoder, DunOp *op) {
  const DunArithmetic *methods = dun_op_methods(op, &dun_arithmetic_interface);
  size_t operands = dun_operand_count(op), room = 1;
  if (!methods || !operands || !dun_is_scalar(cell_type(dun_operand_type(op, 0))))
    return false;
  Arithmetic *arithmetic = new_detail(decoder, sizeof *arithmetic);
  const Slot *slots = dun_op_slots(decoder, op);
  *arithmetic = (Arithmetic){methods->compute, dun_arithmetic_mode(op, methods), slots};
  bool is_simple = dun_result_count(op) == 1 && !is_row(dun_result_type(op, 0));
  for (size_t i = 0; i < dun_result_count(op); i++)
    room += dun_cell_words(dun_result_type(op, i));
  Step *step = dun_add_step(decoder, is_simple ? compute_scalar : compute_rows, op);
  step->detail = arithmetic;
  step->out = is_simple ? slots[operands] : dun_new_slot(decoder, room);
  step->a = slots[0];
  step->b = slots[operands > 1 ? 1 : 0];
  step->c = slots[operands > 2 ? 2 : 0];
  return true;
}

bool dun_combine(DunRun *run, DunScalarOp *compute, DunType type, DunWord *out, const DunWord *a,
                 const DunWord *b) {
  if (!dun_is_scalar(cell_type(type)))
    return dun_give_up(run, "cannot be run: it combines values that are not numbers");
  DunFormat format = dun_format(cell_type(type));
  DunScalarMode mode = {format, format, format};
  size_t size = dun_cell_words(type), end = dun_row_words(type);
  DunWord *made = dun_scratch(run, size, sizeof *made);
  for (size_t i = 0; i < end; i += size) {
    DunOutcome outcome = compute(&mode, made + 1, a + i, b + i, a + i);
    *made = first_flaw(a + i, b + i, a + i);
    if (outcome == DUN_UNDEFINED && !*made)
      return fault_undefined(run, format, a + i, b + i);
    if (outcome == DUN_POISON && !*made)
      *made = dun_poison(run);
    copy_words(out + i - 1, made, size);
  }
  return true;
}

// ---- Affine expressions ----

static bool compute_binary(DunRun *run, DunTermKind kind, int64_t left, int64_t right,
                           int64_t *result) {
  DunOutcome outcome = dun_affine_compute(kind, left, right, result);
  if (outcome == DUN_UNDEFINED)
    return dun_fault(run, "has a division or remainder of %" PRId64 " by %" PRId64 " in its map",
                     left, right);
  if (right < 0 && kind != DUN_AFFINE_ADD && kind != DUN_AFFINE_MUL)
    return dun_assume(run, false, "divides by a negative number in its map");
  return outcome == DUN_DEFINED || dun_assume(run, false, "overflows 64 bits in its map");
}

static bool evaluate(DunRun *run, DunAttr map, DunAffine expr, size_t first, int64_t *result) {
  if (!dun_affine_is_binary(expr)) {
    *result = dun_affine_is_constant(expr)
                  ? dun_affine_number(expr)
                  : (int64_t)*dun_input(run, first + dun_input_position(map, expr));
    return true;
  }
  int64_t left, right;
  return evaluate(run, map, dun_affine_left(expr), first, &left) &&
         evaluate(run, map, dun_affine_right(expr), first, &right) &&
         compute_binary(run, expr->kind, left, right, result);
}

const int64_t *dun_run_map(DunRun *run, DunAttr map, size_t first) {
  int64_t *results = dun_scratch(run, map->count, sizeof *results);
  for (size_t i = 0; i < map->count; i++)
    if (!evaluate(run, map, dun_child(map, i), first, &results[i]))
      return NULL;
  return results;
}

static const Step *compute_affine(Machine *machine, const Step *step, DunWord *frame) {
  const DunWord *a = frame + step->a, *b = frame + step->b;
  DunWord flaw = frame[step->out - 1] = first_flaw(a, b, a);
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
  if (expr->kind == DUN_AFFINE_DIM || expr->kind == DUN_AFFINE_SYMBOL)
    return dun_slot_of(decoder, dun_operand(op, first + dun_input_position(map, expr)));
  Slot left = dun_add_affine(decoder, op, map, dun_affine_left(expr), first);
  Slot right = dun_add_affine(decoder, op, map, dun_affine_right(expr), first);
  Step *step = dun_add_step(decoder, compute_affine, op);
  step->a = left;
  step->b = right;
  step->c = expr->kind;
  return step->out = dun_new_slot(decoder, 2);
}
