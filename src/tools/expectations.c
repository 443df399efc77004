// An expectation is a comment of the form
//
//   expected-KIND[-re] [@+N | @-N | @above | @below | @unknown] {{text}}
//
// With -re, the text may hold regular expressions in {{ }}.
#include "tools/expectations.h"

#include <regex.h>
#include <stdlib.h>

static const char *const kinds[] = {
    [DUN_ERROR] = "error", [DUN_WARNING] = "warning", [DUN_NOTE] = "note", [DUN_REMARK] = "remark"};

typedef struct Expectation {
  DunSeverity severity;
  int64_t line; // 0 for a diagnostic with no place
  DunText text;
  bool is_pattern, below, met;
  DunLoc loc;
} Expectation;

struct DunExpectations {
  DunContext *context;
  const DunSource *source;
  bool only_expected;
  uint64_t handler;
  DUN_VECTOR(Expectation) all;
  DUN_VECTOR(DunDiagnostic *) surprises;
};

// ---- Reading the comments ----

static bool skip(DunText *text, const char *word) {
  size_t size = dun_text_starts_with(*text, word) ? strlen(word) : 0;
  *text = dun_text_of(text->data + size, text->size - size);
  return size;
}

static void skip_blanks(DunText *text) {
  while (skip(text, " ") || skip(text, "\t"))
    ;
}

static void read_place(DunText *text, Expectation *expectation, int64_t last_plain_line) {
  if (skip(text, "@above")) {
    expectation->line = last_plain_line;
  } else if (skip(text, "@below")) {
    expectation->below = true;
  } else if (skip(text, "@unknown")) {
    expectation->line = 0;
  } else if (dun_text_starts_with(*text, "@+") || dun_text_starts_with(*text, "@-")) {
    char *end;
    int64_t offset = strtoll(text->data + 1, &end, 10);
    size_t used = DUN_MIN((size_t)(end - text->data), text->size);
    expectation->line += DUN_MAX(DUN_MIN(offset, INT32_MAX), INT32_MIN);
    *text = dun_text_of(text->data + used, text->size - used);
  }
}

static bool read_line(DunExpectations *self, DunText text, int64_t line, int64_t last_plain_line) {
  const char *start = memmem(text.data, text.size, "expected-", strlen("expected-"));
  if (!start)
    return false;
  text = dun_text_of(start, text.size - (size_t)(start - text.data));
  skip(&text, "expected-");
  size_t kind = 0;
  while (kind < DUN_COUNT(kinds) && !skip(&text, kinds[kind]))
    kind++;
  Expectation expectation = {(DunSeverity)kind, line, .is_pattern = skip(&text, "-re"),
                             .loc = dun_source_loc(self->source, start)};
  skip_blanks(&text);
  read_place(&text, &expectation, last_plain_line);
  skip_blanks(&text);
  if (kind == DUN_COUNT(kinds) || !skip(&text, "{{"))
    return false;
  while (text.size >= 2 && memcmp(text.data + text.size - 2, "}}", 2) != 0)
    text.size--;
  if (text.size < 2)
    return false;
  expectation.text = dun_text_of(text.data, text.size - 2);
  DUN_PUSH(&self->all, expectation);
  return true;
}

static int compare_lines(const void *left, const void *right) {
  const Expectation *a = left, *b = right;
  if (a->line != b->line)
    return a->line < b->line ? -1 : 1;
  return a->loc.bits < b->loc.bits ? -1 : 1;
}

static void read_comments(DunExpectations *self, DunText part, int64_t line) {
  size_t settled = 0;
  for (int64_t last_plain_line = line - 1; part.size; line++) {
    const char *end = memchr(part.data, '\n', part.size);
    size_t size = end ? (size_t)(end + 1 - part.data) : part.size;
    if (!read_line(self, dun_text_of(part.data, size), line, last_plain_line)) {
      last_plain_line = line;
      for (; settled < self->all.count; settled++)
        if (self->all.items[settled].below)
          self->all.items[settled].line = line;
    }
    part = dun_text_of(part.data + size, part.size - size);
  }
  if (self->all.count)
    qsort(self->all.items, self->all.count, sizeof(Expectation), compare_lines);
}

