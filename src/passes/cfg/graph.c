// Finding the loops of a region, and giving each of them one way in.
#include "passes/cfg/graph.h"

#include "dunlin/analysis/dominance.h"
#include "dunlin/analysis/equivalence.h"

static DunNode *add_node(DunGraph *graph, DunBlock *block, DunNode *loop) {
  DunNode *node = dun_arena_allocate(&graph->arena, sizeof *node);
  *node = (DunNode){block, loop};
  block->mark = (uint32_t)graph->nodes.count;
  DUN_PUSH(&graph->nodes, node);
  return node;
}

static DunNode *new_node(DunGraph *graph, DunTerms types, DunNode *loop) {
  return add_node(graph, dun_build_block(&graph->rewriter, graph->region, NULL, types), loop);
}

static DunNode *source_of(const DunGraph *graph, const DunUse *edge) {
  return dun_node_of(graph, dun_op_block(dun_user(edge)));
}

static void add_reachable(DunGraph *graph) {
  DunBlockVector blocks = {0};
  DUN_EACH_BLOCK (block, graph->region)
    block->mark = UINT32_MAX;
  dun_reverse_post_order(&blocks, graph->region);
  for (size_t i = 0; i < blocks.count; i++)
    add_node(graph, blocks.items[i], NULL);
  blocks.count = 0;
  DUN_EACH_BLOCK (block, graph->region)
    if (block->mark == UINT32_MAX)
      DUN_PUSH(&blocks, block);
  dun_erase_blocks(&graph->rewriter, blocks.items, blocks.count);
  dun_free(blocks.items);
}

static void put_in_order(DunGraph *graph) {
  DunBlockVector blocks = {0};
  dun_reverse_post_order(&blocks, graph->region);
  graph->ordered.count = 0;
  for (size_t i = 0; i < blocks.count; i++) {
    DUN_PUSH(&graph->ordered, dun_node_of(graph, blocks.items[i]));
    DUN_LAST(&graph->ordered)->order = (uint32_t)i;
  }
  for (size_t i = 0; i < blocks.count; i++) {
    DunNode *node = graph->ordered.items[i];
    node->entries = 0;
    DUN_EACH_USE (edge, node->block)
      node->entries += source_of(graph, edge)->order < node->order;
  }
  dun_free(blocks.items);
}

// ---- Endings ----

bool dun_is_plain_return(const DunOp *op) {
  const DunFunction *function = dun_op_methods(dun_parent(op), &dun_function_interface);
  return function && dun_is(op, function->returns);
}

static bool is_ending(const DunOp *op) {
  return !dun_successor_count(op) && !dun_has_trait(op, DUN_DEAD_END) &&
         !dun_op_methods(op, &dun_exit_interface);
}

static bool are_alike(const DunOp *a, const DunOp *b) {
  bool alike = dun_same_shape(a, b) && !dun_region_count(a);
  for (size_t i = 0; alike && i < dun_operand_count(a); i++)
    alike = dun_operand_type(a, i) == dun_operand_type(b, i);
  return alike;
}

static const void *key_of_ending(const DunOp *op) {
  uint64_t hash = dun_shape_hash(op);
  for (size_t i = 0; i < dun_operand_count(op); i++)
    hash = dun_hash_word((uintptr_t)dun_operand_type(op, i), hash);
  return (const void *)(uintptr_t)(hash | 1); // NOLINT(performance-no-int-to-ptr): only compared
}

// Puts a branch in a terminator's place, to the one block that has its like.
static void branch_to_ending(DunGraph *graph, DunOp *op) {
  DunRewriter *rewriter = &graph->rewriter;
  DunValueVector values = {0};
  dun_collect_operands(&values, op, dun_all_operands(op));
  dun_work_at(rewriter, op);
  const void *key = key_of_ending(op);
  const DunNode *ending = dun_map_get(&graph->kinds, key);
  if (ending && !are_alike(op, dun_last_op(ending->block)))
    ending = NULL;
  DunBlock *block = ending ? ending->block : new_node(graph, DUN_NO_TERMS, NULL)->block;
  for (size_t i = 0; !ending && i < values.count; i++)
    dun_set_operand(rewriter, op, i,
                    dun_block_add_argument(block, dun_type_of(values.items[i]), rewriter->loc));
  dun_build_br(rewriter, block, DUN_VALUES_OF(values));
  if (ending) {
    dun_erase(rewriter, op);
  } else {
    dun_move(rewriter, op, block, NULL);
    DUN_PUSH(&graph->endings, dun_node_of(graph, block));
    DUN_LAST(&graph->endings)->ends = true;
    dun_map_set(&graph->kinds, key, DUN_LAST(&graph->endings));
  }
  dun_free(values.items);
}

