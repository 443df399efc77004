// --view-cfg. A node is a stretch of ops that run one after another: a block is cut after each op
// whose regions control may enter.
#include "dunlin/analysis/flow.h"
#include "passes/view/passes.h"
#include "passes/view/picture.h"

static bool cuts(const DunOp *op) { return dun_first_nested(op); }

static bool stands_alone(const DunOp *op) {
  return dun_has_trait(op, DUN_SYMBOL) || !dun_op_block(op);
}

// A stretch is known by its block or by the op that it follows, so this is where `op` completes.
static const void *after(const DunOp *op) { return op; }

static void draw_flow(DunPicture *picture, const void *from, const DunEdges *edges, bool early) {
  for (size_t i = 0; i < edges->count; i++) {
    const DunEdge *edge = &edges->items[i];
    const DunBlock *entry = edge->to ? dun_entry_block(edge->to) : NULL;
    // An edge that repeats a region must not pull its start below its end.
    bool back =
        entry && edge->from != edge->owner && (early || edge->to <= dun_op_region(edge->from));
    const char *look = early ? DUN_EXIT_EDGE : DUN_REGION_EDGE;
    const char *back_look =
        early ? DUN_EXIT_EDGE " constraint=false" : DUN_REGION_EDGE " constraint=false";
    dun_draw_edge(picture, from, entry ? (const void *)entry : after(edge->owner),
                  back ? back_look : look);
  }
}

static void draw_entries(DunPicture *picture, const void *from, DunOp *op) {
  DunEdges edges = {0};
  if (dun_entry_edges(op, NULL, true, &edges)) {
    draw_flow(picture, from, &edges, false);
  } else {
    DUN_EACH_REGION (region, op)
      if (dun_entry_block(region))
        dun_draw_edge(picture, from, dun_entry_block(region), "style=dotted");
    dun_draw_edge(picture, from, after(op), "");
  }
  dun_free(edges.items);
}

// Whether a terminator goes where an ordinary one could not.
static bool leaves_early(const DunOp *op) {
  const DunOp *target = dun_exit_target(op);
  return target && target != dun_parent(op);
}

static void draw_leaving(DunPicture *picture, const void *from, DunOp *last) {
  for (size_t i = 0; i < dun_successor_count(last); i++) {
    if (dun_successor_count(last) > 1)
      dun_put_unsigned(&picture->line, i);
    dun_draw_edge(picture, from, dun_successor(last, i), "");
  }
  if (dun_successor_count(last) || !dun_has_trait(last, DUN_TERMINATOR))
    return;
  DunEdges edges = {0};
  if (dun_terminator_edges(last, NULL, true, &edges))
    draw_flow(picture, from, &edges, leaves_early(last));
  else if (stands_alone(dun_parent(last)))
    dun_draw_edge(picture, from, after(dun_parent(last)), "");
  dun_free(edges.items);
}

static void draw_op(DunPicture *picture, DunOp *op);

// Draws the stretch that starts at `op`, and returns its last op.
static DunOp *draw_stretch(DunPicture *picture, const DunBlock *block, DunOp *op) {
  DunOp *last = op;
  while (last && dun_next_op(last) && !cuts(last))
    last = dun_next_op(last);
  bool first = !op || !dun_previous_op(op);
  const void *node = first ? (const void *)block : after(dun_previous_op(op));
  dun_open_node(picture, node, last && leaves_early(last) ? DUN_RED_NODE : "");
  const DunRegion *region = dun_block_region(block);
  if (first && (!op || dun_block_count(region) > 1 ||
                (dun_argument_count(block) && !stands_alone(dun_region_op(region))))) {
    dun_describe_block(picture, block);
    dun_end_line(picture, DUN_FAINT_LINE);
  }
  for (; op && op != dun_next_op(last); op = dun_next_op(op)) {
    dun_describe_op(picture, op);
    dun_end_line(picture,
                 cuts(op) || dun_has_trait(op, DUN_TERMINATOR) ? DUN_BOLD_LINE : DUN_PLAIN_LINE);
  }
  dun_close_node(picture);
  if (last && cuts(last))
    draw_entries(picture, node, last);
  if (last && !dun_next_op(last))
    draw_leaving(picture, cuts(last) ? after(last) : node, last);
  return last;
}

static void draw_end(DunPicture *picture, const DunOp *op) {
  dun_open_node(picture, after(op), DUN_GREY_NODE);
  dun_put(&picture->line, "end");
  dun_end_line(picture, DUN_PLAIN_LINE);
  dun_close_node(picture);
}

static void draw_block(DunPicture *picture, const DunBlock *block) {
  DunOp *op = dun_first_op(block);
  do {
    DunOp *last = draw_stretch(picture, block, op);
    op = last ? dun_next_op(last) : NULL;
    if (last && cuts(last))
      dun_draw_nested(picture, last, draw_op);
    if (last && cuts(last) && !op)
      draw_end(picture, last);
  } while (op);
}

static bool holds_only_symbols(const DunOp *op) {
  if (!dun_has_trait(op, DUN_SYMBOL_TABLE))
    return false;
  DUN_EACH_OP (inner, dun_body(op, 0))
    if (!dun_has_trait(inner, DUN_SYMBOL))
      return false;
  return true;
}

static void draw_op(DunPicture *picture, DunOp *op) {
  DUN_EACH_REGION (region, op) {
    if (!dun_entry_block(region))
      continue;
    dun_describe_region(picture, region);
    dun_open_cluster(picture);
    DUN_EACH_BLOCK (block, region)
      draw_block(picture, block);
    dun_close_cluster(picture);
  }
}

// Control does not pass from one symbol of a table to the next, so each is drawn apart.
static void draw_subject(DunPicture *picture, DunOp *op) {
  if (holds_only_symbols(op)) {
    DUN_EACH_OP (inner, dun_body(op, 0))
      dun_draw_nested(picture, inner, draw_subject);
  } else if (cuts(op)) {
    dun_describe_op(picture, op);
    dun_open_cluster(picture);
    DUN_EACH_REGION (region, op)
      DUN_EACH_BLOCK (block, region)
        draw_block(picture, block);
    if (!dun_has_trait(op, DUN_SYMBOL_TABLE))
      draw_end(picture, op);
    dun_close_cluster(picture);
  }
}

static bool view_cfg(DunPassRun *run, DunOp *root) {
  return dun_draw_picture(run, root, draw_subject);
}

const DunPassDef dun_view_cfg_pass = {
    .name = "view-cfg",
    .summary = "Draws the ways that control can go",
    .description = "Writes Graphviz DOT to standard error. Branches are grey, edges between an op "
                   "and its regions blue, and early exits red and dashed. A dotted edge leads to a "
                   "region whose op does not say when it runs.",
    .options = DUN_OPTIONS(DUN_PICTURE_OPTIONS("72")),
    .run = view_cfg,
    .prints = true,
};
