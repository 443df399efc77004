// Reading MLIR text.
#ifndef DUNLIN_TEXT_PARSER_H
#define DUNLIN_TEXT_PARSER_H

#include "dunlin/ir/op.h"

DUN_BEGIN

// Regions that nest deeper are refused.
enum { DUN_MAX_REGION_DEPTH = 10000 };

// Parses `part` of a source (all of it, if `part.data` is NULL) and appends its ops to `block`. It
// does not verify them. On failure it reports why, and leaves the block as it was.
bool dun_parse_into(DunContext *context, const DunSource *source, DunText part, DunBlock *block);

// These parse all of `text`, or report why not and return NULL.
DunType dun_type_from_text(DunContext *context, DunText text);
DunAttr dun_attr_from_text(DunContext *context, DunText text);

DUN_END
#endif
