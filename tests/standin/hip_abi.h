// The parts of ROCm 7's binary interface that both stand-in runtimes need.
#pragma once

#include <cstddef>

constexpr int kSuccess = 0, kInvalidValue = 1, kOutOfMemory = 2, kInvalidDevice = 101;
constexpr int kInvalidHandle = 400, kUnknown = 999;
enum { kUnregisteredMemory = 0, kHostMemory = 1, kDeviceMemory = 2, kManagedMemory = 3 };
enum { kPinnedAllocation = 1, kDeviceLocation = 1, kReleaseThreshold = 4 };

struct PoolProperties {
  int allocation_type, handle_types, location_type, device;
};

struct PointerAttributes {
  int type, device;
};
