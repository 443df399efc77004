// Reading MLIR text.
#ifndef DUNLIN_TEXT_PARSER_H
#define DUNLIN_TEXT_PARSER_H

#include "dunlin/ir/op.h"

DUN_BEGIN

// Regions that nest deeper are refused.
enum { DUN_MAX_REGION_DEPTH = 10000 };

// So is a term that, with its aliases written out, holds this many more terms than its file has
// bytes.
enum { DUN_MAX_TERM_GROWTH = 1 << 24 };

// The aliases inside types and attributes of an upstream dialect that the context lacks are written
// out, up to this many bytes in all.
enum { DUN_MAX_WRITTEN_OUT = 256 << 20 };

// Parses `part` of a source (all of it, if `part.data` is NULL) and appends its ops to `block`. It
// does not verify them. On failure it reports why, and leaves the block as it was.
bool dun_parse_into(DunContext *context, const DunSource *source, DunText part, DunBlock *block);

// These parse all of `text`, or report why not and return NULL.
DunType dun_type_from_text(DunContext *context, DunText text);
DunAttr dun_attr_from_text(DunContext *context, DunText text);

// An entry of a file's `external_resources`, which is kept only to be written back.
typedef struct DunExternalResource {
  DunAttr group, key; // strings
  DunAttr value;      // a bool or a string; a blob is the string "0x" and its digits
} DunExternalResource;
typedef DUN_VECTOR(DunExternalResource) DunExternalResources;
// Those of the latest text parsed, in the order read.
DunExternalResources *dun_external_resources(DunContext *context);

DUN_END
#endif
