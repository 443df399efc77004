// Plugins: shared objects that add dialects and passes to a running program.
//
//   static void extend(DunContext *context) { dun_add_dialect(context, &my_dialect); }
//   DUN_PLUGIN(extend);
//
// Build one with `cc -shared -fPIC`, and do not link it with Dunlin: it uses its host's.
#ifndef DUNLIN_TOOLS_PLUGIN_H
#define DUNLIN_TOOLS_PLUGIN_H

#include "dunlin/ir/context.h"

DUN_BEGIN

typedef struct DunPlugin {
  const char *version; // the DUN_VERSION that it was built with; always the first member
  void (*extend)(DunContext *context);
} DunPlugin;

// What a plugin defines, with the macro.
extern __attribute__((visibility("default"))) const DunPlugin dun_plugin;
#define DUN_PLUGIN(extend) const DunPlugin dun_plugin = {DUN_VERSION, extend}

// Loads the file, which stays loaded, and lets it extend the context. It refuses one that was built
// for another version. A path without a slash is in the current directory.
bool dun_load_plugin(DunContext *context, const char *path);

DUN_END
#endif
