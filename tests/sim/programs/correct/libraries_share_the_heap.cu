// Host memory that the C library releases, or that comes through the program's own operator new.
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

void* operator new(std::size_t bytes) { return std::malloc(bytes); }
void operator delete(void* pointer) noexcept { std::free(pointer); }
void operator delete(void* pointer, std::size_t /*bytes*/) noexcept { std::free(pointer); }

int main() {
  std::string text(200, 'x');
  std::FILE* file = fmemopen(text.data(), text.size(), "r");
  std::size_t capacity = 24;
  auto* line = static_cast<char*>(std::malloc(capacity));
  const std::vector<char> neighbour(24, 'y');
  const auto length = getline(&line, &capacity, file);  // moves the line, and frees its old place

  auto* reused = static_cast<float*>(std::aligned_alloc(16, 8 * sizeof(float)));
  for (int i = 0; i < 8; ++i) reused[i] = 2;
  std::printf("%td %g %c\n", length, reused[7], neighbour.back());
  std::free(reused);
  std::free(line);
  std::fclose(file);
}
