#pragma once

#include <mpi.h>

#include <array>
#include <functional>
#include <string>
#include <type_traits>
#include <vector>

namespace stickslip {

/// The ranks that work on one model. All calls but `rank`, `size` and `root` are collective.
class Comm {
 public:
  static Comm world() { return Comm(MPI_COMM_WORLD); }
  static Comm self() { return Comm(MPI_COMM_SELF); }
  explicit Comm(MPI_Comm handle);

  MPI_Comm handle() const { return handle_; }
  int rank() const { return rank_; }
  int size() const { return size_; }
  bool root() const { return rank_ == 0; }

  double sum(double value) const;
  double max(double value) const;
  double min(double value) const { return -max(-value); }
  void sum(std::vector<double>& values) const;
  void max(std::vector<double>& values) const;
  bool any(bool value) const { return max(value ? 1 : 0) > 0; }
  bool all(bool value) const { return !any(!value); }

  /// These two replace several numbers, in one message.
  template <class... Numbers>
  void sum_each(Numbers&... numbers) const {
    std::vector<double> values{static_cast<double>(numbers)...};
    sum(values);
    assign(values, numbers...);
  }
  template <class... Numbers>
  void max_each(Numbers&... numbers) const {
    std::vector<double> values{static_cast<double>(numbers)...};
    max(values);
    assign(values, numbers...);
  }

  /// The first rank whose key is least.
  int rank_of_least(const std::array<double, 2>& key) const;

  /// The plain value that rank `from` has.
  template <class T>
  T value_of(int from, T value) const {
    static_assert(std::is_trivially_copyable_v<T>);
    broadcast_bytes(&value, sizeof value, from);
    return value;
  }

  /// Runs `work` with the ranks of this machine.
  void on_machine(const std::function<void(const Comm&)>& work) const;

  /// Runs `work`, which must not communicate. If it throws on any rank, all ranks throw the error
  /// of the lowest one: an InputError as such, anything else as a SystemError.
  void agree(const std::function<void()>& work) const;

  /// The same, with the work done by the root alone.
  void on_root(const std::function<void()>& work) const;

  /// Gives all ranks the string or vector of plain values that rank `from` has.
  template <class Container>
  void broadcast(Container& values, int from = 0) const {
    static_assert(std::is_trivially_copyable_v<typename Container::value_type>);
    std::size_t length = values.size();
    broadcast_bytes(&length, sizeof length, from);
    values.resize(length);
    broadcast_bytes(values.data(), length * sizeof(typename Container::value_type), from);
  }

  /// The values of all ranks in rank order, on every rank.
  template <class T>
  std::vector<T> all_gather(const std::vector<T>& mine) const {
    return collect(mine, true);
  }

  /// The same on the root alone; the others get nothing.
  template <class T>
  std::vector<T> gather(const std::vector<T>& mine) const {
    return collect(mine, false);
  }

  /// Undoes `gather`. This rank gets `own` of the root's values.
  template <class T>
  std::vector<T> scatter(const std::vector<T>& all, int own) const {
    static_assert(std::is_trivially_copyable_v<T>);
    std::vector<T> mine(own);
    scatter_items(all.data(), sizeof(T), starts_of(own), mine.data());
    return mine;
  }

 private:
  template <class... Numbers>
  static void assign(const std::vector<double>& values, Numbers&... numbers) {
    auto next = values.begin();
    ((numbers = static_cast<Numbers>(*next++)), ...);
  }

  template <class T>
  std::vector<T> collect(const std::vector<T>& mine, bool everywhere) const {
    static_assert(std::is_trivially_copyable_v<T>);
    const std::vector<int> starts = starts_of(static_cast<int>(mine.size()));
    std::vector<T> all(everywhere || root() ? starts.back() : 0);
    collect_items(mine.data(), sizeof(T), starts, all.data(), everywhere);
    return all;
  }
  std::vector<int> starts_of(int items) const;
  void collect_items(const void* mine, int item_size, const std::vector<int>& starts, void* all,
                     bool everywhere) const;
  void scatter_items(const void* all, int item_size, const std::vector<int>& starts,
                     void* mine) const;
  void broadcast_bytes(void* data, std::size_t bytes, int from) const;

  MPI_Comm handle_;
  int rank_ = 0;
  int size_ = 1;
};

}  // namespace stickslip
