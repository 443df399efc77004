// memref.alloc, alloca, realloc and dealloc.
#include "dialects/memref/common.h"

#include "dunlin/dialects/ub.h"
#include "dunlin/ir/affine.h"
#include "dunlin/ir/slots.h"

// ---- memref.alloc and memref.alloca ----

static size_t layout_symbol_count(DunAttr layout) {
  if (dun_has_kind(layout, DUN_ATTR_STRIDED))
    return dun_count_dynamic(dun_i64_array(layout));
  return dun_has_kind(layout, DUN_ATTR_AFFINE_MAP) ? dun_symbol_count(layout) : 0;
}

static bool verify_alloc(const DunOp *op) {
  size_t needed = layout_symbol_count(dun_memref_layout(dun_result_type(op, 0)));
  size_t given = dun_operand_group(op, DUN_MEMREF_ALLOC_SYMBOLS).count;
  if (!dun_verify_dynamic_sizes(op, DUN_MEMREF_ALLOC_SIZES))
    return false;
  return given == needed ||
         dun_op_error(op, "needs an operand for each of its layout's %zu symbols, but has %zu",
                      needed, given);
}

static bool verify_alloca(const DunOp *op) {
  if (!dun_ancestor_with(op, DUN_ALLOCATION_SCOPE))
    return dun_op_error(op, "must be inside a function or another allocation scope");
  return verify_alloc(op);
}

static bool is_constant_size(const DunValue *value, int64_t *size) {
  return dun_constant_int(value, size) && *size >= 0;
}

bool dun_fold_constant_sizes(DunRewriter *rewriter, DunOp *op, size_t group) {
  DunSpan sizes = dun_operand_group(op, group);
  size_t next = 0;
  int64_t size = 0;
  while (next < sizes.count && !is_constant_size(dun_operand(op, sizes.first + next), &size))
    next++;
  if (next == sizes.count)
    return false;

  DunType type = dun_result_type(op, 0);
  DunIntVector shape = {0};
  DunValueVector left = {0};
  next = sizes.first;
  for (size_t i = 0; i < dun_rank(type); i++) {
    DUN_PUSH(&shape, dun_shape(type).items[i]);
    if (shape.items[i] != DUN_DYNAMIC)
      continue;
    DunValue *value = dun_operand(op, next++);
    if (is_constant_size(value, &size))
      shape.items[i] = size;
    else
      DUN_PUSH(&left, value);
  }
  DunOp *copy = dun_op_clone(op, NULL);
  dun_op_set_discardable_attrs(copy, NULL);
  dun_op_splice_group(copy, group, dun_span(0, sizes.count), DUN_VALUES_OF(left));
  dun_value_set_type(dun_result(copy, 0), dun_memref_like(type, dun_ints(shape.items, shape.count),
                                                          dun_memref_layout(type)));
  dun_free(shape.items);
  dun_free(left.items);
  return dun_replace_through_cast(rewriter, op, dun_result(dun_insert(rewriter, copy), 0));
}

static bool fold_sizes(DunRewriter *rewriter, DunOp *op) {
  return dun_fold_constant_sizes(rewriter, op, DUN_MEMREF_ALLOC_SIZES);
}

static bool erase_if_never_read(DunRewriter *rewriter, DunOp *op) {
  DunValue *memref = dun_result(op, 0);
  DUN_EACH_USE (use, memref) {
    bool written = dun_is(dun_user(use), &dun_memref_store) &&
                   dun_operand_index(use) == DUN_MEMREF_STORE_MEMREF;
    if (!written && !dun_is(dun_user(use), &dun_memref_dealloc))
      return false;
  }
  // A reallocation still has to free its source.
  if (dun_is(op, &dun_memref_realloc))
    DUN_BUILD(rewriter, &dun_memref_dealloc, .operands = DUN_VALUES(dun_operand(op, 0)));
  while (dun_is_used(memref))
    dun_erase(rewriter, dun_user(dun_first_use(memref)));
  dun_erase(rewriter, op);
  return true;
}

static bool run_alloc(DunRun *run, const DunOp *op) {
  return dun_run_allocate(run, 0, dun_property(op, DUN_MEMREF_ALLOC_ALIGNMENT));
}

static const DunGroup alloc_operands[] = {{"dynamicSizes", &dun_index, DUN_VARIADIC},
                                          {"symbolOperands", &dun_index, DUN_VARIADIC},
                                          {NULL}};
static const DunProperty alloc_properties[] = {{"alignment", &dun_alignment_property, DUN_OPTIONAL},
                                               {NULL}};
static const char alloc_syntax[] = "($dynamicSizes){[$symbolOperands]}$attrs : $type(memref)";

const DunOpDef dun_memref_alloc = {
    .name = "memref.alloc",
    .summary = "Allocates on the heap",
    .operands = alloc_operands,
    .results =
        DUN_GROUPS({"memref", &dun_ranked_memref, .effects = DUN_ALLOCATES, .hint = "alloc"}),
    .properties = alloc_properties,
    .syntax = alloc_syntax,
    .verify = verify_alloc,
    .patterns = DUN_PATTERNS(
        {"memref-alloc-constant-sizes", "Moves constant sizes into the type", fold_sizes},
        {"memref-alloc-never-read", "Erases memory that is only written and freed",
         erase_if_never_read}),
    .interfaces = DUN_IMPLEMENTS({&dun_meaning_interface, &(const DunMeaning){.run = run_alloc}}),
};

