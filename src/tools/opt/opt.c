// dunlin-opt: read, run the pipeline, write.
#include "tools/opt/opt.h"
#include "dunlin/interpreter/semantics.h"

static void write_and_free(DunSink sink, DunBuffer *text) {
  dun_sink_write(sink, dun_buffer_text(text));
  dun_free(text->items);
}

void dun_opt_dump_pipeline(const DunOpt *opt) {
  DunBuffer text = {0};
  dun_put_pipeline(&text, opt->pipeline, true);
  dun_put_char(&text, '\n');
  write_and_free(dun_error_sink(), &text);
}

static bool build_pipeline(DunOpt *opt) {
  opt->pipeline = dun_pipeline_from_flags(&opt->passes, opt->tool.context,
                                          opt->read.no_implicit_module ? "any" : "builtin.module");
  return opt->pipeline;
}

static bool is_unknown_pass(DunText name, void *data) {
  DunTool *tool = data;
  if (dun_find_pass(tool->context, name))
    return false;
  DunSuggestion suggestion = {name};
  dun_suggest_pass(&suggestion, tool->context);
  if (suggestion.best)
    return !dun_tool_error(tool, "there is no pass '%.*s'; did you mean '%s'?", DUN_TEXT_ARGS(name),
                           suggestion.best);
  return !dun_tool_error(tool, "there is no pass '%.*s'", DUN_TEXT_ARGS(name));
}

static void add_instrument(DunOpt *opt, DunInstrument *instrument) {
  if (instrument)
    DUN_PUSH(&opt->instruments, instrument);
  opt->run.instruments = opt->instruments.items;
  opt->run.instrument_count = opt->instruments.count;
}

// Adds the time since the last lap to `sum`.
static void lap(double *last, double *sum) {
  double now = dun_seconds();
  *sum += now - *last;
  *last = now;
}

static bool write_ir(DunOpt *opt) {
  dun_opt_say_writing(opt);
  DunSink sink = dun_output_sink(opt->tool.output);
  if (opt->emit_bytecode)
    return dun_write_bytecode(sink, opt->ir, opt->bytecode_version);
  dun_write_op(sink, opt->ir, &opt->print);
  dun_sink_write(sink, dun_text("\n"));
  return true;
}

static bool transform(void *data, const DunSource *source, DunText part) {
  DunOpt *opt = data;
  opt->read.part = part;
  double last = dun_seconds();
  if (opt->ir)
    dun_op_destroy(opt->ir);
  dun_opt_say_reading(opt);
  opt->ir = dun_read_source(opt->tool.context, source, &opt->read);
  lap(&last, &opt->times.reading);
  bool good = opt->ir && dun_opt_run_passes(opt);
  lap(&last, &opt->times.passes);
  good = good && write_ir(opt);
  lap(&last, &opt->times.writing);
  return good;
}

static bool list(DunOpt *opt) {
  if (!dun_tool_open_output(&opt->tool, NULL))
    return false;
  DunBuffer text = {0};
  if (opt->show_dialects)
    dun_put_dialect_list(&text, opt->tool.context);
  if (opt->list_passes)
    dun_put_pass_list(&text, opt->tool.context);
  if (opt->list_patterns)
    dun_put_pattern_list(&text, opt->tool.context);
  write_and_free(dun_output_sink(opt->tool.output), &text);
  return true;
}

static bool run(DunOpt *opt) {
  DunTool *tool = &opt->tool;
  if (opt->show_dialects || opt->list_passes || opt->list_patterns)
    return list(opt);
  opt->dumps.print = &opt->print;
  if (!dun_any_listed(&opt->dumps.before, is_unknown_pass, tool))
    dun_any_listed(&opt->dumps.after, is_unknown_pass, tool);
  add_instrument(opt, dun_dumps_instrument(&opt->dumps));
  if (opt->verify_semantics)
    add_instrument(opt, opt->semantics = dun_semantics_instrument_create());
  if (tool->failed || !build_pipeline(opt))
    return false;
  if (opt->dump_pipeline && !opt->run_reproducer)
    dun_opt_dump_pipeline(opt);
  dun_opt_start_progress(opt);
  const DunSource *source = dun_open_source(tool->context, tool->input);
  if (!source || !dun_tool_open_output(tool, opt->output) || !dun_opt_start_debugging(opt))
    return false;
  add_instrument(opt, opt->page); // last, so that it hears what the others report
  bool good = dun_process_parts(tool, source, &opt->parts, transform, opt);
  dun_output_flush(tool->output);
  good &= dun_opt_end_debugging(opt);
  DunBuffer reports = {0};
  if (opt->statistics)
    dun_put_statistics(&reports, opt->pipeline);
  if (opt->timing)
    dun_put_timing(&reports, &opt->times, opt->pipeline);
  write_and_free(dun_error_sink(), &reports);
  return good;
}

int dun_opt_main(int argc, char **argv, void (*extend)(DunContext *context)) {
  const char *path = argc ? argv[0] : "dunlin-opt", *slash = strrchr(path, '/');
  DunOpt opt = {.tool.name = slash ? slash + 1 : path, .times.start = dun_seconds()};
  dun_tool_start(&opt.tool);
  if (extend)
    extend(opt.tool.context);
  bool good = !dun_opt_read_flags(&opt, argc, argv) || run(&opt);
  dun_progress_stop(opt.progress);
  if (opt.pipeline)
    dun_pipeline_destroy(opt.pipeline);
  if (opt.semantics)
    dun_semantics_instrument_destroy(opt.semantics);
  dun_free(opt.passes.each.items);
  dun_free(opt.instruments.items);
  dun_free(opt.dumps.before.items);
  dun_free(opt.dumps.after.items);
  return dun_tool_finish(&opt.tool, good, opt.ir);
}
