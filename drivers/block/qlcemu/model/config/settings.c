// SPDX-License-Identifier: GPL-2.0
/*
 * Every setting, declared once. A key is also the setting's path in sysfs.
 *
 * The ranges keep all of the model's arithmetic inside its types; what only a
 * combination of values can get wrong is checked in geometry.c. A profile's
 * setting takes its fallback, an assumed value, when the profile is silent.
 */
#include "settings.h"

#define LIVE		QLC_SET_LIVE
#define AUTO		QLC_SET_AUTO
#define PROFILE		QLC_SET_PROFILE
#define TUNABLE		(QLC_SET_PROFILE | QLC_SET_LIVE)
#define SHARE		QLC_SET_SHARE
#define ORDER		(QLC_SET_ORDER | QLC_SET_LIVE)

#define TIB		(1024ULL * SZ_1G)
#define MAX_BYTES	(256 * TIB)
#define DAY_MS		(24 * 3600 * 1000)
#define MAX_MBPS	100000
#define MAX_STEP_NS	100000000

#define SETTING(_type, _key, field, _flags, _help, ...) {			\
	.type = _type, .key = _key, .flags = _flags, .help = _help,		\
	.offset = offsetof(struct qlc_config, field), __VA_ARGS__ }
#define NUMBER(key, field, flags, lo, hi, def, help)				\
	SETTING(QLC_NUMBER, key, field, flags, help, .min = lo, .max = hi, .fallback = def)
#define SIZE(key, field, flags, lo, hi, def, help)				\
	SETTING(QLC_SIZE, key, field, flags, help, .min = lo, .max = hi, .fallback = def)
#define CHOICE(key, field, flags, names, help)					\
	SETTING(QLC_CHOICE, key, field, flags, help, .choices = names)
#define TEXT(key, field, help)							\
	SETTING(QLC_TEXT, key, field, 0, help)

/* In the order of their enums; the first is the fallback. */
static const char *const data_names[] = { "ram", "none", NULL };
static const char *const naming_names[] = { "qlc", "nvme", NULL };
static const char *const loss_names[] = { "untracked", "none", "model", "random", "all", NULL };
static const char *const trim_names[] = { "blocking", "background", "free", NULL };
static const char *const when_full_names[] = { "fold", "bypass", NULL };
static const char *const give_back_names[] = { "by_fill", "evenly", NULL };
static const char *const interface_names[] = { "nvme", "sata", NULL };
static const char *const fold_names[] = { "stop", "start", NULL };
static const char *const precondition_names[] = {
	"stop", "sequential", "random", "cache", NULL
};

