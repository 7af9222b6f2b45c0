#include "stickslip/core/comm.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "stickslip/core/errors.h"
#include "stickslip/core/span.h"

namespace stickslip {

namespace {

/// Calls `transfer` with the ranks' numbers of items, and the type of one.
template <class Transfer>
void with_items(int item_size, const std::vector<int>& starts, const Transfer& transfer) {
  std::vector<int> counts(starts.size() - 1);
  for (int r = 0; r < count(counts); ++r) counts[r] = starts[r + 1] - starts[r];
  MPI_Datatype item = MPI_DATATYPE_NULL;
  MPI_Type_contiguous(item_size, MPI_BYTE, &item);
  MPI_Type_commit(&item);
  transfer(counts, item);
  MPI_Type_free(&item);
}

}  // namespace

Comm::Comm(MPI_Comm handle) : handle_(handle) {
  MPI_Comm_rank(handle, &rank_);
  MPI_Comm_size(handle, &size_);
}

double Comm::sum(double value) const {
  MPI_Allreduce(MPI_IN_PLACE, &value, 1, MPI_DOUBLE, MPI_SUM, handle_);
  return value;
}

double Comm::max(double value) const {
  max_each(value);
  return value;
}

void Comm::sum(std::vector<double>& values) const {
  if (values.empty()) return;
  MPI_Allreduce(MPI_IN_PLACE, values.data(), count(values), MPI_DOUBLE, MPI_SUM, handle_);
}

// What MPI_MAX makes of a NaN depends on the rank that has it.
void Comm::max(std::vector<double>& values) const {
  if (values.empty()) return;
  const int size = count(values);
  for (int i = 0; i < size; ++i) values.push_back(std::isnan(values[i]) ? 1 : 0);
  MPI_Allreduce(MPI_IN_PLACE, values.data(), 2 * size, MPI_DOUBLE, MPI_MAX, handle_);
  for (int i = 0; i < size; ++i) {
    if (values[size + i] > 0) values[i] = std::nan("");
  }
  values.resize(size);
}

int Comm::rank_of_least(const std::array<double, 2>& key) const {
  std::vector<std::array<double, 2>> keys(size_);
  MPI_Allgather(key.data(), 2, MPI_DOUBLE, keys.data(), 2, MPI_DOUBLE, handle_);
  return static_cast<int>(std::min_element(keys.begin(), keys.end()) - keys.begin());
}

void Comm::on_machine(const std::function<void(const Comm&)>& work) const {
  MPI_Comm machine = MPI_COMM_NULL;
  MPI_Comm_split_type(handle_, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
  work(Comm(machine));
  MPI_Comm_free(&machine);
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
  with_items(item_size, starts, [&](const std::vector<int>& counts, MPI_Datatype item) {
    if (everywhere) {
      MPI_Allgatherv(mine, counts[rank_], item, all, counts.data(), starts.data(), item, handle_);
    } else {
      MPI_Gatherv(mine, counts[rank_], item, all, counts.data(), starts.data(), item, 0, handle_);
    }
  });
}

void Comm::scatter_items(const void* all, int item_size, const std::vector<int>& starts,
                         void* mine) const {
  with_items(item_size, starts, [&](const std::vector<int>& counts, MPI_Datatype item) {
    MPI_Scatterv(all, counts.data(), starts.data(), item, mine, counts[rank_], item, 0, handle_);
  });
}

void Comm::broadcast_bytes(void* data, std::size_t bytes, int from) const {
  constexpr std::size_t chunk = std::size_t{1} << 30;  // MPI counts are ints
  for (std::size_t done = 0; done < bytes; done += chunk) {
    MPI_Bcast(static_cast<char*>(data) + done, static_cast<int>(std::min(chunk, bytes - done)),
              MPI_BYTE, from, handle_);
  }
}

}  // namespace stickslip
