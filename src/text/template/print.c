// Prints an op by the steps of its template.
#include "text/print/printer.h"

// Only the last group of regions or successors may vary in size.
static DunSpan trailing_span(size_t index, DunArity arity, size_t total) {
  return dun_span(index, arity == DUN_ONE ? 1 : total - DUN_MIN(index, total));
}

static DunSpan span_of(const DunOp *op, DunPart part) {
  const DunOpDef *def = dun_def(op);
  bool all = part.index == DUN_ALL_GROUPS;
  switch (part.kind) {
  case DUN_OPERAND_PART:
    return all ? dun_all_operands(op) : dun_operand_group(op, part.index);
  case DUN_RESULT_PART:
    return all ? dun_all_results(op) : dun_result_group(op, part.index);
  case DUN_REGION_PART:
    return trailing_span(part.index, def->regions[part.index].arity, dun_region_count(op));
  default:
    return trailing_span(part.index, def->successors[part.index].arity, dun_successor_count(op));
  }
}

static DunTypeRun types_of(const DunOp *op, DunPart part) {
  return (DunTypeRun){.op = op, .span = span_of(op, part), .results = part.kind == DUN_RESULT_PART};
}

static bool is_there(const DunOp *op, DunPart part) {
  if (part.kind == DUN_PROPERTY_PART) {
    DunAttr value = dun_property(op, part.index);
    return value && value != op->info->defaults[part.index];
  }
  if (part.kind == DUN_REGION_PART && dun_def(op)->regions[part.index].arity == DUN_ONE)
    return dun_body(op, part.index) != NULL;
  return span_of(op, part).count != 0;
}

static uint32_t skipped_properties(const DunOp *op, const DunSyntax *syntax) {
  uint32_t skipped = syntax->written;
  for (uint32_t left = syntax->with_default & ~skipped; left; left &= left - 1) {
    int index = __builtin_ctz(left);
    if (dun_property(op, index) == op->info->defaults[index])
      skipped |= DUN_BIT(index);
  }
  return skipped;
}

static void print_regions_or_successors(DunPrinter *printer, const DunOp *op, DunPart part) {
  DunSpan span = span_of(op, part);
  for (size_t i = 0; i < span.count; i++) {
    dun_print_comma(printer, i);
    if (part.kind == DUN_REGION_PART)
      dun_print_region(printer, dun_region(op, span.first + i), DUN_HIDE_TERMINATORS);
    else
      dun_print_successor(printer, dun_successor(op, span.first + i));
  }
}

static void print_step(DunPrinter *printer, const DunOp *op, const DunSyntax *syntax,
                       const DunStep *step) {
  size_t index = step->part.index;
  switch (step->kind) {
  case DUN_STEP_NEWLINE:
    dun_print_newline(printer, 0);
    break;
  case DUN_STEP_OPERAND:
    dun_print_value(printer, dun_operand(op, index));
    break;
  case DUN_STEP_OPERANDS:
    dun_print_operands(printer, op, span_of(op, step->part));
    break;
  case DUN_STEP_OPERAND_TYPE:
    dun_print_type(printer, dun_operand_type(op, index));
    break;
  case DUN_STEP_RESULT_TYPE:
    dun_print_type(printer, dun_result_type(op, index));
    break;
  case DUN_STEP_TYPES:
    dun_print_type_run(printer, types_of(op, step->part));
    break;
  case DUN_STEP_SIGNATURE:
    dun_print_function_type(printer, types_of(op, step->part), types_of(op, step->second));
    break;
  case DUN_STEP_ARROW:
    if (is_there(op, step->part))
      dun_print_arrow(printer, types_of(op, step->part));
    break;
  case DUN_STEP_PROPERTY:
    dun_print_property(printer, op, index);
    break;
  case DUN_STEP_REGIONS:
  case DUN_STEP_SUCCESSORS:
    print_regions_or_successors(printer, op, step->part);
    break;
  case DUN_STEP_ATTRS:
    dun_print_attrs(printer, op, skipped_properties(op, syntax));
    break;
  case DUN_STEP_ATTRIBUTES:
    dun_print_attributes(printer, op, skipped_properties(op, syntax));
    break;
  case DUN_STEP_CUSTOM:
    dun_def(op)->custom[index].print(printer, op);
    break;
  default:
    break;
  }
}

void dun_print_by_template(DunPrinter *printer, const DunOp *op, const DunSyntax *syntax) {
  for (const DunStep *step = syntax->printing;;) {
    if (step->size)
      dun_print_padded(printer, step->text, step->size);
    if (step->kind == DUN_STEP_END)
      return;
    if (step->kind < DUN_STEP_OPTIONAL)
      print_step(printer, op, syntax, step++);
    else if (step->kind == DUN_STEP_OPTIONAL && is_there(op, step->part))
      step++;
    else
      step = syntax->printing + step->target;
  }
}
