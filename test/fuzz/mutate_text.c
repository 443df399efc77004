// Changing MLIR text by tokens and by lines.
#include "mutate.h"

#include "dunlin/dialects/all.h"

#include <ctype.h>

// A token is only ever replaced by one of its own kind.
typedef enum Kind { VALUE, BLOCK, SYMBOL, NUMBER, TYPE, OP_NAME, WORD, MARK } Kind;

typedef struct Token {
  DunText text;
  Kind kind;
} Token;
typedef DUN_VECTOR(Token) Tokens;

// clang-format off
static const char *const numbers[] = {
    "0", "1", "-1", "2", "3", "7", "8", "63", "64", "65", "127", "-128", "255", "65536", "?",
    "2147483647", "-2147483648", "4294967295", "4294967296", "4611686018427387904",
    "9223372036854775807", "-9223372036854775807", "-9223372036854775808", "18446744073709551615",
    "0.0", "-0.0", "1.0", "-2.5", "1.0e38", "1.0e-320", "0x7FC00000", "0xFF800000"};
static const char *const types[] = {
    "i0", "i1", "i2", "i8", "i16", "i32", "i33", "i64", "i65", "i128", "i1000", "si8", "ui32",
    "index", "f16", "bf16", "tf32", "f32", "f64", "f80", "f128", "f4E2M1FN", "f8E8M0FNU", "none",
    "token", "complex<f32>", "tuple<>", "vector<2xi32>", "vector<f32>", "vector<[2]xi1>",
    "vector<2xindex>", "tensor<0xi32>", "tensor<?xf32>", "tensor<*xi64>", "memref<i32>",
    "memref<0xi8>", "memref<?xf32>", "memref<*xf32>", "memref<2xi32, strided<[?], offset: ?>>",
    "!other.type", "!async.token", "!emitc.size_t", "!emitc.ptr<i32>", "!emitc.array<2xi8>"};
static const char *const words[] = {
    "true", "false", "unit", "private", "nested", "dense<0>", "[]", "{}", "()", "array<i32>",
    "array<i64: -1>", "\"\"", "@a::@b", "loc(unknown)", "affine_map<() -> ()>", "#other.attr",
    "affine_map<(d0)[s0] -> (d0 mod s0)>", "floordiv", "ceildiv", "mod", "distinct[0]<>"};
// clang-format on

static bool is_word_part(char c) { return isalnum((unsigned char)c) || c == '_' || c == '.'; }
static bool is_digit(char c) { return isdigit((unsigned char)c); }

static Kind kind_of_word(DunText word) {
  if (dun_text_is(word, "index") ||
      (word.size > 1 && strchr("if", word.data[0]) && is_digit(word.data[1])))
    return TYPE;
  return memchr(word.data, '.', word.size) ? OP_NAME : WORD;
}

// The `x` of a shape is a mark, so that sizes and the element type are tokens.
static Token token_at(const char *start, const char *end, bool after_size) {
  static const char sigils[] = {[VALUE] = '%', [BLOCK] = '^', [SYMBOL] = '@'};
  const char *at = start + 1, *sigil = memchr(sigils, *start, sizeof sigils);
  bool is_number = is_digit(*start) || (*start == '-' && at < end && is_digit(*at));
  if (*start == '?' || (*start == 'x' && after_size) ||
      !(sigil || is_number || is_word_part(*start)))
    return (Token){{start, 1}, *start == '?' ? NUMBER : MARK};
  while (at < end && is_word_part(*at) && !(is_number && *at == 'x' && at[-1] != '0'))
    at++;
  DunText text = {start, (size_t)(at - start)};
  return (Token){text, sigil ? (Kind)(sigil - sigils) : is_number ? NUMBER : kind_of_word(text)};
}

static Tokens tokens_of(DunText text) {
  Tokens tokens = {0};
  for (size_t at = 0; at < text.size; at += DUN_LAST(&tokens).text.size) {
    bool after_size = tokens.count && DUN_LAST(&tokens).kind == NUMBER;
    DUN_PUSH(&tokens, token_at(text.data + at, text.data + text.size, after_size));
  }
  return tokens;
}

