// What the mlir-c API does where upstream differs, crashes, or cannot be compared.
#include "mlir-c/BuiltinAttributes.h"
#include "mlir-c/Diagnostics.h"
#include "mlir-c/Interfaces.h"
#include "mlir-c/Pass.h"
#include "mlir-c/RegisterEverything.h"
#include "mlir-c/Rewrite.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define S(string) mlirStringRefCreateFromCString(string)

static MlirContext context;
static int errors;

static MlirLogicalResult count_error(MlirDiagnostic diagnostic, void *unused) {
  errors++;
  return mlirLogicalResultSuccess();
}

static int set_up(void **unused) {
  MlirDialectRegistry registry = mlirDialectRegistryCreate();
  mlirRegisterAllDialects(registry);
  context = mlirContextCreateWithRegistry(registry, true);
  mlirDialectRegistryDestroy(registry);
  mlirContextAttachDiagnosticHandler(context, count_error, NULL, NULL);
  errors = 0;
  return 0;
}

static int tear_down(void **unused) {
  mlirContextDestroy(context);
  return 0;
}

static MlirType type(const char *text) { return mlirTypeParseGet(context, S(text)); }
static MlirAttribute attr(const char *text) { return mlirAttributeParseGet(context, S(text)); }
static MlirNamedAttribute named(const char *name, const char *value) {
  return mlirNamedAttributeGet(mlirIdentifierGet(context, S(name)), attr(value));
}

static void elements_that_do_not_fit_give_null(void **unused) {
  int32_t three[] = {1, 2, 3};
  assert_null(mlirDenseElementsAttrInt32Get(type("tensor<2xi32>"), 3, three).ptr);
  assert_null(mlirDenseElementsAttrInt32Get(type("tensor<3xi64>"), 3, three).ptr);
  assert_null(mlirDenseElementsAttrInt32Get(type("tensor<?xi32>"), 1, three).ptr);
  assert_null(mlirDenseElementsAttrInt32Get(type("i32"), 1, three).ptr);
  assert_null(mlirDenseElementsAttrSplatGet(type("tensor<2xf32>"), attr("1 : i32")).ptr);
  MlirAttribute pair = attr("dense<[1, -1]> : tensor<2xi4>");
  assert_null(mlirDenseElementsAttrReshapeGet(pair, type("tensor<3xi4>")).ptr);
  assert_null(mlirElementsAttrGetValue(pair, 1, (uint64_t[]){2}).ptr);
  assert_ptr_equal(mlirDenseElementsAttrInt8Get(type("tensor<2xi4>"), 2, (int8_t[]){1, -1}).ptr,
                   pair.ptr);
}

static void bool_resources_read_back(void **unused) {
  int bools[] = {0, 256, 0, 1};
  MlirAttribute resource =
      mlirUnmanagedDenseBoolResourceElementsAttrGet(type("tensor<4xi1>"), S("b"), 4, bools);
  for (int i = 0; i < 4; i++)
    assert_int_equal(mlirDenseBoolResourceElementsAttrGetValue(resource, i), i % 2);
}

static void the_last_of_one_name_counts(void **unused) {
  MlirNamedAttribute entries[] = {named("b", "1"), named("a", "2"), named("b", "3")};
  assert_ptr_equal(mlirDictionaryAttrGet(context, 3, entries).ptr, attr("{a = 2, b = 3}").ptr);
}

static void keep_shape(bool ranked, intptr_t rank, const int64_t *shape, MlirType element,
                       MlirAttribute encoding, void *size) {
  assert_true(ranked && rank == 1);
  assert_ptr_equal(element.ptr, type("i8").ptr);
  *(int64_t *)size = shape[0];
}

static bool infer_shape(const char *attributes, int64_t *size) {
  return mlirLogicalResultIsSuccess(mlirInferShapedTypeOpInterfaceInferReturnTypes(
      S("arith.constant"), context, (MlirLocation){NULL}, 0, NULL, attr(attributes), NULL, 0, NULL,
      keep_shape, size));
}

static void shapes_follow_from_types(void **unused) {
  int64_t size = 0;
  assert_true(infer_shape("{value = dense<1> : tensor<5xi8>}", &size));
  assert_int_equal(size, 5);
  assert_false(infer_shape("{value = 1}", &size));
  assert_false(infer_shape("{}", &size));
}

static void refuse_output(MlirStringRef piece, void *unused) { fail(); }

static void invalid_ir_is_neither_written_nor_optimised(void **unused) {
  MlirOperationState state = mlirOperationStateGet(S("func.func"), mlirLocationUnknownGet(context));
  MlirOperation op = mlirOperationCreate(&state);
  mlirOperationWriteBytecode(op, refuse_output, NULL);
  assert_int_equal(errors, 1);
  MlirPassManager manager = mlirPassManagerCreate(context);
  mlirOpPassManagerAddPipeline(mlirPassManagerGetAsOpPassManager(manager), S("canonicalize"),
                               refuse_output, NULL);
  assert_true(mlirLogicalResultIsFailure(mlirPassManagerRunOnOp(manager, op)));
  assert_int_equal(errors, 2);
  mlirPassManagerDestroy(manager);
  mlirOperationDestroy(op);
}

static void count_bytes(MlirStringRef piece, void *total) { *(size_t *)total += piece.length; }

