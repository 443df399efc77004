// The parser's state, and what its files share.
//
// There is no stream of tokens: the parser looks at characters, and `at` always stands at the start
// of the next token. That suits a grammar in which `4x?xf32` and the bodies of unknown types are
// not tokens, and it lets a whole type or dictionary be recognised by its spelling.
#ifndef DUNLIN_TEXT_PARSE_STATE_H
#define DUNLIN_TEXT_PARSE_STATE_H

#include "dunlin/text/parser.h"
#include "dunlin/text/syntax.h"
#include "text/parse/names.h"
#include "text/parse/scan.h"

typedef struct ResultName {
  DunText name; // with its %
  uint32_t count;
} ResultName;

typedef struct OperandGroup {
  DunOperandNames names;
  DunTermVector types;
} OperandGroup;

enum { UNGROUPED = DUN_MAX_GROUPS }; // where generic form puts its operands and results

// An op that is being parsed. There is one for each depth of nesting, reused from op to op.
typedef struct ParsedOp {
  struct ParsedOp *outer, *inner;
  const DunOpInfo *info;
  const char *start; // its name
  bool custom;       // whether it is in its own syntax
  DUN_VECTOR(ResultName) names;
  DUN_VECTOR(DunRegion) regions;
  DunBlockVector successors;
  DunAttr dictionary;     // the discardable attributes, while they are all of one dictionary
  DunEntryVector entries; // the discardable attributes otherwise
  DunAttr properties[DUN_MAX_PROPERTIES + 2];
  OperandGroup operands[UNGROUPED + 1];
  DunTermVector results[UNGROUPED + 1];
} ParsedOp;

// A location that is an alias whose definition is yet to come.
typedef struct LateLocation {
  DunLoc *slot;
  const char *alias; // its `#`
  uint32_t size, number;
} LateLocation;
typedef DUN_VECTOR(LateLocation) LateLocations;

// What names mean throughout a file.
typedef struct FileNames {
  Names aliases;               // with their `#` or `!`
  DUN_VECTOR(DunLoc) numbered; // see aliases.c
  size_t written_out;          // the bytes that aliases have become inside unknown terms
  DunMap distincts, resources;
  DunExternalResources external;
} FileNames;

enum { LONGEST_OUTLINE = 400, MOST_HOLES = 16 };

// The latest op's line, as repeats.c sees it.
typedef struct Outline {
  const char *start, *end; // in the source; `start` is NULL if the line has no outline
  Key key;
  bool compares_names; // whether a hook has seen the names, and so may have compared them
  size_t value_count, block_count;
  DunOperandName values[MOST_HOLES];
  const char *blocks[MOST_HOLES];
  char text[LONGEST_OUTLINE + 2 * SCAN_WIDTH];
} Outline;

struct DunParser {
  const char *at;
  const char *start, *end;
  DunContext *context;
  const DunSource *source;
  const char *origin; // where `start` is in the source; they differ if the text is a copy
  const char *kept;   // the text before this has been released
  bool failed;

  ParsedOp *op;
  const char *default_dialect;
  const char *open_region; // the brace of the innermost
  unsigned region_depth, term_depth;

  Names values;   // `value` is the first of `number` results
  Names forwards; // placeholders for the values used before their definition; NULL once defined
  size_t undefined_count;
  Names blocks; // those of the innermost region; `number` says whether one is defined
  Names affine_dims, affine_symbols; // see affine.c
  FileNames *file;
  LateLocations late_locations;
  DUN_VECTOR(LateLocations) earlier_late_locations; // in the order of the text
  DunRegion wreck;                                  // blocks that an error left without an owner

  // See ahead.c. A parser that is guessing shares `file`, and fails rather than change it.
  struct Ahead *ahead;
  const char *next_guess;  // none starts before this
  const char *last_symbol; // a guess fails at a symbol past this
  bool guessing;

  // What spellings have meant before. The keys are copied to `spellings`.
  Names ops, types, attrs, file_names;
  DunArena spellings;

  DunTermVector terms; // a stack, for the children of terms
  DunValueVector operands;
  DunBuffer bytes; // the latest string that had escapes

  Outline outline;
  Names repeats;
  DunArena repeat_memory;
  uint8_t sights[4096];
};

// ---- The parser's life (state.c), and threads (ahead.c) ----

// `text` ends in zeros. It is the part of the source at `origin`, or a copy of that.
void dun_open_parser(DunParser *parser, DunContext *context, const DunSource *source, DunText text,
                     const char *origin);
// Forgets an error, and frees the IR that is not yet handed over.
void dun_reset_parser(DunParser *parser);
void dun_close_parser(DunParser *parser);
// Lets go of the memory of the text that has been read, up to `end`.
void dun_release_text(DunParser *parser, const char *end);

void dun_parse_ahead(DunParser *parser);
// Appends the next op to `block` if it has been parsed ahead.
bool dun_take_guess(DunParser *parser, DunBlock *block);
bool dun_take_guessed_aliases(DunParser *parser);
void dun_drop_guesses(DunParser *parser);

