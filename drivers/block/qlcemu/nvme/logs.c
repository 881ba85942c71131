// SPDX-License-Identifier: GPL-2.0
/* Get Log Page, and the pages that never change. */
#include <uapi/linux/qlcemu.h>

#include "admin.h"
#include "io.h"

#define LOG_VENDOR_SMART	0xca

struct log_page {
	void (*fill)(struct qlc_drive *drive, void *page);
	u8 id;
	u16 bytes;
	bool while_sanitizing;
};

static void log_firmware(struct qlc_drive *drive, void *page)
{
	struct nvme_fw_slot_info_log *log = page;

	log->afi = 1;
	qlc_put_text(&log->frs[0], sizeof(log->frs[0]), QLC_FIRMWARE_REV);
}

static void log_effects(struct qlc_drive *drive, void *page)
{
	struct nvme_effects_log *log = page;
	unsigned int opcode;

	for (opcode = 0; opcode <= U8_MAX; opcode++) {
		log->acs[opcode] = cpu_to_le32(qlc_admin_effects(opcode));
		log->iocs[opcode] = cpu_to_le32(qlc_nvme_io_effects(opcode));
	}
}

static const struct log_page pages[] = {
	{ qlc_log_errors, NVME_LOG_ERROR, sizeof_field(struct qlc_errors, entries), true },
	{ qlc_log_smart, NVME_LOG_SMART, sizeof(struct nvme_smart_log), true },
	{ log_firmware, NVME_LOG_FW_SLOT, sizeof(struct nvme_fw_slot_info_log) },
	{ log_effects, NVME_LOG_CMD_EFFECTS, sizeof(struct nvme_effects_log) },
	{ qlc_log_self_test, NVME_LOG_DEVICE_SELF_TEST, sizeof(struct qlc_self_test_log) },
	{ qlc_log_sanitize, QLC_LOG_SANITIZE, sizeof(struct qlc_sanitize_log), true },
	{ qlc_log_vendor_smart, LOG_VENDOR_SMART, QLC_VENDOR_SMART_BYTES },
	{ qlc_log_fold, QLCEMU_LOG_FOLD, sizeof(struct qlcemu_fold_log) },
};

static const struct log_page *find_page(u8 id)
{
	unsigned int i;

	for (i = 0; i < ARRAY_SIZE(pages); i++)
		if (pages[i].id == id)
			return &pages[i];
	return NULL;
}

int qlc_admin_get_log(struct qlc_admin *admin)
{
	const struct nvme_uring_cmd *sqe = &admin->cmd->sqe;
	const struct log_page *page = find_page(sqe->cdw10 & 0xff);
	u64 dwords = (u64)(sqe->cdw11 << 16 | sqe->cdw10 >> 16) + 1;
	u64 offset = (u64)sqe->cdw13 << 32 | sqe->cdw12;

	if (!page)
		return NVME_SC_INVALID_LOG_PAGE;
	if (qlc_nvme_names_another(sqe->nsid))
		return NVME_SC_INVALID_NS;
	if (offset > page->bytes || !IS_ALIGNED(offset, sizeof(u32)))
		return NVME_SC_INVALID_FIELD;
	if (!page->while_sanitizing && qlc_nvme_sanitizing(admin->drive))
		return NVME_SC_SANITIZE_IN_PROGRESS;

	page->fill(admin->drive, admin->page);
	admin->reply_offset = offset;
	admin->reply_bytes = dwords * sizeof(u32);
	return 0;
}
