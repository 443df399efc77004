// On valid IR every pass succeeds, leaves valid IR, and keeps what functions compute. The way to C
// may refuse, with an error. An input's first line names its passes: `// cse,canonicalize`.
#include "../mutate.h"

#include "dunlin/analysis/verifier.h"
#include "dunlin/c/translate.h"
#include "dunlin/dialects/builtin.h"
#include "dunlin/dialects/memref.h"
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
  // A stated limit: IR that forwards an lvalue has no C, and a pass may bring that to light.
  if (!valid && mentions(dun_buffer_text(&judge->trial->errors), "assign to a block's argument"))
    return false;
  if (!valid)
    return blame(judge->trial, step, "left invalid IR", op);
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

// With no instrument the pass manager takes other ways: function by function, verifying less.
// It then counts a limit such as `max-iterations` for each function.
static bool run_passes_twice(Trial *trial, DunPipeline *pipeline, DunText passes, DunOp *module) {
  static const char what[] = "passes do something else when unwatched";
  DunOp *copy = dun_op_clone(module, NULL);
  bool good = run_passes(trial, pipeline, module);
  if (good && !dun_pipeline_run(pipeline, copy, NULL))
    good = fault(trial, what, dun_text(""));
  good = good && (mentions(passes, "max-") || check_same(trial, what, module, copy, false));
  dun_op_destroy(copy);
  return good;
}

static bool check_canonical_form_stays(Trial *trial, const DunOp *module) {
  DunPipeline *pipeline = dun_pipeline_parse(trial->context, dun_text("any(canonicalize)"));
  DunOp *copy = dun_op_clone(module, NULL);
  dun_pipeline_run(pipeline, copy, NULL);
  bool same = check_same(trial, "a second canonicalize changes something", module, copy, false);
  dun_op_destroy(copy);
  dun_pipeline_destroy(pipeline);
  return same;
}

static bool ends_canonical(DunText passes) {
  const char *last = passes.data + passes.size;
  while (last > passes.data && last[-1] != ',')
    last--;
  DunText step = dun_text_of(last, (size_t)(passes.data + passes.size - last));
  return dun_text_is(step, "canonicalize") || dun_text_is(step, "canonicalize{}");
}

// C spells out each element of a global, however briefly the IR says it.
static bool has_large_global(const DunOp *root) {
  enum { MOST_ELEMENTS = 1 << 14 };
  DUN_EACH_NESTED (op, root) {
    if (dun_is(op, &dun_memref_global) &&
        dun_element_count(dun_property(op, DUN_MEMREF_GLOBAL_TYPE)) > MOST_ELEMENTS)
      return true;
  }
  return false;
}

static void translate(Trial *trial, DunOp *module) {
  if (has_large_global(module))
    return;
  DunBuffer source = {0}, header = {0};
  if (!dun_translate_to_c(module, NULL, &source, &header) && trial->errors.count == 0)
    fault(trial, "not translated, with no error", dun_text(""));
  dun_free(source.items);
  dun_free(header.items);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Trial trial;
  open_trial(&trial, data, size);
  DunText rest = trial.input, passes = take_passes(&rest);
  DunPipeline *pipeline = dun_pipeline_create(trial.context, dun_text("builtin.module"));
  DunOp *module = dun_pipeline_append(pipeline, passes) ? read_input(&trial, trial.input) : NULL;
  if (module) {
    if (run_passes_twice(&trial, pipeline, passes, module) &&
        (!ends_canonical(passes) || check_canonical_form_stays(&trial, module)) &&
        check_text_round_trip(&trial, module, (DunPrintOptions){0}))
      translate(&trial, module);
    dun_op_destroy(module);
  }
  dun_pipeline_destroy(pipeline);
  close_trial(&trial);
  return module ? 0 : -1;
}

// ---- Mutating ----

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
    mutate_ir(module, NULL, dice);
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
    put_mutated_passes(&mutant, passes, &trial, &dice);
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

size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *other,
                                 size_t other_size, uint8_t *out, size_t room, unsigned seed) {
  Dice dice = {seed};
  if (roll(&dice, 2))
    return 0; // libFuzzer would else spend half of its time here
  Trial trial;
  open_trial(&trial, data, size);
  DunText body = trial.input, passes = take_passes(&body);
  DunOp *module = read_input(&trial, body);
  DunOp *donor = read_input(&trial, dun_text_of((const char *)other, other_size));
  DunBuffer mutant = {0};
  if (module && donor) {
    mutate_ir(module, donor, &dice);
    if (dun_verify(module)) {
      dun_put_format(&mutant, "%s%.*s\n", opening, DUN_TEXT_ARGS(passes));
      dun_write_op(dun_buffer_sink(&mutant), module, NULL);
    }
  }
  if (module)
    dun_op_destroy(module);
  if (donor)
    dun_op_destroy(donor);
  close_trial(&trial);
  return hand_over(&mutant, out, 0, room);
}
