// The machine's life, its main loop, and calls from the host.
#include "dunlin/text/printer.h"
#include "interpreter/machine.h"

#include <inttypes.h>

DunInterpreter *dun_interpreter_create(const DunRunOptions *options) {
  Machine *machine = dun_allocate_zeroed(1, sizeof *machine);
  if (options)
    machine->options = *options;
  if (!machine->options.max_memory)
    machine->options.max_memory = DUN_DEFAULT_MEMORY;
  machine->random = machine->options.seed;
  machine->symbols = &machine->own_symbols;
  return machine;
}

void dun_interpreter_destroy(DunInterpreter *machine) {
  dun_drop_fault(machine);
  dun_free_signals(machine);
  dun_free_memories(machine);
  for (size_t i = 0; i < machine->all_codes.count; i++) {
    dun_free(machine->all_codes.items[i]->steps.items);
    dun_free(machine->all_codes.items[i]->captures.items);
    dun_map_free(&machine->all_codes.items[i]->slots);
  }
  dun_free(machine->all_codes.items);
  dun_free(machine->tasks.items);
  dun_free(machine->ready.items);
  dun_free(machine->printed.items);
  dun_free(machine->results.items);
  dun_map_free(&machine->codes);
  dun_symbols_free(&machine->own_symbols);
  dun_arena_free(&machine->more_scratch);
  dun_arena_free(&machine->arena);
  dun_free(machine);
}

DunOp *dun_machine_symbol(Machine *machine, const DunOp *from, DunAttr reference) {
  if (machine->original && !dun_closest_symbol_table(from))
    from = machine->original;
  DunOp *found = dun_resolve_symbol(machine->symbols, from, reference);
  return found == machine->original ? (DunOp *)machine->stand_in : found;
}

void dun_machine_flush(Machine *machine) {
  if (machine->options.output.write && machine->printed.count)
    dun_sink_write(machine->options.output, dun_buffer_text(&machine->printed));
  machine->printed.count = 0;
}

uint64_t dun_next_random(uint64_t *state) {
  return dun_hash_word(dun_hash_word(*state += 0x9E3779B97F4A7C15U, 1), 2);
}

// ---- Running ----

// What has been printed is handed on now and then, so that a long run shows its progress.
static void take_steps(Machine *machine, const Step *step) {
  enum { STRETCH = 1 << 22 };
  uint64_t limit = machine->options.max_steps ? machine->options.max_steps : UINT64_MAX;
  for (machine->steps_taken = 0; step && machine->steps_taken < limit;) {
    uint64_t stretch = DUN_MIN(limit - machine->steps_taken, STRETCH), left = stretch;
    for (; step && left; left--)
      step = step->action(machine, step, machine->run.frame);
    machine->steps_taken += stretch - left;
    dun_machine_flush(machine);
  }
  if (step)
    dun_give_up(step->op ? run_at(machine, step) : &machine->run,
                "was not reached within the limit of %" PRIu64 " steps", limit);
}

DunRunEnd dun_machine_call(Machine *machine, const DunOp *function, const DunWord *arguments) {
  const Code *code = dun_code_of(machine, function);
  machine->end = DUN_RETURNED;
  machine->results.count = 0;
  machine->run.op = function;
  machine->task = dun_task_create(machine);
  take_steps(machine, dun_call_from_host(machine, code, arguments));
  dun_note_calls(machine);
  dun_free_tasks(machine);
  machine->run.op = function;
  return machine->end;
}

// ---- Arguments and results as attributes ----

static bool set_memref(DunRun *run, DunType type, DunMemref *memref, DunAttr elements) {
  DunType given = dun_attr_type(elements);
  if (!given || !is_row(given) || !dun_shapes_compatible(given, type) ||
      dun_rank(given) > (dun_is_ranked(type) ? dun_rank(type) : DUN_MAX_UNRANKED))
    return dun_give_up(run, "cannot take %s as %s", dun_spell(elements), dun_spell(type));
  memref->rank = (int64_t)dun_rank(given);
  for (size_t i = 0; i < dun_rank(given); i++)
    dun_axes(memref)[i].size = dun_shape(given).items[i];
  return dun_allocate_memref(run, memref, type, ON_HEAP, NULL) &&
         dun_fill_memory(run, memref, dun_element_type(type), elements);
}

