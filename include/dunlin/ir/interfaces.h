// What generic passes ask of ops, so that they never name one.
//
// An op lists what it implements: `.interfaces = DUN_IMPLEMENTS({&dun_loop_interface, &for_loop})`.
// A method may be NULL where its comment says what that means. Where a method takes `constants`,
// it has each operand's value if that is known, and may itself be NULL.
#ifndef DUNLIN_IR_INTERFACES_H
#define DUNLIN_IR_INTERFACES_H

#include "dunlin/ir/symbols.h"

DUN_BEGIN

#define DUN_NO_GROUP UINT32_MAX

// ---- Branches between blocks ----

typedef struct DunBranch {
  // The operands that become a successor's arguments.
  DunSpan (*forwarded)(const DunOp *op, size_t successor);
  // Replaces them, given a list for each successor: one call serves a switch of any size.
  void (*set_forwarded)(DunOp *op, const DunValues *lists);
  // The successor that is sure to be taken, or -1.
  int (*taken)(const DunOp *op, const DunAttr *constants);
} DunBranch;
extern const DunInterface dun_branch_interface;

// A type whose values name a place, as an lvalue does, implements this with any methods but NULL.
extern const DunInterface dun_pinned_interface;
// Whether a pass may send a value of this type along a branch or an edge, or through a select.
bool dun_can_forward(DunType type);

// ---- Control between an op and its regions ----

// One way that control can go: from an op into a region or past it, or from a terminator back to
// the op, and so into a region or to the op's completion.
typedef struct DunEdge {
  DunOp *from; // `owner` itself, a terminator of one of its regions, or an exit that targets it
  DunOp *owner;
  DunRegion *to; // NULL if `owner` completes
  // The operand group of `from` that is forwarded; DUN_NO_GROUP if `to` takes no forwarded values.
  uint32_t group;
  // The argument of `to`, or the result of `owner`, that receives the first of them. The owner
  // itself makes those before it, such as a loop's counter. The rest receive the others in order.
  uint32_t first;
} DunEdge;
typedef DUN_VECTOR(DunEdge) DunEdges;

typedef struct DunFlow {
  // Appends the edges that leave `from`, which is `op` or an ordinary terminator in it, without
  // those that `constants` (of the operands of `from`) or the op's own constants rule out. If
  // `all` is set it rules out none.
  void (*edges)(DunOp *op, DunOp *from, const DunAttr *constants, bool all, DunEdges *edges);
  // For a loop that an exit may continue: appends the edges of the end of its body, as taken from
  // `exit` with its operand group `group`.
  void (*repeat)(DunOp *op, DunOp *exit, uint32_t group, DunEdges *edges);
  // Appends the early exits that target it; NULL if none can.
  void (*exits)(const DunOp *op, DunOpVector *exits);
  // Set if the op stays valid when a value is added to, or taken from, all its forwarded groups
  // and the arguments and results that receive them.
  bool carries_values;
  // Readies the op to gain results, as by giving `scf.if` an else. NULL if it always is ready.
  void (*prepare)(DunRewriter *rewriter, DunOp *op);
} DunFlow;
extern const DunInterface dun_flow_interface;

// A terminator that goes to an ancestor other than its parent, or may do so.
typedef struct DunExit {
  DunOp *(*target)(const DunOp *op); // NULL if there is none, which the verifier refuses
  uint32_t group;                    // the operands that it forwards
  bool repeats; // it ends one run of the target's body, and not the target itself
} DunExit;
extern const DunInterface dun_exit_interface;

// ---- Loops ----

// A counted loop's bounds. Each is a value or a constant.
typedef struct DunBounds {
  DunValue *counter;
  DunFolded lower, upper, step;
  bool is_unsigned;
} DunBounds;

// All of a loop's regions may run many times.
typedef struct DunLoop {
  bool (*bounds)(const DunOp *op, DunBounds *bounds); // NULL or false if it has no simple bounds
  // How often the body runs if no exit cuts it short. NULL or false if that is not known.
  bool (*trip_count)(const DunOp *op, uint64_t *count);
} DunLoop;
extern const DunInterface dun_loop_interface;

// ---- Functions and calls ----

// A function's body is its region 0, which is empty in a declaration. Its first properties are
// these, which DUN_FUNCTION_PROPERTIES declares.
enum {
  DUN_FUNCTION_NAME,
  DUN_FUNCTION_TYPE,
  DUN_ARGUMENT_ATTRS,
  DUN_RESULT_ATTRS,
  DUN_FUNCTION_MORE
};
#define DUN_FUNCTION_PROPERTIES                                                                    \
  {"sym_name", &dun_symbol_name_property}, {"function_type", &dun_function_type_property},         \
      {"arg_attrs", &dun_dictionaries_property, DUN_OPTIONAL}, {                                   \
    "res_attrs", &dun_dictionaries_property, DUN_OPTIONAL                                          \
  }

typedef struct DunFunction {
  // The ordinary terminator that returns its operands as the function's results. NULL if a call
  // does more than run the body, so that the function may be neither inlined nor seen through.
  const DunOpDef *returns;
  bool (*refuses_inlining)(const DunOp *op); // NULL if none does
} DunFunction;
extern const DunInterface dun_function_interface;

// A call's results are its callee's.
typedef struct DunCall {
  int callee;         // the property that names the callee; -1 if it is operand 0
  uint32_t arguments; // the operand group
} DunCall;
extern const DunInterface dun_call_interface;

// ---- Memory ----

// An op that reads one element as its result, or writes one.
typedef struct DunAccess {
  uint32_t pointer; // the operand that points to the memory
  int stored;       // the operand that is written; -1 for a read
  uint32_t indices; // the operand group
  int map;          // the property with an affine map to apply to the indices; -1 for none
} DunAccess;
extern const DunInterface dun_access_interface;

// An op whose first result points into the same memory as one of its operands.
typedef struct DunView {
  uint32_t source;
} DunView;
extern const DunInterface dun_view_interface;

// An op whose result points to the memory of the symbol that a property names.
typedef struct DunGlobalAddress {
  uint32_t symbol;
} DunGlobalAddress;
extern const DunInterface dun_global_address_interface;

// ---- Mending ----

// An op whose verifier asks where an operand comes from: see rewrite/mend.h.
typedef struct DunMend {
  bool (*is_broken)(const DunOp *op); // NULL if only its index rules can break it
  // Erases the op. The rewriter starts out just before it, which is where new ops go.
  void (*mend)(DunRewriter *rewriter, DunOp *op);
} DunMend;
extern const DunInterface dun_mend_interface;

// ---- Arithmetic ----

// An op that computes on scalars, or on each element. This one declaration is its meaning for both
// the folder (dun_fold_arithmetic) and the interpreter.
typedef struct DunArithmetic {
  DunScalarOp *compute;
  uint32_t (*flags)(const DunOp *op); // for the DunScalarMode; NULL for none
} DunArithmetic;
extern const DunInterface dun_arithmetic_interface;
// The mode that an op's element types and flags give.
DunScalarMode dun_arithmetic_mode(const DunOp *op, const DunArithmetic *arithmetic);

DUN_END
#endif
