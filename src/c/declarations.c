// Writing functions, globals, classes and includes.
#include "c/emitter.h"
#include "dunlin/dialects/builtin.h"
#include "dunlin/dialects/func.h"

// ---- Functions ----

static DunTerms specifiers_of(const DunOp *function) {
  DunAttr specifiers =
      dun_is(function, &dun_emitc_func) ? dun_property(function, DUN_EMITC_FUNC_SPECIFIERS) : NULL;
  return specifiers ? dun_children(specifiers) : DUN_NO_TERMS;
}

bool dun_c_is_static(const DunOp *function) {
  DunTerms specifiers = specifiers_of(function);
  for (size_t i = 0; i < specifiers.count; i++)
    if (dun_text_is(dun_string_value(specifiers.items[i]), "static"))
      return true;
  return false;
}

static void put_parameter(DunEmitter *emitter, const DunOp *function, size_t index, DunType type,
                          DunText name) {
  DunAttr all = dun_property(function, DUN_ARGUMENT_ATTRS);
  bool qualifies = all && !emitter->upstream && dun_emitc_is_pointer(type);
  DunAttr hints = qualifies ? dun_child(all, index) : NULL;
  DunBuffer declarator = {0};
  if (dun_dictionary_find(hints, dun_text(DUN_EMITC_CONST)))
    dun_put(emitter->out, "const ");
  if (dun_dictionary_find(hints, dun_text(DUN_EMITC_RESTRICT)) &&
      emitter->options->style != DUN_C_HEADER)
    dun_put(&declarator, "restrict ");
  dun_put_text(&declarator, name);
  dun_c_declaration(emitter, type, dun_buffer_text(&declarator));
  dun_free(declarator.items);
}

// Opens the function's scope. Only its definition names its parameters, since another thread may be
// writing its prototype.
static void put_signature(DunEmitter *emitter, const DunOp *function, bool defines) {
  const DunBlock *entry = dun_body(function, 0);
  DunType type = dun_property(function, DUN_FUNCTION_TYPE);
  DunTerms inputs = dun_inputs_of(type), results = dun_results_of(type);
  DunTerms specifiers = specifiers_of(function);
  emitter->value_count = emitter->label_count = 0;
  dun_map_clear(&emitter->labels);
  for (size_t i = 0; i < specifiers.count; i++) {
    dun_put_text(emitter->out, dun_string_value(specifiers.items[i]));
    dun_put_char(emitter->out, ' ');
  }
  DunType result = results.count == 0   ? dun_emitc_named_type(emitter->context, "void")
                   : results.count == 1 ? results.items[0]
                                        : dun_tuple_type(emitter->context, results);
  if (dun_emitc_is_array(result) || dun_emitc_is_lvalue(result))
    dun_c_fail(emitter, "cannot return an array or an lvalue");
  dun_c_declaration(emitter, result, dun_string_value(dun_symbol_name(function)));
  dun_put(emitter->out, inputs.count || emitter->upstream ? "(" : "(void");
  for (size_t i = 0; i < inputs.count; i++) {
    if (dun_emitc_is_lvalue(inputs.items[i]))
      dun_c_fail(emitter, "cannot take an lvalue: pass its address");
    dun_put(emitter->out, i ? ", " : "");
    DunText name = dun_text("");
    if (entry)
      name = (defines ? dun_c_name_value : dun_c_choose_name)(emitter, dun_argument(entry, i), 'v');
    put_parameter(emitter, function, i, inputs.items[i], name);
  }
  dun_put_char(emitter->out, ')');
}

static void close_function(DunEmitter *emitter, size_t scope) {
  dun_c_close_scope(emitter, scope);
  dun_map_clear(&emitter->identifiers.taken);
  emitter->names.count = emitter->folding.steps.count = 0;
}

void dun_c_prototype(DunEmitter *emitter, const DunOp *function) {
  size_t scope = emitter->name_text.count;
  dun_c_start_line(emitter, 0);
  put_signature(emitter, function, false);
  dun_put(emitter->out, ";\n");
  close_function(emitter, scope);
}

static void declare_at_top(DunEmitter *emitter, const DunOp *function) {
  DUN_EACH_NESTED (op, function) {
    emitter->statement = op;
    for (size_t i = 0; i < dun_result_count(op) && !dun_c_is_inline(emitter, op); i++)
      dun_c_declare(emitter, dun_result(op, i));
  }
}

static void silence_unused_parameters(DunEmitter *emitter, const DunBlock *entry) {
  for (size_t i = 0; i < dun_argument_count(entry); i++) {
    if (dun_is_used(dun_argument(entry, i)))
      continue;
    dun_c_start_line(emitter, 0);
    dun_put_format(emitter->out, "(void)%.*s;\n",
                   DUN_TEXT_ARGS(dun_c_name_of(emitter, dun_argument(entry, i))));
  }
}

