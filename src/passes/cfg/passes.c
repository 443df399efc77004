#include "passes/lists.h"

const DunPassDef *const dun_cfg_passes[] = {NULL};
