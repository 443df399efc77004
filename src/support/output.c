// Writing files, so that a failure leaves the old one as it was.
#include "dunlin/support/system.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

struct DunOutput {
  int descriptor;
  int error;           // the first errno that writing met
  bool derived;        // it could be made again
  DunBuffer pending;   // less than a block
  DunBuffer path;      // both are empty if the file is written directly
  DunBuffer temporary; // beside `path`, so that renaming it is atomic
};

enum { BLOCK = 128 << 10, MOST_LINKS = 40 };

static int write_all(int descriptor, DunText text) {
  while (text.size) {
    ssize_t written = write(descriptor, text.data, text.size);
    if (written < 0 && errno != EINTR)
      return errno;
    if (written > 0)
      text = dun_text_of(text.data + written, text.size - (size_t)written);
  }
  return 0;
}

static void write_to_buffer(void *buffer, DunText piece) { dun_put_text(buffer, piece); }
DunSink dun_buffer_sink(DunBuffer *buffer) { return (DunSink){write_to_buffer, buffer}; }

static void write_to_error(void *data, DunText piece) { write_all(STDERR_FILENO, piece); }
DunSink dun_error_sink(void) { return (DunSink){write_to_error, NULL}; }

static void send(DunOutput *output, DunText piece) {
  if (!output->error)
    output->error = write_all(output->descriptor, piece);
}

void dun_output_flush(DunOutput *output) {
  send(output, dun_buffer_text(&output->pending));
  output->pending.count = 0;
}

// Whole blocks cost the system less than half as much as pieces that straddle its pages.
static void write_to_output(void *data, DunText piece) {
  DunOutput *output = data;
  size_t room = BLOCK - output->pending.count;
  if (piece.size >= room) {
    dun_put_bytes(&output->pending, piece.data, room);
    dun_output_flush(output);
    size_t whole = (piece.size - room) / BLOCK * BLOCK;
    send(output, dun_text_of(piece.data + room, whole));
    piece = dun_text_of(piece.data + room + whole, piece.size - room - whole);
  }
  dun_put_text(&output->pending, piece);
}
DunSink dun_output_sink(DunOutput *output) { return (DunSink){write_to_output, output}; }

static size_t folder_length(DunBuffer *path) {
  const char *slash = strrchr(dun_buffer_string(path), '/');
  return slash ? (size_t)(slash + 1 - path->items) : 0;
}

// Unlike realpath, this follows a link to a file that does not exist yet.
static void follow_links(DunBuffer *path) {
  char target[PATH_MAX];
  for (int links = 0; links < MOST_LINKS; links++) {
    ssize_t size = readlink(dun_buffer_string(path), target, sizeof target);
    if (size <= 0)
      return;
    path->count = target[0] == '/' ? 0 : folder_length(path);
    dun_put_bytes(path, target, (size_t)size);
  }
}

static int open_temporary(DunOutput *output, const char *path, const struct stat *old) {
  if (old ? access(path, W_OK) != 0 : errno != ENOENT)
    return -1;
  dun_put(&output->path, path);
  follow_links(&output->path);
  size_t folder = folder_length(&output->path);
  int descriptor;
  unsigned attempt = 0;
  do {
    output->temporary.count = 0;
    dun_put_format(&output->temporary, "%.*s.dunlin-%ld-%u", (int)folder, output->path.items,
                   (long)getpid(), attempt++);
    descriptor = open(output->temporary.items, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                      old ? old->st_mode & 0777 : 0666);
  } while (descriptor < 0 && errno == EEXIST);
  if (descriptor >= 0 && old)
    fchmod(descriptor, old->st_mode & 0777); // the umask may have narrowed it
  return descriptor;
}

static bool same_file(const struct stat *a, const struct stat *b) {
  return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static bool is_standard_output(const struct stat *file) {
  struct stat standard;
  return fstat(STDOUT_FILENO, &standard) == 0 && same_file(&standard, file);
}

// Returns whether `error` is none, and leaves it in errno.
static bool finish(DunOutput *output, int error) {
  dun_free(output->pending.items);
  dun_free(output->path.items);
  dun_free(output->temporary.items);
  dun_free(output);
  errno = error;
  return !error;
}

DunOutput *dun_output_open(const char *path) {
  DunOutput *output = dun_allocate_zeroed(1, sizeof *output);
  struct stat old;
  bool standard = strcmp(path, "-") == 0, exists = !standard && stat(path, &old) == 0;
  if (standard || (exists && is_standard_output(&old)))
    output->descriptor = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
  else if (exists && !S_ISREG(old.st_mode))
    output->descriptor = open(path, O_WRONLY | O_CLOEXEC);
  else
    output->descriptor = open_temporary(output, path, exists ? &old : NULL);
  if (output->descriptor >= 0)
    return output;
  finish(output, errno);
  return NULL;
}

void dun_output_derive_from(DunOutput *output, const char *input) {
  struct stat from, old;
  output->derived = output->path.count && strcmp(input, "-") != 0 && stat(input, &from) == 0 &&
                    S_ISREG(from.st_mode) && stat(output->path.items, &old) == 0 &&
                    !same_file(&from, &old);
}

// Renaming over a file makes some file systems start writing to the disk, and wait for what they
// last wrote there. Exchanging the two does not.
static bool put_in_place(const DunOutput *output) {
  const char *from = output->temporary.items, *to = output->path.items;
#ifdef RENAME_EXCHANGE
  if (output->derived && renameat2(AT_FDCWD, from, AT_FDCWD, to, RENAME_EXCHANGE) == 0) {
    unlink(from);
    return true;
  }
#endif
  return rename(from, to) == 0;
}

bool dun_output_commit(DunOutput *output) {
  dun_output_flush(output);
  if (close(output->descriptor) != 0 && !output->error)
    output->error = errno;
  if (output->temporary.count && !output->error && !put_in_place(output))
    output->error = errno;
  if (output->error)
    dun_output_abandon(output);
  return finish(output, output->error);
}

void dun_output_abandon(const DunOutput *output) {
  if (output->temporary.count)
    unlink(output->temporary.items);
}

void dun_output_discard(DunOutput *output) {
  if (!output->temporary.count)
    dun_output_flush(output);
  dun_output_abandon(output);
  close(output->descriptor);
  finish(output, 0);
}
