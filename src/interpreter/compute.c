// Constants and arithmetic.
#include "dunlin/analysis/effects.h"
#include "interpreter/decode.h"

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
  size_t count;            // of elements
  uint32_t strides[3];     // from one element of each operand to the next
  uint32_t result_sizes[]; // of one cell of each
} Arithmetic;

static DunWord first_flaw(const DunWord *a, const DunWord *b, const DunWord *c) {
  return dun_flaw(a) ? dun_flaw(a) : dun_flaw(b) ? dun_flaw(b) : dun_flaw(c);
}

// For an outcome that has no result.
static bool stop_computing(DunRun *run, DunOutcome outcome, DunFormat format, const DunWord *a,
                           const DunWord *b) {
  if (outcome == DUN_TOO_LARGE)
    return dun_give_up(run, "cannot be run: its operands are too large to work with");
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
  if (outcome > DUN_POISON && !dun_flaw(b))
    return stop_computing(run, outcome, mode->in, a, b);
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
  const Slot *results = arithmetic->slots + dun_operand_count(step->op);
  const DunWord *a = frame + step->a, *b = frame + step->b, *c = frame + step->c;
  for (size_t i = 0; i < arithmetic->count; i++) {
    DunWord *made = frame + step->out, flaw = first_flaw(a, b, c);
    DunOutcome outcome = arithmetic->compute(&arithmetic->mode, made, a, b, c);
    if ((flaw | outcome) &&
        !settle(run_at(machine, step), &arithmetic->mode, outcome, &flaw, a, b, c))
      return NULL;
    for (size_t j = 0; j < dun_result_count(step->op); j++) {
      size_t size = arithmetic->result_sizes[j];
      made[-1] = flaw; // over the result before, which has been copied
      copy_words(frame + results[j] + i * size - 1, made - 1, size);
      made += size - 1;
    }
    a += arithmetic->strides[0];
    b += arithmetic->strides[1];
    c += arithmetic->strides[2];
  }
  return step + 1;
}

bool dun_decode_arithmetic(Decoder *decoder, DunOp *op) {
  const DunArithmetic *methods = dun_op_methods(op, &dun_arithmetic_interface);
  size_t operands = dun_operand_count(op), room = 1;
  if (!methods || !operands || !dun_is_scalar(cell_type(dun_operand_type(op, 0))))
    return false;
  size_t results = dun_result_count(op);
  Arithmetic *arithmetic = new_detail(decoder, sizeof *arithmetic + results * sizeof(uint32_t));
  const Slot *slots = dun_op_slots(decoder, op);
  *arithmetic = (Arithmetic){methods->compute, dun_arithmetic_mode(op, methods), slots,
                             dun_cell_count(dun_result_type(op, 0))};
  for (size_t i = 0; i < DUN_COUNT(arithmetic->strides); i++) {
    DunType type = dun_operand_type(op, i < operands ? i : 0);
    arithmetic->strides[i] = dun_cell_count(type) > 1 ? (uint32_t)dun_cell_words(type) : 0;
  }
  for (size_t i = 0; i < results; i++)
    room += arithmetic->result_sizes[i] = (uint32_t)dun_cell_words(dun_result_type(op, i));
  bool is_simple = results == 1 && !is_row(dun_result_type(op, 0));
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
    if (outcome > DUN_POISON && !*made)
      return stop_computing(run, outcome, format, a + i, b + i);
    if (outcome == DUN_POISON && !*made)
      *made = dun_poison(run);
    copy_words(out + i - 1, made, size);
  }
  return true;
}
