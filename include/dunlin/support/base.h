// What every other header needs: memory, and slices of text.
#ifndef DUNLIN_SUPPORT_BASE_H
#define DUNLIN_SUPPORT_BASE_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

// DUN_ARRAY and DUN_TEMPORARY point to an array or a struct that has no name. In C it lasts to the
// end of its block, and in C++ only of its statement; so do DUN_VALUES, DUN_TERMS and DUN_INTS.
#ifdef __cplusplus
extern "C++" {
#include <initializer_list>
}
#define DUN_BEGIN extern "C" {
#define DUN_END }
#define DUN_ARRAY(Item, ...) (std::initializer_list<Item>{__VA_ARGS__}.begin())
#define DUN_TEMPORARY(Struct, ...) DUN_ARRAY(Struct, {__VA_ARGS__})
#else
#define DUN_BEGIN
#define DUN_END
#define DUN_ARRAY(Item, ...) ((Item const[]){__VA_ARGS__})
#define DUN_TEMPORARY(Struct, ...) (&(Struct){__VA_ARGS__})
#endif
#define DUN_ARRAY_COUNT(Item, ...) (sizeof((Item const[]){__VA_ARGS__}) / sizeof(Item))

#ifdef __GNUC__
#define DUN_PRINTF(text, first) __attribute__((format(printf, text, first)))
#define DUN_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#else
#define DUN_PRINTF(text, first)
#define DUN_UNLIKELY(condition) (condition)
#endif

#define DUN_VERSION "0.1.0"

#define DUN_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define DUN_MIN(a, b) ((a) < (b) ? (a) : (b))
#define DUN_MAX(a, b) ((a) > (b) ? (a) : (b))

DUN_BEGIN

// ---- Memory ----
// These never return NULL. When memory runs out they call the handler below.

void *dun_allocate(size_t size);
void *dun_allocate_zeroed(size_t count, size_t size);
void *dun_reallocate(void *memory, size_t size);
inline void dun_free(void *memory) {
  if (memory) // most scratch vectors stay empty
    free(memory);
}

// Sets what happens when memory runs out, for the whole process; call it before starting threads.
// The allocation is tried again if the handler returns true. With no handler, or if it returns
// false, the process aborts with a message.
void dun_on_out_of_memory(bool (*handler)(size_t size));

// ---- Text ----

// Bytes that someone else owns. They need not end in a NUL.
typedef struct DunText {
  const char *data;
  size_t size;
} DunText;

// The two arguments that "%.*s" takes.
#define DUN_TEXT_ARGS(text) (int)(text).size, (text).data

static inline DunText dun_text_of(const char *data, size_t size) {
  DunText text = {data, size};
  return text;
}
static inline DunText dun_text(const char *string) { return dun_text_of(string, strlen(string)); }
static inline bool dun_text_equal(DunText a, DunText b) {
  return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}
static inline bool dun_text_is(DunText text, const char *string) {
  return dun_text_equal(text, dun_text(string));
}
static inline bool dun_text_starts_with(DunText text, const char *prefix) {
  size_t size = strlen(prefix);
  return text.size >= size && memcmp(text.data, prefix, size) == 0;
}
// Orders by bytes, as strcmp does.
int dun_text_compare(DunText a, DunText b);
uint64_t dun_hash_bytes(const void *data, size_t size, uint64_t seed);
static inline uint64_t dun_hash_word(uint64_t word, uint64_t seed) {
  uint64_t mixed = (word ^ seed) * 0x9E3779B97F4A7C15U;
  return mixed ^ (mixed >> 32);
}

// Finds what a misspelt word may have meant: set `word`, offer each candidate, then read `best`,
// which stays NULL if none was close.
typedef struct DunSuggestion {
  DunText word;
  const char *best;
  size_t distance;
} DunSuggestion;
void dun_suggest(DunSuggestion *suggestion, const char *candidate);

DUN_END
#endif
