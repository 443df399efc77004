#include "dunlin/dialects/cf.h"

const DunDialect dun_cf_dialect = {.name = "cf"};
