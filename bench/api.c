// Times what a compiler or a binding does through a C API: PROGRAM FILE FUNCTIONS ROUNDS.
//
// Each round takes FILE through a new context, and then builds so many functions in it. The output
// is the mean seconds of each job, and a sum on which every API must agree.
#include "api.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

typedef enum Job { CONTEXT, PARSE, QUERY, PRINT, OPTIMISE, BUILD, VERIFY, FREE, JOBS } Job;

typedef struct Clock {
  double last, spent[JOBS];
} Clock;

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static void lap(Clock *clock, Job job) {
  double time = now();
  clock->spent[job] += time - clock->last;
  clock->last = time;
}

static void require(bool good, const char *what) {
  if (good)
    return;
  (void)fprintf(stderr, "cannot %s\n", what);
  exit(EXIT_FAILURE);
}

static long run_round(Clock *clock, const char *text, size_t size, int functions) {
  Host *host = open_host();
  lap(clock, CONTEXT);
  require(parse_module(host, text, size), "parse the input");
  lap(clock, PARSE);
  long sum = query_module(host);
  lap(clock, QUERY);
  sum += (long)print_module(host);
  lap(clock, PRINT);
  require(run_passes(host), "run the passes");
  lap(clock, OPTIMISE);
  free_module(host);
  lap(clock, FREE);
  build_module(host, functions);
  lap(clock, BUILD);
  require(verify_module(host), "verify what was built");
  lap(clock, VERIFY);
  free_module(host);
  lap(clock, FREE);
  close_host(host);
  lap(clock, CONTEXT);
  return sum;
}

int main(int argc, char **argv) {
  static const char *const names[JOBS] = {"context", "parse", "query",  "print",
                                          "passes",  "build", "verify", "free"};
  require(argc == 4, "run without FILE FUNCTIONS ROUNDS");
  FILE *file = fopen(argv[1], "rb");
  if (!file) {
    perror(argv[1]);
    return EXIT_FAILURE;
  }
  char *text = NULL;
  size_t capacity = 0;
  ssize_t size = getdelim(&text, &capacity, '\0', file);
  require(fclose(file) == 0 && size > 0, "read the input");

  int functions = (int)strtol(argv[2], NULL, 10), rounds = (int)strtol(argv[3], NULL, 10);
  Clock clock = {now()};
  long sum = 0;
  for (int round = 0; round < rounds; round++)
    sum = run_round(&clock, text, (size_t)size, functions);
  for (int job = 0; job < JOBS; job++)
    printf("%s %.9f\n", names[job], clock.spent[job] / rounds);
  printf("sum %ld\n", sum);
  free(text);
  return EXIT_SUCCESS;
}
