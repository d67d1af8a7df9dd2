"""Builds this system's installers into dist/. Needs Python 3.11 and, on Windows, NSIS."""

import argparse
import os
import platform
import runpy
import shutil
import subprocess
import sys
import tarfile
import tomllib
import venv
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT, DIST = HERE.parent, HERE.parent / "dist"
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
VERSION = runpy.run_path(str(ROOT / "resources" / "__init__.py"))["VERSION"]
MOST_STANDARD_BYTES = 250_000_000


def run(*command: object) -> None:
    subprocess.run([str(word) for word in command], check=True)


def freeze(work: Path, cuda: bool) -> Path:
    """The application's folder, made from an environment that holds nothing else."""
    python = work / "env" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    wanted = PROJECT["dependencies"]
    if cuda:
        wanted = [*wanted, *PROJECT["optional-dependencies"]["cuda"]]
    else:
        wanted = [line for line in wanted if not line.startswith("onnxruntime")] + ["onnxruntime"]
    if not python.exists():
        venv.create(work / "env", with_pip=True)
    install = [python, "-m", "pip", "install", "--quiet", "--no-compile", "-c", HERE / "constraints.txt"]
    run(*install, "pyinstaller", *wanted)
    run(*install, "--no-deps", "--force-reinstall", ROOT)
    places = ["--workpath", work / "analysis", "--distpath", work]
    run(python, "-P", "-m", "PyInstaller", "--noconfirm", "--log-level=WARN", *places, HERE / "soffit.spec")
    return work / "soffit"


def pack_linux(bundle: Path, name: str, quick: bool) -> list[Path]:
    level = 0 if quick else 6
    shutil.copytree(HERE / "linux/share", bundle / "share", dirs_exist_ok=True)
    icons = bundle / "share/icons/hicolor/scalable/apps"
    icons.mkdir(parents=True, exist_ok=True)
    shutil.copy(ROOT / "resources/icons/soffit.svg", icons)

    tree = bundle.with_name("deb")
    shutil.rmtree(tree, ignore_errors=True)
    shutil.copytree(bundle, tree / "opt/soffit", symlinks=True, copy_function=os.link)
    for folder in ("usr/bin", "DEBIAN"):
        (tree / folder).mkdir(parents=True)
    (tree / "opt/soffit/share").rename(tree / "usr/share")
    (tree / "usr/bin/soffit").symlink_to("/opt/soffit/soffit")
    control = (HERE / "linux/control").read_text().format(
        name=name,
        other="soffit-cuda" if name == "soffit" else "soffit",
        version=VERSION,
        kilobytes=sum(path.lstat().st_size for path in tree.rglob("*")) // 1024,
        libc=platform.libc_ver()[1],
    )  # fmt: skip
    (tree / "DEBIAN/control").write_text(control)
    package = DIST / f"{name}_{VERSION}_amd64.deb"
    run("dpkg-deb", "--root-owner-group", "-Zxz", f"-z{level}", "--build", tree, package)

    shutil.copy(HERE / "linux/add-to-menu", bundle)
    archive = DIST / f"{name}-{VERSION}-linux-x86_64.tar.xz"
    with tarfile.open(archive, "w:xz", preset=level) as file:
        file.add(bundle, "soffit")
    return [package, archive]


def pack_windows(bundle: Path, name: str, quick: bool) -> list[Path]:
    installer = DIST / f"{name}-{VERSION}-windows-setup.exe"
    # NSIS cannot hold the CUDA edition in one solid block.
    compressor = "zlib" if quick else "/SOLID lzma" if name == "soffit" else "lzma"
    defined = {"VERSION": VERSION, "BUNDLE": bundle, "OUT": installer}
    defines = [f"-D{key}={value}" for key, value in defined.items()]
    run("makensis", "-V2", f"-XSetCompressor {compressor}", *defines, HERE / "windows/soffit.nsi")
    return [installer]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cuda", action="store_true", help="the edition with NVIDIA's libraries")
    parser.add_argument("--quick", action="store_true", help="compress lightly")
    parser.add_argument("--only", choices=["freeze", "pack"], help="one of the two steps")
    parser.add_argument("--system", choices=["linux", "win32"], default=sys.platform, help="for --only pack")
    options = parser.parse_args()
    os.umask(0o022)
    name = "soffit-cuda" if options.cuda else "soffit"
    work = ROOT / "build" / f"{name}-{options.system}"
    bundle = work / "soffit" if options.only == "pack" else freeze(work, options.cuda)
    if options.only == "freeze":
        return
    DIST.mkdir(exist_ok=True)
    for path in (pack_windows if options.system == "win32" else pack_linux)(bundle, name, options.quick):
        print(f"{path}: {path.stat().st_size / 1e6:.0f} MB")
        if path.stat().st_size > MOST_STANDARD_BYTES and not (options.cuda or options.quick):
            sys.exit("The standard edition has outgrown its limit.")


if __name__ == "__main__":
    main()