// The first token of a kind from `start` on, going round. There must be one.
static size_t find_kind(const Tokens *tokens, size_t start, Kind kind) {
  while (tokens->items[start].kind != kind)
    start = (start + 1) % tokens->count;
  return start;
}

// An op of the same dialect, since those tend to share their syntax.
static DunText sibling_op(DunText name, Dice *dice) {
  DunContext *context = dun_context_create();
  dun_add_all_dialects(context);
  const DunDialect *dialect = dun_dialect_of(context, name);
  size_t count = 0;
  while (dialect && dialect->ops[count])
    count++;
  dun_context_destroy(context);
  return count ? dun_text(dialect->ops[roll(dice, count)]->name) : name;
}

static DunText replacement(const Tokens *tokens, Token old, Dice *dice) {
  if (old.kind == OP_NAME)
    return sibling_op(old.text, dice);
  if (old.kind >= NUMBER && old.kind <= WORD && roll(dice, 4))
    return dun_text(old.kind == NUMBER ? PICK(dice, numbers)
                    : old.kind == TYPE ? PICK(dice, types)
                                       : PICK(dice, words));
  return tokens->items[find_kind(tokens, roll(dice, tokens->count), old.kind)].text;
}

static void replace_tokens(Tokens *tokens, bool every_copy, Dice *dice) {
  static const Kind wanted[] = {VALUE, VALUE,   NUMBER, NUMBER, TYPE,
                                TYPE,  OP_NAME, WORD,   BLOCK,  SYMBOL};
  Kind kind = PICK(dice, wanted);
  size_t chosen = roll(dice, tokens->count);
  for (size_t tries = 0; tokens->items[chosen].kind != kind && tries < 100; tries++)
    chosen = roll(dice, tokens->count);
  Token old = tokens->items[chosen];
  DunText text = replacement(tokens, old, dice);
  for (size_t i = 0; i < tokens->count; i++)
    if (i == chosen || (every_copy && dun_text_equal(tokens->items[i].text, old.text)))
      tokens->items[i].text = text;
}

// A line, or the item of a list that a token is in, with the separator after it.
static DunText piece_around(DunText text, size_t at, bool whole_line) {
  const char *starts = whole_line ? "\n" : "\n,([{<", *ends = whole_line ? "\n" : "\n,)]}>";
  size_t start = at, end = at;
  while (start && !strchr(starts, text.data[start - 1]))
    start--;
  while (end < text.size && !strchr(ends, text.data[end]))
    end++;
  end += end < text.size && text.data[end] == (whole_line ? '\n' : ',');
  return dun_text_of(text.data + start, end - start);
}

// Drops a piece, doubles it, or puts another before it or in its place.
static void put_with_piece_changed(DunBuffer *result, DunText text, Dice *dice) {
  bool lines = roll(dice, 2);
  DunText piece = piece_around(text, roll(dice, text.size), lines);
  const char *end = piece.data + piece.size;
  dun_put_bytes(result, text.data, (size_t)(piece.data - text.data));
  if (roll(dice, 2))
    dun_put_text(result, roll(dice, 2) ? piece : piece_around(text, roll(dice, text.size), lines));
  if (roll(dice, 3) == 0)
    dun_put_text(result, piece);
  dun_put_bytes(result, end, (size_t)(text.data + text.size - end));
}

void put_mutated_text(DunBuffer *result, DunText text, Dice *dice) {
  if (text.size == 0)
    return;
  if (roll(dice, 5) == 0) {
    put_with_piece_changed(result, text, dice);
    return;
  }
  Tokens tokens = tokens_of(text);
  replace_tokens(&tokens, roll(dice, 2), dice);
  for (size_t i = 0; i < tokens.count; i++)
    dun_put_text(result, tokens.items[i].text);
  dun_free(tokens.items);
}
