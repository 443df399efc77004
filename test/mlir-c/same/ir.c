// IR.h: building, reading and changing IR. Interfaces.h.
#include "mlir-c/Interfaces.h"
#include "show.h"

static const char sample[] =
    "func.func @f(%a: i32, %c: i1) -> i32 attributes {tag = 0, a.a = 1, g.g = 2, z.z = 3} {\n"
    "  %0 = arith.addi %a, %a {tag = 1} : i32\n"
    "  %1:2 = \"t.two\"(%0, %a) <{p = 1}> ({ \"t.in\"(%0) {tag = 3} : (i32) -> () }, {})"
    "      {tag = 2} : (i32, i32) -> (i32, i64)\n"
    "  cf.cond_br %c, ^x(%0 : i32), ^y {tag = 4}\n"
    "^x(%b: i32):\n"
    "  return {tag = 5} %b : i32\n"
    "^y:\n"
    "  cf.br ^x(%1#0 : i32) {tag = 6}\n"
    "}";

static void show_attributes(MlirOperation op) {
  for (intptr_t i = 0; i < mlirOperationGetNumAttributes(op); i++)
    SHOW(mlirOperationGetAttribute(op, i));
  for (intptr_t i = 0; i < mlirOperationGetNumDiscardableAttributes(op); i++)
    SHOW(mlirOperationGetDiscardableAttribute(op, i));
}

static void show_uses(MlirValue value) {
  SHOW(mlirValueGetType(value));
  SHOW(mlirValueGetLocation(value));
  SHOW(mlirContextEqual(mlirValueGetContext(value), context));
  if (mlirValueIsAOpResult(value))
    SHOW(mlirValueEqual(value, mlirOperationGetResult(mlirOpResultGetOwner(value),
                                                      mlirOpResultGetResultNumber(value))));
  if (mlirValueIsABlockArgument(value))
    SHOW(mlirValueEqual(value, mlirBlockGetArgument(mlirBlockArgumentGetOwner(value),
                                                    mlirBlockArgumentGetArgNumber(value))));
  for (MlirOpOperand use = mlirValueGetFirstUse(value); !mlirOpOperandIsNull(use);
       use = mlirOpOperandGetNextUse(use)) {
    SHOW(mlirOperationGetName(mlirOpOperandGetOwner(use)));
    SHOW(mlirOpOperandGetOperandNumber(use));
    SHOW(mlirValueEqual(mlirOpOperandGetValue(use), value));
  }
}

static void describe_block(MlirBlock block) {
  SHOW(block);
  SHOW(mlirBlockGetTerminator(block));
  SHOW(mlirOperationGetName(mlirBlockGetParentOperation(block)));
  for (intptr_t i = 0; i < mlirBlockGetNumArguments(block); i++)
    show_uses(mlirBlockGetArgument(block, i));
  for (intptr_t i = 0; i < mlirBlockGetNumSuccessors(block); i++)
    SHOW(mlirBlockGetFirstOperation(mlirBlockGetSuccessor(block, i)));
  for (intptr_t i = 0; i < mlirBlockGetNumPredecessors(block); i++)
    SHOW(mlirBlockGetTerminator(mlirBlockGetPredecessor(block, i)));
}

static MlirWalkResult describe(MlirOperation op, void *unused) {
  SHOW(op);
  SHOW(mlirOperationGetLocation(op));
  SHOW(mlirTypeIDIsNull(mlirOperationGetTypeID(op)));
  SHOW(mlirOperationIsNull(mlirOperationGetParentOperation(op)));
  SHOW(mlirOperationGetNumRegions(op));
  SHOW(mlirModuleIsNull(mlirModuleFromOperation(op)));
  show_attributes(op);
  for (intptr_t i = 0; i < mlirOperationGetNumOperands(op); i++)
    SHOW(mlirOperationGetOperand(op, i));
  for (intptr_t i = 0; i < mlirOperationGetNumResults(op); i++)
    show_uses(mlirOperationGetResult(op, i));
  for (intptr_t i = 0; i < mlirOperationGetNumSuccessors(op); i++)
    SHOW(mlirBlockGetNumArguments(mlirOperationGetSuccessor(op, i)));
  for (MlirRegion region = mlirOperationGetFirstRegion(op); !mlirRegionIsNull(region);
       region = mlirRegionGetNextInOperation(region))
    for (MlirBlock block = mlirRegionGetFirstBlock(region); !mlirBlockIsNull(block);
         block = mlirBlockGetNextInRegion(block)) {
      SHOW(mlirRegionEqual(mlirBlockGetParentRegion(block), region));
      describe_block(block);
    }
  return MlirWalkResultAdvance;
}