static void put_function(DunEmitter *emitter, const DunOp *op) {
  if (!dun_body(op, 0)) {
    dun_c_prototype(emitter, op);
    return;
  }
  bool at_top = emitter->upstream && emitter->options->variables_at_top;
  if (emitter->upstream && !at_top && dun_block_count(dun_region(op, 0)) > 1)
    dun_c_fail(emitter, "has several blocks, which needs --declare-variables-at-top");
  size_t scope = emitter->name_text.count;
  dun_c_start_op(emitter, op);
  put_signature(emitter, op, true);
  dun_put(emitter->out, " {\n");
  emitter->indent++;
  if (at_top)
    declare_at_top(emitter, op);
  if (!emitter->upstream) {
    silence_unused_parameters(emitter, dun_body(op, 0));
    dun_plan_folding(&emitter->folding, op);
  }
  emitter->indent--;
  dun_c_body(emitter, dun_region(op, 0));
  dun_c_line(emitter, "}");
  close_function(emitter, scope);
}

static void put_declared_function(DunEmitter *emitter, const DunOp *op) {
  dun_c_prototype(emitter, dun_c_referent(emitter, op));
}

// ---- Data ----

static void put_data(DunEmitter *emitter, const DunOp *op) {
  DunAttr value = dun_property(op, DUN_EMITC_GLOBAL_VALUE);
  dun_c_declaration(emitter, dun_property(op, DUN_EMITC_GLOBAL_TYPE),
                    dun_string_value(dun_symbol_name(op)));
  if (value && emitter->options->style != DUN_C_HEADER) {
    dun_put(emitter->out, " = ");
    dun_c_attr(emitter, value, false);
  }
  dun_put(emitter->out, ";\n");
}

void dun_c_global(DunEmitter *emitter, const DunOp *op) {
  bool in_header = emitter->options->style == DUN_C_HEADER;
  DunAttr prefix = emitter->upstream || in_header ? NULL : dun_emitc_hint(op, DUN_EMITC_PREFIX);
  dun_c_start_line(emitter, 0);
  if (prefix && prefix->kind == DUN_ATTR_STRING)
    dun_put_format(emitter->out, "%s ", dun_c_string(prefix));
  dun_put(emitter->out, in_header || dun_property(op, DUN_EMITC_GLOBAL_EXTERN) ? "extern " : "");
  dun_put(emitter->out, dun_property(op, DUN_EMITC_GLOBAL_STATIC) ? "static " : "");
  dun_put(emitter->out, dun_property(op, DUN_EMITC_GLOBAL_CONST) ? "const " : "");
  put_data(emitter, op);
}

static void put_field(DunEmitter *emitter, const DunOp *op) {
  dun_c_start_line(emitter, 0);
  put_data(emitter, op);
}

static void put_class(DunEmitter *emitter, const DunOp *op) {
  if (!emitter->upstream)
    dun_c_fail(emitter, "is C++: use --mlir-to-cpp");
  dun_c_start_line(emitter, 0);
  dun_put_format(emitter->out, "class %s%s {\n", dun_c_string(dun_symbol_name(op)),
                 dun_property(op, 1) ? " final" : "");
  dun_c_line(emitter, " public:");
  dun_c_body(emitter, dun_region(op, 0));
  dun_c_line(emitter, "};");
}

static void put_include(DunEmitter *emitter, const DunOp *op) {
  DunText path = dun_string_value(dun_property(op, 0));
  bool standard = dun_property(op, 1) != NULL;
  if (strcspn(path.data, standard ? ">\n\r" : "\"\n\r") != path.size)
    dun_c_fail(emitter, "names a file that no #include can spell");
  dun_c_start_line(emitter, 0);
  dun_put_format(emitter->out, standard ? "#include <%s>\n" : "#include \"%s\"\n", path.data);
}

bool dun_c_top_level(DunEmitter *emitter, const DunOp *op) {
  if (dun_is(op, &dun_emitc_func) || dun_is(op, &dun_func_func))
    put_function(emitter, op);
  else if (dun_is(op, &dun_emitc_declare_func))
    put_declared_function(emitter, op);
  else if (dun_is(op, &dun_emitc_global))
    dun_c_global(emitter, op);
  else if (dun_is(op, &dun_emitc_include))
    put_include(emitter, op);
  else if (dun_is(op, &dun_emitc_class))
    put_class(emitter, op);
  else if (dun_is(op, &dun_emitc_field))
    put_field(emitter, op);
  else if (dun_is(op, &dun_builtin_module) || dun_is(op, &dun_emitc_file))
    dun_c_module(emitter, op);
  else
    return false;
  return true;
}