static void an_op_may_outlive_its_operands(void **unused) {
  MlirModule module =
      mlirModuleCreateParse(context, S("%0 = arith.constant 1 : i8  %1 = arith.addi %0, %0 : i8"));
  mlirOperationDestroy(mlirBlockGetFirstOperation(mlirModuleGetBody(module)));
  MlirOperation add = mlirBlockGetFirstOperation(mlirModuleGetBody(module));
  assert_true(mlirValueIsNull(mlirOperationGetOperand(add, 0)));
  assert_false(mlirOperationVerify(add));
  size_t printed = 0;
  mlirOperationPrint(add, count_bytes, &printed);
  assert_true(printed > strlen("arith.addi"));
  assert_int_equal(errors, 1);
  mlirModuleDestroy(module);
}

static void a_position_has_one_handle(void **unused) {
  static const unsigned numbers[] = {0, 1, 127, 128, 511, 512, 1 << 18, 1 << 26, UINT32_MAX};
  enum { COUNT = sizeof numbers / sizeof *numbers };
  MlirOperation op = mlirOperationCreateParse(context, S("module {}"), S(""));
  for (int i = 0; i < 2 * COUNT * COUNT; i++) {
    unsigned line = numbers[i / 2 / COUNT], column = numbers[i / 2 % COUNT];
    MlirStringRef file = S(i % 2 ? "a.c" : "b.c");
    MlirLocation location = mlirLocationFileLineColGet(context, file, line, column);
    assert_int_equal((unsigned)mlirLocationFileLineColRangeGetStartLine(location), line);
    assert_int_equal((unsigned)mlirLocationFileLineColRangeGetEndColumn(location), column);
    assert_true(mlirStringRefEqual(
        mlirIdentifierStr(mlirLocationFileLineColRangeGetFilename(location)), file));
    assert_true(mlirContextEqual(mlirLocationGetContext(location), context));
    mlirOperationSetLocation(op, location);
    assert_ptr_equal(mlirOperationGetLocation(op).ptr, location.ptr);
    MlirLocation named = mlirLocationNameGet(context, S("x"), location);
    assert_ptr_equal(mlirLocationNameGetChildLoc(named).ptr, location.ptr);
  }
  mlirOperationDestroy(op);
}

// The step folds to a constant that `scf.parallel` refuses.
static void folding_leaves_valid_ir(void **unused) {
  MlirModule module = mlirModuleCreateParse(
      context, S("func.func @f(%n: index) { %step = arith.subi %n, %n : index\n"
                 "  scf.parallel (%i) = (%n) to (%n) step (%step) { vector.print %i : index }\n"
                 "  return }"));
  MlirRewritePatternSet none = mlirRewritePatternSetCreate(context);
  MlirFrozenRewritePatternSet frozen = mlirFreezeRewritePattern(none);
  assert_true(mlirLogicalResultIsSuccess(
      mlirApplyPatternsAndFoldGreedily(module, frozen, (MlirGreedyRewriteDriverConfig){NULL})));
  assert_true(mlirOperationVerify(mlirModuleGetOperation(module)));
  mlirFrozenRewritePatternSetDestroy(frozen);
  mlirRewritePatternSetDestroy(none);
  mlirModuleDestroy(module);
}

// ---- An external pass on threads ----

enum { FUNCTIONS = 3000 };

typedef struct Worker {
  atomic_bool busy;
  int runs;
} Worker;

static int alive, total_runs;
static atomic_bool shared_a_clone;

static void construct(void *worker) { alive++; }
static void *clone_worker(void *worker) { return calloc(1, sizeof(Worker)); }

static void destruct(void *worker) {
  alive--;
  total_runs += ((Worker *)worker)->runs;
  free(worker);
}

static void work(MlirOperation op, MlirExternalPass pass, void *data) {
  Worker *worker = data;
  if (atomic_exchange(&worker->busy, true))
    shared_a_clone = true;
  worker->runs += mlirOperationVerify(op);
  worker->busy = false;
}

static void each_thread_has_a_clone(void **unused) {
  MlirModule module = mlirModuleCreateEmpty(mlirLocationUnknownGet(context));
  MlirSymbolTable table = mlirSymbolTableCreate(mlirModuleGetOperation(module));
  for (int i = 0; i < FUNCTIONS; i++)
    mlirSymbolTableInsert(table,
                          mlirOperationCreateParse(context, S("func.func @f() { return }"), S("")));
  mlirSymbolTableDestroy(table);
  MlirPassManager manager = mlirPassManagerCreateOnOperation(context, S("builtin.module"));
  MlirExternalPassCallbacks callbacks = {construct, destruct, NULL, clone_worker, work};
  mlirPassManagerAddOwnedPass(manager, mlirCreateExternalPass(mlirTypeIDCreate(&context), S("Work"),
                                                              S("work"), S(""), S("func.func"), 0,
                                                              NULL, callbacks, clone_worker(NULL)));
  assert_true(
      mlirLogicalResultIsSuccess(mlirPassManagerRunOnOp(manager, mlirModuleGetOperation(module))));
  unsigned threads = mlirContextGetNumThreads(context);
  assert_int_equal(alive, threads > 1 ? threads + 1 : 1);
  mlirPassManagerDestroy(manager);
  assert_int_equal(alive, 0);
  assert_int_equal(total_runs, FUNCTIONS);
  assert_false(shared_a_clone);
  mlirModuleDestroy(module);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
  const struct CMUnitTest tests[] = {TEST(elements_that_do_not_fit_give_null),
                                     TEST(bool_resources_read_back),
                                     TEST(the_last_of_one_name_counts),
                                     TEST(shapes_follow_from_types),
                                     TEST(invalid_ir_is_neither_written_nor_optimised),
                                     TEST(an_op_may_outlive_its_operands),
                                     TEST(a_position_has_one_handle),
                                     TEST(folding_leaves_valid_ir),
                                     TEST(each_thread_has_a_clone)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
