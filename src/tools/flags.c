// Reading a tool's command line.
#include "dunlin/dialects/irdl.h"
#include "dunlin/tools/plugin.h"
#include "tools/help.h"

#include <errno.h>
#include <stdlib.h>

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

static bool is_flag(const char *argument) {
  return argument[0] == '-' && argument[1] && !strchr("0123456789.", argument[1]);
}

// One flag as it was given.
typedef struct Given {
  const char *written, *value;
  DunText name;
  const DunFlag *flag; // NULL if it is in no table
} Given;

// Takes the flag at `*next`, and moves past it and its value.
static Given take_flag(const DunFlags *flags, char ***next) {
  const char *written = *(*next)++, *start = written + (written[1] == '-' ? 2 : 1);
  DunText name = dun_text_of(start, strcspn(start, "="));
  const char *value = start[name.size] ? start + name.size + 1 : NULL;
  for (size_t i = 0; i < flags->count; i++) {
    const DunFlag *flag = &flags->items[i];
    if (!flag->name || !dun_text_is(name, flag->name))
      continue;
    if (!value && !flag->on)
      value = flag->implied ? flag->implied : **next ? *(*next)++ : NULL;
    return (Given){written, value, name, flag};
  }
  return (Given){written, value, name};
}

static bool read_flag(DunTool *tool, const DunFlags *flags, Given given) {
  if (given.flag)
    return set_flag(tool, given.flag, given.value);
  DunSuggestion suggestion = {given.name};
  if (tool->other_flag && tool->other_flag(tool, given.name, given.value, &suggestion))
    return !tool->failed;
  for (size_t i = 0; i < flags->count; i++)
    if (flags->items[i].name)
      dun_suggest(&suggestion, flags->items[i].name);
  if (suggestion.best)
    return dun_tool_error(tool, "unknown option '%s'; did you mean '--%s'?", given.written,
                          suggestion.best);
  return dun_tool_error(tool, "unknown option '%s'; --help lists the options", given.written);
}

// This comes first, so that a plugin's pass is a flag wherever it stands.
static bool load_plugins(DunTool *tool, const DunFlags *flags, const char **plugin, char **next) {
  while (*next && strcmp(*next, "--") != 0) {
    if (!is_flag(*next)) {
      next++;
      continue;
    }
    Given given = take_flag(flags, &next);
    if (given.flag && given.flag->text == plugin && given.value &&
        !dun_load_plugin(tool->context, given.value)) {
      tool->failed = true;
      return false;
    }
  }
  return true;
}

static bool read_arguments(DunTool *tool, const DunFlags *flags, char **next) {
  for (bool flags_ended = false; *next;) {
    if (!flags_ended && strcmp(*next, "--") == 0) {
      flags_ended = true;
      next++;
    } else if (!flags_ended && is_flag(*next)) {
      if (!read_flag(tool, flags, take_flag(flags, &next)))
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

// What the flags of every tool say.
typedef struct Common {
  bool help, version, one_thread;
  int64_t threads;
  const char *plugin, *description;
  DunStrings irdl_files;
} Common;

static void describe(DunTool *tool, const DunFlags *flags, const Common *common) {
  DunBuffer text = {0};
  if (common->help)
    dun_put_help(&text, tool, flags);
  else if (common->version)
    dun_put_format(&text, "%s %s, for the IR of LLVM 22\n", tool->name, DUN_VERSION);
  else if (!dun_put_description(&text, tool, flags, common->description))
    dun_tool_error(tool, "--describe takes man, bash or zsh, not '%s'", common->description);
  if (text.count && dun_tool_open_output(tool, NULL))
    dun_sink_write(dun_output_sink(tool->output), dun_buffer_text(&text));
  dun_free(text.items);
}

static bool obey(DunTool *tool, const DunFlags *flags, const Common *common) {
  if (common->threads < 0 || common->threads > 1024)
    return dun_tool_error(tool, "--threads takes a number up to 1024");
  dun_context_options(tool->context)->threads = common->one_thread ? 1 : (unsigned)common->threads;
  tool->input = tool->input ? tool->input : "-";
  if (common->help || common->version || common->description) {
    describe(tool, flags, common);
    return false;
  }
  for (size_t i = 0; !tool->failed && i < common->irdl_files.count; i++)
    tool->failed = !dun_load_irdl_file(tool->context, common->irdl_files.items[i]);
  return !tool->failed;
}

bool dun_tool_read_flags(DunTool *tool, int argc, char **argv) {
  Common common = {0};
  const DunFlag common_flags[] = {
      {.help = "More dialects and passes"},
      {"allow-unregistered-dialect", NULL, "accept ops and types of unknown dialects",
       &dun_context_options(tool->context)->allow_unregistered},
      {"irdl-file", "FILE", "load the dialects that FILE describes", .list = &common.irdl_files},
      {"load-dialect-plugin", "FILE", "load a plugin; or -pass-plugin", .text = &common.plugin},
      {"load-pass-plugin", .text = &common.plugin},
      {.help = "General"},
      {"threads", "N", "use N threads, not one for each core", .number = &common.threads},
      {"mlir-disable-threading", NULL, "use one thread", &common.one_thread},
      {"color", NULL, "colour messages, on a terminal or not", &tool->colour},
      {"describe", "man|bash|zsh", "print a man page, or shell completion",
       .text = &common.description},
      {"version", NULL, "print the version", &common.version},
      {"help", NULL, "print this", &common.help},
      {"h", .on = &common.help},
  };
  DunFlags flags = {0};
  for (size_t i = 0; i < tool->flag_count + DUN_COUNT(common_flags); i++)
    DUN_PUSH(&flags, i < tool->flag_count ? tool->flags[i] : common_flags[i - tool->flag_count]);
  char **arguments = argv + (argc > 0);
  bool go_on = load_plugins(tool, &flags, &common.plugin, arguments) &&
               read_arguments(tool, &flags, arguments) && obey(tool, &flags, &common);
  dun_free(flags.items);
  dun_free(common.irdl_files.items);
  return go_on;
}
