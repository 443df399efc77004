// BuiltinTypes.h.
#include "show.h"

typedef struct Kind {
  bool (*test)(MlirType);
  MlirTypeID (*id)(void);
  MlirStringRef (*name)(void);
  MlirType (*get)(MlirContext);
} Kind;

#define KIND(Name) {mlirTypeIsA##Name, mlir##Name##TypeGetTypeID, mlir##Name##TypeGetName}
#define PLAIN(Name, LongName)                                                                      \
  {mlirTypeIsA##Name, mlir##LongName##TypeGetTypeID, mlir##Name##TypeGetName, mlir##Name##TypeGet}
#define FLOAT(Name) PLAIN(Float##Name, Float##Name)

static const Kind kinds[] = {KIND(Integer),         KIND(Complex),        KIND(Tuple),
                             KIND(Function),        KIND(Opaque),         KIND(Vector),
                             KIND(RankedTensor),    KIND(UnrankedTensor), KIND(MemRef),
                             KIND(UnrankedMemRef),  PLAIN(Index, Index),  PLAIN(None, None),
                             PLAIN(BF16, BFloat16), PLAIN(F16, Float16),  PLAIN(TF32, FloatTF32),
                             PLAIN(F32, Float32),   PLAIN(F64, Float64),  FLOAT(4E2M1FN),
                             FLOAT(6E2M3FN),        FLOAT(6E3M2FN),       FLOAT(8E5M2),
                             FLOAT(8E4M3),          FLOAT(8E4M3FN),       FLOAT(8E5M2FNUZ),
                             FLOAT(8E4M3FNUZ),      FLOAT(8E4M3B11FNUZ),  FLOAT(8E3M4),
                             FLOAT(8E8M0FNU)};

static void describe_shape(MlirType t) {
  SHOW(mlirShapedTypeGetElementType(t));
  SHOW(mlirShapedTypeHasStaticShape(t));
  SHOW(mlirTypeIsATensor(t));
  for (intptr_t i = 0; mlirShapedTypeHasRank(t) && i < mlirShapedTypeGetRank(t); i++) {
    SHOW(mlirShapedTypeGetDimSize(t, i));
    SHOW(mlirShapedTypeIsDynamicDim(t, i));
    SHOW(mlirShapedTypeIsStaticDim(t, i));
    if (mlirTypeIsAVector(t))
      SHOW(mlirVectorTypeIsDimScalable(t, i));
  }
  if (mlirTypeIsAVector(t))
    SHOW(mlirVectorTypeIsScalable(t));
  if (mlirTypeIsARankedTensor(t))
    SHOW(mlirRankedTensorTypeGetEncoding(t));
  if (mlirTypeIsAUnrankedMemRef(t))
    SHOW(mlirUnrankedMemrefGetMemorySpace(t));
  if (!mlirTypeIsAMemRef(t))
    return;
  SHOW(mlirMemRefTypeGetLayout(t));
  SHOW(mlirMemRefTypeGetAffineMap(t));
  SHOW(mlirMemRefTypeGetMemorySpace(t));
  int64_t strides[2] = {0}, offset = 0;
  if (mlirLogicalResultIsSuccess(mlirMemRefTypeGetStridesAndOffset(t, strides, &offset)))
    printf("%lld %lld %lld\n", (long long)strides[0], (long long)strides[1], (long long)offset);
}

static void describe_parts(MlirType t) {
  if (mlirTypeIsAInteger(t))
    printf("%u %d%d%d\n", mlirIntegerTypeGetWidth(t), mlirIntegerTypeIsSignless(t),
           mlirIntegerTypeIsSigned(t), mlirIntegerTypeIsUnsigned(t));
  if (mlirTypeIsAFloat(t))
    SHOW(mlirFloatTypeGetWidth(t));
  if (mlirTypeIsAComplex(t))
    SHOW(mlirComplexTypeGetElementType(t));
  for (intptr_t i = 0; mlirTypeIsATuple(t) && i < mlirTupleTypeGetNumTypes(t); i++)
    SHOW(mlirTupleTypeGetType(t, i));
  for (intptr_t i = 0; mlirTypeIsAFunction(t) && i < mlirFunctionTypeGetNumInputs(t); i++)
    SHOW(mlirFunctionTypeGetInput(t, i));
  for (intptr_t i = 0; mlirTypeIsAFunction(t) && i < mlirFunctionTypeGetNumResults(t); i++)
    SHOW(mlirFunctionTypeGetResult(t, i));
  if (mlirTypeIsAOpaque(t)) {
    SHOW(mlirOpaqueTypeGetDialectNamespace(t));
    SHOW(mlirOpaqueTypeGetData(t));
  }
  if (mlirTypeIsAShaped(t))
    describe_shape(t);
}

static void describe(MlirType t) {
  SHOW(t);
  if (mlirTypeIsNull(t))
    return;
  SHOW(mlirTypeGetDialect(t));
  SHOW(mlirContextEqual(mlirTypeGetContext(t), context));
  SHOW(mlirTypeEqual(t, type("i32")));
  for (intptr_t i = 0; i < COUNT(kinds); i++)
    printf("%d", kinds[i].test(t) + 2 * mlirTypeIDEqual(kinds[i].id(), mlirTypeGetTypeID(t)));
  putchar('\n');
  describe_parts(t);
}

// Each constructor that checks, on sizes and elements that are good and bad.
static void checked(const int64_t *shape, MlirType element, MlirAttribute space) {
  describe(mlirVectorTypeGetChecked(nowhere, 2, shape, element));
  describe(mlirVectorTypeGetScalableChecked(nowhere, 2, shape, (bool[]){true, false}, element));
  describe(mlirRankedTensorTypeGetChecked(nowhere, 2, shape, element, space));
  describe(mlirUnrankedTensorTypeGetChecked(nowhere, element));
  describe(mlirMemRefTypeGetChecked(nowhere, element, 2, shape, attr("strided<[1]>"), space));
  describe(mlirMemRefTypeContiguousGetChecked(nowhere, element, 2, shape, space));
  describe(mlirUnrankedMemRefTypeGetChecked(nowhere, element, space));
}

void test_types(void) {
  for (intptr_t i = 0; i < COUNT(kinds); i++) {
    SHOW(kinds[i].name());
    if (kinds[i].get)
      describe(kinds[i].get(context));
  }
  int64_t dynamic = mlirShapedTypeGetDynamicSize(), fixed[] = {2, 3}, mixed[] = {2, dynamic};
  SHOW(mlirShapedTypeGetDynamicStrideOrOffset());
  for (intptr_t i = 0; i < COUNT(mixed); i++)
    printf("%d%d%d%d\n", mlirShapedTypeIsDynamicSize(mixed[i]),
           mlirShapedTypeIsStaticSize(mixed[i]), mlirShapedTypeIsDynamicStrideOrOffset(mixed[i]),
           mlirShapedTypeIsStaticStrideOrOffset(mixed[i]));

  MlirType f32 = type("f32"), three[] = {f32, type("i1"), type("index")};
  MlirAttribute none = mlirAttributeGetNull();
  MlirType all[] = {mlirIntegerTypeGet(context, 32),
                    mlirIntegerTypeSignedGet(context, 0),
                    mlirIntegerTypeUnsignedGet(context, 200),
                    mlirComplexTypeGet(f32),
                    mlirTupleTypeGet(context, 3, three),
                    mlirTupleTypeGet(context, 0, NULL),
                    mlirFunctionTypeGet(context, 1, three, 2, three + 1),
                    mlirOpaqueTypeGet(context, S("d"), S("t<1>")),
                    mlirVectorTypeGet(2, fixed, f32),
                    mlirVectorTypeGet(0, NULL, f32),
                    mlirVectorTypeGetScalable(2, fixed, (bool[]){false, true}, f32),
                    mlirRankedTensorTypeGet(2, mixed, f32, none),
                    mlirUnrankedTensorTypeGet(f32),
                    mlirMemRefTypeGet(f32, 2, mixed, attr("strided<[?, 2], offset: ?>"), attr("1")),
                    mlirMemRefTypeGet(f32, 2, fixed, attr("strided<[3, 1], offset: 5>"), attr("0")),
                    mlirMemRefTypeGet(f32, 2, fixed, attr("affine_map<(a, b) -> (b, a)>"), none),
                    mlirMemRefTypeGet(f32, 2, fixed, none, none),
                    mlirMemRefTypeContiguousGet(f32, 2, mixed, attr("\"s\"")),
                    mlirUnrankedMemRefTypeGet(f32, attr("2")),
                    type("f80"),
                    type("f128"),
                    type("!async.value<i1>"),
                    type("!emitc.array<2xi8>"),
                    type("!d<\"x y\">"),
                    type("!d.name"),
                    type("tensor<"),
                    type("i32 i32")};
  for (intptr_t i = 0; i < COUNT(all); i++)
    describe(all[i]);
  checked(fixed, f32, attr("3"));
  checked(mixed, f32, attr("[]"));
  checked((int64_t[]){-2, 0}, f32, none);
  checked(fixed, type("() -> ()"), none);
}
