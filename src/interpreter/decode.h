// Turning a function into steps.
#ifndef DUNLIN_INTERPRETER_DECODE_H
#define DUNLIN_INTERPRETER_DECODE_H

#include "interpreter/machine.h"

typedef size_t Label;

typedef struct Decoder {
  Machine *machine;
  Code *code;
  const Code *parent;        // if the code is a task's
  DunMap labels;             // of each block, and of what follows each op that has regions
  DUN_VECTOR(size_t) places; // the step at each label
  DunBlockVector pending;    // blocks that have a label but no steps yet
  DunMap scopes;             // the ops round any stack allocation, up to its allocation scope
  DunMap owners;             // for a counted loop or an op with a `run`, its first step
  DunEdges edges;
} Decoder;

// ---- decode.c ----

// The step stays where it is only until the next is added.
Step *dun_add_step(Decoder *decoder, Action *action, const DunOp *op);
static inline void *new_detail(Decoder *decoder, size_t size) {
  return dun_arena_allocate(&decoder->machine->arena, size);
}
// Adds a step that gives up: the op "cannot be run", and `why`.
void dun_add_refusal(Decoder *decoder, const DunOp *op, const char *why);

Slot dun_new_slot(Decoder *decoder, size_t words); // the flaw counts among the words
Slot dun_slot_of(Decoder *decoder, const DunValue *value);
Place dun_place_of(Decoder *decoder, const DunValue *value);
const Slot *dun_op_slots(Decoder *decoder, const DunOp *op); // as a DunRun has them
const Place *dun_operand_places(Decoder *decoder, const DunOp *op, DunSpan span);

Label dun_new_label(Decoder *decoder);
void dun_place_label(Decoder *decoder, Label label); // at the next step
Label dun_block_label(Decoder *decoder, DunBlock *block);
Label dun_completion_label(Decoder *decoder, const DunOp *op);
void dun_add_jump(Decoder *decoder, const DunOp *op, Label label);

static inline const DunMeaning *meaning_of(const DunOp *op) {
  static const DunMeaning none;
  const DunMeaning *meaning = dun_op_methods(op, &dun_meaning_interface);
  return meaning ? meaning : &none;
}

// ---- Each of these returns false, having added nothing, if the op is not of its kind ----

bool dun_decode_copy(Decoder *decoder, DunOp *op);
bool dun_decode_selection(Decoder *decoder, DunOp *op);
bool dun_decode_hook(Decoder *decoder, DunOp *op);
bool dun_decode_constant(Decoder *decoder, DunOp *op);
bool dun_decode_arithmetic(Decoder *decoder, DunOp *op);
bool dun_decode_access(Decoder *decoder, DunOp *op);
bool dun_decode_call(Decoder *decoder, DunOp *op);
bool dun_decode_loop(Decoder *decoder, DunOp *op);
bool dun_decode_flow(Decoder *decoder, DunOp *op);

// ---- Terminators, by where they lead ----

void dun_decode_terminator(Decoder *decoder, DunOp *op);
void dun_decode_return(Decoder *decoder, const DunOp *op, DunSpan results);
void dun_decode_return_to_hook(Decoder *decoder, const DunOp *op, size_t hook_step);
void dun_decode_latch(Decoder *decoder, DunOp *op, size_t start_step);

// ---- Pieces ----

// Adds the steps that forward operands to the arguments of `block` from `first` on, or if that is
// NULL to the results of `owner`, and go there.
void dun_add_transfer(Decoder *decoder, const DunOp *op, DunSpan span, DunBlock *block,
                      const DunOp *owner, size_t first);
// Adds the steps that forward values along an edge and jump. A NULL edge is a refusal.
void dun_add_edge(Decoder *decoder, const DunOp *op, const DunEdge *edge);
// The edge among `decoder->edges` that leads to a region, or with NULL to completion; or NULL.
const DunEdge *dun_find_edge(const Decoder *decoder, const DunRegion *to);
Place dun_set_aside(Decoder *decoder, const DunOp *op, Place place); // adds a step that copies it
Slot dun_add_number(Decoder *decoder, const DunOp *op, DunWord word);
Slot dun_add_constant(Decoder *decoder, const DunOp *op, DunAttr number);
// Adds the steps of an affine expression, whose inputs are the operands from `first` on.
Slot dun_add_affine(Decoder *decoder, const DunOp *op, DunAttr map, DunAffine expr, size_t first);

#endif
