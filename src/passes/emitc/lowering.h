// What the conversions to emitc share. A DunConversion's `data` is the DunLowering.
#ifndef DUNLIN_PASSES_EMITC_LOWERING_H
#define DUNLIN_PASSES_EMITC_LOWERING_H

#include "dunlin/dialects/emitc.h"
#include "dunlin/ir/affine.h"
#include "dunlin/passes/emitc.h"
#include "dunlin/text/printer.h"

// The values that a C integer may have. Not known, for one that may not fit in an int64_t.
typedef struct DunBound {
  int64_t least, greatest;
  bool known;
} DunBound;

typedef struct DunBoundedValue {
  const DunValue *value;
  DunBound bound;
} DunBoundedValue;

enum { DUN_INTEGER_SIZES = 6 }; // bool, and 8 to 128 bits

typedef struct DunLowering {
  DunConversion conversion;
  const DunEmitCOptions *options;
  DunContext *context;
  DunOp *module;
  DUN_VECTOR(const DunDialect *) selected; // those that the options name
  bool keeps_memory;                       // memref is not converted, though the options name it
  DunSymbols symbols;
  DunMap rules;   // by descriptor
  DunMap globals; // the obstacle to using each, or ""

  // Of the whole program, before it is converted.
  bool stores_pointers;   // some memory holds a memref
  bool puns;              // some memory is read as a type that it was not made with
  bool has_inner_tables;  // of symbols, or ops that may be such
  DunMap escaping;        // the set of memrefs whose memory may be used after their block has ended
  DunMap without_effects; // the set of ops that stay, and whose regions allow no effects

  DunType integers[DUN_INTEGER_SIZES][2]; // signed, then unsigned
  DunAttr pure;                           // the hint, as a dictionary
  DunMap typedefs;                        // from a name to its text, both strings
  DUN_VECTOR(DunBoundedValue) bounds;     // by the values' marks

  // Of the function being converted.
  DunBlock *home;
  DunMap constants;

  DunValueVector frames; // variables that list a function's stack memory that lives on the heap
  int64_t frame_sites;
  DunMap made, pointed_to; // the new functions, and the names of those that are values
  DunOp *parallel;         // the last loop inside which no other may be given to OpenMP
} DunLowering;

static inline DunLowering *dun_lowering(DunConversion *conversion) { return conversion->data; }

// The closest symbol table, with no walk up a deep nest where there is only one.
static inline const DunOp *dun_table_of(const DunLowering *lowering, const DunOp *op) {
  return lowering->has_inner_tables ? dun_closest_symbol_table(op) : lowering->module;
}
// The symbol that an op's first property names, or NULL.
static inline DunOp *dun_referent(DunLowering *lowering, const DunOp *op) {
  return dun_resolve_symbol(&lowering->symbols, dun_table_of(lowering, op), dun_property(op, 0));
}

typedef struct DunEmitCRule {
  const DunOpDef *def;
  DunConversionRule rule;
} DunEmitCRule;
// Each ends with a NULL descriptor.
extern const DunEmitCRule dun_number_rules[], dun_function_rules[], dun_control_rules[],
    dun_branch_rules[], dun_memory_rules[], dun_storage_rules[], dun_global_rules[],
    dun_view_rules[], dun_print_rules[], dun_signal_rules[];
// For an op with a DunArithmetic.
extern const DunConversionRule dun_arithmetic_rule;

// Hints that the preparation leaves for the rules.
#define DUN_TASK_HINT "emitc.task"       // on a function: it runs on its own thread
#define DUN_SPAWN_HINT "emitc.spawn"     // on its call: true if it starts before the caller goes on
#define DUN_DEFINED_HINT "emitc.defined" // on an old function: its body has moved to the new one
#define DUN_PUNS_HINT "emitc.puns"       // on a partly converted module: it had a memref.view

// The helpers that change a variable of the whole function, which OpenMP's threads would share.
#define DUN_HOLD_SIGNAL "dunlin_hold"
#define DUN_FRAME_ALLOCATE "dunlin_frame_allocate"

// A step of a walk over a function that keeps out of the isolated ops inside it.
static inline DunOp *dun_walk_function(const DunOp *function, const DunOp *op) {
  return dun_has_trait(op, DUN_ISOLATED) && op != function ? dun_walk_past(function, op)
                                                           : dun_walk_next(function, op);
}

// ---- target.c ----

// Fills in `rules` and `selected`.
DunConversionTarget dun_emitc_target(DunLowering *lowering);
// Whether the options ask for a dialect, or for that of an op.
bool dun_selects(const DunLowering *lowering, const char *dialect);
bool dun_selects_op(const DunLowering *lowering, const DunOp *op);

// ---- types.c ----

