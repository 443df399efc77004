// Support.h: strings and type identifiers.
#include "mlir-c/handles.h"

MlirStringRef mlirStringRefCreateFromCString(const char *string) {
  return wrap_text(dun_text(string));
}

bool mlirStringRefEqual(MlirStringRef a, MlirStringRef b) {
  return dun_text_equal(as_text(a), as_text(b));
}

MlirTypeID mlirTypeIDCreate(const void *address) { return (MlirTypeID){address}; }
bool mlirTypeIDEqual(MlirTypeID a, MlirTypeID b) { return a.ptr == b.ptr; }
size_t mlirTypeIDHashValue(MlirTypeID id) { return (size_t)dun_hash_word((uintptr_t)id.ptr, 0); }

MlirTypeIDAllocator mlirTypeIDAllocatorCreate(void) {
  return (MlirTypeIDAllocator){dun_allocate_zeroed(1, sizeof(DunArena))};
}

void mlirTypeIDAllocatorDestroy(MlirTypeIDAllocator allocator) {
  if (allocator.ptr)
    dun_arena_free(allocator.ptr);
  dun_free(allocator.ptr);
}

MlirTypeID mlirTypeIDAllocatorAllocateTypeID(MlirTypeIDAllocator allocator) {
  return (MlirTypeID){dun_arena_allocate(allocator.ptr, sizeof(uint64_t))};
}
