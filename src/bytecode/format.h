// The numbers that upstream's bytecode format fixes. docs/bytecode.md gives its outline.
#ifndef DUNLIN_BYTECODE_FORMAT_H
#define DUNLIN_BYTECODE_FORMAT_H

#include "dunlin/bytecode/bytecode.h"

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

// Properties are stored in the order of their names, but packed segment sizes come last.
static inline bool dun_is_packed_property(const DunOpInfo *info, int index, unsigned version) {
  return version >= WITH_PACKED_SEGMENTS &&
         (index == info->operands.segments || index == info->results.segments);
}
// Such a property's number has a flag that says whether it is there.
static inline bool dun_is_flagged_property(const DunProperty *property) {
  return property->arity == DUN_OPTIONAL || property->fallback;
}

#endif
