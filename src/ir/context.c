// A context's life, its dialects and its extensions.
#include "ir/context.h"
#include "dunlin/ir/dialect.h"

typedef struct DunExtension {
  const void *key;
  void *data;
  void (*destroy)(void *data);
  struct DunExtension *next;
} DunExtension;

DunContext *dun_context_create(void) {
  DunContext *context = dun_allocate_zeroed(1, sizeof *context);
  dun_heap_init(&context->heap);
  pthread_mutexattr_t recursive;
  pthread_mutexattr_init(&recursive);
  pthread_mutexattr_settype(&recursive, PTHREAD_MUTEX_RECURSIVE);
  pthread_mutex_init(&context->lock, &recursive);
  pthread_mutex_init(&context->handler_lock, &recursive);
  pthread_mutexattr_destroy(&recursive);
  return context;
}

void dun_context_destroy(DunContext *context) {
  while (context->handlers.count)
    dun_remove_handler(context, DUN_LAST(&context->handlers).number);
  for (size_t i = 0; i < context->owned_blobs.count; i++) {
    const DunBlob *blob = context->owned_blobs.items[i];
    if (blob->release)
      blob->release(blob->owner, blob);
  }
  for (DunExtension *extension = context->extensions; extension; extension = extension->next)
    if (extension->destroy)
      extension->destroy(extension->data);
  dun_free(context->handlers.items);
  dun_free(context->owned_blobs.items);
  dun_free(context->dialects.items);
  dun_symbols_free(&context->recent_tables);

  dun_map_free(&context->blobs);
  dun_map_free(&context->file_numbers);
  dun_table_free(&context->terms);
  dun_table_free(&context->bodies);
  dun_table_free(&context->ops_by_def);
  dun_table_free(&context->ops_by_name);
  dun_heap_destroy(&context->heap);
  pthread_mutex_destroy(&context->lock);
  pthread_mutex_destroy(&context->handler_lock);
  dun_free(context);
}

DunContextOptions *dun_context_options(DunContext *context) { return &context->options; }

void *dun_context_allocate(DunContext *context, size_t size) {
  return memset(dun_heap_keep(&context->heap, size), 0, size);
}

void dun_add_dialect(DunContext *context, const DunDialect *dialect) {
  if (!dun_find_dialect(context, dun_text(dialect->name)))
    DUN_PUSH(&context->dialects, dialect);
}

const DunDialect *dun_find_dialect(DunContext *context, DunText name) {
  for (size_t i = 0; i < context->dialects.count; i++)
    if (dun_text_is(name, context->dialects.items[i]->name))
      return context->dialects.items[i];
  return NULL;
}

const DunDialect *dun_dialect_at(DunContext *context, size_t index) {
  return index < context->dialects.count ? context->dialects.items[index] : NULL;
}

const DunDialect *dun_dialect_of(DunContext *context, DunText name) {
  const char *dot = name.size ? memchr(name.data, '.', name.size) : NULL;
  return dun_find_dialect(context, dot ? dun_text_of(name.data, (size_t)(dot - name.data)) : name);
}

const DunTermDef *dun_find_term_def(DunContext *context, DunTermKind kind, DunText name) {
  const DunDialect *dialect = dun_dialect_of(context, name);
  for (const DunTermDef *const *def = dialect ? dialect->terms : NULL; def && *def; def++)
    if ((*def)->kind == kind && dun_text_is(name, (*def)->name))
      return *def;
  return NULL;
}

static DunExtension *find_extension(DunContext *context, const void *key) {
  DunExtension *extension = context->extensions;
  while (extension && extension->key != key)
    extension = extension->next;
  return extension;
}

void *dun_context_extension(DunContext *context, const void *key, void *(*create)(DunContext *),
                            void (*destroy)(void *)) {
  DunExtension *extension = find_extension(context, key);
  if (extension)
    return extension->data;
  pthread_mutex_lock(&context->lock);
  extension = find_extension(context, key);
  if (!extension) {
    void *data = create(context);
    extension = dun_context_allocate(context, sizeof *extension);
    *extension = (DunExtension){key, data, destroy, context->extensions};
    context->extensions = extension;
  }
  pthread_mutex_unlock(&context->lock);
  return extension->data;
}