enum {
  DUN_MOST_LANES = 4096,  // of a vector or tensor, each of which becomes a value
  DUN_MOST_UNRANKED = 16, // dimensions
};
DunTypeConverter dun_gen_convert_type;
// The C integer that holds this many bits: bool for one.
DunType dun_gen_integer_type(DunConversion *conversion, uint32_t width, bool is_unsigned);
static inline DunType dun_gen_index_type(DunConversion *conversion) {
  return dun_gen_integer_type(conversion, 64, false);
}
DunType dun_gen_named_type(DunConversion *conversion, const char *name);
DunType dun_gen_void_pointer(DunConversion *conversion);
// One type that holds these: itself if there is one, else a struct with members v0, v1 and so on.
DunType dun_gen_tuple_type(DunConversion *conversion, DunTerms types);
// Whether a ranked memref states strides of its own. Any other is in row-major order: no op can
// tell where a layout without strides would put an element.
bool dun_has_strides(DunType memref);
bool dun_is_signal(DunType type); // a token, value or group of async
DunType dun_gen_signal_type(DunConversion *conversion);
// Whether an opaque type is one that these conversions define.
bool dun_is_generated_type(DunType type);
// Whether a C cast gives one type's value to the other, where two dialects meet.
bool dun_gen_can_join(DunType from, DunType to);
// Whether C has no type for a float, so that it is held as its bits and computed as a double.
bool dun_is_small_float(DunFloatKind kind);

// ---- build.c: emitc ops ----

DunValue *dun_gen_operator(DunConversion *conversion, const DunOpDef *def, DunType type,
                           DunValues operands);
// A number of a type that emitc has, made once for each function.
DunValue *dun_gen_constant(DunConversion *conversion, DunAttr number);
DunValue *dun_gen_literal(DunConversion *conversion, DunType type, const char *format, ...)
    DUN_PRINTF(3, 4);
DunValue *dun_gen_string(DunConversion *conversion, DunText text);
DunValue *dun_gen_size_of(DunConversion *conversion, DunType type);
DunValue *dun_gen_zero(DunConversion *conversion, DunType type);
// Calls a C function. `result` is NULL for none, and then so is what this returns.
DunValue *dun_gen_call(DunConversion *conversion, const char *callee, DunType result,
                       DunValues arguments);
// Calls one that only computes its result: `stem`, then `suffix`.
DunValue *dun_gen_compute(DunConversion *conversion, const char *stem, const char *suffix,
                          DunType result, DunValues arguments);
void dun_gen_hint(DunOp *op, const char *name, DunAttr value);

// The type of a place that holds a `type`.
static inline DunType dun_place_of(DunType type) {
  return dun_emitc_is_array(type) ? type : dun_emitc_lvalue_of(type);
}
// A variable or an array. `first` may be NULL.
DunValue *dun_gen_variable(DunConversion *conversion, DunType type, DunAttr first);
DunValue *dun_gen_load(DunConversion *conversion, DunValue *place);
void dun_gen_assign(DunConversion *conversion, DunValue *place, DunValue *value);
DunValue *dun_gen_address(DunConversion *conversion, DunValue *place);
// `base[index]`, of a pointer or an array.
DunValue *dun_gen_element(DunConversion *conversion, DunValue *base, DunValue *index);
DunValue *dun_gen_member(DunConversion *conversion, DunValue *place, const char *name,
                         DunType type);
// These take a place whose type is the dun_gen_tuple_type of the values.
DunValues dun_gen_unpack(DunConversion *conversion, DunValue *place, DunTerms types);
void dun_gen_pack(DunConversion *conversion, DunValue *place, DunValues values);
// The value in a new variable, as a place.
DunValue *dun_gen_spill(DunConversion *conversion, DunValue *value);

// Gives a region a block that ends with emitc.yield, and moves the rewriter in front of that.
DunBlock *dun_gen_enter(DunConversion *conversion, DunOp *op, size_t region, DunTerms arguments);
// Builds `if (condition)`, and enters its body.
DunOp *dun_gen_if(DunConversion *conversion, DunValue *condition);
// Notes that a counter lies from `lower` up to below `upper`.
void dun_gen_bound_counter(DunConversion *conversion, DunValue *counter, const DunValue *lower,
                           const DunValue *upper);
// Builds a loop, enters its body, and returns the counter.
DunValue *dun_gen_for(DunConversion *conversion, DunValue *lower, DunValue *upper, DunValue *step);

DunLoc dun_gen_named(DunConversion *conversion, const char *name); // the rewriter's location
// A location that names part `part` of what stands for an old value.
DunLoc dun_gen_name(DunConversion *conversion, const DunValue *old, size_t part);
// Converts an old value to new ones that nothing else shares, such as arguments, and so may be
// assumed to be all that the old type promises.
void dun_gen_receive(DunConversion *conversion, DunValue *old, DunValues values);
// The same for several, with their values end to end.
void dun_gen_receive_all(DunConversion *conversion, DunValues olds, DunValues values);

