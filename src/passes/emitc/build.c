// Building emitc ops where a conversion's rewriter is.
#include "c/identifiers.h"
#include "dunlin/c/printer.h"
#include "passes/emitc/lowering.h"

// No dimension of a memref is longer, so sums and small multiples of sizes cannot overflow.
#define LONGEST_DIMENSION (((int64_t)1 << 48) - 1)

void dun_gen_hint(DunOp *op, const char *name, DunAttr value) {
  dun_op_set_attr(op, dun_name(dun_op_context(op), name), value);
}

// ---- Values ----

DunValue *dun_gen_operator(DunConversion *conversion, const DunOpDef *def, DunType type,
                           DunValues operands) {
  // The opaque types that Dunlin computes with are C's own numbers, and overload nothing.
  bool opaque = dun_emitc_is_opaque(dun_type_of(operands.items[0]));
  return DUN_BUILD_VALUE(&conversion->rewriter, def, .operands = operands,
                         .types = dun_terms(&type, 1),
                         .attributes = opaque ? dun_lowering(conversion)->pure : NULL);
}

DunValue *dun_gen_constant(DunConversion *conversion, DunAttr number) {
  DunLowering *lowering = dun_lowering(conversion);
  if (lowering->home != conversion->home)
    dun_map_clear(&lowering->constants);
  lowering->home = conversion->home;
  DunMapEntry *entry = dun_map_at(&lowering->constants, number);
  if (!entry->pointer) {
    DunRewriter top = conversion->rewriter;
    dun_insert_at_start(&top, conversion->home);
    entry->pointer = DUN_BUILD_VALUE(&top, &dun_emitc_constant, .properties = DUN_TERMS(number),
                                     .types = DUN_TERMS(dun_attr_type(number)));
  }
  return entry->pointer;
}

static DunValue *build_literal(DunConversion *conversion, DunType type, DunBuffer *text) {
  DunAttr value = dun_string_attr(conversion->rewriter.context, dun_buffer_text(text));
  dun_free(text->items);
  return DUN_BUILD_VALUE(&conversion->rewriter, &dun_emitc_literal, .types = DUN_TERMS(type),
                         .properties = DUN_TERMS(value));
}

DunValue *dun_gen_literal(DunConversion *conversion, DunType type, const char *format, ...) {
  DunBuffer text = {0};
  va_list arguments;
  va_start(arguments, format);
  dun_put_format_list(&text, format, arguments);
  va_end(arguments);
  return build_literal(conversion, type, &text);
}

DunValue *dun_gen_string(DunConversion *conversion, DunText text) {
  DunBuffer quoted = {0};
  dun_put_c_string(&quoted, text);
  return build_literal(conversion,
                       dun_emitc_pointer_to(dun_gen_named_type(conversion, "const char")), &quoted);
}

DunValue *dun_gen_size_of(DunConversion *conversion, DunType type) {
  DunBuffer text = {0};
  dun_put(&text, "sizeof(");
  dun_put_c_declaration(&text, type, dun_text(""));
  dun_put_char(&text, ')');
  return build_literal(conversion, dun_index_type(type->context), &text);
}

DunValue *dun_gen_zero(DunConversion *conversion, DunType type) {
  if (dun_is_scalar(type))
    return dun_gen_constant(conversion, dun_scalar_attr(type, (const DunWord[]){0}));
  if (!dun_emitc_is_opaque(type) && !dun_emitc_is_pointer(type))
    return dun_gen_literal(conversion, type, "0");
  // A bare NULL has no type to subscript.
  DunAttr zero =
      dun_emitc_text_attr(type->context, dun_text(dun_emitc_is_pointer(type) ? "NULL" : "{0}"));
  return dun_gen_load(conversion, dun_gen_variable(conversion, type, zero));
}

static DunValue *build_call(DunConversion *conversion, DunText callee, DunType result,
                            DunValues arguments, DunAttr hints) {
  DunAttr name = dun_string_attr(conversion->rewriter.context, callee);
  DunOp *call = DUN_BUILD(&conversion->rewriter, &dun_emitc_call_opaque, .operands = arguments,
                          .types = dun_terms(&result, result != NULL),
                          .properties = DUN_TERMS(name), .attributes = hints);
  return result ? dun_result(call, 0) : NULL;
}

