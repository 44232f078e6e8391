"""Loads through the routes, into a sandbox.

The upload and COPY stages, and the commit of an upsert, are the sandbox's own time. They say
nothing about S3 or Redshift.
"""

import json
import os
import re
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import peers
from commands import SLUICE, header, row
from inputs import Inputs

STAGES = ("lookup", "stage", "upload", "gate", "copy", "commit", "archive")
STAGE_TITLES = ("Look up", "Hash, check, compress", "Upload*", "Gate", "COPY*", "Commit*", "Archive")
PATIENCE_SECONDS = 1800
ZSTD = "zstd -q -1 -T2 -c {in} > {out}/0"
SMALL_HEAP = "-Xmx256m"
ENVIRONMENT = os.environ | {"AWS_EC2_METADATA_DISABLED": "true"}


class Sandbox:
    def __init__(self, folder: Path, started: dict) -> None:
        self.folder, self.started = folder, started
        self.config = Path(started["config"])
        self.settings = self.config.read_text()

    def setting(self, name: str) -> str:
        return re.search(rf"{name}: (\S+)", self.settings)[1]

    def folder_of(self, feed: str, kind: str = "directory") -> Path:
        folder = (Path(self.started["sftpRoot"]) if kind == "SFTP" else self.folder) / feed
        folder.mkdir(exist_ok=True)
        return folder

    def source(self, feed: str, kind: str) -> str:
        self.folder_of(feed, kind)
        if kind == "SFTP":
            (self.folder / "known_hosts").write_text(self.started["sftpHostKey"] + "\n")
            return f"from: '{self.started['sftp']}{feed}', sftp: {{ password: {self.started['sftpPassword']}, knownHosts: known_hosts }}"
        return f"from: 's3://sandbox/{feed}/'" if kind == "S3" else f"from: {feed}"

    def send(self, file: Path, feed: str, kind: str, name: str) -> None:
        if kind != "S3":
            os.link(file, self.folder_of(feed, kind) / name)
            return
        keys = f"{self.setting('accessKeyId')}:{self.setting('secretAccessKey')}"
        signing = ["--aws-sigv4", f"aws:amz:{self.setting('region')}:s3", "--user", keys, "-H", "x-amz-content-sha256: UNSIGNED-PAYLOAD"]
        subprocess.run(["curl", "-sSf", "--noproxy", "*", *signing, "-T", file, f"{self.setting('endpoint')}/sandbox/{feed}/{name}"], check=True)

    def configure(self, feeds: dict[str, str], more: str = "") -> Path:
        lines = [f"  {name}: {{ table: {name}, {settings} }}" for name, settings in feeds.items()]
        file = self.folder / "bench.yaml"
        file.write_text(f"{self.settings}{more}\ndefaults: {{ ready: {{ settle: 0s, poll: 100ms }} }}\nfeeds:\n" + "\n".join(lines))
        return file


class Service:
    """A running service, whose events an alert route writes to a file."""

    def __init__(self, sandbox: Sandbox, process: subprocess.Popen, events: Path) -> None:
        self.sandbox, self.process, self.events, self.seen = sandbox, process, events, 0

    def load(self, file: Path, feed: str, kind: str = "directory") -> tuple[float, dict]:
        self.sandbox.send(file, feed, kind, f"{self.seen}-{file.name}")
        sent = time.perf_counter()
        while len(lines := self.events.read_text().split("\n")[:-1]) <= self.seen:
            if self.process.poll() is not None or time.perf_counter() - sent > PATIENCE_SECONDS:
                sys.exit(f"{file} was not loaded")
            time.sleep(0.005)
        event = json.loads(lines[self.seen])
        self.seen += 1
        if event["type"] != "loaded":
            sys.exit(event["message"])
        return time.perf_counter() - sent, event["details"]["millis"]

    def cpu_and_peak(self) -> tuple[float, int]:
        proc = Path(f"/proc/{self.process.pid}")
        ticks = (proc / "stat").read_text().rsplit(")", 1)[1].split()[11:13]
        return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK"), int(re.search(r"VmHWM:\s+(\d+)", (proc / "status").read_text())[1]) // 1024

    def report(self, name: str, file: Path, feed: str, kind: str = "directory") -> None:
        before, _ = self.cpu_and_peak()
        wall, millis = self.load(file, feed, kind)
        cpu, peak = self.cpu_and_peak()
        row(name, wall, cpu - before, peak, *stages([millis]))


@contextmanager
def running(arguments: list, **options) -> Iterator[subprocess.Popen]:
    with subprocess.Popen([SLUICE, *arguments], text=True, **{"env": ENVIRONMENT} | options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def sandbox(inputs: Inputs, slices: int = 8) -> Iterator[Sandbox]:
    inputs.folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=inputs.folder) as folder:
        with running(["sandbox", folder, "--slices", str(slices), "--json"], stdout=subprocess.PIPE) as process:
            yield Sandbox(Path(folder), json.loads(process.stdout.readline()))


@contextmanager
def service(box: Sandbox, feeds: dict[str, str], heap: str = "") -> Iterator[tuple[Service, float]]:
    events, log = box.folder / "events.jsonl", box.folder / "service.log"
    events.write_text("")
    alert = f"file:{box.folder}?fileName={events.name}&fileExist=Append&appendChars=\\n"
    feeds = {name: settings + ", batch: { maxWait: 0s }, duplicates: allow" for name, settings in feeds.items()}
    config = box.configure(feeds, f"web: {{ port: 0 }}\nalerts: {{ bench: {{ to: '{alert}', events: [loaded, dead-lettered, blocked] }} }}")
    started = time.perf_counter()
    with open(log, "w") as output, running(["run", "--config", config], stderr=output, env=ENVIRONMENT | {"JAVA_OPTS": heap}) as process:
        while "is ready" not in log.read_text():
            if process.poll() is not None:
                sys.exit(log.read_text())
            time.sleep(0.01)
        yield Service(box, process, events), time.perf_counter() - started


