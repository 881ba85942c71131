/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The description of a drive, and the one table through which module options,
 * sysfs, profile files and the simulator read and change it.
 */
#ifndef QLC_SETTINGS_H
#define QLC_SETTINGS_H

#include "error.h"

/* A value still to be chosen; spelt "auto". */
#define QLC_AUTO		U64_MAX
/* Until it is resolved, "2%" is held as QLC_SHARE plus 20,000 millionths. */
#define QLC_SHARE		BIT_ULL(63)
#define QLC_SHARE_WHOLE		1000000

#define QLC_MAX_DRIVES		64
#define QLC_MAX_DIES		1024
#define QLC_MAX_CHANNELS	32
#define QLC_MAX_PLANES		8
#define QLC_NAME_SIZE		32
/* The longest list of settings, and the longest printed value, with the NUL. */
#define QLC_LIST_SIZE		4096
#define QLC_VALUE_SIZE		32

enum qlc_data { QLC_DATA_RAM, QLC_DATA_NONE };
enum qlc_loss { QLC_LOSS_UNTRACKED, QLC_LOSS_NONE, QLC_LOSS_MODEL, QLC_LOSS_RANDOM, QLC_LOSS_ALL };
enum qlc_naming { QLC_NAMING_QLC, QLC_NAMING_NVME };
enum qlc_trim_mode { QLC_TRIM_BLOCKING, QLC_TRIM_BACKGROUND, QLC_TRIM_FREE };
enum qlc_when_full { QLC_FULL_FOLD, QLC_FULL_BYPASS };
enum qlc_give_back { QLC_GIVE_BACK_BY_FILL, QLC_GIVE_BACK_EVENLY };
enum qlc_interface { QLC_INTERFACE_NVME, QLC_INTERFACE_SATA };
enum qlc_fold_order { QLC_FOLD_STOP, QLC_FOLD_START };
enum qlc_precondition_order {
	QLC_PRECONDITION_STOP,
	QLC_PRECONDITION_SEQUENTIAL,
	QLC_PRECONDITION_RANDOM,
	QLC_PRECONDITION_CACHE,
};

/* settings.c has each field's key, range and meaning. */
struct qlc_config {
	char profile[QLC_NAME_SIZE];
	char name[QLC_NAME_SIZE];

	/* How the drive is emulated. */
	u64 id;
	u64 scale;
	u64 ballast_pct;
	u64 data;
	u64 memory_limit_bytes;
	u64 slowdown;
	u64 realtime;
	u64 naming;
	u64 queues;
	u64 poll_queues;
	u64 queue_depth;
	u64 sector_bytes;
	u64 seed;
	u64 outage_loss;
	u64 outage_seed;
	u64 outage_limit_bytes;
	u64 spread;
	u64 identity;

	/* Orders: they start or stop work and describe nothing. */
	u64 fold;
	u64 precondition;

	/* Sizes of the scaled drive. */
	u64 slc_static_bytes;
	u64 slc_dynamic_max_bytes;

	/* The profile, at full size. */
	u64 full_capacity_bytes;
	u64 full_slc_static_bytes;
	u64 full_slc_dynamic_max_bytes;
	u64 full_map_cache_bytes;
	u64 full_idle_gc_bytes;
	u64 full_gc_batch_bytes;

	u64 dies;
	u64 die_bytes;
	u64 bits_per_cell;
	u64 planes;
	u64 independent_planes;
	u64 active_dies;
	u64 page_bytes;
	u64 pages_per_block;
	u64 channels;
	u64 channel_mbps;
	u64 slc_read_ns;
	u64 slc_program_ns;
	u64 dense_read_ns;
	u64 dense_read_spread_pct;
	u64 dense_program_ns;
	u64 multiplane_read_ns;
	u64 erase_ns;
	u64 suspend_ns;
	u64 nand_spread_pct;
	u64 slc_cycles;
	u64 dense_cycles;

