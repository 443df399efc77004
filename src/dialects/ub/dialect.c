#include "dunlin/dialects/ub.h"

const DunDialect dun_ub_dialect = {.name = "ub"};
