#include <cooperative_groups.h>  // <- here: the cooperative groups API

__global__ void wait() { cooperative_groups::this_thread_block().sync(); }

int main() {}
