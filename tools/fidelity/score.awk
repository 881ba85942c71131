# SPDX-License-Identifier: GPL-2.0
#
# Scores lines of "modelled|drive|method|published|unit|source|role|note", and
# prints them as a table, as reStructuredText or as TAP, by the variable format.

BEGIN {
	FS = "|"
	MAX_ERROR = 10
	MAX_MEDIAN = 3
	COLUMNS = "%-11s  %-24s  %16s  %8s  %-6s  %8s  %-6s  %s"
	RULE = sprintf(COLUMNS, rule(11), rule(24), rule(16), rule(8), rule(6), rule(8), rule(6),
		       rule(13))
	if (format != "tap") {
		frame()
		printf COLUMNS "\n", "Drive", "Method", "Published", "Modelled", "Unit", "Error",
		       "Source", "Role"
		frame()
	}
}

function rule(width,    text) {
	while (width--)
		text = text "="
	return text
}

function frame() {
	if (format == "rst")
		print RULE
}

function check(passed, text) {
	failed += !passed
	if (format == "tap")
		printf "%s %d - %s\n", passed ? "ok" : "not ok", ++checks, text
}

# In percent, from the nearer end of a range.
function error_of(value, published,    ends, count, nearest) {
	count = split(published, ends, /\.\./)
	nearest = value < ends[1] ? ends[1] : value > ends[count] ? ends[count] : value
	if (value == nearest)
		return 0
	return nearest ? 100 * (value - nearest) / nearest : 100
}

# Keeps each group's errors in order.
function tally(group, size,    i) {
	for (i = ++count[group]; i > 1 && sizes[group, i - 1] > size; i--)
		sizes[group, i] = sizes[group, i - 1]
	sizes[group, i] = size
}

function summarise(group,    n, median) {
	n = count[group]
	if (!n)
		return
	median = (sizes[group, int((n + 1) / 2)] + sizes[group, int(n / 2) + 1]) / 2
	text = sprintf("%s: %d figures, median error %.1f %%, worst %.1f %%", group, n, median,
		       sizes[group, n])
	if (format != "tap")
		print (format == "rst" ? "- " : "") text
	check(median <= MAX_MEDIAN, text)
}

$7 !~ /^(fitted|predicted|words|missed|shown)$/ {
	print $2 " " $3 ": no such role as \"" $7 "\"" >"/dev/stderr"
	failed++
}

{
	error = error_of($1 + 0, $4)
	size = error < 0 ? -error : error
	modelled = sprintf($1 >= 1000 ? "%.0f" : $1 >= 100 ? "%.1f" : "%.2f", $1)
	shown = sprintf("%+.1f %%", error)
	sub(/^[-+]0\.0/, "0.0", shown)
	scored = $7 == "fitted" || $7 == "predicted"
	missed = $7 == "words" ? size > 0 : scored && size > MAX_ERROR

	if (scored) {
		tally($7, size)
		tally("both", size)
	}
	text = $2 " " $3 ": " modelled " " $5 ", published " $4
	if (scored || $7 == "words")
		check(!missed, text)
	else if (format == "tap")
		print "# " $7 ": " text
	if ($8 != "")
		notes[++noted] = $2 " " $3 ": " $8
	if (format != "tap")
		printf COLUMNS "\n", $2, $3, $4, modelled, $5, shown, $6,
		       $7 ($8 == "" ? "" : " (" noted ")") (missed ? " MISSED" : "")
}

END {
	frame()
	if (format != "tap") {
		print ""
		for (i = 1; i <= noted; i++)
			print "(" i ") " notes[i]
		if (noted)
			print ""
	}
	summarise("fitted")
	summarise("predicted")
	summarise("both")
	if (format == "tap")
		print "1.." checks
	exit failed > 0
}
