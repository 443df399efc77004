// The passes that a context knows.
#include "dunlin/passes/pipeline.h"
#include "passes/lists.h"

typedef DUN_VECTOR(const DunPassDef *) Registry;

static void *create_registry(DunContext *context) {
  static const DunPassDef *const *const lists[] = {
      dun_general_passes, dun_memory_passes, dun_calls_passes, dun_cfg_passes, dun_arith_passes,
      dun_scf_passes,     dun_affine_passes, dun_emitc_passes, dun_view_passes};
  Registry *registry = dun_context_allocate(context, sizeof *registry);
  for (size_t i = 0; i < DUN_COUNT(lists); i++)
    for (const DunPassDef *const *def = lists[i]; *def; def++)
      DUN_PUSH(registry, *def);
  return registry;
}

static void destroy_registry(void *registry) { dun_free(((Registry *)registry)->items); }

static Registry *registry_of(DunContext *context) {
  static const char key;
  return dun_context_extension(context, &key, create_registry, destroy_registry);
}

static const DunPassDef **find(const Registry *registry, DunText name) {
  for (size_t i = 0; i < registry->count; i++)
    if (dun_text_is(name, registry->items[i]->name))
      return &registry->items[i];
  return NULL;
}

void dun_add_pass(DunContext *context, const DunPassDef *def) {
  Registry *registry = registry_of(context);
  const DunPassDef **known = find(registry, dun_text(def->name));
  if (known)
    *known = def;
  else
    DUN_PUSH(registry, def);
}

const DunPassDef *dun_find_pass(DunContext *context, DunText name) {
  const DunPassDef **known = find(registry_of(context), name);
  return known ? *known : NULL;
}

const DunPassDef *dun_pass_at(DunContext *context, size_t index) {
  const Registry *registry = registry_of(context);
  return index < registry->count ? registry->items[index] : NULL;
}
