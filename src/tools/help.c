// A tool's --help, its man page and its shell completion.
#include "tools/help.h"
#include "dunlin/passes/pipeline.h"

static const char *dashes(const DunFlag *flag) { return flag->name[1] ? "--" : "-"; }

static void put_flag(DunBuffer *text, const DunFlag *flag) {
  dun_put_format(text, "%s%s", dashes(flag), flag->name);
  if (flag->value_name)
    dun_put_format(text, flag->implied ? "[=%s]" : flag->name[1] ? "=%s" : " %s", flag->value_name);
}

void dun_put_help(DunBuffer *text, const DunTool *tool, const DunFlags *flags) {
  enum { COLUMN = 38 };
  dun_put(text, tool->usage);
  for (size_t i = 0; i < flags->count; i++) {
    const DunFlag *flag = &flags->items[i];
    if (!flag->name) {
      dun_put_format(text, "\n%s:\n", flag->help);
    } else if (flag->help) {
      size_t start = text->count;
      dun_put(text, "  ");
      put_flag(text, flag);
      int used = (int)(text->count - start);
      dun_put_format(text, "%s%*s%s\n", used < COLUMN ? "" : "\n",
                     used < COLUMN ? COLUMN - used : COLUMN, "", flag->help);
    }
  }
}

// ---- The man page ----

// Lines of text, none of which can be taken for a request.
static void put_roff(DunBuffer *text, const char *plain) {
  for (const char *at = plain; *at; at++) {
    if (at == plain || at[-1] == '\n')
      dun_put(text, "\\&");
    if (*at == '-' || *at == '\\' || *at == '\'')
      dun_put(text, *at == '-' ? "\\-" : *at == '\'' ? "\\(aq" : "\\e");
    else
      dun_put_char(text, *at);
  }
  if (DUN_LAST(text) != '\n')
    dun_put_char(text, '\n');
}

static void put_manual(DunBuffer *text, const DunTool *tool, const DunFlags *flags) {
  dun_put_format(text,
                 ".TH %s 1 \"\" \"Dunlin %s\"\n.SH NAME\n%s \\- a tool of Dunlin, MLIR in C\n"
                 ".SH SYNOPSIS\n.nf\n",
                 tool->name, DUN_VERSION, tool->name);
  put_roff(text, tool->usage);
  dun_put(text, ".fi\n.SH OPTIONS\n");
  DunBuffer written = {0};
  for (size_t i = 0; i < flags->count; i++) {
    const DunFlag *flag = &flags->items[i];
    if (!flag->help)
      continue;
    dun_put(text, flag->name ? ".TP\n.B\n" : ".SS\n");
    if (flag->name) {
      written.count = 0;
      put_flag(&written, flag);
      put_roff(text, dun_buffer_string(&written));
    }
    put_roff(text, flag->help);
  }
  dun_free(written.items);
}

// ---- Completion ----

// Inside single quotes, and inside the brackets of zsh's `_arguments`.
static void put_quoted(DunBuffer *text, const char *plain) {
  for (; *plain; plain++) {
    dun_put(text, *plain == '\'' ? "'\\'" : strchr("[]\\", *plain) ? "\\" : "");
    dun_put_char(text, *plain);
  }
}

static void put_bash(DunBuffer *text, const DunTool *tool, const DunFlags *flags) {
  dun_put_format(text, "_%s() {\n  [[ $2 == -* ]] && mapfile -t COMPREPLY < <(compgen -W '\n",
                 tool->name);
  for (size_t i = 0; i < flags->count; i++)
    if (flags->items[i].name)
      dun_put_format(text, "    %s%s\n", dashes(&flags->items[i]), flags->items[i].name);
  dun_put_format(text, "  ' -- \"$2\")\n}\ncomplete -o default -F _%s %s\n", tool->name,
                 tool->name);
}

static void put_zsh(DunBuffer *text, const DunTool *tool, const DunFlags *flags) {
  dun_put_format(text, "#compdef %s\n_arguments \\\n", tool->name);
  for (size_t i = 0; i < flags->count; i++) {
    const DunFlag *flag = &flags->items[i];
    if (!flag->name)
      continue;
    bool takes_value = !flag->implied && (flag->text || flag->number || flag->list);
    dun_put_format(text, "  '*%s%s%s[", dashes(flag), flag->name,
                   takes_value && flag->name[1] ? "=" : "");
    put_quoted(text, flag->help ? flag->help : "");
    dun_put(text, takes_value ? "]:value:_files' \\\n" : "]' \\\n");
  }
  dun_put(text, "  '*:file:_files'\n");
}

// The flags, and the passes if the tool takes those as flags.
static DunFlags with_passes(const DunTool *tool, const DunFlags *flags) {
  DunFlags all = {0};
  for (size_t i = 0; i < flags->count; i++)
    DUN_PUSH(&all, flags->items[i]);
  const DunPassDef *pass;
  for (size_t i = 0; tool->other_flag && (pass = dun_pass_at(tool->context, i)); i++) {
    if (i == 0)
      DUN_PUSH(&all, (DunFlag){.help = "The passes"});
    DUN_PUSH(&all, (DunFlag){pass->name, .help = pass->summary});
  }
  return all;
}

bool dun_put_description(DunBuffer *text, const DunTool *tool, const DunFlags *flags,
                         const char *format) {
  static const struct {
    const char *name;
    void (*put)(DunBuffer *text, const DunTool *tool, const DunFlags *flags);
  } formats[] = {{"man", put_manual}, {"bash", put_bash}, {"zsh", put_zsh}};
  for (size_t i = 0; i < DUN_COUNT(formats); i++)
    if (strcmp(format, formats[i].name) == 0) {
      DunFlags all = with_passes(tool, flags);
      formats[i].put(text, tool, &all);
      dun_free(all.items);
      return true;
    }
  return false;
}
