// On valid IR every pass succeeds, leaves valid IR, and keeps what functions compute. The way to C
// may refuse, with an error. An input's first line names its passes: `// cse,canonicalize`.
#include "../mutate.h"

#include "dunlin/analysis/verifier.h"
#include "dunlin/c/translate.h"
#include "dunlin/dialects/builtin.h"
#include "dunlin/interpreter/semantics.h"

static const char opening[] = "// ";

// Takes the first line off an input, and gives the passes that it names.
static DunText take_passes(DunText *input) {
  const char *end =
      dun_text_starts_with(*input, opening) ? memchr(input->data, '\n', input->size) : NULL;
  if (!end)
    return dun_text("");
  DunText line = {input->data, (size_t)(end - input->data)};
  *input = dun_text_of(end + 1, input->size - line.size - 1);
  return dun_text_of(line.data + strlen(opening), line.size - strlen(opening));
}

// ---- Checking ----

static bool may_refuse(const DunPassDef *pass) { return strstr(pass->name, "-to-emitc") != NULL; }

typedef struct Judge {
  DunInstrument instrument;
  Trial *trial;
  DunInstrument *semantics;
  bool comparable; // as the pass found it
} Judge;

static bool blame(Trial *trial, const DunStep *step, const char *what, const DunOp *op) {
  DunBuffer title = {0}, text = {0};
  dun_put_format(&title, "%s %s", step->pass->name, what);
  dun_write_op(dun_buffer_sink(&text), op, &(DunPrintOptions){.generic = true});
  fault(trial, dun_buffer_string(&title), dun_buffer_text(&text));
  dun_free(title.items);
  dun_free(text.items);
  return false;
}

// What a partial conversion leaves between its two worlds has no meaning, and trials count steps,
// of which one on very wide integers may take hours.
static bool is_comparable(const DunOp *root) {
  enum { WIDEST = 1024 };
  DUN_EACH_NESTED (op, root) {
    if (dun_is(op, &dun_builtin_unrealized_conversion_cast))
      return false;
    for (size_t i = 0; i < dun_result_count(op); i++) {
      DunType element = dun_element_or_self(dun_result_type(op, i));
      if (dun_is_integer(element) && dun_width(element) > WIDEST)
        return false;
    }
  }
  return true;
}

// Rules about where an operand comes from, which passes cannot all know. Affine ops, and
// regions that allow no effects, must be lowered before a partial conversion.
static bool broke_known_rule(Trial *trial, const DunPassDef *pass) {
  const char *errors = dun_buffer_string(&trial->errors);
  return strstr(errors, "needs positive steps") || strstr(errors, "assign to a block's argument") ||
         (may_refuse(pass) &&
          (strstr(errors, "error: 'affine.") || strstr(errors, "so it cannot stand in")));
}

static void before_pass(DunInstrument *self, const DunStep *step, DunOp *op) {
  Judge *judge = (Judge *)self;
  judge->comparable = is_comparable(op);
  judge->semantics->before(judge->semantics, step, op);
}

// The pass manager verifies nothing here, since it would take a pass's word that it changed
// nothing.
static bool after_pass(DunInstrument *self, const DunStep *step, DunOp *op, bool succeeded) {
  Judge *judge = (Judge *)self;
  bool valid = succeeded && dun_verify(op);
  bool agrees = judge->semantics->after(judge->semantics, step, op,
                                        valid && judge->comparable && is_comparable(op));
  if (!succeeded)
    return may_refuse(step->pass) && judge->trial->errors.count
               ? false
               : blame(judge->trial, step, "failed", op);
  if (!valid && broke_known_rule(judge->trial, step->pass))
    return false;
  if (!valid)
    return blame(judge->trial, step, "left invalid IR", op);
  // A long loop that ends may be hoisted out of one that never runs, and then outlasts a trial.
  if (strcmp(step->pass->name, "loop-invariant-code-motion") == 0 &&
      strstr(dun_buffer_string(&judge->trial->errors), "within the limit"))
    return false;
  return agrees || blame(judge->trial, step, "changed a result", op);
}

static bool run_passes(Trial *trial, DunPipeline *pipeline, DunOp *module) {
  Judge judge = {{before_pass, after_pass}, trial, dun_semantics_instrument_create()};
  DunInstrument *instrument = &judge.instrument;
  DunPipelineOptions options = {
      .unverified = true, .instruments = &instrument, .instrument_count = 1};
  bool good = dun_pipeline_run(pipeline, module, &options);
  dun_semantics_instrument_destroy(judge.semantics);
  return good;
}

