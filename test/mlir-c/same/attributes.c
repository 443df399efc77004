// BuiltinAttributes.h.
#include "show.h"

typedef struct Kind {
  bool (*test)(MlirAttribute);
  MlirTypeID (*id)(void);
  MlirStringRef (*name)(void);
} Kind;

#define KIND(Name) {mlirAttributeIsA##Name, mlir##Name##AttrGetTypeID, mlir##Name##AttrGetName}
#define ARRAY(Name) {mlirAttributeIsADense##Name##Array, mlirDenseArrayAttrGetTypeID}

static const Kind kinds[] = {
    KIND(AffineMap),
    KIND(Array),
    KIND(Dictionary),
    KIND(Float),
    KIND(Integer),
    KIND(IntegerSet),
    KIND(Opaque),
    KIND(String),
    KIND(SymbolRef),
    KIND(Type),
    KIND(Unit),
    KIND(StridedLayout),
    ARRAY(Bool),
    ARRAY(I8),
    ARRAY(I16),
    ARRAY(I32),
    ARRAY(I64),
    ARRAY(F32),
    ARRAY(F64),
    {mlirAttributeIsALocation},
    {mlirAttributeIsABool},
    {mlirAttributeIsAElements},
    {mlirAttributeIsADenseIntElements},
    {mlirAttributeIsADenseFPElements},
    {mlirAttributeIsADenseElements, mlirDenseIntOrFPElementsAttrGetTypeID},
    {mlirAttributeIsASparseElements, mlirSparseElementsAttrGetTypeID},
    {mlirAttributeIsAFlatSymbolRef, NULL, mlirFlatSymbolRefAttrGetName},
    {mlirAttributeIsADenseResourceElements, NULL, mlirDenseResourceElementsAttrGetName}};

static MlirAttribute describe(MlirAttribute a) {
  SHOW(a);
  if (mlirAttributeIsNull(a))
    return a;
  SHOW(mlirAttributeGetType(a));
  SHOW(mlirAttributeGetDialect(a));
  SHOW(mlirContextEqual(mlirAttributeGetContext(a), context));
  for (intptr_t i = 0; i < COUNT(kinds); i++)
    printf("%d",
           kinds[i].test(a) +
               2 * (kinds[i].id && mlirTypeIDEqual(kinds[i].id(), mlirAttributeGetTypeID(a))));
  putchar('\n');
  return a;
}

static void numbers(void) {
  static const char *const integers[] = {"i1", "i8", "si8", "ui8", "index", "ui64"};
  for (intptr_t i = 0; i < COUNT(integers); i++) {
    MlirAttribute a = describe(mlirIntegerAttrGet(type(integers[i]), -3));
    SHOW(mlirIntegerAttrGetValueInt(a));
    SHOW(mlirIntegerAttrGetValueSInt(a));
    SHOW(mlirIntegerAttrGetValueUInt(a));
  }
  SHOW(mlirIntegerAttrGet(type("i128"), -3));
  SHOW(mlirIntegerAttrGet(type("si128"), -3));
  SHOW(mlirBoolAttrGetValue(describe(mlirBoolAttrGet(context, 2))));
  SHOW(mlirAttributeIsABool(attr("1 : ui1")));
  SHOW(mlirFloatAttrGetValueDouble(describe(mlirFloatAttrDoubleGet(context, type("f16"), 0.1))));
  SHOW(mlirFloatAttrDoubleGetChecked(nowhere, type("f80"), 0.5));
  SHOW(mlirFloatAttrDoubleGetChecked(nowhere, type("i8"), 0.5));
}

static void names(void) {
  SHOW(mlirStringAttrGetValue(
      describe(mlirStringAttrGet(context, mlirStringRefCreate("a\0\"", 3)))));
  describe(mlirStringAttrTypedGet(type("i8"), S("typed")));
  MlirAttribute nested[] = {describe(mlirFlatSymbolRefAttrGet(context, S("b c"))), attr("@d")};
  MlirAttribute path = describe(mlirSymbolRefAttrGet(context, S("a"), 2, nested));
  SHOW(mlirFlatSymbolRefAttrGetValue(nested[0]));
  SHOW(mlirSymbolRefAttrGetRootReference(path));
  SHOW(mlirSymbolRefAttrGetLeafReference(path));
  SHOW(mlirSymbolRefAttrGetNumNestedReferences(path));
  SHOW(mlirSymbolRefAttrGetNestedReference(path, 0));
  MlirAttribute opaque = describe(mlirOpaqueAttrGet(context, S("d"), 4, "a<1>!", type("i8")));
  SHOW(mlirOpaqueAttrGetDialectNamespace(opaque));
  SHOW(mlirOpaqueAttrGetData(opaque));
}

