#include "passes/general/passes.h"
#include "passes/lists.h"

const DunPassDef *const dun_general_passes[] = {
    &dun_canonicalize_pass,    &dun_apply_patterns_pass,  &dun_cse_pass,
    &dun_symbol_dce_pass,      &dun_strip_debuginfo_pass, &dun_topological_sort_pass,
    &dun_print_dominance_pass, &dun_print_liveness_pass,  NULL};
