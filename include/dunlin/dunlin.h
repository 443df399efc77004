// Dunlin: MLIR in C. This includes all of the API, and is its table of contents.
//
//   DunContext *context = dun_context_create();
//   dun_add_all_dialects(context);
//   DunOp *module = dun_read_file(context, "in.mlir");
//   DunPipeline *pipeline = dun_pipeline_parse(context, dun_text("any(canonicalize,cse)"));
//   if (module && dun_pipeline_run(pipeline, module, NULL))
//     dun_write_op(dun_error_sink(), module, NULL);
//   dun_pipeline_destroy(pipeline);
//   if (module)
//     dun_op_destroy(module);
//   dun_context_destroy(context);
//
// Ownership: a parent owns the IR attached to it, the caller owns detached IR and what a `_create`
// gives, and the context owns types, attributes and locations. Descriptors outlive the context.
// Failure: a function returns false or NULL, having sent a diagnostic to the context's handlers.
// Threads: contexts share nothing. ir/context.h says how threads may share one.
#ifndef DUNLIN_DUNLIN_H
#define DUNLIN_DUNLIN_H

// clang-format off

// ---- The IR ----
#include "dunlin/ir/context.h"            // owns types and attributes, and knows the dialects
#include "dunlin/ir/op.h"                 // ops, values, blocks and regions; walking them
#include "dunlin/ir/terms.h"              // what types and attributes are made of
#include "dunlin/ir/types.h"              // the builtin types
#include "dunlin/ir/attributes.h"         // the builtin attributes
#include "dunlin/ir/affine.h"             // affine expressions, maps and sets
#include "dunlin/ir/blobs.h"              // large data
#include "dunlin/ir/symbols.h"            // ops that have names
#include "dunlin/ir/location.h"           // where something came from
#include "dunlin/ir/diagnostics.h"        // errors, warnings and remarks

// ---- Reading, checking and writing ----
#include "dunlin/dialects/read.h"         // a whole input, as text or bytecode
#include "dunlin/text/parser.h"           // pieces of text
#include "dunlin/analysis/verifier.h"     // whether IR is well formed
#include "dunlin/text/printer.h"          // writing text
#include "dunlin/bytecode/bytecode.h"     // writing bytecode

// ---- Building and changing ----
#include "dunlin/rewrite/rewriter.h"      // building, replacing, moving and erasing
#include "dunlin/ir/inference.h"          // the result types of an op to be made
#include "dunlin/rewrite/greedy.h"        // folding, and applying patterns
#include "dunlin/rewrite/carried.h"       // the values that regions carry
#include "dunlin/rewrite/conversion.h"    // lowering that changes types

// ---- Passes ----
#include "dunlin/passes/pipeline.h"       // finding and running them
#include "dunlin/rewrite/mend.h" // ops that a pass breaks without touching them
#include "dunlin/rewrite/pass.h"          // declaring one
#include "dunlin/passes/standard.h"       // the pipeline of -O
#include "dunlin/passes/reports.h"        // dumps, times and statistics
#include "dunlin/passes/page.h"           // a run as an HTML page
#include "dunlin/passes/affine.h"         // lowering affine, outside a pipeline
#include "dunlin/passes/scf.h"            // the same for scf
#include "dunlin/passes/emitc.h"          // the same for converting to emitc

// ---- Analyses ----
#include "dunlin/analysis/effects.h"      // what running an op may do
#include "dunlin/analysis/flow.h"         // how control and values cross regions
#include "dunlin/analysis/dominance.h"    // what runs before what
#include "dunlin/analysis/liveness.h"     // which values may still be used
#include "dunlin/analysis/alias.h"        // which pointers may overlap
#include "dunlin/analysis/call_graph.h"   // which functions call which
#include "dunlin/analysis/equivalence.h"  // whether two pieces of IR are alike

// ---- Running and compiling ----
#include "dunlin/interpreter/interpreter.h" // running a function
#include "dunlin/interpreter/semantics.h" // checking that a pass keeps what functions do
#include "dunlin/c/translate.h"           // any program as C
#include "dunlin/c/printer.h"             // emitc ops as C or C++

// ---- A dialect of your own ----
#include "dunlin/ir/dialect.h"            // the descriptors of ops and dialects
#include "dunlin/ir/constraints.h"        // what operands and properties may be
#include "dunlin/text/syntax.h"           // an op's own syntax
#include "dunlin/text/function.h"         // that of functions
#include "dunlin/text/index_list.h"       // that of lists such as [%a, 4]
#include "dunlin/text/cases.h"            // that of the cases of a switch
#include "dunlin/ir/interfaces.h"         // what generic passes ask of an op
#include "dunlin/ir/slots.h"              // what mem2reg asks of a variable
#include "dunlin/ir/index_rules.h"        // operands that must be affine
#include "dunlin/ir/meaning.h"            // what the interpreter asks
#include "dunlin/rewrite/arithmetic.h"    // folding from an op's arithmetic
#include "dunlin/rewrite/supplies.h"      // ops that generic passes need built
#include "dunlin/dialects/irdl.h"         // a dialect from its description in IRDL

// ---- The built-in dialects ----
#include "dunlin/dialects/all.h"
#include "dunlin/dialects/affine.h"
#include "dunlin/dialects/arith.h"
#include "dunlin/dialects/async.h"
#include "dunlin/dialects/builtin.h"
#include "dunlin/dialects/cf.h"
#include "dunlin/dialects/dataflow.h"
#include "dunlin/dialects/emitc.h"
#include "dunlin/dialects/func.h"
#include "dunlin/dialects/index.h"
#include "dunlin/dialects/math.h"
#include "dunlin/dialects/memref.h"
#include "dunlin/dialects/scf.h"
#include "dunlin/dialects/ub.h"
#include "dunlin/dialects/vector.h"

// ---- Tools ----
#include "dunlin/tools/plugin.h"          // extending a tool without building it again
#include "dunlin/tools/opt.h"             // your own dunlin-opt
#include "dunlin/tools/run.h"             // your own dunlin-run
#include "dunlin/tools/translate.h"       // your own dunlin-translate
#include "dunlin/tools/reduce.h"          // your own dunlin-reduce
#include "dunlin/tools/tool.h"            // flags and output for any other

// ---- Support ----
#include "dunlin/support/base.h"          // memory and text
#include "dunlin/support/containers.h"    // vectors, buffers, maps and arenas
#include "dunlin/support/system.h"        // files, sinks and clocks
#include "dunlin/scalar/scalar.h"         // arithmetic of any width

// clang-format on

#endif
