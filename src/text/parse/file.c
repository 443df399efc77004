// The top level of a file, and the parser's entry points.
#include "text/parse/state.h"

// Every text that the parser reads ends in zeros, so a part from the middle of a source is copied.
static void open_file(DunParser *parser, DunContext *context, const DunSource *source, DunText part,
                      FileNames *file) {
  DunText whole = source->file.text;
  DunText text = part = part.data ? part : whole;
  if (part.data + part.size != whole.data + whole.size)
    text = dun_file_from_text(part).text;
  dun_open_parser(parser, context, source, text, part.data);
  parser->file = file;
}

static void close_file(DunParser *parser) {
  dun_drop_guesses(parser);
  dun_close_parser(parser);
  dun_free_name_table(&parser->file->aliases);
  dun_free(parser->file->numbered.items);
  dun_map_free(&parser->file->distincts);
  dun_map_free(&parser->file->resources);
  dun_free(parser->file->external.items);
  if (parser->start != parser->origin)
    dun_file_close(&(DunFile){text_between(parser->start, parser->end)});
}

static bool parse_item(DunParser *parser, DunBlock *block) {
  if (*parser->at == '#' || *parser->at == '!')
    return dun_take_guessed_aliases(parser) || dun_parse_alias_definition(parser);
  if (*parser->at == '}')
    return dun_parse_error(parser, "this '}' closes nothing");
  if (memcmp(parser->at, "{-#", 3) == 0)
    return dun_parse_file_metadata(parser);
  return dun_parse_op(parser, block);
}

static bool parse_file(DunParser *parser, DunBlock *block) {
  bool good = dun_check_encoding(parser);
  while (good && (*parser->at == '#' || *parser->at == '!'))
    good = dun_parse_alias_definition(parser);
  if (good)
    dun_parse_ahead(parser);
  while (good && parser->at != parser->end)
    good = parse_item(parser, block);
  good = good && dun_check_values_defined(parser) && dun_resolve_late_locations(parser);
  return dun_check_blocks_defined(parser, good);
}

// Swaps this file's external resources for the context's, unless neither has any.
static void keep_external_resources(DunParser *parser) {
  DunExternalResources *kept = dun_external_resources(parser->context), old = *kept;
  if (old.count || parser->file->external.count) {
    *kept = parser->file->external;
    parser->file->external = old;
  }
}

bool dun_parse_into(DunContext *context, const DunSource *source, DunText part, DunBlock *block) {
  DunParser parser;
  FileNames file = {0};
  open_file(&parser, context, source, part, &file);
  DunBlock *parsed = dun_block_create();
  dun_block_attach(parsed, &parser.wreck, NULL);
  bool good = parse_file(&parser, parsed);
  if (good) {
    DUN_EACH_OP_SAFE (op, parsed) {
      dun_op_detach(op);
      dun_op_attach(op, block, NULL);
    }
    keep_external_resources(&parser);
    parser.kept = parser.start;
    dun_release_text(&parser, parser.end);
  }
  close_file(&parser);
  return good;
}

static DunAttr term_from_text(DunContext *context, DunText text, bool is_type) {
  const DunSource *source =
      dun_add_temporary_source(context, dun_text("<text>"), dun_file_from_text(text));
  DunParser parser;
  FileNames file = {0};
  open_file(&parser, context, source, source->file.text, &file);
  move_to(&parser, parser.start);
  DunAttr term = is_type ? dun_parse_type(&parser) : dun_parse_attr(&parser, NULL);
  if (term && parser.at != parser.end && !dun_expected(&parser, "nothing more"))
    term = NULL;
  close_file(&parser);
  dun_drop_source(source, NULL);
  return term;
}

DunType dun_type_from_text(DunContext *context, DunText text) {
  return term_from_text(context, text, true);
}

DunAttr dun_attr_from_text(DunContext *context, DunText text) {
  return term_from_text(context, text, false);
}
