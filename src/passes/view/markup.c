#include "passes/view/markup.h"

static bool continues_character(char c) { return ((unsigned char)c & 0xC0) == 0x80; }

// Graphviz refuses bad UTF-8 and reads backslashes as escapes. A browser does neither.
static void put_escaped(DunBuffer *out, DunText text, size_t most, bool for_dot) {
  const char *backslash = for_dot ? "\\\\" : "\\";
  size_t size = DUN_MIN(text.size, most);
  while (size && size < text.size && continues_character(text.data[size]))
    size--;
  for (size_t i = 0; i < size; i++) {
    unsigned char c = (unsigned char)text.data[i];
    if (c == '&' || c == '<' || c == '>')
      dun_put(out, c == '&' ? "&amp;" : c == '<' ? "&lt;" : "&gt;");
    else if (c == '\\')
      dun_put(out, backslash);
    else if (for_dot ? c < ' ' || c > '~' : c < ' ' && c != '\n' && c != '\t')
      dun_put_format(out, "%s%02X", backslash, c);
    else
      dun_put_char(out, (char)c);
  }
  if (size < text.size)
    dun_put(out, "&#8230;");
}

void dun_put_html(DunBuffer *out, DunText text, size_t most) {
  put_escaped(out, text, most, false);
}

void dun_put_dot_label(DunBuffer *out, DunText text, size_t most) {
  put_escaped(out, text, most, true);
}
