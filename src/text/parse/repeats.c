// Recognising an op whose line has been seen before.
//
// Most lines of real IR repeat an earlier one but for their names. The outline of a line is its
// text with the names of values and blocks left out, as in `arith.addi %, % : i32`. Once an op with
// some outline has been parsed, the next needs only its operands looked up.
#include "text/parse/state.h"

enum { MOST_REPEATS = 8192 };

// What was made of an outline.
typedef struct Repeat {
  DunOp *model;                // with no operands or successors
  const char *default_dialect; // if the op's name relies on it
  unsigned followers;          // the kinds of token that are known not to continue it
  bool needs_distinct_names;
  uint8_t sources[MOST_HOLES]; // the place of each operand among the outline's values
  DunType types[];             // of the operands
} Repeat;

// ---- Outlines ----

static const char *skip_value_name(const char *at, DunOperandName *name) {
  const char *end = end_of_name(at);
  *name = (DunOperandName){text_between(at, end)};
  if (end[0] != '#' || !is(end[1], DIGIT))
    return end;
  for (end++; is(*end, DIGIT) && name->number < UINT16_MAX; end++)
    name->number = name->number * 10 + (uint32_t)(*end - '0');
  return is(*end, DIGIT) ? NULL : end;
}

// An outline ends with its line, or before a location. There is none if it may hold a comment,
// or opens a region. All of a window of text is searched at once, so that no hole waits for the one
// before.
static bool trace_outline(Outline *outline, const char *at) {
  size_t size = 0, values = 0, blocks = 0;
  const char *window = at;
  uint64_t holes = find_holes(window);
  while (size < LONGEST_OUTLINE && values + blocks < MOST_HOLES) {
    const char *sigil = holes ? window + __builtin_ctzll(holes) : DUN_MAX(at, window + SCAN_WIDTH);
    memcpy(outline->text + size, at, SCAN_WIDTH);
    size += (size_t)(sigil - at);
    at = sigil;
    if (!holes) {
      holes = find_holes(window = at);
      continue;
    }
    holes &= holes - 1;
    if (*at == '%') {
      at = skip_value_name(at, &outline->values[values++]);
    } else if (*at == '^') {
      at = end_of_name(outline->blocks[blocks++] = at);
    } else if (*at == '/' || at[-1] == '{') {
      return false;
    } else {
      outline->value_count = values;
      outline->block_count = blocks;
      outline->end = at;
      outline->key = key_of(outline->text, size);
      return true;
    }
    if (!at || at == sigil + 1)
      return false;
    size++;
  }
  return false;
}

// Syntax is free of lines, so whether an op ends with its line depends on the token after it.
static unsigned follower_at(const char *at) {
  enum { VALUE = 1, BRACE = 2, STRING = 4, BLOCK = 8, LOCATION = 16, FULL_NAME = 32 };
  if (!is(*at, LETTER))
    return *at == '%' ? VALUE : *at == '}' ? BRACE : *at == '"' ? STRING : *at == '^' ? BLOCK : 0;
  if (memcmp(at, "loc(", 4) == 0)
    return LOCATION;
  return *end_of_all(at, LETTER) == '.' ? FULL_NAME : 0;
}

static bool has_distinct_names(const Outline *outline) {
  for (size_t i = 1; i < outline->value_count; i++)
    for (size_t k = 0; k < i; k++)
      if (dun_text_equal(outline->values[i].name, outline->values[k].name))
        return false;
  return true;
}

// ---- Repeating ----

static DunOp *make_again(DunParser *parser, const Repeat *repeat, const char *next) {
  const Outline *outline = &parser->outline;
  DunValue *operands[MOST_HOLES];
  for (size_t i = 0; i < outline->value_count; i++) {
    operands[i] = use_value(parser, outline->values[repeat->sources[i]], repeat->types[i]);
    if (!operands[i])
      return NULL;
  }
  DunOp *made = dun_op_create_like(repeat->model, loc_at(parser, parser->op->start), operands);
  for (size_t i = 0; i < outline->block_count; i++) {
    parser->at = outline->blocks[i];
    dun_op_set_successor(made, i, dun_parse_block_use(parser));
  }
  parser->op->info = made->info;
  parser->at = next;
  return made;
}

