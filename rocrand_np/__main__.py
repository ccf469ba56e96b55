"""The command line."""

import argparse

from . import __version__, _bit_generator, _devices, get_include
from ._stream_command import MAX_STREAMS, SPLITS, stream


def info() -> None:
    """Print the instruction set and the GPUs in use, or why there is no GPU."""
    print(f"rocrand_np {__version__}")
    print(f"cpu: {_bit_generator.instruction_set()}, {_bit_generator.default_threads()} threads")
    found = _devices.survey()
    for gpu in found.gpus:
        print(_devices.problem_with(gpu) or f"{gpu}: {gpu.name}, through {gpu._runtime.bindings}")
    if not found.gpus:
        print("no GPU:", *found.problems, sep="\n  ")


def include() -> None:
    """Print the folder of the C++ headers."""
    print(get_include())


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m rocrand_np")
    commands = parser.add_subparsers(required=True, dest="command")
    commands.add_parser("info", help=info.__doc__).set_defaults(run=info)
    commands.add_parser("include", help=include.__doc__).set_defaults(run=include)
    words = commands.add_parser("stream", help=stream.__doc__, description=stream.__doc__)
    words.set_defaults(run=stream)
    words.add_argument("engine", choices=_bit_generator.LAYOUTS)
    words.add_argument("--seed", type=int, metavar="S", help="by default, from the system")
    words.add_argument(
        "--interleave", type=int, default=1, metavar="K", help="take a word from K streams in turn"
    )
    words.add_argument(
        "--by", choices=SPLITS, default="spawn", help="how they are made: seed takes S, S + 1, ..."
    )
    options = vars(parser.parse_args())
    if options.pop("command") == "stream":
        if not 1 <= options["interleave"] <= MAX_STREAMS:
            words.error(f"--interleave must be from 1 to {MAX_STREAMS}")
        if (options["seed"] or 0) < 0:
            words.error("--seed must not be negative")
    options.pop("run")(**options)


if __name__ == "__main__":
    main()
