// What an MlirPass points to, until a pipeline takes it.
#ifndef DUNLIN_MLIR_C_PASS_H
#define DUNLIN_MLIR_C_PASS_H

#include "dunlin/passes/pipeline.h"
#include "mlir-c/Pass.h"
#include "mlir-c/handles.h"

// A pass is made with no context, so one of Dunlin's is known only by its name.
typedef struct Pass {
  const char *name;
  struct ExternalPass *external;
} Pass;

MlirPass dun_mlir_pass(Pass pass);

// ---- external_pass.c ----

// The pipeline takes the pass over.
void dun_mlir_add_external(DunPipeline *pipeline, struct ExternalPass *pass);
bool dun_mlir_is_external(const DunPassDef *def);
// Readies an external pass to run on that many threads at once. False if it refuses.
bool dun_mlir_ready_external(const DunStep *step, DunContext *context, unsigned threads);

// ---- dump_tree.c ----

// A folder of IR dumps, with a folder inside it for each op.
typedef struct DumpTree {
  DunAttr root;
  DunMap runs; // for each op, the number of its latest dump
} DumpTree;
void dun_mlir_dump_to_tree(DumpTree *tree, const DunPassDef *pass, const DunOp *op, DunText text);

#endif