DunValue *dun_gen_call(DunConversion *conversion, const char *callee, DunType result,
                       DunValues arguments) {
  return build_call(conversion, dun_text(callee), result, arguments, NULL);
}

DunValue *dun_gen_compute(DunConversion *conversion, const char *stem, const char *suffix,
                          DunType result, DunValues arguments) {
  DunBuffer callee = {0};
  dun_put(&callee, stem);
  dun_put(&callee, suffix);
  DunValue *value = build_call(conversion, dun_buffer_text(&callee), result, arguments,
                               dun_lowering(conversion)->pure);
  dun_free(callee.items);
  return value;
}

// ---- Places ----

DunValue *dun_gen_variable(DunConversion *conversion, DunType type, DunAttr first) {
  return DUN_BUILD_VALUE(
      &conversion->rewriter, &dun_emitc_variable, .types = DUN_TERMS(dun_place_of(type)),
      .properties = DUN_TERMS(first ? first : dun_emitc_text_attr(type->context, dun_text(""))));
}

DunValue *dun_gen_load(DunConversion *conversion, DunValue *place) {
  return DUN_BUILD_VALUE(&conversion->rewriter, &dun_emitc_load, .operands = DUN_VALUES(place),
                         .types = dun_children(dun_type_of(place)));
}

void dun_gen_assign(DunConversion *conversion, DunValue *place, DunValue *value) {
  DUN_BUILD(&conversion->rewriter, &dun_emitc_assign, .operands = DUN_VALUES(place, value));
}

DunValue *dun_gen_address(DunConversion *conversion, DunValue *place) {
  if (dun_defined_by(place, &dun_emitc_dereference))
    return dun_operand(dun_definer(place), 0);
  return DUN_BUILD_VALUE(&conversion->rewriter, &dun_emitc_address_of,
                         .operands = DUN_VALUES(place));
}

DunValue *dun_gen_element(DunConversion *conversion, DunValue *base, DunValue *index) {
  int64_t number = 0;
  const DunOp *source = dun_definer(base);
  if (dun_is(source, &dun_emitc_address_of) && dun_gen_is_constant(conversion, index, &number) &&
      number == 0)
    return dun_operand(source, 0);
  if (dun_is(source, &dun_emitc_cast) && dun_emitc_is_array(dun_operand_type(source, 0)))
    base = dun_operand(source, 0);
  return DUN_BUILD_VALUE(&conversion->rewriter, &dun_emitc_subscript,
                         .operands = DUN_VALUES(base, index),
                         .types = DUN_TERMS(dun_emitc_lvalue_of(dun_child(dun_type_of(base), 0))));
}

DunValue *dun_gen_member(DunConversion *conversion, DunValue *place, const char *name,
                         DunType type) {
  return DUN_BUILD_VALUE(&conversion->rewriter, &dun_emitc_member, .operands = DUN_VALUES(place),
                         .types = DUN_TERMS(dun_place_of(type)),
                         .properties = DUN_TERMS(dun_name(type->context, name)));
}

static DunValue *part_of(DunConversion *conversion, DunValue *place, size_t count, size_t index,
                         DunType type) {
  if (count == 1)
    return place;
  DunBuffer name = {0};
  dun_put_format(&name, "v%zu", index);
  DunValue *member = dun_gen_member(conversion, place, dun_buffer_string(&name), type);
  dun_free(name.items);
  return member;
}

DunValues dun_gen_unpack(DunConversion *conversion, DunValue *place, DunTerms types) {
  DunValue **values = dun_value_room(conversion, types.count);
  for (size_t i = 0; i < types.count; i++)
    values[i] =
        dun_gen_load(conversion, part_of(conversion, place, types.count, i, types.items[i]));
  return dun_values(values, types.count);
}

void dun_gen_pack(DunConversion *conversion, DunValue *place, DunValues values) {
  for (size_t i = 0; i < values.count; i++)
    dun_gen_assign(conversion,
                   part_of(conversion, place, values.count, i, dun_type_of(values.items[i])),
                   values.items[i]);
}

DunValue *dun_gen_spill(DunConversion *conversion, DunValue *value) {
  DunValue *variable = dun_gen_variable(conversion, dun_type_of(value), NULL);
  dun_gen_assign(conversion, variable, value);
  return variable;
}

