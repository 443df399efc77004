// Reading a tool's command line, and writing its --help.
#include "dunlin/tools/tool.h"

#include <errno.h>
#include <stdlib.h>

typedef struct Tables {
  const DunFlag *flags[2];
  size_t counts[2];
} Tables;

static const DunFlag *flag_at(const Tables *tables, size_t index) {
  if (index < tables->counts[0])
    return &tables->flags[0][index];
  index -= tables->counts[0];
  return index < tables->counts[1] ? &tables->flags[1][index] : NULL;
}

static void put_help(DunBuffer *text, const DunTool *tool, const Tables *tables) {
  enum { COLUMN = 38 };
  dun_put(text, tool->usage);
  const DunFlag *flag;
  for (size_t i = 0; (flag = flag_at(tables, i)); i++) {
    if (!flag->name) {
      dun_put_format(text, "\n%s:\n", flag->help);
    } else if (flag->help) {
      size_t start = text->count;
      bool letter = !flag->name[1];
      dun_put_format(text, "  %s%s", letter ? "-" : "--", flag->name);
      if (flag->value_name)
        dun_put_format(text, flag->implied ? "[=%s]" : letter ? " %s" : "=%s", flag->value_name);
      int used = (int)(text->count - start);
      dun_put_format(text, "%s%*s%s\n", used < COLUMN ? "" : "\n",
                     used < COLUMN ? COLUMN - used : COLUMN, "", flag->help);
    }
  }
}

static bool set_flag(DunTool *tool, const DunFlag *flag, const char *value) {
  if (flag->on) {
    *flag->on = !value || strcmp(value, "true") == 0 || strcmp(value, "1") == 0;
    return *flag->on || strcmp(value, "false") == 0 || strcmp(value, "0") == 0 ||
           dun_tool_error(tool, "--%s takes true or false, not '%s'", flag->name, value);
  }
  if (!value)
    return dun_tool_error(tool, "--%s needs a value", flag->name);
  if (flag->text)
    *flag->text = value;
  if (flag->list)
    DUN_PUSH(flag->list, value);
  if (!flag->number)
    return true;
  char *end;
  errno = 0;
  *flag->number = strtoll(value, &end, 10);
  return (*value && !*end && !errno) ||
         dun_tool_error(tool, "--%s takes a whole number, not '%s'", flag->name, value);
}

// Reads the flag at `*next`, and moves past it and its value.
static bool read_flag(DunTool *tool, const Tables *tables, char ***next) {
  const char *written = *(*next)++, *start = written + (written[1] == '-' ? 2 : 1);
  DunText name = dun_text_of(start, strcspn(start, "="));
  const char *value = start[name.size] ? start + name.size + 1 : NULL;
  const DunFlag *flag;
  for (size_t i = 0; (flag = flag_at(tables, i)); i++)
    if (flag->name && dun_text_is(name, flag->name)) {
      if (!value && !flag->on)
        value = flag->implied ? flag->implied : **next ? *(*next)++ : NULL;
      return set_flag(tool, flag, value);
    }
  DunSuggestion suggestion = {name};
  if (tool->other_flag && tool->other_flag(tool, name, value, &suggestion))
    return !tool->failed;
  for (size_t i = 0; (flag = flag_at(tables, i)); i++)
    if (flag->name)
      dun_suggest(&suggestion, flag->name);
  if (suggestion.best)
    return dun_tool_error(tool, "unknown option '%s'; did you mean '--%s'?", written,
                          suggestion.best);
  return dun_tool_error(tool, "unknown option '%s'; --help lists the options", written);
}

static bool is_flag(const char *argument) {
  return argument[0] == '-' && argument[1] && !strchr("0123456789.", argument[1]);
}

static bool read_arguments(DunTool *tool, const Tables *tables, char **next) {
  for (bool flags_ended = false; *next;) {
    if (!flags_ended && strcmp(*next, "--") == 0) {
      flags_ended = true;
      next++;
    } else if (!flags_ended && is_flag(*next)) {
      if (!read_flag(tool, tables, &next))
        return false;
    } else if (!tool->input) {
      tool->input = *next++;
    } else if (tool->takes_arguments) {
      DUN_PUSH(&tool->arguments, *next++);
    } else {
      return dun_tool_error(tool, "there can be only one input, but '%s' follows '%s'", *next,
                            tool->input);
    }
  }
  return true;
}

bool dun_tool_read_flags(DunTool *tool, int argc, char **argv) {
  DunContextOptions *options = dun_context_options(tool->context);
  bool help = false, version = false, one_thread = false;
  int64_t threads = 0;
  const DunFlag common[] = {
      {.help = "General"},
      {"allow-unregistered-dialect", NULL, "accept ops and types of unknown dialects",
       &options->allow_unregistered},
      {"threads", "N", "use N threads, not one for each core", .number = &threads},
      {"mlir-disable-threading", NULL, "use one thread", &one_thread},
      {"color", NULL, "colour messages, on a terminal or not", &tool->colour},
      {"version", NULL, "print the version", &version},
      {"help", NULL, "print this", &help},
      {"h", .on = &help},
  };
  Tables tables = {{tool->flags, common}, {tool->flag_count, DUN_COUNT(common)}};
  if (!read_arguments(tool, &tables, argv + (argc > 0)))
    return false;
  if (threads < 0 || threads > 1024)
    return dun_tool_error(tool, "--threads takes a number up to 1024");
  options->threads = one_thread ? 1 : (unsigned)threads;
  tool->input = tool->input ? tool->input : "-";
  if (!help && !version)
    return true;
  DunBuffer text = {0};
  if (help)
    put_help(&text, tool, &tables);
  else
    dun_put_format(&text, "%s %s, for the IR of LLVM 22\n", tool->name, DUN_VERSION);
  if (dun_tool_open_output(tool, NULL))
    dun_sink_write(dun_output_sink(tool->output), dun_buffer_text(&text));
  dun_free(text.items);
  return false;
}
