// Converting ops, and the types of their values, from one set of dialects to another.
//
// A conversion first finds a rule for every op, and changes nothing until it has. It then runs the
// rules, each op after those that dominate it. A rule builds new ops in front of the old one, and
// says which new values stand for each old one: there may be any number. The old ops in a function
// are erased when all of it has been converted, and the rest at the end, so a rule may look at any
// but those inside other functions. Where converted code meets code that stays, a cast joins the
// two.
//
//   static void convert_twice(DunConversion *conversion, DunOp *op) {
//     DunValue *x = dun_converted_one(conversion, dun_operand(op, 0));
//     dun_convert_to_one(conversion, dun_result(op, 0),
//                        DUN_BUILD_VALUE(&conversion->rewriter, &dun_emitc_add,
//                                        .operands = DUN_VALUES(x, x),
//                                        .types = DUN_TERMS(dun_type_of(x))));
//   }
#ifndef DUNLIN_REWRITE_CONVERSION_H
#define DUNLIN_REWRITE_CONVERSION_H

#include "dunlin/rewrite/rewriter.h"

DUN_BEGIN

typedef struct DunConversion DunConversion;

// An obstacle ends the sentence "... cannot be converted: ", and lasts as long as the context.
const char *dun_obstacle(DunConversion *conversion, const char *format, ...) DUN_PRINTF(2, 3);

typedef struct DunConversionRule {
  // It is called only if the types of the op's operands, results and regions all convert. A rule
  // for an op with regions moves what they hold, which is converted afterwards. A terminator that
  // has no successors is converted only if the op that it goes to is.
  void (*convert)(DunConversion *conversion, DunOp *op);
  // Says why this one op cannot be converted, or returns NULL. It changes nothing. It may be NULL.
  const char *(*obstacle)(DunConversion *conversion, const DunOp *op);
} DunConversionRule;
// A `convert` for an op with no results, which just goes.
void dun_convert_to_nothing(DunConversion *conversion, DunOp *op);

// Appends the types that stand for one, or returns an obstacle.
typedef const char *DunTypeConverter(DunConversion *conversion, DunType type, DunTermVector *types);

typedef struct DunConversionTarget {
  const char *name; // ends "cannot be converted to ..."
  DunTypeConverter *convert_type;
  const DunConversionRule *(*rule_for)(DunConversion *conversion, const DunOp *op); // or NULL
  // Whether an op that has no rule may stay. Any other that stays is reported.
  bool (*may_stay)(DunConversion *conversion, const DunOp *op);
  // Builds the cast that joins a new operand to a use that stays, or the other way. If it is NULL
  // or returns NULL, the cast is an op of `cast`.
  DunValue *(*join)(DunConversion *conversion, DunValue *value, DunType type);
  const DunOpDef *cast; // takes and gives any values, as builtin.unrealized_conversion_cast does
  bool converts_blocks; // the arguments of blocks that only DunBranch ops lead to
  bool must_finish;     // an op that is reported is an error, and not a warning
} DunConversionTarget;

struct DunConversion {
  // The caller sets these.
  DunRewriter rewriter; // a rule finds it in front of the old op, with its location
  const DunConversionTarget *target;
  void *data;

  // For a rule, as things stood before the conversion.
  DunOp *owner;   // the op's parent; for an early exit, its target
  DunBlock *home; // the entry block of the closest isolated region

  DunArena arena; // for rules to use; it lasts while their function is being converted
  size_t left;    // how many ops were reported
  size_t casts;   // how many ops of `cast` were made
  struct DunConversionPlan *plan;
};

// Converts what `root` holds. False if it had to finish and could not; then nothing has changed.
bool dun_convert(DunConversion *conversion, DunOp *root);

// ---- For rules and type converters ----

// What a type converts to. If it does not, and `obstacle` is not NULL, that is told why.
DunTerms dun_converted_types(DunConversion *conversion, DunType type, const char **obstacle);
// The same for a list, appending to `converted`; it returns the first obstacle.
const char *dun_convert_types(DunConversion *conversion, DunTerms types, DunTermVector *converted);

// The values that stand for an old one. They last as long as it does.
DunValues dun_converted(DunConversion *conversion, DunValue *old);
static inline DunValue *dun_converted_one(DunConversion *conversion, DunValue *old) {
  return dun_converted(conversion, old).items[0];
}
// Those for a run of operands, end to end.
DunValues dun_converted_operands(DunConversion *conversion, const DunOp *op, DunSpan span);

// Says what stands for an old result or argument. The values must dominate all its uses.
void dun_convert_to(DunConversion *conversion, DunValue *old, DunValues values);
static inline void dun_convert_to_one(DunConversion *conversion, DunValue *old, DunValue *value) {
  dun_convert_to(conversion, old, dun_values(&value, 1));
}
// The same for all of an op's results, with their values end to end.
void dun_convert_results(DunConversion *conversion, DunOp *old, DunValues values);
// Has the arguments that a block has now erased at the end.
void dun_retire_arguments(DunConversion *conversion, DunBlock *block);
// The same, and converts them to new arguments, which follow them.
void dun_convert_arguments(DunConversion *conversion, DunBlock *block);
// Moves the ops of an old block to where the rewriter is. Its arguments stay behind.
void dun_move_contents(DunConversion *conversion, DunBlock *block);

// Whether an op has a rule. An `obstacle` may ask this of the ops that hold or dominate its own.
bool dun_is_being_converted(const DunConversion *conversion, const DunOp *op);
// Room for one rule to leave something for another, on any op that is being converted.
void **dun_conversion_note(DunConversion *conversion, const DunOp *old);
static inline DunValue **dun_value_room(DunConversion *conversion, size_t count) {
  return (DunValue **)dun_arena_allocate(&conversion->arena, (count + 1) * sizeof(DunValue *));
}

// Erases the ops of `cast` inside `root` that cancel out or are unused, and says if there were any.
bool dun_reconcile_casts(DunRewriter *rewriter, DunOp *root, const DunOpDef *cast);

DUN_END
#endif
