// The helpers for memory, output and the command line: see helpers.h.
#include "passes/emitc/helpers.h"

#include <stddef.h>

// clang-format off
const DunHelper dun_system_helpers[] = {
  // ---- Memory ----
  {"DUNLIN_ALIGNED",
   "#if defined __STDC_VERSION__ && __STDC_VERSION__ >= 201112L\n"
   "#define DUNLIN_ALIGNED(bytes) _Alignas(bytes) _Alignas(long double)\n"
   "#elif defined _MSC_VER\n"
   "#define DUNLIN_ALIGNED(bytes) __declspec(align(bytes))\n"
   "#else\n"
   "#define DUNLIN_ALIGNED(bytes) __attribute__((aligned(bytes < 16 ? 16 : bytes)))\n"
   "#endif"},
  {"dunlin_fail",
   "static void dunlin_fail(const char *message) {\n"
   "  fflush(stdout);\n"
   "  fprintf(stderr, \"%s\\n\", message);\n"
   "  abort();\n"
   "}"},
  {"dunlin_bytes",
   "static inline size_t dunlin_bytes(int64_t count, size_t size) {\n"
   "  if (count > 0 && (uint64_t)count > PTRDIFF_MAX / 2 / size) {\n"
   "    dunlin_fail(\"out of memory\");\n"
   "    return 1;\n"
   "  }\n"
   "  return count > 0 ? (size_t)count * size : 1;\n"
   "}"},
  {"dunlin_allocate",
   "static inline void *dunlin_allocate(int64_t count, size_t size) {\n"
   "  void *memory = malloc(dunlin_bytes(count, size));\n"
   "  if (!memory)\n"
   "    dunlin_fail(\"out of memory\");\n"
   "  return memory;\n"
   "}"},
  {"dunlin_allocate_aligned",
   "int posix_memalign(void **memory, size_t alignment, size_t size);\n"
   "static inline void *dunlin_allocate_aligned(int64_t count, size_t size,\n"
   "                                            size_t alignment) {\n"
   "  void *memory = NULL;\n"
   "  if (posix_memalign(&memory, alignment < 16 ? 16 : alignment,\n"
   "                     dunlin_bytes(count, size)))\n"
   "    dunlin_fail(\"out of memory\");\n"
   "  return memory;\n"
   "}"},
  {"dunlin_free",
   "static inline void dunlin_free(void *memory) { free(memory); }"},
  {"dunlin_copy",
   "static inline void dunlin_copy(void *to, const void *from, int64_t count,\n"
   "                               size_t size) {\n"
   "  if (count > 0)\n"
   "    memmove(to, from, (size_t)count * size);\n"
   "}"},
  {"dunlin_frame",
   "// Stack memory that no C variable can hold. It is freed when its function returns.\n"
   "typedef struct dunlin_frame {\n"
   "  struct dunlin_frame *older;\n"
   "  int64_t site;\n"
   "  void *memory;\n"
   "} dunlin_frame;"},
  {"dunlin_frame_allocate",
   "// Unless `site` is zero, what it was given the last time is no longer used.\n"
   "static void *dunlin_frame_allocate(dunlin_frame **list, int64_t site, int64_t count,\n"
   "                                   size_t size, size_t alignment) {\n"
   "  dunlin_frame *frame = site ? *list : NULL;\n"
   "  while (frame && frame->site != site)\n"
   "    frame = frame->older;\n"
   "  if (frame) {\n"
   "    dunlin_free(frame->memory);\n"
   "  } else {\n"
   "    frame = dunlin_allocate(1, sizeof *frame);\n"
   "    frame->older = *list;\n"
   "    frame->site = site;\n"
   "    *list = frame;\n"
   "  }\n"
   "  return frame->memory = dunlin_allocate_aligned(count, size, alignment);\n"
   "}"},
  {"dunlin_frame_release",
   "static void dunlin_frame_release(dunlin_frame *frame) {\n"
   "  while (frame) {\n"
   "    dunlin_frame *older = frame->older;\n"
   "    dunlin_free(frame->memory);\n"
   "    dunlin_free(frame);\n"
   "    frame = older;\n"
   "  }\n"
   "}"},
  {"dunlin_locked",
   "static int dunlin_locked;"},
  {"dunlin_lock",
   "static inline void dunlin_lock(void) {\n"
   "#ifdef __GNUC__\n"
   "  while (__sync_lock_test_and_set(&dunlin_locked, 1))\n"
   "    continue;\n"
   "#endif\n"
   "}"},
  {"dunlin_unlock",
   "static inline void dunlin_unlock(void) {\n"
   "#ifdef __GNUC__\n"
   "  __sync_lock_release(&dunlin_locked);\n"
   "#endif\n"
   "}"},

  // ---- Unranked memrefs ----
  {"dunlin_unranked",
   "typedef struct {\n"
   "  void *data;\n"
   "  int64_t rank, offset, sizes[16], strides[16];\n"
   "} dunlin_unranked;"},
  {"dunlin_add_dimension",
   "static void dunlin_add_dimension(dunlin_unranked *memref, int64_t size) {\n"
   "  if (memref->rank == 16) {\n"
   "    dunlin_fail(\"an unranked memref holds at most 16 dimensions\");\n"
   "    return;\n"
   "  }\n"
   "  for (int64_t i = 0; i < memref->rank; i++)\n"
   "    memref->strides[i] *= size;\n"
   "  memref->sizes[memref->rank] = size;\n"
   "  memref->strides[memref->rank++] = 1;\n"
   "}"},
  {"dunlin_count",
   "static int64_t dunlin_count(const dunlin_unranked *memref) {\n"
   "  int64_t count = 1;\n"
   "  for (int64_t i = 0; i < memref->rank; i++)\n"
   "    count *= memref->sizes[i];\n"
   "  return count;\n"
   "}"},
  {"dunlin_nth",
   "static void *dunlin_nth(const dunlin_unranked *memref, int64_t nth, size_t size) {\n"
   "  int64_t position = memref->offset;\n"
   "  for (int64_t i = memref->rank; i-- > 0; nth /= memref->sizes[i])\n"
   "    position += nth % memref->sizes[i] * memref->strides[i];\n"
   "  return (char *)memref->data + position * (int64_t)size;\n"
   "}"},
  {"dunlin_copy_unranked",
   "static void dunlin_copy_unranked(dunlin_unranked to, dunlin_unranked from,\n"
   "                                 size_t size) {\n"
   "  for (int64_t i = 0, count = dunlin_count(&from); i < count; i++)\n"
   "    dunlin_copy(dunlin_nth(&to, i, size), dunlin_nth(&from, i, size), 1, size);\n"
   "}"},

  // ---- Output ----
  {"dunlin_print_text",
   "static inline void dunlin_print_text(const char *text) { fputs(text, stdout); }"},
  {"dunlin_print_u128",
   "static void dunlin_print_u128(dunlin_u128 a) {\n"
   "  char digits[40] = {0}, *first = digits + 39;\n"
   "  do\n"
   "    *--first = (char)('0' + a % 10);\n"
   "  while ((a /= 10) != 0);\n"
   "  dunlin_print_text(first);\n"
   "}"},
  {"dunlin_print_i128",
   "static void dunlin_print_i128(dunlin_i128 a) {\n"
   "  dunlin_print_text(a < 0 ? \"-\" : \"\");\n"
   "  dunlin_print_u128(a < 0 ? 0 - (dunlin_u128)a : (dunlin_u128)a);\n"
   "}"},
  {"dunlin_print_flops",
   "static void dunlin_print_flops(double flops) {\n"
   "  fprintf(stderr, \"%f GFLOPS\\n\", flops / 1e9);\n"
   "}"},
  {"dunlin_print_shape",
   "static void dunlin_print_shape(const dunlin_unranked *memref, const char *kind) {\n"
   "  printf(\"%sMemref base@ = %p rank = %\" PRId64 \" offset = %\" PRId64, kind,\n"
   "         memref->data, memref->rank, memref->offset);\n"
   "  for (int list = 0; list < 2; list++) {\n"
   "    fputs(list ? \" strides = [\" : \" sizes = [\", stdout);\n"
   "    for (int64_t i = 0; i < memref->rank; i++)\n"
   "      printf(\"%s%\" PRId64, i ? \", \" : \"\",\n"
   "             list ? memref->strides[i] : memref->sizes[i]);\n"
   "    putchar(']');\n"
   "  }\n"
   "}"},
  {"dunlin_print_shape_line",
   "static void dunlin_print_shape_line(dunlin_unranked memref, const char *kind) {\n"
   "  dunlin_print_shape(&memref, kind);\n"
   "  putchar('\\n');\n"
   "}"},
  {"dunlin_print_element_i8",
   "static void dunlin_print_element_i8(int8_t a) { putchar(a); }"},
  {"dunlin_print_element_f16",
   "static void dunlin_print_element_f16(uint16_t a) { printf(\"%g\", dunlin_from_f16(a)); }"},
  {"dunlin_print_element_bf16",
   "static void dunlin_print_element_bf16(uint16_t a) {\n"
   "  printf(\"%g\", dunlin_from_bf16(a));\n"
   "}"},
  {"dunlin_print_element_f32",
   "static void dunlin_print_element_f32(float a) { printf(\"%g\", a); }"},
  {"dunlin_print_element_f64",
   "static void dunlin_print_element_f64(double a) { printf(\"%g\", a); }"},
  {"dunlin_print_element_",
   "static void dunlin_print_element_$S($T a) { printf(\"%\" PRId64, (int64_t)a); }"},
  {"dunlin_print_memref_",
   "static void dunlin_print_memref_$S(dunlin_unranked memref, const char *kind) {\n"
   "  int64_t count = dunlin_count(&memref), rank = memref.rank ? memref.rank : 1,\n"
   "          open = 0;\n"
   "  dunlin_print_shape(&memref, kind);\n"
   "  fputs(\" data = \\n\", stdout);\n"
   "  for (int64_t i = 0; i < count; i++) {\n"
   "    if (i)\n"
   "      printf(\", %s%*s\", open < rank ? \"\\n\" : \"\", (int)open, \"\");\n"
   "    for (; open < rank; open++)\n"
   "      putchar('[');\n"
   "    $T element;\n"
   "    memcpy(&element, dunlin_nth(&memref, i, sizeof element), sizeof element);\n"
   "    dunlin_print_element_$S(element);\n"
   "    for (int64_t done = i + 1;\n"
   "         open && (!memref.rank || done % memref.sizes[open - 1] == 0);) {\n"
   "      done /= memref.rank ? memref.sizes[open - 1] : 1;\n"
   "      open--;\n"
   "      putchar(']');\n"
   "    }\n"
   "  }\n"
   "  fputs(count ? \"\\n\" : \"[]\\n\", stdout);\n"
   "}"},
  {"dunlin_are_close",
   "static bool dunlin_are_close(double a, double b, double tolerance) {\n"
   "  return isfinite(a) && isfinite(b) &&\n"
   "         fabs(a - b) <= tolerance * fmax(fabs(a), fabs(b));\n"
   "}"},
  {"dunlin_match_f32",
   "static bool dunlin_match_f32(float a, float b) {\n"
   "  return dunlin_are_close(a, b, 1e-6);\n"
   "}"},
  {"dunlin_match_f64",
   "static bool dunlin_match_f64(double a, double b) {\n"
   "  return dunlin_are_close(a, b, 1e-12);\n"
   "}"},
  {"dunlin_match_",
   "static bool dunlin_match_$S($T a, $T b) { return a == b; }"},
  {"dunlin_verify_memref_",
   "static int64_t dunlin_verify_memref_$S(dunlin_unranked a, dunlin_unranked b) {\n"
   "  int64_t errors = 0;\n"
   "  if (a.rank != b.rank || a.offset != b.offset ||\n"
   "      memcmp(a.sizes, b.sizes, sizeof a.sizes) ||\n"
   "      memcmp(a.strides, b.strides, sizeof a.strides))\n"
   "    return -1;\n"
   "  for (int64_t i = 0, count = dunlin_count(&a); i < count; i++)\n"
   "    errors += !dunlin_match_$S(*($T *)dunlin_nth(&a, i, sizeof($T)),\n"
   "                               *($T *)dunlin_nth(&b, i, sizeof($T)));\n"
   "  return errors;\n"
   "}"},
  {"dunlin_nanoseconds",
   "static int64_t dunlin_nanoseconds(void) {\n"
   "  struct timeval now;\n"
   "  gettimeofday(&now, NULL);\n"
   "  return (int64_t)now.tv_sec * 1000000000 + (int64_t)now.tv_usec * 1000;\n"
   "}"},
  {"dunlin_seconds",
   "static double dunlin_seconds(void) { return (double)dunlin_nanoseconds() / 1e9; }"},

  // ---- The command line ----
  {"dunlin_check_argument",
   "static void dunlin_check_argument(const char *start, const char *end, int position) {\n"
   "  if (start != end && !*end)\n"
   "    return;\n"
   "  fprintf(stderr, \"argument %d must be a number\\n\", position);\n"
   "  exit(2);\n"
   "}"},
  {"dunlin_integer_argument",
   "static int64_t dunlin_integer_argument(int argc, char **argv, int position) {\n"
   "  const char *text = position < argc ? argv[position] : \"\";\n"
   "  char *end;\n"
   "  if (strcmp(text, \"true\") == 0 || strcmp(text, \"false\") == 0)\n"
   "    return *text == 't';\n"
   "  int64_t number = (int64_t)strtoull(text, &end, strchr(text, 'x') ? 16 : 10);\n"
   "  dunlin_check_argument(text, end, position);\n"
   "  return number;\n"
   "}"},
  {"dunlin_real_argument",
   "static double dunlin_real_argument(int argc, char **argv, int position) {\n"
   "  const char *text = position < argc ? argv[position] : \"\";\n"
   "  char *end;\n"
   "  double number = strtod(text, &end);\n"
   "  dunlin_check_argument(text, end, position);\n"
   "  return number;\n"
   "}"},
  {"dunlin_print_result",
   "static void dunlin_print_result(double a, bool is_float) {\n"
   "  char text[32];\n"
   "  snprintf(text, sizeof text, \"%.5e\", a);\n"
   "  if ((is_float ? strtof(text, NULL) : strtod(text, NULL)) == a)\n"
   "    printf(\"%.6e\\n\", strtod(text, NULL));\n"
   "  else\n"
   "    printf(\"%.*g\\n\", is_float ? 9 : 17, a);\n"
   "}"},
  {NULL},
};
// clang-format on
