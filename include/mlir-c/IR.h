// Contexts, ops, regions, blocks and values, in the mlir-c API of LLVM 22.
//
// A handle is one pointer, passed by value. The caller owns what a Create function gives, until it
// passes it to a Destroy function or to one with Owned in its name. What a Get function gives
// belongs to the context, or to the IR around it.
#ifndef MLIR_C_IR_H
#define MLIR_C_IR_H

#include "mlir-c/Support.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct MlirAsmState {
  void *ptr;
} MlirAsmState;
typedef struct MlirBlock {
  void *ptr;
} MlirBlock;
typedef struct MlirBytecodeWriterConfig {
  void *ptr;
} MlirBytecodeWriterConfig;
typedef struct MlirContext {
  void *ptr;
} MlirContext;
typedef struct MlirDialect {
  void *ptr;
} MlirDialect;
typedef struct MlirDialectRegistry {
  void *ptr;
} MlirDialectRegistry;
typedef struct MlirOperation {
  void *ptr;
} MlirOperation;
typedef struct MlirOpOperand {
  void *ptr;
} MlirOpOperand;
typedef struct MlirOpPrintingFlags {
  void *ptr;
} MlirOpPrintingFlags;
typedef struct MlirRegion {
  void *ptr;
} MlirRegion;
typedef struct MlirSymbolTable {
  void *ptr;
} MlirSymbolTable;
typedef struct MlirAttribute {
  const void *ptr;
} MlirAttribute;
typedef struct MlirDialectHandle {
  const void *ptr;
} MlirDialectHandle;
typedef struct MlirIdentifier {
  const void *ptr;
} MlirIdentifier;
typedef struct MlirLocation {
  const void *ptr;
} MlirLocation;
typedef struct MlirModule {
  const void *ptr;
} MlirModule;
typedef struct MlirType {
  const void *ptr;
} MlirType;
typedef struct MlirValue {
  const void *ptr;
} MlirValue;

static inline bool mlirAttributeIsNull(MlirAttribute handle) { return !handle.ptr; }
static inline bool mlirBlockIsNull(MlirBlock handle) { return !handle.ptr; }
static inline bool mlirContextIsNull(MlirContext handle) { return !handle.ptr; }
static inline bool mlirDialectIsNull(MlirDialect handle) { return !handle.ptr; }
static inline bool mlirDialectRegistryIsNull(MlirDialectRegistry handle) { return !handle.ptr; }
static inline bool mlirLocationIsNull(MlirLocation handle) { return !handle.ptr; }
static inline bool mlirModuleIsNull(MlirModule handle) { return !handle.ptr; }
static inline bool mlirOperationIsNull(MlirOperation handle) { return !handle.ptr; }
static inline bool mlirRegionIsNull(MlirRegion handle) { return !handle.ptr; }
static inline bool mlirSymbolTableIsNull(MlirSymbolTable handle) { return !handle.ptr; }
static inline bool mlirTypeIsNull(MlirType handle) { return !handle.ptr; }
static inline bool mlirValueIsNull(MlirValue handle) { return !handle.ptr; }

#define MLIR_DECLARE_CAPI_DIALECT_REGISTRATION(Name, Namespace)                                    \
  MLIR_CAPI_EXPORTED MlirDialectHandle mlirGetDialectHandle__##Namespace##__(void)

typedef struct MlirNamedAttribute {
  MlirIdentifier name;
  MlirAttribute attribute;
} MlirNamedAttribute;

// The parts of an op that is not made yet. Its arrays come from malloc, and mlirOperationCreate
// frees them.
typedef struct MlirOperationState {
  MlirStringRef name;
  MlirLocation location;
  intptr_t nResults;
  MlirType *results;
  intptr_t nOperands;
  MlirValue *operands;
  intptr_t nRegions;
  MlirRegion *regions;
  intptr_t nSuccessors;
  MlirBlock *successors;
  intptr_t nAttributes;
  MlirNamedAttribute *attributes;
  bool enableResultTypeInference;
} MlirOperationState;

