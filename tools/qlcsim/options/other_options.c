// SPDX-License-Identifier: GPL-2.0
#include <stddef.h>

#include "other_options.h"

const char *const ignored_flags[] = {
	"thread", "zero_buffers", "refill_buffers", "exitall_on_error", "userspace_reap", "hipri",
	"fixedbufs", "registerfiles", "sqthread_poll", "readonly", "warnings-fatal",
	"bandwidth-log", "write_bw_log", "write_lat_log", "write_iops_log", "write_hist_log",
	"nowait", "threads", NULL
};

const char *const ignored_options[] = {
	"lockfile", "unique_filename", "ignore_error", "iodepth_batch", "iodepth_batch_submit",
	"iodepth_batch_complete_max", "fill_device", "fill_fs", "allrandrepeat", "softrandommap",
	"file_service_type", "openfiles", "fallocate", "fadvise_hint", "clocksource", "mem",
	"iomem", "mem_align", "iomem_align", "hugepage-size", "lockmem", "verify_interval",
	"verify_offset", "verify_pattern", "verify_fatal", "verify_dump", "verify_async",
	"verify_async_cpus", "verify_state_save", "write_iolog", "read_iolog_chunked", "nice",
	"prio", "prioclass", "priohint", "cmdprio", "cmdprio_class", "cmdprio_percentage",
	"cmdprio_bssplit", "thinktime_spin", "rate_min", "ratemin", "rate_iops_min", "rate_cycle",
	"ratecycle", "max_latency", "latency_window", "latency_percentile", "invalidate",
	"write_hint", "create_serialize", "create_fsync", "create_on_open", "allow_file_create",
	"allow_mounted_write", "cpumask", "cpus_allowed", "cpus_allowed_policy", "numa_cpu_nodes",
	"numa_mem_policy", "unlink", "per_job_logs", "bwavgtime", "iopsavgtime", "log_entries",
	"log_avg_msec", "log_hist_msec", "log_hist_coarseness", "log_max_value",
	"log_window_value", "log_offset", "log_prio", "log_issue_time", "log_compression",
	"log_compression_cpus", "log_store_compressed", "log_unix_epoch", "log_alternate_epoch",
	"log_alternate_epoch_clock_id", "block_error_percentiles", "scramble_buffers",
	"buffer_pattern", "buffer_compress_percentage", "buffer_compress_chunk",
	"dedupe_percentage", "dedupe_mode", "dedupe_working_set_percentage", "dedupe_global",
	"clat_percentiles", "slat_percentiles", "significant_figures",
	"disk_util", "gtod_reduce", "gtod_cpu", "disable_lat", "disable_clat", "disable_slat",
	"disable_bw", "disable_bw_measurement", "continue_on_error", "error_dump", "cgroup",
	"cgroup_nodelete", "uid", "gid", "unit_base", "steadystate_duration", "ss_dur",
	"steadystate_ramp_time", "ss_ramp", "sqthread_poll_cpu", "nonvectored", "force_async",
	"cmd_type", "eta", "eta-newline", "eta-interval", "status-interval", "max-jobs",
	"alloc-size", "aux-path", "atomic", NULL
};

const char *const unmodelled_options[][2] = {
	{ "opendir", "" }, { "bs_unaligned", "0" }, { "blocksize_unaligned", "0" },
	{ "bs_is_seq_rand", "0" }, { "rw_sequencer", "sequential" }, { "serialize_overlap", "0" },
	{ "io_submit_mode", "inline" }, { "file_append", "0" }, { "write_barrier", "0" },
	{ "sync_file_range", "" }, { "verify_only", "0" },
	{ "verify_backlog", "0" }, { "verify_backlog_batch", "0" },
	{ "experimental_verify", "0" }, { "verify_state_load", "0" }, { "trim_percentage", "0" },
	{ "trim_verify_zero", "0" }, { "trim_backlog", "0" }, { "trim_backlog_batch", "0" },
	{ "num_range", "1" }, { "replay_scale", "1" }, { "replay_align", "0" },
	{ "replay_skip", "" }, { "merge_blktrace_file", "" }, { "merge_blktrace_scalars", "" },
	{ "merge_blktrace_iters", "" }, { "exec_postrun", "" }, { "ioscheduler", "none" },
	{ "zonemode", "none" }, { "zonesize", "0" }, { "zonecapacity", "0" },
	{ "zonerange", "0" }, { "zoneskip", "0" }, { "read_beyond_wp", "0" },
	{ "max_open_zones", "0" }, { "job_max_open_zones", "0" }, { "ignore_zone_limits", "0" },
	{ "zone_reset_threshold", "0" }, { "zone_reset_frequency", "0" },
	{ "thinktime_iotime", "0" }, { "thinkcycles", "0" }, { "rate_ignore_thinktime", "0" },
	{ "latency_target", "0" }, { "latency_run", "0" }, { "create_only", "0" },
	{ "pre_read", "0" }, { "unlink_each_loop", "0" }, { "exit_what", "group" },
	{ "cgroup_weight", "0" }, { "kb_base", "1024" }, { "flow", "0" }, { "flow_id", "0" },
	{ "flow_sleep", "0" }, { "steadystate", "0" }, { "ss", "0" }, { "uncached", "0" },
	{ "fdp", "0" }, {}
};
