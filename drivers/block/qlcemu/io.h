/* SPDX-License-Identifier: GPL-2.0 */
#ifndef QLC_IO_H
#define QLC_IO_H

#include <linux/blk-mq.h>
#include <linux/rbtree.h>

#include "model/model.h"
#include "outage/versions.h"
#include "range.h"

/* As in one NVMe Dataset Management command. */
#define QLC_MAX_RANGES	256

/**
 * struct qlc_fault - what an injected fault does to a request
 * @status: BLK_STS_MEDIUM or BLK_STS_TIMEOUT if it is to fail
 * @corrupt: its data is to be damaged
 * @hit: the sectors that the fault is in
 * @release_ns: host time until which it is held
 * @held: its place among the requests that are held
 */
struct qlc_fault {
	blk_status_t status;
	bool corrupt;
	struct qlc_range hit;
	u64 release_ns;
	struct hlist_node held;
};

/**
 * struct qlc_io - the driver's part of a request
 * @op: what to do
 * @fua: for a write, wait for NAND
 * @range: where; a flush has none
 * @more_ranges: for a discard, its ranges after the first; they must stay valid
 *	until the request ends
 * @nr_more_ranges: how many, or 0
 * @cmd: private: what the model sees
 * @ticket: private: its part in what a power cut could undo
 * @node: private: its place among those waiting for their deadlines
 * @fault: set by faults/, if a fault hits it
 *
 * The queue describes block requests itself. Whoever sends REQ_OP_DRV_IN or
 * REQ_OP_DRV_OUT fills in the public fields, and for a read or write maps
 * exactly the bytes of @range. A request that breaks these rules or leaves the
 * namespace ends with BLK_STS_TARGET.
 */
struct qlc_io {
	enum qlc_op op;
	bool fua;
	struct qlc_range range;
	const struct qlc_range *more_ranges;
	unsigned int nr_more_ranges;

	struct qlc_cmd cmd;
	struct qlc_ticket ticket;
	struct rb_node node;
	struct qlc_fault fault;
};

static inline bool qlc_op_is_transfer(enum qlc_op op)
{
	return op == QLC_OP_READ || op == QLC_OP_WRITE;
}

static inline struct qlc_io *qlc_cmd_io(struct qlc_cmd *cmd)
{
	return container_of(cmd, struct qlc_io, cmd);
}

#endif
