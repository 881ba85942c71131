/* SPDX-License-Identifier: GPL-2.0 */
/* Every difference between the supported kernels. probes.c asks the questions. */
#ifndef QLC_COMPAT_H
#define QLC_COMPAT_H

#include <linux/blk-mq.h>
#include <linux/blkdev.h>
#include <linux/hrtimer.h>
#include <linux/workqueue.h>

#include "probed.h"

#ifdef QLC_HAVE_CONST_CLASS
#define QLC_CLASS_CONST		const
#else
#define QLC_CLASS_CONST
#endif

#ifdef QLC_HAVE_SHOULD_MERGE
#define QLC_MQ_F_MERGE		BLK_MQ_F_SHOULD_MERGE
#else
#define QLC_MQ_F_MERGE		0
#endif

#ifdef QLC_HAVE_WQ_PERCPU
#define QLC_WQ_PERCPU		WQ_PERCPU
#else
#define QLC_WQ_PERCPU		0
#endif

static inline void qlc_hrtimer_setup(struct hrtimer *timer,
				     enum hrtimer_restart (*function)(struct hrtimer *))
{
#ifdef QLC_HAVE_HRTIMER_SETUP
	hrtimer_setup(timer, function, CLOCK_MONOTONIC, HRTIMER_MODE_ABS);
#else
	hrtimer_init(timer, CLOCK_MONOTONIC, HRTIMER_MODE_ABS);
	timer->function = function;
#endif
}

static inline int qlc_bd_prepare_to_claim(struct block_device *bdev, void *holder)
{
#ifdef QLC_HAVE_HOLDER_OPS
	return bd_prepare_to_claim(bdev, holder, NULL);
#else
	return bd_prepare_to_claim(bdev, holder);
#endif
}

/* Empty the list given to ->queue_rqs(), and return its requests oldest first. */
#ifdef QLC_HAVE_RQ_LIST
#define QLC_RQ_LIST		struct rq_list

static inline struct request *qlc_rq_list_take(struct rq_list *list)
{
	struct request *first = rq_list_peek(list);

	rq_list_init(list);
	return first;
}
#else
#define QLC_RQ_LIST		struct request *

static inline struct request *qlc_rq_list_take(struct request **list)
{
	struct request *first = NULL, *rq;

	while ((rq = rq_list_pop(list))) {
		/* Without this, timeouts and CPU hotplug would overlook the request. */
		rq->mq_hctx->tags->rqs[rq->tag] = rq;
		rq_list_add(&first, rq);
	}
	return first;
}
#endif

/* Allocate a non-rotational disk with a write cache and FUA. */
static inline struct gendisk *qlc_alloc_disk(struct blk_mq_tag_set *set, struct queue_limits *lim,
					     void *queuedata)
{
	struct gendisk *disk;

#ifdef BLK_FEAT_WRITE_CACHE
	lim->features |= BLK_FEAT_WRITE_CACHE | BLK_FEAT_FUA;
#endif
#ifdef QLC_HAVE_ALLOC_DISK_LIMITS
	disk = blk_mq_alloc_disk(set, lim, queuedata);
	if (IS_ERR(disk))
		return disk;
#else
	disk = blk_mq_alloc_disk(set, queuedata);
	if (IS_ERR(disk))
		return disk;
	blk_queue_logical_block_size(disk->queue, lim->logical_block_size);
	blk_queue_max_hw_sectors(disk->queue, lim->max_hw_sectors);
	blk_queue_max_segments(disk->queue, lim->max_segments);
	blk_queue_max_segment_size(disk->queue, lim->max_segment_size);
	blk_queue_dma_alignment(disk->queue, lim->dma_alignment);
	blk_queue_max_discard_sectors(disk->queue, lim->max_hw_discard_sectors);
	blk_queue_max_discard_segments(disk->queue, lim->max_discard_segments);
	blk_queue_max_write_zeroes_sectors(disk->queue, lim->max_write_zeroes_sectors);
	disk->queue->limits.discard_granularity = lim->discard_granularity;
#endif
#ifndef BLK_FEAT_WRITE_CACHE
	blk_queue_write_cache(disk->queue, true, true);
	blk_queue_flag_set(QUEUE_FLAG_NONROT, disk->queue);
#endif
	return disk;
}

#endif
