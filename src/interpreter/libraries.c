// Calls into shared libraries, through libffi, in the convention of upstream's lowering to LLVM.
#include "dunlin/text/printer.h"
#include "interpreter/machine.h"

#include <dlfcn.h>
#include <stdio.h>

struct DunLibraries {
  DUN_VECTOR(void *) handles;
  DunMap addresses; // of each function that has been called
};

DunLibraries *dun_libraries_create(void) { return dun_allocate_zeroed(1, sizeof(DunLibraries)); }

void dun_libraries_destroy(DunLibraries *libraries) {
  while (libraries->handles.count)
    dlclose(DUN_POP(&libraries->handles));
  dun_free(libraries->handles.items);
  dun_map_free(&libraries->addresses);
  dun_free(libraries);
}

const char *dun_libraries_add(DunLibraries *libraries, const char *path) {
  void *handle = dlopen(path, RTLD_NOW | RTLD_LOCAL);
  if (!handle)
    return dlerror();
  DUN_PUSH(&libraries->handles, handle);
  return NULL;
}

#ifndef DUNLIN_HAS_FFI

bool dun_call_library(void *data, DunRun *run, const DunOp *callee, size_t first) {
  return dun_give_up(run, "calls @%s, which has no body, and Dunlin was built without libffi",
                     dun_c_string(dun_symbol_name(callee)));
}

#else
#include <ffi.h>

// Such a function has a prefix on its name, and takes a pointer to each memref's descriptor.
static bool has_c_interface(const DunOp *callee) {
  return dun_op_attr(callee, dun_text("llvm.emit_c_interface"));
}

static void *find_function(DunLibraries *libraries, const DunOp *callee) {
  DunMapEntry *entry = dun_map_at(&libraries->addresses, callee);
  if (entry->pointer)
    return entry->pointer;
  DunBuffer name = {0};
  dun_put(&name, has_c_interface(callee) ? "_mlir_ciface_" : "");
  dun_put_text(&name, dun_string_value(dun_symbol_name(callee)));
  for (size_t i = 0; i <= libraries->handles.count && !entry->pointer; i++)
    entry->pointer =
        dlsym(i < libraries->handles.count ? libraries->handles.items[i] : RTLD_DEFAULT,
              dun_buffer_string(&name));
  dun_free(name.items);
  return entry->pointer;
}

// NULL for a type that C has no plain match for.
static ffi_type *c_type(DunType type) {
  if (dun_is_float(type)) {
    DunFloatKind kind = dun_format(type).kind;
    return kind == DUN_F32 ? &ffi_type_float : kind == DUN_F64 ? &ffi_type_double : NULL;
  }
  if (type->kind == DUN_TYPE_OPAQUE) // such as !llvm.ptr
    return &ffi_type_pointer;
  if (!dun_is_scalar(type) || dun_width(type) > 64)
    return NULL;
  return dun_width(type) <= 32 ? &ffi_type_sint32 : &ffi_type_sint64;
}

typedef struct Arguments {
  DUN_VECTOR(ffi_type *) types;
  DUN_VECTOR(void *) values;
} Arguments;

static void add(DunRun *run, Arguments *arguments, ffi_type *type, DunWord word) {
  DunWord *value = dun_scratch(run, 1, sizeof *value);
  if (type->size == sizeof(uint32_t))
    memcpy(value, &(uint32_t){(uint32_t)word}, sizeof(uint32_t));
  else
    *value = word;
  DUN_PUSH(&arguments->types, type);
  DUN_PUSH(&arguments->values, value);
}

// A descriptor is two pointers, the offset, the sizes and the strides; or, for an unranked memref,
// the rank and a pointer to all that. What C does to the memory is not seen, so it counts as set.
static bool add_memref(DunRun *run, Arguments *arguments, size_t operand, bool by_pointer) {
  const DunMemref *memref = dun_memref_in(dun_input(run, operand));
  if (!dun_check_alive(run, memref))
    return false;
  if (!dun_is_scalar(cell_type(memref->memory->element)))
    return dun_give_up(run, "cannot hand memory of %s to C", dun_spell(memref->memory->element));
  memset(memref->memory->shadow, SHADOW_DEFINED, memref->memory->size);
  size_t rank = (size_t)memref->rank, size = 3 + 2 * rank;
  DunWord *fields = dun_scratch(run, size + 2, sizeof *fields);
  fields[0] = fields[1] = dun_memref_address(memref);
  fields[2] = (DunWord)memref->offset;
  for (size_t i = 0; i < rank; i++) {
    fields[3 + i] = (DunWord)dun_axes(memref)[i].size;
    fields[3 + rank + i] = (DunWord)dun_axes(memref)[i].stride;
  }
  if (!dun_is_ranked(dun_operand_type(run->op, operand))) {
    fields[size] = rank;
    fields[size + 1] = (uintptr_t)fields;
    fields += size;
    size = 2;
  }
  if (by_pointer)
    add(run, arguments, &ffi_type_pointer, (uintptr_t)fields);
  for (size_t i = 0; !by_pointer && i < size; i++)
    add(run, arguments, &ffi_type_sint64, fields[i]);
  return true;
}

static bool add_operand(DunRun *run, Arguments *arguments, size_t operand, bool by_pointer) {
  DunType type = dun_operand_type(run->op, operand);
  if (dun_is_memref(type))
    return add_memref(run, arguments, operand, by_pointer);
  if (!c_type(type))
    return dun_give_up(run, "cannot hand %s to C", dun_spell(type));
  bool is_signed =
      dun_is_integer(type) && dun_width(type) > 1 && dun_signedness(type) != DUN_UNSIGNED;
  add(run, arguments, c_type(type),
      is_signed ? (DunWord)dun_input_int(run, operand) : *dun_input(run, operand));
  return true;
}

// C's output and the program's are flushed in turn, so that they come out in order.
static bool call(DunRun *run, void *address, Arguments *arguments) {
  DunType type = dun_result_count(run->op) ? dun_result_type(run->op, 0) : NULL;
  ffi_type *result_type = type ? c_type(type) : &ffi_type_void;
  ffi_cif signature;
  if (dun_result_count(run->op) > 1 || !result_type ||
      ffi_prep_cif(&signature, FFI_DEFAULT_ABI, (unsigned)arguments->types.count, result_type,
                   arguments->types.items) != FFI_OK)
    return dun_give_up(run, "cannot take its results from C, which gives at most one scalar");
  void (*function)(void);
  memcpy((void *)&function, (void *)&address, sizeof function);
  union {
    DunWord word;
    uint32_t float_bits;
  } result = {0};
  dun_machine_flush(machine_of(run));
  ffi_call(&signature, function, &result, arguments->values.items);
  fflush(stdout);
  if (type)
    *dun_output(run, 0) =
        result_type == &ffi_type_float
            ? result.float_bits
            : result.word & dun_low_bits(dun_is_scalar(type) ? dun_width(type) : 64);
  return true;
}

bool dun_call_library(void *data, DunRun *run, const DunOp *callee, size_t first) {
  void *address = find_function(data, callee);
  if (!address)
    return dun_give_up(run, "calls @%s, which has no body and is in no library that is loaded",
                       dun_c_string(dun_symbol_name(callee)));
  Arguments arguments = {0};
  bool done = true;
  for (size_t i = first; done && i < dun_operand_count(run->op); i++)
    done = add_operand(run, &arguments, i, has_c_interface(callee));
  done = done && call(run, address, &arguments);
  dun_free(arguments.types.items);
  dun_free(arguments.values.items);
  return done;
}

#endif
