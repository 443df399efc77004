// Converting scf. Each value that a region yields or carries becomes a variable.
#include "dunlin/dialects/arith.h"
#include "dunlin/dialects/memref.h"
#include "dunlin/dialects/scf.h"
#include "passes/emitc/lowering.h"

// What an op's terminators need of its conversion.
typedef struct Target {
  DunOp *statement;  // NULL if its one block was inlined
  DunValues results; // variables
  DunValues carried; // variables, for a loop
  DunValue *token;   // made when an exit first needs it
} Target;

static Target *new_target(DunConversion *conversion, const DunOp *op) {
  Target *target = dun_arena_allocate(&conversion->arena, sizeof *target);
  *dun_conversion_note(conversion, op) = target;
  return target;
}

static Target *owning_target(DunConversion *conversion) {
  return *dun_conversion_note(conversion, conversion->owner);
}

// ---- Variables ----

static DunValues results_of(DunConversion *conversion, const DunOp *op) {
  DunValue **results = dun_value_room(conversion, dun_result_count(op));
  for (size_t i = 0; i < dun_result_count(op); i++)
    results[i] = dun_result(op, i);
  return dun_values(results, dun_result_count(op));
}

static DunValues arguments_from(const DunBlock *block, size_t first) {
  size_t count = dun_argument_count(block) - first;
  return count ? dun_values(dun_arguments(block).items + first, count) : DUN_NO_VALUES;
}

static size_t part_count(DunConversion *conversion, const DunValue *old) {
  return dun_converted_types(conversion, dun_type_of(old), NULL).count;
}

// A variable for each part of each old value, named after it.
static DunValues declare(DunConversion *conversion, DunValues olds) {
  size_t count = 0;
  for (size_t i = 0; i < olds.count; i++)
    count += part_count(conversion, olds.items[i]);
  DunValue **variables = dun_value_room(conversion, count), **next = variables;
  for (size_t i = 0; i < olds.count; i++) {
    DunTerms types = dun_converted_types(conversion, dun_type_of(olds.items[i]), NULL);
    for (size_t j = 0; j < types.count; j++, next++) {
      *next = dun_gen_variable(conversion, types.items[j], NULL);
      dun_op_set_loc(dun_definer(*next), dun_gen_name(conversion, olds.items[i], j));
    }
  }
  return dun_values(variables, count);
}

// Loads the variables, as what stands for the old values.
static void load_into(DunConversion *conversion, DunValues olds, DunValues variables) {
  DunValue **loaded = dun_value_room(conversion, variables.count);
  for (size_t i = 0; i < variables.count; i++)
    loaded[i] = dun_gen_load(conversion, variables.items[i]);
  dun_gen_receive_all(conversion, olds, dun_values(loaded, variables.count));
}

// Every value was read before any of these writes, so they act at once. Only terminators write
// these variables, so one that is given what was read from it has that still.
static void assign_all(DunConversion *conversion, DunValues variables, DunValues values) {
  for (size_t i = 0; i < values.count; i++) {
    const DunOp *load = dun_defined_by(values.items[i], &dun_emitc_load);
    if (!load || dun_operand(load, 0) != variables.items[i])
      dun_gen_assign(conversion, variables.items[i], values.items[i]);
  }
}

static DunValues all_operands(DunConversion *conversion, const DunOp *op) {
  return dun_converted_operands(conversion, op, dun_all_operands(op));
}

static DunValues group_operands(DunConversion *conversion, const DunOp *op, size_t group) {
  return dun_converted_operands(conversion, op, dun_operand_group(op, group));
}

static Target *start_loop(DunConversion *conversion, DunOp *op, DunValues carried, size_t inits) {
  Target *target = new_target(conversion, op);
  target->results = target->carried = declare(conversion, carried);
  assign_all(conversion, target->carried, group_operands(conversion, op, inits));
  return target;
}

// ---- Statements ----

// Moves an old block's ops to the end of the block that was just entered, in place of its yield.
static void fill(DunConversion *conversion, DunBlock *old) {
  dun_erase(&conversion->rewriter, conversion->rewriter.before);
  dun_move_contents(conversion, old);
}

static void finish(DunConversion *conversion, DunOp *op, const Target *target) {
  dun_work_at(&conversion->rewriter, op);
  load_into(conversion, results_of(conversion, op), target->results);
}

