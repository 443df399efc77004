// Planning a function's folding: its ops are numbered, and then decided on from last to first.
#include "c/folding.h"

#include "dunlin/analysis/flow.h"

enum {
  HEAVIEST = 32, // ops in one statement, for the reader's sake
  PATIENCE = 16, // steps of a search, after which a value keeps its variable
};

bool dun_is_designator(const DunOp *op) {
  const DunOpDef *def = dun_def(op);
  return def == &dun_emitc_subscript || def == &dun_emitc_dereference || def == &dun_emitc_member ||
         def == &dun_emitc_member_of_ptr || def == &dun_emitc_get_global ||
         def == &dun_emitc_get_field || def == &dun_emitc_literal;
}

bool dun_is_do_condition(const DunOp *op) {
  return dun_is(dun_parent(op), &dun_emitc_do) && dun_region_index(dun_op_region(op)) == 1;
}

static uint32_t position_of(const DunFolding *folding, const DunOp *op) {
  return dun_step_of(folding, op) ? op->mark : 0;
}

// ---- Private variables ----

static bool is_only_accessed(const DunValue *lvalue, bool may_have_members) {
  DUN_EACH_USE (use, lvalue) {
    const DunOp *user = dun_user(use);
    if (!dun_is(user, &dun_emitc_load) && !dun_is(user, &dun_emitc_assign) &&
        !(may_have_members && dun_is(user, &dun_emitc_member) &&
          is_only_accessed(dun_result(user, 0), false)))
      return false;
  }
  return true;
}

// The private variable that a load or an assignment works on, or NULL.
static DunStep *private_variable(const DunFolding *folding, const DunOp *access) {
  const DunOp *place = dun_definer(dun_operand(access, 0));
  if (dun_is(place, &dun_emitc_member))
    place = dun_definer(dun_operand(place, 0));
  if (!dun_is(place, &dun_emitc_variable))
    return NULL;
  DunStep *step = &folding->steps.items[position_of(folding, place)];
  return step->is_private ? step : NULL;
}

static void list_assignments(DunFolding *folding) {
  DunStep *steps = folding->steps.items;
  uint32_t total = 0;
  for (size_t i = 1; i < folding->steps.count; i++) {
    steps[i].assignments = total;
    total += steps[i].assignment_count;
    steps[i].assignment_count = 0;
  }
  DUN_RESERVE(&folding->assignments, total);
  for (uint32_t i = 1; i < folding->steps.count; i++) {
    DunStep *variable =
        dun_is(steps[i].op, &dun_emitc_assign) ? private_variable(folding, steps[i].op) : NULL;
    if (variable)
      folding->assignments.items[variable->assignments + variable->assignment_count++] = i;
  }
}

// ---- Numbering ----

static bool repeats(const DunOp *op) {
  return dun_is(op, &dun_emitc_for) || dun_is(op, &dun_emitc_loop) || dun_is(op, &dun_emitc_do) ||
         (dun_region_count(op) && dun_block_count(dun_region(op, 0)) > 1);
}

static bool is_text_constant(const DunOp *op) {
  return (dun_is(op, &dun_emitc_constant) || dun_is(op, &dun_emitc_variable)) &&
         dun_property(op, 0)->def == &dun_emitc_opaque_attr && dun_property(op, 0)->size;
}

// DUN_READS or DUN_WRITES, of memory other than private variables.
static unsigned memory_effect(const DunFolding *folding, const DunOp *op) {
  if (dun_is(op, &dun_emitc_load) || dun_is(op, &dun_emitc_assign)) {
    if (private_variable(folding, op))
      return 0;
    return dun_is(op, &dun_emitc_load) ? DUN_READS : DUN_WRITES;
  }
  if (is_text_constant(op))
    return DUN_WRITES;
  if (dun_is(op, &dun_emitc_expression) || dun_emitc_as_expression(op))
    return dun_emitc_has_side_effects(op) ? DUN_WRITES : 0;
  return dun_is_designator(op) || dun_region_count(op) || dun_is(op, &dun_emitc_variable) ||
                 dun_has_trait(op, DUN_TERMINATOR)
             ? 0
             : DUN_WRITES;
}

