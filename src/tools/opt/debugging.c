// dunlin-opt's aids to debugging: reproducers, the report, and progress.
#include "dunlin/passes/page.h"
#include "tools/opt/opt.h"

#include <sys/stat.h>
#include <unistd.h>

// ---- Progress ----

static void say_pass(void *data, const DunStep *step, const DunOp *op) {
  DunAttr name = dun_symbol_name(op);
  if (step->pass->prints)
    dun_progress_hide(data);
  else
    dun_progress_say(data, "running %s%s%s", step->pass->name, name ? " on @" : "",
                     name ? dun_c_string(name) : "");
}

void dun_opt_start_progress(DunOpt *opt) {
  if (!dun_dumps_instrument(&opt->dumps))
    opt->progress = dun_progress_start(&opt->tool, opt->output);
  opt->run.progress = opt->progress ? say_pass : NULL;
  opt->run.progress_data = opt->progress;
  dun_opt_say_reading(opt);
}

void dun_opt_say_reading(DunOpt *opt) {
  const char *path = opt->tool.input;
  dun_progress_say(opt->progress, "reading %s", strcmp(path, "-") == 0 ? "the input" : path);
}

void dun_opt_say_writing(DunOpt *opt) {
  const char *path = opt->tool.output_path;
  bool standard = strcmp(path, "-") == 0;
  struct stat file;
  if (standard ? isatty(STDOUT_FILENO) : stat(path, &file) == 0 && S_ISCHR(file.st_mode))
    dun_progress_hide(opt->progress); // the output may be about to use the terminal
  else
    dun_progress_say(opt->progress, "writing %s", standard ? "the output" : path);
}

// ---- Start and end ----

static bool spares_input(DunOpt *opt, const char *path) {
  return !path || dun_tool_spares_input(&opt->tool, path);
}

bool dun_opt_start_debugging(DunOpt *opt) {
  if (opt->guard.local && !opt->guard.path)
    return dun_tool_error(&opt->tool, "--mlir-pass-pipeline-local-reproducer needs "
                                      "--mlir-pass-pipeline-crash-reproducer=FILE");
  if (!spares_input(opt, opt->report) || !spares_input(opt, opt->guard.path) ||
      !spares_input(opt, opt->generated_reproducer))
    return false;
  opt->guard.print = &opt->print;
  if (opt->report) {
    opt->page = dun_page_instrument_create(opt->tool.context, !opt->run.explain);
    opt->run.timed = opt->run.explain = true;
  }
  return true;
}

bool dun_opt_end_debugging(DunOpt *opt) {
  dun_progress_hide(opt->progress);
  if (!opt->page)
    return true;
  DunBuffer html = {0};
  dun_put_page(&html, opt->page, strcmp(opt->tool.input, "-") == 0 ? "<stdin>" : opt->tool.input);
  dun_page_instrument_destroy(opt->page);
  bool saved = dun_save_text(opt->tool.context, opt->report, dun_buffer_text(&html));
  dun_free(html.items);
  return saved;
}

// ---- Reproducers ----

static bool follow_recipe(DunOpt *opt) {
  DunContext *context = opt->tool.context;
  DunRecipe recipe;
  if (!dun_follow_recipe(&opt->tool, &opt->passes, &recipe))
    return false;
  DunPipeline *pipeline = dun_pipeline_from_flags(&opt->passes, context, "any");
  if (!pipeline)
    return false;
  dun_pipeline_destroy(opt->pipeline);
  opt->pipeline = pipeline;
  opt->run.unverified = !recipe.verify_each;
  if (recipe.one_thread)
    dun_context_options(context)->threads = 1;
  if (opt->dump_pipeline)
    dun_opt_dump_pipeline(opt);
  return true;
}

static bool generate_reproducer(DunOpt *opt) {
  DunBuffer text = {0};
  dun_put_run(&text, opt->pipeline, opt->ir, &opt->run, &opt->print);
  bool saved = dun_save_text(opt->tool.context, opt->generated_reproducer, dun_buffer_text(&text));
  dun_free(text.items);
  return saved;
}

bool dun_opt_run_passes(DunOpt *opt) {
  if ((opt->run_reproducer && !follow_recipe(opt)) ||
      (opt->generated_reproducer && !generate_reproducer(opt)))
    return false;
  return opt->guard.path ? dun_run_guarded(opt->pipeline, opt->ir, &opt->run, &opt->guard)
                         : dun_pipeline_run(opt->pipeline, opt->ir, &opt->run);
}