// Go on, stop, or go on past what the op holds.
typedef enum MlirWalkResult {
  MlirWalkResultAdvance,
  MlirWalkResultInterrupt,
  MlirWalkResultSkip
} MlirWalkResult;
// Whether an op is met before or after those that it holds.
typedef enum MlirWalkOrder { MlirWalkPreOrder, MlirWalkPostOrder } MlirWalkOrder;
typedef MlirWalkResult (*MlirOperationWalkCallback)(MlirOperation op, void *data);

// ---- Contexts ----

// The caller owns a context. It starts with the builtin dialect, and uses threads unless told not.
MlirContext mlirContextCreate(void);
MlirContext mlirContextCreateWithThreading(bool threaded);

// The registry is copied.
MlirContext mlirContextCreateWithRegistry(MlirDialectRegistry registry, bool threaded);

// Destroy its ops and pass managers first. Its types, attributes and locations go with it.
void mlirContextDestroy(MlirContext context);
bool mlirContextEqual(MlirContext a, MlirContext b);

// Whether ops, types and attributes of unknown dialects are accepted.
void mlirContextSetAllowUnregisteredDialects(MlirContext context, bool allow);
bool mlirContextGetAllowUnregisteredDialects(MlirContext context);

// Threads serve the verifier, the printer and passes. Change these only while the context is idle.
void mlirContextEnableMultithreading(MlirContext context, bool enable);

// Also turns threads on. The context does not own the pool.
void mlirContextSetThreadPool(MlirContext context, MlirLlvmThreadPool pool);
MlirLlvmThreadPool mlirContextGetThreadPool(MlirContext context);
unsigned mlirContextGetNumThreads(MlirContext context);

// ---- Dialects ----

// A registered dialect counts as loaded once it has been asked for, or met while parsing.
intptr_t mlirContextGetNumRegisteredDialects(MlirContext context);
intptr_t mlirContextGetNumLoadedDialects(MlirContext context);

// Null if the context knows no such dialect. The context owns it.
MlirDialect mlirContextGetOrLoadDialect(MlirContext context, MlirStringRef name);
void mlirContextLoadAllAvailableDialects(MlirContext context);

// Whether a loaded dialect has an op of this name.
bool mlirContextIsRegisteredOperation(MlirContext context, MlirStringRef name);
MlirContext mlirDialectGetContext(MlirDialect dialect);
bool mlirDialectEqual(MlirDialect a, MlirDialect b);
MlirStringRef mlirDialectGetNamespace(MlirDialect dialect);

// A handle names a dialect apart from any context. The headers in Dialect/ give them.
MlirStringRef mlirDialectHandleGetNamespace(MlirDialectHandle handle);
void mlirDialectHandleRegisterDialect(MlirDialectHandle handle, MlirContext context);
MlirDialect mlirDialectHandleLoadDialect(MlirDialectHandle handle, MlirContext context);

// A list of dialects, which the caller owns. A context that is given it takes a copy.
MlirDialectRegistry mlirDialectRegistryCreate(void);
void mlirDialectRegistryDestroy(MlirDialectRegistry registry);
void mlirDialectHandleInsertDialect(MlirDialectHandle handle, MlirDialectRegistry registry);
void mlirContextAppendDialectRegistry(MlirContext context, MlirDialectRegistry registry);

// ---- Locations, which the context owns ----

MlirLocation mlirLocationUnknownGet(MlirContext context);
MlirContext mlirLocationGetContext(MlirLocation location);
bool mlirLocationEqual(MlirLocation a, MlirLocation b);
MlirAttribute mlirLocationGetAttribute(MlirLocation location);

// Null if the attribute is not a location.
MlirLocation mlirLocationFromAttribute(MlirAttribute attr);

// A place in a file, which is a range that ends where it starts. An empty name becomes "-".
MlirLocation mlirLocationFileLineColGet(MlirContext context, MlirStringRef file, unsigned line,
                                        unsigned column);
MlirLocation mlirLocationFileLineColRangeGet(MlirContext context, MlirStringRef file, unsigned line,
                                             unsigned column, unsigned end_line,
                                             unsigned end_column);
bool mlirLocationIsAFileLineColRange(MlirLocation location);
MlirTypeID mlirLocationFileLineColRangeGetTypeID(void);
MlirIdentifier mlirLocationFileLineColRangeGetFilename(MlirLocation location);

