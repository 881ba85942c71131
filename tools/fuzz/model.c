// SPDX-License-Identifier: GPL-2.0
/*
 * Any drive that validation accepts, under any commands and orders: every
 * command completes, and the invariants hold.
 *
 * The input is read as changes to a built-in profile, then as actions. Values
 * lean to the ends of their ranges, and sizes to the most that is accepted.
 */
#include "fuzz.h"
#include "config/profiles.h"

#define DEPTH		32
/* Steps that an input may spend on long work; commands get all that they need. */
#define LONG_STEPS	40000

struct bench {
	const u8 *data;
	size_t size;
	struct qlc_config cfg;
	struct qlc_geometry geo;
	struct qlc_model *m;
	struct qlc_cmd cmd[DEPTH];
	unsigned int commands;
	unsigned int long_steps;
	u64 now_ns;
};

static u8 take(struct bench *b)
{
	if (!b->size)
		return 0;
	b->size--;
	return *b->data++;
}

/* Any magnitude is as likely as any other. */
static u64 take_number(struct bench *b, u64 low, u64 high)
{
	unsigned int shift = take(b) % 48;
	u64 number = (u64)take(b) << shift;

	return low + (shift % 2 ? min(number, high - low) : number % (high - low + 1));
}

static void take_setting(struct bench *b, struct qlc_config *cfg, unsigned int needed_flags)
{
	const struct qlc_setting *s = &qlc_settings[take(b) % qlc_nr_settings];
	u64 high = s->max;

	if (s->type == QLC_TEXT || (s->flags & needed_flags) != needed_flags)
		return;
	while (s->choices && s->choices[high + 1])
		high++;
	*qlc_setting_field(s, cfg) = take_number(b, s->min, high);
}

static bool accepted(const struct qlc_config *cfg)
{
	struct qlc_config copy = *cfg;
	struct qlc_geometry geo;
	struct qlc_error err;

	return !qlc_config_resolve(&copy, &geo, &err);
}

/* Raise @field of @cfg towards @wanted, as far as the drive is still accepted. */
static void raise_size(struct qlc_config *cfg, u64 *field, u64 wanted)
{
	u64 step;

	for (step = BIT(48); step; step /= 2) {
		if (*field + step > wanted)
			continue;
		*field += step;
		if (!accepted(cfg))
			*field -= step;
	}
}

static bool take_drive(struct bench *b)
{
	struct qlc_config *cfg = &b->cfg;
	struct qlc_error err;
	u8 i, greed = take(b);

	qlc_config_init(cfg);
	qlc_profile_apply(cfg, qlc_profile_name(take(b) % 32) ?: QLC_DEFAULT_PROFILE, &err);
	cfg->scale = BIT(take(b) % 19);
	for (i = take(b) % 32; i; i--)
		take_setting(b, cfg, 0);

	if (greed & 1) {
		cfg->slc_static_bytes = 0;
		cfg->slc_dynamic_max_bytes = 0;
		cfg->full_capacity_bytes = cfg->dies * cfg->die_bytes / 2;
	}
	if (qlc_config_resolve(cfg, &b->geo, &err))
		return false;
	if (greed & 2)
		raise_size(cfg, &cfg->full_capacity_bytes, U64_MAX);
	if (greed & 4)
		raise_size(cfg, &cfg->slc_static_bytes, U64_MAX);
	if (greed & 8)
		raise_size(cfg, &cfg->slc_dynamic_max_bytes, U64_MAX);
	return !qlc_config_resolve(cfg, &b->geo, &err);
}

static void tend(struct bench *b)
{
	int balance = qlc_model_chunk_balance(b->m);

	for (; balance > 0; balance--)
		qlc_model_give_chunk(b->m, calloc(1, QLC_CHUNK_BYTES));
	for (; balance < 0; balance++)
		free(qlc_model_take_chunk(b->m));
	while (qlc_model_reap(b->m))
		;
}

