lab_add_part(profile COMMANDS profile pictures LIBRARIES lab_commands nlohmann_json::nlohmann_json)
