#include "dunlin/tools/plugin.h"
#include "dunlin/ir/diagnostics.h"

#include <dlfcn.h>

static bool check(DunContext *context, const char *path, const DunPlugin *plugin) {
  if (!plugin)
    return dun_error(context, dun_unknown_loc(),
                     "'%s' is not a Dunlin plugin: it has no DUN_PLUGIN(...)", path);
  return strcmp(plugin->version, DUN_VERSION) == 0 ||
         dun_error(context, dun_unknown_loc(),
                   "the plugin '%s' was built for Dunlin %s, but this is %s; build it again", path,
                   plugin->version, DUN_VERSION);
}

bool dun_load_plugin(DunContext *context, const char *path) {
  DunBuffer file = {0};
  dun_put_format(&file, "%s%s", strchr(path, '/') ? "" : "./", path);
  void *library = dlopen(dun_buffer_string(&file), RTLD_NOW | RTLD_LOCAL);
  dun_free(file.items);
  if (!library)
    return dun_error(context, dun_unknown_loc(), "cannot load the plugin '%s': %s", path,
                     dlerror());
  const DunPlugin *plugin = dlsym(library, "dun_plugin");
  if (!check(context, path, plugin)) {
    dlclose(library);
    return false;
  }
  plugin->extend(context);
  return true;
}
