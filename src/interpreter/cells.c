// How values lie in a frame, and how they are filled from constants and printed.
#include "dunlin/text/printer.h"
#include "interpreter/machine.h"

// ---- Layout ----

size_t dun_cell_words(DunType type) {
  type = cell_type(type);
  if (dun_is_scalar(type))
    return 1 + dun_word_count(dun_width(type));
  if (!dun_is_memref(type))
    return 2;
  size_t rank = dun_is_ranked(type) ? dun_rank(type) : DUN_MAX_UNRANKED;
  return 1 + (sizeof(DunMemref) + rank * sizeof(DunAxis)) / sizeof(DunWord);
}

// Nothing but poison can make a tensor whose size is not known, so one cell serves for that.
size_t dun_cell_count(DunType type) {
  uint64_t count = 1;
  for (; is_row(type); type = dun_element_type(type)) {
    int64_t elements = dun_has_static_shape(type) ? dun_element_count(type) : 1;
    count = DUN_MIN(count * DUN_MIN((uint64_t)elements, MAX_FRAME_WORDS), MAX_FRAME_WORDS);
  }
  return (size_t)count;
}

size_t dun_row_words(DunType type) {
  return (size_t)DUN_MIN((uint64_t)dun_cell_count(type) * dun_cell_words(type), MAX_FRAME_WORDS);
}

DunWord *dun_element_cell(DunType type, const DunWord *row, size_t index) {
  return (DunWord *)row + index * dun_cell_words(type);
}

void dun_copy_cell(DunType type, DunWord *to, const DunWord *from) {
  bool is_word = dun_is_scalar(type) && dun_width(type) <= 64;
  copy_words(to - 1, from - 1, is_word ? 2 : dun_row_words(type));
}

// A flawed cell is still computed with, so it is given a valid pattern of bits.
void dun_set_flaw(DunType type, DunWord *row, DunWord flaw) {
  size_t size = dun_cell_words(type), end = dun_row_words(type);
  if (flaw)
    memset(row - 1, 0, end * sizeof *row);
  for (size_t i = 0; i < end; i += size)
    (row + i)[-1] = flaw;
}

DunWord dun_row_flaw(DunType type, const DunWord *row) {
  if (!is_row(type))
    return dun_flaw(row);
  size_t size = dun_cell_words(type), end = dun_row_words(type);
  for (size_t i = 0; i < end; i += size)
    if (dun_flaw(row + i))
      return dun_flaw(row + i);
  return 0;
}

// ---- Constants ----

static void set_sparse(DunType type, DunWord *row, DunAttr sparse) {
  DunAttr indices = dun_child(sparse, 1), values = dun_child(sparse, 2);
  DunInts shape = dun_shape(dun_attr_type(sparse));
  for (size_t i = (size_t)dun_element_count(dun_attr_type(values)); i--;) {
    size_t place = 0;
    for (size_t axis = 0; axis < shape.count; axis++) {
      DunWord index;
      dun_unpack(&index, dun_dense_data(indices, i * shape.count + axis), 64);
      place = place * (size_t)shape.items[axis] + (size_t)index;
    }
    dun_unpack(dun_element_cell(type, row, place), dun_dense_data(values, i),
               dun_width(cell_type(type)));
  }
}

bool dun_set_constant(DunRun *run, DunType type, DunWord *row, DunAttr constant) {
  DunType element = cell_type(type), own = dun_attr_type(constant);
  size_t size = dun_cell_words(type), count = dun_cell_count(type);
  if (!dun_is_scalar(element) || !own || dun_element_or_self(own) != element ||
      (is_row(own) && dun_cell_count(own) != count))
    return dun_give_up(run, "cannot be run: %s is no value of %s", dun_spell(constant),
                       dun_spell(type));
  size_t packed = dun_packed_size(element);
  const DunBlob *blob =
      constant->kind == DUN_ATTR_DENSE_RESOURCE ? dun_resource_blob(dun_child(constant, 1)) : NULL;
  if (blob && (!blob->data || blob->size < count * packed))
    return dun_give_up(run, "cannot be run: its resource is missing, or too short");
  memset(row - 1, 0, count * size * sizeof *row);
  if (constant->kind == DUN_ATTR_SPARSE)
    set_sparse(type, row, constant);
  for (size_t i = 0; i < count; i++, row += size) {
    if (blob)
      dun_unpack(row, (const char *)blob->data + i * packed, dun_width(element));
    else if (constant->kind == DUN_ATTR_DENSE)
      dun_unpack(row, dun_dense_data(constant, i), dun_width(element));
    else if (constant->kind == DUN_ATTR_INTEGER || constant->kind == DUN_ATTR_FLOAT)
      copy_words(row, dun_words(constant), size - 1);
  }
  return true;
}

// ---- Printing ----

static void put_scalar(DunBuffer *buffer, DunType type, const DunWord *cell) {
  if (dun_is_float(type))
    dun_put_format(buffer, "%g", dun_float_to_double(dun_format(type).kind, cell));
  else if (dun_is_scalar(type))
    dun_put_int(buffer, cell, dun_width(type),
                dun_is_integer(type) && dun_signedness(type) != DUN_UNSIGNED &&
                    dun_width(type) > 1);
  else
    dun_put(buffer, dun_spell(type));
}

void dun_put_cell(DunBuffer *buffer, DunType type, const DunWord *cell) {
  if (!is_row(type)) {
    put_scalar(buffer, type, cell);
    return;
  }
  DunInts shape = dun_has_static_shape(type) && dun_rank(type) ? dun_shape(type) : DUN_INTS(1);
  size_t open = 0;
  for (size_t i = 0, count = dun_cell_count(type); i < count; i++) {
    for (dun_put(buffer, i ? ", " : ""); open < shape.count; open++)
      dun_put(buffer, "( ");
    put_scalar(buffer, cell_type(type), dun_element_cell(type, cell, i));
    for (size_t done = i + 1; open && done % (size_t)shape.items[open - 1] == 0;) {
      done /= (size_t)shape.items[--open];
      dun_put(buffer, " )");
    }
  }
}
