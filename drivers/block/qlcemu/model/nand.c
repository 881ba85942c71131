// SPDX-License-Identifier: GPL-2.0
/*
 * Dies and channels: what everything contends for.
 *
 * A stream is laid out one program unit (a page in each plane) to a die, in
 * turn, so a host read goes to the die that its address implies and queues
 * there. All other work comes in steps of at most one program unit. A die asks
 * for its next step only when the last is over, and starts it behind the reads
 * that came meanwhile. So a read waits for one step at most, and no load of
 * reads can starve the steps. A die that can suspend a step lets a read in after
 * nand/suspend_ns, and finishes that much later.
 *
 * A step goes to whichever die is free, and pays there for both its reads and
 * its program. Blocks are striped evenly, so this is the load that a pipeline
 * across dies would make. Read retries are not modelled.
 */
#include "internal.h"

/* A step's share of the blame fades to 1/e over this many steps; a pause ends it. */
#define BLAME_STEPS	64

/*
 * Read time of each page type, in percent of the mean. The QLC row is measured
 * on a 96-layer die (PACA, ICCD 2022); the others are assumed.
 */
static const u8 page_type_pct[QLC_MAX_BITS + 1][QLC_MAX_BITS] = {
	[2] = { 75, 125 },
	[3] = { 55, 90, 155 },
	[4] = { 39, 63, 111, 187 },
};

void qlc_nand_init(struct qlc_model *m)
{
	const struct qlc_config *cfg = &m->cfg;
	struct qlc_nand *nand = &m->nand;
	u32 i;

	nand->unit_transfer_ns = div_u64(QLC_UNIT_BYTES * NSEC_PER_USEC, cfg->channel_mbps);
	nand->plane_ns = div_u64(cfg->multiplane_read_ns, max_t(u32, cfg->planes - 1, 1));
	for (i = 0; i < cfg->bits_per_cell; i++) {
		u64 spread = cfg->dense_read_spread_pct;
		u64 weight = 100 * (100 - spread) + page_type_pct[cfg->bits_per_cell][i] * spread;

		nand->dense_read_ns[i] = div_u64(cfg->dense_read_ns * weight, 100 * 100);
	}
	for (i = 0; i < cfg->dies; i++) {
		nand->die[i].channel = &nand->channel[i % (u32)cfg->channels];
		nand->die[i].cause = QLC_CAUSE_BUFFER;
	}
	nand->next = nand->die;
}

/* A program unit's id is its number in its stream, then the stream's mode. */
static u32 id_number(u32 id)
{
	return id / QLC_NR_MODES;
}

/*
 * The pages that hold @run_units from @offset in @block. The run is cut short
 * at the end of the program unit.
 */
struct qlc_pages qlc_nand_pages(const struct qlc_model *m, const struct qlc_block *block,
				u32 offset, u32 *run_units)
{
	const struct qlc_geometry *geo = &m->geo;
	u32 position = block->first_position + offset;
	u32 number = position / geo->program_units, start = position % geo->program_units;
	u32 page_shift = __ffs(geo->page_units);

	*run_units = min(*run_units, geo->program_units - start);
	return (struct qlc_pages){
		.id = number * QLC_NR_MODES + block->mode,
		.planes = (2U << ((start + *run_units - 1) >> page_shift)) -
			  (1U << (start >> page_shift)),
	};
}

/* Time to get @want into the page registers, which hold @sensed so far. */
u32 qlc_nand_sense_ns(const struct qlc_model *m, struct qlc_pages *sensed, struct qlc_pages want)
{
	u32 missing, sense_ns = m->cfg.slc_read_ns;

	if (sensed->id != want.id)
		*sensed = (struct qlc_pages){ .id = want.id };
	missing = want.planes & ~sensed->planes;
	if (!missing)
		return 0;
	sensed->planes |= missing;

	if (want.id % QLC_NR_MODES == QLC_DENSE) {
		u32 stripe = id_number(want.id) / (u32)m->cfg.dies;

		sense_ns = m->nand.dense_read_ns[stripe % (u32)m->cfg.bits_per_cell];
	}
	return sense_ns + (hweight32(missing) - 1) * m->nand.plane_ns;
}

static void find_next_die(struct qlc_model *m)
{
	struct qlc_die *die, *next = m->nand.die;
	u64 end_ns = next->step_end_ns;

	for (die = next + 1; die < m->nand.die + m->cfg.dies; die++) {
		next = die->step_end_ns < end_ns ? die : next;
		end_ns = min(end_ns, die->step_end_ns);
	}
	m->nand.next = next;
}

/* How long a die must rest after @busy_ns of work, to keep the drive cool. */
static u64 rest_ns(const struct qlc_model *m, u64 busy_ns)
{
	u32 pct = m->thermal.throttle_pct;

	return pct ? div_u64(busy_ns * pct, 100 - pct) : 0;
}

