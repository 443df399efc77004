// The scf dialect: structured control flow, with early exits.
#ifndef DUNLIN_DIALECTS_SCF_H
#define DUNLIN_DIALECTS_SCF_H

#include "dunlin/rewrite/rewriter.h"

DUN_BEGIN

extern const DunDialect dun_scf_dialect;

// The builders give an op its blocks, with their arguments and with no terminators.

// Its operands are its one group.
extern const DunOpDef dun_scf_yield;
DunOp *dun_build_scf_yield(DunRewriter *rewriter, DunValues values);

// ---- Choices and blocks ----

// Its one operand is the condition.
extern const DunOpDef dun_scf_if;
enum { DUN_SCF_IF_THEN, DUN_SCF_IF_ELSE }; // regions
// It gets an else block if `with_else` is set or it has results.
DunOp *dun_build_scf_if(DunRewriter *rewriter, DunValue *condition, DunTerms results,
                        bool with_else);

// Its one operand is the selector.
extern const DunOpDef dun_scf_index_switch;
enum { DUN_SCF_SWITCH_CASES };                              // properties
enum { DUN_SCF_SWITCH_DEFAULT, DUN_SCF_SWITCH_FIRST_CASE }; // regions

// Its entry block may take a token, which labels it for `scf.break`.
extern const DunOpDef dun_scf_execute_region;
enum { DUN_SCF_EXECUTE_REGION_NO_INLINE }; // properties
DunOp *dun_build_scf_execute_region(DunRewriter *rewriter, DunTerms results, bool with_token);

// ---- Loops ----

// Its body takes the counter, then the carried values.
extern const DunOpDef dun_scf_for;
enum { DUN_SCF_FOR_LOWER, DUN_SCF_FOR_UPPER, DUN_SCF_FOR_STEP, DUN_SCF_FOR_INITS }; // operands
enum { DUN_SCF_FOR_UNSIGNED };                                                      // properties
DunOp *dun_build_scf_for(DunRewriter *rewriter, DunValue *lower, DunValue *upper, DunValue *step,
                         DunValues inits, bool is_unsigned);

// A counted loop runs once for each value below `upper` that whole steps from `lower` reach. Its
// counter never wraps round, and a step that is not positive is undefined.
// This says whether the number of runs is known, and if so gives it.
bool dun_scf_trip_count(const DunBounds *bounds, uint64_t *count);
// Builds the test of whether an `scf.for` runs with this value of its counter.
DunValue *dun_build_scf_test(DunRewriter *rewriter, const DunOp *loop, DunValue *counter);
// Builds the value that follows `counter` in an `scf.for`. Unless adding the step is sure not to
// wrap round, it stops at the upper bound.
DunValue *dun_build_scf_step(DunRewriter *rewriter, const DunOp *loop, DunValue *counter);

// Its operands are the first arguments of `before`, which ends with `scf.condition`.
extern const DunOpDef dun_scf_while, dun_scf_condition;
enum { DUN_SCF_WHILE_BEFORE, DUN_SCF_WHILE_AFTER };           // regions
enum { DUN_SCF_CONDITION_FLAG, DUN_SCF_CONDITION_ARGUMENTS }; // operands
DunOp *dun_build_scf_while(DunRewriter *rewriter, DunValues inits, DunTerms results);
DunOp *dun_build_scf_condition(DunRewriter *rewriter, DunValue *flag, DunValues arguments);

// It repeats until an exit leaves it. Its body takes a token if it has one, then the carried
// values, which start as its operands. `scf.yield` continues it.
extern const DunOpDef dun_scf_loop;
DunOp *dun_build_scf_loop(DunRewriter *rewriter, DunValues inits, DunTerms results); // with a token

// ---- Early exits ----

// With no token, these go to the closest `scf.loop`, `scf.for` or `scf.while`.
extern const DunOpDef dun_scf_break, dun_scf_continue;
enum { DUN_SCF_EXIT_TOKEN, DUN_SCF_EXIT_VALUES }; // operands
// `def` is one of those two, and `token` may be NULL.
DunOp *dun_build_scf_exit(DunRewriter *rewriter, const DunOpDef *def, DunValue *token,
                          DunValues values);
// The token that an `scf.loop` or `scf.execute_region` makes; NULL if the op makes none.
DunValue *dun_scf_token(const DunOp *op);

// It leaves the closest function, with its operands as the results.
extern const DunOpDef dun_scf_return;

// Appends the exits that target an op of this dialect. It does not look inside inner loops.
void dun_scf_collect_exits(const DunOp *op, DunOpVector *exits);

// ---- Concurrent loops ----

// Its body takes the counters, and ends with `scf.reduce`, which has a region for each result.
extern const DunOpDef dun_scf_parallel, dun_scf_reduce, dun_scf_reduce_return;
enum { // operands
  DUN_SCF_PARALLEL_LOWER,
  DUN_SCF_PARALLEL_UPPER,
  DUN_SCF_PARALLEL_STEP,
  DUN_SCF_PARALLEL_INITS
};
DunOp *dun_build_scf_parallel(DunRewriter *rewriter, DunValues lower, DunValues upper,
                              DunValues step, DunValues inits);
// Each region gets a block that takes two values of its operand's type.
DunOp *dun_build_scf_reduce(DunRewriter *rewriter, DunValues values);

// Its body takes the counters, then the outputs. Each bound is an array property, with an operand
// in the group of the same number for each DUN_DYNAMIC in it.
extern const DunOpDef dun_scf_forall, dun_scf_forall_in_parallel;
enum { DUN_SCF_FORALL_LOWER, DUN_SCF_FORALL_UPPER, DUN_SCF_FORALL_STEP };
enum { DUN_SCF_FORALL_OUTPUTS = 3 }; // operands
enum { DUN_SCF_FORALL_MAPPING = 3 }; // properties

DUN_END
#endif