static void convert_choice(DunConversion *conversion, DunOp *op) {
  Target *target = new_target(conversion, op);
  target->results = declare(conversion, results_of(conversion, op));
  bool is_if = dun_is(op, &dun_scf_if);
  target->statement =
      DUN_BUILD(&conversion->rewriter, is_if ? &dun_emitc_if : &dun_emitc_switch,
                .operands = all_operands(conversion, op), .properties = dun_properties(op),
                .region_count = dun_region_count(op));
  for (size_t i = 0; i < dun_region_count(op); i++)
    if (dun_body(op, i)) {
      dun_gen_enter(conversion, target->statement, i, DUN_NO_TERMS);
      fill(conversion, dun_body(op, i));
    }
  finish(conversion, op, target);
}

// An execute_region needs a scope of its own only if control may leave it other than at its end.
static void convert_scope(DunConversion *conversion, DunOp *op) {
  Target *target = new_target(conversion, op);
  DunBlock *entry = dun_body(op, 0);
  if (dun_is(op, &dun_scf_execute_region) && !dun_next_block(entry) && !dun_scf_token(op) &&
      dun_is(dun_last_op(entry), &dun_scf_yield)) {
    dun_move_contents(conversion, entry);
    return;
  }
  target->results = declare(conversion, results_of(conversion, op));
  target->statement = DUN_BUILD(&conversion->rewriter, &dun_emitc_block, .region_count = 1);
  dun_convert_arguments(conversion, entry);
  dun_move_blocks(&conversion->rewriter, dun_region(op, 0), dun_region(target->statement, 0), NULL);
  finish(conversion, op, target);
}

// ---- Counted loops ----

static void convert_for(DunConversion *conversion, DunOp *op) {
  DunBlock *body = dun_body(op, 0);
  Target *target = start_loop(conversion, op, arguments_from(body, 1), DUN_SCF_FOR_INITS);
  DunValues bounds = dun_converted_operands(conversion, op, dun_span(0, 3));
  target->statement = dun_gen_counted_loop(
      conversion,
      (DunCounter){bounds.items[0], bounds.items[1], bounds.items[2], dun_argument(body, 0),
                   dun_property(op, DUN_SCF_FOR_UNSIGNED) != NULL});
  load_into(conversion, arguments_from(body, 1), target->carried);
  fill(conversion, body);
  finish(conversion, op, target);
}

// ---- Concurrent loops ----

// OpenMP's name for what a region of scf.reduce does, or NULL. Integer sums may wrap, so they have
// none: C would not let its threads' shares overflow.
static const char *reduction_of(const DunRegion *region) {
  const DunBlock *block = dun_entry_block(region);
  const DunOp *op = dun_first_op(block), *end = dun_last_op(block);
  if (dun_next_op(op) != end || dun_operand_count(op) != 2 ||
      dun_definer(dun_operand(end, 0)) != op || dun_value_block(dun_operand(op, 0)) != block ||
      dun_value_block(dun_operand(op, 1)) != block || dun_operand(op, 0) == dun_operand(op, 1) ||
      !dun_is_float(dun_result_type(op, 0)) || !dun_emitc_supports(dun_result_type(op, 0)) ||
      dun_width(dun_result_type(op, 0)) < 32)
    return NULL;
  return dun_is(op, &dun_arith_addf) ? "+" : dun_is(op, &dun_arith_mulf) ? "*" : NULL;
}

// Only the outermost loop of a nest whose reductions OpenMP knows may be given to it.
static bool is_outermost_candidate(DunConversion *conversion, const DunOp *op) {
  const DunOp *outer = dun_lowering(conversion)->parallel, *end = dun_last_op(dun_body(op, 0));
  for (size_t i = 0; i < dun_result_count(op); i++)
    if (!reduction_of(dun_region(end, i)))
      return false;
  return !dun_lowering(conversion)->options->bare_metal && !(outer && dun_encloses(outer, op));
}

static bool changes_function_state(DunConversion *conversion, const DunOp *loop) {
  DUN_EACH_NESTED (op, loop) {
    DunText callee = dun_is(op, &dun_emitc_call_opaque)
                         ? dun_string_value(dun_property(op, DUN_EMITC_CALLEE))
                         : dun_text("");
    if (dun_text_is(callee, DUN_HOLD_SIGNAL) || dun_text_is(callee, DUN_FRAME_ALLOCATE) ||
        (dun_is(op, &dun_memref_alloca) && dun_needs_frame(conversion, op)))
      return true;
  }
  return false;
}

