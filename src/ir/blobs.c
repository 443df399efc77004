// Blobs in files, and packed data as bits and as hex.
#include "dunlin/ir/blobs.h"

// Marks a blob whose owner is a DunFile.
static void leave_in_file(void *file, const DunBlob *blob) {}

static void free_copy(void *memory, const DunBlob *blob) { dun_free(memory); }

DunBlob dun_blob_in_file(const DunFile *file, DunText part, size_t alignment) {
  if ((uintptr_t)part.data % alignment == 0) {
    ((DunFile *)file)->lent = true;
    return (DunBlob){part.data, part.size, alignment, leave_in_file, (void *)file};
  }
  char *memory = dun_allocate(part.size + alignment);
  void *copy = memcpy(memory + -(uintptr_t)memory % alignment, part.data, part.size);
  return (DunBlob){copy, part.size, alignment, free_copy, memory};
}

void dun_write_blob(DunSink sink, const DunBlob *blob) {
  enum { PIECE = 4 << 20 };
  for (size_t done = 0; done < blob->size; done += PIECE) {
    const char *data = blob->data;
    size_t size = DUN_MIN(blob->size - done, PIECE), again = DUN_MIN(done, PIECE);
    dun_sink_write(sink, dun_text_of(data + done, size));
    // With the piece before, so that the pages between the two go as well.
    if (blob->release == leave_in_file)
      dun_file_release(blob->owner, dun_text_of(data + done - again, size + again));
  }
}

// Of a fixed size and with no table, so that the compiler can use vector instructions.
enum { HEX_RUN = 16 };
static inline void spell_run(char *restrict digits, const unsigned char *restrict bytes) {
  for (size_t i = 0; i < HEX_RUN; i++) {
    unsigned char high = bytes[i] >> 4, low = bytes[i] & 15;
    digits[2 * i] = (char)(high + (high > 9 ? 'A' - 10 : '0'));
    digits[2 * i + 1] = (char)(low + (low > 9 ? 'A' - 10 : '0'));
  }
}

void dun_put_hex(DunBuffer *buffer, const void *bytes, size_t size) {
  DUN_RESERVE(buffer, 2 * (size + HEX_RUN));
  char *at = buffer->items + buffer->count;
  buffer->count += 2 * size;
  const unsigned char *next = bytes;
  for (; size >= HEX_RUN; size -= HEX_RUN, next += HEX_RUN, at += 2 * (size_t)HEX_RUN)
    spell_run(at, next);
  unsigned char rest[HEX_RUN] = {0};
  if (size)
    spell_run(at, memcpy(rest, next, size));
}

unsigned char dun_eight_bits(DunAttr dense, size_t first) {
  const unsigned char *elements = dun_term_bytes(dense);
  if (dun_is_splat(dense))
    return elements[0] ? UINT8_MAX : 0;
  unsigned char bits = 0;
  for (size_t bit = 0; bit < 8 && first + bit < dense->size; bit++)
    bits |= (elements[first + bit] & 1) << bit;
  return bits;
}

DunAttr dun_dense_from_bits(DunType type, DunText bits) {
  const unsigned char *packed = (const unsigned char *)bits.data;
  bool splat = bits.size == 1 && (packed[0] == 0 || packed[0] == UINT8_MAX);
  size_t count = splat ? 1 : (size_t)dun_element_count(type);
  if (bits.size != (count + 7) / 8)
    return NULL;
  unsigned char *elements = dun_allocate(count);
  for (size_t i = 0; i < count; i++)
    elements[i] = packed[i / 8] >> i % 8 & 1;
  DunAttr dense = dun_dense_attr(type, elements, count);
  dun_free(elements);
  return dense;
}
