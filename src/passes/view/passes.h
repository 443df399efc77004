// The passes that show IR and change nothing.
#ifndef DUNLIN_PASSES_VIEW_PASSES_H
#define DUNLIN_PASSES_VIEW_PASSES_H

#include "dunlin/rewrite/pass.h"

extern const DunPassDef dun_view_op_graph_pass, dun_view_cfg_pass, dun_view_dominance_pass;
extern const DunPassDef dun_print_op_stats_pass;

#endif
