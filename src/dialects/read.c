// Reading a file or text, in either format, into a verified module.
#include "dunlin/dialects/read.h"

#include "dunlin/analysis/verifier.h"
#include "dunlin/bytecode/bytecode.h"
#include "dunlin/dialects/builtin.h"
#include "dunlin/text/parser.h"

#include <errno.h>

// Gives up the module that the input was read into, if the input's one op can stand without it.
static DunOp *unwrap(DunOp *module, bool any_op) {
  DunOp *first = dun_first_op(dun_body(module, 0));
  bool single = first && !dun_next_op(first);
  if (!any_op && !(single && dun_is(first, &dun_builtin_module)))
    return module;
  if (single)
    dun_op_detach(first);
  else
    dun_error(dun_op_context(module), dun_op_loc(first ? dun_next_op(first) : module),
              "without an implicit module, the input must be exactly one op");
  dun_op_destroy(module);
  return single ? first : NULL;
}

DunOp *dun_read_source(DunContext *context, const DunSource *source,
                       const DunReadOptions *options) {
  DunReadOptions given = options ? *options : (DunReadOptions){0};
  DunOp *op = dun_module_create(context, dun_file_loc(source->name, 0, 0));
  bool good = dun_is_bytecode(source->file.text)
                  ? dun_read_bytecode(context, source, dun_body(op, 0))
                  : dun_parse_into(context, source, given.part, dun_body(op, 0));
  if (good)
    op = unwrap(op, given.no_implicit_module);
  if (!op || (good && (given.unverified || dun_verify(op))))
    return op;
  dun_op_destroy(op);
  return NULL;
}

DunOp *dun_read_text(DunContext *context, const char *name, DunText text) {
  const DunSource *source =
      dun_add_temporary_source(context, dun_text(name), dun_file_from_text(text));
  DunOp *op = dun_read_source(context, source, NULL);
  dun_drop_source(source, op);
  return op;
}

const DunSource *dun_open_source(DunContext *context, const char *path) {
  DunFile file;
  if (dun_file_open(&file, path))
    return dun_add_source(context, dun_text(strcmp(path, "-") == 0 ? "<stdin>" : path), file);
  dun_error(context, dun_unknown_loc(), "cannot read '%s': %s", path, strerror(errno));
  return NULL;
}

DunOp *dun_read_file(DunContext *context, const char *path) {
  const DunSource *source = dun_open_source(context, path);
  return source ? dun_read_source(context, source, NULL) : NULL;
}