// ---- Tokens (tokens.c) ----

const char *dun_skip_blanks(const DunParser *parser, const char *at);

// The first token at or after `at`.
static inline const char *token_from(const DunParser *parser, const char *at) {
  at += *at == ' ';
  return is(*at, BLANK) ? dun_skip_blanks(parser, at) : at;
}
static inline void move_to(DunParser *parser, const char *to) {
  parser->at = token_from(parser, to);
}
static inline bool take(DunParser *parser, char c) {
  if (*parser->at != c)
    return false;
  move_to(parser, parser->at + 1);
  return true;
}
static inline bool take_arrow(DunParser *parser) {
  if (parser->at[0] != '-' || parser->at[1] != '>')
    return false;
  move_to(parser, parser->at + 2);
  return true;
}
bool dun_expected_character(DunParser *parser, char c);
static inline bool need(DunParser *parser, char c) {
  return take(parser, c) || dun_expected_character(parser, c);
}
static inline DunText next_keyword(const DunParser *parser) {
  return text_between(parser->at, end_of_keyword(parser->at));
}
static inline DunLoc loc_at(const DunParser *parser, const char *at) {
  return dun_source_loc(parser->source, parser->origin + (at - parser->start));
}

// The end of the string literal at `quote`, or NULL after an error.
const char *dun_end_of_string(DunParser *parser, const char *quote);
// A string's text, which is valid until the next is parsed.
bool dun_parse_string_text(DunParser *parser, DunText *text);
DunAttr dun_parse_keyword_or_string(DunParser *parser, const char *what);
// An integer with no sign. `what` names it in errors.
bool dun_parse_unsigned(DunParser *parser, uint64_t most, const char *what, uint64_t *value);

// ---- Errors (errors.c, unknown.c) ----
// Only the first is reported. Those with a result say false.

bool dun_error_at(DunParser *parser, const char *at, const char *format, ...) DUN_PRINTF(3, 4);
bool dun_parser_emit(DunParser *parser, DunDiagnostic *diagnostic);
bool dun_expected(DunParser *parser, const char *what);
// Whether the text is in an encoding that can be read. Skips a byte order mark.
bool dun_check_encoding(DunParser *parser);
// A name as it is shown in a message, which is cut short if it is long.
#define SHOWN(text) (int)DUN_MIN((text).size, 80), (text).data

void dun_report_unknown_op(DunParser *parser, const char *at, DunText name, bool generic);
void dun_report_unknown_term(DunParser *parser, const char *at, DunText dialect, DunText name);
void dun_report_unknown_type(DunParser *parser, const char *what);

// ---- Terms (terms.c and the files for each kind) ----

// Each function that recurses over terms goes between these. Leaving checks the term, which may be
// NULL after an error, and gives it back if it is good.
bool dun_enter_term(DunParser *parser);
DunAttr dun_leave_term(DunParser *parser, const char *start, DunAttr term);
DunAttr dun_checked_term(DunParser *parser, const char *start, DunAttr term);

// Parses a term that is likely to end at `end` (NULL if unknown), unless `cache` has its spelling.
DunAttr dun_parse_cached(DunParser *parser, Names *cache, const char *end,
                         DunAttr (*parse)(DunParser *parser));
// Just past the bracket that seems to close the one at `open`; NULL if none does so soon.
const char *dun_guess_closing(const char *open, char close);
Name *dun_remember(DunParser *parser, Names *cache, Key key);

// The terms on the parser's stack from `base` up, which are popped but valid until the next push.
static inline DunTerms pop_terms(DunParser *parser, size_t base) {
  size_t count = parser->terms.count - base;
  parser->terms.count = base;
  return dun_terms(count ? parser->terms.items + base : NULL, count);
}

// `(inputs) -> results`, appended to two vectors.
bool dun_parse_signature(DunParser *parser, DunTermVector *inputs, DunTermVector *results);
// An alias, or a dialect's type or attribute: anything that starts with `!` or `#`.
DunAttr dun_parse_sigil_term(DunParser *parser, DunType type);
DunAttr dun_parse_term_parameters(DunParser *parser, const DunTermDef *def);
// `<attribute>`, or nothing.
bool dun_parse_optional_bracketed_attr(DunParser *parser, DunAttr *attr);
// `: type`, or nothing, which leaves `*type` as it is.
bool dun_parse_optional_type(DunParser *parser, DunType *type);
// `: type`, unless `given`.
DunType dun_parse_colon_type(DunParser *parser, DunType given);

typedef struct Number {
  const char *start; // with its sign
  DunText digits;    // without `0x`
  bool negative, hex, fraction;
} Number;
bool dun_parse_number(DunParser *parser, Number *number);
// Writes the words of a number of an integer, index or float type.
bool dun_number_words(DunParser *parser, const Number *number, DunType type, DunWord *words);
DunAttr dun_parse_number_attr(DunParser *parser, DunType type);

