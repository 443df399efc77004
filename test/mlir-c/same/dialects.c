// The headers in Dialect/.
#include "mlir-c/Dialect/Affine.h"
#include "mlir-c/Dialect/Arith.h"
#include "mlir-c/Dialect/Async.h"
#include "mlir-c/Dialect/ControlFlow.h"
#include "mlir-c/Dialect/EmitC.h"
#include "mlir-c/Dialect/Func.h"
#include "mlir-c/Dialect/IRDL.h"
#include "mlir-c/Dialect/Index.h"
#include "mlir-c/Dialect/Math.h"
#include "mlir-c/Dialect/MemRef.h"
#include "mlir-c/Dialect/SCF.h"
#include "mlir-c/Dialect/UB.h"
#include "mlir-c/Dialect/Vector.h"
#include "show.h"

#define HANDLE(name) mlirGetDialectHandle__##name##__()

static void handles(void) {
  MlirDialectHandle all[] = {HANDLE(affine), HANDLE(arith),  HANDLE(async), HANDLE(cf),
                             HANDLE(emitc),  HANDLE(func),   HANDLE(index), HANDLE(irdl),
                             HANDLE(math),   HANDLE(memref), HANDLE(scf),   HANDLE(ub),
                             HANDLE(vector)};
  for (intptr_t i = 0; i < COUNT(all); i++) {
    MlirContext fresh = mlirContextCreateWithThreading(false);
    SHOW(mlirDialectHandleGetNamespace(all[i]));
    SHOW(mlirDialectHandleLoadDialect(all[i], fresh));
    SHOW(mlirContextGetNumLoadedDialects(fresh));
    SHOW(mlirContextIsRegisteredOperation(fresh, S("arith.addi")));
    SHOW(mlirContextIsRegisteredOperation(fresh, S("ub.poison")));
    mlirContextDestroy(fresh);
  }
}

static void functions(void) {
  MlirModule module =
      parse("func.func private @f(i1, i8 {t.old}) -> (i1, i8) attributes {tag = 0}");
  mlirFuncSetArgAttr(tagged(module, 0), 1, S("t.new"), attr("1"));
  mlirFuncSetResultAttr(tagged(module, 0), 1, S("t.result"), attr("2"));
  SHOW(module);
  mlirModuleDestroy(module);
}

#define EMITC_TYPE(Name, ...)                                                                      \
  {mlirEmitC##Name##TypeGet(__VA_ARGS__), mlirTypeIsAEmitC##Name##Type,                            \
   mlirEmitC##Name##TypeGetTypeID(), mlirEmitC##Name##TypeGetName()}

static void emitc(void) {
  const struct {
    MlirType type;
    bool (*test)(MlirType);
    MlirTypeID id;
    MlirStringRef name;
  } all[] = {EMITC_TYPE(Array, 2, (int64_t[]){2, 3}, type("i8")),
             EMITC_TYPE(LValue, type("i8")),
             EMITC_TYPE(Pointer, type("i8")),
             EMITC_TYPE(Opaque, context, S("FILE")),
             EMITC_TYPE(PtrDiffT, context),
             EMITC_TYPE(SignedSizeT, context),
             EMITC_TYPE(SizeT, context)};
  for (intptr_t i = 0; i < COUNT(all); i++) {
    SHOW(all[i].type);
    SHOW(all[i].name);
    for (intptr_t j = 0; j < COUNT(all); j++)
      printf("%d", all[j].test(all[i].type) +
                       2 * mlirTypeIDEqual(all[j].id, mlirTypeGetTypeID(all[i].type)));
  }
  SHOW(mlirTypeEqual(all[3].type, type("!emitc.opaque<\"FILE\">")) &&
       mlirTypeEqual(all[6].type, type("!emitc.size_t")));
  MlirAttribute predicate =
      mlirEmitCCmpPredicateAttrGet(context, MLIR_EMITC_CMP_PREDICATE_THREE_WAY);
  SHOW(predicate);
  SHOW(sizeof(enum MlirEmitCCmpPredicate));
  SHOW(mlirAttributeIsAEmitCCmpPredicate(predicate));
  SHOW(mlirAttributeIsAEmitCCmpPredicate(attr("7")));
  SHOW(mlirEmitCCmpPredicateAttrGetValue(predicate));
  SHOW(mlirEmitCCmpPredicateAttrGetName());
  SHOW(mlirTypeIDEqual(mlirEmitCCmpPredicateAttrGetTypeID(), mlirAttributeGetTypeID(predicate)));
  MlirAttribute opaque = mlirEmitCOpaqueAttrGet(context, S("NULL"));
  SHOW(opaque);
  SHOW(mlirAttributeIsAEmitCOpaque(opaque));
  SHOW(mlirEmitCOpaqueAttrGetValue(opaque));
  SHOW(mlirEmitCOpaqueAttrGetName());
  SHOW(mlirTypeIDEqual(mlirEmitCOpaqueAttrGetTypeID(), mlirAttributeGetTypeID(opaque)));
}

static void irdl(void) {
  MlirAttribute arities[] = {mlirIRDLVariadicityAttrGet(context, S("optional")),
                             mlirIRDLVariadicityAttrGet(context, S("variadic"))};
  SHOW(arities[0]);
  SHOW(mlirIRDLVariadicityArrayAttrGet(context, 2, arities));
  SHOW(mlirIRDLVariadicityAttrGetName());
  SHOW(mlirIRDLVariadicityArrayAttrGetName());
  MlirModule module = parse("irdl.dialect @mine {\n"
                            "  irdl.type @thing\n"
                            "  irdl.operation @op { %0 = irdl.is i32  irdl.results(r: %0) }\n"
                            "}");
  SHOW(mlirLoadIRDLDialects(module));
  mlirModuleDestroy(module);
  SHOW(mlirContextIsRegisteredOperation(context, S("mine.op")));
  SHOW(mlirTypeGetDialect(type("!mine.thing")));
  MlirOperation op = make("mine.op", 0, NULL);
  SHOW(mlirOperationVerify(op));
  mlirValueSetType(result_of(op), type("f32"));
  SHOW(mlirOperationVerify(op));
  mlirOperationDestroy(op);
}

void test_dialects(void) {
  handles();
  functions();
  emitc();
  irdl();
}
