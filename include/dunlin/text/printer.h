// Writing MLIR text.
#ifndef DUNLIN_TEXT_PRINTER_H
#define DUNLIN_TEXT_PRINTER_H

#include "dunlin/ir/op.h"

DUN_BEGIN

// Zero gives the usual form.
typedef struct DunPrintOptions {
  bool generic;
  bool locations;
  bool pretty_locations; // for people; it cannot be read back
  bool local_scope;      // no aliases, and values numbered from the closest isolated op
  bool skip_regions;
  bool location_names; // a value whose location has a name is called by it
  // Each of these is a count plus one, so that zero gives the default.
  size_t elide_elements;  // leave out elements attributes with more elements; by default none
  size_t elide_resources; // leave out resources with more characters; by default none
  size_t hex_elements;    // write dense data with more elements in hex; by default 100
} DunPrintOptions;

// An op's own syntax may be printed only if it is valid: print anything else in generic form.
// `options` may be NULL. An op in no block is printed with its aliases and resources, and a
// newline, unless the scope is local. Any other has the names that it has in the whole text. The
// sink is called only on this thread.
void dun_write_op(DunSink sink, const DunOp *op, const DunPrintOptions *options);

// The names of all the values in the text that an op is part of, for printing many pieces of it.
// It is good until that IR changes, and threads may share it.
typedef struct DunNumbering DunNumbering;
DunNumbering *dun_numbering_create(const DunOp *op, const DunPrintOptions *options);
void dun_numbering_destroy(DunNumbering *numbering);
void dun_write_numbered_op(DunSink sink, const DunOp *op, const DunNumbering *numbering);
void dun_write_block(DunSink sink, const DunBlock *block, const DunNumbering *numbering);
void dun_write_value_name(DunSink sink, const DunValue *value, const DunNumbering *numbering);

// A type, attribute or affine expression, with no aliases.
void dun_put_term(DunBuffer *buffer, DunAttr term);
// The same for a message: cut short if it is very long, and owned by the context.
const char *dun_spell(DunAttr term);

DUN_END
#endif
