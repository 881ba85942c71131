// SPDX-License-Identifier: GPL-2.0
/*
 * A line ends with LF, CRLF or CR. Byte order marks are dropped, and UTF-16, as
 * Windows shells write it, is narrowed: all that our formats give a meaning to
 * is ASCII. A no-break space, as pasted from a web page, is a space.
 */
#include "lines.h"

#define NO_BREAK_SPACE	0xa0
#define DOS_END_OF_FILE	0x1a

int line_fail(const struct line_reader *reader, struct input_error *err, const char *fmt, ...)
{
	int len = snprintf(err->text, sizeof(err->text), "%.200s:%llu: ", reader->name,
			   reader->number);
	va_list args;
	char *c;

	va_start(args, fmt);
	vsnprintf(err->text + len, sizeof(err->text) - len, fmt, args);
	va_end(args);

	/* It quotes the file, and goes to a terminal. */
	for (c = err->text + len; *c; c++)
		if (!isascii(*c) || !isprint(*c))
			*c = '?';
	return -EINVAL;
}

char *line_trim(char *text)
{
	size_t len = strlen(text);

	while (len && isspace((unsigned char)text[len - 1]))
		text[--len] = '\0';
	while (isspace((unsigned char)*text))
		text++;
	return text;
}

static int read_char(struct line_reader *reader)
{
	int second, c = getc_unlocked(reader->file);

	if (reader->encoding == LINE_BYTES || c == EOF)
		return c;
	second = getc_unlocked(reader->file);
	if (second == EOF)
		return '?';
	c = reader->encoding == LINE_UTF16_LE ? second << 8 | c : c << 8 | second;
	if (c == NO_BREAK_SPACE)
		return ' ';
	return isascii(c) ? c : '?';
}

/* The line so far ends in a byte beyond ASCII. Returns its new length. */
static size_t decode(struct line_reader *reader, size_t len)
{
	char *text = reader->text;

	if (len == 3 && !memcmp(text, "\xef\xbb\xbf", 3))
		return 0;
	if (len >= 2 && !memcmp(text + len - 2, "\xc2\xa0", 2)) {
		text[len - 2] = ' ';
		return len - 1;
	}
	if (len != 2 || reader->number != 1)
		return len;

	if (!memcmp(text, "\xff\xfe", 2))
		reader->encoding = LINE_UTF16_LE;
	else if (!memcmp(text, "\xfe\xff", 2))
		reader->encoding = LINE_UTF16_BE;
	return reader->encoding == LINE_BYTES ? len : 0;
}

int line_read(struct line_reader *reader, struct input_error *err)
{
	int c = read_char(reader);
	size_t len = 0;

	if (c == '\n' && reader->after_cr)
		c = read_char(reader);
	reader->number++;

	for (; c != EOF && c != '\n' && c != '\r'; c = read_char(reader)) {
		if (!c)
			return line_fail(reader, err, "a NUL byte; this is not a text file");
		if (len == LINE_MAX_CHARS)
			return line_fail(reader, err, "the line is longer than %d characters",
					 LINE_MAX_CHARS);
		reader->text[len++] = c == DOS_END_OF_FILE ? ' ' : c;
		if (!isascii(c))
			len = decode(reader, len);
	}
	if (c == EOF && ferror(reader->file))
		return line_fail(reader, err, "%s", strerror(errno));

	reader->text[len] = '\0';
	reader->after_cr = c == '\r';
	return c != EOF || len;
}