static void number(DunFolding *folding, const DunOp *function) {
  DUN_PUSH(&folding->steps, (DunStep){.op = function});
  for (DunOp *op = dun_walk_next(function, function); op; op = dun_is(op, &dun_emitc_expression)
                                                                   ? dun_walk_past(function, op)
                                                                   : dun_walk_next(function, op)) {
    uint32_t position = (uint32_t)folding->steps.count;
    DunStep step = {op, .end = position, .loop = DUN_LAST(&folding->steps).loop};
    if (dun_previous_op(op) != DUN_LAST(&folding->steps).op) {
      uint32_t parent = position_of(folding, dun_parent(op));
      step.loop = repeats(dun_parent(op)) ? parent : folding->steps.items[parent].loop;
    }
    step.is_private = dun_is(op, &dun_emitc_variable) && is_only_accessed(dun_result(op, 0), true);
    op->mark = position;
    DUN_PUSH(&folding->steps, step);
  }
}

static void measure(DunFolding *folding) {
  DunStep *steps = folding->steps.items;
  uint32_t writes = 0, touches = 0, count = (uint32_t)folding->steps.count;
  for (uint32_t i = 1; i < count; i++) {
    steps[i].writes = writes;
    steps[i].touches = touches;
    unsigned effect = memory_effect(folding, steps[i].op);
    writes += effect == DUN_WRITES;
    touches += effect != 0;
    if (!effect && dun_is(steps[i].op, &dun_emitc_assign))
      private_variable(folding, steps[i].op)->assignment_count++;
  }
  DUN_PUSH(&folding->steps, (DunStep){.writes = writes, .touches = touches});
  steps = folding->steps.items;
  for (uint32_t i = count - 1; i > 0; i--) {
    bool is_last = !dun_next_op(steps[i].op);
    steps[i].block_end = is_last ? steps[i].end : steps[steps[i].end + 1].block_end;
    if (is_last) {
      DunStep *parent = &steps[position_of(folding, dun_parent(steps[i].op))];
      parent->end = DUN_MAX(parent->end, steps[i].end);
    }
  }
}

// ---- Where uses are evaluated ----

// What one use asks of the text of its value.
typedef struct Demand {
  uint32_t statement, latest;
  unsigned copies;
  bool lazy, early;
} Demand;

static Demand demand_of(const DunFolding *folding, uint32_t definition, const DunUse *use) {
  const DunOp *op = dun_user(use);
  uint32_t position = position_of(folding, op);
  const DunStep *user = &folding->steps.items[position];
  Demand demand = {position, position, 1, false, position < definition};
  if (user->folded)
    demand = (Demand){user->statement, user->latest, user->copies, user->lazy, user->early};
  size_t index = dun_operand_index(use);
  if (dun_is(op, &dun_emitc_for) && index != DUN_EMITC_FOR_LOWER) {
    demand.latest = user->end;
    demand.lazy = true;
  } else if (dun_is(op, &dun_emitc_expression) || dun_is(op, &dun_emitc_verbatim) ||
             (dun_is(op, &dun_emitc_call_opaque) && dun_property(op, DUN_EMITC_CALL_ARGS))) {
    demand.copies = 2;
    demand.lazy = true;
  } else if (dun_successor_count(op) || dun_is(op, &dun_emitc_conditional) ||
             dun_is(op, &dun_emitc_logical_and) || dun_is(op, &dun_emitc_logical_or)) {
    demand.lazy |= index > 0 || dun_successor_count(op) == 1;
  }
  return demand;
}

// The position before which a write spoils a value that is read at `definition` and used at `at`:
// past the end of any loop that holds only the use.
static uint32_t horizon(const DunFolding *folding, uint32_t definition, uint32_t at) {
  const DunStep *steps = folding->steps.items;
  uint32_t end = at;
  for (uint32_t loop = steps[at].loop, tries = 0; loop > definition; loop = steps[loop].loop) {
    if (tries++ == PATIENCE)
      return steps[definition].block_end + 1;
    end = steps[loop].end + 1;
  }
  return end;
}

