// Building the call graph, and finding its strongly connected components.
#include "dunlin/analysis/call_graph.h"

#include "dunlin/analysis/flow.h"

bool dun_has_plain_body(const DunOp *function) {
  const DunFunction *methods = dun_op_methods(function, &dun_function_interface);
  return methods && methods->returns && dun_has_trait(function, DUN_ISOLATED) &&
         dun_region_count(function) == 1 && dun_body(function, 0);
}

DunSpan dun_call_arguments(const DunOp *call) {
  const DunCall *methods = dun_op_methods(call, &dun_call_interface);
  return dun_operand_group(call, methods->arguments);
}

void dun_collect_returns(DunOpVector *returns, const DunOp *function) {
  const DunFunction *methods = dun_op_methods(function, &dun_function_interface);
  DUN_EACH_BLOCK (block, dun_region(function, 0))
    if (dun_is(dun_last_op(block), methods->returns))
      DUN_PUSH(returns, dun_last_op(block));
  dun_collect_exits(returns, function);
}

DunSpan dun_returned_operands(const DunOp *op) {
  const DunExit *exit = dun_op_methods(op, &dun_exit_interface);
  return exit ? dun_operand_group(op, exit->group) : dun_all_operands(op);
}

// ---- Resolving ----

// Many modules refer to nothing, so this waits for the first reference.
static void index_nodes(DunCallGraph *graph) {
  for (size_t i = 0; i < graph->nodes.count; i++) {
    DunCallNode *node = &graph->nodes.items[i];
    const void *key = node->function;
    if (key && dun_parent(key) == graph->root)
      key = dun_symbol_name(key);
    if (key)
      dun_map_set(&graph->known, key, node);
  }
  graph->indexed = true;
}

DunCallNode *dun_referenced_function(DunCallGraph *graph, const DunOp *table, DunAttr reference) {
  if (!graph->indexed)
    index_nodes(graph);
  if (table == graph->root && reference->count == 1)
    return dun_map_get(&graph->known, dun_child(reference, 0));
  const DunOp *found = dun_resolve_symbol(&graph->symbols, table, reference);
  return found ? dun_map_get(&graph->known, found) : NULL;
}

static bool has_types_of(const DunOp *call, const DunOp *function) {
  DunType type = dun_property(function, DUN_FUNCTION_TYPE);
  DunTerms inputs = dun_inputs_of(type), results = dun_results_of(type);
  DunSpan arguments = dun_call_arguments(call);
  bool same = arguments.count == inputs.count && dun_result_count(call) == results.count;
  for (size_t i = 0; same && i < inputs.count; i++)
    same = dun_operand_type(call, arguments.first + i) == inputs.items[i];
  for (size_t i = 0; same && i < results.count; i++)
    same = dun_result_type(call, i) == results.items[i];
  return same;
}

DunCallNode *dun_called_function(DunCallGraph *graph, const DunOp *table, const DunOp *op) {
  const DunCall *call = dun_op_methods(op, &dun_call_interface);
  DunAttr reference = call && call->callee >= 0 ? dun_property(op, (size_t)call->callee) : NULL;
  DunCallNode *callee = dun_has_kind(reference, DUN_ATTR_SYMBOL)
                            ? dun_referenced_function(graph, table, reference)
                            : NULL;
  return callee && has_types_of(op, callee->function) ? callee : NULL;
}

// ---- Nodes and edges ----

typedef struct Table {
  const DunOp *op;
  bool exposed; // something outside the root can name its `nested` symbols
} Table;
typedef DUN_VECTOR(Table) Tables;

static void add_nodes(DunCallGraph *graph, Tables *tables, const DunOp *root) {
  DUN_PUSH(tables, (Table){root, dun_parent(root) && dun_symbol_name(root) &&
                                     dun_visibility(root) != DUN_PRIVATE});
  for (size_t i = 0; i < tables->count; i++) {
    Table table = tables->items[i];
    DUN_EACH_OP (op, dun_body(table.op, 0)) {
      bool named = dun_symbol_name(op);
      DunVisibility visibility = named ? dun_visibility(op) : DUN_PRIVATE;
      bool exposed = table.exposed && visibility != DUN_PRIVATE;
      if (dun_has_trait(op, DUN_SYMBOL_TABLE))
        DUN_PUSH(tables, (Table){op, exposed});
      else if (named && dun_op_methods(op, &dun_function_interface))
        DUN_PUSH(&graph->nodes, (DunCallNode){op, .index = graph->nodes.count,
                                              .visible = exposed || visibility == DUN_PUBLIC});
    }
  }
}

typedef struct Scan {
  DunCallGraph *graph;
  const DunOp *table;
  DunCallNode *called; // by the op that is being scanned, until its reference has been seen
} Scan;

