// The target of the conversion to emitc: which rule each op gets, and which ops stay.
#include "dunlin/dialects/builtin.h"
#include "dunlin/dialects/cf.h"
#include "dunlin/dialects/dataflow.h"
#include "dunlin/dialects/memref.h"
#include "passes/emitc/lowering.h"

const DunInterface dun_to_emitc_interface = {"conversion to emitc"};

bool dun_selects(const DunLowering *lowering, const char *dialect) {
  const DunEmitCOptions *options = lowering->options;
  if (lowering->keeps_memory && strcmp(dialect, "memref") == 0)
    return false;
  for (size_t i = 0; i < options->dialect_count; i++)
    if (strcmp(options->dialects[i], dialect) == 0)
      return true;
  return options->dialect_count == 0;
}

bool dun_selects_op(const DunLowering *lowering, const DunOp *op) {
  for (size_t i = 0; i < lowering->selected.count; i++)
    if (lowering->selected.items[i] == op->info->dialect)
      return true;
  return lowering->options->dialect_count == 0;
}

static bool has_array(DunTerms types) {
  for (size_t i = 0; i < types.count; i++)
    if (dun_emitc_is_array(types.items[i]))
      return true;
  return false;
}

// Whether an op gives, carries or returns an array as a value.
static bool copies_array(const DunOp *op) {
  if (dun_op_methods(op, &dun_function_interface))
    return has_array(dun_results_of(dun_property(op, DUN_FUNCTION_TYPE)));
  for (size_t i = 0; i < dun_result_count(op); i++)
    if (dun_emitc_is_array(dun_result_type(op, i)))
      return true;
  for (size_t i = 0; dun_region_count(op) && i < dun_operand_count(op); i++)
    if (dun_emitc_is_array(dun_operand_type(op, i)))
      return true;
  return false;
}

static const char *array_obstacle(DunConversion *conversion, const DunOp *op) {
  return "C cannot assign or return an array: use a pointer to it";
}

static const char *effects_obstacle(DunConversion *conversion, const DunOp *op) {
  return "an op around it stays, and allows no side effects, which emitc's ops may have";
}

// Ops are asked about before those that they hold.
static bool forbids_effects(DunLowering *lowering, const DunOp *op) {
  const DunOp *parent = dun_parent(op);
  if ((dun_is(parent, &dun_dataflow_graph) || dun_is(parent, &dun_memref_generic_atomic_rmw)) &&
      !dun_is_being_converted(&lowering->conversion, parent))
    dun_map_add(&lowering->without_effects, parent);
  if (!lowering->without_effects.count || !dun_map_find(&lowering->without_effects, parent))
    return false;
  if (dun_region_count(op))
    dun_map_add(&lowering->without_effects, op);
  return true;
}

// A terminator goes with the op that it ends, whatever its own dialect.
static const DunConversionRule *rule_for(DunConversion *conversion, const DunOp *op) {
  static const DunConversionRule refuse_array = {NULL, array_obstacle};
  static const DunConversionRule refuse_effects = {NULL, effects_obstacle};
  DunLowering *lowering = dun_lowering(conversion);
  bool follows = dun_has_trait(op, DUN_TERMINATOR) && !dun_has_trait(op, DUN_DEAD_END) &&
                 !dun_successor_count(op);
  bool must_be_pure = forbids_effects(lowering, op);
  if (!follows && !dun_selects_op(lowering, op))
    return NULL;
  const DunConversionRule *rule = dun_map_get(&lowering->rules, dun_def(op));
  if (rule && copies_array(op))
    return &refuse_array;
  if (!rule)
    rule = dun_op_methods(op, &dun_to_emitc_interface);
  if (!rule && dun_op_methods(op, &dun_arithmetic_interface))
    rule = &dun_arithmetic_rule;
  return rule && must_be_pure ? &refuse_effects : rule;
}

static bool may_stay(DunConversion *conversion, const DunOp *op) {
  return op->info->dialect == &dun_emitc_dialect || dun_is(op, &dun_cf_br) ||
         dun_is(op, &dun_cf_cond_br) || !dun_selects_op(dun_lowering(conversion), op);
}

// An index constant that stays is made anew, so that rules know its value. Between passes other
// casts stay unrealized, so that later ones can see through them.
static DunValue *join(DunConversion *conversion, DunValue *value, DunType type) {
  DunLowering *lowering = dun_lowering(conversion);
  DunAttr number = dun_constant_value(value);
  if (dun_has_kind(number, DUN_ATTR_INTEGER) && dun_attr_type(number) == dun_type_of(value) &&
      dun_is_index(dun_type_of(value)) && type == dun_gen_index_type(conversion))
    return dun_gen_number(conversion, number);
  if (lowering->options->dialect_count || !dun_gen_can_join(dun_type_of(value), type) ||
      dun_map_find(&lowering->without_effects, dun_block_op(conversion->rewriter.block)))
    return NULL;
  return dun_gen_operator(conversion, &dun_emitc_cast, type, DUN_VALUES(value));
}

DunConversionTarget dun_emitc_target(DunLowering *lowering) {
  static const DunEmitCRule *const tables[] = {
      dun_number_rules,  dun_function_rules, dun_control_rules, dun_branch_rules, dun_memory_rules,
      dun_storage_rules, dun_global_rules,   dun_view_rules,    dun_print_rules,  dun_signal_rules};
  for (size_t i = 0; i < DUN_COUNT(tables); i++)
    for (const DunEmitCRule *entry = tables[i]; entry->def; entry++)
      dun_map_set(&lowering->rules, entry->def, &entry->rule);
  DunContext *context = lowering->context;
  for (size_t i = 0; i < lowering->options->dialect_count; i++) {
    const DunDialect *dialect = dun_find_dialect(context, dun_text(lowering->options->dialects[i]));
    if (dialect && dun_selects(lowering, lowering->options->dialects[i]))
      DUN_PUSH(&lowering->selected, dialect);
  }
  return (DunConversionTarget){
      .name = lowering->options->must_finish ? "C" : "emitc",
      .convert_type = dun_gen_convert_type,
      .rule_for = rule_for,
      .may_stay = may_stay,
      .join = join,
      .cast = &dun_builtin_unrealized_conversion_cast,
      .converts_blocks = dun_selects(lowering, "cf"),
      .must_finish = lowering->options->must_finish,
  };
}
