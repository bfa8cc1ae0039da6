#include <cstdint>

#include "harness.cuh"

void to_grey(const std::uint8_t* rgb, std::uint8_t* grey, std::size_t width, std::size_t height);

static void try_image(std::size_t width, std::size_t height) {
  harness::Trial trial("width = %zu, height = %zu", width, height);
  const std::size_t pixels = width * height;
  const auto rgb = trial.input("rgb", trial.random_values<std::uint8_t>(3 * pixels, 0, 255));
  const auto grey = trial.output<std::uint8_t>("grey", pixels, harness::Layout().columns(width));

  trial.run([&] { to_grey(rgb.data(), grey.data(), width, height); });

  std::vector<int> expected(pixels);
  for (std::size_t i = 0; i < pixels; ++i) {
    expected[i] = (77 * rgb[3 * i] + 150 * rgb[3 * i + 1] + 29 * rgb[3 * i + 2]) / 256;
  }
  trial.expect_equal(grey, expected);
}

CHECK_CASE("a square of whole blocks") { try_image(64, 64); }

CHECK_CASE("awkward shapes") {
  for (const harness::Shape shape : harness::awkward_shapes()) try_image(shape.columns, shape.rows);
  try_image(1025, 8);  // longer than a block can be
  try_image(8, 1025);
}
