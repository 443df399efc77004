// Which functions call which.
#ifndef DUNLIN_ANALYSIS_CALL_GRAPH_H
#define DUNLIN_ANALYSIS_CALL_GRAPH_H

#include "dunlin/ir/interfaces.h"

DUN_BEGIN

typedef struct DunCallNode DunCallNode;

// A call that names its callee, with the callee's own types.
typedef struct DunCallEdge {
  DunOp *call;
  DunCallNode *caller; // NULL for a call outside any function
  DunCallNode *callee;
  struct DunCallEdge *next_call;   // in the same caller
  struct DunCallEdge *next_caller; // of the same callee
} DunCallEdge;

struct DunCallNode {
  DunOp *function;
  DunCallEdge *calls, *callers; // last first
  size_t index;                 // in `nodes`
  size_t size;                  // in ops, counting itself
  size_t references;            // by calls and by anything else
  // Functions that can reach each other through calls share a component. A callee's component is
  // never greater than its caller's.
  size_t component;
  bool refers;        // to any symbol
  bool recursive;     // it can reach itself
  bool address_taken; // something other than a call refers to it
  bool visible;       // something outside the root can name it
};

// The functions directly in a symbol table, and in the tables nested directly in it. It describes
// the IR as it was when built.
typedef struct DunCallGraph {
  DUN_VECTOR(DunCallNode) nodes; // table by table, in the order of the text
  DunCallNode **bottom_up;       // all the nodes, by component
  const DunOp *root;
  DunMap known; // the nodes of the root's own functions by name, and the others by op
  bool indexed; // `known` has been filled
  DunSymbols symbols;
  DunArena arena;
} DunCallGraph;

// It looks at nothing outside `root`, and is empty if that is not a symbol table.
DunCallGraph dun_call_graph(const DunOp *root);
// Fills in `bottom_up`, and each node's `component` and `recursive`.
void dun_order_call_graph(DunCallGraph *graph);
void dun_call_graph_free(DunCallGraph *graph);

// These two also serve for ops made since. `table` is the closest symbol table above the op, and a
// reference is a symbol attribute.
DunCallNode *dun_referenced_function(DunCallGraph *graph, const DunOp *table, DunAttr reference);
// NULL unless the op is a call that would be an edge.
DunCallNode *dun_called_function(DunCallGraph *graph, const DunOp *table, const DunOp *op);

// Whether an op's properties or attributes hold a reference to a symbol.
static inline bool dun_refers_to_symbols(const DunOp *op) {
  unsigned holds = op->attributes ? op->attributes->holds : 0;
  for (size_t i = 0; i < op->property_count; i++)
    holds |= dun_property(op, i) ? dun_property(op, i)->holds : 0;
  return holds & DUN_HOLDS_SYMBOL;
}

// Whether a call to the function does nothing but run a body that is there to be read.
bool dun_has_plain_body(const DunOp *function);
// Whether it has a plain body, which runs only through the calls in `callers`.
static inline bool dun_has_known_callers(const DunCallNode *node) {
  return !node->visible && !node->address_taken && dun_has_plain_body(node->function);
}
// The operands that a call passes to its callee.
DunSpan dun_call_arguments(const DunOp *call);
// Appends the ops that end a function with a plain body: its returns, then the exits that target
// it.
void dun_collect_returns(DunOpVector *returns, const DunOp *function);
// The operands that one of those gives as the function's results.
DunSpan dun_returned_operands(const DunOp *op);

DUN_END
#endif
