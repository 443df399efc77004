// IR dumps as files, laid out as upstream does: ROOT/builtin_module_a/func_func_f/0_1_cse.mlir.
#include "dunlin/ir/symbols.h"
#include "mlir-c/pass.h"

#include <errno.h>
#include <sys/stat.h>

// A name is part of one file's name, whatever it holds.
static void put_name(DunBuffer *path, DunText name, const char *replaced) {
  for (size_t i = 0; i < name.size; i++)
    dun_put_char(path, strchr(replaced, name.data[i]) ? '_' : name.data[i]);
}

static void put_path(DunBuffer *path, DumpTree *tree, const DunPassDef *pass, const DunOp *op) {
  DUN_VECTOR(const DunOp *) ops = {0};
  for (; op; op = dun_parent(op))
    DUN_PUSH(&ops, op);
  dun_put_text(path, dun_string_value(tree->root));
  for (size_t i = ops.count; i--;) {
    DunAttr symbol = dun_symbol_name(ops.items[i]);
    dun_put_char(path, '/');
    put_name(path, dun_string_value(ops.items[i]->info->name), "/\\.");
    dun_put_char(path, '_');
    put_name(path, symbol ? dun_string_value(symbol) : dun_text("no-symbol-name"), "/\\");
  }
  dun_put_char(path, '/');
  for (size_t i = ops.count; i--;)
    dun_put_format(path, "%zu_", dun_map_at(&tree->runs, ops.items[i])->number);
  put_name(path, dun_text(pass->name), "/\\");
  dun_put(path, ".mlir");
  dun_free(ops.items);
}

// A failure shows when the file is opened.
static void make_folders(DunBuffer *path) {
  for (size_t i = 1; i < path->count; i++)
    if (path->items[i] == '/') {
      path->items[i] = '\0';
      mkdir(path->items, 0777);
      path->items[i] = '/';
    }
}

void dun_mlir_dump_to_tree(DumpTree *tree, const DunPassDef *pass, const DunOp *op, DunText text) {
  if (!dun_map_add(&tree->runs, op))
    dun_map_at(&tree->runs, op)->number++;
  DunBuffer path = {0};
  put_path(&path, tree, pass, op);
  make_folders(&path);
  DunOutput *file = dun_output_open(dun_buffer_string(&path));
  if (file)
    dun_sink_write(dun_output_sink(file), text);
  if (!file || !dun_output_commit(file))
    dun_error(dun_op_context(op), dun_unknown_loc(), "cannot write '%s': %s", path.items,
              strerror(errno));
  dun_free(path.items);
}
