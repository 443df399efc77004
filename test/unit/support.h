// What the unit tests of the core share.
#ifndef DUNLIN_TEST_SUPPORT_H
#define DUNLIN_TEST_SUPPORT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "dunlin/dialects/all.h"
#include "dunlin/dialects/read.h"

static inline size_t random_below(uint64_t *state, size_t bound) {
  *state += 0x9E3779B97F4A7C15U;
  return (size_t)(dun_hash_word(dun_hash_word(*state, 0), 0) % bound);
}

// A fixture: the state is a context with every dialect, which lets unknown ones through.
static inline int open_context(void **state) {
  DunContext *context = *state = dun_context_create();
  dun_add_all_dialects(context);
  dun_context_options(context)->allow_unregistered = true;
  return 0;
}

static inline int close_context(void **state) {
  dun_context_destroy(*state);
  return 0;
}

static inline DunOp *read_module(DunContext *context, const char *text) {
  DunOp *module = dun_read_text(context, "test.mlir", dun_text(text));
  assert_non_null(module);
  return module;
}

// A handler that appends each message to a DunBuffer.
static inline bool keep_message(void *data, const DunDiagnostic *diagnostic) {
  dun_put_text(data, dun_buffer_text(&diagnostic->message));
  return true;
}

// The first op inside `root` that has a discardable attribute of this name.
static inline DunOp *tagged(const DunOp *root, const char *tag) {
  DUN_EACH_NESTED (op, root)
    if (dun_op_attr(op, dun_text(tag)))
      return op;
  fail_msg("no op is tagged '%s'", tag);
  return NULL;
}

#endif
