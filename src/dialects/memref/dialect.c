#include "dunlin/dialects/memref.h"

const DunDialect dun_memref_dialect = {.name = "memref"};
