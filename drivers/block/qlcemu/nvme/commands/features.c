// SPDX-License-Identifier: GPL-2.0
/* Get Features and Set Features. Nothing can be saved, so a reset restores the defaults. */
#include "features.h"

#define CDW10_FEATURE		GENMASK(7, 0)
#define CDW10_SELECT		GENMASK(10, 8)
#define CDW10_SAVE		BIT(31)
#define CAPABILITY_CHANGEABLE	BIT(2)

#define THRESHOLD_KELVIN	GENMASK(15, 0)
#define THRESHOLD_SENSOR	GENMASK(19, 16)
#define THRESHOLD_KIND		GENMASK(21, 20)
#define ALL_SENSORS		0xf

#define VECTOR_NUMBER		GENMASK(15, 0)
#define VECTOR_NO_COALESCING	BIT(16)

#define APST_STATE		GENMASK(7, 3)
#define APST_IDLE_MS		GENMASK(31, 8)

#define LENDS_KEY		"map/host_lends_bytes"
/* Linux lends memory in pieces of up to this size, with an entry in a list for each. */
#define HOST_PIECE_BYTES	SZ_4M

enum select { SELECT_CURRENT, SELECT_DEFAULT, SELECT_SAVED, SELECT_CAPABILITIES };

/* A feature without functions is one that NVMe requires and the model lacks. It reads as 0. */
struct feature {
	u8 id;
	int (*get)(struct qlc_admin *admin, bool initial);
	int (*set)(struct qlc_drive *drive, const struct nvme_uring_cmd *sqe);
	bool (*present)(const struct qlc_drive *drive);	/* NULL if every drive has it */
	bool fixed;		/* @set accepts no value but the current one */
};

static u16 default_threshold_k(const struct qlc_drive *drive, enum qlc_threshold kind)
{
	return kind == QLC_OVER ? qlc_kelvin(drive->cfg.warning_c) : 0;
}

/* The composite temperature, sensor 0, is the only one. */
static int get_threshold(struct qlc_admin *admin, bool initial)
{
	struct qlc_drive *drive = admin->drive;
	struct qlc_nvme_cmd *cmd = admin->cmd;
	u32 kind = FIELD_GET(THRESHOLD_KIND, cmd->sqe.cdw11);

	if (kind >= QLC_NR_THRESHOLDS || FIELD_GET(THRESHOLD_SENSOR, cmd->sqe.cdw11))
		return NVME_SC_INVALID_FIELD;
	cmd->result = FIELD_PREP(THRESHOLD_KIND, kind) |
		      (initial ? default_threshold_k(drive, kind) : drive->nvme->threshold_k[kind]);
	return 0;
}

static int set_threshold(struct qlc_drive *drive, const struct nvme_uring_cmd *sqe)
{
	u32 kind = FIELD_GET(THRESHOLD_KIND, sqe->cdw11);
	u32 sensor = FIELD_GET(THRESHOLD_SENSOR, sqe->cdw11);

	if (kind >= QLC_NR_THRESHOLDS || (sensor && sensor != ALL_SENSORS))
		return NVME_SC_INVALID_FIELD;
	drive->nvme->threshold_k[kind] = FIELD_GET(THRESHOLD_KELVIN, sqe->cdw11);
	return 0;
}

/* Some features are live settings of the drive. */
static bool read_switch(struct qlc_drive *drive, const u64 *setting)
{
	bool on;

	mutex_lock(&drive->lock);
	on = *setting;
	mutex_unlock(&drive->lock);
	return on;
}

static int write_setting(struct qlc_drive *drive, const char *key, u64 value)
{
	char text[QLC_VALUE_SIZE];
	struct qlc_error err;

	snprintf(text, sizeof(text), "%llu", value);
	return qlc_drive_set(drive, qlc_setting_find(key), text, &err);
}

static int get_write_cache(struct qlc_admin *admin, bool initial)
{
	struct qlc_drive *drive = admin->drive;

	admin->cmd->result = initial ? drive->nvme->default_write_cache :
				       read_switch(drive, &drive->cfg.write_cache);
	return 0;
}

