#include "passes/lists.h"

const DunPassDef *const dun_scf_passes[] = {NULL};
