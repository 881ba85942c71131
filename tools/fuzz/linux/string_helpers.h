/* SPDX-License-Identifier: GPL-2.0 */
/* Stand-ins for the kernel's string functions that faults/rule.c uses. */
#ifndef QLC_FUZZ_STRING_HELPERS_H
#define QLC_FUZZ_STRING_HELPERS_H

#include "kernel_shim.h"

#define kstrdup(text, gfp)	((void)(gfp), strdup(text))

static inline void string_lower(char *to, const char *from)
{
	while ((*to++ = tolower((u8)*from++)))
		;
}

static inline char *strim(char *text)
{
	char *end = text + strlen(text);

	while (end > text && isspace((u8)end[-1]))
		*--end = 0;
	while (isspace((u8)*text))
		text++;
	return text;
}

static inline int match_string(const char *const *words, int count, const char *word)
{
	while (count--)
		if (!strcmp(words[count], word))
			return count;
	return -EINVAL;
}

static inline int kstrtou64(const char *text, int base, u64 *number)
{
	char *end;

	errno = 0;
	*number = strtoull(text, &end, base);
	return isdigit((u8)*text) && !*end ? -errno : -EINVAL;
}

#endif
