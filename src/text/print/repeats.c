// Printing an op as another with the same signature was printed.
//
// Two ops without regions that have the same name, types, properties and attributes differ in their
// text only by the names of their operands and successors. So the text of one is kept with holes
// for those, and the next needs only the holes filled.
#include "ir/digest.h"
#include "text/print/printer.h"

enum {
  FIRST_OPS = 200, // a shorter text would not repay the table
  SLOTS = 4096,
  MOST_LEARNT = 4 * SLOTS,
  LONGEST_TEXT = 400,
  MOST_HOLES = 16,
  NO_HOLE = UINT16_MAX,
};

// Some text, and then the operand with this index, or the successor if it is past the operands.
typedef struct Piece {
  uint16_t size, hole;
} Piece;

typedef struct Repeat {
  uint64_t digest;
  const char *text; // of all the pieces, padded
  Piece pieces[];   // the last has NO_HOLE
} Repeat;

typedef struct Hole {
  const void *target; // a value or a block
  size_t start, end;  // of its name in the output
} Hole;

struct DunRepeats {
  const Repeat *slots[SLOTS];
  uint8_t sights[SLOTS]; // many signatures come only once, so each is learnt the second time
  DunArena memory;
  size_t learnt;
  Hole holes[MOST_HOLES]; // of the op that is being traced
  size_t hole_count;
};

void dun_repeats_free(DunRepeats *repeats) {
  if (repeats)
    dun_arena_free(&repeats->memory);
  dun_free(repeats);
}

// ---- Learning ----

void dun_trace_hole(DunPrinter *printer, const void *target, size_t start) {
  DunRepeats *repeats = printer->repeats;
  printer->tracing = repeats->hole_count < MOST_HOLES;
  if (printer->tracing)
    repeats->holes[repeats->hole_count++] = (Hole){target, start, printer->out.count};
}

// NO_HOLE unless the op has the target in exactly one place.
static size_t place_of(const DunOp *op, const void *target) {
  size_t operands = dun_operand_count(op), place = 0, count = 0;
  for (size_t i = 0; i < operands + dun_successor_count(op); i++)
    if (i < operands ? dun_operand(op, i) == target : dun_successor(op, i - operands) == target) {
      place = i;
      count++;
    }
  return count == 1 ? place : NO_HOLE;
}

// The op's text is in the output from `start` on.
static void learn(DunPrinter *printer, const DunOp *op, uint64_t digest, size_t start) {
  DunRepeats *repeats = printer->repeats;
  const DunBuffer *out = &printer->out;
  size_t count = repeats->hole_count, size = out->count - start;
  if (size > LONGEST_TEXT || memchr(out->items + start, '\n', size)) // indentation varies
    return;
  Piece pieces[MOST_HOLES + 1];
  for (size_t i = 0; i < count; i++) {
    pieces[i].hole = (uint16_t)place_of(op, repeats->holes[i].target);
    if (pieces[i].hole == NO_HOLE)
      return;
  }
  pieces[count].hole = NO_HOLE;
  if (++repeats->learnt % MOST_LEARNT == 0) {
    dun_arena_free(&repeats->memory);
    memset((void *)repeats->slots, 0, sizeof repeats->slots);
  }
  Repeat *repeat = dun_arena_allocate(
      &repeats->memory, sizeof *repeat + (count + 1) * sizeof(Piece) + size + DUN_PADDING);
  char *text = (char *)(repeat->pieces + count + 1);
  *repeat = (Repeat){digest, text};
  for (size_t i = 0; i <= count; i++) {
    Hole hole = i < count ? repeats->holes[i] : (Hole){.start = out->count};
    repeat->pieces[i] = (Piece){(uint16_t)(hole.start - start), pieces[i].hole};
    memcpy(text, out->items + start, hole.start - start);
    text += hole.start - start;
    start = hole.end;
  }
  repeats->slots[digest % SLOTS] = repeat;
}

static void print_and_learn(DunPrinter *printer, const DunOp *op, uint64_t digest) {
  uint8_t *sight = &printer->repeats->sights[digest % SLOTS];
  size_t start = printer->out.count, flushed = printer->flushed;
  printer->tracing = *sight == digest >> 56;
  *sight = (uint8_t)(digest >> 56);
  printer->repeats->hole_count = 0;
  dun_print_op_body(printer, op);
  if (printer->tracing && printer->flushed == flushed && !printer->gave_up)
    learn(printer, op, digest, start);
  printer->tracing = false;
}

// ---- Repeating ----

static void print_again(DunPrinter *printer, const DunOp *op, const Repeat *repeat) {
  const char *text = repeat->text;
  for (const Piece *piece = repeat->pieces;; text += piece++->size) {
    dun_print_padded(printer, text, piece->size);
    if (piece->hole == NO_HOLE)
      return;
    if (piece->hole < dun_operand_count(op))
      dun_print_usual_value(printer, dun_operand(op, piece->hole));
    else
      dun_print_successor(printer, dun_successor(op, piece->hole - dun_operand_count(op)));
  }
}

void dun_print_or_repeat(DunPrinter *printer, const DunOp *op) {
  if (DUN_UNLIKELY(!printer->repeats) && ++printer->first_ops == FIRST_OPS)
    printer->repeats = dun_allocate_zeroed(1, sizeof *printer->repeats);
  if (!printer->repeats || dun_region_count(op) ||
      dun_operand_count(op) + dun_successor_count(op) > MOST_HOLES) {
    dun_print_op_body(printer, op);
    return;
  }
  uint64_t setting = (uintptr_t)printer->dialect.data + ((uint64_t)op->successor_count << 56);
  uint64_t digest = dun_hash_word(setting, dun_whole_digest(op));
  const Repeat *repeat = printer->repeats->slots[digest % SLOTS];
  if (repeat && repeat->digest == digest)
    print_again(printer, op, repeat);
  else
    print_and_learn(printer, op, digest);
}
