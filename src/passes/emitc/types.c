// The C types that stand for MLIR's.
#include "dunlin/c/printer.h"
#include "dunlin/dialects/async.h"
#include "passes/emitc/lowering.h"

const DunInterface dun_type_to_emitc_interface = {"type conversion to emitc"};

DunType dun_gen_named_type(DunConversion *conversion, const char *name) {
  return dun_emitc_named_type(conversion->rewriter.context, name);
}

DunType dun_gen_void_pointer(DunConversion *conversion) {
  return dun_emitc_pointer_to(dun_gen_named_type(conversion, "void"));
}

DunType dun_gen_integer_type(DunConversion *conversion, uint32_t width, bool is_unsigned) {
  size_t size = 0;
  while (width > (size ? 4U << size : 1))
    size++;
  return dun_lowering(conversion)->integers[size][is_unsigned];
}

bool dun_is_small_float(DunFloatKind kind) { return kind != DUN_NOT_FLOAT && kind < DUN_F32; }

bool dun_is_generated_type(DunType type) {
  DunText name = dun_string_value(type);
  return dun_text_starts_with(name, "dunlin_") || dun_text_starts_with(name, "tuple_") ||
         dun_text_starts_with(name, "function_");
}

static bool is_word(DunType type) {
  return dun_is_index(type) || dun_is_int(type, 64) || type->def == &dun_emitc_size_t_type ||
         type->def == &dun_emitc_ssize_t_type || type->def == &dun_emitc_ptrdiff_t_type;
}

bool dun_gen_can_join(DunType from, DunType to) {
  if (dun_emitc_is_array(from))
    return dun_rank(from) == 1 && to == dun_emitc_pointer_to(dun_element_type(from));
  if (dun_is_integer(from) && dun_is_integer(to))
    return dun_width(from) == dun_width(to) && dun_emitc_supports(from);
  return is_word(from) && is_word(to);
}

// ---- Types that need a typedef ----

// A type's share of a typedef's name: `i32`, `f32p` for a pointer to floats.
static void put_mangled(DunBuffer *name, DunType type) {
  if (dun_emitc_is_pointer(type)) {
    put_mangled(name, dun_child(type, 0));
    dun_put_char(name, 'p');
  } else if (dun_emitc_is_opaque(type) && dun_text_starts_with(dun_string_value(type), "dunlin_")) {
    dun_put(name, dun_c_string(type) + strlen("dunlin_"));
  } else if (dun_emitc_is_opaque(type)) {
    dun_put_format(name, "x%08llx",
                   (unsigned long long)dun_hash_bytes(dun_c_string(type), type->size, 0) >> 16);
  } else if (type->def) {
    dun_put(name, strchr(type->def->name, '.') + 1);
  } else {
    dun_put_term(name, type);
  }
}

// The name depends only on the types, so that separate conversions agree.
static DunAttr typedef_name(DunContext *context, const char *stem, DunTerms types) {
  enum { LONGEST = 60 };
  DunBuffer name = {0};
  dun_put(&name, stem);
  for (size_t i = 0; i < types.count; i++) {
    dun_put_char(&name, '_');
    if (types.items[i])
      put_mangled(&name, types.items[i]);
    else
      dun_put(&name, "void");
  }
  if (name.count > LONGEST) {
    unsigned long long hash = dun_hash_bytes(name.items, name.count, 0);
    name.count = strlen(stem);
    dun_put_format(&name, "_%zu_%016llx", types.count, hash);
  }
  DunAttr interned = dun_string_attr(context, dun_buffer_text(&name));
  dun_free(name.items);
  return interned;
}

static void define(DunLowering *lowering, DunAttr name, DunBuffer *text) {
  dun_map_set(&lowering->typedefs, name, dun_string_attr(lowering->context, dun_buffer_text(text)));
  dun_free(text->items);
}

DunType dun_gen_tuple_type(DunConversion *conversion, DunTerms types) {
  if (types.count == 1)
    return types.items[0];
  DunLowering *lowering = dun_lowering(conversion);
  DunAttr name = typedef_name(lowering->context, "tuple", types);
  if (!dun_map_find(&lowering->typedefs, name)) {
    DunBuffer text = {0}, member = {0};
    dun_put(&text, types.count ? "typedef struct {\n" : "typedef struct {\n  char unused;\n");
    for (size_t i = 0; i < types.count; i++) {
      member.count = 0;
      dun_put_format(&member, "v%zu", i);
      dun_put(&text, "  ");
      dun_put_c_declaration(&text, types.items[i], dun_buffer_text(&member));
      dun_put(&text, ";\n");
    }
    dun_put_format(&text, "} %s;", dun_c_string(name));
    define(lowering, name, &text);
    dun_free(member.items);
  }
  return dun_gen_named_type(conversion, dun_c_string(name));
}

// `signature` is the result, or NULL, and then the inputs.
static DunType function_pointer_type(DunConversion *conversion, DunTerms signature) {
  DunLowering *lowering = dun_lowering(conversion);
  DunAttr name = typedef_name(lowering->context, "function", signature);
  DunBuffer text = {0}, declarator = {0};
  dun_put_format(&declarator, "(*%s)(%s", dun_c_string(name), signature.count > 1 ? "" : "void");
  for (size_t i = 1; i < signature.count; i++) {
    dun_put(&declarator, i > 1 ? ", " : "");
    dun_put_c_declaration(&declarator, signature.items[i], dun_text(""));
  }
  dun_put(&declarator, ");");
  dun_put(&text, "typedef ");
  DunType result = signature.items[0] ? signature.items[0] : dun_gen_named_type(conversion, "void");
  dun_put_c_declaration(&text, result, dun_buffer_text(&declarator));
  define(lowering, name, &text);
  dun_free(declarator.items);
  return dun_gen_named_type(conversion, dun_c_string(name));
}

