// Reads the header of a bytecode file, its sections, and the tables that its ops refer to.
#include "bytecode/reader.h"
#include "dunlin/text/parser.h"
#include "support/pages.h"

#include <inttypes.h>

bool dun_is_bytecode(DunText bytes) { return dun_text_starts_with(bytes, DUN_BYTECODE_MAGIC); }

static void read_header(DunCursor *in) {
  if (!dun_is_bytecode(dun_cursor_text(*in))) {
    dun_unreadable(in, "this is not MLIR bytecode");
    return;
  }
  dun_read_part(in, strlen(DUN_BYTECODE_MAGIC));
  uint64_t version = dun_read_number(in);
  DunCursor producer = dun_read_part(in, strlen((const char *)in->at) + 1);
  if (version > DUN_BYTECODE_VERSION)
    dun_unreadable(
        in, "this is bytecode of version %" PRIu64 ", from '%.*s', and the newest known is %d",
        version, (int)DUN_MIN(dun_bytes_left(&producer), 40), producer.at, DUN_BYTECODE_VERSION);
  in->reader->tables.version = (unsigned)version;
}

// A section that is not there has no reader.
static void read_sections(DunCursor *in, DunCursor *sections) {
  static const char *const needed[SECTIONS] = {[STRING_SECTION] = "strings",
                                               [DIALECT_SECTION] = "dialects",
                                               [TERM_SECTION] = "types and attributes",
                                               [TERM_SIZE_SECTION] =
                                                   "sizes of types and attributes",
                                               [IR_SECTION] = "ops",
                                               [PROPERTY_SECTION] = "properties"};
  while (dun_has_more(in)) {
    unsigned id;
    DunCursor section = dun_read_section(in, &id);
    if (id >= SECTIONS)
      dun_damaged(&section, "there is no section of kind %u", id);
    else if (sections[id].reader)
      dun_damaged(&section, "there is a second section of kind %u", id);
    else
      sections[id] = section;
  }
  for (unsigned id = 0; id < SECTIONS; id++)
    if (needed[id] && !sections[id].reader &&
        (id != PROPERTY_SECTION || in->reader->tables.version >= WITH_PROPERTIES))
      dun_damaged(in, "it has no section of %s; the file may have been cut short", needed[id]);
  if (!sections[RESOURCE_SECTION].reader != !sections[RESOURCE_SIZE_SECTION].reader)
    dun_damaged(in, "it has only one of the two sections of resources");
}

// The sizes come first, that of the last string first, and count a NUL.
static void read_strings(DunCursor *in) {
  DunReader *reader = in->reader;
  size_t count = dun_read_count(in);
  DUN_RESERVE(&reader->tables.strings, count);
  for (size_t i = count; i-- && !reader->failed;) {
    size_t size = dun_read_count(in);
    if (!size)
      dun_damaged(in, "a string has no end");
    in->end -= size;
    reader->tables.strings.items[i] = dun_text_of((const char *)in->end, size - 1);
  }
  if (dun_read_end(in, "the strings"))
    reader->tables.strings.count = count;
}

// The dialect of a run of names or terms, or 0 after a fault.
static size_t read_dialect(DunCursor *in) {
  uint64_t index = dun_read_number(in);
  return dun_check_index(in, index, in->reader->tables.dialects.count, "dialect") ? (size_t)index
                                                                                  : 0;
}

static void read_dialects_and_names(DunCursor *in) {
  DunReader *reader = in->reader;
  unsigned flagged = reader->tables.version >= WITH_DIALECT_VERSIONS;
  for (size_t count = dun_read_count(in); count && !reader->failed; count--) {
    uint64_t number = dun_read_number(in);
    DUN_PUSH(&reader->tables.dialects, dun_string_at(in, number >> flagged));
    if (number & flagged)
      dun_read_nested_section(in, DIALECT_VERSION_SECTION);
  }
  if (reader->tables.version >= WITH_OP_NAME_COUNT)
    dun_read_number(in);
  flagged = reader->tables.version >= WITH_PROPERTIES;
  while (dun_has_more(in)) {
    size_t dialect = read_dialect(in);
    for (size_t count = dun_read_count(in); count && !reader->failed; count--) {
      uint64_t number = dun_read_number(in);
      DUN_PUSH(&reader->tables.names,
               (DunStoredName){reader->tables.dialects.items[dialect],
                               dun_string_at(in, number >> flagged), number & flagged});
    }
  }
}

