// The math dialect's ops.
#include "dunlin/dialects/arith.h"
#include "dunlin/dialects/math.h"

const DunDialect dun_math_dialect = {
    .name = "math",
    .summary = "Mathematical functions",
    .ops =
        DUN_OPS(&dun_math_absf, &dun_math_absi, &dun_math_acos, &dun_math_acosh, &dun_math_asin,
                &dun_math_asinh, &dun_math_atan, &dun_math_atan2, &dun_math_atanh, &dun_math_cbrt,
                &dun_math_ceil, &dun_math_clampf, &dun_math_copysign, &dun_math_cos, &dun_math_cosh,
                &dun_math_ctlz, &dun_math_ctpop, &dun_math_cttz, &dun_math_erf, &dun_math_erfc,
                &dun_math_exp, &dun_math_exp2, &dun_math_expm1, &dun_math_floor, &dun_math_fma,
                &dun_math_fpowi, &dun_math_ipowi, &dun_math_isfinite, &dun_math_isinf,
                &dun_math_isnan, &dun_math_isnormal, &dun_math_log, &dun_math_log10,
                &dun_math_log1p, &dun_math_log2, &dun_math_powf, &dun_math_round,
                &dun_math_roundeven, &dun_math_rsqrt, &dun_math_sin, &dun_math_sincos,
                &dun_math_sinh, &dun_math_sqrt, &dun_math_tan, &dun_math_tanh, &dun_math_trunc),
    .build_constant = dun_arith_build_constant,
};