static void reading(void) {
  MlirModule module = parse(sample);
  MlirOperation top = mlirModuleGetOperation(module), add = tagged(module, 1);
  mlirOperationWalk(top, describe, NULL, MlirWalkPreOrder);
  SHOW(mlirModuleEqual(module, mlirModuleFromOperation(top)));
  SHOW(mlirModuleHashValue(module) == mlirOperationHashValue(top));
  SHOW(mlirContextEqual(mlirModuleGetContext(module), mlirOperationGetContext(add)));
  SHOW(mlirOperationEqual(mlirOperationGetNextInBlock(add), tagged(module, 2)));
  SHOW(mlirBlockEqual(mlirOperationGetBlock(add), body_of(tagged(module, 0))));
  SHOW(mlirOperationIsBeforeInBlock(add, tagged(module, 4)));
  SHOW(mlirOperationIsBeforeInBlock(tagged(module, 4), add));
  mlirModuleDestroy(module);
}

static void attributes(void) {
  static const char *const names[] = {"sym_visibility", "sym_name", "g.g", "p", "new.one"};
  MlirModule module = parse(sample);
  MlirOperation ops[] = {tagged(module, 0), tagged(module, 2)};
  for (intptr_t i = 0; i < COUNT(ops) * COUNT(names); i++) {
    MlirOperation op = ops[i / COUNT(names)];
    MlirStringRef name = S(names[i % COUNT(names)]);
    SHOW(mlirOperationHasInherentAttributeByName(op, name));
    SHOW(mlirOperationGetInherentAttributeByName(op, name));
    SHOW(mlirOperationGetDiscardableAttributeByName(op, name));
    mlirOperationSetAttributeByName(op, name, attr("\"private\""));
    SHOW(mlirOperationGetAttributeByName(op, name));
    show_attributes(op);
  }
  mlirOperationSetInherentAttributeByName(ops[0], S("sym_name"), attr("\"g\""));
  mlirOperationSetDiscardableAttributeByName(ops[0], S("b.b"), attr("unit"));
  SHOW(mlirOperationRemoveAttributeByName(ops[0], S("sym_visibility")));
  SHOW(mlirOperationRemoveAttributeByName(ops[0], S("sym_visibility")));
  SHOW(mlirOperationRemoveAttributeByName(ops[0], S("a.a")));
  SHOW(mlirOperationRemoveDiscardableAttributeByName(ops[0], S("z.z")));
  SHOW(mlirOperationRemoveDiscardableAttributeByName(ops[0], S("sym_name")));
  SHOW(module);
  mlirModuleDestroy(module);
}