// These give -1 for a location of another kind.
int mlirLocationFileLineColRangeGetStartLine(MlirLocation location);
int mlirLocationFileLineColRangeGetStartColumn(MlirLocation location);
int mlirLocationFileLineColRangeGetEndLine(MlirLocation location);
int mlirLocationFileLineColRangeGetEndColumn(MlirLocation location);

// A place in a function, and the call that reached it.
MlirLocation mlirLocationCallSiteGet(MlirLocation callee, MlirLocation caller);
bool mlirLocationIsACallSite(MlirLocation location);
MlirTypeID mlirLocationCallSiteGetTypeID(void);
MlirLocation mlirLocationCallSiteGetCallee(MlirLocation location);
MlirLocation mlirLocationCallSiteGetCaller(MlirLocation location);

// Several places at once. Repeats are dropped, so it may give another kind. `metadata` may be null.
MlirLocation mlirLocationFusedGet(MlirContext context, intptr_t count,
                                  const MlirLocation *locations, MlirAttribute metadata);
bool mlirLocationIsAFused(MlirLocation location);
MlirTypeID mlirLocationFusedGetTypeID(void);
MlirAttribute mlirLocationFusedGetMetadata(MlirLocation location);
unsigned mlirLocationFusedGetNumLocations(MlirLocation location);

// `parts` must have room for them all.
void mlirLocationFusedGetLocations(MlirLocation location, MlirLocation *parts);

// A name for a place. `child` may be null, for an unknown one.
MlirLocation mlirLocationNameGet(MlirContext context, MlirStringRef name, MlirLocation child);
bool mlirLocationIsAName(MlirLocation location);
MlirTypeID mlirLocationNameGetTypeID(void);
MlirIdentifier mlirLocationNameGetName(MlirLocation location);
MlirLocation mlirLocationNameGetChildLoc(MlirLocation location);

// ---- Modules ----

// The caller owns what these make.
MlirModule mlirModuleCreateEmpty(MlirLocation location);

// These read text or bytecode, and verify it. They give null after reporting an error.
MlirModule mlirModuleCreateParse(MlirContext context, MlirStringRef text);
MlirModule mlirModuleCreateParseFromFile(MlirContext context, MlirStringRef path);

// The same for exactly one op of any kind. `name` is the file that locations are to name.
MlirOperation mlirOperationCreateParse(MlirContext context, MlirStringRef text, MlirStringRef name);
void mlirModuleDestroy(MlirModule module);
MlirContext mlirModuleGetContext(MlirModule module);
MlirBlock mlirModuleGetBody(MlirModule module);
bool mlirModuleEqual(MlirModule a, MlirModule b);
size_t mlirModuleHashValue(MlirModule module);

// A module and its op are two views of one thing: destroy only one. Another op gives a null module.
MlirOperation mlirModuleGetOperation(MlirModule module);
MlirModule mlirModuleFromOperation(MlirOperation op);

// ---- Making ops ----

// An empty state. The bytes of `name` must last until the op is made.
MlirOperationState mlirOperationStateGet(MlirStringRef name, MlirLocation location);

// These copy their arrays. The state takes over the regions, and the op takes their blocks.
void mlirOperationStateAddResults(MlirOperationState *state, intptr_t count, const MlirType *types);
void mlirOperationStateAddOperands(MlirOperationState *state, intptr_t count,
                                   const MlirValue *values);
void mlirOperationStateAddOwnedRegions(MlirOperationState *state, intptr_t count,
                                       const MlirRegion *regions);
void mlirOperationStateAddSuccessors(MlirOperationState *state, intptr_t count,
                                     const MlirBlock *blocks);
void mlirOperationStateAddAttributes(MlirOperationState *state, intptr_t count,
                                     const MlirNamedAttribute *attributes);

// The types of the results are to follow from the other parts.
void mlirOperationStateEnableResultTypeInference(MlirOperationState *state);

// Makes a detached op, which the caller owns, and uses up the state and its regions. It verifies
// nothing, and gives null, after reporting why, only if types were to be inferred and cannot be.
MlirOperation mlirOperationCreate(MlirOperationState *state);

