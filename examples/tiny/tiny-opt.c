#include "tiny.h"

int main(int argc, char **argv) { return dun_opt_main(argc, argv, tiny_extend); }
