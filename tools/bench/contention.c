// SPDX-License-Identifier: GPL-2.0
/*
 * What the guest of "make bench" cannot show: cache misses, and cores that pass
 * the model between them.
 *
 * Threads submit under one lock, as qlc_runner_submit() does, and do nothing
 * else. Each keeps a full queue, and the clock jumps whenever one would wait. So
 * the model sees a saturated drive, and the lock alone limits the rate.
 */
#include <err.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

#include "model.h"

#define DRIVE		"profile=p5336-61t,scale=32"
#define RATED_IOPS	1005000
#define QUEUE_DEPTH	128
/* As in the driver. */
#define BATCH_REQUESTS	16
#define ROUND_STEPS	4

#define MAX_THREADS	64
#define RUN_MS		300
#define RUNS		5
#define MIN_CPU_SHARE	0.9
#define LINE_ALIGNED	ATTRIBUTE(aligned(64))

static const char usage[] =
"Usage: contention [KEY=VALUE,...]\n"
"\n"
"Runs the model from one thread, then two, four and so on up to one for each\n"
"CPU, under one lock. The CPUs must be idle. The settings change the drive, which\n"
"is " DRIVE " and takes about 1 GiB of memory.\n";

struct load {
	enum qlc_op op;
	u32 bytes;
	unsigned int batch;
	unsigned int threads;
};

struct submitter {
	pthread_t thread;
	const struct load *load;
	u64 random;
	u64 requests;
	struct qlc_cmd queue[QUEUE_DEPTH];
} LINE_ALIGNED;

/* First come, first served, like the kernel's. An unfair lock would let one core keep the model. */
static struct {
	atomic_uint next_ticket;
	atomic_uint serving;
	u64 now_ns;
} lock LINE_ALIGNED;

static atomic_bool stop LINE_ALIGNED;
static struct qlc_geometry geo;
static struct qlc_model *model;
static char *arena;
static struct submitter submitters[MAX_THREADS];

static void take_lock(void)
{
	unsigned int ticket = atomic_fetch_add(&lock.next_ticket, 1);

	while (atomic_load_explicit(&lock.serving, memory_order_acquire) != ticket)
		;
}

static void drop_lock(void)
{
	atomic_store_explicit(&lock.serving, lock.serving + 1, memory_order_release);
}

static void give_chunks(void)
{
	for (int wanted = qlc_model_chunk_balance(model); wanted > 0; wanted--) {
		qlc_model_give_chunk(model, arena);
		arena += QLC_CHUNK_BYTES;
	}
}

/* What the driver asks of the model before it unlocks. */
static void do_chores(void)
{
	struct qlc_chores chores;

	qlc_model_chores(model, &chores);
	while (chores.can_reap && qlc_model_reap(model))
		;
	if (chores.chunk_balance)
		give_chunks();
}

static void wait_for(const struct qlc_cmd *cmd)
{
	while (cmd->deadline_ns == QLC_PENDING) {
		lock.now_ns = max(lock.now_ns, qlc_model_next(model));
		qlc_model_advance(model, lock.now_ns, ROUND_STEPS);
		do_chores();
	}
	lock.now_ns = max(lock.now_ns, cmd->deadline_ns);
}

static u64 random_sector(struct submitter *s)
{
	u64 places = geo.namespace_bytes / s->load->bytes;

	s->random = s->random * 6364136223846793005 + 1442695040888963407;
	return mul_u64_u64_shr(s->random, places, 64) * (s->load->bytes >> QLC_SECTOR_SHIFT);
}

static void submit_batch(struct submitter *s)
{
	struct qlc_cmd *cmds = &s->queue[s->requests % QUEUE_DEPTH];
	unsigned int nr = s->load->batch;
	u64 sectors[BATCH_REQUESTS];

	for (unsigned int i = 0; i < nr; i++)
		sectors[i] = random_sector(s);
	take_lock();
	for (unsigned int i = 1; i < nr; i++)
		qlc_model_prefetch(model, sectors[i]);
	for (unsigned int i = 0; i < nr; i++) {
		wait_for(&cmds[i]);
		cmds[i].op = s->load->op;
		cmds[i].sector = sectors[i];
		cmds[i].sectors = s->load->bytes >> QLC_SECTOR_SHIFT;
		qlc_model_submit(model, lock.now_ns, &cmds[i]);
	}
	do_chores();
	drop_lock();
	s->requests += nr;
}

static void *submit_until_stopped(void *arg)
{
	while (!stop)
		submit_batch(arg);
	return NULL;
}

