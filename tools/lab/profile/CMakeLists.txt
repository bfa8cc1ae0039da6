lab_add_part(profile COMMANDS profile pictures LIBRARIES lab_basic nlohmann_json::nlohmann_json)
