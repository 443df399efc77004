// The index dialect's ops and attribute.
#include "dialects/index/common.h"

const DunDialect dun_index_dialect = {
    .name = "index",
    .summary = "Arithmetic on sizes, whatever their width on the target",
    .ops =
        DUN_OPS(&dun_index_add, &dun_index_and, &dun_index_bool_constant, &dun_index_casts,
                &dun_index_castu, &dun_index_ceildivs, &dun_index_ceildivu, &dun_index_cmp,
                &dun_index_constant, &dun_index_divs, &dun_index_divu, &dun_index_floordivs,
                &dun_index_maxs, &dun_index_maxu, &dun_index_mins, &dun_index_minu, &dun_index_mul,
                &dun_index_or, &dun_index_rems, &dun_index_remu, &dun_index_shl, &dun_index_shrs,
                &dun_index_shru, &dun_index_sizeof, &dun_index_sub, &dun_index_xor),
    .terms = DUN_TERM_DEFS(&dun_index_cmp_predicate_attr),
    .build_constant = dun_index_build_constant,
};
