#include "passes/view/picture.h"
#include "passes/view/markup.h"

// Graphviz refuses a label with a longer piece of text.
enum { WIDEST_LINE = 2000 };

static const char preamble[] =
    "digraph G {\n"
    "graph [fontname=Courier fontsize=11 labeljust=l style=\"rounded,filled\" color=\"#c9d1d9\" "
    "nodesep=0.3 ranksep=0.3 pad=0.1 newrank=true];\n"
    "node [fontname=Courier fontsize=11 shape=box style=\"rounded,filled\" fillcolor=white "
    "color=\"#8c959f\" margin=\"0.12,0.06\" width=0 height=0];\n"
    "edge [fontname=Courier fontsize=10 color=\"#57606a\" fontcolor=\"#57606a\" arrowsize=0.7];\n";

static bool draw_subjects(DunPicture *picture, DunOp *root, DunDrawer *draw) {
  const char *only = picture->options[DUN_PICTURE_ONLY].text;
  only += *only == '@';
  bool found = false;
  for (DunOp *op = root; op;) {
    DunAttr name = dun_symbol_name(op);
    bool wanted = !*only || (name && dun_text_is(dun_string_value(name), only));
    if (wanted)
      draw(picture, op);
    found |= wanted;
    op = wanted ? dun_walk_past(root, op) : dun_walk_next(root, op);
  }
  return found;
}

bool dun_draw_picture(DunPassRun *run, DunOp *root, DunDrawer *draw) {
  static const DunPrintOptions brief = {
      .local_scope = true, .skip_regions = true, .elide_elements = 17};
  DunPicture picture = {run->options, dun_numbering_create(root, &brief)};
  dun_put(&picture.nodes, preamble);
  bool found = draw_subjects(&picture, root, draw);
  dun_put_text(&picture.nodes, dun_buffer_text(&picture.edges));
  dun_put(&picture.nodes, "}\n");
  if (found)
    dun_sink_write(dun_error_sink(), dun_buffer_text(&picture.nodes));
  dun_numbering_destroy(picture.numbering);
  dun_free(picture.nodes.items);
  dun_free(picture.edges.items);
  dun_free(picture.line.items);
  dun_map_free(&picture.ids);
  run->unchanged = true;
  // In a nested pipeline, the symbol may be one of the other ops.
  return found || dun_parent(root) ||
         dun_op_error(root, "holds no symbol '%s' to draw", run->options[DUN_PICTURE_ONLY].text);
}

typedef struct Descent {
  DunPicture *picture;
  DunOp *op;
  DunDrawer *draw;
} Descent;

static bool descend(void *data) {
  const Descent *descent = data;
  descent->draw(descent->picture, descent->op);
  return true;
}

void dun_draw_nested(DunPicture *picture, DunOp *op, DunDrawer *draw) {
  dun_descend(++picture->depth, descend, &(Descent){picture, op, draw});
  picture->depth--;
}

// ---- Words ----

static void drop_ending(DunBuffer *line, const char *ending) {
  size_t size = strlen(ending);
  if (line->count > size && memcmp(line->items + line->count - size, ending, size) == 0)
    line->count -= size;
}

void dun_describe_op(DunPicture *picture, const DunOp *op) {
  dun_write_numbered_op(dun_buffer_sink(&picture->line), op, picture->numbering);
  drop_ending(&picture->line, " {...}");
}

void dun_describe_value(DunPicture *picture, const DunValue *value) {
  dun_write_value_name(dun_buffer_sink(&picture->line), value, picture->numbering);
}

void dun_describe_block(DunPicture *picture, const DunBlock *block) {
  dun_put_format(&picture->line, "^bb%zu", dun_block_index(block));
  for (size_t i = 0; i < dun_argument_count(block); i++) {
    dun_put(&picture->line, i ? ", " : "(");
    dun_describe_value(picture, dun_argument(block, i));
    dun_put(&picture->line, ": ");
    dun_put_term(&picture->line, dun_type_of(dun_argument(block, i)));
  }
  dun_put(&picture->line, dun_argument_count(block) ? "):" : ":");
}

void dun_describe_region(DunPicture *picture, const DunRegion *region) {
  const DunOp *op = dun_region_op(region);
  const DunRegionDef *def = dun_region_def(region);
  dun_put_text(&picture->line, dun_string_value(op->info->name));
  if (dun_region_count(op) == 1)
    return;
  if (def->name && def->arity == DUN_ONE)
    dun_put_format(&picture->line, ": %s", def->name);
  else
    dun_put_format(&picture->line, ": #%zu", dun_region_index(region));
  drop_ending(&picture->line, "Region");
}

// ---- DOT ----

// Graphviz refuses an empty label.
static void take_line(DunPicture *picture, DunBuffer *out) {
  int64_t width = picture->options[DUN_PICTURE_WIDTH].number;
  dun_put_dot_label(out, picture->line.count ? dun_buffer_text(&picture->line) : dun_text(" "),
                    width > 0 && width < WIDEST_LINE ? (size_t)width : WIDEST_LINE);
  picture->line.count = 0;
}

static size_t id_of(DunPicture *picture, const void *key) {
  DunMapEntry *entry = dun_map_at(&picture->ids, key);
  if (!entry->number)
    entry->number = picture->ids.count;
  return entry->number;
}

void dun_open_node(DunPicture *picture, const void *key, const char *attributes) {
  dun_put_format(&picture->nodes, "n%zu [%s%slabel=<", id_of(picture, key), attributes,
                 *attributes ? " " : "");
}

void dun_close_node(DunPicture *picture) { dun_put(&picture->nodes, ">];\n"); }

void dun_end_line(DunPicture *picture, DunEmphasis emphasis) {
  static const char *const tags[][2] = {
      [DUN_PLAIN_LINE] = {"", ""},
      [DUN_BOLD_LINE] = {"<b>", "</b>"},
      [DUN_FAINT_LINE] = {"<font color=\"#6e7781\">", "</font>"},
  };
  dun_put(&picture->nodes, tags[emphasis][0]);
  take_line(picture, &picture->nodes);
  dun_put_format(&picture->nodes, "%s<br align=\"left\"/>", tags[emphasis][1]);
}

void dun_open_cluster(DunPicture *picture) {
  dun_put_format(&picture->nodes, "subgraph cluster_%zu {\nfillcolor=\"%s\"; label=<",
                 picture->clusters++, picture->depth % 2 ? "#f6f8fa" : "#eaeff5");
  take_line(picture, &picture->nodes);
  dun_put(&picture->nodes, ">;\n");
}

void dun_close_cluster(DunPicture *picture) { dun_put(&picture->nodes, "}\n"); }

void dun_draw_edge(DunPicture *picture, const void *from, const void *to, const char *attributes) {
  dun_put_format(&picture->edges, "n%zu -> ", id_of(picture, from));
  dun_put_format(&picture->edges, "n%zu [%s", id_of(picture, to), attributes);
  if (picture->line.count) {
    dun_put(&picture->edges, " label=< ");
    take_line(picture, &picture->edges);
    dun_put(&picture->edges, " >");
  }
  dun_put(&picture->edges, "];\n");
}
