"""PyTorch's CPU tensors, which are filled in place like NumPy arrays."""

import numpy as np
import pytest
from helpers import assert_same_bits, refused

import rocrand_np as rr
from rocrand_np import rocrand

torch = pytest.importorskip("torch")

CALLS = {
    "normal": ("f4", lambda rng, out: rng.normal(np.arange(3), 2, out=out)),
    "half": ("f2", lambda rng, out: rng.random((4, 3), out=out)),
    "integers": ("i2", lambda rng, out: rng.integers(99, out=out)),
    "discrete": ("i8", lambda rng, out: rng.discrete(rr.Discrete([1, 2, 3]), out=out)),
    "choice": ("i8", lambda rng, out: rng.choice(50, replace=False, out=out)),
    "dirichlet": ("f8", lambda rng, out: rng.dirichlet([1, 2, 3], out=out)),
    "multinomial": ("i8", lambda rng, out: rng.multinomial(9, [0.2, 0.3, 0.5], out=out)),
    "correlated": ("f8", lambda rng, out: rng.multivariate_normal([0] * 3, np.eye(3), out=out)),
    "permutation": ("i8", lambda rng, out: rng.permutation(np.arange(12).reshape(4, 3), out=out)),
    "permuted": ("i8", lambda rng, out: rng.permuted(np.arange(12).reshape(4, 3), out=out)),
    "shuffle": ("f8", lambda rng, out: rng.shuffle(rng.random(out=out)) or out),
    "sobol": ("f4", lambda rng, out: rr.Sobol(3, rng=rng).normal(out=out)),
    "rocrand": ("f4", lambda rng, out: rocrand.PRNG(is_host=True).uniform(out) or out),
}


@pytest.mark.parametrize("name", CALLS)
def test_a_tensor_is_filled_like_an_array(name):
    dtype, call = CALLS[name]
    tensor = torch.from_numpy(np.zeros((4, 3), dtype))
    assert call(rr.default_rng(1), tensor) is tensor
    assert_same_bits(tensor.numpy(), call(rr.default_rng(1), np.zeros((4, 3), dtype)))


@pytest.mark.parametrize(
    ("tensor", "error", "reason"),
    [
        (torch.zeros(8)[::2], ValueError, "contiguous"),
        (torch.zeros(8, requires_grad=True), ValueError, "detach"),
        (torch.zeros(8, dtype=torch.bfloat16), TypeError, "BFloat16"),
        (torch.zeros(8, device="meta"), TypeError, "CPU tensor"),
    ],
)
def test_what_a_tensor_cannot_take(tensor, error, reason):
    generator = rr.default_rng(1)
    with refused(generator, error, reason):
        generator.random(out=tensor)