static void changing(void) {
  MlirModule module = parse(sample);
  MlirOperation add = tagged(module, 1), two = tagged(module, 2), branch = tagged(module, 4);
  MlirBlock entry = mlirOperationGetBlock(add), last = mlirOperationGetBlock(tagged(module, 6));
  MlirValue a = mlirBlockGetArgument(entry, 0), sum = result_of(add);
  mlirOperationSetOperands(two, 4, (MlirValue[]){a, sum, a, sum});
  mlirOperationSetOperand(two, 0, sum);
  mlirValueReplaceAllUsesExcept(sum, a, 2, (MlirOperation[]){two, branch});
  show_uses(a);
  SHOW(module);
  mlirOperationReplaceUsesOfWith(two, sum, a);
  mlirValueReplaceAllUsesOfWith(sum, result_of(two));
  mlirOperationMoveAfter(add, two);
  SHOW(module);
  mlirOperationMoveBefore(add, tagged(module, 5));
  mlirOperationSetLocation(add, mlirLocationNameGet(context, S("n"), nowhere));
  SHOW(mlirOperationGetLocation(add));
  mlirOperationRemoveFromParent(add);
  mlirOperationDestroy(add);
  mlirValueSetType(mlirOperationGetResult(two, 1), type("f32"));
  MlirValue added = mlirBlockAddArgument(last, type("i8"), nowhere);
  mlirBlockInsertArgument(last, 0, type("i16"), nowhere);
  mlirBlockArgumentSetType(added, type("i32"));
  mlirBlockArgumentSetLocation(added, mlirLocationFileLineColGet(context, S("f"), 1, 1));
  SHOW(mlirOperationVerify(mlirModuleGetOperation(module)));
  SHOW(module);
  mlirBlockEraseArgument(last, 0);
  show_uses(added);
  mlirOperationSetSuccessor(branch, 0, last);
  MlirOperation copy = mlirOperationClone(tagged(module, 0));
  SHOW(copy);
  mlirOperationDestroy(copy);
  mlirModuleDestroy(module);
}

static MlirBlock block_with(const char *name) {
  MlirBlock block =
      mlirBlockCreate(2, (MlirType[]){type("i1"), type("f32")}, (MlirLocation[]){nowhere, nowhere});
  mlirBlockAppendOwnedOperation(block, make(name, 0, NULL));
  return block;
}

static void building(void) {
  MlirBlock block = block_with("t.c");
  MlirOperation c = mlirBlockGetFirstOperation(block), none = {NULL};
  SHOW(block);
  SHOW(c);
  mlirBlockInsertOwnedOperationAfter(block, none, make("t.a", 0, NULL));
  mlirBlockInsertOwnedOperation(block, 1, make("t.b", 0, NULL));
  mlirBlockInsertOwnedOperationBefore(block, none, make("t.e", 0, NULL));
  mlirBlockInsertOwnedOperationAfter(block, c, make("t.d", 0, NULL));
  MlirOperationState state = mlirOperationStateGet(S("t.jump"), nowhere);
  MlirBlock after = block_with("t.4"), spare = block_with("t.spare");
  mlirOperationStateAddSuccessors(&state, 1, &after);
  mlirBlockAppendOwnedOperation(block, mlirOperationCreate(&state));

  MlirRegion regions[] = {mlirRegionCreate(), mlirRegionCreate()}, source = mlirRegionCreate();
  mlirRegionAppendOwnedBlock(source, block);
  mlirRegionInsertOwnedBlockAfter(source, (MlirBlock){NULL}, block_with("t.1"));
  mlirRegionInsertOwnedBlock(source, 1, block_with("t.2"));
  mlirRegionInsertOwnedBlockAfter(source, block, after);
  mlirRegionInsertOwnedBlockBefore(source, after, spare);
  mlirRegionInsertOwnedBlockBefore(source, (MlirBlock){NULL}, block_with("t.5"));
  mlirBlockDetach(spare);
  mlirBlockDestroy(spare);
  mlirRegionAppendOwnedBlock(regions[1], block_with("t.lost"));
  mlirRegionTakeBody(regions[1], source);
  mlirRegionDestroy(source);

  state = mlirOperationStateGet(S("t.holder"), nowhere);
  mlirOperationStateAddOwnedRegions(&state, 2, regions);
  mlirOperationStateAddAttributes(&state, 2,
                                  (MlirNamedAttribute[]){named("z", "1"), named("a", "2")});
  mlirOperationStateAddAttributes(&state, 1, (MlirNamedAttribute[]){named("m", "unit")});
  MlirModule module = mlirModuleCreateEmpty(nowhere);
  mlirBlockAppendOwnedOperation(mlirModuleGetBody(module), mlirOperationCreate(&state));
  SHOW(module);
  mlirModuleDestroy(module);
}

// ---- Inference ----

