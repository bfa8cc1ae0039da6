lab_add_part(course NEEDS libtomlplusplus-dev
             LIBRARIES tomlplusplus::tomlplusplus nlohmann_json::nlohmann_json)
