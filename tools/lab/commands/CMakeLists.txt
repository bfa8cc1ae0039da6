lab_add_part(commands COMMANDS run test bench doctor init completion)
