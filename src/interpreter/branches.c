// Branches between blocks, and edges between an op and its regions. Both are a choice, then some
// moves, then a jump.
#include "dunlin/analysis/flow.h"
#include "interpreter/decode.h"

// ---- Edges ----

void dun_add_edge(Decoder *decoder, const DunOp *op, const DunEdge *edge) {
  if (!edge) {
    dun_add_refusal(decoder, op, "it goes a way that its flow does not declare");
    return;
  }
  DunSpan span = edge->group == DUN_NO_GROUP ? dun_span(0, 0) : dun_edge_operands(edge);
  dun_add_transfer(decoder, op, span, edge->to ? dun_entry_block(edge->to) : NULL, edge->owner,
                   edge->first);
}

const DunEdge *dun_find_edge(const Decoder *decoder, const DunRegion *to) {
  for (size_t i = 0; i < decoder->edges.count; i++)
    if (decoder->edges.items[i].to == to)
      return &decoder->edges.items[i];
  return NULL;
}

// ---- Choices ----

static const Step *fault_branch(Machine *machine, const Step *step, DunWord flaw) {
  dun_fault_flaw(run_at(machine, step), flaw, "branches on");
  return NULL;
}

static const Step *branch_on_flag(Machine *machine, const Step *step, DunWord *frame) {
  if (DUN_UNLIKELY(frame[step->a - 1]))
    return fault_branch(machine, step, frame[step->a - 1]);
  if (frame[step->a])
    return step->to[1].step;
  return step->to[0].step;
}

// Leaves the labels of the two ways to be placed: false, and one higher, true.
static Label add_flag_branch(Decoder *decoder, const DunOp *op) {
  Step *step = dun_add_step(decoder, branch_on_flag, op);
  step->a = dun_slot_of(decoder, dun_operand(op, 0));
  step->to[0].label = dun_new_label(decoder);
  step->to[1].label = dun_new_label(decoder);
  return step->to[0].label;
}

static bool starts_with_flag(const DunOp *op) {
  return dun_operand_count(op) && dun_is_int(dun_operand_type(op, 0), 1);
}

// What is known of the operands if the first is `flag`. The caller frees it.
static DunAttr *assuming(const DunOp *op, bool flag) {
  DunAttr *constants = dun_allocate_zeroed(dun_operand_count(op), sizeof *constants);
  constants[0] = dun_bool_attr(dun_op_context(op), flag);
  return constants;
}

typedef struct Choice {
  const DunMeaning *meaning;
  const Slot *slots;
  size_t ways, deciding; // the operands before `deciding` are not just forwarded
} Choice;

// A jump for each way follows this step.
static const Step *choose(Machine *machine, const Step *step, DunWord *frame) {
  const Choice *choice = step->detail;
  DunRun *run = start_hook(machine, step, choice->slots, 0);
  for (size_t i = 0; i < choice->deciding; i++)
    if (dun_flaw(dun_input(run, i)))
      return fault_branch(machine, step, dun_flaw(dun_input(run, i)));
  size_t way = 0;
  bool chosen = choice->meaning->choose(run, step->op, &way);
  clear_scratch(machine);
  return chosen ? step[1 + DUN_MIN(way, choice->ways - 1)].to[0].step : NULL;
}

// The cases of a switch, as a hash table that is never more than half full.
typedef struct Cases {
  size_t size, mask; // the words of one case; the number of rows, less one
  DunWord rows[];    // each is a way, or zero if it is free, and then a case
} Cases;

// The row that holds the value, or that would.
static DunWord *find_case(Cases *cases, const DunWord *value) {
  uint64_t hash = 0;
  for (size_t i = 0; i < cases->size; i++)
    hash = dun_hash_word(dun_hash_word(value[i], hash), 0);
  for (;; hash++) {
    DunWord *row = cases->rows + (hash & cases->mask) * (1 + cases->size);
    size_t same = 0;
    while (same < cases->size && row[1 + same] == value[same])
      same++;
    if (same == cases->size || !*row)
      return row;
  }
}

