#include "dunlin/dialects/arith.h"

const DunDialect dun_arith_dialect = {.name = "arith"};
