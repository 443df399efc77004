// Any bytecode is refused with an error, or is valid IR that reads back from bytecode and from
// text. An input may also be text, so that tests can be seeds: the mutator turns it into bytecode.
#include "../mutate.h"

#include "dunlin/bytecode/bytecode.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Trial trial;
  open_trial(&trial, data, size);
  DunOp *op = read_input(&trial, trial.input);
  if (op) {
    DunBuffer bytes = {0};
    if (dun_write_bytecode(dun_buffer_sink(&bytes), op, DUN_BYTECODE_VERSION))
      check_reads_back(&trial, op, dun_buffer_text(&bytes), SAME_LOCATIONS);
    else if (trial.errors.count == 0)
      fault(&trial, "not written, with no error", dun_text(""));
    if (dun_is_bytecode(trial.input))
      check_text_round_trip(&trial, op, (DunPrintOptions){0});
    dun_free(bytes.items);
    dun_op_destroy(op);
  }
  close_trial(&trial);
  return op || dun_is_bytecode(trial.input) ? 0 : -1;
}

static size_t turn_into_bytecode(uint8_t *data, size_t size, size_t room, Dice *dice) {
  Trial trial;
  open_trial(&trial, data, size);
  DunBuffer bytes = {0};
  DunOp *op = read_input(&trial, trial.input);
  if (op) {
    size_t version = roll(dice, 2) ? DUN_BYTECODE_VERSION : roll(dice, DUN_BYTECODE_VERSION);
    dun_write_bytecode(dun_buffer_sink(&bytes), op, (unsigned)version);
    dun_op_destroy(op);
  }
  close_trial(&trial);
  return hand_over(&bytes, data, size, room);
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
  Dice dice = {seed};
  if (!dun_is_bytecode(dun_text_of((char *)data, size)))
    size = turn_into_bytecode(data, size, room, &dice);
  if (size == 0 || roll(&dice, 4) == 0)
    return LLVMFuzzerMutate(data, size, room);
  // Sections state their sizes, so most changes keep the size. An odd byte is a whole small number.
  uint8_t *byte = &data[roll(&dice, size)];
  size_t choices[] = {2 * roll(&dice, 16) + 1, *byte + 2U, *byte - 2U,
                      *byte ^ 1U << roll(&dice, 8)};
  *byte = (uint8_t)PICK(&dice, choices);
  return size;
}
