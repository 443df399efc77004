// Changing a list of passes.
#include "mutate.h"

#include "dunlin/passes/pipeline.h"
#include "dunlin/rewrite/greedy.h"

// Some patterns of the ops in the input. They then meet IR that no folding has prepared for them.
static void put_some_patterns(DunBuffer *text, Trial *trial, Dice *dice) {
  DunPatternVector all = {0};
  dun_collect_patterns(&all, trial->context);
  dun_put_format(text, "apply-patterns{patterns=%s",
                 all.items[roll(dice, all.count)].pattern->name);
  for (size_t i = 0; i < all.count; i++)
    if (roll(dice, 2) && mentions(trial->input, all.items[i].root->name))
      dun_put_format(text, ",%s", all.items[i].pattern->name);
  dun_put_char(text, '}');
  dun_free(all.items);
}

static const DunPassDef *some_pass(DunContext *context, Dice *dice) {
  const DunPassDef *pass = dun_find_pass(context, dun_text("canonicalize"));
  for (size_t i = 0, wanted = roll(dice, 5); wanted && dun_pass_at(context, i); i++)
    if (roll(dice, i + 1) == 0)
      pass = dun_pass_at(context, i);
  return pass;
}

// Options that take text are left alone, so that no input names a file.
static void put_with_options(DunBuffer *text, const DunPassDef *pass, Dice *dice) {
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

static void put_some_step(DunBuffer *text, Trial *trial, Dice *dice) {
  size_t choice = roll(dice, 12);
  if (choice == 0)
    dun_put(text, "O");
  else if (choice == 1)
    put_some_patterns(text, trial, dice);
  else
    put_with_options(text, some_pass(trial->context, dice), dice);
}

void put_mutated_passes(DunBuffer *text, DunText passes, Trial *trial, Dice *dice) {
  enum { LONG = 120 };
  size_t choice = passes.size == 0 || passes.size > LONG ? 0 : roll(dice, 4);
  if (choice == 2)
    dun_put_format(text, "%.*s,", DUN_TEXT_ARGS(passes));
  put_some_step(text, trial, dice);
  if (choice == 3)
    dun_put_format(text, ",%.*s", DUN_TEXT_ARGS(passes));
}
