// The dataflow dialect. The verifier itself refuses cycles and effects in regions of this kind.
#include "dunlin/dialects/dataflow.h"

#include "dialects/structured/flow.h"
#include "dunlin/rewrite/carried.h"

static const DunFlow graph_flow = {.edges = dun_once_edges, .carries_values = true};

const DunOpDef dun_dataflow_graph = {
    .name = "dataflow.graph",
    .summary = "Runs ops without effects, each after those whose results it uses",
    .results = DUN_GROUPS({"results", NULL, DUN_VARIADIC}),
    .regions = DUN_REGIONS({"body", DUN_IMMEDIATE, DUN_ONE_BLOCK, DUN_DATAFLOW,
                            .no_arguments = true, .terminator = &dun_dataflow_yield}),
    .traits = DUN_REGION_EFFECTS,
    .syntax = "$arrow(results) $body$attrs",
    .patterns = DUN_PATTERNS(DUN_CARRIED_PATTERNS("dataflow-graph")),
    .interfaces = DUN_IMPLEMENTS({&dun_flow_interface, &graph_flow}),
};

const DunOpDef dun_dataflow_yield = {
    .name = "dataflow.yield",
    .summary = "Gives the results of a `dataflow.graph`",
    .operands = DUN_GROUPS({"values", NULL, DUN_VARIADIC}),
    .traits = DUN_PURE | DUN_TERMINATOR,
    .parents = DUN_OPS(&dun_dataflow_graph),
    .syntax = "$attrs{ $values : $type(values)}",
};

const DunDialect dun_dataflow_dialect = {
    .name = "dataflow",
    .summary = "Regions in which only uses order the ops",
    .ops = DUN_OPS(&dun_dataflow_graph, &dun_dataflow_yield),
};
