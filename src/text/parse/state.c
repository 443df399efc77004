// Making and freeing a parser.
#include "text/parse/state.h"

void dun_open_parser(DunParser *parser, DunContext *context, const DunSource *source, DunText text,
                     const char *origin) {
  const char *end = text.data + text.size;
  *parser = (DunParser){.at = text.data,
                        .start = text.data,
                        .end = end,
                        .context = context,
                        .source = source,
                        .origin = origin,
                        .kept = text.data,
                        .op = dun_allocate_zeroed(1, sizeof(ParsedOp)),
                        .default_dialect = "builtin",
                        .next_guess = end + 1,
                        .last_symbol = end};
}

void dun_reset_parser(DunParser *parser) {
  // The blocks of the wreck may use each other's values in any way.
  DUN_EACH_BLOCK (block, &parser->wreck)
    DUN_EACH_OP (op, block)
      dun_op_drop_references(op);
  dun_region_clear(&parser->wreck);
  for (size_t i = 0; i < parser->forwards.entries.count; i++)
    if (parser->forwards.entries.items[i].value)
      dun_placeholder_destroy(parser->forwards.entries.items[i].value);
  pop_names(&parser->forwards, 0);
  parser->undefined_count = parser->late_locations.count = parser->terms.count = 0;
  parser->term_depth = 0;
  parser->open_region = NULL;
  parser->failed = false;
}

void dun_close_parser(DunParser *parser) {
  dun_reset_parser(parser);
  dun_forget_repeats(parser);
  Names *tables[] = {&parser->values,        &parser->forwards, &parser->blocks,
                     &parser->ops,           &parser->types,    &parser->attrs,
                     &parser->file_names,    &parser->repeats,  &parser->affine_dims,
                     &parser->affine_symbols};
  for (size_t i = 0; i < DUN_COUNT(tables); i++)
    dun_free_name_table(tables[i]);
  for (size_t i = 0; i < parser->earlier_late_locations.count; i++)
    dun_free(parser->earlier_late_locations.items[i].items);
  dun_free(parser->earlier_late_locations.items);
  dun_free(parser->late_locations.items);
  dun_free_parsed_ops(parser->op);
  dun_arena_free(&parser->spellings);

  dun_free(parser->terms.items);
  dun_free(parser->operands.items);
  dun_free(parser->bytes.items);
}

void dun_release_text(DunParser *parser, const char *end) {
  if (parser->origin == parser->start && end > parser->kept)
    dun_file_release(&parser->source->file, text_between(parser->kept, end));
  parser->kept = end;
}
