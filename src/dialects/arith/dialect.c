// The arith dialect's ops and attributes.
#include "dunlin/dialects/arith.h"

const DunDialect dun_arith_dialect = {
    .name = "arith",
    .summary = "Integer and floating-point arithmetic",
    .ops = DUN_OPS(
        &dun_arith_addf, &dun_arith_addi, &dun_arith_addui_extended, &dun_arith_andi,
        &dun_arith_bitcast, &dun_arith_ceildivsi, &dun_arith_ceildivui, &dun_arith_cmpf,
        &dun_arith_cmpi, &dun_arith_constant, &dun_arith_divf, &dun_arith_divsi, &dun_arith_divui,
        &dun_arith_extf, &dun_arith_extsi, &dun_arith_extui, &dun_arith_floordivsi,
        &dun_arith_fptosi, &dun_arith_fptoui, &dun_arith_index_cast, &dun_arith_index_castui,
        &dun_arith_maximumf, &dun_arith_maxnumf, &dun_arith_maxsi, &dun_arith_maxui,
        &dun_arith_minimumf, &dun_arith_minnumf, &dun_arith_minsi, &dun_arith_minui,
        &dun_arith_mulf, &dun_arith_muli, &dun_arith_mulsi_extended, &dun_arith_mului_extended,
        &dun_arith_negf, &dun_arith_ori, &dun_arith_remf, &dun_arith_remsi, &dun_arith_remui,
        &dun_arith_scaling_extf, &dun_arith_scaling_truncf, &dun_arith_select, &dun_arith_shli,
        &dun_arith_shrsi, &dun_arith_shrui, &dun_arith_sitofp, &dun_arith_subf, &dun_arith_subi,
        &dun_arith_truncf, &dun_arith_trunci, &dun_arith_uitofp, &dun_arith_xori),
    .terms = DUN_TERM_DEFS(&dun_arith_fastmath_attr, &dun_arith_overflow_attr),
    .build_constant = dun_arith_build_constant,
};
