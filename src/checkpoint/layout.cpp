#include "stickslip/checkpoint/layout.h"

#include <algorithm>
#include <numeric>

namespace stickslip {
namespace {

using Keys = std::vector<std::int64_t>;

/// A key has the cell above this bit, and a place in that cell below it.
constexpr int cell_shift = 24;
constexpr std::int64_t in_no_cell = std::int64_t{1} << 60;

/// Rigids, bolts, interface pressure nodes and links come last, in their own order.
Keys unplaced(const Comm& comm, int size) {
  Keys keys(size);
  std::iota(keys.begin(), keys.end(), in_no_cell + Runs(comm, size).first());
  return keys;
}

// The owner of a node has all the cells around it.
Keys unknown_keys(const Solid& solid) {
  const Model& model = solid.model();
  Keys keys = unplaced(solid.comm(), solid.own_unknowns());
  for (int cell = 0; cell < model.cells.size(); ++cell) {
    const Span<int> nodes = model.cells.nodes(cell);
    for (int i = 0; i < nodes.size(); ++i) {
      for (int d = 0; model.owns(nodes[i]) && d < model.dimension; ++d) {
        std::int64_t& key = keys[solid.unknown(nodes[i], d) - solid.first_unknown()];
        key = std::min(key, key_in(model, cell, 3 * i + d));
      }
    }
  }
  return keys;
}

Keys pressure_keys(const Fluid& fluid) {
  const Model& model = fluid.solid().model();
  Keys keys = unplaced(fluid.solid().comm(), fluid.own_unknowns());
  for (int cell = 0; cell < model.cells.size(); ++cell) {
    if (model.cell_settings[cell].compartment < 0) continue;
    const std::vector<int> unknowns = fluid.space().cell_unknowns(cell);
    for (int i = 0; i < count(unknowns); ++i) {
      const int row = fluid.row_of(unknowns[i]);
      if (row >= 0) keys[row] = std::min(keys[row], key_in(model, cell, i));
    }
  }
  return keys;
}

Keys keys_of(const Ownership& items) {
  Keys keys;
  for (const int number : items.numbers()) keys.push_back(std::int64_t{number} << cell_shift);
  return keys;
}

/// The ranks take equal numbers of cells.
std::vector<int> sorters_of(const Comm& comm, const Keys& keys) {
  std::int64_t last = 0;
  for (const std::int64_t key : keys) last = std::max(last, key < in_no_cell ? key : 0);
  const auto cells =
      1 + static_cast<std::int64_t>(comm.max(static_cast<double>(last >> cell_shift)));
  std::vector<int> ranks;
  for (const std::int64_t key : keys)
    ranks.push_back(static_cast<int>(std::min(key >> cell_shift, cells - 1) * comm.size() / cells));
  return ranks;
}

/// Sends the entries to the ranks that have their rows, and takes each row to its `image` there.
std::vector<Entry> renumbered(const Comm& comm, std::vector<Entry> entries, const Runs& rows,
                              const std::vector<int>& images) {
  entries = send_each(comm, entries, [&](const Entry& entry) { return rows.owner(entry.row); });
  for (Entry& entry : entries) entry.row = images[entry.row - rows.first()];
  return entries;
}

}  // namespace

std::int64_t key_in(const Model& model, int cell, int place) {
  return (std::int64_t{model.cell_indices[cell]} << cell_shift) + place;
}

StableOrder::StableOrder(const Comm& comm, const Keys& own_keys)
    : comm_(comm), rows_(comm, count(own_keys)), to_sorters_(comm, sorters_of(comm, own_keys)) {
  const Keys keys = to_sorters_.send(own_keys);
  Keys sorted = keys;
  std::sort(sorted.begin(), sorted.end());
  sorted.erase(std::unique(sorted.begin(), sorted.end()), sorted.end());
  for (const std::int64_t key : keys)
    places_.push_back(
        static_cast<int>(std::lower_bound(sorted.begin(), sorted.end(), key) - sorted.begin()));
  sorted_ = Runs(comm, count(sorted));
}

StableOrder::StableOrder(const Comm& comm, const Ownership& items)
    : StableOrder(comm, keys_of(items)) {}

int StableOrder::own_items(int total) const {
  if (total == 0) return 0;
  return rows_.own() +
         (comm_.rank() + 1 == comm_.size() ? std::max(0, total - sorted_.total()) : 0);
}

void StableOrder::serialize(const Archive& archive, const std::string& name, Vector& own,
                            int width) const {
  Vector run;
  if (!archive.restores()) {
    for (int k = 0, parts = comm_.max(count(own)) > 0 ? width : 0; k < parts; ++k) {
      Vector part(rows_.own());
      for (int i = 0; i < count(part); ++i) part[i] = own.at(width * i + k);
      part = to_sorters_.send(part);
      run.resize(static_cast<std::size_t>(width) * sorted_.own());
      for (int i = 0; i < count(part); ++i) run[width * places_[i] + k] = part[i];
    }
    if (!own.empty()) run.insert(run.end(), own.begin() + width * rows_.own(), own.end());
  }
  if (!archive.serialize_run(name, run) || !archive.restores()) return;
  own.clear();
  const int total = static_cast<int>(comm_.sum(count(run))) / width;
  if (total == 0) return;
  const int further = own_items(total) - rows_.own();
  run = in_other_runs(comm_, run, width * (sorted_.own() + further));
  own.resize(static_cast<std::size_t>(width) * rows_.own());
  own.insert(own.end(), run.end() - width * further, run.end());
  for (int k = 0; k < width; ++k) {
    Vector part(places_.size());
    for (int i = 0; i < count(part); ++i) part[i] = run[width * places_[i] + k];
    part = to_sorters_.answer(part);
    for (int i = 0; i < count(part); ++i) own[width * i + k] = part[i];
  }
}

void StableOrder::serialize_rows(const Archive& archive, std::vector<Entry>& entries) const {
  Vector rows;
  Vector columns;
  Vector values;
  if (!archive.restores()) {
    std::vector<int> places = places_;
    for (int& place : places) place += sorted_.first();
    for (const Entry& entry : renumbered(comm_, entries, rows_, to_sorters_.answer(places))) {
      rows.push_back(entry.row);
      columns.push_back(entry.column);
      values.push_back(entry.value);
    }
  }
  const bool is_there = archive.serialize_run("row", rows) &&
                        archive.serialize_run("column", columns) &&
                        archive.serialize_run("value", values);
  if (!is_there || !archive.restores()) return;

  std::vector<int> numbers(rows_.own());
  std::iota(numbers.begin(), numbers.end(), rows_.first());
  numbers = to_sorters_.send(numbers);
  std::vector<int> images(sorted_.own());
  for (int i = 0; i < count(numbers); ++i) images[places_[i]] = numbers[i];
  entries.clear();
  for (int k = 0; k < count(rows); ++k)
    entries.push_back({static_cast<int>(rows[k]), static_cast<int>(columns.at(k)), values.at(k)});
  entries = send_each(comm_, renumbered(comm_, std::move(entries), sorted_, images),
                      [&](const Entry& entry) { return rows_.owner(entry.row); });
}

Layout::Layout(const Solid& solid, const Fluid* fluid)
    : solid_(solid),
      unknowns_(solid.comm(), unknown_keys(solid)),
      pressures_(solid.comm(), fluid != nullptr ? pressure_keys(*fluid) : Keys()) {}

void Layout::serialize_by_cell(const Archive& archive, std::vector<Vector>& values) const {
  const Model& model = solid_.model();
  Keys keys;
  for (int cell = 0; cell < model.owned_cells; ++cell) keys.push_back(key_in(model, cell, 0));
  Vector sizes;
  Vector joined;
  for (const Vector& of_cell : values) {
    sizes.push_back(count(of_cell));
    joined.insert(joined.end(), of_cell.begin(), of_cell.end());
  }
  StableOrder(solid_.comm(), keys).serialize(archive, "sizes", sizes);

  keys.clear();
  for (int cell = 0; cell < count(sizes); ++cell) {
    for (int i = 0; i < sizes[cell]; ++i) keys.push_back(key_in(model, cell, i));
  }
  StableOrder(solid_.comm(), keys).serialize(archive, "values", joined);
  if (!archive.restores()) return;
  values.clear();
  auto next = joined.begin();
  for (const double size : sizes) {
    values.emplace_back(next, next + static_cast<int>(size));
    next += static_cast<int>(size);
  }
}

void Layout::serialize_by_point(const Archive& archive, History& history) const {
  const Model& model = solid_.model();
  Keys keys;
  for (int cell = 0; cell < model.cells.size(); ++cell) {
    for (int q = 0; q < count(reference_element(model.cells.shapes[cell]).rule); ++q)
      keys.push_back(key_in(model, cell, q));
  }
  history.serialize(archive.spread(StableOrder(solid_.comm(), keys)));
}

}  // namespace stickslip
