// dunlin-reduce: read, see how the input fails, shrink it, write.
#include "dunlin/tools/reduce.h"
#include "tools/pass_flags.h"
#include "tools/reduce/search.h"
#include "tools/reproducer.h"

#include <errno.h>
#include <signal.h>

typedef struct Reducer {
  DunTool tool;
  DunPassFlags passes;
  const char *output;
  bool run_reproducer, verify_each;
  int64_t timeout;
  DunPrintOptions print;
  DunJudge judge;
  DunSearch search;
} Reducer;

static volatile sig_atomic_t interruption; // the signal, which is the whole process's

static void interrupt(int number) { interruption = number; }
static bool is_interrupted(void) { return interruption; }

static bool pass_flag(DunTool *tool, DunText name, const char *value, DunSuggestion *suggestion) {
  return dun_take_pass_flag(&((Reducer *)tool)->passes, tool->context, name, value, suggestion);
}

static bool read_flags(Reducer *reducer, int argc, char **argv) {
  DunTool *tool = &reducer->tool;
  const DunFlag flags[] = {
      {.help = "The failure"},
      {"pass-pipeline", "TEXT", "run these passes, in place of --PASS flags",
       .text = &reducer->passes.pipeline},
      {"p", .text = &reducer->passes.pipeline},
      {"run-reproducer", NULL, "run the passes that the input names", &reducer->run_reproducer},
      {"verify-semantics", NULL, "a pass also fails if it changes what a function computes",
       &reducer->judge.semantics},
      {"verify-each", .on = &reducer->verify_each},
      {"match", "TEXT", "the test's messages or output must hold TEXT",
       .text = &reducer->judge.match},
      {"timeout", "SECONDS", "stop a test after this long; if the input is, reduce the hang",
       .number = &reducer->timeout},
      {.help = "Output"},
      {"o", "FILE", "write to FILE, which may not be the input", .text = &reducer->output},
      {"mlir-print-op-generic", NULL, "write the generic form", &reducer->print.generic},
      {"mlir-print-debuginfo", NULL, "write locations", &reducer->print.locations},
  };
  tool->flags = flags;
  tool->flag_count = DUN_COUNT(flags);
  tool->other_flag = pass_flag;
  tool->takes_arguments = true;
  tool->usage = "Usage: dunlin-reduce FILE [OPTION]... --PASS...\n"
                "       dunlin-reduce FILE [OPTION]... -- COMMAND [ARGUMENT]...\n"
                "Shrinks FILE, through valid IR, while the passes or the command fail as before.\n"
                "The command is given a file in place of an argument {}, or after its last.\n"
                "Example: dunlin-reduce big.mlir --verify-semantics --cse -o small.mlir\n";
  reducer->verify_each = true;
  bool go_on = dun_tool_read_flags(tool, argc, argv);
  tool->flags = NULL;
  return go_on;
}

static bool check_flags(Reducer *reducer) {
  DunTool *tool = &reducer->tool;
  bool passes = reducer->passes.pipeline || reducer->passes.each.count || reducer->run_reproducer;
  if (!passes && !tool->arguments.count)
    return dun_tool_error(tool, "name the passes that fail, or a command after `--`; see --help");
  if ((passes || reducer->judge.semantics) && tool->arguments.count)
    return dun_tool_error(tool, "give passes or the command '%s', not both",
                          tool->arguments.items[0]);
  if (reducer->timeout < 0)
    return dun_tool_error(tool, "--timeout takes a number of seconds, or 0 for the default");
  return dun_check_pass_flags(&reducer->passes, tool) &&
         (!reducer->output || dun_tool_spares_input(tool, reducer->output));
}

static bool prepare_judge(Reducer *reducer) {
  DunTool *tool = &reducer->tool;
  DunJudge *judge = &reducer->judge;
  judge->command = tool->arguments;
  judge->timeout = (double)reducer->timeout;
  judge->interrupted = is_interrupted;
  DunRecipe recipe = {.verify_each = true};
  if (reducer->run_reproducer && !dun_follow_recipe(tool, &reducer->passes, &recipe))
    return false;
  judge->unverified = !reducer->verify_each || !recipe.verify_each;
  if (!judge->command.count) {
    judge->pipeline = dun_pipeline_from_flags(&reducer->passes, tool->context, "builtin.module");
    if (!judge->pipeline)
      return false;
  }
  return dun_judge_open(judge) ||
         dun_tool_error(tool, "cannot make a place for tests: %s", strerror(errno));
}

