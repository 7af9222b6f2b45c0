#include "stickslip/output/writer.h"

#include <fmt/format.h>

#include <algorithm>

#include "stickslip/core/archive.h"
#include "stickslip/core/exchange.h"
#include "stickslip/output/history_file.h"
#include "stickslip/output/tables.h"
#include "stickslip/output/vtk.h"

namespace stickslip {
namespace {

bool is_due(OutputWhen when, const Progress& progress) {
  return when == OutputWhen::increment || (when == OutputWhen::step && progress.ends_step);
}

std::string piece_name(const std::string& stem, int rank) {
  return fmt::format("{}_{}.vtu", stem, rank);
}

/// The cells, positions and state fields of all ranks, on the root.
BulkFields gathered(const Comm& comm, const BulkFields& own) {
  BulkFields whole;
  whole.positions = comm.gather(own.positions);
  std::vector<int> points = own.cells.connectivity;
  const int first = Runs(comm, count(own.positions)).first();
  for (int& point : points) point += first;
  points = comm.gather(points);
  for (const Shape shape : comm.gather(own.cells.shapes))
    whole.cells.add(shape, {&points[whole.cells.starts.back()], info(shape).nodes});
  whole.state = own.state;
  for (StateField& field : whole.state) {
    for (Vector& component : field.components) component = comm.gather(component);
  }
  return whole;
}

}  // namespace

ResultWriter::ResultWriter(const Comm& comm, ResultFolder& folder, const Case& input,
                           Timings& timings, const std::string& history)
    : comm_(comm),
      folder_(folder),
      timings_(timings),
      options_(input.output),
      passes_(input.passes),
      last_cycles_(input.steps.size(), 1),
      has_contacts_(!input.contacts.empty()) {
  for (const Pass& pass : passes_) last_cycles_[pass.step] = pass.cycle;
  comm_.on_root([&] { folder_.open(history_name, history); });
}

void ResultWriter::increment(const HistoryRow& row, const Progress& progress, Snapshot& state) {
  const Timed timed(timings_, "output");
  const bool repeats = progress.ends_step && last_time_ == row.time;
  if (!repeats) write_history(row);

  // The last good state of a run that stops early is kept in whatever cycle it falls.
  const bool stops = progress.ends_step && (repeats || progress.fraction < 1);
  if (!stops && !selects(passes_[progress.pass])) return;

  const bool fields = is_due(options_.fields, progress);
  if (fields && !bulk_series_.has_reached(row.time)) {
    const std::string stem = bulk_series_.next_stem();
    write_bulk(stem, state.bulk());
    bulk_series_.add(comm_, folder_, {row.time, stem + ".pvtu"});
  }

  for (const PathResult& path : progress.ends_step ? state.paths() : std::vector<PathResult>()) {
    comm_.on_root([&] {
      write_table("paths/" + table_stem(path.name, pass_label(row.step, row.cycle)),
                  path_table(path));
    });
  }

  const bool tables = is_due(options_.contact, progress);
  const bool frame = (fields || tables) && !contact_series_.has_reached(row.time);
  if (!has_contacts_ || !(tables || frame)) return;
  const std::vector<ContactResult> contacts = state.contacts(true);
  const std::string label = pass_label(row.step, row.cycle);
  if (tables && progress.ends_step) write_tables(contacts, label);
  if (options_.contact == OutputWhen::increment && !repeats) {
    write_tables(contacts, fmt::format("{}.i{:04}", label, row.increment));
  }
  if (frame) {
    const std::string file = contact_series_.next_stem() + ".vtu";
    comm_.on_root([&] { folder_.write(file, contact_vtu(contacts)); });
    contact_series_.add(comm_, folder_, {row.time, file});
  }
}

void ResultWriter::failure(Snapshot& iterate) {
  const Timed timed(timings_, "output");
  write_bulk("failed_iterate", iterate.bulk());
  if (!has_contacts_) return;
  const std::vector<ContactResult> contacts = iterate.contacts(true);
  comm_.on_root([&] { folder_.write("failed_contact.vtu", contact_vtu(contacts)); });
}

void ResultWriter::finish(Snapshot& /*state*/, const BulkFields& fatigue) {
  if (fatigue.state.empty()) return;
  const BulkFields whole = gathered(comm_, fatigue);
  comm_.on_root([&] { folder_.write("fatigue.vtu", map_vtu(whole)); });
}

void ResultWriter::serialize(const Archive& archive) {
  Vector last_time(last_time_ ? 1 : 0, last_time_.value_or(0));
  archive.serialize("last_time", last_time);
  if (!last_time.empty()) last_time_ = last_time[0];
  for (Series* series : {&bulk_series_, &contact_series_}) series->serialize(archive, folder_);
}

bool ResultWriter::selects(const Pass& pass) const {
  const std::vector<int>& cycles = options_.cycles;
  if (cycles.empty()) return pass.cycle == 1 || pass.cycle == last_cycles_[pass.step];
  return std::find(cycles.begin(), cycles.end(), pass.cycle) != cycles.end();
}

void ResultWriter::write_history(const HistoryRow& row) {
  comm_.on_root([&] {
    if (!last_time_) folder_.extend(history_name, history_header(row) + '\n');
    folder_.extend(history_name, history_line(row) + '\n');
  });
  last_time_ = row.time;
}

void ResultWriter::write_bulk(const std::string& stem, const BulkFields& fields) {
  std::vector<std::string> pieces;
  comm_.on_root([&] {
    for (int rank = 0; rank < comm_.size(); ++rank) {
      folder_.claim(piece_name(stem, rank));
      pieces.push_back(std::filesystem::path(piece_name(stem, rank)).filename());
    }
  });
  BulkFiles files;
  std::vector<std::uint64_t> sums;
  comm_.agree([&] {
    files = bulk_files(fields, pieces);
    sums = {folder_.fill(piece_name(stem, comm_.rank()), files.vtu)};
  });
  sums = comm_.gather(sums);
  comm_.on_root([&] {
    for (int rank = 0; rank < comm_.size(); ++rank)
      folder_.seal(piece_name(stem, rank), sums[rank]);
    folder_.write(stem + ".pvtu", files.pvtu);
  });
}

void ResultWriter::write_tables(const std::vector<ContactResult>& contacts,
                                const std::string& label) {
  comm_.on_root([&] {
    for (const ContactResult& contact : contacts)
      write_table("contact/" + table_stem(contact.name, label), contact_table(contact));
  });
}

// Names with dots can meet: step "a.2" and the second cycle of step "a".
void ResultWriter::write_table(const std::string& stem, const std::string& text) {
  std::string name = stem;
  while (folder_.has_claimed(name + ".csv")) name += '~';
  folder_.write(name + ".csv", text);
}

}  // namespace stickslip
