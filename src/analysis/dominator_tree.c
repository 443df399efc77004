// Building a region's dominator or post-dominator tree, by the method of Lengauer and Tarjan.
#include "analysis/block_graph.h"
#include "dunlin/analysis/dominance.h"
#include "dunlin/analysis/effects.h"

// Vertices are numbered as a depth-first search meets them. Vertex 0 stands above the roots: the
// entry block, or for post-dominance each block by which control may leave.
typedef struct Vertex {
  uint32_t semi, dominator;
  uint32_t ancestor, best; // the forest of vertices done so far, with compressed paths
  uint32_t bucket, next_in_bucket;
  bool is_root;
} Vertex;

typedef struct Builder {
  DunDomNode *nodes; // by block index
  DunBlockSearch search;
  Vertex *vertices;
  uint32_t *path;
} Builder;

static void add_root(Builder *builder, const DunBlock *block) {
  uint32_t index = (uint32_t)dun_block_index(block);
  dun_search_from(&builder->search, index);
  builder->vertices[builder->search.numbers[index]].is_root = true;
}

static bool may_leave_region(const DunBlock *block) {
  DUN_EACH_OP (op, block)
    if (op->region_count && dun_effects(op, DUN_MAY_EXIT))
      return true;
  return !dun_last_op(block) || !dun_successor_count(dun_last_op(block));
}

static void add_ends(Builder *builder, const DunRegion *region) {
  DUN_EACH_BLOCK (block, region)
    if (may_leave_region(block))
      add_root(builder, block);
  for (DunBlock *block = dun_last_block(region); block; block = dun_previous_block(block))
    if (!builder->search.numbers[dun_block_index(block)]) // a loop with no way out
      add_root(builder, block);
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

// `into` has the edges of the search, reversed.
static void find_dominators(Builder *builder, const DunBlockGraph *into) {
  const DunBlockSearch *search = &builder->search;
  Vertex *all = builder->vertices;
  for (uint32_t at = 1; at <= search->count; at++)
    all[at].semi = all[at].best = at;
  for (uint32_t at = search->count; at > 0; at--) {
    Vertex *vertex = &all[at];
    uint32_t block = search->blocks[at], parent = search->parents[at];
    for (uint32_t edge = into->starts[block]; edge < into->starts[block + 1]; edge++) {
      uint32_t from = search->numbers[into->targets[edge]];
      uint32_t semi = from ? all[evaluate(builder, from, at + 1)].semi : at;
      vertex->semi = DUN_MIN(vertex->semi, semi);
    }
    if (vertex->is_root)
      vertex->semi = 0;
    vertex->next_in_bucket = all[vertex->semi].bucket;
    all[vertex->semi].bucket = at;
    vertex->ancestor = parent;
    for (uint32_t each = all[parent].bucket; each; each = all[each].next_in_bucket) {
      uint32_t best = evaluate(builder, each, at);
      all[each].dominator = all[best].semi < all[each].semi ? best : parent;
    }
    all[parent].bucket = 0;
  }
  for (uint32_t at = 1; at <= search->count; at++)
    if (all[at].dominator != all[at].semi)
      all[at].dominator = all[all[at].dominator].dominator;
}

static DunDomNode *node_of(const Builder *builder, uint32_t vertex) {
  return &builder->nodes[builder->search.blocks[vertex]];
}

// A dominator finishes after all that it dominates, so sizes are summed in post-order and places
// handed out in the reverse.
static void link_nodes(Builder *builder) {
  const uint32_t *finished = builder->search.finished;
  for (size_t i = 0; i < builder->search.count; i++) {
    uint32_t dominator = builder->vertices[finished[i]].dominator;
    DunDomNode *node = node_of(builder, finished[i]);
    DunDomNode *parent = node->parent = dominator ? node_of(builder, dominator) : NULL;
    node->leave++; // the size of its subtree, for now
    if (parent) {
      parent->leave += node->leave;
      node->sibling = parent->child;
      parent->child = node;
    }
  }
  uint32_t next_root = 1;
  for (size_t i = builder->search.count; i--;) {
    DunDomNode *node = node_of(builder, finished[i]);
    uint32_t size = node->leave, *next = node->parent ? &node->parent->leave : &next_root;
    node->depth = node->parent ? node->parent->depth + 1 : 0;
    node->enter = *next;
    node->leave = node->enter + 1; // grows as its children take their places
    *next += size;
  }
}

static DunDomNode *build_tree(DunDominance *dominance, const DunRegion *region) {
  size_t count = dun_block_count(region);
  DunBlockGraph forward = dun_block_graph(region), backward = dun_reversed_graph(&forward);
  Builder builder = {dun_arena_allocate(&dominance->arena, count * sizeof(DunDomNode)),
                     dun_block_search(dominance->post ? &backward : &forward),
                     dun_allocate_zeroed(count + 1, sizeof(Vertex) + sizeof(uint32_t))};
  builder.path = (uint32_t *)(builder.vertices + count + 1);
  DUN_EACH_BLOCK (block, region)
    builder.nodes[dun_block_index(block)].block = block;
  if (dominance->post)
    add_ends(&builder, region);
  else
    add_root(&builder, dun_entry_block(region));
  find_dominators(&builder, dominance->post ? &forward : &backward);
  link_nodes(&builder);
  dun_free(builder.vertices);
  dun_block_search_free(&builder.search);
  dun_block_graph_free(&forward);
  dun_block_graph_free(&backward);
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
