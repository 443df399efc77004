// Declares an op, builds a function with it, and optimises that, all from C++.
#include <dunlin/dunlin.h>

#include <iostream>
#include <memory>

static bool expand(DunRewriter *rewriter, DunOp *op) {
  DunValue *x = dun_operand(op, 0);
  dun_replace_op_with(rewriter, op,
                      DUN_BUILD(rewriter, &dun_arith_addi, .operands = DUN_VALUES(x, x)));
  return true;
}

static const DunOpDef twice = {
    .name = "demo.twice",
    .operands = DUN_GROUPS({"x", &dun_i64}),
    .results = DUN_GROUPS({"result", &dun_i64}),
    .patterns = DUN_PATTERNS({"demo-twice", "Adds a number to itself", expand}),
};
static const DunDialect demo = {.name = "demo", .ops = DUN_OPS(&twice)};

int main() {
  std::shared_ptr<DunContext> context(dun_context_create(), dun_context_destroy);
  dun_add_all_dialects(context.get());
  dun_add_dialect(context.get(), &demo);
  std::shared_ptr<DunOp> module(dun_module_create(context.get(), {}), dun_op_destroy);

  DunRewriter rewriter = dun_rewriter(context.get());
  dun_insert_at_end(&rewriter, dun_body(module.get(), 0));
  DunType i64 = dun_i64_type(context.get());
  DunOp *function =
      dun_build_function(&rewriter, dun_name(context.get(), "f"),
                         dun_function_type(context.get(), DUN_NO_TERMS, DUN_TERMS(i64)));
  dun_insert_at_end(&rewriter, dun_body(function, 0));
  DunValue *result =
      DUN_BUILD_VALUE(&rewriter, &twice, .operands = DUN_VALUES(dun_build_int(&rewriter, i64, 21)));
  DUN_BUILD(&rewriter, &dun_func_return, .operands = DUN_VALUES(result));

  std::shared_ptr<DunPipeline> pipeline(
      dun_pipeline_parse(context.get(), dun_text("any(canonicalize)")), dun_pipeline_destroy);
  if (!dun_verify(module.get()) || !dun_pipeline_run(pipeline.get(), module.get(), nullptr))
    return 1;
  DunSink out = {[](void *, DunText piece) { std::cout.write(piece.data, (long)piece.size); }};
  dun_write_op(out, module.get(), nullptr);
}
