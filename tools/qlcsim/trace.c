// SPDX-License-Identifier: GPL-2.0
/*
 * Traces are read a line at a time, so their length is not limited.
 *
 *	iolog 2		FILE ACTION [OFFSET LENGTH]
 *	iolog 3		MICROSECONDS FILE ACTION [OFFSET LENGTH]
 *	blkparse	MAJOR,MINOR CPU SEQUENCE SECONDS PID EVENT RWBS [SECTOR + COUNT] ...
 *
 * Time starts at the first request, and never runs backwards. Each parser
 * returns 1 for a request, 0 for a line that holds none, or a negative errno.
 */
#include "trace.h"

#define MAX_WORDS	10
#define DIGITS		"0123456789"

struct words {
	unsigned int count;
	const char *at[MAX_WORDS];	/* empty beyond @count */
};

enum { BLK_DEVICE, BLK_TIME = 3, BLK_EVENT = 5, BLK_RWBS, BLK_SECTOR, BLK_PLUS, BLK_COUNT };

static void split(char *text, struct words *words)
{
	unsigned int i;
	char *rest;

	words->count = 0;
	for (i = 0; i < MAX_WORDS; i++) {
		char *word = strtok_r(i ? NULL : text, " \t\f\v", &rest);

		words->at[i] = word ?: "";
		words->count += !!word;
	}
}

/* A decimal with up to @places after the point, as a count of the last place. */
static bool parse_decimal(const char *text, unsigned int places, u64 limit, u64 *value)
{
	bool fraction = false;

	if (!isdigit((unsigned char)*text))
		return false;
	for (*value = 0; *text || places; text += !!*text) {
		if (places && !fraction && (*text == '.' || *text == ',' || !*text)) {
			fraction = true;
			continue;
		}
		if ((*text && !isdigit((unsigned char)*text)) || (fraction && !places) ||
		    *value > limit / 10)
			return false;
		places -= fraction;
		*value = *value * 10 + (*text ? *text - '0' : 0);
	}
	return *value <= limit;
}

static int get_number(struct trace *trace, const char *what, const char *text, unsigned int places,
		      u64 limit, u64 *value, struct input_error *err)
{
	if (!*text)
		return line_fail(&trace->reader, err, "the %s is missing", what);
	if (!parse_decimal(text, places, limit, value))
		return line_fail(&trace->reader, err, "\"%.32s\" is not a valid %s", text, what);
	return 0;
}

static int set_time(struct trace *trace, u64 stamp_ns, struct input_error *err)
{
	if (!trace->requests)
		trace->origin_ns = stamp_ns;
	if (stamp_ns > trace->origin_ns + trace->time_ns)
		trace->time_ns = stamp_ns - trace->origin_ns;
	if (trace->time_ns > MAX_TIME_NS)
		return line_fail(&trace->reader, err, "the trace lasts more than a year");
	return 0;
}

static int check_device(struct trace *trace, const char *device, struct input_error *err)
{
	if (!*trace->device)
		snprintf(trace->device, sizeof(trace->device), "%s", device);
	if (strncmp(device, trace->device, sizeof(trace->device) - 1))
		return line_fail(&trace->reader, err,
				 "I/O to %.80s as well as %.80s; keep the lines of one device",
				 device, trace->device);
	return 0;
}

static int check_range(struct trace *trace, const struct request *req, struct input_error *err)
{
	if (req->op == QLC_OP_FLUSH)
		return req->bytes ? line_fail(&trace->reader, err, "a flush has no data") : 0;
	if (!req->bytes || (req->offset | req->bytes) % SECTOR_BYTES)
		return line_fail(&trace->reader, err,
				 "%llu bytes at %llu are not whole sectors of 512 bytes",
				 req->bytes, req->offset);
	if (req->offset + req->bytes > trace->namespace_bytes)
		return line_fail(&trace->reader, err,
				 "%llu bytes at %llu pass the end of the drive, which is at %llu",
				 req->bytes, req->offset, trace->namespace_bytes);
	if (req->op <= QLC_OP_WRITE && req->bytes > MAX_REQUEST_BYTES)
		return line_fail(&trace->reader, err, "a read or write has at most %d bytes",
				 MAX_REQUEST_BYTES);
	return 0;
}