static DunType element_type(const DunOp *op) { return dun_element_type(dun_result_type(op, 0)); }

static DunValue *build_element(DunRewriter *rewriter, const DunOp *op) {
  DunType type = dun_memref_type(dun_ints(NULL, 0), element_type(op), NULL,
                                 dun_memref_space(dun_result_type(op, 0)));
  DunValue *element = dun_build_allocation(rewriter, &dun_memref_alloca, type, DUN_NO_VALUES);
  dun_set_property(rewriter, dun_definer(element), DUN_MEMREF_ALLOC_ALIGNMENT,
                   dun_property(op, DUN_MEMREF_ALLOC_ALIGNMENT));
  return element;
}

static const DunSlot slot = {element_type, dun_build_poison, build_element};

const DunOpDef dun_memref_alloca = {
    .name = "memref.alloca",
    .summary = "Allocates on the stack, until the closest allocation scope ends",
    .operands = alloc_operands,
    .results =
        DUN_GROUPS({"memref", &dun_ranked_memref, .effects = DUN_ALLOCATES, .hint = "alloca"}),
    .properties = alloc_properties,
    .traits = DUN_STACK_ALLOCATION,
    .syntax = alloc_syntax,
    .verify = verify_alloca,
    .patterns = DUN_PATTERNS(
        {"memref-alloca-constant-sizes", "Moves constant sizes into the type", fold_sizes},
        {"memref-alloca-never-read", "Erases memory that is only written", erase_if_never_read}),
    .interfaces = DUN_IMPLEMENTS({&dun_meaning_interface, &(const DunMeaning){.run = run_alloc}},
                                 {&dun_slot_interface, &slot}),
};

DunValue *dun_build_allocation(DunRewriter *rewriter, const DunOpDef *def, DunType type,
                               DunValues sizes) {
  int32_t segments[] = {(int32_t)sizes.count, 0};
  return DUN_BUILD_VALUE(rewriter, def, .operands = sizes, .types = DUN_TERMS(type),
                         .segments = segments);
}

// ---- memref.realloc ----

static bool is_row(DunType type) { return type->kind == DUN_TYPE_MEMREF && dun_rank(type) == 1; }
static const DunConstraint row = {"a memref of rank 1", is_row};

static bool verify_realloc(const DunOp *op) {
  DunType source = dun_operand_type(op, 0), result = dun_result_type(op, 0);
  return dun_verify_plain_layout(op, source) && dun_verify_plain_layout(op, result) &&
         dun_verify_same_space(op, source, result) && dun_verify_same_element(op, source, result) &&
         dun_verify_dynamic_sizes(op, DUN_MEMREF_REALLOC_SIZE);
}

static bool run_realloc(DunRun *run, const DunOp *op) {
  if (!dun_run_allocate(run, 1, dun_property(op, DUN_MEMREF_ALLOC_ALIGNMENT)))
    return false;
  const DunMemref *from = dun_input_memref(run, 0), *to = dun_memref_in(dun_output(run, 0));
  int64_t kept = DUN_MIN(dun_axes(from)->size, dun_axes(to)->size);
  return dun_copy_run(run, to, 0, from, from->offset, kept) && dun_run_free(run, from);
}

const DunOpDef dun_memref_realloc = {
    .name = "memref.realloc",
    .summary = "Moves a heap buffer's elements to one of another size, and frees it",
    .operands = DUN_GROUPS({"source", &row, .effects = DUN_READS | DUN_FREES},
                           {"dynamicResultSize", &dun_index, DUN_OPTIONAL}),
    .results = DUN_GROUPS({"result", &row, .effects = DUN_ALLOCATES | DUN_WRITES}),
    .properties = alloc_properties,
    .syntax = " $source{($dynamicResultSize)}$attrs : $type(source) to $type(result)",
    .verify = verify_realloc,
    .patterns = DUN_PATTERNS({"memref-realloc-never-read",
                              "Just frees the source if the result is only written and freed",
                              erase_if_never_read}),
    .interfaces = DUN_IMPLEMENTS({&dun_meaning_interface, &(const DunMeaning){.run = run_realloc}}),
};

// ---- memref.dealloc ----

static bool run_dealloc(DunRun *run, const DunOp *op) {
  return dun_run_free(run, dun_input_memref(run, 0));
}

const DunOpDef dun_memref_dealloc = {
    .name = "memref.dealloc",
    .summary = "Frees what memref.alloc gave",
    .operands = DUN_GROUPS({"memref", &dun_any_memref, .effects = DUN_FREES}),
    .syntax = " $memref$attrs : $type(memref)",
    .fold = dun_fold_operand_casts,
    .interfaces = DUN_IMPLEMENTS({&dun_meaning_interface, &(const DunMeaning){.run = run_dealloc}}),
};