static void show_types(intptr_t count, MlirType *types, void *unused) {
  for (intptr_t i = 0; i < count; i++)
    SHOW(types[i]);
}

// Takes an op's parts, and asks what its results would be.
static MlirWalkResult infer(MlirOperation op, void *unused) {
  MlirStringRef name = mlirIdentifierStr(mlirOperationGetName(op));
  SHOW(name);
  SHOW(mlirOperationImplementsInterfaceStatic(name, context, mlirInferTypeOpInterfaceTypeID()));
  SHOW(mlirOperationImplementsInterface(op, mlirInferShapedTypeOpInterfaceTypeID()));
  if (!mlirOperationImplementsInterface(op, mlirInferTypeOpInterfaceTypeID()))
    return MlirWalkResultAdvance;
  MlirOperationState state = mlirOperationStateGet(name, nowhere);
  for (intptr_t i = 0; i < mlirOperationGetNumOperands(op); i++)
    mlirOperationStateAddOperands(&state, 1, (MlirValue[]){mlirOperationGetOperand(op, i)});
  for (intptr_t i = 0; i < mlirOperationGetNumAttributes(op); i++)
    mlirOperationStateAddAttributes(&state, 1,
                                    (MlirNamedAttribute[]){mlirOperationGetAttribute(op, i)});
  for (intptr_t i = 0; i < mlirOperationGetNumRegions(op); i++) {
    MlirRegion region = mlirRegionCreate();
    mlirRegionTakeBody(region, mlirOperationGetRegion(op, i));
    mlirOperationStateAddOwnedRegions(&state, 1, &region);
  }
  if (!state.nAttributes && !state.nRegions) // upstream crashes on regions here
    SHOW(mlirInferTypeOpInterfaceInferReturnTypes(name, context, nowhere, state.nOperands,
                                                  state.operands, mlirAttributeGetNull(), NULL,
                                                  state.nRegions, state.regions, show_types, NULL));
  mlirOperationStateEnableResultTypeInference(&state);
  MlirOperation made = mlirOperationCreate(&state);
  for (intptr_t i = 0; i < mlirOperationGetNumResults(made); i++)
    SHOW(mlirValueGetType(mlirOperationGetResult(made, i)));
  mlirOperationDestroy(made);
  return MlirWalkResultSkip;
}

static void inference(void) {
  MlirModule module =
      parse("func.func @f(%i: i32, %v: vector<2xf32>, %c: i1, %m: memref<?x4xf32>, %n: index) {\n"
            "  %0 = arith.constant dense<1> : tensor<2xi8>\n"
            "  %1 = arith.addi %i, %i : i32\n"
            "  %2 = arith.cmpf olt, %v, %v : vector<2xf32>\n"
            "  %3 = arith.select %c, %v, %v : vector<2xf32>\n"
            "  %4:2 = arith.mulsi_extended %i, %i : i32\n"
            "  %5 = arith.extsi %i : i32 to i64\n"
            "  %6 = math.isnan %v : vector<2xf32>\n"
            "  %7 = memref.load %m[%n, %n] : memref<?x4xf32>\n"
            "  %8 = memref.dim %m, %n : memref<?x4xf32>\n"
            "  %9:6 = memref.extract_strided_metadata %m : memref<?x4xf32> -> memref<f32>, index, "
            "index, index, index, index\n"
            "  %10:2 = memref.distinct_objects %m, %m : memref<?x4xf32>, memref<?x4xf32>\n"
            "  %11 = scf.if %c -> i32 { scf.yield %i : i32 } else { scf.yield %1 : i32 }\n"
            "  %12 = index.cmp eq(%n, %n)\n"
            "  %13 = affine.apply affine_map<(d0) -> (d0 + 1)>(%n)\n"
            "  %14 = async.create_group %n : !async.group\n"
            "  return\n"
            "}");
  mlirOperationWalk(mlirModuleGetOperation(module), infer, NULL, MlirWalkPreOrder);
  mlirModuleDestroy(module);
  static const char *const refused[] = {"t.unknown", "func.call"};
  for (intptr_t i = 0; i < COUNT(refused); i++) {
    MlirOperationState state = mlirOperationStateGet(S(refused[i]), nowhere);
    mlirOperationStateEnableResultTypeInference(&state);
    SHOW(mlirOperationCreate(&state));
  }
  SHOW(mlirInferShapedTypeOpInterfaceInferReturnTypes(S("t.unknown"), context, nowhere, 0, NULL,
                                                      mlirAttributeGetNull(), NULL, 0, NULL, NULL,
                                                      NULL));
}