// ---- integers.c: C's integers, and their bounds ----

DunBound dun_gen_bound(DunConversion *conversion, const DunValue *value);
// `value` must be one that this conversion made.
DunValue *dun_gen_bounded(DunConversion *conversion, DunValue *value, DunBound bound);
static inline DunBound dun_bound(int64_t least, int64_t greatest) {
  return (DunBound){least, greatest, true};
}
static inline bool dun_is_within(DunBound bound, int64_t least, int64_t greatest) {
  return bound.known && bound.least >= least && bound.greatest <= greatest;
}
bool dun_gen_is_constant(DunConversion *conversion, const DunValue *value, int64_t *number);
// The width of a C integer type, and its suffix for helpers: "i32", "u64". 0 for other types.
uint32_t dun_gen_width(DunConversion *conversion, DunType type, bool *is_unsigned);
const char *dun_gen_suffix(DunConversion *conversion, DunType type);

DunValue *dun_gen_int(DunConversion *conversion, DunType type, int64_t number);
static inline DunValue *dun_gen_index(DunConversion *conversion, int64_t number) {
  return dun_gen_int(conversion, dun_gen_index_type(conversion), number);
}
DunValue *dun_gen_cast(DunConversion *conversion, DunValue *value, DunType type);
// A binary operator on two integers of one type, at least as wide as an int. The caller knows that
// it is defined.
DunValue *dun_gen_exact(DunConversion *conversion, const DunOpDef *def, DunValue *a, DunValue *b);
// An add, sub or mul of two signed integers, which wraps. Its result may be unsigned.
DunValue *dun_gen_wrapping(DunConversion *conversion, const DunOpDef *def, DunValue *a,
                           DunValue *b);
// Whether two values are plainly equal, as two loads of one place may be.
bool dun_gen_are_same(DunConversion *conversion, const DunValue *a, const DunValue *b);
DunValue *dun_gen_compare(DunConversion *conversion, DunCPredicate predicate, DunValue *a,
                          DunValue *b);
DunValue *dun_gen_not(DunConversion *conversion, DunValue *condition);
DunValue *dun_gen_choose(DunConversion *conversion, DunValue *condition, DunValue *a, DunValue *b);

// An MLIR integer is held in dun_gen_integer_type of its width, with its sign extended. These two
// give its value in a type that C computes in; the second's is unsigned only if it must be.
DunValue *dun_gen_signed(DunConversion *conversion, DunValue *held, uint32_t width);
DunValue *dun_gen_unsigned(DunConversion *conversion, DunValue *held, uint32_t width);
// The low bits of any C integer, as they are held.
DunValue *dun_gen_wrap(DunConversion *conversion, DunValue *value, uint32_t width);
// Gives two results of dun_gen_unsigned one type.
void dun_gen_unify(DunConversion *conversion, DunValue **a, DunValue **b);

// ---- numbers.c, integer_ops.c and float_ops.c ----

// One lane of an op with a DunArithmetic.
typedef struct DunLane {
  DunConversion *conversion;
  DunScalarMode mode;
  DunValue *in[3];
  DunValue *second; // the second result, if there is one
} DunLane;

typedef struct DunScalarLowering {
  DunScalarOp *compute;
  DunValue *(*build)(DunLane *lane, const struct DunScalarLowering *how);
  const DunOpDef *def; // the operator, or
  const char *callee;  // the function, for those `build` that take one
  bool is_unsigned;
} DunScalarLowering;
extern const DunScalarLowering dun_integer_lowerings[], dun_float_lowerings[]; // end with zeros

// NULL if there is none.
const DunScalarLowering *dun_scalar_lowering(DunScalarOp *compute);
// A number of any type that converts.
DunValue *dun_gen_number(DunConversion *conversion, DunAttr number);
// The C text of a number that no attribute of emitc can hold: one of 128 bits, or a long double.
void dun_put_wide_number(DunBuffer *buffer, DunAttr number);
// The attribute that holds a number as its converted type does; NULL if it is wide.
DunAttr dun_held_number(DunConversion *conversion, DunAttr number);
// A float's value in a type that C computes in.
DunValue *dun_gen_real(DunConversion *conversion, DunValue *held, DunFloatKind kind);
DunValue *dun_gen_bits_of(DunConversion *conversion, DunValue *held, DunFormat format);
DunValue *dun_gen_from_bits(DunConversion *conversion, DunValue *bits, DunFormat format);

// ---- counters.c ----

typedef struct DunCounter {
  DunValue *lower, *upper, *step; // as they are held
  DunValue *old;
  bool is_unsigned;
} DunCounter;

