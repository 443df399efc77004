// Delta debugging: each edit is tried on half of its sites at once, then on quarters, and so on
// down to single sites. A candidate must weigh less than the best so far, so the search ends.
#include "tools/reduce/search.h"
#include "dunlin/analysis/verifier.h"
#include "tools/reduce/edits.h"

typedef struct State {
  DunSearch *search;
  size_t weight, ops;
  DunMap refused; // hashes of texts
  DunBuffer text;
} State;

size_t dun_count_ops(const DunOp *root) {
  size_t count = 1;
  DUN_EACH_NESTED (op, root)
    count++;
  return count;
}

// An op outweighs the constant or argument that stands in for it, and a constant an argument.
static size_t weight_of(const DunOp *root) {
  size_t weight = 0;
  for (const DunOp *op = root; op; op = dun_walk_next(root, op)) {
    weight += (dun_has_trait(op, DUN_CONSTANT) ? 4 : 8) + dun_operand_count(op) +
              dun_result_count(op) + dun_entry_count(dun_discardable_attrs(op)) +
              8 * dun_successor_count(op) + (dun_op_methods(op, &dun_exit_interface) ? 8 : 0);
    for (size_t i = 0; i < dun_properties(op).count; i++)
      weight += dun_property(op, i) && dun_property(op, i) != op->info->defaults[i];
    DUN_EACH_REGION (region, op)
      DUN_EACH_BLOCK (block, region)
        weight += 1 + dun_argument_count(block);
  }
  return weight;
}

static bool is_over(const State *state) {
  return state->search->error || state->search->judge->interrupted();
}

static bool is_valid(void *op) { return dun_verify(op); }

static bool still_fails(State *state, DunOp *candidate) {
  DunSearch *search = state->search;
  state->text.count = 0;
  dun_write_op(dun_buffer_sink(&state->text), candidate, search->print);
  uintptr_t hash = (uintptr_t)dun_hash_bytes(state->text.items, state->text.count, 0) | 1;
  if (!dun_map_add(&state->refused, (const void *)hash)) // NOLINT(performance-no-int-to-ptr)
    return false;
  DunVerdict verdict = dun_judge(search->judge, candidate, dun_buffer_text(&state->text));
  search->tests++;
  if (verdict.ending == DUN_NOT_RUN)
    search->error = verdict.number;
  return !is_over(state) && dun_same_verdict(verdict, search->wanted);
}

static bool try_sites(State *state, const DunEdit *edit, size_t first, size_t count) {
  DunSearch *search = state->search;
  dun_progress_say(search->progress, "%zu ops left after %zu tests; %s", state->ops, search->tests,
                   edit->name);
  DunOp *candidate = dun_edit_sites(edit, search->best, first, count);
  size_t weight = weight_of(candidate);
  bool better =
      weight < state->weight && dun_silently(is_valid, candidate) && still_fails(state, candidate);
  dun_op_destroy(better ? search->best : candidate);
  if (better) {
    search->best = candidate;
    state->weight = weight;
    state->ops = dun_count_ops(candidate);
  }
  return better;
}

// Tries an edit on each of so many parts of its sites. Returns whether the parts could be smaller.
static bool try_parts(State *state, const DunEdit *edit, size_t parts) {
  size_t sites = dun_count_sites(edit, state->search->best), size = (sites + parts - 1) / parts;
  for (size_t first = 0; first < sites && !is_over(state);) {
    size_t before = sites;
    if (try_sites(state, edit, first, size))
      sites = dun_count_sites(edit, state->search->best);
    if (sites >= before)
      first += size;
  }
  return size > 1;
}

// A coarse cut of any kind comes before a fine one, and once half has gone, coarse ones are worth
// trying again.
static void try_edits(State *state, const DunEdit *const *lists) {
  size_t weight = state->weight;
  for (size_t parts = 1, finer = true; finer && !is_over(state); parts *= 2) {
    finer = false;
    for (const DunEdit *const *list = lists; *list; list++)
      for (const DunEdit *edit = *list; edit->name; edit++)
        finer |= try_parts(state, edit, parts);
    if (2 * state->weight < weight) {
      weight = state->weight;
      parts = 1;
      finer = true;
    }
  }
}

void dun_shrink(DunSearch *search) {
  static const DunEdit *const symbols[] = {dun_symbol_edits, NULL};
  static const DunEdit *const others[] = {dun_op_edits, dun_block_edits, dun_value_edits, NULL};
  State state = {search, weight_of(search->best), dun_count_ops(search->best)};
  for (size_t before = SIZE_MAX; state.weight < before;) {
    before = state.weight;
    try_edits(&state, symbols);
    try_edits(&state, others);
  }
  dun_map_free(&state.refused);
  dun_free(state.text.items);
}
