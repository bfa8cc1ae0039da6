#include <cstdio>

#include "cub/cub.cuh"  // <- here: CUB

int main() {}
