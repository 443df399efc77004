// The call graph's components against their definition on random graphs, and who can call what.
#include "support.h"

#include "dunlin/analysis/call_graph.h"

enum { MOST = 12 };

static DunOp *random_module(DunContext *context, size_t count, bool reaches[MOST][MOST],
                            uint64_t *seed) {
  DunBuffer text = {0};
  for (size_t i = 0; i < count; i++) {
    dun_put_format(&text, "func.func @f%zu() {\n", i);
    for (size_t calls = random_below(seed, 3); calls; calls--) {
      size_t callee = random_below(seed, count);
      reaches[i][callee] = true;
      dun_put_format(&text, "call @f%zu() : () -> ()\n", callee);
    }
    dun_put(&text, "return }\n");
  }
  for (size_t via = 0; via < count; via++)
    for (size_t i = 0; i < count; i++)
      for (size_t j = 0; j < count; j++)
        reaches[i][j] |= reaches[i][via] && reaches[via][j];
  DunOp *module = read_module(context, dun_buffer_string(&text));
  dun_free(text.items);
  return module;
}

static void components_are_mutual_reach(void **state) {
  uint64_t seed = 1;
  for (int round = 0; round < 500; round++) {
    bool reaches[MOST][MOST] = {0};
    size_t count = 1 + random_below(&seed, MOST);
    DunOp *module = random_module(*state, count, reaches, &seed);
    DunCallGraph graph = dun_call_graph(module);
    dun_order_call_graph(&graph);
    assert_int_equal(graph.nodes.count, count);
    const DunCallNode *nodes = graph.nodes.items;
    for (size_t i = 0; i < count; i++) {
      assert_int_equal(nodes[i].recursive, reaches[i][i]);
      assert_true(!i || graph.bottom_up[i - 1]->component <= graph.bottom_up[i]->component);
      for (size_t j = 0; j < count; j++) {
        assert_int_equal(nodes[i].component == nodes[j].component,
                         i == j || (reaches[i][j] && reaches[j][i]));
        assert_true(!reaches[i][j] || nodes[j].component <= nodes[i].component);
      }
    }
    dun_call_graph_free(&graph);
    dun_op_destroy(module);
  }
}

static void callers_are_known_only_of_hidden_functions(void **state) {
  DunOp *module = read_module(*state, "func.func @main() {"
                                      "  call @called() : () -> ()"
                                      "  call @taken() {also = @taken} : () -> ()"
                                      "  \"other.op\"() {names = [@inner::@deep]} : () -> ()"
                                      "  return }"
                                      "func.func private @called() { return }"
                                      "func.func private @taken() { return }"
                                      "func.func private @declared()"
                                      "module @inner {"
                                      "  func.func nested @deep() { return }"
                                      "  func.func nested @called() { return } }");
  enum { MAIN, CALLED, TAKEN, DECLARED, DEEP, NAMESAKE, COUNT };
  DunCallGraph graph = dun_call_graph(module);
  const DunCallNode *nodes = graph.nodes.items;
  assert_int_equal(graph.nodes.count, COUNT);
  for (size_t i = 0; i < COUNT; i++) {
    assert_int_equal(nodes[i].visible, i == MAIN);
    assert_int_equal(nodes[i].address_taken, i == TAKEN || i == DEEP);
    assert_int_equal(dun_has_known_callers(&nodes[i]), i == CALLED || i == NAMESAKE);
  }
  assert_int_equal(nodes[TAKEN].references, 2);
  assert_null(nodes[NAMESAKE].callers);
  const DunCallEdge *edge = nodes[CALLED].callers;
  assert_ptr_equal(edge->caller, &nodes[MAIN]);
  assert_ptr_equal(edge, nodes[MAIN].calls->next_call);
  assert_ptr_equal(dun_called_function(&graph, module, edge->call), &nodes[CALLED]);
  assert_null(edge->next_caller);
  dun_call_graph_free(&graph);

  // Seen from the inner module, its `nested` symbols may be named from outside.
  graph = dun_call_graph(dun_last_op(dun_body(module, 0)));
  assert_int_equal(graph.nodes.count, 2);
  assert_true(graph.nodes.items[1].visible);
  dun_call_graph_free(&graph);
  dun_op_destroy(module);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(components_are_mutual_reach),
                                     cmocka_unit_test(callers_are_known_only_of_hidden_functions)};
  return cmocka_run_group_tests(tests, open_context, close_context);
}
