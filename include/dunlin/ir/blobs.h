// Large data on its way from and to files.
#ifndef DUNLIN_IR_BLOBS_H
#define DUNLIN_IR_BLOBS_H

#include "dunlin/ir/attributes.h"

DUN_BEGIN

// A blob of part of a file that outlives it. It is a copy only if the part is not aligned.
DunBlob dun_blob_in_file(const DunFile *file, DunText part, size_t alignment);
// Hands a blob's bytes to a sink, without keeping those of a mapped file in memory.
void dun_write_blob(DunSink sink, const DunBlob *blob);

// Two capital hex digits for each byte.
void dun_put_hex(DunBuffer *buffer, const void *bytes, size_t size);
// Dense elements of one bit each, as files have them: eight to a byte, or a byte of equal bits for
// a splat. `first` is a multiple of 8.
unsigned char dun_eight_bits(DunAttr dense, size_t first);
// The reverse, for all of them. NULL if there are too many or too few bytes.
DunAttr dun_dense_from_bits(DunType type, DunText bits);

DUN_END
#endif
