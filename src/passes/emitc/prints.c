// Converting vector.print, and calls of the utilities that upstream's runner has.
#include "dunlin/dialects/vector.h"
#include "passes/emitc/lowering.h"

static bool is_bare(DunConversion *conversion) {
  return dun_lowering(conversion)->options->bare_metal;
}

static void print_text(DunConversion *conversion, DunText text) {
  enum { LONGEST = 1000 }; // C99 promises string literals of 4095 bytes
  for (size_t at = 0; at < text.size; at += LONGEST) {
    DunValue *piece =
        dun_gen_string(conversion, dun_text_of(text.data + at, DUN_MIN(text.size - at, LONGEST)));
    if (is_bare(conversion))
      dun_gen_call(conversion, "dunlin_print_text", NULL, DUN_VALUES(piece));
    else
      dun_gen_call(conversion, "fputs", NULL,
                   DUN_VALUES(piece, dun_gen_literal(conversion, dun_type_of(piece), "stdout")));
  }
}

// `after` is one of this file's own marks, so it holds no `%`.
static void print_number(DunConversion *conversion, DunValue *held, DunFormat format,
                         bool is_unsigned, const char *after) {
  DunValue *value = format.kind   ? dun_gen_real(conversion, held, format.kind)
                    : is_unsigned ? dun_gen_unsigned(conversion, held, format.width)
                                  : dun_gen_signed(conversion, held, format.width);
  uint32_t width = dun_gen_width(conversion, dun_type_of(value), &is_unsigned);
  if (format.kind == DUN_F80)
    value = dun_gen_cast(conversion, value, dun_float_type(conversion->rewriter.context, DUN_F64));
  DunBuffer text = {0};
  if (is_bare(conversion) || width > 64) {
    dun_put_format(&text, "dunlin_print_%c%u",
                   format.kind   ? 'f'
                   : is_unsigned ? 'u'
                                 : 'i',
                   DUN_MAX(width, 64));
    dun_gen_call(conversion, dun_buffer_string(&text), NULL, DUN_VALUES(value));
    print_text(conversion, dun_text(after));
  } else {
    if (format.kind)
      dun_put(&text, "\"%g");
    else
      dun_put_format(&text, "\"%%\" PRI%c%u%s", is_unsigned ? 'u' : 'd', width,
                     *after ? " \"" : "");
    dun_put(&text, *after == '\n' ? "\\n" : after);
    dun_put(&text, format.kind || *after ? "\"" : "");
    DunType type = dun_emitc_pointer_to(dun_gen_named_type(conversion, "const char"));
    dun_gen_call(
        conversion, "printf", NULL,
        DUN_VALUES(dun_gen_literal(conversion, type, "%s", dun_buffer_string(&text)), value));
  }
  dun_free(text.items);
}

static void print_scalar(DunConversion *conversion, DunValue *held, DunType type,
                         const char *after) {
  print_number(conversion, held, dun_format(type),
               dun_is_index(type) || dun_width(type) == 1 || dun_signedness(type) == DUN_UNSIGNED,
               after);
}

static void print_vector(DunConversion *conversion, DunValues lanes, DunType type) {
  DunInts shape = dun_rank(type) ? dun_shape(type) : DUN_INTS(1);
  for (size_t i = 0, open = 0; i < lanes.count; i++) {
    for (; open < shape.count; open++)
      print_text(conversion, dun_text("( "));
    size_t closing = 0;
    for (size_t done = i + 1; open && done % (size_t)shape.items[open - 1] == 0; closing++)
      done /= (size_t)shape.items[--open];
    print_scalar(conversion, lanes.items[i], dun_element_type(type), closing ? "" : ", ");
    for (; closing; closing--)
      print_text(conversion, dun_text(closing == 1 && open ? " ), " : " )"));
  }
}

static void convert_print(DunConversion *conversion, DunOp *op) {
  static const char *const marks[] = {[DUN_NO_PUNCTUATION] = "",
                                      [DUN_PUNCTUATION_NEWLINE] = "\n",
                                      [DUN_PUNCTUATION_COMMA] = ", ",
                                      [DUN_PUNCTUATION_OPEN] = "( ",
                                      [DUN_PUNCTUATION_CLOSE] = " )"};
  DunAttr string = dun_property(op, DUN_VECTOR_PRINT_STRING);
  const char *after = string
                          ? dun_c_string(string)
                          : marks[dun_enum_value(dun_property(op, DUN_VECTOR_PRINT_PUNCTUATION))];
  if (dun_operand_count(op)) {
    DunValues lanes = dun_converted(conversion, dun_operand(op, 0));
    DunType type = dun_operand_type(op, 0);
    if (dun_is_scalar(type)) {
      print_scalar(conversion, lanes.items[0], type, string ? "" : after);
      after = string ? after : "";
    } else {
      print_vector(conversion, lanes, type);
    }
  }
  print_text(conversion, dun_text(after));
}

const DunEmitCRule dun_print_rules[] = {{&dun_vector_print, {convert_print}}, {NULL}};

// ---- The runner's utilities ----

typedef struct Utility {
  const char *name;      // a prefix, if the utility takes a memref
  const char *signature; // `i` for an integer, `f` a float, `s` either, `m` a memref; `:` results
  void (*build)(DunConversion *conversion, DunOp *call, const char *detail);
  const char *detail;
} Utility;

