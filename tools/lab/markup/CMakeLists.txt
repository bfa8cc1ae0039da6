# Markdown in, and HTML out. Either works without its library as far as saying so: a task is then
# shown as it is written, and no page is made.
lab_find_cmark()
lab_find_mustache()
lab_add_library(markup LIBRARIES lab_build nlohmann_json::nlohmann_json)

if(TARGET lab_cmark)
  target_link_libraries(lab_markup PRIVATE lab_cmark)
  target_compile_definitions(lab_markup PRIVATE LAB_HAS_CMARK)
endif()
if(TARGET lab_mustache)
  target_link_libraries(lab_markup PRIVATE lab_mustache)
  target_compile_definitions(lab_markup PRIVATE LAB_HAS_MUSTACHE)
endif()
