// Converting constants, and any op that computes on numbers, one lane at a time.
#include "dunlin/dialects/arith.h"
#include "dunlin/dialects/index.h"
#include "dunlin/dialects/ub.h"
#include "passes/emitc/lowering.h"

// ---- Constants ----

static void put_long_double(DunBuffer *buffer, const DunWord *words) {
  enum { BIAS = 16383 + 63, EXPONENTS = 0x7FFF };
  DunFloatClass class = dun_float_class(DUN_F80, words);
  int exponent = DUN_MAX((int)(words[1] & EXPONENTS), 1) - BIAS;
  dun_put(buffer, words[1] > EXPONENTS ? "-" : "");
  if (class == DUN_NAN || class == DUN_INFINITE)
    dun_put(buffer, class == DUN_NAN ? "(dunlin_f80)NAN" : "(dunlin_f80)INFINITY");
  else
    dun_put_format(buffer, "0x%llXp%dL", (unsigned long long)words[0], words[0] ? exponent : 0);
}

void dun_put_wide_number(DunBuffer *buffer, DunAttr number) {
  DunType type = dun_attr_type(number);
  const DunWord *words = dun_words(number);
  if (dun_is_float(type)) {
    put_long_double(buffer, words);
    return;
  }
  bool is_unsigned = dun_signedness(type) == DUN_UNSIGNED;
  DunWord high = is_unsigned ? words[1] : (DunWord)dun_sign_extend(words[1], dun_width(type) - 64);
  dun_put_format(buffer, "(dunlin_%c128)((dunlin_u128)0x%llXu << 64 | 0x%llXu)",
                 is_unsigned ? 'u' : 'i', (unsigned long long)high, (unsigned long long)words[0]);
}

DunAttr dun_held_number(DunConversion *conversion, DunAttr number) {
  DunType type = dun_attr_type(number);
  DunType held = dun_converted_types(conversion, type, NULL).items[0];
  if (held == type || !dun_is_integer(held))
    return held == type ? number : NULL;
  return dun_int_attr(held,
                      dun_is_float(type) ? (int64_t)dun_words(number)[0] : dun_int_value(number));
}

// C's NAN has no payload, so any other NaN is made from its bits.
static bool has_payload(DunAttr number) {
  DunFormat format = dun_format(dun_attr_type(number));
  return dun_float_class(format.kind, dun_words(number)) == DUN_NAN &&
         (dun_words(number)[0] & dun_low_bits(dun_float_precision(format.kind) - 2));
}

DunValue *dun_gen_number(DunConversion *conversion, DunAttr number) {
  DunAttr held = dun_held_number(conversion, number);
  DunType type = dun_converted_types(conversion, dun_attr_type(number), NULL).items[0];
  const DunWord *words = dun_words(number);
  DunFormat format = dun_format(dun_attr_type(number));
  if (held && held->kind == DUN_ATTR_INTEGER)
    return dun_gen_int(conversion, type, dun_int_value(held));
  if (held && has_payload(held))
    return dun_gen_from_bits(conversion,
                             dun_gen_int(conversion,
                                         dun_gen_integer_type(conversion, format.width, true),
                                         (int64_t)words[0]),
                             format);
  if (held)
    return dun_gen_constant(conversion, held);
  if (format.kind == DUN_NOT_FLOAT && dun_int_unsigned_bits(words, format.width) < 64)
    return dun_gen_int(conversion, type, (int64_t)words[0]);
  DunBuffer text = {0};
  dun_put_wide_number(&text, number);
  DunValue *value = dun_gen_literal(conversion, type, "%s", dun_buffer_string(&text));
  dun_free(text.items);
  return value;
}

static const char *constant_obstacle(DunConversion *conversion, const DunOp *op) {
  DunTermKind kind = dun_property(op, 0)->kind;
  if (dun_is_memref(dun_result_type(op, 0)))
    return "it cannot be made a memref.global";
  return kind == DUN_ATTR_INTEGER || kind == DUN_ATTR_FLOAT || dun_as_dense(dun_property(op, 0))
             ? NULL
             : "its elements are missing";
}

static void convert_constant(DunConversion *conversion, DunOp *op) {
  DunAttr value = dun_property(op, 0), dense = dun_as_dense(value);
  size_t count = dun_converted_types(conversion, dun_result_type(op, 0), NULL).count;
  DunValue **lanes = dun_value_room(conversion, count);
  for (size_t i = 0; i < count; i++)
    lanes[i] = dun_gen_number(conversion, dense ? dun_dense_element(dense, i) : value);
  dun_convert_to(conversion, dun_result(op, 0), dun_values(lanes, count));
}

static void convert_size_of(DunConversion *conversion, DunOp *op) {
  dun_convert_to_one(conversion, dun_result(op, 0), dun_gen_index(conversion, DUN_INDEX_WIDTH));
}