static void containers(void) {
  MlirAttribute items[] = {describe(mlirUnitAttrGet(context)),
                           describe(mlirTypeAttrGet(type("!async.token"))),
                           describe(attr("#arith.fastmath<fast>")),
                           describe(attr("loc(\"f\":1:2)")), describe(attr("array<ui8: 1>"))};
  MlirAttribute array = describe(mlirArrayAttrGet(context, COUNT(items), items));
  SHOW(mlirArrayAttrGetNumElements(array));
  SHOW(mlirTypeAttrGetValue(mlirArrayAttrGetElement(array, 1)));
  MlirAttribute dictionary = describe(
      mlirDictionaryAttrGet(context, 2, (MlirNamedAttribute[]){named("b", "1"), named("a", "2")}));
  SHOW(mlirAttributeEqual(dictionary, attr("{a = 2, b = 1}")));
  SHOW(mlirDictionaryAttrGetNumElements(dictionary));
  SHOW(mlirDictionaryAttrGetElement(dictionary, 0));
  SHOW(mlirDictionaryAttrGetElementByName(dictionary, S("b")));
  SHOW(mlirDictionaryAttrGetElementByName(dictionary, S("c")));
  describe(mlirDictionaryAttrGet(context, 0, NULL));
  describe(mlirAffineMapAttrGet(mlirAffineMapAttrGetValue(attr("affine_map<(i) -> (i)>"))));
  describe(mlirIntegerSetAttrGet(mlirIntegerSetAttrGetValue(attr("affine_set<(i) : (i == 0)>"))));
  MlirAttribute layout = describe(mlirStridedLayoutAttrGet(context, 7, 2, (int64_t[]){4, 1}));
  SHOW(mlirStridedLayoutAttrGetOffset(layout));
  SHOW(mlirStridedLayoutAttrGetNumStrides(layout));
  SHOW(mlirStridedLayoutAttrGetStride(layout, 0));
  SHOW(mlirAttributeEqual(describe(mlirDisctinctAttrCreate(layout)),
                          mlirDisctinctAttrCreate(layout)));
  describe(attr("[1,"));
}

#define DENSE_ARRAY(Name, Element)                                                                 \
  SHOW(mlirDense##Name##ArrayGetElement(                                                           \
      describe(mlirDense##Name##ArrayGet(context, 3, (const Element[]){0, -2, 1})), 1))

static void dense_arrays(void) {
  DENSE_ARRAY(Bool, int);
  DENSE_ARRAY(I8, int8_t);
  DENSE_ARRAY(I16, int16_t);
  DENSE_ARRAY(I32, int32_t);
  DENSE_ARRAY(I64, int64_t);
  DENSE_ARRAY(F32, float);
  DENSE_ARRAY(F64, double);
  SHOW(mlirDenseArrayGetNumElements(attr("array<i16: 1, 2, 3>")));
  SHOW(mlirDenseArrayGetNumElements(mlirDenseI8ArrayGet(context, 0, NULL)));
}

#define PAIR(element) type("tensor<2x" element ">")
#define DENSE(Name, Element, element)                                                              \
  SHOW(mlirDenseElementsAttrGet##Name##Value(                                                      \
      describe(mlirDenseElementsAttr##Name##Get(PAIR(element), 2,                                  \
                                                (const Element[]){0, (Element) - 2})),             \
      1))
