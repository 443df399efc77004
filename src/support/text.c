// Comparing, hashing and formatting text.
#include "dunlin/support/containers.h"

#include <stdio.h>

int dun_text_compare(DunText a, DunText b) {
  size_t shared = DUN_MIN(a.size, b.size);
  int order = shared ? memcmp(a.data, b.data, shared) : 0;
  return order ? order : (a.size > b.size) - (a.size < b.size);
}

static uint64_t load(const unsigned char *bytes, size_t size) {
  uint64_t word = 0;
  memcpy(&word, bytes, size);
  return word;
}

uint64_t dun_hash_bytes(const void *data, size_t size, uint64_t seed) {
  const unsigned char *bytes = data;
  seed = dun_hash_word(size, seed);
  if (size < 4)
    return size ? dun_hash_word(bytes[0] | bytes[size / 2] << 8 | bytes[size - 1] << 16, seed)
                : seed;
  if (size <= 8)
    return dun_hash_word(0, dun_hash_word(load(bytes + size - 4, 4) << 32 | load(bytes, 4), seed));
  const unsigned char *last = bytes + size - 8;
  if (size > 64) { // independent lanes keep the multiplier busy
    uint64_t lanes[4] = {0};
    for (; bytes + 32 <= last; bytes += 32)
      for (size_t i = 0; i < 4; i++)
        lanes[i] = dun_hash_word(load(bytes + 8 * i, 8), lanes[i]);
    for (size_t i = 0; i < 4; i++)
      seed = dun_hash_word(lanes[i], seed);
  }
  for (; bytes < last; bytes += 8)
    seed = dun_hash_word(load(bytes, 8), seed);
  return dun_hash_word(0, dun_hash_word(load(last, 8), seed)); // so that the top bits count too
}

enum { LONGEST_SUGGESTION = 80 };

// Insertions, deletions, substitutions and swaps of neighbours each count one.
static size_t edit_distance(DunText a, DunText b) {
  unsigned char cost[LONGEST_SUGGESTION + 1][LONGEST_SUGGESTION + 1];
  for (size_t i = 0; i <= a.size; i++)
    for (size_t j = 0; j <= b.size; j++) {
      size_t best = i + j;
      if (i && j) {
        best = DUN_MIN(cost[i - 1][j], cost[i][j - 1]) + 1U;
        best = DUN_MIN(best, cost[i - 1][j - 1] + (size_t)(a.data[i - 1] != b.data[j - 1]));
      }
      if (i > 1 && j > 1 && a.data[i - 1] == b.data[j - 2] && a.data[i - 2] == b.data[j - 1])
        best = DUN_MIN(best, cost[i - 2][j - 2] + 1U);
      cost[i][j] = (unsigned char)best;
    }
  return cost[a.size][b.size];
}

void dun_suggest(DunSuggestion *suggestion, const char *candidate) {
  DunText word = suggestion->word, other = dun_text(candidate);
  if (word.size > LONGEST_SUGGESTION || other.size > LONGEST_SUGGESTION)
    return;
  size_t distance = edit_distance(word, other);
  if (distance <= DUN_MIN((word.size + 2) / 3, 4) &&
      (!suggestion->best || distance < suggestion->distance)) {
    suggestion->best = candidate;
    suggestion->distance = distance;
  }
}

void dun_put_unsigned(DunBuffer *buffer, uint64_t number) {
  size_t length = 1;
  for (uint64_t rest = number; rest >= 10; rest /= 10)
    length++;
  DUN_RESERVE(buffer, length);
  buffer->count += length;
  for (char *digit = buffer->items + buffer->count; length--; number /= 10)
    *--digit = (char)('0' + number % 10);
}

void dun_put_signed(DunBuffer *buffer, int64_t number) {
  if (number < 0)
    dun_put_char(buffer, '-');
  dun_put_unsigned(buffer, number < 0 ? -(uint64_t)number : (uint64_t)number);
}

void dun_put_format_list(DunBuffer *buffer, const char *format, va_list arguments) {
  va_list copy;
  va_copy(copy, arguments);
  int size = vsnprintf(NULL, 0, format, copy);
  va_end(copy);
  if (size <= 0)
    return;
  DUN_RESERVE(buffer, (size_t)size + 1);
  buffer->count +=
      (size_t)vsnprintf(buffer->items + buffer->count, (size_t)size + 1, format, arguments);
}

void dun_put_format(DunBuffer *buffer, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  dun_put_format_list(buffer, format, arguments);
  va_end(arguments);
}

const char *dun_buffer_string(DunBuffer *buffer) {
  dun_put_char(buffer, '\0');
  buffer->count--;
  return buffer->items;
}