const struct qlc_setting qlc_settings[] = {
	TEXT("profile", profile, "built-in profile to start from"),
	TEXT("name", name, "what the drive calls itself"),
	NUMBER("id", id, AUTO, 0, QLC_MAX_DRIVES - 1, QLC_AUTO,
	       "number in the drive's node names"),
	NUMBER("scale", scale, AUTO, 1, 262144, QLC_AUTO,
	       "divisor of capacity, cache sizes and block size"),
	NUMBER("ballast", ballast_pct, 0, 0, 99, 0,
	       "percent of the drive filled with cold data outside the namespace"),
	CHOICE("data", data, 0, data_names, "whether the payload is kept"),
	SIZE("memory_limit", memory_limit_bytes, AUTO, SZ_1M, 64 * TIB, QLC_AUTO,
	     "most memory that the drive may hold"),
	NUMBER("slowdown", slowdown, LIVE, 1, 1000, 1, "factor that stretches model time"),
	NUMBER("realtime", realtime, LIVE, 0, 1, 1, "whether requests wait for their deadlines"),
	CHOICE("naming", naming, 0, naming_names, "style of the node names"),
	NUMBER("queues", queues, AUTO, 1, 256, QLC_AUTO, "hardware queues"),
	NUMBER("poll_queues", poll_queues, 0, 0, 256, 1, "further hardware queues for polled I/O"),
	NUMBER("queue_depth", queue_depth, 0, 4, 1024, 256, "requests in each hardware queue"),
	SIZE("sector_bytes", sector_bytes, 0, 512, SZ_4K, 512, "logical block size, 512 or 4096"),
	NUMBER("seed", seed, 0, 0, U32_MAX, 1, "seed of random preconditioning and of the spread"),
	NUMBER("spread", spread, LIVE, 0, 1, 1,
	       "whether times vary and firmware pauses; with 0 every time is its mean"),
	NUMBER("identity", identity, AUTO, 0, U32_MAX, QLC_AUTO,
	       "number from which the serial number and UUIDs are made"),
	CHOICE("precondition", precondition, ORDER, precondition_names,
	       "bring the FTL to the state of a used drive"),
	NUMBER("write_cache", write_cache, LIVE, 0, 1, 1,
	       "whether a write completes once it is buffered"),
	CHOICE("outage/loss", outage_loss, LIVE, loss_names,
	       "what a power cut loses of the changes that are not yet durable"),
	NUMBER("outage/seed", outage_seed, LIVE, 0, U32_MAX, 1, "seed of a random loss"),
	SIZE("outage/limit_bytes", outage_limit_bytes, LIVE, 0, TIB, SZ_64M,
	     "memory for the data that a power cut could bring back"),

	SIZE("full_size/capacity_bytes", full_capacity_bytes, PROFILE, SZ_1M, MAX_BYTES, 0,
	     "capacity before scaling"),
	SIZE("full_size/slc_static_bytes", full_slc_static_bytes, PROFILE, 0, MAX_BYTES, 0,
	     "static SLC cache before scaling"),
	SIZE("full_size/slc_dynamic_max_bytes", full_slc_dynamic_max_bytes, PROFILE, 0, MAX_BYTES,
	     0, "dynamic SLC cache of an empty drive before scaling"),
	SIZE("full_size/map_cache_bytes", full_map_cache_bytes, PROFILE, 0, 8ULL * SZ_1G, 0,
	     "the drive's own memory for the map before scaling; 0 if the whole map fits"),
	SIZE("full_size/idle_gc_bytes", full_idle_gc_bytes, PROFILE, 0, TIB, 0,
	     "space that GC frees while idle, beyond the cache's, before scaling"),
	SIZE("full_size/gc_batch_bytes", full_gc_batch_bytes, PROFILE, 0, TIB, 0,
	     "space that GC goes on to free once a write has started it, before scaling"),

	NUMBER("nand/dies", dies, PROFILE, 1, QLC_MAX_DIES, 4, "dies in the drive"),
	SIZE("nand/die_bytes", die_bytes, PROFILE, SZ_1M, 8 * TIB, 128ULL * SZ_1G,
	     "capacity of a die"),
	NUMBER("nand/bits_per_cell", bits_per_cell, PROFILE, 2, 4, 4,
	       "bits in a cell in dense mode: 4 for QLC, 3 for TLC"),
	NUMBER("nand/planes", planes, PROFILE, 1, QLC_MAX_PLANES, 4, "planes in a die"),
	NUMBER("nand/independent_planes", independent_planes, PROFILE, 0, 1, 0,
	       "whether the planes of a die serve different reads at once"),
	NUMBER("nand/active_dies", active_dies, TUNABLE, 0, QLC_MAX_DIES, 0,
	       "dies that the power budget lets write dense cells at once; 0 for all"),
	SIZE("nand/page_bytes", page_bytes, PROFILE, SZ_4K, SZ_32K, SZ_16K,
	     "size of a page, a power of two"),
	NUMBER("nand/pages_per_block", pages_per_block, PROFILE, 4, 65536, 3072,
	       "pages in a block in dense mode"),
	NUMBER("nand/channels", channels, PROFILE, 1, QLC_MAX_CHANNELS, 4,
	       "channels that the dies share"),
	NUMBER("nand/channel_mbps", channel_mbps, TUNABLE, 10, MAX_MBPS, 667,
	       "rate of a channel, in MB/s"),
	NUMBER("nand/slc_read_ns", slc_read_ns, TUNABLE, 1, MAX_STEP_NS, 38000,
	       "time to sense an SLC page"),
	NUMBER("nand/slc_program_ns", slc_program_ns, TUNABLE, 1, MAX_STEP_NS, 170000,
	       "time to program an SLC page in every plane"),
	NUMBER("nand/dense_read_ns", dense_read_ns, TUNABLE, 1, MAX_STEP_NS, 100000,
	       "mean time to sense a dense page"),
	NUMBER("nand/dense_read_spread_pct", dense_read_spread_pct, TUNABLE, 0, 100, 0,
	       "how much page types differ: 0 not at all, 100 as with a plain Gray code"),
	NUMBER("nand/dense_program_ns", dense_program_ns, TUNABLE, 1, MAX_STEP_NS, 2000000,
	       "mean time to program a dense page in every plane"),
	NUMBER("nand/multiplane_read_ns", multiplane_read_ns, TUNABLE, 0, MAX_STEP_NS, 0,
	       "extra time to sense every plane instead of one"),
	NUMBER("nand/erase_ns", erase_ns, TUNABLE, 0, MAX_STEP_NS, 6300000,
	       "time to erase a block"),
	NUMBER("nand/suspend_ns", suspend_ns, TUNABLE, 0, MAX_STEP_NS, 0,
	       "time a program runs on before it yields to a read; 0 if it never does"),
	NUMBER("nand/spread_pct", nand_spread_pct, TUNABLE, 0, 100, 0,
	       "share of the time to sense or program that is random"),
	NUMBER("nand/slc_cycles", slc_cycles, PROFILE, 1, 1000000, 30000,
	       "erases that a block lasts in SLC mode"),
	NUMBER("nand/dense_cycles", dense_cycles, PROFILE, 1, 1000000, 1000,
	       "erases that a block lasts in dense mode"),

	CHOICE("controller/interface", interface, PROFILE, interface_names,
	       "with sata, flushes and discards run alone, and Linux is offered no FUA"),
	NUMBER("controller/link_mbps", link_mbps, TUNABLE, 1, MAX_MBPS, 3560,
	       "payload rate of the host link, in MB/s"),
	NUMBER("controller/read_mbps", read_mbps, TUNABLE, 1, MAX_MBPS, MAX_MBPS,
	       "rate of the data path when reading, in MB/s"),
	NUMBER("controller/write_mbps", write_mbps, TUNABLE, 1, MAX_MBPS, MAX_MBPS,
	       "rate of the data path when writing, in MB/s"),
	NUMBER("controller/read_command_ns", read_command_ns, TUNABLE, 1, MAX_STEP_NS, 4500,
	       "time that a read occupies the controller"),
	NUMBER("controller/write_command_ns", write_command_ns, TUNABLE, 1, MAX_STEP_NS, 4500,
	       "time that a write or flush occupies the controller"),
	NUMBER("controller/fua_command_ns", fua_command_ns, TUNABLE, 0, MAX_STEP_NS, 0,
	       "further time that a FUA write occupies the controller"),
	NUMBER("controller/read_latency_ns", read_latency_ns, TUNABLE, 0, MAX_STEP_NS, 14000,
	       "further latency of a read, which overlaps other commands"),
	NUMBER("controller/nand_latency_ns", nand_latency_ns, TUNABLE, 0, MAX_STEP_NS, 0,
	       "further latency of a read that has to go to NAND"),
	NUMBER("controller/write_latency_ns", write_latency_ns, TUNABLE, 0, MAX_STEP_NS, 12000,
	       "further latency of a write, which overlaps other commands"),
	NUMBER("controller/flush_ns", flush_ns, TUNABLE, 0, MAX_STEP_NS, 0,
	       "latency of a flush or FUA write beyond programming the data"),
	NUMBER("controller/flush_write_ns", flush_write_ns, TUNABLE, 0, MAX_STEP_NS, 0,
	       "further latency of a flush for each write since the last, up to 16"),
	NUMBER("controller/flush_busy_pct", flush_busy_pct, TUNABLE, 0, 100, 0,
	       "share of that latency in which the controller starts no other command"),
	NUMBER("controller/spread_pct", firmware_spread_pct, TUNABLE, 0, 100, 0,
	       "share of the latencies and of flush_ns that is random"),
	NUMBER("controller/pause_ns", pause_ns, TUNABLE, 0, MAX_STEP_NS, 0,
	       "length of a pause for housekeeping; 0 for none"),
	NUMBER("controller/pause_every_ms", pause_every_ms, TUNABLE, 200, DAY_MS, 1000,
	       "mean time between those pauses"),
	NUMBER("controller/whole_pages", whole_pages, PROFILE, 0, 1, 0,
	       "whether a read of over 4 KiB moves all of each page that it touches"),
	NUMBER("controller/cache_read", cache_read, PROFILE, 0, 1, 0,
	       "whether, reading ahead, a die senses while its last data crosses the channel"),
	NUMBER("controller/power_loss_protection", power_loss_protection, PROFILE, 0, 1, 0,
	       "whether the write buffer survives a power cut, so that flushes are free"),
	SIZE("controller/atomic_bytes", atomic_bytes, PROFILE, 0, SZ_64K, 0,
	     "largest aligned write that is promised not to tear; 0 for one sector"),
	NUMBER("controller/apst", apst, LIVE, 0, 1, 0,
	       "whether an idle drive sleeps as Linux would have it, and takes time to wake"),
	NUMBER("controller/sleep_entry_us", sleep_entry_us, TUNABLE, 0, 1000000, 0,
	       "time to enter the deepest power state"),
	NUMBER("controller/sleep_exit_us", sleep_exit_us, TUNABLE, 0, 1000000, 0,
	       "time to leave the deepest power state"),
	SIZE("controller/max_transfer_bytes", max_transfer_bytes, PROFILE, SZ_8K, SZ_1M, SZ_128K,
	     "largest read or write, a power of two"),
	SIZE("controller/read_ahead_bytes", read_ahead_bytes, PROFILE, 0, SZ_1M, SZ_512K,
	     "how far the drive reads ahead of a sequential reader"),
	NUMBER("controller/nvme_minor", nvme_minor, PROFILE, 3, 4, 3,
	       "minor number of the NVMe 1.x version reported"),
	NUMBER("controller/max_power_mw", max_power_mw, PROFILE, 0, 65535, 4000,
	       "power rating reported; it has no effect"),

	SIZE("map/unit_bytes", unit_bytes, PROFILE, SZ_4K, SZ_64K, SZ_4K,
	     "data that one entry of the map covers, a power of two"),
	NUMBER("map/journal", map_journal, PROFILE, 0, 1, 0,
	       "whether the map's journal lies among the data, and shifts it against the pages"),
	NUMBER("map/write_back", map_write_back, PROFILE, 0, 1, 0,
	       "whether a changed map page costs a program when it leaves DRAM"),
	SIZE("map/host_buffer_preferred_bytes", host_buffer_preferred_bytes, PROFILE, 0, SZ_256M, 0,
	     "host memory that the drive asks for, to hold more of its map"),
	SIZE("map/host_buffer_min_bytes", host_buffer_min_bytes, PROFILE, 0, SZ_256M, 0,
	     "least host memory that the drive makes use of"),
	NUMBER("map/host_buffer_ns", host_buffer_ns, TUNABLE, 0, MAX_STEP_NS, 0,
	       "time to fetch an entry of the map from host memory"),
	SIZE("map/host_lends_bytes", host_lends_bytes, LIVE, 0, TIB, SZ_128M,
	     "most memory that the host lends; none is really taken"),

	SIZE("buffer/size_bytes", buffer_bytes, PROFILE, SZ_4K, SZ_64M, SZ_2M,
	     "size of the write buffer"),
	NUMBER("buffer/linger_ms", buffer_linger_ms, PROFILE, 0, DAY_MS, 100,
	       "time that a part-filled program unit waits for more data"),

	SIZE("slc/static_bytes", slc_static_bytes, LIVE | AUTO | SHARE, 0, MAX_BYTES, QLC_AUTO,
	     "static SLC cache of the scaled drive"),
	SIZE("slc/dynamic_max_bytes", slc_dynamic_max_bytes, LIVE | AUTO | SHARE, 0, MAX_BYTES,
	     QLC_AUTO, "dynamic SLC cache of the scaled drive when empty"),
	NUMBER("slc/shrink_from_pct", slc_shrink_from_pct, PROFILE, 0, 99, 25,
	       "fill at which the dynamic cache starts to shrink"),
	NUMBER("slc/shrink_to_pct", slc_shrink_to_pct, PROFILE, 1, 100, 75,
	       "fill at which the dynamic cache is gone"),
	CHOICE("slc/when_full", slc_when_full, PROFILE, when_full_names,
	       "whether writes wait for folding or go round a full cache"),
	CHOICE("slc/give_back", slc_give_back, PROFILE, give_back_names,
	       "how a full dynamic cache shrinks while writes go on"),
	NUMBER("slc/fold_idle_ms", fold_idle_ms, TUNABLE, 0, DAY_MS, 5000,
	       "idle time before folding starts; 0 for never"),
	CHOICE("slc/fold", fold, ORDER, fold_names, "empty the SLC cache"),

	NUMBER("gc/idle_ms", gc_idle_ms, TUNABLE, 0, DAY_MS, 5000,
	       "idle time before idle GC starts; 0 for never"),
	NUMBER("gc/idle_valid_pct", gc_idle_valid_pct, PROFILE, 0, 100, 100,
	       "most valid data that a block may hold for an idle drive to collect it"),
	NUMBER("gc/own_stream", gc_own_stream, PROFILE, 0, 1, 0,
	       "whether GC writes to a block of its own, apart from newer data"),

	CHOICE("trim/mode", trim_mode, TUNABLE, trim_names,
	       "how a discard treats other commands"),
	NUMBER("trim/us_per_gib", trim_us_per_gib, TUNABLE, 0, 60000000, 190000,
	       "time to discard a mapped GiB"),
	NUMBER("trim/us_per_command", trim_us_per_command, TUNABLE, 0, 1000000, 200,
	       "time that any discard takes"),
	SIZE("trim/slice_bytes", trim_slice_bytes, PROFILE, SZ_1M, 64ULL * SZ_1G, SZ_512M,
	     "mapped data discarded in one slice"),
	NUMBER("trim/share_pct", trim_share_pct, PROFILE, 0, 100, 10,
	       "share of the controller that a background discard takes"),
	NUMBER("trim/commit_us", trim_commit_us, PROFILE, 0, 10000000, 0,
	       "time that the controller stops after each full slice"),

	NUMBER("thermal/ambient_c", ambient_c, LIVE, 0, 100, 25, "air temperature"),
	NUMBER("thermal/idle_rise_c", idle_rise_c, PROFILE, 0, 100, 8,
	       "rise above ambient when idle"),
	NUMBER("thermal/read_rise_c", read_rise_c, PROFILE, 0, 100, 38,
	       "rise above ambient with every die reading"),
	NUMBER("thermal/write_rise_c", write_rise_c, PROFILE, 0, 100, 45,
	       "rise above ambient with every die programming"),
	NUMBER("thermal/lag_s", thermal_lag_s, PROFILE, 10, 300, 60, "thermal time constant"),
	NUMBER("thermal/warning_c", warning_c, PROFILE, 1, 200, 77,
	       "temperature at which throttling starts"),
	NUMBER("thermal/critical_c", critical_c, PROFILE, 2, 200, 80,
	       "temperature at which throttling is strongest"),

	NUMBER("media/age_retries_pct", age_retries_pct, TUNABLE, 0, 10000, 0,
	       "retries in 100 reads of unworn dense cells, for each year of the data's age"),
	NUMBER("media/wear_retries_pct", wear_retries_pct, TUNABLE, 0, 10000, 0,
	       "retries in 100 reads of fresh data from dense cells at the end of their life"),

	NUMBER("wear/rated_tbw", rated_tbw, PROFILE, 0, 1000000, 0,
	       "rated endurance in TB written, before scaling; 0 if unknown"),
};

const unsigned int qlc_nr_settings = ARRAY_SIZE(qlc_settings);
