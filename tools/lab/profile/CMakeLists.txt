lab_add_part(profile COMMANDS profile pictures
             LIBRARIES lab_markup lab_report)
