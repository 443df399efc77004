// The names by which `irdl.base` knows the kinds of builtin types and attributes.
#include "dialects/irdl/rules.h"

static const char *const names[DUN_TERM_KINDS] = {
    [DUN_TYPE_OPAQUE] = "!builtin.opaque",
    [DUN_TYPE_INTEGER] = "!builtin.integer",
    [DUN_TYPE_INDEX] = "!builtin.index",
    [DUN_TYPE_NONE] = "!builtin.none",
    [DUN_TYPE_COMPLEX] = "!builtin.complex",
    [DUN_TYPE_TUPLE] = "!builtin.tuple",
    [DUN_TYPE_FUNCTION] = "!builtin.function",
    [DUN_TYPE_VECTOR] = "!builtin.vector",
    [DUN_TYPE_TENSOR] = "!builtin.tensor",
    [DUN_TYPE_UNRANKED_TENSOR] = "!builtin.unranked_tensor",
    [DUN_TYPE_MEMREF] = "!builtin.memref",
    [DUN_TYPE_UNRANKED_MEMREF] = "!builtin.unranked_memref",
    [DUN_ATTR_OPAQUE] = "#builtin.opaque",
    [DUN_ATTR_UNIT] = "#builtin.unit",
    [DUN_ATTR_INTEGER] = "#builtin.integer",
    [DUN_ATTR_FLOAT] = "#builtin.float",
    [DUN_ATTR_STRING] = "#builtin.string",
    [DUN_ATTR_SYMBOL] = "#builtin.symbol_ref",
    [DUN_ATTR_ARRAY] = "#builtin.array",
    [DUN_ATTR_DICTIONARY] = "#builtin.dictionary",
    [DUN_ATTR_DENSE_ARRAY] = "#builtin.dense_array",
    [DUN_ATTR_DENSE] = "#builtin.dense_int_or_fp_elements",
    [DUN_ATTR_DENSE_STRINGS] = "#builtin.dense_string_elements",
    [DUN_ATTR_DENSE_RESOURCE] = "#builtin.dense_resource_elements",
    [DUN_ATTR_SPARSE] = "#builtin.sparse_elements",
    [DUN_ATTR_DISTINCT] = "#builtin.distinct",
    [DUN_ATTR_STRIDED] = "#builtin.strided_layout",
    [DUN_ATTR_AFFINE_MAP] = "#builtin.affine_map",
    [DUN_ATTR_INTEGER_SET] = "#builtin.integer_set",
    [DUN_LOC_UNKNOWN] = "#builtin.unknown_loc",
    [DUN_LOC_FILE] = "#builtin.file_line_range",
    [DUN_LOC_NAME] = "#builtin.name_loc",
    [DUN_LOC_CALL_SITE] = "#builtin.call_site_loc",
    [DUN_LOC_FUSED] = "#builtin.fused_loc",
};
static const char any_type[] = "#builtin.type", float_prefix[] = "!builtin.";

bool dun_irdl_has_builtin_base(DunAttr term, DunText name) {
  if (dun_text_is(name, any_type))
    return dun_is_type(term);
  if (!dun_is_float(term))
    return names[term->kind] && dun_text_is(name, names[term->kind]);
  // Each format of float is a base of its own.
  size_t skipped = strlen(float_prefix);
  return dun_text_starts_with(name, float_prefix) &&
         dun_text_is(dun_text_of(name.data + skipped, name.size - skipped), dun_spell(term));
}

bool dun_irdl_is_builtin_base(DunContext *context, DunText name) {
  for (size_t i = 0; i < DUN_COUNT(names); i++)
    if (names[i] && dun_text_is(name, names[i]))
      return true;
  for (int kind = DUN_NOT_FLOAT + 1; kind < DUN_FLOAT_KINDS; kind++)
    if (dun_irdl_has_builtin_base(dun_float_type(context, (DunFloatKind)kind), name))
      return true;
  return dun_text_is(name, any_type);
}