// ---- Ops ----

// A detached deep copy, which the caller owns.
MlirOperation mlirOperationClone(MlirOperation op);

// Takes the op out of its block, if any, and frees it with all that it holds.
void mlirOperationDestroy(MlirOperation op);

// The caller then owns it.
void mlirOperationRemoveFromParent(MlirOperation op);

// Reports the first fault in the op or in what it holds.
bool mlirOperationVerify(MlirOperation op);
bool mlirOperationEqual(MlirOperation a, MlirOperation b);
size_t mlirOperationHashValue(MlirOperation op);
MlirContext mlirOperationGetContext(MlirOperation op);
MlirIdentifier mlirOperationGetName(MlirOperation op);
MlirLocation mlirOperationGetLocation(MlirOperation op);
void mlirOperationSetLocation(MlirOperation op, MlirLocation location);

// Null for an unregistered op.
MlirTypeID mlirOperationGetTypeID(MlirOperation op);

// These give null where there is nothing.
MlirBlock mlirOperationGetBlock(MlirOperation op);
MlirOperation mlirOperationGetParentOperation(MlirOperation op);
MlirOperation mlirOperationGetNextInBlock(MlirOperation op);
MlirRegion mlirOperationGetFirstRegion(MlirOperation op);

// Both must be in one block.
bool mlirOperationIsBeforeInBlock(MlirOperation op, MlirOperation other);

// The block of `other` then owns the op.
void mlirOperationMoveBefore(MlirOperation op, MlirOperation other);
void mlirOperationMoveAfter(MlirOperation op, MlirOperation other);

// Here and elsewhere, an index must be in range.
intptr_t mlirOperationGetNumRegions(MlirOperation op);
MlirRegion mlirOperationGetRegion(MlirOperation op, intptr_t index);
intptr_t mlirOperationGetNumResults(MlirOperation op);
MlirValue mlirOperationGetResult(MlirOperation op, intptr_t index);
intptr_t mlirOperationGetNumSuccessors(MlirOperation op);
MlirBlock mlirOperationGetSuccessor(MlirOperation op, intptr_t index);
void mlirOperationSetSuccessor(MlirOperation op, intptr_t index, MlirBlock block);
intptr_t mlirOperationGetNumOperands(MlirOperation op);
MlirValue mlirOperationGetOperand(MlirOperation op, intptr_t index);
void mlirOperationSetOperand(MlirOperation op, intptr_t index, MlirValue value);

// Replaces them all by any number, and leaves `operandSegmentSizes` alone.
void mlirOperationSetOperands(MlirOperation op, intptr_t count, const MlirValue *values);

// Among this op's own operands only.
void mlirOperationReplaceUsesOfWith(MlirOperation op, MlirValue old, MlirValue replacement);

// Calls back with the op and each one inside it. The callback may destroy the op that it is given;
// in pre-order it must then return MlirWalkResultSkip.
void mlirOperationWalk(MlirOperation op, MlirOperationWalkCallback callback, void *data,
                       MlirWalkOrder order);

// ---- The attributes of an op ----

// Inherent attributes are those that the op declares. It has one even while that is unset, or null.
bool mlirOperationHasInherentAttributeByName(MlirOperation op, MlirStringRef name);
MlirAttribute mlirOperationGetInherentAttributeByName(MlirOperation op, MlirStringRef name);
void mlirOperationSetInherentAttributeByName(MlirOperation op, MlirStringRef name,
                                             MlirAttribute attr);

// Discardable attributes are all the others. They are in the order of their names.
intptr_t mlirOperationGetNumDiscardableAttributes(MlirOperation op);
MlirNamedAttribute mlirOperationGetDiscardableAttribute(MlirOperation op, intptr_t index);
MlirAttribute mlirOperationGetDiscardableAttributeByName(MlirOperation op, MlirStringRef name);
void mlirOperationSetDiscardableAttributeByName(MlirOperation op, MlirStringRef name,
                                                MlirAttribute attr);

// False if there was none.
bool mlirOperationRemoveDiscardableAttributeByName(MlirOperation op, MlirStringRef name);

