#include <cstdio>

__global__ void print_ticket() {
  const unsigned row = blockIdx.x;
  const unsigned seat = threadIdx.x;
  // Each row before this one has used up blockDim.x tickets.
  const unsigned ticket = row * blockDim.x + seat;
  printf("ticket %u: row %u, seat %u\n", ticket, row, seat);
}

void roll_call(unsigned rows, unsigned seats) {
  print_ticket<<<rows, seats>>>();
  // A launch only asks for the work. What the kernel prints appears when the host waits for it.
  cudaDeviceSynchronize();
}