static void find_terms(DunCursor *sizes, DunCursor *data, DunStoredTerms *terms) {
  DunReader *reader = sizes->reader;
  DunTables *tables = &reader->tables;
  for (size_t i = 0; i < terms->count && !reader->failed;) {
    size_t dialect = read_dialect(sizes), count = dun_read_count(sizes);
    bool builtin = !reader->failed && dun_text_is(tables->dialects.items[dialect], "builtin");
    DunEncoding encoding = builtin ? DUN_BUILTIN_ENCODING : DUN_PRIVATE_ENCODING;
    if (count > terms->count - i)
      dun_damaged(sizes, "there are more types or attributes than were announced");
    for (; count && !reader->failed; count--, i++) {
      uint64_t number = dun_read_number(sizes), offset = data->at - tables->term_data;
      dun_read_part(data, number >> 1);
      terms->stored[i] = (DunStoredTerm){offset, number & 1 ? encoding : DUN_AS_TEXT};
      if (!builtin && number & 1)
        dun_map_at(&tables->encoders, &terms->stored[i])->number = dialect;
    }
  }
  terms->stored[terms->count] = (DunStoredTerm){data->at - tables->term_data};
}

// The attributes, the types and an entry for their end lie in pages of their own: with a position
// for each op, the table is large, and taking it a small page at a time would show.
static size_t term_table_size(const DunTables *tables) {
  size_t size = (tables->attributes.count + tables->types.count + 1) * sizeof(DunStoredTerm);
  return size > DUN_HUGE_PAGE / 4 ? size + -size % DUN_HUGE_PAGE : size;
}

static void read_term_tables(DunCursor *sizes, DunCursor *data) {
  DunTables *tables = &sizes->reader->tables;
  tables->term_data = data->at;
  tables->attributes.count = dun_read_count(sizes);
  tables->types.count = dun_read_count(sizes);
  tables->attributes.stored = dun_pages_allocate(term_table_size(tables));
  tables->types.stored = tables->attributes.stored + tables->attributes.count;
  find_terms(sizes, data, &tables->attributes);
  find_terms(sizes, data, &tables->types);
  dun_read_end(sizes, "the sizes of the types");
}

static void find_properties(DunCursor *in) {
  if (!dun_has_more(in))
    return;
  for (size_t count = dun_read_count(in); count && !in->reader->failed; count--) {
    DunText bytes = dun_cursor_text(dun_read_part(in, dun_read_number(in)));
    DUN_PUSH(&in->reader->tables.properties, bytes);
  }
  dun_read_end(in, "the properties");
}

static void free_tables(DunTables *tables) {
  dun_free(tables->strings.items);
  dun_free(tables->dialects.items);
  dun_free(tables->properties.items);
  dun_free(tables->names.items);
  dun_pages_free(tables->attributes.stored, term_table_size(tables));
  dun_map_free(&tables->encoders);
  dun_free(tables->resources.items);
}

bool dun_read_bytecode(DunContext *context, const DunSource *source, DunBlock *block) {
  DunReader reader = {context, source};
  const unsigned char *start = (const unsigned char *)source->file.text.data;
  DunCursor file = {&reader, start, start + source->file.text.size}, sections[SECTIONS] = {0};
  read_header(&file);
  read_sections(&file, sections);
  if (reader.failed)
    return false;
  read_strings(&sections[STRING_SECTION]);
  read_dialects_and_names(&sections[DIALECT_SECTION]);
  read_term_tables(&sections[TERM_SIZE_SECTION], &sections[TERM_SECTION]);
  if (sections[PROPERTY_SECTION].reader)
    find_properties(&sections[PROPERTY_SECTION]);
  if (dun_external_resources(context)->count) // else threads that read at once would race
    dun_external_resources(context)->count = 0;
  if (sections[RESOURCE_SECTION].reader)
    dun_read_resources(&sections[RESOURCE_SIZE_SECTION], &sections[RESOURCE_SECTION]);
  if (!reader.failed)
    dun_read_ops(&sections[IR_SECTION], block);
  free_tables(&reader.tables);
  dun_close_reader(&reader);
  return !reader.failed;
}
