import os
import re
import subprocess
import sys
import zipfile
from pathlib import Path

from tests.cli.server import Server
from tests.cli.visit import visit

ROOT = Path(__file__).parents[2]


def test_the_built_wheel_serves_and_plays_from_any_folder(tmp_path):
    built = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path]
    subprocess.run(built, cwd=ROOT, check=True, capture_output=True)
    (wheel,) = tmp_path.glob("agot_companion-*-py3-none-any.whl")
    site = tmp_path / "site-packages"
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(site)
    shipped = [path for name in ("data", "static", "templates") for path in (ROOT / name).rglob("*") if path.is_file()]
    assert [path for path in shipped if not (site / "companion" / path.relative_to(ROOT)).exists()] == []

    # What the installed script does, having made sure that the checkout is not what runs.
    (points,) = site.glob("*.dist-info/entry_points.txt")
    module, function = re.search(r"agot-companion = (.*):(.*)", points.read_text()).groups()
    script = (
        f"import companion.files, {module}; assert companion.files.DATA.is_relative_to({str(site)!r});"
        f"raise SystemExit({module}.{function}())"
    )
    installed = {"command": [sys.executable, "-c", script], "env": os.environ | {"PYTHONPATH": str(site)}}
    with Server("games", "--pace", "0", cwd=tmp_path, **installed) as server:
        visit(server)
