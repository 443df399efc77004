// The helpers that stand in for malloc and stdio: see helpers.h.
#include "passes/emitc/helpers.h"

#include <stddef.h>

// clang-format off
const DunHelper dun_bare_metal_helpers[] = {
  // ---- What the user defines ----
  {"dunlin_fail",
   "void dunlin_fail(const char *message); // must not return"},
  {"dunlin_print_text",
   "void dunlin_print_text(const char *text);"},
  {"dunlin_print_i64",
   "void dunlin_print_i64(int64_t number);"},
  {"dunlin_print_u64",
   "void dunlin_print_u64(uint64_t number);"},
  {"dunlin_print_f64",
   "void dunlin_print_f64(double number);"},

  // ---- Memory ----
  {"dunlin_heap",
   "#ifndef DUNLIN_HEAP_SIZE\n"
   "#define DUNLIN_HEAP_SIZE (1L << 20)\n"
   "#endif\n"
   "// A run of cells starts with a head.\n"
   "DUNLIN_ALIGNED(16) static union {\n"
   "  struct { size_t cells; bool used; } head;\n"
   "  int16_t i16[8];\n"
   "  int32_t i32[4];\n"
   "  int64_t i64[2];\n"
   "  float f32[4];\n"
   "  double f64[2];\n"
   "  void *pointer;\n"
   "} dunlin_heap[DUNLIN_HEAP_SIZE / 16];"},
  {"dunlin_allocate_aligned",
   "static void *dunlin_allocate_aligned(int64_t count, size_t size, size_t alignment) {\n"
   "  const size_t total = sizeof dunlin_heap / sizeof *dunlin_heap;\n"
   "  const size_t wanted = 2 + (dunlin_bytes(count, size) - 1) / sizeof *dunlin_heap;\n"
   "  if (dunlin_heap[0].head.cells == 0)\n"
   "    dunlin_heap[0].head.cells = total;\n"
   "  for (size_t at = 0; at < total; at += dunlin_heap[at].head.cells) {\n"
   "    size_t end = at, start = at;\n"
   "    while (end < total && !dunlin_heap[end].head.used)\n"
   "      end += dunlin_heap[end].head.cells;\n"
   "    while (start < end && (uintptr_t)&dunlin_heap[start + 1] % alignment)\n"
   "      start++;\n"
   "    if (start + wanted > end)\n"
   "      continue;\n"
   "    dunlin_heap[at].head.cells = start - at;\n"
   "    dunlin_heap[start].head.cells = wanted;\n"
   "    dunlin_heap[start].head.used = true;\n"
   "    if (start + wanted < end) {\n"
   "      dunlin_heap[start + wanted].head.cells = end - start - wanted;\n"
   "      dunlin_heap[start + wanted].head.used = false;\n"
   "    }\n"
   "    return &dunlin_heap[start + 1];\n"
   "  }\n"
   "  dunlin_fail(\"out of memory: raise DUNLIN_HEAP_SIZE\");\n"
   "  return dunlin_heap;\n"
   "}"},
  {"dunlin_allocate",
   "static void *dunlin_allocate(int64_t count, size_t size) {\n"
   "  return dunlin_allocate_aligned(count, size, 1);\n"
   "}"},
  {"dunlin_free",
   "static void dunlin_free(void *memory) {\n"
   "  dunlin_heap[((uintptr_t)memory - (uintptr_t)dunlin_heap) / sizeof *dunlin_heap - 1]\n"
   "      .head.used = false;\n"
   "}"},
  {"dunlin_copy",
   "static void dunlin_copy(void *to, const void *from, int64_t count, size_t size) {\n"
   "  for (size_t i = 0; count > 0 && i < (size_t)count * size; i++)\n"
   "    ((unsigned char *)to)[i] = ((const unsigned char *)from)[i];\n"
   "}"},
  {NULL},
};
// clang-format on