// ---- Walks and symbols ----

static MlirWalkResult visit(MlirOperation op, void *verdict) {
  SHOW(mlirOperationGetName(op));
  if (mlirOperationGetNumResults(op) != 2)
    return MlirWalkResultAdvance;
  return *(const MlirWalkResult *)verdict;
}

static MlirWalkResult erase_inner(MlirOperation op, void *unused) {
  if (!mlirStringRefEqual(mlirIdentifierStr(mlirOperationGetName(op)), S("t.in")))
    return MlirWalkResultAdvance;
  mlirOperationDestroy(op);
  return MlirWalkResultSkip;
}

static void walks(void) {
  for (MlirWalkOrder order = MlirWalkPreOrder; order <= MlirWalkPostOrder; order++) {
    MlirModule module = parse(sample);
    for (MlirWalkResult verdict = MlirWalkResultAdvance; verdict <= MlirWalkResultSkip; verdict++)
      mlirOperationWalk(mlirModuleGetOperation(module), visit, &verdict, order);
    mlirOperationWalk(tagged(module, 2), visit, &(MlirWalkResult){MlirWalkResultAdvance}, order);
    mlirOperationWalk(mlirModuleGetOperation(module), erase_inner, NULL, order);
    SHOW(module);
    mlirModuleDestroy(module);
  }
}

static void show_table(MlirOperation op, bool all_visible, void *unused) {
  SHOW(mlirOperationGetAttributeByName(op, mlirSymbolTableGetSymbolAttributeName()));
  SHOW(all_visible);
}

static void symbols(void) {
  MlirModule module =
      parse("module @top {\n"
            "  func.func private @a()\n"
            "  func.func @b() { call @a() {r = [@a::@x, @c::@a]} : () -> ()  return }\n"
            "  module @open { \"t.use\"() {r = @a} : () -> () }\n"
            "  module @shut attributes {sym_visibility = \"private\"} { module @in {} }\n"
            "}");
  MlirOperation top = mlirModuleGetOperation(module);
  MlirSymbolTable table = mlirSymbolTableCreate(top);
  MlirOperation a = mlirSymbolTableLookup(table, S("a")), b = mlirSymbolTableLookup(table, S("b"));
  SHOW(mlirSymbolTableIsNull(mlirSymbolTableCreate(a)));
  SHOW(mlirSymbolTableLookup(table, S("in")));
  SHOW(mlirOperationGetAttributeByName(a, mlirSymbolTableGetVisibilityAttributeName()));
  SHOW(mlirSymbolTableInsert(table, mlirOperationClone(a)));
  SHOW(mlirSymbolTableInsert(table, mlirOperationClone(a)));
  SHOW(mlirSymbolTableInsert(table, b));
  SHOW(mlirSymbolTableReplaceAllSymbolUses(S("a"), S("a_1"), top));
  SHOW(module);
  SHOW(mlirSymbolTableReplaceAllSymbolUses(S("a_1"), S("a_0"), b));
  mlirSymbolTableErase(table, a);
  SHOW(mlirSymbolTableLookup(table, S("a")));
  SHOW(module);
  mlirSymbolTableWalkSymbolTables(top, false, show_table, NULL);
  mlirSymbolTableWalkSymbolTables(top, true, show_table, NULL);
  mlirSymbolTableDestroy(table);
  mlirModuleDestroy(module);
}

void test_ir(void) {
  reading();
  attributes();
  changing();
  building();
  inference();
  walks();
  symbols();
}
