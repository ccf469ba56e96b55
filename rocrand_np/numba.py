"""Device functions for Numba CUDA kernels, which link to the C++ headers. Needs numba-cuda.

Importing this module lets a kernel take the results of `kernel_state` and `kernel_table`.
"""

from functools import cache
from typing import Any

from numba import cuda
from numba.cuda import cgutils, types
from numba.cuda.core.errors import TypingError
from numba.cuda.datamodel.models import OpaqueModel, UniTupleModel
from numba.cuda.extending import intrinsic, overload, overload_method, register_model, typeof_impl

from . import get_include
from ._bit_generator import LAYOUTS
from ._kernel_argument import KernelArgument

__all__ = ["spawned"]

RNG_WORDS = 20  # of 64 bits, which hold any Rng
C_TYPES = {
    types.void: "void",
    types.voidptr: "void*",
    types.uint32: "unsigned",
    types.int64: "long long",
    types.uint64: "unsigned long long",
    types.float32: "float",
    types.float64: "double",
}
POINTER, INDEX = types.voidptr, types.uint64

# A name's result, its arguments a, b, ..., and the C++ that gives it.
Functions = dict[str, tuple[Any, tuple[Any, ...], str]]


def _rng_functions(engine: str) -> Functions:
    rng, state = f"Rng<{engine}>", f"static_cast<KernelState<{engine}>*>(b)"
    fits = f"static_assert(sizeof({rng}) <= {8 * RNG_WORDS})"
    found: Functions = {
        "thread": (
            types.void,
            (POINTER, POINTER, INDEX),
            f"{fits}; new (a) {rng}({state}->thread(c))",
        ),
        "spawned": (types.void, (POINTER, INDEX, INDEX), f"new (a) {rng}(b, c)"),
    }

    def add(name: str, result: Any, arguments: tuple[Any, ...], call: str) -> None:
        # Numba runs no destructor, so each draw is checked.
        body = f"auto& rng = *static_cast<{rng}*>(a); auto x = rng.{call}; rng.check(); return x"
        found[name] = result, (POINTER, *arguments), body

    add("word", types.uint32, (), "word()")
    add("integers", types.int64, (types.int64,) * 2, "integers(b, c)")
    add("poisson", types.int64, (types.float64,), "poisson(b)")
    add("discrete", types.int64, (POINTER,), "discrete(*static_cast<KernelTable*>(b))")
    counts = {"random": 0, "standard_normal": 0, "exponential": 1}
    for real in (types.float32, types.float64):
        for name in (*counts, "uniform", "normal", "lognormal"):
            count = counts.get(name, 2)
            call = f"{name}<{C_TYPES[real]}>({', '.join('bc'[:count])})"
            add(f"{name}_{real}", real, (real,) * count, call)
    return found


def _sobol_functions() -> Functions:
    place, call = (POINTER, INDEX, types.uint32), "return static_cast<SobolState*>(a)->"
    table = "*static_cast<KernelTable*>(d)"
    found: Functions = {
        "discrete": (types.int64, (*place, POINTER), f"{call}discrete(b, c, {table})")
    }
    for real in (types.float32, types.float64):
        found[f"random_{real}"] = real, place, f"{call}random<{C_TYPES[real]}>(b, c)"
        for name in ("normal", "lognormal"):
            body = f"{call}{name}<{C_TYPES[real]}>(b, c, d, e)"
            found[f"{name}_{real}"] = real, (*place, real, real), body
    return found


def _functions(kind: str) -> Functions:
    return _sobol_functions() if kind == "SobolState" else _rng_functions(kind)


def _source(kind: str) -> str:
    lines = [f'#include "{get_include()}/rocrand_np/kernel.h"', "using namespace rocrand_np;"]
    for name, (result, arguments, body) in _functions(kind).items():
        listed = ", ".join(f"{C_TYPES[x]} {'abcde'[i]}" for i, x in enumerate(arguments))
        lines += [f'extern "C" __device__ {C_TYPES[result]} rr_{kind}_{name}({listed}) {{{body};}}']
    return "\n".join(lines)


