"""The commands that need no warehouse, each timed as a whole process."""

import shlex
import statistics
import subprocess
import sys
from pathlib import Path

import peers
from inputs import Inputs

SLUICE = str(Path(__file__).resolve().parent.parent / "bin" / "sluice")
PREPARE = f"{shlex.quote(SLUICE)} prepare {{in}} --out {{out}} --slices 8 --codec {{codec}}"
CLOSE_PEERS = ("arrow", "duckdb", "polars", "floor")

Case = tuple[str, Path, str]  # A name, an input and a command.


def build() -> None:
    subprocess.run([SLUICE, "prepare", "--help"], stdout=subprocess.DEVNULL, check=True)


def header(*names: str) -> None:
    row(*names)
    row(*["---"] * len(names))


def row(*cells: object) -> None:
    print("| " + " | ".join(f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in cells) + " |", flush=True)


def medians(cases: list[Case], codec: str, runs: int) -> dict[str, list[float]]:
    """Wall and CPU seconds, peak MiB and output MiB of each case. They take turns, so drift hits all alike."""
    results = [{name: peers.measure(command, str(file), codec) for name, file, command in cases} for _ in range(runs)]
    return {name: [statistics.median(column) for column in zip(*(run[name] for run in results))] for name in results[0]}


def finishes(case: Case) -> bool:
    """DuckDB's parallel reader gives up on some seeds of notes."""
    name, file, command = case
    try:
        peers.measure(command, str(file), "zstd")
    except SystemExit:
        print(f"{name} fails on {file}, and is left out.", file=sys.stderr)
        return False
    return True


def beside_peers(inputs: Inputs, runs: int) -> None:
    header("Input", "Sluice s", "Fastest peer", "Its s", "Times as fast", "Size ratio", "Sluice MiB", "Its MiB", "Compressor alone s")
    cases = [(name, scale, "zstd") for scale in (1, 3) for name in ("trips.csv", "wide.csv", "notes.csv", "events.jsonl")]
    for name, scale, codec in [*cases, ("trips.csv", 1, "gzip")]:
        file = inputs.plain(name, scale)
        # On JSON, DuckDB only passes lines through; with gzip, pyarrow takes over a minute.
        wanted = CLOSE_PEERS if codec == "zstd" and name.endswith(".csv") else ("polars", "floor")
        rivals = [(peer, file, command) for peer, command in peers.contenders(str(file), codec).items() if peer in wanted]
        times = medians([*filter(finishes, rivals), ("sluice", file, PREPARE)], codec, runs)
        own, floor = times.pop("sluice"), times.pop("floor")
        peer, best = min(times.items(), key=lambda entry: entry[1][0])
        row(f"{file.stem}, scale {scale}, {codec}", own[0], peer, best[0], best[0] / own[0], own[3] / best[3], round(own[2]), round(best[2]), floor[0])


def prepare(inputs: Inputs, runs: int) -> None:
    trips = inputs.plain("trips.csv")
    tenth = inputs.plain("trips.csv", 0.1)
    upsert = " --mode upsert --keys id"
    table(runs, [
        ("trips, 296 rows", inputs.small(), PREPARE),
        ("trips, a tenth", tenth, PREPARE),
        ("trips", trips, PREPARE),
        ("trips, ten times", inputs.repeated(trips, 10), PREPARE),
        ("trips, on one core", trips, "taskset -c 0 " + PREPARE),
        ("trips, to gzip", trips, PREPARE.replace("{codec}", "gzip")),
        ("trips with CRLF", inputs.crlf(), PREPARE),
        ("trips with semicolons, decimal commas and CRLF", inputs.european(), PREPARE + " --set values.decimalComma=true"),
        ("trips with day-first dates", inputs.day_first(), PREPARE + " --set 'values.dateFormat=dd/MM/yyyy HH:mm:ss'"),
        ("trips with added columns", trips, PREPARE + " --set add.sourceFile=file --set add.sourceLine=line"),
        ("notes", inputs.plain("notes.csv"), PREPARE),
        ("notes, to upsert", inputs.plain("notes.csv"), PREPARE + upsert),
        ("events, JSON Lines", inputs.plain("events.jsonl"), PREPARE),
        ("events, a JSON array", inputs.json_array(), PREPARE),
        ("trips, Parquet", inputs.parquet(), PREPARE),
        ("`gzip -d` alone", inputs.packed(trips, "gz"), "gzip -dc {in}"),
        *[(f"trips, {kind}", inputs.packed(trips, kind), PREPARE) for kind in ("gz", "zst", "zip", "tar")],
        *[(f"trips, a tenth, {kind}", inputs.packed(tenth, kind), PREPARE) for kind in ("bz2", "xz")],
    ])


def check(inputs: Inputs, runs: int) -> None:
    command = f"{shlex.quote(SLUICE)} check {{in}}"
    table(runs, [
        ("trips, 296 rows", inputs.small(), command),
        ("events, 100 rows", inputs.plain("events.jsonl", 0.0001), command),
        ("trips", inputs.plain("trips.csv"), command),
    ])


def manifests(inputs: Inputs, runs: int) -> None:
    command = f"{shlex.quote(SLUICE)} manifests s3://bucket/data/ --listing {{in}} --batches 8 --out {{out}} 2>/dev/null"
    table(runs, [("a million objects of skewed sizes", inputs.listing(1_000_000), command)])


def table(runs: int, cases: list[Case]) -> None:
    header("Input", "MiB", "Wall s", "CPU s", "Peak MiB")
    times = medians(cases, "zstd", runs)
    for name, file, _ in cases:
        wall, cpu, peak, _ = times[name]
        row(name, round(file.stat().st_size / 2**20), wall, cpu, round(peak))
