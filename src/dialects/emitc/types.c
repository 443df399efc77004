// emitc's types, its one attribute, and which builtin types it takes.
#include "dialects/emitc/constraints.h"
#include "dunlin/text/syntax.h"

// ---- Kinds of type ----

bool dun_emitc_is_size(DunType type) {
  return type->def == &dun_emitc_size_t_type || type->def == &dun_emitc_ssize_t_type ||
         type->def == &dun_emitc_ptrdiff_t_type;
}

static bool is_integral(DunType type) {
  if (!dun_is_integer(type))
    return dun_is_index(type) || dun_emitc_is_opaque(type) || dun_emitc_is_size(type);
  uint32_t width = dun_width(type);
  return width == 1 || width == 8 || width == 16 || width == 32 || width == 64;
}

static bool is_arithmetic(DunType type) {
  if (!dun_is_float(type))
    return is_integral(type);
  DunFloatKind kind = dun_format(type).kind;
  return kind == DUN_F16 || kind == DUN_BF16 || kind == DUN_F32 || kind == DUN_F64;
}

static bool is_element(DunType type) { return is_arithmetic(type) || dun_emitc_is_pointer(type); }

bool dun_emitc_is_fundamental(DunType type) {
  return is_element(type) && !dun_emitc_is_opaque(type);
}

static bool is_member(DunType type) {
  return !dun_emitc_is_array(type) && dun_emitc_supports(type);
}

bool dun_emitc_supports(DunType type) {
  if (is_arithmetic(type))
    return true;
  if (dun_emitc_is_pointer(type))
    return dun_emitc_supports(dun_child(type, 0));
  if (dun_emitc_is_array(type) || (type->kind == DUN_TYPE_TENSOR && dun_has_static_shape(type)))
    return is_member(dun_element_type(type));
  if (type->kind != DUN_TYPE_TUPLE)
    return false;
  for (size_t i = 0; i < type->count; i++)
    if (!is_member(dun_child(type, i)))
      return false;
  return true;
}

static bool is_value_or_lvalue(DunType type) {
  return dun_emitc_is_lvalue(type) || dun_emitc_supports(type);
}

static bool is_storage(DunType type) {
  return dun_emitc_is_lvalue(type) || dun_emitc_is_array(type);
}

static bool is_initializer(DunAttr attr) {
  return attr->def == &dun_emitc_opaque_attr || dun_satisfies(attr, &dun_typed_property);
}

const DunConstraint dun_emitc_any_value = {"a type that C has", dun_emitc_supports};
const DunConstraint dun_emitc_any_lvalue = {"an lvalue", .def = &dun_emitc_lvalue_type};
const DunConstraint dun_emitc_any_pointer = {"a pointer", .def = &dun_emitc_ptr_type};
const DunConstraint dun_emitc_integral = {"an integer type of C, or opaque", is_integral};
const DunConstraint dun_emitc_arithmetic = {"a number type of C, or opaque", is_arithmetic};
const DunConstraint dun_emitc_value_or_lvalue = {"a type that C has, or an lvalue",
                                                 is_value_or_lvalue};
const DunConstraint dun_emitc_storage = {"an lvalue or an array", is_storage};
const DunConstraint dun_emitc_initializer = {"a typed or opaque attribute", is_initializer};

// ---- Constructors ----

DunType dun_emitc_array_of(DunInts shape, DunType element) {
  return dun_term(element->context, &dun_emitc_array_type, DUN_TERMS(element), shape.items,
                  shape.count * sizeof(int64_t));
}

DunType dun_emitc_lvalue_of(DunType type) {
  return dun_term(type->context, &dun_emitc_lvalue_type, DUN_TERMS(type), NULL, 0);
}

DunType dun_emitc_pointer_to(DunType type) {
  return dun_term(type->context, &dun_emitc_ptr_type, DUN_TERMS(type), NULL, 0);
}

DunType dun_emitc_named_type(DunContext *context, const char *spelling) {
  return dun_term(context, &dun_emitc_opaque_type, DUN_NO_TERMS, spelling, strlen(spelling));
}

DunAttr dun_emitc_text_attr(DunContext *context, DunText text) {
  return dun_term(context, &dun_emitc_opaque_attr, DUN_NO_TERMS, text.data, text.size);
}

// ---- Arrays: `<2x3xi32>` ----

static DunType parse_array(DunParser *parser, const DunTermDef *def) {
  DunIntVector sizes = {0};
  DunType element = NULL;
  if (dun_expect(parser, "<") && dun_parse_shape(parser, &sizes))
    element = dun_parse_type(parser);
  DunType type = NULL;
  if (element && dun_expect(parser, ">"))
    type = dun_emitc_array_of(dun_ints(sizes.items, sizes.count), element);
  dun_free(sizes.items);
  return type;
}

