// Calls what dunlin_generate_c makes of square.mlir.
#include "square.h"

#include <iostream>

int main() { std::cout << square(7) << "\n"; }
