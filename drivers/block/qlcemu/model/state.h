/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The model's state, one structure for each mechanism. Only the model and its
 * tests include this.
 */
#ifndef QLC_STATE_H
#define QLC_STATE_H

#include "table.h"
#include "timeline.h"

/*
 * An address says where a logical unit is: 0 for nowhere, a NAND unit plus one,
 * or a buffer slot plus QLC_BUFFER_ADDRESS.
 */
#define QLC_BUFFER_ADDRESS	0xf0000000U
/* A buffer slot whose unit was discarded. */
#define QLC_HOLE		U32_MAX
#define QLC_MAX_PROGRAM_UNITS	64
#define QLC_MAX_BITS		4
#define QLC_READ_AHEAD_PIECES	32

enum qlc_mode { QLC_SLC, QLC_DENSE, QLC_NR_MODES };

/* Where host data may go now, or the work that must come first. */
enum qlc_plan { QLC_PLAN_SLC = QLC_SLC, QLC_PLAN_DENSE = QLC_DENSE, QLC_PLAN_FOLD, QLC_PLAN_GC };

struct qlc_cmd_queue {
	struct qlc_cmd *head;
	struct qlc_cmd *tail;
};

enum qlc_block_state { QLC_BLOCK_FREE, QLC_BLOCK_OPEN, QLC_BLOCK_CLOSED };

struct qlc_block {
	struct list_head link;	/* in the free list, or in its stream's */
	u64 first_slot;		/* the buffer's head when it was opened */
	u32 first_unit;
	u32 first_position;	/* in its stream */
	u32 written;
	u32 valid;
	u32 erases;
	u8 state;
	u8 mode;
};

/* All that is written in one cell mode. */
struct qlc_stream {
	struct list_head blocks;	/* oldest first */
	struct qlc_block *open;
	u32 nr_blocks;
	u32 block_units;
	u32 position;			/* decides the die and plane of the next unit */
	u32 written;			/* in the blocks that it holds */
	u64 erases;
};

struct qlc_map {
	struct qlc_table address;	/* of each logical unit */
	struct qlc_table owner;		/* of each NAND unit: logical unit plus one */
	u32 mapped_units;
};

struct qlc_map_cache {
	unsigned long *resident;	/* NULL when the whole map fits */
	u32 *ring;			/* pages plus one, in order of arrival */
	u32 oldest;
};

/* The pages of one program unit: those wanted, or those that a die has sensed. */
struct qlc_pages {
	u32 id;
	u32 planes;
};

struct qlc_die {
	u64 busy_until_ns;
	u64 step_end_ns;
	u64 read_end_ns;
	u64 erases_done;
	struct qlc_timeline *channel;
	struct qlc_pages sensed;
	enum qlc_cause cause;		/* of the last step */
};

/* One bounded piece of work for a die, other than a host read. */
struct qlc_step {
	enum qlc_cause cause;
	enum qlc_mode mode;		/* of the program */
	u64 ready_ns;
	u64 sense_ns;
	u32 read_units;
	u32 program_units;
};

/* How a read got through its die. */
struct qlc_read {
	enum qlc_cause blocker;
	u64 blocked_until_ns;
	u64 rest_ns;			/* imposed by throttling */
	u64 end_ns;
};

struct qlc_piece {
	struct qlc_read read;
	u32 end_unit;
};

/* The stream so far, and a ring of the pieces fetched from @next_unit on. */
struct qlc_read_ahead {
	u32 start_unit;
	u32 next_unit;
	u32 first;
	u32 count;
	struct qlc_piece piece[QLC_READ_AHEAD_PIECES];
};

struct qlc_nand {
	struct qlc_die *next;		/* the first to finish its step */
	u64 erases;			/* superblock erases that every die owes or has done */
	u64 quiet_ns;			/* when the last step of all ends */
	u64 recent_ns[QLC_NR_CAUSES];	/* step time, decaying */
	u32 unit_transfer_ns;
	u32 plane_ns;
	u32 dense_read_ns[QLC_MAX_BITS];
	struct qlc_die die[QLC_MAX_DIES];
	struct qlc_timeline channel[QLC_MAX_CHANNELS];
};

