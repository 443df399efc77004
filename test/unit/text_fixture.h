// A context with every dialect, whose diagnostics are kept, and IR as text.
#ifndef DUNLIN_TEST_TEXT_FIXTURE_H
#define DUNLIN_TEST_TEXT_FIXTURE_H

#include "dunlin/dialects/all.h"
#include "dunlin/dialects/read.h"
#include "dunlin/text/printer.h"

#include <setjmp.h>

#include <cmocka.h>

typedef struct Fixture {
  DunContext *context;
  DunBuffer errors, text;
} Fixture;

static inline bool keep_message(void *errors, const DunDiagnostic *diagnostic) {
  dun_put_text(errors, dun_buffer_text(&diagnostic->message));
  return true;
}

static inline int open_fixture(void **state) {
  Fixture *fixture = *state = dun_allocate_zeroed(1, sizeof *fixture);
  fixture->context = dun_context_create();
  dun_add_all_dialects(fixture->context);
  dun_context_options(fixture->context)->allow_unregistered = true;
  dun_add_handler(fixture->context, keep_message, &fixture->errors, NULL);
  return 0;
}

static inline int close_fixture(void **state) {
  Fixture *fixture = *state;
  dun_context_destroy(fixture->context);
  dun_free(fixture->errors.items);
  dun_free(fixture->text.items);
  dun_free(fixture);
  return 0;
}

#define FIXTURE_TEST(test) cmocka_unit_test_setup_teardown(test, open_fixture, close_fixture)

static inline DunOp *read_valid(Fixture *fixture, const char *text) {
  DunOp *op = dun_read_text(fixture->context, "test", dun_text(text));
  assert_string_equal(dun_buffer_string(&fixture->errors), "");
  assert_non_null(op);
  return op;
}

// What is written here replaces `text`.
static inline DunSink fresh_sink(Fixture *fixture) {
  fixture->text.count = 0;
  return dun_buffer_sink(&fixture->text);
}

static inline const char *text_of(Fixture *fixture, const DunOp *op, DunPrintOptions options) {
  dun_write_op(fresh_sink(fixture), op, &options);
  return dun_buffer_string(&fixture->text);
}

#endif
