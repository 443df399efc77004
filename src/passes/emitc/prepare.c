// Readying a module's symbols for C, which has one scope for them all, and its own `main`.
#include "c/identifiers.h"
#include "dunlin/dialects/arith.h"
#include "dunlin/dialects/builtin.h"
#include "dunlin/dialects/func.h"
#include "dunlin/dialects/memref.h"
#include "dunlin/dialects/vector.h"
#include "passes/emitc/lowering.h"

// ---- Names ----

// Those of an earlier rank choose their names first.
typedef enum Rank { FIXED, VISIBLE, HIDDEN, RANKS } Rank;

static bool is_external(const DunOp *op) {
  return (dun_op_methods(op, &dun_function_interface) && !dun_body(op, 0)) ||
         (dun_is(op, &dun_memref_global) && !dun_property(op, DUN_MEMREF_GLOBAL_VALUE));
}

static DunType declared_type(const DunOp *external) {
  return dun_is(external, &dun_memref_global) ? dun_property(external, DUN_MEMREF_GLOBAL_TYPE)
                                              : dun_property(external, DUN_FUNCTION_TYPE);
}

// A name that the linker must find, or that C text may mention, cannot change.
static Rank rank_of(const DunOp *symbol, const DunOp *module) {
  if (symbol->info->dialect == &dun_emitc_dialect || is_external(symbol))
    return FIXED;
  return dun_visibility(symbol) == DUN_PUBLIC && dun_parent(symbol) == module ? VISIBLE : HIDDEN;
}

typedef struct Renaming {
  DunLowering *lowering;
  DunOpVector symbols, modules;
  DunMap names; // the new name of each symbol that has one
  DunMap fixed; // a symbol of each name that cannot change
  DunIdentifiers identifiers;
  const DunOp *main; // the function that keeps that name
} Renaming;

// An unknown op may be a symbol that cannot be renamed, so its module stays apart.
static bool has_only_known_ops(const DunOp *module) {
  DUN_EACH_OP (op, dun_body(module, 0))
    if (dun_has_trait(op, DUN_UNREGISTERED))
      return false;
  return true;
}

static void collect_symbols(Renaming *renaming, DunOp *module) {
  DUN_PUSH(&renaming->modules, module);
  for (size_t i = 0; i < renaming->modules.count; i++)
    DUN_EACH_OP (op, dun_body(renaming->modules.items[i], 0)) {
      if (dun_is(op, &dun_builtin_module) && has_only_known_ops(op))
        DUN_PUSH(&renaming->modules, op);
      else if (dun_has_trait(op, DUN_SYMBOL) && dun_symbol_name(op))
        DUN_PUSH(&renaming->symbols, op);
    }
}

// Several modules may declare one outside symbol, if they all say the same of it.
static bool is_only_holder(Renaming *renaming, const DunOp *op) {
  DunMapEntry *entry = dun_map_at(&renaming->fixed, dun_symbol_name(op));
  const DunOp *other = entry->constant;
  entry->constant = op;
  return !other ||
         (is_external(op) && is_external(other) && dun_def(op) == dun_def(other) &&
          declared_type(op) == declared_type(other)) ||
         dun_op_error(op, "cannot be converted to C: its name must stay, but a symbol of another "
                          "module has it too");
}

static bool name_symbol(Renaming *renaming, const DunOp *op, Rank rank) {
  if (rank == FIXED && renaming->modules.count > 1 && !is_only_holder(renaming, op))
    return false;
  DunText name = dun_string_value(dun_symbol_name(op));
  if (rank == FIXED || op == renaming->main) {
    dun_take_identifier(&renaming->identifiers, name);
    return dun_is_linkable(name) || !renaming->lowering->options->must_finish ||
           dun_is(op, &dun_emitc_class) ||
           dun_op_error(op, "cannot be converted to C: its name must stay, but C cannot spell it");
  }
  DunBuffer chosen = {0};
  dun_choose_identifier(&renaming->identifiers, name, &chosen);
  if (!dun_text_equal(name, dun_buffer_text(&chosen)))
    dun_map_set(&renaming->names, op,
                dun_string_attr(renaming->lowering->context, dun_buffer_text(&chosen)));
  dun_free(chosen.items);
  return true;
}

