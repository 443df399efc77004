// Compiling C and running the result, in a folder that is removed before the program starts.
#include "dunlin/c/translate.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ; // NOLINT(readability-redundant-declaration): not every unistd.h has it

typedef struct Command {
  DUN_VECTOR(char *) words;
  DunArena arena;
} Command;

static void add_word(Command *command, DunText word) {
  char *copy = dun_arena_copy(&command->arena, word.data, word.size);
  DUN_PUSH(&command->words, copy);
}

// Splits at spaces, and does nothing else that a shell would.
static void add_words(Command *command, const char *words) {
  while (words && *(words += strspn(words, " \t"))) {
    size_t size = strcspn(words, " \t");
    add_word(command, dun_text_of(words, size));
    words += size;
  }
}

static void add_list(Command *command, DunWordList list) {
  for (; list && *list; list++)
    add_word(command, dun_text(*list));
}

// Starts the command, and empties it. -1 on failure.
static pid_t start(Command *command, DunBuffer *problem) {
  DUN_PUSH(&command->words, NULL);
  char **words = command->words.items;
  pid_t process = -1;
  (void)fflush(NULL);
  int error = posix_spawnp(&process, words[0], NULL, NULL, words, environ);
  if (error)
    dun_put_format(problem, "cannot run '%s': %s", words[0], strerror(error));
  command->words.count = 0;
  return error ? -1 : process;
}

static int wait_for(pid_t process, const char *what, DunBuffer *problem) {
  int status = 0;
  while (waitpid(process, &status, 0) < 0)
    if (errno != EINTR) {
      dun_put_format(problem, "lost %s: %s", what, strerror(errno));
      return -1;
    }
  if (WIFEXITED(status))
    return WEXITSTATUS(status);
  dun_put_format(problem, "%s was stopped by a signal: %s", what, strsignal(WTERMSIG(status)));
  return -1;
}

static bool write_source(const char *path, DunText source, DunBuffer *problem) {
  FILE *file = fopen(path, "w");
  bool written = file && fwrite(source.data, 1, source.size, file) == source.size;
  if (file && fclose(file) == 0 && written)
    return true;
  dun_put_format(problem, "cannot write %s: %s", path, strerror(errno));
  return false;
}

static bool compile(Command *command, const char *source, const char *program,
                    DunWordList libraries, DunBuffer *problem) {
  add_words(command, getenv("CC"));
  if (command->words.count == 0)
    add_words(command, "cc");
  add_words(command, "-std=c99 -O2 -pthread");
  add_words(command, getenv("CFLAGS"));
  add_list(command, (const char *const[]){source, "-o", program, NULL});
  for (; libraries && *libraries; libraries++) {
    // A whole path is no option to the compiler, and is found again when the program runs.
    char *path = realpath(*libraries, NULL);
    if (!path) {
      dun_put_format(problem, "cannot find %s: %s", *libraries, strerror(errno));
      return false;
    }
    add_word(command, dun_text(path));
    add_words(command, "-Xlinker -rpath -Xlinker");
    add_word(command, dun_text_of(path, (size_t)(strrchr(path, '/') + 1 - path)));
    free(path);
  }
  add_words(command, "-lm");
  pid_t process = start(command, problem);
  int status = process < 0 ? -1 : wait_for(process, "the C compiler", problem);
  if (status > 0)
    dun_put(problem, "the C compiler failed");
  return status == 0;
}

int dun_run_c(DunText source, DunWordList libraries, DunWordList arguments, DunBuffer *problem) {
  const char *temporary = getenv("TMPDIR");
  DunBuffer folder = {0}, file = {0}, program = {0};
  Command command = {0};
  pid_t process = -1;
  dun_put_format(&folder, "%s/dunlin-XXXXXX",
                 temporary && temporary[0] == '/' ? temporary : "/tmp");
  if (mkdtemp((char *)dun_buffer_string(&folder))) {
    dun_put_format(&file, "%s/program.c", folder.items);
    dun_put_format(&program, "%s/program", folder.items);
    if (write_source(dun_buffer_string(&file), source, problem) &&
        compile(&command, file.items, dun_buffer_string(&program), libraries, problem)) {
      add_word(&command, dun_buffer_text(&program));
      add_list(&command, arguments);
      process = start(&command, problem);
    }
    unlink(file.items);
    unlink(dun_buffer_string(&program));
    rmdir(folder.items);
  } else {
    dun_put_format(problem, "cannot make %s: %s", folder.items, strerror(errno));
  }
  dun_free(folder.items);
  dun_free(file.items);
  dun_free(program.items);
  dun_free(command.words.items);
  dun_arena_free(&command.arena);
  return process < 0 ? -1 : wait_for(process, "the program", problem);
}
