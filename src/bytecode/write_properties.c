// Encodes an op's properties as upstream's generated code does, going by the op's descriptor.
#include "bytecode/writer.h"

typedef struct StoredSet {
  size_t number;
  const DunOpInfo *info;
  DunAttr values[];
} StoredSet;

static void put_segments(DunBuffer *out, const DunOp *op, const DunGroupsInfo *groups) {
  if (groups->segments < 0)
    return;
  dun_put_number(out, (uint64_t)groups->count << 1);
  for (size_t i = 0; i < groups->count; i++)
    dun_put_number(out, (uint32_t)dun_i32_array(dun_property(op, groups->segments))[i]);
}

static bool is_unset_flag(const DunOp *op, int index) {
  return dun_storage_of(op->info, index, 0) == AS_FLAG &&
         dun_property(op, index) == op->info->defaults[index];
}

static void encode_properties(DunWriter *writer, DunBuffer *out, const DunOp *op) {
  const DunOpInfo *info = op->info;
  for (size_t i = 0; i < info->property_count; i++) {
    int index = info->sorted[i];
    Storage storage = dun_storage_of(info, index, writer->version);
    DunAttr value = dun_property(op, index);
    if (storage >= AS_FLAG)
      continue;
    uint64_t number = value ? dun_attribute_number(writer, value) : 0;
    dun_put_number(out, storage == AS_ATTRIBUTE ? number : number << 1 | (value != NULL));
  }
  for (int index = 0; index < info->property_count; index++)
    if (dun_storage_of(info, index, writer->version) == AS_FLAG)
      dun_put_char(out, (char)!is_unset_flag(op, index));
  if (writer->version >= WITH_PACKED_SEGMENTS) {
    put_segments(out, op, &info->operands);
    put_segments(out, op, &info->results);
  }
}

static StoredSet *store(DunWriter *writer, const DunOp *op) {
  DunPropertyTable *table = &writer->properties;
  table->pending.count = 0;
  encode_properties(writer, &table->pending, op);
  dun_put_number(&table->data, table->pending.count);
  dun_put_text(&table->data, dun_buffer_text(&table->pending));

  size_t size = dun_properties(op).count * sizeof(DunAttr);
  StoredSet *set = dun_arena_allocate(&table->sets, sizeof *set + size);
  set->number = table->count++;
  set->info = op->info;
  memcpy(set->values, dun_properties(op).items, size);
  return set;
}

static bool is_set_of(const StoredSet *set, const DunOp *op) {
  bool same = set && set->info == op->info;
  for (size_t i = 0; same && i < dun_properties(op).count; i++)
    same = set->values[i] == dun_property(op, i);
  return same;
}

// The hash fills a word, so two sets all but never share one. If they do, one is stored again.
size_t dun_properties_number(DunWriter *writer, const DunOp *op) {
  uint64_t hash = dun_hash_word((uintptr_t)op->info, 0);
  for (size_t i = 0; i < dun_properties(op).count; i++)
    hash = dun_hash_word((uintptr_t)dun_property(op, i), hash);
  const void *key = (void *)(uintptr_t)(hash | 1); // NOLINT(performance-no-int-to-ptr)
  DunMapEntry *entry = dun_map_at(&writer->properties.by_hash, key);
  if (!is_set_of(entry->pointer, op))
    entry->pointer = store(writer, op);
  return ((const StoredSet *)entry->pointer)->number;
}

DunAttr dun_attributes_with_properties(DunWriter *writer, const DunOp *op) {
  DunAttr all = dun_discardable_attrs(op);
  if (dun_has_trait(op, DUN_UNREGISTERED) && dun_property(op, 0) && !writer->failed)
    writer->failed = !dun_op_error(
        op, "has properties, which bytecode before version %d cannot hold for an unknown op",
        WITH_PROPERTIES);
  for (size_t i = 0; i < dun_properties(op).count; i++)
    if (dun_property(op, i) && !is_unset_flag(op, (int)i))
      all = dun_dictionary_with(all, op->info->property_names[i], dun_property(op, i));
  return all;
}