static void print_array(DunPrinter *printer, DunType type) {
  dun_print(printer, "<");
  dun_print_shape(printer, dun_shape(type));
  dun_print_type(printer, dun_element_type(type));
  dun_print(printer, ">");
}

static const char *array_problem(DunType type) {
  if (dun_rank(type) == 0)
    return "an array needs at least one size";
  for (size_t i = 0; i < dun_rank(type); i++)
    if (dun_shape(type).items[i] < 0)
      return "an array's sizes must be static, and not negative";
  return is_element(dun_element_type(type))
             ? NULL
             : "an array's elements must be C's numbers, pointers or opaque";
}

const DunTermDef dun_emitc_array_type = {
    .name = "emitc.array",
    .summary = "An array of a static shape",
    .kind = DUN_TYPE_DIALECT,
    .parse = parse_array,
    .print = print_array,
    .problem = array_problem,
    .interfaces = DUN_IMPLEMENTS({&dun_shaped_interface, &dun_emitc_array_type},
                                 {&dun_pinned_interface, &dun_emitc_array_type}),
};

// ---- Lvalues and pointers: `<i32>` ----

static DunType parse_wrapper(DunParser *parser, const DunTermDef *def) {
  DunType inner = dun_expect(parser, "<") ? dun_parse_type(parser) : NULL;
  if (!inner || !dun_expect(parser, ">"))
    return NULL;
  return dun_term(inner->context, def, DUN_TERMS(inner), NULL, 0);
}

static void print_wrapper(DunPrinter *printer, DunType type) {
  dun_print(printer, "<");
  dun_print_type(printer, dun_child(type, 0));
  dun_print(printer, ">");
}

static const char *lvalue_problem(DunType type) {
  return is_member(dun_child(type, 0)) ? NULL
                                       : "an lvalue must hold a type that C has, and not an array";
}

const DunTermDef dun_emitc_lvalue_type = {
    .name = "emitc.lvalue",
    .summary = "A place that holds a value",
    .kind = DUN_TYPE_DIALECT,
    .parse = parse_wrapper,
    .print = print_wrapper,
    .problem = lvalue_problem,
    .interfaces = DUN_IMPLEMENTS({&dun_pinned_interface, &dun_emitc_lvalue_type}),
};

static const char *pointer_problem(DunType type) {
  return dun_emitc_is_lvalue(dun_child(type, 0)) ? "a pointer cannot point to an lvalue type"
                                                 : NULL;
}

const DunTermDef dun_emitc_ptr_type = {
    .name = "emitc.ptr",
    .summary = "A pointer",
    .kind = DUN_TYPE_DIALECT,
    .parse = parse_wrapper,
    .print = print_wrapper,
    .problem = pointer_problem,
};

// ---- C text: `<"FILE">` ----

static DunAttr parse_text(DunParser *parser, const DunTermDef *def) {
  DunAttr string = dun_expect(parser, "<") ? dun_parse_string(parser) : NULL;
  if (!string || !dun_expect(parser, ">"))
    return NULL;
  return dun_term(string->context, def, DUN_NO_TERMS, dun_c_string(string), string->size);
}

static void print_text(DunPrinter *printer, DunAttr term) {
  dun_print(printer, "<");
  dun_print_string(printer, dun_string_value(term));
  dun_print(printer, ">");
}

static const char *opaque_problem(DunType type) {
  DunText text = dun_string_value(type);
  if (text.size == 0)
    return "an opaque type needs some text";
  return text.data[text.size - 1] == '*' ? "an opaque type cannot end in '*': use !emitc.ptr"
                                         : NULL;
}

const DunTermDef dun_emitc_opaque_type = {
    .name = "emitc.opaque",
    .summary = "A type given by its C text",
    .kind = DUN_TYPE_DIALECT,
    .parse = parse_text,
    .print = print_text,
    .problem = opaque_problem,
};

const DunTermDef dun_emitc_opaque_attr = {
    .name = "emitc.opaque",
    .summary = "A value given by its C text",
    .kind = DUN_ATTR_DIALECT,
    .parse = parse_text,
    .print = print_text,
};

// ---- Integers as wide as a pointer ----

const DunTermDef dun_emitc_size_t_type = {"emitc.size_t", "C's size_t", DUN_TYPE_DIALECT};
const DunTermDef dun_emitc_ssize_t_type = {"emitc.ssize_t", "POSIX's ssize_t", DUN_TYPE_DIALECT};
const DunTermDef dun_emitc_ptrdiff_t_type = {"emitc.ptrdiff_t", "C's ptrdiff_t", DUN_TYPE_DIALECT};