static void put_pragma(DunConversion *conversion, const DunOp *op, const Target *target) {
  DunBuffer text = {0};
  dun_put(&text, "#ifdef _OPENMP\n#pragma omp parallel for");
  for (size_t i = 0; i < dun_result_count(op); i++)
    dun_put_format(&text, " reduction(%s : {})",
                   reduction_of(dun_region(dun_last_op(dun_body(op, 0)), i)));
  dun_put(&text, "\n#endif");
  DunRewriter before = conversion->rewriter;
  dun_insert_before(&before, target->statement);
  DUN_BUILD(&before, &dun_emitc_verbatim, .operands = target->carried,
            .properties = DUN_TERMS(dun_string_attr(before.context, dun_buffer_text(&text))));
  dun_free(text.items);
}

// `bounds` has the lower bounds, then the upper, then the steps.
static void convert_concurrent(DunConversion *conversion, DunOp *op, DunValues bounds) {
  DunBlock *body = dun_body(op, 0);
  size_t rank = bounds.count / 3;
  bool is_candidate = rank && is_outermost_candidate(conversion, op);
  Target *target = start_loop(conversion, op, results_of(conversion, op), DUN_SCF_PARALLEL_INITS);
  for (size_t i = 0; i < rank; i++) {
    DunOp *loop = dun_gen_counted_loop(
        conversion, (DunCounter){bounds.items[i], bounds.items[rank + i],
                                 bounds.items[2 * rank + i], dun_argument(body, i)});
    target->statement = i ? target->statement : loop;
  }
  if (is_candidate)
    dun_lowering(conversion)->parallel = target->statement;
  if (is_candidate && !changes_function_state(conversion, op))
    put_pragma(conversion, op, target);
  dun_move_contents(conversion, body);
  finish(conversion, op, target);
}

static void convert_parallel(DunConversion *conversion, DunOp *op) {
  DunSpan bounds = dun_span(0, dun_operand_group(op, DUN_SCF_PARALLEL_INITS).first);
  convert_concurrent(conversion, op, dun_converted_operands(conversion, op, bounds));
}

static const char *forall_obstacle(DunConversion *conversion, const DunOp *op) {
  return dun_result_count(op) ? "it has tensors as outputs" : NULL;
}

static void convert_forall(DunConversion *conversion, DunOp *op) {
  DunValueVector bounds = {0};
  for (size_t i = DUN_SCF_FORALL_LOWER; i <= DUN_SCF_FORALL_STEP; i++)
    dun_gen_index_list(conversion, &bounds, op, i, i);
  convert_concurrent(conversion, op, DUN_VALUES_OF(bounds));
  dun_free(bounds.items);
}

static void convert_reduce(DunConversion *conversion, DunOp *op) {
  DunValue *const *next = owning_target(conversion)->carried.items;
  for (size_t i = 0; i < dun_region_count(op); i++) {
    DunBlock *block = dun_body(op, i);
    DunValues operand = dun_converted(conversion, dun_operand(op, i));
    Target *target = new_target(conversion, dun_last_op(block));
    target->carried = dun_values(next, operand.count);
    next += operand.count;
    load_into(conversion, dun_values(dun_arguments(block).items, 1), target->carried);
    dun_convert_to(conversion, dun_argument(block, 1), operand);
    dun_move_contents(conversion, block);
  }
}

static void convert_reduce_return(DunConversion *conversion, DunOp *op) {
  const Target *target = *dun_conversion_note(conversion, op);
  assign_all(conversion, target->carried, all_operands(conversion, op));
}

// ---- Other loops ----

static void enter_loop(DunConversion *conversion, Target *target, DunValues carried,
                       DunBlock *body) {
  target->statement = DUN_BUILD(&conversion->rewriter, &dun_emitc_loop, .region_count = 1);
  dun_gen_enter(conversion, target->statement, 0, DUN_NO_TERMS);
  load_into(conversion, carried, target->carried);
  fill(conversion, body);
}

static void convert_loop(DunConversion *conversion, DunOp *op) {
  DunValue *token = dun_scf_token(op);
  DunValues carried = arguments_from(dun_body(op, 0), token != NULL);
  Target *target = start_loop(conversion, op, carried, 0);
  target->results = declare(conversion, results_of(conversion, op));
  if (token)
    dun_convert_to(conversion, token, DUN_NO_VALUES);
  enter_loop(conversion, target, carried, dun_body(op, 0));
  finish(conversion, op, target);
}

