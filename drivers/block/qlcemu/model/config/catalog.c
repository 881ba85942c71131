// SPDX-License-Identifier: GPL-2.0
/*
 * The built-in drives, as data.
 *
 * A profile is a stack of parts: a die, a controller, the firmware of a family,
 * and what is peculiar to one size. Later parts override earlier ones, and what
 * no part names keeps the assumed value in settings.c. No size has a speed of
 * its own, so the differences between sizes are the model's predictions.
 *
 * A value is published, derived from published ones by arithmetic, fitted so
 * that the model meets figures from real drives, or assumed. The fitted ones that
 * tools/fidelity/parameters lists are rewritten by "scoreboard --refit" there.
 * Documentation/fidelity.rst has the figures and their sources.
 */
#include "catalog.h"

#define GB		1000000000ULL
#define MIB		((u64)SZ_1M)
#define GIB		((u64)SZ_1G)
#define SECTORS(n)	((n) * 512ULL)

/* 985 MB/s a lane, less the headers of 256-byte packets. */
#define PCIE3_X4_MBPS	3560
/* 1,969 MB/s a lane, less the headers of 256-byte packets, or of a server's 512-byte ones. */
#define PCIE4_X4_MBPS	7120
#define PCIE4_X4_SERVER_MBPS	7500
/* 600 MB/s, less framing and flow control. */
#define SATA3_MBPS	555

#define VALUE(from, field, v) \
	{ .value = v, .offset = offsetof(struct qlc_config, field), .origin = from }
#define PUBLISHED(field, v)	VALUE(QLC_PUBLISHED, field, v)
#define DERIVED(field, v)	VALUE(QLC_DERIVED, field, v)
#define FITTED(field, v)	VALUE(QLC_FITTED, field, v)
#define ASSUMED(field, v)	VALUE(QLC_ASSUMED, field, v)

/* Seen on the few drives that owners have measured closely, and taken to hold for all. */
static const struct qlc_profile_value any_drive[] = {
	ASSUMED(cache_read, 1),
	FITTED(nand_spread_pct, 14),
	FITTED(firmware_spread_pct, 41),
	FITTED(pause_ns, 3400000),
	FITTED(pause_every_ms, 1500),
	FITTED(whole_pages, 1),
	FITTED(map_journal, 1),
	ASSUMED(map_write_back, 1),
	ASSUMED(age_retries_pct, 50),
	ASSUMED(wear_retries_pct, 100),
	{}
};

/* Dies */

static const struct qlc_profile_value intel_qlc[] = {
	PUBLISHED(die_bytes, 128 * GIB),
	PUBLISHED(bits_per_cell, 4),
	PUBLISHED(planes, 4),
	PUBLISHED(page_bytes, SZ_16K),
	PUBLISHED(dense_cycles, 1000),
	ASSUMED(pages_per_block, 3072),
	FITTED(erase_ns, 16000000),
	/* Measured on the 96-layer die only. */
	ASSUMED(dense_read_spread_pct, 100),
	{}
};

/* The 96-layer die is taken to have the 64-layer die's bus and SLC mode. */
static const struct qlc_profile_value early_intel_qlc[] = {
	FITTED(channel_mbps, 648),
	FITTED(slc_read_ns, 35500),
	FITTED(slc_program_ns, 151000),
	FITTED(multiplane_read_ns, 42000),
	{}
};

static const struct qlc_profile_value qlc_64_layer[] = {
	FITTED(dense_read_ns, 104000),
	FITTED(dense_program_ns, 3270000),
	{}
};

static const struct qlc_profile_value qlc_96_layer[] = {
	PUBLISHED(dense_read_ns, 122000),
	PUBLISHED(dense_read_spread_pct, 100),
	PUBLISHED(dense_program_ns, 1860000),
	PUBLISHED(erase_ns, 6300000),
	{}
};

static const struct qlc_profile_value qlc_144_layer[] = {
	FITTED(channel_mbps, 917),
	FITTED(slc_read_ns, 30100),
	FITTED(slc_program_ns, 71400),
	FITTED(multiplane_read_ns, 25100),
	ASSUMED(dense_read_ns, 90000),
	FITTED(dense_program_ns, 1990000),
	ASSUMED(suspend_ns, 250000),
	{}
};

