// Gathering constants at the top of their isolated region, one for each value.
#ifndef DUNLIN_REWRITE_CONSTANTS_H
#define DUNLIN_REWRITE_CONSTANTS_H

#include "dunlin/rewrite/rewriter.h"

typedef struct DunPooledConstant {
  DunOp *op;
  size_t next; // with the same key, counting from 1
} DunPooledConstant;

// Zero it. It is good for one walk, in which nothing else moves or erases a constant.
typedef struct DunConstantPool {
  DunMap newest; // by attribute and home: a place in `constants`, counting from 1
  DUN_VECTOR(DunPooledConstant) constants;
  const DunBlock *block; // the block last asked about, and where its constants go
  DunBlock *home;
} DunConstantPool;

typedef enum DunPooling { DUN_CONSTANT_STAYED, DUN_CONSTANT_MOVED, DUN_CONSTANT_ERASED } DunPooling;

// Constants go no further out than `scope`.
DunPooling dun_pool_constant(DunConstantPool *pool, DunRewriter *rewriter, DunOp *op,
                             const DunRegion *scope);
void dun_constant_pool_clear(DunConstantPool *pool);
void dun_constant_pool_free(DunConstantPool *pool);

#endif
