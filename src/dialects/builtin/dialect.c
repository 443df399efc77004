#include "dunlin/dialects/builtin.h"

const DunDialect dun_builtin_dialect = {.name = "builtin"};
