#include "stickslip/core/comm.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "stickslip/core/errors.h"
#include "stickslip/core/span.h"

namespace stickslip {

Comm::Comm(MPI_Comm handle) : handle_(handle) {
  MPI_Comm_rank(handle, &rank_);
  MPI_Comm_size(handle, &size_);
}

double Comm::sum(double value) const {
  MPI_Allreduce(MPI_IN_PLACE, &value, 1, MPI_DOUBLE, MPI_SUM, handle_);
  return value;
}

// What MPI_MAX makes of a NaN depends on the rank that has it.
double Comm::max(double value) const {
  std::array<double, 2> both{value, std::isnan(value) ? 1.0 : 0.0};
  MPI_Allreduce(MPI_IN_PLACE, both.data(), 2, MPI_DOUBLE, MPI_MAX, handle_);
  return both[1] > 0 ? std::nan("") : both[0];
}

void Comm::sum(std::vector<double>& values) const {
  if (values.empty()) return;
  MPI_Allreduce(MPI_IN_PLACE, values.data(), count(values), MPI_DOUBLE, MPI_SUM, handle_);
}

void Comm::agree(const std::function<void()>& work) const {
  std::string message;
  bool failed = true;
  bool bad_input = false;
  try {
    work();
    failed = false;
  } catch (const InputError& error) {
    message = error.what();
    bad_input = true;
  } catch (const std::bad_alloc&) {
    message = "out of memory. Use a coarser mesh or more machines.";
  } catch (const std::exception& error) {
    message = error.what();
  }
  const int first = static_cast<int>(min(failed ? rank_ : size_));
  if (first == size_) return;
  broadcast(message, first);
  broadcast_bytes(&bad_input, sizeof bad_input, first);
  if (bad_input) throw InputError(message);
  throw SystemError(message);
}

void Comm::on_root(const std::function<void()>& work) const {
  agree([&] {
    if (root()) work();
  });
}

std::vector<int> Comm::starts_of(int items) const {
  std::vector<int> starts(size_ + 1);
  MPI_Allgather(&items, 1, MPI_INT, &starts[1], 1, MPI_INT, handle_);
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  return starts;
}

void Comm::collect_items(const void* mine, int item_size, const std::vector<int>& starts, void* all,
                         bool everywhere) const {
  std::vector<int> counts(size_);
  for (int r = 0; r < size_; ++r) counts[r] = starts[r + 1] - starts[r];
  MPI_Datatype item = MPI_DATATYPE_NULL;
  MPI_Type_contiguous(item_size, MPI_BYTE, &item);
  MPI_Type_commit(&item);
  if (everywhere) {
    MPI_Allgatherv(mine, counts[rank_], item, all, counts.data(), starts.data(), item, handle_);
  } else {
    MPI_Gatherv(mine, counts[rank_], item, all, counts.data(), starts.data(), item, 0, handle_);
  }
  MPI_Type_free(&item);
}

void Comm::broadcast_bytes(void* data, std::size_t bytes, int from) const {
  constexpr std::size_t chunk = std::size_t{1} << 30;  // MPI counts are ints
  for (std::size_t done = 0; done < bytes; done += chunk) {
    MPI_Bcast(static_cast<char*>(data) + done, static_cast<int>(std::min(chunk, bytes - done)),
              MPI_BYTE, from, handle_);
  }
}

}  // namespace stickslip
