// Everything that prints IR, whichever header declares it.
#include "dunlin/analysis/verifier.h"
#include "mlir-c/AffineMap.h"
#include "mlir-c/IntegerSet.h"
#include "mlir-c/handles.h"

typedef struct Flags {
  DunPrintOptions options;
  bool verified;
} Flags;

static void write_to_callback(void *data, DunText piece) {
  const Callback *callback = data;
  callback->function(wrap_text(piece), callback->data);
}

DunSink dun_mlir_sink(Callback *callback) { return (DunSink){write_to_callback, callback}; }

void dun_mlir_write_and_free(DunSink sink, DunBuffer *text) {
  if (text->count)
    dun_sink_write(sink, dun_buffer_text(text));
  dun_free(text->items);
}

static void to_standard_error(MlirStringRef piece, void *data) {
  dun_sink_write(dun_error_sink(), as_text(piece));
}

static void end_dump(void) { dun_sink_write(dun_error_sink(), dun_text("\n")); }

// ---- Flags ----

static Flags flags_or_usual(MlirOpPrintingFlags flags) {
  return flags.ptr ? *(const Flags *)flags.ptr : (Flags){0};
}

DunPrintOptions dun_mlir_print_options(MlirOpPrintingFlags flags) {
  return flags_or_usual(flags).options;
}

static DunPrintOptions *options_in(MlirOpPrintingFlags flags) {
  return &((Flags *)flags.ptr)->options;
}

MlirOpPrintingFlags mlirOpPrintingFlagsCreate(void) {
  return (MlirOpPrintingFlags){dun_allocate_zeroed(1, sizeof(Flags))};
}
void mlirOpPrintingFlagsDestroy(MlirOpPrintingFlags flags) { dun_free(flags.ptr); }
void mlirOpPrintingFlagsPrintGenericOpForm(MlirOpPrintingFlags flags) {
  options_in(flags)->generic = true;
}
void mlirOpPrintingFlagsSkipRegions(MlirOpPrintingFlags flags) {
  options_in(flags)->skip_regions = true;
}
void mlirOpPrintingFlagsElideLargeElementsAttrs(MlirOpPrintingFlags flags, intptr_t limit) {
  options_in(flags)->elide_elements = limit < 0 ? 1 : (size_t)limit + 1;
}
void mlirOpPrintingFlagsElideLargeResourceString(MlirOpPrintingFlags flags, intptr_t limit) {
  options_in(flags)->elide_resources = limit < 0 ? 0 : (size_t)limit + 1;
}

void mlirOpPrintingFlagsEnableDebugInfo(MlirOpPrintingFlags flags, bool enable, bool pretty) {
  options_in(flags)->locations = enable;
  options_in(flags)->pretty_locations = pretty;
}

void mlirOpPrintingFlagsPrintNameLocAsPrefix(MlirOpPrintingFlags flags) {
  options_in(flags)->location_names = true;
}
void mlirOpPrintingFlagsUseLocalScope(MlirOpPrintingFlags flags) {
  options_in(flags)->local_scope = true;
}
void mlirOpPrintingFlagsAssumeVerified(MlirOpPrintingFlags flags) {
  ((Flags *)flags.ptr)->verified = true;
}

// ---- Ops, blocks and values ----

static bool verify(void *op) { return dun_verify(op); }

// An op's own printer needs valid IR, and so does naming the values around it.
static DunPrintOptions safe_options(const DunOp *op, Flags flags) {
  while (dun_parent(op) && !(flags.options.local_scope && dun_has_trait(op, DUN_ISOLATED)))
    op = dun_parent(op);
  flags.options.generic =
      flags.options.generic || !(flags.verified || dun_silently(verify, (void *)op));
  return flags.options;
}

MlirAsmState mlirAsmStateCreateForOperation(MlirOperation op, MlirOpPrintingFlags flags) {
  DunPrintOptions options = safe_options(op.ptr, flags_or_usual(flags));
  return (MlirAsmState){dun_numbering_create(op.ptr, &options)};
}

MlirAsmState mlirAsmStateCreateForValue(MlirValue value, MlirOpPrintingFlags flags) {
  DunOp *op =
      dun_definer(value.ptr) ? dun_definer(value.ptr) : dun_block_op(dun_value_block(value.ptr));
  return op ? mlirAsmStateCreateForOperation((MlirOperation){op}, flags) : (MlirAsmState){NULL};
}

void mlirAsmStateDestroy(MlirAsmState state) {
  if (state.ptr)
    dun_numbering_destroy(state.ptr);
}

void mlirOperationPrint(MlirOperation op, MlirStringCallback callback, void *data) {
  mlirOperationPrintWithFlags(op, (MlirOpPrintingFlags){NULL}, callback, data);
}

void mlirOperationPrintWithFlags(MlirOperation op, MlirOpPrintingFlags flags,
                                 MlirStringCallback callback, void *data) {
  DunPrintOptions options = safe_options(op.ptr, flags_or_usual(flags));
  dun_write_op(dun_mlir_sink(&(Callback){callback, data}), op.ptr, &options);
}

