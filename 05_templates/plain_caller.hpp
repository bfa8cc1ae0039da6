#pragma once

// Uses the GPU from a file that knows nothing of CUDA. Returns whether the sums were right.
bool add_from_plain_cpp();
