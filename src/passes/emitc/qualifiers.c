// Finding the pointer arguments that may be `restrict` or `const`.
#include "dunlin/dialects/builtin.h"
#include "dunlin/dialects/func.h"
#include "dunlin/dialects/memref.h"
#include "passes/emitc/lowering.h"

static void hint_arguments(DunOp *function, const bool *chosen, const char *hint) {
  DunContext *context = dun_op_context(function);
  DunAttr old = dun_property(function, DUN_ARGUMENT_ATTRS);
  DunTermVector attrs = {0};
  bool any = false;
  for (size_t i = 0; i < dun_argument_count(dun_body(function, 0)); i++) {
    DunAttr own = old ? dun_child(old, i) : dun_dictionary_attr(context, NULL, 0);
    if (chosen[i])
      own = dun_dictionary_with(own, dun_name(context, hint), dun_unit_attr(context));
    any |= chosen[i];
    DUN_PUSH(&attrs, own);
  }
  if (any)
    dun_op_set_property(function, DUN_ARGUMENT_ATTRS, dun_array_attr(context, DUN_TERMS_OF(attrs)));
  dun_free(attrs.items);
}

// ---- restrict, before the conversion ----

// The allocation or the function's argument that a memref is a view of; NULL if it is not known.
static const DunValue *origin_of(const DunValue *memref) {
  enum { LONGEST_CHAIN = 64 };
  for (size_t i = 0; i < LONGEST_CHAIN; i++) {
    const DunOp *op = dun_definer(memref);
    if (!op) {
      const DunBlock *block = dun_value_block(memref);
      return dun_is(dun_block_op(block), &dun_func_func) && !dun_previous_block(block) ? memref
                                                                                       : NULL;
    }
    const DunView *view = dun_op_methods(op, &dun_view_interface);
    if (!view || dun_value_index(memref) != 0)
      return dun_is(op, &dun_memref_alloc) || dun_is(op, &dun_memref_alloca) ||
                     dun_is(op, &dun_memref_get_global)
                 ? memref
                 : NULL;
    memref = dun_operand(op, view->source);
  }
  return NULL;
}

// An argument stays alone if it is memory that the caller made, and passes in no other way.
static void weigh_call(const DunOp *call, bool *alone) {
  DunMap uses = {0};
  bool all_known = true;
  for (size_t i = 0; i < dun_operand_count(call); i++) {
    DunType type = dun_operand_type(call, i);
    const DunValue *origin = dun_is_memref(type) ? origin_of(dun_operand(call, i)) : NULL;
    if (origin)
      dun_map_at(&uses, origin)->number++;
    all_known &= origin || dun_is_scalar(type) || dun_is_vector(type);
  }
  for (size_t i = 0; i < dun_operand_count(call); i++) {
    const DunValue *origin =
        dun_is_memref(dun_operand_type(call, i)) ? origin_of(dun_operand(call, i)) : NULL;
    alone[i] &= all_known && origin && dun_map_find(&uses, origin)->number == 1 &&
                dun_definer(origin) && !dun_defined_by(origin, &dun_memref_get_global);
  }
  dun_map_free(&uses);
}

// Whether an op hands a memref to C that is not in sight, which may keep a pointer to it.
static bool lends_memory(DunLowering *lowering, const DunOp *op) {
  bool has_memref = false;
  for (size_t i = 0; i < dun_operand_count(op); i++)
    has_memref |= dun_is_memref(dun_operand_type(op, i));
  if (!has_memref || !dun_is(op, &dun_func_call))
    return has_memref && (dun_is(op, &dun_func_call_indirect) ||
                          dun_is(op, &dun_builtin_unrealized_conversion_cast));
  const DunOp *callee = dun_referent(lowering, op);
  return !callee || (!dun_body(callee, 0) && !dun_is_utility(&lowering->conversion, callee));
}

void dun_hint_restrict(DunLowering *lowering) {
  if (lowering->stores_pointers)
    return;
  DUN_EACH_NESTED (op, lowering->module)
    if (lends_memory(lowering, op))
      return;
  DunMap flags = {0}; // for each private function that is called, one for each argument
  DunArena arena = {0};
  DUN_EACH_NESTED (op, lowering->module) {
    if (!dun_is(op, &dun_func_call) && !dun_is(op, &dun_func_constant))
      continue;
    const DunOp *callee = dun_referent(lowering, op);
    if (!callee || dun_visibility(callee) == DUN_PUBLIC || !dun_body(callee, 0))
      continue;
    size_t count = dun_argument_count(dun_body(callee, 0));
    DunMapEntry *entry = dun_map_at(&flags, callee);
    if (!entry->pointer)
      entry->pointer = memset(dun_arena_allocate(&arena, count + 1), true, count);
    if (dun_is(op, &dun_func_call) && !dun_emitc_hint(op, DUN_SPAWN_HINT))
      weigh_call(op, entry->pointer);
    else
      memset(entry->pointer, false, count);
  }
  DUN_EACH_OP (op, dun_body(lowering->module, 0))
    if (dun_map_get(&flags, op))
      hint_arguments(op, dun_map_get(&flags, op), DUN_EMITC_RESTRICT);
  dun_map_free(&flags);
  dun_arena_free(&arena);
}

// ---- const, after it ----

static bool is_only_read(const DunValue *pointer) {
  if (!dun_emitc_is_pointer(dun_type_of(pointer)) ||
      !dun_is_scalar(dun_child(dun_type_of(pointer), 0)) || !dun_is_used(pointer))
    return false;
  DUN_EACH_USE (use, pointer) {
    if (!dun_is(dun_user(use), &dun_emitc_subscript))
      return false;
    DUN_EACH_USE (access, dun_result(dun_user(use), 0))
      if (!dun_is(dun_user(access), &dun_emitc_load))
        return false;
  }
  return true;
}

void dun_hint_const(DunOp *function) {
  const DunBlock *entry = dun_body(function, 0);
  bool *chosen = dun_allocate_zeroed(dun_argument_count(entry) + 1, sizeof *chosen);
  for (size_t i = 0; i < dun_argument_count(entry); i++)
    chosen[i] = is_only_read(dun_argument(entry, i));
  hint_arguments(function, chosen, DUN_EMITC_CONST);
  dun_free(chosen);
}
