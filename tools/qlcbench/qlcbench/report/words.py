# SPDX-License-Identifier: GPL-2.0
"""The page's prose."""

UNITS = {"us": "\u00b5s", "x": "\u00d7", "C": "\u00b0C"}

WORKLOADS = {
    "write": ("A large sequential write", "One file, written through the page cache and synced."),
    "copy": ("Copying a tree", "cp -r of a tree of mixed files, without reflinks."),
    "archive": ("Archiving it", "tar reads the tree and writes one file."),
    "unpack": ("Unpacking it", "tar reads that file and writes the tree again."),
    "fsync": ("A database's commits", "A growing log, synced after every 8 KiB, beside a table "
              "that is rewritten at random. Latencies are those of the log."),
    "delete-discard": ("Deleting, with -o discard", "Large files are deleted under a reader of "
                       "random 4 KiB blocks. Throughput and latencies are the reader's."),
    "delete-fstrim": ("Deleting, then fstrim", "The same, mounted with nodiscard."),
    "delete-notrim": ("Deleting, with no TRIM", "The same again. The drive is never told, so its "
                      "dynamic cache does not grow back."),
    "burst": ("Bursts", "Four files, written with direct I/O, with rests between them. The rests "
              "are left out of the figures and of the timeline."),
    "sqlite": ("SQLite", "One writer, in WAL mode with synchronous=FULL. A transaction updates a "
               "random row and appends to a history."),
    "rocksdb": ("RocksDB", "db_bench's overwrite, with one writer that syncs its batches."),
    "postgres": ("PostgreSQL", "pgbench's TPC-B-like script, with four clients."),
    "job": ("Your fio job", "Its files are laid out first, and its ramp is run first, untimed."),
    "command": ("Your command", "Throughput counts the bytes that its processes wrote to files."),
    "cliff": ("The write cliff", "Sequential 128 KiB writes run at SLC speed until the cache is "
              "full, and then at the speed of folding. A fuller drive has less cache."),
    "recovery": ("Recovery while idle", "The cache is overrun, the drive idles, and a second "
                 "burst shows how much it has folded away."),
    "iometer": ("The Iometer set", "Short tests on a span that was written and folded. The "
                "vendor rates reads from the cache, so only its write ratings are marked."),
    "degradation": ("Degradation and TRIM", "Two hours of random writes, or in the quick form "
                    "minutes before and after filling the drive; then 30 seconds more after 15 "
                    "idle minutes, and again after a TRIM."),
    "trim": ("The TRIM stall", "Random reads, one at a time, while 32 GiB are trimmed."),
    "crystal": ("CrystalDiskMark's pattern", "Reading what was just written finds it in SLC. "
                "After a fold it comes from where most data is."),
    "threads": ("Threads, and a harsh mix", "Random 4 KiB by threads and depth; then 512-byte "
                "reads and writes over 100 GB."),
    "corners": ("Four corners", "Latency as the offered rate rises to 120 % of the peak, on 1 % "
                "of the drive."),
    "temperature": ("Temperature", "Sequential reads and then writes, at depth 4."),
}

GLOSSARY = {
    "Scale": "Capacity, caches and workloads are this many times smaller than life. Speeds and "
             "rests are not.",
    "Spread": "Under a median, the range of its repeats. That of a time or a rate also allows for "
              "5 ms either way, and that of a p99 runs from the 98th to the 99.5th percentile. "
              "Two figures differ only if they are further apart than both spreads, and than 5 %.",
    "Slowdown": "The drive ran this many times slower so that the host could keep up. It is "
                "divided out of every figure, which makes the host's CPU look as much faster.",
    "Requests' time": "The time of all requests, split by what each was spent on or waiting for.",
    "p99, Longest": "The latency of the application's calls. A reader that waits out a stall "
                    "makes one slow call, which only the longest shows.",
    "Few samples": "A p99 of under 1,000 samples, which a few calls can move a long way.",
    "Drive p99": "The latency of the requests that reached the drive, queueing included.",
    "Stalled": "The drive's busy time, times the share of the requests' time that went on "
               "folding, GC, TRIM and heat.",
    "FS WA": "Bytes that the filesystem sent to the drive, for each that the application wrote.",
    "Drive WA": "Bytes programmed to NAND, for each that the drive received, once the cache has "
                "been folded. Going through the cache makes that 2.",
    "Partial writes": "The share of the drive's writes that began or ended inside a unit of its "
                      "map, which it then has to read and write whole.",
    "Life": "What the application could write in this way before the full-size drive's NAND wears "
            "out. It rests on assumed erase cycles, and is not the vendor's warranty.",
    "Published": "The letter is the source's key in qlcemu's fidelity.rst. Many parameters were "
                 "fitted to these figures, so agreement shows only that the run was sound.",
}

GUESTS = {"timed": "instruction-counted guest", "emulated": "guest on an emulated CPU",
          "virtual": "virtual machine", "none": "bare metal"}


def workload(name: str) -> tuple[str, str]:
    return WORKLOADS.get(name, (name, ""))
