int main() {
  cudaGraph_t graph;  // <- here: the graph API
  cudaGraphCreate(&graph, 0);
}
