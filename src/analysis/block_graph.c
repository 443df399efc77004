#include "analysis/block_graph.h"
#include "dunlin/analysis/dominance.h"

DunBlockGraph dun_block_graph(const DunRegion *region) {
  uint32_t count = (uint32_t)dun_block_count(region);
  uint32_t *starts = dun_allocate((count + 1) * sizeof *starts), *start = starts;
  DUN_VECTOR(uint32_t) targets = {0};
  DUN_RESERVE(&targets, 2 * (size_t)count);
  DUN_EACH_BLOCK (block, region) {
    const DunOp *last = dun_last_op(block);
    *start++ = (uint32_t)targets.count;
    for (size_t i = 0; last && i < dun_successor_count(last); i++)
      DUN_PUSH(&targets, (uint32_t)dun_block_index(dun_successor(last, i)));
  }
  *start = (uint32_t)targets.count;
  return (DunBlockGraph){count, starts, targets.items};
}

DunBlockGraph dun_reversed_graph(const DunBlockGraph *graph) {
  uint32_t count = graph->count, edges = graph->starts[count];
  uint32_t *starts = dun_allocate_zeroed(count + 1, sizeof *starts);
  uint32_t *targets = dun_allocate(edges * sizeof *targets);
  for (uint32_t edge = 0; edge < edges; edge++)
    starts[graph->targets[edge]]++;
  for (uint32_t block = 0; block < count; block++)
    starts[block + 1] += starts[block];
  // Each now says where its block's edges end, and falls to their start as they are filled in.
  for (uint32_t block = 0; block < count; block++)
    for (uint32_t edge = graph->starts[block]; edge < graph->starts[block + 1]; edge++)
      targets[--starts[graph->targets[edge]]] = block;
  return (DunBlockGraph){count, starts, targets};
}

void dun_block_graph_free(DunBlockGraph *graph) {
  dun_free(graph->starts);
  dun_free(graph->targets);
}

// ---- Searching ----

DunBlockSearch dun_block_search(const DunBlockGraph *graph) {
  size_t size = (size_t)graph->count + 1;
  uint32_t *all = dun_allocate(5 * size * sizeof *all);
  memset(all, 0, size * sizeof *all);
  return (DunBlockSearch){graph, all, all + size, all + 2 * size, all + 3 * size, all + 4 * size};
}

static uint32_t meet(DunBlockSearch *search, uint32_t block, uint32_t parent) {
  uint32_t number = search->numbers[block] = ++search->count;
  search->blocks[number] = block;
  search->parents[number] = parent;
  search->next[number] = search->graph->starts[block];
  return number;
}

void dun_search_from(DunBlockSearch *search, uint32_t root) {
  const DunBlockGraph *graph = search->graph;
  uint32_t *finished = search->finished + search->count;
  for (uint32_t at = search->numbers[root] ? 0 : meet(search, root, 0); at;) {
    if (search->next[at] == graph->starts[search->blocks[at] + 1]) {
      *finished++ = at;
      at = search->parents[at];
    } else {
      uint32_t block = graph->targets[search->next[at]++];
      at = search->numbers[block] ? at : meet(search, block, at);
    }
  }
}

void dun_reverse_post_order(DunBlockVector *blocks, const DunRegion *region) {
  if (dun_block_count(region) <= 1) {
    DUN_EACH_BLOCK (block, region)
      DUN_PUSH(blocks, block);
    return;
  }
  DunBlockGraph graph = dun_block_graph(region);
  DunBlockSearch search = dun_block_search(&graph);
  dun_search_from(&search, 0);
  uint32_t *places = search.next; // by number
  for (uint32_t i = 0; i < search.count; i++)
    places[search.finished[i]] = search.count - 1 - i;
  DUN_RESERVE(blocks, search.count);
  DUN_EACH_BLOCK (block, region) {
    uint32_t number = search.numbers[dun_block_index(block)];
    if (number)
      blocks->items[blocks->count + places[number]] = block;
  }
  blocks->count += search.count;
  dun_block_search_free(&search);
  dun_block_graph_free(&graph);
}

static bool branches_back(const DunRegion *region) {
  DUN_EACH_BLOCK (block, region) {
    const DunOp *last = dun_last_op(block);
    for (size_t i = 0; last && i < dun_successor_count(last); i++)
      if (dun_block_index(dun_successor(last, i)) <= dun_block_index(block))
        return true;
  }
  return false;
}

// Only an edge that closes a cycle leads to a block that does not finish before its own.
bool dun_has_cycle(const DunRegion *region) {
  if (!branches_back(region))
    return false;
  DunBlockGraph graph = dun_block_graph(region);
  DunBlockSearch search = dun_block_search(&graph);
  dun_search_from(&search, 0);
  bool cycle = false;
  for (uint32_t i = 0; i < search.count; i++) {
    uint32_t block = search.blocks[search.finished[i]];
    for (uint32_t edge = graph.starts[block]; edge < graph.starts[block + 1]; edge++)
      cycle |= search.numbers[graph.targets[edge]] != 0;
    search.numbers[block] = 0;
  }
  dun_block_search_free(&search);
  dun_block_graph_free(&graph);
  return cycle;
}