static void translate(Trial *trial, DunOp *module) {
  DunBuffer source = {0}, header = {0};
  if (!dun_translate_to_c(module, NULL, &source, &header) && trial->errors.count == 0)
    fault(trial, "not translated, with no error", dun_text(""));
  dun_free(source.items);
  dun_free(header.items);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Trial trial;
  open_trial(&trial, data, size);
  DunText rest = trial.input;
  DunPipeline *pipeline = dun_pipeline_create(trial.context, dun_text("builtin.module"));
  DunOp *module =
      dun_pipeline_append(pipeline, take_passes(&rest)) ? read_input(&trial, trial.input) : NULL;
  if (module) {
    if (run_passes(&trial, pipeline, module) &&
        check_text_round_trip(&trial, module, (DunPrintOptions){0}))
      translate(&trial, module);
    dun_op_destroy(module);
  }
  dun_pipeline_destroy(pipeline);
  close_trial(&trial);
  return module ? 0 : -1;
}

// ---- Mutating ----

// Options that take text are left alone, so that no input names a file.
static void put_some_pass(DunBuffer *text, DunContext *context, Dice *dice) {
  const DunPassDef *pass = dun_find_pass(context, dun_text("canonicalize"));
  for (size_t i = 0, wanted = roll(dice, 5); wanted && dun_pass_at(context, i); i++)
    if (roll(dice, i + 1) == 0)
      pass = dun_pass_at(context, i);
  dun_put_format(text, "%s{", pass->name);
  for (const DunOption *option = pass->options; option && option->name; option++) {
    // This one turns a limit that another option has set into a failure.
    if (roll(dice, 4) || strcmp(option->name, "test-convergence") == 0)
      continue;
    size_t choices = 0;
    while (option->choices && option->choices[choices].name)
      choices++;
    if (choices)
      dun_put_format(text, " %s=%s", option->name, option->choices[roll(dice, choices)].name);
    else if (option->kind == DUN_OPTION_FLAG || option->kind == DUN_OPTION_INTEGER)
      dun_put_format(text, " %s=%zu", option->name, roll(dice, 2));
  }
  dun_put_char(text, '}');
}

// Replaces the passes, or adds one before or after them.
static void put_mutated_passes(DunBuffer *text, DunText passes, DunContext *context, Dice *dice) {
  enum { LONG = 120 };
  size_t choice = passes.size == 0 || passes.size > LONG ? 0 : roll(dice, 4);
  if (choice == 2)
    dun_put_format(text, "%.*s,", DUN_TEXT_ARGS(passes));
  put_some_pass(text, context, dice);
  if (choice == 3)
    dun_put_format(text, ",%.*s", DUN_TEXT_ARGS(passes));
}

// Appends a valid mutant, or nothing.
static bool try_mutation(Trial *trial, DunBuffer *result, DunText body, Dice *dice) {
  bool as_text = roll(dice, 2);
  DunBuffer text = {0};
  if (as_text)
    put_mutated_text(&text, body, dice);
  DunOp *module = read_input(trial, text.count ? dun_buffer_text(&text) : body);
  dun_free(text.items);
  if (!module)
    return false;
  if (!as_text)
    mutate_ir(module, dice);
  bool valid = as_text || dun_verify(module);
  if (valid)
    dun_write_op(dun_buffer_sink(result), module, NULL);
  dun_op_destroy(module);
  return valid;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
  enum { TRIES = 4 };
  Dice dice = {seed};
  Trial trial;
  open_trial(&trial, data, size);
  DunText body = trial.input, passes = take_passes(&body);
  DunBuffer mutant = {0};
  bool changed = roll(&dice, 3) == 0;
  dun_put(&mutant, opening);
  if (changed)
    put_mutated_passes(&mutant, passes, trial.context, &dice);
  else
    dun_put_text(&mutant, passes);
  dun_put_char(&mutant, '\n');
  size_t heading = mutant.count;
  for (size_t i = 0; !changed && i < TRIES; i++)
    changed = try_mutation(&trial, &mutant, body, &dice);
  if (mutant.count == heading)
    dun_put_text(&mutant, body);
  close_trial(&trial);
  return hand_over(&mutant, data, size, room);
}
