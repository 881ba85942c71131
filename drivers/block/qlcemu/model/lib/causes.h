/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The causes of delay. Include this with QLC_CAUSE(ID, name, help) defined. Sysfs,
 * the tracepoint and the tools all learn the causes from here. A help completes
 * the words "time went on".
 */
QLC_CAUSE(LINK, link, "the link to the host")
QLC_CAUSE(CONTROLLER, controller, "the controller's work on commands")
QLC_CAUSE(MAP_MISS, map_miss, "map pages that were not in the drive's memory")
QLC_CAUSE(NAND, nand, "reading NAND")
QLC_CAUSE(BUFFER, buffer, "programming the SLC cache")
QLC_CAUSE(FOLD, fold, "folding")
QLC_CAUSE(GC, gc, "garbage collection")
QLC_CAUSE(TRIM, trim, "discards")
QLC_CAUSE(THERMAL, thermal, "thermal throttling")
QLC_CAUSE(DIRECT, direct, "programming QLC or TLC directly")
QLC_CAUSE(FLUSH, flush, "committing flushes and FUA writes")
QLC_CAUSE(PAUSE, pause, "firmware's housekeeping")
QLC_CAUSE(WAKE, wake, "waking from a low-power state")
QLC_CAUSE(RETRY, retry, "read retries of old or worn cells")
