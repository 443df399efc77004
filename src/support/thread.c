// Threads, stacks and the clock.
#include "support/thread.h"
#include "support/pages.h"

#include <time.h>

_Thread_local DunThread dun_thread;

enum { STACK_SIZE = 4 << 20 };

bool dun_start_thread(pthread_t *thread, void *(*body)(void *), void *data) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, STACK_SIZE);
  bool started = pthread_create(thread, &attributes, body, data) == 0;
  pthread_attr_destroy(&attributes);
  return started;
}

typedef struct Descent {
  bool (*body)(void *data);
  void *data;
  DunThread caller;
  bool result;
} Descent;

static void *descend(void *data) {
  Descent *descent = data;
  dun_thread = descent->caller;
  descent->result = descent->body(descent->data);
  return NULL;
}

// A thread is the one portable way to get a new stack. Its caller waits for it.
bool dun_on_fresh_stack(bool (*body)(void *data), void *data) {
  if (!dun_thread.identity)
    dun_thread.identity = &dun_thread;
  Descent descent = {body, data, dun_thread};
  pthread_t thread;
  while (!dun_start_thread(&thread, descend, &descent))
    dun_out_of_memory(STACK_SIZE);
  pthread_join(thread, NULL);
  return descent.result;
}

double dun_seconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
