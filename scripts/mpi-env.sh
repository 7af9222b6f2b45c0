# shellcheck shell=bash
# Source this to let Open MPI run as root, as in a container, and with more ranks than cores.
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
export OMPI_MCA_mpi_yield_when_idle=1
export OMPI_MCA_rmaps_base_oversubscribe=1                  # Open MPI 4
export PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe # Open MPI 5
