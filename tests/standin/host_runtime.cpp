// A libamdhip64 with two devices in host memory. Work happens at once, but misuse of a pointer, a
// stream or a device is an error, as it would be on a card.
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <mutex>

#include "hip_abi.h"

namespace {

constexpr int kDevices = 2;
constexpr size_t kCapacity = size_t{4} << 30;

struct Allocation {
  size_t size;
  int device;
};

std::mutex mutex;
std::map<const char*, Allocation> allocations;
std::map<void*, int> streams;  // to their devices
size_t in_use;
int pools[kDevices];
thread_local int current;

bool usable(void* stream) {
  const std::lock_guard lock(mutex);
  const auto found = streams.find(stream);
  return uintptr_t(stream) < 3 || (found != streams.end() && found->second == current);
}

int on(void* stream) { return usable(stream) ? kSuccess : kInvalidHandle; }

}  // namespace

extern "C" {

int hipRuntimeGetVersion(int* version) { return *version = 70200000, kSuccess; }
int hipGetLastError() { return kSuccess; }
int hipGetDeviceCount(int* count) { return *count = kDevices, kSuccess; }
int hipGetDevice(int* device) { return *device = current, kSuccess; }
int hipSetDevice(int device) { return device < kDevices ? current = device, 0 : kInvalidDevice; }
int hipDeviceSynchronize() { return kSuccess; }
int hipDeviceGetName(char* name, int size, int device) {
  std::snprintf(name, size, "Stand-in %d", device);
  return kSuccess;
}

int hipStreamCreateWithFlags(void** stream, unsigned) {
  static uintptr_t last = 1 << 20;  // never reused, so that a stale handle is always caught
  const std::lock_guard lock(mutex);
  streams[*stream = reinterpret_cast<void*>(++last)] = current;
  return kSuccess;
}
int hipStreamDestroy(void* stream) {
  const std::lock_guard lock(mutex);
  return streams.erase(stream) ? kSuccess : kInvalidHandle;
}
int hipStreamSynchronize(void* stream) { return on(stream); }
int hipStreamIsCapturing(void* stream, int* status) { return *status = 0, on(stream); }
int hipStreamWaitEvent(void* stream, void*, unsigned) { return on(stream); }
int hipEventCreateWithFlags(void** event, unsigned) { return *event = new int, kSuccess; }
int hipEventRecord(void*, void* stream) { return on(stream); }
int hipEventDestroy(int* event) { return delete event, kSuccess; }

int hipMalloc(void** pointer, size_t size) {
  *pointer = nullptr;
  const std::lock_guard lock(mutex);
  if (size > kCapacity - in_use || posix_memalign(pointer, 512, size)) return kOutOfMemory;
  in_use += size;
  allocations[static_cast<char*>(*pointer)] = {size, current};
  return kSuccess;
}
int hipFree(void* pointer) {
  const std::lock_guard lock(mutex);
  const auto found = allocations.find(static_cast<char*>(pointer));
  if (found == allocations.end()) return kInvalidValue;
  in_use -= found->second.size;
  allocations.erase(found);
  std::free(pointer);
  return kSuccess;
}

int hipMemPoolCreate(void** pool, const PoolProperties* p) {
  const bool valid = p->allocation_type == kPinnedAllocation && p->location_type == kDeviceLocation;
  return valid ? *pool = pools + p->device, kSuccess : kInvalidValue;
}
int hipMemPoolSetAttribute(void*, int attribute, const uint64_t* value) {
  return attribute == kReleaseThreshold && *value ? kSuccess : kInvalidValue;
}
int hipMemPoolTrimTo(void*, size_t) { return kSuccess; }
int hipMallocFromPoolAsync(void** pointer, size_t size, int* pool, void* stream) {
  return pool == pools + current && usable(stream) ? hipMalloc(pointer, size) : kInvalidHandle;
}
int hipFreeAsync(void* pointer, void* stream) {
  return usable(stream) ? hipFree(pointer) : kInvalidHandle;
}

int hipMemcpyAsync(void* to, const void* from, size_t size, int, void* stream) {
  return std::memcpy(to, from, size), on(stream);
}

int hipMemsetAsync(void* to, int byte, size_t size, void* stream) {
  return std::memset(to, byte, size), on(stream);
}

int hipPointerGetAttributes(PointerAttributes* attributes, const char* pointer) {
  const std::lock_guard lock(mutex);
  auto found = allocations.upper_bound(pointer);
  const bool ours =
      found != allocations.begin() && (--found, pointer < found->first + found->second.size);
  *attributes = ours ? PointerAttributes{kDeviceMemory, found->second.device}
                     : PointerAttributes{kUnregisteredMemory, -2};
  return kSuccess;
}

}  // extern "C"
