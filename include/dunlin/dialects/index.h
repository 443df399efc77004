// The index dialect: arithmetic on sizes, folded only as far as holds on 32- and 64-bit targets.
#ifndef DUNLIN_DIALECTS_INDEX_H
#define DUNLIN_DIALECTS_INDEX_H

#include "dunlin/rewrite/rewriter.h"

DUN_BEGIN

extern const DunDialect dun_index_dialect;

extern const DunOpDef dun_index_add, dun_index_sub, dun_index_mul;
extern const DunOpDef dun_index_divs, dun_index_divu, dun_index_rems, dun_index_remu;
extern const DunOpDef dun_index_ceildivs, dun_index_ceildivu, dun_index_floordivs;
extern const DunOpDef dun_index_mins, dun_index_minu, dun_index_maxs, dun_index_maxu;
extern const DunOpDef dun_index_shl, dun_index_shrs, dun_index_shru;
extern const DunOpDef dun_index_and, dun_index_or, dun_index_xor;
extern const DunOpDef dun_index_casts, dun_index_castu, dun_index_sizeof;

enum { DUN_INDEX_CONSTANT_VALUE };
extern const DunOpDef dun_index_constant, dun_index_bool_constant;

// dun_enum_value reads the predicate as a DunIntPredicate.
enum { DUN_INDEX_PREDICATE };
extern const DunOpDef dun_index_cmp;
extern const DunTermDef dun_index_cmp_predicate_attr;

DUN_END
#endif
