// Converting programs to the emitc dialect.
#ifndef DUNLIN_PASSES_EMITC_H
#define DUNLIN_PASSES_EMITC_H

#include "dunlin/rewrite/conversion.h"
#include "dunlin/rewrite/pass.h"

DUN_BEGIN

// Any op gets a conversion by implementing the first of these, with a DunConversionRule that builds
// emitc ops. An op whose DunArithmetic is one of scalar.h's needs none. A type gets one by
// implementing the second, with a DunEmitCType.
extern const DunInterface dun_to_emitc_interface, dun_type_to_emitc_interface;
typedef struct DunEmitCType {
  DunTypeConverter *convert;
} DunEmitCType;

// Zero converts all that can be, and warns of the rest.
typedef struct DunEmitCOptions {
  const char *const *dialects; // only the ops of these, if there are any
  size_t dialect_count;
  bool must_finish; // anything that is left is an error
  bool bare_metal;  // no malloc and no stdio
  // The function that C's `main` calls, with arguments from the command line, to print its results.
  // NULL for @main, if there is one.
  const char *entry;
} DunEmitCOptions;

// Converts a verified module, and gives it the includes, helpers and prototypes that it then needs.
// On failure the module may have been partly lowered.
bool dun_convert_to_emitc(DunRewriter *rewriter, DunOp *module, const DunEmitCOptions *options);

// Gathers the operators of each function inside `root` into emitc.expression ops.
void dun_form_expressions(DunRewriter *rewriter, DunOp *root);

DUN_END
#endif