static double seconds(clockid_t clock)
{
	struct timespec now;

	clock_gettime(clock, &now);
	return now.tv_sec + now.tv_nsec / 1e9;
}

static double run_once(const struct load *load)
{
	struct submitter *s, *end = submitters + load->threads;
	double start_s = seconds(CLOCK_MONOTONIC), requests = 0;

	stop = false;
	for (s = submitters; s < end; s++) {
		s->load = load;
		s->requests = 0;
		errno = pthread_create(&s->thread, NULL, submit_until_stopped, s);
		if (errno)
			err(1, "cannot start a thread");
	}
	usleep(RUN_MS * 1000);
	stop = true;
	for (s = submitters; s < end; s++) {
		pthread_join(s->thread, NULL);
		requests += s->requests;
	}
	return requests / (seconds(CLOCK_MONOTONIC) - start_s);
}

static int by_value(const void *a, const void *b)
{
	const double *x = a, *y = b;

	return (*x > *y) - (*x < *y);
}

static void measure(const struct load *load)
{
	double start_s = seconds(CLOCK_PROCESS_CPUTIME_ID), cpu_ms, iops[RUNS];

	for (unsigned int i = 0; i < RUNS; i++)
		iops[i] = run_once(load);
	cpu_ms = 1000 * (seconds(CLOCK_PROCESS_CPUTIME_ID) - start_s);
	qsort(iops, RUNS, sizeof(*iops), by_value);
	if (cpu_ms < MIN_CPU_SHARE * load->threads * RUNS * RUN_MS)
		errx(1, "the threads got %.0f %% of their CPUs; run this on an idle machine",
		     100 * cpu_ms / (load->threads * RUNS * RUN_MS));
	printf("  %2u thread(s), batches of %-2u   %.2f (%.2f to %.2f)", load->threads, load->batch,
	       iops[RUNS / 2] / 1e6, iops[0] / 1e6, iops[RUNS - 1] / 1e6);
	if (load->op == QLC_OP_READ)
		printf(", %.1f x the P5336's rating", iops[RUNS / 2] / RATED_IOPS);
	putchar('\n');
}

static void sweep(const char *name, enum qlc_op op, u32 bytes, unsigned int cpus)
{
	printf("\n%u KiB random %s, million IOPS\n", bytes / 1024, name);
	for (unsigned int threads = 1; threads <= cpus; threads *= 2) {
		measure(&(struct load){ op, bytes, 1, threads });
		measure(&(struct load){ op, bytes, BATCH_REQUESTS, threads });
	}
}

/* The kernel reaches its tables through huge pages too. */
static void map_arena(u64 bytes)
{
	arena = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	if (arena == MAP_FAILED)
		err(1, "%llu MiB for the tables", bytes >> 20);
	madvise(arena, bytes, MADV_HUGEPAGE);
}

static void make_full_drive(const char *settings)
{
	struct qlc_config cfg;
	struct qlc_error why;

	qlc_config_init(&cfg);
	if (qlc_config_parse(&cfg, DRIVE, &why) || qlc_config_parse(&cfg, settings, &why) ||
	    qlc_config_resolve(&cfg, &geo, &why))
		errx(2, "%s", why.text);
	map_arena(qlc_model_max_bytes(&geo));
	model = qlc_model_create(&cfg, &geo);
	if (!model)
		errx(1, "no memory for the model");
	qlc_model_precondition(model, QLC_PRECONDITION_SEQUENTIAL);
	do {
		give_chunks();
	} while (qlc_model_precondition_step(model, ROUND_STEPS));
	printf("%s at scale %llu, full, with %llu MiB of tables\n", cfg.name, cfg.scale,
	       qlc_model_bytes(model) >> 20);
}

int main(int argc, char **argv)
{
	bool help = argc == 2 && !strcmp(argv[1], "--help");
	unsigned int cpus;
	cpu_set_t allowed;

	if (help || argc > 2) {
		fputs(usage, help ? stdout : stderr);
		return help ? 0 : 2;
	}
	if (sched_getaffinity(0, sizeof(allowed), &allowed))
		err(1, "cannot count the CPUs");
	cpus = min(CPU_COUNT(&allowed), MAX_THREADS);
	if (cpus < 2)
		errx(1, "contention takes two CPUs, and there is one");
	for (unsigned int i = 0; i < cpus; i++)
		submitters[i].random = i;

	make_full_drive(argv[1] ?: "");
	sweep("reads", QLC_OP_READ, SZ_4K, cpus);
	sweep("writes, with GC", QLC_OP_WRITE, 1U << geo.unit_shift, cpus);
	return 0;
}
