// Changes to an input that often leave it valid, which changes to random bytes seldom do.
#ifndef DUNLIN_FUZZ_MUTATE_H
#define DUNLIN_FUZZ_MUTATE_H

#include "harness.h"

typedef struct Dice {
  uint64_t state;
} Dice;

// A number below `count`, which is not zero.
static inline size_t roll(Dice *dice, size_t count) {
  dice->state += 0x9E3779B97F4A7C15U;
  return (size_t)(dun_hash_word(dun_hash_word(dice->state, 1), 2) % count);
}
#define PICK(dice, array) ((array)[roll(dice, DUN_COUNT(array))])

// Appends `text` with one token, every copy of one token, or one line changed.
void put_mutated_text(DunBuffer *result, DunText text, Dice *dice);
// Changes valid IR in place, in a way that keeps types and dominance. With a `donor`, which is
// other IR of the same context, the change is to copy some of its ops in.
void mutate_ir(DunOp *module, const DunOp *donor, Dice *dice);
// Appends `passes` with a step before or after them, or another in their place.
void put_mutated_passes(DunBuffer *text, DunText passes, Trial *trial, Dice *dice);

// Frees a mutant, having copied it over the input if there is room. Gives the input's new size.
static inline size_t hand_over(DunBuffer *mutant, uint8_t *data, size_t size, size_t room) {
  if (mutant->count && mutant->count <= room)
    memcpy(data, mutant->items, size = mutant->count);
  dun_free(mutant->items);
  return size;
}

#endif
