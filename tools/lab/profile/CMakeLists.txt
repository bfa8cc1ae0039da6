lab_add_part(profile COMMANDS profile pictures
             LIBRARIES lab_commands lab_markup lab_report nlohmann_json::nlohmann_json)
