// Prints an op, in its own syntax or in generic form, and its values and attributes.
#include "text/print/printer.h"

// ---- Values ----

// A value that is not in scope is an argument that its op prints before the region, or is used
// where it should not be.
static const DunName *find_distant_name(DunPrinter *printer, const DunValue *value,
                                        const char **text) {
  const DunBlock *block = dun_value_block(value);
  if (block && printer->op && dun_block_op(block) == printer->op) {
    dun_open_region(printer, dun_block_region(block));
    return dun_find_name(&printer->names, value, text);
  }
  if (printer->is_worker) {
    printer->gave_up = true;
    return NULL;
  }
  if (!printer->every_name) {
    printer->every_name = dun_allocate_zeroed(1, sizeof *printer->every_name);
    dun_names_complete(printer->every_name, printer->root, &printer->options);
  }
  return dun_find_name(printer->every_name, value, text);
}

void dun_print_distant_value(DunPrinter *printer, const DunValue *value) {
  const char *text;
  const DunName *name = value ? find_distant_name(printer, value, &text) : NULL;
  if (name)
    dun_print_padded(printer, text, name->size);
  else
    dun_print(printer, value ? "<<UNKNOWN SSA VALUE>>" : "<<NULL VALUE>>");
}

void dun_print_value(DunPrinter *printer, const DunValue *value) {
  if (DUN_UNLIKELY(printer->searching))
    return;
  size_t start = printer->out.count;
  dun_print_usual_value(printer, value);
  if (DUN_UNLIKELY(printer->tracing))
    dun_trace_hole(printer, value, start);
}

void dun_print_operands(DunPrinter *printer, const DunOp *op, DunSpan span) {
  for (size_t i = 0; i < span.count; i++) {
    dun_print_comma(printer, i);
    dun_print_value(printer, dun_operand(op, span.first + i));
  }
}

// `%sum, %pair:2 = `
static inline void print_definitions(DunPrinter *printer, const DunOp *op) {
  for (size_t i = 0; i < dun_result_count(op);) {
    const char *text;
    const DunName *name = dun_find_name(&printer->names, dun_result(op, i), &text);
    dun_print_comma(printer, i);
    if (!name) {
      dun_print_value(printer, dun_result(op, i++));
      continue;
    }
    dun_print_padded(printer, text, name->size);
    i += name->group;
    if (name->group > 1) {
      printer->out.count -= strlen("#0");
      dun_print_char(printer, ':');
      dun_print_unsigned(printer, name->group);
    }
  }
  dun_print_literal(printer, " = ");
}

static void print_trailing_location(DunPrinter *printer, DunLoc loc, bool may_be_alias) {

  dun_print_char(printer, ' ');
  if (printer->searching)
    dun_search_location(printer, loc);
  else
    dun_print_loc(printer, loc, may_be_alias);
}

void dun_print_argument(DunPrinter *printer, const DunValue *argument, bool with_type,
                        DunAttr attrs) {
  dun_print_value(printer, argument);
  if (with_type) {
    dun_print_literal(printer, ": ");
    dun_print_type(printer, dun_type_of(argument));
  } else if (printer->searching) {
    dun_search_term(printer, dun_type_of(argument));
  }
  if (dun_entry_count(attrs) && !printer->searching) { // upstream makes no alias for these
    dun_print_char(printer, ' ');
    dun_print_attr(printer, attrs);
  }
  if (printer->options.locations)
    print_trailing_location(printer, dun_value_loc(argument), false);
}

// ---- Properties and attributes ----

void dun_print_property(DunPrinter *printer, const DunOp *op, size_t index) {
  const DunConstraint *constraint = op->info->properties[index].constraint;
  DunAttr value = dun_property(op, index) ? dun_property(op, index) : op->info->defaults[index];
  if (!constraint || !value) {
    dun_print_attr(printer, value);
  } else if (constraint->spelling == DUN_SPELL_SYMBOL_NAME) {
    dun_print_symbol_name(printer, value);
  } else if (constraint->enumeration) {
    dun_print_enum(printer, constraint->enumeration, dun_enum_value(value));
  } else if (constraint->spelling == DUN_SPELL_BARE && value->def) {
    dun_print_parameters(printer, value);
  } else if (constraint->spelling == DUN_SPELL_BARE && value->kind == DUN_ATTR_DENSE_ARRAY) {
    dun_print_char(printer, '[');
    dun_print_array_elements(printer, value);
    dun_print_char(printer, ']');
  } else {
    dun_print_term(printer, value, constraint->type ? DUN_UNTYPED : DUN_TYPED);
  }
}

static inline uint32_t present_properties(const DunOp *op) {
  uint32_t present = 0;
  for (size_t i = 0; i < dun_properties(op).count; i++)
    present |= dun_property(op, i) ? DUN_BIT(i) : 0;
  return present;
}

