// dunlin-run: reads a program, calls one function of it, and prints the results.
#include "dunlin/tools/run.h"

#include "dunlin/c/translate.h"
#include "dunlin/interpreter/interpreter.h"
#include "dunlin/text/parser.h"
#include "dunlin/text/printer.h"
#include "dunlin/tools/tool.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

static const char usage[] =
    "Usage: dunlin-run [OPTIONS] [FILE] [ARGUMENT...]\n"
    "Runs a function of an MLIR program, and stops at the first thing that is undefined.\n"
    "Each argument is a number, or elements such as 'dense<[1, 2]> : tensor<2xi32>'.\n";

typedef struct Runner {
  DunTool tool;
  const char *entry, *schedule;
  DunStrings library_lists, libraries;
  DunArena arena;
  bool native;
  int64_t max_steps, max_memory;
  DunRunOptions options;
  int write_error;
} Runner;

// ---- Options ----

static bool read_schedule(Runner *runner) {
  if (!runner->schedule || strcmp(runner->schedule, "eager") == 0)
    return true;
  if (strcmp(runner->schedule, "lazy") == 0) {
    runner->options.schedule = DUN_LAZY;
    return true;
  }
  char *end;
  runner->options.schedule = DUN_SHUFFLED;
  runner->options.seed = strtoull(runner->schedule, &end, 10);
  return (end != runner->schedule && !*end) ||
         dun_tool_error(&runner->tool, "--schedule takes eager, lazy or a number, not '%s'",
                        runner->schedule);
}

static bool read_limits(Runner *runner) {
  if (runner->max_steps < 0 || runner->max_memory < 0)
    return dun_tool_error(&runner->tool, "a limit cannot be negative");
  runner->options.max_steps = (uint64_t)runner->max_steps;
  runner->options.max_memory = (uint64_t)DUN_MIN(runner->max_memory, INT64_MAX >> 20) << 20;
  return true;
}

static void split_libraries(Runner *runner) {
  for (size_t i = 0; i < runner->library_lists.count; i++)
    for (const char *next = runner->library_lists.items[i]; *next; next += *next == ',') {
      size_t size = strcspn(next, ",");
      if (size)
        DUN_PUSH(&runner->libraries, dun_arena_copy(&runner->arena, next, size));
      next += size;
    }
}

// ---- The function and its arguments ----

static const DunOp *find_entry(Runner *runner, const DunOp *module) {
  const char *name = runner->entry + (runner->entry[0] == '@');
  DunSuggestion suggestion = {dun_text(name)};
  size_t functions = 0;
  const char *only = NULL;
  const DunOp *nested = NULL;
  for (const DunOp *op = dun_first_nested(module); op;) {
    if (dun_op_methods(op, &dun_function_interface) && dun_body(op, 0)) {
      only = dun_c_string(dun_symbol_name(op));
      if (strcmp(only, name) == 0 && dun_parent(op) == module)
        return op;
      if (strcmp(only, name) == 0 && !nested)
        nested = op;
      dun_suggest(&suggestion, only);
      functions++;
    }
    op = (dun_has_trait(op, DUN_SYMBOL_TABLE) ? dun_walk_next : dun_walk_past)(module, op);
  }
  const char *hint = functions == 1 ? only : suggestion.best;
  if (!nested && hint)
    dun_tool_error(&runner->tool, "there is no function @%s to run; did you mean '-e %s'?", name,
                   hint);
  else if (!nested)
    dun_tool_error(&runner->tool, "there is no function @%s to run; -e NAME picks another", name);
  return nested;
}

static DunAttr read_float(DunType type, const char *text) {
  char *end;
  double value = strtod(text, &end);
  return end != text && !*end ? dun_float_attr(type, value) : NULL;
}

