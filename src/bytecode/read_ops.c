// Builds the ops, blocks and regions of a bytecode file.
//
// A value's number counts from the closest isolated op, through the regions around it. Ops are made
// in the order of the file, so each value's uses come out last first, which is the order that the
// file's use orders start from.
//
// The regions of an isolated op are a section of the file. The first pass sets the smaller of those
// aside, and threads then read them.
#include "bytecode/reader.h"
#include "dunlin/text/parser.h"

typedef struct UseOrder {
  DunValue *value;
  size_t index; // of the value, until that has been made
  DunCursor bytes;
} UseOrder;

typedef struct Body {
  DunOp *op;
  DunCursor section;
  size_t depth;
} Body;

typedef struct Builder {
  DunReader *reader;
  DUN_VECTOR(Body) aside;
  size_t largest_aside; // in bytes; 0 in a thread, which sets nothing aside
  // The values of the regions that are open: NULL or a placeholder until they are defined.
  DunValueVector values;
  size_t first_value; // the one that has the number 0
  DunBlockVector blocks;
  size_t unclaimed; // how many more values, blocks and regions the file has the bytes for
  size_t depth;
  DUN_VECTOR(UseOrder) orders;
  DunMap ordered; // the values that a region has given an order
  // The parts of the op being read.
  DunValueVector operands;
  DunTermVector types;
  DunBlockVector successors;
  DUN_VECTOR(DunUse *) uses;
  DUN_VECTOR(size_t) places;
} Builder;

// Where the values and blocks of the region being read lie among the builder's.
typedef struct Scope {
  size_t next_value, end_value;
  size_t first_block, block_count;
} Scope;

static size_t claim(Builder *builder, DunCursor *in, uint64_t count) {
  if (count > builder->unclaimed)
    return dun_damaged(in, "it announces more values, blocks or regions than it has room for");
  builder->unclaimed -= count;
  return (size_t)count;
}

// ---- Values and their uses ----

static void collect_uses(Builder *builder, const DunValue *value) {
  builder->uses.count = 0;
  DUN_EACH_USE (use, value)
    DUN_PUSH(&builder->uses, use);
}

// Makes `uses`, in that order, the first uses of a value.
static void link_uses(DunUse *const *uses, size_t count, DunValue *value) {
  while (count--) {
    dun_use_set(uses[count], NULL);
    dun_use_set(uses[count], value);
  }
}

static inline void define(Builder *builder, DunCursor *in, Scope *scope, DunValue *value) {
  if (scope->next_value == scope->end_value) {
    if (builder->depth) // the results of a top-level op have no numbers
      dun_damaged(in, "a region has more values than it announced");
    return;
  }
  DunValue **slot = &builder->values.items[scope->next_value++];
  if (DUN_UNLIKELY(*slot)) {
    collect_uses(builder, *slot);
    link_uses(builder->uses.items, builder->uses.count, value);
    dun_placeholder_destroy(*slot);
  }
  *slot = value;
}

static inline DunValue *read_operand(Builder *builder, DunCursor *in) {
  uint64_t index = dun_read_number(in);
  if (!dun_check_index(in, index, builder->values.count - builder->first_value, "value"))
    return NULL;
  DunValue **slot = &builder->values.items[builder->first_value + index];
  if (DUN_UNLIKELY(!*slot))
    *slot = dun_placeholder_create(dun_none_type(builder->reader->context), dun_unknown_loc());
  return *slot;
}

// Notes where the use orders of an op's results or a block's arguments are. They are applied at the
// end of the region, when all the uses exist.
static void find_use_orders(Builder *builder, DunCursor *in, size_t values) {
  for (size_t count = values > 1 ? dun_read_count(in) : 1; count; count--) {
    uint64_t index = values > 1 ? dun_read_number(in) : 0;
    if (!dun_check_index(in, index, values, "value"))
      return;
    DUN_PUSH(&builder->orders, (UseOrder){.index = (size_t)index, .bytes = *in});
    for (size_t left = dun_check_count(in, dun_read_number(in) >> 1); left; left--)
      dun_read_number(in);
  }
}

