"""Build the Debian sets in DATA, the folder that the benchmarks take, and say where the other sets come from.

    python benchmarks/corpora DATA

It needs apt-get, dpkg-deb and `make peers`, and installs nothing. The figures in the docs are for Debian 12's packages.
"""

import argparse
import tempfile
import textwrap
import tomllib
from functools import partial
from pathlib import Path

import language_sets
import software

BUILDERS = {
    "software": software.build,
    "languages": language_sets.build,
    "further-languages": partial(language_sets.build, languages=language_sets.FURTHER),
}


def build(data, cache):
    """A set appears under its name only when it is whole, and one that is there is left alone."""
    for name, builder in BUILDERS.items():
        if not (data / name).exists():
            cache.mkdir(parents=True, exist_ok=True)
            print(f"Building {data / name} from the packages in {cache}", flush=True)
            with tempfile.TemporaryDirectory(dir=data) as scratch:
                builder(Path(scratch, name), cache)
                Path(scratch, name).rename(data / name)


def describe(data):
    debian = {"source": "The translators of Debian 12's packages", "layout": "as this command builds it"}
    sources = tomllib.loads(Path(__file__).with_name("sources.toml").read_text("utf-8"))
    for name, about in (dict.fromkeys(BUILDERS, debian) | sources).items():
        print(f"{name}/: {'present' if (data / name).exists() else 'MISSING'}")
        for label, text in about.items():
            print(textwrap.fill(text, 100, initial_indent=f"  {label}: ", subsequent_indent=" " * 10))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        "python benchmarks/corpora", description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("data", type=Path)
    parser.add_argument("--cache", type=Path, help="where packages are downloaded to; by default DATA/packages")
    parser.add_argument("--list", action="store_true", help="build nothing")
    options = parser.parse_args()
    if not options.list:
        options.data.mkdir(parents=True, exist_ok=True)
        build(options.data, options.cache or options.data / "packages")
    describe(options.data)
