texture<float, 2> image;  // <- here: texture memory

int main() {}
