#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# The trace readers.

QLCSIM_DIR=tests
. "$(dirname "$0")/lib.bash"

# replay FILE OPTION...: what was issued and when, on one line.
replay()
{
	"$QLCSIM" --scale=256 --trace="$1" --request-log=- "${@:2}" 2>/dev/null | tail -n +2 | cut -d, -f1-4 |
		sort -n -s | xargs
}

# bad_line DESCRIPTION PATTERN FILE LINE: appended to FILE, it is refused by its number.
bad_line()
{
	{ cat "$3"; echo "$4"; } >"$TMP/bad"
	refused "$1" "bad:$(wc -l <"$TMP/bad"): .*$2" --trace="$TMP/bad"
}

cat >"$TMP/v2" <<'END'
fio version 2 iolog
/dev/sdb add
/dev/sdb open
/dev/sdb write 4096 8192
/dev/sdb wait 1000 0
/dev/sdb read 4096 512
/dev/sdb wait 1000 0
/dev/sdb sync 0 0
/dev/sdb wait 1000 0
/dev/sdb trim 0 1048576
/dev/sdb close
END

cat >"$TMP/v3" <<'END'
fio version 3 iolog
10 /dev/sdb add
20 /dev/sdb open
500 /dev/sdb write 4096 8192
1500 /dev/sdb read 4096 512
2500 /dev/sdb datasync 0 0
3500 /dev/sdb trim 0 1048576
4000 /dev/sdb close
END

cat >"$TMP/events" <<'END'
Input file sdb.blktrace.0 added
  8,16   0        1     7.000000000   697  Q  WS 8 + 16 [fio]
  8,16   0        2     7.000000400   697  G  WS 8 + 16 [fio]
  8,16   0        0     7.000000450     0  m   N bfq697S insert_request
  8,16   0        3     7.000000500   697  D  WS 8 + 16 [fio]
  8,16   0        4     7.000090000     0  C  WS 8 + 16 [0]
  8,16   1        1     7.000500000   812  D   R 36 (12 01 00 00 24 00 ..) [smartctl]
  8,16   1        2     7.001000500   697  D  RA 8 + 1 [Web Content]
  8,16   1        3     7.001500000   301  Q FWFSM 64 + 8 [jbd2/sdb-8]
  8,16   1        4     7.002000500    55  D  FN [kworker/1:1H]
  8,16   1        5     7.003000500   697  D  DS 0 + 2048 [fstrim]
END
cat "$TMP/events" - >"$TMP/blkparse" <<'END'
CPU0 (sdb):
 Reads Queued:           0,        0KiB	 Writes Queued:           1,        8KiB

Throughput (R/W): 0KiB/s / 8KiB/s
Events (sdb): 10 entries
END

EXPECTED='0,write,4096,8192 1000000,read,4096,512 2000000,flush,0,0 3000000,trim,0,1048576'
for format in v2 v3 blkparse; do
	tap_equal "$format" "$(replay "$TMP/$format")" "$EXPECTED"
	{ printf '\xef\xbb\xbf'; sed 's/ /\t/; s/$/ \r\n\r/' "$TMP/$format"; } >"$TMP/saved"
	tap_equal "$format with a BOM, CRLF, tabs and blank lines" "$(replay "$TMP/saved")" "$EXPECTED"
	for letters in L U; do
		tap_equal "$format in one case ($letters)" \
			"$(sed "s/.*/\\$letters&/" "$TMP/$format" | replay -)" "$EXPECTED"
	done
done
refused "UTF-16" 'not UTF-8' --trace=<(iconv -t UTF-16 "$TMP/v3")
tap_equal "Q events, where a preflush comes before its write" \
	"$(replay "$TMP/blkparse" --replay_event=Q | tr ' ' '\n' | sort | xargs)" \
	'0,write,4096,8192 1500000,flush,0,0 1500000,write,32768,4096'
tap_range "and that write is FUA" \
	"$(job .write.latency_ns.max --trace="$TMP/blkparse" --replay_event=Q)" 160000 -
tap_equal "in lower case too" "$(job . --trace=<(sed 's/.*/\L&/' "$TMP/blkparse") --replay_event=Q)" \
	"$(job . --trace="$TMP/blkparse" --replay_event=Q)"
tap_range "replay_no_stall drops the pauses" \
	"$(job .runtime_s --scale=256 --trace="$TMP/v3" --replay_no_stall)" 0 0.002

"$QLCSIM" --scale=1024 --rw=randwrite --bs=64k --iodepth=8 --size=200m --request-log="$TMP/first" \
	--host_cpu=0 --host_latency=0 >/dev/null
