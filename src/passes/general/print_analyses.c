// --print-dominance and --print-liveness. Each reports through a remark for each function, so that
// the order never depends on threads.
#include "dunlin/analysis/dominance.h"
#include "dunlin/analysis/liveness.h"
#include "dunlin/text/printer.h"
#include "passes/general/passes.h"

typedef struct Report {
  DunBuffer *text;
  DunNumbering *numbering;
  DunLiveness *liveness;
  DunDominance forward, backward;
} Report;

typedef void BlockWriter(Report *report, const DunBlock *block);

static void put_region(Report *report, const DunRegion *region, BlockWriter *put_block) {
  static const char *const kinds[] = {
      [DUN_CFG] = "CFG", [DUN_GRAPH] = "graph", [DUN_DATAFLOW] = "dataflow"};
  const DunOp *op = dun_region_op(region);
  dun_put_format(report->text, "\n  %s region #%zu of '%s'", kinds[dun_region_kind(region)],
                 dun_region_index(region), dun_op_name(op));
  DunPosition position = dun_loc_position(dun_op_context(op), dun_op_loc(op));
  if (position.line)
    dun_put_format(report->text, " on line %u", position.line);
  DUN_EACH_BLOCK (block, region) {
    dun_put_format(report->text, "\n    ^bb%zu: ", dun_block_index(block));
    put_block(report, block);
  }
}

static void report_on(const DunOp *root, Report *report, const char *subject,
                      BlockWriter *put_block) {
  DunDiagnostic *remark =
      dun_diagnose(dun_op_context(root), DUN_REMARK, dun_op_loc(root), "%s in ", subject);
  report->text = &remark->message;
  dun_put(report->text, dun_symbol_name(root) ? dun_spell(dun_symbol_attr(dun_symbol_name(root)))
                                              : dun_op_name(root));
  for (const DunOp *op = root; op;) {
    bool apart = op != root && dun_has_trait(op, DUN_ISOLATED);
    for (size_t i = 0; !apart && i < dun_region_count(op); i++)
      if (dun_body(op, i))
        put_region(report, dun_region(op, i), put_block);
    op = apart ? dun_walk_past(root, op) : dun_walk_next(root, op);
  }
  dun_emit(remark);
}

// A table of symbols with no values of its own has nothing to show.
static bool has_subject(const DunOp *op) {
  if (!dun_has_trait(op, DUN_ISOLATED) || !dun_first_nested(op))
    return false;
  if (!dun_has_trait(op, DUN_SYMBOL_TABLE))
    return true;
  DUN_EACH_OP (inner, dun_body(op, 0))
    if (!dun_has_trait(inner, DUN_SYMBOL))
      return true;
  return false;
}

// ---- Dominance ----

static void put_dominance(Report *report, const DunBlock *block) {
  const DunDomNode *above = dun_dom_node(&report->forward, block)->parent;
  const DunDomNode *below = dun_dom_node(&report->backward, block)->parent;
  if (above)
    dun_put_format(report->text, "dominated by ^bb%zu", dun_block_index(above->block));
  else
    dun_put(report->text, dun_previous_block(block) ? "unreachable" : "entry");
  if (below)
    dun_put_format(report->text, ", post-dominated by ^bb%zu", dun_block_index(below->block));
}

static bool print_dominance(DunPassRun *run, DunOp *root) {
  Report report = {.backward.post = true};
  for (const DunOp *op = root; op; op = dun_walk_next(root, op))
    if (has_subject(op))
      report_on(op, &report, "dominance", put_dominance);
  dun_dominance_free(&report.forward);
  dun_dominance_free(&report.backward);
  return run->unchanged = true;
}

const DunPassDef dun_print_dominance_pass = {
    .name = "print-dominance",
    .summary = "Shows each block's closest dominator and post-dominator",
    .description =
        "Gives a remark for each function, with the kind of each region and, for each block, the "
        "closest block that every path to it passes, and that every path from it passes. An early "
        "exit counts as a path.",
    .run = print_dominance,
};

// ---- Liveness ----

static void put_values(Report *report, const char *label, DunValues values) {
  dun_put_format(report->text, "%s {", label);
  for (size_t i = 0; i < values.count; i++) {
    dun_put(report->text, i ? ", " : "");
    dun_write_value_name(dun_buffer_sink(report->text), values.items[i], report->numbering);
  }
  dun_put_char(report->text, '}');
}

static void put_liveness(Report *report, const DunBlock *block) {
  put_values(report, "in", dun_live_in(report->liveness, block));
  put_values(report, ", out", dun_live_out(report->liveness, block));
}

static bool print_liveness(DunPassRun *run, DunOp *root) {
  Report report = {.numbering = dun_numbering_create(root, &(DunPrintOptions){.local_scope = true}),
                   .liveness = dun_liveness_create(root)};
  for (const DunOp *op = root; op; op = dun_walk_next(root, op))
    if (has_subject(op))
      report_on(op, &report, "liveness", put_liveness);
  dun_numbering_destroy(report.numbering);
  dun_liveness_destroy(report.liveness);
  return run->unchanged = true;
}

const DunPassDef dun_print_liveness_pass = {
    .name = "print-liveness",
    .summary = "Shows the values that are live into and out of each block",
    .description =
        "Gives a remark for each function, with the values that may still be used at the start and "
        "at the end of each block, by the names that they are printed with. It follows region "
        "edges and early exits.",
    .run = print_liveness,
};
