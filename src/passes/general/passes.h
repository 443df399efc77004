// The passes that need nothing but the core's interfaces.
#ifndef DUNLIN_PASSES_GENERAL_PASSES_H
#define DUNLIN_PASSES_GENERAL_PASSES_H

#include "dunlin/rewrite/pass.h"

extern const DunPassDef dun_canonicalize_pass, dun_apply_patterns_pass, dun_cse_pass;
extern const DunPassDef dun_symbol_dce_pass, dun_strip_debuginfo_pass, dun_topological_sort_pass;
extern const DunPassDef dun_print_dominance_pass, dun_print_liveness_pass;

#endif
