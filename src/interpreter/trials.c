// Running two versions of one function on the same inputs, and telling what differs.
#include "interpreter/trials.h"

#include <inttypes.h>

// A build for fuzzing sets fewer.
#ifndef DUNLIN_TRIAL_STEPS
#define DUNLIN_TRIAL_STEPS (1 << 21)
#endif

// The later version gets far more steps, so that one that runs out may be said not to end.
enum {
  TRIALS = 24,
  STEPS = DUNLIN_TRIAL_STEPS,
  MORE_STEPS = STEPS << 6,
  TRIAL_MEMORY = STEPS << 7
};
enum { OLD, NEW };

typedef struct Side {
  const DunOp *function;
  Machine *machine; // it lasts from trial to trial, so that globals do, until a call goes wrong
  DunBuffer printed;
  DunWord *arguments;
  uint64_t random;
} Side;

typedef struct Trial {
  const Comparison *comparison;
  unsigned number;
  DunTerms inputs, results;
  Side sides[2];
  DunBuffer subject, shown[2]; // what differs, and how
} Trial;

// ---- Running ----

static void start_machines(Trial *trial) {
  for (int i = OLD; i <= NEW; i++) {
    Side *side = &trial->sides[i];
    side->machine =
        dun_interpreter_create(&(DunRunOptions){.output = dun_buffer_sink(&side->printed),
                                                .strict = i == OLD,
                                                .max_steps = i == OLD ? STEPS : MORE_STEPS,
                                                .max_memory = (uint64_t)TRIAL_MEMORY << 2 * i,
                                                .outside = dun_record_call,
                                                .outside_data = &side->random});
    side->machine->is_trial = true;
    side->machine->symbols = trial->comparison->symbols;
    side->machine->original = trial->comparison->after;
    side->machine->stand_in = i == OLD ? trial->comparison->before : trial->comparison->after;
  }
}

static void stop_machines(Trial *trial) {
  for (int i = OLD; i <= NEW; i++) {
    if (trial->sides[i].machine)
      dun_interpreter_destroy(trial->sides[i].machine);
    trial->sides[i].machine = NULL;
  }
}

static bool invent_arguments(const Trial *trial, Side *side) {
  DunRun *run = &side->machine->run;
  run->op = side->function;
  side->random = trial->number;
  DunWord *row = side->arguments + 1;
  for (size_t i = 0; i < trial->inputs.count; row += dun_row_words(trial->inputs.items[i++]))
    if (!dun_invent(run, trial->inputs.items[i], row, trial->number, &side->random))
      return false;
  return true;
}

static DunRunEnd run_side(const Trial *trial, Side *side) {
  side->printed.count = 0;
  return invent_arguments(trial, side)
             ? dun_machine_call(side->machine, side->function, side->arguments)
             : DUN_GAVE_UP;
}

// ---- Comparing. Each of these is true if all agrees, and else fills in how it does not. ----

static DunRun *run_of(const Trial *trial, int side) { return &trial->sides[side].machine->run; }

static bool cells_agree(DunType type, const DunWord *old, const DunWord *new) {
  if (dun_flaw(old) || dun_flaw(new) || !dun_is_scalar(type))
    return dun_flaw(old) || !dun_flaw(new);
  if (dun_is_float(type) && dun_float_class(dun_format(type).kind, old) == DUN_NAN)
    return dun_float_class(dun_format(type).kind, new) == DUN_NAN;
  return !memcmp(old, new, (dun_cell_words(type) - 1) * sizeof *old);
}

static bool values_agree(Trial *trial, DunType type, const DunWord *old, const DunWord *new);

static bool differ(Trial *trial, const char *old, const char *new) {
  dun_put(&trial->shown[OLD], old);
  dun_put(&trial->shown[NEW], new);
  return false;
}

static bool shapes_agree(Trial *trial, const DunMemref *const *memrefs) {
  bool alike = memrefs[OLD]->rank == memrefs[NEW]->rank;
  for (int64_t i = 0; alike && i < memrefs[OLD]->rank; i++)
    alike = dun_axes(memrefs[OLD])[i].size == dun_axes(memrefs[NEW])[i].size;
  for (int side = OLD; !alike && side <= NEW; side++) {
    dun_put(&trial->shown[side], "a memref of sizes");
    for (int64_t i = 0; i < memrefs[side]->rank; i++)
      dun_put_format(&trial->shown[side], " %" PRId64, dun_axes(memrefs[side])[i].size);
  }
  return alike;
}

