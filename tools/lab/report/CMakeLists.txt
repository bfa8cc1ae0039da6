lab_add_library(report LIBRARIES lab_build nlohmann_json::nlohmann_json)
