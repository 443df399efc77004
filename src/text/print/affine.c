// Prints affine expressions, maps and sets.
#include "dunlin/ir/affine.h"
#include "text/print/printer.h"

// Without an op, dimensions and symbols are `d0` and `s0`; with one, they are its operands.
typedef struct Leaves {
  const DunOp *op;
  size_t dims, symbols;
} Leaves;

static void print_expression(DunPrinter *printer, DunAffine expr, const Leaves *leaves);

static void print_leaf(DunPrinter *printer, DunAffine leaf, const Leaves *leaves) {
  int64_t number = dun_affine_number(leaf);
  if (leaf->kind == DUN_AFFINE_CONSTANT) {
    dun_print_integer(printer, number);
  } else if (!leaves->op) {
    dun_print_char(printer, leaf->kind == DUN_AFFINE_DIM ? 'd' : 's');
    dun_print_integer(printer, number);
  } else if (leaf->kind == DUN_AFFINE_DIM) {
    dun_print_value(printer, dun_operand(leaves->op, leaves->dims + (size_t)number));
  } else {
    dun_print_literal(printer, "symbol(");
    dun_print_value(printer, dun_operand(leaves->op, leaves->symbols + (size_t)number));
    dun_print_char(printer, ')');
  }
}

static void print_factor(DunPrinter *printer, DunAffine expr, const Leaves *leaves) {
  if (!dun_affine_is_binary(expr)) {
    print_leaf(printer, expr, leaves);
    return;
  }
  dun_print_char(printer, '(');
  print_expression(printer, expr, leaves);
  dun_print_char(printer, ')');
}

// The magnitude of a negative constant, and 0 for anything else. The least constant has none that
// could be read back.
static int64_t negated(DunAffine expr) {
  int64_t number = expr->kind == DUN_AFFINE_CONSTANT ? dun_affine_number(expr) : 0;
  return number < 0 && number != INT64_MIN ? -number : 0;
}

// The right side of a sum, as a subtraction where it is negative.
static void print_addend(DunPrinter *printer, DunAffine expr, const Leaves *leaves) {
  int64_t factor = expr->kind == DUN_AFFINE_MUL ? negated(dun_child(expr, 1)) : 0;
  dun_print_literal(printer, factor || negated(expr) ? " - " : " + ");
  if (negated(expr)) {
    dun_print_integer(printer, negated(expr));
  } else if (!factor) {
    print_expression(printer, expr, leaves);
  } else if (factor == 1 && dun_child(expr, 0)->kind != DUN_AFFINE_ADD) {
    print_expression(printer, dun_child(expr, 0), leaves);
  } else {
    print_factor(printer, dun_child(expr, 0), leaves);
    if (factor != 1) {
      dun_print_literal(printer, " * ");
      dun_print_integer(printer, factor);
    }
  }
}

static void print_expression(DunPrinter *printer, DunAffine expr, const Leaves *leaves) {
  static const char *const operators[] = {[DUN_AFFINE_MUL] = " * ",
                                          [DUN_AFFINE_MOD] = " mod ",
                                          [DUN_AFFINE_FLOOR_DIV] = " floordiv ",
                                          [DUN_AFFINE_CEIL_DIV] = " ceildiv "};
  if (!dun_affine_is_binary(expr)) {
    print_leaf(printer, expr, leaves);
    return;
  }
  dun_print_flush_if_full(printer);
  if (printer->gave_up)
    return;
  DunAffine left = dun_child(expr, 0), right = dun_child(expr, 1);
  if (expr->kind == DUN_AFFINE_ADD) {
    print_expression(printer, left, leaves);
    print_addend(printer, right, leaves);
  } else if (expr->kind == DUN_AFFINE_MUL && negated(right) == 1) {
    dun_print_char(printer, '-');
    print_factor(printer, left, leaves);
  } else {
    print_factor(printer, left, leaves);
    dun_print(printer, operators[expr->kind]);
    print_factor(printer, right, leaves);
  }
}

// `(d0, d1)` or `[s0]`, as `form` shows.
static void print_variables(DunPrinter *printer, const char *form, size_t count) {
  dun_print_char(printer, form[0]);
  for (size_t i = 0; i < count; i++) {
    dun_print_comma(printer, i);
    dun_print_char(printer, form[1]);
    dun_print_unsigned(printer, i);
  }
  dun_print_char(printer, form[2]);
}

void dun_print_affine(DunPrinter *printer, DunAttr term) {
  const Leaves leaves = {0};
  if (term->kind >= DUN_AFFINE_ADD) {
    print_expression(printer, term, &leaves);
    return;
  }
  bool is_set = term->kind == DUN_ATTR_INTEGER_SET;
  dun_print(printer, is_set ? "affine_set<" : "affine_map<");
  print_variables(printer, "(d)", dun_dim_count(term));
  if (dun_symbol_count(term))
    print_variables(printer, "[s]", dun_symbol_count(term));
  dun_print(printer, is_set ? " : (" : " -> (");
  for (size_t i = 0; i < term->count; i++) {
    dun_print_comma(printer, i);
    print_expression(printer, dun_child(term, i), &leaves);
    if (is_set)
      dun_print(printer, dun_is_equality(term, i) ? " == 0" : " >= 0");
  }
  dun_print_literal(printer, ")>");
}

void dun_print_affine_of_values(DunPrinter *printer, DunAffine expr, const DunOp *op, size_t dims,
                                size_t symbols) {
  if (!printer->searching)
    print_expression(printer, expr, &(Leaves){op, dims, symbols});
}
