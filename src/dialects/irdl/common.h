// What the files of the irdl dialect share.
#ifndef DUNLIN_DIALECTS_IRDL_COMMON_H
#define DUNLIN_DIALECTS_IRDL_COMMON_H

#include "dunlin/dialects/irdl.h"
#include "dunlin/ir/constraints.h"
#include "dunlin/ir/symbols.h"
#include "dunlin/text/syntax.h"

// types.c
extern const DunConstraint dun_irdl_is_attribute, dun_irdl_is_region, dun_irdl_is_arities;
extern const DunEnum dun_irdl_arities;

// definitions.c
bool dun_irdl_verify_name(const DunOp *op, DunText name);
// A definition's name, without the `!` or `#` that it may start with.
DunText dun_irdl_defined_name(const DunOp *definition);
// The first `list` op in a definition, or NULL.
const DunOp *dun_irdl_list_in(const DunOp *definition, const DunOpDef *list);

// constraints.c: what an `irdl.base` or `irdl.parametric` refers to, or NULL.
const DunOp *dun_irdl_referent(const DunOp *op, DunSymbols *symbols);

#endif