static int set_write_cache(struct qlc_drive *drive, const struct nvme_uring_cmd *sqe)
{
	return write_setting(drive, "write_cache", sqe->cdw11 & 1);
}

/* The table of transitions is always the one that Linux would set up. */
static int get_apst(struct qlc_admin *admin, bool initial)
{
	struct qlc_drive *drive = admin->drive;
	struct nvme_feat_auto_pst *table = admin->page;
	u64 idle_ms = qlc_power_timeout_ms(&drive->cfg);

	admin->cmd->result = initial ? drive->nvme->default_apst :
				       read_switch(drive, &drive->cfg.apst);
	if (admin->cmd->result && idle_ms)
		table->entries[0] = cpu_to_le64(FIELD_PREP(APST_STATE, QLC_SLEEP_STATE) |
						FIELD_PREP(APST_IDLE_MS, idle_ms));
	admin->reply_bytes = sizeof(*table);
	return 0;
}

static int set_apst(struct qlc_drive *drive, const struct nvme_uring_cmd *sqe)
{
	return write_setting(drive, "controller/apst", sqe->cdw11 & 1);
}

static u64 borrowed_bytes(struct qlc_drive *drive)
{
	u64 bytes;

	mutex_lock(&drive->lock);
	bytes = qlc_host_buffer_bytes(&drive->cfg);
	mutex_unlock(&drive->lock);
	return bytes;
}

/* A drive starts with none. No memory is really set aside, so the list has no address. */
static int get_host_buffer(struct qlc_admin *admin, bool initial)
{
	struct qlc_host_buffer_attributes *attributes = admin->page;
	u64 bytes = initial ? 0 : borrowed_bytes(admin->drive);

	admin->cmd->result = bytes ? NVME_HOST_MEM_ENABLE : 0;
	attributes->pages = cpu_to_le32(qlc_nvme_pages(bytes));
	attributes->list_entries = cpu_to_le32(DIV_ROUND_UP_ULL(bytes, HOST_PIECE_BYTES));
	admin->reply_bytes = sizeof(*attributes);
	return 0;
}

/* Only the size is looked at, never the list. Without a size, the drive gets what it prefers. */
static int set_host_buffer(struct qlc_drive *drive, const struct nvme_uring_cmd *sqe)
{
	u64 preferred_bytes = drive->cfg.host_buffer_preferred_bytes;
	u64 bytes = min_not_zero((u64)sqe->cdw12 * SZ_4K, preferred_bytes);

	if (!(sqe->cdw11 & NVME_HOST_MEM_ENABLE))
		return write_setting(drive, LENDS_KEY, 0);
	if (borrowed_bytes(drive))
		return NVME_SC_CMD_SEQ_ERROR;
	if (bytes < drive->cfg.host_buffer_min_bytes)
		return NVME_SC_INVALID_FIELD;
	return write_setting(drive, LENDS_KEY, bytes);
}

static int get_queues(struct qlc_admin *admin, bool initial)
{
	u32 last = admin->drive->disk->nr_hw_queues - 1;

	admin->cmd->result = last << 16 | last;
	return 0;
}

/* NVMe allows this only before I/O queues are created, and ours always exist. */
static int set_queues(struct qlc_drive *drive, const struct nvme_uring_cmd *sqe)
{
	return NVME_SC_CMD_SEQ_ERROR;
}

/* Vector 0 is the admin queue's, and each queue that is not polled has its own. */
static bool has_vector(const struct qlc_drive *drive, u32 cdw11)
{
	return FIELD_GET(VECTOR_NUMBER, cdw11) <= drive->cfg.queues;
}

/* No vector coalesces its interrupts. */
static int get_vector(struct qlc_admin *admin, bool initial)
{
	struct qlc_nvme_cmd *cmd = admin->cmd;

	if (!has_vector(admin->drive, cmd->sqe.cdw11))
		return NVME_SC_INVALID_FIELD;
	cmd->result = FIELD_GET(VECTOR_NUMBER, cmd->sqe.cdw11) | VECTOR_NO_COALESCING;
	return 0;
}

