// A few ops of the vector dialect: printing, and plain loads and stores.
#ifndef DUNLIN_DIALECTS_VECTOR_H
#define DUNLIN_DIALECTS_VECTOR_H

#include "dunlin/rewrite/rewriter.h"

DUN_BEGIN

extern const DunDialect dun_vector_dialect;

// Their operands are those of memref.load and memref.store.
extern const DunOpDef dun_vector_load, dun_vector_store;

// It has an operand or a string, or neither.
enum { DUN_VECTOR_PRINT_PUNCTUATION, DUN_VECTOR_PRINT_STRING };
extern const DunOpDef dun_vector_print;

typedef enum DunPunctuation {
  DUN_NO_PUNCTUATION,
  DUN_PUNCTUATION_NEWLINE,
  DUN_PUNCTUATION_COMMA,
  DUN_PUNCTUATION_OPEN,
  DUN_PUNCTUATION_CLOSE,
} DunPunctuation;
extern const DunTermDef dun_vector_punctuation_attr;

DUN_END
#endif
