// Converting functions, calls and returns. Several results travel in a struct.
#include "c/identifiers.h"
#include "dunlin/analysis/flow.h"
#include "dunlin/dialects/builtin.h"
#include "dunlin/dialects/func.h"
#include "dunlin/dialects/scf.h"
#include "passes/emitc/lowering.h"

static DunType type_of_function(const DunOp *function) {
  return dun_property(function, DUN_FUNCTION_TYPE);
}

// After the preparation, a @main with a body has the arguments of C's.
static bool is_main(const DunOp *function) {
  return dun_text_is(dun_string_value(dun_symbol_name(function)), "main") &&
         dun_visibility(function) == DUN_PUBLIC &&
         dun_results_of(type_of_function(function)).count == 0;
}

// A declaration of something in C's library, whose header has the true prototype.
static bool is_from_library(const DunOp *function) {
  return !dun_body(function, 0) && !dun_emitc_hint(function, DUN_DEFINED_HINT) &&
         dun_header_of(dun_op_context(function), dun_string_value(dun_symbol_name(function)));
}

// The one C type for some old ones; NULL if they have no parts.
static DunType packed_type(DunConversion *conversion, DunTerms old, DunTerms *parts) {
  DunTermVector types = {0};
  dun_convert_types(conversion, old, &types);
  *parts = DUN_NO_TERMS;
  if (types.count)
    *parts =
        dun_terms(dun_arena_copy(&conversion->arena, types.items, types.count * sizeof(DunType)),
                  types.count);
  dun_free(types.items);
  return parts->count ? dun_gen_tuple_type(conversion, *parts) : NULL;
}

// ---- Functions ----

static const char *function_obstacle(DunConversion *conversion, const DunOp *function) {
  if (conversion->owner != dun_lowering(conversion)->module)
    return "it is not at the top of the module";
  DunTermVector types = {0};
  const char *obstacle =
      dun_convert_types(conversion, dun_children(type_of_function(function)), &types);
  dun_free(types.items);
  return obstacle;
}

// The hint for each pointer whose memref is known to have no alias; NULL if there is none.
static DunAttr argument_hints(DunConversion *conversion, const DunOp *op, size_t count) {
  DunContext *context = dun_op_context(op);
  DunAttr old = dun_property(op, DUN_ARGUMENT_ATTRS);
  if (!old)
    return NULL;
  DunAttr none = dun_dictionary_attr(context, NULL, 0);
  DunAttr hint =
      dun_dictionary_with(none, dun_name(context, DUN_EMITC_RESTRICT), dun_unit_attr(context));
  DunAttr *hints = dun_arena_allocate(&conversion->arena, (count + 1) * sizeof *hints);
  bool any = false;
  for (size_t i = 0, next = 0; i < old->count; i++) {
    DunTerms parts = dun_converted_types(conversion, dun_child(type_of_function(op), i), NULL);
    bool alone = dun_dictionary_find(dun_child(old, i), dun_text(DUN_EMITC_RESTRICT)) ||
                 dun_dictionary_find(dun_child(old, i), dun_text("llvm.noalias"));
    for (size_t j = 0; j < parts.count; j++)
      hints[next++] = alone && j == 0 && dun_emitc_is_pointer(parts.items[0]) ? hint : none;
    any |= alone;
  }
  return any ? dun_array_attr(context, dun_terms(hints, count)) : NULL;
}

// A task's arguments come in a struct, through one pointer.
static void unpack_task(DunConversion *conversion, DunBlock *entry, DunValues olds) {
  DunTermVector types = {0};
  dun_collect_types(&types, olds);
  DunTerms parts;
  DunType packed = packed_type(conversion, DUN_TERMS_OF(types), &parts);
  dun_free(types.items);
  DunValue *data = dun_block_add_argument(entry, dun_gen_void_pointer(conversion),
                                          dun_gen_named(conversion, "data"));
  dun_insert_at_start(&conversion->rewriter, entry);
  conversion->rewriter.loc = dun_gen_named(conversion, "captured");
  if (!packed)
    return;
  DunValue *pointer = dun_gen_cast(conversion, data, dun_emitc_pointer_to(packed));
  conversion->home = entry;
  DunValue *place = dun_gen_element(conversion, pointer, dun_gen_index(conversion, 0));
  dun_gen_receive_all(conversion, olds, dun_gen_unpack(conversion, place, parts));
}

