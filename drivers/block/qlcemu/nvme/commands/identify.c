// SPDX-License-Identifier: GPL-2.0
/* Identify, and the firmware log. A capability is advertised only if it is implemented. */
#include "identify.h"
#include "selftest.h"

#define OACS_FORMAT		BIT(1)
#define OACS_SELF_TEST		BIT(4)
#define FRMW_READ_ONLY		BIT(0)
#define FRMW_ONE_SLOT		BIT(1)
#define LPA_NAMESPACE_SMART	BIT(0)
#define LPA_OFFSETS		BIT(2)
#define ONCS_FEATURE_SELECT	BIT(4)
#define FNA_CRYPTO_ERASE	BIT(2)
#define VWC_FLUSH_ALL		(3 << 1)
#define SANICAP_CRYPTO_ERASE	BIT(0)
#define SANICAP_BLOCK_ERASE	BIT(1)
#define SANICAP_NO_REWRITE	BIT(30)
#define DLFEAT_READS_ZEROS	BIT(0)
#define DLFEAT_WRITE_ZEROES	BIT(3)
#define IO_CONTROLLER		1

static void describe_product(struct qlc_drive *drive, struct nvme_id_ctrl *id)
{
	const struct qlc_identifiers *ids = &drive->nvme->ids;

	qlc_put_text(id->sn, sizeof(id->sn), drive->serial);
	qlc_put_text(id->mn, sizeof(id->mn), drive->model_number);
	qlc_put_text(id->fr, sizeof(id->fr), QLC_FIRMWARE_REV);
	snprintf(id->subnqn, sizeof(id->subnqn), "nqn.2014-08.org.nvmexpress:uuid:%pU", &ids->uuid);

	id->cntlid = cpu_to_le16(1);
	id->ver = cpu_to_le32(NVME_VS(1, drive->cfg.nvme_minor, 0));
	id->wctemp = cpu_to_le16(qlc_kelvin(drive->cfg.warning_c));
	id->cctemp = cpu_to_le16(qlc_kelvin(drive->cfg.critical_c));
}

static void describe_power(struct qlc_drive *drive, struct nvme_id_ctrl *id)
{
	struct nvme_id_power_state *sleep = &id->psd[QLC_SLEEP_STATE];

	/* In hundredths of a watt. */
	id->psd[0].max_power = cpu_to_le16(div_u64(drive->cfg.max_power_mw, 10));
	if (!qlc_nvme_can_sleep(drive))
		return;
	id->npss = QLC_SLEEP_STATE;
	id->apsta = 1;
	sleep->flags = NVME_PS_FLAGS_NON_OP_STATE;
	sleep->entry_lat = cpu_to_le32(drive->cfg.sleep_entry_us);
	sleep->exit_lat = cpu_to_le32(drive->cfg.sleep_exit_us);
}

static void describe_commands(struct qlc_drive *drive, struct nvme_id_ctrl *id)
{
	u64 minutes = DIV64_U64_ROUND_UP(qlc_self_test_extended_ns(drive), QLC_NS_PER_MINUTE);

	id->mdts = ilog2(drive->cfg.max_transfer_bytes / SZ_4K);
	id->oacs = cpu_to_le16(OACS_FORMAT | OACS_SELF_TEST);
	id->frmw = FRMW_READ_ONLY | FRMW_ONE_SLOT;
	id->lpa = LPA_NAMESPACE_SMART | NVME_CTRL_LPA_CMD_EFFECTS_LOG | LPA_OFFSETS;
	id->elpe = QLC_ERROR_ENTRIES - 1;
	id->edstt = cpu_to_le16(min_t(u64, minutes, U16_MAX));
	id->sanicap = cpu_to_le32(SANICAP_CRYPTO_ERASE | SANICAP_BLOCK_ERASE);
	/* The least and the greatest size of a queue entry, as powers of two. */
	id->sqes = 0x66;
	id->cqes = 0x44;
	id->nn = cpu_to_le32(1);
	id->oncs = cpu_to_le16(NVME_CTRL_ONCS_COMPARE | NVME_CTRL_ONCS_DSM |
			       NVME_CTRL_ONCS_WRITE_UNCORRECTABLE | NVME_CTRL_ONCS_WRITE_ZEROES |
			       ONCS_FEATURE_SELECT);
	id->fna = FNA_CRYPTO_ERASE;
}

static void describe_memory(struct qlc_drive *drive, struct nvme_id_ctrl *id)
{
	id->vwc = qlc_nvme_has_volatile_cache(drive) ? NVME_CTRL_VWC_PRESENT : 0;
	id->hmpre = cpu_to_le32(qlc_nvme_pages(drive->cfg.host_buffer_preferred_bytes));
	id->hmmin = cpu_to_le32(qlc_nvme_pages(drive->cfg.host_buffer_min_bytes));
}

static int identify_controller(struct qlc_drive *drive, struct nvme_id_ctrl *id)
{
	describe_product(drive, id);
	describe_power(drive, id);
	describe_commands(drive, id);
	describe_memory(drive, id);
	if (drive->cfg.nvme_minor >= 4) {
		id->cntrltype = IO_CONTROLLER;
		id->vwc |= VWC_FLUSH_ALL;
		id->sanicap |= cpu_to_le32(SANICAP_NO_REWRITE);
	}
	return 0;
}

