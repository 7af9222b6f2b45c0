#include "peaks.h"

#include <algorithm>

#include "stickslip/core/archive.h"
#include "stickslip/core/invariants.h"

namespace stickslip {
namespace {

bool exceeds(double value, double other) {
  return value > other && (std::isinf(other) || value - other > 1e-7 * std::abs(value));
}

}  // namespace

std::vector<Candidate> greatest_of(const Comm& comm, int groups,
                                   const std::vector<Candidate>& own) {
  Vector values(groups, -HUGE_VAL);
  for (const Candidate& candidate : own)
    values[candidate.group] = std::max(values[candidate.group], candidate.value);
  comm.max(values);
  const auto first_ones = [&](const std::vector<Candidate>& candidates) {
    std::vector<Candidate> firsts(groups);
    for (const Candidate& candidate : candidates) {
      Candidate& first = firsts[candidate.group];
      if (!exceeds(values[candidate.group], candidate.value) &&
          (first.value == -HUGE_VAL || candidate.node < first.node))
        first = candidate;
    }
    return firsts;
  };
  std::vector<Candidate> best = first_ones(own);
  best.erase(std::remove_if(best.begin(), best.end(),
                            [](const Candidate& first) { return first.value == -HUGE_VAL; }),
             best.end());
  return first_ones(comm.all_gather(best));
}

void raise_peaks(const Setup& setup, const BulkFields& fields, const HistoryRow& row,
                 std::vector<BodyPeaks>& peaks) {
  std::vector<int> bodies(fields.positions.size(), -1);
  for (int cell = 0; cell < fields.cells.size(); ++cell) {
    if (setup.input.is_backing(fields.cell_materials[cell])) continue;
    for (const int point : fields.cells.nodes(cell)) bodies[point] = fields.cell_bodies[cell];
  }
  const bool is_first = peaks.empty();
  for (const auto& [name, member] : peak_kinds) {
    const bool is_strain = member == &BodyPeaks::principal_strain;
    std::vector<Candidate> candidates;
    for (int point = 0; point < count(bodies); ++point) {
      if (bodies[point] < 0) continue;
      const Symmetric& tensor = is_strain ? fields.strains[point] : fields.stresses[point];
      const Vec3& at = fields.positions[point];
      candidates.push_back(
          {member == &BodyPeaks::von_mises ? von_mises(tensor) : principal_values(tensor)[0],
           bodies[point],
           fields.node_numbers[point],
           {at[0], at[1], at[2], is_strain ? 0 : fields.stress_errors[point]}});
    }
    int next = 0;
    for (const auto& [value, body, node, details] :
         greatest_of(setup.comm, count(setup.model.bodies), candidates)) {
      if (value == -HUGE_VAL) continue;
      if (is_first && next == count(peaks))
        peaks.push_back({setup.model.bodies[body].name, {}, {}, {}});
      Peak& peak = peaks.at(next++).*member;
      if (exceeds(value, peak.value))
        peak = {value, {details[0], details[1], details[2]}, row.step, row.cycle, details[3]};
    }
  }
}

void serialize_peaks(const Archive& archive, std::vector<BodyPeaks>& peaks) {
  archive.serialize_columns("bodies", peaks, [](BodyPeaks& body) { return std::tie(body.body); });
  for (const auto& [name, member] : peak_kinds) {
    archive[name].serialize_columns("value at step cycle error", peaks,
                                    [member = member](BodyPeaks& body) {
                                      auto& [value, at, step, cycle, error] = body.*member;
                                      return std::tie(value, at, step, cycle, error);
                                    });
  }
}

}  // namespace stickslip
