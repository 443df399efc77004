#include "dunlin/rewrite/pass.h"

static void note_change(DunListener *watcher, DunOp *op) {
  ((DunPassRun *)((char *)watcher - offsetof(DunPassRun, watcher)))->unchanged = false;
}

void dun_watch_for_changes(DunPassRun *run) {
  run->unchanged = true;
  run->watcher = (DunListener){note_change, note_change, NULL, note_change};
  run->rewriter.listener = &run->watcher;
}
