// The whole way from a program to C.
#include "dunlin/c/translate.h"

#include "dunlin/dialects/builtin.h"
#include "dunlin/passes/emitc.h"

bool dun_translate_to_c(DunOp *module, const DunCOptions *options, DunBuffer *source,
                        DunBuffer *header) {
  DunCOptions given = options ? *options : (DunCOptions){0};
  if (!dun_is(module, &dun_builtin_module))
    return dun_op_error(module, "is not a module, so it cannot be a C file");
  DunRewriter rewriter = dun_rewriter(dun_op_context(module));
  DunEmitCOptions converting = {
      .must_finish = true, .bare_metal = given.bare_metal, .entry = given.entry};
  size_t start = source ? source->count : 0;
  bool translated =
      dun_convert_to_emitc(&rewriter, module, &converting) &&
      (!source ||
       dun_put_c(source, module, &(DunCPrintOptions){DUN_C_SOURCE, given.line_directives})) &&
      (!header || dun_put_c(header, module, &(DunCPrintOptions){DUN_C_HEADER}));
  if (source && !translated)
    source->count = start;
  return translated;
}
