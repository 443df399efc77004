// The texts that a context has read, and their lines.
#include "ir/source.h"
#include "dunlin/ir/op.h"

#include <pthread.h>
#include <stdatomic.h>

enum { STRETCH = 256 };

typedef struct Lines {
  DUN_VECTOR(size_t) starts;
  DUN_VECTOR(size_t) by_stretch; // the line that holds each STRETCH-th byte, counting from 0
} Lines;

typedef struct Source {
  DunSource public;
  struct Sources *all;
  struct Source *same_hash; // the one before it with the same name and text hash
  DunLoc file;              // a position that has its name
  Lines lines;
  atomic_bool has_lines;
} Source;

typedef struct Sources {
  pthread_mutex_t lock;
  DUN_VECTOR(Source *) list; // in the order of their offsets
  // The newest, for finding without the lock. Its offset is UINT64_MAX while it cannot be trusted.
  _Atomic(Source *) latest;
  _Atomic uint64_t latest_first;
  DunMap by_name, by_hash;
  uint64_t size;
} Sources;

static void *create_sources(DunContext *context) {
  Sources *sources = dun_allocate_zeroed(1, sizeof *sources);
  pthread_mutex_init(&sources->lock, NULL);
  return sources;
}

static void free_source(Source *source) {
  dun_file_close(&source->public.file);
  dun_free(source->lines.starts.items);
  dun_free(source->lines.by_stretch.items);
  dun_free(source);
}

static void destroy_sources(void *data) {
  Sources *sources = data;
  for (size_t i = 0; i < sources->list.count; i++)
    free_source(sources->list.items[i]);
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
  uint64_t hash = dun_hash_bytes(text.data, DUN_MIN(text.size, 4096), (uintptr_t)name + text.size);
  return (const void *)(uintptr_t)(hash | 1); // NOLINT(performance-no-int-to-ptr)
}

// These two need the lock.
static Source *append(Sources *sources, DunAttr name, DunLoc named, DunFile file) {
  Source *source = dun_allocate_zeroed(1, sizeof *source);
  source->public = (DunSource){name, file, sources->size};
  source->all = sources;
  source->file = named;
  sources->size += file.text.size + 1; // its end is a place too
  DUN_PUSH(&sources->list, source);
  sources->latest_first = UINT64_MAX;
  sources->latest = source;
  sources->latest_first = source->public.first;
  return source;
}

// Of the last source that starts at or before an offset, or else zero.
static size_t index_at(const Sources *sources, uint64_t offset) {
  size_t low = 0;
  for (size_t count = sources->list.count; count > 1; count -= count / 2)
    low += sources->list.items[low + count / 2]->public.first <= offset ? count / 2 : 0;
  return low;
}

