// Reporting what is wrong with the text, and guessing why.
#include "text/parse/state.h"

// ---- Unclosed braces ----

typedef struct Opening {
  const char *brace;
  size_t indent; // of the line that starts its op
} Opening;

// The last character of the string or comment that starts at `at`; else `at`.
static const char *last_of_quoted(const char *at) {
  if (at[0] == '/' && at[1] == '/')
    return at + strcspn(at, "\n") - 1;
  if (*at != '"')
    return at;
  for (at++; *at && *at != '"'; at++)
    at += *at == '\\';
  return at;
}

// The brace that most likely lacks its partner, or NULL if none does. Counting blames an outer one
// for an inner one's fault, so this prefers the first whose partner is indented less than it is.
static const char *unclosed_brace(const DunParser *parser) {
  DUN_VECTOR(Opening) open = {0};
  const char *misindented = NULL, *first = end_of_spaces(parser->start);
  size_t indent = (size_t)(first - parser->start), op_indent = indent, parentheses = 0;
  for (const char *at = first; at < parser->end; at = last_of_quoted(at) + 1) {
    if (*at == '\n') {
      indent = strspn(at + 1, " \t");
      first = at + 1 + indent;
      bool starts_op = !parentheses && (is(*first, LETTER) || strchr("%\"}", *first));
      op_indent = starts_op ? indent : op_indent;
    } else if (*at == '(' || *at == ')') {
      parentheses = *at == '(' ? parentheses + 1 : parentheses - (parentheses > 0);
    } else if (*at == '{') {
      DUN_PUSH(&open, (Opening){at, op_indent});
      parentheses = 0;
    } else if (*at == '}' && open.count) {
      Opening opening = DUN_POP(&open);
      if (!misindented && at == first && indent < opening.indent)
        misindented = opening.brace;
    }
  }
  const char *found = !open.count ? NULL : misindented ? misindented : DUN_LAST(&open).brace;
  dun_free(open.items);
  return found;
}

// ---- Reporting ----

// What follows an unclosed region falls inside it, and may so give any error at all.
bool dun_parser_emit(DunParser *parser, DunDiagnostic *diagnostic) {
  const char *brace = parser->open_region && !parser->guessing ? unclosed_brace(parser) : NULL;
  if (brace && brace < parser->at && loc_at(parser, brace).bits != diagnostic->loc.bits)
    dun_note(diagnostic, loc_at(parser, brace), "a '}' is missing, and it seems to be this one's");
  parser->failed = true;
  return dun_emit(diagnostic);
}

static bool report(DunParser *parser, const char *at, const char *format, va_list arguments)
    DUN_PRINTF(3, 0);
static bool report(DunParser *parser, const char *at, const char *format, va_list arguments) {
  if (parser->failed)
    return false;
  DunDiagnostic *error = dun_diagnose(parser->context, DUN_ERROR, loc_at(parser, at), "%s", "");
  dun_put_format_list(&error->message, format, arguments);
  return dun_parser_emit(parser, error);
}

bool dun_error_at(DunParser *parser, const char *at, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  report(parser, at, format, arguments);
  va_end(arguments);
  return false;
}

bool dun_parse_error(DunParser *parser, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  report(parser, parser->at, format, arguments);
  va_end(arguments);
  return false;
}

// ---- Encodings ----

bool dun_check_encoding(DunParser *parser) {
  const char *at = parser->start;
  if (memcmp(at, "\xEF\xBB\xBF", 3) == 0)
    at += 3;
  bool marked = memcmp(at, "\xFF\xFE", 2) == 0 || memcmp(at, "\xFE\xFF", 2) == 0 ||
                memcmp(at, "\0\0\xFE\xFF", 4) == 0;
  bool unmarked = parser->end - at >= 4 && !at[0] != !at[1] && !at[0] == !at[2] && !at[1] == !at[3];
  if (marked || unmarked) {
    bool wide = marked && (!at[0] || (!at[2] && !at[3] && parser->end - at > 4));
    return dun_error_at(parser, at, "this file is in UTF-%d; save it as UTF-8", wide ? 32 : 16);
  }
  move_to(parser, at);
  return true;
}

