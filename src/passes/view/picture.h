// What the pictures share: a Graphviz graph in the making, and one look.
#ifndef DUNLIN_PASSES_VIEW_PICTURE_H
#define DUNLIN_PASSES_VIEW_PICTURE_H

#include "dunlin/rewrite/pass.h"
#include "dunlin/text/printer.h"

// The first options of every picture. The rest start at DUN_PICTURE_MORE.
enum { DUN_PICTURE_ONLY, DUN_PICTURE_WIDTH, DUN_PICTURE_MORE };
#define DUN_PICTURE_OPTIONS(width)                                                                 \
  {"only", DUN_OPTION_TEXT, NULL, "draw only the symbol of this name"},                            \
      {"max-label-len", DUN_OPTION_INTEGER, width, "cut lines short at this length"}

typedef struct DunPicture {
  const DunOptionValue *options;
  DunNumbering *numbering;
  DunBuffer nodes;
  DunBuffer edges; // these come last, since naming a node inside a cluster puts it there
  DunBuffer line;  // plain text, on its way into a label
  DunMap ids;
  size_t depth, clusters;
} DunPicture;

// Runs `draw` on `root`, or on the symbols that the options name, and writes the graph.
typedef void DunDrawer(DunPicture *picture, DunOp *op);
bool dun_draw_picture(DunPassRun *run, DunOp *root, DunDrawer *draw);
// Calls `draw` one level further in, on a fresh stack if need be.
void dun_draw_nested(DunPicture *picture, DunOp *op, DunDrawer *draw);

// These add to `line`.
void dun_describe_op(DunPicture *picture, const DunOp *op); // as printed, without its regions
void dun_describe_value(DunPicture *picture, const DunValue *value);
void dun_describe_block(DunPicture *picture, const DunBlock *block);
void dun_describe_region(DunPicture *picture, const DunRegion *region); // with its op's name

// A node is known by any address. Its label is the lines that are ended between these two calls.
void dun_open_node(DunPicture *picture, const void *key, const char *attributes);
void dun_close_node(DunPicture *picture);
typedef enum DunEmphasis { DUN_PLAIN_LINE, DUN_BOLD_LINE, DUN_FAINT_LINE } DunEmphasis;
void dun_end_line(DunPicture *picture, DunEmphasis emphasis);

void dun_open_cluster(DunPicture *picture); // `line` is its title
void dun_close_cluster(DunPicture *picture);
// `line` is its label.
void dun_draw_edge(DunPicture *picture, const void *from, const void *to, const char *attributes);

#define DUN_BLUE_NODE "fillcolor=\"#ddeeff\" color=\"#6b9bd1\""
#define DUN_AMBER_NODE "fillcolor=\"#fff3cf\" color=\"#cfa63a\""
#define DUN_RED_NODE "fillcolor=\"#ffe7e4\" color=\"#d9776f\""
#define DUN_GREEN_NODE "fillcolor=\"#e0f5e3\" color=\"#69ac78\""
#define DUN_GREY_NODE "fillcolor=\"#eceff2\" color=\"#b8c0c8\" fontcolor=\"#57606a\""
#define DUN_REGION_EDGE "color=\"#2f6fbd\" fontcolor=\"#2f6fbd\""
#define DUN_EXIT_EDGE "color=\"#cf222e\" fontcolor=\"#cf222e\" style=dashed"

#endif
