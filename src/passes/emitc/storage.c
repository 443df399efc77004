// Converting the ops that make and free memory on the stack and on the heap.
#include "dunlin/dialects/builtin.h"
#include "dunlin/dialects/memref.h"
#include "passes/emitc/lowering.h"

enum { PUNNED_ALIGNMENT = 16 }; // of bytes that may be viewed as anything

DunType dun_gen_element_type(DunConversion *conversion, DunType memref) {
  return dun_child(dun_converted_types(conversion, memref, NULL).items[0], 0);
}

int64_t dun_gen_alignment(DunConversion *conversion, DunAttr stated, DunType memref) {
  bool may_be_viewed = dun_lowering(conversion)->puns && dun_is_int(dun_element_type(memref), 8);
  return DUN_MAX(stated ? dun_int_value(stated) : 0, may_be_viewed ? PUNNED_ALIGNMENT : 0);
}

void dun_gen_align(DunOp *op, int64_t alignment) {
  if (alignment == 0)
    return;
  DunBuffer text = {0};
  dun_put_format(&text, "DUNLIN_ALIGNED(%lld)", (long long)alignment);
  dun_gen_hint(op, DUN_EMITC_PREFIX, dun_string_attr(dun_op_context(op), dun_buffer_text(&text)));
  dun_free(text.items);
}

DunValue *dun_gen_pointer(DunConversion *conversion, DunValue *storage) {
  DunType type = dun_type_of(storage);
  if (!dun_emitc_is_array(type))
    return dun_gen_address(conversion, storage);
  return dun_gen_cast(conversion, storage, dun_emitc_pointer_to(dun_element_type(type)));
}

// ---- Sizes ----

// The layout of a new memref, with no base yet. Where the type leaves strides or the offset open,
// they are those of a plain array.
static DunLayout fresh_layout(DunConversion *conversion, const DunOp *op, size_t first_size) {
  DunType type = dun_result_type(op, 0);
  size_t rank = dun_rank(type);
  DunLayout layout = {NULL, dun_gen_index(conversion, 0), rank, dun_value_room(conversion, rank)};
  for (size_t i = 0; i < rank; i++)
    layout.sizes[i] = dun_shape(type).items[i] == DUN_DYNAMIC
                          ? dun_converted_one(conversion, dun_operand(op, first_size++))
                          : dun_gen_index(conversion, dun_shape(type).items[i]);
  if (!dun_has_strides(type))
    return layout;
  const int64_t *stated = dun_stated_layout(conversion, type).items;
  const int64_t offset = stated[0], *strides = stated + 1 + rank;
  layout.strides = dun_gen_strides(conversion, &layout);
  for (size_t i = 0; i < rank; i++)
    if (strides[i] != DUN_DYNAMIC)
      layout.strides[i] = dun_gen_index(conversion, strides[i]);
  if (offset != DUN_DYNAMIC)
    layout.offset = dun_gen_index(conversion, offset);
  return layout;
}

// How many elements reach from the base to the last one.
static DunValue *extent_of(DunConversion *conversion, const DunLayout *layout) {
  if (!layout->strides)
    return dun_gen_element_count(conversion, layout);
  DunValue **last = dun_value_room(conversion, layout->rank), *one = dun_gen_index(conversion, 1);
  for (size_t i = 0; i < layout->rank; i++) {
    DunValue *size = layout->sizes[i];
    size = dun_gen_choose(conversion, dun_gen_compare(conversion, DUN_C_LT, size, one), one, size);
    last[i] = dun_gen_exact(conversion, &dun_emitc_sub, size, one);
  }
  return dun_gen_exact(conversion, &dun_emitc_add,
                       dun_gen_position(conversion, layout, dun_values(last, layout->rank)), one);
}

static const char *allocation_obstacle(DunConversion *conversion, const DunOp *op) {
  DunType type = dun_result_type(op, 0);
  if (dun_has_static_shape(type) && dun_element_count(type) == DUN_DYNAMIC)
    return "it has too many elements";
  DunInts numbers = dun_stated_layout(conversion, type);
  for (size_t i = 0; i < numbers.count; i++)
    if (numbers.items[i] < 0 && numbers.items[i] != DUN_DYNAMIC)
      return "its layout reaches below its start";
  return NULL;
}

// ---- The heap ----

static DunValue *allocate(DunConversion *conversion, const DunOp *op, DunValue *count) {
  DunType element = dun_gen_element_type(conversion, dun_result_type(op, 0));
  DunAttr alignment = dun_property(op, DUN_MEMREF_ALLOC_ALIGNMENT);
  DunValue *arguments[] = {count, dun_gen_size_of(conversion, element),
                           alignment ? dun_gen_index(conversion, dun_int_value(alignment)) : NULL};
  DunValue *memory =
      dun_gen_call(conversion, alignment ? "dunlin_allocate_aligned" : "dunlin_allocate",
                   dun_gen_void_pointer(conversion), dun_values(arguments, alignment ? 3 : 2));
  return dun_gen_cast(conversion, memory, dun_emitc_pointer_to(element));
}

