// Encodes ops, with their regions and the orders of their values' uses.
//
// A reader leaves a value's uses last first. Where they are in another order, the file says so at
// the value's definition. That is known only when its region has been written, so the orders are
// kept aside, and spliced in at the end.
#include "bytecode/writer.h"

#include <stdlib.h>

// Where the use orders of an op's results or a block's arguments would go.
typedef struct Gap {
  size_t mask, offset; // the byte that would announce them, and their own place
} Gap;

typedef struct Value {
  const DunValue *value;
  const DunUse *latest; // to be written
  uint32_t older;       // the value before it in its bucket, counting from 1
  bool reordered;       // its uses may not be last first
  Gap gap;              // of the first of an op's or block's values
} Value;

typedef struct Splice {
  size_t offset;      // in the ops
  size_t start, size; // in the orders
} Splice;

typedef struct Encoder {
  DunWriter *writer;
  size_t depth;
  // The values of the regions that are open: a stack that is also a hash table.
  DUN_VECTOR(Value) values;
  uint32_t *buckets;
  size_t bucket_count;
  size_t first_value; // the one that has the number 0
  // The use of the same value that was written before a use, where that is not its `next`.
  DunMap earlier;
  DunBuffer orders, pending;
  DUN_VECTOR(Splice) splices;
  DUN_VECTOR(size_t) places;
} Encoder;

static void put(Encoder *encoder, uint64_t number) {
  dun_put_number(&encoder->writer->ops, number);
}

// ---- Values ----

// Neighbours in memory get neighbouring buckets, which keeps a large function's table in cache.
static uint32_t *bucket_of(const Encoder *encoder, const DunValue *value) {
  uintptr_t address = (uintptr_t)value;
  return &encoder->buckets[((address >> 6) + (address >> 19)) & (encoder->bucket_count - 1)];
}

static inline void link_value(Encoder *encoder, size_t index) {
  uint32_t *bucket = bucket_of(encoder, encoder->values.items[index].value);
  encoder->values.items[index].older = *bucket;
  *bucket = (uint32_t)index + 1;
}

static void add_buckets(Encoder *encoder) {
  dun_free(encoder->buckets);
  encoder->bucket_count = DUN_MAX(4 * encoder->bucket_count, 1024);
  encoder->buckets = dun_allocate_zeroed(encoder->bucket_count, sizeof *encoder->buckets);
  for (size_t i = 0; i < encoder->values.count; i++)
    link_value(encoder, i);
}

static inline void push_value(Encoder *encoder, const DunValue *value) {
  if (DUN_UNLIKELY(2 * encoder->values.count >= encoder->bucket_count))
    add_buckets(encoder);
  DUN_PUSH(&encoder->values, (Value){value});
  link_value(encoder, encoder->values.count - 1);
}

static void pop_values(Encoder *encoder, size_t first) {
  while (encoder->values.count > first) {
    const Value *value = &DUN_POP(&encoder->values);
    *bucket_of(encoder, value->value) = value->older;
  }
}

// NULL unless it is in an open region of the closest isolated op.
static Value *find_value(const Encoder *encoder, const DunValue *value) {
  size_t at = encoder->buckets ? *bucket_of(encoder, value) : 0;
  while (at > encoder->first_value && encoder->values.items[at - 1].value != value)
    at = encoder->values.items[at - 1].older;
  return at > encoder->first_value ? &encoder->values.items[at - 1] : NULL;
}

// ---- Use orders ----

// Finds the place of each written use, from the last to the first, in the value's list. Says
// whether any differs from where a reader would leave it.
static bool find_places(Encoder *encoder, const Value *value) {
  DunMap *uses = &encoder->earlier; // which is done with these, and now numbers them
  encoder->places.count = 0;
  for (const DunUse *use = value->latest; use;) {
    size_t known = uses->count;
    DunMapEntry *entry = dun_map_at(uses, use);
    use = uses->count == known ? entry->constant : use->next;
    entry->number = encoder->places.count;
    DUN_PUSH(&encoder->places, 0);
  }
  bool differs = false;
  size_t place = 0;
  DUN_EACH_USE (use, value->value) {
    const DunMapEntry *written = dun_map_find(uses, use);
    if (written) {
      differs |= written->number != place;
      encoder->places.items[written->number] = place++;
      dun_map_remove(uses, use);
    }
  }
  return differs;
}