// A signless integer may be written as signed or as unsigned.
static DunAttr read_integer(DunType type, const char *text) {
  uint32_t width = dun_width(type);
  if (width == 1 && (strcmp(text, "true") == 0 || strcmp(text, "false") == 0))
    return dun_int_attr(type, text[0] == 't');
  bool negative = text[0] == '-', is_hex = strncmp(text + negative, "0x", 2) == 0;
  const char *digits = text + negative + (is_hex ? 2 : 0);
  DunWord *words = dun_allocate_zeroed(dun_word_count(width), sizeof *words);
  bool fits = *digits &&
              !digits[strspn(digits, is_hex ? "0123456789abcdefABCDEF" : "0123456789")] &&
              dun_int_read(words, width, dun_text(digits), is_hex ? 16 : 10);
  if (fits && negative) {
    dun_int_negate(words, width);
    fits = dun_int_is_negative(words, width) || dun_int_is_zero(words, width);
  }
  DunAttr number = fits ? dun_scalar_attr(type, words) : NULL;
  dun_free(words);
  return number;
}

static bool read_arguments(Runner *runner, const DunOp *function, DunTermVector *arguments) {
  DunTool *tool = &runner->tool;
  DunType signature = dun_property(function, DUN_FUNCTION_TYPE);
  DunTerms types = dun_inputs_of(signature);
  if (types.count != tool->arguments.count)
    return dun_tool_error(tool, "@%s takes %zu argument%s, not %zu: its type is %s",
                          dun_c_string(dun_symbol_name(function)), types.count,
                          dun_plural(types.count), tool->arguments.count, dun_spell(signature));
  for (size_t i = 0; i < types.count; i++) {
    const char *text = tool->arguments.items[i];
    DunType type = types.items[i];
    DunAttr argument = dun_is_float(type)    ? read_float(type, text)
                       : dun_is_scalar(type) ? read_integer(type, text)
                                             : dun_attr_from_text(tool->context, dun_text(text));
    if (!argument)
      return dun_tool_error(tool, "argument %zu, '%s', is no value of %s", i + 1, text,
                            dun_spell(type));
    DUN_PUSH(arguments, argument);
  }
  return true;
}

// ---- Running ----

// Unbuffered, so that it keeps its order with messages and with what C functions print.
static void write_output(void *data, DunText piece) {
  Runner *runner = data;
  if (fwrite(piece.data, 1, piece.size, stdout) != piece.size || fflush(stdout))
    runner->write_error = errno;
}

// A float is given with enough digits to tell it from its neighbours.
static void put_value(DunBuffer *text, DunType type, DunAttr result) {
  if (!result) {
    dun_put_format(text, "<%s>", dun_spell(type));
  } else if (dun_is_float(type)) {
    size_t start = text->count;
    if (dun_put_float(text, dun_format(type).kind, dun_words(result))) {
      text->count = start;
      dun_put_format(text, "%.17g", dun_float_value(result));
    }
  } else if (dun_is_scalar(type)) {
    dun_put_int(text, dun_words(result), dun_width(type),
                dun_width(type) > 1 && dun_signedness(type) != DUN_UNSIGNED);
  } else {
    dun_put_term(text, result);
  }
}

static bool interpret(Runner *runner, const DunOp *function, DunTerms arguments) {
  DunTerms types = dun_results_of(dun_property(function, DUN_FUNCTION_TYPE));
  DunAttr *results = dun_allocate_zeroed(types.count + 1, sizeof *results);
  DunInterpreter *interpreter = dun_interpreter_create(&runner->options);
  bool returned = dun_interpret(interpreter, function, arguments, results) == DUN_RETURNED;
  DunBuffer text = {0};
  for (size_t i = 0; returned && i < types.count; i++) {
    put_value(&text, types.items[i], results[i]);
    dun_put_char(&text, '\n');
  }
  if (text.count)
    write_output(runner, dun_buffer_text(&text));
  dun_free(text.items);
  dun_free(results);
  dun_interpreter_destroy(interpreter);
  if (runner->write_error)
    return dun_tool_error(&runner->tool, "cannot write the output: %s",
                          strerror(runner->write_error));
  return returned;
}

static bool run_checked(Runner *runner, const DunOp *function, DunTerms arguments) {
  DunLibraries *libraries = dun_libraries_create();
  const char *problem = NULL;
  for (size_t i = 0; i < runner->libraries.count && !problem; i++)
    problem = dun_libraries_add(libraries, runner->libraries.items[i]);
  runner->options.output = (DunSink){write_output, runner};
  runner->options.outside = dun_call_library;
  runner->options.outside_data = libraries;
  bool succeeded = problem ? dun_tool_error(&runner->tool, "cannot load a library: %s", problem)
                           : interpret(runner, function, arguments);
  dun_libraries_destroy(libraries);
  return succeeded;
}