void dun_merge_endings(DunGraph *graph, bool keep_returns) {
  for (size_t i = 0, count = graph->nodes.count; i < count; i++) {
    const DunNode *node = graph->nodes.items[i];
    DunOp *last = dun_last_op(node->block);
    if (!node->ends && is_ending(last) && !(keep_returns && dun_is_plain_return(last)))
      branch_to_ending(graph, last);
  }
  put_in_order(graph);
}

// ---- A header for a loop with several ways in ----
//
// No value has to be carried round such a loop but the arguments of those ways in: each can be
// reached from outside, so nothing inside the loop dominates it.

typedef struct Dispatch {
  DunGraph *graph;
  DunNode *header; // it takes the number of the way in, then arguments that all the ways share
  DunMap shared;   // for each type, those arguments
  DunArena arena;
} Dispatch;

typedef struct Shared {
  DunValue *argument;
  struct Shared *next;
} Shared;

// Appends the header's argument for each of a block's, and adds those that it lacks.
static void share_arguments(Dispatch *dispatch, const DunBlock *block, DunValueVector *arguments) {
  DunMap taken = {0};
  for (size_t i = 0; i < dun_argument_count(block); i++) {
    DunValue *own = dun_argument(block, i);
    DunType type = dun_type_of(own);
    Shared *last = dun_map_get(&taken, type);
    Shared *next = last ? last->next : dun_map_get(&dispatch->shared, type);
    if (!next) {
      next = dun_arena_allocate(&dispatch->arena, sizeof *next);
      next->argument = dun_block_add_argument(dispatch->header->block, type, dun_value_loc(own));
      if (last)
        last->next = next;
      else
        dun_map_set(&dispatch->shared, type, next);
    }
    dun_map_set(&taken, type, next);
    DUN_PUSH(arguments, next->argument);
  }
  dun_map_free(&taken);
}

// Sends the edges to a way in through a new block, which passes its number to the header. Those
// from inside the loop get one such block, and those from outside another.
static void redirect(const Dispatch *dispatch, DunJump way, int64_t number, bool inside) {
  DunGraph *graph = dispatch->graph;
  DunRewriter *rewriter = &graph->rewriter;
  DunNode *header = dispatch->header, *via = NULL;
  DUN_EACH_USE (edge, way.block)
    if ((source_of(graph, edge)->visit == header->visit) == inside) {
      via = via ? via : new_node(graph, DUN_NO_TERMS, inside ? header : header->outer);
      dun_set_successor(rewriter, dun_user(edge), dun_successor_index(edge), via->block);
    }
  if (!via)
    return;
  via->visit = inside ? header->visit : 0;
  DunValues targets = dun_arguments(header->block);
  DunValue **values = dun_allocate_zeroed(targets.count, sizeof *values);
  dun_insert_at_end(rewriter, via->block);
  values[0] = dun_build_int(rewriter, dun_type_of(targets.items[0]), number);
  for (size_t i = 0; i < way.operands.count; i++)
    values[dun_value_index(way.operands.items[i])] =
        dun_block_add_argument(via->block, dun_type_of(way.operands.items[i]), rewriter->loc);
  for (size_t i = 0; i < targets.count; i++)
    if (!values[i])
      values[i] = dun_build_poison(rewriter, dun_type_of(targets.items[i]));
  dun_build_br(rewriter, header->block, dun_values(values, targets.count));
  dun_free((void *)values);
}

static DunNode *add_header(DunGraph *graph, const DunNodes *ways_in, DunNode *outer) {
  DunRewriter *rewriter = &graph->rewriter;
  size_t count = ways_in->count;
  DunType type = dun_int_type(rewriter->context, count == 2 ? 1 : 32);
  rewriter->loc = dun_op_loc(dun_last_op(ways_in->items[0]->block));
  Dispatch dispatch = {graph, new_node(graph, DUN_TERMS(type), NULL)};
  dispatch.header->outer = outer;
  dispatch.header->visit = ways_in->items[0]->visit;
  DunJump *jumps = dun_arena_allocate(&dispatch.arena, count * sizeof *jumps);
  DunValueVector values = {0};
  for (size_t i = 0; i < count; i++) {
    values.count = 0;
    share_arguments(&dispatch, ways_in->items[i]->block, &values);
    void *kept = dun_arena_copy(&dispatch.arena, values.items, values.count * sizeof(DunValue *));
    jumps[i] = dun_jump(ways_in->items[i]->block, dun_values(kept, values.count));
  }
  DunTermVector numbers = {0};
  for (size_t i = 0; i < count; i++) {
    redirect(&dispatch, jumps[i], (int64_t)i, false);
    redirect(&dispatch, jumps[i], (int64_t)i, true);
    if (i)
      DUN_PUSH(&numbers, dun_int_attr(type, (int64_t)i));
  }
  DunValue *selector = dun_argument(dispatch.header->block, 0);
  dun_insert_at_end(rewriter, dispatch.header->block);
  if (count == 2)
    dun_build_cond_br(rewriter, selector, jumps[1], jumps[0]);
  else
    dun_build_switch(rewriter, selector, jumps[0], DUN_TERMS_OF(numbers), jumps + 1);
  dun_free(numbers.items);
  dun_free(values.items);
  dun_map_free(&dispatch.shared);
  dun_arena_free(&dispatch.arena);
  return dispatch.header;
}