// Zero is as good a poison as any, and compilers do not warn of it.
static void convert_poison(DunConversion *conversion, DunOp *op) {
  DunTerms types = dun_converted_types(conversion, dun_result_type(op, 0), NULL);
  DunValue **zeros = dun_value_room(conversion, types.count);
  for (size_t i = 0; i < types.count; i++)
    zeros[i] = dun_is_integer(types.items[i]) ? dun_gen_int(conversion, types.items[i], 0)
                                              : dun_gen_zero(conversion, types.items[i]);
  dun_convert_to(conversion, dun_result(op, 0), dun_values(zeros, types.count));
}

static void convert_select(DunConversion *conversion, DunOp *op) {
  DunValues conditions = dun_converted(conversion, dun_operand(op, 0));
  DunValues a = dun_converted(conversion, dun_operand(op, 1));
  DunValues b = dun_converted(conversion, dun_operand(op, 2));
  DunValue **chosen = dun_value_room(conversion, a.count);
  for (size_t i = 0; i < a.count; i++)
    chosen[i] = dun_gen_choose(conversion, conditions.items[conditions.count > 1 ? i : 0],
                               a.items[i], b.items[i]);
  dun_convert_to(conversion, dun_result(op, 0), dun_values(chosen, a.count));
}

const DunEmitCRule dun_number_rules[] = {
    {&dun_arith_constant, {convert_constant, constant_obstacle}},
    {&dun_index_constant, {convert_constant}},
    {&dun_index_bool_constant, {convert_constant}},
    {&dun_index_sizeof, {convert_size_of}},
    {&dun_ub_poison, {convert_poison}},
    {&dun_arith_select, {convert_select}},
    {NULL},
};

// ---- Arithmetic ----

const DunScalarLowering *dun_scalar_lowering(DunScalarOp *compute) {
  for (const DunScalarLowering *how = dun_integer_lowerings; how->compute; how++)
    if (how->compute == compute)
      return how;
  for (const DunScalarLowering *how = dun_float_lowerings; how->compute; how++)
    if (how->compute == compute)
      return how;
  return NULL;
}

static const char *arithmetic_obstacle(DunConversion *conversion, const DunOp *op) {
  const DunArithmetic *arithmetic = dun_op_methods(op, &dun_arithmetic_interface);
  if (!dun_scalar_lowering(arithmetic->compute))
    return "C has no such operation";
  if (dun_is_memref(dun_result_type(op, 0)))
    return "it changes the type of a memref's elements";
  DunScalarMode mode = dun_arithmetic_mode(op, arithmetic);
  bool is_long = mode.in.kind == DUN_F80 || mode.out.kind == DUN_F80;
  if (is_long && arithmetic->compute == dun_int_cast_unsigned)
    return "C does not say how a long double's bits lie";
  if (is_long && arithmetic->compute == dun_float_cast && mode.flags && mode.out.kind == DUN_F64)
    return "a long double can be rounded only to the nearest double";
  return NULL;
}

// Compilers warn of constants that overflow or divide by zero, so those are worked out here.
static DunValue *fold_lane(const DunLane *lane, const DunScalarLowering *how, DunType type) {
  DunWord in[DUN_COUNT(lane->in)] = {0}, out = 0;
  if (lane->mode.in.kind || lane->mode.out.kind || lane->mode.in.width > 64 ||
      lane->mode.out.width > 64)
    return NULL;
  for (size_t i = 0; i < DUN_COUNT(lane->in) && lane->in[i]; i++) {
    int64_t number = 0;
    if (!dun_gen_is_constant(lane->conversion, lane->in[i], &number))
      return NULL;
    in[i] = (DunWord)number & dun_low_bits(lane->mode.in.width);
  }
  if (how->compute(&lane->mode, &out, &in[0], &in[1], &in[2]) == DUN_UNDEFINED)
    out = 0;
  return dun_gen_int(lane->conversion, type, dun_sign_extend(out, lane->mode.out.width));
}

static void convert_arithmetic(DunConversion *conversion, DunOp *op) {
  const DunArithmetic *arithmetic = dun_op_methods(op, &dun_arithmetic_interface);
  const DunScalarLowering *how = dun_scalar_lowering(arithmetic->compute);
  DunTerms types = dun_converted_types(conversion, dun_result_type(op, 0), NULL);
  DunValue **results = dun_value_room(conversion, types.count * dun_result_count(op));
  DunLane lane = {conversion, dun_arithmetic_mode(op, arithmetic)};
  for (size_t i = 0; i < types.count; i++) {
    for (size_t j = 0; j < dun_operand_count(op); j++) {
      DunValues lanes = dun_converted(conversion, dun_operand(op, j));
      lane.in[j] = lanes.items[lanes.count > 1 ? i : 0];
    }
    DunValue *result = dun_result_count(op) == 1 ? fold_lane(&lane, how, types.items[i]) : NULL;
    results[i] = dun_gen_cast(conversion, result ? result : how->build(&lane, how), types.items[i]);
    if (lane.second)
      results[types.count + i] = lane.second;
  }
  dun_convert_results(conversion, op, dun_values(results, types.count * dun_result_count(op)));
}

const DunConversionRule dun_arithmetic_rule = {convert_arithmetic, arithmetic_obstacle};
