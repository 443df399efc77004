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
typedef enum DunRun { DUN_OP_RUN, DUN_SYMBOL_RUN, DUN_BLOCK_RUN, DUN_LASTING_RUN, DUN_RUNS } DunRun;

// Memory that has not been handed out.
typedef struct DunFresh {
  char *next;
  size_t left;
} DunFresh;

typedef struct DunHeapCache {
  DunFresh chunk, runs[DUN_RUNS]; // the runs are cut from the chunk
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
  DUN_VECTOR(DunFresh) chunks; // as they were when new
} DunHeap;

void dun_heap_init(DunHeap *heap); // on zeroed memory
void dun_heap_destroy(DunHeap *heap);

// The slow halves of the functions below.
DunHeapCache *dun_heap_find_cache(DunHeap *heap);
void *dun_heap_refill(DunHeap *heap, DunFresh *run, size_t size);
DunFreePiece *dun_heap_take_batch(DunHeap *heap, unsigned size_class);
void dun_heap_give_batch(DunHeap *heap, unsigned size_class);

static inline DunHeapCache *dun_heap_cache(DunHeap *heap) {
  return DUN_UNLIKELY(dun_thread.heap_serial != heap->serial) ? dun_heap_find_cache(heap)
                                                              : dun_thread.cache;
}

static inline void *dun_fresh_take(DunFresh *fresh, size_t size) {
  fresh->next += size;
  fresh->left -= size;
  return fresh->next - size;
}

static inline void *dun_heap_carve(DunHeap *heap, DunFresh *run, size_t size) {
  size = (size + 7) & ~(size_t)7;
  if (DUN_UNLIKELY(size >= run->left))
    return dun_heap_refill(heap, run, size);
  __builtin_prefetch(run->next + DUN_PREFETCH_AHEAD, 1);
  return dun_fresh_take(run, size);
}

// Memory, not zeroed, that lasts as long as the heap.
static inline void *dun_heap_keep(DunHeap *heap, size_t size) {
  return dun_heap_carve(heap, &dun_heap_cache(heap)->runs[DUN_LASTING_RUN], size);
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
static inline void *dun_heap_allocate(DunHeap *heap, size_t size, DunRun run) {
  unsigned size_class = dun_size_class(size);
  if (!size_class)
    return dun_allocate(size);
  DunHeapCache *cache = dun_heap_cache(heap);
  DunFreePiece *piece = cache->free[size_class].first;
  if (!piece &&
      DUN_UNLIKELY(atomic_load_explicit(&heap->batches[size_class], memory_order_relaxed)))
    piece = dun_heap_take_batch(heap, size_class);
  if (!piece)
    return dun_heap_carve(heap, &cache->runs[run], size);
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