// The order says where each use goes: for all of them, or as pairs of a place and a use that moves.
static void apply_use_order(Builder *builder, UseOrder order) {
  DunCursor *in = &order.bytes;
  uint64_t header = dun_read_number(in);
  bool in_pairs = header & 1;
  collect_uses(builder, order.value);
  size_t count = builder->uses.count;
  DUN_RESERVE(&builder->places, count + 1);
  DUN_RESERVE(&builder->uses, count + 1);
  size_t *places = builder->places.items;
  DunUse **sorted = memset(builder->uses.items + count, 0, count * sizeof *sorted);
  for (size_t i = 0; i < count; i++)
    places[i] = i;
  for (size_t i = 0; i < header >> (1 + in_pairs); i++) {
    uint64_t place = dun_read_number(in), use = in_pairs ? dun_read_number(in) : i;
    if (dun_check_index(in, DUN_MAX(place, use), count, "use"))
      places[use] = (size_t)place;
  }
  for (size_t i = 0; i < count; i++) {
    if (sorted[places[i]])
      dun_damaged(in, "a use order gives two uses one place");
    sorted[places[i]] = builder->uses.items[i];
  }
  if (!builder->reader->failed)
    link_uses(sorted, count, order.value);
}

static void apply_use_orders(Builder *builder, size_t first) {
  for (size_t i = first; i < builder->orders.count && !builder->reader->failed; i++)
    if (dun_map_add(&builder->ordered, builder->orders.items[i].value))
      apply_use_order(builder, builder->orders.items[i]);
  if (builder->orders.count > first)
    dun_map_clear(&builder->ordered);
  builder->orders.count = first;
}

// ---- Ops ----

static void look_up(DunCursor *in, DunStoredName *name) {
  DunContext *context = in->reader->context;
  DunBuffer text = {0};
  dun_put_text(&text, name->dialect);
  dun_put(&text, name->rest.size ? "." : "");
  dun_put_text(&text, name->rest);
  if (!text.count || memchr(text.items, 0, text.count))
    dun_damaged(in, "an op's name is empty or holds a NUL");
  const DunOpInfo *info = dun_op_info_named(context, dun_text(dun_buffer_string(&text)));
  bool unknown = info->traits & DUN_UNREGISTERED;
  if (unknown && info->dialect && !info->dialect->partial)
    dun_unreadable(in, "the bytecode holds '%s', but the dialect '%s' has no such op", text.items,
                   info->dialect->name);
  else if (unknown && !dun_context_options(context)->allow_unregistered)
    dun_unreadable(in,
                   "the bytecode holds the unknown op '%s'; --allow-unregistered-dialect lets it "
                   "pass through",
                   text.items);
  if (!in->reader->failed)
    name->info = info;
  dun_free(text.items);
}

static inline DunStoredName *read_name(DunCursor *in) {
  uint64_t index = dun_read_number(in);
  if (!dun_check_index(in, index, in->reader->tables.names.count, "op name"))
    return NULL;
  DunStoredName *name = &in->reader->tables.names.items[index];
  if (DUN_UNLIKELY(!name->info))
    look_up(in, name);
  return in->reader->failed ? NULL : name;
}

static void read_lists(Builder *builder, DunCursor *in, const Scope *scope, unsigned has,
                       DunOpParts *parts) {
  size_t count = has & HAS_RESULTS ? dun_read_count(in) : 0;
  DUN_RESERVE(&builder->types, count);
  for (size_t i = 0; i < count; i++)
    builder->types.items[i] = dun_read_type(in);
  parts->types = dun_terms(builder->types.items, count);

  count = has & HAS_OPERANDS ? dun_read_count(in) : 0;
  DUN_RESERVE(&builder->operands, count);
  for (size_t i = 0; i < count; i++)
    builder->operands.items[i] = read_operand(builder, in);
  parts->operands = dun_values(builder->operands.items, count);

  count = has & HAS_SUCCESSORS ? dun_read_count(in) : 0;
  DUN_RESERVE(&builder->successors, count);
  for (size_t i = 0; i < count; i++) {
    uint64_t index = dun_read_number(in);
    if (dun_check_index(in, index, scope->block_count, "block"))
      builder->successors.items[i] = builder->blocks.items[scope->first_block + index];
  }
  parts->successors = builder->successors.items;
  parts->successor_count = count;
}

