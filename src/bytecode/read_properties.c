// Decodes an op's properties as upstream's generated code does, going by the op's descriptor.
#include "bytecode/reader.h"

// Either the first few sizes, or those that are not zero, each with its index in its low bits.
static DunAttr read_segments(DunCursor *in, size_t groups) {
  int32_t sizes[DUN_MAX_GROUPS] = {0};
  uint64_t header = dun_read_number(in), count = header >> 1;
  bool sparse = header & 1;
  uint64_t bits = sparse && count ? dun_read_number(in) : 0;
  if (count > groups || bits > 8)
    dun_damaged(in, "an op has more segment sizes than groups");
  for (size_t i = 0; i < count && !in->reader->failed; i++) {
    uint64_t number = dun_read_number(in), index = sparse ? number & dun_low_bits(bits) : i;
    if (dun_check_index(in, index, groups, "group"))
      sizes[index] = (int32_t)(number >> bits);
  }
  return dun_i32_array_attr(in->reader->context, sizes, groups);
}

static void decode_declared(DunCursor *in, const DunOpInfo *info, DunAttr *values) {
  unsigned version = in->reader->tables.version;
  for (size_t i = 0; i < info->property_count; i++) {
    int index = info->sorted[i];
    Storage storage = dun_storage_of(info, index, version);
    uint64_t number = storage < AS_FLAG ? dun_read_number(in) : 0;
    if (storage == AS_ATTRIBUTE)
      values[index] = dun_attribute_at(in, number);
    else if (number & 1)
      values[index] = dun_attribute_at(in, number >> 1);
  }
  for (int index = 0; index < info->property_count; index++)
    if (dun_storage_of(info, index, version) == AS_FLAG && dun_read_byte(in))
      values[index] = dun_unit_attr(info->context);
  if (version >= WITH_PACKED_SEGMENTS && info->operands.segments >= 0)
    values[info->operands.segments] = read_segments(in, info->operands.count);
  if (version >= WITH_PACKED_SEGMENTS && info->results.segments >= 0)
    values[info->results.segments] = read_segments(in, info->results.count);
}

// Moves the entries that name properties into `values`, and returns the others.
static DunAttr take_properties(const DunOpInfo *info, DunAttr dictionary, DunAttr *values) {
  DunAttr others = dictionary;
  for (size_t i = 0; i < dun_entry_count(dictionary); i++) {
    DunEntry entry = dun_entry(dictionary, i);
    int index = dun_property_index(info, entry.name);
    if (index >= 0) {
      values[index] = entry.value;
      others = dun_dictionary_with(others, entry.name, NULL);
    }
  }
  return dun_entry_count(others) ? others : NULL;
}

// An op that its writer did not know has one attribute for all its properties.
static void decode(DunCursor in, const DunStoredName *name, DunAttr *values) {
  const DunOpInfo *info = name->info;
  bool known = !(info->traits & DUN_UNREGISTERED);
  if (known && name->was_registered)
    decode_declared(&in, info, values);
  else if (known)
    take_properties(info, dun_read_attribute_of(&in, DUN_ATTR_DICTIONARY, "a dictionary"), values);
  else if (!name->was_registered)
    values[0] = dun_read_attribute(&in);
  else
    dun_unreadable(&in,
                   "the bytecode has the properties of '%s' in that op's private encoding, and "
                   "the op is not known; write the file as text in generic form",
                   dun_c_string(info->name));
  if (dun_has_more(&in))
    dun_unreadable(&in, "the bytecode has more properties for '%s' than are known",
                   dun_c_string(info->name));
}

DunTerms dun_read_properties(DunCursor *in, const DunStoredName *name) {
  DunReader *reader = in->reader;
  uint64_t index = dun_read_number(in);
  if (!dun_check_index(in, index, reader->tables.properties.count, "set of properties"))
    return DUN_NO_TERMS;
  if (!reader->recent_sets)
    reader->recent_sets = dun_allocate_zeroed(RECENT_SETS, sizeof *reader->recent_sets);
  DunDecodedSet *set = &reader->recent_sets[dun_hash_word(index, (uintptr_t)name) % RECENT_SETS];
  size_t count = name->info->property_count;
  if (set->name != name || set->index != index) {
    DunText text = reader->tables.properties.items[index];
    const unsigned char *bytes = (const unsigned char *)text.data;
    set->name = name;
    set->index = (size_t)index;
    memset(set->values, 0, count * sizeof *set->values);
    decode((DunCursor){reader, bytes, bytes + text.size}, name, set->values);
  }
  return dun_terms(set->values, count);
}

void dun_take_inherent(const DunOpInfo *info, DunOpParts *parts, DunAttr room[DUN_MAX_PROPERTIES]) {
  if (!info->property_count || info->traits & DUN_UNREGISTERED)
    return;
  for (size_t i = 0; i < info->property_count; i++)
    room[i] = i < parts->properties.count ? parts->properties.items[i] : NULL;
  parts->attributes = take_properties(info, parts->attributes, room);
  parts->properties = dun_terms(room, info->property_count);
}
