lab_add_library(support LIBRARIES fmt::fmt Threads::Threads)
target_include_directories(lab_support PUBLIC "${LAB_ROOT}/tools/lab")