static void finish(struct bench *b, const struct qlc_cmd *cmd)
{
	u64 spent_ns = 0;
	int cause;

	while (cmd->deadline_ns == QLC_PENDING) {
		assert(qlc_model_next(b->m) != QLC_NEVER);
		b->now_ns = max(b->now_ns, qlc_model_next(b->m));
		qlc_model_advance(b->m, b->now_ns, 64);
		tend(b);
	}
	for (cause = 0; cause < QLC_NR_CAUSES; cause++)
		spent_ns += cmd->cause_ns[cause];
	assert(cmd->status == QLC_CMD_ABORTED || cmd->arrival_ns + spent_ns == cmd->deadline_ns);
}

static void submit(struct bench *b, enum qlc_op op)
{
	struct qlc_cmd *cmd = &b->cmd[b->commands++ % DEPTH];
	u64 capacity = b->geo.namespace_bytes >> QLC_SECTOR_SHIFT;
	u64 transfer = b->cfg.max_transfer_bytes >> QLC_SECTOR_SHIFT;

	finish(b, cmd);
	*cmd = (struct qlc_cmd){ .op = op, .fua = take(b) < 32 };
	cmd->sectors = op <= QLC_OP_WRITE ? take_number(b, 1, transfer) :
					    take_number(b, 0, capacity);
	cmd->sector = take_number(b, 0, capacity - cmd->sectors);
	qlc_model_submit(b->m, b->now_ns, cmd);
}

static void reconfigure(struct bench *b)
{
	struct qlc_config cfg = b->cfg;

	take_setting(b, &cfg, QLC_SET_LIVE);
	if (!accepted(&cfg))
		return;
	b->cfg = cfg;
	qlc_model_configure(b->m, &cfg);
}

static void work_on(struct bench *b, bool precondition)
{
	unsigned int rounds = take(b);

	for (; rounds && b->long_steps < LONG_STEPS; rounds--, b->long_steps += 64) {
		if (precondition)
			qlc_model_precondition_step(b->m, 64);
		else
			qlc_model_advance(b->m, b->now_ns, 64);
		tend(b);
	}
}

/* As the driver does it: end what is pending, then correct the map. */
static void cut_power(struct bench *b)
{
	u64 sector = take_number(b, 0, b->geo.namespace_bytes >> QLC_SECTOR_SHIFT);
	bool mapped = take(b) % 2;

	qlc_model_abort(b->m);
	do {
		tend(b);
	} while (!qlc_model_set_mapped(b->m, sector, mapped));
}

static void act(struct bench *b)
{
	u8 action = take(b) % 16;
	struct qlc_status status;
	struct qlc_health health;

	switch (action) {
	case 0 ... QLC_NR_OPS - 1:
		submit(b, action);
		break;
	case 5:
		b->now_ns += take_number(b, 0, BIT(46));
		work_on(b, false);
		break;
	case 6:
		reconfigure(b);
		break;
	case 7:
		qlc_model_fold(b->m, take(b) % 2);
		break;
	case 8:
		qlc_model_precondition(b->m, take(b) % 4);
		break;
	case 9:
		work_on(b, true);
		break;
	case 10:
		qlc_model_status(b->m, &status);
		qlc_model_health(b->m, &health);
		assert(status.fold_pct <= 100 && status.precondition_pct <= 100);
		assert(health.temperature_mc <= 300000 && health.throttle_pct < 100);
		break;
	case 11:
		qlc_model_add_age(b->m, take_number(b, 0, U32_MAX));
		qlc_model_add_cycles(b->m, take_number(b, 0, U32_MAX));
		break;
	case 12:
		cut_power(b);
		break;
	default:
		submit(b, QLC_OP_WRITE);
	}
	tend(b);
}

int fuzz_one(const u8 *data, size_t size)
{
	struct bench b = { .data = data, .size = size };
	const char *fault;
	unsigned int i;

	if (!take_drive(&b))
		return 0;
	b.m = qlc_model_create(&b.cfg, &b.geo);
	while (b.size)
		act(&b);
	for (i = 0; i < DEPTH; i++)
		finish(&b, &b.cmd[i]);

	fault = qlc_model_check(b.m);
	if (fault)
		fprintf(stderr, "%s\n", fault);
	assert(!fault && qlc_model_bytes(b.m) <= qlc_model_max_bytes(&b.geo));
	qlc_model_destroy(b.m);
	return 0;
}