@cache
def _library(kind: str) -> dict[str, Any]:
    """The device functions of an engine, or of Sobol points, which share one source."""
    source = cuda.CUSource(_source(kind), name=f"rocrand_np_{kind}.cu")
    return {
        name: cuda.declare_device(f"rr_{kind}_{name}", result(*arguments), source, abi="c")
        for name, (result, arguments, _) in _functions(kind).items()
    }


class Argument(types.UniTuple):
    """A KernelArgument: an array of a record of some numbers. Numba passes tuples by value."""

    def __init__(self, kind: str, numbers: int) -> None:
        self.kind = kind
        super().__init__(types.UniTuple(types.UniTuple(types.uint64, numbers), 1), 1)
        self.name = f"rocrand_np.{kind}"

    @property
    def key(self) -> str:
        return self.kind

    @property
    def mangling_args(self) -> tuple[str, tuple[()]]:
        return self.name, ()

    def __unliteral__(self) -> "Argument":
        return self


class EngineState(Argument):
    pass


class SobolState(Argument):
    pass


class KernelTable(Argument):
    pass


class Rng(types.Type):
    """The address of a C++ Rng, in the frame of the function that made it."""

    def __init__(self, engine: str) -> None:
        self.kind = engine
        super().__init__(f"rocrand_np.Rng[{engine}]")


for _type in (EngineState, SobolState, KernelTable):
    register_model(_type)(UniTupleModel)
register_model(Rng)(OpaqueModel)


