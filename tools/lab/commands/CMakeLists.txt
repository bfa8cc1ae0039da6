lab_add_part(basic COMMANDS run test bench doctor init completion)
