// Merging blocks that differ only in the outside values that they use, which become arguments.
#include "dunlin/analysis/equivalence.h"
#include "dunlin/ir/index_rules.h"
#include "rewrite/regions.h"

// Blocks that are alike. The first stays.
typedef struct Cluster {
  DunBlockVector blocks;
  DUN_VECTOR(bool) differs;    // for each operand of the block's ops, in order
  bool needs_arguments, plain; // some operand differs; all their predecessors could pass it
} Cluster;

typedef struct Merger {
  DUN_VECTOR(Cluster) clusters;
  DunMap by_hash; // a place in `clusters`, counting from 1
  DUN_VECTOR(size_t) different;
} Merger;

static bool is_used_outside(const DunValue *value, const DunBlock *block) {
  DUN_EACH_USE (use, value)
    if (dun_op_block(dun_user(use)) != block)
      return true;
  return false;
}

// Numbers the block's values in their marks and hashes its shape; 0 if it cannot be merged.
static uint64_t survey(const DunBlock *block) {
  uint32_t number = 0;
  uint64_t hash = 0;
  for (size_t i = 0; i < dun_argument_count(block); i++) {
    if (is_used_outside(dun_argument(block, i), block))
      return 0;
    dun_argument(block, i)->mark = number++;
    hash = dun_hash_word((uintptr_t)dun_type_of(dun_argument(block, i)), hash);
  }
  DUN_EACH_OP (op, block) {
    if (dun_first_nested(op))
      return 0;
    hash = dun_hash_word(dun_shape_hash(op), hash);
    for (size_t i = 0; i < dun_operand_count(op); i++) {
      const DunValue *value = dun_operand(op, i);
      hash = dun_hash_word(
          dun_value_block(value) == block ? value->mark : (uintptr_t)dun_type_of(value), hash);
    }
    for (size_t i = 0; i < dun_successor_count(op); i++)
      hash = dun_hash_word((uintptr_t)dun_successor(op, i), hash);
    for (size_t i = 0; i < dun_result_count(op); i++) {
      if (is_used_outside(dun_result(op, i), block))
        return 0;
      dun_result(op, i)->mark = number++;
    }
  }
  return hash | 1;
}

static bool can_be_forwarded(const DunUse *use) {
  const DunOp *definer = dun_definer(use->value);
  return dun_can_forward(dun_type_of(use->value)) && dun_allowed_classes(use) == DUN_ANY_INDEX &&
         !(definer && dun_successor_count(definer));
}

// Notes the operands that differ, counting from `*position`.
static bool are_like_ops(Merger *merger, const DunOp *a, const DunOp *b, size_t *position) {
  if (!dun_same_shape(a, b))
    return false;
  for (size_t i = 0; i < dun_successor_count(a); i++)
    if (dun_successor(a, i) != dun_successor(b, i))
      return false;
  for (size_t i = 0; i < dun_operand_count(a); i++, ++*position) {
    const DunValue *left = dun_operand(a, i), *right = dun_operand(b, i);
    bool inside = dun_value_block(left) == dun_op_block(a);
    if (inside != (dun_value_block(right) == dun_op_block(b)) ||
        dun_type_of(left) != dun_type_of(right) || (inside && left->mark != right->mark))
      return false;
    if (inside || left == right)
      continue;
    if (!can_be_forwarded(dun_operand_use(a, i)) || !can_be_forwarded(dun_operand_use(b, i)))
      return false;
    DUN_PUSH(&merger->different, *position);
  }
  return true;
}

static void join(Merger *merger, Cluster *cluster, DunBlock *block) {
  const DunBlock *leader = cluster->blocks.items[0];
  if (!dun_same_arguments(leader, block))
    return;
  size_t position = merger->different.count = 0;
  const DunOp *a = dun_first_op(leader), *b = dun_first_op(block);
  for (; a && b && are_like_ops(merger, a, b, &position); b = dun_next_op(b))
    a = dun_next_op(a);
  bool plain = cluster->plain && dun_has_plain_predecessors(block);
  cluster->needs_arguments |= !a && !b && plain && merger->different.count;
  if (a || b || (!plain && (merger->different.count || cluster->needs_arguments)))
    return;
  cluster->plain = plain;
  while (cluster->differs.count < position)
    DUN_PUSH(&cluster->differs, false);
  for (size_t i = 0; i < merger->different.count; i++)
    cluster->differs.items[merger->different.items[i]] = true;
  DUN_PUSH(&cluster->blocks, block);
}

// Leaves each block's mark zero. While its cluster merges, that is its place there, from 1.
static void gather(Merger *merger, const DunRegion *region) {
  DUN_EACH_BLOCK (block, region) {
    block->mark = 0;
    uintptr_t hash = dun_previous_block(block) ? (uintptr_t)survey(block) : 0;
    if (!hash)
      continue;
    DunMapEntry *known =
        dun_map_at(&merger->by_hash, (void *)hash); // NOLINT(performance-no-int-to-ptr)
    if (known->number) {
      join(merger, &merger->clusters.items[known->number - 1], block);
    } else {
      DUN_PUSH(&merger->clusters, (Cluster){.plain = dun_has_plain_predecessors(block)});
      DUN_PUSH(&DUN_LAST(&merger->clusters).blocks, block);
      known->number = merger->clusters.count;
    }
  }
}

