// A thread redraws the line, so the work itself need not look at the clock.
#include "tools/progress.h"
#include "support/thread.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

// Both in seconds: before the first line, and after a message.
static const double patience = 1.5, pause_after_message = 0.5;
enum { TICKS_A_SECOND = 10, LONGEST = 160 };

struct DunProgress {
  DunTool *tool;
  uint64_t handler;
  pthread_t thread;
  pthread_mutex_t lock;
  pthread_cond_t wake;
  double start, quiet_until;
  char activity[LONGEST];
  bool shown, stopping;
};

static void clear(DunProgress *progress) {
  if (progress->shown)
    dun_sink_write(dun_error_sink(), dun_text("\033[K"));
  progress->shown = false;
}

static bool is_in_background(void) {
  pid_t foreground = tcgetpgrp(STDERR_FILENO);
  return foreground > 0 && foreground != getpgrp();
}

// The line never wraps, and the cursor is left at its start.
static void draw(DunProgress *progress) {
  char line[2 * LONGEST];
  (void)snprintf(line, sizeof line, "%s: %.0f s, %s", progress->tool->name,
                 dun_seconds() - progress->start, progress->activity);
  struct winsize window = {0};
  (void)ioctl(STDERR_FILENO, TIOCGWINSZ, &window);
  size_t size = DUN_MIN(strlen(line), window.ws_col ? window.ws_col - 1U : 79);
  for (size_t i = 0; i < size; i++)
    if (line[i] < ' ' || line[i] > '~')
      line[i] = '?';
  dun_sink_write(dun_error_sink(), dun_text_of(line, size));
  dun_sink_write(dun_error_sink(), dun_text("\033[K\r"));
  progress->shown = true;
}

static void *tick(void *data) {
  enum { SECOND = 1000000000 };
  DunProgress *progress = data;
  pthread_mutex_lock(&progress->lock);
  while (!progress->stopping) {
    if (*progress->activity && dun_seconds() >= progress->quiet_until && !is_in_background())
      draw(progress);
    struct timespec next;
    clock_gettime(CLOCK_REALTIME, &next);
    next.tv_nsec += SECOND / TICKS_A_SECOND;
    next.tv_sec += next.tv_nsec / SECOND;
    next.tv_nsec %= SECOND;
    pthread_cond_timedwait(&progress->wake, &progress->lock, &next);
  }
  clear(progress);
  pthread_mutex_unlock(&progress->lock);
  return NULL;
}

static bool make_way(void *data, const DunDiagnostic *diagnostic) {
  DunProgress *progress = data;
  pthread_mutex_lock(&progress->lock);
  clear(progress);
  progress->quiet_until = DUN_MAX(progress->quiet_until, dun_seconds() + pause_after_message);
  pthread_mutex_unlock(&progress->lock);
  return false;
}

// What reads a pipe, such as a pager or the next tool, may want the terminal for itself.
static bool is_wanted(const DunTool *tool, const char *path) {
  const char *terminal = getenv("TERM");
  struct stat output;
  bool piped = (!path || strcmp(path, "-") == 0) && fstat(STDOUT_FILENO, &output) == 0 &&
               (S_ISFIFO(output.st_mode) || S_ISSOCK(output.st_mode));
  bool typed = strcmp(tool->input, "-") == 0 && isatty(STDIN_FILENO);
  return isatty(STDERR_FILENO) && !piped && !typed && !(terminal && strcmp(terminal, "dumb") == 0);
}

DunProgress *dun_progress_start(DunTool *tool, const char *output) {
  if (!is_wanted(tool, output))
    return NULL;
  DunProgress *progress = dun_allocate(sizeof *progress);
  *progress = (DunProgress){tool, .start = dun_seconds(), .quiet_until = dun_seconds() + patience};
  pthread_mutex_init(&progress->lock, NULL);
  pthread_cond_init(&progress->wake, NULL);
  if (!dun_start_thread(&progress->thread, tick, progress)) {
    dun_free(progress);
    return NULL;
  }
  progress->handler = dun_add_handler(tool->context, make_way, progress, NULL);
  return progress;
}

void dun_progress_stop(DunProgress *progress) {
  if (!progress)
    return;
  dun_remove_handler(progress->tool->context, progress->handler);
  pthread_mutex_lock(&progress->lock);
  progress->stopping = true;
  pthread_cond_signal(&progress->wake);
  pthread_mutex_unlock(&progress->lock);
  pthread_join(progress->thread, NULL);
  pthread_cond_destroy(&progress->wake);
  pthread_mutex_destroy(&progress->lock);
  dun_free(progress);
}

void dun_progress_say(DunProgress *progress, const char *format, ...) {
  if (!progress)
    return;
  va_list arguments;
  va_start(arguments, format);
  pthread_mutex_lock(&progress->lock);
  (void)vsnprintf(progress->activity, sizeof progress->activity, format, arguments);
  pthread_mutex_unlock(&progress->lock);
  va_end(arguments);
}

void dun_progress_hide(DunProgress *progress) {
  if (!progress)
    return;
  pthread_mutex_lock(&progress->lock);
  clear(progress);
  *progress->activity = 0;
  pthread_mutex_unlock(&progress->lock);
}
