// Every thread of the block calls this.
template <unsigned depth, typename Tiles>
__device__ void run_pipeline(Tiles& tiles, unsigned steps) {
  const auto start_step = [&](unsigned step) {
    if (step < steps) tiles.start(step % depth, step);
    tiles.commit();  // an empty group too, as a wait counts back from the newest group
  };

  for (unsigned step = 0; step < depth - 1; ++step) start_step(step);
  for (unsigned step = 0; step < steps; ++step) {
    // The newest group is that of step + depth - 2, so this step's has depth - 2 after it.
    tiles.wait_prior(depth - 2);
    __syncthreads();  // everyone's copies have arrived, and the last step's buffer is free
    start_step(step + depth - 1);
    tiles.use(step % depth);
  }
}
