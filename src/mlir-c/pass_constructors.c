// The constructors of the passes that both Dunlin and upstream have.
//
// Upstream keeps a global list of the passes that a pipeline's text may name. Here every context
// knows every pass, so what registering promises holds from the start.
#include "mlir-c/Conversion.h"
#include "mlir-c/Dialect/Arith.h"
#include "mlir-c/Dialect/EmitC.h"
#include "mlir-c/Dialect/SCF.h"
#include "mlir-c/RegisterEverything.h"
#include "mlir-c/Transforms.h"
#include "mlir-c/pass.h"

#define GROUP(Name)                                                                                \
  void mlirRegister##Name##Passes(void) {}
#define PASS(Name, name)                                                                           \
  MlirPass mlirCreate##Name(void) { return dun_mlir_pass((Pass){name}); }                          \
  void mlirRegister##Name(void) {}

GROUP(All)

GROUP(Transforms)
PASS(TransformsCSE, "cse")
PASS(TransformsCanonicalizer, "canonicalize")
PASS(TransformsControlFlowSink, "control-flow-sink")
PASS(TransformsInliner, "inline")
PASS(TransformsLoopInvariantCodeMotion, "loop-invariant-code-motion")
PASS(TransformsMem2Reg, "mem2reg")
PASS(TransformsPrintOpStats, "print-op-stats")
PASS(TransformsRemoveDeadValues, "remove-dead-values")
PASS(TransformsSCCP, "sccp")
PASS(TransformsSROA, "sroa")
PASS(TransformsStripDebugInfo, "strip-debuginfo")
PASS(TransformsSymbolDCE, "symbol-dce")
PASS(TransformsSymbolPrivatize, "symbol-privatize")
PASS(TransformsTopologicalSort, "topological-sort")
PASS(TransformsViewOpGraph, "view-op-graph")

GROUP(Conversion)
PASS(ConversionConvertArithToEmitC, "convert-arith-to-emitc")
PASS(ConversionConvertFuncToEmitC, "convert-func-to-emitc")
PASS(ConversionConvertMathToEmitC, "convert-math-to-emitc")
PASS(ConversionConvertMemRefToEmitC, "convert-memref-to-emitc")
PASS(ConversionConvertToEmitC, "convert-to-emitc")
PASS(ConversionLiftControlFlowToSCFPass, "lift-cf-to-scf")
PASS(ConversionLowerAffinePass, "lower-affine")
PASS(ConversionReconcileUnrealizedCastsPass, "reconcile-unrealized-casts")
PASS(ConversionSCFToControlFlowPass, "convert-scf-to-cf")
PASS(ConversionSCFToEmitC, "convert-scf-to-emitc")

GROUP(Arith)
PASS(ArithArithExpandOpsPass, "arith-expand")

GROUP(SCF)
PASS(SCFSCFForToWhileLoop, "scf-for-to-while")
PASS(SCFSCFForallToForLoop, "scf-forall-to-for")

GROUP(EmitC)
PASS(EmitCFormExpressionsPass, "form-expressions")