// A jump for each way follows this step too.
static const Step *switch_on(Machine *machine, const Step *step, DunWord *frame) {
  const DunWord *value = frame + step->a;
  if (DUN_UNLIKELY(dun_flaw(value)))
    return fault_branch(machine, step, dun_flaw(value));
  return step[1 + *find_case(step->detail, value)].to[0].step;
}

static void add_switch(Decoder *decoder, const DunOp *op, DunAttr values) {
  DunType type = dun_operand_type(op, 0);
  bool is_array = dun_has_kind(values, DUN_ATTR_DENSE_ARRAY);
  size_t count = is_array ? dun_dense_array_count(values)
                 : values ? (size_t)dun_element_count(dun_attr_type(values))
                          : 0;
  size_t size = dun_word_count(dun_width(type)), rows = 1;
  while (rows < 2 * count)
    rows *= 2;
  Cases *cases = new_detail(decoder, sizeof *cases + rows * (1 + size) * sizeof(DunWord));
  *cases = (Cases){size, rows - 1};
  DunWord *value = dun_allocate_zeroed(size, sizeof *value);
  for (size_t i = count; i--;) { // backward, so that the first of equal cases stays
    dun_unpack(value,
               is_array ? (const char *)dun_term_bytes(values) + i * dun_packed_size(type)
                        : dun_dense_data(values, i),
               dun_width(type));
    DunWord *row = find_case(cases, value);
    *row = i + 1;
    copy_words(row + 1, value, size);
  }
  dun_free(value);
  Step *step = dun_add_step(decoder, switch_on, op);
  step->a = dun_slot_of(decoder, dun_operand(op, 0));
  step->detail = cases;
}

static bool states_choice(const DunOp *op) {
  return meaning_of(op)->choose || meaning_of(op)->cases;
}

// Leaves the labels of the ways to be placed. They are numbered in a row.
static Label add_choice(Decoder *decoder, const DunOp *op, size_t ways, size_t deciding) {
  const DunMeaning *meaning = meaning_of(op);
  if (meaning->cases) {
    add_switch(decoder, op, meaning->cases(op));
  } else {
    Choice *choice = new_detail(decoder, sizeof *choice);
    *choice =
        (Choice){meaning, dun_op_slots(decoder, op), ways, meaning->sees_flaws ? 0 : deciding};
    dun_add_step(decoder, choose, op)->detail = choice;
  }
  Label first = decoder->places.count + 1;
  for (size_t i = 0; i < ways; i++)
    dun_add_jump(decoder, op, dun_new_label(decoder));
  return first;
}

static size_t before_span(size_t deciding, DunSpan forwarded) {
  return forwarded.count ? DUN_MIN(deciding, forwarded.first) : deciding;
}

// ---- Between blocks ----

static void add_successor(Decoder *decoder, const DunOp *op, const DunBranch *branch, int index) {
  if (index < 0) {
    dun_add_refusal(decoder, op, "it does not say which successor it takes");
    return;
  }
  DunBlock *block = dun_successor(op, (size_t)index);
  DunSpan span = branch->forwarded(op, (size_t)index);
  dun_add_transfer(decoder, op, span, block, NULL, dun_argument_count(block) - span.count);
}

static void decode_branch(Decoder *decoder, const DunOp *op, const DunBranch *branch) {
  size_t count = dun_successor_count(op), deciding = dun_operand_count(op);
  if (states_choice(op)) {
    for (size_t i = 0; i < count; i++)
      deciding = before_span(deciding, branch->forwarded(op, i));
    Label first = add_choice(decoder, op, count, deciding);
    for (size_t i = 0; i < count; i++) {
      dun_place_label(decoder, first + i);
      add_successor(decoder, op, branch, (int)i);
    }
  } else if (count > 1 && branch->taken && starts_with_flag(op)) {
    Label first = add_flag_branch(decoder, op);
    for (int flag = 0; flag < 2; flag++) {
      DunAttr *constants = assuming(op, flag);
      dun_place_label(decoder, first + flag);
      add_successor(decoder, op, branch, branch->taken(op, constants));
      dun_free(constants);
    }
  } else {
    add_successor(decoder, op, branch, count == 1 ? 0 : -1);
  }
}