// Makes an op with empty regions, or returns NULL.
static DunOp *read_op(Builder *builder, DunCursor *in, Scope *scope, bool *isolated) {
  enum { MOST_REGIONS_OR_SUCCESSORS = (1 << 24) - 1 };
  DunStoredName *name = read_name(in);
  if (!name)
    return NULL;
  unsigned has = in->at != in->end ? *in->at++ : dun_read_byte(in);
  DunLoc loc = dun_read_location(in);
  DunOpParts parts; // filled in by turns, since clearing it would cost as much
  DunAttr room[DUN_MAX_PROPERTIES];
  parts.segments = NULL;
  parts.attributes =
      has & HAS_ATTRIBUTES ? dun_read_attribute_of(in, DUN_ATTR_DICTIONARY, "a dictionary") : NULL;
  parts.properties = has & HAS_PROPERTIES ? dun_read_properties(in, name) : DUN_NO_TERMS;
  if (parts.attributes)
    dun_take_inherent(name->info, &parts, room);
  read_lists(builder, in, scope, has, &parts);
  size_t order = builder->orders.count;
  if (has & HAS_USE_ORDERS)
    find_use_orders(builder, in, parts.types.count);
  uint64_t regions = has & HAS_REGIONS ? dun_read_number(in) : 0;
  *isolated = regions & 1;
  parts.region_count = claim(builder, in, regions >> 1);
  if (DUN_MAX(parts.region_count, parts.successor_count) > MOST_REGIONS_OR_SUCCESSORS)
    dun_unreadable(in, "an op has more than %d regions or successors", MOST_REGIONS_OR_SUCCESSORS);
  if (builder->reader->failed)
    return NULL;

  DunOp *op = dun_op_create(name->info, loc, &parts);
  for (size_t i = 0; i < dun_result_count(op); i++)
    define(builder, in, scope, dun_result(op, i));
  for (; order < builder->orders.count; order++)
    builder->orders.items[order].value = dun_result(op, builder->orders.items[order].index);
  return op;
}

// ---- Blocks and regions ----

static void read_arguments(Builder *builder, DunCursor *in, Scope *scope, DunBlock *block) {
  unsigned version = builder->reader->tables.version;
  unsigned flagged = version >= WITH_OPTIONAL_ARGUMENT_LOCATIONS;
  for (size_t count = dun_read_count(in); count; count--) {
    uint64_t number = dun_read_number(in);
    DunType type = dun_type_at(in, number >> flagged);
    DunLoc loc = !flagged || number & 1 ? dun_read_location(in) : dun_unknown_loc();
    if (builder->reader->failed)
      return;
    define(builder, in, scope, dun_block_add_argument(block, type, loc));
  }
  size_t order = builder->orders.count;
  if (version >= WITH_USE_ORDERS && dun_read_byte(in))
    find_use_orders(builder, in, dun_argument_count(block));
  for (; order < builder->orders.count; order++)
    builder->orders.items[order].value = dun_argument(block, builder->orders.items[order].index);
}

static void read_regions(Builder *builder, DunCursor *in, DunOp *op, bool isolated);

static void read_block(Builder *builder, DunCursor *in, Scope *scope, DunBlock *block) {
  uint64_t header = dun_read_number(in);
  if (header & 1)
    read_arguments(builder, in, scope, block);
  for (size_t count = dun_check_count(in, header >> 1); count; count--) {
    bool isolated = false;
    DunOp *op = read_op(builder, in, scope, &isolated);
    if (!op)
      return;
    dun_op_attach(op, block, NULL);
    if (dun_region_count(op))
      read_regions(builder, in, op, isolated);
  }
}

static void read_region(Builder *builder, DunCursor *in, DunRegion *region) {
  size_t blocks = claim(builder, in, dun_read_number(in));
  if (!blocks)
    return;
  size_t values = claim(builder, in, dun_read_number(in)), first = builder->values.count;
  size_t orders = builder->orders.count;
  Scope scope = {first, first + values, builder->blocks.count, blocks};
  DUN_RESERVE(&builder->values, values + 1);
  memset(builder->values.items + first, 0, values * sizeof(DunValue *));
  builder->values.count += values;
  for (size_t i = 0; i < blocks; i++) {
    DUN_PUSH(&builder->blocks, dun_block_create_in(builder->reader->context));
    dun_block_attach(DUN_LAST(&builder->blocks), region, NULL);
  }
  for (size_t i = 0; i < blocks && !builder->reader->failed; i++)
    read_block(builder, in, &scope, builder->blocks.items[scope.first_block + i]);
  for (size_t i = scope.next_value; i < scope.end_value; i++)
    if (builder->values.items[i]) {
      dun_damaged(in, "a value is used but never defined");
      dun_placeholder_destroy(builder->values.items[i]);
    }
  apply_use_orders(builder, orders);
  builder->values.count = first;
  builder->blocks.count = scope.first_block;
}