#define SPLAT(Name, Element, element)                                                              \
  SHOW(mlirDenseElementsAttrGet##Name##SplatValue(                                                 \
      describe(mlirDenseElementsAttr##Name##SplatGet(PAIR(element), (Element) - 2))))
#define RESOURCE(Name, Element, element)                                                           \
  static const Element for_##Name[] = {1, (Element) - 2};                                          \
  SHOW(mlirDense##Name##ResourceElementsAttrGetValue(                                              \
      describe(mlirUnmanagedDense##Name##ResourceElementsAttrGet(PAIR(element), S("r"), 2,         \
                                                                 for_##Name)),                     \
      1))
#define ALL_WAYS(...)                                                                              \
  DENSE(__VA_ARGS__);                                                                              \
  SPLAT(__VA_ARGS__);                                                                              \
  RESOURCE(__VA_ARGS__)

static void typed_elements(void) {
  ALL_WAYS(Int8, int8_t, "i8");
  ALL_WAYS(UInt8, uint8_t, "ui8");
  ALL_WAYS(Int32, int32_t, "i32");
  ALL_WAYS(UInt32, uint32_t, "ui32");
  ALL_WAYS(Int64, int64_t, "i64");
  ALL_WAYS(UInt64, uint64_t, "ui64");
  ALL_WAYS(Float, float, "f32");
  ALL_WAYS(Double, double, "f64");
  DENSE(Bool, int, "i1");
  SPLAT(Bool, bool, "i1");
  DENSE(Int16, int16_t, "i16");
  RESOURCE(Int16, int16_t, "i16");
  DENSE(UInt16, uint16_t, "ui16");
  RESOURCE(UInt16, uint16_t, "ui16");
  static const int bools[] = {1, 0};
  SHOW(mlirDenseBoolResourceElementsAttrGetValue(
      mlirUnmanagedDenseBoolResourceElementsAttrGet(PAIR("i1"), S("b"), 2, bools), 0));
  SHOW(mlirDenseElementsAttrBFloat16Get(PAIR("bf16"), 2, (uint16_t[]){0x3F80, 0xC000}));
  SHOW(mlirDenseElementsAttrFloat16Get(PAIR("f16"), 2, (uint16_t[]){0x3C00, 0x3C00}));
  SHOW(mlirDenseElementsAttrGetIndexValue(attr("dense<[4, 5]> : tensor<2xindex>"), 1));
}

static void raw(const char *shaped, size_t size, const void *bytes) {
  MlirAttribute a = mlirDenseElementsAttrRawBufferGet(type(shaped), size, bytes);
  SHOW(a);
  if (mlirAttributeIsNull(a))
    return;
  const unsigned char *data = mlirDenseElementsAttrGetRawData(a);
  SHOW(mlirDenseElementsAttrIsSplat(a));
  SHOW(data[0]);
  SHOW(data[mlirDenseElementsAttrIsSplat(a) ? 0 : size - 1]);
}

static void indexed(MlirAttribute a) {
  describe(a);
  SHOW(mlirElementsAttrGetNumElements(a));
  SHOW(mlirElementsAttrIsValidIndex(a, 2, (uint64_t[]){1, 2}));
  SHOW(mlirElementsAttrIsValidIndex(a, 1, (uint64_t[]){0}));
  for (uint64_t i = 0; i < 4; i++)
    SHOW(mlirElementsAttrGetValue(a, 2, (uint64_t[]){i / 2, i % 2}));
}

static void release(void *name, const void *bytes, size_t size, size_t alignment) {
  printf("%s: %zu bytes, aligned to %zu, are released\n", (const char *)name, size, alignment);
}

static void other_elements(void) {
  MlirType square = type("tensor<2x2x!d.s>");
  MlirAttribute strings =
      mlirDenseElementsAttrStringGet(square, 4, (MlirStringRef[]){S("a"), S(""), S("c"), S("d")});
  indexed(strings);
  SHOW(mlirDenseElementsAttrGetStringValue(strings, 2));
  SHOW(mlirDenseElementsAttrGetStringSplatValue(
      mlirDenseElementsAttrSplatGet(square, attr("\"s\""))));
  MlirAttribute four = mlirDenseElementsAttrGet(
      type("vector<4xi3>"), 4,
      (MlirAttribute[]){attr("1 : i3"), attr("-1 : i3"), attr("2 : i3"), attr("3 : i3")});
  indexed(mlirDenseElementsAttrReshapeGet(four, type("tensor<2x2xi3>")));
  indexed(attr("dense<(1.0, 2.0)> : tensor<2x2xcomplex<f32>>"));
  SHOW(mlirDenseElementsAttrGetSplatValue(
      mlirDenseElementsAttrSplatGet(PAIR("f16"), attr("1.5 : f16"))));
  SHOW(mlirDenseElementsAttrGet(type("tensor<0xi8>"), 0, NULL));
  MlirAttribute sparse = mlirSparseElementsAttribute(
      type("tensor<2x2xf32>"), attr("dense<[[0, 1], [1, 1]]> : tensor<2x2xi64>"),
      attr("dense<[1.0, 2.0]> : tensor<2xf32>"));
  indexed(sparse);
  SHOW(mlirSparseElementsAttrGetIndices(sparse));
  SHOW(mlirSparseElementsAttrGetValues(sparse));

  raw("tensor<2xi16>", 4, "\1\2\3\4");
  raw("tensor<9xi16>", 2, "\1\2");
  raw("tensor<2xi16>", 3, "\1\2\3");
  raw("tensor<10xi1>", 2, "\x85\2");
  raw("tensor<10xi1>", 1, "\xFF");
  raw("tensor<10xi1>", 1, "\1");
  raw("tensor<3xi1>", 1, "\5");
  raw("tensor<3xi1>", 3, "\1\0\1");
  raw("tensor<2xcomplex<i8>>", 4, "\1\2\3\4");

  static int32_t bytes[] = {7, 8};
  MlirModule module = mlirModuleCreateEmpty(nowhere);
  mlirOperationSetAttributeByName(mlirModuleGetOperation(module), S("t.blob"),
                                  mlirUnmanagedDenseResourceElementsAttrGet(PAIR("i32"), S("mine"),
                                                                            bytes, sizeof bytes, 4,
                                                                            true, release, "mine"));
  SHOW(module);
  mlirModuleDestroy(module);
}

void test_attributes(void) {
  for (intptr_t i = 0; i < COUNT(kinds); i++)
    if (kinds[i].name)
      SHOW(kinds[i].name());
  numbers();
  names();
  containers();
  dense_arrays();
  typed_elements();
  other_elements();
}
