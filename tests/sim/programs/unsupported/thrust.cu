#include <thrust/device_vector.h>  // <- here: Thrust

int main() { thrust::device_vector<int> values(4); }
