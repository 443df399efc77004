// Any text is refused with an error, or is valid IR that reads back from both of its forms.
#include "../mutate.h"

#include "dunlin/bytecode/bytecode.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  if (dun_is_bytecode(dun_text_of((const char *)data, size)))
    return -1;
  Trial trial;
  open_trial(&trial, data, size);
  DunOp *op = read_input(&trial, trial.input);
  if (op) {
    if (check_text_round_trip(&trial, op, (DunPrintOptions){.generic = true, .locations = true}))
      check_text_round_trip(&trial, op, (DunPrintOptions){0});
    dun_op_destroy(op);
  }
  close_trial(&trial);
  return 0;
}

// Generic form can say much that an op's own syntax cannot, so it tries the verifiers harder.
static void put_generic_form(DunBuffer *text, const uint8_t *data, size_t size) {
  Trial trial;
  open_trial(&trial, data, size);
  DunOp *op = read_input(&trial, trial.input);
  if (op) {
    dun_write_op(dun_buffer_sink(text), op, &(DunPrintOptions){.generic = true});
    dun_op_destroy(op);
  }
  close_trial(&trial);
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
  Dice dice = {seed};
  if (size == 0 || roll(&dice, 4) == 0)
    return LLVMFuzzerMutate(data, size, room);
  DunBuffer generic = {0}, mutant = {0};
  if (roll(&dice, 4) == 0)
    put_generic_form(&generic, data, size);
  put_mutated_text(
      &mutant, generic.count ? dun_buffer_text(&generic) : dun_text_of((char *)data, size), &dice);
  dun_free(generic.items);
  return hand_over(&mutant, data, size, room);
}
