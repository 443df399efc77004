// Parsing the functions and modules of a large text on many threads.
//
// Threads take the text in slices, and parse each op that looks like a symbol at the start of a
// line, as if it stood alone. The real parser then goes through the text in order. Where it comes
// to the very start of such an op, with no name in scope that could matter, it takes the op as it
// is. All else, and so every error, it parses itself: a wrong guess costs only time. The aliases of
// locations that end a file with debug information are guessed likewise.
#include "ir/context.h"
#include "text/parse/state.h"

enum {
  SLICE = 128 << 10,
  SMALLEST_TEXT = 2 * SLICE,
  DEEPEST_TAKEN = 16, // ops are parsed as if at this depth, so that the limit on depth holds
};

typedef struct Guess {
  const char *start, *end;
  DunOp *op; // NULL once it is taken
  LateLocations late_locations;
} Guess;
typedef DUN_VECTOR(Guess) Guesses;

// Those that start with the first whole line of a slice.
typedef struct GuessedAliases {
  const char *start;
  LocationAliases run;
} GuessedAliases;

typedef struct Ahead {
  const DunParser *real;
  const char *start;
  DUN_VECTOR(DunText) symbol_ops; // their names
  atomic_size_t next_slice;
  size_t slice_count;
  Guesses *slices;
  GuessedAliases *aliases; // for each slice
  size_t slice, index;     // the first guess that the real parser has not passed
} Ahead;

// ---- Guessing ----

static void find_symbol_ops(Ahead *ahead) {
  const DunDialect *dialect;
  for (size_t i = 0; (dialect = dun_dialect_at(ahead->real->context, i)); i++)
    for (const DunOpDef *const *def = dialect->ops; def && *def; def++)
      if ((*def)->traits & DUN_SYMBOL)
        DUN_PUSH(&ahead->symbol_ops, dun_text((*def)->name));
  DUN_PUSH(&ahead->symbol_ops, dun_text("module"));
}

static bool starts_symbol(const Ahead *ahead, const char *at) {
  at += *at == '"';
  DunText name = text_between(at, end_of_keyword(at));
  for (size_t i = 0; name.size && i < ahead->symbol_ops.count; i++)
    if (dun_text_equal(name, ahead->symbol_ops.items[i]))
      return true;
  return false;
}

// The start of the first symbol on a line whose break lies from `at` up to `end`, or NULL.
static const char *next_symbol(const Ahead *ahead, const char *at, const char *end) {
  while (at < end && (at = memchr(at, '\n', (size_t)(end - at)))) {
    at = end_of_spaces(at + 1);
    if (starts_symbol(ahead, at))
      return at;
  }
  return NULL;
}

// A diagnostic of any kind spoils a guess, so that the real parser reports it in its turn.
typedef struct Guesser {
  DunCapture capture;
  DunParser parser;
} Guesser;

static void spoil(DunCapture *capture, DunDiagnostic *diagnostic) {
  ((Guesser *)capture)->parser.failed = true;
  dun_diagnostic_free(diagnostic);
}

static bool guess_at(DunParser *parser, const char *start, Guesses *guesses) {
  DunBlock *block = dun_block_create();
  dun_block_attach(block, &parser->wreck, NULL);
  parser->at = start;
  bool good = dun_parse_op(parser, block) && !parser->undefined_count;
  good = dun_check_blocks_defined(parser, good) && !parser->failed;
  if (good) {
    DUN_PUSH(guesses, (Guess){start, parser->at, dun_first_op(block), parser->late_locations});
    dun_op_detach(dun_first_op(block));
    parser->late_locations = (LateLocations){0};
  }
  dun_reset_parser(parser);
  return good;
}

// The break before the line that `at` starts, or `at` if it does not start one.
static const char *break_before(const char *at) {
  const char *before = at - 1;
  while (*before == ' ')
    before--;
  return *before == '\n' ? before : at;
}

// Returns where to go on looking for symbols.
static const char *guess_aliases(DunParser *parser, const char *at, const char *end,
                                 GuessedAliases *aliases) {
  const char *line = memchr(at, '\n', (size_t)(end - at));
  if (!line || line[1] != '#')
    return at;
  parser->at = aliases->start = line + 1;
  while (line < end && dun_guess_location_alias(parser, &aliases->run))
    line = break_before(parser->at);
  dun_reset_parser(parser);
  return line;
}

static void guess_slice(Ahead *ahead, DunParser *parser, size_t slice) {
  const char *first = ahead->start + slice * SLICE;
  const char *end = first + DUN_MIN(parser->end - first, SLICE);
  // A module that goes far past the slice is given up, since other threads have what it holds.
  parser->last_symbol = end + DUN_MIN(parser->end - end, SLICE / 4);
  parser->kept = first;
  const char *at = guess_aliases(parser, first, end, &ahead->aliases[slice]);
  size_t wasted = 0;
  while (wasted < (size_t)3 * SLICE && (at = next_symbol(ahead, at, end))) {
    if (guess_at(parser, at, &ahead->slices[slice]))
      at = break_before(parser->at);
    else
      wasted += (size_t)(parser->at - at);
  }
}

