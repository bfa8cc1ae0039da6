lab_add_part(course NEEDS libtomlplusplus-dev
             LIBRARIES lab_commands tomlplusplus::tomlplusplus nlohmann_json::nlohmann_json)
