// Pass.h, and the constructors of passes.
#include "mlir-c/Conversion.h"
#include "mlir-c/Dialect/Arith.h"
#include "mlir-c/Dialect/EmitC.h"
#include "mlir-c/Dialect/Func.h"
#include "mlir-c/Dialect/SCF.h"
#include "mlir-c/Pass.h"
#include "mlir-c/RegisterEverything.h"
#include "mlir-c/Transforms.h"
#include "show.h"

#include <string.h>
#include <unistd.h>

static const char sample[] = "module @top {\n"
                             "  func.func @f(%a: i32) -> i32 attributes {tag = 0} {\n"
                             "    %0 = arith.addi %a, %a : i32\n"
                             "    %1 = arith.addi %a, %a : i32\n"
                             "    %2 = arith.muli %0, %1 : i32\n"
                             "    return %2 : i32\n"
                             "  }\n"
                             "  func.func private @g() { return }\n"
                             "}";

static void show_pipeline(MlirPassManager manager) {
  mlirPrintPassPipeline(mlirPassManagerGetAsOpPassManager(manager), put, NULL);
  putchar('\n');
}

static void run_and_destroy(MlirPassManager manager) {
  MlirModule module = parse(sample);
  SHOW(mlirPassManagerRunOnOp(manager, mlirModuleGetOperation(module)));
  SHOW(module);
  mlirPassManagerDestroy(manager);
  mlirModuleDestroy(module);
}

// Passes have options of their own in each library, so only the name is shown.
static void put_name(MlirStringRef piece, void *done) {
  for (size_t i = 0; i < piece.length && !*(bool *)done; i++)
    if (piece.data[i] == '{' || piece.data[i] == ')')
      *(bool *)done = true;
    else
      putchar(piece.data[i]);
}

#define PASS(Name) {mlirCreate##Name, mlirRegister##Name}

static void constructors(void) {
  static const struct {
    MlirPass (*create)(void);
    void (*enrol)(void);
  } passes[] = {
      PASS(TransformsCSE),
      PASS(TransformsCanonicalizer),
      PASS(TransformsControlFlowSink),
      PASS(TransformsInliner),
      PASS(TransformsLoopInvariantCodeMotion),
      PASS(TransformsMem2Reg),
      PASS(TransformsPrintOpStats),
      PASS(TransformsRemoveDeadValues),
      PASS(TransformsSCCP),
      PASS(TransformsSROA),
      PASS(TransformsStripDebugInfo),
      PASS(TransformsSymbolDCE),
      PASS(TransformsSymbolPrivatize),
      PASS(TransformsTopologicalSort),
      PASS(TransformsViewOpGraph),
      PASS(ConversionConvertArithToEmitC),
      PASS(ConversionConvertFuncToEmitC),
      PASS(ConversionConvertMathToEmitC),
      PASS(ConversionConvertMemRefToEmitC),
      PASS(ConversionConvertToEmitC),
      PASS(ConversionLiftControlFlowToSCFPass),
      PASS(ConversionLowerAffinePass),
      PASS(ConversionReconcileUnrealizedCastsPass),
      PASS(ConversionSCFToControlFlowPass),
      PASS(ConversionSCFToEmitC),
      PASS(ArithArithExpandOpsPass),
      PASS(SCFSCFForToWhileLoop),
      PASS(SCFSCFForallToForLoop),
      PASS(EmitCFormExpressionsPass),
  };
  for (intptr_t i = 0; i < COUNT(passes); i++) {
    passes[i].enrol();
    MlirPassManager manager = mlirPassManagerCreate(context);
    mlirPassManagerAddOwnedPass(manager, passes[i].create());
    mlirPrintPassPipeline(mlirPassManagerGetAsOpPassManager(manager), put_name, &(bool){false});
    putchar('\n');
    mlirPassManagerDestroy(manager);
  }
  mlirRegisterTransformsPasses();
  mlirRegisterConversionPasses();
  mlirRegisterArithPasses();
  mlirRegisterSCFPasses();
  mlirRegisterEmitCPasses();
  mlirRegisterAllPasses();
}

static void note_complaint(MlirStringRef piece, void *heard) { *(bool *)heard = true; }

static void pipelines(void) {
  MlirPassManager manager = mlirPassManagerCreateOnOperation(context, S("builtin.module"));
  MlirOpPassManager top = mlirPassManagerGetAsOpPassManager(manager);
  MlirOpPassManager inner = mlirPassManagerGetNestedUnder(manager, S("builtin.module"));
  mlirOpPassManagerAddOwnedPass(mlirOpPassManagerGetNestedUnder(inner, S("func.func")),
                                mlirCreateTransformsCSE());
  SHOW(mlirOpPassManagerAddPipeline(top, S("symbol-dce,any(cse)"), put, NULL));
  show_pipeline(manager);
  static const char *const wrong[] = {"builtin.module(nothing)", "cse", "builtin.module(cse"};
  for (intptr_t i = 0; i < COUNT(wrong); i++) {
    bool heard = false;
    SHOW(mlirParsePassPipeline(top, S(wrong[i]), note_complaint, &heard));
    SHOW(heard);
  }
  SHOW(mlirOpPassManagerAddPipeline(top, S("nothing"), note_complaint, &(bool){false}));
  show_pipeline(manager);
  run_and_destroy(manager);

  manager = mlirPassManagerCreate(context);
  SHOW(mlirParsePassPipeline(mlirPassManagerGetAsOpPassManager(manager), S("func.func(cse)"), put,
                             NULL));
  show_pipeline(manager);
  run_and_destroy(manager);
}

