// The product of matrices whose elements the lanes of a warp hold.
#pragma once

#include "execution/warp_exchange.hpp"

namespace cudasim {

// Each lane that is present has brought the address of its MatrixProduct.
void multiply_matrices(const Block& block, unsigned warp, Lanes present);

// Gives each lane its part of the rows that the lanes have loaded for an ldmatrix.
void share_out_rows(const Block& block, unsigned warp, Lanes present);

}  // namespace cudasim
