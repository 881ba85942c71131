/* SPDX-License-Identifier: GPL-2.0 */
/* Every difference between the supported kernels. probes.c asks the questions. */
#ifndef QLC_COMPAT_H
#define QLC_COMPAT_H

#include <linux/backing-dev.h>
#include <linux/blk-mq.h>
#include <linux/blkdev.h>
#include <linux/hrtimer.h>
#include <linux/workqueue.h>

#include "block_sizes.h"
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

#if defined(QLC_HAVE_BDEV_FILE)
#define QLC_BDEV_CLAIM		struct file
#elif defined(QLC_HAVE_BDEV_HANDLE)
#define QLC_BDEV_CLAIM		struct bdev_handle
#else
#define QLC_BDEV_CLAIM		struct block_device
#endif

/* Open a block device exclusively, for reading. Returns an ERR_PTR() on failure. */
static inline QLC_BDEV_CLAIM *qlc_bdev_claim(dev_t dev, void *holder)
{
#if defined(QLC_HAVE_BDEV_FILE)
	return bdev_file_open_by_dev(dev, BLK_OPEN_READ, holder, NULL);
#elif defined(QLC_HAVE_BDEV_HANDLE)
	return bdev_open_by_dev(dev, BLK_OPEN_READ, holder, NULL);
#elif defined(QLC_HAVE_HOLDER_OPS)
	return blkdev_get_by_dev(dev, BLK_OPEN_READ, holder, NULL);
#else
	return blkdev_get_by_dev(dev, FMODE_READ | FMODE_EXCL, holder);
#endif
}

static inline void qlc_bdev_release(QLC_BDEV_CLAIM *claim, void *holder)
{
#if defined(QLC_HAVE_BDEV_FILE)
	bdev_fput(claim);
#elif defined(QLC_HAVE_BDEV_HANDLE)
	bdev_release(claim);
#elif defined(QLC_HAVE_HOLDER_OPS)
	blkdev_put(claim, holder);
#else
	blkdev_put(claim, FMODE_READ | FMODE_EXCL);
#endif
}

static inline struct address_space *qlc_bdev_mapping(struct block_device *bdev)
{
#ifdef QLC_HAVE_BD_MAPPING
	return bdev->bd_mapping;
#else
	return bdev->bd_inode->i_mapping;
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
		/*
		 * Timeouts and CPU hotplug find requests through this table. Older
		 * kernels leave it to ->queue_rqs() to fill in, and have no helper
		 * for that; their own nvme and virtio_blk drivers do the same.
		 */
		rq->mq_hctx->tags->rqs[rq->tag] = rq;
		rq_list_add(&first, rq);
	}
	return first;
}
#endif

static inline void qlc_limits_set_sizes(struct queue_limits *lim,
					const struct qlc_block_sizes *sizes)
{
	lim->logical_block_size = sizes->logical_bytes;
	lim->physical_block_size = sizes->physical_bytes;
	lim->io_min = sizes->preferred_bytes ?: sizes->logical_bytes;
	lim->io_opt = sizes->preferred_bytes;
	if (!sizes->atomic_bytes)
		return;
#ifdef REQ_ATOMIC
	lim->atomic_write_hw_unit_min = sizes->logical_bytes;
	lim->atomic_write_hw_unit_max = sizes->atomic_bytes;
	lim->atomic_write_hw_max = sizes->atomic_bytes;
	/* NVMe has no way to name a boundary of one sector. */
	lim->atomic_write_hw_boundary =
		sizes->atomic_bytes > sizes->logical_bytes ? sizes->atomic_bytes : 0;
#endif
#ifdef BLK_FEAT_ATOMIC_WRITES
	lim->features |= BLK_FEAT_ATOMIC_WRITES;
#endif
}

/* Allocate a non-rotational disk. */
static inline struct gendisk *qlc_alloc_disk(struct blk_mq_tag_set *set, struct queue_limits *lim,
					     bool write_cache, bool fua, void *queuedata)
{
	struct gendisk *disk;

#ifdef BLK_FEAT_WRITE_CACHE
	lim->features |= (write_cache ? BLK_FEAT_WRITE_CACHE : 0) | (fua ? BLK_FEAT_FUA : 0);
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
	blk_queue_physical_block_size(disk->queue, lim->physical_block_size);
	blk_queue_io_min(disk->queue, lim->io_min);
	blk_queue_io_opt(disk->queue, lim->io_opt);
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
	blk_queue_write_cache(disk->queue, write_cache, fua);
	blk_queue_flag_set(QUEUE_FLAG_NONROT, disk->queue);
#endif
	return disk;
}

/*
 * Hold an unregistered bdi to a share of the dirty limit, however little else is
 * dirty. The exported setter takes whole percents, though newer kernels keep ppm.
 */
static inline void qlc_bdi_limit(struct backing_dev_info *bdi, unsigned int ppm)
{
	bdi->capabilities |= BDI_CAP_STRICTLIMIT;
	bdi_set_max_ratio(bdi, DIV_ROUND_UP(ppm, 10000));
#ifdef BDI_RATIO_SCALE
	bdi->max_ratio = DIV_ROUND_UP(ppm, 10000 / BDI_RATIO_SCALE);
#endif
}

#ifdef BLK_OPEN_READ
#define QLC_BLK_MODE		blk_mode_t
#define QLC_OPEN_READ		BLK_OPEN_READ
#define QLC_OPEN_EXCL		BLK_OPEN_EXCL
#else
#define QLC_BLK_MODE		fmode_t
#define QLC_OPEN_READ		FMODE_READ
#define QLC_OPEN_EXCL		FMODE_EXCL
#endif

/* Returns what qlc_unfreeze_queue() needs. */
static inline unsigned int qlc_freeze_queue(struct request_queue *queue)
{
#ifdef QLC_HAVE_FREEZE_FLAGS
	return blk_mq_freeze_queue(queue);
#else
	blk_mq_freeze_queue(queue);
	return 0;
#endif
}

static inline void qlc_unfreeze_queue(struct request_queue *queue, unsigned int flags)
{
#ifdef QLC_HAVE_FREEZE_FLAGS
	blk_mq_unfreeze_queue(queue, flags);
#else
	blk_mq_unfreeze_queue(queue);
#endif
}

/* Change a live queue's logical block size, and the limits that follow from it. */
static inline int qlc_set_block_sizes(struct request_queue *queue,
				      const struct qlc_block_sizes *sizes)
{
#ifdef QLC_HAVE_ALLOC_DISK_LIMITS
	struct queue_limits lim = queue_limits_start_update(queue);
#endif
	unsigned int flags = qlc_freeze_queue(queue);
	int ret = 0;

#ifdef QLC_HAVE_ALLOC_DISK_LIMITS
	qlc_limits_set_sizes(&lim, sizes);
	ret = queue_limits_commit_update(queue, &lim);
#else
	qlc_limits_set_sizes(&queue->limits, sizes);
	blk_queue_logical_block_size(queue, sizes->logical_bytes);
#endif
	qlc_unfreeze_queue(queue, flags);
	return ret;
}

#endif
