// Encodes ops, with their properties, regions and use orders.
#include "bytecode/writer.h"

#include <stdlib.h>

// What is numbered afresh inside each isolated op.
typedef struct Numbers {
  DunMap values, ops;
  size_t next_value;
} Numbers;

typedef struct PlacedUse {
  uint64_t rank; // where it comes in the file
  size_t place;  // in its value's list
} PlacedUse;

typedef struct Encoder {
  DunWriter *writer;
  Numbers numbers;
  size_t depth;
  DunBuffer properties, orders;
  DUN_VECTOR(PlacedUse) uses;
  DunArena arena;
  DunMap property_hashes; // finds a set of properties that has been stored
} Encoder;

static void put(Encoder *encoder, uint64_t number) {
  dun_put_number(&encoder->writer->ops, number);
}

// ---- Properties ----

typedef struct StoredProperties {
  DunText bytes;
  size_t number;
} StoredProperties;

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

// Of two sets with one hash, only the later is found again, which merely stores the other twice.
static size_t properties_number(Encoder *encoder, const DunOp *op) {
  DunWriter *writer = encoder->writer;
  encoder->properties.count = 0;
  encode_properties(writer, &encoder->properties, op);
  DunText bytes = dun_buffer_text(&encoder->properties);
  uintptr_t hash = (uintptr_t)dun_hash_bytes(bytes.data, bytes.size, 0) | 1;
  DunMapEntry *entry =
      dun_map_at(&encoder->property_hashes, (void *)hash); // NOLINT(performance-no-int-to-ptr)
  StoredProperties *stored = entry->pointer;
  if (stored && dun_text_equal(stored->bytes, bytes))
    return stored->number;
  stored = entry->pointer = dun_arena_allocate(&encoder->arena, sizeof *stored);
  stored->bytes = dun_text_of(dun_arena_copy(&encoder->arena, bytes.data, bytes.size), bytes.size);
  stored->number = writer->property_count++;
  dun_put_number(&writer->properties, bytes.size);
  dun_put_text(&writer->properties, bytes);
  return stored->number;
}

// Before the format had properties, they were among the attributes.
static DunAttr all_attributes(Encoder *encoder, const DunOp *op) {
  DunAttr all = dun_discardable_attrs(op);
  if (dun_has_trait(op, DUN_UNREGISTERED) && dun_property(op, 0) && !encoder->writer->failed)
    encoder->writer->failed = !dun_op_error(
        op, "has properties, which bytecode before version %d cannot hold for an unknown op",
        WITH_PROPERTIES);
  for (size_t i = 0; i < dun_properties(op).count; i++)
    if (dun_property(op, i) && !is_unset_flag(op, (int)i))
      all = dun_dictionary_with(all, op->info->property_names[i], dun_property(op, i));
  return all;
}

// ---- Use orders ----

static int compare_last_first(const void *a, const void *b) {
  uint64_t left = ((const PlacedUse *)a)->rank, right = ((const PlacedUse *)b)->rank;
  return (left < right) - (left > right);
}

// A reader leaves a value's uses last first. If they are not, this says where each of those goes.
static bool encode_use_order(Encoder *encoder, const DunValue *value, bool with_index) {
  if (!dun_is_used(value) || dun_has_one_use(value))
    return false;
  bool last_first = true;
  encoder->uses.count = 0;
  DUN_EACH_USE (use, value) {
    const DunMapEntry *user = dun_map_find(&encoder->numbers.ops, dun_user(use));
    if (!user) // it is not being written
      continue;
    uint64_t rank = (uint64_t)user->number << 32 | dun_operand_index(use);
    last_first &= !encoder->uses.count || rank < DUN_LAST(&encoder->uses).rank;
    DUN_PUSH(&encoder->uses, (PlacedUse){rank, encoder->uses.count});
  }
  if (last_first)
    return false;
  qsort(encoder->uses.items, encoder->uses.count, sizeof(PlacedUse), compare_last_first);
  if (with_index)
    dun_put_number(&encoder->orders, dun_value_index(value));
  dun_put_number(&encoder->orders, (uint64_t)encoder->uses.count << 1);
  for (size_t i = 0; i < encoder->uses.count; i++)
    dun_put_number(&encoder->orders, encoder->uses.items[i].place);
  return true;
}

