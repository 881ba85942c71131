# SPDX-License-Identifier: GPL-2.0
"""Which settings a fit may move, and which requests each acts on."""

READ, WRITE, BOTH = ("read",), ("write",), ("read", "write")

# For a user's drive: the requests, and the bounds that any SSD keeps to.
TUNABLES = {
    "nand/channel_mbps": (BOTH, 200, 3600),
    "nand/slc_read_ns": (READ, 10_000, 100_000),
    "nand/slc_program_ns": (WRITE, 40_000, 800_000),
    "nand/multiplane_read_ns": (READ, 1_000, 200_000),
    "nand/dense_read_ns": (READ, 30_000, 400_000),
    "nand/dense_program_ns": (WRITE, 300_000, 20_000_000),
    "nand/erase_ns": (WRITE, 1_000_000, 40_000_000),
    "nand/active_dies": (WRITE, 1, 1024),
    "nand/spread_pct": (BOTH, 2, 100),
    "controller/read_mbps": (READ, 100, 16_000),
    "controller/write_mbps": (WRITE, 100, 16_000),
    "controller/read_command_ns": (READ, 300, 50_000),
    "controller/write_command_ns": (WRITE, 300, 50_000),
    "controller/read_latency_ns": (READ, 500, 200_000),
    "controller/write_latency_ns": (WRITE, 500, 200_000),
    "controller/nand_latency_ns": (READ, 500, 200_000),
    "controller/flush_ns": (WRITE, 5_000, 20_000_000),
    "controller/flush_write_ns": (WRITE, 1_000, 5_000_000),
    "controller/fua_command_ns": (WRITE, 300, 5_000_000),
    "controller/spread_pct": (BOTH, 2, 100),
    "map/host_buffer_ns": (READ, 300, 50_000),
}


def ways_of(key: str) -> tuple[str, ...]:
    return TUNABLES[key][0] if key in TUNABLES else BOTH
