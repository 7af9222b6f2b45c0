#pragma once

#include "stickslip/contact/debonding.h"
#include "stickslip/contact/wear_tracks.h"
#include "stickslip/input/contact_laws.h"
#include "stickslip/linear/path.h"
#include "stickslip/loading/schedule.h"
#include "stickslip/solid/field_sampler.h"
#include "stickslip/solid/probes.h"
#include "stickslip/solid/section_forces.h"
#include "stickslip/solid/temperatures.h"

namespace stickslip {

/// What holds for a whole run. Its parts refer to each other, so it stays where it is made.
struct Setup {
  Setup(const Comm& communicator, Case case_input,
        const std::function<Model(const Case&, Timings&)>& build);
  Setup(const Setup&) = delete;
  Setup& operator=(const Setup&) = delete;

  Comm comm;
  Timings timings;
  LinearLog linear_log{timings};
  Case input;
  History interface_variables = interface_state_of(input);  ///< at no points
  Model model;
  Solid solid;
  std::vector<std::vector<DirichletConstraint>> dirichlet;
  std::vector<bool> is_wet;  ///< by contact: the Fluid has a part in it, so it keeps its pairing
  std::vector<bool>
      crosses_period;  ///< by contact: it has points on a periodic face, and does so too
  /// By contact: it has kept its pairing as the run became finite. See FixedPairs.
  std::vector<bool> keeps_pairs;
  std::vector<Interface> interfaces;
  std::vector<std::unique_ptr<Sliding>> slidings;      ///< by contact; null if it is paired once
  std::vector<std::unique_ptr<Debonding>> debondings;  ///< null but for bonds in finite kinematics
  std::vector<int> first_points;  ///< of each contact among this rank's, and one past the last
  Ownership owned_points;         ///< among those of all contacts in order
  Temperatures temperatures{solid};
  WearTracks tracks{solid};
  Vector receded;  ///< the track by which the nodes have moved; empty if they have not
  Probes probes;
  std::vector<FieldSampler> paths = path_samplers(solid);
  SectionForces sections;
  std::unique_ptr<Fluid> fluid;   ///< null in a model without pores
  bool has_coupled_flow = false;  ///< some step solves for pressures and displacements together

  /// Takes the values of the controls from a case that is otherwise the same.
  void reload(const Case& other);

  /// After a change of `input.finite` or `keeps_pairs`: gives a contact a sliding or a fixed
  /// pairing. False if it keeps the one it has.
  bool pair_for_kinematics(int contact);
  /// Changes the points, so a System cannot be kept.
  void pair_again(int contact, Shifts shifts);

  /// Moves the nodes to the surface that has worn by this track, so a System cannot be kept.
  /// Contacts are still paired as meshed.
  void recede(Vector track);

  /// This rank's. So are the points that the next four speak of.
  int contact_points() const { return first_points.back(); }
  int contact_of(int point_index) const;
  const ContactPoint& point(int point_index) const;
  bool is_pinned(int contact) const { return is_wet[contact] || crosses_period[contact]; }
  bool may_have_fluid(int contact) const;
  /// Whether some of a contact's points may be sliding ones. ContactKinematics says which are.
  bool may_slide(int contact) const { return slidings[contact] || debondings[contact]; }
  bool slides(int point_index) const {
    return point_index < contact_points() && may_slide(contact_of(point_index));
  }
  /// One control of each contact, for `points` constraint points.
  Vector by_point(const ControlValues& controls, int ContactInput::*control, int points) const;

 private:
  void number_points();
};

}  // namespace stickslip