	u64 interface;
	u64 link_mbps;
	u64 read_mbps;
	u64 write_mbps;
	u64 read_command_ns;
	u64 write_command_ns;
	u64 fua_command_ns;
	u64 read_latency_ns;
	u64 nand_latency_ns;
	u64 write_latency_ns;
	u64 flush_ns;
	u64 flush_write_ns;
	u64 flush_busy_pct;
	u64 firmware_spread_pct;
	u64 pause_ns;
	u64 pause_every_ms;
	u64 whole_pages;
	u64 cache_read;
	u64 power_loss_protection;
	u64 atomic_bytes;
	u64 apst;
	u64 sleep_entry_us;
	u64 sleep_exit_us;
	u64 max_transfer_bytes;
	u64 read_ahead_bytes;
	u64 nvme_minor;

	u64 unit_bytes;
	u64 map_journal;
	u64 map_write_back;
	u64 host_buffer_preferred_bytes;
	u64 host_buffer_min_bytes;
	u64 host_buffer_ns;
	u64 host_lends_bytes;

	u64 buffer_bytes;
	u64 buffer_linger_ms;
	u64 write_cache;

	u64 slc_shrink_from_pct;
	u64 slc_shrink_to_pct;
	u64 slc_when_full;
	u64 slc_give_back;
	u64 fold_idle_ms;
	u64 gc_idle_ms;
	u64 gc_idle_valid_pct;
	u64 gc_own_stream;

	u64 trim_mode;
	u64 trim_us_per_gib;
	u64 trim_us_per_command;
	u64 trim_slice_bytes;
	u64 trim_share_pct;
	u64 trim_commit_us;

	u64 ambient_c;
	u64 idle_rise_c;
	u64 read_rise_c;
	u64 write_rise_c;
	u64 thermal_lag_s;
	u64 warning_c;
	u64 critical_c;

	u64 age_retries_pct;
	u64 wear_retries_pct;

	u64 rated_tbw;
	u64 max_power_mw;
};

enum qlc_setting_type {
	QLC_NUMBER,
	QLC_SIZE,	/* bytes, as qlc_parse_size() reads them */
	QLC_CHOICE,	/* an index into @choices */
	QLC_TEXT,	/* a char[QLC_NAME_SIZE] */
};

#define QLC_SET_LIVE	BIT(0)	/* may change on a running drive */
#define QLC_SET_AUTO	BIT(1)	/* accepts "auto" */
#define QLC_SET_PROFILE	BIT(2)	/* describes the drive, not its emulation */
#define QLC_SET_ORDER	BIT(3)	/* writing it starts or stops work */
#define QLC_SET_SHARE	BIT(4)	/* accepts a percentage of the capacity */

struct qlc_setting {
	const char *key;
	const char *help;
	const char *const *choices;
	u64 min;
	u64 max;
	u64 fallback;
	u16 offset;
	u8 type;
	u8 flags;
};

extern const struct qlc_setting qlc_settings[];
extern const unsigned int qlc_nr_settings;

static inline u64 *qlc_setting_field(const struct qlc_setting *setting,
				     const struct qlc_config *cfg)
{
	return (u64 *)((char *)cfg + setting->offset);
}

static inline bool qlc_is_share(u64 value)
{
	return value >= QLC_SHARE && value != QLC_AUTO;
}

/* Keys and choices match in any case; space around a value is ignored. */
const struct qlc_setting *qlc_setting_find(const char *key);
int qlc_setting_parse(const struct qlc_setting *setting, struct qlc_config *cfg,
		      const char *value, struct qlc_error *err);
int qlc_setting_print(const struct qlc_setting *setting, const struct qlc_config *cfg,
		      char *buf, size_t size);

/*
 * To build a configuration: init, then set or parse, then resolve. Each returns
 * 0, or -EINVAL or -ERANGE with @err filled in. Work on a copy, since a refused
 * list may be half applied.
 *
 * Setting "profile" replaces every QLC_SET_PROFILE value, so qlc_config_parse()
 * applies it first wherever it stands in the "key=value,..." list.
 */
void qlc_config_init(struct qlc_config *cfg);
int qlc_config_set(struct qlc_config *cfg, const char *key, const char *value,
		   struct qlc_error *err);
int qlc_config_parse(struct qlc_config *cfg, const char *list, struct qlc_error *err);

#endif
