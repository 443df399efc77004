// Checking symbols, symbol tables and functions.
#include "analysis/verifier/checks.h"

bool dun_check_symbol(const DunOp *op) {
  if (!dun_symbol_name(op))
    return op->info->symbol_name >= 0 || dun_op_error(op, "needs a string attribute 'sym_name'");
  DunAttr visibility = dun_op_attr(op, dun_text("sym_visibility"));
  if (visibility &&
      (visibility->kind != DUN_ATTR_STRING ||
       (dun_visibility(op) == DUN_PUBLIC && !dun_text_is(dun_string_value(visibility), "public"))))
    return dun_op_error(op, "needs a visibility of \"public\", \"private\" or \"nested\", not %s",
                        dun_spell(visibility));
  const DunOp *parent = dun_parent(op);
  return !parent || dun_has_trait(parent, DUN_SYMBOL_TABLE | DUN_UNREGISTERED) ||
         dun_op_error(op, "is a symbol, so it must stand in a symbol table, which '%s' is not",
                      dun_op_name(parent));
}

bool dun_check_symbol_table(const DunOp *op, DunSymbols *symbols) {
  if (dun_region_count(op) != 1 || dun_block_count(dun_region(op, 0)) != 1)
    return dun_op_error(op, "is a symbol table, so it needs one region of one block");
  if (dun_first_op(dun_body(op, 0)) == dun_last_op(dun_body(op, 0)))
    return true;
  DUN_EACH_OP (symbol, dun_body(op, 0)) {
    DunAttr name = dun_symbol_name(symbol);
    const DunOp *first = name ? dun_symbol_in(symbols, op, name) : symbol;
    if (first != symbol)
      return dun_emit(
          dun_note(dun_diagnose(dun_op_context(op), DUN_ERROR, dun_op_loc(symbol),
                                "the symbol %s is defined twice", dun_spell(dun_symbol_attr(name))),
                   dun_op_loc(first), "it is first defined here"));
  }
  return true;
}

static bool check_signature_attrs(const DunOp *op, size_t property, const char *noun,
                                  size_t count) {
  DunAttr all = dun_property(op, property);
  if (all && all->count != count)
    return dun_op_error(op, "has %zu %s%s, but attributes for %u", count, noun, dun_plural(count),
                        all->count);
  for (size_t i = 0; all && i < count; i++)
    for (size_t j = 0; j < dun_entry_count(dun_child(all, i)); j++) {
      DunAttr name = dun_entry(dun_child(all, i), j).name;
      if (!memchr(dun_c_string(name), '.', name->size))
        return dun_op_error(op, "%s #%zu has the attribute %s, which needs a dialect's prefix",
                            noun, i, dun_spell(name));
    }
  return true;
}

bool dun_check_function(const DunOp *op) {
  DunType type = dun_property(op, DUN_FUNCTION_TYPE);
  DunTerms inputs = dun_inputs_of(type);
  if (!check_signature_attrs(op, DUN_ARGUMENT_ATTRS, "argument", inputs.count) ||
      !check_signature_attrs(op, DUN_RESULT_ATTRS, "result", dun_results_of(type).count))
    return false;
  const DunBlock *entry = dun_body(op, 0);
  if (!entry)
    return dun_visibility(op) != DUN_PUBLIC ||
           dun_op_error(op, "has no body, so it cannot be public: write 'private' before its name");
  if (dun_argument_count(entry) != inputs.count)
    return dun_op_error(op, "takes %zu argument%s, but its entry block has %zu", inputs.count,
                        dun_plural(inputs.count), dun_argument_count(entry));
  for (size_t i = 0; i < inputs.count; i++)
    if (dun_type_of(dun_argument(entry, i)) != inputs.items[i])
      return dun_op_error(op, "takes %s as argument #%zu, but its entry block has %s",
                          dun_spell(inputs.items[i]), i,
                          dun_spell(dun_type_of(dun_argument(entry, i))));
  return true;
}
