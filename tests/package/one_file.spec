# PyInstaller's recipe. It runs this as Python, and provides Analysis, PYZ, EXE and workpath.
from pathlib import Path

from companion.files import DATA, STATIC, TEMPLATES
from tests.package.licences import UNWANTED, licences

root = DATA.parent
found = Analysis(
    [str(root / "companion" / "__main__.py")],
    pathex=[str(root)],
    datas=[(str(folder), f"companion/{folder.name}") for folder in (DATA, STATIC, TEMPLATES)],
    excludes=list(UNWANTED),
)
notices = Path(workpath, "licences.txt")
notices.write_text(licences(found.pure, found.binaries), encoding="utf-8")
files = [*found.datas, ("companion/static/licences.txt", str(notices), "DATA")]
# Virus scanners distrust what UPX has packed.
EXE(PYZ(found.pure), found.scripts, found.binaries, files, name="agot-companion", console=True, upx=False)
