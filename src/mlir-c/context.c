// IR.h and RegisterEverything.h: contexts, their threads, and their dialects.
//
// Upstream registers a dialect, and loads it when it is first needed. Here a registered dialect
// is usable at once, and being loaded is only a fact that is kept for those who ask.
#include "dunlin/dialects/affine.h"
#include "dunlin/dialects/all.h"
#include "dunlin/dialects/arith.h"
#include "dunlin/dialects/builtin.h"
#include "dunlin/dialects/cf.h"
#include "dunlin/dialects/math.h"
#include "dunlin/dialects/memref.h"
#include "dunlin/dialects/scf.h"
#include "dunlin/dialects/ub.h"
#include "dunlin/dialects/vector.h"
#include "mlir-c/RegisterEverything.h"
#include "mlir-c/handles.h"

#include <stdatomic.h>

// What an MlirDialect points to.
typedef struct Dialect {
  DunContext *context;
  const DunDialect *def;
  atomic_bool registered, loaded;
  struct Dialect *next;
} Dialect;

// A context starts its own threads, so a pool says only how many: 0 for one on each core.
typedef struct ThreadPool {
  unsigned threads;
} ThreadPool;

typedef struct State {
  _Atomic(Dialect *) dialects;
  ThreadPool own, *pool;
} State;

typedef DUN_VECTOR(const DunDialect *) Registry;

// The dialects whose ops each one makes, and so brings with it.
static const struct {
  const DunDialect *user, *used;
} dependencies[] = {
    {&dun_affine_dialect, &dun_arith_dialect}, {&dun_affine_dialect, &dun_ub_dialect},
    {&dun_cf_dialect, &dun_arith_dialect},     {&dun_math_dialect, &dun_arith_dialect},
    {&dun_memref_dialect, &dun_arith_dialect}, {&dun_memref_dialect, &dun_ub_dialect},
    {&dun_scf_dialect, &dun_arith_dialect},    {&dun_vector_dialect, &dun_arith_dialect},
    {&dun_vector_dialect, &dun_ub_dialect},
};

static void *create_state(DunContext *context) {
  State *state = dun_context_allocate(context, sizeof *state);
  state->pool = &state->own;
  return state;
}

static State *state_of(DunContext *context) {
  static const char key;
  return dun_context_extension(context, &key, create_state, NULL);
}

// Threads that race to add a record agree on the first.
static Dialect *record_of(DunContext *context, const DunDialect *def) {
  State *state = state_of(context);
  for (Dialect *first = state->dialects;;) {
    for (Dialect *dialect = first; dialect; dialect = dialect->next)
      if (dialect->def == def)
        return dialect;
    Dialect *added = dun_context_allocate(context, sizeof *added);
    *added = (Dialect){context, def, .next = first};
    if (atomic_compare_exchange_strong(&state->dialects, &first, added))
      return added;
  }
}

static void add(DunContext *context, const DunDialect *def) {
  dun_add_dialect(context, def);
  for (size_t i = 0; i < DUN_COUNT(dependencies); i++)
    if (dependencies[i].user == def)
      add(context, dependencies[i].used);
}

static MlirDialect load(DunContext *context, const DunDialect *def) {
  Dialect *dialect = def ? record_of(context, def) : NULL;
  if (dialect && !atomic_exchange(&dialect->loaded, true))
    for (size_t i = 0; i < DUN_COUNT(dependencies); i++)
      if (dependencies[i].user == def)
        load(context, dependencies[i].used);
  return (MlirDialect){dialect};
}

static bool are_all_loaded(DunContext *context) {
  const DunDialect *def;
  for (size_t i = 0; (def = dun_dialect_at(context, i)); i++)
    if (!record_of(context, def)->loaded)
      return false;
  return true;
}

void dun_mlir_load_dialects_in(const DunOp *op) {
  if (are_all_loaded(dun_op_context(op)))
    return;
  DunMap seen = {0};
  const DunDialect *latest = NULL;
  for (const DunOp *inner = op; inner; inner = dun_walk_next(op, inner)) {
    const DunDialect *def = inner->info->dialect;
    if (def && def != latest && dun_map_add(&seen, def))
      load(dun_op_context(op), def);
    latest = def;
  }
  dun_map_free(&seen);
}

MlirDialect dun_mlir_dialect_of(DunAttr term) {
  return load(term->context, term->def ? dun_dialect_of(term->context, dun_text(term->def->name))
                                       : &dun_builtin_dialect);
}

const DunOpInfo *dun_mlir_registered_op(MlirContext context, MlirStringRef name) {
  const DunOpInfo *info = dun_op_info_named(context.ptr, as_text(name));
  return info->traits & DUN_UNREGISTERED ? NULL : info;
}

// ---- Contexts ----

MlirContext mlirContextCreate(void) { return mlirContextCreateWithThreading(true); }

MlirContext mlirContextCreateWithThreading(bool threaded) {
  MlirContext context = {dun_context_create()};
  mlirContextEnableMultithreading(context, threaded);
  mlirDialectHandleRegisterDialect((MlirDialectHandle){&dun_builtin_dialect}, context);
  load(context.ptr, &dun_builtin_dialect);
  return context;
}

