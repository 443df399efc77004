// Reads the resources of a bytecode file. The builtin dialect's blobs stay where they are.
#include "bytecode/reader.h"
#include "dunlin/ir/blobs.h"
#include "dunlin/text/parser.h"

static DunText read_blob(DunCursor *in, uint64_t *alignment) {
  *alignment = dun_read_number(in);
  uint64_t size = dun_read_number(in);
  dun_read_padding(in, *alignment);
  return dun_cursor_text(dun_read_part(in, size));
}

// One with no data is only declared.
static void read_builtin(DunCursor *in, unsigned kind, DunText name) {
  DunReader *reader = in->reader;
  DunAttr key = dun_declare_resource(reader->context, name);
  DUN_PUSH(&reader->tables.resources, key);
  if (!dun_has_more(in))
    return;
  if (kind != BLOB_RESOURCE)
    dun_damaged(in, "a resource of the builtin dialect is not a blob");
  uint64_t alignment;
  DunText bytes = read_blob(in, &alignment);
  if (dun_read_end(in, "a resource"))
    *dun_resource_blob(key) = dun_blob_in_file(&reader->source->file, bytes, (size_t)alignment);
}

static DunAttr read_external_value(DunCursor *in, unsigned kind) {
  DunContext *context = in->reader->context;
  if (kind == BOOL_RESOURCE)
    return dun_bool_attr(context, dun_read_byte(in));
  if (kind == STRING_RESOURCE)
    return dun_string_attr(context, dun_read_string(in));
  if (kind != BLOB_RESOURCE)
    dun_damaged(in, "there is no resource of kind %u", kind);
  uint64_t alignment;
  DunText bytes = read_blob(in, &alignment);
  DunBuffer digits = {0};
  dun_put(&digits, "0x");
  dun_put_hex(&digits, &alignment, sizeof(uint32_t));
  dun_put_hex(&digits, bytes.data, bytes.size);
  DunAttr value = dun_string_attr(context, dun_buffer_text(&digits));
  dun_free(digits.items);
  return value;
}

static void read_external(DunCursor *in, unsigned kind, DunText group, DunText name) {
  DunContext *context = in->reader->context;
  DunExternalResource entry = {dun_string_attr(context, group), dun_string_attr(context, name),
                               read_external_value(in, kind)};
  DunExternalResources *externals = dun_external_resources(context);
  if (dun_read_end(in, "a resource"))
    DUN_PUSH(externals, entry);
}

static void read_group(DunCursor *sizes, DunCursor *data, DunText group, bool external) {
  for (size_t count = dun_read_count(sizes); count; count--) {
    DunText name = dun_read_string(sizes);
    DunCursor value = dun_read_part(data, dun_read_number(sizes));
    unsigned kind = dun_read_byte(sizes);
    if (sizes->reader->failed)
      return;
    if (external)
      read_external(&value, kind, group, name);
    else if (dun_text_is(group, "builtin"))
      read_builtin(&value, kind, name);
    else
      dun_unreadable(sizes, "the bytecode has resources of the dialect '%.*s', which are not known",
                     DUN_TEXT_ARGS(group));
  }
}

void dun_read_resources(DunCursor *sizes, DunCursor *data) {
  const DunReader *reader = sizes->reader;
  for (size_t count = dun_read_count(sizes); count && !reader->failed; count--)
    read_group(sizes, data, dun_read_string(sizes), true);
  while (dun_has_more(sizes)) {
    uint64_t dialect = dun_read_number(sizes);
    if (dun_check_index(sizes, dialect, reader->tables.dialects.count, "dialect"))
      read_group(sizes, data, reader->tables.dialects.items[dialect], false);
  }
}