// Whether control cannot go from an assignment to a later use, without passing the load again.
static bool is_cut_off(const DunFolding *folding, uint32_t load, uint32_t assignment,
                       uint32_t use) {
  const DunStep *step = &folding->steps.items[assignment];
  const DunStep *holder = dun_step_of(folding, dun_parent(step->op));
  if (use <= step->block_end || step->loop > load || !holder || repeats(holder->op))
    return false;
  if (use <= holder->end)
    return true; // another arm of the same choice
  const DunOp *target = dun_exit_target(dun_last_op(dun_op_block(step->op)));
  return target && position_of(folding, target) < load;
}

static bool is_unchanged(const DunFolding *folding, const DunStep *variable, uint32_t load,
                         Demand demand) {
  const uint32_t *assignments = folding->assignments.items;
  size_t low = variable->assignments, end = low + variable->assignment_count;
  for (size_t high = end; low < high;) {
    size_t middle = (low + high) / 2;
    if (assignments[middle] < load)
      low = middle + 1;
    else
      high = middle;
  }
  uint32_t limit = horizon(folding, load, demand.latest);
  for (size_t i = low; i < end && assignments[i] < limit; i++)
    if (i - low == PATIENCE || demand.copies > 1 || limit != demand.statement ||
        !is_cut_off(folding, load, assignments[i], limit))
      return false;
  return true;
}

// ---- Deciding ----

static bool is_promoted(DunType type) { return dun_is_integer(type) && dun_width(type) < 32; }

// Whether C gives an op's text the type of its result, so that no variable need convert it.
static bool keeps_type(const DunOp *op) {
  if (dun_is(op, &dun_emitc_expression))
    op = dun_definer(dun_operand(dun_last_op(dun_body(op, 0)), 0));
  DunType type = dun_result_type(op, 0);
  if (dun_is(op, &dun_emitc_call_opaque))
    return dun_emitc_is_pointer(type) || dun_emitc_hint(op, DUN_EMITC_PURE);
  const DunCExpression *expression = dun_emitc_as_expression(op);
  if (!expression->token || dun_is(op, &dun_emitc_cmp) || dun_is(op, &dun_emitc_logical_and) ||
      dun_is(op, &dun_emitc_logical_or) || dun_is(op, &dun_emitc_logical_not))
    return true;
  if (dun_operand_type(op, 0) != type || is_promoted(type))
    return false;
  return dun_operand_count(op) == 1 || dun_operand_type(op, 1) == type ||
         expression->precedence == DUN_C_SHIFT || dun_emitc_is_pointer(type);
}

// An op that is no longer than the name of a variable.
static bool is_trivial(const DunOp *op) {
  if (dun_is(op, &dun_emitc_constant))
    return dun_property(op, 0)->kind == DUN_ATTR_INTEGER ||
           dun_property(op, 0)->kind == DUN_ATTR_FLOAT;
  if (dun_is(op, &dun_emitc_cast))
    return dun_emitc_is_array(dun_operand_type(op, 0));
  if (dun_is(op, &dun_emitc_address_of))
    return dun_defined_by(dun_operand(op, 0), &dun_emitc_variable) ||
           dun_defined_by(dun_operand(op, 0), &dun_emitc_get_global);
  return dun_is_designator(op);
}

static bool can_move(const DunFolding *folding, uint32_t position) {
  const DunStep *steps = folding->steps.items, *step = &steps[position], *next = step + 1;
  const DunOp *op = step->op;
  if (step->copies != 1 || is_text_constant(op) ||
      dun_op_block(steps[step->statement].op) != dun_op_block(op) ||
      steps[step->statement].weight >= HEAVIEST || !keeps_type(op) ||
      (dun_is(op, &dun_emitc_expression) && dun_property(op, DUN_EMITC_DO_NOT_INLINE)))
    return false;
  const DunStep *use = &steps[horizon(folding, position, step->latest)];
  if (next->writes != step->writes)
    return !step->lazy && use->touches == next->touches;
  return next->touches == step->touches || use->writes == next->writes;
}

