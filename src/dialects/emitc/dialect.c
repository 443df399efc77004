#include "dunlin/dialects/emitc.h"

const DunDialect dun_emitc_dialect = {.name = "emitc"};
