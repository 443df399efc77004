// Reading files.
#include "dunlin/support/system.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

// Below this, reading is quicker than mapping.
enum { SMALLEST_MAPPED = 256 << 10 };

static DunFile padded(DunBuffer *bytes) {
  char *data = dun_reallocate(bytes->items, bytes->count + DUN_FILE_PADDING);
  memset(data + bytes->count, 0, DUN_FILE_PADDING);
  return (DunFile){.text = dun_text_of(data, bytes->count)};
}

DunFile dun_file_from_text(DunText text) {
  DunBuffer bytes = {0};
  dun_put_text(&bytes, text);
  return padded(&bytes);
}

static bool read_all(DunFile *file, int descriptor, size_t expected) {
  DunBuffer bytes = {0};
  DUN_RESERVE(&bytes, expected + DUN_FILE_PADDING);
  ssize_t got;
  do {
    DUN_RESERVE(&bytes, DUN_FILE_PADDING);
    got = read(descriptor, bytes.items + bytes.count, bytes.capacity - bytes.count);
    bytes.count += (size_t)DUN_MAX(got, 0);
  } while (got > 0 || (got < 0 && errno == EINTR));
  if (got == 0)
    *file = padded(&bytes);
  else
    dun_free(bytes.items);
  return got == 0;
}

// The file is laid over a longer stretch of zeros, which gives the padding.
static bool map_all(DunFile *file, int descriptor, size_t size) {
  size_t mapped = size + DUN_FILE_PADDING;
  void *data = mmap(NULL, mapped, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (data == MAP_FAILED)
    return false;
  if (mmap(data, size, PROT_READ, MAP_PRIVATE | MAP_FIXED, descriptor, 0) == MAP_FAILED) {
    munmap(data, mapped);
    return false;
  }
  *file = (DunFile){dun_text_of(data, size), mapped};
  return true;
}

bool dun_file_open(DunFile *file, const char *path) {
  bool standard = strcmp(path, "-") == 0;
  int descriptor = standard ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
  if (descriptor < 0)
    return false;
  struct stat status;
  size_t size =
      fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode) ? (size_t)status.st_size : 0;
  bool done = size >= SMALLEST_MAPPED && lseek(descriptor, 0, SEEK_CUR) == 0
                  ? map_all(file, descriptor, size)
                  : read_all(file, descriptor, size ? DUN_MIN(size, SMALLEST_MAPPED) : 16 << 10);
  int cause = errno;
  if (!standard)
    close(descriptor);
  errno = cause;
  return done;
}

void dun_file_release(const DunFile *file, DunText part) {
  if (!file->mapped)
    return;
  size_t page = (size_t)sysconf(_SC_PAGESIZE), lead = -(uintptr_t)part.data % page;
  if (part.size >= lead + page)
    madvise((char *)part.data + lead, (part.size - lead) / page * page, MADV_DONTNEED);
}

void dun_file_close(DunFile *file) {
  if (file->mapped)
    munmap((char *)file->text.data, file->mapped);
  else
    dun_free((char *)file->text.data);
  *file = (DunFile){0};
}