/* Returns QLC_NR_OPS if @action is not I/O. */
static enum qlc_op iolog_op(const char *action)
{
	if (!strcasecmp(action, "read"))
		return QLC_OP_READ;
	if (!strcasecmp(action, "write"))
		return QLC_OP_WRITE;
	if (!strcasecmp(action, "trim"))
		return QLC_OP_DISCARD;
	if (!strcasecmp(action, "sync") || !strcasecmp(action, "datasync") ||
	    !strcasecmp(action, "sync_file_range"))
		return QLC_OP_FLUSH;
	return QLC_NR_OPS;
}

static int parse_iolog_other(struct trace *trace, const char *const *at, struct input_error *err)
{
	u64 wait_us;

	if (!strcasecmp(at[1], "add") || !strcasecmp(at[1], "open") || !strcasecmp(at[1], "close"))
		return 0;
	if (strcasecmp(at[1], "wait") || trace->format != TRACE_IOLOG2)
		return line_fail(&trace->reader, err, "\"%.32s\" is not an action of this iolog",
				 at[1]);
	return get_number(trace, "delay", at[2], 0, MAX_TIME_NS / NSEC_PER_USEC, &wait_us, err) ?:
	       set_time(trace, trace->origin_ns + trace->time_ns + wait_us * NSEC_PER_USEC, err);
}

static int parse_iolog(struct trace *trace, const struct words *words, struct request *req,
		       struct input_error *err)
{
	const char *const *at = words->at;
	u64 stamp_us = 0;
	int ret = 0;

	if (trace->format == TRACE_IOLOG3)
		ret = get_number(trace, "timestamp", *at++, 0, U64_MAX / 2 / NSEC_PER_USEC,
				 &stamp_us, err);
	if (ret)
		return ret;

	req->op = iolog_op(at[1]);
	if (req->op == QLC_NR_OPS)
		return parse_iolog_other(trace, at, err);
	if (*at[4])
		return line_fail(&trace->reader, err, "\"%.32s\" follows the length", at[4]);
	if (req->op != QLC_OP_FLUSH)
		ret = get_number(trace, "offset", at[2], 0, U64_MAX / 2, &req->offset, err) ?:
		      get_number(trace, "length", at[3], 0, U64_MAX / 2, &req->bytes, err);
	return ret ?: check_device(trace, at[0], err) ?:
	       set_time(trace, stamp_us * NSEC_PER_USEC, err) ?: 1;
}

static bool is_device_number(const char *word)
{
	const char *comma = word + strspn(word, DIGITS);

	return comma != word && *comma == ',' && comma[1] && !comma[1 + strspn(comma + 1, DIGITS)];
}

/* blkparse ends with statistics, and names its input files before or after. */
static int parse_blkparse_other(struct trace *trace, const struct words *words,
				struct input_error *err)
{
	const char *first = words->at[0];

	if (!strncasecmp(first, "CPU", 3) || !strcasecmp(first, "Total") ||
	    !strcasecmp(first, "Throughput") || words->at[1][0] == '(')
		trace->in_summary = true;
	if (trace->in_summary || !strcasecmp(first, "Input"))
		return 0;
	return line_fail(&trace->reader, err, "expected %s", trace->requests ? "a blkparse event" :
			 "\"fio version 2 iolog\", \"fio version 3 iolog\" or a blkparse event");
}

static char initial(const char *word)
{
	return toupper((unsigned char)*word);
}

/* RWBS is an F for a preflush, the operation, an F for FUA, and flags that cost nothing. */
static int parse_rwbs(struct trace *trace, const char *rwbs, struct request *req,
		      struct input_error *err)
{
	static const char letters[QLC_NR_OPS + 1] = {
		[QLC_OP_READ] = 'R', [QLC_OP_WRITE] = 'W', [QLC_OP_FLUSH] = 'F',
		[QLC_OP_DISCARD] = 'D', [QLC_OP_WRITE_ZEROES] = 'N',
	};
	const char *op = rwbs + (initial(rwbs) == 'F');
	const char *letter = *op ? strchr(letters, initial(op)) : NULL;

	if (!letter)
		return line_fail(&trace->reader, err, "\"%.32s\" names no operation", rwbs);
	req->op = letter - letters;
	req->fua = req->op == QLC_OP_WRITE && initial(op + 1) == 'F';
	return 0;
}

static int parse_extent(struct trace *trace, const char *const *at, struct request *req,
			struct input_error *err)
{
	const u64 limit = U64_MAX / 2 / SECTOR_BYTES;
	int ret;