awk -F, 'NR > 1 { printf "8,0 0 0 %d.%09d 1 D W %d + %d [x]\n", $1 / 1e9, $1 % 1e9, $3 / 512, $4 / 512 }' \
	"$TMP/first" | sort -s -n -k4,4 | "$QLCSIM" --scale=1024 --trace=- --request-log="$TMP/second" >/dev/null
tap_ok "a run over the cliff, replayed, takes the same times" cmp "$TMP/first" "$TMP/second"

# events LINE...: blkparse's text, from "ACTION RWBS SECTOR + COUNT", an event each millisecond.
events()
{
	printf '%s\n' "$@" | awk '{ printf "259,0 0 %d 0.%03d 500 %s [app]\n", NR, NR, $0 }'
}

# sent OPTION...: the requests of the trace on standard input, without their times.
sent()
{
	requests 2-4 --trace=- --replay_no_stall "$@" 2>/dev/null
}

tap_equal "a requeued request is sent once" \
	"$(events 'D W 8 + 8' 'R W 8 + 8' 'D W 8 + 8' 'R W 8 + 8' 'D W 8 + 8' 'C W 8 + 8' 'D W 8 + 8' \
		'D FN' 'R FN' 'D FN' | sent)" 'write,4096,4096 write,4096,4096 flush,0,0'
tap_equal "also one that was requeued before it was first issued" \
	"$(events 'D W 8 + 8' 'C W 8 + 8' 'R W 8 + 8' 'D W 8 + 8' | sent)" 'write,4096,4096 write,4096,4096'
events 'D W 0 + 64' 'Q D 8 + 8' 'Q D 40 + 8' 'Q D 24 + 8' 'D D 8 + 24' >"$TMP/merged"
tap_equal "merged discards keep their ranges" "$(sent <"$TMP/merged")" \
	'write,0,32768 trim,4096,4096 trim,20480,4096 trim,12288,4096'
tap_equal "and are one command" "$(job '"\(.stats.trim_commands) \(.trim.bytes) \(.end.mapped_bytes)"' \
	--trace="$TMP/merged")" '1 12288 20480'
tap_equal "a discard that was split is sent in its parts" \
	"$(events 'Q D 0 + 24' 'X D 0 / 16' 'D D 0 + 16' 'D D 16 + 8' | sent)" 'trim,0,8192 trim,8192,4096'
refused "a merged discard whose parts are lost" ':2: .*Q events are missing' \
	--trace=<(events 'Q D 8 + 8' 'D D 8 + 16')
tap_equal "a W that is too large for data is a write-zeroes" \
	"$(events 'D W 0 + 8192' 'D WS 0 + 65536' 'D W 0 + 2097152' | sent)" \
	'write,0,4194304 write_zeroes,0,33554432 write_zeroes,0,1073741824'
tap_equal "replay_max_write moves that limit" "$(events 'D W 0 + 512' | sent --replay_max_write=128k)" \
	'write_zeroes,0,262144'
refused "a queued W that may be either" 'replay_max_write' --replay_event=Q \
	--trace=<(events 'Q W 0 + 65536')
bad_line "a column too many" 'default format' "$TMP/events" '8,16 0 9 8.0 1 77 D W 8 + 8 [x]'
bad_line "a column too few" 'default format' "$TMP/events" '8,16 0 9 8.0 D W 8 + 8 [x]'
bad_line "another format after the statistics" 'expected a blkparse event' "$TMP/blkparse" '8.0 D W 8 + 8'
bad_line "a second recording" 'time runs backwards' "$TMP/events" '8,16 0 1 0.0 1 D W 8 + 8 [x]'
tap_match "what is left out is told" "$("$QLCSIM" --trace="$TMP/blkparse" 2>&1)" 'move no data.*: 1'

tap_equal "a file's name can have spaces, and words of the log" \
	"$(sed 's|/dev/sdb|/mnt/my open file 2|' "$TMP/v3" | replay -)" "$EXPECTED"
tap_equal "an appended log follows the first" "$(cat "$TMP/v3" "$TMP/v3" | replay - | cut -d' ' -f 5,8)" \
	'3000000,write,4096,8192 6000000,trim,0,1048576'
tap_equal "sync_file_range is no flush" "$(sed 's/ sync / sync_file_range /' "$TMP/v2" | sent)" \
	'write,4096,8192 read,4096,512 trim,0,1048576'
tap_equal "replay_time_scale" "$(replay "$TMP/v3" --replay_time_scale=50 | cut -d' ' -f 2)" \
	'2000000,read,4096,512'

