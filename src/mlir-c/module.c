// IR.h: modules, and reading and writing whole files.
#include "dunlin/analysis/verifier.h"
#include "dunlin/bytecode/bytecode.h"
#include "dunlin/dialects/builtin.h"
#include "dunlin/dialects/read.h"
#include "mlir-c/handles.h"

#include <errno.h>

static DunOp *read_text(DunContext *context, DunText name, MlirStringRef text, bool any_op) {
  const DunSource *source = dun_add_temporary_source(context, name.size ? name : dun_text("-"),
                                                     dun_file_from_text(as_text(text)));
  DunOp *op = dun_read_source(context, source, &(DunReadOptions){.no_implicit_module = any_op});
  dun_drop_source(source, op);
  if (op)
    dun_mlir_load_dialects_in(op);
  return op;
}

// ---- Modules ----

MlirModule mlirModuleCreateEmpty(MlirLocation location) {
  return (MlirModule){
      dun_module_create(mlirLocationGetContext(location).ptr, dun_mlir_loc(location))};
}

MlirModule mlirModuleCreateParse(MlirContext context, MlirStringRef text) {
  return (MlirModule){read_text(context.ptr, dun_text(""), text, false)};
}

MlirModule mlirModuleCreateParseFromFile(MlirContext context, MlirStringRef path) {
  const char *name = dun_c_string(as_name(context.ptr, path));
  DunFile file;
  if (!dun_file_open(&file, name)) {
    dun_error(context.ptr, dun_unknown_loc(), "cannot read '%s': %s", name, strerror(errno));
    return (MlirModule){NULL};
  }
  // Resources may point into the source, so it is a copy: the host may rewrite the file.
  MlirModule module = {read_text(context.ptr, as_text(path), wrap_text(file.text), false)};
  dun_file_close(&file);
  return module;
}

MlirOperation mlirOperationCreateParse(MlirContext context, MlirStringRef text,
                                       MlirStringRef name) {
  return (MlirOperation){read_text(context.ptr, as_text(name), text, true)};
}

void mlirModuleDestroy(MlirModule module) { mlirOperationDestroy(mlirModuleGetOperation(module)); }
MlirContext mlirModuleGetContext(MlirModule module) {
  return (MlirContext){dun_op_context(module.ptr)};
}
MlirBlock mlirModuleGetBody(MlirModule module) { return (MlirBlock){dun_body(module.ptr, 0)}; }
bool mlirModuleEqual(MlirModule a, MlirModule b) { return a.ptr == b.ptr; }
size_t mlirModuleHashValue(MlirModule module) {
  return mlirOperationHashValue(mlirModuleGetOperation(module));
}
MlirOperation mlirModuleGetOperation(MlirModule module) {
  return (MlirOperation){(void *)module.ptr};
}
MlirModule mlirModuleFromOperation(MlirOperation op) {
  return (MlirModule){dun_is(op.ptr, &dun_builtin_module) ? op.ptr : NULL};
}

// ---- Bytecode. A configuration is the version to write. ----

MlirBytecodeWriterConfig mlirBytecodeWriterConfigCreate(void) {
  int64_t *version = dun_allocate(sizeof *version);
  *version = DUN_BYTECODE_VERSION;
  return (MlirBytecodeWriterConfig){version};
}

void mlirBytecodeWriterConfigDestroy(MlirBytecodeWriterConfig config) { dun_free(config.ptr); }

void mlirBytecodeWriterConfigDesiredEmitVersion(MlirBytecodeWriterConfig config, int64_t version) {
  *(int64_t *)config.ptr = version;
}

MlirLogicalResult mlirOperationWriteBytecodeWithConfig(MlirOperation op,
                                                       MlirBytecodeWriterConfig config,
                                                       MlirStringCallback callback, void *data) {
  int64_t version = *(const int64_t *)config.ptr;
  return wrap_result(
      dun_verify(op.ptr) &&
      dun_write_bytecode(dun_mlir_sink(&(Callback){callback, data}), op.ptr, version));
}

void mlirOperationWriteBytecode(MlirOperation op, MlirStringCallback callback, void *data) {
  int64_t version = DUN_BYTECODE_VERSION;
  mlirOperationWriteBytecodeWithConfig(op, (MlirBytecodeWriterConfig){&version}, callback, data);
}
