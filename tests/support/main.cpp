#define CATCH_CONFIG_RUNNER
#include "support/catch.hpp"

#ifdef LAB_CATCH2_V3
#include <catch2/catch_session.hpp>
#endif

int main(int argc, char** argv) { return Catch::Session().run(argc, argv); }