MlirContext mlirContextCreateWithRegistry(MlirDialectRegistry registry, bool threaded) {
  MlirContext context = mlirContextCreateWithThreading(threaded);
  mlirContextAppendDialectRegistry(context, registry);
  return context;
}

void mlirContextDestroy(MlirContext context) {
  if (context.ptr)
    dun_context_destroy(context.ptr);
}

bool mlirContextEqual(MlirContext a, MlirContext b) { return a.ptr == b.ptr; }

void mlirContextSetAllowUnregisteredDialects(MlirContext context, bool allow) {
  dun_context_options(context.ptr)->allow_unregistered = allow;
}

bool mlirContextGetAllowUnregisteredDialects(MlirContext context) {
  return dun_context_options(context.ptr)->allow_unregistered;
}

// ---- Threads ----

MlirLlvmThreadPool mlirLlvmThreadPoolCreate(void) {
  return (MlirLlvmThreadPool){dun_allocate_zeroed(1, sizeof(ThreadPool))};
}

void mlirLlvmThreadPoolDestroy(MlirLlvmThreadPool pool) { dun_free(pool.ptr); }

void mlirContextEnableMultithreading(MlirContext context, bool enable) {
  dun_context_options(context.ptr)->threads = enable ? state_of(context.ptr)->pool->threads : 1;
}

void mlirContextSetThreadPool(MlirContext context, MlirLlvmThreadPool pool) {
  state_of(context.ptr)->pool = pool.ptr;
  mlirContextEnableMultithreading(context, true);
}

MlirLlvmThreadPool mlirContextGetThreadPool(MlirContext context) {
  return (MlirLlvmThreadPool){state_of(context.ptr)->pool};
}

unsigned mlirContextGetNumThreads(MlirContext context) { return dun_parallel_width(context.ptr); }

// ---- Dialects ----

static intptr_t count_dialects(MlirContext context, bool loaded) {
  intptr_t count = 0;
  for (const Dialect *dialect = state_of(context.ptr)->dialects; dialect; dialect = dialect->next)
    count += loaded ? dialect->loaded : dialect->registered;
  return count;
}

intptr_t mlirContextGetNumRegisteredDialects(MlirContext context) {
  return count_dialects(context, false);
}

intptr_t mlirContextGetNumLoadedDialects(MlirContext context) {
  return count_dialects(context, true);
}

MlirDialect mlirContextGetOrLoadDialect(MlirContext context, MlirStringRef name) {
  return load(context.ptr, dun_find_dialect(context.ptr, as_text(name)));
}

void mlirContextLoadAllAvailableDialects(MlirContext context) {
  for (const Dialect *dialect = state_of(context.ptr)->dialects; dialect; dialect = dialect->next)
    if (dialect->registered)
      load(context.ptr, dialect->def);
}

bool mlirContextIsRegisteredOperation(MlirContext context, MlirStringRef name) {
  const DunOpInfo *info = dun_mlir_registered_op(context, name);
  return info && record_of(context.ptr, info->dialect)->loaded;
}

MlirContext mlirDialectGetContext(MlirDialect dialect) {
  return (MlirContext){((const Dialect *)dialect.ptr)->context};
}

bool mlirDialectEqual(MlirDialect a, MlirDialect b) { return a.ptr == b.ptr; }

MlirStringRef mlirDialectGetNamespace(MlirDialect dialect) {
  return wrap_text(dun_text(((const Dialect *)dialect.ptr)->def->name));
}

MlirStringRef mlirDialectHandleGetNamespace(MlirDialectHandle handle) {
  return wrap_text(dun_text(((const DunDialect *)handle.ptr)->name));
}

void mlirDialectHandleRegisterDialect(MlirDialectHandle handle, MlirContext context) {
  add(context.ptr, handle.ptr);
  record_of(context.ptr, handle.ptr)->registered = true;
}

MlirDialect mlirDialectHandleLoadDialect(MlirDialectHandle handle, MlirContext context) {
  add(context.ptr, handle.ptr);
  return load(context.ptr, handle.ptr);
}

// ---- Registries ----

MlirDialectRegistry mlirDialectRegistryCreate(void) {
  return (MlirDialectRegistry){dun_allocate_zeroed(1, sizeof(Registry))};
}

void mlirDialectRegistryDestroy(MlirDialectRegistry registry) {
  if (registry.ptr)
    dun_free(((Registry *)registry.ptr)->items);
  dun_free(registry.ptr);
}

void mlirDialectHandleInsertDialect(MlirDialectHandle handle, MlirDialectRegistry registry) {
  DUN_PUSH((Registry *)registry.ptr, handle.ptr);
}

void mlirContextAppendDialectRegistry(MlirContext context, MlirDialectRegistry registry) {
  const Registry *dialects = registry.ptr;
  for (size_t i = 0; i < dialects->count; i++)
    mlirDialectHandleRegisterDialect((MlirDialectHandle){dialects->items[i]}, context);
}

void mlirRegisterAllDialects(MlirDialectRegistry registry) {
  DunContext *context = dun_context_create();
  dun_add_all_dialects(context);
  for (size_t i = 0; dun_dialect_at(context, i); i++)
    mlirDialectHandleInsertDialect((MlirDialectHandle){dun_dialect_at(context, i)}, registry);
  dun_context_destroy(context);
}

void mlirRegisterAllLLVMTranslations(MlirContext context) {}