// What the blocks of a cluster use where they differ: a row for each block, and a column for each
// such operand. A column that repeats an earlier one is NULL.
typedef struct Table {
  DunValueVector values;
  size_t columns;
} Table;

static void fill_table(Table *table, const Cluster *cluster) {
  for (size_t i = 0; i < cluster->differs.count; i++)
    table->columns += cluster->differs.items[i];
  for (size_t row = 0; row < cluster->blocks.count; row++) {
    const bool *differs = cluster->differs.items;
    DUN_EACH_OP (op, cluster->blocks.items[row])
      for (size_t i = 0; i < dun_operand_count(op); i++)
        if (*differs++)
          DUN_PUSH(&table->values, dun_operand(op, i));
  }
}

static bool are_same_columns(const Table *table, size_t a, size_t b) {
  for (size_t row = 0; row < table->values.count; row += table->columns)
    if (table->values.items[row + a] != table->values.items[row + b])
      return false;
  return true;
}

// `firsts` has, for a value of the leader, the first column with it, counting from 1.
static DunValue *argument_for(Table *table, size_t column, DunBlock *leader, DunMap *firsts,
                              DunValue **arguments) {
  const DunValue *value = table->values.items[column];
  DunMapEntry *first = dun_map_at(firsts, value);
  if (!first->number || !are_same_columns(table, first->number - 1, column)) {
    first->number = first->number ? first->number : column + 1;
    return arguments[column] =
               dun_block_add_argument(leader, dun_type_of(value), dun_value_loc(value));
  }
  for (size_t row = 0; row < table->values.count; row += table->columns)
    table->values.items[row + column] = NULL;
  return arguments[first->number - 1];
}

static void forward_row(void *data, const DunUse *successor, DunValueVector *values) {
  const Table *table = data;
  size_t member = successor->block->mark;
  for (size_t i = 0; member && i < table->columns; i++)
    if (table->values.items[(member - 1) * table->columns + i])
      DUN_PUSH(values, table->values.items[(member - 1) * table->columns + i]);
}

// Gives the leader an argument for each column, and has the branches fill it.
static void add_arguments(DunRewriter *rewriter, const Cluster *cluster) {
  Table table = {0};
  fill_table(&table, cluster);
  if (!table.values.count)
    return;
  DunBlock *leader = cluster->blocks.items[0];
  DunValue **arguments = dun_allocate(table.columns * sizeof *arguments);
  DunMap firsts = {0}, edited = {0};
  size_t position = 0, column = 0;
  DUN_EACH_OP (op, leader)
    for (size_t i = 0; i < dun_operand_count(op); i++)
      if (cluster->differs.items[position++])
        dun_set_operand(rewriter, op, i,
                        argument_for(&table, column++, leader, &firsts, arguments));
  for (size_t i = 0; i < cluster->blocks.count; i++)
    DUN_EACH_USE (branch, cluster->blocks.items[i])
      if (dun_map_add(&edited, dun_user(branch)))
        dun_edit_branch(rewriter, dun_user(branch), forward_row, &table);
  dun_map_free(&edited);
  dun_map_free(&firsts);
  dun_free(arguments);
  dun_free(table.values.items);
}

// Merging a cluster changes the branches that lead to it, so a cluster with such a branch in it no
// longer is what was surveyed, and waits for the next round.
static bool merge(DunRewriter *rewriter, const Cluster *cluster, DunMap *stale) {
  DunBlock *const *blocks = cluster->blocks.items;
  for (size_t i = 0; i < cluster->blocks.count; i++)
    if (dun_map_find(stale, blocks[i]))
      return false;
  for (size_t i = 0; i < cluster->blocks.count; i++)
    blocks[i]->mark = (uint32_t)i + 1;
  add_arguments(rewriter, cluster);
  for (size_t i = 0; i < cluster->blocks.count; i++)
    DUN_EACH_USE (branch, blocks[i]) {
      dun_map_add(stale, dun_op_block(dun_user(branch)));
      if (i)
        dun_set_successor(rewriter, dun_user(branch), dun_successor_index(branch), blocks[0]);
    }
  blocks[0]->mark = 0;
  dun_erase_blocks(rewriter, blocks + 1, cluster->blocks.count - 1);
  return true;
}

bool dun_merge_like_blocks(DunRewriter *rewriter, DunRegion *region) {
  Merger merger = {0};
  DunMap stale = {0};
  gather(&merger, region);
  bool changed = false;
  for (size_t i = 0; i < merger.clusters.count; i++) {
    Cluster *cluster = &merger.clusters.items[i];
    changed |= cluster->blocks.count > 1 && merge(rewriter, cluster, &stale);
    dun_free(cluster->blocks.items);
    dun_free(cluster->differs.items);
  }
  dun_map_free(&stale);
  dun_map_free(&merger.by_hash);
  dun_free(merger.clusters.items);
  dun_free(merger.different.items);
  return changed;
}
