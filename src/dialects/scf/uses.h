// Finding the uses of values, for patterns and passes that move ops between regions.
#ifndef DUNLIN_DIALECTS_SCF_USES_H
#define DUNLIN_DIALECTS_SCF_USES_H

#include "dunlin/ir/op.h"

typedef DUN_VECTOR(DunUse *) DunScfUses;
// Appends the uses of a value inside an op, in time bounded by the fewer of its uses and those ops.
void dun_scf_collect_uses_in(DunScfUses *uses, const DunValue *value, const DunOp *op);

// The values of one block that some ops use, and so must be handed if they move to another region.
typedef struct DunScfCaptures {
  const DunBlock *source;
  DunValueVector values; // each once, in the order first met
  DunScfUses uses;
  DunMap numbers;
  bool has_index, has_affine;
  bool pinned; // one of them may be an affine symbol, which it would cease to be if handed over
} DunScfCaptures;

// Adds what an op, and all that it holds, uses.
void dun_scf_capture(DunScfCaptures *captures, DunOp *op);
// Where the value of one of the uses stands in `values`.
size_t dun_scf_captured(const DunScfCaptures *captures, const DunUse *use);
void dun_scf_captures_free(DunScfCaptures *captures);

// Whether the op's operands may have to be defined at the top of a function.
bool dun_scf_is_affine(const DunOp *op);

#endif