// These follow their keyword.
DunAttr dun_parse_dense(DunParser *parser, DunType type);
DunAttr dun_parse_sparse(DunParser *parser, DunType type);
DunAttr dun_parse_dense_array(DunParser *parser, DunType type);
DunAttr dun_parse_dense_resource(DunParser *parser, DunType type);
DunAttr dun_parse_affine_map(DunParser *parser, DunType type);
DunAttr dun_parse_integer_set(DunParser *parser, DunType type);

// `item, item, ...` up to and including `close`, as a dense array.
DunAttr dun_parse_dense_items(DunParser *parser, DunType element, char close);
DunAttr dun_parse_elements_type(DunParser *parser, DunType given);
// Appends the bytes that the string "0x..." at `quote` spells.
bool dun_decode_hex(DunParser *parser, const char *quote, DunBuffer *bytes);
bool dun_parse_file_metadata(DunParser *parser);

// ---- Locations and aliases (locations.c, aliases.c) ----

static inline bool at_location(const DunParser *parser) {
  const char *at = parser->at;
  return at[0] == 'l' && at[1] == 'o' && at[2] == 'c' && !is(at[3], IN_WORD);
}
// `loc(...)`. If `late` is given, the location may be an alias that is not defined yet, whose name
// is then put there, for dun_add_late_location.
bool dun_parse_location(DunParser *parser, DunLoc *loc, DunText *late);
bool dun_not_a_location(DunParser *parser, const char *at, DunAttr attr);
bool dun_accept_location_alias(DunParser *parser, DunLoc *loc, DunText *late);
void dun_add_late_location(DunParser *parser, DunLoc *slot, DunText alias);
bool dun_resolve_late_locations(DunParser *parser);
bool dun_parse_alias_definition(DunParser *parser);
// Definitions in a row such as `#loc7 = loc(...)`, parsed ahead and not yet in force.
typedef struct LocationAlias {
  DunLoc meaning;
  uint32_t number, size; // of its text, up to the next token
} LocationAlias;
typedef DUN_VECTOR(LocationAlias) LocationAliases;
bool dun_guess_location_alias(DunParser *parser, LocationAliases *run);
// Moves past those of the run that are not defined already, and says whether there was one.
bool dun_take_location_aliases(DunParser *parser, const LocationAliases *run);
DunAttr dun_alias_meaning(DunParser *parser, DunText name); // NULL if it is not defined
DunAttr dun_parse_alias(DunParser *parser, DunText name);

// ---- Values (values.c) ----

static inline Key value_key(DunText name) { return key_of(name.data + 1, name.size - 1); }
// A key for one result of a name. Keys differ if their hashes do.
static inline Key result_key(DunOperandName name) {
  Key key = value_key(name.name);
  key.hash += name.number;
  return key;
}
// The value that a name means, which must have the type; NULL after an error.
DunValue *dun_use_value(DunParser *parser, DunOperandName name, DunType type);
// The same, with the usual case inline.
static inline DunValue *use_value(DunParser *parser, DunOperandName name, DunType type) {
  const Name *known = find_name(&parser->values, value_key(name.name));
  bool usual = known && !name.number && dun_type_of(known->value) == type;
  return usual ? known->value : dun_use_value(parser, name, type);
}
bool dun_parse_use(DunParser *parser, DunOperandName *name);
// Names `count` results from `first` on, or one argument.
bool dun_define_values(DunParser *parser, DunText name, DunValue *first, uint32_t count);
// Reports a value that was used and never defined, if the innermost isolated scope has one.
bool dun_check_values_defined(DunParser *parser);
bool dun_parse_value_name(DunParser *parser, DunText *name);

// ---- Ops and regions (ops.c, parsed_op.c, properties.c, regions.c, repeats.c) ----

bool dun_parse_op(DunParser *parser, DunBlock *block);
// True if the next op repeats one that was learnt. `*made` is then the op, or NULL after an error.
bool dun_repeat_op(DunParser *parser, DunOp **made);
void dun_learn_op(DunParser *parser, const DunOp *made);
void dun_forget_repeats(DunParser *parser);
DunBlock *dun_parse_block_use(DunParser *parser); // NULL after an error
void dun_begin_op(ParsedOp *op, const DunOpInfo *info);
DunOp *dun_finish_op(DunParser *parser);
void dun_free_parsed_ops(ParsedOp *outermost);
bool dun_infer_types(DunParser *parser);
// Takes in an attribute dictionary, whose inherent entries become properties.
bool dun_take_attrs(DunParser *parser, const char *at, DunAttr dictionary, bool check);
bool dun_take_properties(DunParser *parser, const char *at, DunAttr properties);
bool dun_finish_attrs(DunParser *parser); // merges `entries` into `dictionary`
bool dun_check_blocks_defined(DunParser *parser, bool good);

#endif
