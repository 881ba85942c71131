// SPDX-License-Identifier: GPL-2.0
/* What the block layer sees: the tag set, the queue's limits and the disk. */
#include <linux/pagemap.h>

#include "disk.h"
#include "queue.h"
#include "writeback.h"

/* A request counts its bytes in 32 bits. */
#define MAX_DISCARD_SECTORS	round_down(UINT_MAX >> SECTOR_SHIFT, SZ_64K >> SECTOR_SHIFT)
/* NVMe counts the blocks to zero in 16 bits. */
#define MAX_ZEROES_SECTORS	SZ_64K

static int qlc_init_hctx(struct blk_mq_hw_ctx *hctx, void *data, unsigned int index)
{
	struct qlc_drive *drive = data;

	hctx->driver_data = &drive->disk->hw_queues[index];
	return 0;
}

static void qlc_map_queues(struct blk_mq_tag_set *set)
{
	struct qlc_drive *drive = set->driver_data;

	set->map[HCTX_TYPE_DEFAULT].nr_queues = drive->cfg.queues;
	blk_mq_map_queues(&set->map[HCTX_TYPE_DEFAULT]);
	if (set->nr_maps <= HCTX_TYPE_POLL)
		return;

	set->map[HCTX_TYPE_READ].nr_queues = 0;
	set->map[HCTX_TYPE_POLL].nr_queues = drive->cfg.poll_queues;
	set->map[HCTX_TYPE_POLL].queue_offset = drive->cfg.queues;
	blk_mq_map_queues(&set->map[HCTX_TYPE_POLL]);
}

static int qlc_poll(struct blk_mq_hw_ctx *hctx, struct io_comp_batch *batch)
{
	return qlc_hw_queue_poll(hctx->driver_data, batch);
}

/*
 * Only a request that a fault holds times out: a modelled stall is no error. The
 * timer completes polled requests that nobody polls for.
 */
static enum blk_eh_timer_return qlc_timeout(struct request *rq)
{
	struct qlc_drive *drive = rq->q->queuedata;

	if (qlc_hold_abort(&drive->faults.hold, blk_mq_rq_to_pdu(rq)))
		return BLK_EH_DONE;
	qlc_hw_queue_rearm(rq->mq_hctx->driver_data);
	return BLK_EH_RESET_TIMER;
}

static const struct blk_mq_ops qlc_mq_ops = {
	.queue_rq	= qlc_queue_rq,
	.queue_rqs	= qlc_queue_rqs,
	.poll		= qlc_poll,
	.timeout	= qlc_timeout,
	.init_hctx	= qlc_init_hctx,
	.map_queues	= qlc_map_queues,
};

void qlc_disk_free(struct gendisk *gendisk)
{
	struct qlc_drive *drive = gendisk->private_data;

	put_device(&drive->dev);
}

static void deliver(struct qlc_cmd *cmd)
{
	qlc_complete_on_time(&cmd, 1);
}

static void retime(struct qlc_runner_client *client)
{
	struct qlc_disk *disk = container_of(client, struct qlc_disk, client);
	unsigned int i;

	for (i = 0; i < disk->nr_hw_queues; i++)
		qlc_hw_queue_rearm(&disk->hw_queues[i]);
}

u64 qlc_disk_bytes(const struct qlc_config *cfg)
{
	u64 request_bytes = L1_CACHE_ALIGN(sizeof(struct request) + sizeof(struct qlc_io));

	return sizeof(struct qlc_disk) + (cfg->queues + cfg->poll_queues) *
	       (sizeof(struct qlc_hw_queue) + cfg->queue_depth * request_bytes);
}

static int alloc_tag_set(struct qlc_drive *drive)
{
	struct blk_mq_tag_set *set = &drive->disk->tag_set;

	set->ops = &qlc_mq_ops;
	set->nr_hw_queues = drive->disk->nr_hw_queues;
	set->nr_maps = drive->cfg.poll_queues ? HCTX_MAX_TYPES : 1;
	set->queue_depth = drive->cfg.queue_depth;
	set->numa_node = NUMA_NO_NODE;
	set->cmd_size = sizeof(struct qlc_io);
	set->flags = QLC_MQ_F_MERGE | BLK_MQ_F_BLOCKING | BLK_MQ_F_NO_SCHED_BY_DEFAULT;
	set->driver_data = drive;
	return blk_mq_alloc_tag_set(set);
}

static int alloc_gendisk(struct qlc_drive *drive)
{
	struct qlc_block_sizes sizes = qlc_block_sizes(&drive->cfg, drive->cfg.sector_bytes);
	struct queue_limits limits = {
		.max_hw_sectors			= drive->cfg.max_transfer_bytes >> SECTOR_SHIFT,
		.max_segments			= USHRT_MAX,
		.max_segment_size		= UINT_MAX,
		.dma_alignment			= 3,
		.max_hw_discard_sectors		= MAX_DISCARD_SECTORS,
		.max_discard_segments		= QLC_MAX_RANGES,
		.discard_granularity		= drive->cfg.unit_bytes,
		.max_write_zeroes_sectors	= MAX_ZEROES_SECTORS,
	};
	bool write_cache = !drive->cfg.power_loss_protection;
	/* Linux does not use FUA on SATA drives, and sends a flush after the write instead. */
	bool fua = write_cache && drive->cfg.interface != QLC_INTERFACE_SATA;
	struct gendisk *gendisk;

	qlc_limits_set_sizes(&limits, &sizes);
	gendisk = qlc_alloc_disk(&drive->disk->tag_set, &limits, write_cache, fua, drive);
	if (IS_ERR(gendisk))
		return PTR_ERR(gendisk);
	gendisk->private_data = drive;
	snprintf(gendisk->disk_name, sizeof(gendisk->disk_name), "%sn1", drive->node_name);
	set_capacity(gendisk, qlc_drive_bytes(drive) >> SECTOR_SHIFT);
	qlc_writeback_limit(gendisk, &drive->cfg);
	drive->disk->gendisk = gendisk;
	drive->outage.queue = gendisk->queue;
	return 0;
}

