// What the library remembers about the calling thread.
#ifndef DUNLIN_SUPPORT_THREAD_H
#define DUNLIN_SUPPORT_THREAD_H

#include "dunlin/support/system.h"

#include <pthread.h>

// A thread that dun_descend starts carries on with its caller's copy of this.
typedef struct DunThread {
  const void *identity; // set when first needed
  uint64_t heap_serial; // of the heap that `cache` belongs to
  struct DunHeapCache *cache;
  struct DunCapture *capture; // where diagnostics go, if not to the handlers
  bool in_task;               // of dun_parallel
} DunThread;
extern _Thread_local DunThread dun_thread;

// Starts a thread with enough stack for DUN_LEVELS_PER_STACK regions and the deepest term.
bool dun_start_thread(pthread_t *thread, void *(*body)(void *), void *data);

#endif