struct qlc_host {
	u64 controller_until_ns;
	u64 busy_until_ns;		/* the latest deadline */
	u32 outstanding;		/* started, and without a deadline */
	u32 sector_time[2];		/* to read and to write, in 1/256 ns */
	struct qlc_timeline path;
};

struct qlc_buffer {
	u32 *unit;
	u64 *time_ns;			/* when a taken slot is filled, or a drained one free */
	u64 head;			/* counts slots drained */
	u64 tail;			/* counts slots taken */
	u32 head_slot;
	u64 flush_until;
	u64 durable_ns;			/* when all that was drained is in NAND */
	struct qlc_cmd_queue waiting;	/* for slots */
	struct qlc_cmd_queue flushing;
};

/* Empties a victim block into the dense stream. */
struct qlc_mover {
	struct qlc_block *victim;
	u32 cursor;
	u32 moved_units;		/* of this victim */
	u32 gathered_units;		/* moved, and not yet charged as a program */
	struct qlc_pages sensed;
};

struct qlc_slc {
	u32 latched_units;
	bool in_burst;
	u32 credit;
};

struct qlc_fold {
	bool forced;
	bool idle_stopped;
	bool excess;			/* the cache holds more than its size */
	u64 until_slot;
	u32 start_units;		/* in the cache when this fold began */
	u32 later_units;		/* written to it since */
};

struct qlc_gc {
	u32 credit;
	bool exhausted;			/* no block has had garbage since the last command */
};

struct qlc_trim {
	struct qlc_cmd_queue queue;
	struct qlc_cmd_queue held;	/* other commands, until the slice ends */
	bool started;			/* the first in the queue */
	bool blocking;
	u32 cursor;
	u32 end;
	u64 unmapped_units;
	u64 next_ns;
	u64 busy_until_ns;
	u64 slice_spent_ns;
};

struct qlc_thermal {
	u64 next_tick_ns;
	u64 read_ns;			/* die time in this tick */
	u64 program_ns;
	s32 temperature_mc;
	u32 throttle_pct;
	u64 throttle_events;
	u64 warning_s;
	u64 critical_s;
};

struct qlc_age {
	u64 done_units;
	u64 total_units;		/* 0 when not running */
	u64 random;
};

enum qlc_event {
	QLC_EVENT_SERVE,	/* a command that waited for the buffer */
	QLC_EVENT_RELEASE,	/* a command that a discard held */
	QLC_EVENT_TRIM,
	QLC_EVENT_DIE,
	QLC_EVENT_ARRIVAL,
};

struct qlc_model {
	u64 clock_ns;			/* of the last step or command */
	u64 seen_ns;			/* the latest time passed in */
	u64 next_ns;
	enum qlc_event next_event;
	struct qlc_cmd *submitting;
	struct qlc_cmd_queue backlog;	/* arrived ahead of the clock */
	struct qlc_cmd_queue done;

	struct qlc_geometry geo;
	struct qlc_counters counters;
	struct qlc_reserve reserve;
	struct qlc_map map;
	struct qlc_map_cache map_cache;
	struct qlc_block *block;
	struct list_head free_blocks;
	u32 nr_free_blocks;
	struct qlc_stream stream[QLC_NR_MODES];
	struct qlc_mover mover[QLC_NR_MODES];	/* by the victim's mode: folding, GC */
	struct qlc_buffer buffer;
	struct qlc_slc slc;
	struct qlc_fold fold;
	struct qlc_gc gc;
	struct qlc_trim trim;
	struct qlc_thermal thermal;
	struct qlc_age age;
	struct qlc_host host;
	struct qlc_nand nand;
	struct qlc_read_ahead read_ahead;

	struct qlc_config cfg;
	qlc_observer_fn *observer;
	void *observer_context;
};

#endif
