// Tiny: a small imperative language, in which every value is a 64-bit integer.
#ifndef TINY_H
#define TINY_H

#include <dunlin/dunlin.h>

// dialect.c
extern const DunOpDef tiny_var, tiny_get, tiny_set, tiny_loop, tiny_break, tiny_continue;
void tiny_extend(DunContext *context); // adds the dialect and the pass

// lower.c
extern const DunPassDef tiny_lower_pass;

// parse.c: a verified module, or NULL after reporting why not.
DunOp *tiny_parse(DunContext *context, const DunSource *source);

#endif
