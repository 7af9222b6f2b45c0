# shellcheck shell=bash
# Sourced by the scripts that build. STICKSLIP_BUILD_DIR and STICKSLIP_JOBS replace the defaults.
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)
build=$(realpath -m "${STICKSLIP_BUILD_DIR:-$root/build}")

# Compiled objects serve other checkouts too, and builds both with and without -Werror.
export CCACHE_BASEDIR=$root CCACHE_IGNOREOPTIONS=-Werror

# Prints the folders of this process's control groups, of version 2 and of version 1's controller
# $1, and those above them: a container or a batch job may have its limit on any.
control_groups() {
  local controllers group
  [[ -r /proc/self/cgroup ]] || return 0
  while IFS=: read -r _ controllers group; do
    [[ -z $controllers || ,$controllers, == *,$1,* ]] || continue
    while true; do
      echo "/sys/fs/cgroup/${controllers:+$1}$group"
      [[ $group == */* ]] || break
      group=${group%/*}
    done
  done </proc/self/cgroup
}

# The hardware threads that this process may use.
usable_threads() {
  local threads folder quota period
  threads=$(env -u OMP_NUM_THREADS nproc)
  while read -r folder; do
    read -r quota period < <(cat "$folder"/cpu.{max,cfs_quota_us,cfs_period_us} 2>/dev/null | xargs)
    if [[ $quota =~ ^[0-9]+$ ]] && ((quota < threads * period)); then
      threads=$(((quota + period - 1) / period))
    fi
  done < <(control_groups cpu)
  echo "$threads"
}

# One job a core, as far as there are 2 GB for each: a file that includes deal.II needs that much.
job_count() {
  local bytes folder limit jobs
  bytes=$(($(awk '/^MemAvailable/ { print $2 }' /proc/meminfo) * 1024))
  while read -r folder; do
    limit=$(cat "$folder"/memory.{max,limit_in_bytes} 2>/dev/null || true)
    if [[ $limit =~ ^[0-9]+$ ]] && ((limit < bytes)); then bytes=$limit; fi
  done < <(control_groups memory)
  jobs=$(usable_threads)
  if ((bytes / 2000000000 < jobs)); then jobs=$((bytes / 2000000000)); fi
  echo "${STICKSLIP_JOBS:-$((jobs > 0 ? jobs : 1))}"
}

# Passes its arguments to CMake. A folder that is configured already keeps its generator.
configure() {
  [[ -f $build/CMakeCache.txt ]] || set -- -G Ninja "$@"
  cmake -S "$root" -B "$build" --log-level=WARNING "$@"
}

compile() {
  cmake --build "$build" --parallel "$(job_count)" "$@"
}
