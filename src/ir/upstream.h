// What upstream has, whether or not a context has it too.
#ifndef DUNLIN_IR_UPSTREAM_H
#define DUNLIN_IR_UPSTREAM_H

#include "dunlin/support/base.h"

// Whether mlir-opt has a dialect of this name.
bool dun_is_upstream_dialect(DunText name);

#endif