static void convert_body(DunConversion *conversion, DunOp *op, DunOp *function) {
  DunBlock *entry = dun_body(op, 0);
  size_t count = dun_argument_count(entry);
  DunValue **olds = dun_value_room(conversion, count);
  for (size_t i = 0; i < count; i++)
    olds[i] = dun_argument(entry, i);
  dun_move_blocks(&conversion->rewriter, dun_region(op, 0), dun_region(function, 0), NULL);
  if (dun_emitc_hint(op, DUN_TASK_HINT)) {
    dun_retire_arguments(conversion, entry);
    unpack_task(conversion, entry, dun_values(olds, count));
    return;
  }
  dun_convert_arguments(conversion, entry);
  for (size_t i = 0; i < count; i++)
    dun_gen_receive(conversion, olds[i], dun_converted(conversion, olds[i]));
}

static void convert_function(DunConversion *conversion, DunOp *op) {
  if (is_from_library(op) || dun_is_utility(conversion, op))
    return;
  DunContext *context = dun_op_context(op);
  DunTerms results;
  DunType result = packed_type(conversion, dun_results_of(type_of_function(op)), &results);
  DunTermVector types = {0};
  if (dun_emitc_hint(op, DUN_TASK_HINT))
    DUN_PUSH(&types, dun_gen_void_pointer(conversion));
  else
    dun_convert_types(conversion, dun_inputs_of(type_of_function(op)), &types);
  DunTerms inputs = DUN_TERMS_OF(types);
  if (is_main(op))
    result = dun_gen_named_type(conversion, "int");
  bool is_private = dun_visibility(op) != DUN_PUBLIC, is_static = is_private && dun_body(op, 0);
  DunOp *function = DUN_BUILD(
      &conversion->rewriter, &dun_emitc_func,
      .properties = DUN_TERMS(
          dun_symbol_name(op),
          dun_function_type(context, inputs, dun_terms(&result, result != NULL)),
          argument_hints(conversion, op, inputs.count), NULL,
          is_static ? dun_array_attr(context, DUN_TERMS(dun_name(context, "static"))) : NULL));
  dun_free(types.items);
  if (is_private)
    dun_op_set_visibility(function, DUN_PRIVATE);
  if (!dun_body(op, 0))
    return;
  dun_map_add(&dun_lowering(conversion)->made, function);
  dun_lowering(conversion)->bounds.count = 0;
  dun_gen_hint(op, DUN_DEFINED_HINT, dun_unit_attr(context));
  convert_body(conversion, op, function);
}

bool dun_returns_from(const DunOp *op, const DunOp *function) {
  if (!dun_has_trait(op, DUN_TERMINATOR) || dun_successor_count(op))
    return false;
  const DunOp *target = dun_exit_target(op);
  return (target ? target : dun_parent(op)) == function;
}

static void convert_return(DunConversion *conversion, DunOp *op) {
  DunValues values = dun_converted_operands(conversion, op, dun_all_operands(op));
  DunValue *result = values.count == 1 ? values.items[0] : NULL;
  if (is_main(conversion->owner)) {
    result = dun_gen_literal(conversion, dun_gen_named_type(conversion, "int"), "0");
  } else if (values.count > 1) {
    DunTerms parts;
    DunType type =
        packed_type(conversion, dun_results_of(type_of_function(conversion->owner)), &parts);
    DunValue *variable = dun_gen_variable(conversion, type, NULL);
    dun_op_set_loc(dun_definer(variable), dun_gen_named(conversion, "results"));
    dun_gen_pack(conversion, variable, values);
    result = dun_gen_load(conversion, variable);
  }
  DUN_BUILD(&conversion->rewriter,
            dun_is(dun_parent(op), &dun_emitc_func) ? &dun_emitc_return : &dun_emitc_early_return,
            .operands = dun_values(&result, result != NULL));
}

