// Every thread of the block calls this.
template <unsigned depth, typename Tiles>
__device__ void run_pipeline(Tiles& tiles, unsigned steps) {
  // TODO: Count the groups, and make each step wait for its own.
  const auto start_step = [&](unsigned step) {
    if (step >= steps) return;
    tiles.start(step % depth, step);
    tiles.commit();
  };

  for (unsigned step = 0; step < depth - 1; ++step) start_step(step);
  for (unsigned step = 0; step < steps; ++step) {
    tiles.wait_prior(depth - 1);
    __syncthreads();
    start_step(step + depth - 1);
    tiles.use(step % depth);
  }
}