// Runs the test on the input as it will be printed, and keeps how it ends.
static bool learn_failure(Reducer *reducer) {
  enum { SLACK = 10, LEAST_SECONDS = 3 };
  DunTool *tool = &reducer->tool;
  DunJudge *judge = &reducer->judge;
  DunBuffer text = {0};
  dun_write_op(dun_buffer_sink(&text), reducer->search.best, &reducer->print);
  dun_progress_say(reducer->search.progress, "testing the input");
  double start = dun_seconds();
  DunVerdict verdict = dun_judge(judge, reducer->search.best, dun_buffer_text(&text));
  dun_free(text.items);
  dun_progress_hide(reducer->search.progress);
  if (!reducer->timeout)
    judge->timeout = LEAST_SECONDS + SLACK * (dun_seconds() - start);
  reducer->search.wanted = verdict;
  if (is_interrupted())
    return dun_tool_error(tool, "interrupted during the first test");
  if (verdict.ending == DUN_NOT_RUN)
    return dun_tool_error(tool, "cannot run '%s': %s",
                          judge->pipeline ? "the passes" : judge->command.items[0],
                          strerror(verdict.number));
  if (judge->match ? verdict.matched : verdict.ending != DUN_EXITED || verdict.number)
    return true;
  if (judge->match)
    return dun_tool_error(tool, "the test does not say '%s' about '%s'", judge->match, tool->input);
  return dun_tool_error(tool, "the test does not fail on '%s', so there is nothing to reduce",
                        tool->input);
}

static void write_result(Reducer *reducer, size_t ops_before, double seconds) {
  DunTool *tool = &reducer->tool;
  const DunSearch *search = &reducer->search;
  DunBuffer text = {0};
  if (reducer->run_reproducer) {
    DunPipelineOptions options = {reducer->judge.unverified};
    dun_put_run(&text, reducer->judge.pipeline, search->best, &options, &reducer->print);
  } else {
    dun_write_op(dun_buffer_sink(&text), search->best, &reducer->print);
  }
  dun_sink_write(dun_output_sink(tool->output), dun_buffer_text(&text));
  dun_output_flush(tool->output);
  text.count = 0;
  dun_put_format(&text, "%s: %zu ops to %zu in %zu tests and %.1f s; ", tool->name, ops_before,
                 dun_count_ops(search->best), search->tests + 1, seconds);
  dun_put_verdict(&text, search->wanted);
  if (search->error)
    dun_put_format(&text, "\n%s: stopped early, as a test could not be run: %s", tool->name,
                   strerror(search->error));
  if (is_interrupted())
    dun_put_format(&text, "\n%s: interrupted; this is the smallest so far", tool->name);
  dun_put_char(&text, '\n');
  dun_sink_write(dun_error_sink(), dun_buffer_text(&text));
  dun_free(text.items);
}

static bool reduce(Reducer *reducer) {
  DunTool *tool = &reducer->tool;
  DunSearch *search = &reducer->search;
  double start = dun_seconds();
  dun_context_options(tool->context)->threads = 1; // a fork has no others
  *search = (DunSearch){dun_read_file(tool->context, tool->input), &reducer->judge,
                        .print = &reducer->print};
  if (!search->best || !dun_tool_open_output(tool, reducer->output))
    return false;
  static const int stops[] = {SIGHUP, SIGINT, SIGTERM};
  for (size_t i = 0; i < DUN_COUNT(stops); i++)
    if (signal(stops[i], interrupt) == SIG_IGN)
      (void)signal(stops[i], SIG_IGN);
  if (!prepare_judge(reducer))
    return false;
  size_t ops = dun_count_ops(search->best);
  search->progress = dun_progress_start(tool, reducer->output);
  bool fails = learn_failure(reducer);
  if (fails)
    dun_shrink(search);
  dun_progress_stop(search->progress);
  if (fails)
    write_result(reducer, ops, dun_seconds() - start);
  return fails;
}

int dun_reduce_main(int argc, char **argv, void (*extend)(DunContext *context)) {
  Reducer reducer = {.tool.name = "dunlin-reduce"};
  DunTool *tool = &reducer.tool;
  dun_tool_start(tool);
  if (extend)
    extend(tool->context);
  bool good = !read_flags(&reducer, argc, argv) || (check_flags(&reducer) && reduce(&reducer));
  if (reducer.judge.pipeline)
    dun_pipeline_destroy(reducer.judge.pipeline);
  dun_judge_close(&reducer.judge);
  dun_free(reducer.passes.each.items);
  int status = dun_tool_finish(tool, good, reducer.search.best);
  return interruption ? 128 + interruption : status;
}
