// The jobs of the C API benchmark. api.c times them, and mlir_c.c and native.c each do them.
#ifndef BENCH_API_H
#define BENCH_API_H

#include <stdbool.h>
#include <stddef.h>

enum { OPS_IN_FUNCTION = 250 };
#define PASSES "builtin.module(func.func(canonicalize,cse))"

typedef struct Host Host;

// A context on one thread, with the dialects of the input loaded.
Host *open_host(void);
void close_host(Host *host);

// The host holds one module at a time. These two make it.
bool parse_module(Host *host, const char *text, size_t size);
// Each op is made by its name, and has a line of its own. One in eight is a constant, and the
// others add or multiply the two latest values.
void build_module(Host *host, int functions);
void free_module(Host *host);

bool verify_module(Host *host);
// Walks the ops, and sums for each the length of its name, its operands whose type is an integer,
// and 1 if it has an integer attribute named `value`.
long query_module(Host *host);
bool run_passes(Host *host);
size_t print_module(Host *host); // the bytes of its text

#endif