static struct qlc_read read_die(struct qlc_model *m, struct qlc_die *die, u32 sense_ns, u32 units,
				u64 ready_ns)
{
	u64 transfer_ns = (u64)units * m->nand.unit_transfer_ns;
	u64 suspend_at_ns = max(ready_ns, die->read_end_ns) + m->cfg.suspend_ns;
	bool suspends = m->cfg.suspend_ns && suspend_at_ns < die->step_end_ns;
	u64 start_ns = suspends ? suspend_at_ns : max(ready_ns, die->busy_until_ns);
	struct qlc_read read = {
		.blocker = die->cause,
		.blocked_until_ns = min(start_ns, die->step_end_ns),
		.rest_ns = rest_ns(m, sense_ns + transfer_ns),
	};

	read.end_ns = qlc_timeline_book(die->channel, m->clock_ns,
					start_ns + read.rest_ns + sense_ns, transfer_ns);
	die->read_end_ns = read.end_ns;
	m->thermal.read_ns += sense_ns + transfer_ns;

	if (suspends) {
		die->step_end_ns += read.end_ns - start_ns;
		die->busy_until_ns = die->step_end_ns;
		find_next_die(m);
	} else {
		die->busy_until_ns = read.end_ns;
	}
	return read;
}

struct qlc_read qlc_nand_read(struct qlc_model *m, struct qlc_pages pages, u32 units, u64 ready_ns)
{
	struct qlc_die *die = &m->nand.die[id_number(pages.id) % (u32)m->cfg.dies];

	return read_die(m, die, qlc_nand_sense_ns(m, &die->sensed, pages), units, ready_ns);
}

u64 qlc_nand_read_map(struct qlc_model *m, u32 page, u64 ready_ns)
{
	struct qlc_die *die = &m->nand.die[page % (u32)m->cfg.dies];

	return read_die(m, die, m->cfg.slc_read_ns, 1, ready_ns).end_ns;
}

/* Includes the die's part of erasing the superblocks opened since its last program. */
static u64 program_ns(struct qlc_model *m, struct qlc_die *die, enum qlc_mode mode)
{
	u64 erases = m->nand.erases - die->erases_done;

	die->erases_done = m->nand.erases;
	return erases * m->geo.erase_ns +
	       (mode == QLC_SLC ? m->cfg.slc_program_ns : m->cfg.dense_program_ns);
}

static void note_step(struct qlc_nand *nand, enum qlc_cause cause, u64 busy_ns, u64 resting_ns)
{
	int i;

	for (i = QLC_CAUSE_BUFFER; i < QLC_NR_CAUSES; i++)
		nand->recent_ns[i] -= DIV_ROUND_UP(nand->recent_ns[i], BLAME_STEPS);
	nand->recent_ns[cause] += busy_ns;
	nand->recent_ns[QLC_CAUSE_THERMAL] += resting_ns;
}

/* Give @step to the die that is free, and return when it ends. */
u64 qlc_nand_step(struct qlc_model *m, const struct qlc_step *step)
{
	struct qlc_die *die = m->nand.next;
	u64 transfer_ns = (u64)(step->read_units + step->program_units) * m->nand.unit_transfer_ns;
	u64 start_ns = max3(m->clock_ns, step->ready_ns, die->busy_until_ns);
	u64 cell_ns, busy_ns, resting_ns;

	if (!transfer_ns)
		return m->clock_ns;

	cell_ns = step->program_units ? program_ns(m, die, step->mode) : 0;
	busy_ns = step->sense_ns + transfer_ns + cell_ns;
	resting_ns = rest_ns(m, busy_ns);
	die->step_end_ns = qlc_timeline_book(die->channel, m->clock_ns, start_ns + step->sense_ns,
					     transfer_ns) + cell_ns + resting_ns;
	die->busy_until_ns = die->step_end_ns;
	die->cause = step->cause;
	die->sensed.planes = 0;

	m->thermal.read_ns += step->sense_ns;
	m->thermal.program_ns += transfer_ns + cell_ns;
	if (m->clock_ns > m->nand.quiet_ns)
		memset(m->nand.recent_ns, 0, sizeof(m->nand.recent_ns));
	m->nand.quiet_ns = max(m->nand.quiet_ns, die->step_end_ns);
	note_step(&m->nand, step->cause, busy_ns, resting_ns);
	find_next_die(m);
	return die->step_end_ns;
}

/* @cmd waits for the buffer to drain: blame what the dies have lately been doing. */
void qlc_nand_blame(const struct qlc_model *m, struct qlc_cmd *cmd, u64 until_ns)
{
	const u64 *recent_ns = m->nand.recent_ns;
	u64 wait_ns, total_ns = 0;
	int i;

	if (until_ns <= cmd->at_ns)
		return;

	wait_ns = until_ns - cmd->at_ns;
	for (i = QLC_CAUSE_BUFFER; i < QLC_NR_CAUSES; i++)
		total_ns += recent_ns[i];
	for (i = QLC_CAUSE_BUFFER + 1; i < QLC_NR_CAUSES; i++) {
		if (recent_ns[i]) {
			u64 share = div64_u64(recent_ns[i] * 1024, total_ns);

			qlc_cmd_spend(cmd, i, cmd->at_ns + wait_ns * share / 1024);
		}
	}
	qlc_cmd_spend(cmd, QLC_CAUSE_BUFFER, until_ns);
}

bool qlc_nand_busy_with(const struct qlc_model *m, enum qlc_cause cause)
{
	const struct qlc_die *die;

	for (die = m->nand.die; die < m->nand.die + m->cfg.dies; die++)
		if (die->cause == cause && die->step_end_ns > m->clock_ns)
			return true;
	return false;
}
