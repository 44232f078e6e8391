"""The benchmark's files, each made when it is first asked for."""

import multiprocessing
import random
import re
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

PACKERS = {"gz": "gzip -c", "zst": "zstd -qc", "bz2": "bzip2 -c", "xz": "xz -1 -c", "tar": "tar -cf -"}


class Inputs:
    def __init__(self, folder: Path, seed: int) -> None:
        self.folder = folder / f"seed-{seed}"
        self.seed = seed

    def plain(self, name: str, scale: float = 1) -> Path:
        """One of the files of make_inputs.py, such as trips.csv."""
        file = self.folder / f"scale-{scale:g}" / name
        if not file.exists():
            maker = Path(__file__).with_name("make_inputs.py")
            options = ["--seed", str(self.seed), "--scale", str(scale)]
            subprocess.run([sys.executable, maker, file.parent, file.stem, *options], check=True)
        return file

    def small(self) -> Path:
        return self.plain("trips.csv", 0.0001)

    def packed(self, file: Path, extension: str) -> Path:
        def pack(target: Path) -> None:
            if extension == "zip":
                subprocess.run([sys.executable, "-m", "zipfile", "-c", target, file], check=True)
                return
            with open(target, "wb") as out:
                subprocess.run([*PACKERS[extension].split(), file.name], cwd=file.parent, stdout=out, check=True)

        return derived(file.with_name(f"{file.name}.{extension}"), pack)

    def parquet(self) -> Path:
        trips = self.plain("trips.csv")

        def convert(target: Path) -> None:
            import pyarrow.csv
            import pyarrow.parquet

            pyarrow.parquet.write_table(pyarrow.csv.read_csv(trips), target, row_group_size=250_000)

        return derived(trips.with_suffix(".parquet"), convert)

    def json_array(self) -> Path:
        lines = self.plain("events.jsonl")
        return edited(lines, "events.json", lambda text: b"[" + text.rstrip().replace(b"\n", b",\n") + b"]")

    def european(self) -> Path:
        """Semicolons, decimal commas and CRLF."""
        marks = bytes.maketrans(b",.", b";,")
        return edited(self.plain("trips.csv"), "european.csv", lambda text: text.translate(marks).replace(b"\n", b"\r\n"))

    def crlf(self) -> Path:
        return edited(self.plain("trips.csv"), "crlf.csv", lambda text: text.replace(b"\n", b"\r\n"))

    def day_first(self) -> Path:
        date = re.compile(rb"(\d{4})-(\d\d)-(\d\d)")
        return edited(self.plain("trips.csv"), "day-first.csv", lambda text: date.sub(rb"\3/\2/\1", text))

    def listing(self, objects: int) -> Path:
        def write(target: Path) -> None:
            sizes = random.Random(self.seed)
            target.write_text("".join(f"s3://bucket/data/{n}.csv.gz,{1 + int(sizes.lognormvariate(15, 2))}\n" for n in range(objects)))

        self.folder.mkdir(parents=True, exist_ok=True)
        return derived(self.folder / f"listing-{objects}.csv", write)

    def repeated(self, file: Path, times: int) -> Path:
        def repeat(target: Path) -> None:
            header, rows = file.read_bytes().split(b"\n", 1)
            with open(target, "wb") as out:
                out.write(header + b"\n")
                for _ in range(times):
                    out.write(rows)

        return derived(file.with_name(f"{file.stem}-x{times}.csv"), repeat)


def edited(file: Path, name: str, edit: Callable[[bytes], bytes]) -> Path:
    return derived(file.with_name(name), lambda target: target.write_bytes(edit(file.read_bytes())))


def derived(file: Path, make: Callable[[Path], object]) -> Path:
    if not file.exists():
        unfinished = file.with_name(f"unfinished-{file.name}")
        # Linux counts this process's peak memory into that of each command that it starts.
        maker = multiprocessing.get_context("fork").Process(target=make, args=(unfinished,))
        maker.start()
        maker.join()
        if maker.exitcode:
            sys.exit(f"could not make {file}")
        unfinished.rename(file)
    return file