// ---- Converting ----

static const char *convert_function(DunConversion *conversion, DunType type, DunTermVector *types) {
  DunTermVector signature = {0};
  const char *obstacle = dun_convert_types(conversion, dun_results_of(type), &signature);
  DunType result = signature.count ? dun_gen_tuple_type(conversion, DUN_TERMS_OF(signature)) : NULL;
  signature.count = 0;
  DUN_PUSH(&signature, result);
  if (!obstacle)
    obstacle = dun_convert_types(conversion, dun_inputs_of(type), &signature);
  if (!obstacle)
    DUN_PUSH(types, function_pointer_type(conversion, DUN_TERMS_OF(signature)));
  dun_free(signature.items);
  return obstacle;
}

static DunType scalar_type(DunConversion *conversion, DunType type) {
  DunFormat format = dun_format(type);
  if (format.kind == DUN_F32 || format.kind == DUN_F64)
    return type;
  if (format.kind == DUN_F80)
    return dun_gen_named_type(conversion, "dunlin_f80");
  if (format.kind == DUN_F128 || format.kind == DUN_F8E8M0FNU || format.width == 0 ||
      format.width > 128)
    return NULL;
  return dun_gen_integer_type(conversion, format.width,
                              dun_is_float(type) || dun_signedness(type) == DUN_UNSIGNED);
}

static const char *convert_lanes(DunConversion *conversion, DunType type, DunTermVector *types) {
  int64_t count = dun_is_ranked(type) ? dun_element_count(type) : DUN_DYNAMIC;
  if (count == DUN_DYNAMIC || (dun_is_vector(type) && dun_child(type, 1)))
    return dun_obstacle(conversion, "%s has no fixed size", dun_spell(type));
  if (count > DUN_MOST_LANES)
    return dun_obstacle(conversion, "%s has more than %d elements", dun_spell(type),
                        DUN_MOST_LANES);
  if (!dun_is_scalar(dun_element_type(type)))
    return dun_obstacle(conversion, "the elements of %s are not numbers", dun_spell(type));
  const char *obstacle = NULL;
  DunTerms element = dun_converted_types(conversion, dun_element_type(type), &obstacle);
  for (int64_t i = 0; !obstacle && i < count; i++)
    DUN_PUSH(types, element.items[0]);
  return obstacle;
}

bool dun_has_strides(DunType memref) {
  DunAttr layout = dun_memref_layout(memref);
  if (!dun_has_kind(layout, DUN_ATTR_AFFINE_MAP))
    return dun_has_kind(layout, DUN_ATTR_STRIDED);
  int64_t *numbers = dun_allocate_zeroed(dun_rank(memref) + 1, sizeof *numbers);
  bool has_strides = dun_memref_strides(memref, numbers + 1, numbers);
  dun_free(numbers);
  return has_strides;
}

// A pointer, and then an integer for each `?` of the offset, the sizes and any strides.
static const char *convert_memref(DunConversion *conversion, DunType type, DunTermVector *types) {
  const char *obstacle = NULL;
  DunTerms element = dun_converted_types(conversion, dun_element_type(type), &obstacle);
  if (obstacle)
    return obstacle;
  if (!dun_is_ranked(type)) {
    DUN_PUSH(types, dun_gen_named_type(conversion, "dunlin_unranked"));
    return NULL;
  }
  DunInts numbers = dun_stated_layout(conversion, type);
  DUN_PUSH(types, dun_emitc_pointer_to(dun_gen_tuple_type(conversion, element)));
  for (size_t i = 0; i < numbers.count; i++)
    if (numbers.items[i] == DUN_DYNAMIC)
      DUN_PUSH(types, dun_gen_index_type(conversion));
  return NULL;
}

bool dun_is_signal(DunType type) {
  return type->def == &dun_async_token_type || type->def == &dun_async_value_type ||
         type->def == &dun_async_group_type;
}

DunType dun_gen_signal_type(DunConversion *conversion) {
  return dun_emitc_pointer_to(dun_gen_named_type(conversion, "dunlin_signal"));
}

const char *dun_gen_convert_type(DunConversion *conversion, DunType type, DunTermVector *types) {
  const DunEmitCType *own = dun_term_methods(type, &dun_type_to_emitc_interface);
  if (own)
    return own->convert(conversion, type, types);
  if (dun_is_memref(type))
    return convert_memref(conversion, type, types);
  if (dun_is_vector(type) || dun_is_tensor(type))
    return convert_lanes(conversion, type, types);
  if (type->kind == DUN_TYPE_FUNCTION)
    return convert_function(conversion, type, types);
  if (type->kind == DUN_TYPE_TOKEN)
    return NULL;
  const char *obstacle = NULL;
  DunType converted = NULL;
  if (dun_is_scalar(type))
    converted = scalar_type(conversion, type);
  else if (dun_is_signal(type))
    converted = dun_gen_signal_type(conversion);
  else if (type->def && dun_emitc_supports(type))
    converted = type;
  if (dun_async_payload(type))
    dun_converted_types(conversion, dun_async_payload(type), &obstacle);
  if (!converted)
    return dun_obstacle(conversion, "C has no type for %s", dun_spell(type));
  DUN_PUSH(types, converted);
  return obstacle;
}
