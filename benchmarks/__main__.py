"""Time Spellspoor in a real pty, beside the baselines and VisiData, and print the ratios."""

import argparse
import compileall
import os
import random
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks import campaigns
from benchmarks.bench import Bench
from tui import bundled

PARTS = {
    "starts": Bench.starts,
    "keys": Bench.keys,
    "web": Bench.web_pages,
    "commands": Bench.commands,
}


def copy_of_campaign(size: str, seed: int, kept: Path, folder: Path) -> tuple[Path, list[str]]:
    """The save and its casters. It is built only if `kept` does not hold it yet."""
    save, names = kept / f"{size}.json", kept / f"{size}.names"
    if not names.exists():
        kept.mkdir(parents=True, exist_ok=True)
        names.write_text(" ".join(campaigns.build(save, size, seed)))
    return Path(shutil.copy(save, folder)), names.read_text().split()


def measure(size: str, options: argparse.Namespace, folder: Path) -> None:
    save, casters = copy_of_campaign(size, options.seed, options.keep or folder / "built", folder)
    print(f"\n### The {size} campaign ({save.stat().st_size / 1e6:.1f} MB)\n", flush=True)
    bench = Bench(save, casters, options.runs, options.cpu)
    for name, part in PARTS.items():
        if name in options.only:
            part(bench)
    print(*bench.results.markdown(is_usual=size == "usual"), sep="\n", flush=True)
    if options.all:
        print(*bench.results.every_case(), sep="\n")


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("--seed", type=int, default=random.randrange(10**6), help="else fresh")
    parser.add_argument("--runs", type=int, default=3, help="of each case; medians are given")
    parser.add_argument("--size", nargs="+", choices=campaigns.SCALES, default=campaigns.SCALES)
    parser.add_argument("--only", nargs="+", choices=[*PARTS, "crowd"], default=[*PARTS, "crowd"])
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="keep and reuse the campaigns")
    parser.add_argument("--cpu", action="store_true", help="processor time, for a busy machine")
    parser.add_argument("--all", action="store_true", help="a row for every case too")
    options = parser.parse_args()
    compileall.compile_dir(bundled.ROOT / "tui", quiet=1)
    machine = f"{os.cpu_count()} cores, Python {sys.version.split()[0]}"
    print(f"Seed {options.seed}, {machine}{', by processor time' * options.cpu}.")
    for size in options.size if PARTS.keys() & options.only else ():
        with tempfile.TemporaryDirectory() as folder:
            measure(size, options, Path(folder))
    if "crowd" in options.only:
        print("\n### `roll` with no player character\n", flush=True)
        # Apart, since a child's peak memory starts from its parent's.
        subprocess.run([sys.executable, "-m", "benchmarks.crowd"], check=True)


main()
