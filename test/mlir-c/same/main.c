// Runs the area that its argument names.
#include "mlir-c/Diagnostics.h"
#include "mlir-c/RegisterEverything.h"
#include "show.h"

#include <string.h>

MlirContext context;
MlirLocation nowhere;

void put(MlirStringRef piece, void *unused) {
  if (piece.length)
    fwrite(piece.data, 1, piece.length, stdout);
}

void show_integer(long long value) { printf("%lld", value); }
void show_real(double value) { printf("%a", value); }
void show_string(MlirStringRef string) { put(string, NULL); }
void show_result(MlirLogicalResult result) {
  printf(mlirLogicalResultIsSuccess(result) ? "success" : "failure");
}
void show_identifier(MlirIdentifier identifier) { show_string(mlirIdentifierStr(identifier)); }
void show_module(MlirModule module) { show_op(mlirModuleGetOperation(module)); }
void show_dialect(MlirDialect dialect) {
  show_string(mlirDialectIsNull(dialect) ? S("null") : mlirDialectGetNamespace(dialect));
}

void show_named(MlirNamedAttribute named) {
  show_identifier(named.name);
  printf(": ");
  show_attr(named.attribute);
}

#define PRINTER(name, Kind)                                                                        \
  void show_##name(Mlir##Kind name) {                                                              \
    if (mlir##Kind##IsNull(name))                                                                  \
      printf("null");                                                                              \
    else                                                                                           \
      mlir##Kind##Print(name, put, NULL);                                                          \
  }
PRINTER(type, Type)
PRINTER(attr, Attribute)
PRINTER(location, Location)
PRINTER(op, Operation)
PRINTER(value, Value)
PRINTER(block, Block)
PRINTER(expr, AffineExpr)
PRINTER(map, AffineMap)
PRINTER(set, IntegerSet)

MlirType type(const char *text) { return mlirTypeParseGet(context, S(text)); }
MlirAttribute attr(const char *text) { return mlirAttributeParseGet(context, S(text)); }
MlirModule parse(const char *text) { return mlirModuleCreateParse(context, S(text)); }
MlirValue result_of(MlirOperation op) { return mlirOperationGetResult(op, 0); }
MlirBlock body_of(MlirOperation op) {
  return mlirRegionGetFirstBlock(mlirOperationGetRegion(op, 0));
}

MlirNamedAttribute named(const char *name, const char *value) {
  return mlirNamedAttributeGet(mlirIdentifierGet(context, S(name)), attr(value));
}

MlirOperation make(const char *name, intptr_t count, const MlirValue *operands) {
  MlirOperationState state = mlirOperationStateGet(S(name), nowhere);
  mlirOperationStateAddOperands(&state, count, operands);
  mlirOperationStateAddResults(&state, 1, (MlirType[]){type("i32")});
  return mlirOperationCreate(&state);
}

typedef struct Search {
  int tag;
  MlirOperation found;
} Search;

static MlirWalkResult look(MlirOperation op, void *data) {
  Search *search = data;
  MlirAttribute tag = mlirOperationGetAttributeByName(op, S("tag"));
  if (mlirAttributeIsNull(tag) || mlirIntegerAttrGetValueInt(tag) != search->tag)
    return MlirWalkResultAdvance;
  search->found = op;
  return MlirWalkResultInterrupt;
}

MlirOperation tagged(MlirModule module, int tag) {
  Search search = {tag};
  mlirOperationWalk(mlirModuleGetOperation(module), look, &search, MlirWalkPreOrder);
  return search.found;
}

static MlirLogicalResult mention(MlirDiagnostic diagnostic, void *unused) {
  if (mlirDiagnosticGetSeverity(diagnostic) == MlirDiagnosticError)
    printf("[error]");
  return mlirLogicalResultSuccess();
}

int main(int argc, char **argv) {
  static const struct {
    const char *name;
    void (*test)(void);
  } areas[] = {{"support", test_support},       {"ir", test_ir},
               {"printing", test_printing},     {"types", test_types},
               {"attributes", test_attributes}, {"affine", test_affine},
               {"rewrite", test_rewrite},       {"passes", test_passes},
               {"dialects", test_dialects}};
  setvbuf(stdout, NULL, _IONBF, 0); // to keep its order with standard error
  MlirDialectRegistry registry = mlirDialectRegistryCreate();
  mlirRegisterAllDialects(registry);
  context = mlirContextCreateWithRegistry(registry, false);
  mlirDialectRegistryDestroy(registry);
  mlirContextLoadAllAvailableDialects(context);
  mlirContextSetAllowUnregisteredDialects(context, true);
  mlirContextAttachDiagnosticHandler(context, mention, NULL, NULL);
  nowhere = mlirLocationUnknownGet(context);
  bool known = false;
  for (intptr_t i = 0; i < COUNT(areas); i++)
    if (argc == 2 && strcmp(argv[1], areas[i].name) == 0) {
      areas[i].test();
      known = true;
    }
  mlirContextDestroy(context);
  return !known;
}
