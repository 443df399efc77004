// --view-op-graph: a node for each op and block argument, and an edge for each use.
#include "dunlin/analysis/effects.h"
#include "passes/view/passes.h"
#include "passes/view/picture.h"

enum { ATTRIBUTES = DUN_PICTURE_MORE, TYPES, DATA_FLOW, CONTROL_FLOW };

static bool wants(const DunPicture *picture, size_t option) {
  return picture->options[option].number;
}

static const char *colour_of(const DunOp *op) {
  if (dun_region_count(op))
    return DUN_BLUE_NODE;
  if (dun_has_trait(op, DUN_CONSTANT))
    return DUN_GREY_NODE;
  if (dun_has_trait(op, DUN_TERMINATOR))
    return DUN_RED_NODE;
  return dun_own_effects(op) & ~DUN_MAY_TRAP ? DUN_AMBER_NODE : "";
}

static void put_value(DunPicture *picture, const DunValue *value) {
  dun_describe_value(picture, value);
  if (wants(picture, TYPES)) {
    dun_put(&picture->line, ": ");
    dun_put_term(&picture->line, dun_type_of(value));
  }
  dun_end_line(picture, DUN_PLAIN_LINE);
}

static void put_attribute(DunPicture *picture, DunAttr name, DunAttr value,
                          const DunConstraint *constraint) {
  const DunEnumCase *keyword =
      constraint && constraint->enumeration
          ? dun_enum_case_of(constraint->enumeration, dun_enum_value(value))
          : NULL;
  dun_put_text(&picture->line, dun_string_value(name));
  dun_put_format(&picture->line, " = %s", keyword ? keyword->name : dun_spell(value));
  dun_end_line(picture, DUN_FAINT_LINE);
}

static void put_attributes(DunPicture *picture, const DunOp *op) {
  const DunOpInfo *info = op->info;
  for (int i = 0; i < info->property_count; i++) {
    DunAttr value = dun_property(op, (size_t)i);
    if (value && value != info->defaults[i] && i != info->operands.segments &&
        i != info->results.segments)
      put_attribute(picture, info->property_names[i], value, info->properties[i].constraint);
  }
  DunAttr others = dun_discardable_attrs(op);
  for (size_t i = 0; i < dun_entry_count(others); i++)
    put_attribute(picture, dun_entry(others, i).name, dun_entry(others, i).value, NULL);
}

static void draw_node(DunPicture *picture, const DunOp *op) {
  dun_open_node(picture, op, colour_of(op));
  dun_put_text(&picture->line, dun_string_value(op->info->name));
  dun_end_line(picture, DUN_BOLD_LINE);
  if (wants(picture, ATTRIBUTES))
    put_attributes(picture, op);
  for (size_t i = 0; i < dun_result_count(op); i++)
    put_value(picture, dun_result(op, i));
  dun_close_node(picture);
}

// A function or a module needs no node, since no edge meets it.
static bool is_only_a_title(const DunOp *op) {
  return dun_has_trait(op, DUN_SYMBOL) && dun_first_nested(op) && !dun_operand_count(op) &&
         !dun_result_count(op);
}

static void draw_edges(DunPicture *picture, const DunOp *op) {
  for (size_t i = 0; wants(picture, DATA_FLOW) && i < dun_operand_count(op); i++) {
    const DunValue *value = dun_operand(op, i);
    const DunOp *definer = dun_definer(value);
    if (definer && dun_result_count(definer) > 1)
      dun_describe_value(picture, value);
    else if (dun_operand_count(op) > 1 && !dun_has_trait(op, DUN_COMMUTATIVE))
      dun_put_unsigned(&picture->line, i);
    dun_draw_edge(picture, definer ? (const void *)definer : value, op, "");
  }
  if (!wants(picture, CONTROL_FLOW))
    return;
  if (dun_next_op(op) && !dun_has_trait(op, DUN_SYMBOL) &&
      !dun_has_trait(dun_next_op(op), DUN_SYMBOL))
    dun_draw_edge(picture, op, dun_next_op(op), "style=dashed " DUN_REGION_EDGE);
  for (size_t i = 0; i < dun_successor_count(op); i++)
    if (dun_first_op(dun_successor(op, i)))
      dun_draw_edge(picture, op, dun_first_op(dun_successor(op, i)),
                    "style=dashed " DUN_REGION_EDGE);
}

static void draw_op(DunPicture *picture, DunOp *op);

static void draw_block(DunPicture *picture, const DunBlock *block) {
  bool framed = dun_block_count(dun_block_region(block)) > 1;
  if (framed) {
    dun_put_format(&picture->line, "^bb%zu", dun_block_index(block));
    dun_open_cluster(picture);
  }
  for (size_t i = 0; i < dun_argument_count(block); i++) {
    dun_open_node(picture, dun_argument(block, i), DUN_GREEN_NODE);
    put_value(picture, dun_argument(block, i));
    dun_close_node(picture);
  }
  DUN_EACH_OP (op, block) {
    dun_draw_nested(picture, op, draw_op);
    draw_edges(picture, op);
  }
  if (framed)
    dun_close_cluster(picture);
}

// Each region is a cluster, tied to its op's node by a dotted line.
static void draw_op(DunPicture *picture, DunOp *op) {
  bool titled = is_only_a_title(op);
  if (!titled)
    draw_node(picture, op);
  DUN_EACH_REGION (region, op) {
    const DunBlock *entry = dun_entry_block(region);
    if (!entry)
      continue;
    const void *top =
        dun_argument_count(entry) ? (const void *)dun_argument(entry, 0) : dun_first_op(entry);
    if (!titled && top && (dun_argument_count(entry) || !is_only_a_title(top)))
      dun_draw_edge(picture, op, top, "style=dotted arrowhead=none " DUN_REGION_EDGE);
    if (titled)
      dun_describe_op(picture, op);
    else
      dun_describe_region(picture, region);
    dun_open_cluster(picture);
    DUN_EACH_BLOCK (block, region)
      draw_block(picture, block);
    dun_close_cluster(picture);
  }
}

static bool view_op_graph(DunPassRun *run, DunOp *root) {
  return dun_draw_picture(run, root, draw_op);
}

const DunPassDef dun_view_op_graph_pass = {
    .name = "view-op-graph",
    .summary = "Draws the ops and the values that pass between them",
    .description = "Writes Graphviz DOT to standard error, with regions as clusters. Arguments are "
                   "green, constants grey, ops with effects amber and terminators red. Where the "
                   "order of operands matters, their edges are numbered.",
    .options = DUN_OPTIONS(
        DUN_PICTURE_OPTIONS("60"), {"print-attrs", DUN_OPTION_FLAG, "true", "show attributes"},
        {"print-result-types", DUN_OPTION_FLAG, "true", "show the types of values"},
        {"print-data-flow-edges", DUN_OPTION_FLAG, "true", "draw an edge for each use"},
        {"print-control-flow-edges", DUN_OPTION_FLAG, NULL, "draw an edge to the next op"}),
    .run = view_op_graph,
    .prints = true,
};