// These treat both kinds as one list, in the order of their names.
intptr_t mlirOperationGetNumAttributes(MlirOperation op);
MlirNamedAttribute mlirOperationGetAttribute(MlirOperation op, intptr_t index);
MlirAttribute mlirOperationGetAttributeByName(MlirOperation op, MlirStringRef name);
void mlirOperationSetAttributeByName(MlirOperation op, MlirStringRef name, MlirAttribute attr);
bool mlirOperationRemoveAttributeByName(MlirOperation op, MlirStringRef name);

// ---- Regions ----

// The caller owns a new region until it gives it to an op's state. Destroy only such a region.
MlirRegion mlirRegionCreate(void);
void mlirRegionDestroy(MlirRegion region);
bool mlirRegionEqual(MlirRegion a, MlirRegion b);
MlirBlock mlirRegionGetFirstBlock(MlirRegion region);
MlirRegion mlirRegionGetNextInOperation(MlirRegion region);

// The region takes over a detached block. After null is at the start; before null is at the end.
void mlirRegionAppendOwnedBlock(MlirRegion region, MlirBlock block);
void mlirRegionInsertOwnedBlock(MlirRegion region, intptr_t index, MlirBlock block);
void mlirRegionInsertOwnedBlockAfter(MlirRegion region, MlirBlock reference, MlirBlock block);
void mlirRegionInsertOwnedBlockBefore(MlirRegion region, MlirBlock reference, MlirBlock block);

// Destroys the blocks of `target`, and moves those of `source` there.
void mlirRegionTakeBody(MlirRegion target, MlirRegion source);

// ---- Blocks ----

// A detached block, which the caller owns, with a type and a location for each argument.
MlirBlock mlirBlockCreate(intptr_t count, const MlirType *types, const MlirLocation *locations);
void mlirBlockDestroy(MlirBlock block);

// The caller then owns it.
void mlirBlockDetach(MlirBlock block);
bool mlirBlockEqual(MlirBlock a, MlirBlock b);

// These give null where there is nothing.
MlirOperation mlirBlockGetParentOperation(MlirBlock block);
MlirRegion mlirBlockGetParentRegion(MlirBlock block);
MlirBlock mlirBlockGetNextInRegion(MlirBlock block);
MlirOperation mlirBlockGetFirstOperation(MlirBlock block);
MlirOperation mlirBlockGetTerminator(MlirBlock block);

// The block takes over a detached op. After null is at the start; before null is at the end.
void mlirBlockAppendOwnedOperation(MlirBlock block, MlirOperation op);
void mlirBlockInsertOwnedOperation(MlirBlock block, intptr_t index, MlirOperation op);
void mlirBlockInsertOwnedOperationAfter(MlirBlock block, MlirOperation reference, MlirOperation op);
void mlirBlockInsertOwnedOperationBefore(MlirBlock block, MlirOperation reference,
                                         MlirOperation op);

// A block owns its arguments. One that is erased must be unused.
intptr_t mlirBlockGetNumArguments(MlirBlock block);
MlirValue mlirBlockGetArgument(MlirBlock block, intptr_t index);
MlirValue mlirBlockAddArgument(MlirBlock block, MlirType type, MlirLocation location);
MlirValue mlirBlockInsertArgument(MlirBlock block, intptr_t index, MlirType type,
                                  MlirLocation location);
void mlirBlockEraseArgument(MlirBlock block, unsigned index);

// The successors are those of its last op.
intptr_t mlirBlockGetNumSuccessors(MlirBlock block);
MlirBlock mlirBlockGetSuccessor(MlirBlock block, intptr_t index);

// One predecessor for each branch to it, newest first. Both take time in proportion to the number.
intptr_t mlirBlockGetNumPredecessors(MlirBlock block);
MlirBlock mlirBlockGetPredecessor(MlirBlock block, intptr_t index);

// ---- Values, which last as long as their op or block ----

bool mlirValueEqual(MlirValue a, MlirValue b);
MlirType mlirValueGetType(MlirValue value);
void mlirValueSetType(MlirValue value, MlirType type);
MlirContext mlirValueGetContext(MlirValue value);
MlirLocation mlirValueGetLocation(MlirValue value);