static void build_mark(DunConversion *conversion, DunOp *call, const char *mark) {
  print_text(conversion, dun_text(mark));
}

// `kind` is "i", "u", or the name of the float whose bits an integer holds.
static void build_number(DunConversion *conversion, DunOp *call, const char *kind) {
  DunFormat format = dun_format(dun_operand_type(call, 0));
  DunValue *held = dun_converted_one(conversion, dun_operand(call, 0));
  if (!format.kind && kind[1]) {
    format = (DunFormat){16, kind[0] == 'b' ? DUN_BF16 : DUN_F16};
    held = dun_gen_from_bits(conversion, held, format);
  }
  print_number(conversion, held, format, kind[0] == 'u' || format.width == 1, "");
}

// Calls a helper, with memrefs as unranked. Those that take one are named for its elements.
static void build_helper(DunConversion *conversion, DunOp *call, const char *stem) {
  DunBuffer name = {0};
  DunValue *arguments[3];
  size_t count = 0;
  dun_put(&name, stem);
  for (; count < dun_operand_count(call); count++) {
    DunValue *operand = dun_operand(call, count);
    arguments[count] = dun_is_memref(dun_type_of(operand)) ? dun_gen_unranked(conversion, operand)
                                                           : dun_converted_one(conversion, operand);
  }
  DunType type = count ? dun_operand_type(call, 0) : NULL;
  if (type && dun_is_memref(type) && DUN_LAST(&name) == '_')
    dun_put_term(&name, dun_is_index(dun_element_type(type)) ? dun_gen_index_type(conversion)
                                                             : dun_element_type(type));
  if (type && dun_is_memref(type) && count == 1)
    arguments[count++] =
        dun_gen_string(conversion, dun_text(dun_is_ranked(type) ? "" : "Unranked "));
  DunType result = dun_result_count(call)
                       ? dun_converted_types(conversion, dun_result_type(call, 0), NULL).items[0]
                       : NULL;
  DunValue *value =
      dun_gen_call(conversion, dun_buffer_string(&name), result, dun_values(arguments, count));
  dun_convert_results(conversion, call, dun_values(&value, result != NULL));
  dun_free(name.items);
}

static const Utility utilities[] = {
    {"printI64", "i:", build_number, "i"},
    {"printU64", "i:", build_number, "u"},
    {"printF32", "f:", build_number, "f32"},
    {"printF64", "f:", build_number, "f64"},
    {"printF16", "s:", build_number, "f16"},
    {"printBF16", "s:", build_number, "bf16"},
    {"printOpen", ":", build_mark, "( "},
    {"printClose", ":", build_mark, " )"},
    {"printComma", ":", build_mark, ", "},
    {"printNewline", ":", build_mark, "\n"},
    {"printFlops", "f:", build_helper, "dunlin_print_flops"},
    {"rtclock", ":f", build_helper, "dunlin_seconds"},
    {"nanoTime", ":i", build_helper, "dunlin_nanoseconds"},
    {"printMemrefShape", "m:", build_helper, "dunlin_print_shape_line"},
    {"printMemref", "m:", build_helper, "dunlin_print_memref_"},
    {"verifyMemRef", "mm:i", build_helper, "dunlin_verify_memref_"},
};

static bool is_printable_memref(DunType type) {
  if (!dun_is_memref(type) || dun_rank(type) > DUN_MOST_UNRANKED)
    return false;
  DunType element = dun_element_type(type);
  return dun_is_scalar(element) && dun_emitc_supports(element) &&
         dun_signedness(element) == DUN_SIGNLESS;
}

static bool matches(DunTerms types, const char *letters, size_t count) {
  for (size_t i = 0; i < count && i < types.count; i++) {
    DunType type = types.items[i];
    if (letters[i] == 'm' ? !is_printable_memref(type)
                          : !dun_is_scalar(type) || letters[i] == (dun_is_float(type) ? 'i' : 'f'))
      return false;
  }
  return types.count == count;
}

static const Utility *find_utility(const DunOp *function) {
  if (dun_body(function, 0) || dun_emitc_hint(function, DUN_DEFINED_HINT))
    return NULL;
  DunText name = dun_string_value(dun_symbol_name(function));
  DunType type = dun_property(function, DUN_FUNCTION_TYPE);
  for (const Utility *utility = utilities; utility < utilities + DUN_COUNT(utilities); utility++) {
    const char *inputs = utility->signature, *results = strchr(inputs, ':') + 1;
    if ((*inputs == 'm' ? dun_text_starts_with : dun_text_is)(name, utility->name) &&
        matches(dun_inputs_of(type), inputs, (size_t)(results - 1 - inputs)) &&
        matches(dun_results_of(type), results, strlen(results)))
      return utility;
  }
  return NULL;
}

// On bare metal, those that need more than printing are left for the user to define.
bool dun_is_utility(DunConversion *conversion, const DunOp *function) {
  const Utility *utility = find_utility(function);
  return utility && !(is_bare(conversion) && utility->build == build_helper);
}

void dun_gen_utility(DunConversion *conversion, DunOp *call, const DunOp *function) {
  const Utility *utility = find_utility(function);
  utility->build(conversion, call, utility->detail);
}
