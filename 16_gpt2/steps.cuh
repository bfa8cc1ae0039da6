// The steps of the model. Each queues its kernels in the stream, and returns without waiting. Each
// is defined in the file of its name, and is also one of this stage's exercises.
#pragma once

#include <cuda_runtime.h>

#include "../common/model_parts.cuh"

// x = the token's row of `tokens` + the position's row of `positions`.
void embed_token(const Cursor* cursor, WeightMatrix tokens, WeightMatrix positions, float* x,
                 cudaStream_t stream);

// y = norm(x).
void normalise_vector(NormLayer norm, const float* x, float* y, unsigned width,
                      cudaStream_t stream);

// y = matrix * x.
void matvec(WeightMatrix matrix, const float* x, float* y, cudaStream_t stream);

// y += linear(x).
void add_linear(LinearLayer linear, const float* x, float* y, cudaStream_t stream);

// y = gelu(linear(norm(x))).
void norm_linear_gelu(NormLayer norm, LinearLayer linear, const float* x, float* y,
                      cudaStream_t stream);

// Cuts linear(norm(x)) in three: the query, and the key and value for the cursor's position.
void norm_qkv(NormLayer norm, LinearLayer linear, const float* x, const Cursor* cursor,
              float* query, KeysAndValues cache, cudaStream_t stream);

// y = each head's attention to the positions from 0 to the cursor's. A head is 64 wide.
void attend_cached(const float* query, KeysAndValues cache, const Cursor* cursor, float* y,
                   unsigned heads, cudaStream_t stream);

// *token = the first index of the largest logit.
void pick_likeliest(const float* logits, unsigned vocabulary, int* token, cudaStream_t stream);

// *token = the first index at which the running sum of softmax(logits / temperature) exceeds
// `chance`, which is at least 0 and below 1.
void sample_token(const float* logits, unsigned vocabulary, float temperature, float chance,
                  int* token, cudaStream_t stream);
