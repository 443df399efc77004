// The matching of lines behind --report, against the longest common subsequence.
#include "../../src/passes/view/diff.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

enum { SHORT = 40 };

static size_t below(uint64_t *seed, size_t limit) {
  *seed = dun_hash_word(*seed, 1) + 1;
  return (size_t)(*seed >> 16) % limit;
}

// Every key comes twice at the start, so that no line is unique.
static DunLines random_lines(uint64_t *seed, size_t count, size_t keys, bool repeated) {
  DunLines lines = {0};
  for (size_t i = 0; i < count; i++)
    DUN_PUSH(&lines, (DunLine){.key = 1 + (repeated && i < 2 * keys ? i / 2 : below(seed, keys))});
  return lines;
}

// Matches the lines, checks that the matches are sound, frees the lines and counts the matches.
static size_t count_matches(DunLines old, DunLines new) {
  dun_match_lines(&old, &new);
  size_t count = 0, last = 0, back = 0;
  for (size_t i = 0; i < old.count; i++) {
    size_t partner = old.items[i].partner;
    if (!partner)
      continue;
    assert_in_range(partner, last + 1, new.count);
    assert_int_equal(new.items[partner - 1].key, old.items[i].key);
    assert_int_equal(new.items[partner - 1].partner, i + 1);
    last = partner;
    count++;
  }
  for (size_t i = 0; i < new.count; i++)
    back += new.items[i].partner != 0;
  assert_int_equal(back, count);
  dun_free(old.items);
  dun_free(new.items);
  return count;
}

static void small_changes_are_minimal(void **state) {
  for (uint64_t round = 0, seed = 1; round < 2000; round++) {
    DunLines old = random_lines(&seed, 8 + below(&seed, SHORT - 8), 4, true);
    DunLines new = random_lines(&seed, below(&seed, SHORT), 4, false);
    size_t common[SHORT + 1][SHORT + 1] = {{0}};
    for (size_t i = 0; i < old.count; i++)
      for (size_t j = 0; j < new.count; j++)
        common[i + 1][j + 1] = old.items[i].key == new.items[j].key
                                   ? common[i][j] + 1
                                   : DUN_MAX(common[i][j + 1], common[i + 1][j]);
    assert_int_equal(count_matches(old, new), common[old.count][new.count]);
  }
}

static void large_changes_are_sound(void **state) {
  for (uint64_t keys = 2, seed = 1; keys < 100000; keys *= 3) {
    DunLines old = random_lines(&seed, 5000, keys, false);
    assert_true(count_matches(old, random_lines(&seed, 3000, keys, false)) > 0);
  }
}

static void a_long_deletion_leaves_the_rest_matched(void **state) {
  DunLines old = {0}, new = {0};
  for (size_t i = 0; i < 3000; i++) {
    DunLine line = {.key = i % 100 ? 1 + i % 7 : 100 + i};
    DUN_PUSH(&old, line);
    if (i < 1000 || i >= 2000)
      DUN_PUSH(&new, line);
  }
  assert_int_equal(count_matches(old, new), 2000);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(small_changes_are_minimal),
                                     cmocka_unit_test(large_changes_are_sound),
                                     cmocka_unit_test(a_long_deletion_leaves_the_rest_matched)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
