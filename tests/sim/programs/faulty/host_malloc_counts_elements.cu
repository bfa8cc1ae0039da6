int main() {
  const int n = 1000;
  float* host = (float*)malloc(n);
  for (int i = 0; i < n; ++i) host[i] = i;  // <- here: out_of_bounds
  free(host);
}