static void before_any_dialect(void) {
  MlirContext fresh = mlirContextCreate();
  MlirPassManager manager = mlirPassManagerCreate(fresh);
  mlirOpPassManagerAddOwnedPass(mlirPassManagerGetNestedUnder(manager, S("func.func")),
                                mlirCreateTransformsCSE());
  SHOW(mlirOpPassManagerAddPipeline(mlirPassManagerGetAsOpPassManager(manager),
                                    S("func.func(strip-debuginfo)"), put, NULL));
  mlirDialectHandleRegisterDialect(mlirGetDialectHandle__func__(), fresh);
  mlirDialectHandleRegisterDialect(mlirGetDialectHandle__arith__(), fresh);
  MlirModule module = mlirModuleCreateParse(fresh, S(sample));
  SHOW(mlirPassManagerRunOnOp(manager, mlirModuleGetOperation(module)));
  SHOW(module);
  mlirModuleDestroy(module);
  mlirPassManagerDestroy(manager);
  mlirContextDestroy(fresh);
}

// ---- External passes ----

static void construct(void *name) { printf("%s is made\n", (const char *)name); }
static void destruct(void *name) { printf("%s is destroyed\n", (const char *)name); }
static void *clone_data(void *name) { return name; }

static MlirLogicalResult initialize(MlirContext given, void *name) {
  printf("%s starts: %d\n", (const char *)name, mlirContextEqual(given, context));
  return strcmp(name, "refuses") == 0 ? mlirLogicalResultFailure() : mlirLogicalResultSuccess();
}

static void run(MlirOperation op, MlirExternalPass pass, void *name) {
  SHOW(mlirOperationGetAttributeByName(op, S("sym_name")));
  if (strcmp(name, "fails") == 0)
    mlirExternalPassSignalFailure(pass);
  if (strcmp(name, "breaks") == 0)
    mlirBlockAppendOwnedOperation(body_of(op), make("arith.addi", 0, NULL));
}

static MlirPass external(char *name, const char *argument, const char *anchor) {
  static const uint64_t id;
  MlirDialectHandle needed = mlirGetDialectHandle__arith__();
  return mlirCreateExternalPass(
      mlirTypeIDCreate(&id), S("Mine"), S(argument), S("Does little"), S(anchor), 1, &needed,
      (MlirExternalPassCallbacks){construct, destruct, initialize, clone_data, run}, name);
}

static void external_passes(void) {
  static char *const names[] = {"works", "refuses", "fails", "breaks", "breaks"};
  for (intptr_t i = 0; i < COUNT(names); i++) {
    MlirPassManager manager = mlirPassManagerCreate(context);
    mlirPassManagerEnableVerifier(manager, i != 4);
    mlirPassManagerAddOwnedPass(manager, external(names[i], i ? "mine" : "", ""));
    mlirPassManagerAddOwnedPass(manager, mlirCreateTransformsStripDebugInfo());
    show_pipeline(manager);
    run_and_destroy(manager);
  }
  MlirPassManager manager = mlirPassManagerCreate(context);
  mlirOpPassManagerAddOwnedPass(mlirPassManagerGetNestedUnder(manager, S("func.func")),
                                external("works", "mine", "func.func"));
  MlirModule module = parse(sample);
  SHOW(mlirPassManagerRunOnOp(manager, mlirModuleGetOperation(module)));
  mlirModuleDestroy(module);
  run_and_destroy(manager);
}

// ---- Reports ----

static MlirPassManager cleaner(void) {
  MlirPassManager manager = mlirPassManagerCreate(context);
  mlirOpPassManagerAddPipeline(mlirPassManagerGetAsOpPassManager(manager),
                               S("func.func(cse),symbol-dce"), put, NULL);
  return manager;
}

static void dumps(bool before, bool whole_module, bool on_change, bool on_failure,
                  const char *folder) {
  MlirPassManager manager = cleaner();
  MlirOpPrintingFlags flags = mlirOpPrintingFlagsCreate();
  mlirPassManagerEnableIRPrinting(manager, before, true, whole_module, on_change, on_failure, flags,
                                  S(folder));
  mlirOpPrintingFlagsDestroy(flags);
  run_and_destroy(manager);
}

// Their layouts differ, so this shows only that standard error has a report that names the pass.
static void reports(MlirPassDisplayMode mode) {
  MlirPassManager manager = cleaner();
  mlirPassManagerEnableTiming(manager);
  mlirPassManagerEnableStatistics(manager, mode);
  FILE *file = tmpfile();
  int kept = dup(STDERR_FILENO);
  if (!file || kept < 0 || dup2(fileno(file), STDERR_FILENO) < 0)
    _exit(1);
  run_and_destroy(manager);
  dup2(kept, STDERR_FILENO);
  close(kept);
  char text[4096] = "";
  SHOW(pread(fileno(file), text, sizeof text - 1, 0) > 0);
  SHOW(strstr(text, "Execution time report") && strstr(text, "Pass statistics report") &&
       strcasestr(text, "cse"));
  fclose(file);
}

void test_passes(void) {
  constructors();
  pipelines();
  before_any_dialect();
  external_passes();
  dumps(true, false, false, false, "");
  dumps(false, true, true, false, "");
  dumps(false, false, false, true, "");
  dumps(true, false, false, false, "tree");
  reports(MLIR_PASS_DISPLAY_MODE_LIST);
  reports(MLIR_PASS_DISPLAY_MODE_PIPELINE);
}