def stages(loads: list[dict]) -> list[float]:
    return [sum(millis.get(stage, 0) for millis in loads) / 1000 for stage in STAGES]


def stage_header(*first: str) -> None:
    header(*first, "Wall s", "CPU s", "Peak MiB", *STAGE_TITLES)


def command(*arguments: object, heap: str = "") -> tuple[list, int, int]:
    """Runs a command that loads; gives its wall, CPU, memory and stage times, its loads and the files loaded."""
    started = time.perf_counter()
    child = subprocess.Popen([SLUICE, *map(str, arguments), "--json"], stdout=subprocess.PIPE, env=ENVIRONMENT | {"JAVA_OPTS": heap})
    output = child.stdout.read()
    _, status, usage = os.wait4(child.pid, 0)
    if os.waitstatus_to_exitcode(status) > 1:
        sys.exit(f"failed: {shlex.join(map(str, arguments))}")
    wall, loads = time.perf_counter() - started, json.loads(output)["loads"]
    loaded = sum(file["outcome"] == "loaded" for load in loads for file in load["files"])
    return [wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss // 1024, *stages([load["millis"] for load in loads])], len(loads), loaded


def load(inputs: Inputs, _runs: int) -> None:
    trips, notes = inputs.plain("trips.csv"), inputs.plain("notes.csv")
    upsert = ["--table", "notes", "--mode", "upsert", "--keys", "id"]
    cases = [
        ("296 rows, new table", [inputs.small(), "--table", "small"]),
        ("trips, new table", [trips, "--table", "trips"]),
        ("trips, existing table", [trips, "--table", "trips", "--again"]),
        ("trips, a resend", [trips, "--table", "trips"]),
        ("notes, upsert into a new table", [notes, *upsert]),
        ("notes, upsert of every row", [notes, *upsert]),
        ("notes, overwrite", [notes, "--table", "notes", "--mode", "overwrite"]),
    ]
    with sandbox(inputs) as box:
        stage_header("Load")
        for name, arguments in cases:
            row(name, *command("load", *arguments, "--config", box.config)[0])


def watch(inputs: Inputs, runs: int) -> None:
    trips, kinds = inputs.plain("trips.csv"), ("directory", "SFTP", "S3")
    with sandbox(inputs) as box:
        feeds = {f"{size}_{kind.lower()}": box.source(f"{size}_{kind.lower()}", kind) for kind in kinds for size in ("small", "trips")}
        with service(box, feeds) as (live, ready):
            stage_header("File and source")
            live.report("trips, directory, first load", trips, "trips_directory")
            for kind in kinds:
                live.report(f"trips, {kind}", trips, f"trips_{kind.lower()}", kind)
                live.load(inputs.small(), f"small_{kind.lower()}", kind)
                live.report(f"296 rows, {kind}", inputs.small(), f"small_{kind.lower()}", kind)
            turns = [(live.load(trips, "trips_directory")[1]["stage"] / 1000, peers.measure(ZSTD, str(trips), "zstd")[0]) for _ in range(runs)]
            warm, floor = map(statistics.median, zip(*turns))
    with sandbox(inputs, slices=128) as box, service(box, {"notes": box.source("notes", "directory")}) as (live, _):
        live.report("notes, 128 slices", inputs.plain("notes.csv"), "notes")
        live.report("notes ten times, 128 slices", inputs.repeated(inputs.plain("notes.csv"), 10), "notes")
    print(f"\nReady {ready:.2f} s after the command. Warm, trips is staged in {warm:.2f} s; `zstd -1 -T2` alone takes {floor:.2f} s.")


def many(inputs: Inputs, _runs: int) -> None:
    """Files of 20 KB in few rows, so that the sandbox's COPY does not take all day."""
    with open(inputs.plain("notes.csv"), "rb") as notes:
        words = notes.read(16 << 20).translate(None, bytes(set(range(256)) - set(b"abcdefghijklmnopqrstuvwxyz ")))
    with sandbox(inputs) as box:
        stage_header("Files", "Loaded", "COPYs", "Ms a file, less *")
        for count, bad in [(1000, 0), (1000, 100), (2000, 0), (20_000, 0), (200_000, 0)]:
            feed = f"many_{count}_{bad}"
            config = box.configure({feed: box.source(feed, "directory") + ", column: { id: { type: BIGINT } }"})
            for number in range(count):
                start = number * 20_000 % (len(words) - 20_000)
                mark = b"x" if number % 10 == 0 and number < bad * 10 else b""
                lines = (b"%s%d,%s\n" % (mark, number, words[at:at + 1000]) for at in range(start, start + 20_000, 1000))
                (box.folder / feed / f"{number}.csv").write_bytes(b"id,body\n" + b"".join(lines))
            times, copies, loaded = command("run", "--once", "--config", config, heap=SMALL_HEAP)
            own = times[0] - sum(times[3 + STAGES.index(stage)] for stage in ("upload", "copy", "commit"))
            row(f"{count}, {bad} bad", loaded, copies, own * 1000 / count, *times)
            shutil.rmtree(box.folder / feed)


def huge(inputs: Inputs, _runs: int) -> None:
    notes = inputs.plain("notes.csv")
    with sandbox(inputs) as box:
        with service(box, {"near": box.source("near", "directory"), "far": box.source("far", "SFTP")}, SMALL_HEAP) as (live, _):
            stage_header("With a 256 MB heap")
            live.report("1.1 GB over SFTP", inputs.repeated(notes, 7), "far", "SFTP")
            live.report("5.3 GB from a directory", inputs.repeated(notes, 32), "near")
