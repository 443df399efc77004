// Writes the header and the sections of a bytecode file.
#include "bytecode/writer.h"
#include "dunlin/ir/blobs.h"
#include "dunlin/text/parser.h"

typedef struct Stream {
  DunSink sink;
  size_t offset;
} Stream;

static void send(Stream *stream, const DunBuffer *bytes) {
  if (bytes->count)
    dun_sink_write(stream->sink, dun_buffer_text(bytes));
  stream->offset += bytes->count;
}

static void put_padding(DunBuffer *out, size_t offset, size_t alignment) {
  while ((offset + out->count) % alignment)
    dun_put_char(out, (char)PADDING_BYTE);
}

static void start_section(Stream *stream, Section id, size_t size, size_t alignment) {
  DunBuffer header = {0};
  dun_put_char(&header, (char)(id | (alignment > 1 ? ALIGNED_SECTION : 0)));
  dun_put_number(&header, size);
  if (alignment > 1)
    dun_put_number(&header, alignment);
  put_padding(&header, stream->offset, alignment);
  send(stream, &header);
  dun_free(header.items);
}

// A section in two parts, which are then freed.
static void write_section(Stream *stream, Section id, DunBuffer first, DunBuffer second) {
  start_section(stream, id, first.count + second.count, 1);
  send(stream, &first);
  send(stream, &second);
  dun_free(first.items);
  dun_free(second.items);
}

// ---- Tables ----

// Each op name is a run of its own. The builtin dialect, whose encodings the terms use, is first.
static void write_dialects(Stream *stream, DunWriter *writer) {
  DunListing dialects = {0};
  DunBuffer head = {0}, names = {0};
  dun_listing_number(&dialects, dun_name(writer->context, "builtin"));
  unsigned flagged = writer->version >= WITH_PROPERTIES;
  for (size_t i = 0; i < writer->names.count; i++) {
    const DunOpInfo *info = writer->names.items[i];
    const char *name = dun_c_string(info->name), *dot = strchr(name, '.');
    bool splits = dot && dot[1];
    DunText dialect = splits ? dun_text_of(name, (size_t)(dot - name)) : dun_text(name);
    dun_put_number(&names,
                   dun_listing_number(&dialects, dun_string_attr(writer->context, dialect)));
    dun_put_number(&names, 1);
    dun_put_number(&names, dun_string_number(writer, dun_text(splits ? dot + 1 : "")) << flagged |
                               (flagged && !(info->traits & DUN_UNREGISTERED)));
  }
  dun_put_number(&head, dialects.items.count);
  for (size_t i = 0; i < dialects.items.count; i++)
    dun_put_number(&head, dun_listing_number(&writer->strings, dialects.items.items[i])
                              << (writer->version >= WITH_DIALECT_VERSIONS));
  if (writer->version >= WITH_OP_NAME_COUNT)
    dun_put_number(&head, writer->names.count);
  write_section(stream, DIALECT_SECTION, head, names);
  dun_map_free(&dialects.numbers);
  dun_free(dialects.items.items);
}

static void put_term_sizes(DunBuffer *out, const DunTermTable *table) {
  if (!table->count)
    return;
  dun_put_number(out, 0);
  dun_put_number(out, table->count);
  dun_put_text(out, dun_buffer_text(&table->sizes));
}

static DunBuffer take(DunBuffer *buffer) {
  DunBuffer taken = *buffer;
  *buffer = (DunBuffer){0};
  return taken;
}

static void write_terms(Stream *stream, DunWriter *writer) {
  DunBuffer counts = {0}, sizes = {0};
  dun_put_number(&counts, writer->attributes.count);
  dun_put_number(&counts, writer->types.count);
  put_term_sizes(&sizes, &writer->attributes);
  put_term_sizes(&sizes, &writer->types);
  write_section(stream, TERM_SIZE_SECTION, counts, sizes);
  write_section(stream, TERM_SECTION, take(&writer->attributes.data), take(&writer->types.data));
}

