// Resources: their uses, and the section between `{-#` and `#-}` that defines them.
#include "text/parse/state.h"

// The key in the context for a resource that this file calls by the next name.
static DunAttr parse_resource_key(DunParser *parser) {
  DunAttr name = dun_parse_keyword_or_string(parser, "the name of a resource");
  if (!name || parser->guessing)
    return NULL;
  DunMapEntry *entry = dun_map_at(&parser->file->resources, name);
  if (!entry->constant)
    entry->constant = dun_declare_resource(parser->context, dun_string_value(name));
  return entry->constant;
}

// `<` name `>` `:` type
DunAttr dun_parse_dense_resource(DunParser *parser, DunType type) {
  DunAttr key = need(parser, '<') ? parse_resource_key(parser) : NULL;
  if (!key || !need(parser, '>'))
    return NULL;
  const char *start = parser->at;
  type = dun_parse_colon_type(parser, type);
  if (!type)
    return NULL;
  if (dun_is_shaped(type))
    return dun_dense_resource_attr(type, key);
  dun_error_at(parser, start, "a dense resource needs a shaped type, not %s", dun_spell(type));
  return NULL;
}

// ---- Blobs ----

enum { ALIGNMENT_BYTES = 4, MOST_ALIGNMENT = 1 << 16 };

// A blob is a string of hex digits, whose first four bytes are the alignment that the rest need.
static bool parse_blob_bytes(DunParser *parser, DunBuffer *bytes, size_t *alignment) {
  const char *quote = parser->at;
  if (*quote != '"')
    return dun_expected(parser, "a blob, such as \"0x04000000FF\"");
  if (!dun_decode_hex(parser, quote, bytes))
    return false;
  if (bytes->count < ALIGNMENT_BYTES)
    return dun_parse_error(parser, "a blob must start with four bytes that give its alignment");
  *alignment = 0;
  for (size_t i = 0; i < ALIGNMENT_BYTES; i++)
    *alignment |= (size_t)(uint8_t)bytes->items[i] << 8 * i;
  if (*alignment & (*alignment - 1))
    return dun_parse_error(parser, "a blob's alignment must be a power of two, not %zu",
                           *alignment);
  move_to(parser, quote + strlen("\"0x\"") + 2 * bytes->count);
  return true;
}

static void release_blob(void *owner, const DunBlob *blob) { dun_free(owner); }

// name `:` blob
static bool parse_builtin_resource(DunParser *parser, void *unused) {
  DunAttr key = parse_resource_key(parser);
  DunBuffer bytes = {0};
  size_t alignment = 0;
  if (!key || !need(parser, ':') || !parse_blob_bytes(parser, &bytes, &alignment)) {
    dun_free(bytes.items);
    return false;
  }
  size_t size = bytes.count - ALIGNMENT_BYTES;
  size_t boundary = DUN_MIN(DUN_MAX(alignment, 1), MOST_ALIGNMENT);
  char *memory = dun_reallocate(bytes.items, bytes.count + boundary);
  char *data = memory + (0 - (uintptr_t)memory) % boundary;
  memmove(data, memory + ALIGNMENT_BYTES, size);
  DunBlob *blob = dun_resource_blob(key);
  if (blob->release)
    blob->release(blob->owner, blob);
  *blob = (DunBlob){data, size, alignment, release_blob, memory};
  return true;
}

// dialect `:` `{` resources? `}`
static bool parse_dialect_resources(DunParser *parser, void *unused) {
  const char *start = parser->at;
  DunText dialect;
  if (!dun_accept_keyword(parser, &dialect))
    return dun_expected(parser, "the name of a dialect");
  if (!dun_text_is(dialect, "builtin"))
    return dun_error_at(parser, start, "only the builtin dialect has resources, not '%.*s'",
                        SHOWN(dialect));
  return need(parser, ':') && dun_parse_list(parser, "{", "}", parse_builtin_resource, NULL);
}

// ---- External resources ----

static void *create_external(DunContext *context) {
  return dun_context_allocate(context, sizeof(DunExternalResources));
}
static void destroy_external(void *data) { dun_free(((DunExternalResources *)data)->items); }

DunExternalResources *dun_external_resources(DunContext *context) {
  static const char key;
  return dun_context_extension(context, &key, create_external, destroy_external);
}

static DunAttr parse_external_value(DunParser *parser) {
  if (dun_at(parser, "true") || dun_at(parser, "false"))
    return dun_parse_attr(parser, NULL);
  if (memcmp(parser->at, "\"0x", 3) != 0)
    return dun_parse_string(parser);
  DunBuffer bytes = {0}, digits = {0};
  size_t alignment;
  DunAttr value = NULL;
  if (parse_blob_bytes(parser, &bytes, &alignment)) {
    dun_put(&digits, "0x");
    for (size_t i = 0; i < 2 * bytes.count; i++)
      dun_put_char(&digits, "0123456789ABCDEF"[bytes.items[i / 2] >> (i % 2 ? 0 : 4) & 15]);
    value = dun_string_attr(parser->context, dun_buffer_text(&digits));
  }
  dun_free(bytes.items);
  dun_free(digits.items);
  return value;
}

// name `:` (bool | string | blob)
static bool parse_external_resource(DunParser *parser, void *group) {
  DunAttr key = dun_parse_keyword_or_string(parser, "the name of a resource");
  DunAttr value = key && need(parser, ':') ? parse_external_value(parser) : NULL;
  if (value)
    DUN_PUSH(&parser->file->external, (DunExternalResource){*(DunAttr *)group, key, value});
  return value != NULL;
}

// name `:` `{` resources? `}`
static bool parse_external_group(DunParser *parser, void *unused) {
  DunAttr group = dun_parse_keyword_or_string(parser, "the name of a group of resources");
  return group && need(parser, ':') &&
         dun_parse_list(parser, "{", "}", parse_external_resource, &group);
}

static bool parse_section(DunParser *parser, void *unused) {
  bool external = dun_accept(parser, "external_resources");
  if (!external && !dun_accept(parser, "dialect_resources"))
    return dun_expected(parser, "'dialect_resources' or 'external_resources'");
  return need(parser, ':') &&
         dun_parse_list(parser, "{", "}", external ? parse_external_group : parse_dialect_resources,
                        NULL);
}

bool dun_parse_file_metadata(DunParser *parser) {
  return dun_parse_list(parser, "{-#", "#-}", parse_section, NULL);
}
