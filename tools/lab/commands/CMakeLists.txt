lab_add_part(commands COMMANDS run test bench doctor init completion LIBRARIES lab_build CLI11::CLI11)

# CLI11's header is slow to compile, and this way a student's first build reads it once.
target_sources(lab_commands PRIVATE ../cli/command.cpp)
target_compile_definitions(lab_commands PRIVATE LAB_VERSION="${PROJECT_VERSION}")
