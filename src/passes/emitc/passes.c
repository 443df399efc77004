#include "passes/lists.h"

const DunPassDef *const dun_emitc_passes[] = {NULL};
