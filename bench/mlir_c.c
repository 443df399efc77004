// The jobs of api.h through the mlir-c API. It links against Dunlin or against upstream.
#include "api.h"
#include "mlir-c/BuiltinAttributes.h"
#include "mlir-c/BuiltinTypes.h"
#include "mlir-c/Dialect/Affine.h"
#include "mlir-c/Dialect/Arith.h"
#include "mlir-c/Dialect/ControlFlow.h"
#include "mlir-c/Dialect/Func.h"
#include "mlir-c/Dialect/Index.h"
#include "mlir-c/Dialect/Math.h"
#include "mlir-c/Dialect/MemRef.h"
#include "mlir-c/Dialect/SCF.h"
#include "mlir-c/Dialect/Vector.h"
#include "mlir-c/Transforms.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct Host {
  MlirContext context;
  MlirModule module;
  unsigned line; // of the latest op built
};

static MlirStringRef text_of(const char *string) {
  return mlirStringRefCreate(string, strlen(string));
}

Host *open_host(void) {
  const MlirDialectHandle dialects[] = {
      mlirGetDialectHandle__affine__(), mlirGetDialectHandle__arith__(),
      mlirGetDialectHandle__cf__(),     mlirGetDialectHandle__func__(),
      mlirGetDialectHandle__index__(),  mlirGetDialectHandle__math__(),
      mlirGetDialectHandle__memref__(), mlirGetDialectHandle__scf__(),
      mlirGetDialectHandle__vector__()};
  Host *host = malloc(sizeof *host);
  if (!host)
    abort();
  *host = (Host){mlirContextCreateWithThreading(false)};
  for (size_t i = 0; i < sizeof dialects / sizeof *dialects; i++)
    mlirDialectHandleLoadDialect(dialects[i], host->context);
  mlirRegisterTransformsPasses();
  return host;
}

void close_host(Host *host) {
  mlirContextDestroy(host->context);
  free(host);
}

bool parse_module(Host *host, const char *text, size_t size) {
  host->module = mlirModuleCreateParse(host->context, mlirStringRefCreate(text, size));
  return !mlirModuleIsNull(host->module);
}

void free_module(Host *host) { mlirModuleDestroy(host->module); }
bool verify_module(Host *host) { return mlirOperationVerify(mlirModuleGetOperation(host->module)); }

static MlirWalkResult query(MlirOperation op, void *data) {
  long sum = (long)mlirIdentifierStr(mlirOperationGetName(op)).length;
  for (intptr_t i = 0, count = mlirOperationGetNumOperands(op); i < count; i++)
    sum += mlirTypeIsAInteger(mlirValueGetType(mlirOperationGetOperand(op, i)));
  MlirAttribute value = mlirOperationGetAttributeByName(op, text_of("value"));
  *(long *)data += sum + (!mlirAttributeIsNull(value) && mlirAttributeIsAInteger(value));
  return MlirWalkResultAdvance;
}

long query_module(Host *host) {
  long sum = 0;
  mlirOperationWalk(mlirModuleGetOperation(host->module), query, &sum, MlirWalkPreOrder);
  return sum;
}

static void count_bytes(MlirStringRef piece, void *size) { *(size_t *)size += piece.length; }

size_t print_module(Host *host) {
  size_t size = 0;
  mlirOperationPrint(mlirModuleGetOperation(host->module), count_bytes, &size);
  return size;
}

bool run_passes(Host *host) {
  size_t complaints = 0;
  MlirPassManager manager = mlirPassManagerCreate(host->context);
  bool good =
      mlirLogicalResultIsSuccess(mlirParsePassPipeline(
          mlirPassManagerGetAsOpPassManager(manager), text_of(PASSES), count_bytes, &complaints)) &&
      mlirLogicalResultIsSuccess(
          mlirPassManagerRunOnOp(manager, mlirModuleGetOperation(host->module)));
  mlirPassManagerDestroy(manager);
  return good;
}

// ---- Building ----

static MlirOperationState start_op(Host *host, const char *name) {
  return mlirOperationStateGet(
      text_of(name),
      mlirLocationFileLineColGet(host->context, text_of("made.dsl"), ++host->line, 1));
}

static void add_attribute(Host *host, MlirOperationState *state, const char *name,
                          MlirAttribute value) {
  MlirNamedAttribute named = {mlirIdentifierGet(host->context, text_of(name)), value};
  mlirOperationStateAddAttributes(state, 1, &named);
}

static MlirOperation append(MlirBlock block, MlirOperationState *state) {
  MlirOperation op = mlirOperationCreate(state);
  mlirBlockAppendOwnedOperation(block, op);
  return op;
}

static void fill_body(Host *host, MlirBlock body, MlirType i32) {
  MlirValue latest[] = {mlirBlockGetArgument(body, 0), mlirBlockGetArgument(body, 0)};
  for (int i = 0; i < OPS_IN_FUNCTION - 2; i++) {
    MlirOperationState state = start_op(host, i % 8 == 0 ? "arith.constant"
                                              : i % 2    ? "arith.addi"
                                                         : "arith.muli");
    mlirOperationStateAddResults(&state, 1, &i32);
    if (i % 8 == 0)
      add_attribute(host, &state, "value", mlirIntegerAttrGet(i32, i));
    else
      mlirOperationStateAddOperands(&state, 2, latest);
    latest[i % 2] = mlirOperationGetResult(append(body, &state), 0);
  }
  MlirOperationState state = start_op(host, "func.return");
  mlirOperationStateAddOperands(&state, 1, latest);
  append(body, &state);
}

static void add_function(Host *host, const char *name) {
  MlirType i32 = mlirIntegerTypeGet(host->context, 32);
  MlirOperationState state = start_op(host, "func.func");
  MlirRegion region = mlirRegionCreate();
  MlirBlock body = mlirBlockCreate(1, &i32, &state.location);
  mlirRegionAppendOwnedBlock(region, body);
  fill_body(host, body, i32);
  add_attribute(host, &state, "sym_name", mlirStringAttrGet(host->context, text_of(name)));
  add_attribute(host, &state, "function_type",
                mlirTypeAttrGet(mlirFunctionTypeGet(host->context, 1, &i32, 1, &i32)));
  mlirOperationStateAddOwnedRegions(&state, 1, &region);
  append(mlirModuleGetBody(host->module), &state);
}

void build_module(Host *host, int functions) {
  host->module = mlirModuleCreateEmpty(mlirLocationUnknownGet(host->context));
  for (int i = 0; i < functions; i++) {
    char name[16];
    (void)snprintf(name, sizeof name, "f%d", i);
    add_function(host, name);
  }
}