// Prints the properties that are `shown` and the entries of `others` as one sorted dictionary.
static void print_merged(DunPrinter *printer, const DunOp *op, uint32_t shown, DunAttr others) {
  const DunOpInfo *info = op->info;
  size_t printed = 0, next = 0;
  dun_print_char(printer, '{');
  for (size_t i = 0; i < info->property_count; i++) {
    size_t index = info->sorted[i];
    if (!(shown & DUN_BIT(index)))
      continue;
    DunEntry property = {info->property_names[index], dun_property(op, index)};
    while (next < dun_entry_count(others) &&
           dun_text_compare(dun_string_value(dun_entry(others, next).name),
                            dun_string_value(property.name)) < 0) {
      dun_print_comma(printer, printed++);
      dun_print_entry(printer, dun_entry(others, next++));
    }
    dun_print_comma(printer, printed++);
    dun_print_entry(printer, property);
  }
  while (next < dun_entry_count(others)) {
    dun_print_comma(printer, printed++);
    dun_print_entry(printer, dun_entry(others, next++));
  }
  dun_print_char(printer, '}');
}

static inline void print_attrs_after(DunPrinter *printer, const DunOp *op, uint32_t skipped,
                                     const char *before) {
  uint32_t shown = present_properties(op) & ~skipped;
  if (!shown && !dun_discardable_attrs(op))
    return;
  dun_print_literal(printer, before);
  print_merged(printer, op, shown, dun_discardable_attrs(op));
}

void dun_print_attrs(DunPrinter *printer, const DunOp *op, uint32_t skipped) {
  print_attrs_after(printer, op, skipped, " ");
}

void dun_print_attributes(DunPrinter *printer, const DunOp *op, uint32_t skipped) {
  print_attrs_after(printer, op, skipped, " attributes ");
}

// ---- Ops ----

static void print_generic(DunPrinter *printer, const DunOp *op) {
  DunText name = dun_syntax_of(op->info)->quoted_name;
  dun_print_padded(printer, name.data, name.size);
  dun_print_char(printer, '(');
  dun_print_operands(printer, op, dun_all_operands(op));
  dun_print_char(printer, ')');
  for (size_t i = 0; i < dun_successor_count(op); i++) {
    dun_print(printer, i ? ", " : "[");
    dun_print_successor(printer, dun_successor(op, i));
  }
  if (dun_successor_count(op))
    dun_print_char(printer, ']');

  uint32_t present = present_properties(op);
  if (present) {
    dun_print_literal(printer, " <");
    if (dun_has_trait(op, DUN_UNREGISTERED))
      dun_print_attr(printer, dun_property(op, 0));
    else
      print_merged(printer, op, present, NULL);
    dun_print_char(printer, '>');
  }

  for (size_t i = 0; i < dun_region_count(op); i++) {
    dun_print_literal(printer, i ? ", " : " (");
    dun_print_region(printer, dun_region(op, i), DUN_SHOW_EMPTY_BLOCK);
  }
  if (dun_region_count(op))
    dun_print_char(printer, ')');
  dun_print_attrs(printer, op, UINT32_MAX);
  dun_print_literal(printer, " : ");
  dun_print_signature(printer, op, dun_all_operands(op));
}

static void print_name(DunPrinter *printer, const DunSyntax *syntax) {
  DunText name = syntax->name;
  size_t prefix = syntax->dialect_size;
  if (prefix && dun_text_equal(printer->dialect, dun_text_of(name.data, prefix)))
    dun_put_bytes(&printer->out, name.data + prefix + 1, name.size - prefix - 1);
  else
    dun_print_padded(printer, name.data, name.size);
}

const DunInterface dun_partial_syntax_interface = {"partial syntax"};

bool dun_uses_own_syntax(const DunPrinter *printer, const DunOp *op) {
  if (printer->options.generic)
    return false;
  if (!dun_def(op)->print)
    return dun_syntax_of(op->info)->printing != NULL;
  const DunPartialSyntax *partial = dun_op_methods(op, &dun_partial_syntax_interface);
  return !partial || partial->can_print(op);
}

void dun_print_own_syntax(DunPrinter *printer, const DunOp *op) {
  if (dun_def(op)->print)
    dun_def(op)->print(printer, op);
  else
    dun_print_by_template(printer, op, dun_syntax_of(op->info));
}

void dun_print_op_body(DunPrinter *printer, const DunOp *op) {
  if (dun_uses_own_syntax(printer, op)) {
    print_name(printer, dun_syntax_of(op->info));
    dun_print_own_syntax(printer, op);
  } else {
    print_generic(printer, op);
  }
}

static inline void print_op(DunPrinter *printer, const DunOp *op) {
  printer->op = op;
  if (dun_result_count(op))
    print_definitions(printer, op);
  dun_print_or_repeat(printer, op);
  if (printer->options.locations)
    print_trailing_location(printer, dun_op_loc(op), true);
  if (dun_region_count(op))
    dun_names_close(&printer->names, printer->scopes);
}

void dun_print_op(DunPrinter *printer, const DunOp *op) { print_op(printer, op); }

void dun_print_op_line(DunPrinter *printer, const DunOp *op) {
  dun_print_indentation(printer, printer->depth);
  print_op(printer, op);
  dun_print_char(printer, '\n');
  dun_print_flush_if_full(printer);
}