// ---- Matching ----

static bool matches_pattern(DunText pattern, DunText message) {
  DunBuffer source = {0}, subject = {0};
  for (bool inside = false; pattern.size;) {
    if (skip(&pattern, inside ? "}}" : "{{")) {
      dun_put_char(&source, inside ? ')' : '(');
      inside = !inside;
      continue;
    }
    if (!inside && strchr("\\^$.|?*+()[{", *pattern.data))
      dun_put_char(&source, '\\');
    dun_put_char(&source, *pattern.data++);
    pattern.size--;
  }
  dun_put_text(&subject, message);
  regex_t regex;
  bool compiled = regcomp(&regex, dun_buffer_string(&source), REG_EXTENDED | REG_NOSUB) == 0;
  bool found = compiled && regexec(&regex, dun_buffer_string(&subject), 0, NULL, 0) == 0;
  if (compiled)
    regfree(&regex);
  dun_free(source.items);
  dun_free(subject.items);
  return found;
}

static bool matches(const Expectation *expectation, DunText message) {
  if (expectation->is_pattern)
    return matches_pattern(expectation->text, message);
  return !expectation->text.size ||
         memmem(message.data, message.size, expectation->text.data, expectation->text.size);
}

static bool meet(DunExpectations *self, const DunDiagnostic *diagnostic) {
  DunPosition position = dun_loc_position(self->context, diagnostic->loc);
  if (position.file && position.file != self->source->name)
    return false;
  int64_t line = position.file ? position.line : 0;
  size_t low = 0;
  for (size_t high = self->all.count; low < high;) {
    size_t middle = (low + high) / 2;
    if (self->all.items[middle].line < line)
      low = middle + 1;
    else
      high = middle;
  }
  bool expected = false;
  for (; low < self->all.count && self->all.items[low].line == line; low++) {
    Expectation *expectation = &self->all.items[low];
    if (expectation->severity != diagnostic->severity ||
        !matches(expectation, dun_buffer_text(&diagnostic->message)))
      continue;
    expected = true;
    if (!expectation->met)
      return expectation->met = true;
  }
  return expected;
}

static bool handle(void *data, const DunDiagnostic *diagnostic) {
  DunExpectations *self = data;
  if (!meet(self, diagnostic) && !self->only_expected)
    DUN_PUSH(&self->surprises, dun_diagnose(self->context, DUN_ERROR, diagnostic->loc,
                                            "unexpected %s: %.*s", kinds[diagnostic->severity],
                                            DUN_TEXT_ARGS(dun_buffer_text(&diagnostic->message))));
  for (size_t i = 0; i < diagnostic->notes.count; i++)
    handle(self, diagnostic->notes.items[i]);
  return true;
}

DunExpectations *dun_expectations_begin(DunContext *context, const DunSource *source, DunText part,
                                        uint32_t first_line, bool only_expected) {
  DunExpectations *self = dun_allocate(sizeof *self);
  *self = (DunExpectations){context, source, only_expected,
                            dun_add_handler(context, handle, self, NULL)};
  read_comments(self, part, first_line);
  return self;
}

bool dun_expectations_end(DunExpectations *self) {
  dun_remove_handler(self->context, self->handler);
  bool agreed = true;
  for (size_t i = 0; i < self->surprises.count; i++)
    agreed = dun_emit(self->surprises.items[i]);
  for (size_t i = 0; i < self->all.count; i++) {
    const Expectation *each = &self->all.items[i];
    if (!each->met)
      agreed = dun_error(self->context, each->loc, "the expected %s \"%.*s\" did not come",
                         kinds[each->severity], DUN_TEXT_ARGS(each->text));
  }
  dun_free(self->surprises.items);
  dun_free(self->all.items);
  dun_free(self);
  return agreed;
}
