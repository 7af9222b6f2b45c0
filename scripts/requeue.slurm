#!/usr/bin/env bash
#SBATCH --job-name=stickslip
#SBATCH --ntasks=32
#SBATCH --time=04:00:00
#SBATCH --requeue
#SBATCH --signal=USR1@120
#SBATCH --open-mode=append
#
# Solves a case in as many turns of the queue as it needs. Each turn goes on from the checkpoint,
# stops with a new one before the time limit, and puts the job back in the queue.
# Usage: sbatch [--ntasks=N] [--time=T] scripts/requeue.slurm CASE [OPTIONS OF stickslip run]
# STICKSLIP_PROGRAM replaces the stickslip on the PATH, and STICKSLIP_LAUNCH replaces srun.
set -euo pipefail

job=${SLURM_JOB_ID:?submit this with sbatch}
read -ra launch <<<"${STICKSLIP_LAUNCH:-srun}"
options=(--resume)

# The signal is enough for short increments. With the time left, the run also foresees long ones.
left=$(squeue --noheader --jobs "$job" --format %L) || left=
if [[ $left =~ ^[0-9:-]+$ ]]; then options+=(--walltime "$left"); fi

code=0
"${launch[@]}" "${STICKSLIP_PROGRAM:-stickslip}" run "${options[@]}" "$@" || code=$?
if ((code == 5)); then exec scontrol requeue "$job"; fi
exit "$code"
