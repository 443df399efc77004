// Prints the builtin types, and lists of types.
#include "text/print/printer.h"

// ---- Lists ----

static inline DunType type_at(DunTypeRun types, size_t index) {
  index += types.span.first;
  if (!types.op)
    return types.terms[index];
  if (types.results)
    return dun_result_type(types.op, index);
  return dun_operand(types.op, index) ? dun_operand_type(types.op, index) : NULL;
}

static DunTypeRun run_of(DunTerms types) {
  return (DunTypeRun){.terms = types.items, .span = dun_span(0, types.count)};
}

void dun_print_type_run(DunPrinter *printer, DunTypeRun types) {
  for (size_t i = 0; i < types.span.count; i++) {
    dun_print_comma(printer, i);
    dun_print_type(printer, type_at(types, i));
  }
}

static void print_in_parentheses(DunPrinter *printer, DunTypeRun types) {
  dun_print_char(printer, '(');
  dun_print_type_run(printer, types);
  dun_print_char(printer, ')');
}

void dun_print_arrow(DunPrinter *printer, DunTypeRun results) {
  dun_print_literal(printer, " -> ");
  if (results.span.count == 1 && !dun_has_kind(type_at(results, 0), DUN_TYPE_FUNCTION))
    dun_print_type(printer, type_at(results, 0));
  else
    print_in_parentheses(printer, results);
}

void dun_print_function_type(DunPrinter *printer, DunTypeRun inputs, DunTypeRun results) {
  print_in_parentheses(printer, inputs);
  dun_print_arrow(printer, results);
}

void dun_print_types(DunPrinter *printer, DunTerms types) {
  dun_print_type_run(printer, run_of(types));
}

void dun_print_operand_types(DunPrinter *printer, const DunOp *op, DunSpan span) {
  dun_print_type_run(printer, (DunTypeRun){.op = op, .span = span});
}

void dun_print_result_types(DunPrinter *printer, const DunOp *op, DunSpan span) {
  dun_print_type_run(printer, (DunTypeRun){.op = op, .span = span, .results = true});
}

static DunTypeRun all_results(const DunOp *op) {
  return (DunTypeRun){.op = op, .span = dun_all_results(op), .results = true};
}

void dun_print_arrow_types(DunPrinter *printer, const DunOp *op) {
  if (dun_result_count(op))
    dun_print_arrow(printer, all_results(op));
}

void dun_print_signature(DunPrinter *printer, const DunOp *op, DunSpan operands) {
  dun_print_function_type(printer, (DunTypeRun){.op = op, .span = operands}, all_results(op));
}

// ---- Shaped types ----

void dun_print_size(DunPrinter *printer, int64_t size) {
  if (size == DUN_DYNAMIC)
    dun_print_char(printer, '?');
  else
    dun_print_integer(printer, size);
}

void dun_print_shape(DunPrinter *printer, DunInts sizes) {
  for (size_t i = 0; i < sizes.count; i++) {
    dun_print_size(printer, sizes.items[i]);
    dun_print_char(printer, 'x');
  }
}

static void print_vector(DunPrinter *printer, DunType type) {
  dun_print_literal(printer, "vector<");
  for (size_t i = 0; i < dun_rank(type); i++) {
    bool scalable = dun_is_scalable(type, i);
    dun_print(printer, scalable ? "[" : "");
    dun_print_size(printer, dun_shape(type).items[i]);
    dun_print(printer, scalable ? "]x" : "x");
  }
  dun_print_type(printer, dun_element_type(type));
  dun_print_char(printer, '>');
}

static void print_tensor_or_memref(DunPrinter *printer, DunType type) {
  dun_print(printer, dun_is_tensor(type) ? "tensor<" : "memref<");
  if (dun_is_ranked(type))
    dun_print_shape(printer, dun_shape(type));
  else
    dun_print_literal(printer, "*x");
  dun_print_type(printer, dun_element_type(type));
  for (size_t i = 1; i < type->count; i++)
    if (dun_child(type, i)) {
      dun_print_literal(printer, ", ");
      dun_print_term(printer, dun_child(type, i),
                     dun_is_tensor(type) ? DUN_TYPED : DUN_TYPED_UNLESS_DEFAULT);
    }
  dun_print_char(printer, '>');
}

void dun_print_builtin_type(DunPrinter *printer, DunType type) {
  static const char *const keywords[] = {[DUN_TYPE_INDEX] = "index",
                                         [DUN_TYPE_NONE] = "none",
                                         [DUN_TYPE_TOKEN] = "token",
                                         [DUN_TYPE_COMPLEX] = "complex<",
                                         [DUN_TYPE_TUPLE] = "tuple<"};
  static const char *const integers[] = {
      [DUN_SIGNLESS] = "i", [DUN_SIGNED] = "si", [DUN_UNSIGNED] = "ui"};
  switch (type->kind) {
  case DUN_TYPE_INTEGER:
    dun_print(printer, integers[dun_signedness(type)]);
    dun_print_unsigned(printer, dun_width(type));
    break;
  case DUN_TYPE_FLOAT:
    dun_print(printer, dun_float_name(dun_format(type).kind));
    break;
  case DUN_TYPE_INDEX:
  case DUN_TYPE_NONE:
  case DUN_TYPE_TOKEN:
    dun_print(printer, keywords[type->kind]);
    break;
  case DUN_TYPE_COMPLEX:
  case DUN_TYPE_TUPLE:
    dun_print(printer, keywords[type->kind]);
    dun_print_types(printer, dun_children(type));
    dun_print_char(printer, '>');
    break;
  case DUN_TYPE_FUNCTION:
    dun_print_function_type(printer, run_of(dun_inputs_of(type)), run_of(dun_results_of(type)));
    break;
  case DUN_TYPE_VECTOR:
    print_vector(printer, type);
    break;
  default:
    print_tensor_or_memref(printer, type);
  }
}
