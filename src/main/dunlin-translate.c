#include "dunlin/tools/translate.h"

int main(int argc, char **argv) { return dun_translate_main(argc, argv, NULL); }
