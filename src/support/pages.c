#include "support/pages.h"

#include <sys/mman.h>

#ifndef MAP_POPULATE
#define MAP_POPULATE 0
#endif

static char *map_pages(size_t size, int flags) {
  void *pages;
  flags |= MAP_PRIVATE | MAP_ANONYMOUS;
  while ((pages = mmap(NULL, size, PROT_READ | PROT_WRITE, flags, -1, 0)) == MAP_FAILED)
    dun_out_of_memory(size);
  return pages;
}

void *dun_pages_allocate_ready(size_t size) { return map_pages(size, MAP_POPULATE); }

void *dun_pages_allocate(size_t size) {
  if (size % DUN_HUGE_PAGE)
    return map_pages(size, 0);
  // One fault on an aligned huge page does the work of 512.
  char *pages = map_pages(size + DUN_HUGE_PAGE, 0);
  size_t lead = -(uintptr_t)pages % DUN_HUGE_PAGE;
  if (lead)
    munmap(pages, lead);
  munmap(pages + lead + size, DUN_HUGE_PAGE - lead);
#ifdef MADV_HUGEPAGE
  madvise(pages + lead, size, MADV_HUGEPAGE);
#endif
  return pages + lead;
}

void dun_pages_forget(void *pages, size_t size) { madvise(pages, size, MADV_DONTNEED); }

void dun_pages_free(void *pages, size_t size) { munmap(pages, size); }