// ---- Calls ----

static const DunOp *callee_of(DunConversion *conversion, const DunOp *op) {
  DunLowering *lowering = dun_lowering(conversion);
  return dun_symbol_in(&lowering->symbols, lowering->module, dun_child(dun_property(op, 0), 0));
}

static void receive_results(DunConversion *conversion, DunOp *op, DunValue *result,
                            DunTerms parts) {
  DunValueVector olds = {0};
  dun_collect_results(&olds, op);
  DunValues values = dun_values(&result, parts.count);
  if (parts.count > 1) {
    DunValue *variable = dun_gen_spill(conversion, result);
    dun_op_set_loc(dun_definer(variable), dun_gen_named(conversion, "returned"));
    values = dun_gen_unpack(conversion, variable, parts);
  }
  dun_gen_receive_all(conversion, DUN_VALUES_OF(olds), values);
  dun_free(olds.items);
}

// Pointers go as `void *`, which suits whatever the library takes.
static DunValue *call_library(DunConversion *conversion, const DunOp *callee, DunValues arguments,
                              DunType type) {
  DunValue **passed = dun_value_room(conversion, arguments.count);
  for (size_t i = 0; i < arguments.count; i++)
    passed[i] = dun_emitc_is_pointer(dun_type_of(arguments.items[i]))
                    ? dun_gen_cast(conversion, arguments.items[i], dun_gen_void_pointer(conversion))
                    : arguments.items[i];
  bool gives_pointer = type && dun_emitc_is_pointer(type);
  DunValue *result = dun_gen_call(conversion, dun_c_string(dun_symbol_name(callee)),
                                  gives_pointer ? dun_gen_void_pointer(conversion) : type,
                                  dun_values(passed, arguments.count));
  return gives_pointer ? dun_gen_cast(conversion, result, type) : result;
}

static DunValue *function_value(DunConversion *conversion, const DunOp *function, DunType type) {
  DunValue *value =
      dun_gen_literal(conversion, type, "%s", dun_c_string(dun_symbol_name(function)));
  dun_map_add(&dun_lowering(conversion)->pointed_to, dun_symbol_name(function));
  if (!is_from_library(function))
    dun_gen_hint(dun_definer(value), DUN_EMITC_SYMBOL, dun_symbol_attr(dun_symbol_name(function)));
  return value;
}

static void spawn(DunConversion *conversion, const DunOp *op, const DunOp *task,
                  DunValues arguments) {
  DunTerms parts;
  DunType type = packed_type(conversion, dun_inputs_of(type_of_function(task)), &parts);
  DunValue *packed = dun_gen_variable(conversion, type, NULL);
  dun_op_set_loc(dun_definer(packed), dun_gen_named(conversion, "captured"));
  dun_gen_pack(conversion, packed, arguments);
  DunValue *function =
      function_value(conversion, task, dun_gen_named_type(conversion, "dunlin_task"));
  DunValue *address = dun_gen_address(conversion, packed),
           *size = dun_gen_size_of(conversion, type);
  dun_gen_call(conversion, "dunlin_spawn", NULL,
               DUN_VALUES(function, address, size,
                          dun_gen_number(conversion, dun_emitc_hint(op, DUN_SPAWN_HINT))));
}

static const char *callee_obstacle(DunConversion *conversion, const DunOp *op) {
  const DunOp *callee = callee_of(conversion, op);
  if (!callee || dun_table_of(dun_lowering(conversion), op) != dun_lowering(conversion)->module)
    return "it is inside a nested symbol table";

  if (dun_is(op, &dun_func_constant) && dun_is_utility(conversion, callee))
    return "a runner utility can only be called";
  DunTerms parts;
  if (is_from_library(callee) &&
      packed_type(conversion, dun_results_of(type_of_function(callee)), &parts) && parts.count > 1)
    return "no function of C's library has several results";
  return NULL;
}

