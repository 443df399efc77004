// The texts that a context has read, and their lines.
#include "ir/source.h"

#include <pthread.h>
#include <stdatomic.h>

typedef DUN_VECTOR(size_t) Lines; // where each starts

typedef struct Source {
  DunSource public;
  struct Sources *all;
  struct Source *same_hash; // the one before it with the same name and text hash
  Lines lines;
  atomic_bool has_lines;
} Source;

typedef struct Sources {
  pthread_mutex_t lock;
  DUN_VECTOR(Source *) list; // in the order of their offsets
  _Atomic(Source *) latest;
  DunMap by_name, by_hash;
  uint64_t size;
} Sources;

static void *create_sources(DunContext *context) {
  Sources *sources = dun_allocate_zeroed(1, sizeof *sources);
  pthread_mutex_init(&sources->lock, NULL);
  return sources;
}

static void destroy_sources(void *data) {
  Sources *sources = data;
  for (size_t i = 0; i < sources->list.count; i++) {
    dun_file_close(&sources->list.items[i]->public.file);
    dun_free(sources->list.items[i]->lines.items);
    dun_free(sources->list.items[i]);
  }
  dun_free(sources->list.items);
  dun_map_free(&sources->by_name);
  dun_map_free(&sources->by_hash);
  pthread_mutex_destroy(&sources->lock);
  dun_free(sources);
}

static Sources *sources_of(DunContext *context) {
  static const char key;
  return dun_context_extension(context, &key, create_sources, destroy_sources);
}

// A key for a map, which need not be the address of anything. Only the start of a text is read.
static const void *hash_key(DunAttr name, DunText text) {
  uint64_t hash = dun_hash_bytes(text.data, DUN_MIN(text.size, 4096), name->hash + text.size);
  return (const void *)(uintptr_t)(hash | 1); // NOLINT(performance-no-int-to-ptr)
}

const DunSource *dun_add_source(DunContext *context, DunText name, DunFile file) {
  Sources *sources = sources_of(context);
  DunAttr name_attr = dun_string_attr(context, name);
  pthread_mutex_lock(&sources->lock);
  DunMapEntry *entry = dun_map_at(&sources->by_hash, hash_key(name_attr, file.text));
  Source *source = entry->pointer;
  while (source &&
         (source->public.name != name_attr || !dun_text_equal(source->public.file.text, file.text)))
    source = source->same_hash;
  if (source) {
    dun_file_close(&file);
  } else {
    source = dun_allocate_zeroed(1, sizeof *source);
    source->public = (DunSource){name_attr, file, sources->size};
    source->all = sources;
    source->same_hash = entry->pointer;
    entry->pointer = source;
    sources->size += file.text.size + 1; // its end is a place too
    DUN_PUSH(&sources->list, source);
    atomic_store(&sources->latest, source);
  }
  dun_map_set(&sources->by_name, name_attr, source);
  pthread_mutex_unlock(&sources->lock);
  return &source->public;
}

const DunSource *dun_find_source(DunContext *context, DunAttr name) {
  Sources *sources = sources_of(context);
  pthread_mutex_lock(&sources->lock);
  const DunSource *source = dun_map_get(&sources->by_name, name);
  pthread_mutex_unlock(&sources->lock);
  return source;
}

const DunSource *dun_source_at(DunContext *context, uint64_t offset) {
  Sources *sources = sources_of(context);
  const Source *source = atomic_load(&sources->latest);
  if (offset >= source->public.first)
    return &source->public;
  pthread_mutex_lock(&sources->lock);
  size_t low = 0;
  for (size_t count = sources->list.count; count > 1; count -= count / 2)
    low += sources->list.items[low + count / 2]->public.first <= offset ? count / 2 : 0;
  source = sources->list.items[low];
  pthread_mutex_unlock(&sources->lock);
  return &source->public;
}

// ---- Lines, which are found when first asked for ----

static void find_lines(Source *source) {
  DunText text = source->public.file.text;
  const char *at = text.data, *end = text.data + text.size;
  DUN_PUSH(&source->lines, dun_text_starts_with(text, "\xEF\xBB\xBF") ? 3 : 0);
  while ((at = memchr(at, '\n', (size_t)(end - at))))
    DUN_PUSH(&source->lines, (size_t)(++at - text.data));
  dun_file_release(&source->public.file, text);
}

static const Lines *lines_of(const DunSource *public) {
  Source *source = (Source *)public;
  if (!atomic_load(&source->has_lines)) {
    pthread_mutex_lock(&source->all->lock);
    if (!source->lines.count)
      find_lines(source);
    atomic_store(&source->has_lines, true);
    pthread_mutex_unlock(&source->all->lock);
  }
  return &source->lines;
}

DunPosition dun_source_position(const DunSource *source, const char *at) {
  const Lines *lines = lines_of(source);
  size_t offset = DUN_MAX((size_t)(at - source->file.text.data), lines->items[0]);
  size_t low = 0;
  for (size_t count = lines->count; count > 1; count -= count / 2)
    low += lines->items[low + count / 2] <= offset ? count / 2 : 0;
  uint64_t column = offset - lines->items[low] + 1;
  return (DunPosition){source->name, (uint32_t)DUN_MIN(low + 1, UINT32_MAX),
                       (uint32_t)DUN_MIN(column, UINT32_MAX)};
}

DunText dun_source_line(const DunSource *source, uint32_t line) {
  const Lines *lines = lines_of(source);
  if (line == 0 || line > lines->count)
    return dun_text_of(NULL, 0);
  DunText text = source->file.text;
  size_t start = lines->items[line - 1];
  size_t end = line < lines->count ? lines->items[line] - 1 : text.size;
  end -= end > start && text.data[end - 1] == '\r';
  return dun_text_of(text.data + start, end - start);
}