const DunSource *dun_add_source(DunContext *context, DunText name, DunFile file) {
  Sources *sources = sources_of(context);
  DunAttr name_attr = dun_string_attr(context, name);
  DunLoc named = dun_file_loc(name_attr, 0, 0);
  pthread_mutex_lock(&sources->lock);
  DunMapEntry *entry = dun_map_at(&sources->by_hash, hash_key(name_attr, file.text));
  Source *source = entry->pointer;
  while (source &&
         (source->public.name != name_attr || !dun_text_equal(source->public.file.text, file.text)))
    source = source->same_hash;
  if (source) {
    dun_file_close(&file);
  } else {
    source = append(sources, name_attr, named, file);
    source->same_hash = entry->pointer;
    entry->pointer = source;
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

static bool holds_offset(const DunSource *source, uint64_t offset) {
  return offset >= source->first && offset - source->first <= source->file.text.size;
}

const DunSource *dun_source_at(DunContext *context, uint64_t offset) {
  Sources *sources = sources_of(context);
  uint64_t first = sources->latest_first;
  const Source *source = sources->latest;
  if (offset >= first && first == sources->latest_first)
    return &source->public;
  pthread_mutex_lock(&sources->lock);
  source = sources->list.count ? sources->list.items[index_at(sources, offset)] : NULL;
  bool found = source && holds_offset(&source->public, offset);
  pthread_mutex_unlock(&sources->lock);
  return found ? &source->public : NULL;
}

// ---- Temporary sources ----

const DunSource *dun_add_temporary_source(DunContext *context, DunText name, DunFile file) {
  Sources *sources = sources_of(context);
  DunAttr name_attr = dun_string_attr(context, name);
  DunLoc named = dun_file_loc(name_attr, 0, 0);
  pthread_mutex_lock(&sources->lock);
  const Source *source = append(sources, name_attr, named, file);
  pthread_mutex_unlock(&sources->lock);
  return &source->public;
}

static DunLoc without_source(const DunSource *source, DunLoc loc) {
  if (dun_is_small_call_site(loc))
    return dun_loc_resolve(source->name->context, loc);
  const char *at;
  return dun_loc_source(source->name->context, loc, &at) == source ? dun_source_position(source, at)
                                                                   : loc;
}

static void resolve_locations(const DunSource *source, DunOp *root) {

  for (DunOp *op = root; op; op = dun_walk_next(root, op)) {
    dun_op_set_loc(op, without_source(source, dun_op_loc(op)));
    DUN_EACH_REGION (region, op)
      DUN_EACH_BLOCK (block, region)
        for (size_t i = 0; i < dun_argument_count(block); i++) {
          DunValue *argument = dun_argument(block, i);
          dun_value_set_loc(argument, without_source(source, dun_value_loc(argument)));
        }
  }
}

void dun_drop_source(const DunSource *source, DunOp *kept) {
  if (source->file.lent)
    return;
  if (kept)
    resolve_locations(source, kept);
  Sources *sources = ((const Source *)source)->all;
  pthread_mutex_lock(&sources->lock);
  if (sources->latest_first == source->first)
    sources->latest_first = UINT64_MAX;
  Source **place = sources->list.items + index_at(sources, source->first);
  Source **end = sources->list.items + --sources->list.count;
  memmove(place, place + 1, (size_t)(end - place) * sizeof(Source *));
  pthread_mutex_unlock(&sources->lock);
  free_source((Source *)source);
}

// ---- Lines, which are found when first asked for ----

static void find_lines(Lines *lines, const DunFile *file) {
  DunText text = file->text;
  const char *at = text.data, *end = text.data + text.size;
  DUN_PUSH(&lines->starts, dun_text_starts_with(text, "\xEF\xBB\xBF") ? 3 : 0);
  for (;;) {
    at = memchr(at, '\n', (size_t)(end - at));
    size_t last = at ? (size_t)(at - text.data) : text.size + STRETCH;
    while (lines->by_stretch.count * STRETCH <= last)
      DUN_PUSH(&lines->by_stretch, lines->starts.count - 1);
    if (!at)
      break;
    at++;
    DUN_PUSH(&lines->starts, last + 1);
  }
  dun_file_release(file, text);
}

static const Lines *lines_of(const DunSource *public) {
  Source *source = (Source *)public;
  if (!atomic_load(&source->has_lines)) {
    pthread_mutex_lock(&source->all->lock);
    if (!source->lines.starts.count)
      find_lines(&source->lines, &public->file);
    atomic_store(&source->has_lines, true);
    pthread_mutex_unlock(&source->all->lock);
  }
  return &source->lines;
}

DunLoc dun_source_position(const DunSource *source, const char *at) {
  const Lines *lines = lines_of(source);
  const size_t *starts = lines->starts.items;
  size_t offset = DUN_MAX((size_t)(at - source->file.text.data), starts[0]);
  const size_t *stretch = &lines->by_stretch.items[offset / STRETCH];
  size_t line = stretch[0];
  while (line < stretch[1] && starts[line + 1] <= offset)
    line++;
  return dun_loc_in_same_file(source->name->context, ((const Source *)source)->file,
                              (uint32_t)DUN_MIN(line + 1, UINT32_MAX),
                              (uint32_t)DUN_MIN(offset - starts[line] + 1, UINT32_MAX));
}

DunText dun_source_line(const DunSource *source, uint32_t line) {
  const Lines *lines = lines_of(source);
  if (line == 0 || line > lines->starts.count)
    return dun_text_of(NULL, 0);
  DunText text = source->file.text;
  size_t start = lines->starts.items[line - 1];
  size_t end = line < lines->starts.count ? lines->starts.items[line] - 1 : text.size;
  end -= end > start && text.data[end - 1] == '\r';
  return dun_text_of(text.data + start, end - start);
}