typedef struct Holder {
  Builder *builder;
  DunCursor *in;
  DunOp *op;
} Holder;

static bool read_each_region(void *data) {
  const Holder *holder = data;
  DUN_EACH_REGION (region, holder->op)
    if (!holder->builder->reader->failed)
      read_region(holder->builder, holder->in, region);
  return true;
}

static void descend(Builder *builder, DunCursor *in, DunOp *op, bool isolated) {
  size_t outer_first = builder->first_value;
  if (isolated)
    builder->first_value = builder->values.count;
  if (++builder->depth > DUN_MAX_REGION_DEPTH + 1) // text leaves out the module around it all
    dun_unreadable(in, "regions nest more than %d deep", DUN_MAX_REGION_DEPTH);
  else
    dun_descend(builder->depth, read_each_region, &(Holder){builder, in, op});
  builder->depth--;
  builder->first_value = outer_first;
}

static void read_regions(Builder *builder, DunCursor *in, DunOp *op, bool isolated) {
  if (!isolated || builder->reader->tables.version < WITH_NESTED_SECTIONS) {
    descend(builder, in, op, isolated);
    return;
  }
  DunCursor section = dun_read_nested_section(in, IR_SECTION);
  if (dun_bytes_left(&section) < builder->largest_aside)
    DUN_PUSH(&builder->aside, (Body){op, section, builder->depth});
  else
    descend(builder, &section, op, true);
}

// ---- The whole ----

static void free_builder(Builder *builder) {
  dun_free(builder->aside.items);
  dun_free(builder->values.items);
  dun_free(builder->blocks.items);
  dun_free(builder->orders.items);
  dun_free(builder->operands.items);
  dun_free(builder->types.items);
  dun_free(builder->successors.items);
  dun_free(builder->uses.items);
  dun_free(builder->places.items);
  dun_map_free(&builder->ordered);
}

typedef struct Shares {
  const Builder *first;
  size_t count;
} Shares;

static bool read_share(void *data, size_t share) {
  const Shares *shares = data;
  const Builder *first = shares->first;
  DunReader reader = {first->reader->context, first->reader->source, first->reader->tables};
  Builder builder = {&reader};
  size_t end = first->aside.count * (share + 1) / shares->count;
  for (size_t i = first->aside.count * share / shares->count; i < end && !reader.failed; i++) {
    Body body = first->aside.items[i];
    body.section.reader = &reader;
    builder.depth = body.depth;
    builder.unclaimed = dun_bytes_left(&body.section);
    descend(&builder, &body.section, body.op, true);
  }
  free_builder(&builder);
  dun_close_reader(&reader);
  return !reader.failed;
}

void dun_read_ops(DunCursor *in, DunBlock *block) {
  enum { SMALLEST_SHARE = 32 << 10, SHARES_A_THREAD = 8 };
  DunReader *reader = in->reader;
  size_t size = dun_bytes_left(in);
  Builder builder = {reader, .largest_aside = size / 4, .unclaimed = size};
  DunBlock *top = dun_block_create();
  read_block(&builder, in, &(Scope){0}, top);
  Shares shares = {&builder,
                   DUN_MIN(1 + size / SMALLEST_SHARE,
                           (size_t)SHARES_A_THREAD * dun_parallel_width(reader->context))};
  if (dun_read_end(in, "the ops"))
    reader->failed = !dun_parallel(reader->context, shares.count, read_share, &shares);
  while (!reader->failed && dun_first_op(top)) {
    DunOp *op = dun_first_op(top);
    dun_op_detach(op);
    dun_op_attach(op, block, NULL);
  }
  dun_block_destroy(top);
  free_builder(&builder);
}