static void apply_names(Renaming *renaming) {
  DunLowering *lowering = renaming->lowering;
  DUN_EACH_NESTED (op, lowering->module)
    for (size_t i = 0; i < dun_properties(op).count; i++) {
      DunAttr reference = dun_property(op, i);
      const DunOp *target = dun_has_kind(reference, DUN_ATTR_SYMBOL)
                                ? dun_resolve_symbol(&lowering->symbols, op, reference)
                                : NULL;
      DunAttr name = target ? dun_map_get(&renaming->names, target) : NULL;
      if (name)
        dun_set_property(&lowering->conversion.rewriter, op, i, dun_symbol_attr(name));
    }
  for (size_t i = 0; i < renaming->symbols.count; i++) {
    DunOp *op = renaming->symbols.items[i];
    DunAttr name = dun_map_get(&renaming->names, op);
    if (name)
      dun_set_property(&lowering->conversion.rewriter, op, (size_t)op->info->symbol_name, name);
  }
}

// What several modules declare is kept once.
static void flatten(Renaming *renaming) {
  DunRewriter *rewriter = &renaming->lowering->conversion.rewriter;
  for (size_t i = 1; i < renaming->modules.count; i++) {
    DunOp *nested = renaming->modules.items[i];
    dun_inline_block(rewriter, dun_body(nested, 0), DUN_NO_VALUES, dun_op_block(nested), nested);
    dun_erase(rewriter, nested);
  }
  DunMap seen = {0};
  for (size_t i = 0; renaming->modules.count > 1 && i < renaming->symbols.count; i++) {
    DunOp *op = renaming->symbols.items[i];
    if (!dun_map_add(&seen, dun_symbol_name(op)) && is_external(op))
      dun_erase(rewriter, op);
  }
  dun_map_free(&seen);
}

// ---- main ----

static DunValue *call_text(DunRewriter *rewriter, const char *callee, DunType type,
                           DunValues arguments) {
  DunOp *call = DUN_BUILD(rewriter, &dun_emitc_call_opaque, .operands = arguments,
                          .types = dun_terms(&type, type != NULL),
                          .properties = DUN_TERMS(dun_name(rewriter->context, callee)));
  return type ? dun_result(call, 0) : NULL;
}

static DunValue *read_argument(DunRewriter *rewriter, const DunBlock *main, size_t index,
                               DunType type) {
  DunContext *context = rewriter->context;
  DunValue *position = dun_build_int(rewriter, dun_i32_type(context), (int64_t)index + 1);
  DunValues arguments = DUN_VALUES(dun_argument(main, 0), dun_argument(main, 1), position);
  if (!dun_is_float(type))
    return dun_build_int_cast(
        rewriter, call_text(rewriter, "dunlin_integer_argument", dun_i64_type(context), arguments),
        type, true);
  DunValue *real =
      call_text(rewriter, "dunlin_real_argument", dun_float_type(context, DUN_F64), arguments);
  if (dun_width(type) == 64)
    return real;
  return dun_build_cast(rewriter, dun_width(type) < 64 ? &dun_arith_truncf : &dun_arith_extf, real,
                        type);
}

// As dunlin-run prints it.
static void print_result(DunRewriter *rewriter, DunValue *value, bool bare_metal) {
  DunContext *context = rewriter->context;
  DunType type = dun_type_of(value), real = dun_float_type(context, DUN_F64);
  if (dun_is_index(type))
    value = dun_build_int_cast(rewriter, value, dun_i64_type(context), true);
  if (!dun_is_float(type) || dun_width(type) < 32 || dun_width(type) > 64 || bare_metal) {
    DUN_BUILD(rewriter, &dun_vector_print, .operands = DUN_VALUES(value));
    return;
  }
  if (type != real)
    value = dun_build_cast(rewriter, &dun_arith_extf, value, real);
  call_text(rewriter, "dunlin_print_result", NULL,
            DUN_VALUES(value, dun_build_bool(rewriter, type != real)));
}

static bool suits_main(const DunOp *entry) {
  DunType type = dun_property(entry, DUN_FUNCTION_TYPE);
  for (size_t i = 0; i < dun_inputs_of(type).count; i++) {
    DunType input = dun_inputs_of(type).items[i];
    if (!dun_is_scalar(input) || dun_signedness(input) != DUN_SIGNLESS ||
        (dun_is_integer(input) && dun_width(input) > 64))
      return false;
  }
  return true;
}

