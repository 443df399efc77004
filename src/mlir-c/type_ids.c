// Upstream's names for the builtin kinds of term. The address of each is that kind's identifier.
#include "mlir-c/handles.h"

static const char *const names[FIRST_FLOAT_KIND + DUN_FLOAT_KINDS] = {
    [DUN_TYPE_OPAQUE] = "builtin.opaque",
    [DUN_TYPE_INTEGER] = "builtin.integer",
    [DUN_TYPE_INDEX] = "builtin.index",
    [DUN_TYPE_NONE] = "builtin.none",
    [DUN_TYPE_COMPLEX] = "builtin.complex",
    [DUN_TYPE_TUPLE] = "builtin.tuple",
    [DUN_TYPE_FUNCTION] = "builtin.function",
    [DUN_TYPE_VECTOR] = "builtin.vector",
    [DUN_TYPE_TENSOR] = "builtin.tensor",
    [DUN_TYPE_UNRANKED_TENSOR] = "builtin.unranked_tensor",
    [DUN_TYPE_MEMREF] = "builtin.memref",
    [DUN_TYPE_UNRANKED_MEMREF] = "builtin.unranked_memref",
    [DUN_ATTR_OPAQUE] = "builtin.opaque",
    [DUN_ATTR_UNIT] = "builtin.unit",
    [DUN_ATTR_INTEGER] = "builtin.integer",
    [DUN_ATTR_FLOAT] = "builtin.float",
    [DUN_ATTR_STRING] = "builtin.string",
    [DUN_ATTR_SYMBOL] = "builtin.symbol_ref",
    [DUN_ATTR_ARRAY] = "builtin.array",
    [DUN_ATTR_DICTIONARY] = "builtin.dictionary",
    [DUN_ATTR_DENSE_RESOURCE] = "builtin.dense_resource_elements",
    [DUN_ATTR_STRIDED] = "builtin.strided_layout",
    [DUN_ATTR_AFFINE_MAP] = "builtin.affine_map",
    [DUN_ATTR_INTEGER_SET] = "builtin.integer_set",
    [TYPE_ATTR_KIND] = "builtin.type",
    [FIRST_FLOAT_KIND + DUN_F4E2M1FN] = "builtin.f4E2M1FN",
    [FIRST_FLOAT_KIND + DUN_F6E2M3FN] = "builtin.f6E2M3FN",
    [FIRST_FLOAT_KIND + DUN_F6E3M2FN] = "builtin.f6E3M2FN",
    [FIRST_FLOAT_KIND + DUN_F8E5M2] = "builtin.f8E5M2",
    [FIRST_FLOAT_KIND + DUN_F8E4M3] = "builtin.f8E4M3",
    [FIRST_FLOAT_KIND + DUN_F8E4M3FN] = "builtin.f8E4M3FN",
    [FIRST_FLOAT_KIND + DUN_F8E5M2FNUZ] = "builtin.f8E5M2FNUZ",
    [FIRST_FLOAT_KIND + DUN_F8E4M3FNUZ] = "builtin.f8E4M3FNUZ",
    [FIRST_FLOAT_KIND + DUN_F8E4M3B11FNUZ] = "builtin.f8E4M3B11FNUZ",
    [FIRST_FLOAT_KIND + DUN_F8E3M4] = "builtin.f8E3M4",
    [FIRST_FLOAT_KIND + DUN_F8E8M0FNU] = "builtin.f8E8M0FNU",
    [FIRST_FLOAT_KIND + DUN_BF16] = "builtin.bf16",
    [FIRST_FLOAT_KIND + DUN_F16] = "builtin.f16",
    [FIRST_FLOAT_KIND + DUN_TF32] = "builtin.tf32",
    [FIRST_FLOAT_KIND + DUN_F32] = "builtin.f32",
    [FIRST_FLOAT_KIND + DUN_F64] = "builtin.f64",
};

MlirTypeID dun_mlir_kind_id(unsigned kind) { return (MlirTypeID){&names[kind]}; }

MlirStringRef dun_mlir_kind_name(unsigned kind) { return wrap_text(dun_text(names[kind])); }

MlirTypeID dun_mlir_term_id(DunAttr term) {
  if (term->def)
    return (MlirTypeID){term->def};
  return dun_mlir_kind_id(dun_is_float(term) ? FIRST_FLOAT_KIND + dun_format(term).kind
                                             : term->kind);
}