	/* A flush or a passthrough command goes straight on to its [process] or (bytes). */
	if (at[BLK_SECTOR][0] == '[' || at[BLK_PLUS][0] == '[' || at[BLK_PLUS][0] == '(')
		return 0;
	if (strcmp(at[BLK_PLUS], "+"))
		return line_fail(&trace->reader, err, "expected SECTOR + COUNT after %.8s",
				 at[BLK_RWBS]);
	ret = get_number(trace, "sector", at[BLK_SECTOR], 0, limit, &req->offset, err) ?:
	      get_number(trace, "count", at[BLK_COUNT], 0, limit, &req->bytes, err);
	req->offset *= SECTOR_BYTES;
	req->bytes *= SECTOR_BYTES;
	return ret;
}

static int parse_blkparse(struct trace *trace, const struct words *words, struct request *req,
			  struct input_error *err)
{
	const char *const *at = words->at;
	bool flush = initial(at[BLK_RWBS]) == 'F';
	u64 stamp_ns;
	int ret;

	if (!is_device_number(at[BLK_DEVICE]))
		return parse_blkparse_other(trace, words, err);
	if (words->count <= BLK_RWBS)
		return line_fail(&trace->reader, err, "the blkparse event is cut short");
	ret = get_number(trace, "time", at[BLK_TIME], 9, U64_MAX / 2, &stamp_ns, err);
	if (ret || initial(at[BLK_EVENT]) != trace->event || at[BLK_EVENT][1])
		return ret;

	ret = parse_extent(trace, at, req, err);
	if (ret || (!req->bytes && !flush))
		return ret;
	if (req->bytes)
		ret = parse_rwbs(trace, at[BLK_RWBS], req, err) ?: check_range(trace, req, err);
	if (flush) {
		trace->held = *req;
		trace->has_held = req->bytes;
		*req = (struct request){ .op = QLC_OP_FLUSH };
	}
	return ret ?: check_device(trace, at[BLK_DEVICE], err) ?:
	       set_time(trace, stamp_ns, err) ?: 1;
}

/* Skips blank lines and comments. */
static int read_line(struct trace *trace, struct input_error *err)
{
	int ret;

	while ((ret = line_read(&trace->reader, err)) > 0) {
		const char *text = line_trim(trace->reader.text);

		if (*text && *text != '#')
			break;
	}
	return ret;
}

int trace_open(struct trace *trace, FILE *file, const char *name, u64 namespace_bytes,
	       bool replay_queued, struct input_error *err)
{
	char header[LINE_MAX_CHARS + 1];
	struct words words;
	int ret;

	*trace = (struct trace){
		.reader = { .file = file, .name = name },
		.namespace_bytes = namespace_bytes,
		.event = replay_queued ? 'Q' : 'D',
	};
	ret = read_line(trace, err);
	if (ret <= 0)
		return ret ?: line_fail(&trace->reader, err, "the trace is empty");

	memcpy(header, trace->reader.text, sizeof(header));
	split(header, &words);
	if (strcasecmp(words.at[0], "fio"))
		trace->line_waiting = true;
	else if (!strcmp(words.at[2], "2"))
		trace->format = TRACE_IOLOG2;
	else if (!strcmp(words.at[2], "3"))
		trace->format = TRACE_IOLOG3;
	else
		return line_fail(&trace->reader, err, "only iolog versions 2 and 3 are known");
	return 0;
}

static int end_of_trace(struct trace *trace, struct input_error *err)
{
	if (trace->requests)
		return 0;
	if (trace->format == TRACE_BLKPARSE && trace->event == 'D')
		return line_fail(&trace->reader, err,
				 "the trace has no D events with I/O; try --replay_event=Q");
	return line_fail(&trace->reader, err, "the trace has no I/O");
}

int trace_next(struct trace *trace, struct request *req, struct input_error *err)
{
	int ret = trace->has_held;
	struct words words;

	*req = trace->held;
	trace->has_held = false;
	while (!ret) {
		ret = trace->line_waiting ? 1 : read_line(trace, err);
		if (ret <= 0)
			return ret ?: end_of_trace(trace, err);
		trace->line_waiting = false;

		split(trace->reader.text, &words);
		*req = (struct request){};
		if (trace->format == TRACE_BLKPARSE)
			ret = parse_blkparse(trace, &words, req, err);
		else
			ret = parse_iolog(trace, &words, req, err);
	}
	if (ret < 0)
		return ret;
	trace->requests++;
	req->due_ns = trace->time_ns;
	return check_range(trace, req, err) ?: 1;
}