/* Taken to be laid out like the 144-layer die. */
static const struct qlc_profile_value qlc_192_layer[] = {
	ASSUMED(die_bytes, 128 * GIB),
	PUBLISHED(bits_per_cell, 4),
	ASSUMED(planes, 4),
	ASSUMED(pages_per_block, 3072),
	ASSUMED(channel_mbps, 1000),
	ASSUMED(multiplane_read_ns, 25000),
	FITTED(dense_read_ns, 89100),
	ASSUMED(dense_read_spread_pct, 100),
	FITTED(dense_program_ns, 2080000),
	ASSUMED(erase_ns, 10000000),
	ASSUMED(suspend_ns, 250000),
	/* The P5336's rated endurance, times its write amplification, over its NAND. */
	DERIVED(dense_cycles, 4000),
	{}
};

static const struct qlc_profile_value micron_176_layer[] = {
	ASSUMED(die_bytes, 128 * GIB),
	PUBLISHED(bits_per_cell, 4),
	ASSUMED(planes, 4),
	ASSUMED(pages_per_block, 2816),
	FITTED(channel_mbps, 1550),
	ASSUMED(independent_planes, 1),
	FITTED(slc_read_ns, 44200),
	ASSUMED(slc_program_ns, 150000),
	ASSUMED(multiplane_read_ns, 10000),
	ASSUMED(dense_read_ns, 100000),
	ASSUMED(dense_read_spread_pct, 30),
	FITTED(dense_program_ns, 2460000),
	ASSUMED(erase_ns, 10000000),
	{}
};

static const struct qlc_profile_value samsung_qlc[] = {
	PUBLISHED(die_bytes, 128 * GIB),
	PUBLISHED(bits_per_cell, 4),
	ASSUMED(planes, 2),
	ASSUMED(pages_per_block, 4096),
	ASSUMED(channel_mbps, 800),
	ASSUMED(slc_read_ns, 45000),
	ASSUMED(slc_program_ns, 250000),
	ASSUMED(dense_read_ns, 155000),
	ASSUMED(dense_read_spread_pct, 20),
	FITTED(dense_program_ns, 3240000),
	ASSUMED(erase_ns, 3500000),
	ASSUMED(suspend_ns, 300000),
	{}
};

/* The 870 QVO is rated to program as fast as the 860 QVO, and to read sooner. */
static const struct qlc_profile_value samsung_92_layer[] = {
	ASSUMED(slc_read_ns, 35000),
	ASSUMED(dense_read_ns, 110000),
	{}
};

static const struct qlc_profile_value tlc[] = {
	PUBLISHED(bits_per_cell, 3),
	ASSUMED(age_retries_pct, 20),
	ASSUMED(wear_retries_pct, 40),
	{}
};

static const struct qlc_profile_value samsung_tlc[] = {
	ASSUMED(die_bytes, 32 * GIB),
	ASSUMED(planes, 2),
	ASSUMED(pages_per_block, 768),
	ASSUMED(channel_mbps, 800),
	FITTED(slc_read_ns, 24700),
	ASSUMED(slc_program_ns, 200000),
	FITTED(dense_read_ns, 70000),
	ASSUMED(dense_read_spread_pct, 30),
	FITTED(dense_program_ns, 828000),
	ASSUMED(erase_ns, 3500000),
	ASSUMED(suspend_ns, 100000),
	ASSUMED(dense_cycles, 1500),
	{}
};

static const struct qlc_profile_value intel_tlc[] = {
	ASSUMED(die_bytes, 32 * GIB),
	ASSUMED(planes, 2),
	ASSUMED(pages_per_block, 1152),
	ASSUMED(channel_mbps, 533),
	ASSUMED(slc_read_ns, 40000),
	ASSUMED(slc_program_ns, 220000),
	ASSUMED(dense_read_ns, 70000),
	ASSUMED(dense_read_spread_pct, 50),
	ASSUMED(dense_program_ns, 1100000),
	ASSUMED(suspend_ns, 250000),
	ASSUMED(dense_cycles, 1500),
	{}
};

static const struct qlc_profile_value planar_tlc[] = {
	ASSUMED(die_bytes, 16 * GIB),
	ASSUMED(planes, 1),
	ASSUMED(pages_per_block, 768),
	ASSUMED(channel_mbps, 400),
	ASSUMED(slc_read_ns, 55000),
	ASSUMED(slc_program_ns, 500000),
	ASSUMED(dense_read_ns, 100000),
	ASSUMED(dense_read_spread_pct, 50),
	FITTED(dense_program_ns, 3490000),
	ASSUMED(erase_ns, 10000000),
	{}
};