// Characters that editors and web pages put in the place of plain ones.
static const struct {
  const char *bytes, *name, *plain;
} lookalikes[] = {
    {"\xE2\x80\x9C", "a curly quote", "a straight '\"'"},
    {"\xE2\x80\x9D", "a curly quote", "a straight '\"'"},
    {"\xE2\x80\x9E", "a curly quote", "a straight '\"'"},
    {"\xE2\x80\x98", "a curly quote", "a straight '\"'"},
    {"\xE2\x80\x99", "a curly quote", "a straight '\"'"},
    {"\x93", "a curly quote in Windows-1252", "a straight '\"'"},
    {"\x94", "a curly quote in Windows-1252", "a straight '\"'"},
    {"'", "a single quote", "'\"' round a string"},
    {"\xC2\xA0", "a no-break space", "a plain space"},
    {"\xE2\x80\xAF", "a no-break space", "a plain space"},
    {"\xE2\x80\x8B", "a zero-width space", "nothing"},
    {"\xEF\xBB\xBF", "a byte order mark inside the file", "nothing"},
    {"\xE2\x80\x93", "an en dash", "'-'"},
    {"\xE2\x80\x94", "an em dash", "'-'"},
    {"\xE2\x88\x92", "a typeset minus sign", "'-'"},
    {"\xE2\x86\x92", "a typeset arrow", "'->'"},
    {"\xC3\x97", "a multiplication sign", "'x'"},
    {"\033[", "a terminal's colour code", "the file without colours"},
    {"/*", "a C comment", "'//'"},
};

static bool report_lookalike(DunParser *parser) {
  for (size_t i = 0; i < DUN_COUNT(lookalikes); i++)
    if (dun_text_starts_with(text_between(parser->at, parser->end), lookalikes[i].bytes)) {
      dun_parse_error(parser, "this is %s; write %s", lookalikes[i].name, lookalikes[i].plain);
      return true;
    }
  return false;
}

// ---- Expectations ----

static void put_next_token(DunBuffer *message, const DunParser *parser) {
  const char *at = parser->at, *end = at + 1;
  if (at == parser->end) {
    dun_put(message, "the end of the file");
  } else if (*at == '"') {
    dun_put(message, "a string");
  } else if ((uint8_t)*at < ' ' || (uint8_t)*at > '~') {
    dun_put_format(message, "the byte 0x%02X", (uint8_t)*at);
    dun_put(message, (uint8_t)*at > 127 ? "; only strings and comments may go beyond ASCII" : "");
  } else {
    if (is(*at, IN_WORD) || strchr("%^#!@", *at))
      end = end_of_word(end, false);
    end += at[0] == '-' && at[1] == '>';
    dun_put_format(message, "'%.*s'", SHOWN(text_between(at, end)));
  }
}

// Something that is missing from the end of a line is reported there, and not on the next line.
static const char *place_of_missing(const DunParser *parser) {
  const char *at = parser->at;
  while (at > parser->start && (at[-1] == ' ' || at[-1] == '\t'))
    at--;
  if (!parser->op->info || (at > parser->start && at[-1] != '\n' && parser->at != parser->end))
    return parser->at;
  while (at > parser->start && is(at[-1], BLANK))
    at--;
  const char *line = at;
  while (line > parser->start && line[-1] != '\n')
    line--;
  bool commented = memmem(line, (size_t)(at - line), "//", 2) != NULL;
  return commented || at <= parser->op->start ? parser->at : at;
}

bool dun_expected(DunParser *parser, const char *what) {
  if (parser->failed || report_lookalike(parser))
    return false;
  if (parser->at == parser->end && parser->open_region && !parser->op->info)
    return dun_error_at(parser, parser->open_region,
                        "this '{' is never closed: the file ends inside it");
  DunLoc loc = loc_at(parser, place_of_missing(parser));
  DunDiagnostic *error = dun_diagnose(parser->context, DUN_ERROR, loc, "expected %s", what);
  dun_put(&error->message, ", but found ");
  put_next_token(&error->message, parser);
  return dun_parser_emit(parser, error);
}
