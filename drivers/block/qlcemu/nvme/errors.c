// SPDX-License-Identifier: GPL-2.0
/* The error log, which has an entry for each of the latest commands that failed. */
#include "admin.h"

#define ADMIN_QUEUE		0
#define IO_QUEUE		1
#define NO_LOCATION		0xffff

static_assert(sizeof_field(struct qlc_errors, entries) <= QLC_PAGE_BYTES);

static void record(struct qlc_errors *errors, struct qlc_error_entry *entry)
{
	spin_lock(&errors->lock);
	entry->count = cpu_to_le64(++errors->count);
	memmove(&errors->entries[1], errors->entries, sizeof(errors->entries) - sizeof(*entry));
	errors->entries[0] = *entry;
	spin_unlock(&errors->lock);
}

static bool is_worth_retrying(int status)
{
	return status == NVME_SC_SANITIZE_IN_PROGRESS || status == QLC_SC_SELF_TEST_IN_PROGRESS;
}

int qlc_nvme_conclude(struct qlc_drive *drive, int ret, bool admin, u32 nsid, u64 lba)
{
	if (likely(ret <= 0))
		return ret;
	if (!is_worth_retrying(ret))
		ret |= QLC_STATUS_DNR;

	if (qlc_drive_enter(drive)) {
		struct qlc_error_entry entry = {
			.queue = cpu_to_le16(admin ? ADMIN_QUEUE : IO_QUEUE),
			.status = cpu_to_le16(ret << 1),
			.location = cpu_to_le16(NO_LOCATION),
			.lba = cpu_to_le64(lba),
			.nsid = cpu_to_le32(nsid),
		};

		record(&drive->nvme->errors, &entry);
		qlc_drive_exit(drive);
	}
	return ret;
}

u64 qlc_errors_count(struct qlc_errors *errors)
{
	u64 count;

	spin_lock(&errors->lock);
	count = errors->count;
	spin_unlock(&errors->lock);
	return count;
}

void qlc_log_errors(struct qlc_drive *drive, void *page)
{
	struct qlc_errors *errors = &drive->nvme->errors;

	spin_lock(&errors->lock);
	memcpy(page, errors->entries, sizeof(errors->entries));
	spin_unlock(&errors->lock);
}
