// scf.if. Its patterns are in if_patterns.c.
#include "dialects/scf/shared.h"
#include "dunlin/ir/inference.h"

DunOp *dun_build_scf_if(DunRewriter *rewriter, DunValue *condition, DunTerms results,
                        bool with_else) {
  DunOp *op = DUN_BUILD(rewriter, &dun_scf_if, .operands = DUN_VALUES(condition), .types = results);
  dun_build_block(rewriter, dun_region(op, DUN_SCF_IF_THEN), NULL, DUN_NO_TERMS);
  if (with_else || results.count)
    dun_build_block(rewriter, dun_region(op, DUN_SCF_IF_ELSE), NULL, DUN_NO_TERMS);
  return op;
}

// %condition (-> types)? region (else region)? attrs
static bool parse_if(DunParser *parser) {
  return dun_parse_operand(parser, 0) && dun_parse_results(parser, NULL) &&
         dun_parse_region(parser, NULL, 0, false) &&
         (!dun_accept(parser, "else") || dun_parse_region(parser, NULL, 0, false)) &&
         dun_parse_attrs(parser);
}

static void print_if(DunPrinter *printer, const DunOp *op) {
  dun_print(printer, " ");
  dun_print_value(printer, dun_operand(op, 0));
  dun_print_results(printer, op);
  dun_print_body(printer, op, DUN_SCF_IF_THEN);
  if (dun_body(op, DUN_SCF_IF_ELSE)) {
    dun_print(printer, " else");
    dun_print_body(printer, op, DUN_SCF_IF_ELSE);
  }
  dun_print_attrs(printer, op, 0);
}

static bool verify_if(const DunOp *op) {
  return dun_result_count(op) == 0 || dun_body(op, DUN_SCF_IF_ELSE) ||
         dun_op_error(op, "has results, so it needs an else");
}

static void if_edges(DunOp *op, DunOp *from, const DunAttr *constants, bool all, DunEdges *edges) {
  if (from != op) {
    dun_push_edge(edges, from, op, NULL, 0, 0);
    return;
  }
  DunAttr known = all ? NULL : dun_scf_known_integer(op, constants, 0);
  if (!known || dun_int_value(known))
    dun_push_bare_edge(edges, op, op, dun_region(op, DUN_SCF_IF_THEN));
  if (!known || !dun_int_value(known))
    dun_push_bare_edge(edges, op, op,
                       dun_body(op, DUN_SCF_IF_ELSE) ? dun_region(op, DUN_SCF_IF_ELSE) : NULL);
}

static bool infer_from_yield(const DunOpParts *parts, DunRegion *const *regions,
                             DunTermVector *types) {
  const DunBlock *then = parts->region_count ? dun_entry_block(regions[DUN_SCF_IF_THEN]) : NULL;
  const DunOp *yield = then ? dun_last_op(then) : NULL;
  if (!yield || !dun_is(yield, &dun_scf_yield))
    return false;
  for (size_t i = 0; i < dun_operand_count(yield); i++)
    DUN_PUSH(types, dun_operand_type(yield, i));
  return true;
}

static const DunFlow if_flow = {.edges = if_edges, .carries_values = true, .prepare = dun_add_else};

const DunOpDef dun_scf_if = {
    .name = "scf.if",
    .summary = "Runs one of two regions, as a condition says",
    .operands = DUN_GROUPS({"condition", &dun_i1}),
    .results = DUN_GROUPS({"results", NULL, DUN_VARIADIC}),
    .regions = DUN_REGIONS({"thenRegion", DUN_IMMEDIATE, DUN_ONE_BLOCK, .no_arguments = true,
                            .terminator = &dun_scf_yield},
                           {"elseRegion", DUN_IMMEDIATE, DUN_AT_MOST_ONE_BLOCK,
                            .no_arguments = true, .terminator = &dun_scf_yield}),
    .traits = DUN_REGION_EFFECTS | DUN_PASSES_EXITS,
    .parse = parse_if,
    .print = print_if,
    .verify = verify_if,
    .fold = dun_scf_fold_if,
    .patterns = dun_scf_if_patterns,
    .interfaces =
        DUN_IMPLEMENTS({&dun_flow_interface, &if_flow},
                       {&dun_inference_interface, &(const DunInference){infer_from_yield}}),
};