static void count_reference(void *data, DunAttr reference) {
  Scan *scan = data;
  DunCallNode *node = dun_referenced_function(scan->graph, scan->table, reference);
  if (!node)
    return;
  node->references++;
  if (node == scan->called)
    scan->called = NULL;
  else
    node->address_taken = true;
}

static void add_edge(DunCallGraph *graph, DunOp *call, DunCallNode *caller, DunCallNode *callee) {
  DunCallEdge *edge = dun_arena_allocate(&graph->arena, sizeof *edge);
  *edge = (DunCallEdge){call, caller, callee, caller ? caller->calls : NULL, callee->callers};
  callee->callers = edge;
  if (caller)
    caller->calls = edge;
  callee->recursive |= caller == callee;
}

// `*next` is the first node that has not been met.
static void add_edges(DunCallGraph *graph, const DunOp *table, size_t *next) {
  Scan scan = {graph, table};
  if (dun_refers_to_symbols(table))
    dun_visit_symbol_references(table, count_reference, &scan);
  DUN_EACH_OP (top, dun_body(table, 0)) {
    bool is_node = *next < graph->nodes.count && graph->nodes.items[*next].function == top;
    DunCallNode *caller = is_node ? &graph->nodes.items[(*next)++] : NULL;
    for (DunOp *op = top; op;) {
      if (caller)
        caller->size++;
      if (dun_refers_to_symbols(op)) {
        scan.called = dun_called_function(graph, table, op);
        if (scan.called)
          add_edge(graph, op, caller, scan.called);
        dun_visit_symbol_references(op, count_reference, &scan);
        if (caller)
          caller->refers = true;
      }
      op = dun_has_trait(op, DUN_SYMBOL_TABLE) ? dun_walk_past(top, op) : dun_walk_next(top, op);
    }
  }
}

// ---- Components, by Tarjan's algorithm ----

typedef struct Visit {
  size_t number, lowest; // in the order of the search, from 1; SIZE_MAX once it has a component
  const DunCallEdge *next;
} Visit;

typedef struct Search {
  DunCallGraph *graph;
  Visit *visits;
  DUN_VECTOR(DunCallNode *) path, open;
  size_t numbered, placed, components;
} Search;

static void start_visit(Search *search, DunCallNode *node) {
  search->numbered++;
  search->visits[node->index] = (Visit){search->numbered, search->numbered, node->calls};
  DUN_PUSH(&search->path, node);
  DUN_PUSH(&search->open, node);
}

static void close_component(Search *search, const DunCallNode *first) {
  bool several = DUN_LAST(&search->open) != first;
  for (DunCallNode *node = NULL; node != first;) {
    node = DUN_POP(&search->open);
    node->component = search->components;
    node->recursive |= several;
    search->visits[node->index].lowest = SIZE_MAX;
    search->graph->bottom_up[search->placed++] = node;
  }
  search->components++;
}

static void search_from(Search *search, DunCallNode *start) {
  start_visit(search, start);
  while (search->path.count) {
    const DunCallNode *node = DUN_LAST(&search->path);
    Visit *visit = &search->visits[node->index];
    const Visit *callee = visit->next ? &search->visits[visit->next->callee->index] : NULL;
    if (!callee) {
      search->path.count--;
      if (visit->lowest == visit->number)
        close_component(search, node);
    } else if (!callee->number) {
      start_visit(search, visit->next->callee);
    } else {
      visit->lowest = DUN_MIN(visit->lowest, callee->lowest);
      visit->next = visit->next->next_call;
    }
  }
}

void dun_order_call_graph(DunCallGraph *graph) {
  size_t count = graph->nodes.count;
  graph->bottom_up = dun_arena_allocate(&graph->arena, count * sizeof(DunCallNode *));
  Search search = {graph, dun_allocate_zeroed(count, sizeof(Visit))};
  for (size_t i = 0; i < count; i++)
    if (!search.visits[i].number)
      search_from(&search, &graph->nodes.items[i]);
  dun_free(search.visits);
  dun_free(search.path.items);
  dun_free(search.open.items);
}

DunCallGraph dun_call_graph(const DunOp *root) {
  DunCallGraph graph = {.root = root};
  if (!dun_has_trait(root, DUN_SYMBOL_TABLE))
    return graph;
  Tables tables = {0};
  add_nodes(&graph, &tables, root);
  for (size_t i = 0, next = 0; graph.nodes.count && i < tables.count; i++)
    add_edges(&graph, tables.items[i].op, &next);
  dun_free(tables.items);
  return graph;
}

void dun_call_graph_free(DunCallGraph *graph) {
  dun_free(graph->nodes.items);
  dun_map_free(&graph->known);
  dun_symbols_free(&graph->symbols);
  dun_arena_free(&graph->arena);
}
