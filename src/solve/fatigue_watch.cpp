#include "fatigue_watch.h"

#include <fmt/format.h>

#include <algorithm>

#include "peaks.h"
#include "stickslip/core/invariants.h"
#include "stickslip/fatigue/criteria.h"

namespace stickslip {
namespace {

/// The damage is judged anew once a contact's tractions have changed by this part.
constexpr double felt_change = 0.03;
/// A cycle ends this part of its stress range from its start, at most.
constexpr double most_opening = 0.02;
/// A value this many times beyond the ends of a curve has other units, or other columns.
constexpr double furthest_from_curve = 30;

Symmetric tensor_at(const Vector& values, int first) {
  Symmetric tensor;
  std::copy_n(&values[first], 6, tensor.begin());
  return tensor;
}

}  // namespace

FatigueWatch::FatigueWatch(Setup& setup, int table, const CommittedState& committed,
                           Recorder& recorder)
    : setup_(setup),
      input_(setup.input.fatigues[table]),
      committed_(committed),
      recorder_(recorder),
      sites_(setup, table),
      sums_damage_(setup.input.has_wear() && input_.law.has_life()),
      verdicts_(sites_.sites().size()) {}

// For each contact: the L2 norms of its pressure and shear, and its greatest pressure.
Vector FatigueWatch::contact_marks() const {
  Vector squares(2 * setup_.interfaces.size());
  Vector marks(setup_.interfaces.size());
  for (int point = 0; point < setup_.contact_points(); ++point) {
    const int contact = setup_.contact_of(point);
    const Vec3& traction = committed_.balance().points[point].traction;
    squares[2 * contact] += setup_.point(point).area * traction[0] * traction[0];
    squares[2 * contact + 1] += setup_.point(point).area * dot(traction, traction);
    marks[contact] = std::max(marks[contact], traction[0]);
  }
  setup_.comm.sum(squares);
  setup_.comm.max(marks);
  for (const double square : squares) marks.push_back(std::sqrt(square));
  return marks;
}

void FatigueWatch::open(int pass) {
  const int last = input_.last_start;
  if (pass != last) {
    const bool is_candidate =
        sums_damage_ && !is_recording() && pass + count(input_.steps) <= last &&
        setup_.input.passes[pass].cycle > 1 && setup_.input.runs_from(pass, input_.steps);
    if (!is_candidate) return;
    const Vector marks = contact_marks();
    const auto is_alike = [](double a, double b) {
      return std::abs(a - b) <= felt_change * std::max(a, b);
    };
    if (std::equal(marks.begin(), marks.end(), marks_.begin(), marks_.end(), is_alike)) return;
  }
  start_ = pass;
  marks_ = contact_marks();
  states_ = {sites_.read(recorder_.snapshot().bulk())};
}

// Each state costs a solve of the bulk. In a linear one, a ramp has its extremes at or near its
// ends, so the cycles before the last are read only there and in the middle.
void FatigueWatch::record(const StepProgress& progress, double from, bool is_ramp) {
  if (!is_recording()) return;
  const bool is_sparse = start_ != input_.last_start && is_ramp && setup_.solid.is_linear();
  if (is_sparse && std::floor(2 * from) == std::floor(2 * progress.done)) return;
  const Timed timed(setup_.timings, "fatigue");
  states_.push_back(sites_.read(recorder_.snapshot().bulk()));
  if (progress.done < 1 || progress.pass + 1 < start_ + count(input_.steps)) return;
  judge_cycle();
  start_ = -1;
  states_.clear();
}

// The damage per cycle is taken as linear between two that are judged, and as level before the
// first.
void FatigueWatch::judge_cycle() {
  const int cycle = setup_.input.passes[start_].cycle;
  const bool is_first = cycle_ == 0 || !sums_damage_;
  const int since = is_first ? 0 : cycle_;
  double range = 0;
  double opening = 0;
  StressCycle history;
  for (int s = 0; s < count(verdicts_); ++s) {
    const MaterialInput& material = setup_.solid.material(sites_.sites()[s].cell);
    history = {{}, {}, material.young, material.poisson};
    for (const Vector& state : states_) {
      history.stresses.push_back(tensor_at(state, sites_.width() * s));
      if (input_.law.needs_strain())
        history.strains.push_back(tensor_at(state, sites_.width() * s + 6));
      const Symmetric way = history.stresses.back() - history.stresses.front();
      range = std::max(range, contracted(way, way));
      if (&state == &states_.back()) opening = std::max(opening, contracted(way, way));
    }
    const Judgement judgement = judge(input_.law, history);
    Verdict& verdict = verdicts_[s];
    if (is_first) verdict = {0, judgement.damage, 0, 0, {}};
    const double rate = (verdict.rate + judgement.damage) / 2;
    const double damage = verdict.damage + (cycle - since) * rate;
    if (verdict.failure == 0 && damage >= 1) verdict.failure = since + (1 - verdict.damage) / rate;
    verdict = {judgement.value, judgement.damage, damage, verdict.failure, judgement.plane};
  }
  cycle_ = cycle;
  setup_.comm.max_each(range, opening);
  if (start_ != input_.last_start) return;
  check_closure(std::sqrt(range), std::sqrt(opening));
  check_curve();
}

void FatigueWatch::check_curve() {
  const std::vector<std::array<double, 2>>& curve = input_.law.curve;
  double value = 0;
  for (const Verdict& verdict : verdicts_) value = std::max(value, verdict.value);
  setup_.comm.max_each(value);
  if (curve.empty() || value == 0 ||
      (value < furthest_from_curve * curve.front()[0] &&
       furthest_from_curve * value > curve.back()[0]))
    return;
  recorder_.warn({fmt::format(
      "the greatest value of fatigue \"{}\" is {:.3g}, far from its curve, which goes from {:g} to "
      "{:g}. Check the units, and that each pair is [value, cycles].",
      input_.name, value, curve.front()[0], curve.back()[0])});
}

void FatigueWatch::check_closure(double range, double opening) {
  if (opening <= most_opening * range) return;
  recorder_.warn({fmt::format(
      "the cycle that fatigue \"{}\" judges is not closed: the stress ends {:.0f} % of its range "
      "from where it began. Repeat its steps until friction and plasticity have shaken down.",
      input_.name, 100 * opening / range)});
}

double FatigueWatch::life_of(const Verdict& verdict) const {
  if (verdict.failure > 0) return verdict.failure;
  return verdict.rate > 0 ? cycle_ + (1 - verdict.damage) / verdict.rate : HUGE_VAL;
}

void FatigueWatch::add_results(Outcome& outcome, BulkFields& map) const {
  if (cycle_ == 0) return;
  const Vector zeros(map.positions.size());
  StateField values{input_.name + ".value", {zeros}};
  StateField lives{input_.name + ".cycles", {Vector(zeros.size(), longest_life)}};
  StateField planes{input_.name + ".plane", {zeros, zeros, zeros}};
  std::vector<bool> is_set(zeros.size());
  std::vector<Candidate> candidates;
  for (int s = 0; s < count(verdicts_); ++s) {
    const Verdict& verdict = verdicts_[s];
    const auto& [node, cell, place] = sites_.sites()[s];
    const Node& about = setup_.model.nodes[node];
    const auto [x, y, z] = about.position.entries;
    const double life = life_of(verdict);
    const std::array<double, 8> details{
        x, y, z, verdict.plane[0], verdict.plane[1], verdict.plane[2]};
    candidates.push_back({verdict.value, 0, about.number, details});
    candidates.push_back({1 / life, 1, about.number, details});

    const int point = map.cells.nodes(cell)[place];
    lives.components[0][point] = std::min(lives.components[0][point], life);
    if (is_set[point] && verdict.value <= values.components[0][point]) continue;
    is_set[point] = true;
    values.components[0][point] = verdict.value;
    for (int d = 0; d < 3; ++d) planes.components[d][point] = verdict.plane[d];
  }
  map.state.insert(map.state.end(), {values, lives, planes});

  const std::vector<Candidate> worst = greatest_of(setup_.comm, 2, candidates);
  const bool fails = worst[1].value > 0;
  const std::array<double, 8>& at = worst[fails ? 1 : 0].details;
  FatigueSummary& summary =
      outcome.fatigue.emplace_back(FatigueSummary{input_.name,
                                                  worst[0].value,
                                                  fails ? 1 / worst[1].value : HUGE_VAL,
                                                  {at[0], at[1], at[2]},
                                                  {at[3], at[4], at[5]},
                                                  {}});
  if (input_.shear_limit && summary.value > 0)
    summary.safety_factor = *input_.shear_limit / summary.value;
}

void FatigueWatch::serialize(const Archive& archive) {
  int states = count(states_);
  archive.serialize("start states cycle marks", start_, states, cycle_, marks_);
  states_.resize(states);
  for (int k = 0; k < states; ++k)
    sites_.order().serialize(archive["states"], std::to_string(k), states_[k], sites_.width());
  if (cycle_ == 0) return;
  const auto serialize_column = [&](const char* name, const auto& member_of) {
    Vector column;
    for (Verdict& verdict : verdicts_) column.push_back(member_of(verdict));
    sites_.order().serialize(archive, name, column);
    for (int s = 0; s < count(verdicts_); ++s) member_of(verdicts_[s]) = column.at(s);
  };
  for (const auto& [name, member] : {std::pair("value", &Verdict::value),
                                     {"rate", &Verdict::rate},
                                     {"damage", &Verdict::damage},
                                     {"failure", &Verdict::failure}})
    serialize_column(name,
                     [member = member](Verdict& verdict) -> double& { return verdict.*member; });
  for (int d = 0; d < 3; ++d)
    serialize_column(std::array{"plane_x", "plane_y", "plane_z"}[d],
                     [d](Verdict& verdict) -> double& { return verdict.plane[d]; });
}

}  // namespace stickslip