static void encode_use_orders(Encoder *encoder, const Value *values, size_t count) {
  DunBuffer *pending = &encoder->pending, *orders = &encoder->orders;
  size_t reordered = pending->count = 0, start = orders->count;
  for (size_t i = 0; i < count; i++) {
    if (!values[i].reordered || !find_places(encoder, &values[i]))
      continue;
    reordered++;
    if (count > 1)
      dun_put_number(pending, i);
    dun_put_number(pending, (uint64_t)encoder->places.count << 1);
    for (size_t k = 0; k < encoder->places.count; k++)
      dun_put_number(pending, encoder->places.items[k]);
  }
  if (!reordered)
    return;
  if (count > 1)
    dun_put_number(orders, reordered);
  dun_put_text(orders, dun_buffer_text(pending));
  encoder->writer->ops.items[values->gap.mask] |= HAS_USE_ORDERS;
  DUN_PUSH(&encoder->splices, (Splice){values->gap.offset, start, orders->count - start});
}

// For the values from the number `first` on, whose uses have all been written.
static void encode_region_orders(Encoder *encoder, size_t first) {
  const Value *values = encoder->values.items;
  for (size_t i = first; i < encoder->values.count; i++) {
    if (!values[i].reordered)
      continue;
    const DunValue *value = values[i].value;
    size_t count = dun_definer(value) ? dun_result_count(dun_definer(value))
                                      : dun_argument_count(dun_value_block(value));
    i -= dun_value_index(value);
    encode_use_orders(encoder, &values[i], count);
    i += count - 1;
  }
}

static int compare_splices(const void *a, const void *b) {
  size_t left = ((const Splice *)a)->offset, right = ((const Splice *)b)->offset;
  return (left > right) - (left < right);
}

