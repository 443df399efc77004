#include "dunlin/dialects/index.h"

const DunDialect dun_index_dialect = {.name = "index"};
