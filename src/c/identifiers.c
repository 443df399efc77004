// What C and its library have taken, and how other names are made from the source's.
#include "c/identifiers.h"

static bool is_digit(char c) { return c >= '0' && c <= '9'; }
static bool is_word_byte(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || is_digit(c);
}

static bool is_identifier(DunText text) {
  for (size_t i = 0; i < text.size; i++)
    if (!is_word_byte(text.data[i]))
      return false;
  return text.size && !is_digit(text.data[0]);
}

bool dun_next_identifier(DunText *text, DunText *identifier) {
  const char *at = text->data, *end = at + text->size;
  while (at < end) {
    const char *start = at++;
    if (*start == '"' && !(start > text->data && strchr("'\\", start[-1]))) { // not '"' or '\"'
      while (at < end && *at != '"' && *at != '\n')
        at += *at == '\\' && at + 1 < end ? 2 : 1;
      at += at < end;
    } else if (*start == '/' && at < end && *at == '/') {
      while (at < end && *at != '\n')
        at++;
    } else if (is_word_byte(*start)) {
      while (at < end && is_word_byte(*at))
        at++;
      if (is_digit(*start))
        continue;
      *identifier = dun_text_of(start, (size_t)(at - start));
      *text = dun_text_of(at, (size_t)(end - at));
      return true;
    }
  }
  return false;
}

// ---- What the language and its library have taken ----

static const char keywords[] =
    "auto break case char const continue default do double else enum extern float for goto if "
    "inline int long register restrict return short signed sizeof static struct switch typedef "
    "union unsigned void volatile while bool true false NULL";

bool dun_is_linkable(DunText name) {
  DunText rest = dun_text(keywords), keyword;
  while (dun_next_identifier(&rest, &keyword))
    if (dun_text_equal(name, keyword))
      return false;
  return is_identifier(name);
}

// A function of math.h also stands for its `f` and `l` forms.
static const struct {
  const char *header, *names;
} library[] = {
    {NULL, keywords},
    {NULL, "asm typeof typeof_unqual alignas alignof "
           "constexpr nullptr static_assert thread_local and and_eq bitand bitor "
           "catch class compl concept consteval constinit const_cast co_await co_return co_yield "
           "decltype delete dynamic_cast explicit export friend mutable namespace new noexcept not "
           "not_eq operator or or_eq private protected public reinterpret_cast requires "
           "static_cast template this throw try typeid typename using virtual xor xor_eq "
           "offsetof linux unix i386 errno assert std"},
    // What POSIX and GNU add to the standard headers, or compilers know as built-in functions.
    {NULL, "alloca bcmp bcopy bzero index rindex ffs ffsl ffsll strdup strndup strnlen stpcpy "
           "stpncpy strcasecmp strncasecmp strsep strsignal memccpy mempcpy random srandom "
           "initstate setstate drand48 erand48 lrand48 nrand48 mrand48 jrand48 srand48 seed48 "
           "lcong48 rand_r valloc posix_memalign aligned_alloc reallocarray putenv setenv unsetenv "
           "mktemp mkstemp realpath on_exit quick_exit a64l l64a ecvt fcvt gcvt getw putw getline "
           "getdelim fileno fdopen popen pclose dprintf tempnam ctermid select pselect timeval "
           "fd_set uint ushort ulong u_int u_char u_long j0 j1 jn y0 y1 yn j0f j1f jnf y0f y1f ynf "
           "j0l j1l jnl y0l y1l ynl gamma gammaf gammal finite finitef finitel drem dremf dreml "
           "exp10 exp10f exp10l pow10 sincos sincosf sincosl roundeven roundevenf roundevenl scalb "
           "scalbf scalbl significand signgam isinff isnanf isinfl isnanl isascii toascii fork "
           "vfork execl execle execlp execv execve execvp gettext timespec timezone daylight "
           "tzname tzset nanosleep clock_gettime tm cabs carg cimag creal conj cproj cexp clog "
           "cpow csqrt csin ccos ctan csinh ccosh ctanh casin cacos catan cabsf cargf cimagf "
           "crealf conjf cexpf clogf cpowf csqrtf csinf ccosf ctanf va_list va_start va_end va_arg "
           "va_copy setjmp longjmp"},
    {"math.h", "acos asin atan atan2 cos sin tan acosh asinh atanh cosh sinh tanh exp exp2 expm1 "
               "frexp ilogb ldexp log log10 log1p log2 logb modf scalbn scalbln cbrt fabs hypot "
               "pow sqrt erf erfc lgamma tgamma ceil floor nearbyint rint lrint llrint round "
               "lround llround trunc fmod remainder remquo copysign nan nextafter nexttoward fdim "
               "fmax fmin fma fpclassify isfinite isinf isnan isnormal signbit isgreater isless "
               "isgreaterequal islessequal islessgreater isunordered INFINITY NAN HUGE_VAL "
               "math_errhandling"},
    {"stdio.h", "FILE EOF BUFSIZ stdin stdout stderr remove rename tmpfile tmpnam fclose fflush "
                "fopen freopen setbuf setvbuf fprintf fscanf printf scanf snprintf sprintf sscanf "
                "vfprintf vfscanf vprintf vscanf vsnprintf vsprintf vsscanf fgetc fgets fputc "
                "fputs getc getchar gets putc putchar puts ungetc fread fwrite fgetpos fseek "
                "fsetpos ftell rewind clearerr feof ferror perror"},
    {"stdlib.h", "EXIT_FAILURE EXIT_SUCCESS atof atoi atol atoll strtod strtof strtold strtol "
                 "strtoll strtoul strtoull rand srand calloc free malloc realloc abort atexit exit "
                 "getenv system bsearch qsort abs labs llabs div ldiv lldiv mblen mbtowc wctomb "
                 "mbstowcs wcstombs"},
    {"string.h", "memcpy memmove strcpy strncpy strcat strncat memcmp strcmp strcoll strncmp "
                 "strxfrm memchr strchr strcspn strpbrk strrchr strspn strstr strtok memset "
                 "strerror strlen"},
    {"ctype.h", "isalnum isalpha isblank iscntrl isdigit isgraph islower isprint ispunct isspace "
                "isupper isxdigit tolower toupper"},
    {"time.h", "clock difftime mktime time asctime ctime gmtime localtime strftime CLOCKS_PER_SEC"},
    {"sys/time.h", "gettimeofday"},
    {"inttypes.h", "PRId32 PRIu32 PRId64 PRIu64 imaxabs imaxdiv strtoimax strtoumax"},
    {"pthread.h", "pthread_create pthread_mutex_lock pthread_mutex_t"},
};

