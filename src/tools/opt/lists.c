// --show-dialects, --list-passes and --list-patterns.
#include "dunlin/rewrite/greedy.h"
#include "tools/opt/opt.h"

#include <stdlib.h>

void dun_put_dialect_list(DunBuffer *text, DunContext *context) {
  dun_put(text, "Available Dialects: ");
  const DunDialect *dialect;
  for (size_t i = 0; (dialect = dun_dialect_at(context, i)); i++)
    dun_put_format(text, "%s%s", i ? "," : "", dialect->name);
  dun_put_char(text, '\n');
}

static void put_option(DunBuffer *text, const DunOption *option) {
  static const char *const values[] = {[DUN_OPTION_FLAG] = "",
                                       [DUN_OPTION_INTEGER] = "=N",
                                       [DUN_OPTION_CHOICE] = "",
                                       [DUN_OPTION_TEXT] = "=TEXT",
                                       [DUN_OPTION_LIST] = "=A,B"};
  size_t start = text->count;
  dun_put_format(text, "      %s%s", option->name, values[option->kind]);
  for (const DunEnumCase *choice = option->choices; choice && choice->name; choice++)
    dun_put_format(text, "%c%s", choice == option->choices ? '=' : '|', choice->name);
  dun_put_format(text, "%*s%s", DUN_MAX(38 - (int)(text->count - start), 2), "", option->summary);
  dun_put_format(text, option->fallback ? " (default %s)\n" : "%s\n",
                 option->fallback ? option->fallback : "");
}

void dun_put_pass_list(DunBuffer *text, DunContext *context) {
  const DunPassDef *pass;
  for (size_t i = 0; (pass = dun_pass_at(context, i)); i++) {
    dun_put_format(text, "  --%-33s %s\n", pass->name, pass->summary ? pass->summary : "");
    for (const DunOption *option = pass->options; option && option->name; option++)
      put_option(text, option);
  }
}

static int compare_names(const void *a, const void *b) {
  return strcmp(((const DunRootedPattern *)a)->pattern->name,
                ((const DunRootedPattern *)b)->pattern->name);
}

// Several ops may share a pattern, which is listed once.
void dun_put_pattern_list(DunBuffer *text, DunContext *context) {
  DunPatternVector all = {0};
  dun_collect_patterns(&all, context);
  if (all.count)
    qsort(all.items, all.count, sizeof *all.items, compare_names);
  for (size_t i = 0; i < all.count; i++)
    if (!i || compare_names(&all.items[i - 1], &all.items[i]))
      dun_put_format(text, "%-44s %s\n", all.items[i].pattern->name, all.items[i].pattern->summary);
  dun_free(all.items);
}
