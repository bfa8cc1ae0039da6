lab_add_subdirectories("*")
