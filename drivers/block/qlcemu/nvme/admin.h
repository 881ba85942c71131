/* SPDX-License-Identifier: GPL-2.0 */
/* The admin commands and log pages. All run under the controller's lock. */
#ifndef QLC_NVME_ADMIN_H
#define QLC_NVME_ADMIN_H

#include <linux/bitfield.h>

#include "command.h"

/* No Identify structure or log page is larger. */
#define QLC_PAGE_BYTES	4096

/**
 * struct qlc_admin - an admin command in progress
 * @drive: its drive
 * @cmd: the command
 * @page: QLC_PAGE_BYTES of zeros, to be filled in
 * @reply_offset: where in @page the reply starts
 * @reply_bytes: its length; what lies beyond @page reads as zeros
 * @done_ns: model time before which the command does not complete
 */
struct qlc_admin {
	struct qlc_drive *drive;
	struct qlc_nvme_cmd *cmd;
	void *page;
	u32 reply_offset;
	u64 reply_bytes;
	u64 done_ns;
};

int qlc_admin_identify(struct qlc_admin *admin);
int qlc_admin_get_log(struct qlc_admin *admin);
int qlc_admin_get_features(struct qlc_admin *admin);
int qlc_admin_set_features(struct qlc_admin *admin);
int qlc_admin_self_test(struct qlc_admin *admin);
int qlc_admin_format(struct qlc_admin *admin);
int qlc_admin_sanitize(struct qlc_admin *admin);
int qlc_admin_fold(struct qlc_admin *admin);

/* Each fills in a zeroed page. */
void qlc_log_errors(struct qlc_drive *drive, void *page);
void qlc_log_smart(struct qlc_drive *drive, void *page);
void qlc_log_vendor_smart(struct qlc_drive *drive, void *page);
void qlc_log_self_test(struct qlc_drive *drive, void *page);
void qlc_log_sanitize(struct qlc_drive *drive, void *page);
void qlc_log_fold(struct qlc_drive *drive, void *page);

#define QLC_VENDOR_SMART_BYTES	512

/* The opcode's entry in the effects log: 0 if it is not supported. */
u32 qlc_admin_effects(u8 opcode);

u64 qlc_errors_count(struct qlc_errors *errors);
int qlc_features_reset(struct qlc_drive *drive);
u64 qlc_self_test_extended_ns(const struct qlc_drive *drive);
/* End the running test, if there is one and if this @outcome ends it. */
void qlc_self_test_interrupt(struct qlc_drive *drive, enum qlc_self_test_outcome outcome);

static inline u16 qlc_kelvin(u32 celsius)
{
	return celsius + 273;
}

/* NVMe's 128-bit counters, in a zeroed page. */
static inline void qlc_put_le128(u8 field[16], u64 value)
{
	__le64 low = cpu_to_le64(value);

	memcpy(field, &low, sizeof(low));
}

/* NVMe pads text with spaces, and does not terminate it. */
static inline void qlc_put_text(void *field, size_t size, const char *text)
{
	memcpy_and_pad(field, size, text, strlen(text), ' ');
}

#endif