// Families of names that are taken, this program's own helpers among them.
static const char *const prefixes[] = {"dunlin_",  "DUNLIN_", "tuple_", "function_", "pthread_",
                                       "PTHREAD_", "sched_",  "SCHED_", "CLOCK_",    "SEEK_",
                                       "FP_",      "M_",      "PRI",    "SCN"};
static const char *const suffixes[] = {"_t", "_MIN", "_MAX", "_C", "_WIDTH"};

static bool is_in_family(DunText name) {
  if (name.data[0] != 'P' && name.data[0] != 'S' && !memchr(name.data, '_', name.size))
    return false; // most names, quickly

  for (size_t i = 0; i < DUN_COUNT(prefixes); i++)
    if (name.data[0] == prefixes[i][0] && dun_text_starts_with(name, prefixes[i]))
      return true;
  for (size_t i = 0; i < DUN_COUNT(suffixes); i++) {
    size_t size = strlen(suffixes[i]);
    if (name.size > size && memcmp(name.data + name.size - size, suffixes[i], size) == 0)
      return true;
  }
  return false;
}

static const void *key_of(DunText name) {
  uintptr_t hash = (uintptr_t)dun_hash_bytes(name.data, name.size, 0) | 1;
  return (const void *)hash; // NOLINT(performance-no-int-to-ptr)
}

static void visit_library(void (*visit)(void *data, DunText name, const char *header), void *data) {
  for (size_t i = 0; i < DUN_COUNT(library); i++) {
    const char *header = library[i].header;
    DunText names = dun_text(library[i].names), name;
    while (dun_next_identifier(&names, &name)) {
      visit(data, name, header);
      char longer[32];
      memcpy(longer, name.data, name.size);
      for (const char *form = header && header[0] == 'm' ? "fl" : ""; *form; form++) {
        longer[name.size] = *form;
        visit(data, dun_text_of(longer, name.size + 1), header);
      }
    }
  }
}

static void reserve(void *data, DunText name, const char *header) {
  dun_take_identifier(data, name);
}

void dun_reserve_library(DunIdentifiers *identifiers) { visit_library(reserve, identifiers); }

static void remember_header(void *data, DunText name, const char *header) {
  dun_map_set(data, key_of(name), header);
}

