/* SPDX-License-Identifier: GPL-2.0 */
/* What NVMe 1.4 defines, and <linux/nvme.h> lacks or spells differently between kernels. */
#ifndef QLC_NVME_SPEC_H
#define QLC_NVME_SPEC_H

#include <linux/build_bug.h>
#include <linux/nvme.h>

#define QLC_SC_SELF_TEST_IN_PROGRESS	0x11d
#define QLC_STATUS_DNR			BIT(14)

#define QLC_NS_FEAT_OPTPERF		BIT(4)

#define QLC_LOG_SANITIZE		0x81
#define QLC_SELF_TEST_RESULTS		20

struct qlc_error_entry {
	__le64 count;
	__le16 queue;
	__le16 command_id;
	__le16 status;		/* shifted left by one, past the phase bit */
	__le16 location;
	__le64 lba;
	__le32 nsid;
	u8 reserved28[36];
};

enum qlc_self_test_outcome {
	QLC_SELF_TEST_PASSED		= 0x0,
	QLC_SELF_TEST_ABORTED		= 0x1,
	QLC_SELF_TEST_RESET		= 0x2,
	QLC_SELF_TEST_FORMATTED		= 0x4,
	QLC_SELF_TEST_SANITIZED		= 0x9,
	QLC_SELF_TEST_UNUSED		= 0xf,
};

struct qlc_self_test_result {
	u8 status;		/* the test's code in bits 7:4, its outcome in 3:0 */
	u8 reserved1[3];
	__le64 power_on_hours;
	u8 diagnostics[16];
} __packed;

struct qlc_self_test_log {
	u8 code;
	u8 progress_pct;
	u8 reserved2[2];
	struct qlc_self_test_result results[QLC_SELF_TEST_RESULTS];
};

struct qlc_host_buffer_attributes {
	__le32 pages;
	__le32 list_address[2];
	__le32 list_entries;
	u8 reserved16[4080];
};

struct qlc_sanitize_times {
	__le32 overwrite_s;
	__le32 block_erase_s;
	__le32 crypto_erase_s;
};

struct qlc_sanitize_log {
	__le16 progress;	/* in 65536ths */
	__le16 status;
	__le32 cdw10;
	struct qlc_sanitize_times times;
	struct qlc_sanitize_times no_deallocate_times;
	u8 reserved32[480];
};

static_assert(sizeof(struct qlc_error_entry) == 64);
static_assert(sizeof(struct qlc_self_test_result) == 28);
static_assert(sizeof(struct qlc_self_test_log) == 564);
static_assert(sizeof(struct qlc_host_buffer_attributes) == 4096);
static_assert(sizeof(struct qlc_sanitize_log) == 512);
static_assert(sizeof(struct nvme_id_ctrl) == NVME_IDENTIFY_DATA_SIZE);
static_assert(sizeof(struct nvme_id_ns) == NVME_IDENTIFY_DATA_SIZE);
static_assert(sizeof(struct nvme_ns_id_desc) == 4);
static_assert(sizeof(struct nvme_smart_log) == 512);
static_assert(sizeof(struct nvme_fw_slot_info_log) == 512);
static_assert(sizeof(struct nvme_effects_log) == 4096);
static_assert(sizeof(struct nvme_dsm_range) == 16);

#endif
