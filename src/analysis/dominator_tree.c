// Building a region's dominator or post-dominator tree, by the method of Lengauer and Tarjan.
#include "dunlin/analysis/dominance.h"
#include "dunlin/analysis/effects.h"

// Vertices are numbered as a depth-first search meets them. Vertex 0 stands above the roots: the
// entry block, or for post-dominance each block by which control may leave.
typedef struct Vertex {
  DunDomNode *node;
  uint32_t parent, semi, dominator;
  uint32_t ancestor, best; // the forest of vertices done so far, with compressed paths
  uint32_t bucket, next_in_bucket;
  bool is_root;
} Vertex;

typedef struct Builder {
  bool post;
  DunDomNode *nodes; // by block index
  uint32_t *numbers; // by block index; 0 if not met
  Vertex *vertices;
  uint32_t count;
  uint32_t *finished; // vertices in post-order
  uint32_t finished_count;
  uint32_t *path;
} Builder;

// The edges on one side of a block.
typedef struct Neighbours {
  const DunUse *branch;
  const DunOp *terminator;
  size_t taken;
} Neighbours;

static Neighbours neighbours(const DunBlock *block, bool predecessors) {
  return predecessors ? (Neighbours){dun_first_branch_to(block)}
                      : (Neighbours){NULL, dun_last_op(block)};
}

static DunBlock *next_neighbour(Neighbours *edges) {
  const DunUse *branch = edges->branch;
  if (branch) {
    edges->branch = branch->next;
    return dun_op_block(dun_user(branch));
  }
  bool more = edges->terminator && edges->taken < dun_successor_count(edges->terminator);
  return more ? dun_successor(edges->terminator, edges->taken++) : NULL;
}

typedef struct Visit {
  uint32_t vertex;
  Neighbours edges;
} Visit;

static Visit meet(Builder *builder, const DunBlock *block, uint32_t parent) {
  uint32_t vertex = builder->numbers[dun_block_index(block)] = builder->count++;
  builder->vertices[vertex] =
      (Vertex){&builder->nodes[dun_block_index(block)], parent, vertex, .best = vertex};
  return (Visit){vertex, neighbours(block, builder->post)};
}

static void add_root(Builder *builder, const DunBlock *root, Visit *stack) {
  size_t depth = 0;
  if (!builder->numbers[dun_block_index(root)])
    stack[depth++] = meet(builder, root, 0);
  builder->vertices[builder->numbers[dun_block_index(root)]].is_root = true;
  while (depth) {
    Visit *top = &stack[depth - 1];
    const DunBlock *next = next_neighbour(&top->edges);
    if (!next)
      builder->finished[builder->finished_count++] = stack[--depth].vertex;
    else if (!builder->numbers[dun_block_index(next)])
      stack[depth++] = meet(builder, next, top->vertex);
  }
}

static bool may_leave_region(const DunBlock *block) {
  DUN_EACH_OP (op, block)
    if (op->region_count && dun_effects(op, DUN_MAY_EXIT))
      return true;
  return !dun_last_op(block) || !dun_successor_count(dun_last_op(block));
}

static void search(Builder *builder, const DunRegion *region) {
  Visit *stack = dun_allocate(dun_block_count(region) * sizeof *stack);
  if (!builder->post) {
    add_root(builder, dun_entry_block(region), stack);
  } else {
    DUN_EACH_BLOCK (block, region)
      if (may_leave_region(block))
        add_root(builder, block, stack);
    for (DunBlock *block = dun_last_block(region); block; block = dun_previous_block(block))
      if (!builder->numbers[dun_block_index(block)]) // a loop with no way out
        add_root(builder, block, stack);
  }
  dun_free(stack);
}

// The vertex with the least semidominator on the forest's path above `vertex`. Those numbered
// `linked` or higher are in the forest.
static uint32_t evaluate(Builder *builder, uint32_t vertex, uint32_t linked) {
  Vertex *all = builder->vertices;
  size_t length = 0;
  for (uint32_t at = vertex; at >= linked && all[at].ancestor >= linked; at = all[at].ancestor)
    builder->path[length++] = at;
  while (length--) {
    Vertex *lower = &all[builder->path[length]], *upper = &all[lower->ancestor];
    if (all[upper->best].semi < all[lower->best].semi)
      lower->best = upper->best;
    lower->ancestor = upper->ancestor;
  }
  return all[vertex].best;
}