/* Controllers */

/* What Silicon Motion's NVMe controllers are taken to share. */
static const struct qlc_profile_value sm226x[] = {
	DERIVED(link_mbps, PCIE3_X4_MBPS),
	FITTED(read_latency_ns, 4730),
	FITTED(write_latency_ns, 9050),
	FITTED(flush_ns, 222000),
	FITTED(flush_busy_pct, 52),
	FITTED(slc_give_back, QLC_GIVE_BACK_EVENLY),
	FITTED(gc_idle_valid_pct, 90),
	{}
};

static const struct qlc_profile_value sm2263[] = {
	PUBLISHED(channels, 4),
	FITTED(read_command_ns, 4540),
	FITTED(write_command_ns, 4430),
	FITTED(nand_latency_ns, 11400),
	ASSUMED(fua_command_ns, 4500),
	PUBLISHED(sleep_entry_us, 5000),
	PUBLISHED(sleep_exit_us, 9000),
	FITTED(read_rise_c, 38),
	FITTED(write_rise_c, 45),
	{}
};

static const struct qlc_profile_value sm2265[] = {
	ASSUMED(channels, 4),
	FITTED(read_mbps, 3010),
	FITTED(write_mbps, 2860),
	FITTED(read_command_ns, 3280),
	FITTED(write_command_ns, 2890),
	FITTED(nand_latency_ns, 1660),
	ASSUMED(fua_command_ns, 3200),
	PUBLISHED(sleep_entry_us, 3000),
	PUBLISHED(sleep_exit_us, 11999),
	{}
};

/* With no DRAM, a controller keeps a little of the map itself and more in the host. */
static const struct qlc_profile_value dramless[] = {
	DERIVED(link_mbps, PCIE4_X4_MBPS),
	PUBLISHED(channels, 4),
	ASSUMED(full_map_cache_bytes, SZ_1M),
	ASSUMED(host_buffer_ns, 1200),
	{}
};

static const struct qlc_profile_value sm2269xt[] = {
	FITTED(channel_mbps, 1280),
	FITTED(read_mbps, 4130),
	FITTED(write_mbps, 3560),
	FITTED(read_command_ns, 2560),
	FITTED(write_command_ns, 1790),
	ASSUMED(nand_latency_ns, 10000),
	FITTED(flush_ns, 169000),
	ASSUMED(fua_command_ns, 3200),
	ASSUMED(host_buffer_preferred_bytes, 64 * MIB),
	ASSUMED(host_buffer_min_bytes, 32 * MIB),
	PUBLISHED(sleep_entry_us, 3000),
	PUBLISHED(sleep_exit_us, 11999),
	{}
};

static const struct qlc_profile_value phison_e21t[] = {
	FITTED(read_mbps, 5000),
	FITTED(write_mbps, 4480),
	FITTED(read_command_ns, 1470),
	FITTED(write_command_ns, 1200),
	ASSUMED(read_latency_ns, 5000),
	ASSUMED(write_latency_ns, 8000),
	FITTED(nand_latency_ns, 9530),
	ASSUMED(flush_ns, 300000),
	ASSUMED(flush_busy_pct, 50),
	ASSUMED(fua_command_ns, 3200),
	/* An owner's sequential reads of 16 KiB and more were no faster than random ones. */
	FITTED(read_ahead_bytes, SZ_16K),
	/* As the 4 TB drive reports them, with the same firmware. */
	PUBLISHED(host_buffer_preferred_bytes, 32 * MIB),
	PUBLISHED(host_buffer_min_bytes, 32 * MIB),
	/* Its deepest state takes too long to leave, so Linux uses the one above. */
	PUBLISHED(sleep_entry_us, 5000),
	PUBLISHED(sleep_exit_us, 1900),
	/* One on each channel. */
	ASSUMED(active_dies, 4),
	{}
};

static const struct qlc_profile_value solidigm_d5[] = {
	ASSUMED(channels, 16),
	DERIVED(link_mbps, PCIE4_X4_SERVER_MBPS),
	FITTED(read_mbps, 7110),
	FITTED(read_command_ns, 995),
	ASSUMED(write_command_ns, 1500),
	ASSUMED(read_latency_ns, 3000),
	ASSUMED(write_latency_ns, 4000),
	ASSUMED(nand_latency_ns, 8000),
	ASSUMED(pause_ns, 0),
	ASSUMED(buffer_bytes, 12 * MIB),
	FITTED(active_dies, 109),
	PUBLISHED(power_loss_protection, 1),
	PUBLISHED(max_power_mw, 25000),
	{}
};

