// Dominance against its definition on random graphs, and the other analyses on small programs.
#include "support.h"

#include "dunlin/analysis/alias.h"
#include "dunlin/analysis/dominance.h"
#include "dunlin/analysis/effects.h"

enum { MOST_BLOCKS = 14 };

typedef struct Graph {
  size_t count;
  DunBlock *blocks[MOST_BLOCKS];
  bool edge[MOST_BLOCKS][MOST_BLOCKS];
} Graph;

static void make_graph(Graph *graph, DunRegion *region, DunContext *context, uint64_t *seed) {
  *graph = (Graph){2 + random_below(seed, MOST_BLOCKS - 1)};
  for (size_t i = 0; i < graph->count; i++)
    dun_block_attach(graph->blocks[i] = dun_block_create(), region, NULL);
  for (size_t i = 0; i < graph->count; i++) {
    DunBlock *targets[3];
    DunOpParts parts = {.successors = targets, .successor_count = random_below(seed, 4)};
    for (size_t j = 0; j < parts.successor_count; j++) {
      size_t target = 1 + random_below(seed, graph->count - 1);
      targets[j] = graph->blocks[target];
      graph->edge[i][target] = true;
    }
    dun_op_attach(
        dun_op_create(dun_op_info_named(context, dun_text("test.br")), dun_unknown_loc(), &parts),
        graph->blocks[i], NULL);
  }
}

// Whether a path leads from `from` to `to` without touching `avoided`.
static bool has_path(const Graph *graph, size_t from, size_t to, size_t avoided) {
  bool reached[MOST_BLOCKS] = {0};
  reached[from] = from != avoided;
  for (size_t round = 0; round < graph->count; round++)
    for (size_t i = 0; i < graph->count; i++)
      for (size_t j = 0; j < graph->count; j++)
        reached[j] |= reached[i] && graph->edge[i][j] && j != avoided;
  return reached[to];
}

static bool can_leave(const Graph *graph, size_t from, size_t avoided) {
  for (size_t i = 0; i < graph->count; i++)
    if (!dun_successor_count(dun_last_op(graph->blocks[i])) && has_path(graph, from, i, avoided))
      return true;
  return false;
}

static void dominance_is_about_paths(void **state) {
  uint64_t seed = 4;
  for (size_t trial = 0; trial < 150; trial++) {
    DunRegion region = {0};
    Graph graph;
    make_graph(&graph, &region, *state, &seed);
    DunDominance forward = {0}, backward = {.post = true};
    bool all_leave = true;
    for (size_t i = 0; i < graph.count; i++)
      all_leave &= can_leave(&graph, i, MOST_BLOCKS);
    for (size_t a = 0; a < graph.count; a++)
      for (size_t b = 0; b < graph.count; b++) {
        assert_int_equal(dun_block_dominates(&forward, graph.blocks[a], graph.blocks[b]),
                         !has_path(&graph, 0, b, a));
        if (all_leave)
          assert_int_equal(dun_block_dominates(&backward, graph.blocks[a], graph.blocks[b]),
                           !can_leave(&graph, b, a));
      }
    dun_dominance_free(&forward);
    dun_dominance_free(&backward);
    dun_region_clear(&region);
  }
}

static void dominance_follows_the_kind_of_region(void **state) {
  DunOp *module = read_module(*state, "\"test.a\"() {graph_first} : () -> ()\n"
                                      "\"test.b\"() {graph_second} : () -> ()\n"
                                      "func.func @f(%x: i32, %c: i1) -> i32 {\n"
                                      "  %r = dataflow.graph -> i32 {\n"
                                      "    %last = arith.addi %mid, %mid {last} : i32\n"
                                      "    %mid = arith.addi %source, %x : i32\n"
                                      "    %other = arith.subi %x, %x {other} : i32\n"
                                      "    %source = arith.muli %x, %x {source} : i32\n"
                                      "    dataflow.yield %last : i32\n"
                                      "  }\n"
                                      "  %before = arith.addi %r, %r {before} : i32\n"
                                      "  scf.if %c { scf.return %x : i32 } {exiting}\n"
                                      "  %after = arith.addi %r, %r {after} : i32\n"
                                      "  return {end} %after : i32\n"
                                      "}");
  DunDominance forward = {0}, backward = {.post = true};
  assert_true(
      dun_op_dominates(&forward, tagged(module, "graph_second"), tagged(module, "graph_first")));
  assert_true(dun_op_dominates(&forward, tagged(module, "source"), tagged(module, "last")));
  assert_false(dun_op_dominates(&forward, tagged(module, "last"), tagged(module, "source")));
  assert_false(dun_op_dominates(&forward, tagged(module, "other"), tagged(module, "source")));
  assert_true(dun_op_dominates(&forward, tagged(module, "before"), tagged(module, "after")));
  assert_true(dun_op_dominates(&backward, tagged(module, "end"), tagged(module, "after")));
  assert_false(dun_op_dominates(&backward, tagged(module, "after"), tagged(module, "before")));
  assert_int_equal(dun_effects(tagged(module, "exiting"), DUN_ALL_EFFECTS), DUN_MAY_EXIT);
  dun_dominance_free(&forward);
  dun_dominance_free(&backward);
  dun_op_destroy(module);
}

