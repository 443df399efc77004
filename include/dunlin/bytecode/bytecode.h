// Reading and writing MLIR bytecode, in upstream's format.
#ifndef DUNLIN_BYTECODE_BYTECODE_H
#define DUNLIN_BYTECODE_BYTECODE_H

#include "dunlin/ir/op.h"

DUN_BEGIN

// The newest version of the format. Every one from 0 on is read and written.
enum { DUN_BYTECODE_VERSION = 6 };

// Whether it starts with the magic number.
bool dun_is_bytecode(DunText bytes);

// Appends the ops of a source to `block`, and does not verify them. On failure it reports why, and
// leaves the block as it was. Resource blobs stay in the source, which the context keeps.
bool dun_read_bytecode(DunContext *context, const DunSource *source, DunBlock *block);

// Writes a valid op that uses no value from outside, with its resources. On failure it reports why,
// and has written nothing.
bool dun_write_bytecode(DunSink sink, const DunOp *op, int64_t version);

DUN_END
#endif
