// SPDX-License-Identifier: GPL-2.0
/* "doctor": runs the checks, and reports what they find. */
#include "findings.h"

/* Where a finding's text starts. */
#define INDENT	24

static const struct {
	const char *name;
	enum style style;
} verdicts[] = {
	[VERDICT_OK] = { "ok", STYLE_GOOD },
	[VERDICT_NOTE] = { "note", STYLE_NOTE },
	[VERDICT_WARNING] = { "warning", STYLE_BAD },
};

static void put_finding(const struct findings *findings, enum verdict verdict, char *lines)
{
	json_object *finding = append_object(findings->array);

	put_string(finding, "check", findings->check);
	put_string(finding, "drive", findings->drive);
	put_string(finding, "verdict", verdicts[verdict].name);
	put_string(finding, "finding", strsep(&lines, "\n"));
	put_string(finding, "advice", strsep(&lines, "\n"));
	put_string(finding, "command", lines);
}

static void print_finding(const struct findings *findings, enum verdict verdict, char *lines)
{
	printf("  %s%-13s", styled(verdicts[verdict].style,
				   text_of("%-9s", verdicts[verdict].name).s).s, findings->check);
	print_wrapped(INDENT, strsep(&lines, "\n"));
	if (lines) {
		printf("%*s", INDENT, "");
		print_wrapped(INDENT, strsep(&lines, "\n"));
	}
	if (lines)
		printf("%*s  %s\n", INDENT, "", styled(STYLE_BOLD, lines).s);
}

void found(struct findings *findings, enum verdict verdict, const char *fmt, ...)
{
	struct text message;
	va_list ap;

	va_start(ap, fmt);
	vsnprintf(message.s, sizeof(message.s), fmt, ap);
	va_end(ap);

	findings->warnings += verdict == VERDICT_WARNING;
	if (findings->array)
		put_finding(findings, verdict, message.s);
	else
		print_finding(findings, verdict, message.s);
}

static void examine(struct findings *findings, const struct drives *chosen)
{
	struct drives all = {};

	if (driver_loaded())
		drives_select(&all, NULL);
	if (!findings->array)
		puts(styled(STYLE_BOLD, "This machine").s);
	examine_system(findings, &all);

	for (const struct drive *drive = chosen->at; drive < chosen->at + chosen->count; drive++) {
		findings->drive = drive->name;
		if (!findings->array)
			printf("\n%s\n", styled(STYLE_BOLD, drive->name).s);
		examine_drive(findings, drive);
	}
}

static int run_doctor(struct args *args)
{
	const char *word = args_shift(args);
	struct findings findings = {};
	struct drives chosen = {};
	json_object *root = NULL;

	args_finish(args);
	if (word || driver_loaded())
		drives_select(&chosen, word);
	if (args->option[OPT_JSON]) {
		root = json_object_new_object();
		findings.array = put_array(root, "findings");
	}
	examine(&findings, &chosen);

	if (root) {
		put_number(root, "warnings", findings.warnings);
		print_json(root);
	} else if (findings.warnings) {
		printf("\n%u warning%s.\n", findings.warnings, findings.warnings > 1 ? "s" : "");
	} else {
		puts("\nNo warnings.");
	}
	return findings.warnings ? EXIT_WARNINGS : EXIT_SUCCESS;
}

const struct command doctor_command = {
	.name = "doctor",
	.run = run_doctor,
	.options = BIT(OPT_JSON),
	.synopsis = "[DRIVE]",
	.summary = "find what on this machine would distort results",
	.details =
	"Checks this machine and its drives, says what to do about each problem, and\n"
	"changes nothing. Run it before a benchmark and again after, when it can judge\n"
	"the requests too. The exit status is 3 if there are warnings.\n",
};