// Those that follow each of these two tests need it to hold.
bool mlirValueIsAOpResult(MlirValue value);
MlirOperation mlirOpResultGetOwner(MlirValue value);
intptr_t mlirOpResultGetResultNumber(MlirValue value);
bool mlirValueIsABlockArgument(MlirValue value);
MlirBlock mlirBlockArgumentGetOwner(MlirValue value);
intptr_t mlirBlockArgumentGetArgNumber(MlirValue value);
void mlirBlockArgumentSetType(MlirValue value, MlirType type);
void mlirBlockArgumentSetLocation(MlirValue value, MlirLocation location);

// A value's uses come newest first, and end with null.
MlirOpOperand mlirValueGetFirstUse(MlirValue value);
MlirOpOperand mlirOpOperandGetNextUse(MlirOpOperand use);
bool mlirOpOperandIsNull(MlirOpOperand use);
MlirValue mlirOpOperandGetValue(MlirOpOperand use);
MlirOperation mlirOpOperandGetOwner(MlirOpOperand use);
unsigned mlirOpOperandGetOperandNumber(MlirOpOperand use);
void mlirValueReplaceAllUsesOfWith(MlirValue old, MlirValue replacement);

// Leaves alone the operands of the ops listed.
void mlirValueReplaceAllUsesExcept(MlirValue old, MlirValue replacement, intptr_t count,
                                   MlirOperation *exceptions);

// ---- Types, attributes and identifiers, which the context owns ----

// Null, after reporting why, if the text is not one type.
MlirType mlirTypeParseGet(MlirContext context, MlirStringRef text);
MlirContext mlirTypeGetContext(MlirType type);
MlirTypeID mlirTypeGetTypeID(MlirType type);
MlirDialect mlirTypeGetDialect(MlirType type);
bool mlirTypeEqual(MlirType a, MlirType b);

// Null, after reporting why, if the text is not one attribute.
MlirAttribute mlirAttributeParseGet(MlirContext context, MlirStringRef text);
MlirContext mlirAttributeGetContext(MlirAttribute attr);
bool mlirAttributeEqual(MlirAttribute a, MlirAttribute b);
MlirTypeID mlirAttributeGetTypeID(MlirAttribute attr);
MlirDialect mlirAttributeGetDialect(MlirAttribute attr);

// `none` for an attribute that has no type.
MlirType mlirAttributeGetType(MlirAttribute attr);
MlirNamedAttribute mlirNamedAttributeGet(MlirIdentifier name, MlirAttribute attr);

// The text is copied, and the copy lasts as long as the context.
MlirIdentifier mlirIdentifierGet(MlirContext context, MlirStringRef text);
MlirStringRef mlirIdentifierStr(MlirIdentifier identifier);
MlirContext mlirIdentifierGetContext(MlirIdentifier identifier);
bool mlirIdentifierEqual(MlirIdentifier a, MlirIdentifier b);

// ---- Printing ----

// The caller owns a set of flags. A new one asks for the usual form.
MlirOpPrintingFlags mlirOpPrintingFlagsCreate(void);
void mlirOpPrintingFlagsDestroy(MlirOpPrintingFlags flags);
void mlirOpPrintingFlagsPrintGenericOpForm(MlirOpPrintingFlags flags);
void mlirOpPrintingFlagsSkipRegions(MlirOpPrintingFlags flags);

// These leave out what has more elements, or more characters, than the limit.
void mlirOpPrintingFlagsElideLargeElementsAttrs(MlirOpPrintingFlags flags, intptr_t limit);
void mlirOpPrintingFlagsElideLargeResourceString(MlirOpPrintingFlags flags, intptr_t limit);

// Prints locations. Their pretty form cannot be read back.
void mlirOpPrintingFlagsEnableDebugInfo(MlirOpPrintingFlags flags, bool enable, bool pretty);

// A value whose location has a name is called by it.
void mlirOpPrintingFlagsPrintNameLocAsPrefix(MlirOpPrintingFlags flags);

// No aliases, and nothing is read outside the closest isolated op.
void mlirOpPrintingFlagsUseLocalScope(MlirOpPrintingFlags flags);

