#include "dunlin/tools/run.h"

int main(int argc, char **argv) { return dun_run_main(argc, argv, NULL); }
