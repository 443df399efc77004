#include "dunlin/dialects/vector.h"

const DunDialect dun_vector_dialect = {.name = "vector"};
