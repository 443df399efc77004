// The functions of upstream's runner libraries, which programs declare and call to print and time.
// They are built in, so that they need no library and their reads are checked.
#include "dunlin/text/printer.h"
#include "interpreter/machine.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <time.h>

static DunText name_of(const DunOp *callee) { return dun_string_value(dun_symbol_name(callee)); }

// ---- Scalars ----

// In these names an integer is read as signed, whatever its type.
static bool print_signed(void *data, DunRun *run, const DunOp *callee, size_t first) {
  uint32_t width = dun_width(dun_operand_type(run->op, first));
  dun_put_int(dun_printed(run), dun_input(run, first), width, width > 1);
  return true;
}

static bool print_unsigned(void *data, DunRun *run, const DunOp *callee, size_t first) {
  uint32_t width = dun_width(dun_operand_type(run->op, first));
  dun_put_int(dun_printed(run), dun_input(run, first), width, false);
  return true;
}

// Lowered code hands over the bits of a half as an i16.
static bool print_float(void *data, DunRun *run, const DunOp *callee, size_t first) {
  DunType type = dun_operand_type(run->op, first);
  if (dun_is_int(type, 16))
    type = dun_float_type(type->context,
                          dun_text_is(name_of(callee), "printF16") ? DUN_F16 : DUN_BF16);
  dun_put_cell(dun_printed(run), type, dun_input(run, first));
  return true;
}

static bool print_mark(void *data, DunRun *run, const DunOp *callee, size_t first) {
  DunText name = name_of(callee);
  dun_put(dun_printed(run), dun_text_is(name, "printOpen")    ? "( "
                            : dun_text_is(name, "printClose") ? " )"
                            : dun_text_is(name, "printComma") ? ", "
                                                              : "\n");
  return true;
}

static bool print_flops(void *data, DunRun *run, const DunOp *callee, size_t first) {
  DunFormat format = dun_format(dun_operand_type(run->op, first));
  if (!machine_of(run)->is_trial)
    fprintf(stderr, "%f GFLOPS\n", dun_float_to_double(format.kind, dun_input(run, first)) / 1e9);
  return true;
}

// Seconds as a float, or nanoseconds as an integer.
static bool read_clock(void *data, DunRun *run, const DunOp *callee, size_t first) {
  struct timespec now = {0};
  if (!machine_of(run)->is_trial)
    clock_gettime(CLOCK_REALTIME, &now);
  DunType type = dun_result_type(run->op, 0);
  if (dun_is_float(type))
    dun_float_from_double(dun_format(type).kind, dun_output(run, 0),
                          (double)now.tv_sec + (double)now.tv_nsec / 1e9);
  else
    dun_set_output_int(run, 0, (int64_t)now.tv_sec * 1000000000 + now.tv_nsec);
  return true;
}

// ---- Memrefs ----

static bool print_shape(void *data, DunRun *run, const DunOp *callee, size_t first) {
  const DunMemref *memref = dun_memref_in(dun_input(run, first));
  DunBuffer *out = dun_printed(run);
  bool is_ranked = dun_is_ranked(dun_operand_type(run->op, first));
  dun_put_format(out, "%sMemref base@ = 0x%" PRIx64, is_ranked ? "" : "Unranked ",
                 dun_memref_address(memref));
  dun_put_format(out, " rank = %" PRId64 " offset = %" PRId64, memref->rank, memref->offset);
  for (int strides = 0; strides < 2; strides++) {
    dun_put(out, strides ? " strides = [" : " sizes = [");
    for (int64_t i = 0; i < memref->rank; i++)
      dun_put_format(out, "%s%" PRId64, i ? ", " : "",
                     strides ? dun_axes(memref)[i].stride : dun_axes(memref)[i].size);
    dun_put_char(out, ']');
  }
  return true;
}

static bool read_sound(DunRun *run, size_t operand, uint64_t index, DunWord *cell) {
  DunType element = dun_element_type(dun_operand_type(run->op, operand));
  if (!dun_read_nth(run, dun_memref_in(dun_input(run, operand)), index, element, cell))
    return false;
  DunWord flaw = dun_row_flaw(element, cell);
  return !flaw || dun_fault(run, "reads element %" PRIu64 " of a memref, which is %s", index,
                            flaw & FLAW_POISON ? "poison" : "uninitialised");
}

static DunWord *element_cell(DunRun *run, size_t operand) {
  return scratch_row(run, dun_element_type(dun_operand_type(run->op, operand)));
}

// The runner prints an i8 as a character.
static void put_element(DunBuffer *out, DunType element, const DunWord *cell) {
  if (dun_is_integer(element) && dun_width(element) == 8)
    dun_put_char(out, (char)*cell);
  else
    dun_put_cell(out, element, cell);
}

