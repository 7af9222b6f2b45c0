#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "stickslip/core/history.h"
#include "stickslip/core/resources.h"
#include "stickslip/solid/fields.h"

namespace stickslip {

class Archive;

using NamedValues = std::vector<std::pair<std::string, double>>;

struct HistoryRow {
  std::string step;
  int cycle = 1;
  int increment = 0;  ///< from 1 in each pass through a step
  double time = 0;
  int iterations = 0;
  NamedValues values;  ///< the other columns, the same in every row

  /// The column of that name. Throws std::out_of_range if there is none.
  double operator[](const std::string& column) const;
  /// Gives it the columns of `others`, in their order. New ones are zero.
  void take_columns(NamedValues others);
};

/// What every contact point has, in global axes. A is the side named first.
struct PointValues {
  long node = 0;  ///< number in the mesh file
  Vec3 position;  ///< undeformed
  Vec3 normal;    ///< along which pressure pushes A
  double area = 0;
  double gap = 0;
  double pressure = 0;  ///< total
  double pore_pressure = 0;
  double pressure_to_slip = 0;  ///< the rise in pore pressure that would make it slip or open
  Vec3 shear;                   ///< on A
  Vec3 slip;                    ///< of A relative to B, summed while closed
  double accumulated_slip = 0;
  int status = 0;  ///< 0 open, 1 stick, 2 slip
  double friction_use = 0;
  double dissipation = 0;  ///< per area
  Vec3 displacement;       ///< this and the stresses are set only if the bulk was recovered
  Symmetric stress{};      ///< in A; zero in a rigid shape
  double damage = 0;       ///< of a bond, whose two energies are per area
  double fracture_energy = 0;
  double stored_energy = 0;
  Symmetric stress_b{};  ///< in B
};

struct PointResult : PointValues {
  Vector state{};  ///< the values of ContactResult::variables
};

struct ContactResult {
  std::string name;
  std::vector<PointResult> points;
  /// The surface that carries the points, for drawing. Its vertex v lies at `vertices[v]` and shows
  /// the values of point `vertex_points[v]`.
  Elements faces;
  std::vector<Vec3> vertices;
  std::vector<int> vertex_points;
  int side = 0;                            ///< that this surface is: 0 for A, 1 for B
  std::vector<StateVariable> variables{};  ///< of the interface laws; the same in all contacts
};

/// The points of a `[[path]]` that lie in its bodies.
struct PathResult {
  std::string name;
  std::vector<std::string> columns;
  std::vector<Vector> rows;
};

/// A state that the solver hands out. The calls are collective; contacts are the same on all ranks.
class Snapshot {
 public:
  virtual ~Snapshot() = default;
  virtual const BulkFields& bulk() = 0;
  /// With `recover_bulk`, which costs a solve, the points get their displacement and stress too.
  virtual std::vector<ContactResult> contacts(bool recover_bulk) = 0;
  virtual std::vector<PathResult> paths() { return {}; }
};

struct Progress {
  int pass = 0;            ///< index into Case::passes
  int increments = 0;      ///< of this step; 0 if automatic
  double fraction = 0;     ///< of this step that is done
  bool ends_step = false;  ///< also for the last good state before a limit or a failure
  double residual = 0;
  int open = 0;
  int stick = 0;
  int slip = 0;
};

/// What the set-up found out about a contact.
struct ContactSummary {
  std::string name;
  std::string points_on;
  int points = 0;
  double least_gap = 0;  ///< as meshed; both are 0 if there are no points
  double greatest_gap = 0;
};

struct GroupSummary {
  std::string name;
  int dimension = 0;
  long members = 0;    ///< cells, faces, lines or nodes
  double measure = 0;  ///< their volume, area or length, as meshed
};

/// The resultant of a load on the undeformed model, at the end of a step that sets it.
struct LoadSummary {
  std::string name;
  std::string step;
  Vec3 force;
};

struct ProbeSummary {
  std::string name;
  std::string body;  ///< that it reads
};

/// How a sector repeats.
struct TurnSummary {
  double angle = 0;  ///< in degrees
  Vec3 axis;
  Vec3 at;
};

struct Overview {
  int dimension = 0;
  long nodes = 0;
  long cells = 0;
  long unknowns = 0;
  std::vector<std::string> groups;
  std::vector<std::string> bodies;
  std::vector<std::string> free_bodies;  ///< with a motion that only contact can hold, at the start
  std::vector<ContactSummary> contacts;
  std::string linear_solver;  ///< "direct" or "condensed"
  double expected_memory_mb = 0;
  std::vector<std::string> warnings;
  std::vector<GroupSummary> group_sizes;
  std::vector<LoadSummary> loads;
  std::vector<ProbeSummary> probes;
  std::optional<TurnSummary> sector;
};

enum class Status { converged, no_equilibrium, not_converged, interrupted };

/// How far into a step friction held.
struct Limit {
  std::string step;
  int cycle = 1;
  double fraction = 0;
  NamedValues values;  ///< the loads that the step changes, as NAME.KEY, at that fraction
  std::vector<std::string> bodies;
};

/// The greatest value of a stress or a strain in a body, among the states whose fields were formed.
struct Peak {
  double value = -HUGE_VAL;
  Vec3 at;
  std::string step;
  int cycle = 1;
  double error = 0;  ///< see BulkFields::stress_errors
};

struct BodyPeaks {
  std::string body;
  Peak von_mises;
  Peak principal_stress;
  Peak principal_strain;  ///< it has no error
};

/// With the names that the results give them.
inline constexpr std::array<std::pair<const char*, Peak BodyPeaks::*>, 3> peak_kinds{
    {{"von_mises", &BodyPeaks::von_mises},
     {"principal_stress", &BodyPeaks::principal_stress},
     {"principal_strain", &BodyPeaks::principal_strain}}};

/// The worst place of a `[[fatigue]]`.
struct FatigueSummary {
  std::string name;
  double value = 0;          ///< the greatest, in the last cycle that was judged
  double cycles = HUGE_VAL;  ///< the shortest life; infinite if there is none
  Vec3 at;                   ///< of that life if it is finite, and else of that value
  Vec3 plane;
  std::optional<double> safety_factor;
};

/// An earthquake.
struct Event {
  std::string contact;
  double start = 0;
  double end = 0;
  double max_slip_rate = 0;
  double max_slip = 0;
  double seismic_moment = 0;

