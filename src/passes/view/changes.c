// Erasing one op renumbers every later value, so lines are matched without their names. A match
// is then a change only if it uses some value other than the one that it did.
#include "passes/view/changes.h"
#include "passes/view/diff.h"
#include "passes/view/markup.h"

#include <ctype.h>

enum { CONTEXT = 3, WIDEST_LINE = 240 };

// ---- Tokens ----

static bool is_in_word(char c) {
  return isalnum((unsigned char)c) || c == '_' || c == '.' || c == '$';
}

// Takes a string, a word with its sigil, or one character off the front.
static DunText take_token(DunText *text) {
  const char *data = text->data;
  size_t size = 1;
  if (*data == '"') {
    while (size < text->size && data[size] != '"')
      size += data[size] == '\\' ? 2 : 1;
    size = DUN_MIN(size + 1, text->size);
  } else if (is_in_word(*data) || strchr("%^@#!", *data)) {
    while (size < text->size && (is_in_word(data[size]) || (*data == '%' && data[size] == '-')))
      size++;
  }
  *text = dun_text_of(data + size, text->size - size);
  return dun_text_of(data, size);
}

// The next name of a value; its size is 0 if there is none.
static DunText take_value(DunText *text) {
  while (text->size) {
    DunText token = take_token(text);
    if (*token.data == '%')
      return token;
  }
  return *text;
}

// A hash of all but the names of values.
static uintptr_t key_of(DunText line) {
  uint64_t hash = 0;
  while (line.size) {
    const char *start = line.data;
    hash = dun_hash_bytes(start, (size_t)(take_value(&line).data - start), hash);
  }
  return (uintptr_t)hash | 1;
}

static DunLines lines_of(DunText text) {
  DunLines lines = {0};
  for (const char *at = text.data, *end = at + text.size; at < end;) {
    const char *stop = memchr(at, '\n', (size_t)(end - at));
    DunText line = dun_text_of(at, (size_t)((stop ? stop : end) - at));
    DUN_PUSH(&lines, (DunLine){line, key_of(line)});
    at = stop ? stop + 1 : end;
  }
  return lines;
}

// ---- Following values through their renumbering ----

static size_t hash_of(DunText name) { return (size_t)dun_hash_bytes(name.data, name.size, 0) | 1; }

static const void *as_key(DunText name) {
  return (const void *)hash_of(name); // NOLINT(performance-no-int-to-ptr)
}

// Whether the name just before `rest` is being defined: `%a =`, `%a:`, or `%a, %b =` at the start.
static bool is_definition(DunText rest, bool *leading) {
  bool assigned = dun_text_starts_with(rest, " ="), defined = *leading || assigned;
  *leading &= !assigned;
  return defined || dun_text_starts_with(rest, ":");
}

// Notes in `renamed` what the values that `old` defines are called in `new`, which is empty if the
// line is gone. Returns whether the two use the same values.
static bool follow_values(DunMap *renamed, DunText old, DunText new) {
  size_t indent = 0;
  while (indent < old.size && old.data[indent] == ' ')
    indent++;
  bool same = true, leading = indent < old.size && old.data[indent] == '%';
  for (DunText was; (was = take_value(&old)).size;) {
    size_t now = hash_of(take_value(&new));
    const DunMapEntry *known = dun_map_find(renamed, as_key(was));
    if (is_definition(old, &leading))
      dun_map_at(renamed, as_key(was))->number = now;
    else
      same &= now == (known ? known->number : hash_of(was));
  }
  return same;
}

static void unmatch_other_uses(const DunLines *old, const DunLines *new) {
  DunMap renamed = {0};
  for (size_t i = 0; i < old->count; i++) {
    DunLine *line = &old->items[i];
    DunLine *partner = line->partner ? &new->items[line->partner - 1] : NULL;
    bool same = follow_values(&renamed, line->text, partner ? partner->text : dun_text(""));
    if (partner && !same && !dun_text_equal(line->text, partner->text))
      line->partner = partner->partner = 0;
  }
  dun_map_free(&renamed);
}

// ---- HTML ----

// The tag that the page's style colours a token by, or NULL.
static const char *tag_of(DunText token) {
  char first = *token.data;
  if (first == '%' || first == '^')
    return "var";
  if (first == '"' || first == '@' || isdigit((unsigned char)first))
    return "i";
  return isalpha((unsigned char)first) && memchr(token.data, '.', token.size) ? "b" : NULL;
}

static void put_line(DunChanges *changes, const char *tag, DunText line) {
  DunBuffer *html = &changes->html;
  dun_put_format(html, "<%s>", tag);
  for (DunText rest = dun_text_of(line.data, DUN_MIN(line.size, WIDEST_LINE)); rest.size;) {
    DunText token = take_token(&rest);
    const char *colour = tag_of(token);
    if (colour)
      dun_put_format(html, "<%s>", colour);
    dun_put_html(html, token, SIZE_MAX);
    if (colour)
      dun_put_format(html, "</%s>", colour);
  }
  dun_put_format(html, "%s</%s>\n", line.size > WIDEST_LINE ? "&#8230;" : "", tag);
}

static bool has_room(const DunChanges *changes) { return changes->html.count < changes->room; }

static size_t put_unmatched(DunChanges *changes, const char *tag, const DunLines *lines,
                            size_t *next) {
  size_t first = *next;
  for (; *next < lines->count && !lines->items[*next].partner; ++*next)
    if (has_room(changes))
      put_line(changes, tag, lines->items[*next].text);
    else
      changes->left_out++;
  return *next - first;
}

// Shows the ends of a run of unchanged lines that touch a change, and a rule for the rest.
static void put_context(DunChanges *changes, const DunLine *lines, size_t count, bool at_start,
                        bool at_end) {
  size_t head = at_start ? 0 : CONTEXT, tail = at_end ? 0 : CONTEXT;
  const DunLine *symbol = NULL; // the start of the function that the next change is in
  for (size_t i = 0; i < count && has_room(changes); i++) {
    DunText text = lines[i].text;
    if (i < head || i + tail >= count || count <= head + tail + 1) {
      put_line(changes, "p", text);
      continue;
    }
    if (text.size && text.data[text.size - 1] == '{' && memchr(text.data, '@', text.size))
      symbol = &lines[i];
    if (i + tail + 1 == count && !at_end) {
      dun_put(&changes->html, "<h4>&#8943;");
      dun_put_html(&changes->html, symbol ? symbol->text : dun_text(""), WIDEST_LINE);
      dun_put(&changes->html, "</h4>\n");
    }
  }
}

void dun_add_changes(DunChanges *changes, DunText before, DunText after) {
  if (dun_text_equal(before, after))
    return;
  DunLines old = lines_of(before), new = lines_of(after);
  dun_match_lines(&old, &new);
  unmatch_other_uses(&old, &new);
  if (changes->html.count && has_room(changes))
    dun_put(&changes->html, "<hr>");
  for (size_t i = 0, j = 0; i < old.count || j < new.count;) {
    changes->removed += put_unmatched(changes, "del", &old, &i);
    changes->added += put_unmatched(changes, "ins", &new, &j);
    size_t count = 0;
    while (i + count < old.count && old.items[i + count].partner == j + count + 1)
      count++;
    if (count)
      put_context(changes, &new.items[j], count, !i && !j,
                  i + count == old.count && j + count == new.count);
    i += count;
    j += count;
  }
  dun_free(old.items);
  dun_free(new.items);
}
