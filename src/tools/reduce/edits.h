// The ways to make IR smaller. An edit only guesses: it is made on a copy, which is dropped unless
// it verifies. So an edit may leave any invalid IR that can still be verified and destroyed.
#ifndef DUNLIN_TOOLS_REDUCE_EDITS_H
#define DUNLIN_TOOLS_REDUCE_EDITS_H

#include "dunlin/rewrite/rewriter.h"

// Where to look first for a value to use in place of one that goes.
typedef enum DunSupply {
  DUN_FROM_ENTRY,
  DUN_FROM_CONSTANT,
  DUN_FROM_NEARBY,
  DUN_FROM_CALLER
} DunSupply;

typedef struct DunReference {
  size_t user, next; // the mark of the op, and an index plus one
} DunReference;

typedef struct DunEditor {
  DunListener listener;
  DunRewriter rewriter;
  DunSupply supply;
  DunOpVector ops;  // by mark, in the order of the text; NULL once erased
  DunMap referrers; // from a symbol's name to its first reference, plus one
  DUN_VECTOR(DunReference) references;
} DunEditor;

typedef struct DunEdit {
  const char *name;                 // for the progress line; NULL ends a list
  size_t (*count)(const DunOp *op); // of the ways that it applies to an op
  // Ways are applied last first, but `way` may still be past the count by then.
  void (*apply)(DunEditor *editor, DunOp *op, size_t way);
  DunSupply supply;
} DunEdit;
extern const DunEdit dun_symbol_edits[], dun_op_edits[], dun_block_edits[], dun_value_edits[];

// ---- editor.c ----

size_t dun_count_sites(const DunEdit *edit, const DunOp *root);
// An edited copy. Sites are counted from the end, so that editing some leaves the next in place.
DunOp *dun_edit_sites(const DunEdit *edit, const DunOp *root, size_t first, size_t count);

// Appends a value of each type that `before` may use; or returns false.
bool dun_supply_values(DunEditor *editor, DunOp *before, DunTerms types, DunValueVector *values);
// These leave values unused, or return false. What stands in for them is defined before they are,
// or before the op given.
bool dun_release_value(DunEditor *editor, DunValue *value);
bool dun_release_results(DunEditor *editor, DunOp *op);
bool dun_release_before(DunEditor *editor, DunValue *value, DunOp *before);
bool dun_release_arguments(DunEditor *editor, const DunBlock *block, DunOp *before);

// The ops that refer to a symbol's name. The caller frees the vector.
DunOpVector dun_referrers(const DunEditor *editor, const DunOp *symbol);
// As dun_change_results, for one result.
void dun_drop_result(DunEditor *editor, DunOp *op, size_t index);
void dun_drop_argument(DunBlock *block, size_t index);

// NULL unless the op is a function that only runs its body.
const DunFunction *dun_as_function(const DunOp *op);
// Gives a function the arguments of its entry block, and these results.
void dun_retype_function(DunOp *function, DunTerms results);

#endif
