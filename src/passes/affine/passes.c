#include "passes/lists.h"

const DunPassDef *const dun_affine_passes[] = {NULL};
