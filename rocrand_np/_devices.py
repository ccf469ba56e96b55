"""Finding the GPUs, which happens when one is first asked for."""

import ctypes
import os
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any, TypeVar

from ._locks import new_lock
from ._memory import Memory
from ._runtime import FORKED, CudaRuntime, GpuError, HipRuntime, Runtime, error_for

T = TypeVar("T")

RUNTIMES: list[type[Runtime]] = [HipRuntime, CudaRuntime]


class Gpu(str):
    """A usable GPU. It is the string that `device=` takes, such as "gpu:0".

    Attributes
    ----------
    name : str
        The card's model.
    vendor : str
        "AMD" or "NVIDIA".
    """

    name: str
    vendor: str
    _forked = False

    def __new__(cls, number: int, *_: Any) -> "Gpu":
        return super().__new__(cls, f"gpu:{number}")

    def __init__(self, number: int, runtime: Runtime, ordinal: int, library: ctypes.CDLL) -> None:
        self.name = runtime.device_name(ordinal)
        self.vendor = runtime.vendor
        self._runtime = runtime
        self._ordinal = ordinal  # the runtime's number for it
        self._dlpack_device = runtime.dlpack_device, ordinal
        self._library = library
        self._memory = Memory(self)

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        return str, (str(self),)

    @cache  # noqa: B019 (a GPU lives as long as the process)
    def _entry(self, name: str) -> int | None:
        """The address of one of the library's functions."""
        return ctypes.cast(self._library[f"rr_gpu_{name}"], ctypes.c_void_p).value

    def _run(self, function: Callable[..., T], *arguments: Any) -> T:
        """Call with this device current, and put the caller's back."""
        if self._forked:
            raise GpuError(FORKED)
        call = self._runtime.call
        previous = call("GetDevice")
        if previous == self._ordinal:
            return function(*arguments)
        call("SetDevice", self._ordinal)
        try:
            return function(*arguments)
        finally:
            call("SetDevice", previous)

    def _call(self, function: str, *arguments: Any) -> Any:
        return self._run(self._runtime.call, function, *arguments)

    def _order(self, first: int, then: int) -> None:
        if first != then:
            self._run(self._runtime.order, first, then)

    def _copy(self, to: int, source: int, nbytes: int, stream: int) -> None:
        if nbytes:
            self._run(self._runtime.copy, to, source, nbytes, stream)

    def _fill_error(self, code: int) -> Exception:
        return error_for(code, f"the fill failed on {self}: {_error_text(self._library, code)}")

    def release_memory(self) -> None:
        """Wait for the GPU, then return the memory of deleted arrays to the system."""
        self._memory.release()


@dataclass
class Survey:
    gpus: list[Gpu] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)  # why there are no more


def _error_text(library: ctypes.CDLL, code: int) -> str:
    library.rr_gpu_error_text.restype = ctypes.c_char_p
    return str(library.rr_gpu_error_text(code).decode())


def library_path(kind: type[Runtime]) -> Path:
    return Path(str(files("rocrand_np._built") / f"librocrand_np_{kind.prefix}.so"))


def _open(kind: type[Runtime]) -> tuple[Runtime, int, ctypes.CDLL]:
    """The runtime, its device count and our library, or an error that lists what to install."""
    missing = []
    try:
        runtime = kind()
        count = runtime.call("GetDeviceCount")
        if not count:
            raise GpuError("no device")
    except ImportError:
        missing.append(
            f"{kind.bindings} is not installed (it comes with the [{kind.prefix}] extra)"
        )
    except RuntimeError as error:  # the bindings raise this too, when they find no runtime
        missing.append(f"no GPU answers ({error}); it needs a card and {kind.driver}")
    path = library_path(kind)
    if not path.is_file():
        missing.append(f"rocrand_np was built without {kind.compiler} (install it, then reinstall)")
    if missing:
        raise GpuError("; ".join(missing))
    try:
        library = ctypes.CDLL(str(path))
    except OSError as error:
        raise GpuError(f"the GPU library does not load ({error}); reinstall rocrand_np") from None
    if not runtime.shares_state_with(library.rr_gpu_runtime_version()):
        raise GpuError(
            f"{kind.bindings} and rocrand_np load different versions of {kind.driver}; "
            f"reinstall rocrand_np with the {kind.compiler} of the one that {kind.bindings} finds"
        )
    return runtime, count, library


@cache
def _survey() -> Survey:
    found = Survey()
    for kind in RUNTIMES:
        try:
            runtime, count, library = _open(kind)
        except GpuError as error:
            found.problems.append(f"{kind.vendor}: {error}")
            continue
        first = len(found.gpus)
        found.gpus += [Gpu(first + i, runtime, i, library) for i in range(count)]
    return found


_survey_lock = new_lock()


def survey() -> Survey:
    with _survey_lock:  # each GPU must have one object
        return _survey()


def _disown_gpus() -> None:
    if _survey.cache_info().currsize:
        for gpu in _survey().gpus:
            gpu._forked = True


os.register_at_fork(after_in_child=_disown_gpus)


def problem_with(gpu: Gpu) -> str | None:
    """Why our kernels cannot run there. Asking opens a context, so it waits until needed."""
    return FORKED if gpu._forked else _probe(gpu)


@cache
def _probe(gpu: Gpu) -> str | None:
    code = gpu._library.rr_gpu_probe(gpu._ordinal)
    if not code:
        return None
    return (
        f"{gpu} ({gpu.name}) cannot run the GPU library: {_error_text(gpu._library, code)}; check "
        f"that the build option {gpu.vendor.lower()}_archs lists its architecture"
    )


def devices() -> list[Gpu]:
    """The usable GPUs. ``python -m rocrand_np info`` says why one is missing."""
    return [gpu for gpu in survey().gpus if not problem_with(gpu)]


def device_number(device: str) -> int:
    if not isinstance(device, str):
        raise TypeError(f"device must be a string, not {type(device).__name__}")
    match = re.fullmatch(r"gpu(?::([0-9]+))?", device)
    if not match:
        raise ValueError(f'{device!r} does not name a GPU: use "gpu" or "gpu:N"')
    return int(match[1] or 0)


def find_gpu(device: str) -> Gpu:
    """The GPU called "gpu" (the first) or "gpu:N"."""
    number, found = device_number(device), survey()
    if number >= len(found.gpus):
        reasons = [f"found only {', '.join(found.gpus)}"] if found.gpus else found.problems
        raise GpuError(f"there is no {device}:\n  " + "\n  ".join(reasons))
    if problem := problem_with(found.gpus[number]):
        raise GpuError(problem)
    return found.gpus[number]