// ---- Between an op and its regions ----

// dun_entry_edges or dun_terminator_edges.
typedef bool EdgeFinder(DunOp *op, const DunAttr *constants, bool all, DunEdges *edges);

static void add_chosen_edges(Decoder *decoder, const DunOp *op) {
  const DunOp *owner = decoder->edges.items[0].owner;
  size_t regions = dun_region_count(owner), deciding = dun_operand_count(op);
  const DunEdge **ways = dun_allocate_zeroed(regions + 1, sizeof *ways);
  for (size_t i = 0; i < decoder->edges.count; i++) {
    const DunEdge *edge = &decoder->edges.items[i];
    ways[edge->to ? dun_region_index(edge->to) : regions] = edge;
    if (edge->group != DUN_NO_GROUP)
      deciding = before_span(deciding, dun_edge_operands(edge));
  }
  Label first = add_choice(decoder, op, regions + 1, deciding);
  for (size_t i = 0; i <= regions; i++) {
    dun_place_label(decoder, first + i);
    bool is_empty = i < regions && !dun_body(owner, i);
    dun_add_edge(decoder, op, ways[is_empty ? regions : i]);
  }
  dun_free(ways);
}

static void add_only_edge(Decoder *decoder, const DunOp *op) {
  if (decoder->edges.count == 1)
    dun_add_edge(decoder, op, decoder->edges.items);
  else
    dun_add_refusal(decoder, op, "it does not say where control goes next");
}

// `decoder->edges` has all that leave the op.
static void add_edges(Decoder *decoder, DunOp *op, EdgeFinder *find) {
  if (decoder->edges.count && states_choice(op)) {
    add_chosen_edges(decoder, op);
  } else if (decoder->edges.count > 1 && starts_with_flag(op)) {
    Label first = add_flag_branch(decoder, op);
    for (int flag = 0; flag < 2; flag++) {
      DunAttr *constants = assuming(op, flag);
      decoder->edges.count = 0;
      find(op, constants, false, &decoder->edges);
      dun_free(constants);
      dun_place_label(decoder, first + flag);
      add_only_edge(decoder, op);
    }
  } else {
    add_only_edge(decoder, op);
  }
}

bool dun_decode_flow(Decoder *decoder, DunOp *op) {
  decoder->edges.count = 0;
  if (!dun_region_count(op) || !dun_entry_edges(op, NULL, true, &decoder->edges))
    return false;
  add_edges(decoder, op, dun_entry_edges);
  return true;
}

void dun_decode_terminator(Decoder *decoder, DunOp *op) {
  const DunBranch *branch = dun_op_methods(op, &dun_branch_interface);
  if (dun_successor_count(op)) {
    if (branch)
      decode_branch(decoder, op, branch);
    else
      dun_add_refusal(decoder, op, "it does not say what it forwards to its successors");
    return;
  }
  const DunExit *exit = dun_op_methods(op, &dun_exit_interface);
  DunOp *owner = exit ? exit->target(op) : dun_parent(op);
  const DunMapEntry *start = dun_map_find(&decoder->owners, owner);
  decoder->edges.count = 0;
  if (owner == decoder->code->function) {
    dun_decode_return(decoder, op,
                      exit ? dun_operand_group(op, exit->group) : dun_all_operands(op));
  } else if (start && meaning_of(owner)->run && !exit) {
    dun_decode_return_to_hook(decoder, op, start->number);
  } else if (start && !meaning_of(owner)->run && (!exit || exit->repeats)) {
    dun_decode_latch(decoder, op, start->number);
  } else {
    dun_terminator_edges(op, NULL, true, &decoder->edges);
    add_edges(decoder, op, dun_terminator_edges);
  }
}
