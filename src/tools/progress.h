// A line on the terminal that says what a tool is doing, once it has taken a while.
#ifndef DUNLIN_TOOLS_PROGRESS_H
#define DUNLIN_TOOLS_PROGRESS_H

#include "dunlin/tools/tool.h"

typedef struct DunProgress DunProgress;

// NULL where no person is watching, or where the line would be in the way: the other functions
// accept that, and do nothing. `output` is the path of the tool's, or NULL.
DunProgress *dun_progress_start(DunTool *tool, const char *output);
void dun_progress_stop(DunProgress *progress);

// Any thread may call these. Hiding clears the line until there is something new to say.
void dun_progress_say(DunProgress *progress, const char *format, ...) DUN_PRINTF(2, 3);
void dun_progress_hide(DunProgress *progress);

#endif