// Builds a loop, enters its body, converts the old counter, and returns the loop.
DunOp *dun_gen_counted_loop(DunConversion *conversion, DunCounter counter);

// ---- views.c ----

// A memref: an element is at `base[offset + sum(index * stride)]`.
typedef struct DunLayout {
  DunValue *base, *offset;
  size_t rank;
  DunValue **sizes;
  DunValue **strides; // NULL if they are those of row-major order
} DunLayout;

// A ranked memref's offset, sizes and then strides, as its type states them. Unless
// dun_has_strides, it has no strides.
DunInts dun_stated_layout(DunConversion *conversion, DunType type);
// Whether part `part` of what stands for a ranked memref is a size, and its name: "size0".
bool dun_describe_memref_part(DunConversion *conversion, DunType type, size_t part,
                              DunBuffer *name);
// Appends the entries of an index list (text/index_list.h).
void dun_gen_index_list(DunConversion *conversion, DunValueVector *values, const DunOp *op,
                        size_t group, size_t property);
DunLayout dun_gen_layout(DunConversion *conversion, DunValue *old);
// The same for a memref that may be unranked, and then has at least this rank.
DunLayout dun_gen_layout_as(DunConversion *conversion, DunValue *old, size_t rank);
// For an op that passes a memref as unranked.
const char *dun_unranked_obstacle(DunConversion *conversion, const DunOp *op);
DunValue **dun_gen_strides(DunConversion *conversion, const DunLayout *layout);
void dun_gen_convert_layout(DunConversion *conversion, DunValue *old, const DunLayout *layout);
// What stands for a memref, as a dunlin_unranked.
DunValue *dun_gen_unranked(DunConversion *conversion, DunValue *old);

// ---- memory.c and storage.c ----

// The number of elements from the base to the one at these indices.
DunValue *dun_gen_position(DunConversion *conversion, const DunLayout *layout, DunValues indices);
DunValue *dun_gen_element_count(DunConversion *conversion, const DunLayout *layout);
void dun_gen_copy(DunConversion *conversion, DunValue *to, DunValue *from, DunValue *count);
DunValues dun_gen_read(DunConversion *conversion, DunValue *place, DunType old);
DunType dun_gen_element_type(DunConversion *conversion, DunType memref);
// The alignment that a memref's memory needs, or 0; `stated` may be NULL.
int64_t dun_gen_alignment(DunConversion *conversion, DunAttr stated, DunType memref);
void dun_gen_align(DunOp *op, int64_t alignment); // a variable or a global
// A pointer to a variable, or to the start of an array.
DunValue *dun_gen_pointer(DunConversion *conversion, DunValue *storage);
// Fills in `escaping`, before the conversion.
void dun_find_escapes(DunLowering *lowering);
// Whether a memref.alloca in a loop needs the function's list of stack memory on the heap.
bool dun_needs_frame(DunConversion *conversion, const DunOp *alloca);
// Frees each such list where its function returns.
void dun_release_frames(DunLowering *lowering);

// ---- functions.c ----

bool dun_returns_from(const DunOp *op, const DunOp *function);

// ---- globals.c ----

// Any elements as dense ones; NULL for a resource that is missing or too short, and anything else.
DunAttr dun_as_dense(DunAttr value);
// Replaces a constant of a memref type by a global.
void dun_make_global(DunLowering *lowering, DunOp *constant);

// ---- prints.c ----

// Whether a function is a declaration of one of the runner's utilities, whose calls are built in.
bool dun_is_utility(DunConversion *conversion, const DunOp *function);
void dun_gen_utility(DunConversion *conversion, DunOp *call, const DunOp *function);

// ---- The steps around the conversion ----

// prepare.c: gives symbols names that C can spell, and adds C's `main`.
bool dun_prepare_symbols(DunLowering *lowering);
// qualifiers.c: hints at the arguments that no other can alias, and those that are only read.
void dun_hint_restrict(DunLowering *lowering);
void dun_hint_const(DunOp *function);
// tasks.c: turns async's tasks and functions into plain functions, and its run-time ops.
void dun_outline_tasks(DunLowering *lowering);
// references.c: after that, counts the references to its signals.
void dun_count_references(DunLowering *lowering);
// sweep.c: erases what has no effect on a function's result, which C compilers would warn of.
void dun_sweep_function(DunRewriter *rewriter, DunOp *function);
// link.c: erases the private symbols that nothing refers to.
void dun_prune_symbols(DunRewriter *rewriter, DunOp *module);
// Adds includes, types, helpers and prototypes.
void dun_link(DunLowering *lowering);
// helpers.c: appends the definition of a helper, if there is one of that name.
bool dun_put_helper(DunBuffer *buffer, DunText name, bool bare_metal);

#endif
