#include "dunlin/dialects/math.h"

const DunDialect dun_math_dialect = {.name = "math"};
