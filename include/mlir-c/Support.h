// What the rest of the mlir-c API needs: strings, results and identifiers.
#ifndef MLIR_C_SUPPORT_H
#define MLIR_C_SUPPORT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// For those who declare functions of their own in the same way.
#if defined __GNUC__ && !defined _WIN32
#define MLIR_CAPI_EXPORTED __attribute__((visibility("default")))
#else
#define MLIR_CAPI_EXPORTED
#endif
#define MLIR_PYTHON_API_EXPORTED MLIR_CAPI_EXPORTED

typedef struct MlirLlvmThreadPool {
  void *ptr;
} MlirLlvmThreadPool;
typedef struct MlirTypeIDAllocator {
  void *ptr;
} MlirTypeIDAllocator;
typedef struct MlirTypeID {
  const void *ptr;
} MlirTypeID;

static inline bool mlirTypeIDIsNull(MlirTypeID handle) { return !handle.ptr; }

// Bytes that someone else owns. They need not end in a NUL.
typedef struct MlirStringRef {
  const char *data;
  size_t length;
} MlirStringRef;

static inline MlirStringRef mlirStringRefCreate(const char *data, size_t length) {
  MlirStringRef string = {data, length};
  return string;
}

// Takes one piece of some output, which lasts only for the call. It is called on the caller's
// thread.
typedef void (*MlirStringCallback)(MlirStringRef piece, void *data);

// Zero is failure.
typedef struct MlirLogicalResult {
  int8_t value;
} MlirLogicalResult;

static inline bool mlirLogicalResultIsSuccess(MlirLogicalResult result) {
  return result.value != 0;
}
static inline bool mlirLogicalResultIsFailure(MlirLogicalResult result) {
  return result.value == 0;
}
static inline MlirLogicalResult mlirLogicalResultSuccess(void) {
  MlirLogicalResult result = {1};
  return result;
}
static inline MlirLogicalResult mlirLogicalResultFailure(void) {
  MlirLogicalResult result = {0};
  return result;
}

// ---- Strings ----

// Refers to the bytes before the NUL, without copying them.
MlirStringRef mlirStringRefCreateFromCString(const char *string);
bool mlirStringRefEqual(MlirStringRef a, MlirStringRef b);

// ---- Type identifiers ----

// The identifier that an address stands for. It must be aligned to 8 bytes.
MlirTypeID mlirTypeIDCreate(const void *address);
bool mlirTypeIDEqual(MlirTypeID a, MlirTypeID b);
size_t mlirTypeIDHashValue(MlirTypeID id);

// The caller owns an allocator. Its identifiers differ from all others until it is destroyed.
MlirTypeIDAllocator mlirTypeIDAllocatorCreate(void);
void mlirTypeIDAllocatorDestroy(MlirTypeIDAllocator allocator);
MlirTypeID mlirTypeIDAllocatorAllocateTypeID(MlirTypeIDAllocator allocator);

// ---- Thread pools ----

// The caller owns a pool, which allows one thread on each core. It must outlive its contexts.
MlirLlvmThreadPool mlirLlvmThreadPoolCreate(void);
void mlirLlvmThreadPoolDestroy(MlirLlvmThreadPool pool);

#ifdef __cplusplus
}
#endif
#endif
