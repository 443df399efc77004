#include "passes/calls/passes.h"
#include "passes/lists.h"

const DunPassDef *const dun_calls_passes[] = {&dun_inline_pass, &dun_remove_dead_values_pass,
                                              &dun_sccp_pass, &dun_symbol_privatize_pass, NULL};