  /// For a moment in N m.
  double magnitude() const { return (std::log10(seismic_moment) - 9.1) / 1.5; }
};

/// The accumulated slip along a fault, at times between which it has grown by like amounts.
struct SlipContours {
  int contact = 0;
  int axis = 0;   ///< along which it is longest
  Vector places;  ///< on that
  /// For each time, the greatest slip at each place; negative where there is no point.
  Vector slips;
  std::vector<bool> is_seismic;  ///< by time
};

/// Which pressure acted in a contact when those of its sides differed most.
struct PoreSideUse {
  double difference = 0;
  double time = 0;
  double share_of_a = 0;  ///< the mean, over the points at which they differed
};

struct Outcome {
  Status status = Status::converged;
  std::string message;
  std::optional<Limit> limit;
  HistoryRow final;  ///< the last row; the state at rest if there is none
  int increments = 0;
  int cutbacks = 0;
  int newton_iterations = 0;
  int linear_iterations = 0;
  std::optional<double> finite_from;  ///< the time from which the kinematics were finite
  std::string linear_solver;
  std::vector<std::string> warnings;  ///< the overview's too
  int computed_cycles = 0;            ///< the most times that one step was computed
  std::vector<BodyPeaks> peaks{};
  std::vector<FatigueSummary> fatigue{};
  long time_steps = 0;  ///< of rate-and-state friction, within the increments
  std::vector<Event> events{};
  std::vector<SlipContours> slip_contours{};  ///< for each contact with that friction
  std::vector<PoreSideUse> pore_sides{};      ///< by contact; may be empty
};

/// Follows a run. All ranks get the same calls.
class Observer {
 public:
  virtual ~Observer() = default;
  /// Once for each row of the history.
  virtual void increment(const HistoryRow& row, const Progress& progress, Snapshot& state) = 0;
  /// Asked before a converged increment that ends at `time` is committed. False cuts it back.
  virtual bool accept(double /*time*/) { return true; }
  /// Asked after each committed increment and its row, when the simulation can be saved. False
  /// interrupts the run, unless that increment `is_last`.
  virtual bool goes_on(bool /*is_last*/) { return true; }
  /// The last Newton iterate of a run that did not converge.
  virtual void failure(Snapshot& /*iterate*/) {}
  /// At the end of a run that was not interrupted: its last good state, and this rank's cells with
  /// the maps of fatigue as their only fields.
  virtual void finish(Snapshot& /*state*/, const BulkFields& /*fatigue*/) {}
  /// A warning that arises during the run.
  virtual void warning(const std::string& /*message*/) {}
};

}  // namespace stickslip