// Compilers warn of `x < x` and `x |= x`, so the second of two such loads keeps its own variable.
static bool meets_itself(const DunOp *load, const DunUse *use) {
  const DunOp *user = dun_user(use);
  bool is_cast = dun_is(user, &dun_emitc_cast) && dun_has_one_use(dun_result(user, 0));
  if (is_cast) {
    use = dun_first_use(dun_result(user, 0));
    user = dun_user(use);
  }
  if (dun_operand_index(use) != 1 ||
      !(dun_is(user, &dun_emitc_cmp) || dun_is(user, &dun_emitc_bitwise_and) ||
        dun_is(user, &dun_emitc_bitwise_or)))
    return false;
  const DunOp *other = dun_definer(dun_operand(user, 0));
  if (is_cast && dun_is(other, &dun_emitc_cast))
    other = dun_definer(dun_operand(other, 0));
  return other && dun_is(other, &dun_emitc_load) && other != load &&
         dun_operand(other, 0) == dun_operand(load, 0);
}

// Whether a compiler may work a value out from its text alone, as it does `(double)(i - i)`.
static bool may_be_constant(const DunValue *value, unsigned depth) {
  const DunOp *op = dun_definer(value);
  if (!op || !dun_emitc_as_expression(op) || dun_is(op, &dun_emitc_load))
    return dun_is(op, &dun_emitc_constant) || dun_is(op, &dun_emitc_literal);
  if (!depth || !dun_is_float(dun_type_of(value)) || dun_is(op, &dun_emitc_conditional))
    return true;
  for (size_t i = 0; i < dun_operand_count(op); i++)
    if (!may_be_constant(dun_operand(op, i), depth - 1))
      return false;
  return true;
}

// GCC takes `0.0 - (double)i` and `-fabs(x) + 0.0` for negations, which give -0.0 in place of 0.0.
// It does so only within one expression, so what is summed with a zero keeps its variable.
static bool is_summed_with_zero(const DunOp *op) {
  enum { DEPTH = 4 };
  const DunUse *use = dun_first_use(dun_result(op, 0));
  if (!use || !dun_is_float(dun_result_type(op, 0)))
    return false;
  const DunOp *user = dun_user(use);
  if (!dun_is(user, &dun_emitc_add) && !dun_is(user, &dun_emitc_sub))
    return false;

  const DunValue *other = dun_operand(user, 1 - dun_operand_index(use));
  const DunOp *constant = dun_defined_by(other, &dun_emitc_constant);
  if (constant && dun_property(constant, 0)->kind == DUN_ATTR_FLOAT)
    return dun_float_value(dun_property(constant, 0)) == 0;
  return may_be_constant(other, DEPTH);
}

static void decide(DunFolding *folding, uint32_t position) {
  DunStep *step = &folding->steps.items[position];
  const DunOp *op = step->op;
  const DunStep *variable = dun_is(op, &dun_emitc_load) ? private_variable(folding, op) : NULL;
  bool unchanged = variable != NULL;
  for (size_t i = 0; i < dun_result_count(op); i++)
    DUN_EACH_USE (use, dun_result(op, i)) {
      Demand demand = demand_of(folding, position, use);
      uint32_t user = position_of(folding, dun_user(use));
      step->first_use = step->first_use ? DUN_MIN(step->first_use, user) : user;
      step->statement = DUN_MAX(step->statement, demand.statement);
      step->latest = DUN_MAX(step->latest, demand.latest);
      step->copies = (uint8_t)DUN_MIN(step->copies + demand.copies, 2);
      step->lazy |= demand.lazy;
      step->early |= demand.early;
      unchanged =
          unchanged && !meets_itself(op, use) && is_unchanged(folding, variable, position, demand);
    }
  if (dun_result_count(op) != 1)
    return;
  if (is_trivial(op) || dun_is_do_condition(op))
    step->folded = true;
  else if (step->early || step->latest > step->block_end)
    step->folded = false;
  else if (variable)
    step->folded = unchanged;
  else if (dun_is(op, &dun_emitc_expression) || dun_emitc_as_expression(op)) {
    step->folded = can_move(folding, position) && !is_summed_with_zero(op);
    folding->steps.items[step->statement].weight += step->folded;
  }
}

void dun_plan_folding(DunFolding *folding, const DunOp *function) {
  folding->steps.count = 0;
  number(folding, function);
  measure(folding);
  list_assignments(folding);
  for (uint32_t i = (uint32_t)folding->steps.count - 2; i > 0; i--)
    decide(folding, i);
}

void dun_folding_free(DunFolding *folding) {
  dun_free(folding->steps.items);
  dun_free(folding->assignments.items);
}
