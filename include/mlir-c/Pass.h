// Running passes, Dunlin's and the user's.
#ifndef MLIR_C_PASS_H
#define MLIR_C_PASS_H

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct MlirPass {
  void *ptr;
} MlirPass;
typedef struct MlirExternalPass {
  void *ptr;
} MlirExternalPass;
typedef struct MlirPassManager {
  void *ptr;
} MlirPassManager;
typedef struct MlirOpPassManager {
  void *ptr;
} MlirOpPassManager;

static inline bool mlirPassManagerIsNull(MlirPassManager handle) { return !handle.ptr; }

// Each pass once, or in the shape of the pipeline.
typedef enum { MLIR_PASS_DISPLAY_MODE_LIST, MLIR_PASS_DISPLAY_MODE_PIPELINE } MlirPassDisplayMode;

// What an external pass does. Only `run` must be set.
typedef struct MlirExternalPassCallbacks {
  // Each is called once for the pass's data, and once for each clone of it.
  void (*construct)(void *data);
  void (*destruct)(void *data);
  // Called before the first run and before any cloning. Failure fails that run.
  MlirLogicalResult (*initialize)(MlirContext context, void *data);
  // In a nested pipeline with threads on, `run` is given clones, and never one clone twice at once.
  void *(*clone)(void *data);
  // It may change only what the op holds. `pass` lasts for the call.
  void (*run)(MlirOperation op, MlirExternalPass pass, void *data);
} MlirExternalPassCallbacks;

// ---- Pass managers ----

// The caller owns a manager, which runs on any op or on those of one name.
MlirPassManager mlirPassManagerCreate(MlirContext context);
MlirPassManager mlirPassManagerCreateOnOperation(MlirContext context, MlirStringRef anchor);

// Its passes and nested managers go with it.
void mlirPassManagerDestroy(MlirPassManager manager);

// These belong to the manager. A nested one runs on the ops of that name directly inside.
MlirOpPassManager mlirPassManagerGetAsOpPassManager(MlirPassManager manager);
MlirOpPassManager mlirPassManagerGetNestedUnder(MlirPassManager manager, MlirStringRef anchor);
MlirOpPassManager mlirOpPassManagerGetNestedUnder(MlirOpPassManager manager, MlirStringRef anchor);

// The manager takes the pass over. One that runs on another op than the manager does is nested.
void mlirPassManagerAddOwnedPass(MlirPassManager manager, MlirPass pass);
void mlirOpPassManagerAddOwnedPass(MlirOpPassManager manager, MlirPass pass);

// Appends steps, as in "cse,func.func(canonicalize)". What is wrong goes to the callback.
MlirLogicalResult mlirOpPassManagerAddPipeline(MlirOpPassManager manager, MlirStringRef steps,
                                               MlirStringCallback callback, void *data);

// Replaces the whole pipeline, as in "builtin.module(cse)", or leaves it and tells the callback
// why.
MlirLogicalResult mlirParsePassPipeline(MlirOpPassManager manager, MlirStringRef text,
                                        MlirStringCallback callback, void *data);
void mlirPrintPassPipeline(MlirOpPassManager manager, MlirStringCallback callback, void *data);

// Whether the IR is verified before the first pass and after each, as it is at first.
void mlirPassManagerEnableVerifier(MlirPassManager manager, bool enable);

// Times go to standard error when the manager is destroyed, and statistics after each run.
void mlirPassManagerEnableTiming(MlirPassManager manager);
void mlirPassManagerEnableStatistics(MlirPassManager manager, MlirPassDisplayMode mode);

// Prints the IR around each pass: to standard error, or to files under `folder` if that is not
// empty. The flags are copied. Passes then run one at a time.
void mlirPassManagerEnableIRPrinting(MlirPassManager manager, bool before, bool after,
                                     bool whole_module, bool only_on_change, bool only_on_failure,
                                     MlirOpPrintingFlags flags, MlirStringRef folder);

// The caller keeps the op. A manager may run many times, but not twice at once.
MlirLogicalResult mlirPassManagerRunOnOp(MlirPassManager manager, MlirOperation op);

// ---- External passes ----

// A pass that calls back. `argument` is its name in a pipeline's text, and `anchor` is the op that
// it runs on, or empty for any. The strings and the dialects are copied. The caller owns the pass
// until it adds it to a manager.
MlirPass mlirCreateExternalPass(MlirTypeID id, MlirStringRef name, MlirStringRef argument,
                                MlirStringRef description, MlirStringRef anchor,
                                intptr_t dialect_count, MlirDialectHandle *dialects,
                                MlirExternalPassCallbacks callbacks, void *data);

// Called from `run`, it stops the pipeline once `run` has returned.
void mlirExternalPassSignalFailure(MlirExternalPass pass);

#ifdef __cplusplus
}
#endif
#endif