static void release(DunConversion *conversion, DunValue *base) {
  dun_gen_call(conversion, dun_lowering(conversion)->options->bare_metal ? "dunlin_free" : "free",
               NULL, DUN_VALUES(base));
}

static void convert_alloc(DunConversion *conversion, DunOp *op) {
  DunLayout layout = fresh_layout(conversion, op, 0);
  layout.base = allocate(conversion, op, extent_of(conversion, &layout));
  dun_gen_convert_layout(conversion, dun_result(op, 0), &layout);
}

static void convert_realloc(DunConversion *conversion, DunOp *op) {
  DunLayout old = dun_gen_layout(conversion, dun_operand(op, DUN_MEMREF_REALLOC_SOURCE));
  DunLayout layout = fresh_layout(conversion, op, DUN_MEMREF_REALLOC_SIZE);
  layout.base = allocate(conversion, op, layout.sizes[0]);
  DunValue *grows = dun_gen_compare(conversion, DUN_C_LT, old.sizes[0], layout.sizes[0]);
  dun_gen_copy(conversion, layout.base, old.base,
               dun_gen_choose(conversion, grows, old.sizes[0], layout.sizes[0]));
  release(conversion, old.base);
  dun_gen_convert_layout(conversion, dun_result(op, 0), &layout);
}

static void convert_dealloc(DunConversion *conversion, DunOp *op) {
  release(conversion, dun_gen_layout_as(conversion, dun_operand(op, 0), 0).base);
}

// ---- The stack ----
// A C variable ends with its block, but a memref.alloca lasts until its allocation scope ends. So
// one that may be used later, or has no fixed size, is put on the heap, in a list for its function.

static bool lets_escape(const DunLowering *lowering, const DunUse *use) {
  const DunOp *user = dun_user(use);
  const DunAccess *access = dun_op_methods(user, &dun_access_interface);
  if (access)
    return access->stored == (int)dun_operand_index(use);
  if (dun_op_methods(user, &dun_call_interface))
    return lowering->stores_pointers || dun_emitc_hint(user, DUN_SPAWN_HINT);
  return dun_has_trait(user, DUN_TERMINATOR) || dun_region_count(user) ||
         !dun_has_trait(user, DUN_KNOWN_EFFECTS) ||
         dun_is(user, &dun_builtin_unrealized_conversion_cast) ||
         dun_is(user, &dun_memref_extract_aligned_pointer_as_index);
}

static void note_escape(DunLowering *lowering, DunValueVector *waiting, DunValue *value) {
  if (dun_is_memref(dun_type_of(value)) && dun_map_add(&lowering->escaping, value))
    DUN_PUSH(waiting, value);
}

// A memref that an op gives may be any that it was given.
void dun_find_escapes(DunLowering *lowering) {
  DunValueVector waiting = {0};
  DUN_EACH_NESTED (op, lowering->module)
    for (size_t i = 0; i < dun_operand_count(op); i++)
      if (dun_is_memref(dun_operand_type(op, i)) && lets_escape(lowering, dun_operand_use(op, i)))
        note_escape(lowering, &waiting, dun_operand(op, i));
  DunMap followed = {0};
  while (waiting.count) {
    const DunOp *op = dun_definer(DUN_POP(&waiting));
    if (op && dun_map_add(&followed, op))
      for (size_t i = 0; i < dun_operand_count(op); i++)
        note_escape(lowering, &waiting, dun_operand(op, i));
  }
  dun_map_free(&followed);
  dun_free(waiting.items);
}

static bool outlives_block(DunConversion *conversion, const DunOp *alloca, const DunOp *parent) {
  return !dun_is(parent, &dun_memref_alloca_scope) &&
         !(dun_op_methods(parent, &dun_function_interface) &&
           dun_op_block(alloca) == conversion->home) &&
         dun_map_find(&dun_lowering(conversion)->escaping, dun_result(alloca, 0));
}

bool dun_needs_frame(DunConversion *conversion, const DunOp *alloca) {
  return !dun_has_static_shape(dun_result_type(alloca, 0)) ||
         outlives_block(conversion, alloca, dun_parent(alloca));
}

