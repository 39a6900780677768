#!/usr/bin/env python3
"""Installs each file of a release in an empty folder, as a user would, and tries it there.

A binary for Windows runs under Wine, and one for Arm under QEMU, unless this machine is of that kind.
"""

import argparse
import json
import os
import platform
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
GAME = "1. f3 e5 2. g4 Qh4# 0-1"
BLUNDER_PLY = 2


def run(*command: str | Path, text: str = "") -> str:
    return subprocess.run(command, input=text, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout


def require(holds: bool, complaint: str) -> None:
    if not holds:
        sys.exit(f"FAILED: {complaint}")


def stated_bench() -> str:
    message = run("git", "-C", ROOT, "log", "--max-count=1", "--grep=^Bench: ", "--format=%B")
    return str(re.findall(r"^Bench: (\d+)", message, re.MULTILINE)[-1])


def check_uci(*command: str | Path) -> None:
    """The engine finds a mate, stops when told to, and searches the tree that it does everywhere."""
    mate = "uci\nisready\nposition startpos moves f2f3 e7e5 g2g4\ngo depth 5\n"
    output = run(*command, text=f"{mate}go infinite\nstop\nbench\n")
    require("uciok" in output and "readyok" in output, f"no handshake in:\n{output}")
    require(output.count("bestmove d8h4") == 2, f"not two mates in:\n{output}")
    counted = re.findall(r"^(\d+) nodes \d+ nps", output, re.MULTILINE)
    require(counted == [stated_bench()], f"the bench counts {counted}, not {stated_bench()}")


def check_command(*command: str | Path) -> None:
    check_uci(*command)
    for number in (1, 2):
        Path(f"game {number}.pgn").write_text(f'[Round "{number}"]\n\n{GAME}\n', encoding="utf-8")
    # No shell is involved, so the program must expand the wildcard, as on Windows.
    run(*command, "review", "game *.pgn", "--output", "review.json")
    games = [json.loads(line) for line in Path("review.json").read_text(encoding="utf-8").splitlines()]
    verdicts = [game["moves"][BLUNDER_PLY]["judgement"] for game in games]
    require(verdicts == ["blunder", "blunder"], f"the review gives {verdicts}")


def check_binary(archive: Path) -> None:
    shutil.unpack_archive(archive)
    folder = Path(archive.name.removesuffix(".zip").removesuffix(".tar.gz")).resolve()
    runner: list[str] = []
    if "windows" in archive.name and sys.platform != "win32":
        runner = ["wine"]
        os.environ |= {"WINEDEBUG": "-all"}
    elif "linux-arm64" in archive.name and platform.machine() != "aarch64":
        runner = ["qemu-aarch64"]
    binary = folder / ("lucena.exe" if "windows" in archive.name else "lucena")
    if "linux" in archive.name:
        require("NEEDED" not in run("readelf", "--dynamic", binary), "the binary is not static")
    check_command(*runner, binary)


def check_python(package: Path) -> None:
    run(sys.executable, "-m", "venv", "venv")
    scripts = Path("venv", "Scripts" if sys.platform == "win32" else "bin").resolve()
    run(scripts / "python", "-m", "pip", "install", "--quiet", package)
    if "manylinux" in package.name:
        run(scripts / "python", "-m", "pip", "install", "--quiet", "auditwheel")
        report = " ".join(run(scripts / "auditwheel", "show", package).split())
        require('consistent with the following platform tag: "manylinux_2_17' in report, report)
    program = f"import lucena; print(next(lucena.review({GAME!r})).moves[{BLUNDER_PLY}].judgement)"
    require(run(scripts / "python", "-c", program).strip() == "blunder", "Python's review is wrong")
    check_command(scripts / "lucena")


def check_npm(tarball: Path) -> None:
    Path("package.json").write_text("{}", encoding="utf-8")
    run("npm", "install", "--silent", "--offline", "--no-audit", tarball)
    program = f"""import {{ Lucena }} from "lucena";
        for await (const game of new Lucena().review("{GAME}")) console.log(game.moves[{BLUNDER_PLY}].judgement);"""
    require(run("node", "--input-type=module", "--eval", program).strip() == "blunder", "Node's review is wrong")
    check_uci("node_modules/.bin/lucena-uci")


def checker_for(file: Path) -> Callable[[Path], None]:
    if file.name.startswith("lucena_chess-"):
        return check_python
    return check_npm if file.suffix == ".tgz" else check_binary


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    for file in [file.resolve() for file in parser.parse_args().files]:
        with tempfile.TemporaryDirectory() as folder:
            os.chdir(folder)
            os.environ["LUCENA_CACHE"] = "cache"
            try:
                checker_for(file)(file)
            finally:
                os.chdir(ROOT)
        print(f"{file.name} works", flush=True)


if __name__ == "__main__":
    main()