void mlirOperationPrintWithState(MlirOperation op, MlirAsmState state, MlirStringCallback callback,
                                 void *data) {
  if (state.ptr)
    dun_write_numbered_op(dun_mlir_sink(&(Callback){callback, data}), op.ptr, state.ptr);
  else
    mlirOperationPrint(op, callback, data);
}

void mlirBlockPrint(MlirBlock block, MlirStringCallback callback, void *data) {
  if (!dun_block_op(block.ptr)) {
    callback(wrap_text(dun_text("<<UNLINKED BLOCK>>\n")), data);
    return;
  }
  MlirAsmState state = mlirAsmStateCreateForOperation(mlirBlockGetParentOperation(block),
                                                      (MlirOpPrintingFlags){NULL});
  dun_write_block(dun_mlir_sink(&(Callback){callback, data}), block.ptr, state.ptr);
  mlirAsmStateDestroy(state);
}

static void print_value(MlirValue value, Flags flags, MlirStringCallback callback, void *data) {
  if (value.ptr && dun_definer(value.ptr)) {
    mlirOperationPrintWithFlags(mlirOpResultGetOwner(value), (MlirOpPrintingFlags){&flags},
                                callback, data);
    return;
  }
  DunBuffer text = {0};
  dun_put(&text, value.ptr ? "<block argument> of type '" : "<<NULL VALUE>>");
  if (value.ptr) {
    dun_put_term(&text, dun_type_of(value.ptr));
    dun_put_format(&text, "' at index: %zu", dun_value_index(value.ptr));
  }
  dun_mlir_write_and_free(dun_mlir_sink(&(Callback){callback, data}), &text);
}

void mlirValuePrint(MlirValue value, MlirStringCallback callback, void *data) {
  print_value(value, (Flags){0}, callback, data);
}

void mlirValuePrintAsOperand(MlirValue value, MlirAsmState state, MlirStringCallback callback,
                             void *data) {
  if (state.ptr)
    dun_write_value_name(dun_mlir_sink(&(Callback){callback, data}), value.ptr, state.ptr);
  else
    callback(wrap_text(dun_text("<<UNKNOWN SSA VALUE>>")), data);
}

// ---- Terms ----

// `wrapper` is what opens the term's text as an attribute, to be left out with its closing `>`.
static void print_term(DunAttr term, const char *null, const char *wrapper, Callback callback) {
  DunBuffer text = {0};
  if (term)
    dun_put_term(&text, term);
  size_t opening = strlen(wrapper);
  write_to_callback(&callback,
                    term ? dun_text_of(text.items + opening, text.count - opening - (opening != 0))
                         : dun_text(null));
  dun_free(text.items);
}

void mlirTypePrint(MlirType type, MlirStringCallback callback, void *data) {
  print_term(type.ptr, "<<NULL TYPE>>", "", (Callback){callback, data});
}
void mlirAttributePrint(MlirAttribute attr, MlirStringCallback callback, void *data) {
  print_term(attr.ptr, "<<NULL ATTRIBUTE>>", "", (Callback){callback, data});
}
void mlirLocationPrint(MlirLocation location, MlirStringCallback callback, void *data) {
  mlirAttributePrint(mlirLocationGetAttribute(location), callback, data);
}

void mlirAffineExprPrint(MlirAffineExpr expr, MlirStringCallback callback, void *data) {
  print_term(expr.ptr, "<<NULL AFFINE EXPR>>", "", (Callback){callback, data});
}

void mlirAffineMapPrint(MlirAffineMap map, MlirStringCallback callback, void *data) {
  print_term(map.ptr, "<<NULL AFFINE MAP>>", "affine_map<", (Callback){callback, data});
}

void mlirIntegerSetPrint(MlirIntegerSet set, MlirStringCallback callback, void *data) {
  print_term(set.ptr, "<<NULL INTEGER SET>>", "affine_set<", (Callback){callback, data});
}

// ---- Dumps ----

void mlirOperationDump(MlirOperation op) {
  mlirOperationPrintWithFlags(op, (MlirOpPrintingFlags){&(Flags){{.local_scope = true}}},
                              to_standard_error, NULL);
  end_dump();
}

void mlirValueDump(MlirValue value) {
  print_value(value, (Flags){{.local_scope = true}}, to_standard_error, NULL);
  end_dump();
}

void mlirTypeDump(MlirType type) {
  mlirTypePrint(type, to_standard_error, NULL);
  end_dump();
}

void mlirAttributeDump(MlirAttribute attr) {
  mlirAttributePrint(attr, to_standard_error, NULL);
  end_dump();
}

void mlirAffineExprDump(MlirAffineExpr expr) {
  mlirAffineExprPrint(expr, to_standard_error, NULL);
  end_dump();
}

void mlirAffineMapDump(MlirAffineMap map) {
  mlirAffineMapPrint(map, to_standard_error, NULL);
  end_dump();
}

void mlirIntegerSetDump(MlirIntegerSet set) {
  mlirIntegerSetPrint(set, to_standard_error, NULL);
  end_dump();
}