// From the end, so that each byte moves once.
static void splice_orders(Encoder *encoder) {
  DunBuffer *ops = &encoder->writer->ops;
  size_t end = ops->count, shift = encoder->orders.count;
  if (!shift)
    return;
  DUN_RESERVE(ops, shift);
  ops->count += shift;
  qsort(encoder->splices.items, encoder->splices.count, sizeof(Splice), compare_splices);
  while (encoder->splices.count) {
    Splice splice = DUN_POP(&encoder->splices);
    char *at = ops->items + splice.offset;
    memmove(at + shift, at, end - splice.offset);
    shift -= splice.size;
    memcpy(at + shift, encoder->orders.items + splice.start, splice.size);
    end = splice.offset;
  }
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

static size_t operand_number(Encoder *encoder, const DunUse *use) {
  Value *value = find_value(encoder, use->value);
  if (!value) {
    if (!encoder->writer->failed)
      dun_op_error(dun_user(use), "uses a value from outside what is written as bytecode");
    encoder->writer->failed = true;
    return 0;
  }
  if (DUN_UNLIKELY(use->next != value->latest)) {
    dun_map_set(&encoder->earlier, use, value->latest);
    value->reordered = true;
  }
  value->latest = use;
  return (size_t)(value - encoder->values.items) - encoder->first_value;
}

// All but the regions. Returns where the use orders of its results would go.
static Gap put_op(Encoder *encoder, const DunOp *op) {
  enum { OTHER_NUMBERS = 8 };
  DunWriter *writer = encoder->writer;
  size_t results = dun_result_count(op), operands = dun_operand_count(op);
  size_t successors = dun_successor_count(op);
  bool apart = writer->version >= WITH_PROPERTIES;
  DunAttr attributes =
      apart ? dun_discardable_attrs(op) : dun_attributes_with_properties(writer, op);
  bool properties = apart && dun_properties(op).count &&
                    (!dun_has_trait(op, DUN_UNREGISTERED) || dun_property(op, 0));

  char *at = dun_room_for_numbers(&writer->ops, OTHER_NUMBERS + results + operands + successors);
  at = dun_store_number(at, name_number(writer, op->info));
  size_t mask = (size_t)(at - writer->ops.items);
  *at++ = (char)((attributes ? HAS_ATTRIBUTES : 0) | (properties ? HAS_PROPERTIES : 0) |
                 (results ? HAS_RESULTS : 0) | (operands ? HAS_OPERANDS : 0) |
                 (successors ? HAS_SUCCESSORS : 0) | (dun_region_count(op) ? HAS_REGIONS : 0));
  at = dun_store_number(at, dun_location_number(writer, dun_op_loc(op)));
  at = attributes ? dun_store_number(at, dun_attribute_number(writer, attributes)) : at;
  at = properties ? dun_store_number(at, dun_properties_number(writer, op)) : at;
  at = results ? dun_store_number(at, results) : at;
  for (size_t i = 0; i < results; i++)
    at = dun_store_number(at, dun_type_number(writer, dun_result_type(op, i)));
  at = operands ? dun_store_number(at, operands) : at;
  for (size_t i = 0; i < operands; i++)
    at = dun_store_number(at, operand_number(encoder, dun_operand_use(op, i)));
  at = successors ? dun_store_number(at, successors) : at;
  for (size_t i = 0; i < successors; i++)
    at = dun_store_number(at, dun_block_index(dun_successor(op, i)));
  writer->ops.count = (size_t)(at - writer->ops.items);
  return (Gap){mask, writer->ops.count};
}

// ---- Blocks and regions ----

static Gap put_arguments(Encoder *encoder, const DunBlock *block) {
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
  if (writer->version >= WITH_USE_ORDERS)
    dun_put_char(&writer->ops, 0);
  return (Gap){writer->ops.count - 1, writer->ops.count};
}

static void put_regions(Encoder *encoder, const DunOp *op);

// Numbering a region steps over all that its ops hold, so it outruns the prefetching of a walk.
static inline void prefetch_far_ahead(const DunOp *op) {
  enum { AHEAD = 32 << 10, LINE = 64 };
  for (size_t offset = AHEAD; offset < AHEAD + 6 * LINE; offset += LINE)
    __builtin_prefetch((const char *)op + offset, 0, 2);
}

// `number` is the place of its first value on the stack. Returns the one after its last.
static size_t put_block(Encoder *encoder, const DunBlock *block, size_t number) {
  uint64_t count = 0;
  DUN_EACH_OP (op, block)
    count++;
  put(encoder, count << 1 | (dun_argument_count(block) != 0));
  if (dun_argument_count(block))
    encoder->values.items[number].gap = put_arguments(encoder, block);
  number += dun_argument_count(block);
  DUN_EACH_OP (op, block) {
    prefetch_far_ahead(op);
    Gap gap = put_op(encoder, op);
    if (dun_result_count(op))
      encoder->values.items[number].gap = gap;
    number += dun_result_count(op);
    if (dun_region_count(op))
      put_regions(encoder, op);
  }
  return number;
}

static void put_region(Encoder *encoder, const DunRegion *region) {
  size_t first = encoder->values.count, number = first;
  put(encoder, dun_block_count(region));
  if (!dun_block_count(region))
    return;
  DUN_EACH_BLOCK (block, region) {
    for (size_t i = 0; i < dun_argument_count(block); i++)
      push_value(encoder, dun_argument(block, i));
    DUN_EACH_OP (op, block)
      for (size_t i = 0; i < dun_result_count(op); i++)
        push_value(encoder, dun_result(op, i));
  }
  put(encoder, encoder->values.count - first);
  DUN_EACH_BLOCK (block, region)
    number = put_block(encoder, block, number);
  if (encoder->writer->version >= WITH_USE_ORDERS)
    encode_region_orders(encoder, first);
  pop_values(encoder, first);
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

static void descend(Encoder *encoder, const DunOp *op, bool isolated) {
  size_t outer_first = encoder->first_value;
  if (isolated)
    encoder->first_value = encoder->values.count;
  dun_descend(++encoder->depth, put_each_region, &(Holder){encoder, op});
  encoder->depth--;
  encoder->first_value = outer_first;
}

// The size of a section takes a fixed room, so that it can be filled in afterwards.
static void put_section(Encoder *encoder, const DunOp *op) {
  enum { SIZE_ROOM = 5 };
  DunBuffer *out = &encoder->writer->ops;
  dun_put_bytes(out, (char[1 + SIZE_ROOM]){IR_SECTION}, 1 + SIZE_ROOM);
  size_t start = out->count, orders = encoder->orders.count;
  descend(encoder, op, true);
  uint64_t size =
      dun_encoded_number(out->count - start + encoder->orders.count - orders, SIZE_ROOM);
  memcpy(out->items + start - SIZE_ROOM, &size, SIZE_ROOM);
}

static void put_regions(Encoder *encoder, const DunOp *op) {
  bool isolated = dun_has_trait(op, DUN_ISOLATED) || !encoder->depth;
  put(encoder, (uint64_t)dun_region_count(op) << 1 | isolated);
  if (isolated && encoder->writer->version >= WITH_NESTED_SECTIONS)
    put_section(encoder, op);
  else
    descend(encoder, op, isolated);
}

bool dun_encode_ops(DunWriter *writer, const DunOp *root) {
  if (dun_successor_count(root))
    return dun_op_error(root, "branches out of what is written as bytecode");
  Encoder encoder = {writer};
  put(&encoder, 1 << 1); // a block of one op
  put_op(&encoder, root);
  if (dun_region_count(root))
    put_regions(&encoder, root);
  splice_orders(&encoder);
  dun_free(encoder.values.items);
  dun_free(encoder.buckets);
  dun_map_free(&encoder.earlier);
  dun_free(encoder.orders.items);
  dun_free(encoder.pending.items);
  dun_free(encoder.splices.items);
  dun_free(encoder.places.items);
  return !writer->failed;
}
