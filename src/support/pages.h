// Memory straight from the system, for the library's own allocators.
#ifndef DUNLIN_SUPPORT_PAGES_H
#define DUNLIN_SUPPORT_PAGES_H

#include "dunlin/support/containers.h"

enum { DUN_HUGE_PAGE = 2 << 20 };

// Zeroed. A multiple of DUN_HUGE_PAGE gets huge pages where the system has them.
void *dun_pages_allocate(size_t size);
// In small pages that are all made ready at once.
void *dun_pages_allocate_ready(size_t size);
// Gives the memory back, but keeps it readable: as it was, or as zeros.
void dun_pages_forget(void *pages, size_t size);
void dun_pages_free(void *pages, size_t size);

// Returns only if the allocation should be tried again.
void dun_out_of_memory(size_t size);

#endif
