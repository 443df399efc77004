// The syntax that functions share:
//
//   private @name(%a: i32 {attrs}, %b: f32) -> (i32 {attrs}) attributes {...} { body }
//
// These are the `parse` and `print` hooks of any op whose properties start with
// DUN_FUNCTION_PROPERTIES and whose one region is its body. The visibility is its `sym_visibility`,
// which may be a property or a discardable attribute.
#ifndef DUNLIN_TEXT_FUNCTION_H
#define DUNLIN_TEXT_FUNCTION_H

#include "dunlin/ir/interfaces.h"
#include "dunlin/text/syntax.h"

DUN_BEGIN

bool dun_parse_function(DunParser *parser);
void dun_print_function(DunPrinter *printer, const DunOp *op);

DUN_END
#endif
