// The numbers that upstream's bytecode format fixes.
#ifndef DUNLIN_BYTECODE_FORMAT_H
#define DUNLIN_BYTECODE_FORMAT_H

#include "dunlin/bytecode/bytecode.h"
#include "dunlin/ir/constraints.h"

#define DUN_BYTECODE_MAGIC "ML\xEFR"
enum { PADDING_BYTE = 0xCB };

// The version that first has each thing.
enum {
  WITH_DIALECT_VERSIONS = 1,
  WITH_NESTED_SECTIONS = 2,
  WITH_USE_ORDERS = 3,
  WITH_OPTIONAL_ARGUMENT_LOCATIONS = 4,
  WITH_OP_NAME_COUNT = 4,
  WITH_PROPERTIES = 5,
  WITH_PACKED_SEGMENTS = 6,
};

typedef enum Section {
  STRING_SECTION,
  DIALECT_SECTION,
  TERM_SECTION,
  TERM_SIZE_SECTION,
  IR_SECTION,
  RESOURCE_SECTION,
  RESOURCE_SIZE_SECTION,
  DIALECT_VERSION_SECTION,
  PROPERTY_SECTION,
  SECTIONS,
  ALIGNED_SECTION = 0x80,
} Section;

// What an op has.
enum {
  HAS_ATTRIBUTES = 1 << 0,
  HAS_RESULTS = 1 << 1,
  HAS_OPERANDS = 1 << 2,
  HAS_SUCCESSORS = 1 << 3,
  HAS_REGIONS = 1 << 4,
  HAS_USE_ORDERS = 1 << 5,
  HAS_PROPERTIES = 1 << 6,
};

enum { BLOB_RESOURCE, BOOL_RESOURCE, STRING_RESOURCE };

// clang-format off
typedef enum AttributeCode {
  ARRAY_CODE, DICTIONARY_CODE, STRING_CODE, TYPED_STRING_CODE, FLAT_SYMBOL_CODE, SYMBOL_CODE,
  TYPE_CODE, UNIT_CODE, INTEGER_CODE, FLOAT_CODE, CALL_SITE_CODE, POSITION_CODE, FUSED_CODE,
  FUSED_METADATA_CODE, NAME_CODE, UNKNOWN_CODE, DENSE_RESOURCE_CODE, DENSE_ARRAY_CODE, DENSE_CODE,
  DENSE_STRINGS_CODE, SPARSE_CODE, DISTINCT_CODE, RANGE_CODE
} AttributeCode;

typedef enum TypeCode {
  INTEGER_TYPE_CODE, INDEX_CODE, FUNCTION_CODE, BF16_CODE, F16_CODE, F32_CODE, F64_CODE, F80_CODE,
  F128_CODE, COMPLEX_CODE, MEMREF_CODE, MEMREF_SPACE_CODE, NONE_CODE, TENSOR_CODE,
  TENSOR_ENCODING_CODE, TUPLE_CODE, UNRANKED_MEMREF_CODE, UNRANKED_MEMREF_SPACE_CODE,
  UNRANKED_TENSOR_CODE, VECTOR_CODE, SCALABLE_VECTOR_CODE
} TypeCode;
// clang-format on

// For the codes from BF16_CODE to F128_CODE. Other floats are written as text.
static inline DunFloatKind dun_coded_float(uint64_t code) {
  static const DunFloatKind kinds[] = {DUN_BF16, DUN_F16, DUN_F32, DUN_F64, DUN_F80, DUN_F128};
  return kinds[code - BF16_CODE];
}

// How a property is stored. First come the attributes, in the order of their names, then the flags,
// then the segment sizes.
typedef enum Storage {
  AS_ATTRIBUTE,
  AS_OPTIONAL_ATTRIBUTE, // the low bit of its number says whether it is there
  AS_FLAG,               // one byte, for a property that is a unit if set and false by default
  AS_SEGMENTS,
} Storage;

static inline Storage dun_storage_of(const DunOpInfo *info, int index, unsigned version) {
  const DunProperty *property = &info->properties[index];
  if (version >= WITH_PACKED_SEGMENTS &&
      (index == info->operands.segments || index == info->results.segments))
    return AS_SEGMENTS;
  if (property->fallback == dun_default_false && property->constraint &&
      dun_satisfies(dun_unit_attr(info->context), property->constraint))
    return AS_FLAG;
  bool optional = property->arity == DUN_OPTIONAL || property->fallback;
  return optional && !(info->traits & DUN_UNREGISTERED) ? AS_OPTIONAL_ATTRIBUTE : AS_ATTRIBUTE;
}

#endif
