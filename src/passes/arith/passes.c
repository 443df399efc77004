#include "passes/lists.h"

const DunPassDef *const dun_arith_passes[] = {NULL};
