/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The counters, each a total since the drive was made. Include this with
 * QLC_COUNTER(name, help) defined. Sysfs and the tools learn them from here.
 */
QLC_COUNTER(host_read_bytes, "read by the host")
QLC_COUNTER(host_write_bytes, "written by the host")
QLC_COUNTER(read_commands, "read commands")
QLC_COUNTER(write_commands, "write commands")
QLC_COUNTER(partial_writes, "write commands that covered a unit of the map only in part")
QLC_COUNTER(flush_commands, "flush commands")
QLC_COUNTER(nand_write_bytes, "programmed to NAND in either cell mode, with padding")
QLC_COUNTER(slc_write_bytes, "the part of nand_write_bytes that was programmed in SLC mode")
QLC_COUNTER(slc_read_bytes, "the part of host_read_bytes that came from the SLC cache")
QLC_COUNTER(fold_bytes, "moved from the SLC cache to dense cells")
QLC_COUNTER(gc_bytes, "moved by garbage collection")
QLC_COUNTER(cache_fills, "times that the SLC cache ran full, having been at most half full")
QLC_COUNTER(trim_bytes, "named by discards")
QLC_COUNTER(trim_mapped_bytes, "unmapped by discards and write-zeroes")
QLC_COUNTER(trim_commands, "discard commands")
QLC_COUNTER(unmapped_read_bytes, "read from unwritten space, which costs no NAND time")
QLC_COUNTER(map_misses, "pages of the map that had to be read from NAND")
QLC_COUNTER(read_retries, "further times that old or worn pages had to be sensed")
QLC_COUNTER(busy_ns, "time with at least one command outstanding")
