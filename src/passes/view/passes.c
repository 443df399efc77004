#include "passes/lists.h"

const DunPassDef *const dun_view_passes[] = {NULL};
