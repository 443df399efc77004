// scf.index_switch.
#include "dialects/scf/shared.h"
#include "dunlin/text/cases.h"

static DunInts cases_of(const DunOp *op) {
  return dun_i64_array(dun_property(op, DUN_SCF_SWITCH_CASES));
}

// %selector attrs (-> types)? cases default region
static bool parse_switch(DunParser *parser) {
  DunTermVector types = {0};
  bool parsed = dun_parse_operand(parser, 0) && dun_parse_attrs(parser) &&
                (!dun_accept(parser, "->") || dun_parse_types(parser, &types)) &&
                dun_parse_cases(parser, DUN_SCF_SWITCH_CASES);
  for (size_t i = 0; parsed && i < types.count; i++)
    dun_add_result(parser, 0, types.items[i]);
  dun_free(types.items);
  return parsed;
}

static void print_switch(DunPrinter *printer, const DunOp *op) {
  dun_print(printer, " ");
  dun_print_value(printer, dun_operand(op, 0));
  dun_print_attrs(printer, op, DUN_BIT(DUN_SCF_SWITCH_CASES));
  if (dun_result_count(op)) {
    dun_print(printer, " -> ");
    dun_print_result_types(printer, op, dun_all_results(op));
  }
  dun_print(printer, " ");
  dun_print_cases(printer, op, DUN_SCF_SWITCH_CASES);
  dun_print_body(printer, op, DUN_SCF_SWITCH_DEFAULT);
}

static bool verify_switch(const DunOp *op) { return dun_verify_cases(op, DUN_SCF_SWITCH_CASES); }

static size_t region_for(const DunOp *op, int64_t selector) {
  DunInts cases = cases_of(op);
  for (size_t i = 0; i < cases.count; i++)
    if (cases.items[i] == selector)
      return DUN_SCF_SWITCH_FIRST_CASE + i;
  return DUN_SCF_SWITCH_DEFAULT;
}

static void switch_edges(DunOp *op, DunOp *from, const DunAttr *constants, bool all,
                         DunEdges *edges) {
  if (from != op) {
    dun_push_edge(edges, from, op, NULL, 0, 0);
    return;
  }
  DunAttr known = all ? NULL : dun_scf_known_integer(op, constants, 0);
  if (known)
    dun_push_bare_edge(edges, op, op, dun_region(op, region_for(op, dun_int_value(known))));
  else
    DUN_EACH_REGION (region, op)
      dun_push_bare_edge(edges, op, op, region);
}

static DunAttr case_values(const DunOp *op) { return dun_property(op, DUN_SCF_SWITCH_CASES); }

static bool inline_known_case(DunRewriter *rewriter, DunOp *op) {
  DunAttr known = dun_scf_known_integer(op, NULL, 0);
  return known && dun_scf_inline(rewriter, op, dun_body(op, region_for(op, dun_int_value(known))),
                                 DUN_NO_VALUES);
}

static const DunFlow switch_flow = {.edges = switch_edges, .carries_values = true};

const DunOpDef dun_scf_index_switch = {
    .name = "scf.index_switch",
    .summary = "Runs the region whose case equals an index, or else the default",
    .operands = DUN_GROUPS({"arg", &dun_index}),
    .results = DUN_GROUPS({"results", NULL, DUN_VARIADIC}),
    .properties = DUN_PROPERTIES({"cases", &dun_i64_array_property}),
    .regions = DUN_REGIONS({"defaultRegion", DUN_IMMEDIATE, DUN_ONE_BLOCK, .no_arguments = true,
                            .terminator = &dun_scf_yield},
                           {"caseRegions", DUN_IMMEDIATE, DUN_ONE_BLOCK, .arity = DUN_VARIADIC,
                            .no_arguments = true, .terminator = &dun_scf_yield}),
    .traits = DUN_REGION_EFFECTS | DUN_PASSES_EXITS,
    .parse = parse_switch,
    .print = print_switch,
    .verify = verify_switch,
    .patterns = DUN_PATTERNS(
        {"scf-index-switch-constant", "Inlines the case that a constant picks", inline_known_case},
        DUN_CARRIED_PATTERNS("scf-index-switch")),
    .interfaces =
        DUN_IMPLEMENTS({&dun_flow_interface, &switch_flow},
                       {&dun_meaning_interface, &(const DunMeaning){.cases = case_values}}),
};