bool dun_repeat_op(DunParser *parser, DunOp **made) {
  Outline *outline = &parser->outline;
  outline->start = NULL;
  if (!(is(*parser->at, LETTER) || *parser->at == '"') || !trace_outline(outline, parser->at))
    return false;
  outline->start = parser->at;
  outline->compares_names = false;
  const Name *known = find_name(&parser->repeats, outline->key);
  if (!known)
    return false;
  const Repeat *repeat = known->repeat;
  const char *next = token_from(parser, outline->end);
  if (!(repeat->followers & follower_at(next)) ||
      (repeat->default_dialect && repeat->default_dialect != parser->default_dialect) ||
      (repeat->needs_distinct_names && !has_distinct_names(outline)))
    return false;
  *made = make_again(parser, repeat, next);
  return true;
}

// ---- Learning ----

// Finds each operand among the outline's values. False unless they match one to one.
static bool find_sources(const DunParser *parser, uint8_t *sources) {
  const Outline *outline = &parser->outline;
  const ParsedOp *op = parser->op;
  size_t count = 0;
  uint32_t used = 0;
  for (size_t group = 0; group <= op->info->operands.count; group++) {
    size_t index = group < op->info->operands.count ? group : UNGROUPED;
    const DunOperandNames *names = &op->operands[index].names;
    for (size_t i = 0; i < names->count; i++) {
      size_t k = 0;
      while (k < outline->value_count && outline->values[k].name.data != names->items[i].name.data)
        k++;
      if (k == outline->value_count || used >> k & 1 ||
          outline->values[k].number != names->items[i].number)
        return false;
      used |= 1U << k;
      sources[count++] = (uint8_t)k;
    }
  }
  return count == outline->value_count;
}

static Repeat *describe(DunParser *parser, const DunOp *made) {
  size_t count = dun_operand_count(made);
  Repeat *repeat =
      dun_arena_allocate(&parser->repeat_memory, sizeof *repeat + count * sizeof(DunType));
  repeat->model = dun_op_create_like(made, dun_unknown_loc(), NULL);
  for (size_t i = 0; i < count; i++)
    repeat->types[i] = dun_operand_type(made, i);
  const char *name = parser->op->start;
  if (parser->op->custom && !memchr(name, '.', (size_t)(end_of_keyword(name) - name)))
    repeat->default_dialect = parser->default_dialect;
  repeat->needs_distinct_names = parser->outline.compares_names;
  return repeat;
}

// Many outlines come only once, so each is learnt the second time.
static bool is_second_sight(DunParser *parser, uint32_t hash) {
  uint8_t *sight = &parser->sights[hash % DUN_COUNT(parser->sights)];
  bool seen = *sight == hash >> 24;
  *sight = (uint8_t)(hash >> 24);
  return seen;
}

void dun_forget_repeats(DunParser *parser) {
  for (size_t i = 0; i < parser->repeats.entries.count; i++)
    dun_op_destroy(parser->repeats.entries.items[i].repeat->model);
  pop_names(&parser->repeats, 0);
  dun_arena_free(&parser->repeat_memory);
}

static Name *add_outline(DunParser *parser, Key key) {
  if (parser->repeats.entries.count == MOST_REPEATS)
    dun_forget_repeats(parser);
  key.text = dun_arena_copy(&parser->repeat_memory, key.text, key.size);
  return add_name(&parser->repeats, key);
}

void dun_learn_op(DunParser *parser, const DunOp *made) {
  const Outline *outline = &parser->outline;
  uint8_t sources[MOST_HOLES] = {0};
  if (outline->start != parser->op->start || dun_region_count(made) ||
      dun_successor_count(made) != outline->block_count ||
      !is_second_sight(parser, outline->key.hash) ||
      token_from(parser, outline->end) != parser->at ||
      (outline->compares_names && !has_distinct_names(outline)) || !find_sources(parser, sources))
    return;
  Name *known = find_name(&parser->repeats, outline->key);
  if (!known) {
    known = add_outline(parser, outline->key);
    known->repeat = describe(parser, made);
    memcpy(known->repeat->sources, sources, sizeof sources);
  }
  if (known->repeat->model->info == made->info)
    known->repeat->followers |= follower_at(parser->at);
}
