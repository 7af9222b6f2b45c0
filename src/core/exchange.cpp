#include "stickslip/core/exchange.h"

#include "stickslip/core/errors.h"

namespace stickslip {
namespace {

std::vector<int> starts_of(std::vector<int> counts) {
  counts.push_back(0);
  std::exclusive_scan(counts.begin(), counts.end(), counts.begin(), 0);
  return counts;
}

std::vector<int> counts_of(const std::vector<int>& starts) {
  std::vector<int> counts(starts.size() - 1);
  for (int rank = 0; rank < count(counts); ++rank) counts[rank] = starts[rank + 1] - starts[rank];
  return counts;
}

}  // namespace

Exchange::Exchange(const Comm& comm, const std::vector<int>& ranks) : comm_(comm) {
  std::vector<int> counts(comm.size());
  for (const int rank : ranks) ++counts[rank];
  sent_ = starts_of(counts);
  std::vector<int> next = sent_;
  places_.reserve(ranks.size());
  for (const int rank : ranks) places_.push_back(next[rank]++);
  MPI_Alltoall(MPI_IN_PLACE, 1, MPI_INT, counts.data(), 1, MPI_INT, comm.handle());
  received_ = starts_of(counts);
}

void Exchange::pass(const void* from, const std::vector<int>& from_starts, void* to,
                    const std::vector<int>& to_starts, int item_size) const {
  MPI_Datatype item = MPI_DATATYPE_NULL;
  MPI_Type_contiguous(item_size, MPI_BYTE, &item);
  MPI_Type_commit(&item);
  MPI_Alltoallv(from, counts_of(from_starts).data(), from_starts.data(), item, to,
                counts_of(to_starts).data(), to_starts.data(), item, comm_.handle());
  MPI_Type_free(&item);
}

std::vector<double> in_other_runs(const Comm& comm, const std::vector<double>& values, int wanted) {
  const auto ends_of = [&](long own) {
    std::vector<long> ends = comm.all_gather(std::vector{own});
    std::partial_sum(ends.begin(), ends.end(), ends.begin());
    return ends;
  };
  const std::vector<long> old_ends = ends_of(count(values));
  const std::vector<long> new_ends = ends_of(wanted);
  if (old_ends.back() != new_ends.back())
    throw SystemError("a list does not have the length that the ranks expect.");
  // Where the runs of `ends` start within this rank's other one.
  const auto starts_in = [&](const std::vector<long>& ends, long end, long size) {
    std::vector<int> starts{0};
    for (const long next : ends)
      starts.push_back(static_cast<int>(std::clamp(next - (end - size), 0L, size)));
    return starts;
  };
  const std::vector<int> sent = starts_in(new_ends, old_ends[comm.rank()], count(values));
  const std::vector<int> received = starts_in(old_ends, new_ends[comm.rank()], wanted);
  std::vector<double> result(wanted);
  MPI_Alltoallv(values.data(), counts_of(sent).data(), sent.data(), MPI_DOUBLE, result.data(),
                counts_of(received).data(), received.data(), MPI_DOUBLE, comm.handle());
  return result;
}

}  // namespace stickslip
