#include "passes/view/passes.h"
#include "passes/lists.h"

const DunPassDef *const dun_view_passes[] = {&dun_view_op_graph_pass, &dun_view_cfg_pass,
                                             &dun_view_dominance_pass, &dun_print_op_stats_pass,
                                             NULL};
