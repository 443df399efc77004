// IR.h: reading and writing text and bytecode.
#include "show.h"

static const char sample[] =
    "func.func @f(%a: index loc(\"a\")) attributes {tag = 0} {\n"
    "  %0 = affine.apply affine_map<(d0) -> (d0 + 1)>(%a) {tag = 1} loc(\"next\"(\"f.c\":1:2))\n"
    "  %1 = arith.constant dense<[1, 2, 3]> : tensor<3xi8>\n"
    "  %2 = arith.constant dense_resource<blob> : tensor<4xi8>\n"
    "  scf.for %i = %a to %0 step %a { %3:2 = \"t.op\"(%i) {tag = 2} : (index) -> (i1, i1) }\n"
    "  return\n"
    "}\n"
    "{-# dialect_resources: { builtin: { blob: \"0x0100000001020304\" } } #-}";

static void elide_elements(MlirOpPrintingFlags flags) {
  mlirOpPrintingFlagsElideLargeElementsAttrs(flags, 2);
}
static void elide_resources(MlirOpPrintingFlags flags) {
  mlirOpPrintingFlagsElideLargeResourceString(flags, 4);
}
static void with_locations(MlirOpPrintingFlags flags) {
  mlirOpPrintingFlagsEnableDebugInfo(flags, true, false);
}
static void with_pretty_locations(MlirOpPrintingFlags flags) {
  mlirOpPrintingFlagsEnableDebugInfo(flags, true, true);
}

static void with_flags(MlirModule module, void (*set)(MlirOpPrintingFlags)) {
  MlirOpPrintingFlags flags = mlirOpPrintingFlagsCreate();
  set(flags);
  MlirOperation top = mlirModuleGetOperation(module), inner = tagged(module, 2);
  mlirOperationPrintWithFlags(top, flags, put, NULL);
  mlirOperationPrintWithFlags(tagged(module, 0), flags, put, NULL);
  mlirOperationPrintWithFlags(tagged(module, 1), flags, put, NULL);
  MlirAsmState state = mlirAsmStateCreateForOperation(top, flags);
  mlirOperationPrintWithState(inner, state, put, NULL);
  mlirAsmStateDestroy(state);
  state = mlirAsmStateCreateForValue(result_of(inner), flags);
  mlirValuePrintAsOperand(mlirOperationGetResult(inner, 1), state, put, NULL);
  mlirValuePrintAsOperand(mlirOperationGetOperand(inner, 0), state, put, NULL);
  mlirAsmStateDestroy(state);
  mlirOpPrintingFlagsDestroy(flags);
  puts("\n----");
}

static void write_to(MlirStringRef piece, void *file) { fwrite(piece.data, 1, piece.length, file); }

static void through_bytecode(MlirOperation op, int64_t version) {
  FILE *file = fopen("module.mlirbc", "wb");
  if (!file)
    return;
  MlirBytecodeWriterConfig config = mlirBytecodeWriterConfigCreate();
  mlirBytecodeWriterConfigDesiredEmitVersion(config, version);
  if (version == 6)
    mlirOperationWriteBytecode(op, write_to, file);
  else
    SHOW(mlirOperationWriteBytecodeWithConfig(op, config, write_to, file));
  mlirBytecodeWriterConfigDestroy(config);
  fclose(file);
  if (version > 6)
    return;
  MlirModule read = mlirModuleCreateParseFromFile(context, S("module.mlirbc"));
  SHOW(read);
  mlirModuleDestroy(read);
}

static void single_ops(void) {
  static const char *const texts[] = {"func.func private @g()",
                                      "module {}",
                                      "%0 = arith.constant 1 : i8",
                                      "",
                                      "module {} module {}",
                                      "func.return",
                                      "(("};
  for (intptr_t i = 0; i < COUNT(texts); i++) {
    MlirOperation op = mlirOperationCreateParse(context, S(texts[i]), S(i ? "name" : ""));
    SHOW(op);
    if (mlirOperationIsNull(op))
      continue;
    SHOW(mlirOperationGetLocation(op));
    mlirOperationDestroy(op);
  }
  SHOW(mlirModuleCreateParseFromFile(context, S("missing.mlir")));
}

// An op that is detached, or invalid, must still print.
static void invalid(MlirModule module) {
  MlirValue outside = result_of(tagged(module, 1));
  static const char *const names[] = {"arith.addi",     "func.func",      "scf.for",
                                      "scf.yield",      "cf.br",          "affine.load",
                                      "memref.subview", "builtin.module", "t.op"};
  for (intptr_t i = 0; i < COUNT(names); i++) {
    MlirOperation op = make(names[i], 1, &outside);
    SHOW(op);
    SHOW(mlirOperationVerify(op));
    mlirOperationDestroy(op);
  }
}

void test_printing(void) {
  static void (*const setters[])(MlirOpPrintingFlags) = {mlirOpPrintingFlagsAssumeVerified,
                                                         mlirOpPrintingFlagsPrintGenericOpForm,
                                                         mlirOpPrintingFlagsPrintNameLocAsPrefix,
                                                         mlirOpPrintingFlagsUseLocalScope,
                                                         mlirOpPrintingFlagsSkipRegions,
                                                         elide_elements,
                                                         elide_resources,
                                                         with_locations,
                                                         with_pretty_locations};
  MlirModule module = parse(sample);
  for (intptr_t i = 0; i < COUNT(setters); i++)
    with_flags(module, setters[i]);
  mlirOperationDump(mlirModuleGetOperation(module));
  mlirOperationDump(tagged(module, 1));
  mlirValueDump(result_of(tagged(module, 1)));
  mlirValueDump(mlirOperationGetOperand(tagged(module, 1), 0));
  mlirTypeDump(type("tensor<?xf32>"));
  mlirTypeDump((MlirType){NULL});
  mlirAttributeDump(attr("[1, 2.0, affine_map<() -> (1)>]"));
  mlirAttributeDump(mlirAttributeGetNull());
  through_bytecode(mlirModuleGetOperation(module), 1);
  through_bytecode(mlirModuleGetOperation(module), 6);
  through_bytecode(mlirModuleGetOperation(module), 100);
  single_ops();
  invalid(module);
  mlirModuleDestroy(module);
}
