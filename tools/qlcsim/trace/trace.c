// SPDX-License-Identifier: GPL-2.0
#include "formats.h"
#include "memory.h"
#include "trace.h"

static const struct text_format *const formats[] = {
	&format_iolog, &format_blkparse, &format_tracepoints, &format_csv,
};

static const struct text_format *recognise(const char *text)
{
	char copy[LINE_MAX_CHARS + 1];
	size_t i;

	for (i = 0; i < ARRAY_SIZE(formats); i++) {
		snprintf(copy, sizeof(copy), "%s", text);
		if (formats[i]->recognise(copy))
			return formats[i];
	}
	return NULL;
}

/* A spreadsheet's row can start with #VALUE! or the like. */
static bool is_comment(const char *text)
{
	return *text == '#' && !(isupper((unsigned char)text[1]) && recognise(text) == &format_csv);
}

/* The advice for a file that is not text would not help with these. */
static int explain_binary(struct sink *sink, int ret)
{
	static const char *const recorders[][2] = {
		{ "PERFILE2", "perf script" }, { "\x17\x08\x44tracing", "trace-cmd report" },
	};
	size_t i;

	for (i = 0; i < ARRAY_SIZE(recorders); i++)
		if (!strncmp(sink->reader.text, recorders[i][0], strlen(recorders[i][0])))
			return sink_fail(sink, "a binary recording; give what \"%s\" prints of it",
					 recorders[i][1]);
	return ret;
}

static int read_text(struct parse_state *state)
{
	const struct text_format *format = NULL;
	struct sink *sink = state->sink;
	int ret = 0;

	while (!sink->full && (ret = line_read(&sink->reader, sink->err)) > 0) {
		char *text = line_trim(sink->reader.text);

		if (!*text || is_comment(text))
			continue;
		format = format ?: recognise(text);
		if (!format)
			return sink_fail(sink, "expected a fio iolog, blktrace or %s",
					 "blkparse, ftrace or perf events, or MSR or Alibaba CSV");
		ret = format->parse(state, text);
		if (ret)
			return ret;
	}
	if (!ret && !format)
		return sink_fail(sink, "the trace is empty");
	return format ? ret : explain_binary(sink, ret);
}

static int check_not_empty(struct sink *sink)
{
	if (sink->summary.requests)
		return 0;
	if (sink->summary.remarks[REMARK_OTHER_DEVICE])
		return sink_fail(sink, "the trace has no I/O to %.80s", sink->spec->replay_device);
	if (sink->summary.dispatched)
		return sink_fail(sink, "the trace has no D events (block_rq_issue) with I/O; %s",
				 "try --replay_event=Q");
	return sink_fail(sink, "the trace has no I/O");
}

int trace_read(struct sink *sink, const char *path)
{
	struct parse_state *state = must_allocate(NULL, 1, sizeof(*state));
	FILE *file = sink->reader.file;
	int ret;

	state->sink = sink;
	state->events.sink = sink;
	/* A CPU that saw no I/O leaves an empty file. */
	if (blktrace_recognise(file) || (feof(file) && path && strstr(path, ".blktrace.")))
		ret = blktrace_read(state, file, path);
	else
		ret = read_text(state);

	sink->summary.timed |= !state->version;
	sink->summary.dispatched = !state->version && !state->layout && !sink->spec->replay_queued;
	free(state);
	return ret ?: check_not_empty(sink);
}
