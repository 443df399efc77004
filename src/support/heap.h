// The allocator behind a context: lasting memory, and size classes with free lists for ops.
// Each thread works in a cache of its own, and takes the lock only to refill or to hand back.
#ifndef DUNLIN_SUPPORT_HEAP_H
#define DUNLIN_SUPPORT_HEAP_H

#include "support/thread.h"

#include <stdatomic.h>

// Class n holds pieces of 8n bytes. Class 0 is the C library's, for larger ones.
enum { DUN_SIZE_CLASSES = 128, DUN_FREE_BATCH = 1024, DUN_PREFETCH_AHEAD = 1024 };

typedef struct DunFreePiece {
  struct DunFreePiece *next, *next_batch;
} DunFreePiece;

// Things that are read together are kept together, each kind in a run of its own.
typedef enum DunRun { DUN_LASTING_RUN, DUN_SYMBOL_RUN, DUN_RUNS } DunRun;

typedef struct DunHeapCache {
  char *next;
  size_t left, chunk_size;
  struct {
    char *next;
    size_t left;
  } runs[DUN_RUNS];
  const void *owner;
  struct DunHeapCache *sibling;
  struct {
    DunFreePiece *first;
    size_t count;
  } free[DUN_SIZE_CLASSES];
} DunHeapCache;

typedef struct DunHeap {
  uint64_t serial;
  _Atomic(DunFreePiece *) batches[DUN_SIZE_CLASSES]; // full free lists that threads handed back
  atomic_size_t size;                                // of all its chunks
  atomic_bool met_slow_page;
  pthread_mutex_t lock;
  DunHeapCache *caches;
  DUN_VECTOR(DunText) chunks;
} DunHeap;

void dun_heap_init(DunHeap *heap); // on zeroed memory
void dun_heap_destroy(DunHeap *heap);

void *dun_heap_carve_from(DunHeap *heap, DunRun run, size_t size);

// Zeroed memory that lasts as long as the heap.
static inline void *dun_heap_keep(DunHeap *heap, size_t size) {
  return dun_heap_carve_from(heap, DUN_LASTING_RUN, size);
}

// The slow halves of the functions below.
DunHeapCache *dun_heap_find_cache(DunHeap *heap);
void *dun_heap_refill(DunHeap *heap, size_t size);
void dun_heap_take_batch(DunHeap *heap, unsigned size_class);
void dun_heap_give_batch(DunHeap *heap, unsigned size_class);

static inline DunHeapCache *dun_heap_cache(DunHeap *heap) {
  return dun_thread.heap_serial == heap->serial ? dun_thread.cache : dun_heap_find_cache(heap);
}

// Zeroed memory that has not been used before.
static inline void *dun_heap_carve(DunHeap *heap, size_t size) {
  DunHeapCache *cache = dun_heap_cache(heap);
  size = (size + 7) & ~(size_t)7;
  if (DUN_UNLIKELY(size >= cache->left))
    return dun_heap_refill(heap, size);
  __builtin_prefetch(cache->next + DUN_PREFETCH_AHEAD, 1);
  cache->next += size;
  cache->left -= size;
  return cache->next - size;
}

// AddressSanitizer sees a stale or leaked piece only if it comes from the C library.
#ifdef __SANITIZE_ADDRESS__
#define DUN_PLAIN_HEAP
#elif defined __has_feature
#if __has_feature(address_sanitizer)
#define DUN_PLAIN_HEAP
#endif
#endif

static inline unsigned dun_size_class(size_t size) {
#ifdef DUN_PLAIN_HEAP
  return 0;
#else
  return size <= (size_t)8 * (DUN_SIZE_CLASSES - 1) ? (unsigned)(size + 7) / 8 : 0;
#endif
}

// Memory, not zeroed, that dun_heap_free takes back.
static inline void *dun_heap_allocate(DunHeap *heap, size_t size, bool symbol) {
  unsigned size_class = dun_size_class(size);
  if (!size_class)
    return dun_allocate(size);
  DunHeapCache *cache = dun_heap_cache(heap);
  if (!cache->free[size_class].first &&
      atomic_load_explicit(&heap->batches[size_class], memory_order_relaxed))
    dun_heap_take_batch(heap, size_class);
  DunFreePiece *piece = cache->free[size_class].first;
  if (!piece)
    return symbol ? dun_heap_carve_from(heap, DUN_SYMBOL_RUN, size) : dun_heap_carve(heap, size);
  cache->free[size_class].first = piece->next;
  cache->free[size_class].count--;
  return piece;
}

static inline void dun_heap_free(DunHeap *heap, void *memory, unsigned size_class) {
  if (!size_class) {
    dun_free(memory);
    return;
  }
  DunHeapCache *cache = dun_heap_cache(heap);
  if (DUN_UNLIKELY(cache->free[size_class].count == DUN_FREE_BATCH))
    dun_heap_give_batch(heap, size_class);
  DunFreePiece *piece = memory;
  piece->next = cache->free[size_class].first;
  cache->free[size_class].first = piece;
  cache->free[size_class].count++;
}

#endif