// Puts those of an op's results, or else of a block's arguments, and says whether there were any.
static bool put_use_orders(Encoder *encoder, const DunOp *op, const DunBlock *block) {
  size_t values = op ? dun_result_count(op) : dun_argument_count(block), count = 0;
  encoder->orders.count = 0;
  for (size_t i = 0; i < values && encoder->writer->version >= WITH_USE_ORDERS; i++)
    count += encode_use_order(encoder, op ? dun_result(op, i) : dun_argument(block, i), values > 1);
  if (count && values > 1)
    put(encoder, count);
  dun_put_text(&encoder->writer->ops, dun_buffer_text(&encoder->orders));
  return count != 0;
}

// ---- Ops ----

static size_t name_number(DunWriter *writer, const DunOpInfo *info) {
  DunMapEntry *entry = dun_map_at(&writer->name_numbers, info);
  if (writer->name_numbers.count > writer->names.count) {
    entry->number = writer->names.count;
    DUN_PUSH(&writer->names, info);
  }
  return entry->number;
}

static void put_operands(Encoder *encoder, const DunOp *op) {
  put(encoder, dun_operand_count(op));
  for (size_t i = 0; i < dun_operand_count(op); i++) {
    const DunMapEntry *value = dun_map_find(&encoder->numbers.values, dun_operand(op, i));
    if (value)
      put(encoder, value->number);
    else if (!encoder->writer->failed)
      encoder->writer->failed =
          !dun_op_error(op, "uses a value from outside what is written as bytecode");
  }
}

// Each part that an op has sets a bit in the byte before them all.
static bool has(DunBuffer *out, size_t mask, unsigned part, bool is_there) {
  out->items[mask] |= (char)(is_there ? part : 0);
  return is_there;
}

static void put_regions(Encoder *encoder, const DunOp *op);

static void put_op(Encoder *encoder, const DunOp *op) {
  DunWriter *writer = encoder->writer;
  DunBuffer *out = &writer->ops;
  put(encoder, name_number(writer, op->info));
  size_t mask = out->count;
  dun_put_char(out, 0);
  put(encoder, dun_location_number(writer, dun_op_loc(op)));

  bool apart = writer->version >= WITH_PROPERTIES;
  DunAttr attributes = apart ? dun_discardable_attrs(op) : all_attributes(encoder, op);
  if (has(out, mask, HAS_ATTRIBUTES, attributes))
    put(encoder, dun_attribute_number(writer, attributes));
  if (has(out, mask, HAS_PROPERTIES,
          apart && dun_properties(op).count &&
              (!dun_has_trait(op, DUN_UNREGISTERED) || dun_property(op, 0))))
    put(encoder, properties_number(encoder, op));

  if (has(out, mask, HAS_RESULTS, dun_result_count(op)))
    put(encoder, dun_result_count(op));
  for (size_t i = 0; i < dun_result_count(op); i++)
    put(encoder, dun_type_number(writer, dun_result_type(op, i)));
  if (has(out, mask, HAS_OPERANDS, dun_operand_count(op)))
    put_operands(encoder, op);
  if (has(out, mask, HAS_SUCCESSORS, dun_successor_count(op)))
    put(encoder, dun_successor_count(op));
  for (size_t i = 0; i < dun_successor_count(op); i++)
    put(encoder, dun_block_index(dun_successor(op, i)));
  has(out, mask, HAS_USE_ORDERS, put_use_orders(encoder, op, NULL));
  if (has(out, mask, HAS_REGIONS, dun_region_count(op)))
    put_regions(encoder, op);
}

// ---- Blocks and regions ----

static void put_arguments(Encoder *encoder, const DunBlock *block) {
  DunWriter *writer = encoder->writer;
  unsigned flagged = writer->version >= WITH_OPTIONAL_ARGUMENT_LOCATIONS;
  put(encoder, dun_argument_count(block));
  for (size_t i = 0; i < dun_argument_count(block); i++) {
    DunLoc loc = dun_value_loc(dun_argument(block, i));
    size_t type = dun_type_number(writer, dun_type_of(dun_argument(block, i)));
    put(encoder, (uint64_t)type << flagged | (flagged && loc.bits));
    if (!flagged || loc.bits)
      put(encoder, dun_location_number(writer, loc));
  }
  if (writer->version < WITH_USE_ORDERS)
    return;
  size_t mask = writer->ops.count;
  dun_put_char(&writer->ops, 0);
  has(&writer->ops, mask, HAS_USE_ORDERS, put_use_orders(encoder, NULL, block));
}