static void write_strings(Stream *stream, const DunTermVector *strings) {
  DunBuffer sizes = {0}, data = {0};
  dun_put_number(&sizes, strings->count);
  for (size_t i = 0; i < strings->count; i++) {
    dun_put_number(&sizes, strings->items[strings->count - 1 - i]->size + 1);
    dun_put_bytes(&data, dun_c_string(strings->items[i]), strings->items[i]->size + 1);
  }
  write_section(stream, STRING_SECTION, sizes, data);
}

// ---- Resources ----

// The section is laid out first, so that blobs can go straight to the sink.
typedef struct Piece {
  DunBuffer head;
  const DunBlob *blob;
} Piece;

typedef struct Layout {
  DunWriter *writer;
  DunBuffer sizes;
  DUN_VECTOR(Piece) pieces;
  size_t size, alignment;
} Layout;

static void add_piece(Layout *layout, DunAttr key, unsigned kind, Piece piece) {
  size_t size = piece.head.count + (piece.blob ? piece.blob->size : 0);
  dun_put_number(&layout->sizes, dun_listing_number(&layout->writer->strings, key));
  dun_put_number(&layout->sizes, size);
  dun_put_char(&layout->sizes, (char)kind);
  layout->size += size;
  DUN_PUSH(&layout->pieces, piece);
}

static DunBuffer blob_head(Layout *layout, size_t size, size_t alignment) {
  DunBuffer head = {0};
  alignment = DUN_MAX(alignment, 1);
  layout->alignment = DUN_MAX(layout->alignment, alignment);
  dun_put_number(&head, alignment);
  dun_put_number(&head, size);
  put_padding(&head, layout->size, alignment);
  return head;
}

// One with no data is only declared.
static void lay_out_builtin(Layout *layout, DunAttr key) {
  const DunBlob *blob = dun_resource_blob(key);
  Piece piece = {0};
  if (blob && blob->data)
    piece = (Piece){blob_head(layout, blob->size, blob->alignment), blob};
  add_piece(layout, key, BLOB_RESOURCE, piece);
}

static uint32_t read_hex_bytes(const char *digits, size_t count) {
  uint32_t bytes = 0;
  for (size_t i = 0; i < count; i++) {
    DunWord byte;
    dun_int_read(&byte, 8, dun_text_of(digits + 2 * i, 2), 16);
    bytes |= (uint32_t)byte << 8 * i;
  }
  return bytes;
}

// The alignment of an external resource that is a blob, and 0 for a string.
static size_t external_alignment(DunText text) {
  if (!dun_text_starts_with(text, "0x") || text.size < strlen("0x00000000") || text.size % 2 ||
      strspn(text.data + 2, "0123456789ABCDEF") != text.size - 2)
    return 0;
  uint32_t alignment = read_hex_bytes(text.data + 2, 4);
  return alignment & (alignment - 1) || alignment > GREATEST_ALIGNMENT ? 0 : alignment;
}

static void lay_out_external(Layout *layout, DunExternalResource entry) {
  DunBuffer head = {0};
  unsigned kind = BLOB_RESOURCE;
  DunText text = dun_string_value(entry.value);
  if (entry.value->kind != DUN_ATTR_STRING) {
    kind = BOOL_RESOURCE;
    dun_put_char(&head, (char)dun_unsigned_value(entry.value));
  } else if (external_alignment(text)) {
    size_t start = strlen("0x00000000");
    head = blob_head(layout, (text.size - start) / 2, external_alignment(text));
    for (size_t i = start; i < text.size; i += 2)
      dun_put_char(&head, (char)read_hex_bytes(text.data + i, 1));
  } else {
    kind = STRING_RESOURCE;
    dun_put_number(&head, dun_listing_number(&layout->writer->strings, entry.value));
  }
  add_piece(layout, entry.key, kind, (Piece){head});
}

