#include "dunlin/dialects/func.h"

const DunDialect dun_func_dialect = {.name = "func"};
