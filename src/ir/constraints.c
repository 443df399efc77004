#include "dunlin/ir/constraints.h"

static bool is_enum_value(const DunEnum *enumeration, uint64_t value) {
  if (!enumeration->separator)
    return dun_enum_case_of(enumeration, value);
  for (const DunEnumCase *each = enumeration->cases; each->name; each++)
    value &= ~each->value;
  return value == 0;
}

static DunType constrained_type(DunAttr term) {
  if (dun_is_type(term))
    return term;
  return term->kind == DUN_ATTR_DENSE_ARRAY ? dun_child(term, 0) : dun_attr_type(term);
}

bool dun_satisfies(DunAttr term, const DunConstraint *constraint) {
  if (!constraint)
    return true;
  if (constraint->def && term->def != constraint->def)
    return false;
  if (constraint->type && constrained_type(term) != constraint->type(term->context))
    return false;
  if (constraint->enumeration && (term->kind != DUN_ATTR_INTEGER ||
                                  !is_enum_value(constraint->enumeration, dun_enum_value(term))))
    return false;
  return !constraint->accepts || constraint->accepts(term);
}

// ---- On types ----

static bool is_signless_or_index(DunType type) {
  return dun_is_signless(type) || dun_is_index(type);
}
static bool is_function(DunType type) { return type->kind == DUN_TYPE_FUNCTION; }
static bool is_ranked_memref(DunType type) { return type->kind == DUN_TYPE_MEMREF; }

static DunType scalar_of(DunType type) {
  return dun_is_vector(type) || dun_is_tensor(type) ? dun_element_type(type) : type;
}
static bool is_bool_like(DunType type) { return dun_is_int(scalar_of(type), 1); }
static bool is_integer_like(DunType type) { return dun_is_signless(scalar_of(type)); }
static bool is_integer_or_index_like(DunType type) { return is_signless_or_index(scalar_of(type)); }
static bool is_float_like(DunType type) { return dun_is_float(scalar_of(type)); }

const DunConstraint dun_i1 = {"i1", .type = dun_bool_type};
const DunConstraint dun_i32 = {"i32", .type = dun_i32_type};
const DunConstraint dun_i64 = {"i64", .type = dun_i64_type};
const DunConstraint dun_index = {"index", .type = dun_index_type};
const DunConstraint dun_token = {"a token", .type = dun_token_type};
const DunConstraint dun_any_integer = {"an integer", dun_is_integer};
const DunConstraint dun_signless_integer = {"a signless integer", dun_is_signless};
const DunConstraint dun_signless_or_index = {"a signless integer or index", is_signless_or_index};
const DunConstraint dun_any_float = {"a float", dun_is_float};
const DunConstraint dun_any_function = {"a function", is_function};
const DunConstraint dun_ranked_memref = {"a ranked memref", is_ranked_memref};
const DunConstraint dun_any_memref = {"a memref", dun_is_memref};
const DunConstraint dun_bool_like = {"i1, or a vector or tensor of i1", is_bool_like};
const DunConstraint dun_integer_like = {"a signless integer, or a vector or tensor of them",
                                        is_integer_like};
const DunConstraint dun_integer_or_index_like = {
    "a signless integer or index, or a vector or tensor of them", is_integer_or_index_like};
const DunConstraint dun_float_like = {"a float, or a vector or tensor of them", is_float_like};

DunType dun_derive_element(DunType type) {
  return dun_is_shaped(type) ? dun_element_type(type) : NULL;
}
DunType dun_derive_bool(DunType type) {
  return dun_with_element(type, dun_bool_type(type->context));
}

// ---- On properties ----

static bool is_unit(DunAttr attr) { return attr->kind == DUN_ATTR_UNIT; }
static bool is_integer(DunAttr attr) { return attr->kind == DUN_ATTR_INTEGER; }
static bool is_string(DunAttr attr) { return attr->kind == DUN_ATTR_STRING; }
static bool is_symbol(DunAttr attr) { return attr->kind == DUN_ATTR_SYMBOL; }
static bool is_flat_symbol(DunAttr attr) { return is_symbol(attr) && attr->count == 1; }
static bool is_array(DunAttr attr) { return attr->kind == DUN_ATTR_ARRAY; }
static bool is_dense_array(DunAttr attr) { return attr->kind == DUN_ATTR_DENSE_ARRAY; }
static bool is_map(DunAttr attr) { return attr->kind == DUN_ATTR_AFFINE_MAP; }
static bool is_set(DunAttr attr) { return attr->kind == DUN_ATTR_INTEGER_SET; }
static bool is_typed(DunAttr attr) { return dun_attr_type(attr) != NULL; }

static bool is_array_of_dictionaries(DunAttr attr) {
  for (size_t i = 0; i < attr->count; i++)
    if (!dun_has_kind(dun_child(attr, i), DUN_ATTR_DICTIONARY))
      return false;
  return is_array(attr);
}

const DunConstraint dun_unit_property = {"a unit attribute", is_unit};
const DunConstraint dun_bool_property = {"true or false", is_integer, .type = dun_bool_type};
const DunConstraint dun_string_property = {"a string", is_string};
const DunConstraint dun_i32_property = {"an integer of type i32", is_integer, .type = dun_i32_type};
const DunConstraint dun_i64_property = {"an integer of type i64", is_integer, .type = dun_i64_type};
const DunConstraint dun_index_property = {"an integer of type index", is_integer,
                                          .type = dun_index_type};
const DunConstraint dun_typed_property = {"an attribute with a type", is_typed};
const DunConstraint dun_type_property = {"a type", dun_is_type};
const DunConstraint dun_function_type_property = {"a function type", is_function};
const DunConstraint dun_symbol_name_property = {"a string", is_string,
                                                .spelling = DUN_SPELL_SYMBOL_NAME};
const DunConstraint dun_flat_symbol_property = {"a symbol without '::'", is_flat_symbol};
const DunConstraint dun_symbol_property = {"a symbol", is_symbol};
const DunConstraint dun_array_property = {"an array", is_array};
const DunConstraint dun_dictionaries_property = {"an array of dictionaries",
                                                 is_array_of_dictionaries};
const DunConstraint dun_i32_array_property = {"an array<i32>", is_dense_array, .type = dun_i32_type,
                                              .spelling = DUN_SPELL_BARE};
const DunConstraint dun_i64_array_property = {"an array<i64>", is_dense_array, .type = dun_i64_type,
                                              .spelling = DUN_SPELL_BARE};
const DunConstraint dun_affine_map_property = {"an affine map", is_map};
const DunConstraint dun_integer_set_property = {"an integer set", is_set};

DunAttr dun_default_false(DunContext *context) { return dun_bool_attr(context, false); }
