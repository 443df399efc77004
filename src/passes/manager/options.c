#include "passes/manager/options.h"

#include <errno.h>
#include <stdlib.h>

static const char blanks[] = " \t\r\n";

static bool is_one_of(char c, const char *set) { return c && strchr(set, c); }

DunText dun_cut_until(DunText *text, const char *stops) {
  size_t size = 0, depth = 0;
  for (char quote = 0; size < text->size; size++) {
    char c = text->data[size];
    if (quote)
      quote = c == quote ? 0 : quote;
    else if (!depth && is_one_of(c, stops))
      break;
    else if (c == '"' || c == '\'')
      quote = c;
    else if (is_one_of(c, "{(["))
      depth++;
    else if (is_one_of(c, "})]"))
      depth -= depth > 0;
  }
  DunText front = dun_text_of(text->data, size);
  *text = dun_text_of(text->data + size, text->size - size);
  return front;
}

static DunText without_first(DunText text) {
  return text.size ? dun_text_of(text.data + 1, text.size - 1) : text;
}

DunText dun_trimmed(DunText text) {
  while (text.size && is_one_of(text.data[0], blanks))
    text = without_first(text);
  while (text.size && is_one_of(text.data[text.size - 1], blanks))
    text.size--;
  return text;
}

static DunText unwrapped(DunText text) {
  text = dun_trimmed(text);
  const char *last = text.size >= 2 ? text.data + text.size - 1 : NULL;
  bool wrapped = last && (text.data[0] == '{' ? *last == '}'
                                              : is_one_of(*last, "\"'") && text.data[0] == *last);
  return wrapped ? dun_text_of(text.data + 1, text.size - 2) : text;
}

static void read_list(DunArena *arena, DunOptionValue *value, DunText text) {
  const char **items = dun_arena_allocate(arena, (text.size / 2 + 1) * sizeof *items);
  value->items = items;
  for (value->count = 0; text.size; text = without_first(text)) {
    DunText item = unwrapped(dun_cut_until(&text, ","));
    if (item.size)
      items[value->count++] = dun_arena_copy(arena, item.data, item.size);
  }
}

static bool read_value(DunArena *arena, const DunOption *option, DunOptionValue *value,
                       DunText text) {
  const DunEnum flags = {DUN_CASES({"", 1}, {"true", 1}, {"1", 1}, {"false", 0}, {"0", 0})},
                choices = {option->choices};
  value->text = dun_arena_copy(arena, text.data, text.size);
  if (option->kind == DUN_OPTION_LIST)
    read_list(arena, value, text);
  if (option->kind == DUN_OPTION_INTEGER) {
    char *end;
    errno = 0;
    value->number = strtoll(value->text, &end, 10);
    return text.size && !*end && !errno;
  }
  if (option->kind != DUN_OPTION_FLAG && option->kind != DUN_OPTION_CHOICE)
    return true;
  const DunEnumCase *chosen =
      dun_enum_case_named(option->kind == DUN_OPTION_FLAG ? &flags : &choices, text);
  value->number = chosen ? (int64_t)chosen->value : 0;
  return chosen;
}

static bool refuse_value(DunContext *context, const DunPassDef *pass, const DunOption *option,
                         DunText text) {
  DunDiagnostic *error = dun_diagnose(context, DUN_ERROR, dun_unknown_loc(),
                                      "the option '%s' of '%s' takes ", option->name, pass->name);
  if (option->kind != DUN_OPTION_CHOICE)
    dun_put(&error->message, option->kind == DUN_OPTION_FLAG ? "true or false" : "a whole number");
  for (const DunEnumCase *each = option->choices; each && each->name; each++)
    dun_put_format(&error->message, "%s%s",
                   dun_before_choice(each == option->choices, !each[1].name), each->name);
  dun_put_format(&error->message, ", not '%.*s'", DUN_TEXT_ARGS(text));
  return dun_emit(error);
}

static bool read_setting(DunPipeline *pipeline, const DunPassDef *pass, DunOptionValue *values,
                         DunText setting) {
  DunSuggestion suggestion = {dun_cut_until(&setting, "=")};
  // Where the one option is a list, its name may be left out.
  if (!setting.size && pass->options && !pass->options[1].name &&
      pass->options->kind == DUN_OPTION_LIST)
    return read_value(&pipeline->arena, pass->options, values, suggestion.word);
  DunText text = unwrapped(without_first(setting));
  for (const DunOption *option = pass->options; option && option->name; option++) {
    if (dun_text_is(suggestion.word, option->name))
      return read_value(&pipeline->arena, option, &values[option - pass->options], text) ||
             refuse_value(pipeline->context, pass, option, text);
    dun_suggest(&suggestion, option->name);
  }
  return dun_emit(dun_add_suggestion(dun_diagnose(pipeline->context, DUN_ERROR, dun_unknown_loc(),
                                                  "the pass '%s' has no option '%.*s'", pass->name,
                                                  DUN_TEXT_ARGS(suggestion.word)),
                                     "", suggestion));
}

DunOptionValue *dun_read_options(DunPipeline *pipeline, const DunPassDef *pass, DunText text) {
  if (text.size && memchr(text.data, 0, text.size)) {
    dun_error(pipeline->context, dun_unknown_loc(), "the options of '%s' hold a NUL", pass->name);
    return NULL;
  }
  size_t count = 0;
  while (pass->options && pass->options[count].name)
    count++;
  DunOptionValue *values = dun_arena_allocate(&pipeline->arena, count * sizeof *values);
  for (size_t i = 0; i < count; i++) {
    values[i].text = "";
    if (pass->options[i].fallback)
      read_value(&pipeline->arena, &pass->options[i], &values[i],
                 dun_text(pass->options[i].fallback));
  }
  while ((text = dun_trimmed(text)).size)
    if (!read_setting(pipeline, pass, values, dun_cut_until(&text, blanks)))
      return NULL;
  return values;
}

// In the first wrapping from which it reads back.
static void put_value(DunBuffer *buffer, const char *text) {
  static const char *const wrappings[][2] = {{"", ""}, {"{", "}"}, {"\"", "\""}, {"'", "'"}};
  size_t start = buffer->count;
  for (size_t i = 0; i < DUN_COUNT(wrappings); i++) {
    buffer->count = start;
    dun_put_format(buffer, "%s%s%s ", wrappings[i][0], text, wrappings[i][1]);
    DunText rest = dun_text_of(buffer->items + start, buffer->count-- - start);
    DunText value = dun_cut_until(&rest, " \t\r\n})]");
    if (rest.size == 1 && dun_text_is(unwrapped(value), text))
      return;
  }
}

// Only those that differ from the default.
void dun_put_options(DunBuffer *buffer, const DunPassDef *pass, const DunOptionValue *values) {
  size_t start = buffer->count;
  for (const DunOption *option = pass->options; option && option->name; option++) {
    const DunOptionValue *value = &values[option - pass->options];
    bool flag = option->kind == DUN_OPTION_FLAG;
    const char *text = !flag ? value->text : value->number ? "true" : "false";
    if (strcmp(text, option->fallback ? option->fallback : flag ? "false" : "") == 0)
      continue;
    dun_put_format(buffer, "%c%s=", buffer->count == start ? '{' : ' ', option->name);
    put_value(buffer, text);
  }
  if (buffer->count != start)
    dun_put_char(buffer, '}');
}
