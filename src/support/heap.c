#include "support/heap.h"
#include "support/pages.h"

// A thread's first chunk is small, so that a small job touches little memory.
enum { FIRST_CHUNK = 256 << 10, SMALL_CHUNK = 512 << 10 };

void dun_heap_init(DunHeap *heap) {
  // A new heap may have the address of an old one, which a thread still remembers.
  static atomic_uint_fast64_t serials;
  heap->serial = ++serials;
  pthread_mutex_init(&heap->lock, NULL);
}

void dun_heap_destroy(DunHeap *heap) {
  for (size_t i = 0; i < heap->chunks.count; i++)
    dun_pages_free((char *)heap->chunks.items[i].data, heap->chunks.items[i].size);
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

static char *own_chunk(DunHeap *heap, char *chunk, size_t size) {
  pthread_mutex_lock(&heap->lock);
  DUN_PUSH(&heap->chunks, dun_text_of(chunk, size));
  heap->size += size;
  pthread_mutex_unlock(&heap->lock);
  return chunk;
}

static char *add_chunk(DunHeap *heap, size_t size) {
  return own_chunk(heap, dun_pages_allocate(size), size);
}

// A huge page usually costs a tenth as much as small ones. But it costs ten times as much where the
// system must first compact memory, or fetch it back from the host of a virtual machine. So after a
// slow one, a modest heap makes do with small pages. A large one is worth the wait.
static char *next_chunk(DunHeap *heap, size_t *size) {
  enum { SLOW_MICROSECONDS = 1500, MODEST = 64 << 20 };
  if (!*size)
    return add_chunk(heap, *size = FIRST_CHUNK);
  if (heap->met_slow_page && heap->size < MODEST) {
    *size = SMALL_CHUNK;
    return own_chunk(heap, dun_pages_allocate_ready(*size), *size);
  }
  char *chunk = add_chunk(heap, *size = DUN_HUGE_PAGE);
  double start = dun_seconds();
  *(volatile char *)chunk = 0;
  if ((dun_seconds() - start) * 1e6 > SLOW_MICROSECONDS)
    heap->met_slow_page = true;
  return chunk;
}

void *dun_heap_refill(DunHeap *heap, size_t size) {
  if (size > (size_t)4 * DUN_HUGE_PAGE)
    return add_chunk(heap, size + -size % DUN_HUGE_PAGE);
  if (size > FIRST_CHUNK)
    return add_chunk(heap, size);
  DunHeapCache *cache = dun_heap_cache(heap);
  char *chunk = next_chunk(heap, &cache->chunk_size);
  cache->next = chunk + size;
  cache->left = cache->chunk_size - size;
  return chunk;
}

void *dun_heap_carve_from(DunHeap *heap, DunRun run, size_t size) {
  enum { RUN = 32 << 10 };
  if (size > RUN / 16)
    return dun_heap_carve(heap, size);
  DunHeapCache *cache = dun_heap_cache(heap);
  size = (size + 7) & ~(size_t)7;
  if (size >= cache->runs[run].left) {
    cache->runs[run].next = dun_heap_carve(heap, RUN);
    cache->runs[run].left = RUN;
  }
  cache->runs[run].next += size;
  cache->runs[run].left -= size;
  return cache->runs[run].next - size;
}

void dun_heap_take_batch(DunHeap *heap, unsigned size_class) {
  DunHeapCache *cache = dun_heap_cache(heap);
  pthread_mutex_lock(&heap->lock);
  DunFreePiece *batch = heap->batches[size_class];
  if (batch) {
    heap->batches[size_class] = batch->next_batch;
    cache->free[size_class].first = batch;
    cache->free[size_class].count = DUN_FREE_BATCH;
  }
  pthread_mutex_unlock(&heap->lock);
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
