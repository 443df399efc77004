// The irdl dialect's lists of ops, types and attributes.
#include "dunlin/dialects/irdl.h"

const DunDialect dun_irdl_dialect = {
    .name = "irdl",
    .summary = "Describes dialects, which `--irdl-file` loads",
    .ops = DUN_OPS(&dun_irdl_all_of, &dun_irdl_any, &dun_irdl_any_of, &dun_irdl_attribute,
                   &dun_irdl_attributes, &dun_irdl_base, &dun_irdl_c_pred, &dun_irdl_dialect_op,
                   &dun_irdl_is, &dun_irdl_operands, &dun_irdl_operation, &dun_irdl_parameters,
                   &dun_irdl_parametric, &dun_irdl_region, &dun_irdl_regions, &dun_irdl_results,
                   &dun_irdl_type),
    .terms = DUN_TERM_DEFS(&dun_irdl_attribute_type, &dun_irdl_region_type,
                           &dun_irdl_variadicity_attr, &dun_irdl_variadicity_array_attr),
};
