"""A build on Dask workers that share neither a network interface nor the files with it. Needs Linux, root and iproute2.

Each host is a network namespace, and the workers see an empty folder in place of the inputs and the project.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

from harness import LEXILOOM, arguments, measure, print_table, read_table

DASK = str(Path(sys.executable).with_name("dask"))
BUILDER, *WORKERS = HOSTS = [f"lexiloom-{os.getpid()}-{number}" for number in range(3)]
ADDRESSES = dict(zip(HOSTS, ("192.0.2.1", "192.0.2.2", "192.0.2.3"), strict=True))
SCHEDULER = f"tcp://{ADDRESSES[BUILDER]}:8786"
PARTS = 8


def ip(command):
    subprocess.run(["ip", *command.split()], check=True)


def on(host):
    return ["ip", "netns", "exec", host]


@contextmanager
def network():
    with ExitStack() as stack:
        for host in HOSTS:
            ip(f"netns add {host}")
            stack.callback(ip, f"netns delete {host}")
        ip(f"-n {BUILDER} link add wire type bridge")
        for number, host in enumerate(WORKERS):
            ip(f"-n {BUILDER} link add port{number} type veth peer name wire netns {host}")
            ip(f"-n {BUILDER} link set port{number} master wire up")
        for host, address in ADDRESSES.items():
            ip(f"-n {host} address add {address}/24 dev wire")
            ip(f"-n {host} link set wire up")
            ip(f"-n {host} link set lo up")
        yield


@contextmanager
def cluster(hidden):
    """`ip netns exec` gives each process mounts of its own, so the folder is hidden from the workers alone."""
    hide = ["sh", "-c", 'mount -t tmpfs none "$0" && exec "$@"', hidden]
    commands = [[*on(BUILDER), DASK, "scheduler", "--host", ADDRESSES[BUILDER], "--no-dashboard"]]
    worker = [DASK, "worker", SCHEDULER, "--nthreads", "1", "--no-nanny", "--no-dashboard"]
    commands += ([*on(host), *hide, *worker] for host in WORKERS)
    processes = [subprocess.Popen(command, stderr=subprocess.DEVNULL) for command in commands]
    try:
        time.sleep(6)
        yield
    finally:
        for process in processes:
            process.kill()
            process.wait()


def write_memories(data, folder, size):
    """Write the English and German of the software corpus as several files."""
    folder.mkdir()
    header, *rows = read_table(data / "software/corpus.tsv.gz")
    lines = [f"{row[1]}\t{row[header.index('de')]}\n" for row in rows if row[header.index("de")]][:size]
    for part in range(PARTS):
        own = lines[part * len(lines) // PARTS : (part + 1) * len(lines) // PARTS]
        (folder / f"part{part}.tsv").write_text("".join(["en\tde\n", *own]), "utf-8")
    return folder


def build(inputs, project, *options):
    shutil.rmtree(project, ignore_errors=True)
    cost = measure(*on(BUILDER), LEXILOOM, "build", inputs, "-l", "en,de", "-o", project, *options)
    return cost.seconds, (project / "termbase.tsv").read_bytes()


if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("--segments", type=int, help="take only so many")
    options, table = parser.parse_args(), []
    with tempfile.TemporaryDirectory() as scratch, network(), cluster(scratch):
        documents = shutil.copytree(options.data / "formats/jobs/html", Path(scratch, "documents"))
        for inputs in write_memories(options.data, Path(scratch, "memories"), options.segments), documents:
            threads, own = build(inputs, Path(scratch, "project"))
            dask, theirs = build(inputs, Path(scratch, "project"), "--scheduler", SCHEDULER)
            table.append([inputs.name, threads, dask, "yes" if own == theirs else "NO"])
    print_table(["Seconds for `build`", "Threads", "Two hosts", "Same bytes"], table)