// Whether an op runs at most once in each call of its function.
static bool runs_once(DunConversion *conversion, const DunOp *op) {
  for (; dun_op_block(op) != conversion->home; op = dun_parent(op))
    if (dun_block_count(dun_op_region(op)) > 1 ||
        !(dun_is(dun_parent(op), &dun_emitc_if) || dun_is(dun_parent(op), &dun_emitc_switch) ||
          dun_is(dun_parent(op), &dun_emitc_block)))
      return false;
  return true;
}

static DunValue *frame_of_function(DunConversion *conversion) {
  DunValueVector *frames = &dun_lowering(conversion)->frames;
  if (frames->count && dun_value_block(DUN_LAST(frames)) == conversion->home)
    return DUN_LAST(frames);
  DunRewriter place = conversion->rewriter;
  dun_insert_at_start(&conversion->rewriter, conversion->home);
  conversion->rewriter.loc = dun_gen_named(conversion, "frame");
  DunType type = dun_emitc_pointer_to(dun_gen_named_type(conversion, "dunlin_frame"));
  DunValue *frame =
      dun_gen_variable(conversion, type, dun_emitc_text_attr(type->context, dun_text("NULL")));
  conversion->rewriter = place;
  DUN_PUSH(frames, frame);
  return frame;
}

// If nothing uses the memory after its block, the op's next run may free it: it then has a site.
static DunValue *allocate_in_frame(DunConversion *conversion, DunType element, DunValue *count,
                                   int64_t alignment, bool outlives) {
  DunValue *arguments[5];
  arguments[0] = dun_gen_address(conversion, frame_of_function(conversion));
  arguments[1] = dun_gen_index(conversion, outlives ? 0 : ++dun_lowering(conversion)->frame_sites);
  arguments[2] = count;
  arguments[3] = dun_gen_size_of(conversion, element);
  arguments[4] = dun_gen_index(conversion, DUN_MAX(alignment, PUNNED_ALIGNMENT));
  DunValue *memory = dun_gen_call(conversion, DUN_FRAME_ALLOCATE, dun_gen_void_pointer(conversion),
                                  dun_values(arguments, 5));
  return dun_gen_cast(conversion, memory, dun_emitc_pointer_to(element));
}

static void convert_alloca(DunConversion *conversion, DunOp *op) {
  DunType type = dun_result_type(op, 0), element = dun_gen_element_type(conversion, type);
  int64_t alignment =
      dun_gen_alignment(conversion, dun_property(op, DUN_MEMREF_ALLOC_ALIGNMENT), type);
  DunLayout layout = fresh_layout(conversion, op, 0);
  DunValue *extent = extent_of(conversion, &layout);
  bool outlives = outlives_block(conversion, op, conversion->owner);
  int64_t count = 0;
  if (!dun_gen_is_constant(conversion, extent, &count) ||
      (outlives && !runs_once(conversion, op))) {
    layout.base = allocate_in_frame(conversion, element, extent, alignment, outlives);
  } else {
    // In an entry block, a variable stays in scope however the branches below it are rearranged.
    if (outlives)
      dun_insert_at_start(&conversion->rewriter, conversion->home);
    else if (dun_previous_block(dun_op_block(op)))
      dun_insert_at_start(&conversion->rewriter, dun_entry_block(dun_op_region(op)));
    // Compilers warn of a scalar that may be read before it is written, even if that is harmless.
    DunAttr zero = count <= 1 && dun_is_scalar(element)
                       ? dun_scalar_attr(element, (const DunWord[]){0})
                       : NULL;
    DunValue *storage = dun_gen_variable(
        conversion, count > 1 ? dun_emitc_array_of(DUN_INTS(count), element) : element, zero);
    dun_gen_align(dun_definer(storage), alignment);
    dun_work_at(&conversion->rewriter, op);
    layout.base = dun_gen_pointer(conversion, storage);
  }
  dun_gen_convert_layout(conversion, dun_result(op, 0), &layout);
}

void dun_release_frames(DunLowering *lowering) {
  DunConversion *conversion = &lowering->conversion;
  for (size_t i = 0; i < lowering->frames.count; i++) {
    DunValue *frame = lowering->frames.items[i];
    const DunOp *function = dun_parent(dun_definer(frame));
    DUN_EACH_NESTED (op, function) {
      if (!dun_returns_from(op, function))
        continue;
      dun_work_at(&conversion->rewriter, op);
      dun_gen_call(conversion, "dunlin_frame_release", NULL,
                   DUN_VALUES(dun_gen_load(conversion, frame)));
    }
  }
}

const DunEmitCRule dun_storage_rules[] = {
    {&dun_memref_alloc, {convert_alloc, allocation_obstacle}},
    {&dun_memref_alloca, {convert_alloca, allocation_obstacle}},
    {&dun_memref_realloc, {convert_realloc}},
    {&dun_memref_dealloc, {convert_dealloc}},
    {NULL},
};
