#include "passes/lists.h"

const DunPassDef *const dun_memory_passes[] = {NULL};
