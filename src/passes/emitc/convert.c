// The conversion to emitc, with the steps before and after its rules.
#include "dunlin/dialects/affine.h"
#include "dunlin/dialects/arith.h"
#include "dunlin/dialects/async.h"
#include "dunlin/dialects/builtin.h"
#include "dunlin/dialects/dataflow.h"
#include "dunlin/dialects/func.h"
#include "dunlin/dialects/memref.h"
#include "dunlin/passes/affine.h"
#include "dunlin/passes/scf.h"
#include "dunlin/rewrite/greedy.h"
#include "dunlin/rewrite/mend.h"
#include "passes/emitc/lowering.h"

static void make_common_terms(DunLowering *lowering) {
  DunContext *context = lowering->context;
  for (size_t is_unsigned = 0; is_unsigned < 2; is_unsigned++) {
    lowering->integers[0][is_unsigned] = dun_bool_type(context);
    for (size_t size = 1; size < DUN_INTEGER_SIZES - 1; size++)
      lowering->integers[size][is_unsigned] =
          dun_integer_type(context, 4U << size, is_unsigned ? DUN_UNSIGNED : DUN_SIGNLESS);
    lowering->integers[DUN_INTEGER_SIZES - 1][is_unsigned] =
        dun_emitc_named_type(context, is_unsigned ? "dunlin_u128" : "dunlin_i128");
  }
  DunEntry pure = {dun_name(context, DUN_EMITC_PURE), dun_unit_attr(context)};
  lowering->pure = dun_dictionary_attr(context, &pure, 1);
}

// ---- Before the rules ----

static bool converts_tasks(const DunLowering *lowering) {
  return dun_selects(lowering, "async") && dun_selects(lowering, "func");
}

// A task cannot capture the variables that memory becomes, so memory waits while a task stays.
static bool must_keep_memory(const DunLowering *lowering) {
  if (!dun_selects(lowering, "memref") || converts_tasks(lowering))
    return false;
  DUN_EACH_NESTED (op, lowering->module)
    if (dun_is(op, &dun_async_execute) || dun_is(op, &dun_async_func)) {
      dun_emit(dun_diagnose_op(op, DUN_WARNING,
                               "must be converted before memref, which is left as it is; run "
                               "--convert-func-to-emitc first"));
      return true;
    }
  return false;
}

typedef struct Survey {
  bool has_affine, has_dataflow, has_async, has_casts;
  bool has_memref_calls;
  bool has_inner_allocas; // not in the entry block of a function
  DunOpVector branching;  // ops with a region of several blocks, inner ones last
  DunOpVector memories;   // constants of a memref type
} Survey;

static void survey(DunLowering *lowering, Survey *found) {
  DUN_EACH_NESTED (op, lowering->module) {
    const DunDialect *dialect = op->info->dialect;
    found->has_affine |= dialect == &dun_affine_dialect;
    found->has_dataflow |= dialect == &dun_dataflow_dialect;
    found->has_async |= dialect == &dun_async_dialect;
    found->has_casts |= dun_is(op, &dun_builtin_unrealized_conversion_cast);
    if (dun_is(op, &dun_arith_constant) && dun_is_memref(dun_result_type(op, 0)))
      DUN_PUSH(&found->memories, op);
    found->has_inner_allocas |= dun_is(op, &dun_memref_alloca) &&
                                (dun_previous_block(dun_op_block(op)) ||
                                 !dun_op_methods(dun_parent(op), &dun_function_interface));
    for (size_t i = 0; dun_is(op, &dun_func_call) && i < dun_operand_count(op); i++)
      found->has_memref_calls |= dun_is_memref(dun_operand_type(op, i));
    lowering->has_inner_tables |=
        dun_region_count(op) && dun_has_trait(op, DUN_SYMBOL_TABLE | DUN_UNREGISTERED);
    lowering->puns |= dun_is(op, &dun_memref_view);
    const DunAccess *access = dun_op_methods(op, &dun_access_interface);
    lowering->stores_pointers |=
        dun_is(op, &dun_memref_extract_aligned_pointer_as_index) ||
        (access && access->stored >= 0 && dun_is_memref(dun_operand_type(op, access->stored)));
    if (dun_region_count(op) && dun_block_count(dun_region(op, 0)) > 1 &&
        dun_selects_op(lowering, op))
      DUN_PUSH(&found->branching, op);
  }
  lowering->stores_pointers |= found->has_async;
  // A later conversion will not see the views, but may meet affine and vector accesses of them.
  if (lowering->puns && lowering->options->dialect_count && dun_selects(lowering, "memref"))
    dun_gen_hint(lowering->module, DUN_PUNS_HINT, dun_unit_attr(lowering->context));
  lowering->puns |= dun_emitc_hint(lowering->module, DUN_PUNS_HINT) != NULL;
}