static const struct qlc_profile_value samsung_mjx[] = {
	ASSUMED(channels, 8),
	PUBLISHED(interface, QLC_INTERFACE_SATA),
	DERIVED(link_mbps, SATA3_MBPS),
	FITTED(write_mbps, 519),
	FITTED(read_command_ns, 10300),
	FITTED(write_command_ns, 11100),
	FITTED(read_latency_ns, 5090),
	FITTED(write_latency_ns, 2210),
	FITTED(nand_latency_ns, 54200),
	FITTED(flush_ns, 1240000),
	FITTED(flush_write_ns, 510000),
	ASSUMED(read_rise_c, 18),
	ASSUMED(write_rise_c, 24),
	{}
};

/* What the MJX's successor changes. */
static const struct qlc_profile_value samsung_mkx[] = {
	FITTED(write_mbps, 528),
	FITTED(read_command_ns, 10100),
	FITTED(nand_latency_ns, 22700),
	/* Past the cache, no size is rated above what 16 dies give. */
	FITTED(active_dies, 16),
	{}
};

static const struct qlc_profile_value samsung_polaris[] = {
	ASSUMED(channels, 8),
	DERIVED(link_mbps, PCIE3_X4_MBPS),
	FITTED(read_mbps, 3190),
	FITTED(write_mbps, 1880),
	FITTED(read_command_ns, 2650),
	FITTED(write_command_ns, 2930),
	ASSUMED(read_latency_ns, 5000),
	FITTED(write_latency_ns, 9760),
	FITTED(nand_latency_ns, 27600),
	FITTED(flush_ns, 629000),
	ASSUMED(flush_busy_pct, 100),
	FITTED(fua_command_ns, 1230000),
	ASSUMED(max_power_mw, 5400),
	{}
};

/* The SM2258 of the 540s and its successor in the 545s. */
static const struct qlc_profile_value sm225x[] = {
	ASSUMED(channels, 4),
	PUBLISHED(interface, QLC_INTERFACE_SATA),
	DERIVED(link_mbps, SATA3_MBPS),
	FITTED(write_mbps, 503),
	ASSUMED(read_command_ns, 13000),
	FITTED(write_command_ns, 13100),
	ASSUMED(read_latency_ns, 5000),
	ASSUMED(write_latency_ns, 3000),
	ASSUMED(nand_latency_ns, 30000),
	FITTED(flush_ns, 423000),
	ASSUMED(read_rise_c, 18),
	ASSUMED(write_rise_c, 24),
	{}
};

/* Firmware */

static const struct qlc_profile_value intel_firmware[] = {
	PUBLISHED(full_map_cache_bytes, SZ_256M),
	PUBLISHED(max_transfer_bytes, SZ_128K),
	PUBLISHED(nvme_minor, 3),
	PUBLISHED(warning_c, 77),
	PUBLISHED(critical_c, 80),
	ASSUMED(slc_shrink_from_pct, 25),
	PUBLISHED(slc_shrink_to_pct, 75),
	ASSUMED(fold_idle_ms, 5000),
	{}
};

static const struct qlc_profile_value firmware_660p[] = {
	/* With the P1's dies and controller, it is rated a fifth slower on four dies. */
	FITTED(cache_read, 0),
	PUBLISHED(trim_mode, QLC_TRIM_BLOCKING),
	PUBLISHED(full_idle_gc_bytes, 0),
	DERIVED(trim_us_per_gib, 190000),
	FITTED(trim_slice_bytes, SZ_512M),
	FITTED(read_mbps, 1780),
	FITTED(write_mbps, 1880),
	{}
};

static const struct qlc_profile_value firmware_665p[] = {
	/* As on the 660p. */
	ASSUMED(sleep_entry_us, 5000),
	ASSUMED(sleep_exit_us, 9000),
	PUBLISHED(slc_shrink_from_pct, 50),
	/* Chosen inside the published gain on the 660p, of up to 13.6 %. */
	FITTED(read_mbps, 2000),
	FITTED(write_mbps, 2000),
	FITTED(write_command_ns, 4020),
	{}
};

static const struct qlc_profile_value firmware_670p[] = {
	PUBLISHED(max_transfer_bytes, SZ_256K),
	PUBLISHED(nvme_minor, 4),
	ASSUMED(slc_shrink_to_pct, 85),
	{}
};