static void *create_headers(DunContext *context) {
  DunMap *headers = dun_context_allocate(context, sizeof *headers);
  visit_library(remember_header, headers);
  return headers;
}

static void destroy_headers(void *headers) { dun_map_free(headers); }

const char *dun_header_of(DunContext *context, DunText name) {
  return dun_map_get(dun_context_extension(context, library, create_headers, destroy_headers),
                     key_of(name));
}

// ---- Choosing ----

static bool take(DunIdentifiers *identifiers, const void *key) {
  return !(identifiers->outer && dun_map_find(identifiers->outer, key)) &&
         dun_map_add(&identifiers->taken, key);
}

bool dun_take_identifier(DunIdentifiers *identifiers, DunText name) {
  return take(identifiers, key_of(name));
}

void dun_release_identifier(DunIdentifiers *identifiers, DunText name) {
  dun_map_remove(&identifiers->taken, key_of(name));
}

static DunText text_from(const DunBuffer *buffer, size_t start) {
  return dun_text_of(buffer->items + start, buffer->count - start);
}

// No library's name ends in one underscore, so that is how a name leaves a family.
void dun_choose_identifier(DunIdentifiers *identifiers, DunText wish, DunBuffer *chosen) {
  size_t start = chosen->count;
  bool reserved_start = wish.size > 1 && !is_digit(wish.data[0]) &&
                        !(is_word_byte(wish.data[0]) && wish.data[0] != '_') &&
                        !(wish.data[1] >= 'a' && wish.data[1] <= 'z');
  if (wish.size == 0 || is_digit(wish.data[0]) || reserved_start)
    dun_put_char(chosen, 'v');
  for (size_t i = 0; i < wish.size; i++)
    dun_put_char(chosen, is_word_byte(wish.data[i]) ? wish.data[i] : '_');
  bool in_family = is_in_family(text_from(chosen, start));
  size_t stem = chosen->count;
  const void *plain = key_of(text_from(chosen, start));
  if (take(identifiers, plain) && !in_family)
    return;
  // The plain name's entry counts the names that have been made from it.
  do {
    size_t number = ++dun_map_at(&identifiers->taken, plain)->number;
    chosen->count = stem;
    dun_put_char(chosen, '_');
    if (!in_family || number > 1) {
      dun_put_unsigned(chosen, number);
      dun_put(chosen, in_family ? "_" : "");
    }
  } while (!dun_take_identifier(identifiers, text_from(chosen, start)));
}

// ---- The source's names ----

static bool is_name_byte(char c) { return is_word_byte(c) || c == '.' || c == '$' || c == '-'; }

// The name at a `%`.
static DunText name_at(const char *percent) {
  size_t size = 0;
  while (is_name_byte(percent[1 + size]))
    size++;
  return dun_text_of(percent + 1, is_digit(percent[1]) ? 0 : size);
}

static const char *skip_spaces_back(const char *start, const char *at) {
  while (at > start && (at[-1] == ' ' || at[-1] == '\t'))
    at--;
  return at;
}

// Reads `%a, %b = ` backward from an op's name, for the name that is `from_end` before the last.
static DunText result_name(const char *start, const char *at, size_t from_end) {
  DunText name = {0};
  for (char separator = '=';; separator = ',') {
    at = skip_spaces_back(start, at);
    if (at == start || at[-1] != separator)
      return name;
    at = skip_spaces_back(start, at - 1);
    while (at > start && (is_name_byte(at[-1]) || at[-1] == ':'))
      at--;
    if (at == start || at[-1] != '%')
      return name;
    name = name_at(--at);
    if (from_end-- == 0)
      return name;
  }
}

DunText dun_source_name(const DunValue *value) {
  enum { FURTHEST = 16 };
  DunLoc loc = dun_value_loc(value);
  DunAttr held = dun_loc_held(loc);
  if (dun_has_kind(held, DUN_LOC_NAME))
    return dun_string_value(dun_child(held, 0));
  const char *at = NULL;
  const DunSource *source = dun_loc_source(dun_type_of(value)->context, loc, &at);
  if (!source)
    return dun_text("");
  if (*at == '%')
    return name_at(at);
  const DunOp *op = dun_definer(value);
  if (!op)
    return dun_text("");
  size_t from_end = dun_result_count(op) - 1 - dun_value_index(value);
  return result_name(source->file.text.data, at, DUN_MIN(from_end, FURTHEST));
}
