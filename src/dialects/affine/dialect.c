#include "dunlin/dialects/affine.h"

const DunDialect dun_affine_dialect = {.name = "affine"};
