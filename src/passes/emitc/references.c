// Counting the references to async's tokens, values and groups, so that the C frees them.
//
// Each signal that a function defines has a slot in an array of the function's. The slot holds one
// reference, until the signal is defined again or the function returns, so it does not matter which
// way control goes between the two. A function borrows the signals that it is given, and its caller
// owns those that it returns. A task owns those that it is started with.
#include "dunlin/dialects/async.h"
#include "dunlin/dialects/builtin.h"
#include "dunlin/dialects/scf.h"
#include "passes/emitc/lowering.h"

typedef struct Counting {
  DunConversion *conversion;
  DunType pointer; // what a signal converts to
  DunValue *slots; // the array; its length is settled last
  int64_t length;
  DunValueVector signals; // those at hand
  DunOpVector returns;
} Counting;

static void pick_signals(Counting *self, DunValues values) {
  self->signals.count = 0;
  for (size_t i = 0; i < values.count; i++)
    if (dun_is_signal(dun_type_of(values.items[i])))
      DUN_PUSH(&self->signals, values.items[i]);
}

static DunValue *pointer_to(Counting *self, DunValue *signal) {
  return DUN_BUILD_VALUE(&self->conversion->rewriter, &dun_builtin_unrealized_conversion_cast,
                         .operands = DUN_VALUES(signal), .types = DUN_TERMS(self->pointer));
}

static DunValue *number(Counting *self, int64_t value) {
  return dun_gen_literal(self->conversion, dun_gen_index_type(self->conversion), "%lld",
                         (long long)value);
}

// Takes a reference to each signal at hand.
static void keep(Counting *self) {
  for (size_t i = 0; i < self->signals.count; i++)
    dun_gen_call(self->conversion, "dunlin_keep", NULL,
                 DUN_VALUES(pointer_to(self, self->signals.items[i])));
}

// Gives each a slot. One slot's old signal may be another's new one, so all are kept first.
static void hold(Counting *self, bool is_owned) {
  if (!is_owned)
    keep(self);
  for (size_t i = 0; i < self->signals.count; i++) {
    DunValue *slot = number(self, self->length++),
             *signal = pointer_to(self, self->signals.items[i]);
    dun_gen_call(self->conversion, DUN_HOLD_SIGNAL, NULL, DUN_VALUES(self->slots, slot, signal));
  }
}

static bool gives_references(const DunOp *op) {
  return dun_op_methods(op, &dun_call_interface) || dun_is(op, &dun_async_runtime_create) ||
         dun_is(op, &dun_async_runtime_create_group) || dun_is(op, &dun_async_create_group);
}

static void count_operands(Counting *self, const DunOp *function, DunOp *op) {
  bool returns = dun_returns_from(op, function);
  // What a reduction has so far must outlast the run of the body that made it.
  bool reduces = dun_is(op, &dun_scf_reduce_return);
  if (returns)
    DUN_PUSH(&self->returns, op);
  if (!returns && !reduces && !dun_emitc_hint(op, DUN_SPAWN_HINT))
    return;
  self->signals.count = 0;
  dun_collect_operands(&self->signals, op, dun_all_operands(op));
  pick_signals(self, DUN_VALUES_OF(self->signals));
  dun_work_at(&self->conversion->rewriter, op);
  if (reduces)
    hold(self, false);
  else
    keep(self);
}

static void count_results(Counting *self, DunOp *op) {
  self->signals.count = 0;
  dun_collect_results(&self->signals, op);
  pick_signals(self, DUN_VALUES_OF(self->signals));
  dun_work_at(&self->conversion->rewriter, op);
  dun_insert_after(&self->conversion->rewriter, op);
  hold(self, gives_references(op));
}

static void count_arguments(Counting *self, const DunOp *function, DunBlock *block) {
  bool are_given = block == dun_body(function, 0);
  if (are_given && !dun_emitc_hint(function, DUN_TASK_HINT))
    return;
  pick_signals(self, dun_arguments(block));
  dun_insert_at_start(&self->conversion->rewriter, block);
  hold(self, are_given);
}

static void declare_slots(Counting *self, DunOp *function) {
  DunConversion *conversion = self->conversion;
  dun_work_at(&conversion->rewriter, function);
  dun_insert_at_start(&conversion->rewriter, dun_body(function, 0));
  conversion->rewriter.loc = dun_gen_named(conversion, "signals");
  DunValue *slots =
      dun_gen_variable(conversion, dun_emitc_array_of(DUN_INTS(self->length), self->pointer),
                       dun_emitc_text_attr(self->pointer->context, dun_text("{NULL}")));
  dun_replace_uses(&conversion->rewriter, self->slots, slots);
  for (size_t i = 0; i < self->returns.count; i++) {
    dun_work_at(&conversion->rewriter, self->returns.items[i]);
    dun_gen_call(conversion, "dunlin_drop_all", NULL,
                 DUN_VALUES(slots, number(self, self->length)));
  }
}

static void count_in_function(Counting *self, DunOp *function) {
  DunOpVector ops = {0};
  for (DunOp *op = function; op; op = dun_walk_function(function, op))
    DUN_PUSH(&ops, op);
  self->length = 0;
  self->returns.count = 0;
  for (size_t i = 0; i < ops.count; i++) {
    DunOp *op = ops.items[i];
    count_operands(self, function, op);
    count_results(self, op);
    if (op == function || !dun_has_trait(op, DUN_ISOLATED))
      DUN_EACH_REGION (region, op)
        DUN_EACH_BLOCK (block, region)
          count_arguments(self, function, block);
  }
  if (self->length)
    declare_slots(self, function);
  dun_free(ops.items);
}

void dun_count_references(DunLowering *lowering) {
  Counting self = {&lowering->conversion, dun_gen_signal_type(&lowering->conversion)};
  self.slots = dun_placeholder_create(self.pointer, dun_unknown_loc());
  DUN_EACH_OP (op, dun_body(lowering->module, 0))
    if (dun_op_methods(op, &dun_function_interface) && dun_body(op, 0))
      count_in_function(&self, op);
  dun_placeholder_destroy(self.slots);
  dun_free(self.signals.items);
  dun_free(self.returns.items);
}
