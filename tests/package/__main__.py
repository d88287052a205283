"""Builds dist/agot-companion, one file that runs with no Python installed, and tries it."""

import argparse
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.package.trial import try_out

ROOT = Path(__file__).parents[2]
PROGRAM = ROOT / "dist" / ("agot-companion.exe" if os.name == "nt" else "agot-companion")


def main():
    argparse.ArgumentParser(prog="tests/run package", description=__doc__).parse_args()
    PROGRAM.unlink(missing_ok=True)
    with TemporaryDirectory() as work:
        print("Building...", flush=True)
        places = ["--workpath", work, "--distpath", work, Path(__file__).with_name("one_file.spec")]
        if status := subprocess.call([sys.executable, "-m", "PyInstaller", "--log-level", "ERROR", *places], cwd=ROOT):
            sys.exit(status)
        try_out(built := Path(work, PROGRAM.name))
        # Only a file that works gets as far as dist/.
        PROGRAM.parent.mkdir(exist_ok=True)
        PROGRAM.write_bytes(built.read_bytes())
    PROGRAM.chmod(0o755)
    print(f"Built and tried {PROGRAM.relative_to(ROOT)}, {PROGRAM.stat().st_size / 1e6:.1f} MB")


main()
