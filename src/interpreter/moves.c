// Values that pass on unchanged: forwarded along an edge, copied by an op, or selected.
#include "interpreter/decode.h"

// ---- Moves ----

static const Step *move_word(Machine *machine, const Step *step, DunWord *frame) {
  frame[step->out] = frame[step->a];
  frame[step->out + 1] = frame[step->a + 1];
  return step->to[0].step;
}

static const Step *move_words(Machine *machine, const Step *step, DunWord *frame) {
  copy_words(frame + step->out, frame + step->a, step->b);
  return step->to[0].step;
}

static void add_move(Decoder *decoder, const DunOp *op, Slot to, Place from) {
  Label next = dun_new_label(decoder);
  Step *step = dun_add_step(decoder, from.size == 2 ? move_word : move_words, op);
  step->out = to;
  step->a = from.first;
  step->b = from.size;
  step->to[0].label = next;
  dun_place_label(decoder, next);
}

Place dun_set_aside(Decoder *decoder, const DunOp *op, Place place) {
  Place copy = {dun_new_slot(decoder, place.size) - 1, place.size};
  add_move(decoder, op, copy.first, place);
  return copy;
}

// The moves act as one: an argument that is also a source is first set aside.
void dun_add_transfer(Decoder *decoder, const DunOp *op, DunSpan span, DunBlock *block,
                      const DunOp *owner, size_t first) {
  Place *sources = dun_allocate_zeroed(span.count + 1, sizeof *sources);
  for (size_t i = 0; i < span.count; i++) {
    DunValue *source = dun_operand(op, span.first + i);
    sources[i] = dun_place_of(decoder, source);
    size_t index = dun_value_index(source);
    if (!dun_definer(source) && dun_value_block(source) == block && index >= first &&
        index < first + i)
      sources[i] = dun_set_aside(decoder, op, sources[i]);
  }
  for (size_t i = 0; i < span.count; i++) {
    Place to = dun_place_of(decoder,
                            block ? dun_argument(block, first + i) : dun_result(owner, first + i));
    if (to.first != sources[i].first)
      add_move(decoder, op, to.first, (Place){sources[i].first, DUN_MIN(to.size, sources[i].size)});
  }
  dun_free(sources);
  dun_add_jump(decoder, op,
               block ? dun_block_label(decoder, block) : dun_completion_label(decoder, owner));
}

bool dun_decode_copy(Decoder *decoder, DunOp *op) {
  const DunOp *source = meaning_of(op)->copies ? meaning_of(op)->copies(op) : NULL;
  for (size_t i = 0; source && i < dun_result_count(op); i++)
    add_move(decoder, op, dun_place_of(decoder, dun_result(op, i)).first,
             dun_place_of(decoder, dun_operand(source, i)));
  return source != NULL;
}

// ---- Selections ----
// `a` is the condition, and `b` and `c` are the choices. Flaws in the other choice do not matter.

// `word` is the size of the result.
static const Step *select_whole(Machine *machine, const Step *step, DunWord *frame) {
  const DunWord *condition = frame + step->a;
  if (DUN_UNLIKELY(dun_flaw(condition)))
    dun_set_flaw(dun_result_type(step->op, 0), frame + step->out, dun_flaw(condition));
  else
    copy_words(frame + step->out - 1, frame + (*condition ? step->b : step->c) - 1, step->word);
  return step + 1;
}

static const Step *select_elements(Machine *machine, const Step *step, DunWord *frame) {
  DunType type = dun_result_type(step->op, 0), element = dun_element_type(type);
  size_t size = dun_row_words(element);
  const DunWord *condition = frame + step->a;
  for (size_t at = 0; at < step->word; at += size, condition += 2)
    if (dun_flaw(condition))
      dun_set_flaw(element, frame + step->out + at, dun_flaw(condition));
    else
      copy_words(frame + step->out + at - 1, frame + (*condition ? step->b : step->c) + at - 1,
                 size);
  return step + 1;
}

bool dun_decode_selection(Decoder *decoder, DunOp *op) {
  if (!meaning_of(op)->selects)
    return false;
  Step *step =
      dun_add_step(decoder, is_row(dun_operand_type(op, 0)) ? select_elements : select_whole, op);
  step->a = dun_slot_of(decoder, dun_operand(op, 0));
  step->b = dun_slot_of(decoder, dun_operand(op, 1));
  step->c = dun_slot_of(decoder, dun_operand(op, 2));
  step->out = dun_slot_of(decoder, dun_result(op, 0));
  step->word = dun_row_words(dun_result_type(op, 0));
  return true;
}