static void build_main(DunLowering *lowering, const DunOp *entry) {
  DunContext *context = lowering->context;
  DunRewriter rewriter = lowering->conversion.rewriter;
  DunTerms inputs = dun_inputs_of(dun_property(entry, DUN_FUNCTION_TYPE));
  DunType command_line[] = {
      dun_emitc_named_type(context, "int"),
      dun_emitc_pointer_to(dun_emitc_pointer_to(dun_emitc_named_type(context, "char")))};
  dun_insert_at_end(&rewriter, dun_body(lowering->module, 0));
  rewriter.loc = dun_op_loc(entry);
  DunType type =
      dun_function_type(context, dun_terms(command_line, inputs.count ? 2 : 0), DUN_NO_TERMS);
  DunBlock *body = dun_body(dun_build_function(&rewriter, dun_name(context, "main"), type), 0);
  for (size_t i = 0; i < dun_argument_count(body); i++)
    dun_value_set_loc(dun_argument(body, i),
                      dun_gen_named(&lowering->conversion, i ? "argv" : "argc"));
  dun_insert_at_end(&rewriter, body);
  DunValueVector arguments = {0};
  for (size_t i = 0; i < inputs.count; i++) {
    DunValue *argument = read_argument(&rewriter, body, i, inputs.items[i]);
    DUN_PUSH(&arguments, argument);
  }
  DunOp *call = dun_build_call(&rewriter, entry, DUN_VALUES_OF(arguments));
  for (size_t i = 0; i < dun_result_count(call); i++)
    if (dun_is_scalar(dun_result_type(call, i)))
      print_result(&rewriter, dun_result(call, i), lowering->options->bare_metal);
  DUN_BUILD(&rewriter, &dun_func_return, .region_count = 0);
  dun_free(arguments.items);
}

static DunOp *find_entry(const Renaming *renaming, const char *name) {
  for (size_t i = 0; i < renaming->symbols.count; i++) {
    DunOp *op = renaming->symbols.items[i];
    if (dun_is(op, &dun_func_func) && dun_body(op, 0) &&
        dun_text_is(dun_string_value(dun_symbol_name(op)), name))
      return op;
  }
  return NULL;
}

// Whether the function can be C's `main` as it is.
static bool is_plain_main(const DunOp *module, const DunOp *entry) {
  DunAttr name = dun_symbol_name(entry);
  if (dun_property(entry, DUN_FUNCTION_TYPE)->count || !dun_text_is(dun_string_value(name), "main"))
    return false;
  DunAttr reference = dun_symbol_attr(name);
  DUN_EACH_NESTED (op, module)
    if (dun_properties(op).count && dun_property(op, 0) == reference)
      return false;
  return true;
}

static bool prepare(Renaming *renaming, DunOp *module) {
  DunLowering *lowering = renaming->lowering;
  const char *wanted = lowering->options->entry;
  collect_symbols(renaming, module);
  DunOp *entry = find_entry(renaming, wanted ? wanted : "main");
  if (wanted && !entry)
    return dun_error(lowering->context, dun_op_loc(module), "there is no function @%s", wanted);
  if (wanted && !suits_main(entry))
    return dun_op_error(entry, "takes more than plain numbers, so no command line can call it");
  if (entry && is_plain_main(module, entry)) {
    renaming->main = entry;
    dun_op_set_visibility(entry, DUN_PUBLIC);
  }
  dun_reserve_library(&renaming->identifiers);
  dun_take_identifier(&renaming->identifiers, dun_text("main"));
  for (Rank rank = FIXED; rank < RANKS; rank++)
    for (size_t i = 0; i < renaming->symbols.count; i++)
      if (rank_of(renaming->symbols.items[i], module) == rank &&
          !name_symbol(renaming, renaming->symbols.items[i], rank))
        return false;
  if (renaming->names.count)
    apply_names(renaming);
  flatten(renaming);
  if (entry && entry != renaming->main && suits_main(entry))
    build_main(lowering, entry);
  return true;
}

bool dun_prepare_symbols(DunLowering *lowering) {
  Renaming renaming = {lowering};
  bool prepared = prepare(&renaming, lowering->module);
  dun_free(renaming.symbols.items);
  dun_free(renaming.modules.items);
  dun_map_free(&renaming.names);
  dun_map_free(&renaming.fixed);
  dun_map_free(&renaming.identifiers.taken);
  dun_symbols_free(&lowering->symbols);
  lowering->symbols = (DunSymbols){0};
  return prepared;
}