// A result that is just a carried value shares its variables.
static DunValues while_results(DunConversion *conversion, const DunOp *op, DunValues carried) {
  const DunBlock *before = dun_body(op, DUN_SCF_WHILE_BEFORE);
  const DunOp *condition = dun_last_op(before);
  DunValues results = declare(conversion, results_of(conversion, op));
  DunValue **shared = (DunValue **)results.items;
  DunMap firsts = {0};
  for (size_t i = 0, first = 0; i < dun_argument_count(before); i++) {
    dun_map_at(&firsts, dun_argument(before, i))->number = first;
    first += part_count(conversion, dun_argument(before, i));
  }
  for (size_t i = 0; dun_is(condition, &dun_scf_condition) && i < dun_result_count(op); i++) {
    const DunValue *value = dun_operand(condition, i + 1);
    const DunMapEntry *first = dun_map_find(&firsts, value);
    for (size_t j = 0; first && j < part_count(conversion, value); j++)
      shared[j] = carried.items[first->number + j];
    shared += part_count(conversion, value);
    dun_map_remove(&firsts, value);
  }
  dun_map_free(&firsts);
  return results;
}

static void convert_while(DunConversion *conversion, DunOp *op) {
  DunBlock *before = dun_body(op, DUN_SCF_WHILE_BEFORE);
  Target *target = start_loop(conversion, op, dun_arguments(before), 0);
  target->results = while_results(conversion, op, target->carried);
  bool may_go_on = dun_is(dun_last_op(before), &dun_scf_condition);
  enter_loop(conversion, target, dun_arguments(before), before);
  if (may_go_on) // or else the second region is never reached, and goes with the old op
    dun_move_contents(conversion, dun_body(op, DUN_SCF_WHILE_AFTER));
  finish(conversion, op, target);
}

static void convert_condition(DunConversion *conversion, DunOp *op) {
  const Target *target = owning_target(conversion);
  const DunBlock *after = dun_body(conversion->owner, DUN_SCF_WHILE_AFTER);
  for (size_t i = 0; i < dun_argument_count(after); i++)
    dun_convert_to(conversion, dun_argument(after, i),
                   dun_converted(conversion, dun_operand(op, i + 1)));
  DunValues values = group_operands(conversion, op, DUN_SCF_CONDITION_ARGUMENTS);
  dun_gen_if(conversion,
             dun_gen_not(conversion, dun_converted_one(conversion, dun_operand(op, 0))));
  assign_all(conversion, target->results, values);
  DUN_BUILD(&conversion->rewriter, &dun_emitc_break, .region_count = 0);
  dun_erase(&conversion->rewriter, conversion->rewriter.before);
}

// ---- Terminators ----

static void convert_yield(DunConversion *conversion, DunOp *op) {
  const Target *target = owning_target(conversion);
  DunValues values = all_operands(conversion, op);
  if (!target->statement) {
    dun_convert_results(conversion, conversion->owner, values);
    return;
  }
  assign_all(conversion, target->carried.items ? target->carried : target->results, values);
  DUN_BUILD(&conversion->rewriter, &dun_emitc_yield, .region_count = 0);
}

static void convert_exit(DunConversion *conversion, DunOp *op) {
  Target *target = owning_target(conversion);
  bool repeats = dun_is(op, &dun_scf_continue);
  assign_all(conversion, repeats ? target->carried : target->results,
             group_operands(conversion, op, DUN_SCF_EXIT_VALUES));
  DunValue *token = NULL;
  if (dun_group_operand(op, DUN_SCF_EXIT_TOKEN)) {
    DunBlock *entry = dun_body(target->statement, 0);
    if (!target->token)
      target->token = dun_block_add_argument(entry, dun_operand_type(op, 0), dun_op_loc(op));
    token = target->token;
  }
  DUN_BUILD(&conversion->rewriter, repeats ? &dun_emitc_continue : &dun_emitc_break,
            .operands = dun_values(&token, token != NULL));
}

const DunEmitCRule dun_control_rules[] = {
    {&dun_scf_if, {convert_choice}},
    {&dun_scf_index_switch, {convert_choice}},
    {&dun_scf_execute_region, {convert_scope}},
    {&dun_memref_alloca_scope, {convert_scope}},
    {&dun_scf_for, {convert_for}},
    {&dun_scf_parallel, {convert_parallel}},
    {&dun_scf_forall, {convert_forall, forall_obstacle}},
    {&dun_scf_reduce, {convert_reduce}},
    {&dun_scf_reduce_return, {convert_reduce_return}},
    {&dun_scf_forall_in_parallel, {dun_convert_to_nothing}},
    {&dun_scf_loop, {convert_loop}},
    {&dun_scf_while, {convert_while}},
    {&dun_scf_condition, {convert_condition}},
    {&dun_scf_yield, {convert_yield}},
    {&dun_memref_alloca_scope_return, {convert_yield}},
    {&dun_scf_break, {convert_exit}},
    {&dun_scf_continue, {convert_exit}},
    {NULL},
};