@typeof_impl.register(KernelArgument)
def _argument_type(argument: Any, _: Any) -> Argument:
    (kind,) = argument.dtype.names
    own = {"SobolState": SobolState, "KernelTable": KernelTable}.get(kind, EngineState)
    return own(kind, argument.nbytes // 8)


@intrinsic
def _address(_: Any, value: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        if isinstance(value, Rng):
            return arguments[0]
        return builder.bitcast(cgutils.alloca_once_value(builder, arguments[0]), cgutils.voidptr_t)

    return POINTER(value), build


@cache
def _allocator(engine: str) -> Any:
    @intrinsic
    def allocate(_: Any) -> Any:
        def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            words = context.get_value_type(types.UniTuple(types.uint64, RNG_WORDS))
            return builder.bitcast(cgutils.alloca_once(builder, words), cgutils.voidptr_t)

        return Rng(engine)(), build

    return allocate


def spawned(seed: int, index: int, engine: str = "Philox4x32_10") -> Any:
    """In a kernel, a generator with the stream of ``engine(seed).spawn(index + 1)[index]``."""
    raise TypeError("spawned() is for Numba CUDA kernels")


# These two are inlined, so that the generator lies in their caller's frame.
@overload(spawned, target="cuda", inline="always", prefer_literal=True)
def _spawned(seed: Any, index: Any, engine: Any = "Philox4x32_10") -> Any:
    name = getattr(engine, "literal_value", getattr(engine, "value", engine))
    if name not in LAYOUTS or LAYOUTS[name].is_twister:
        raise TypingError("engine must be the literal name of an engine other than a Twister")
    allocate, start = _allocator(name), _library(name)["spawned"]

    def make(seed: Any, index: Any, engine: Any = "Philox4x32_10") -> Any:
        rng = allocate()
        start(_address(rng), seed, index)
        return rng

    return make


@overload_method(EngineState, "thread", inline="always")
def _thread(state: Any, index: Any) -> Any:
    allocate, start = _allocator(state.kind), _library(state.kind)["thread"]

    def make(state: Any, index: Any) -> Any:
        rng = allocate()
        start(_address(rng), _address(state), index)
        return rng

    return make


def _for_dtype(source: Any, name: str, dtype: Any) -> Any:
    absent = dtype is None or isinstance(dtype, (types.Omitted, types.NoneType))
    real = types.float64 if absent else getattr(dtype, "dtype", None)
    if real not in (types.float32, types.float64):
        raise TypingError("dtype must be float32 or float64")
    return _library(source.kind)[f"{name}_{real}"]


@overload_method(Rng, "random", strict=False)
def _random(rng: Any, dtype: Any = None) -> Any:
    draw = _for_dtype(rng, "random", dtype)
    return lambda rng, dtype=None: draw(_address(rng))


@overload_method(Rng, "standard_normal", strict=False)
def _standard_normal(rng: Any, dtype: Any = None) -> Any:
    draw = _for_dtype(rng, "standard_normal", dtype)
    return lambda rng, dtype=None: draw(_address(rng))


@overload_method(Rng, "uniform", strict=False)
def _uniform(rng: Any, low: Any = 0.0, high: Any = 1.0, dtype: Any = None) -> Any:
    draw = _for_dtype(rng, "uniform", dtype)
    return lambda rng, low=0.0, high=1.0, dtype=None: draw(_address(rng), low, high)


@overload_method(Rng, "normal", strict=False)
def _normal(rng: Any, loc: Any = 0.0, scale: Any = 1.0, dtype: Any = None) -> Any:
    draw = _for_dtype(rng, "normal", dtype)
    return lambda rng, loc=0.0, scale=1.0, dtype=None: draw(_address(rng), loc, scale)


@overload_method(Rng, "lognormal", strict=False)
def _lognormal(rng: Any, mean: Any = 0.0, sigma: Any = 1.0, dtype: Any = None) -> Any:
    draw = _for_dtype(rng, "lognormal", dtype)
    return lambda rng, mean=0.0, sigma=1.0, dtype=None: draw(_address(rng), mean, sigma)


@overload_method(Rng, "exponential", strict=False)
def _exponential(rng: Any, scale: Any = 1.0, dtype: Any = None) -> Any:
    draw = _for_dtype(rng, "exponential", dtype)
    return lambda rng, scale=1.0, dtype=None: draw(_address(rng), scale)


@overload_method(Rng, "word", strict=False)
def _word(rng: Any) -> Any:
    draw = _library(rng.kind)["word"]
    return lambda rng: draw(_address(rng))


@overload_method(Rng, "integers", strict=False)
def _integers(rng: Any, low: Any, high: Any = None) -> Any:
    draw = _library(rng.kind)["integers"]
    if isinstance(high, types.Number):
        return lambda rng, low, high=None: draw(_address(rng), low, high)
    return lambda rng, low, high=None: draw(_address(rng), 0, low)


@overload_method(Rng, "poisson", strict=False)
def _poisson(rng: Any, lam: Any = 1.0) -> Any:
    draw = _library(rng.kind)["poisson"]
    return lambda rng, lam=1.0: draw(_address(rng), lam)


def _discrete_for(source: Any, table: Any) -> Any:
    if not isinstance(table, KernelTable):
        raise TypingError("table must come from Discrete.kernel_table()")
    return _library(source.kind)["discrete"]


@overload_method(Rng, "discrete", strict=False)
def _discrete(rng: Any, table: Any) -> Any:
    draw = _discrete_for(rng, table)
    return lambda rng, table: draw(_address(rng), _address(table))


@overload_method(SobolState, "random", strict=False)
def _coordinate(state: Any, point: Any, dimension: Any, dtype: Any = None) -> Any:
    draw = _for_dtype(state, "random", dtype)
    return lambda state, point, dimension, dtype=None: draw(_address(state), point, dimension)


@overload_method(SobolState, "normal", strict=False)
def _normal_quantile(
    state: Any, point: Any, dimension: Any, loc: Any = 0.0, scale: Any = 1.0, dtype: Any = None
) -> Any:
    draw = _for_dtype(state, "normal", dtype)
    return lambda state, point, dimension, loc=0.0, scale=1.0, dtype=None: draw(
        _address(state), point, dimension, loc, scale
    )


@overload_method(SobolState, "lognormal", strict=False)
def _lognormal_quantile(
    state: Any, point: Any, dimension: Any, mean: Any = 0.0, sigma: Any = 1.0, dtype: Any = None
) -> Any:
    draw = _for_dtype(state, "lognormal", dtype)
    return lambda state, point, dimension, mean=0.0, sigma=1.0, dtype=None: draw(
        _address(state), point, dimension, mean, sigma
    )


@overload_method(SobolState, "discrete", strict=False)
def _discrete_quantile(state: Any, point: Any, dimension: Any, table: Any) -> Any:
    draw = _discrete_for(state, table)
    return lambda state, point, dimension, table: draw(
        _address(state), point, dimension, _address(table)
    )
