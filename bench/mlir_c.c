// Builds, walks and frees a million ops through the mlir-c API, and prints the seconds that each
// phase takes. It links against Dunlin or against upstream.
#include "mlir-c/BuiltinAttributes.h"
#include "mlir-c/BuiltinTypes.h"
#include "mlir-c/Dialect/Arith.h"
#include "mlir-c/Dialect/Func.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

enum { FUNCTIONS = 1000, OPS_EACH = 1000 };

typedef struct Builder {
  MlirContext context;
  MlirLocation location;
  MlirType i32;
  MlirIdentifier value;
} Builder;

static MlirStringRef text(const char *string) {
  return mlirStringRefCreate(string, strlen(string));
}

static double seconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static MlirOperation append(MlirBlock block, MlirOperationState *state) {
  MlirOperation op = mlirOperationCreate(state);
  mlirBlockAppendOwnedOperation(block, op);
  return op;
}

// One op in eight is a constant, and the others add or multiply the two latest values.
static void fill_body(const Builder *builder, MlirBlock body) {
  MlirValue latest[] = {mlirBlockGetArgument(body, 0), mlirBlockGetArgument(body, 0)};
  for (int i = 0; i < OPS_EACH - 2; i++) {
    const char *name = i % 8 == 0 ? "arith.constant" : i % 2 ? "arith.addi" : "arith.muli";
    MlirOperationState state = mlirOperationStateGet(text(name), builder->location);
    mlirOperationStateAddResults(&state, 1, &builder->i32);
    if (i % 8 == 0) {
      MlirNamedAttribute value = {builder->value, mlirIntegerAttrGet(builder->i32, i)};
      mlirOperationStateAddAttributes(&state, 1, &value);
    } else {
      mlirOperationStateAddOperands(&state, 2, latest);
    }
    latest[i % 2] = mlirOperationGetResult(append(body, &state), 0);
  }
  MlirOperationState state = mlirOperationStateGet(text("func.return"), builder->location);
  mlirOperationStateAddOperands(&state, 1, latest);
  append(body, &state);
}

static void add_function(const Builder *builder, MlirModule module, int number) {
  MlirContext context = builder->context;
  MlirRegion region = mlirRegionCreate();
  MlirBlock body = mlirBlockCreate(1, &builder->i32, &builder->location);
  mlirRegionAppendOwnedBlock(region, body);
  fill_body(builder, body);

  char name[16];
  snprintf(name, sizeof name, "f%d", number);
  MlirType type = mlirFunctionTypeGet(context, 1, &builder->i32, 1, &builder->i32);
  MlirNamedAttribute attributes[] = {
      {mlirIdentifierGet(context, text("sym_name")), mlirStringAttrGet(context, text(name))},
      {mlirIdentifierGet(context, text("function_type")), mlirTypeAttrGet(type)}};
  MlirOperationState state = mlirOperationStateGet(text("func.func"), builder->location);
  mlirOperationStateAddAttributes(&state, 2, attributes);
  mlirOperationStateAddOwnedRegions(&state, 1, &region);
  append(mlirModuleGetBody(module), &state);
}

typedef struct Counts {
  long ops, operands;
} Counts;

static MlirWalkResult count(MlirOperation op, void *data) {
  Counts *counts = data;
  counts->ops++;
  counts->operands += mlirOperationGetNumOperands(op);
  return MlirWalkResultAdvance;
}

int main(void) {
  MlirContext context = mlirContextCreateWithThreading(false);
  mlirDialectHandleLoadDialect(mlirGetDialectHandle__arith__(), context);
  mlirDialectHandleLoadDialect(mlirGetDialectHandle__func__(), context);
  Builder builder = {context, mlirLocationUnknownGet(context), mlirIntegerTypeGet(context, 32),
                     mlirIdentifierGet(context, text("value"))};

  double start = seconds();
  MlirModule module = mlirModuleCreateEmpty(builder.location);
  for (int i = 0; i < FUNCTIONS; i++)
    add_function(&builder, module, i);
  double building = seconds() - start;

  Counts counts = {0};
  start = seconds();
  mlirOperationWalk(mlirModuleGetOperation(module), count, &counts, MlirWalkPreOrder);
  double walking = seconds() - start;

  bool valid = mlirOperationVerify(mlirModuleGetOperation(module));

  start = seconds();
  mlirModuleDestroy(module);
  mlirContextDestroy(context);
  double freeing = seconds() - start;

  printf("build %.4f\nwalk %.4f\nfree %.4f\ntotal %.4f\n", building, walking, freeing,
         building + walking + freeing);
  return valid && counts.ops == FUNCTIONS * OPS_EACH + 1 && counts.operands > counts.ops ? 0 : 1;
}
