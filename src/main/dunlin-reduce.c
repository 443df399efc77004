#include "dunlin/tools/reduce.h"

int main(int argc, char **argv) { return dun_reduce_main(argc, argv, NULL); }