static void put_nest(DunBuffer *text, uint64_t *seed, size_t depth) {
  static const char *const rare[] = {
      "memref.store %c, %m[] : memref<i1>", "scf.if %c { scf.break }",
      "scf.if %c { scf.break [%t0] }", "scf.if %c { scf.return }",
      "scf.execute_region { cf.br ^a ^a: cf.cond_br %c, ^a, ^b ^b: scf.yield }"};
  dun_put_format(text, "scf.loop token(%%t%zu) {\n", depth);
  for (size_t i = 0; i < 70; i++)
    dun_put(text, "arith.xori %c, %c : i1\n");
  if (!random_below(seed, 4))
    dun_put_format(text, "%s\n", rare[random_below(seed, DUN_COUNT(rare))]);
  for (size_t i = depth < 4 ? random_below(seed, 3) : 0; i--;) {
    dun_put(text, "scf.if %c {\n");
    put_nest(text, seed, depth + 1);
    dun_put(text, "}\n");
  }
  dun_put(text, "scf.break }\n");
}

static void remembered_effects_are_the_same(void **state) {
  uint64_t seed = 9;
  for (size_t trial = 0; trial < 30; trial++) {
    DunBuffer text = {0};
    dun_put(&text, "func.func @f(%c: i1, %m: memref<i1>) {\n");
    put_nest(&text, &seed, 0);
    dun_put(&text, "return }");
    DunOp *module = read_module(*state, dun_buffer_string(&text));
    DunMap cache = {0};
    DUN_EACH_NESTED (op, module)
      for (unsigned effect = 1; effect <= DUN_MAY_EXIT; effect *= 2)
        assert_int_equal(dun_remembered_effects(&cache, op, effect), dun_effects(op, effect));
    assert_int_not_equal(cache.count, 0);
    dun_map_free(&cache);
    dun_free(text.items);
    dun_op_destroy(module);
  }
}

static void aliases_follow_views_and_escapes(void **state) {
  DunOp *module = read_module(
      *state, "memref.global @g : memref<4xi32>\n"
              "memref.global @h : memref<4xi32>\n"
              "func.func @f(%arg: memref<4xi32>, %x: i32, %i: index) {\n"
              "  %own = memref.alloca() {own} : memref<4xi32>\n"
              "  %view = memref.cast %own {view} : memref<4xi32> to memref<?xi32>\n"
              "  %lent = memref.alloc() {lent} : memref<4xi32>\n"
              "  %unknown = \"test.call\"(%lent) {unknown} : (memref<4xi32>) -> memref<4xi32>\n"
              "  %captured = memref.alloc() {captured} : memref<4xi32>\n"
              "  %t = async.execute {\n"
              "    memref.store %x, %captured[%i] : memref<4xi32>\n"
              "    async.yield\n"
              "  }\n"
              "  %g = memref.get_global @g : memref<4xi32> {g}\n"
              "  %h = memref.get_global @h : memref<4xi32> {h}\n"
              "  return\n"
              "}");
  static const struct {
    const char *a, *b;
    bool may;
  } pairs[] = {{"own", "view", true},     {"own", "lent", false},        {"view", "unknown", false},
               {"lent", "unknown", true}, {"captured", "unknown", true}, {"g", "h", false},
               {"g", "lent", false},      {"g", "unknown", true}};
  DunAliases aliases = {0};
  for (size_t i = 0; i < DUN_COUNT(pairs); i++)
    assert_int_equal(dun_may_alias(&aliases, dun_result(tagged(module, pairs[i].a), 0),
                                   dun_result(tagged(module, pairs[i].b), 0)),
                     pairs[i].may);
  DunValue *argument = dun_argument(dun_op_block(tagged(module, "own")), 0),
           *lent = dun_result(tagged(module, "lent"), 0);
  assert_false(dun_may_alias(&aliases, argument, lent));
  assert_int_equal(dun_memory_of(&aliases, lent).kind, DUN_ESCAPED_MEMORY);
  assert_int_equal(dun_memory_of(&aliases, dun_result(tagged(module, "view"), 0)).kind,
                   DUN_PRIVATE_MEMORY);
  dun_alias_cache_free(&aliases);
  dun_op_destroy(module);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(dominance_is_about_paths),
      cmocka_unit_test(dominance_follows_the_kind_of_region),
      cmocka_unit_test(remembered_effects_are_the_same),
      cmocka_unit_test(aliases_follow_views_and_escapes),
  };
  return cmocka_run_group_tests(tests, open_context, close_context);
}
