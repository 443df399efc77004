// What the command-line tools share: flags, diagnostics on the terminal, and a safe output file.
// A process runs one tool at a time, since a tool handles its signals and its lack of memory.
#ifndef DUNLIN_TOOLS_TOOL_H
#define DUNLIN_TOOLS_TOOL_H

#include "dunlin/dialects/read.h"

DUN_BEGIN

// A flag is written with one dash or two, and its value after `=` or as the next argument. It sets
// the one of these that is not NULL. An entry with only `help` is a heading.
typedef struct DunFlag {
  const char *name;
  const char *value_name; // for --help: "FILE"
  const char *help;       // NULL to leave it out of --help
  bool *on;               // `--flag`, `--flag=false`
  const char **text;
  int64_t *number;
  DunStrings *list;    // gains each value
  const char *implied; // if set, the value may be left out, and is then this
} DunFlag;

typedef struct DunTool {
  // The caller sets these.
  const char *name;
  const char *usage; // the lines of --help before the flags
  const DunFlag *flags;
  size_t flag_count;
  // Offered each unknown flag; `value` may be NULL. It says whether it knows the flag, and if not
  // it may offer what it does know to `suggestion`.
  bool (*other_flag)(struct DunTool *tool, DunText name, const char *value,
                     DunSuggestion *suggestion);
  bool takes_arguments; // more than the input

  DunContext *context;  // has every built-in dialect
  const char *input;    // "-" unless given
  DunStrings arguments; // those after it that are not flags
  DunOutput *output;
  const char *output_path;
  bool colour;
  bool failed; // set by dun_tool_error, and by any error that reaches the terminal
} DunTool;

// Makes the context, and sends its diagnostics to standard error.
void dun_tool_start(DunTool *tool);
// Reads the tool's flags and those of every tool, such as --help and --threads, and loads the
// plugins and IRDL files that they name. False if there is nothing more to do.
bool dun_tool_read_flags(DunTool *tool, int argc, char **argv);
bool dun_tool_error(DunTool *tool, const char *format, ...) DUN_PRINTF(2, 3); // returns false
// Opens `tool->output`. NULL and "-" are standard output.
bool dun_tool_open_output(DunTool *tool, const char *path);
// Refuses a path to write to if it is the tool's input.
bool dun_tool_spares_input(DunTool *tool, const char *path);
// Writes a whole file beside the output, or reports why not and leaves the old one.
bool dun_save_text(DunContext *context, const char *path, DunText text);
// Keeps the output if all went well, frees the tool, and gives the exit status. `ir` may be NULL;
// the process is about to end, so it is destroyed only where a leak checker is watching.
int dun_tool_finish(DunTool *tool, bool succeeded, DunOp *ir);

DUN_END
#endif
