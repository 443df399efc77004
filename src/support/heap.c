#include "support/heap.h"
#include "support/pages.h"

// A thread's first chunk is small, and the C library's, so that one small job after another asks
// the system for nothing.
enum { FIRST_CHUNK = 256 << 10, SMALL_CHUNK = 512 << 10 };

void dun_heap_init(DunHeap *heap) {
  // A new heap may have the address of an old one, which a thread still remembers.
  static atomic_uint_fast64_t serials;
  heap->serial = ++serials;
  pthread_mutex_init(&heap->lock, NULL);
}

void dun_heap_destroy(DunHeap *heap) {
  for (size_t i = 0; i < heap->chunks.count; i++) {
    DunFresh chunk = heap->chunks.items[i];
    if (chunk.left == FIRST_CHUNK)
      dun_free(chunk.next);
    else
      dun_pages_free(chunk.next, chunk.left);
  }
  dun_free(heap->chunks.items);
  while (heap->caches) {
    DunHeapCache *sibling = heap->caches->sibling;
    dun_free(heap->caches);
    heap->caches = sibling;
  }
  pthread_mutex_destroy(&heap->lock);
}

DunHeapCache *dun_heap_find_cache(DunHeap *heap) {
  if (!dun_thread.identity)
    dun_thread.identity = &dun_thread;
  pthread_mutex_lock(&heap->lock);
  DunHeapCache *cache = heap->caches;
  while (cache && cache->owner != dun_thread.identity)
    cache = cache->sibling;
  if (!cache) {
    cache = dun_allocate_zeroed(1, sizeof *cache);
    cache->owner = dun_thread.identity;
    cache->sibling = heap->caches;
    heap->caches = cache;
  }
  pthread_mutex_unlock(&heap->lock);
  dun_thread.heap_serial = heap->serial;
  return dun_thread.cache = cache;
}

static DunFresh own_chunk(DunHeap *heap, char *chunk, size_t size) {
  pthread_mutex_lock(&heap->lock);
  DUN_PUSH(&heap->chunks, (DunFresh){chunk, size});
  heap->size += size;
  pthread_mutex_unlock(&heap->lock);
  return (DunFresh){chunk, size};
}

static DunFresh add_chunk(DunHeap *heap, size_t size) {
  return own_chunk(heap, dun_pages_allocate(size), size);
}

// A huge page usually costs a tenth as much as small ones. But it costs ten times as much where the
// system must first compact memory, or fetch it back from the host of a virtual machine. So after a
// slow one, a modest heap makes do with small pages. A large one is worth the wait.
static DunFresh later_chunk(DunHeap *heap) {
  enum { SLOW_MICROSECONDS = 1500, MODEST = 64 << 20 };
  if (heap->met_slow_page && heap->size < MODEST)
    return own_chunk(heap, dun_pages_allocate_ready(SMALL_CHUNK), SMALL_CHUNK);
  DunFresh chunk = add_chunk(heap, DUN_HUGE_PAGE);
  double start = dun_seconds();
  *(volatile char *)chunk.next = 0;
  if ((dun_seconds() - start) * 1e6 > SLOW_MICROSECONDS)
    heap->met_slow_page = true;
  return chunk;
}

static void *take_from_chunk(DunHeap *heap, size_t size) {
  if (size > (size_t)4 * DUN_HUGE_PAGE)
    return add_chunk(heap, size + -size % DUN_HUGE_PAGE).next;
  if (size > FIRST_CHUNK)
    return add_chunk(heap, size).next;
  DunFresh *chunk = &dun_heap_cache(heap)->chunk;
  if (size > chunk->left)
    *chunk =
        chunk->next ? later_chunk(heap) : own_chunk(heap, dun_allocate(FIRST_CHUNK), FIRST_CHUNK);
  return dun_fresh_take(chunk, size);
}

void *dun_heap_refill(DunHeap *heap, DunFresh *run, size_t size) {
  enum { RUN = 32 << 10 };
  if (size > RUN / 16)
    return take_from_chunk(heap, size);
  *run = (DunFresh){take_from_chunk(heap, RUN), RUN};
  return dun_fresh_take(run, size);
}

DunFreePiece *dun_heap_take_batch(DunHeap *heap, unsigned size_class) {
  DunHeapCache *cache = dun_heap_cache(heap);
  pthread_mutex_lock(&heap->lock);
  DunFreePiece *batch = heap->batches[size_class];
  if (batch) {
    heap->batches[size_class] = batch->next_batch;
    cache->free[size_class].first = batch;
    cache->free[size_class].count = DUN_FREE_BATCH;
  }
  pthread_mutex_unlock(&heap->lock);
  return batch;
}

// Without this, memory would pile up in a thread that frees what another allocates.
void dun_heap_give_batch(DunHeap *heap, unsigned size_class) {
  DunHeapCache *cache = dun_heap_cache(heap);
  DunFreePiece *batch = cache->free[size_class].first;
  cache->free[size_class].first = NULL;
  cache->free[size_class].count = 0;
  pthread_mutex_lock(&heap->lock);
  batch->next_batch = heap->batches[size_class];
  heap->batches[size_class] = batch;
  pthread_mutex_unlock(&heap->lock);
}
