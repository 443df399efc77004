// The helpers for async's tasks, tokens, values and groups: see helpers.h.
#include "passes/emitc/helpers.h"

#include <stddef.h>

// clang-format off
const DunHelper dun_task_helpers[] = {
  {"dunlin_signal",
   "// A token, a value or a group of the async dialect. It is ready when nothing is\n"
   "// pending.\n"
   "typedef struct dunlin_signal {\n"
   "  int64_t references, pending, members;\n"
   "  bool failed;\n"
   "  void *payload;\n"
   "  struct dunlin_signal *nested; // the payload, if that is a signal\n"
   "  struct dunlin_membership *groups;\n"
   "} dunlin_signal;\n"
   "struct dunlin_membership {\n"
   "  dunlin_signal *group;\n"
   "  struct dunlin_membership *next;\n"
   "};"},
  {"dunlin_task",
   "typedef void (*dunlin_task)(void *captured);"},
  {"dunlin_tasks",
   "// One lock guards all of this, and every change wakes all who wait.\n"
   "static struct {\n"
   "  pthread_mutex_t mutex;\n"
   "  pthread_cond_t changed;\n"
   "  int64_t running;\n"
   "  bool started;\n"
   "  pthread_key_t starter; // a task's `bool *`, which lets its waiting caller go on\n"
   "} dunlin_tasks = {.mutex = PTHREAD_MUTEX_INITIALIZER,\n"
   "                  .changed = PTHREAD_COND_INITIALIZER};"},
  {"dunlin_finish_tasks",
   "static void dunlin_finish_tasks(void) {\n"
   "  pthread_mutex_lock(&dunlin_tasks.mutex);\n"
   "  while (dunlin_tasks.running)\n"
   "    pthread_cond_wait(&dunlin_tasks.changed, &dunlin_tasks.mutex);\n"
   "  pthread_mutex_unlock(&dunlin_tasks.mutex);\n"
   "}"},
  {"dunlin_create_signal",
   "static dunlin_signal *dunlin_create_signal(int64_t pending, size_t payload) {\n"
   "  dunlin_signal *made = dunlin_allocate(1, sizeof *made);\n"
   "  *made = (dunlin_signal){.references = 1,\n"
   "                          .pending = pending,\n"
   "                          .payload = payload ? dunlin_allocate(1, payload) : NULL};\n"
   "  if (payload)\n"
   "    memset(made->payload, 0, payload);\n"
   "  pthread_mutex_lock(&dunlin_tasks.mutex);\n"
   "  if (!dunlin_tasks.started && (pthread_key_create(&dunlin_tasks.starter, NULL) ||\n"
   "                                atexit(dunlin_finish_tasks)))\n"
   "    dunlin_fail(\"cannot start tasks\");\n"
   "  dunlin_tasks.started = true;\n"
   "  pthread_mutex_unlock(&dunlin_tasks.mutex);\n"
   "  return made;\n"
   "}"},
  {"dunlin_payload",
   "static inline void *dunlin_payload(dunlin_signal *value) { return value->payload; }"},
  {"dunlin_forget",
   "// The caller has the lock.\n"
   "static void dunlin_forget(dunlin_signal *self) {\n"
   "  if (!self || --self->references != 0)\n"
   "    return;\n"
   "  while (self->groups) {\n"
   "    struct dunlin_membership *membership = self->groups;\n"
   "    self->groups = membership->next;\n"
   "    dunlin_forget(membership->group);\n"
   "    free(membership);\n"
   "  }\n"
   "  dunlin_forget(self->nested);\n"
   "  free(self->payload);\n"
   "  free(self);\n"
   "}"},
  {"dunlin_keep",
   "static void dunlin_keep(dunlin_signal *self) {\n"
   "  pthread_mutex_lock(&dunlin_tasks.mutex);\n"
   "  if (self)\n"
   "    self->references++;\n"
   "  pthread_mutex_unlock(&dunlin_tasks.mutex);\n"
   "}"},
  {"dunlin_hold",
   "// Gives a slot one of the caller's references, in place of the one that it held.\n"
   "static void dunlin_hold(dunlin_signal **slots, int64_t slot, dunlin_signal *signal) {\n"
   "  // Called so, it is not inlined, where GCC would warn of a use after the free.\n"
   "  void (*volatile forget)(dunlin_signal *) = dunlin_forget;\n"
   "  pthread_mutex_lock(&dunlin_tasks.mutex);\n"
   "  forget(slots[slot]);\n"
   "  slots[slot] = signal;\n"
   "  pthread_mutex_unlock(&dunlin_tasks.mutex);\n"
   "}"},
  {"dunlin_drop_all",
   "static void dunlin_drop_all(dunlin_signal **slots, int64_t count) {\n"
   "  for (int64_t i = 0; i < count; i++)\n"
   "    if (slots[i])\n"
   "      dunlin_hold(slots, i, NULL);\n"
   "}"},
  {"dunlin_nest",
   "static void dunlin_nest(dunlin_signal *value, dunlin_signal *payload) {\n"
   "  dunlin_keep(payload);\n"
   "  dunlin_hold(&value->nested, 0, payload);\n"
   "}"},
  {"dunlin_count_down",
   "static void dunlin_count_down(dunlin_signal *self, bool failed) {\n"
   "  self->failed |= failed;\n"
   "  if (--self->pending != 0)\n"
   "    return;\n"
   "  while (self->groups) {\n"
   "    struct dunlin_membership *membership = self->groups;\n"
   "    self->groups = membership->next;\n"
   "    dunlin_count_down(membership->group, self->failed);\n"
   "    dunlin_forget(membership->group);\n"
   "    free(membership);\n"
   "  }\n"
   "  pthread_cond_broadcast(&dunlin_tasks.changed);\n"
   "}"},
  {"dunlin_settle",
   "static void dunlin_settle(dunlin_signal *self, bool failed) {\n"
   "  pthread_mutex_lock(&dunlin_tasks.mutex);\n"
   "  dunlin_count_down(self, failed);\n"
   "  pthread_mutex_unlock(&dunlin_tasks.mutex);\n"
   "}"},
  {"dunlin_set_available",
   "static void dunlin_set_available(dunlin_signal *self) { dunlin_settle(self, false); }"},
  {"dunlin_set_error",
   "static void dunlin_set_error(dunlin_signal *self) { dunlin_settle(self, true); }"},
  {"dunlin_is_error",
   "static bool dunlin_is_error(dunlin_signal *self) {\n"
   "  pthread_mutex_lock(&dunlin_tasks.mutex);\n"
   "  bool failed = self->failed;\n"
   "  pthread_mutex_unlock(&dunlin_tasks.mutex);\n"
   "  return failed;\n"
   "}"},
  {"dunlin_add_to_group",
   "static int64_t dunlin_add_to_group(dunlin_signal *member, dunlin_signal *group) {\n"
   "  pthread_mutex_lock(&dunlin_tasks.mutex);\n"
   "  int64_t rank = group->members++;\n"
   "  if (member->pending > 0) {\n"
   "    struct dunlin_membership *membership = dunlin_allocate(1, sizeof *membership);\n"
   "    *membership = (struct dunlin_membership){group, member->groups};\n"
   "    member->groups = membership;\n"
   "    group->references++;\n"
   "  } else {\n"
   "    dunlin_count_down(group, member->failed);\n"
   "  }\n"
   "  pthread_mutex_unlock(&dunlin_tasks.mutex);\n"
   "  return rank;\n"
   "}"},
  {"dunlin_release_starter",
   "static void dunlin_release_starter(void) {\n"
   "  bool *released = pthread_getspecific(dunlin_tasks.starter);\n"
   "  if (released) {\n"
   "    *released = true;\n"
   "    pthread_setspecific(dunlin_tasks.starter, NULL);\n"
   "    pthread_cond_broadcast(&dunlin_tasks.changed);\n"
   "  }\n"
   "}"},
  {"dunlin_wait",
   "static void dunlin_wait(dunlin_signal *self) {\n"
   "  pthread_mutex_lock(&dunlin_tasks.mutex);\n"
   "  while (self->pending > 0) {\n"
   "    dunlin_release_starter();\n"
   "    pthread_cond_wait(&dunlin_tasks.changed, &dunlin_tasks.mutex);\n"
   "  }\n"
   "  pthread_mutex_unlock(&dunlin_tasks.mutex);\n"
   "}"},
  {"dunlin_await",
   "static void dunlin_await(dunlin_signal *self) {\n"
   "  dunlin_wait(self);\n"
   "  if (dunlin_is_error(self))\n"
   "    dunlin_fail(\"awaited something that failed\");\n"
   "}"},
  {"dunlin_run_task",
   "struct dunlin_start {\n"
   "  dunlin_task task;\n"
   "  void *captured;\n"
   "  bool *released;\n"
   "};\n"
   "static void *dunlin_run_task(void *data) {\n"
   "  struct dunlin_start start = *(struct dunlin_start *)data;\n"
   "  free(data);\n"
   "  pthread_setspecific(dunlin_tasks.starter, start.released);\n"
   "  start.task(start.captured);\n"
   "  free(start.captured);\n"
   "  pthread_mutex_lock(&dunlin_tasks.mutex);\n"
   "  dunlin_release_starter();\n"
   "  dunlin_tasks.running--;\n"
   "  pthread_cond_broadcast(&dunlin_tasks.changed);\n"
   "  pthread_mutex_unlock(&dunlin_tasks.mutex);\n"
   "  return NULL;\n"
   "}"},
  {"dunlin_spawn",
   "// With `at_once`, the caller goes on only when the task has ended or must wait.\n"
   "static void dunlin_spawn(dunlin_task task, const void *captured, size_t size,\n"
   "                         bool at_once) {\n"
   "  bool released = !at_once;\n"
   "  struct dunlin_start *start = dunlin_allocate(1, sizeof *start);\n"
   "  *start = (struct dunlin_start){task, dunlin_allocate(1, size),\n"
   "                                 at_once ? &released : NULL};\n"
   "  memcpy(start->captured, captured, size);\n"
   "  pthread_t thread;\n"
   "  pthread_mutex_lock(&dunlin_tasks.mutex);\n"
   "  while (pthread_create(&thread, NULL, dunlin_run_task, start)) {\n"
   "    if (!dunlin_tasks.running)\n"
   "      dunlin_fail(\"cannot start a thread\");\n"
   "    pthread_cond_wait(&dunlin_tasks.changed, &dunlin_tasks.mutex);\n"
   "  }\n"
   "  pthread_detach(thread);\n"
   "  dunlin_tasks.running++;\n"
   "  while (!released)\n"
   "    pthread_cond_wait(&dunlin_tasks.changed, &dunlin_tasks.mutex);\n"
   "  pthread_mutex_unlock(&dunlin_tasks.mutex);\n"
   "}"},
  {NULL},
};
// clang-format on