// Leaves only the ops that have rules, where it can.
static void simplify(DunLowering *lowering, Survey *found) {
  DunRewriter *rewriter = &lowering->conversion.rewriter;
  DunOp *module = lowering->module;
  for (size_t i = 0; i < found->memories.count && dun_selects(lowering, "memref"); i++)
    dun_make_global(lowering, found->memories.items[i]);
  dun_symbols_free(&lowering->symbols); // what follows may erase symbols
  lowering->symbols = (DunSymbols){0};
  while (found->branching.count)
    dun_erase_unreachable_blocks(rewriter, dun_region(DUN_POP(&found->branching), 0));
  if (found->has_casts)
    dun_reconcile_casts(rewriter, module, &dun_builtin_unrealized_conversion_cast);
  if (found->has_dataflow && dun_selects(lowering, "dataflow"))
    dun_lower_dataflow(rewriter, module);
  if (found->has_affine && dun_selects(lowering, "affine"))
    dun_lower_affine(rewriter, module);
  if (lowering->options->must_finish && !lowering->options->entry)
    dun_prune_symbols(rewriter, module);
}

static bool prepare(DunLowering *lowering, Survey *found) {
  survey(lowering, found);
  simplify(lowering, found);
  bool has_tasks = found->has_async && converts_tasks(lowering);
  if (has_tasks)
    dun_outline_tasks(lowering);
  if (dun_selects(lowering, "func") && !dun_prepare_symbols(lowering))
    return false;
  if (dun_selects(lowering, "func") && found->has_memref_calls)
    dun_hint_restrict(lowering);
  if (has_tasks)
    dun_count_references(lowering);
  if (found->has_inner_allocas && dun_selects(lowering, "memref"))
    dun_find_escapes(lowering);
  return true;
}

// ---- After them ----

static bool refuse_casts(const DunOp *module) {
  DUN_EACH_NESTED (op, module)
    if (dun_is(op, &dun_builtin_unrealized_conversion_cast) && dun_has_used_results(op)) {
      const DunOp *user = dun_user(dun_first_use(dun_result(op, 0)));
      DunType type = dun_result_count(op) == 1 ? dun_result_type(op, 0) : dun_operand_type(op, 0);
      return dun_op_error(user,
                          "cannot be converted to C: emitc and the other dialects hold %s in "
                          "different ways",
                          dun_spell(type));
    }
  return true;
}

typedef struct Tidying {
  const DunLowering *lowering;
  DunOpVector functions;
} Tidying;

static bool tidy_function(void *data, size_t index) {
  const DunLowering *lowering = ((Tidying *)data)->lowering;
  DunOp *op = ((Tidying *)data)->functions.items[index];
  DunRewriter rewriter = lowering->conversion.rewriter;
  dun_sweep_function(&rewriter, op);
  // The type of a pointer to a function has no `const`.
  if (dun_is(op, &dun_emitc_func) && dun_map_find(&lowering->made, op) &&
      !dun_map_find(&lowering->pointed_to, dun_symbol_name(op)))
    dun_hint_const(op);
  return true;
}

static void tidy_functions(const DunLowering *lowering) {
  Tidying tidying = {lowering};
  DUN_EACH_OP (op, dun_body(lowering->module, 0))
    if (dun_op_methods(op, &dun_function_interface) && dun_has_trait(op, DUN_ISOLATED) &&
        dun_body(op, 0))
      DUN_PUSH(&tidying.functions, op);
  if (!lowering->conversion.rewriter.listener && dun_is_worth_threads(lowering->module))
    dun_parallel(lowering->context, tidying.functions.count, tidy_function, &tidying);
  else
    for (size_t i = 0; i < tidying.functions.count; i++)
      tidy_function(&tidying, i);
  dun_free(tidying.functions.items);
}

static void tidy(DunLowering *lowering, const Survey *found) {
  DunRewriter *rewriter = &lowering->conversion.rewriter;
  // What affine ops take as dimensions and symbols may no longer count as such.
  if (found->has_affine && !dun_selects(lowering, "affine"))
    dun_mend(rewriter, lowering->module);
  dun_release_frames(lowering);
  tidy_functions(lowering);
  if (lowering->options->dialect_count == 0)
    dun_prune_symbols(rewriter, lowering->module);
  dun_link(lowering);
}

bool dun_convert_to_emitc(DunRewriter *rewriter, DunOp *module, const DunEmitCOptions *options) {
  DunLowering lowering = {.options = options, .context = rewriter->context, .module = module};
  lowering.keeps_memory = must_keep_memory(&lowering);
  const DunConversionTarget target = dun_emitc_target(&lowering);
  lowering.conversion = (DunConversion){*rewriter, &target, &lowering};
  make_common_terms(&lowering);
  Survey found = {0};
  bool converted = prepare(&lowering, &found) && dun_convert(&lowering.conversion, module) &&
                   (!options->must_finish || !lowering.conversion.casts || refuse_casts(module));
  if (converted)
    tidy(&lowering, &found);
  dun_free(found.memories.items);
  dun_free(found.branching.items);
  dun_symbols_free(&lowering.symbols);
  DunMap *const maps[] = {&lowering.rules,     &lowering.globals,        &lowering.typedefs,
                          &lowering.constants, &lowering.made,           &lowering.pointed_to,
                          &lowering.escaping,  &lowering.without_effects};
  for (size_t i = 0; i < DUN_COUNT(maps); i++)
    dun_map_free(maps[i]);
  dun_free(lowering.selected.items);
  dun_free(lowering.bounds.items);
  dun_free(lowering.frames.items);
  dun_arena_free(&lowering.conversion.arena);
  return converted;
}