cat >"$TMP/ftrace" <<'END'
# tracer: nop
     Web Content-697     [000] .....     7.000000: block_bio_queue: 8,16 WS 8 + 16 [Web Content]
     Web Content-697     [000] .....     7.000000: block_rq_issue: 8,16 WS 8192 () 8 + 16 be,0,4 [Web Content]
          <idle>-0       [000] d.h1.     7.000090: block_rq_requeue: 8,16 WS () 8 + 16 be,0,4 [0]
    kworker/0:1H-55      [000] .....     7.000100: block_rq_issue: 8,16 WS 8192 () 8 + 16 be,0,4 [kworker/0:1H]
          <idle>-0       [000] d..2.     7.000200: sched_wakeup: comm=fio pid=697 prio=120 target_cpu=000
        smartctl-812     [001] .....     7.000500: block_rq_issue: 8,16 N 36 (12 01 00) 0 + 0 [smartctl]
             fio-697     [001] .....     7.001000: block_rq_issue: 8,16 RA 512 () 8 + 1 [fio]
    kworker/1:1H-56      [001] .....     7.002000: block_rq_issue: 8,16 FF 0 () 0 + 0 [kworker/1:1H]
          <idle>-0       [001] d.h1.     7.002100: block_rq_complete: 8,16 FF () 18446744073709551615 + 0 [0]
          fstrim-698     [001] .....     7.003000: block_rq_issue: 8,16 DS 1048576 () 0 + 2048 [fstrim]
END
sed -E 's/-([0-9]+) +(\[...\]) ..... / \1 \2/; s/: block_/: block:block_/' "$TMP/ftrace" >"$TMP/perf"
tap_equal "ftrace" "$(replay "$TMP/ftrace")" "$EXPECTED"
tap_equal "perf script" "$(replay "$TMP/perf")" "$EXPECTED"
tap_equal "perf script, with call graphs" \
	"$(replay <(sed '/block:/a\\tffffffff81654e1d submit_bio+0xad ([kernel.kallsyms])\n' "$TMP/perf"))" "$EXPECTED"
refused "perf's own file" 'perf script' --trace=<(printf 'PERFILE2h\0\0')
refused "trace-cmd's own file" 'trace-cmd report' --trace=<(printf '\x17\x08Dtracing7\0')
tap_equal "tracepoints name a write-zeroes" "$(sed 's/DS 1048576/NS 1048576/' "$TMP/perf" | sent |
	cut -d' ' -f 4)" 'write_zeroes,0,1048576'
tap_equal "lost events are counted" \
	"$(job .trace.gaps --trace=<(sed '4a CPU:0 [LOST 12 EVENTS]' "$TMP/ftrace") 2>/dev/null)" 1
bad_line "a tracepoint cut short" 'SECTOR \+ COUNT' "$TMP/ftrace" 'a-1 [0] 8.0: block_rq_issue: 8,16 W 4096'
bad_line "another disk" 'replay_device' "$TMP/ftrace" 'a-1 [0] 8.0: block_rq_issue: 8,0 W 512 () 8 + 1 [a]'
tap_equal "replay_device chooses one" "$(sent --replay_device=8,0 <"$TMP/bad")" 'write,4096,512'

printf '%s\n' 128166372003061629,web,2,Write,4096,8192,900 128166372003071629,web,2,Read,4096,512,70 \
	>"$TMP/msr"
printf '%s\n' 31,W,4096,8192,1577808000000626 31,R,4096,512,1577808000001626 >"$TMP/alibaba"
for format in msr alibaba; do
	tap_equal "$format" "$(replay "$TMP/$format")" "${EXPECTED% 2000000*}"
done
tap_equal "CSV from a spreadsheet, with a header" "$({ echo device_id,opcode,offset,length,timestamp
	cat "$TMP/alibaba"; echo ,,,,; } | sed 's/[^,]*/"&"/g; s/,/;/g; s/$/\r/' | replay -)" \
	"${EXPECTED% 2000000*}"
refused "columns in another order" ':1: .*neither a read nor a write' \
	--trace=<(echo device_id,opcode,length,offset,timestamp)
bad_line "a row cut short" 'expected 7 columns' "$TMP/msr" '128166372003081629,web,2,Read,4096'
bad_line "a rounded time" 'not a valid timestamp' "$TMP/msr" '1.28166E+17,web,2,Read,0,512,70'
bad_line "a spreadsheet's error" 'not a valid timestamp' "$TMP/msr" '#VALUE!,web,2,Read,0,512,70'
bad_line "another volume" 'web_3 as well as web_2' "$TMP/msr" '128166372003081629,web,3,Read,0,512,70'

