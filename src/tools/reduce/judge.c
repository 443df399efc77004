// A pipeline runs in a fork of this process: it has the IR and the plugins already, and may crash
// or hang. A command is started directly, so no shell ever sees a name.
#include "tools/reduce/judge.h"
#include "dunlin/interpreter/semantics.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_OUTPUT = 64 << 20 };

bool dun_judge_open(DunJudge *judge) {
  void *shared =
      mmap(NULL, sizeof(DunVerdict), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  judge->shared = shared == MAP_FAILED ? NULL : shared;
  if (!judge->shared || judge->pipeline)
    return judge->shared;
  const char *temporary = getenv("TMPDIR");
  dun_put_format(&judge->folder, "%s/dunlin-reduce-XXXXXX",
                 temporary && *temporary ? temporary : "/tmp");
  if (!mkdtemp(judge->folder.items))
    return false;
  dun_put_format(&judge->file, "%s/candidate.mlir", judge->folder.items);
  return true;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
  (void)remove(path);
  return 0;
}

void dun_judge_close(DunJudge *judge) {
  if (judge->file.count) // with whatever the command left beside it
    nftw(judge->folder.items, remove_entry, 8, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
  if (judge->shared)
    munmap(judge->shared, sizeof(DunVerdict));
  dun_free(judge->output.items);
  dun_free(judge->folder.items);
  dun_free(judge->file.items);
}

// ---- In the child ----

typedef struct Witness {
  DunInstrument instrument;
  DunVerdict *verdict;
  bool pass_failed;
} Witness;

static void before_pass(DunInstrument *self, const DunStep *step, DunOp *op) {
  ((Witness *)self)->verdict->step = step;
}

static bool after_pass(DunInstrument *self, const DunStep *step, DunOp *op, bool succeeded) {
  ((Witness *)self)->pass_failed |= !succeeded;
  return true;
}

// Numbers in a message are mostly counts and places, which change as the IR shrinks.
static bool hear(void *data, const DunDiagnostic *diagnostic) {
  DunVerdict *verdict = data;
  bool first = diagnostic->severity == DUN_ERROR && !verdict->error;
  for (size_t i = 0; first && i < diagnostic->message.count; i++)
    if (!isdigit((unsigned char)diagnostic->message.items[i]))
      verdict->error = dun_hash_word((uint64_t)diagnostic->message.items[i], verdict->error);
  DunBuffer text = {0};
  dun_put_diagnostic(&text, diagnostic, false);
  dun_sink_write(dun_error_sink(), dun_buffer_text(&text));
  dun_free(text.items);
  return true;
}

static void run_pipeline(const DunJudge *judge, DunOp *ir) {
  Witness witness = {{before_pass, after_pass}, judge->shared};
  DunInstrument *instruments[] = {&witness.instrument,
                                  judge->semantics ? dun_semantics_instrument_create() : NULL};
  DunPipelineOptions options = {judge->unverified, .instruments = instruments,
                                .instrument_count = judge->semantics ? 2 : 1};
  dun_add_handler(dun_op_context(ir), hear, judge->shared, NULL);
  if (dun_pipeline_run(judge->pipeline, ir, &options))
    judge->shared->step = NULL;
  else
    judge->shared->ending = judge->semantics && judge->shared->step && !witness.pass_failed
                                ? DUN_MISCOMPILED
                                : DUN_PASS_FAILED;
}

static void run_command(const DunJudge *judge) {
  DUN_VECTOR(char *) words = {0};
  bool placed = false;
  for (size_t i = 0; i < judge->command.count; i++) {
    bool is_file = strcmp(judge->command.items[i], "{}") == 0;
    DUN_PUSH(&words, is_file ? judge->file.items : (char *)judge->command.items[i]);
    placed |= is_file;
  }
  DUN_PUSH(&words, placed ? NULL : judge->file.items);
  DUN_PUSH(&words, NULL);
  execvp(words.items[0], words.items);
  *judge->shared = (DunVerdict){DUN_NOT_RUN, errno};
  dun_free(words.items);
}

// The child dies of these signals, and of a lack of memory, as a plain program would.
static _Noreturn void be_child(const DunJudge *judge, DunOp *ir, int output) {
  static const int handled[] = {SIGHUP, SIGINT, SIGTERM, SIGXFSZ};
  for (size_t i = 0; i < DUN_COUNT(handled); i++)
    (void)signal(handled[i], SIG_DFL);
  dun_on_out_of_memory(NULL);
  setpgid(0, 0);
  setrlimit(RLIMIT_CORE, &(struct rlimit){0});
  int nothing = open("/dev/null", O_RDONLY | O_CLOEXEC);
  if (nothing >= 0)
    dup2(nothing, STDIN_FILENO);
  dup2(output, STDOUT_FILENO);
  dup2(output, STDERR_FILENO);
  if (judge->pipeline)
    run_pipeline(judge, ir);
  else
    run_command(judge);
  _exit(0);
}

// ---- In the parent ----

// False if nothing came in time, or if no more can.
static bool take_output(DunJudge *judge, int input, int milliseconds) {
  char piece[1 << 16];
  struct pollfd wanted = {input, POLLIN};
  ssize_t size = poll(&wanted, 1, milliseconds) > 0 ? read(input, piece, sizeof piece) : -1;
  if (size > 0 && judge->output.count < MOST_OUTPUT)
    dun_put_bytes(&judge->output, piece, (size_t)size);
  if (!size && milliseconds)
    usleep(100); // the child has closed its end, and is most likely about to exit
  return size > 0;
}

static bool has_ended(pid_t child) {
  siginfo_t info = {0};
  return waitid(P_PID, (id_t)child, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid;
}

static DunVerdict await(DunJudge *judge, pid_t child, int input) {
  double start = dun_seconds();
  bool late = false;
  while (!late && !has_ended(child)) {
    take_output(judge, input, 20);
    late = judge->interrupted() || (judge->timeout > 0 && dun_seconds() - start > judge->timeout);
  }
  kill(-child, SIGKILL); // with all that it started
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR)
    continue;
  while (judge->output.count < MOST_OUTPUT && take_output(judge, input, 0))
    continue;
  DunVerdict verdict = *judge->shared;
  if (late)
    return (DunVerdict){DUN_HUNG, .step = verdict.step};
  if (WIFSIGNALED(status))
    return (DunVerdict){DUN_CRASHED, WTERMSIG(status), verdict.step};
  if (verdict.ending == DUN_EXITED)
    verdict.number = WEXITSTATUS(status);
  if (verdict.ending != DUN_PASS_FAILED || judge->match)
    verdict.error = 0;
  return verdict;
}

static bool write_candidate(const DunJudge *judge, DunText text) {
  DunOutput *output = dun_output_open(judge->file.items);
  if (output)
    dun_sink_write(dun_output_sink(output), text);
  return output && dun_output_commit(output);
}

DunVerdict dun_judge(DunJudge *judge, DunOp *ir, DunText text) {
  int ends[2];
  if ((!judge->pipeline && !write_candidate(judge, text)) || pipe(ends) != 0)
    return (DunVerdict){DUN_NOT_RUN, errno};
  judge->output.count = 0;
  *judge->shared = (DunVerdict){DUN_EXITED};
  pid_t child = fork();
  DunVerdict verdict = {DUN_NOT_RUN, errno};
  if (!child) {
    close(ends[0]);
    be_child(judge, ir, ends[1]);
  }
  close(ends[1]);
  if (child > 0) {
    setpgid(child, child); // whichever of the two runs first
    verdict = await(judge, child, ends[0]);
  }
  close(ends[0]);
  verdict.matched = judge->match && memmem(dun_buffer_string(&judge->output), judge->output.count,
                                           judge->match, strlen(judge->match));
  return verdict;
}

bool dun_same_verdict(DunVerdict a, DunVerdict b) {
  return a.ending == b.ending && a.number == b.number && a.step == b.step && a.error == b.error &&
         a.matched == b.matched;
}

void dun_put_verdict(DunBuffer *text, DunVerdict verdict) {
  if (verdict.step)
    dun_put_format(text, "the pass '%s' ", verdict.step->pass->name);
  else
    dun_put(text, "the test ");
  if (verdict.ending == DUN_EXITED)
    dun_put_format(text, "exits with status %d", verdict.number);
  else if (verdict.ending == DUN_CRASHED)
    dun_put_format(text, "dies of signal %d", verdict.number);
  else if (verdict.ending == DUN_NOT_RUN)
    dun_put_format(text, "cannot be run: %s", strerror(verdict.number));
  else
    dun_put(text, verdict.ending == DUN_HUNG          ? "runs out of time"
                  : verdict.ending == DUN_MISCOMPILED ? "changes what a function does"
                                                      : "fails");
}
