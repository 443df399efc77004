#include "dunlin/dialects/scf.h"

const DunDialect dun_scf_dialect = {.name = "scf"};
