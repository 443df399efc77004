// The cf dialect's list of ops.
#include "dunlin/dialects/cf.h"

#include "dunlin/rewrite/supplies.h"

const DunDialect dun_cf_dialect = {
    .name = "cf",
    .summary = "Branches between blocks",
    .ops = DUN_OPS(&dun_cf_assert, &dun_cf_br, &dun_cf_cond_br, &dun_cf_switch),
    .interfaces =
        DUN_IMPLEMENTS({&dun_jump_supply_interface, &(const DunJumpSupply){dun_build_br}}),
};
