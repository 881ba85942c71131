// SPDX-License-Identifier: GPL-2.0
/*
 * The block tracepoints, as ftrace, trace-cmd and perf script print them:
 *
 *	TASK ... SECONDS: [block:]block_rq_issue: MAJOR,MINOR RWBS BYTES (CMD) SECTOR + COUNT ...
 *
 * The columns before the time vary, and a task's name can have spaces. BYTES and
 * (CMD) are not in every event.
 */
#include "formats.h"

#define MAX_WORDS	48

static const char *const names[] = {
	[EVENT_QUEUE] = "block_bio_queue:",
	[EVENT_ISSUE] = "block_rq_issue:",
	[EVENT_REQUEUE] = "block_rq_requeue:",
	[EVENT_COMPLETE] = "block_rq_complete:",
};

struct words {
	unsigned int count;
	const char *at[MAX_WORDS + 4];	/* with empty ones to look ahead at */
};

static void split(char *text, struct words *words)
{
	words->count = min(split_words(text, words->at, ARRAY_SIZE(words->at)), MAX_WORDS + 0U);
}

static bool is_time(const char *word)
{
	size_t len = strspn(word, "0123456789.");

	return len && strchr(word, '.') && !strcmp(word + len, ":");
}

static unsigned int find_time(const struct words *words)
{
	unsigned int i = 0;

	while (i < words->count && !is_time(words->at[i]))
		i++;
	return i;
}

/* trace-cmd starts with these. */
static bool is_preamble(const struct words *words)
{
	const char *const *at = words->at;

	return !strncasecmp(at[0], "cpus=", strlen("cpus=")) ||
	       (!strcasecmp(at[0], "version") && !strcmp(at[1], "=")) ||
	       (!strcasecmp(at[0], "CPU") && !strcasecmp(at[3], "empty"));
}

/* After "perf record -g", each event is followed by lines of ADDRESS SYMBOL (OBJECT). */
static bool is_stack_frame(const struct words *words)
{
	const char *address = words->at[0];

	return words->count >= 3 && !address[strspn(address, "0123456789abcdef")] &&
	       strchr(words->at[words->count - 1], ')');
}

static bool tells_of_loss(const struct words *words)
{
	const char *const *at = words->at;

	return !strncasecmp(at[0], "CPU:", strlen("CPU:")) && at[1][0] == '[';
}

static bool recognise(char *text)
{
	struct words words;

	split(text, &words);
	return find_time(&words) < words.count || is_preamble(&words) || tells_of_loss(&words);
}

static int parse_event(struct parse_state *state, const struct words *words, unsigned int device,
		       struct event *event)
{
	unsigned int plus = device + 3;

	event->device = words->at[device];
	while (plus < words->count && strcmp(words->at[plus], "+"))
		plus++;
	if (!is_device_number(event->device) || plus >= words->count)
		return sink_fail(state->sink, "expected MAJOR,MINOR RWBS ... SECTOR + COUNT");
	return events_parse_extent(&state->events, &words->at[plus - 1], event) ?:
	       events_parse_rwbs(&state->events, words->at[device + 1], event) ?:
	       events_take(&state->events, event);
}

/* Returns the action that @word names, or else a number past them all. */
static unsigned int action_of(const char *word)
{
	unsigned int action = 0;

	if (!strncasecmp(word, "block:", strlen("block:")))
		word += strlen("block:");
	while (action < ARRAY_SIZE(names) && strcasecmp(word, names[action]))
		action++;
	return action;
}

static int parse(struct parse_state *state, char *text)
{
	struct sink *sink = state->sink;
	struct event event = {};
	unsigned int time, name;
	struct words words;
	char seconds[32];

	sink->summary.format = "tracepoints";
	split(text, &words);
	sink->summary.remarks[REMARK_LOST] += tells_of_loss(&words);
	time = find_time(&words);
	if (time == words.count)
		return is_preamble(&words) || tells_of_loss(&words) || is_stack_frame(&words) ? 0 :
		       sink_fail(sink, "expected an event of ftrace or perf, timed in seconds");

	name = time + 1;
	while (name < words.count && action_of(words.at[name]) == ARRAY_SIZE(names))
		name++;
	if (name == words.count)
		return 0;
	event.action = action_of(words.at[name]);
	snprintf(seconds, sizeof(seconds), "%.*s", (int)strlen(words.at[time]) - 1, words.at[time]);
	return sink_number(sink, "time", seconds, 9, U64_MAX / 2, &event.stamp_ns) ?:
	       parse_event(state, &words, name + 1, &event);
}

const struct text_format format_tracepoints = { recognise, parse };
