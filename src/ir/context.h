// The inside of a context.
#ifndef DUNLIN_IR_CONTEXT_PRIVATE_H
#define DUNLIN_IR_CONTEXT_PRIVATE_H

#include "dunlin/ir/symbols.h"
#include "support/heap.h"
#include "support/table.h"

typedef struct DunHandlerEntry {
  DunHandler *handler;
  void *data;
  void (*release)(void *data);
  uint64_t number;
} DunHandlerEntry;

enum { DUN_SMALL_LEAVES = 33, DUN_FILE_PAGE = 512 };

struct DunContext {
  DunContextOptions options;
  DUN_VECTOR(const DunDialect *) dialects;
  _Atomic(struct DunExtension *) extensions;
  // The commonest terms, each NULL until first asked for.
  _Atomic(DunType) signless[65], floats[DUN_FLOAT_KINDS], index;
  _Atomic(DunAttr) unit, bools[2], affine_leaves[3][DUN_SMALL_LEAVES],
      constant_maps[DUN_SMALL_LEAVES];
  atomic_uint holds; // what any term holds
  DunHeap heap;
  DunTable ops_by_def, ops_by_name, terms, bodies;

  pthread_mutex_t lock; // recursive; over inserts into the tables, and all that follows

  DunMap blobs;                  // by key
  DunMap file_numbers;           // of the names that locations pack, counting from 1
  DunAttr *files[DUN_FILE_PAGE]; // by number, in pages that never move, so reading needs no lock
  DUN_VECTOR(DunBlob *) owned_blobs;
  int64_t distinct_count;
  DunSymbols recent_tables; // for dun_look_up_symbol

  pthread_mutex_t handler_lock; // recursive
  DUN_VECTOR(DunHandlerEntry) handlers;
  uint64_t handlers_added;
};

// Takes the diagnostics that a thread emits, in place of the handlers.
typedef struct DunCapture {
  void (*take)(struct DunCapture *self, DunDiagnostic *diagnostic);
} DunCapture;
void dun_diagnostic_free(DunDiagnostic *diagnostic);

// Threads that race to fill a cache store the same term.
#define DUN_CACHED(slot, make)                                                                     \
  (atomic_load_explicit(&(slot), memory_order_acquire)                                             \
       ? atomic_load_explicit(&(slot), memory_order_relaxed)                                       \
       : ((slot) = (make)))

#endif
