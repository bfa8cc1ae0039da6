__global__ void sample(cudaTextureObject_t image, float* out) {  // <- here: texture memory
  *out = tex2D<float>(image, 0.5f, 0.5f);
}

int main() {}