static const struct qlc_profile_value firmware_p41plus[] = {
	PUBLISHED(max_transfer_bytes, SZ_512K),
	PUBLISHED(nvme_minor, 4),
	PUBLISHED(warning_c, 77),
	PUBLISHED(critical_c, 80),
	ASSUMED(slc_shrink_from_pct, 25),
	ASSUMED(slc_shrink_to_pct, 85),
	/* Data stays in SLC to be read: a review won no cache back in four idle minutes. */
	ASSUMED(fold_idle_ms, 300000),
	{}
};

/* All free space is cache. Once that is full, each write waits for a third more to fold. */
static const struct qlc_profile_value firmware_p3plus[] = {
	PUBLISHED(max_transfer_bytes, SZ_256K),
	PUBLISHED(nvme_minor, 4),
	PUBLISHED(warning_c, 85),
	PUBLISHED(critical_c, 95),
	PUBLISHED(max_power_mw, 6000),
	DERIVED(slc_shrink_from_pct, 0),
	DERIVED(slc_shrink_to_pct, 100),
	ASSUMED(slc_give_back, QLC_GIVE_BACK_EVENLY),
	ASSUMED(gc_idle_valid_pct, 90),
	ASSUMED(trim_us_per_gib, 30000),
	{}
};

/* The limits of transfer and temperature are those that a D5-P5430 reports. */
static const struct qlc_profile_value firmware_p5336[] = {
	PUBLISHED(unit_bytes, SZ_16K),
	ASSUMED(atomic_bytes, SZ_16K),
	ASSUMED(max_transfer_bytes, SZ_128K),
	/* The real drive reports NVMe 2.0. */
	ASSUMED(nvme_minor, 4),
	ASSUMED(warning_c, 70),
	ASSUMED(critical_c, 80),
	ASSUMED(gc_own_stream, 1),
	ASSUMED(trim_mode, QLC_TRIM_BACKGROUND),
	ASSUMED(trim_us_per_gib, 2000),
	{}
};

static const struct qlc_profile_value firmware_p1[] = {
	PUBLISHED(sleep_entry_us, 6000),
	PUBLISHED(sleep_exit_us, 8000),
	PUBLISHED(full_map_cache_bytes, 0),
	FITTED(read_mbps, 1950),
	FITTED(write_mbps, 1800),
	FITTED(write_command_ns, 4080),
	{}
};

static const struct qlc_profile_value samsung_firmware[] = {
	ASSUMED(slc_when_full, QLC_FULL_BYPASS),
	/* The dynamic cache stays whole for about as long as free blocks allow. */
	ASSUMED(slc_shrink_from_pct, 83),
	ASSUMED(slc_shrink_to_pct, 97),
	ASSUMED(fold_idle_ms, 1000),
	ASSUMED(full_idle_gc_bytes, 4 * GIB),
	ASSUMED(trim_us_per_gib, 30000),
	{}
};

static const struct qlc_profile_value intel_sata_firmware[] = {
	FITTED(full_gc_batch_bytes, GIB),
	FITTED(full_idle_gc_bytes, 5 * GIB),
	ASSUMED(trim_mode, QLC_TRIM_BACKGROUND),
	{}
};

/* Sizes */

static const struct qlc_profile_value intel_512g[] = {
	PUBLISHED(dies, 4),
	PUBLISHED(full_capacity_bytes, SECTORS(1000215216)),
	PUBLISHED(full_slc_static_bytes, 6 * GB),
	PUBLISHED(full_slc_dynamic_max_bytes, 70 * GB),
	PUBLISHED(max_power_mw, 3500),
	{}
};

static const struct qlc_profile_value intel_1t[] = {
	PUBLISHED(dies, 8),
	PUBLISHED(full_capacity_bytes, SECTORS(2000409264)),
	PUBLISHED(full_slc_static_bytes, 12 * GB),
	PUBLISHED(full_slc_dynamic_max_bytes, 128 * GB),
	PUBLISHED(max_power_mw, 4000),
	{}
};

static const struct qlc_profile_value intel_2t[] = {
	PUBLISHED(dies, 16),
	PUBLISHED(full_capacity_bytes, SECTORS(4000797360)),
	PUBLISHED(full_slc_static_bytes, 24 * GB),
	PUBLISHED(full_slc_dynamic_max_bytes, 256 * GB),
	PUBLISHED(max_power_mw, 5500),
	{}
};

