// BuiltinTypes.h.
#include "dunlin/ir/affine.h"
#include "mlir-c/BuiltinTypes.h"
#include "mlir-c/handles.h"

// The type if it is well formed; otherwise null, after an error at `location`.
static MlirType checked(MlirLocation location, MlirType type) {
  const char *problem = dun_term_problem(type.ptr);
  if (problem)
    dun_error(context_of(type.ptr).ptr, dun_mlir_loc(location), "%s", problem);
  return (MlirType){problem ? NULL : type.ptr};
}

// What every kind of type has: a test, an identifier and a name.
#define KIND(Name, kind)                                                                           \
  bool mlirTypeIsA##Name(MlirType type) { return dun_has_kind(type.ptr, kind); }                   \
  MlirTypeID mlir##Name##TypeGetTypeID(void) { return dun_mlir_kind_id(kind); }                    \
  MlirStringRef mlir##Name##TypeGetName(void) { return dun_mlir_kind_name(kind); }

// ---- Integers ----

KIND(Integer, DUN_TYPE_INTEGER)
MlirType mlirIntegerTypeGet(MlirContext context, unsigned width) {
  return (MlirType){dun_int_type(context.ptr, width)};
}
MlirType mlirIntegerTypeSignedGet(MlirContext context, unsigned width) {
  return (MlirType){dun_integer_type(context.ptr, width, DUN_SIGNED)};
}
MlirType mlirIntegerTypeUnsignedGet(MlirContext context, unsigned width) {
  return (MlirType){dun_integer_type(context.ptr, width, DUN_UNSIGNED)};
}
unsigned mlirIntegerTypeGetWidth(MlirType type) { return dun_width(type.ptr); }
bool mlirIntegerTypeIsSignless(MlirType type) { return dun_signedness(type.ptr) == DUN_SIGNLESS; }
bool mlirIntegerTypeIsSigned(MlirType type) { return dun_signedness(type.ptr) == DUN_SIGNED; }
bool mlirIntegerTypeIsUnsigned(MlirType type) { return dun_signedness(type.ptr) == DUN_UNSIGNED; }

KIND(Index, DUN_TYPE_INDEX)
MlirType mlirIndexTypeGet(MlirContext context) { return (MlirType){dun_index_type(context.ptr)}; }

// ---- Floats ----

bool mlirTypeIsAFloat(MlirType type) { return dun_has_kind(type.ptr, DUN_TYPE_FLOAT); }
unsigned mlirFloatTypeGetWidth(MlirType type) { return dun_width(type.ptr); }

// Upstream spells some formats in two ways.
#define FLOAT(Name, LongName, format)                                                              \
  bool mlirTypeIsA##Name(MlirType type) {                                                          \
    return mlirTypeIsAFloat(type) && dun_format(type.ptr).kind == (format);                        \
  }                                                                                                \
  MlirTypeID mlir##LongName##TypeGetTypeID(void) {                                                 \
    return dun_mlir_kind_id(FIRST_FLOAT_KIND + (format));                                          \
  }                                                                                                \
  MlirStringRef mlir##Name##TypeGetName(void) {                                                    \
    return dun_mlir_kind_name(FIRST_FLOAT_KIND + (format));                                        \
  }                                                                                                \
  MlirType mlir##Name##TypeGet(MlirContext context) {                                              \
    return (MlirType){dun_float_type(context.ptr, format)};                                        \
  }

FLOAT(Float4E2M1FN, Float4E2M1FN, DUN_F4E2M1FN)
FLOAT(Float6E2M3FN, Float6E2M3FN, DUN_F6E2M3FN)
FLOAT(Float6E3M2FN, Float6E3M2FN, DUN_F6E3M2FN)
FLOAT(Float8E5M2, Float8E5M2, DUN_F8E5M2)
FLOAT(Float8E4M3, Float8E4M3, DUN_F8E4M3)
FLOAT(Float8E4M3FN, Float8E4M3FN, DUN_F8E4M3FN)
FLOAT(Float8E5M2FNUZ, Float8E5M2FNUZ, DUN_F8E5M2FNUZ)
FLOAT(Float8E4M3FNUZ, Float8E4M3FNUZ, DUN_F8E4M3FNUZ)
FLOAT(Float8E4M3B11FNUZ, Float8E4M3B11FNUZ, DUN_F8E4M3B11FNUZ)
FLOAT(Float8E3M4, Float8E3M4, DUN_F8E3M4)
FLOAT(Float8E8M0FNU, Float8E8M0FNU, DUN_F8E8M0FNU)
FLOAT(BF16, BFloat16, DUN_BF16)
FLOAT(F16, Float16, DUN_F16)
FLOAT(TF32, FloatTF32, DUN_TF32)
FLOAT(F32, Float32, DUN_F32)
FLOAT(F64, Float64, DUN_F64)

// ---- Other simple types ----

KIND(None, DUN_TYPE_NONE)
MlirType mlirNoneTypeGet(MlirContext context) { return (MlirType){dun_none_type(context.ptr)}; }

