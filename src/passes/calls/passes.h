// The passes that see through calls.
#ifndef DUNLIN_PASSES_CALLS_PASSES_H
#define DUNLIN_PASSES_CALLS_PASSES_H

#include "dunlin/rewrite/pass.h"

extern const DunPassDef dun_inline_pass, dun_remove_dead_values_pass, dun_sccp_pass;
extern const DunPassDef dun_symbol_privatize_pass;

#endif
