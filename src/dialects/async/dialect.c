#include "dunlin/dialects/async.h"

const DunDialect dun_async_dialect = {.name = "async"};