// The compiled program is given each number in one plain spelling.
static bool run_native(Runner *runner, DunOp *module, const DunOp *function, DunTerms arguments) {
  if (runner->schedule || runner->options.strict || runner->max_steps || runner->max_memory)
    return dun_tool_error(&runner->tool, "--native has no schedule, checks or limits to set");
  for (size_t i = 0; i < arguments.count; i++)
    if (!dun_is_scalar(dun_type_of(dun_argument(dun_body(function, 0), i))))
      return dun_tool_error(&runner->tool, "--native takes only numbers as arguments");
  DunStrings words = {0};
  DunBuffer text = {0}, problem = {0};
  for (size_t i = 0; i < arguments.count; i++, text.count = 0) {
    put_value(&text, dun_attr_type(arguments.items[i]), arguments.items[i]);
    DUN_PUSH(&words, dun_arena_copy(&runner->arena, text.items, text.count));
  }
  DUN_PUSH(&words, NULL);
  DUN_PUSH(&runner->libraries, NULL);
  DunCOptions options = {.entry = dun_c_string(dun_symbol_name(function))};
  bool succeeded =
      dun_translate_to_c(module, &options, &text, NULL) &&
      !dun_run_c(dun_buffer_text(&text), runner->libraries.items, words.items, &problem);
  if (problem.count)
    dun_tool_error(&runner->tool, "%s", dun_buffer_string(&problem));
  dun_free(words.items);
  dun_free(text.items);
  dun_free(problem.items);
  return succeeded;
}

static bool run(Runner *runner, DunOp *module) {
  const DunOp *function = find_entry(runner, module);
  DunTermVector arguments = {0};
  split_libraries(runner);
  bool succeeded = function && read_arguments(runner, function, &arguments) &&
                   (runner->native ? run_native(runner, module, function, DUN_TERMS_OF(arguments))
                                   : run_checked(runner, function, DUN_TERMS_OF(arguments)));
  dun_free(arguments.items);
  return succeeded;
}

int dun_run_main(int argc, char **argv, void (*extend)(DunContext *context)) {
  Runner runner = {.entry = "main"};
  const char *ignored = NULL;
  const DunFlag flags[] = {
      {.help = "Running"},
      {"e", "NAME", "run this function, not @main", .text = &runner.entry},
      {"native", NULL, "compile with $CC and run that: fast, but with no checks", &runner.native},
      {"schedule", "eager|lazy|SEED", "the order of tasks and of parallel iterations",
       .text = &runner.schedule},
      {"strict", NULL, "also stop at broken promises that compiled code survives",
       &runner.options.strict},
      {"max-steps", "N", "stop after about N ops", .number = &runner.max_steps},
      {"max-memory", "MIB", "stop if memrefs take more; 16384 by default",
       .number = &runner.max_memory},
      {"shared-libs", "FILE,...", "look here for functions that have no body",
       .list = &runner.library_lists},
      {"entry-point-result", .text = &ignored}, // upstream's runner must be told the result's type
  };
  DunTool *tool = &runner.tool;
  *tool = (DunTool){"dunlin-run", usage, flags, DUN_COUNT(flags), .takes_arguments = true};
  dun_tool_start(tool);
  // Attributes of other dialects do no harm, and an op of one is refused if it is ever reached.
  dun_context_options(tool->context)->allow_unregistered = true;
  if (extend)
    extend(tool->context);
  DunOp *module = NULL;
  bool succeeded = true;
  if (dun_tool_read_flags(tool, argc, argv) && read_schedule(&runner) && read_limits(&runner)) {
    module = dun_read_file(tool->context, tool->input);
    succeeded = module && run(&runner, module);
  }
  dun_free(runner.library_lists.items);
  dun_free(runner.libraries.items);
  dun_arena_free(&runner.arena);
  return dun_tool_finish(tool, succeeded, module);
}
