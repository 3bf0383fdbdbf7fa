"""Run the README's commands on Windows' Python and on this one, and compare all that they print and write.

Usage: python .ci/windows.py WINDOWS_PYTHON..., the command that starts Windows' Python with this checkout's source.
"""

import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

README = Path(__file__).parent.parent / "README.md"
SECONDS = 600  # the first command compiles the kernels
EXPORT_ALL = """
for name in "tbx", "tbx3", "csv", "tsv", "jsonl", "deepl", "omegat", "pairs":
    lexiloom.export(project, f"export-{name}", name)
"""
HOLD_OPEN = """
import subprocess, sys
with open("demo/termbase.tsv"):
    sys.exit(subprocess.run([sys.executable, "-m", "lexiloom", "build", "-l", "en,de", "-o", "demo"]).returncode)
"""


def run(command: list[str], folder: Path, may_fail: bool = False) -> tuple[str, str]:
    done = subprocess.run(command, cwd=folder, input=b"", capture_output=True, timeout=SECONDS)
    out, err = (stream.decode().replace("\r\n", "\n") for stream in (done.stdout, done.stderr))
    if done.returncode not in (0, may_fail):
        sys.exit(f"{shlex.join(command)} ended with {done.returncode}:\n{out}{err}")
    return out, err


def results(python: list[str], folder: Path) -> dict[str, str | bytes]:
    """Return what each command printed, and each file that they left."""
    readme = README.read_text("utf-8")
    lines = re.findall(r"^\$ (.*)", readme, re.MULTILINE)
    lines += ["lexiloom convert example.tmx -o -"]
    found: dict[str, str | bytes] = {}
    for line in lines:
        command, _, fallback = line.partition(" || ")
        program, *arguments = shlex.split(command)
        start = [*python, "-m", "lexiloom", *arguments] if program == "lexiloom" else ["sh", "-c", line]
        found[line] = run(start, folder, may_fail=bool(fallback))[0]
    for code in re.findall(r"```python\n(.*?)```", readme, re.DOTALL):
        code += EXPORT_ALL
        run([*python, "-c", code], folder)
    files = [*folder.glob("*"), *folder.glob("demo/termbase.*")]
    # A workbook is a ZIP file, which records the system that made it.
    return found | {path.name: path.read_bytes() for path in files if path.is_file() and path.suffix != ".xlsx"}


def are_alike(one: str | bytes, other: str | bytes) -> bool:
    """Systems round logarithms differently, which can move the last of a figure's decimals."""
    ours, theirs = (re.split(rb"(0\.\d+)", text.encode() if isinstance(text, str) else text) for text in (one, other))
    return ours[::2] == theirs[::2] and all(
        abs(float(a) - float(b)) < 1.5 * 10 ** (2 - max(len(a), len(b)))
        for a, b in zip(ours[1::2], theirs[1::2], strict=True)
    )


def are_near(one: str | bytes, other: str | bytes) -> bool:
    """Classes rest on linear algebra, whose last bits depend on the processor and can reorder close members."""
    ours, theirs = (set(re.findall(r"[^\W\d]+", t if isinstance(t, str) else t.decode())) for t in (one, other))
    return len(ours & theirs) > 0.95 * len(ours | theirs)


def main() -> None:
    windows_python = sys.argv[1:]
    subprocess.run([*windows_python, "-V"], input=b"", stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=True)
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with (
        # While one program runs, Wine need not start again for each of the others.
        subprocess.Popen([*windows_python, "-c", "print(flush=True); open(0).read()"], **pipes) as idle,
        tempfile.TemporaryDirectory() as here,
        tempfile.TemporaryDirectory() as there,
    ):
        idle.stdout.readline()
        expected, found = results([sys.executable], Path(here)), results(windows_python, Path(there))
        tests = {key: are_near if key.endswith("classes.tsv") else are_alike for key in expected | found}
        if different := [key for key, agree in tests.items() if not agree(expected.get(key, "?"), found.get(key, "?"))]:
            sys.exit(f"Windows differs in: {'; '.join(different)}")
        run([*windows_python, "-m", "lexiloom", "build", "-l", "en,fr", "-o", "demo"], Path(there))
        _, warnings = run([*windows_python, "-c", HOLD_OPEN], Path(there))
        if "termbase.tsv is open in another program" not in warnings:
            sys.exit(f"A build did not name the file that was open:\n{warnings}")
    print(f"Windows gives the same {len(found)} results")


if __name__ == "__main__":
    main()
