# In this order, the longest compilations start first.
add_subdirectory(runtime)
add_subdirectory(compiler)