static bool memrefs_agree(Trial *trial, DunType element, const DunMemref *const *memrefs) {
  if (memrefs[OLD]->serial != memrefs[OLD]->memory->serial)
    return true;
  if (!shapes_agree(trial, memrefs))
    return false;
  DunWord *old = scratch_row(run_of(trial, OLD), element);
  DunWord *new = scratch_row(run_of(trial, NEW), element);
  for (uint64_t i = 0, count = DUN_MIN(dun_memref_count(memrefs[OLD]), STEPS); i < count; i++) {
    if (!dun_read_nth(run_of(trial, OLD), memrefs[OLD], i, element, old))
      return true;
    if (!dun_read_nth(run_of(trial, NEW), memrefs[NEW], i, element, new))
      return differ(trial, "a memref that can be read", "one that is freed or out of bounds");
    if (!values_agree(trial, element, old, new)) {
      dun_put_format(&trial->subject, "element %" PRIu64 " of ", i);
      return false;
    }
  }
  return true;
}

static bool values_agree(Trial *trial, DunType type, const DunWord *old, const DunWord *new) {
  if (dun_is_memref(type) && !dun_flaw(old) && !dun_flaw(new))
    return memrefs_agree(trial, dun_element_type(type),
                         (const DunMemref *[]){dun_memref_in(old), dun_memref_in(new)});
  for (size_t i = 0, count = dun_cell_count(type); i < count; i++) {
    const DunWord *cells[] = {dun_element_cell(type, old, i), dun_element_cell(type, new, i)};
    if (cells_agree(cell_type(type), cells[OLD], cells[NEW]))
      continue;
    for (int side = OLD; side <= NEW; side++)
      dun_describe(&trial->shown[side], run_of(trial, side), cell_type(type), cells[side]);
    if (is_row(type))
      dun_put_format(&trial->subject, "element %zu of ", i);
    return false;
  }
  return true;
}

static bool lists_agree(Trial *trial, const char *noun, DunTerms types, const DunWord *old,
                        const DunWord *new) {
  for (size_t i = 0, at = 1; i < types.count; at += dun_row_words(types.items[i++]))
    if (!values_agree(trial, types.items[i], old + at, new + at)) {
      dun_put_format(&trial->subject, "%s %zu", noun, i);
      return false;
    }
  return true;
}

// A global that only one side has touched is made on the other, as it would start out.
static bool globals_agree(Trial *trial) {
  for (int side = OLD; side <= NEW; side++) {
    Machine *machine = trial->sides[side].machine;
    for (size_t i = 0; i < machine->globals.count; i++) {
      Global globals[2];
      globals[side] = globals[!side] = machine->globals.items[i];
      DunAttr name = dun_symbol_name(globals[side].symbol);
      const DunOp *twin = dun_run_symbol(run_of(trial, !side), name);
      if (globals[side].is_constant || dun_visibility(globals[side].symbol) == DUN_PRIVATE || !twin)
        continue;
      globals[!side].symbol = twin;
      if (!dun_find_global(run_of(trial, !side), &globals[!side]) ||
          globals[OLD].type != globals[NEW].type ||
          values_agree(trial, globals[OLD].type, globals[OLD].cell, globals[NEW].cell))
        continue;
      dun_put_format(&trial->subject, "@%s", dun_c_string(name));
      return false;
    }
  }
  return true;
}

// The next line, without the sign of any NaN, which nothing defines.
static void take_line(DunBuffer *line, DunText *rest) {
  line->count = 0;
  dun_put(line, rest->size ? "" : "nothing");
  for (bool ended = false; rest->size && !ended; rest->data++, rest->size--) {
    ended = *rest->data == '\n';
    if (!ended && !dun_text_starts_with(*rest, "-nan"))
      dun_put_char(line, *rest->data);
  }
}

static bool outputs_agree(Trial *trial) {
  DunText old = dun_buffer_text(&trial->sides[OLD].printed);
  DunText new = dun_buffer_text(&trial->sides[NEW].printed);
  for (size_t line = 1; old.size || new.size; line++) {
    take_line(&trial->shown[OLD], &old);
    take_line(&trial->shown[NEW], &new);
    if (!dun_text_equal(dun_buffer_text(&trial->shown[OLD]), dun_buffer_text(&trial->shown[NEW]))) {
      dun_put_format(&trial->subject, "line %zu of the output and outside calls", line);
      return false;
    }
  }
  trial->shown[OLD].count = trial->shown[NEW].count = 0;
  return true;
}