// ---- Statements ----

DunBlock *dun_gen_enter(DunConversion *conversion, DunOp *op, size_t region, DunTerms arguments) {
  DunRewriter *rewriter = &conversion->rewriter;
  DunBlock *block = dun_build_block(rewriter, dun_region(op, region), NULL, arguments);
  dun_insert_at_end(rewriter, block);
  dun_insert_before(rewriter, DUN_BUILD(rewriter, &dun_emitc_yield, .region_count = 0));
  return block;
}

DunOp *dun_gen_if(DunConversion *conversion, DunValue *condition) {
  DunOp *op = DUN_BUILD(&conversion->rewriter, &dun_emitc_if, .operands = DUN_VALUES(condition));
  dun_gen_enter(conversion, op, 0, DUN_NO_TERMS);
  return op;
}

void dun_gen_bound_counter(DunConversion *conversion, DunValue *counter, const DunValue *lower,
                           const DunValue *upper) {
  DunBound from = dun_gen_bound(conversion, lower), to = dun_gen_bound(conversion, upper);
  if (from.known && to.known && from.least < to.greatest)
    dun_gen_bounded(conversion, counter, dun_bound(from.least, to.greatest - 1));
}

DunValue *dun_gen_for(DunConversion *conversion, DunValue *lower, DunValue *upper, DunValue *step) {
  DunOp *op =
      DUN_BUILD(&conversion->rewriter, &dun_emitc_for, .operands = DUN_VALUES(lower, upper, step));
  DunValue *counter =
      dun_argument(dun_gen_enter(conversion, op, 0, DUN_TERMS(dun_type_of(lower))), 0);
  dun_value_set_loc(counter, dun_unknown_loc());
  dun_gen_bound_counter(conversion, counter, lower, upper);
  return counter;
}

// ---- Names ----

DunLoc dun_gen_named(DunConversion *conversion, const char *name) {
  DunContext *context = conversion->rewriter.context;
  return dun_loc_of(
      dun_name_location(dun_name(context, name), dun_loc_attr(context, conversion->rewriter.loc)));
}

DunLoc dun_gen_name(DunConversion *conversion, const DunValue *old, size_t part) {
  DunContext *context = conversion->rewriter.context;
  DunLoc loc = dun_value_loc(old);
  if (part == 0 && (!dun_definer(old) || dun_result_count(dun_definer(old)) == 1))
    return loc;
  DunText stem = dun_source_name(old);
  if (stem.size == 0)
    return loc;
  DunBuffer name = {0};
  dun_put_text(&name, stem);
  if (part)
    dun_put_char(&name, '_');
  if (part && dun_type_of(old)->kind == DUN_TYPE_MEMREF)
    dun_describe_memref_part(conversion, dun_type_of(old), part, &name);
  else if (part)
    dun_put_unsigned(&name, part);
  DunAttr named = dun_name_location(dun_string_attr(context, dun_buffer_text(&name)),
                                    dun_loc_attr(context, loc));
  dun_free(name.items);
  return dun_loc_of(named);
}

void dun_gen_receive(DunConversion *conversion, DunValue *old, DunValues values) {
  for (size_t i = 0; i < values.count; i++) {
    DunValue *value = values.items[i];
    if (dun_definer(value))
      dun_op_set_loc(dun_definer(value), dun_gen_name(conversion, old, i));
    else
      dun_value_set_loc(value, dun_gen_name(conversion, old, i));
    if (i && dun_type_of(old)->kind == DUN_TYPE_MEMREF &&
        dun_describe_memref_part(conversion, dun_type_of(old), i, NULL))
      dun_gen_bounded(conversion, value, dun_bound(0, LONGEST_DIMENSION));
  }
  dun_convert_to(conversion, old, values);
}

void dun_gen_receive_all(DunConversion *conversion, DunValues olds, DunValues values) {
  for (size_t i = 0, first = 0; i < olds.count; i++) {
    size_t count = dun_converted_types(conversion, dun_type_of(olds.items[i]), NULL).count;
    dun_gen_receive(conversion, olds.items[i], dun_values(values.items + first, count));
    first += count;
  }
}
