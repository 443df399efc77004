// The passes that take loads and stores away, or out of loops.
#ifndef DUNLIN_PASSES_MEMORY_PASSES_H
#define DUNLIN_PASSES_MEMORY_PASSES_H

#include "dunlin/rewrite/pass.h"

extern const DunPassDef dun_mem2reg_pass, dun_sroa_pass, dun_licm_pass, dun_forward_memory_pass;

#endif
