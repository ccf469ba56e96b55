"""The command line: python -m rocrand_np info."""

import argparse

from . import __version__, _bit_generator, _devices


def info() -> None:
    """Print the instruction set and the GPUs in use, or why there is no GPU."""
    print(f"rocrand_np {__version__}")
    print(f"cpu: {_bit_generator.instruction_set()}, {_bit_generator.default_threads()} threads")
    found = _devices.survey()
    for gpu in found.gpus:
        print(_devices.problem_with(gpu) or f"{gpu}: {gpu.name}, through {gpu._runtime.bindings}")
    if not found.gpus:
        print("no GPU:", *found.problems, sep="\n  ")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m rocrand_np")
    commands = parser.add_subparsers(required=True, dest="command")
    commands.add_parser("info", help=info.__doc__).set_defaults(run=info)
    parser.parse_args().run()


if __name__ == "__main__":
    main()
