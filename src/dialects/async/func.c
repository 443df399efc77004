// async.func, async.return and async.call.
#include "dialects/async/common.h"

#include "dunlin/dialects/func.h"
#include "dunlin/text/function.h"

static DunTerms results_of(const DunOp *function) {
  return dun_results_of(dun_property(function, DUN_FUNCTION_TYPE));
}

static bool verify_function(const DunOp *op) {
  DunTerms results = results_of(op);
  if (results.count == 0)
    return dun_op_error(op, "needs at least one result");
  for (size_t i = 0; i < results.count; i++) {
    const DunConstraint *allowed = i == 0 ? &dun_async_is_future : &dun_async_is_value;
    if (!dun_satisfies(results.items[i], allowed))
      return dun_op_error(op, "needs %s as result %zu, not %s", allowed->summary, i,
                          dun_spell(results.items[i]));
  }
  return true;
}

const DunOpDef dun_async_func = {
    .name = "async.func",
    .summary = "Defines a function whose caller goes on once it has to wait",
    .properties = DUN_PROPERTIES(DUN_FUNCTION_PROPERTIES,
                                 {"sym_visibility", &dun_string_property, DUN_OPTIONAL}),
    .regions = DUN_REGIONS({"body"}),
    .traits = DUN_ISOLATED | DUN_SYMBOL,
    .parse = dun_parse_function,
    .print = dun_print_function,
    .default_dialect = "async",
    .verify = verify_function,
    .interfaces = DUN_IMPLEMENTS({&dun_function_interface, &(const DunFunction){NULL}}),
};

static bool verify_return(const DunOp *op) {
  return dun_verify_payloads(op, results_of(dun_parent(op)), "the function's result list");
}

const DunOpDef dun_async_return = {
    .name = "async.return",
    .summary = "Ends an async.func, and makes its results ready",
    .operands = DUN_GROUPS({"operands", NULL, DUN_VARIADIC}),
    .traits = DUN_PURE | DUN_TERMINATOR,
    .parents = DUN_OPS(&dun_async_func),
    .syntax = "$attrs{ $operands : $type(operands)}",
    .verify = verify_return,
};

static bool verify_callee(const DunOp *op, DunSymbols *symbols) {
  return dun_verify_call_types(op, dun_all_operands(op),
                               dun_callee_type(op, symbols, &dun_async_func));
}

// The callee starts at once, and the caller goes on when it first waits.
static bool run_call(DunRun *run, const DunOp *op) {
  if (run->stage == DUN_TASK_STARTED)
    return dun_call(run, dun_run_symbol(run, dun_property(op, DUN_CALL_CALLEE)),
                    dun_all_operands(op));
  if (run->stage == DUN_TASK_ENDED)
    return dun_settle_futures(run, op, false);
  dun_make_futures(run, op);
  dun_fork(run, true);
  return true;
}

const DunOpDef dun_async_call = {
    .name = "async.call",
    .summary = "Starts an async.func",
    .operands = DUN_GROUPS({"operands", NULL, DUN_VARIADIC}),
    .results = DUN_GROUPS({"results", &dun_async_is_future, DUN_VARIADIC}),
    .properties = DUN_PROPERTIES({"callee", &dun_flat_symbol_property},
                                 {"arg_attrs", &dun_dictionaries_property, DUN_OPTIONAL},
                                 {"res_attrs", &dun_dictionaries_property, DUN_OPTIONAL}),
    .syntax = " $callee($operands)$attrs : $signature(operands, results)",
    .interfaces = DUN_IMPLEMENTS(
        {&dun_call_interface, &(const DunCall){DUN_CALL_CALLEE, 0}},
        {&dun_symbol_user_interface, &(const DunSymbolUser){verify_callee}},
        {&dun_meaning_interface, &(const DunMeaning){.run = run_call, .sees_flaws = true}}),
};
