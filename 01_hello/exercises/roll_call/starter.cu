#include <cstdio>

__global__ void print_ticket() {
  const unsigned row = 0;
  const unsigned seat = 0;
  const unsigned ticket = 0;
  printf("ticket %u: row %u, seat %u\n", ticket, row, seat);
}

// TODO: Launch a thread for every seat, make each print its own ticket, and wait for them.
void roll_call(unsigned rows, unsigned seats) { print_ticket<<<1, 1>>>(); }
