// Ordering a block's ops by their uses.
//
// The order is that of sweeping over the block again and again, taking each op that is ready. A
// heap keyed by sweep and position gives it without the sweeps.
#include "dunlin/analysis/dominance.h"

typedef struct Node {
  DunOp *op;
  size_t first_user; // its users lie from here to the next node's

  uint32_t blocker;
  bool taken, on_path;
} Node;

typedef struct Sorter {
  DUN_VECTOR(Node) nodes;      // with one more at the end
  DUN_VECTOR(uint32_t) orders; // the ops' order numbers, which rise
  DUN_VECTOR(uint32_t) users;
  uint32_t *waiting; // for each node, its uses of ops not yet taken

  DUN_VECTOR(uint64_t) ready; // a heap of sweep << 32 | position
  DunOp *uses_itself;
} Sorter;

static void push_ready(Sorter *sorter, uint64_t key) {
  size_t at = sorter->ready.count;
  DUN_PUSH(&sorter->ready, key);
  uint64_t *heap = sorter->ready.items;
  for (; at && heap[(at - 1) / 2] > key; at = (at - 1) / 2)
    heap[at] = heap[(at - 1) / 2];
  heap[at] = key;
}

static uint64_t pop_ready(Sorter *sorter) {
  uint64_t *heap = sorter->ready.items, least = heap[0], last = DUN_POP(&sorter->ready);
  size_t at = 0;
  for (size_t child; (child = 2 * at + 1) < sorter->ready.count; at = child) {
    child += child + 1 < sorter->ready.count && heap[child + 1] < heap[child];
    if (last <= heap[child])
      break;
    heap[at] = heap[child];
  }
  heap[at] = last;
  return least;
}

static uint32_t position_of(const Sorter *sorter, uint32_t order) {
  size_t low = 0;
  for (size_t count = sorter->orders.count; count > 1; count -= count / 2)
    low += sorter->orders.items[low + count / 2] <= order ? count / 2 : 0;
  return (uint32_t)low;
}

// By their order numbers, for now.
static void add_users(Sorter *sorter, DunOp *op, const DunOp *end) {
  for (size_t i = 0; i < dun_result_count(op); i++)
    DUN_EACH_USE (use, dun_result(op, i)) {
      const DunOp *user = dun_ancestor_in_block(dun_user(use), dun_op_block(op));
      if (user == op)
        sorter->uses_itself = op;
      else if (user && user != end)
        DUN_PUSH(&sorter->users, user->order);
    }
}

// The users of an op may lie anywhere, so one is fetched while earlier ops are added.
static const DunOp *prefetch_user(const DunOp *op, bool second) {
  const DunUse *use = op && dun_result_count(op) ? dun_first_use(dun_result(op, 0)) : NULL;
  use = use && second ? use->next : use;
  __builtin_prefetch(use);
  __builtin_prefetch(use ? (const char *)use - sizeof(DunOp) / 2 : NULL); // its op's order
  return op ? dun_next_op(op) : NULL;
}

static void build_graph(Sorter *sorter, const DunBlock *block, const DunOp *end) {
  enum { STAGE = 6 };
  dun_order_ops(block);
  const DunOp *far = dun_first_op(block), *near = far;
  for (size_t i = 0; i < STAGE; i++) {
    far = prefetch_user(prefetch_user(far, false), false);
    near = prefetch_user(near, true);
  }

  for (DunOp *op = dun_first_op(block); op != end; op = dun_next_op(op)) {
    dun_prefetch_ahead(far ? far : op);
    far = prefetch_user(far, false);
    near = prefetch_user(near, true);

    DUN_PUSH(&sorter->orders, op->order);
    DUN_PUSH(&sorter->nodes, (Node){op, sorter->users.count});
    add_users(sorter, op, end);
  }
  DUN_PUSH(&sorter->nodes, (Node){NULL, sorter->users.count});
  sorter->waiting = dun_allocate_zeroed(sorter->nodes.count, sizeof *sorter->waiting);
  for (size_t i = 0; i < sorter->users.count; i++) {
    sorter->users.items[i] = position_of(sorter, sorter->users.items[i]);
    sorter->waiting[sorter->users.items[i]]++;
  }
}

// When nothing is ready, each op that is left waits for another, so following them leads round.
static void find_cycle(Sorter *sorter, uint32_t start, DunOpVector *cycle) {
  Node *nodes = sorter->nodes.items;
  for (uint32_t i = 0; i + 1 < sorter->nodes.count; i++)
    for (size_t j = nodes[i].first_user; !nodes[i].taken && j < nodes[i + 1].first_user; j++)
      nodes[sorter->users.items[j]].blocker = i;
  for (; !nodes[start].on_path; start = nodes[start].blocker)
    nodes[start].on_path = true;
  uint32_t at = start;
  do
    DUN_PUSH(cycle, nodes[at].op);
  while ((at = nodes[at].blocker) != start);
}

static DunOp *take(Sorter *sorter, uint64_t key) {
  uint32_t position = (uint32_t)key;
  Node *node = &sorter->nodes.items[position];
  node->taken = true;
  for (size_t i = node->first_user; i < node[1].first_user; i++) {
    uint32_t user = sorter->users.items[i];
    if (--sorter->waiting[user] == 0 && !sorter->nodes.items[user].taken)
      push_ready(sorter, ((key >> 32) + (user < position)) << 32 | user);
  }
  return node->op;
}

bool dun_topological_order(const DunBlock *block, DunOpVector *order, DunOpVector *cycle) {
  DunOp *last = dun_last_op(block);
  DunOp *terminator =
      last && (dun_has_trait(last, DUN_TERMINATOR) || dun_successor_count(last)) ? last : NULL;
  Sorter sorter = {0};
  build_graph(&sorter, block, terminator);
  size_t count = sorter.nodes.count - 1;
  for (size_t i = 0; i < count; i++)
    if (!sorter.waiting[i])
      push_ready(&sorter, i);
  bool sorted = true;
  for (uint32_t done = 0, first_left = 0; done < count; done++) {
    while (sorter.nodes.items[first_left].taken)
      first_left++;
    if (!sorter.ready.count && sorted)
      find_cycle(&sorter, first_left, cycle);
    sorted &= sorter.ready.count != 0;
    DUN_PUSH(order, take(&sorter, sorter.ready.count ? pop_ready(&sorter) : first_left));
  }
  if (terminator)
    DUN_PUSH(order, terminator);
  if (sorted && sorter.uses_itself)
    DUN_PUSH(cycle, sorter.uses_itself);
  dun_free(sorter.nodes.items);
  dun_free(sorter.orders.items);
  dun_free(sorter.users.items);
  dun_free(sorter.waiting);

  dun_free(sorter.ready.items);
  return sorted && !sorter.uses_itself;
}

DunDiagnostic *dun_note_cycle(DunDiagnostic *diagnostic, const DunOpVector *cycle) {
  enum { MOST_NOTES = 20 };
  for (size_t i = 0; i < DUN_MIN(cycle->count, MOST_NOTES); i++) {
    const DunOp *used = cycle->items[(i + 1) % cycle->count];
    dun_note(diagnostic, dun_op_loc(used), "%s uses the result of this '%s'%s", i ? "which" : "it",
             dun_op_name(used), i + 1 == cycle->count ? ", closing the cycle" : "");
  }
  if (cycle->count > MOST_NOTES)
    dun_note(diagnostic, dun_op_loc(cycle->items[0]), "and %zu more steps lead back here",
             cycle->count - MOST_NOTES);
  return diagnostic;
}