// ---- Loops: the strongly connected parts of a body, without the edges that repeat it ----

typedef struct Step {
  DunNode *node;
  size_t next; // successor
} Step;
typedef DUN_VECTOR(Step) Path;

// The blocks of a loop's body, or of the whole region, each after those that a search finds from
// it. `path` is scratch.
static void search_body(DunGraph *graph, DunNode *start, const DunNode *loop, Path *path,
                        DunNodes *finished) {
  start->visit = ++graph->visits;
  DUN_PUSH(path, (Step){start});
  while (path->count) {
    Step *step = &DUN_LAST(path);
    const DunOp *last = dun_last_op(step->node->block);
    if (step->next == dun_successor_count(last)) {
      DUN_PUSH(finished, step->node);
      path->count--;
      continue;
    }
    DunNode *next = dun_node_of(graph, dun_successor(last, step->next++));
    if (next->loop == loop && next->visit != start->visit) {
      next->visit = start->visit;
      DUN_PUSH(path, (Step){next});
    }
  }
}

// Gives a new `visit` to the blocks that reach `first` and still have its old one. Says whether
// they form a loop.
static bool gather_part(DunGraph *graph, DunNode *first, DunNodes *part) {
  uint32_t unclaimed = first->visit;
  bool repeats = false;
  first->visit = ++graph->visits;
  part->count = 0;
  DUN_PUSH(part, first);
  for (size_t i = 0; i < part->count; i++)
    DUN_EACH_USE (edge, part->items[i]->block) {
      DunNode *source = source_of(graph, edge);
      if (source->visit == unclaimed) {
        source->visit = first->visit;
        DUN_PUSH(part, source);
      }
      repeats |= source->visit == first->visit;
    }
  return repeats;
}

static DunNode *make_loop(DunGraph *graph, const DunNodes *part, DunNode *outer,
                          DunNodes *ways_in) {
  ways_in->count = 0;
  DunNode *exiting = NULL;
  size_t exiting_count = 0;
  for (size_t i = 0; i < part->count; i++) {
    DunNode *node = part->items[i];
    const DunOp *last = dun_last_op(node->block);
    bool entered = false, left = false;
    DUN_EACH_USE (edge, node->block)
      entered |= source_of(graph, edge)->visit != node->visit;
    for (size_t k = 0; k < dun_successor_count(last); k++)
      left |= dun_node_of(graph, dun_successor(last, k))->visit != node->visit;
    if (entered)
      DUN_PUSH(ways_in, node);
    exiting = left ? node : exiting;
    exiting_count += left;
  }
  DunNode *header = ways_in->count == 1 ? ways_in->items[0] : add_header(graph, ways_in, outer);
  for (size_t i = 0; i < part->count; i++)
    part->items[i]->loop = header;
  header->loop = header;
  header->outer = outer;
  header->exiting = exiting_count == 1 ? exiting : NULL;
  header->depth = outer ? outer->depth + 1 : 1;
  graph->depth = DUN_MAX(graph->depth, header->depth);

  return header;
}

static void find_loops(DunGraph *graph, size_t most_loops) {
  DunNodes pending = {0}, finished = {0}, part = {0}, ways_in = {0};
  Path path = {0};
  DUN_PUSH(&pending, NULL);
  while (pending.count && graph->depth <= most_loops) {
    DunNode *loop = DUN_POP(&pending);
    search_body(graph, loop ? loop : graph->nodes.items[0], loop, &path, &finished);
    uint32_t unclaimed = graph->visits;
    DUN_POP(&finished)->visit = 0;
    while (finished.count) {
      DunNode *node = DUN_POP(&finished);
      if (node->visit == unclaimed && gather_part(graph, node, &part))
        DUN_PUSH(&pending, make_loop(graph, &part, loop, &ways_in));
    }
  }
  dun_free(pending.items);
  dun_free(finished.items);
  dun_free(part.items);
  dun_free(ways_in.items);
  dun_free(path.items);
}

bool dun_shape_graph(DunGraph *graph, size_t most_loops, bool keep_returns) {
  add_reachable(graph);
  find_loops(graph, most_loops);
  if (graph->depth > most_loops)
    return false;
  dun_merge_endings(graph, keep_returns);
  return true;
}

void dun_graph_free(DunGraph *graph) {
  dun_free(graph->nodes.items);
  dun_free(graph->ordered.items);
  dun_free(graph->endings.items);
  dun_map_free(&graph->kinds);
  dun_arena_free(&graph->arena);
}
