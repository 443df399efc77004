// Writing a header with a module's public functions and globals, and the types that they need.
#include "c/emitter.h"

static void put_declarations(DunEmitter *emitter, const DunOp *module) {
  DUN_EACH_NESTED (op, module) {
    emitter->statement = op;
    if (dun_is(op, &dun_emitc_global) && !dun_property(op, DUN_EMITC_GLOBAL_STATIC) &&
        !dun_property(op, DUN_EMITC_GLOBAL_EXTERN))
      dun_c_global(emitter, op);
    else if (dun_is(op, &dun_emitc_func) && dun_body(op, 0) && !dun_c_is_static(op) &&
             !dun_text_is(dun_string_value(dun_symbol_name(op)), "main"))
      dun_c_prototype(emitter, op);
  }
}

static void note_identifiers(DunContext *context, DunMap *wanted, DunText text) {
  for (DunText name; dun_next_identifier(&text, &name);)
    dun_map_add(wanted, dun_string_attr(context, name));
}

// Each type has its own guard, since the headers of two modules may both have it.
static void put_types(DunEmitter *emitter, const DunOp *module, DunText declarations) {
  DunMap wanted = {0};
  DunOpVector needed = {0};
  note_identifiers(emitter->context, &wanted, declarations);
  for (DunOp *op = dun_last_op(dun_body(module, 0)); op; op = dun_previous_op(op)) {
    DunAttr name = dun_is(op, &dun_emitc_verbatim) ? dun_emitc_hint(op, DUN_EMITC_DECLARES) : NULL;
    if (!name || !dun_map_find(&wanted, name))
      continue;
    note_identifiers(emitter->context, &wanted, dun_string_value(dun_property(op, 0)));
    DUN_PUSH(&needed, op);
  }
  while (needed.count) {
    const DunOp *op = DUN_POP(&needed);
    const char *name = dun_c_string(dun_emitc_hint(op, DUN_EMITC_DECLARES));
    dun_put_format(emitter->out, "#ifndef DUNLIN_HAS_%s\n#define DUNLIN_HAS_%s\n%s\n#endif\n\n",
                   name, name, dun_c_string(dun_property(op, 0)));
  }
  dun_free(needed.items);
  dun_map_free(&wanted);
}

void dun_c_header(DunEmitter *emitter, const DunOp *module) {
  DunBuffer *out = emitter->out, declarations = {0};
  emitter->out = &declarations;
  put_declarations(emitter, module);
  emitter->out = out;
  unsigned long long guard = dun_hash_bytes(declarations.items, declarations.count, 0);
  dun_put_format(out, "#ifndef DUNLIN_%016llX_H\n#define DUNLIN_%016llX_H\n\n", guard, guard);
  dun_put(out, "#include <stdbool.h>\n#include <stddef.h>\n#include <stdint.h>\n");
  DUN_EACH_OP (op, dun_body(module, 0))
    if (dun_is(op, &dun_emitc_include) && !dun_emitc_hint(op, DUN_EMITC_DECLARES))
      dun_c_statement(emitter, op);
  dun_put(out, "\n#ifdef __cplusplus\nextern \"C\" {\n#endif\n\n");
  put_types(emitter, module, dun_buffer_text(&declarations));
  dun_put_text(out, dun_buffer_text(&declarations));
  dun_put(out, "\n#ifdef __cplusplus\n}\n#endif\n\n#endif\n");
  dun_free(declarations.items);
}
