// The jobs of api.h through Dunlin's own API.
#include "api.h"
#include "dunlin/dunlin.h"

#include <stdio.h>

struct Host {
  DunContext *context;
  DunOp *module;
  DunRewriter rewriter;
  uint32_t line; // of the latest op built
};

Host *open_host(void) {
  Host *host = dun_allocate(sizeof *host);
  *host = (Host){dun_context_create()};
  dun_context_options(host->context)->threads = 1;
  dun_add_all_dialects(host->context);
  return host;
}

void close_host(Host *host) {
  dun_context_destroy(host->context);
  dun_free(host);
}

bool parse_module(Host *host, const char *text, size_t size) {
  host->module = dun_read_text(host->context, "input", dun_text_of(text, size));
  return host->module;
}

void free_module(Host *host) { dun_op_destroy(host->module); }
bool verify_module(Host *host) { return dun_verify(host->module); }

long query_module(Host *host) {
  long sum = 0;
  for (const DunOp *op = host->module; op; op = dun_walk_next(host->module, op)) {
    sum += (long)dun_string_value(op->info->name).size;
    for (size_t i = 0; i < dun_operand_count(op); i++)
      sum += dun_is_integer(dun_operand_type(op, i));
    sum += dun_has_kind(dun_op_attr(op, dun_text("value")), DUN_ATTR_INTEGER);
  }
  return sum;
}

static void count_bytes(void *size, DunText piece) { *(size_t *)size += piece.size; }

size_t print_module(Host *host) {
  size_t size = 0;
  dun_write_op((DunSink){count_bytes, &size}, host->module, NULL);
  return size;
}

bool run_passes(Host *host) {
  DunPipeline *pipeline = dun_pipeline_parse(host->context, dun_text(PASSES));
  if (!pipeline)
    return false;
  bool good = dun_pipeline_run(pipeline, host->module, NULL);
  dun_pipeline_destroy(pipeline);
  return good;
}

// ---- Building ----

static void next_line(Host *host) {
  host->rewriter.loc = dun_loc_in_same_file(host->context, host->rewriter.loc, ++host->line, 1);
}

static DunOp *append(Host *host, const char *name, DunOpParts parts) {
  next_line(host);
  const DunOpInfo *info = dun_op_info_named(host->context, dun_text(name));
  return dun_insert(&host->rewriter, dun_op_create(info, host->rewriter.loc, &parts));
}

static void add_function(Host *host, const char *name) {
  DunType i32 = dun_i32_type(host->context);
  next_line(host);
  dun_insert_at_end(&host->rewriter, dun_body(host->module, 0));
  DunType type = dun_function_type(host->context, DUN_TERMS(i32), DUN_TERMS(i32));
  DunBlock *body =
      dun_body(dun_build_function(&host->rewriter, dun_name(host->context, name), type), 0);
  dun_insert_at_end(&host->rewriter, body);
  DunValue *latest[] = {dun_argument(body, 0), dun_argument(body, 0)};
  for (int i = 0; i < OPS_IN_FUNCTION - 2; i++) {
    DunOp *op = i % 8 == 0 ? append(host, "arith.constant",
                                    (DunOpParts){.types = DUN_TERMS(i32),
                                                 .properties = DUN_TERMS(dun_int_attr(i32, i))})
                           : append(host, i % 2 ? "arith.addi" : "arith.muli",
                                    (DunOpParts){dun_values(latest, 2), DUN_TERMS(i32)});
    latest[i % 2] = dun_result(op, 0);
  }
  append(host, "func.return", (DunOpParts){dun_values(latest, 1)});
}

void build_module(Host *host, int functions) {
  host->module = dun_module_create(host->context, dun_unknown_loc());
  host->rewriter = dun_rewriter(host->context);
  host->rewriter.loc = dun_file_loc(dun_name(host->context, "made.dsl"), 0, 0);
  for (int i = 0; i < functions; i++) {
    char name[16];
    (void)snprintf(name, sizeof name, "f%d", i);
    add_function(host, name);
  }
}