static bool outcomes_agree(Trial *trial) {
  const Side *old = &trial->sides[OLD], *new = &trial->sides[NEW];
  return lists_agree(trial, "result", trial->results, old->machine->results.items,
                     new->machine->results.items) &&
         outputs_agree(trial) &&
         lists_agree(trial, "argument", trial->inputs, old->arguments, new->arguments) &&
         globals_agree(trial);
}

// ---- Reporting ----

// The arguments are made again, since the function may have changed them.
static void put_call(DunBuffer *text, Trial *trial) {
  Side *side = &trial->sides[OLD];
  invent_arguments(trial, side);
  dun_put_format(text, "@%s(", dun_c_string(dun_symbol_name(side->function)));
  const DunWord *row = side->arguments + 1;
  for (size_t i = 0; i < trial->inputs.count; row += dun_row_words(trial->inputs.items[i++])) {
    dun_put(text, i ? ", " : "");
    dun_describe(text, &side->machine->run, trial->inputs.items[i], row);
  }
  dun_put_char(text, ')');
}

static bool report(Trial *trial, const DunDiagnostic *fault) {
  const DunOp *function = trial->sides[NEW].function;
  DunLoc loc = dun_op_loc(function);
  DunDiagnostic *error =
      dun_diagnose(dun_op_context(function), DUN_ERROR, loc, "%s changed what @%s does",
                   trial->comparison->culprit, dun_c_string(dun_symbol_name(function)));
  DunBuffer call = {0};
  put_call(&call, trial);
  dun_note(error, dun_unknown_loc(), "in the call %s", dun_buffer_string(&call));
  dun_free(call.items);
  if (fault) {
    dun_note(error, fault->loc, "it used to return, but now %.*s",
             DUN_TEXT_ARGS(dun_buffer_text(&fault->message)));
  } else {
    dun_note(error, dun_unknown_loc(), "%s was %s, and is now %s",
             dun_buffer_string(&trial->subject), dun_buffer_string(&trial->shown[OLD]),
             dun_buffer_string(&trial->shown[NEW]));
  }
  return dun_emit(error);
}

// ---- Trials ----

// `budget` is how many steps the function's trials may still take.
static bool run_trial(Trial *trial, int64_t *budget) {
  Side *old = &trial->sides[OLD], *new = &trial->sides[NEW];
  if (!old->machine)
    start_machines(trial);
  DunRunEnd end = run_side(trial, old);
  *budget -= (int64_t)old->machine->steps_taken + (end == DUN_GAVE_UP ? STEPS / 2 : 0);
  if (end == DUN_RETURNED) {
    end = run_side(trial, new);
    if (end == DUN_FAULTED || new->machine->steps_taken == MORE_STEPS)
      return report(trial, new->machine->fault);
    if (end == DUN_RETURNED && !outcomes_agree(trial))
      return report(trial, NULL);
  }
  if (old->machine->fault || new->machine->fault)
    stop_machines(trial);
  return true;
}

bool dun_run_trials(const Comparison *comparison, const DunOp *old, const DunOp *new) {
  DunType type = dun_property(old, DUN_FUNCTION_TYPE);
  Trial trial = {comparison, 0, dun_inputs_of(type), dun_results_of(type), {{old}, {new}}};
  size_t size = 1;
  for (size_t i = 0; i < trial.inputs.count; i++) {
    if (!dun_can_invent(trial.inputs.items[i]))
      return true;
    size += dun_row_words(trial.inputs.items[i]);
  }
  for (int side = OLD; side <= NEW; side++)
    trial.sides[side].arguments = dun_allocate_zeroed(size, sizeof(DunWord));
  bool agree = true;
  unsigned trials = trial.inputs.count ? TRIALS : 2;
  for (int64_t budget = (int64_t)2 * STEPS; agree && budget > 0 && trial.number < trials;
       trial.number++)
    agree = run_trial(&trial, &budget);
  stop_machines(&trial);
  for (int side = OLD; side <= NEW; side++) {
    dun_free(trial.sides[side].arguments);
    dun_free(trial.sides[side].printed.items);
    dun_free(trial.shown[side].items);
  }
  dun_free(trial.subject.items);
  return agree;
}