# binary '<'|'>' "CPU NANOSECONDS SECTOR BYTES CATEGORIES ACTION"...: struct blk_io_trace.
binary()
{
	perl -e '$order = shift; for (@ARGV) {
		($cpu, $ns, $sector, $bytes, $categories, $action) = split;
		print pack("(L L Q Q L L L L L S S)$order a*", 0x65617407, ++$sequence, $ns, $sector,
			$bytes, hex($categories) << 16 | $action, 1, 8 << 20 | 16, $cpu, 0, 4, "data");
	}' "$@"
}
CPU0=('0 400 0 0 400 0' '0 500 8 8192 4a 7' '0 600 8 8192 2a 6' '0 700 8 8192 4a 7' '0 2000500 0 0 45 7')
CPU1=('1 900 0 36 241 7' '1 1000500 8 512 41 7' '1 3000500 0 1048576 2042 7')
binary '<' "${CPU0[@]}" >"$TMP/sdb.blktrace.0"
binary '<' "${CPU1[@]}" >"$TMP/sdb.blktrace.1"
: >"$TMP/sdb.blktrace.2"
for cpu in 0 2; do
	tap_equal "blktrace: the file of CPU $cpu brings the others" "$(replay "$TMP/sdb.blktrace.$cpu")" \
		"$EXPECTED"
done
tap_equal "blktrace: big-endian, from a pipe, CPU by CPU" \
	"$(binary '>' "${CPU1[@]}" "${CPU0[@]}" | replay -)" "$EXPECTED"
refused "blktrace: cut short" ':2: this event is cut short' --trace=<(head -c 100 "$TMP/sdb.blktrace.0")

long_trace() { awk -v n="$1" 'BEGIN { while (n--) print "1,R," n % 4096 * 4096 ",4096,0" }'; }
tap_ok "a long trace runs in 24 MB of memory" bash -c 'ulimit -d 24000; "$@" >/dev/null' - \
	"${QLCSIM%/tests/*}/bin/qlcsim" --scale=256 --trace=<(long_trace 1000000)

bad_line "an unknown action" '"scribble" is not an action' "$TMP/v2" '/dev/sdb scribble 0 512'
bad_line "a missing length" 'length is missing' "$TMP/v2" '/dev/sdb read 0'
bad_line "a number that overflows" 'not a valid offset' "$TMP/v2" '/dev/sdb read 18446744073709551616 512'
bad_line "part of a sector" 'not whole sectors' "$TMP/v2" '/dev/sdb read 100 512'
bad_line "I/O past the end" 'pass the end' "$TMP/v2" '/dev/sdb read 512110190592 512'
bad_line "a huge write" 'at most 67108864' "$TMP/v2" '/dev/sdb write 0 1073741824'
bad_line "a second file" 'one device' "$TMP/v2" '/dev/sdc read 0 512'
bad_line "a missing timestamp" 'not a valid timestamp' "$TMP/v3" '/dev/sdb read 0 512'
bad_line "a trace of years" 'more than a year' "$TMP/v3" '99999999999999 /dev/sdb read 0 512'
bad_line "an event cut short" 'SECTOR \+ COUNT' "$TMP/events" '8,16 0 9 8.0 1 D W 1234'
bad_line "a flush with sectors" 'a flush has no data' "$TMP/events" '8,16 0 9 8.0 1 D FF 8 + 8000000000 [x]'
bad_line "a bad time" 'not a valid time' "$TMP/events" '8,16 0 9 8.0.1 1 D W 8 + 8 [x]'
bad_line "stray text" 'expected a blkparse event' "$TMP/events" 'hello there'
bad_line "an endless line" 'longer than 4096' "$TMP/v2" "$(printf '%5000s' x)"

grep -v ' D ' "$TMP/events" >"$TMP/queued"
refused "a trace without D events" 'try --replay_event=Q' --trace="$TMP/queued"
refused "an empty trace" 'is empty' --trace=/dev/null
refused "a binary file" 'not UTF-8 text' --trace=/dev/zero
refused "a directory" 'Is a directory' --trace="$TMP"
refused "two jobs on one pipe" 'only one job' --trace=- --name=a --name=b < <(grep ' D ' "$TMP/events")
refused "a log over its own trace" 'would be overwritten' --trace="$TMP/v2" --csv="$TMP/v2"

# Seeded damage: each trace must run or be refused, never crash or hang.
RANDOM=1
SCRAPS=(0 9 ' ' '' + . ',' '[' F D $'\n' $'\xff' 99999999999)
for ((round = 0; round < 90; round++)); do
	formats=(v2 v3 blkparse ftrace msr merged)
	text=$(<"$TMP/${formats[round % 6]}")
	for _ in 1 2; do
		at=$((RANDOM % ${#text}))
		text=${text:0:at}${SCRAPS[RANDOM % ${#SCRAPS[@]}]}${text:at + RANDOM % 3}
	done
	timeout 60 "$QLCSIM" --scale=64 --trace=- <<<"$text" &>"$TMP/output"
	[[ $? == [02] ]] || crashes+="$text"$'\n'$(<"$TMP/output")
done
tap_equal "damaged traces are run or refused" "${crashes:-}" ""

tap_done
