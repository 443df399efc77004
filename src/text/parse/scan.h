// Finding where a token ends. Every text is followed by zeros, so these may read ahead.
#ifndef DUNLIN_TEXT_PARSE_SCAN_H
#define DUNLIN_TEXT_PARSE_SCAN_H

#include "dunlin/support/base.h"

#if defined(__SSE2__) && !defined(DUNLIN_PORTABLE)
#define SCAN_WITH_SSE2
#include <emmintrin.h>
#endif

enum {
  LETTER = 1, // or `_`: what starts a keyword
  DIGIT = 2,
  HEX_DIGIT = 4,
  IN_WORD = 8, // what continues a keyword
  BLANK = 16,  // white space, or what may start a comment
};
extern const uint8_t dun_character_classes[256];

static inline bool is(char c, unsigned classes) {
  return (dun_character_classes[(uint8_t)c] & classes) != 0;
}
static inline unsigned hex_value(char c) { return (c & 15) + 9 * (c >> 6 & 1); }

// The pages of a mapped file lie apart, and the processor reads ahead only within one.
static inline void prefetch_text(const char *at) {
  enum { AHEAD = 1024, LINE = 64 };
  __builtin_prefetch(at + AHEAD);
  __builtin_prefetch(at + AHEAD + LINE);
}

static inline const char *end_of_all(const char *at, unsigned classes) {
  while (is(*at, classes))
    at++;
  return at;
}

enum { SCAN_WIDTH = 64 };

#ifdef SCAN_WITH_SSE2

static inline __m128i load_sixteen(const char *at) { return _mm_loadu_si128((const __m128i *)at); }
static inline __m128i equal_to(__m128i bytes, char c) {
  return _mm_cmpeq_epi8(bytes, _mm_set1_epi8(c));
}
static inline __m128i within(__m128i bytes, char low, char high) {
  __m128i shifted = _mm_add_epi8(bytes, _mm_set1_epi8((char)(128 - low)));
  return _mm_cmplt_epi8(shifted, _mm_set1_epi8((char)(high - low - 127)));
}

// The end of a run of the characters of a keyword, and of dashes if `dashes`.
static inline const char *end_of_word(const char *at, bool dashes) {
  for (;; at += 16) {
    __m128i bytes = load_sixteen(at);
    __m128i good = within(bytes | _mm_set1_epi8(0x20), 'a', 'z') | within(bytes, '0', '9') |
                   equal_to(bytes, '_') | equal_to(bytes, '$') |
                   (dashes ? within(bytes, '-', '.') : equal_to(bytes, '.'));
    unsigned others = (unsigned)_mm_movemask_epi8(good) ^ 0xFFFF;
    if (others)
      return at + __builtin_ctz(others);
  }
}

static inline const char *end_of_spaces(const char *at) {
  for (;; at += 16) {
    unsigned others = (unsigned)_mm_movemask_epi8(equal_to(load_sixteen(at), ' ')) ^ 0xFFFF;
    if (others)
      return at + __builtin_ctz(others);
  }
}

// The next of three characters, or control character.
static inline const char *next_of(const char *at, char a, char b, char c) {
  for (;; at += 16) {
    __m128i bytes = load_sixteen(at);
    unsigned found = (unsigned)_mm_movemask_epi8(equal_to(bytes, a) | equal_to(bytes, b) |
                                                 equal_to(bytes, c) | within(bytes, 0, 31));
    if (found)
      return at + __builtin_ctz(found);
  }
}

// A bit for each of SCAN_WIDTH bytes that matters to an outline: the `%` or `^` of a name, a slash,
// a control character, or the space before what may be `loc(`.
static inline uint64_t find_holes(const char *at) {
  uint64_t holes = 0;
#pragma GCC unroll 4
  for (size_t i = 0; i < SCAN_WIDTH; i += 16) {
    __m128i bytes = load_sixteen(at + i);
    __m128i location = equal_to(bytes, ' ') & equal_to(load_sixteen(at + i + 1), 'l') &
                       equal_to(load_sixteen(at + i + 4), '(');
    __m128i found = equal_to(bytes, '%') | equal_to(bytes, '^') | equal_to(bytes, '/') |
                    within(bytes, 0, 31) | location;
    holes |= (uint64_t)_mm_movemask_epi8(found) << i;
  }
  return holes;
}

#else

static inline const char *end_of_word(const char *at, bool dashes) {
  while (is(*at, IN_WORD) || (dashes && *at == '-'))
    at++;
  return at;
}

static inline const char *end_of_spaces(const char *at) {
  while (*at == ' ')
    at++;
  return at;
}

static inline const char *next_of(const char *at, char a, char b, char c) {
  while (*at != a && *at != b && *at != c && (uint8_t)*at > 31)
    at++;
  return at;
}

static inline uint64_t find_holes(const char *at) {
  uint64_t holes = 0;
  for (size_t i = 0; i < SCAN_WIDTH; i++, at++)
    if (*at == '%' || *at == '^' || *at == '/' || (uint8_t)*at < 32 ||
        (at[0] == ' ' && at[1] == 'l' && at[4] == '('))
      holes |= (uint64_t)1 << i;
  return holes;
}

#endif

// The end of the keyword that starts here; `at` itself if none does.
static inline const char *end_of_keyword(const char *at) {
  return is(*at, LETTER) ? end_of_word(at, false) : at;
}

// The end of the name after the `%`, `^`, `#` or `!` at `sigil`: all digits, or a word with dashes.
static inline const char *end_of_name(const char *sigil) {
  return is(sigil[1], DIGIT) ? end_of_all(sigil + 2, DIGIT) : end_of_word(sigil + 1, true);
}

static inline DunText text_between(const char *start, const char *end) {
  return dun_text_of(start, (size_t)(end - start));
}

#endif