static void convert_call(DunConversion *conversion, DunOp *op) {
  bool is_direct = dun_is(op, &dun_func_call);
  const DunOp *callee = is_direct ? callee_of(conversion, op) : NULL;
  if (callee && dun_is_utility(conversion, callee)) {
    dun_gen_utility(conversion, op, callee);
    return;
  }
  DunValues arguments = dun_converted_operands(conversion, op, dun_all_operands(op));
  if (callee && dun_emitc_hint(op, DUN_SPAWN_HINT)) {
    spawn(conversion, op, callee, arguments);
    return;
  }
  DunTerms parts;
  DunType type = packed_type(
      conversion, dun_results_of(callee ? type_of_function(callee) : dun_operand_type(op, 0)),
      &parts);
  DunValue *result = NULL;
  if (callee && is_from_library(callee)) {
    result = call_library(conversion, callee, arguments, type);
  } else {
    DunOp *call =
        DUN_BUILD(&conversion->rewriter, is_direct ? &dun_emitc_call : &dun_emitc_call_indirect,
                  .operands = arguments, .types = dun_terms(&type, type != NULL),
                  .properties = dun_terms(dun_properties(op).items, is_direct));
    result = type ? dun_result(call, 0) : NULL;
  }
  receive_results(conversion, op, result, parts);
}

static void convert_constant(DunConversion *conversion, DunOp *op) {
  DunType type = dun_converted_types(conversion, dun_result_type(op, 0), NULL).items[0];
  dun_convert_to_one(conversion, dun_result(op, 0),
                     function_value(conversion, callee_of(conversion, op), type));
}

// ---- Casts between dialects ----

static bool has_equal_parts(DunConversion *conversion, const DunOp *op) {
  DunTermVector from = {0}, to = {0};
  for (size_t i = 0; i < dun_operand_count(op); i++)
    dun_convert_types(conversion, DUN_TERMS(dun_operand_type(op, i)), &from);
  for (size_t i = 0; i < dun_result_count(op); i++)
    dun_convert_types(conversion, DUN_TERMS(dun_result_type(op, i)), &to);
  bool equal = from.count == to.count;
  for (size_t i = 0; equal && i < to.count; i++)
    equal = from.items[i] == to.items[i] || dun_gen_can_join(from.items[i], to.items[i]);
  dun_free(from.items);
  dun_free(to.items);
  return equal;
}

static const char *cast_obstacle(DunConversion *conversion, const DunOp *op) {
  return has_equal_parts(conversion, op) ? NULL : "its two sides differ in C";
}

static void convert_cast(DunConversion *conversion, DunOp *op) {
  DunValues from = dun_converted_operands(conversion, op, dun_all_operands(op));
  DunValue **to = dun_value_room(conversion, from.count);
  for (size_t i = 0, next = 0; i < dun_result_count(op); i++) {
    DunTerms types = dun_converted_types(conversion, dun_result_type(op, i), NULL);
    for (size_t j = 0; j < types.count; j++, next++)
      to[next] = dun_gen_cast(conversion, from.items[next], types.items[j]);
  }
  dun_convert_results(conversion, op, dun_values(to, from.count));
}

const DunEmitCRule dun_function_rules[] = {
    {&dun_func_func, {convert_function, function_obstacle}},
    {&dun_func_return, {convert_return}},
    {&dun_scf_return, {convert_return}},
    {&dun_emitc_early_return, {convert_return}},
    {&dun_func_call, {convert_call, callee_obstacle}},
    {&dun_func_call_indirect, {convert_call}},
    {&dun_func_constant, {convert_constant, callee_obstacle}},
    {&dun_builtin_unrealized_conversion_cast, {convert_cast, cast_obstacle}},
    {NULL},
};
