// Prints the ops of a long block, or the definitions of many aliases, on several threads.
//
// An op's text depends only on names that exist before its block is printed, so workers print
// stretches of ops into buffers of their own, a wave of them at a time, and the calling thread
// writes each wave while the next is begun. Where a worker gives up, the caller goes on alone for a
// while.
#include "text/print/printer.h"

#include <stdatomic.h>

enum {
  FIRST_BYTES = 1 << 17,   // a block's text so far must be this long before threads are woken
  STRETCH_BYTES = 1 << 15, // what a stretch is meant to give
  MOST_BYTES = 1 << 22,    // a worker gives up on a longer one
  PAUSE_BYTES = 1 << 25,   // and then this much is printed without threads, to bound the waste
  STRETCHES_PER_THREAD = 8,
};

typedef struct Stretch {
  const void *first, *end;
  DunBuffer text, unwritten; // the second is from the wave before
  bool given_up;
} Stretch;

typedef struct Worker {
  DunPrinter printer;
  char apart[64]; // keeps workers off each other's cache lines
} Worker;

typedef struct Wave {
  const DunLines *lines;
  DunSink sink;
  Worker *workers;
  Stretch *stretches;
  size_t count, unwritten_count;
  atomic_size_t next; // the first stretch that no worker has taken
} Wave;

// What a block has given so far, from which the length of the next stretches is guessed.
typedef struct Progress {
  size_t start, items;
} Progress;

static size_t position(const DunPrinter *printer) { return printer->flushed + printer->out.count; }

static size_t bytes_per_item(const DunPrinter *printer, Progress progress) {
  return 1 + (position(printer) - progress.start) / DUN_MAX(progress.items, 1);
}

static void print_lines(DunPrinter *printer, const DunLines *lines, const void *first,
                        const void *end) {
  for (const void *item = first; item != end && !printer->gave_up; item = lines->next(item))
    lines->print(printer, item);
}

static void write_unwritten(const Wave *wave) {
  for (size_t i = 0; i < wave->unwritten_count; i++)
    dun_sink_write(wave->sink, dun_buffer_text(&wave->stretches[i].unwritten));
}

static bool work_on_wave(void *data, size_t thread) {
  Wave *wave = data;
  if (thread == 0)
    write_unwritten(wave);
  DunPrinter *worker = &wave->workers[thread].printer;
  for (size_t next; (next = atomic_fetch_add(&wave->next, 1)) < wave->count;) {
    Stretch *stretch = &wave->stretches[next];
    worker->out = stretch->text;
    worker->out.count = 0;
    print_lines(worker, wave->lines, stretch->first, stretch->end);
    stretch->text = worker->out;
    stretch->given_up = worker->gave_up;
    worker->out = (DunBuffer){0};
  }
  return true;
}

static void start_worker(DunPrinter *worker, const DunPrinter *printer) {
  *worker = (DunPrinter){.limit = MOST_BYTES,
                         .options = printer->options,
                         .root = printer->root,
                         .dialect = printer->dialect,
                         .depth = printer->depth,
                         .scopes = 1,
                         .aliases = printer->aliases,
                         .is_worker = true};
  dun_names_extend(&worker->names, &printer->names);
}

// Sets the wave's text aside to be written, and returns the first item that is not in it.
static const void *finish_wave(DunPrinter *printer, Wave *wave) {
  for (wave->unwritten_count = 0; wave->unwritten_count < wave->count; wave->unwritten_count++) {
    Stretch *stretch = &wave->stretches[wave->unwritten_count];
    if (stretch->given_up) {
      printer->alone_until = position(printer) + PAUSE_BYTES;
      return stretch->first;
    }
    DunBuffer text = stretch->text;
    stretch->text = stretch->unwritten;
    stretch->unwritten = text;
    printer->flushed += text.count;
  }
  return wave->stretches[wave->count - 1].end;
}

// Returns the first item that is left.
static const void *print_in_waves(DunPrinter *printer, const DunLines *lines, const void *item,
                                  const void *end, Progress progress, size_t threads) {
  size_t most = threads * STRETCHES_PER_THREAD;
  Stretch *stretches = dun_allocate_zeroed(most, sizeof *stretches);
  Wave wave = {lines, printer->sink, dun_allocate(threads * sizeof(Worker)), stretches};
  dun_print_flush(printer);
  for (size_t i = 0; i < threads; i++)
    start_worker(&wave.workers[i].printer, printer);
  while (item != end && position(printer) >= printer->alone_until) {
    size_t length = 1 + STRETCH_BYTES / bytes_per_item(printer, progress);
    size_t count = 0;
    progress = (Progress){position(printer), 0};
    for (; count < most && item != end; count++) {
      stretches[count].first = item;
      for (size_t i = 0; i < length && item != end; i++, progress.items++)
        item = lines->next(item);
      stretches[count].end = item;
    }
    wave.count = count;
    wave.next = 0;
    dun_parallel(dun_op_context(printer->root), threads, work_on_wave, &wave);
    item = finish_wave(printer, &wave);
  }
  write_unwritten(&wave);
  for (size_t i = 0; i < most; i++) {
    dun_free(stretches[i].text.items);
    dun_free(stretches[i].unwritten.items);
  }
  for (size_t i = 0; i < threads; i++)
    dun_printer_free(&wave.workers[i].printer);
  dun_free(wave.workers);
  dun_free(stretches);
  return item;
}

static bool are_at_least(const DunLines *lines, const void *item, const void *end, size_t count) {
  for (; count && item != end; item = lines->next(item))
    count--;
  return count == 0;
}

// Ops that are themselves very long are better split at their own blocks.
static bool is_worth_waves(const DunPrinter *printer, const DunLines *lines, const void *item,
                           const void *end, Progress progress) {
  return position(printer) >= printer->alone_until &&
         are_at_least(lines, item, end, STRETCHES_PER_THREAD) &&
         bytes_per_item(printer, progress) < MOST_BYTES / 4;
}

void dun_print_lines(DunPrinter *printer, const DunLines *lines, const void *first,
                     const void *end) {
  if (!printer->sink.write) {
    print_lines(printer, lines, first, end);
    return;
  }
  for (const void *item = first; item != end;) {
    Progress progress = {position(printer), 0};
    for (; item != end && position(printer) - progress.start < FIRST_BYTES; progress.items++) {
      lines->print(printer, item);
      item = lines->next(item);
    }
    size_t threads = item != end && is_worth_waves(printer, lines, item, end, progress)
                         ? dun_parallel_width(dun_op_context(printer->root))
                         : 1;
    if (threads > 1)
      item = print_in_waves(printer, lines, item, end, progress, threads);
  }
}
