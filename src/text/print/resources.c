// Prints the `{-# ... #-}` at the end of a file.
#include "dunlin/ir/blobs.h"
#include "dunlin/text/parser.h"
#include "text/print/printer.h"

// The section and the group that are open, if any.
typedef struct Place {
  DunPrinter *printer;
  const char *section;
  DunAttr group;
  bool elided; // some entry was left out
} Place;

static void start_entry(Place *place, const char *section, DunAttr group, DunAttr key) {
  DunPrinter *printer = place->printer;
  bool new_section = !place->section || strcmp(section, place->section) != 0;
  bool new_group = new_section || group != place->group;
  if (place->section)
    dun_print(printer, new_section ? "\n    }\n  }," : new_group ? "\n    }," : ",");
  else
    dun_print(printer, "\n{-#");
  if (new_section)
    dun_put_format(&printer->out, "\n  %s_resources: {", section);
  if (new_group) {
    dun_print(printer, "\n    ");
    dun_print_keyword_or_string(printer, dun_string_value(group));
    dun_print(printer, ": {");
  }
  dun_print(printer, "\n      ");
  dun_print_keyword_or_string(printer, dun_string_value(key));
  dun_print(printer, ": ");
  *place = (Place){printer, section, group};
}

static void print_piece(void *printer, DunText piece) {
  dun_print_hex(printer, piece.data, piece.size);
}

// Its alignment comes first, as four bytes.
static void print_blob(DunPrinter *printer, const DunBlob *blob) {
  unsigned char alignment[4];
  dun_pack(alignment, &(DunWord){blob->alignment}, 32);
  dun_print(printer, "\"0x");
  dun_print_hex(printer, alignment, sizeof alignment);
  dun_write_blob((DunSink){print_piece, printer}, blob);
  dun_print_char(printer, '"');
}

static bool elide(Place *place, size_t characters) {
  size_t limit = place->printer->options.elide_resources;
  bool elided = limit && characters >= limit;
  place->elided |= elided;
  return elided;
}

static void print_external(Place *place, DunExternalResource entry) {
  DunBuffer text = {0};
  dun_put_term(&text, entry.value);
  if (!elide(place, text.count)) {
    start_entry(place, "external", entry.group, entry.key);
    dun_print_text(place->printer, dun_buffer_text(&text));
  }
  dun_free(text.items);
}

void dun_print_resources(DunPrinter *printer) {
  DunContext *context = dun_op_context(printer->root);
  Place place = {printer};
  for (size_t i = 0; i < printer->resources.count; i++) {
    DunAttr key = printer->resources.items[i];
    const DunBlob *blob = dun_resource_blob(key);
    if (!blob || !blob->data || elide(&place, strlen("\"0x00000000\"") + 2 * blob->size))
      continue;
    start_entry(&place, "dialect", dun_name(context, "builtin"), key);
    print_blob(printer, blob);
  }
  const DunExternalResources *externals = dun_external_resources(context);
  for (size_t i = 0; i < externals->count; i++)
    print_external(&place, externals->items[i]);
  if (place.section)
    dun_print(printer, "\n    }\n  }\n#-}\n");
  else if (place.elided)
    dun_print(printer, "\n{-#\n\n#-}\n");
}