KIND(Complex, DUN_TYPE_COMPLEX)
MlirType mlirComplexTypeGet(MlirType element) { return (MlirType){dun_complex_type(element.ptr)}; }
MlirType mlirComplexTypeGetElementType(MlirType type) {
  return (MlirType){dun_element_type(type.ptr)};
}

KIND(Tuple, DUN_TYPE_TUPLE)
MlirType mlirTupleTypeGet(MlirContext context, intptr_t count, const MlirType *members) {
  return (MlirType){dun_tuple_type(context.ptr, as_terms(members, count))};
}
intptr_t mlirTupleTypeGetNumTypes(MlirType type) { return as_term(type.ptr)->count; }
MlirType mlirTupleTypeGetType(MlirType type, intptr_t index) {
  return (MlirType){dun_child(type.ptr, index)};
}

KIND(Function, DUN_TYPE_FUNCTION)
MlirType mlirFunctionTypeGet(MlirContext context, intptr_t input_count, const MlirType *inputs,
                             intptr_t result_count, const MlirType *results) {
  return (MlirType){dun_function_type(context.ptr, as_terms(inputs, input_count),
                                      as_terms(results, result_count))};
}

intptr_t mlirFunctionTypeGetNumInputs(MlirType type) {
  return (intptr_t)dun_inputs_of(type.ptr).count;
}
intptr_t mlirFunctionTypeGetNumResults(MlirType type) {
  return (intptr_t)dun_results_of(type.ptr).count;
}
MlirType mlirFunctionTypeGetInput(MlirType type, intptr_t index) {
  return (MlirType){dun_inputs_of(type.ptr).items[index]};
}
MlirType mlirFunctionTypeGetResult(MlirType type, intptr_t index) {
  return (MlirType){dun_results_of(type.ptr).items[index]};
}

KIND(Opaque, DUN_TYPE_OPAQUE)
MlirType mlirOpaqueTypeGet(MlirContext context, MlirStringRef dialect, MlirStringRef body) {
  return (MlirType){dun_opaque_type(as_name(context.ptr, dialect), as_text(body))};
}
MlirStringRef mlirOpaqueTypeGetDialectNamespace(MlirType type) {
  return wrap_string(dun_child(type.ptr, 0));
}
MlirStringRef mlirOpaqueTypeGetData(MlirType type) { return wrap_string(type.ptr); }

// ---- Shapes ----

bool mlirTypeIsAShaped(MlirType type) { return type.ptr && dun_is_shaped(type.ptr); }
MlirType mlirShapedTypeGetElementType(MlirType type) {
  return (MlirType){dun_element_type(type.ptr)};
}
bool mlirShapedTypeHasRank(MlirType type) { return dun_is_ranked(type.ptr); }
bool mlirShapedTypeHasStaticShape(MlirType type) { return dun_has_static_shape(type.ptr); }
int64_t mlirShapedTypeGetRank(MlirType type) { return (int64_t)dun_rank(type.ptr); }
int64_t mlirShapedTypeGetDimSize(MlirType type, intptr_t dimension) {
  return dun_shape(type.ptr).items[dimension];
}
bool mlirShapedTypeIsDynamicDim(MlirType type, intptr_t dimension) {
  return dun_shape(type.ptr).items[dimension] == DUN_DYNAMIC;
}
bool mlirShapedTypeIsStaticDim(MlirType type, intptr_t dimension) {
  return !mlirShapedTypeIsDynamicDim(type, dimension);
}

int64_t mlirShapedTypeGetDynamicSize(void) { return DUN_DYNAMIC; }
bool mlirShapedTypeIsDynamicSize(int64_t size) { return size == DUN_DYNAMIC; }
bool mlirShapedTypeIsStaticSize(int64_t size) { return size != DUN_DYNAMIC; }
int64_t mlirShapedTypeGetDynamicStrideOrOffset(void) { return DUN_DYNAMIC; }
bool mlirShapedTypeIsDynamicStrideOrOffset(int64_t number) { return number == DUN_DYNAMIC; }
bool mlirShapedTypeIsStaticStrideOrOffset(int64_t number) { return number != DUN_DYNAMIC; }

// ---- Vectors ----

KIND(Vector, DUN_TYPE_VECTOR)

MlirType mlirVectorTypeGet(intptr_t rank, const int64_t *shape, MlirType element) {
  return mlirVectorTypeGetScalable(rank, shape, NULL, element);
}

MlirType mlirVectorTypeGetChecked(MlirLocation location, intptr_t rank, const int64_t *shape,
                                  MlirType element) {
  return checked(location, mlirVectorTypeGet(rank, shape, element));
}

MlirType mlirVectorTypeGetScalable(intptr_t rank, const int64_t *shape, const bool *scalable,
                                   MlirType element) {
  return (MlirType){dun_vector_type(as_ints(shape, rank), element.ptr, scalable)};
}

MlirType mlirVectorTypeGetScalableChecked(MlirLocation location, intptr_t rank,
                                          const int64_t *shape, const bool *scalable,
                                          MlirType element) {
  return checked(location, mlirVectorTypeGetScalable(rank, shape, scalable, element));
}

