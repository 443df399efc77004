#include "passes/lists.h"

const DunPassDef *const dun_general_passes[] = {NULL};
