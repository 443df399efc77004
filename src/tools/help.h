// A tool's descriptions of itself, all made from its flags.
#ifndef DUNLIN_TOOLS_HELP_H
#define DUNLIN_TOOLS_HELP_H

#include "dunlin/tools/tool.h"

typedef DUN_VECTOR(DunFlag) DunFlags;

void dun_put_help(DunBuffer *text, const DunTool *tool, const DunFlags *flags);
// A man page, or completion for bash or zsh; false if `format` is none of "man", "bash" and "zsh".
bool dun_put_description(DunBuffer *text, const DunTool *tool, const DunFlags *flags,
                         const char *format);

#endif
