#include "stickslip/sweep/sweep.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <sstream>

#include "journal.h"
#include "screening.h"
#include "sizing.h"
#include "stickslip/core/span.h"
#include "stickslip/output/folder_lock.h"
#include "stickslip/sweep/sweep_report.h"

namespace stickslip {
namespace {

using namespace sweep;

/// All that a member depends on besides its values.
std::string identity_of(const Comm& comm, const InputFile& file, const Plan& plan,
                        const Reading& reading) {
  std::string text = fmt::format("{}\n{}\n", file.text, fmt::join(file.overrides, "\n"));
  for (const Variation& variation : plan.variations) text += variation.name + '\n';
  std::ostringstream mesh;
  if (comm.root() && !reading.mesh.empty())
    mesh << std::ifstream(reading.mesh, std::ios::binary).rdbuf();
  return text + mesh.str() + file.table_data();
}

/// This rank's share of the members that have yet to run. Those that can share a factorisation come
/// one after the other.
std::vector<int> own_members(const Comm& comm, const Study& study, const Plan& plan,
                             const Records& done) {
  std::map<std::string, std::vector<int>> families;
  std::set<Vector> seen;
  for (int m = 0; m < count(plan.members); ++m) {
    if (done.count(plan.members[m]) == 0 && seen.insert(plan.members[m]).second)
      families[study.structure(plan.assignments(plan.members[m]))].push_back(m);
  }
  std::vector<int> own;
  int turn = 0;
  for (const auto& [structure, members] : families) {
    for (const int m : members) {
      if (turn++ % comm.size() == comm.rank()) own.push_back(m);
    }
  }
  return own;
}

/// Earlier results make way only now, so a sweep that fails displaces none.
void write_results(const Comm& comm, const std::filesystem::path& path, const Records& records,
                   Journal& journal, SweepResult& result) {
  Succession succession{Product::sweep, result.options.overwrite};
  comm.on_root([&] { succession.vouched = journal.files_of_others(result.options.resume); });
  ResultFolder folder(comm, path, succession);
  comm.on_root([&] {
    folder.write("sweep.csv", sweep_csv(result));
    folder.write("sweep.html", sweep_html(result, path.string()));
    folder.write("sweep.json", sweep_json(result));
    std::vector<std::string> lines;
    lines.reserve(records.size());
    for (const auto& [values, member] : records) lines.push_back(record_line(values, member));
    journal.replace_all(fmt::format("{}", fmt::join(lines, "\n")));
    folder.prune(true);
    result.notes = folder.take_notes();
  });
}

}  // namespace

Member sweep::attempt(Study& study, const Assignments& values) {
  try {
    return study.run(values);
  } catch (const std::bad_alloc&) {
    return {{}, "out of memory. Use a coarser mesh, or fewer ranks on a machine."};
  } catch (const std::exception& error) {
    return {{}, error.what()};
  }
}

SweepResult run_sweep(const Comm& comm, const InputFile& file, const SweepOptions& options,
                      const std::filesystem::path& folder, const SweepProgress& progress) {
  SweepResult result{Plan(comm, options), options, file.is_case()};
  const Plan& plan = result.plan;
  const std::unique_ptr<Study> study = result.of_case ? case_study(file) : hold_study(file);
  screen_members(comm, *study, plan);
  result.clamps = plan_clamps(*study, plan, options);
  const Reading reading = study->read(plan.assignments(plan.members[0]));
  result.safety_factor = reading.safety_factor * options.safety_factor.value_or(1);

  std::optional<Journal> journal;
  if (!folder.empty()) journal.emplace(comm, folder, identity_of(comm, file, plan, reading));
  std::optional<FolderLock> lock;
  if (journal) {
    ResultFolder::probe(comm, folder);
    lock.emplace(comm, folder);
    ResultFolder::refuse_foreign(comm, folder, Product::sweep);
  }
  Records records = journal && options.resume ? journal->earlier() : Records();
  for (const Vector& values : plan.members)
    result.resumed += static_cast<int>(records.count(values));

  std::string lines;
  comm.agree([&] {
    const std::vector<int> own = own_members(comm, *study, plan, records);
    for (int k = 0; k < count(own); ++k) {
      const Vector& values = plan.members[own[k]];
      const Member member = attempt(*study, plan.assignments(values));
      const std::string line = record_line(values, member);
      if (journal && member.status) journal->add(line);
      lines.append(line).append("\n");
      if (progress) progress(k + 1, count(own));
    }
  });
  const std::vector<char> gathered = comm.all_gather(std::vector<char>(lines.begin(), lines.end()));
  records.merge(parse_records({gathered.begin(), gathered.end()}));
  for (const Vector& values : plan.members) result.members.push_back(records.at(values));
  if (std::none_of(result.members.begin(), result.members.end(),
                   [](const Member& member) { return member.status.has_value(); }))
    comm.on_root([&] { study->run(plan.assignments(plan.members[0])); });  // to throw its error

  size_clamps(comm, *study, plan, options, result.clamps);
  if (journal) write_results(comm, folder, records, *journal, result);
  return result;
}

}  // namespace stickslip