// The rows, in scratch memory; NULL after a fault.
static const DunWord *set_arguments(DunRun *run, DunTerms types, DunTerms arguments) {
  if (types.count != arguments.count) {
    dun_give_up(run, "takes %zu arguments, not %zu", types.count, arguments.count);
    return NULL;
  }
  size_t size = 0;
  for (size_t i = 0; i < types.count; i++)
    size = DUN_MIN(size + dun_row_words(types.items[i]), MAX_FRAME_WORDS);
  if (size == MAX_FRAME_WORDS) {
    dun_give_up(run, "cannot be run: its arguments are too large");
    return NULL;
  }
  DunWord *rows = dun_scratch(run, size + 1, sizeof *rows), *row = rows + 1;
  for (size_t i = 0; i < types.count; row += dun_row_words(types.items[i++])) {
    DunType type = types.items[i];
    if (!(dun_is_memref(type) ? set_memref(run, type, dun_memref_in(row), arguments.items[i])
                              : dun_set_constant(run, type, row, arguments.items[i])))
      return NULL;
  }
  return rows;
}

// Packs the elements of a row or a memref, and gives them the type `shaped`.
static DunAttr elements_attr(DunRun *run, DunType shaped, DunType type, const DunWord *row) {
  DunType element = dun_element_type(shaped);
  size_t count = (size_t)dun_element_count(shaped), size = dun_packed_size(element);
  char *bytes = dun_scratch(run, count, size);
  DunWord *loaded = scratch_row(run, element);
  for (size_t i = 0; i < count; i++) {
    if (!is_row(type) && !dun_read_nth(run, dun_memref_in(row), i, element, loaded))
      return NULL;
    const DunWord *cell = is_row(type) ? dun_element_cell(type, row, i) : loaded;
    if (dun_flaw(cell)) {
      dun_fault_flaw(run, dun_flaw(cell), "returns memory that holds");
      return NULL;
    }
    dun_pack(bytes + i * size, cell, dun_width(element));
  }
  return dun_dense_attr(shaped, bytes, count * size);
}

static DunAttr result_attr(DunRun *run, DunType type, const DunWord *row) {
  if (dun_row_flaw(type, row)) {
    dun_fault_flaw(run, dun_row_flaw(type, row), "returns");
    return NULL;
  }
  if (dun_is_scalar(type))
    return dun_scalar_attr(type, row);
  if (!(is_row(type) || dun_is_memref(type)) || !dun_is_scalar(dun_element_type(type)))
    return NULL;
  if (is_row(type))
    return dun_has_static_shape(type) ? elements_attr(run, type, type, row) : NULL;
  const DunMemref *memref = dun_memref_in(row);
  int64_t *sizes = dun_scratch(run, (size_t)memref->rank, sizeof *sizes);
  for (int64_t i = 0; i < memref->rank; i++)
    sizes[i] = DUN_MAX(dun_axes(memref)[i].size, 0);
  DunType tensor =
      dun_tensor_type(dun_ints(sizes, (size_t)memref->rank), dun_element_type(type), NULL);
  return dun_row_words(tensor) < MAX_FRAME_WORDS ? elements_attr(run, tensor, type, row) : NULL;
}

static void interpret(Machine *machine, const DunOp *function, DunTerms arguments,
                      DunAttr *results) {
  DunRun *run = &machine->run;
  const DunFunction *methods = dun_op_methods(function, &dun_function_interface);
  if (!methods || !dun_body(function, 0)) {
    dun_give_up(run, "cannot be run: it is not a function with a body");
    return;
  }
  DunType type = dun_property(function, DUN_FUNCTION_TYPE);
  const DunWord *rows = set_arguments(run, dun_inputs_of(type), arguments);
  if (!rows || dun_machine_call(machine, function, rows) != DUN_RETURNED || !results)
    return;
  DunTerms types = dun_results_of(type);
  for (size_t i = 0, at = 1; i < types.count && !machine->fault; i++) {
    results[i] =
        methods->returns ? result_attr(run, types.items[i], machine->results.items + at) : NULL;
    at += dun_row_words(types.items[i]);
  }
}

DunRunEnd dun_interpret(DunInterpreter *machine, const DunOp *function, DunTerms arguments,
                        DunAttr *results) {
  machine->run.op = function;
  interpret(machine, function, arguments, results);
  clear_scratch(machine);
  if (machine->fault)
    dun_emit(machine->fault);
  machine->fault = NULL;
  return machine->end;
}
