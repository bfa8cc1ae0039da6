lab_add_part(check COMMANDS list start check watch hint solution prove
             NEEDS libtomlplusplus-dev LIBRARIES lab_course)
