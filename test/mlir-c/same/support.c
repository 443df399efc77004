// Support.h, Diagnostics.h, and the contexts and locations of IR.h.
#include "mlir-c/Diagnostics.h"
#include "mlir-c/Dialect/ControlFlow.h"
#include "mlir-c/Dialect/Func.h"
#include "mlir-c/RegisterEverything.h"
#include "show.h"

static void identifiers(void) {
  static const uint64_t anchors[2];
  SHOW(mlirStringRefEqual(S("ab"), mlirStringRefCreate("abc", 2)));
  SHOW(mlirStringRefEqual(S("ab"), S("abc")));
  MlirTypeID first = mlirTypeIDCreate(&anchors[0]), second = mlirTypeIDCreate(&anchors[1]);
  SHOW(mlirTypeIDEqual(first, mlirTypeIDCreate(anchors)));
  SHOW(mlirTypeIDEqual(first, second));
  SHOW(mlirTypeIDHashValue(first) == mlirTypeIDHashValue(mlirTypeIDCreate(anchors)));
  MlirTypeIDAllocator allocator = mlirTypeIDAllocatorCreate();
  first = mlirTypeIDAllocatorAllocateTypeID(allocator);
  SHOW(mlirTypeIDEqual(first, mlirTypeIDAllocatorAllocateTypeID(allocator)));
  mlirTypeIDAllocatorDestroy(allocator);
  MlirIdentifier name = mlirIdentifierGet(context, S("name"));
  SHOW(mlirIdentifierEqual(name, mlirIdentifierGet(context, S("name"))));
  SHOW(mlirContextEqual(mlirIdentifierGetContext(name), context));
  SHOW(mlirIdentifierGet(context, mlirStringRefCreate(NULL, 0)));
}

static void show_counts(MlirContext fresh) {
  SHOW(mlirContextGetNumRegisteredDialects(fresh));
  SHOW(mlirContextGetNumLoadedDialects(fresh));
  SHOW(mlirContextIsRegisteredOperation(fresh, S("func.call")));
  SHOW(mlirContextIsRegisteredOperation(fresh, S("func.nothing")));
  SHOW(mlirContextIsRegisteredOperation(fresh, S("arith.addi")));
}

static void loading(void) {
  MlirContext fresh = mlirContextCreate();
  SHOW(mlirContextEqual(fresh, context));
  SHOW(mlirContextGetAllowUnregisteredDialects(fresh));
  SHOW(mlirContextGetOrLoadDialect(fresh, S("func")));
  show_counts(fresh);
  mlirDialectHandleRegisterDialect(mlirGetDialectHandle__func__(), fresh);
  show_counts(fresh);
  mlirModuleDestroy(mlirModuleCreateParse(fresh, S("func.func private @f()")));
  show_counts(fresh);
  MlirDialect func = mlirContextGetOrLoadDialect(fresh, S("func"));
  SHOW(mlirDialectEqual(func, mlirDialectHandleLoadDialect(mlirGetDialectHandle__func__(), fresh)));
  SHOW(mlirDialectEqual(func, mlirContextGetOrLoadDialect(context, S("func"))));
  SHOW(mlirContextEqual(mlirDialectGetContext(func), fresh));
  MlirDialectRegistry registry = mlirDialectRegistryCreate();
  mlirDialectHandleInsertDialect(mlirGetDialectHandle__cf__(), registry);
  mlirContextAppendDialectRegistry(fresh, registry);
  mlirDialectRegistryDestroy(registry);
  show_counts(fresh);
  mlirRegisterAllLLVMTranslations(context);
  mlirContextDestroy(fresh);
}

static void threads(void) {
  MlirContext fresh = mlirContextCreateWithThreading(false);
  SHOW(mlirContextGetNumThreads(fresh));
  mlirContextEnableMultithreading(fresh, true);
  unsigned cores = mlirContextGetNumThreads(fresh);
  mlirContextEnableMultithreading(fresh, false);
  MlirLlvmThreadPool pool = mlirLlvmThreadPoolCreate();
  mlirContextSetThreadPool(fresh, pool);
  SHOW(mlirContextGetThreadPool(fresh).ptr == pool.ptr);
  SHOW(mlirContextGetNumThreads(fresh) == cores);
  mlirContextDestroy(fresh);
  mlirLlvmThreadPoolDestroy(pool);
}

