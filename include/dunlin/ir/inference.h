// Working out the types of an op's results before it is made.
#ifndef DUNLIN_IR_INFERENCE_H
#define DUNLIN_IR_INFERENCE_H

#include "dunlin/ir/op.h"

DUN_BEGIN

// For an op whose descriptor does not say what all its results are. `types` holds those that it
// does say, and `rest` appends the others or returns false. Nothing has been verified.
typedef struct DunInference {
  bool (*rest)(const DunOpParts *parts, DunRegion *const *regions, DunTermVector *types);
} DunInference;
extern const DunInterface dun_inference_interface;

// The type that the descriptor gives a result, or NULL. `earlier` has the types before it.
DunType dun_infer_result(const DunOpInfo *info, const DunOpParts *parts, size_t index,
                         const DunType *earlier);

// Whether the op has results, and all their types follow from its other parts.
bool dun_infers_results(const DunOpInfo *info);
// Fills an empty vector with those types. `regions` has `parts->region_count` entries. False, with
// nothing reported, if the op infers none or the parts do not suit it.
bool dun_infer_results(const DunOpInfo *info, const DunOpParts *parts, DunRegion *const *regions,
                       DunTermVector *types);

DUN_END
#endif
