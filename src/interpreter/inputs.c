// Made-up values for trials, and how they are shown.
#include "dunlin/text/printer.h"
#include "interpreter/trials.h"

#include <inttypes.h>
#include <math.h>

enum { MOST_CELLS = 1 << 16, TAME_TRIALS = 4, SHOWN_CELLS = 16 };

// Every size that a type leaves open is the same, so that memrefs fit together and indices fit
// them.
static int64_t open_size(unsigned trial) { return 3 + trial % 6; }

bool dun_can_invent(DunType type) {
  uint64_t cells = 1;
  if (dun_is_memref(type)) {
    for (size_t i = 0; dun_is_ranked(type) && i < dun_rank(type); i++) {
      int64_t size = dun_shape(type).items[i];
      cells = DUN_MIN(cells * (size == DUN_DYNAMIC ? 8 : (uint64_t)DUN_MIN(size, MOST_CELLS + 1)),
                      MOST_CELLS + 1);
    }
    type = dun_element_type(type);
  }
  return dun_is_scalar(cell_type(type)) && (!is_row(type) || dun_has_static_shape(type)) &&
         cells * dun_row_words(type) <= (uint64_t)2 * MOST_CELLS;
}

static void invent_float(DunFloatKind kind, DunWord *cell, bool is_wild, uint64_t choice) {
  static const double edges[] = {0.0, -0.0, 1, -1, INFINITY, -INFINITY, NAN, 1e30, -1e-30, 0.1};
  dun_float_from_double(kind, cell,
                        is_wild ? edges[choice % DUN_COUNT(edges)] : (double)(choice % 81) / 8 - 4);
}

// The least or greatest signed value or a power of two, perhaps less one; or any bits at all.
static void invent_wild_integer(uint32_t width, DunWord *cell, uint64_t *random) {
  uint64_t choice = dun_next_random(random);
  uint32_t bit = choice & 1 ? width - 1 : (uint32_t)(choice >> 8) % width;
  for (uint32_t i = 0; i < dun_word_count(width); i++) {
    DunWord below = bit < 64 * i ? 0 : dun_low_bits(bit - 64 * i);
    DunWord power = bit / 64 == i ? below + 1 : 0;
    cell[i] = (choice & 2   ? dun_next_random(random)
               : choice & 4 ? below
                            : power) &
              dun_low_bits(width - 64 * i);
  }
}

static void invent_scalar(DunType type, DunWord *cell, unsigned trial, uint64_t *random) {
  uint64_t choice = dun_next_random(random), small = choice >> 8;
  bool is_tame = trial < TAME_TRIALS, is_wild = !is_tame && choice % 4 == 0;
  cell[-1] = 0;
  if (dun_is_float(type))
    invent_float(dun_format(type).kind, cell, is_wild, small);
  else if (is_wild && dun_width(type))
    invent_wild_integer(dun_width(type), cell, random);
  else if (is_tame || (dun_is_index(type) && choice % 4 != 1))
    dun_int_set(cell, dun_width(type), (int64_t)(small % (uint64_t)(open_size(trial) + trial % 2)));
  else
    dun_int_set(cell, dun_width(type), (int64_t)(small % 17) - 6);
}

bool dun_invent(DunRun *run, DunType type, DunWord *row, unsigned trial, uint64_t *random) {
  if (!dun_is_memref(type)) {
    for (size_t i = 0, count = dun_cell_count(type); i < count; i++)
      invent_scalar(cell_type(type), dun_element_cell(type, row, i), trial, random);
    return true;
  }
  DunMemref *memref = dun_memref_in(row);
  memref->rank = dun_is_ranked(type) ? (int64_t)dun_rank(type) : 1 + trial % 2;
  for (int64_t i = 0; i < memref->rank; i++) {
    int64_t size = dun_is_ranked(type) ? dun_shape(type).items[i] : DUN_DYNAMIC;
    dun_axes(memref)[i].size = size == DUN_DYNAMIC ? open_size(trial) : size;
  }
  row[-1] = 0;
  DunType element = dun_element_type(type);
  DunWord *cell = scratch_row(run, element);
  bool done = dun_allocate_memref(run, memref, type, ON_HEAP, NULL);
  for (uint64_t i = 0, count = dun_memref_count(memref); done && i < count; i++)
    done = dun_invent(run, element, cell, trial, random) &&
           dun_write_nth(run, memref, i, element, cell);
  return done;
}

// ---- Showing ----

static void describe_cell(DunBuffer *buffer, DunType type, const DunWord *cell) {
  if (dun_flaw(cell))
    dun_put(buffer, dun_flaw(cell) & FLAW_POISON ? "poison" : "uninitialised");
  else if (!dun_is_float(type))
    dun_put_cell(buffer, type, cell);
  else if (dun_float_class(dun_format(type).kind, cell) == DUN_NAN)
    dun_put(buffer, "nan");
  else
    dun_put_format(buffer, "%.*g", dun_width(type) > 32 ? 17 : 9,
                   dun_float_to_double(dun_format(type).kind, cell));
}

void dun_describe(DunBuffer *buffer, DunRun *run, DunType type, const DunWord *row) {
  if (!is_row(type) && (!dun_is_memref(type) || dun_flaw(row))) {
    describe_cell(buffer, type, row);
    return;
  }
  DunType element = dun_element_type(type);
  DunWord *loaded = scratch_row(run, element);
  uint64_t count = is_row(type) ? dun_cell_count(type) : dun_memref_count(dun_memref_in(row));
  dun_put_char(buffer, '[');
  for (size_t i = 0; i < DUN_MIN(count, SHOWN_CELLS); i++) {
    dun_put(buffer, i ? ", " : "");
    if (is_row(type))
      describe_cell(buffer, cell_type(type), dun_element_cell(type, row, i));
    else if (dun_read_nth(run, dun_memref_in(row), i, element, loaded))
      dun_describe(buffer, run, element, loaded);
  }
  if (count > SHOWN_CELLS)
    dun_put_format(buffer, ", and %" PRIu64 " more", count - SHOWN_CELLS);
  dun_put_char(buffer, ']');
}

// A memref may hold poison that a pass is free to replace, so its contents are left out.
bool dun_record_call(void *data, DunRun *run, const DunOp *callee, size_t first) {
  DunBuffer *printed = dun_printed(run);
  dun_put_format(printed, "@%s(", dun_c_string(dun_symbol_name(callee)));
  for (size_t i = first; i < dun_operand_count(run->op); i++) {
    DunType type = dun_operand_type(run->op, i);
    dun_put(printed, i > first ? ", " : "");
    if (dun_is_memref(type))
      dun_put(printed, "memref");
    else
      dun_describe(printed, run, type, dun_input(run, i));
  }
  dun_put(printed, ")\n");
  for (size_t i = 0; i < dun_result_count(run->op); i++) {
    DunType type = dun_result_type(run->op, i);
    if (!dun_can_invent(type))
      return dun_give_up(run, "cannot be given a made-up %s", dun_spell(type));
    if (!dun_invent(run, type, dun_output(run, i), 0, data))
      return false;
  }
  return true;
}