static void find_dominators(Builder *builder) {
  Vertex *all = builder->vertices;
  for (uint32_t at = builder->count - 1; at > 0; at--) {
    Vertex *vertex = &all[at];
    Neighbours edges = neighbours(vertex->node->block, !builder->post);
    for (const DunBlock *from; (from = next_neighbour(&edges));) {
      uint32_t number = builder->numbers[dun_block_index(from)];
      uint32_t semi = number ? all[evaluate(builder, number, at + 1)].semi : at;
      vertex->semi = DUN_MIN(vertex->semi, semi);
    }
    if (vertex->is_root)
      vertex->semi = 0;
    vertex->next_in_bucket = all[vertex->semi].bucket;
    all[vertex->semi].bucket = at;
    vertex->ancestor = vertex->parent;
    for (uint32_t each = all[vertex->parent].bucket; each; each = all[each].next_in_bucket) {
      uint32_t best = evaluate(builder, each, at);
      all[each].dominator = all[best].semi < all[each].semi ? best : vertex->parent;
    }
    all[vertex->parent].bucket = 0;
  }
  for (uint32_t at = 1; at < builder->count; at++)
    if (all[at].dominator != all[at].semi)
      all[at].dominator = all[all[at].dominator].dominator;
}

// A dominator finishes after all that it dominates, so sizes are summed in post-order and places
// handed out in the reverse.
static void link_nodes(Builder *builder) {
  for (size_t i = 0; i < builder->finished_count; i++) {
    const Vertex *vertex = &builder->vertices[builder->finished[i]];
    DunDomNode *node = vertex->node, *parent = builder->vertices[vertex->dominator].node;
    node->leave++; // the size of its subtree, for now
    node->parent = parent;
    if (parent) {
      parent->leave += node->leave;
      node->sibling = parent->child;
      parent->child = node;
    }
  }
  uint32_t next_root = 1;
  for (size_t i = builder->finished_count; i--;) {
    DunDomNode *node = builder->vertices[builder->finished[i]].node;
    uint32_t size = node->leave, *next = node->parent ? &node->parent->leave : &next_root;
    node->depth = node->parent ? node->parent->depth + 1 : 0;
    node->enter = *next;
    node->leave = node->enter + 1; // grows as its children take their places
    *next += size;
  }
}

static DunDomNode *build_tree(DunDominance *dominance, const DunRegion *region) {
  size_t count = dun_block_count(region);
  Builder builder = {dominance->post,
                     dun_arena_allocate(&dominance->arena, count * sizeof(DunDomNode)), .count = 1};
  builder.vertices = dun_allocate_zeroed(count + 1, sizeof(Vertex) + 3 * sizeof(uint32_t));
  builder.numbers = (uint32_t *)(builder.vertices + count + 1);
  builder.finished = builder.numbers + count;
  builder.path = builder.finished + count;
  DUN_EACH_BLOCK (block, region)
    builder.nodes[dun_block_index(block)].block = block;
  search(&builder, region);
  find_dominators(&builder);
  link_nodes(&builder);
  dun_free(builder.vertices);
  return builder.nodes;
}

const DunDomNode *dun_dom_node(DunDominance *dominance, const DunBlock *block) {
  DunDomNode *nodes = dun_map_get(&dominance->trees, dun_block_region(block));
  if (!nodes) {
    nodes = build_tree(dominance, dun_block_region(block));
    dun_map_set(&dominance->trees, dun_block_region(block), nodes);
  }
  return &nodes[dun_block_index(block)];
}

void dun_dominance_forget(DunDominance *dominance, const DunRegion *region) {
  dun_map_remove(&dominance->trees, region);
}

void dun_dominance_free(DunDominance *dominance) {
  dun_map_free(&dominance->trees);
  dun_arena_free(&dominance->arena);
}

void dun_reverse_post_order(DunBlockVector *blocks, const DunRegion *region) {
  size_t count = dun_block_count(region), start = blocks->count, depth = 0;
  if (count <= 1) {
    if (count)
      DUN_PUSH(blocks, dun_entry_block(region));
    return;
  }
  struct {
    DunBlock *block;
    Neighbours edges;
  } *stack = dun_allocate(count * sizeof *stack);
  bool *seen = dun_allocate_zeroed(count, sizeof *seen);
  for (DunBlock *next = dun_entry_block(region); next || depth;
       next = depth ? next_neighbour(&stack[depth - 1].edges) : NULL) {
    if (!next) {
      DUN_PUSH(blocks, stack[--depth].block);
    } else if (!seen[dun_block_index(next)]) {
      seen[dun_block_index(next)] = true;
      stack[depth].block = next;
      stack[depth++].edges = neighbours(next, false);
    }
  }
  for (size_t low = start, high = blocks->count; low + 1 < high; low++, high--) {
    DunBlock *swapped = blocks->items[low];
    blocks->items[low] = blocks->items[high - 1];
    blocks->items[high - 1] = swapped;
  }
  dun_free(seen);
  dun_free(stack);
}