static bool print_memref(void *data, DunRun *run, const DunOp *callee, size_t first) {
  const DunMemref *memref = dun_memref_in(dun_input(run, first));
  DunWord *cell = element_cell(run, first);
  print_shape(data, run, callee, first);
  dun_put(dun_printed(run), " data = \n");
  int64_t rank = DUN_MAX(memref->rank, 1), open = 0;
  for (uint64_t i = 0, count = dun_memref_count(memref); i < count; i++) {
    if (!read_sound(run, first, i, cell))
      return false;
    DunBuffer *out = dun_printed(run);
    if (i)
      dun_put_format(out, ", %s%*s", open < rank ? "\n" : "", (int)open, "");
    for (; open < rank; open++)
      dun_put_char(out, '[');
    put_element(out, dun_element_type(dun_operand_type(run->op, first)), cell);
    for (uint64_t done = i + 1; open; open--) {
      uint64_t size = memref->rank ? (uint64_t)dun_axes(memref)[open - 1].size : 1;
      if (done % size)
        break;
      done /= size;
      dun_put_char(out, ']');
    }
  }
  dun_put(dun_printed(run), dun_memref_count(memref) ? "\n" : "[]\n");
  return true;
}

static bool print_shape_line(void *data, DunRun *run, const DunOp *callee, size_t first) {
  print_shape(data, run, callee, first);
  dun_put_char(dun_printed(run), '\n');
  return true;
}

// The runner allows floats to differ by a millionth of the larger.
static bool are_close(DunType type, const DunWord *a, const DunWord *b) {
  if (!dun_is_float(type))
    return !memcmp(a, b, (dun_cell_words(type) - 1) * sizeof *a);
  double x = dun_float_to_double(dun_format(type).kind, a);
  double y = dun_float_to_double(dun_format(type).kind, b);
  double tolerance = dun_width(type) == 64 ? 1e-12 : 1e-6;
  return isfinite(x) && isfinite(y) && fabs(x - y) <= tolerance * fmax(fabs(x), fabs(y));
}

// Counts the elements that differ, or gives -1 if the shapes do.
static bool verify_memref(void *data, DunRun *run, const DunOp *callee, size_t first) {
  const DunMemref *a = dun_memref_in(dun_input(run, first));
  const DunMemref *b = dun_memref_in(dun_input(run, first + 1));
  DunType element = dun_element_type(dun_operand_type(run->op, first));
  bool alike = a->rank == b->rank && a->offset == b->offset &&
               element == dun_element_type(dun_operand_type(run->op, first + 1)) &&
               !memcmp(dun_axes(a), dun_axes(b), (size_t)a->rank * sizeof(DunAxis));
  DunWord *x = element_cell(run, first), *y = element_cell(run, first + 1);
  int64_t errors = alike ? 0 : -1;
  for (uint64_t i = 0; alike && i < dun_memref_count(a); i++) {
    if (!read_sound(run, first, i, x) || !read_sound(run, first + 1, i, y))
      return false;
    errors += !are_close(element, x, y);
  }
  dun_set_output_int(run, 0, errors);
  return true;
}

// ---- The table ----

// A signature has a letter for each input and, after a colon, each result: `i` for an integer or
// index, `f` for a float, `s` for either, `m` for a memref. A name that ends in `*` is a prefix.
static const struct {
  const char *name, *signature;
  DunOutside *run;
} utilities[] = {
    {"printI64", "i:", print_signed},     {"printU64", "i:", print_unsigned},
    {"printF32", "f:", print_float},      {"printF64", "f:", print_float},
    {"printF16", "s:", print_float},      {"printBF16", "s:", print_float},
    {"printOpen", ":", print_mark},       {"printClose", ":", print_mark},
    {"printComma", ":", print_mark},      {"printNewline", ":", print_mark},
    {"printFlops", "f:", print_flops},    {"rtclock", ":f", read_clock},
    {"nanoTime", ":i", read_clock},       {"printMemrefShape*", "m:", print_shape_line},
    {"printMemref*", "m:", print_memref}, {"verifyMemRef*", "mm:i", verify_memref},
};

static bool fits(DunTerms types, const char *letters, size_t count) {
  for (size_t i = 0; i < count && i < types.count; i++) {
    DunType type = types.items[i];
    if (letters[i] == 'm' ? !dun_is_memref(type)
                          : !dun_is_scalar(type) || letters[i] == (dun_is_float(type) ? 'i' : 'f'))
      return false;
  }
  return types.count == count;
}

DunOutside *dun_find_utility(const DunOp *function) {
  DunText name = name_of(function);
  DunType type = dun_property(function, DUN_FUNCTION_TYPE);
  for (size_t i = 0; i < DUN_COUNT(utilities); i++) {
    const char *known = utilities[i].name, *inputs = utilities[i].signature;
    size_t size = strcspn(known, "*"), count = strcspn(inputs, ":");
    if ((known[size] ? name.size > size : name.size == size) && !memcmp(name.data, known, size) &&
        fits(dun_inputs_of(type), inputs, count) &&
        fits(dun_results_of(type), inputs + count + 1, strlen(inputs + count + 1)))
      return utilities[i].run;
  }
  return NULL;
}
