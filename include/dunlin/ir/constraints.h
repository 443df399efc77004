// Constraints, derivations and defaults that many dialects use.
#ifndef DUNLIN_IR_CONSTRAINTS_H
#define DUNLIN_IR_CONSTRAINTS_H

#include "dunlin/ir/dialect.h"

DUN_BEGIN

// ---- On types ----

extern const DunConstraint dun_i1, dun_i32, dun_i64, dun_index, dun_token;
extern const DunConstraint dun_any_integer, dun_signless_integer, dun_signless_or_index;
extern const DunConstraint dun_any_float, dun_any_function;
extern const DunConstraint dun_ranked_memref, dun_any_memref;
// A scalar of the kind, or a vector or tensor of them. The integers are signless.
extern const DunConstraint dun_bool_like, dun_integer_like, dun_integer_or_index_like,
    dun_float_like;

DunType dun_derive_element(DunType type); // of a shaped type
DunType dun_derive_bool(DunType type);    // i1 in the same shape

// ---- On properties ----

extern const DunConstraint dun_unit_property, dun_bool_property, dun_string_property;
extern const DunConstraint dun_i32_property, dun_i64_property, dun_index_property;
extern const DunConstraint dun_typed_property; // any attribute that has a type
extern const DunConstraint dun_type_property;  // any type
extern const DunConstraint dun_function_type_property;
extern const DunConstraint dun_symbol_name_property; // a string, written `@name`
extern const DunConstraint dun_flat_symbol_property, dun_symbol_property;
extern const DunConstraint dun_array_property;
extern const DunConstraint dun_dictionaries_property; // an array of dictionaries
extern const DunConstraint dun_i32_array_property;    // dense, written `[1, 2]`
extern const DunConstraint dun_i64_array_property;    // likewise
extern const DunConstraint dun_affine_map_property, dun_integer_set_property;

DunAttr dun_default_false(DunContext *context);

DUN_END
#endif