static void put_block(Encoder *encoder, const DunBlock *block) {
  uint64_t count = 0;
  DUN_EACH_OP (op, block)
    count++;
  put(encoder, count << 1 | (dun_argument_count(block) != 0));
  if (dun_argument_count(block))
    put_arguments(encoder, block);
  DUN_EACH_OP (op, block)
    put_op(encoder, op);
}

static void put_region(Encoder *encoder, const DunRegion *region) {
  Numbers *numbers = &encoder->numbers;
  size_t first = numbers->next_value;
  put(encoder, dun_block_count(region));
  if (!dun_block_count(region))
    return;
  DUN_EACH_BLOCK (block, region) {
    for (size_t i = 0; i < dun_argument_count(block); i++)
      dun_map_at(&numbers->values, dun_argument(block, i))->number = numbers->next_value++;
    DUN_EACH_OP (op, block)
      for (size_t i = 0; i < dun_result_count(op); i++)
        dun_map_at(&numbers->values, dun_result(op, i))->number = numbers->next_value++;
  }
  put(encoder, numbers->next_value - first);
  DUN_EACH_BLOCK (block, region)
    put_block(encoder, block);
  numbers->next_value = first;
}

typedef struct Holder {
  Encoder *encoder;
  const DunOp *op;
} Holder;

static bool put_each_region(void *data) {
  const Holder *holder = data;
  DUN_EACH_REGION (region, holder->op)
    put_region(holder->encoder, region);
  return true;
}

static void descend(Encoder *encoder, const DunOp *op) {
  dun_descend(++encoder->depth, put_each_region, &(Holder){encoder, op});
  encoder->depth--;
}

static void rank_users(DunMap *ranks, const DunOp *root) {
  size_t rank = 0;
  for (const DunOp *op = dun_first_nested(root); op;) {
    dun_prefetch_ahead(op);
    if (dun_operand_count(op))
      dun_map_at(ranks, op)->number = rank++;
    op = dun_has_trait(op, DUN_ISOLATED) ? dun_walk_past(root, op) : dun_walk_next(root, op);
  }
}

// The regions of an isolated op are a section, whose size takes a fixed room so as to be filled in.
static void put_isolated_regions(Encoder *encoder, const DunOp *op) {
  enum { SIZE_ROOM = 5 };
  DunBuffer *out = &encoder->writer->ops;
  bool in_section = encoder->writer->version >= WITH_NESTED_SECTIONS;
  if (in_section)
    dun_put_bytes(out, (char[1 + SIZE_ROOM]){IR_SECTION}, 1 + SIZE_ROOM);
  size_t start = out->count;
  Numbers outer = encoder->numbers;
  encoder->numbers = (Numbers){0};
  rank_users(&encoder->numbers.ops, op);
  descend(encoder, op);
  dun_map_free(&encoder->numbers.values);
  dun_map_free(&encoder->numbers.ops);
  encoder->numbers = outer;
  uint64_t size = dun_encoded_number(out->count - start, SIZE_ROOM);
  if (in_section)
    memcpy(out->items + start - SIZE_ROOM, &size, SIZE_ROOM);
}

static void put_regions(Encoder *encoder, const DunOp *op) {
  bool isolated = dun_has_trait(op, DUN_ISOLATED) || !encoder->depth;
  put(encoder, (uint64_t)dun_region_count(op) << 1 | isolated);
  if (isolated)
    put_isolated_regions(encoder, op);
  else
    descend(encoder, op);
}

bool dun_encode_ops(DunWriter *writer, const DunOp *root) {
  if (dun_successor_count(root))
    return dun_op_error(root, "branches out of what is written as bytecode");
  Encoder encoder = {writer};
  put(&encoder, 1 << 1); // a block of one op
  put_op(&encoder, root);
  dun_free(encoder.properties.items);
  dun_free(encoder.orders.items);
  dun_free(encoder.uses.items);
  dun_arena_free(&encoder.arena);
  dun_map_free(&encoder.property_hashes);
  return !writer->failed;
}
