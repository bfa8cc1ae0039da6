__global__ void lane(unsigned* out) {
  asm volatile("mov.u32 %0, %%laneid;" : "=r"(*out));  // <- here: inline PTX
}

int main() {}
