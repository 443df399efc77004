#include "passes/lists.h"

const DunPassDef *const dun_calls_passes[] = {NULL};
