// SPDX-License-Identifier: GPL-2.0
/* "power": cutting a drive's power, and restoring it. */
#include <limits.h>

#include "../drive/claim.h"
#include "../drive/drive.h"
#include "commands.h"

static void print_power(const struct drive *drive)
{
	struct text loss = drive_text(drive, "outage/loss");
	struct text state = text_of("the power is %s", drive_text(drive, "outage/power").s);
	u64 after = drive_number(drive, "outage/after_requests");
	u64 flushes = drive_number(drive, "outage/after_flushes");

	if (after)
		text_add_item(&state, "to be cut at request %llu from now", after);
	if (flushes)
		text_add_item(&state, "to be cut at flush %llu from now", flushes);
	text_add_item(&state, "outage/loss is %s", loss.s);
	text_add_item(&state, "cuts have undone %s",
		      text_bytes(drive_number(drive, "stats/lost_bytes")).s);
	printf("%s: %s\n", drive->name, state.s);
}

static int switch_off(const struct drive *drive, unsigned long after)
{
	struct text why;
	int ret;

	if (!strcmp(drive_text(drive, "outage/loss").s, "untracked"))
		return fail("%s does not track what a cut would lose\n%s %s outage/loss=random",
			    drive->name, "Before you write, run: qlcctl set", drive->name);
	if (after)
		ret = drive_write(drive, "outage/after_requests", text_of("%lu", after).s, &why);
	else
		ret = drive_write(drive, "outage/power", "off", &why);
	return ret ? fail("cannot cut the power of %s: %s", drive->name, why.s) : EXIT_SUCCESS;
}

static int switch_on(const struct drive *drive)
{
	struct text why;
	int ret = drive_write(drive, "outage/power", "on", &why);

	if (ret == -EBUSY && !drive_number(drive, "exported"))
		why = disk_explain_claim(drive->disk);
	if (!ret)
		ret = drive_write(drive, "outage/after_flushes", "0", &why) ?:
		      drive_write(drive, "outage/after_requests", "0", &why);
	return ret ? fail("cannot restore the power of %s: %s", drive->name, why.s) : EXIT_SUCCESS;
}

static int run_power(struct args *args)
{
	const char *word = drive_take_name(args), *order = args_shift(args) ?: "";
	unsigned long after = args_number(args, OPT_AFTER, 1, INT_MAX, 0);
	bool off = !strcasecmp(order, "off"), on = !strcasecmp(order, "on");
	struct drive drive;

	args_finish(args);
	if (*order && !off && !on)
		die_usage("the power can be off or on, not \"%s\"", order);
	if (after && !off)
		die_usage("--after goes with off");
	drive_select(&drive, word);
	if ((off && switch_off(&drive, after)) || (on && switch_on(&drive)))
		return EXIT_FAILURE;
	print_power(&drive);
	return EXIT_SUCCESS;
}

const struct command power_command = {
	.name = "power",
	.run = run_power,
	.options = BIT(OPT_AFTER),
	.synopsis = "[DRIVE] [off|on]",
	.summary = "cut or restore a drive's power",
	.details =
	"Cuts the power, which loses unflushed data as outage/loss says, or restores it\n"
	"and cancels a cut that is armed. Unmount the drive before you restore it.\n\n"
	"  qlcctl set qlc0 outage/loss=random\n"
	"  qlcctl power qlc0 off --after 100\n"
	"  qlcctl power qlc0 on\n",
};
