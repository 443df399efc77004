#include "dunlin/dialects/dataflow.h"

const DunDialect dun_dataflow_dialect = {.name = "dataflow"};
