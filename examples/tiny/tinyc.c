// The Tiny compiler: it prints a program as MLIR, runs it, or writes it as C.
#include "tiny.h"

static bool run_passes(DunOp *module, const char *text) {
  DunPipeline *pipeline = dun_pipeline_parse(dun_op_context(module), dun_text(text));
  if (!pipeline)
    return false;
  bool succeeded = dun_pipeline_run(pipeline, module, NULL);
  dun_pipeline_destroy(pipeline);
  return succeeded;
}

static bool optimise(DunOp *module) {
  return run_passes(module, "builtin.module(mem2reg, inline, symbol-dce, canonicalize, cse,"
                            "               loop-invariant-code-motion)");
}

static bool interpret(DunOp *module, int64_t argument, DunBuffer *output) {
  DunContext *context = dun_op_context(module);
  DunSymbols symbols = {0};
  DunOp *function = dun_symbol_in(&symbols, module, dun_name(context, "main"));
  dun_symbols_free(&symbols);
  if (!function)
    return dun_error(context, dun_op_loc(module), "there is no function named main");
  DunInterpreter *interpreter = dun_interpreter_create(&(DunRunOptions){0});
  DunAttr result;
  DunRunEnd end =
      dun_interpret(interpreter, function, DUN_TERMS(dun_i64_attr(context, argument)), &result);
  dun_interpreter_destroy(interpreter);
  if (end == DUN_RETURNED)
    dun_put_format(output, "%lld\n", (long long)dun_int_value(result));
  return end == DUN_RETURNED;
}

static bool emit_c(DunOp *module, DunBuffer *output) {
  return run_passes(module, "builtin.module(lower-tiny)") &&
         dun_translate_to_c(module, NULL, output, NULL);
}

int main(int argc, char **argv) {
  bool optimised = false, running = false, to_c = false;
  int64_t argument = 0;
  const DunFlag flags[] = {
      {.help = "Options"},
      {"O", NULL, "optimise", &optimised},
      {"run", NULL, "print what main returns", &running},
      {"argument", "N", "what --run gives main", .number = &argument},
      {"emit-c", NULL, "write C, which takes the argument from its command line", &to_c},
  };
  DunTool tool = {"tinyc", "Usage: tinyc FILE [OPTION]...\n", flags, DUN_COUNT(flags)};
  dun_tool_start(&tool);
  tiny_extend(tool.context);
  if (!dun_tool_read_flags(&tool, argc, argv))
    return dun_tool_finish(&tool, true, NULL);

  const DunSource *source = dun_open_source(tool.context, tool.input);
  DunOp *module = source ? tiny_parse(tool.context, source) : NULL;
  DunBuffer output = {0};
  bool succeeded = module && (!optimised || optimise(module));
  if (succeeded && running)
    succeeded = interpret(module, argument, &output);
  else if (succeeded && to_c)
    succeeded = emit_c(module, &output);
  else if (succeeded)
    dun_write_op(dun_buffer_sink(&output), module, NULL);
  if (succeeded && dun_tool_open_output(&tool, NULL))
    dun_sink_write(dun_output_sink(tool.output), dun_buffer_text(&output));
  dun_free(output.items);
  return dun_tool_finish(&tool, succeeded, module);
}