int qlc_disk_create(struct qlc_drive *drive, const struct block_device_operations *ops)
{
	unsigned int nr_hw_queues = drive->cfg.queues + drive->cfg.poll_queues, i;
	struct qlc_disk *disk = kzalloc(struct_size(disk, hw_queues, nr_hw_queues), GFP_KERNEL);
	int ret;

	if (!disk)
		return -ENOMEM;
	mutex_init(&disk->claim_lock);
	disk->nr_hw_queues = nr_hw_queues;
	for (i = 0; i < nr_hw_queues; i++)
		qlc_hw_queue_init(&disk->hw_queues[i], drive, i >= drive->cfg.queues);
	drive->disk = disk;

	ret = alloc_tag_set(drive);
	if (ret)
		goto free_disk;
	ret = alloc_gendisk(drive);
	if (ret)
		goto free_tag_set;

	disk->gendisk->fops = ops;
	disk->client.deliver = deliver;
	disk->client.retime = retime;
	drive->runner.client = &disk->client;
	return 0;

free_tag_set:
	blk_mq_free_tag_set(&disk->tag_set);
free_disk:
	drive->disk = NULL;
	kfree(disk);
	return ret;
}

int qlc_disk_register(struct qlc_drive *drive, const struct attribute_group **groups)
{
	int ret;

	/* The partition scan must not hold up other adds and removals for a slowed drive. */
	qlc_runner_begin_hurry(&drive->runner);
	ret = device_add_disk(&drive->dev, drive->disk->gendisk, groups);
	qlc_runner_end_hurry(&drive->runner);

	/* An open disk outlives removal. qlc_disk_free() drops this, and runs only if added. */
	if (!ret)
		get_device(&drive->dev);
	return ret;
}

void qlc_disk_unregister(struct qlc_drive *drive)
{
	del_gendisk(drive->disk->gendisk);
	/* A submitter may still be advancing the model after its own request has completed. */
	blk_mq_quiesce_queue(drive->disk->gendisk->queue);
}

void qlc_disk_destroy(struct qlc_drive *drive)
{
	struct qlc_disk *disk = drive->disk;
	unsigned int i;

	if (disk->export_claim)
		qlc_bdev_release(disk->export_claim, disk);
	for (i = 0; i < disk->nr_hw_queues; i++)
		qlc_hw_queue_destroy(&disk->hw_queues[i]);
	put_disk(disk->gendisk);
	blk_mq_free_tag_set(&disk->tag_set);
	drive->runner.client = NULL;
	drive->disk = NULL;
	kfree(disk);
}

/* invalidate_bdev() would spare pages that are dirty or mapped. */
static int drop_cache(struct device *dev, void *disk_dev)
{
	struct address_space *mapping;
	errseq_t seen = 0;

	/* The disk and its partitions are of one class. The disk may have other children. */
	if (dev->class != ((struct device *)disk_dev)->class)
		return 0;
	mapping = qlc_bdev_mapping(dev_to_bdev(dev));
	truncate_inode_pages(mapping, 0);
	/* Or the next opener's fsync would report a failure to write what is now gone. */
	filemap_check_errors(mapping);
	errseq_check_and_advance(&mapping->wb_err, &seen);
	return 0;
}

void qlc_disk_drop_caches(struct gendisk *gendisk)
{
	struct device *dev = disk_to_dev(gendisk);

	drop_cache(dev, dev);
	device_for_each_child(dev, dev, drop_cache);
}

static struct qlc_model *create_model(struct qlc_drive *drive)
{
	struct qlc_config *cfg = kmalloc(sizeof(*cfg), GFP_KERNEL);
	struct qlc_model *model;

	if (!cfg)
		return NULL;
	mutex_lock(&drive->lock);
	*cfg = drive->cfg;
	mutex_unlock(&drive->lock);
	model = qlc_model_create(cfg, &drive->geo);
	kfree(cfg);
	return model;
}

int qlc_disk_erase(struct qlc_drive *drive, u64 busy_ns, u64 *end_ns)
{
	struct request_queue *queue = drive->disk->gendisk->queue;
	struct qlc_model *fresh = create_model(drive);
	unsigned int flags;

	if (!fresh)
		return -ENOMEM;
	flags = qlc_freeze_queue(queue);
	qlc_outage_forget(&drive->outage);
	qlc_store_discard(&drive->store, 0, round_up(qlc_drive_bytes(drive), PAGE_SIZE));
	qlc_marks_clear(&drive->faults.marks, 0, qlc_drive_bytes(drive) >> SECTOR_SHIFT);
	*end_ns = qlc_runner_replace(&drive->runner, fresh, busy_ns);
	qlc_unfreeze_queue(queue, flags);

	/* A setting may have changed since the model was made. */
	mutex_lock(&drive->lock);
	qlc_runner_configure(&drive->runner, &drive->cfg);
	mutex_unlock(&drive->lock);
	return 0;
}

int qlc_disk_set_sector_bytes(struct qlc_drive *drive, unsigned int bytes)
{
	struct qlc_block_sizes sizes = qlc_block_sizes(&drive->cfg, bytes);
	int ret = qlc_set_block_sizes(drive->disk->gendisk->queue, &sizes);

	if (ret)
		return ret;
	mutex_lock(&drive->lock);
	drive->cfg.sector_bytes = bytes;
	mutex_unlock(&drive->lock);
	return 0;
}
