// Stands in for libFuzzer, with any compiler: runs a target on files, and on the files in folders.
#include "harness.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { SECONDS_FOR_INPUT = 120 }; // after which it counts as a hang

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room) { return size; }

static size_t replay(const char *path) {
  DIR *folder = opendir(path);
  if (!folder) {
    DunFile file;
    if (!dun_file_open(&file, path)) {
      perror(path);
      exit(1);
    }
    fprintf(stderr, "%s\n", path);
    alarm(SECONDS_FOR_INPUT);
    bool kept = LLVMFuzzerTestOneInput((const uint8_t *)file.text.data, file.text.size) == 0;
    dun_file_close(&file);
    return kept;
  }
  size_t count = 0;
  for (const struct dirent *entry; (entry = readdir(folder));) {
    DunBuffer inner = {0};
    dun_put_format(&inner, "%s/%s", path, entry->d_name);
    count += entry->d_name[0] == '.' ? 0 : replay(dun_buffer_string(&inner));
    dun_free(inner.items);
  }
  closedir(folder);
  return count;
}

int main(int argc, char **argv) {
  size_t count = 0;
  for (int i = 1; i < argc; i++)
    count += replay(argv[i]);
  printf("%zu inputs passed\n", count);
  return count == 0;
}