/* What belongs to one drive alone. */
#define OWN(...)	((const struct qlc_profile_value[]){ __VA_ARGS__, {} })

const struct qlc_profile qlc_catalog[] = {
	{ "660p-512g", { any_drive, intel_qlc, early_intel_qlc, qlc_64_layer, sm226x, sm2263,
			 intel_firmware, firmware_660p, intel_512g,
			 OWN(PUBLISHED(rated_tbw, 100)) } },
	{ "660p-1t", { any_drive, intel_qlc, early_intel_qlc, qlc_64_layer, sm226x, sm2263,
		       intel_firmware, firmware_660p, intel_1t,
		       OWN(PUBLISHED(rated_tbw, 200)) } },
	{ "660p-2t", { any_drive, intel_qlc, early_intel_qlc, qlc_64_layer, sm226x, sm2263,
		       intel_firmware, firmware_660p, intel_2t,
		       OWN(PUBLISHED(rated_tbw, 400)) } },

	{ "665p-1t", { any_drive, intel_qlc, early_intel_qlc, qlc_96_layer, sm226x, sm2263,
		       intel_firmware, firmware_665p, intel_1t,
		       OWN(PUBLISHED(rated_tbw, 300)) } },
	{ "665p-2t", { any_drive, intel_qlc, early_intel_qlc, qlc_96_layer, sm226x, sm2263,
		       intel_firmware, firmware_665p, intel_2t,
		       OWN(PUBLISHED(rated_tbw, 600)) } },

	{ "670p-512g", { any_drive, intel_qlc, qlc_144_layer, sm226x, sm2265, intel_firmware,
			 firmware_670p, intel_512g,
			 OWN(ASSUMED(full_slc_static_bytes, 6 * GB),
			     ASSUMED(full_slc_dynamic_max_bytes, 64 * GB),
			     PUBLISHED(rated_tbw, 185)) } },
	{ "670p-1t", { any_drive, intel_qlc, qlc_144_layer, sm226x, sm2265, intel_firmware,
		       firmware_670p, intel_1t,
		       OWN(ASSUMED(full_slc_static_bytes, 12 * GB),
			   ASSUMED(full_slc_dynamic_max_bytes, 128 * GB),
			   PUBLISHED(rated_tbw, 370)) } },
	{ "670p-2t", { any_drive, intel_qlc, qlc_144_layer, sm226x, sm2265, intel_firmware,
		       firmware_670p, intel_2t,
		       OWN(PUBLISHED(rated_tbw, 740)) } },

	{ "p41plus-1t", { any_drive, intel_qlc, qlc_144_layer, sm226x, dramless, sm2269xt,
			  firmware_p41plus, intel_1t,
			  OWN(ASSUMED(full_slc_static_bytes, 12 * GB),
			      ASSUMED(full_slc_dynamic_max_bytes, 128 * GB),
			      PUBLISHED(rated_tbw, 400)) } },
	{ "p41plus-2t", { any_drive, intel_qlc, qlc_144_layer, sm226x, dramless, sm2269xt,
			  firmware_p41plus, intel_2t,
			  OWN(ASSUMED(full_slc_static_bytes, 24 * GB),
			      ASSUMED(full_slc_dynamic_max_bytes, 256 * GB),
			      PUBLISHED(rated_tbw, 800)) } },

	{ "p5336-61t", { any_drive, qlc_192_layer, solidigm_d5, firmware_p5336,
			 OWN(ASSUMED(dies, 512),
			     DERIVED(full_capacity_bytes, SECTORS(120023306928)),
			     PUBLISHED(rated_tbw, 65200)) } },

	{ "p1-500g", { any_drive, intel_qlc, early_intel_qlc, qlc_64_layer, sm226x, sm2263,
		       firmware_p1,
		       OWN(PUBLISHED(dies, 4),
			   DERIVED(full_capacity_bytes, SECTORS(976773168)),
			   ASSUMED(full_slc_static_bytes, 5 * GB),
			   DERIVED(full_slc_dynamic_max_bytes, 65 * GB),
			   ASSUMED(rated_tbw, 100)) } },
	{ "p1-1t", { any_drive, intel_qlc, early_intel_qlc, qlc_64_layer, sm226x, sm2263,
		     firmware_p1,
		     OWN(PUBLISHED(dies, 8),
			 DERIVED(full_capacity_bytes, SECTORS(1953525168)),
			 ASSUMED(full_slc_static_bytes, 12 * GB),
			 DERIVED(full_slc_dynamic_max_bytes, 128 * GB),
			 ASSUMED(rated_tbw, 200)) } },

	{ "p3plus-2t", { any_drive, micron_176_layer, dramless, phison_e21t, firmware_p3plus,
			 OWN(ASSUMED(dies, 16),
			     PUBLISHED(full_capacity_bytes, SECTORS(3907029168)),
			     ASSUMED(full_slc_static_bytes, 6 * GB),
			     DERIVED(full_slc_dynamic_max_bytes, 500 * GB),
			     PUBLISHED(rated_tbw, 440)) } },

	{ "860qvo-1t", { any_drive, samsung_qlc, samsung_mjx, samsung_firmware,
			 OWN(PUBLISHED(dies, 8),
			     DERIVED(full_capacity_bytes, SECTORS(1953525168)),
			     PUBLISHED(full_slc_static_bytes, 6 * GB),
			     PUBLISHED(full_slc_dynamic_max_bytes, 36 * GB),
			     PUBLISHED(rated_tbw, 360)) } },
	{ "860qvo-2t", { any_drive, samsung_qlc, samsung_mjx, samsung_firmware,
			 OWN(PUBLISHED(dies, 16),
			     DERIVED(full_capacity_bytes, SECTORS(3907029168)),
			     PUBLISHED(full_slc_static_bytes, 6 * GB),
			     PUBLISHED(full_slc_dynamic_max_bytes, 72 * GB),
			     PUBLISHED(rated_tbw, 720)) } },

	{ "870qvo-1t", { any_drive, samsung_qlc, samsung_92_layer, samsung_mjx, samsung_mkx,
			 samsung_firmware,
			 OWN(DERIVED(dies, 8),
			     DERIVED(full_capacity_bytes, SECTORS(1953525168)),
			     ASSUMED(full_slc_static_bytes, 6 * GB),
			     ASSUMED(full_slc_dynamic_max_bytes, 36 * GB),
			     PUBLISHED(rated_tbw, 360)) } },
	{ "870qvo-4t", { any_drive, samsung_qlc, samsung_92_layer, samsung_mjx, samsung_mkx,
			 samsung_firmware,
			 OWN(DERIVED(dies, 32),
			     DERIVED(full_capacity_bytes, SECTORS(7814037168)),
			     PUBLISHED(full_slc_static_bytes, 6 * GB),
			     PUBLISHED(full_slc_dynamic_max_bytes, 72 * GB),
			     PUBLISHED(rated_tbw, 1440)) } },

	{ "960evo-500g", { any_drive, tlc, samsung_tlc, samsung_polaris, samsung_firmware,
			   OWN(ASSUMED(dies, 16),
			       DERIVED(full_capacity_bytes, SECTORS(976773168)),
			       ASSUMED(full_slc_static_bytes, 4 * GB),
			       ASSUMED(full_slc_dynamic_max_bytes, 18 * GB),
			       PUBLISHED(rated_tbw, 200)) } },
	{ "545s-512g", { any_drive, tlc, intel_tlc, sm225x, intel_sata_firmware,
			 OWN(ASSUMED(dies, 16),
			     DERIVED(full_capacity_bytes, SECTORS(1000215216)),
			     ASSUMED(full_slc_static_bytes, 4 * GB),
			     ASSUMED(slc_when_full, QLC_FULL_BYPASS),
			     PUBLISHED(trim_mode, QLC_TRIM_BACKGROUND),
			     ASSUMED(trim_us_per_gib, 600000),
			     ASSUMED(trim_slice_bytes, 2 * GIB),
			     FITTED(trim_commit_us, 100000),
			     ASSUMED(rated_tbw, 288)) } },
	{ "540s-480g", { any_drive, tlc, planar_tlc, sm225x, intel_sata_firmware,
			 OWN(ASSUMED(dies, 32),
			     DERIVED(full_capacity_bytes, SECTORS(937703088)),
			     ASSUMED(full_slc_static_bytes, 6 * GB),
			     ASSUMED(trim_us_per_gib, 80000),
			     ASSUMED(trim_slice_bytes, 4 * GIB),
			     FITTED(trim_commit_us, 500000)) } },
};

const unsigned int qlc_catalog_size = ARRAY_SIZE(qlc_catalog);
