#include "dunlin/passes/affine.h"
#include "passes/lists.h"

const DunPassDef *const dun_affine_passes[] = {&dun_lower_affine_pass, NULL};
