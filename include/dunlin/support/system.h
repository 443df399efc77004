// Files, clocks and stacks.
#ifndef DUNLIN_SUPPORT_SYSTEM_H
#define DUNLIN_SUPPORT_SYSTEM_H

#include "dunlin/support/containers.h"

DUN_BEGIN

// ---- Reading ----

// A file's bytes, followed by at least DUN_FILE_PADDING zeros, so that a lexer may look ahead.
typedef struct DunFile {
  DunText text;
  size_t mapped; // the size of the mapping, or 0 if the bytes are on the heap
  bool lent;     // a resource blob points into it
} DunFile;
enum { DUN_FILE_PADDING = 128 };

// Maps or reads a file; "-" is standard input. On failure errno says why.
bool dun_file_open(DunFile *file, const char *path);
DunFile dun_file_from_text(DunText text);
// Says that a part will not be needed soon, so that it takes no memory. It stays readable.
void dun_file_release(const DunFile *file, DunText part);
void dun_file_close(DunFile *file);

// ---- Writing ----

// Where output goes. `write` is given pieces in order.
typedef struct DunSink {
  void (*write)(void *data, DunText piece);
  void *data;
} DunSink;
static inline void dun_sink_write(DunSink sink, DunText piece) { sink.write(sink.data, piece); }
DunSink dun_buffer_sink(DunBuffer *buffer);
DunSink dun_error_sink(void); // standard error

// A file that is replaced only if all of it is written. Devices and pipes are written directly, a
// symbolic link is followed, and "-" is standard output. On failure errno says why.
typedef struct DunOutput DunOutput;
DunOutput *dun_output_open(const char *path);
// Says that the output could be made again from the file `input`. Unless they are one file, it is
// then no safer from a loss of power than a new file is, and is quicker to put in place.
void dun_output_derive_from(DunOutput *output, const char *input);
DunSink dun_output_sink(DunOutput *output);
void dun_output_flush(DunOutput *output);
// Both free the output. What a device or pipe has been given cannot be discarded.
bool dun_output_commit(DunOutput *output);
void dun_output_discard(DunOutput *output);
// For a process about to die, in a signal handler too: removes the unfinished file.
void dun_output_abandon(const DunOutput *output);

// ---- Time and stack ----

// Seconds since some fixed moment.
double dun_seconds(void);

// Calls `body(data)`, moving to a fresh stack at every DUN_LEVELS_PER_STACK-th `depth`. Code that
// recurses once per nested region goes through this, so that no nesting overflows a stack.
enum { DUN_LEVELS_PER_STACK = 128 };
bool dun_on_fresh_stack(bool (*body)(void *data), void *data);
static inline bool dun_descend(size_t depth, bool (*body)(void *data), void *data) {
  return depth == 0 || depth % DUN_LEVELS_PER_STACK ? body(data) : dun_on_fresh_stack(body, data);
}

DUN_END
#endif
