// memref.alloca_scope and its terminator.
#include "dialects/memref/common.h"

#include "dialects/structured/flow.h"
#include "dialects/structured/syntax.h"
#include "dunlin/analysis/flow.h"

// op ::= (`->` types)? region attrs
static bool parse(DunParser *parser) {
  return dun_parse_results(parser, NULL) && dun_parse_region(parser, NULL, 0, false) &&
         dun_parse_attrs(parser);
}

// The doubled space is upstream's.
static void print(DunPrinter *printer, const DunOp *op) {
  dun_print(printer, " ");
  dun_print_results(printer, op);
  dun_print_body(printer, op, 0);
  dun_print_attrs(printer, op, 0);
}

// ---- Patterns ----

static bool may_allocate_on_stack(const DunOp *scope) {
  const DunOp *op = dun_walk_next(scope, scope);
  while (op) {
    if (dun_has_trait(op, DUN_STACK_ALLOCATION) ||
        !dun_has_trait(op, DUN_KNOWN_EFFECTS | DUN_REGION_EFFECTS))
      return true;
    op = dun_has_trait(op, DUN_ALLOCATION_SCOPE) ? dun_walk_past(scope, op)
                                                 : dun_walk_next(scope, op);
  }
  return false;
}

// Whether only a terminator runs between an op and the end of its region. Memory that lasts until
// one then lasts no longer if it lasts until the other.
static bool ends_region(const DunOp *op) {
  const DunOp *next = dun_next_op(op);
  return next && !dun_next_op(next) && dun_has_trait(next, DUN_TERMINATOR | DUN_UNREGISTERED) &&
         dun_block_count(dun_op_region(op)) == 1;
}

// A loop is a scope too, but only until it is lowered to branches. What was left to it would then
// pile up.
static bool is_lasting_scope(const DunOp *op) {
  return dun_has_trait(op, DUN_ALLOCATION_SCOPE) && !dun_op_methods(op, &dun_loop_interface);
}

static bool inline_scope(DunRewriter *rewriter, DunOp *op) {
  const DunOp *parent = dun_parent(op);
  bool ends_scope = parent && is_lasting_scope(parent) && ends_region(op);
  if (!ends_scope && may_allocate_on_stack(op))
    return false;
  dun_replace_by_block(rewriter, op, dun_body(op, 0));
  return true;
}

// The ancestor that lies directly in the next allocation scope, if each op on the way ends a region
// that runs at most once, and at once. NULL if there is none but `op` itself.
static DunOp *outermost_in_scope(DunOp *op) {
  DunOp *outer = op;
  while (dun_parent(outer) && ends_region(outer)) {
    if (is_lasting_scope(dun_parent(outer)))
      return outer == op ? NULL : outer;
    const DunRegion *region = dun_op_region(outer);
    if (dun_region_def(region)->timing != DUN_IMMEDIATE || dun_region_repeats(region))
      return NULL;
    outer = dun_parent(outer);
  }
  return NULL;
}

// Only what has no operands moves: a size may be absurd on the paths that did not allocate.
static bool lift_allocations(DunRewriter *rewriter, DunOp *op) {
  DunOp *outer = outermost_in_scope(op);
  bool moved = false;
  if (!outer)
    return false;
  DUN_EACH_OP_SAFE (inner, dun_body(op, 0))
    if (dun_has_trait(inner, DUN_STACK_ALLOCATION) && dun_operand_count(inner) == 0) {
      dun_move(rewriter, inner, dun_op_block(outer), outer);
      moved = true;
    }
  return moved;
}

const DunOpDef dun_memref_alloca_scope = {
    .name = "memref.alloca_scope",
    .summary = "Runs a region, and frees what it allocated on the stack",
    .results = DUN_GROUPS({"results", NULL, DUN_VARIADIC}),
    .regions = DUN_REGIONS({"bodyRegion", DUN_IMMEDIATE, DUN_ONE_BLOCK, .no_arguments = true,
                            .terminator = &dun_memref_alloca_scope_return}),
    .traits = DUN_REGION_EFFECTS | DUN_ALLOCATION_SCOPE,
    .parse = parse,
    .print = print,
    .patterns = DUN_PATTERNS(
        {"memref-alloca-scope-inline", "Inlines a scope that frees nothing early", inline_scope},
        {"memref-alloca-scope-lift", "Moves static allocations to a scope that ends with this one",
         lift_allocations}),
    .interfaces = DUN_IMPLEMENTS(
        {&dun_flow_interface, &(const DunFlow){dun_once_edges, .carries_values = true}}),
};

const DunOpDef dun_memref_alloca_scope_return = {
    .name = "memref.alloca_scope.return",
    .summary = "Ends a memref.alloca_scope, and gives its results",
    .operands = DUN_GROUPS({"results", NULL, DUN_VARIADIC}),
    .traits = DUN_PURE | DUN_TERMINATOR,
    .parents = DUN_OPS(&dun_memref_alloca_scope),
    .syntax = "$attrs{ $operands : $type(operands)}",
};
