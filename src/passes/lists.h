// The built-in passes: each folder here lists its own in its passes.c, ending with NULL.
#ifndef DUNLIN_PASSES_LISTS_H
#define DUNLIN_PASSES_LISTS_H

#include "dunlin/rewrite/pass.h"

extern const DunPassDef *const dun_general_passes[];
extern const DunPassDef *const dun_memory_passes[];
extern const DunPassDef *const dun_calls_passes[];
extern const DunPassDef *const dun_cfg_passes[];
extern const DunPassDef *const dun_arith_passes[];
extern const DunPassDef *const dun_scf_passes[];
extern const DunPassDef *const dun_affine_passes[];
extern const DunPassDef *const dun_emitc_passes[];
extern const DunPassDef *const dun_view_passes[];

#endif
