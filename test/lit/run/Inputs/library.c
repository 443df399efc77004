// Functions for libraries.mlir, in both of upstream's conventions for a memref.
#include <stdint.h>

typedef struct Row {
  int32_t *allocated, *aligned;
  int64_t offset, size, stride;
} Row;

void count_up(int32_t *allocated, int32_t *aligned, int64_t offset, int64_t size, int64_t stride);
int32_t _mlir_ciface_total(const Row *row); // NOLINT(bugprone-reserved-identifier)

void count_up(int32_t *allocated, int32_t *aligned, int64_t offset, int64_t size, int64_t stride) {
  for (int64_t i = 0; i < size; i++)
    aligned[offset + i * stride] = (int32_t)i + 1;
}

int32_t _mlir_ciface_total(const Row *row) { // NOLINT(bugprone-reserved-identifier)
  int32_t sum = 0;
  for (int64_t i = 0; i < row->size; i++)
    sum += row->aligned[row->offset + i * row->stride];
  return sum;
}