// A promise that the IR is valid. Without it, the IR around an op is verified each time that it
// is printed, and invalid IR comes out in generic form.
void mlirOpPrintingFlagsAssumeVerified(MlirOpPrintingFlags flags);

// The names of the values around an op or a value, for printing many pieces. The caller owns it,
// and it is good until that IR changes. It is null for a value in no op.
MlirAsmState mlirAsmStateCreateForOperation(MlirOperation op, MlirOpPrintingFlags flags);
MlirAsmState mlirAsmStateCreateForValue(MlirValue value, MlirOpPrintingFlags flags);
void mlirAsmStateDestroy(MlirAsmState state);

// Each of these gives its text to the callback, in pieces, before it returns.
void mlirOperationPrint(MlirOperation op, MlirStringCallback callback, void *data);
void mlirOperationPrintWithFlags(MlirOperation op, MlirOpPrintingFlags flags,
                                 MlirStringCallback callback, void *data);
void mlirOperationPrintWithState(MlirOperation op, MlirAsmState state, MlirStringCallback callback,
                                 void *data);
void mlirBlockPrint(MlirBlock block, MlirStringCallback callback, void *data);

// A result prints as its whole op; as an operand, it prints as its name.
void mlirValuePrint(MlirValue value, MlirStringCallback callback, void *data);
void mlirValuePrintAsOperand(MlirValue value, MlirAsmState state, MlirStringCallback callback,
                             void *data);
void mlirTypePrint(MlirType type, MlirStringCallback callback, void *data);
void mlirAttributePrint(MlirAttribute attr, MlirStringCallback callback, void *data);
void mlirLocationPrint(MlirLocation location, MlirStringCallback callback, void *data);

// These print to standard error, with a newline.
void mlirOperationDump(MlirOperation op);
void mlirValueDump(MlirValue value);
void mlirTypeDump(MlirType type);
void mlirAttributeDump(MlirAttribute attr);

// ---- Bytecode ----

// The caller owns a configuration. It starts with the newest version of the format.
MlirBytecodeWriterConfig mlirBytecodeWriterConfigCreate(void);
void mlirBytecodeWriterConfigDestroy(MlirBytecodeWriterConfig config);
void mlirBytecodeWriterConfigDesiredEmitVersion(MlirBytecodeWriterConfig config, int64_t version);

// The op must be valid. On failure these report why, and have written nothing.
MlirLogicalResult mlirOperationWriteBytecodeWithConfig(MlirOperation op,
                                                       MlirBytecodeWriterConfig config,
                                                       MlirStringCallback callback, void *data);
void mlirOperationWriteBytecode(MlirOperation op, MlirStringCallback callback, void *data);

// ---- Symbols ----

MlirStringRef mlirSymbolTableGetSymbolAttributeName(void);
MlirStringRef mlirSymbolTableGetVisibilityAttributeName(void);

// An index of the symbols that an op holds now, or null if it is no symbol table. The caller owns
// the index, and the op stays as it is when that is destroyed.
MlirSymbolTable mlirSymbolTableCreate(MlirOperation op);
void mlirSymbolTableDestroy(MlirSymbolTable table);

// Null if there is none.
MlirOperation mlirSymbolTableLookup(MlirSymbolTable table, MlirStringRef name);

// Returns the symbol's name, which it changes if that is taken. A detached op goes to the end of
// the table's block, which then owns it. Null if the op has no name, or lies in another block.
MlirAttribute mlirSymbolTableInsert(MlirSymbolTable table, MlirOperation op);

// Also destroys the op.
void mlirSymbolTableErase(MlirSymbolTable table, MlirOperation op);

// Changes the references that start with a name, in `from` and inside it. It does not look inside
// the symbol tables that `from` holds. It never fails.
MlirLogicalResult mlirSymbolTableReplaceAllSymbolUses(MlirStringRef old, MlirStringRef replacement,
                                                      MlirOperation from);

// Calls back with each table in `from`, innermost first, and with whether all the uses of its
// symbols are in sight. `all_visible` says that of `from`.
void mlirSymbolTableWalkSymbolTables(MlirOperation from, bool all_visible,
                                     void (*callback)(MlirOperation, bool, void *), void *data);

#ifdef __cplusplus
}
#endif
#endif
