// What locations need to know of sources.
#ifndef DUNLIN_IR_SOURCE_H
#define DUNLIN_IR_SOURCE_H

#include "dunlin/ir/location.h"

// The source that an offset among all the context's sources falls in; NULL if it was dropped.
const DunSource *dun_source_at(DunContext *context, uint64_t offset);
// The resolved word for a byte of it.
DunLoc dun_source_position(const DunSource *source, const char *at);

#endif
