// SPDX-License-Identifier: GPL-2.0
/* The namespace's identifiers. They follow from the serial number, so they are as stable. */
#include <linux/jhash.h>

#include "controller.h"

/* We own no OUI. The second bit of this one marks it as locally administered. */
static const u8 local_oui[] = { 0x02, 'Q', 'L' };

static void fill_from_serial(const struct qlc_drive *drive, u8 *bytes, size_t size, u8 kind)
{
	size_t i;

	for (i = 0; i < size - 1; i++)
		bytes[i] = jhash(drive->serial, strlen(drive->serial), kind << 8 | i);
	/* No two drives of one host can then collide. */
	bytes[i] = drive->cfg.id;
}

void qlc_nvme_identifiers(const struct qlc_drive *drive, struct qlc_identifiers *ids)
{
	fill_from_serial(drive, ids->eui64, sizeof(ids->eui64), NVME_NIDT_EUI64);
	memcpy(ids->eui64, local_oui, sizeof(local_oui));

	fill_from_serial(drive, ids->nguid, sizeof(ids->nguid), NVME_NIDT_NGUID);
	memcpy(ids->nguid + 8, local_oui, sizeof(local_oui));

	/* Version 8 is for a UUID made in a way of one's own. */
	fill_from_serial(drive, ids->uuid.b, sizeof(ids->uuid.b), NVME_NIDT_UUID);
	ids->uuid.b[6] = (ids->uuid.b[6] & 0x0f) | 0x80;
	ids->uuid.b[8] = (ids->uuid.b[8] & 0x3f) | 0x80;
}

static ssize_t wwid_show(struct device *dev, struct device_attribute *attr, char *buf)
{
	struct qlc_identifiers ids;

	qlc_nvme_identifiers(dev_to_disk(dev)->private_data, &ids);
	return sysfs_emit(buf, "uuid.%pU\n", &ids.uuid);
}

static ssize_t nsid_show(struct device *dev, struct device_attribute *attr, char *buf)
{
	return sysfs_emit(buf, "%d\n", QLC_NSID);
}

static DEVICE_ATTR_RO(wwid);
static DEVICE_ATTR_RO(nsid);

static struct attribute *disk_attrs[] = {
	&dev_attr_wwid.attr,
	&dev_attr_nsid.attr,
	NULL
};

static const struct attribute_group disk_group = {
	.attrs = disk_attrs,
};

const struct attribute_group *qlc_nvme_disk_groups[] = { &disk_group, NULL };
