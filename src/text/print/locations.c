// Prints locations, in the form that can be read back or in the one for people.
#include "text/print/printer.h"

static void print_in_full(DunPrinter *printer, DunAttr location);

static void print_inner(DunPrinter *printer, DunAttr location) {
  if (!dun_print_alias(printer, location) && !printer->gave_up)
    print_in_full(printer, location);
  dun_print_flush_if_full(printer);
}

static void print_file(DunPrinter *printer, DunAttr file) {
  if (printer->options.pretty_locations) {
    dun_print_text(printer, dun_string_value(file));
  } else if (file == printer->file) {
    dun_print_text(printer, dun_buffer_text(&printer->file_text));
  } else {
    size_t start = printer->out.count;
    dun_print_string(printer, dun_string_value(file));
    printer->file = file;
    printer->file_text.count = 0;
    dun_put_bytes(&printer->file_text, printer->out.items + start, printer->out.count - start);
  }
}

static void print_position(DunPrinter *printer, DunPosition position) {
  print_file(printer, position.file);
  dun_print_char(printer, ':');
  dun_print_unsigned(printer, position.line);
  dun_print_char(printer, ':');
  dun_print_unsigned(printer, position.column);
}

static void print_file_range(DunPrinter *printer, DunAttr location) {
  DunFileRange range = dun_file_range(location);
  print_position(printer, (DunPosition){dun_child(location, 0), range.line, range.column});
  if (dun_is_position(location))
    return;
  dun_print_literal(printer, " to ");
  if (range.end_line != range.line)
    dun_print_unsigned(printer, range.end_line);
  dun_print_char(printer, ':');
  dun_print_unsigned(printer, range.end_column);
}

static void print_name(DunPrinter *printer, DunAttr location) {
  dun_print_string(printer, dun_string_value(dun_child(location, 0)));
  if (dun_child(location, 1)->kind == DUN_LOC_UNKNOWN)
    return;
  dun_print_char(printer, '(');
  print_inner(printer, dun_child(location, 1));
  dun_print_char(printer, ')');
}

static void print_call_site(DunPrinter *printer, DunAttr location) {
  DunAttr callee = dun_child(location, 0), caller = dun_child(location, 1);
  bool pretty = printer->options.pretty_locations;
  if (!pretty)
    dun_print_literal(printer, "callsite(");
  print_inner(printer, callee);
  if (pretty && !(callee->kind == DUN_LOC_NAME && dun_is_position(caller)))
    dun_print_char(printer, '\n');
  dun_print_literal(printer, " at ");
  print_inner(printer, caller);
  if (!pretty)
    dun_print_char(printer, ')');
}

static void print_fused(DunPrinter *printer, DunAttr location) {
  if (!printer->options.pretty_locations)
    dun_print_literal(printer, "fused");
  if (dun_child(location, 0)) {
    dun_print_char(printer, '<');
    dun_print_attr(printer, dun_child(location, 0));
    dun_print_char(printer, '>');
  }
  dun_print_char(printer, '[');
  for (size_t i = 1; i < location->count; i++) {
    dun_print_comma(printer, i - 1);
    print_inner(printer, dun_child(location, i));
  }
  dun_print_char(printer, ']');
}

static void print_in_full(DunPrinter *printer, DunAttr location) {
  switch (location->kind) {
  case DUN_LOC_FILE:
    print_file_range(printer, location);
    break;
  case DUN_LOC_NAME:
    print_name(printer, location);
    break;
  case DUN_LOC_CALL_SITE:
    print_call_site(printer, location);
    break;
  case DUN_LOC_FUSED:
    print_fused(printer, location);
    break;
  default:
    dun_print(printer, printer->options.pretty_locations ? "[unknown]" : "unknown");
  }
}

void dun_print_location(DunPrinter *printer, DunAttr location, bool may_be_alias) {
  if (printer->options.pretty_locations) {
    print_in_full(printer, location);
    return;
  }
  dun_print_literal(printer, "loc(");
  if (!may_be_alias || !dun_print_alias(printer, location))
    print_in_full(printer, location);
  dun_print_char(printer, ')');
}

// Positions are printed without making attributes of them.
void dun_print_loc(DunPrinter *printer, DunLoc loc, bool may_be_alias) {
  DunContext *context = dun_op_context(printer->root);
  loc = dun_loc_resolve(context, loc);
  if (!dun_is_bare_position(loc)) {
    dun_print_location(printer, dun_loc_attr(context, loc), may_be_alias);
  } else if (printer->options.pretty_locations) {
    print_position(printer, dun_loc_position(context, loc));
  } else {
    dun_print_literal(printer, "loc(");
    if (!may_be_alias || !dun_print_position_alias(printer, loc))
      print_position(printer, dun_loc_position(context, loc));
    dun_print_char(printer, ')');
  }
}
