#include "passes/memory/passes.h"
#include "passes/lists.h"

const DunPassDef *const dun_memory_passes[] = {&dun_mem2reg_pass, &dun_sroa_pass, &dun_licm_pass,
                                               &dun_forward_memory_pass, NULL};
