// --view-dominance: a node for each block, below its closest dominator.
#include "dunlin/analysis/dominance.h"
#include "passes/view/passes.h"
#include "passes/view/picture.h"

enum { POST = DUN_PICTURE_MORE };
enum { MOST_OPS = 8 }; // of a block, besides its last

static void draw_block(DunPicture *picture, const DunDomNode *node) {
  bool unreachable = !node->leave;
  dun_open_node(picture, node->block,
                unreachable ? DUN_GREY_NODE " style=\"rounded,filled,dashed\"" : "");
  dun_describe_block(picture, node->block);
  dun_end_line(picture, DUN_BOLD_LINE);
  size_t count = 0;
  DUN_EACH_OP (op, node->block) {
    if (++count > MOST_OPS && dun_next_op(op))
      continue;
    if (count > MOST_OPS + 1) {
      dun_put_format(&picture->line, "(%zu more)", count - MOST_OPS - 1);
      dun_end_line(picture, DUN_FAINT_LINE);
    }
    dun_describe_op(picture, op);
    dun_end_line(picture, DUN_PLAIN_LINE);
  }
  dun_close_node(picture);
}

// The roots of a region's tree hang from `holder`, the block of its op, if that is given.
static void draw_tree(DunPicture *picture, const DunRegion *region, const DunBlock *holder) {
  DunDominance dominance = {.post = picture->options[POST].number};
  DUN_EACH_BLOCK (block, region) {
    const DunDomNode *node = dun_dom_node(&dominance, block);
    draw_block(picture, node);
    if (node->parent) {
      dun_draw_edge(picture, node->parent->block, block, "");
    } else if (holder && node->leave) {
      dun_describe_region(picture, region);
      dun_draw_edge(picture, holder, block, "style=dashed " DUN_REGION_EDGE);
    }
  }
  dun_dominance_free(&dominance);
}

static void draw_op(DunPicture *picture, DunOp *op) {
  if (!dun_first_nested(op))
    return;
  bool apart = dun_has_trait(op, DUN_ISOLATED) || !picture->depth;
  bool table = dun_has_trait(op, DUN_SYMBOL_TABLE), framed = apart && !table;
  if (framed) {
    dun_describe_op(picture, op);
    dun_open_cluster(picture);
  }
  const DunOp *parent = dun_parent(op);
  bool hangs = !apart && !dun_has_trait(parent, DUN_SYMBOL_TABLE);
  DUN_EACH_REGION (region, op) {
    if (!table)
      draw_tree(picture, region, hangs ? dun_op_block(op) : NULL);
    DUN_EACH_BLOCK (block, region)
      DUN_EACH_OP (inner, block)
        dun_draw_nested(picture, inner, draw_op);
  }
  if (framed)
    dun_close_cluster(picture);
}

static bool view_dominance(DunPassRun *run, DunOp *root) {
  return dun_draw_picture(run, root, draw_op);
}

const DunPassDef dun_view_dominance_pass = {
    .name = "view-dominance",
    .summary = "Draws the dominator tree",
    .description = "Writes Graphviz DOT to standard error. The tree of a nested region hangs, by a "
                   "dashed edge, from the block that holds its op. Unreachable blocks are grey.",
    .options = DUN_OPTIONS(DUN_PICTURE_OPTIONS("72"),
                           {"post", DUN_OPTION_FLAG, NULL, "draw the post-dominator tree"}),
    .run = view_dominance,
    .prints = true,
};
