// Putting users' text into HTML and DOT, where it must stay text.
#ifndef DUNLIN_PASSES_VIEW_MARKUP_H
#define DUNLIN_PASSES_VIEW_MARKUP_H

#include "dunlin/support/containers.h"

// Both cut the text short after `most` bytes, and write a byte that cannot be shown as \XX.
void dun_put_html(DunBuffer *out, DunText text, size_t most);
void dun_put_dot_label(DunBuffer *out, DunText text, size_t most); // inside `label=<...>`

#endif
