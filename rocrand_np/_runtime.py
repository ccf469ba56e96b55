"""Memory, streams and events, through hip-python on AMD and cuda-bindings on NVIDIA.

The two APIs are twins, so `Runtime` holds the logic and its subclasses the differences. Pointers
and streams are plain ints, and calls act on the current device.
"""

import ctypes
from abc import ABC, abstractmethod
from functools import cache, reduce
from typing import Any, ClassVar

OUT_OF_MEMORY = 2  # the same code in both
FORKED = (
    "this process was forked after its parent used a GPU, which the runtime does not survive; "
    'start it with the "spawn" or "forkserver" method'
)


class GpuError(RuntimeError):
    """A GPU is missing, or its runtime reported an error."""

    __module__ = "rocrand_np"


def error_for(code: int, message: str) -> Exception:
    return MemoryError(message) if code == OUT_OF_MEMORY else GpuError(message)


class Runtime(ABC):
    prefix: ClassVar[str]  # of the API's names; also names our library and our extra
    vendor: ClassVar[str]
    compiler: ClassVar[str]
    bindings: ClassVar[str]
    driver: ClassVar[str]
    dlpack_device: ClassVar[int]
    api: Any

    @cache  # noqa: B019 (a runtime lives as long as the process)
    def name(self, name: str) -> Any:
        """A function, constant or "Enum.Member", without the prefixes."""
        return reduce(getattr, [self.prefix + part for part in name.split(".")], self.api)

    def call(self, function: str, *arguments: Any) -> Any:
        """Return the function's output, if it has one, or raise its error."""
        result = self.name(function)(*arguments)
        if result[0]:
            self.name("GetLastError")()  # or the next library to ask would find it
            raise error_for(result[0], f"{self.prefix}{function} failed: {result[0].name}")
        return result[-1]

    def create_pool(self, device: int) -> Any:
        """A pool of our own that keeps freed memory, so that the next array of a loop is cheap."""
        properties = self.name("MemPoolProps")()
        properties.allocType = self.name("MemAllocationType.MemAllocationTypePinned")
        properties.location.type = self.name("MemLocationType.MemLocationTypeDevice")
        properties.location.id = device
        pool = self.call("MemPoolCreate", properties)
        self.set_pool_size(pool, self.name("MemPoolAttr.MemPoolAttrReleaseThreshold"), 2**64 - 1)
        return pool

    def create_stream(self) -> int:
        return int(self.call("StreamCreateWithFlags", self.name("StreamNonBlocking")))

    def order(self, first: int, then: int) -> None:
        """Make stream `then` wait for the work now queued on `first`."""
        event = self.call("EventCreateWithFlags", self.name("EventDisableTiming"))
        try:
            self.call("EventRecord", event, first)
            self.call("StreamWaitEvent", then, event, 0)
        finally:
            self.call("EventDestroy", event)

    def copy(self, to: int, source: int, nbytes: int, stream: int) -> None:
        """A source in pageable host memory has been read when this returns. Others have not."""
        kind = self.name("MemcpyKind.MemcpyDefault")
        self.call("MemcpyAsync", to, source, nbytes, kind, stream)

    def device_of(self, pointer: int) -> int | None:
        """The device that holds the memory, or None for the host."""
        attributes = self.call("PointerGetAttributes", pointer)
        kinds = self.name("MemoryType.MemoryTypeDevice"), self.name("MemoryType.MemoryTypeManaged")
        return int(attributes.device) if attributes.type in kinds else None

    def is_pageable(self, pointer: int) -> bool:
        kind = self.call("PointerGetAttributes", pointer).type
        return kind not in (
            self.name("MemoryType.MemoryTypeHost"),
            self.name("MemoryType.MemoryTypeManaged"),
        )

    @abstractmethod
    def set_pool_size(self, pool: Any, attribute: Any, nbytes: int) -> None: ...

    @abstractmethod
    def device_name(self, device: int) -> str: ...

    @abstractmethod
    def shares_state_with(self, version: int) -> bool:
        """Whether a library linked with that runtime can use our pointers and streams."""


class HipRuntime(Runtime):
    prefix, vendor, compiler = "hip", "AMD", "hipcc"
    bindings, driver = "hip-python", "ROCm"
    dlpack_device = 10

    def __init__(self) -> None:
        from hip import hip

        self.api = hip

    def set_pool_size(self, pool: Any, attribute: Any, nbytes: int) -> None:
        value = ctypes.c_uint64(nbytes)
        self.call("MemPoolSetAttribute", pool, attribute, ctypes.addressof(value))

    def device_name(self, device: int) -> str:
        return str(self.call("DeviceGetName", 256, device))

    def shares_state_with(self, version: int) -> bool:
        # hip-python opens libamdhip64.so, which need not be the libamdhip64.so.N that we link.
        return bool(self.call("RuntimeGetVersion") == version)


class CudaRuntime(Runtime):
    prefix, vendor, compiler = "cuda", "NVIDIA", "nvcc"
    bindings, driver = "cuda-bindings", "an NVIDIA driver for the CUDA version of cuda-bindings"
    dlpack_device = 2

    def __init__(self) -> None:
        from cuda.bindings import driver, runtime

        self.api = runtime
        self._uint64 = driver.cuuint64_t

    def set_pool_size(self, pool: Any, attribute: Any, nbytes: int) -> None:
        self.call("MemPoolSetAttribute", pool, attribute, self._uint64(nbytes))

    def device_name(self, device: int) -> str:
        return str(self.call("GetDeviceProperties", device).name.decode())

    def shares_state_with(self, version: int) -> bool:
        return True  # every CUDA runtime uses the driver's primary context