bool mlirVectorTypeIsScalable(MlirType type) { return dun_child(type.ptr, 1) != NULL; }
bool mlirVectorTypeIsDimScalable(MlirType type, intptr_t dimension) {
  return dun_is_scalable(type.ptr, dimension);
}

// ---- Tensors ----

bool mlirTypeIsATensor(MlirType type) { return type.ptr && dun_is_tensor(type.ptr); }

KIND(RankedTensor, DUN_TYPE_TENSOR)

MlirType mlirRankedTensorTypeGet(intptr_t rank, const int64_t *shape, MlirType element,
                                 MlirAttribute encoding) {
  return (MlirType){dun_tensor_type(as_ints(shape, rank), element.ptr, encoding.ptr)};
}

MlirType mlirRankedTensorTypeGetChecked(MlirLocation location, intptr_t rank, const int64_t *shape,
                                        MlirType element, MlirAttribute encoding) {
  return checked(location, mlirRankedTensorTypeGet(rank, shape, element, encoding));
}

MlirAttribute mlirRankedTensorTypeGetEncoding(MlirType type) {
  return (MlirAttribute){dun_tensor_encoding(type.ptr)};
}

KIND(UnrankedTensor, DUN_TYPE_UNRANKED_TENSOR)

MlirType mlirUnrankedTensorTypeGet(MlirType element) {
  return (MlirType){dun_unranked_tensor_type(element.ptr)};
}

MlirType mlirUnrankedTensorTypeGetChecked(MlirLocation location, MlirType element) {
  return checked(location, mlirUnrankedTensorTypeGet(element));
}

// ---- Memrefs ----

KIND(MemRef, DUN_TYPE_MEMREF)

MlirType mlirMemRefTypeGet(MlirType element, intptr_t rank, const int64_t *shape,
                           MlirAttribute layout, MlirAttribute space) {
  return (MlirType){dun_memref_type(as_ints(shape, rank), element.ptr, layout.ptr, space.ptr)};
}

MlirType mlirMemRefTypeGetChecked(MlirLocation location, MlirType element, intptr_t rank,
                                  const int64_t *shape, MlirAttribute layout, MlirAttribute space) {
  return checked(location, mlirMemRefTypeGet(element, rank, shape, layout, space));
}

MlirType mlirMemRefTypeContiguousGet(MlirType element, intptr_t rank, const int64_t *shape,
                                     MlirAttribute space) {
  return mlirMemRefTypeGet(element, rank, shape, (MlirAttribute){NULL}, space);
}

MlirType mlirMemRefTypeContiguousGetChecked(MlirLocation location, MlirType element, intptr_t rank,
                                            const int64_t *shape, MlirAttribute space) {
  return checked(location, mlirMemRefTypeContiguousGet(element, rank, shape, space));
}

MlirAttribute mlirMemRefTypeGetMemorySpace(MlirType type) {
  return (MlirAttribute){dun_memref_space(type.ptr)};
}

MlirAttribute mlirMemRefTypeGetLayout(MlirType type) {
  DunAttr layout = dun_memref_layout(type.ptr);
  return (MlirAttribute){layout ? layout
                                : dun_identity_map(context_of(type.ptr).ptr, dun_rank(type.ptr))};
}

static DunAffine number_or_next_symbol(DunContext *context, int64_t number, size_t *symbols) {
  return number == DUN_DYNAMIC ? dun_affine_symbol(context, (*symbols)++)
                               : dun_affine_constant(context, number);
}

MlirAffineMap mlirMemRefTypeGetAffineMap(MlirType type) {
  DunAttr layout = mlirMemRefTypeGetLayout(type).ptr;
  if (layout->kind != DUN_ATTR_STRIDED)
    return (MlirAffineMap){layout};
  DunContext *context = layout->context;
  DunInts strides = dun_strided_strides(layout);
  size_t symbols = 0;
  DunAffine sum = number_or_next_symbol(context, dun_strided_offset(layout), &symbols);
  for (size_t i = 0; i < strides.count; i++)
    sum = dun_affine_add(
        sum, dun_affine_mul(dun_affine_dim(context, i),
                            number_or_next_symbol(context, strides.items[i], &symbols)));
  return (MlirAffineMap){dun_affine_map(context, strides.count, symbols, DUN_TERMS(sum))};
}

MlirLogicalResult mlirMemRefTypeGetStridesAndOffset(MlirType type, int64_t *strides,
                                                    int64_t *offset) {
  return wrap_result(dun_memref_strides(type.ptr, strides, offset));
}

KIND(UnrankedMemRef, DUN_TYPE_UNRANKED_MEMREF)

MlirType mlirUnrankedMemRefTypeGet(MlirType element, MlirAttribute space) {
  return (MlirType){dun_unranked_memref_type(element.ptr, space.ptr)};
}

MlirType mlirUnrankedMemRefTypeGetChecked(MlirLocation location, MlirType element,
                                          MlirAttribute space) {
  return checked(location, mlirUnrankedMemRefTypeGet(element, space));
}

MlirAttribute mlirUnrankedMemrefGetMemorySpace(MlirType type) {
  return (MlirAttribute){dun_memref_space(type.ptr)};
}
