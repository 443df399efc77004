#include "dunlin/tools/opt.h"

int main(int argc, char **argv) { return dun_opt_main(argc, argv, NULL); }