// Each release interrupts the other threads, so it takes many slices, which they have left.
static void release_slices(const Ahead *ahead, DunParser *parser, size_t slice) {
  enum { BATCH = 8 };
  if (slice % BATCH || slice < 2 * (size_t)BATCH)
    return;
  parser->kept = ahead->start + (slice - 2 * (size_t)BATCH) * SLICE;
  dun_release_text(parser, parser->kept + (size_t)BATCH * SLICE);
}

static bool guess_slices(void *data, size_t thread) {
  Ahead *ahead = data;
  const DunParser *real = ahead->real;
  Guesser guesser = {{spoil}};
  DunParser *parser = &guesser.parser;
  dun_open_parser(parser, real->context, real->source, text_between(real->start, real->end),
                  real->origin);
  parser->file = real->file;
  parser->guessing = true;
  parser->region_depth = DEEPEST_TAKEN;
  DunCapture *outer = dun_thread.capture;
  dun_thread.capture = &guesser.capture;
  for (size_t slice; (slice = atomic_fetch_add(&ahead->next_slice, 1)) < ahead->slice_count;) {
    release_slices(ahead, parser, slice);
    guess_slice(ahead, parser, slice);
  }
  dun_thread.capture = outer;
  dun_close_parser(parser);
  return true;
}

void dun_parse_ahead(DunParser *parser) {
  size_t size = (size_t)(parser->end - parser->at);
  size_t threads = size < SMALLEST_TEXT ? 1 : dun_parallel_width(parser->context);
  if (threads == 1)
    return;
  Ahead *ahead = parser->ahead = dun_allocate_zeroed(1, sizeof *ahead);
  ahead->real = parser;
  ahead->start = parser->at;
  ahead->slice_count = (size + SLICE - 1) / SLICE;
  ahead->slices = dun_allocate_zeroed(ahead->slice_count, sizeof *ahead->slices);
  ahead->aliases = dun_allocate_zeroed(ahead->slice_count, sizeof *ahead->aliases);
  find_symbol_ops(ahead);
  dun_parallel(parser->context, DUN_MIN(threads, ahead->slice_count), guess_slices, ahead);
  parser->next_guess = parser->at;
}

// ---- Taking ----

// Drops the guesses that start before `at`, and gives the next, or NULL.
static Guess *first_guess_from(Ahead *ahead, const char *at) {
  for (; ahead->slice < ahead->slice_count; ahead->slice++, ahead->index = 0) {
    Guesses *guesses = &ahead->slices[ahead->slice];
    for (; ahead->index < guesses->count; ahead->index++) {
      Guess *guess = &guesses->items[ahead->index];
      if (guess->start >= at)
        return guess;
      if (guess->op)
        dun_op_destroy(guess->op);
      dun_free(guess->late_locations.items);
    }
    dun_free(guesses->items);
  }
  return NULL;
}

static bool stands_alone(const DunParser *parser) {
  return parser->values.entries.count == parser->values.floor && !parser->undefined_count &&
         parser->region_depth <= DEEPEST_TAKEN && strcmp(parser->default_dialect, "builtin") == 0;
}

bool dun_take_guess(DunParser *parser, DunBlock *block) {
  Guess *guess = first_guess_from(parser->ahead, parser->at);
  parser->next_guess = guess ? guess->start : parser->end + 1;
  if (!guess || guess->start != parser->at || !stands_alone(parser))
    return false;
  dun_op_attach(guess->op, block, NULL);
  guess->op = NULL;
  if (guess->late_locations.count) {
    DUN_PUSH(&parser->earlier_late_locations, parser->late_locations);
    parser->late_locations = guess->late_locations;
    guess->late_locations = (LateLocations){0};
  }
  parser->at = guess->end;
  return true;
}

bool dun_take_guessed_aliases(DunParser *parser) {
  const Ahead *ahead = parser->ahead;
  if (!ahead || parser->at == ahead->start)
    return false;
  const GuessedAliases *aliases = &ahead->aliases[(parser->at - 1 - ahead->start) / SLICE];
  return aliases->start == parser->at && dun_take_location_aliases(parser, &aliases->run);
}

void dun_drop_guesses(DunParser *parser) {
  Ahead *ahead = parser->ahead;
  if (!ahead)
    return;
  first_guess_from(ahead, parser->end);
  dun_free(ahead->symbol_ops.items);
  for (size_t i = 0; i < ahead->slice_count; i++)
    dun_free(ahead->aliases[i].run.items);
  dun_free(ahead->aliases);
  dun_free(ahead->slices);
  dun_free(ahead);
}