static int set_vector(struct qlc_drive *drive, const struct nvme_uring_cmd *sqe)
{
	if (!has_vector(drive, sqe->cdw11))
		return NVME_SC_INVALID_FIELD;
	return sqe->cdw11 & VECTOR_NO_COALESCING ? 0 : NVME_SC_FEATURE_NOT_CHANGEABLE;
}

static const struct feature features[] = {
	{ NVME_FEAT_ARBITRATION },
	{ NVME_FEAT_POWER_MGMT },
	{ NVME_FEAT_TEMP_THRESH, get_threshold, set_threshold },
	{ NVME_FEAT_ERR_RECOVERY },
	{ NVME_FEAT_VOLATILE_WC, get_write_cache, set_write_cache, qlc_nvme_has_volatile_cache },
	{ NVME_FEAT_NUM_QUEUES, get_queues, set_queues },
	{ NVME_FEAT_IRQ_COALESCE },
	{ NVME_FEAT_IRQ_CONFIG, get_vector, set_vector, .fixed = true },
	{ NVME_FEAT_WRITE_ATOMIC },
	{ NVME_FEAT_ASYNC_EVENT },
	{ NVME_FEAT_AUTO_PST, get_apst, set_apst, qlc_nvme_can_sleep },
	{ NVME_FEAT_HOST_MEM_BUF, get_host_buffer, set_host_buffer, qlc_nvme_borrows_memory },
};

static int find_feature(const struct qlc_admin *admin, const struct feature **found)
{
	const struct nvme_uring_cmd *sqe = &admin->cmd->sqe;
	u8 id = FIELD_GET(CDW10_FEATURE, sqe->cdw10);
	unsigned int i;

	if (qlc_nvme_names_another(sqe->nsid))
		return NVME_SC_INVALID_NS;
	for (i = 0; i < ARRAY_SIZE(features); i++) {
		if (features[i].id == id &&
		    (!features[i].present || features[i].present(admin->drive))) {
			*found = &features[i];
			return 0;
		}
	}
	return NVME_SC_INVALID_FIELD;
}

int qlc_admin_get_features(struct qlc_admin *admin)
{
	struct qlc_nvme_cmd *cmd = admin->cmd;
	u32 select = FIELD_GET(CDW10_SELECT, cmd->sqe.cdw10);
	const struct feature *feature;
	int ret = find_feature(admin, &feature);

	if (ret)
		return ret;
	if (select > SELECT_CAPABILITIES)
		return NVME_SC_INVALID_FIELD;
	if (select == SELECT_CAPABILITIES) {
		cmd->result = feature->set && !feature->fixed ? CAPABILITY_CHANGEABLE : 0;
		return 0;
	}
	return feature->get ? feature->get(admin, select != SELECT_CURRENT) : 0;
}

int qlc_admin_set_features(struct qlc_admin *admin)
{
	const struct nvme_uring_cmd *sqe = &admin->cmd->sqe;
	const struct feature *feature;
	int ret = find_feature(admin, &feature);

	if (ret)
		return ret;
	if (sqe->cdw10 & CDW10_SAVE)
		return NVME_SC_FEATURE_NOT_SAVEABLE;
	if (!feature->set)
		return sqe->cdw11 ? NVME_SC_FEATURE_NOT_CHANGEABLE : 0;
	return feature->set(admin->drive, sqe);
}

int qlc_features_reset(struct qlc_drive *drive)
{
	int ret = write_setting(drive, "write_cache", drive->nvme->default_write_cache) ?:
		  write_setting(drive, "controller/apst", drive->nvme->default_apst) ?:
		  write_setting(drive, LENDS_KEY, drive->nvme->default_lent_bytes);

	if (ret)
		return ret;
	drive->nvme->threshold_k[QLC_OVER] = default_threshold_k(drive, QLC_OVER);
	drive->nvme->threshold_k[QLC_UNDER] = default_threshold_k(drive, QLC_UNDER);
	return 0;
}
