// What a conversion knows. Ops and values find their entries by their marks.
#ifndef DUNLIN_REWRITE_CONVERSION_PLAN_H
#define DUNLIN_REWRITE_CONVERSION_PLAN_H

#include "dunlin/rewrite/conversion.h"

typedef struct DunPlannedOp {
  DunOp *op, *owner; // `op` is NULL once it has been erased
  DunBlock *home;
  const DunConversionRule *rule; // NULL for a branch that only forwards other values
  void *note;
} DunPlannedOp;

typedef struct DunConvertedValue {
  DunValue *old;
  DunValues values;
  bool stays; // `values` are a cast of it
} DunConvertedValue;

typedef struct DunRetypedBlock {
  DunBlock *block;
  size_t old_count;
} DunRetypedBlock;

typedef struct DunConversionPlan {
  DUN_VECTOR(DunPlannedOp) ops;
  DUN_VECTOR(DunConvertedValue) values;
  DUN_VECTOR(DunRetypedBlock) blocks;
  DunMap retyped; // the set of those blocks that branches lead to
  DunMap types;
  DunArena arena; // holds what `types` points to
} DunConversionPlan;

// Joins the converted values to the uses that stay, and removes the old arguments of blocks. It
// does so for the entries from these on, and then forgets them.
void dun_join_converted(DunConversion *conversion, size_t first_value, size_t first_block);

#endif
