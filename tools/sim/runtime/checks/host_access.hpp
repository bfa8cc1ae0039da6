// Loads and stores of host code, where they concern memory that the GPU knows.
#pragma once

#include "checks/access.hpp"
#include "memory/address_space.hpp"

namespace cudasim {

// Covers the host memory into which bytes that nothing had written were copied.
inline AddressRange unwritten_download_range;

inline bool concerns_the_gpu(std::uintptr_t address) {
  return arena::range.holds(address) || adopted_range.holds(address) ||
         unwritten_download_range.holds(address);
}

// Returns only if the access can go ahead.
void check_host_access(const Access& access);

// Copying unwritten device memory back is harmless, until the host uses what it got.
void note_unwritten_download(const Buffer& source, std::size_t offset, std::uintptr_t destination,
                             std::size_t bytes, SiteId copy);

}  // namespace cudasim
