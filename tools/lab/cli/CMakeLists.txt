lab_add_library(cli LIBRARIES lab_build CLI11::CLI11)
target_compile_definitions(lab_cli PRIVATE LAB_VERSION="${PROJECT_VERSION}")
