/* SPDX-License-Identifier: GPL-2.0 */
#ifndef QLC_NVME_IO_H
#define QLC_NVME_IO_H

#include "command.h"

/**
 * struct qlc_nvme_io - what an I/O command needs once its request has ended
 * @lba: where it starts, for the error log
 * @bio: maps the sender's buffer
 * @scratch: a discard's ranges; or what a compare expects, then what it read
 * @compare_bytes: the length of each of those two
 * @hw_queue: the one that has its request
 * @status: how the request ended; the sender fills this in
 * @ended: on a polled ring, @status is set and the next poll finishes the command
 */
struct qlc_nvme_io {
	u64 lba;
	struct bio *bio;
	void *scratch;
	u32 compare_bytes;
	u16 hw_queue;
	blk_status_t status;
	bool ended;
};

/*
 * Turn a command into a request with these REQ_* @flags. If there is nothing to
 * send, or on failure, @rqp is set to NULL and the command is over. Otherwise
 * set the request's end_io, send it, and finish in the sender's task.
 */
int qlc_nvme_io_prepare(struct qlc_nvme_cmd *cmd, struct qlc_nvme_io *io, blk_opf_t flags,
			struct request **rqp);
void qlc_nvme_io_send(struct request *rq);
int qlc_nvme_io_finish(struct qlc_drive *drive, struct qlc_nvme_io *io);

/* The opcode's entry in the effects log: 0 if it is not supported. */
u32 qlc_nvme_io_effects(u8 opcode);

#endif
