// The start and end of a tool's process, and the files that it writes.
#include "dunlin/tools/tool.h"
#include "dunlin/dialects/all.h"
#include "support/heap.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

// The file being written, for the handlers that must remove it before the process dies.
static _Atomic(const DunOutput *) unfinished;
static _Atomic pid_t writer; // the death of a fork must leave the file alone

static void abandon_output(void) {
  const DunOutput *output = unfinished;
  if (output && getpid() == writer)
    dun_output_abandon(output); // NOLINT(bugprone-signal-handler): it only calls unlink
}

static void die_by_signal(int number) {
  abandon_output();
  (void)signal(number, SIG_DFL);
  (void)raise(number);
}

static bool die_for_memory(size_t size) {
  dun_sink_write(dun_error_sink(), dun_text("error: out of memory\n"));
  abandon_output();
  _exit(EXIT_FAILURE);
}

static bool show_diagnostic(void *data, const DunDiagnostic *diagnostic) {
  DunTool *tool = data;
  DunBuffer text = {0};
  dun_put_diagnostic(&text, diagnostic, tool->colour);
  if (tool->output)
    dun_output_flush(tool->output);
  dun_sink_write(dun_error_sink(), dun_buffer_text(&text));
  dun_free(text.items);
  tool->failed |= diagnostic->severity == DUN_ERROR;
  return true;
}

void dun_tool_start(DunTool *tool) {
#ifdef M_ARENA_MAX
  mallopt(M_ARENA_MAX, 8); // each arena reserves 64 MB of addresses, which `ulimit -v` counts
  mallopt(M_TOP_PAD, 1 << 20);
#endif
  dun_on_out_of_memory(die_for_memory);
  (void)signal(SIGXFSZ, SIG_IGN); // so that a file past the size limit is an error like a full disk
  const char *terminal = getenv("TERM");
  tool->colour =
      isatty(STDERR_FILENO) && !getenv("NO_COLOR") && !(terminal && strcmp(terminal, "dumb") == 0);
  tool->context = dun_context_create();
  dun_add_all_dialects(tool->context);
  dun_add_handler(tool->context, show_diagnostic, tool, NULL);
}

bool dun_tool_error(DunTool *tool, const char *format, ...) {
  DunBuffer text = {0};
  dun_put_format(&text, "%s: %s ", tool->name, tool->colour ? "\033[1;31merror:\033[0m" : "error:");
  va_list arguments;
  va_start(arguments, format);
  dun_put_format_list(&text, format, arguments);
  va_end(arguments);
  dun_put_char(&text, '\n');
  dun_sink_write(dun_error_sink(), dun_buffer_text(&text));
  dun_free(text.items);
  tool->failed = true;
  return false;
}

static bool cannot_write(DunTool *tool) {
  if (strcmp(tool->output_path, "-") == 0)
    return dun_tool_error(tool, "cannot write to standard output: %s", strerror(errno));
  return dun_tool_error(tool, "cannot write '%s': %s", tool->output_path, strerror(errno));
}

bool dun_tool_open_output(DunTool *tool, const char *path) {
  tool->output_path = path ? path : "-";
  writer = getpid();
  unfinished = tool->output = dun_output_open(tool->output_path);
  if (!tool->output)
    return cannot_write(tool);
  if (tool->input)
    dun_output_derive_from(tool->output, tool->input);
  static const int fatal[] = {SIGHUP,  SIGINT,  SIGQUIT, SIGTERM, SIGPIPE, SIGXCPU,
                              SIGABRT, SIGSEGV, SIGBUS,  SIGFPE,  SIGILL};
  for (size_t i = 0; path && i < DUN_COUNT(fatal); i++) {
    struct sigaction old;
    if (sigaction(fatal[i], NULL, &old) == 0 && old.sa_handler == SIG_DFL)
      (void)signal(fatal[i], die_by_signal);
  }
  return true;
}

bool dun_tool_spares_input(DunTool *tool, const char *path) {
  struct stat input, output;
  bool same = (strcmp(tool->input, "-") == 0 ? fstat(STDIN_FILENO, &input)
                                             : stat(tool->input, &input)) == 0 &&
              stat(path, &output) == 0 && S_ISREG(input.st_mode) && input.st_dev == output.st_dev &&
              input.st_ino == output.st_ino;
  return !same || dun_tool_error(tool, "'%s' is the input; write to another file", path);
}

bool dun_save_text(DunContext *context, const char *path, DunText text) {
  DunOutput *output = dun_output_open(path);
  if (output)
    dun_sink_write(dun_output_sink(output), text);
  return (output && dun_output_commit(output)) ||
         dun_error(context, dun_unknown_loc(), "cannot write '%s': %s", path, strerror(errno));
}

int dun_tool_finish(DunTool *tool, bool succeeded, DunOp *ir) {
  if (tool->output)
    dun_output_flush(tool->output); // while a signal can still remove the file
  unfinished = NULL;
  if (tool->output && (!succeeded || tool->failed))
    dun_output_discard(tool->output);
  else if (tool->output && !dun_output_commit(tool->output))
    cannot_write(tool);
  tool->output = NULL;
  dun_free(tool->arguments.items);
#ifdef DUN_PLAIN_HEAP
  if (ir)
    dun_op_destroy(ir);
  dun_context_destroy(tool->context);
#endif
  return succeeded && !tool->failed ? EXIT_SUCCESS : EXIT_FAILURE;
}