// Returns the number of groups.
static size_t lay_out_externals(Layout *layout) {
  const DunExternalResources *externals = dun_external_resources(layout->writer->context);
  size_t groups = 0;
  for (size_t i = 0, end = 0; i < externals->count; groups++) {
    DunAttr group = externals->items[i].group;
    while (end < externals->count && externals->items[end].group == group)
      end++;
    dun_put_number(&layout->sizes, dun_listing_number(&layout->writer->strings, group));
    dun_put_number(&layout->sizes, end - i);
    while (i < end)
      lay_out_external(layout, externals->items[i++]);
  }
  return groups;
}

static void write_resources(Stream *stream, DunWriter *writer) {
  Layout layout = {.writer = writer, .alignment = 1};
  DunBuffer groups = {0};
  dun_put_number(&groups, lay_out_externals(&layout));
  const DunTermVector *keys = &writer->resources.items;
  if (keys->count) {
    dun_put_number(&layout.sizes, 0);
    dun_put_number(&layout.sizes, keys->count);
  }
  for (size_t i = 0; i < keys->count; i++)
    lay_out_builtin(&layout, keys->items[i]);
  write_section(stream, RESOURCE_SIZE_SECTION, groups, layout.sizes);
  start_section(stream, RESOURCE_SECTION, layout.size, layout.alignment);
  for (size_t i = 0; i < layout.pieces.count; i++) {
    Piece piece = layout.pieces.items[i];
    send(stream, &piece.head);
    dun_free(piece.head.items);
    if (piece.blob) {
      dun_write_blob(stream->sink, piece.blob);
      stream->offset += piece.blob->size;
    }
  }
  dun_free(layout.pieces.items);
}

// ---- The file ----

static void write_file(Stream *stream, DunWriter *writer) {
  DunBuffer header = {0}, count = {0};
  dun_put(&header, DUN_BYTECODE_MAGIC);
  dun_put_number(&header, writer->version);
  dun_put_bytes(&header, "Dunlin", sizeof "Dunlin");
  send(stream, &header);
  dun_free(header.items);
  write_dialects(stream, writer);
  write_terms(stream, writer);
  write_section(stream, IR_SECTION, take(&writer->ops), (DunBuffer){0});
  write_resources(stream, writer);
  write_strings(stream, &writer->strings.items);
  if (writer->version >= WITH_PROPERTIES) {
    dun_put_number(&count, writer->properties.count);
    write_section(stream, PROPERTY_SECTION, count, take(&writer->properties.data));
  }
}

static void free_table(DunTermTable *table) {
  dun_map_free(&table->numbers);
  dun_free(table->sizes.items);
  dun_free(table->data.items);
}

static void free_writer(DunWriter *writer) {
  dun_map_free(&writer->strings.numbers);
  dun_free(writer->strings.items.items);
  dun_map_free(&writer->resources.numbers);
  dun_free(writer->resources.items.items);
  dun_map_free(&writer->name_numbers);
  dun_free(writer->names.items);
  free_table(&writer->attributes);
  free_table(&writer->types);
  dun_map_free(&writer->properties.by_hash);
  dun_arena_free(&writer->properties.sets);
  dun_free(writer->properties.data.items);
  dun_free(writer->properties.pending.items);
  dun_free(writer->pending.items);
  dun_free(writer->ops.items);
}

bool dun_write_bytecode(DunSink sink, const DunOp *op, int64_t version) {
  DunWriter writer = {dun_op_context(op), (unsigned)version};
  if (version < 0 || version > DUN_BYTECODE_VERSION)
    return dun_error(writer.context, dun_op_loc(op),
                     "there is no bytecode of version %lld; the versions go from 0 to %d",
                     (long long)version, DUN_BYTECODE_VERSION);
  bool encoded = dun_encode_ops(&writer, op);
  if (encoded)
    write_file(&(Stream){sink}, &writer);
  free_writer(&writer);
  return encoded;
}
