#pragma once

#include <memory>

#include "stickslip/core/comm.h"
#include "stickslip/input/case.h"
#include "stickslip/mesh/mesh.h"
#include "stickslip/solve/results.h"

namespace stickslip {

struct Setup;
struct StoredParts;

/// One case, from set-up to its last step. All calls are collective.
class Simulation {
 public:
  /// Reads the mesh, pairs the contacts and tries out the values of every step, so that bad input
  /// is found here, before anything is solved or written.
  Simulation(const Comm& comm, Case input);
  /// The same with a mesh that the root already has.
  Simulation(const Comm& comm, Case input, Mesh mesh);
  /// The same with parts that were cut beforehand.
  Simulation(const Comm& comm, Case input, const StoredParts& parts);
  ~Simulation();
  Simulation(const Simulation&) = delete;
  Simulation& operator=(const Simulation&) = delete;

  const Case& input() const;
  const Overview& overview() const;
  Timings& timings();

  /// Goes back to the start with the friction, loads and motions of a case that is otherwise the
  /// same: see InputFile::structure. It keeps the mesh, the pairing and the factorisation. If it
  /// throws, the simulation is of no more use.
  void reload(const Case& input);

  /// Solves all steps. Call it once, and once after each `reload`. If the observer has interrupted
  /// it, another call goes on from there.
  Outcome run(Observer& observer);
  /// The last good state, until the run goes on.
  Snapshot& snapshot();

  /// Saves the state, in Observer::goes_on. Or restores it before `run`, which then goes on from
  /// there: the mesh must have the same fingerprint, and the case may only have more steps. Returns
  /// the outcome so far.
  const Outcome& serialize(const Archive& archive);
  std::string mesh_fingerprint() const;

 private:
  /// The bound mesh and the paired contacts, for the library's own use.
  friend const Setup& setup_of(const Simulation& simulation);

  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace stickslip