/* Less one, as NVMe counts them. */
static __le16 count_blocks(const struct qlc_block_sizes *sizes, u32 bytes)
{
	return cpu_to_le16(bytes / sizes->logical_bytes - 1);
}

static void describe_granularity(const struct qlc_block_sizes *sizes, struct nvme_id_ns *id)
{
	if (!sizes->preferred_bytes)
		return;
	id->nsfeat |= QLC_NS_FEAT_OPTPERF;
	id->npwg = count_blocks(sizes, sizes->preferred_bytes);
	id->npwa = id->npwg;
	id->npdg = id->npwg;
	id->npda = id->npwg;
	id->nows = id->npwg;
}

/* The controller's AWUN and AWUPF stay at one block, as they would hold at any alignment. */
static void describe_atomicity(const struct qlc_block_sizes *sizes, struct nvme_id_ns *id)
{
	if (!sizes->atomic_bytes)
		return;
	id->nsfeat |= NVME_NS_FEAT_ATOMICS;
	id->nawupf = count_blocks(sizes, sizes->atomic_bytes);
	id->nabspf = id->nawupf;
	id->nawun = id->nawupf;
	id->nabsn = id->nawupf;
}

static int identify_namespace(struct qlc_drive *drive, u32 nsid, struct nvme_id_ns *id)
{
	unsigned int shift = qlc_nvme_lba_shift(drive);
	struct qlc_block_sizes sizes = qlc_block_sizes(&drive->cfg, 1 << shift);
	const struct qlc_identifiers *ids = &drive->nvme->ids;

	if (nsid != QLC_NSID)
		return NVME_SC_INVALID_NS;

	id->nsze = cpu_to_le64(qlc_drive_bytes(drive) >> shift);
	id->ncap = id->nsze;
	id->nuse = cpu_to_le64(qlc_nvme_blocks_in_use(drive));
	qlc_put_le128(id->nvmcap, qlc_drive_bytes(drive));
	id->dlfeat = DLFEAT_READS_ZEROS | DLFEAT_WRITE_ZEROES;
	describe_granularity(&sizes, id);
	describe_atomicity(&sizes, id);

	id->nlbaf = 1;
	id->flbas = shift == ilog2(SZ_4K);
	id->lbaf[0].ds = SECTOR_SHIFT;
	id->lbaf[0].rp = NVME_LBAF_RP_GOOD;
	id->lbaf[1].ds = ilog2(SZ_4K);
	id->lbaf[1].rp = NVME_LBAF_RP_BEST;

	memcpy(id->nguid, ids->nguid, sizeof(id->nguid));
	memcpy(id->eui64, ids->eui64, sizeof(id->eui64));
	return 0;
}

static int list_namespaces(u32 after_nsid, __le32 *list)
{
	if (after_nsid >= NVME_NSID_ALL - 1)
		return NVME_SC_INVALID_NS;
	if (after_nsid < QLC_NSID)
		list[0] = cpu_to_le32(QLC_NSID);
	return 0;
}

static void *put_descriptor(void *at, u8 type, const void *value, u8 bytes)
{
	struct nvme_ns_id_desc *header = at;

	header->nidt = type;
	header->nidl = bytes;
	memcpy(at + sizeof(*header), value, bytes);
	return at + sizeof(*header) + bytes;
}

static int list_descriptors(struct qlc_drive *drive, u32 nsid, void *at)
{
	const struct qlc_identifiers *ids = &drive->nvme->ids;

	if (nsid != QLC_NSID)
		return NVME_SC_INVALID_NS;
	at = put_descriptor(at, NVME_NIDT_EUI64, ids->eui64, sizeof(ids->eui64));
	at = put_descriptor(at, NVME_NIDT_NGUID, ids->nguid, sizeof(ids->nguid));
	put_descriptor(at, NVME_NIDT_UUID, &ids->uuid, sizeof(ids->uuid));
	return 0;
}

int qlc_admin_identify(struct qlc_admin *admin)
{
	const struct nvme_uring_cmd *sqe = &admin->cmd->sqe;

	admin->reply_bytes = NVME_IDENTIFY_DATA_SIZE;
	switch (sqe->cdw10 & 0xff) {
	case NVME_ID_CNS_NS:
		return identify_namespace(admin->drive, sqe->nsid, admin->page);
	case NVME_ID_CNS_CTRL:
		return identify_controller(admin->drive, admin->page);
	case NVME_ID_CNS_NS_ACTIVE_LIST:
		return list_namespaces(sqe->nsid, admin->page);
	case NVME_ID_CNS_NS_DESC_LIST:
		return list_descriptors(admin->drive, sqe->nsid, admin->page);
	default:
		return NVME_SC_INVALID_FIELD;
	}
}

void qlc_log_firmware(struct qlc_drive *drive, void *page)
{
	struct nvme_fw_slot_info_log *log = page;

	log->afi = 1;
	qlc_put_text(&log->frs[0], sizeof(log->frs[0]), QLC_FIRMWARE_REV);
}