static void describe(MlirLocation location) {
  MlirTypeID id = mlirAttributeGetTypeID(mlirLocationGetAttribute(location));
  SHOW(location);
  SHOW(mlirLocationEqual(location, mlirLocationFromAttribute(mlirLocationGetAttribute(location))));
  SHOW(mlirContextEqual(mlirLocationGetContext(location), context));
  SHOW(mlirLocationFileLineColRangeGetStartLine(location));
  SHOW(mlirLocationFileLineColRangeGetStartColumn(location));
  SHOW(mlirLocationFileLineColRangeGetEndLine(location));
  SHOW(mlirLocationFileLineColRangeGetEndColumn(location));
  SHOW(mlirLocationFusedGetNumLocations(location));
  if (mlirLocationIsAFileLineColRange(location)) {
    SHOW(mlirTypeIDEqual(id, mlirLocationFileLineColRangeGetTypeID()));
    SHOW(mlirLocationFileLineColRangeGetFilename(location));
  }
  if (mlirLocationIsACallSite(location)) {
    SHOW(mlirTypeIDEqual(id, mlirLocationCallSiteGetTypeID()));
    SHOW(mlirLocationCallSiteGetCallee(location));
    SHOW(mlirLocationCallSiteGetCaller(location));
  }
  if (mlirLocationIsAFused(location)) {
    MlirLocation parts[3];
    mlirLocationFusedGetLocations(location, parts);
    SHOW(mlirTypeIDEqual(id, mlirLocationFusedGetTypeID()));
    SHOW(parts[mlirLocationFusedGetNumLocations(location) - 1]);
    SHOW(mlirLocationFusedGetMetadata(location));
  }
  if (mlirLocationIsAName(location)) {
    SHOW(mlirTypeIDEqual(id, mlirLocationNameGetTypeID()));
    SHOW(mlirLocationNameGetName(location));
    SHOW(mlirLocationNameGetChildLoc(location));
  }
}

static void locations(void) {
  MlirLocation point = mlirLocationFileLineColGet(context, S("a.c"), 1, 2);
  MlirLocation range = mlirLocationFileLineColRangeGet(context, S("b.c"), 3, 4, 5, 6);
  MlirLocation parts[] = {point, nowhere, range, point};
  MlirLocation all[] = {nowhere,
                        point,
                        range,
                        mlirLocationFileLineColGet(context, S(""), 0, 0),
                        mlirLocationFileLineColRangeGet(context, S(""), 3, 4, 3, 9),
                        mlirLocationCallSiteGet(point, range),
                        mlirLocationFusedGet(context, 4, parts, mlirAttributeGetNull()),
                        mlirLocationFusedGet(context, 2, parts, mlirAttributeGetNull()),
                        mlirLocationFusedGet(context, 1, parts, attr("\"why\"")),
                        mlirLocationFusedGet(context, 0, NULL, attr("1")),
                        mlirLocationNameGet(context, S("x"), point),
                        mlirLocationNameGet(context, S("y"), (MlirLocation){NULL})};
  for (intptr_t i = 0; i < COUNT(all); i++)
    describe(all[i]);
  MlirModule module = parse("\n  \"t.op\"() {tag = 1} : () -> ()");
  SHOW(mlirLocationEqual(mlirOperationGetLocation(tagged(module, 1)),
                         mlirLocationFileLineColGet(context, S("-"), 2, 3)));
  mlirModuleDestroy(module);
}

static MlirLogicalResult print_and_decline(MlirDiagnostic diagnostic, void *name) {
  printf("%s hears: ", (const char *)name);
  mlirDiagnosticPrint(diagnostic, put, NULL);
  SHOW(mlirDiagnosticGetLocation(diagnostic));
  return mlirLogicalResultFailure();
}

static MlirLogicalResult print_places(MlirDiagnostic diagnostic, void *unused) {
  SHOW(mlirDiagnosticGetLocation(diagnostic));
  for (intptr_t i = 0; i < mlirDiagnosticGetNumNotes(diagnostic); i++) {
    SHOW(mlirDiagnosticGetSeverity(mlirDiagnosticGetNote(diagnostic, i)));
    SHOW(mlirDiagnosticGetLocation(mlirDiagnosticGetNote(diagnostic, i)));
  }
  return mlirLogicalResultSuccess();
}

static void release(void *name) { printf("%s is released\n", (const char *)name); }

static void diagnostics(void) {
  MlirDiagnosticHandlerID id =
      mlirContextAttachDiagnosticHandler(context, print_places, NULL, NULL);
  SHOW(parse("%a = \"t.a\"() : () -> i1\n%a = \"t.b\"() : () -> i1"));
  mlirContextDetachDiagnosticHandler(context, id);
  id = mlirContextAttachDiagnosticHandler(context, print_and_decline, "old", release);
  mlirContextAttachDiagnosticHandler(context, print_and_decline, "new", release);
  mlirEmitError(mlirLocationFileLineColGet(context, S("f"), 1, 2), "100%s");
  mlirContextDetachDiagnosticHandler(context, id);
  mlirEmitError(nowhere, "again");
}

void test_support(void) {
  identifiers();
  loading();
  threads();
  locations();
  diagnostics();
}
