/* SPDX-License-Identifier: GPL-2.0 */
/* The few kernel names that the model uses, for building it in user space. */
#ifndef QLC_KERNEL_SHIM_H
#define QLC_KERNEL_SHIM_H

#include <assert.h>
#include <ctype.h>
#include <errno.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include <linux/types.h>

#define u8		__u8
#define u16		__u16
#define u32		__u32
#define u64		__u64
#define s32		__s32
#define s64		__s64
#define U32_MAX		(~0U)
#define U64_MAX		(~0ULL)

#define SZ_4K		(4 * 1024)
#define SZ_8K		(8 * 1024)
#define SZ_16K		(16 * 1024)
#define SZ_32K		(32 * 1024)
#define SZ_64K		(64 * 1024)
#define SZ_128K		(128 * 1024)
#define SZ_256K		(256 * 1024)
#define SZ_512K		(512 * 1024)
#define SZ_1M		(1024 * 1024)
#define SZ_2M		(2 * 1024 * 1024)
#define SZ_4M		(4 * 1024 * 1024)
#define SZ_64M		(64 * 1024 * 1024)
#define SZ_128M		(128 * 1024 * 1024)
#define SZ_256M		(256 * 1024 * 1024)
#define SZ_512M		(512 * 1024 * 1024)
#define SZ_1G		(1024 * SZ_1M)

#define NSEC_PER_USEC	1000L
#define NSEC_PER_MSEC	1000000L
#define NSEC_PER_SEC	1000000000L

#define ATTRIBUTE(what)		__attribute__((what))
#define __printf(a, b)		ATTRIBUTE(__format__(printf, a, b))
#define noinline		ATTRIBUTE(__noinline__)
#define ARRAY_SIZE(a)		(sizeof(a) / sizeof(*(a)))
#define container_of(ptr, type, member) ((type *)((char *)(ptr) - offsetof(type, member)))
#define WARN_ON_ONCE(cond)	((cond) ? abort() : (void)0)
#define likely(cond)		__builtin_expect(!!(cond), 1)
#define unlikely(cond)		__builtin_expect(!!(cond), 0)
#define cond_resched()		((void)0)

/* The counter keeps the names of nested uses apart. */
#define PICK_NAMED(x, op, y, n) ({				\
	__auto_type left##n = (x);				\
	__auto_type right##n = (y);				\
	left##n op right##n ? left##n : right##n; })
#define PICK(x, op, y, n)	PICK_NAMED(x, op, y, n)
#define min(x, y)		PICK(x, <, y, __COUNTER__)
#define max(x, y)		PICK(x, >, y, __COUNTER__)
#define min3(x, y, z)		min(min(x, y), z)
#define max3(x, y, z)		max(max(x, y), z)
#define min_t(type, x, y)	min((type)(x), (type)(y))
#define max_t(type, x, y)	max((type)(x), (type)(y))
#define swap(a, b)								\
	({ __auto_type x = &(a); __auto_type y = &(b); __auto_type kept = *x; *x = *y; *y = kept; })
#define clamp(x, lo, hi)	min(max(x, lo), hi)
#define clamp_t(type, x, lo, hi) clamp((type)(x), (type)(lo), (type)(hi))

#define DIV_ROUND_UP(n, d)	({ __auto_type divisor = (d); ((n) + divisor - 1) / divisor; })
#define round_up(n, power)	((((n) - 1) | ((power) - 1)) + 1)
#define div_u64(n, d)		((u64)(n) / (u32)(d))
#define div64_u64(n, d)		((u64)(n) / (u64)(d))
#define mul_u64_u64_div_u64(a, b, d)	((u64)((__uint128_t)(a) * (b) / (d)))
#define mul_u64_u64_shr(a, b, shift)	((u64)((__uint128_t)(a) * (b) >> (shift)))

static inline u64 div_u64_rem(u64 n, u32 d, u32 *remainder)
{
	*remainder = n % d;
	return n / d;
}

#define BIT(n)			(1UL << (n))
#define BIT_ULL(n)		(1ULL << (n))
#define BITS_PER_LONG		(8 * sizeof(long))
#define BITS_TO_LONGS(n)	DIV_ROUND_UP(n, BITS_PER_LONG)
#define hweight32(x)		__builtin_popcount(x)
#define __ffs(x)		__builtin_ctzl(x)
#define __fls(x)		(BITS_PER_LONG - 1 - __builtin_clzl(x))

static inline bool test_bit(unsigned long n, const unsigned long *bits)
{
	return bits[n / BITS_PER_LONG] & BIT(n % BITS_PER_LONG);
}

static inline void __set_bit(unsigned long n, unsigned long *bits)
{
	bits[n / BITS_PER_LONG] |= BIT(n % BITS_PER_LONG);
}

static inline void __clear_bit(unsigned long n, unsigned long *bits)
{
	bits[n / BITS_PER_LONG] &= ~BIT(n % BITS_PER_LONG);
}

#define GFP_KERNEL		0
#define kzalloc(size, gfp)	((void)(gfp), calloc(1, size))
#define kvcalloc(n, size, gfp)	((void)(gfp), calloc(n, size))
#define kvzalloc(size, gfp)	((void)(gfp), calloc(1, size))
#define kfree			free
#define kvfree			free
#define qlc_zalloc_small	kzalloc
#define qlc_free_small(p, size)	((void)(size), free(p))

struct list_head {
	struct list_head *next, *prev;
};

static inline void INIT_LIST_HEAD(struct list_head *head)
{
	*head = (struct list_head){ head, head };
}

static inline void list_add_tail(struct list_head *item, struct list_head *head)
{
	*item = (struct list_head){ .next = head, .prev = head->prev };
	item->prev->next = item;
	head->prev = item;
}

static inline bool list_empty(const struct list_head *head)
{
	return head->next == head;
}

static inline void list_del(struct list_head *item)
{
	item->prev->next = item->next;
	item->next->prev = item->prev;
}

static inline void list_move_tail(struct list_head *item, struct list_head *head)
{
	list_del(item);
	list_add_tail(item, head);
}

#define list_first_entry(head, type, member) container_of((head)->next, type, member)
#define list_for_each_entry(pos, head, member)					\
	for (const struct list_head *end = (head), *at = end->next;		\
	     at != end && ({ __auto_type entry = &(pos);			\
			     *entry = container_of(at, typeof(**entry), member); });	\
	     at = at->next)

#endif
