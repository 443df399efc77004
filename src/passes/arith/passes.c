// The list of passes on arith.
#include "passes/arith/expand.h"
#include "passes/lists.h"

const DunPassDef *const dun_arith_passes[] = {&dun_arith_expand_pass, NULL};
